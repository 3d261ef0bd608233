#pragma once

#include "core/density/cells.hpp"

namespace phasescape {

/// Q for each state in dx = f dt + sqrt(Q) dW. A gradient flow with the same Q for both and independent W has
/// the stationary density exp(-2 V / Q). A line ignores the second.
using NoiseIntensity = std::array<double, 2>;

struct OwnNoise {
    NoiseIntensity intensity{};
    std::string note; ///< What the intensity leaves out, if the noise is not additive.
};

/// The noise that the system's `wiener` inputs give at the start. Nothing if that is none.
std::optional<OwnNoise> ownNoise(const Situation& situation);

/// A noise for a system that has none: about the weakest that the grid resolves where the flow is slow.
NoiseIntensity suggestedNoise(const Situation& situation, const CellGrid& grid);

} // namespace phasescape
