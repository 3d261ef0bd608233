#include "core/density/hopping.hpp"

#include "core/base/error.hpp"
#include "core/density/local_noise.hpp"
#include "core/density/shared_noise.hpp"

namespace phasescape {
namespace {

/// Beyond this, the rate against the flow would underflow and cut the chain in two.
constexpr double steepest = 600;

} // namespace

HoppingChain::Hop::Hop(std::size_t start, std::size_t end, CellStep move, double spread, double speed)
    : from(start), to(end), step(move), diffusion(std::max(spread, std::abs(speed) / steepest)),
      peclet(speed / diffusion), forward(diffusion * bernoulli(-peclet)),
      backward(diffusion * bernoulli(peclet)) {}

HoppingChain::HoppingChain(const Situation& situation, const CellGrid& cells, NoiseIntensity noise)
    : grid(cells) {
    if (situation.dynamics->size() == 1)
        noise[1] = 0;
    const double strongest =
        std::max(noise[0] / std::pow(grid.spacing(0), 2), noise[1] / std::pow(grid.spacing(1), 2));
    if (!(noise[0] >= 0 && noise[1] >= 0 && strongest > 0 && std::isfinite(strongest)))
        throw InputError(
            "a density needs noise: its intensity must be positive for one variable, and negative for none");

    GridDrift drift(situation, grid);
    isDefined = std::move(drift.isDefined);
    const double leastDiffusion = 1e-12 * strongest;
    if (hasSharedNoise(situation)) {
        hops = hopsWithSharedNoise(situation, grid, isDefined, leastDiffusion);
        return;
    }
    const bool varies = hasVaryingNoise(situation);
    for (GridDrift::Link link : drift.links) {
        if (varies) {
            const LocalNoise local(situation, grid, link);
            noise[link.axis] = local.intensity;
            link.speed += local.drift;
        }
        const double spacing = grid.spacing(link.axis);
        hops.emplace_back(link.from, link.to, link.step(),
                          std::max(noise[link.axis] / (2 * spacing * spacing), leastDiffusion),
                          link.speed / spacing);
        isTooSteep = isTooSteep || (noise[link.axis] > 0 && std::abs(hops.back().peclet) > 0.999 * steepest);
    }
}

} // namespace phasescape
