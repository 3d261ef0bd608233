#include "core/density/first_passage.hpp"

#include "core/base/error.hpp"
#include "core/density/reduction.hpp"

namespace phasescape {
namespace {

/// The rate of a hop that is cut short where it meets the target. Ending it at the centre of the next cell
/// instead would make the error of first order in the spacing.
double rateIntoTarget(const HoppingChain::Hop& hop, bool forward, const CellGrid& grid,
                      const PassageTarget& isTarget) {
    const double direction = forward ? 1 : -1;
    Interval fraction;
    for (int halving = 0; halving < 30; ++halving) {
        std::array<double, 2> point = grid.centre(forward ? hop.from : hop.to);
        for (std::size_t axis = 0; axis < 2; ++axis)
            point[axis] = grid.ranges[axis].wrap(point[axis] + direction * fraction.at(0.5) * hop.step[axis] *
                                                                   grid.spacing(axis));
        (isTarget(point) ? fraction.to : fraction.from) = fraction.at(0.5);
    }
    return hop.diffusion * bernoulli(-direction * hop.peclet * fraction.to) / fraction.to;
}

} // namespace

std::vector<double> meanFirstPassageTimes(const Situation& situation, const CellGrid& grid,
                                          NoiseIntensity noise, const PassageTarget& isTarget,
                                          const std::stop_token& stop) {
    std::vector<bool> arrived;
    for (std::size_t cell = 0; cell < grid.size(); ++cell)
        arrived.push_back(isTarget(grid.centre(cell)));
    if (std::ranges::count(arrived, true) == 0)
        throw InputError("the target is outside the box or smaller than a cell: widen it, or the box");

    HoppingChain chain(situation, grid, noise);
    std::vector<double> leaks(grid.size());
    for (const HoppingChain::Hop& hop : chain.hops)
        if (const bool forward = arrived[hop.to]; forward != arrived[hop.from] && (forward || hop.backward > 0))
            leaks[forward ? hop.from : hop.to] += rateIntoTarget(hop, forward, grid, isTarget);
    std::erase_if(chain.hops,
                  [&](const HoppingChain::Hop& hop) { return arrived[hop.from] || arrived[hop.to]; });

    const ChainReduction<double> reduction(chain, leaks, stop);
    if (stop.stop_requested())
        return {};
    std::vector<double> times = reduction.lifetimes();
    for (std::size_t cell = 0; cell < times.size(); ++cell)
        if (arrived[cell])
            times[cell] = 0;
    return times;
}

} // namespace phasescape
