#include "core/density/noise.hpp"

#include "core/density/drift.hpp"
#include "core/density/local_noise.hpp"

namespace phasescape {
namespace {

using Place = std::array<double, 2>;

/// What one `wiener` input adds to each rate, for each unit of it.
Place gainsAt(const Situation& situation, std::size_t input, const Place& place) {
    const Kernel& kernel = situation.dynamics->rates();
    std::vector<double> uniforms = situation.uniforms;
    Place quiet{};
    Place loud{};
    kernel(uniforms, place, quiet);
    uniforms[situation.dynamics->system().wienerSlot(input)] += 1;
    kernel(uniforms, place, loud);
    return {loud[0] - quiet[0], loud[1] - quiet[1]};
}

/// The intensities of the two states, and then their covariance.
std::array<double, 3> covariancesAt(const Situation& situation, const Place& place) {
    std::array<double, 3> sums{};
    for (std::size_t input = 0; input < situation.dynamics->system().wienerCount; ++input) {
        const Place gain = gainsAt(situation, input, place);
        sums = {sums[0] + gain[0] * gain[0], sums[1] + gain[1] * gain[1], sums[2] + gain[0] * gain[1]};
    }
    return sums;
}

/// The covariances at the start, and then at places strewn over the box, wherever they are defined.
std::vector<std::array<double, 3>> sampledCovariances(const Situation& situation) {
    constexpr Place irrationalStep{0.754878, 0.569840};
    Place place{};
    std::ranges::copy(situation.start, place.begin());
    std::vector samples{covariancesAt(situation, place)};
    for (int i = 1; i <= 64; ++i) {
        for (std::size_t axis = 0; axis < situation.start.size(); ++axis)
            place[axis] = situation.box[axis].at(0.03 + 0.94 * std::fmod(i * irrationalStep[axis], 1));
        samples.push_back(covariancesAt(situation, place));
    }
    std::erase_if(samples, [](const std::array<double, 3>& sums) { return !std::isfinite(sums[0] + sums[1]); });
    return samples;
}

/// How the gains of one input, raised to a power, change along an axis.
Place slopesAt(const Situation& situation, const CellGrid& grid, std::size_t input, Place place,
               std::size_t axis, int power) {
    const double step = 1e-2 * grid.spacing(axis);
    place[axis] -= step;
    const Place before = gainsAt(situation, input, place);
    place[axis] += 2 * step;
    const Place after = gainsAt(situation, input, place);
    const auto slope = [&](std::size_t i) {
        return (std::pow(after[i], power) - std::pow(before[i], power)) / (2 * step);
    };
    return {slope(0), slope(1)};
}

bool isIto(const Situation& situation) {
    return situation.dynamics->system().options.method == Method::Euler;
}

} // namespace

bool hasVaryingNoise(const Situation& situation) {
    // Judged by value, since a formula may mention the state only to reflect it at a wall.
    const std::vector samples = sampledCovariances(situation);
    return std::ranges::any_of(samples, [&samples](const std::array<double, 3>& there) {
        const std::array<double, 3>& first = samples[0];
        return std::abs(there[0] - first[0]) > 1e-6 * first[0] ||
               std::abs(there[1] - first[1]) > 1e-6 * first[1];
    });
}

bool hasSharedNoise(const Situation& situation) {
    return std::ranges::any_of(sampledCovariances(situation), [](const std::array<double, 3>& there) {
        return there[2] * there[2] > 1e-12 * there[0] * there[1];
    });
}

LocalNoise::LocalNoise(const Situation& situation, const CellGrid& grid, const GridDrift::Link& link) {
    const std::size_t own = link.axis;
    const std::size_t other = 1 - own;
    Place middle = grid.centre(link.from);
    middle[own] += grid.spacing(own) / 2;
    for (std::size_t input = 0; input < situation.dynamics->system().wienerCount; ++input) {
        const Place gain = gainsAt(situation, input, middle);
        const double rise = slopesAt(situation, grid, input, middle, own, 2)[own];
        intensity += gain[own] * gain[own];
        drift += isIto(situation)
                     ? -rise / 2
                     : gain[other] * slopesAt(situation, grid, input, middle, other, 1)[own] / 2 - rise / 4;
    }
    if (!std::isfinite(intensity + drift))
        intensity = drift = 0;
}

LocalMotion::LocalMotion(const Situation& situation, const CellGrid& grid, std::size_t cell)
    : covariances(covariancesAt(situation, grid.centre(cell))) {
    const Place place = grid.centre(cell);
    situation.dynamics->rates()(situation.uniforms, place, velocity);
    if (!std::isfinite(covariances[0] + covariances[1]))
        covariances = {};
    for (std::size_t input = 0; input < situation.dynamics->system().wienerCount && !isIto(situation);
         ++input) {
        const Place gain = gainsAt(situation, input, place);
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const Place slopes = slopesAt(situation, grid, input, place, axis, 1);
            if (std::isfinite(gain[axis] * (slopes[0] + slopes[1])))
                velocity = {velocity[0] + gain[axis] * slopes[0] / 2, velocity[1] + gain[axis] * slopes[1] / 2};
        }
    }
}

std::optional<OwnNoise> ownNoise(const Situation& situation) {
    if (situation.start.size() > 2)
        return std::nullopt;
    for (const auto& [first, second, shared] : sampledCovariances(situation))
        if (first + second > 0)
            return OwnNoise{
                {first, second},
                hasVaryingNoise(situation) ? "the noise depends on the state, so Q is that of one place" : ""};
    return std::nullopt;
}

NoiseIntensity suggestedNoise(const Situation& situation, const CellGrid& grid) {
    std::array<std::vector<double>, 2> speeds;
    for (const GridDrift::Link& link : GridDrift(situation, grid).links)
        if (link.speed != 0)
            speeds[link.axis].push_back(std::abs(link.speed));
    NoiseIntensity noise{};
    for (std::size_t axis = 0; axis < situation.dynamics->size(); ++axis) {
        std::vector<double>& along = speeds[axis];
        const auto quartile = along.begin() + std::ssize(along) / 4;
        std::ranges::nth_element(along, quartile);
        // On a fine grid the limit is what the eye resolves.
        noise[axis] =
            2 * (along.empty() ? 1 : *quartile) * std::max(grid.spacing(axis), grid.ranges[axis].length() / 64);
    }
    return noise;
}

} // namespace phasescape
