#pragma once

#include "core/density/hopping.hpp"

namespace phasescape {

/// The hops of a flow in the plane whose two states feel the same noise. Hops along the axes cannot move them
/// together, so there are slanted ones too. Each goes one way, and those from a cell have the mean and the
/// covariance of the motion there. No cell diffuses at less than `leastDiffusion` along an axis.
///
/// Throws `InputError` if the noise runs too nearly along an axis for hops of a few cells to follow it.
std::vector<HoppingChain::Hop> hopsWithSharedNoise(const Situation& situation, const CellGrid& grid,
                                                   const std::vector<bool>& isDefined, double leastDiffusion);

} // namespace phasescape
