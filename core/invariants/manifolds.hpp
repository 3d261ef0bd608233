#pragma once

#include "core/invariants/equilibria.hpp"

namespace phasescape {

/// One side of a one-dimensional stable or unstable manifold, in order away from its saddle.
struct Manifold {
    bool stable = false;
    std::vector<std::vector<double>> series; ///< For each state, its values along the curve.
};

inline constexpr std::size_t mostSaddles = 50;

/// The one-dimensional manifolds of the first `mostSaddles` saddles among `equilibria`. They may run on a
/// little outside the box. With angles they include those that enter the box from copies of a saddle outside
/// it.
std::vector<Manifold> saddleManifolds(const Situation& situation, const std::vector<Equilibrium>& equilibria,
                                      const std::stop_token& stop = {});

} // namespace phasescape
