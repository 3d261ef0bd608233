#pragma once

#include "core/density/drift.hpp"

namespace phasescape {

/// Whether the strength of a system's own noise differs from place to place in the box.
bool hasVaryingNoise(const Situation& situation);
/// Whether it moves two states together anywhere in the box.
bool hasSharedNoise(const Situation& situation);

/// Noise that varies and is not shared, at the middle of a link.
struct LocalNoise {
    LocalNoise(const Situation& situation, const CellGrid& grid, const GridDrift::Link& link);

    double intensity = 0;
    /// What it adds to the speed of probability: in Ito's sense with Euler's method, and otherwise in
    /// Stratonovich's, as for the trajectories.
    double drift = 0;
};

/// The mean and the covariance of the motion from the centre of a cell, for a unit of time.
struct LocalMotion {
    LocalMotion(const Situation& situation, const CellGrid& grid, std::size_t cell);

    std::array<double, 2> velocity{};
    std::array<double, 3> covariances; ///< The intensities of the two states, and then what they share.
};

} // namespace phasescape
