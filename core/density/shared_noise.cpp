#include "core/density/shared_noise.hpp"

#include "core/base/error.hpp"
#include "core/density/local_noise.hpp"

namespace phasescape {
namespace {

/// In cells. The cost of an elimination grows with its square.
constexpr int longestHop = 6;
/// The loss of correlation at which longer hops are no longer tried, and the loss that is refused.
constexpr double negligibleLoss = 0.005;
constexpr double greatestLoss = 0.025;

/// Diffusion as rates of hopping back and forth along some steps.
using Stencil = std::map<CellStep, double>;

double crossTermOf(const Stencil& stencil) {
    double sum = 0;
    for (const auto& [step, rate] : stencil)
        sum += rate * step[0] * step[1];
    return sum;
}

/// The rates on a flatter and a steeper step that give these diffusions along the axes.
Stencil stencilOn(const CellStep& flat, const CellStep& steep, double across, double up) {
    const auto excess = [&](const CellStep& step) {
        return std::abs(across * step[1] * step[1] - up * step[0] * step[0]);
    };
    const double determinant = std::pow(flat[0] * steep[1], 2) - std::pow(flat[1] * steep[0], 2);
    return {{flat, excess(steep) / determinant}, {steep, excess(flat) / determinant}};
}

/// Selling's decomposition, for a positive cross term. Two steps close in on the slope of the noise, each time
/// by putting their sum in the place of one, until they correlate the states enough. The diffusions along the
/// axes are always exact.
Stencil stencilFor(double across, double up, double cross) {
    CellStep flat{1, 0};
    CellStep steep{0, 1};
    Stencil stencil = stencilOn(flat, steep, across, up);
    for (;;) {
        const double lacking = cross - crossTermOf(stencil);
        const CellStep sum{flat[0] + steep[0], flat[1] + steep[1]};
        if (lacking <= negligibleLoss * std::sqrt(across * up) || std::max(sum[0], sum[1]) > longestHop)
            return stencil;
        (up * sum[0] * sum[0] < across * sum[1] * sum[1] ? steep : flat) = sum;
        const Stencil closer = stencilOn(flat, steep, across, up);
        const double gain = crossTermOf(closer) - crossTermOf(stencil);
        if (gain < lacking) {
            stencil = closer;
            continue;
        }
        for (auto& [step, rate] : stencil)
            rate *= 1 - lacking / gain;
        for (const auto& [step, rate] : closer)
            stencil[step] += rate * lacking / gain;
        return stencil;
    }
}

/// Shares a velocity out among the steps so that it blurs the least. A speed blurs by its square and that of
/// the step, over the diffusion. What the noise does not reach goes to the axes.
Stencil speedsAlong(Stencil weights, const std::array<double, 2>& velocity, double leastDiffusion) {
    for (auto& [step, weight] : weights)
        weight /= step[0] * step[0] + step[1] * step[1];
    const double spare = std::hypot(velocity[0], velocity[1]) / 12 + 1e3 * leastDiffusion;
    weights[{1, 0}] += spare;
    weights[{0, 1}] += spare;
    double across = 0;
    double up = 0;
    for (const auto& [step, weight] : weights) {
        across += weight * step[0] * step[0];
        up += weight * step[1] * step[1];
    }
    const double cross = crossTermOf(weights);
    for (auto& [step, weight] : weights)
        weight *= (step[0] * (up * velocity[0] - cross * velocity[1]) +
                   step[1] * (across * velocity[1] - cross * velocity[0])) /
                  (across * up - cross * cross);
    return weights;
}

} // namespace

std::vector<HoppingChain::Hop> hopsWithSharedNoise(const Situation& situation, const CellGrid& grid,
                                                   const std::vector<bool>& isDefined, double leastDiffusion) {
    const std::array spacing{grid.spacing(0), grid.spacing(1)};
    std::vector<HoppingChain::Hop> hops;
    double lost = 0;
    double possible = 0;
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        if (!isDefined[cell])
            continue;
        const LocalMotion motion(situation, grid, cell);
        const double across = motion.covariances[0] / (2 * spacing[0] * spacing[0]);
        const double up = motion.covariances[1] / (2 * spacing[1] * spacing[1]);
        const int mirror = motion.covariances[2] < 0 ? -1 : 1;
        const double cross = mirror * motion.covariances[2] / (2 * spacing[0] * spacing[1]);
        Stencil stencil = stencilFor(across, up, cross);
        lost += cross - crossTermOf(stencil);
        possible += std::sqrt(across * up);

        const std::array velocity{motion.velocity[0] / spacing[0], mirror * motion.velocity[1] / spacing[1]};
        for (const auto& [step, speed] : speedsAlong(stencil, velocity, leastDiffusion))
            for (const int way : {1, -1}) {
                // Where the grid is all that blurs, a hop against the flow costs little accuracy. It keeps the
                // density within the range of a double, and the elimination several times as quick.
                const double diffusion = stencil[step] > 0 ? stencil[step] : std::abs(speed) / 5;
                const CellStep taken{way * step[0], way * mirror * step[1]};
                const std::optional<std::size_t> to = grid.neighbour(cell, taken);
                if (!to || *to == cell || !isDefined[*to])
                    continue;
                hops.emplace_back(cell, *to, taken, std::max(diffusion, leastDiffusion), way * speed);
                hops.back().backward = 0;
            }
    }
    if (lost > greatestLoss * possible)
        throw InputError(
            "the two variables share noise that is over " + std::to_string(longestHop) +
            " times as strong in one as in the other, for their ranges, and the grid cannot follow "
            "it: narrow the range of the quieter one");
    return hops;
}

} // namespace phasescape
