#include "core/density/stationary.hpp"

#include "core/density/reduction.hpp"

namespace phasescape {
namespace {

/// Where probability streams through cells faster than it diffuses across them, the scheme diffuses it more
/// than the noise does. This compares the two, as rates of hopping. A gradient flow has no stream, and no
/// excess.
bool isBlurredByGrid(const HoppingChain& chain, std::span<const double> density) {
    double physical = 0;
    double excess = 0;
    for (const HoppingChain::Hop& hop : chain.hops) {
        const double from = density[hop.from];
        const double to = density[hop.to];
        const double stream = std::abs(hop.forward * from - hop.backward * to);
        physical += hop.diffusion * (from + to) / 2;
        if (stream > 0)
            excess += hop.diffusion * (bernoulli(hop.peclet) + hop.peclet / 2 - 1) * (from + to) / 2 * stream /
                      (hop.forward * from + hop.backward * to);
    }
    return excess > 0.1 * physical;
}

template <class Real>
std::vector<double> logDensity(const HoppingChain& chain, const std::stop_token& stop) {
    const ChainReduction<Real> reduction(chain, std::vector<double>(chain.grid.size()), stop);
    return stop.stop_requested() ? std::vector<double>() : reduction.logStationary(chain.isDefined);
}

/// Whether a rate that underflowed in the elimination could have mattered to these results.
template <class Real>
bool exceedsRangeOf(std::span<const double> logs) {
    Interval range = Interval::none();
    for (const double value : logs)
        range.include(value);
    return range.length() > -0.9 * std::log(std::numeric_limits<Real>::min());
}

} // namespace

StationaryDensity stationaryDensity(const Situation& situation, const CellGrid& grid, NoiseIntensity noise,
                                    const std::stop_token& stop) {
    const HoppingChain chain(situation, grid, noise);
    std::vector<double> logs = logDensity<double>(chain, stop);
    if (exceedsRangeOf<double>(logs))
        logs = logDensity<long double>(chain, stop);
    if (stop.stop_requested())
        return {.note = "stopped before it was finished"};
    const double highest = std::ranges::max(logs);
    if (!std::isfinite(highest))
        return {.note = "the equations are undefined throughout the box"};
    double mass = 0;
    for (const double value : logs)
        mass += std::exp(value - highest) * grid.cellArea();

    StationaryDensity result{.flux = std::vector<std::array<double, 2>>(grid.size())};
    for (const double value : logs) {
        result.density.push_back(std::exp(value - highest) / mass);
        result.landscape.push_back(std::isfinite(value) ? highest - value + std::log(mass)
                                                        : std::numeric_limits<double>::quiet_NaN());
    }
    for (const HoppingChain::Hop& hop : chain.hops) {
        const double current = hop.forward * result.density[hop.from] - hop.backward * result.density[hop.to];
        for (std::size_t axis = 0; axis < 2; ++axis)
            for (const std::size_t end : {hop.from, hop.to})
                result.flux[end][axis] += current * hop.step[axis] * grid.spacing(axis) / 2;
    }
    if (isBlurredByGrid(chain, result.density))
        result.note = "the noise is weak for this grid, which makes the density wider than it should be";
    else if (chain.isTooSteep || (grid.counts[1] > 1 && exceedsRangeOf<long double>(logs)))
        result.note = "the noise is so weak that the highest parts of the landscape are only approximate";
    return result;
}

} // namespace phasescape
