#pragma once

#include "core/density/drift.hpp"
#include "core/density/noise.hpp"

namespace phasescape {

/// The Fokker-Planck equation as a Markov chain that hops between neighbouring cells, at the rates of
/// Scharfetter and Gummel. They are never negative, and give a gradient flow its exact stationary density.
struct HoppingChain {
    struct Hop {
        /// `spread` is the rate of hopping each way without drift, and `speed` the steps in a unit of time.
        Hop(std::size_t start, std::size_t end, CellStep move, double spread, double speed);

        std::size_t from;
        std::size_t to;
        CellStep step;
        double diffusion; ///< Along an axis, Q / 2 over the square of the spacing.
        double peclet;    ///< The speed over the diffusion.
        double forward;
        double backward;
    };

    /// Throws `InputError` unless there is noise, and none of it is negative. If the system's own noise
    /// depends on the state, or the states share it, that is used instead.
    HoppingChain(const Situation& situation, const CellGrid& cells, NoiseIntensity noise);

    CellGrid grid;
    std::vector<bool> isDefined;
    std::vector<Hop> hops;
    bool isTooSteep = false; ///< Whether diffusion had to be added along a state that has noise of its own.
};

/// x / (exp(x) - 1): the factor by which a headwind slows a hop.
inline double bernoulli(double x) {
    return x == 0 ? 1 : x / std::expm1(x);
}

} // namespace phasescape
