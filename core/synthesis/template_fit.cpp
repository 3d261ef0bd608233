#include "core/synthesis/template_fit.hpp"

#include "core/synthesis/linear_system.hpp"

#include <algorithm>
#include <cmath>

namespace phasescape::synthesis {
namespace {

struct Level {
    int side;
    double fine; ///< The deviations, in cells, between which detail is kept.
    double coarse;
};
constexpr std::array<Level, Pyramid::depth> bands{{{32, 1.3, 4}, {32, 0.6, 2.5}, {64, 0.7, 3}}};

/// The cost of each term of the warp: little for a shift, more for a stretch, and most for a bend.
constexpr std::array stiffness{0.02, 0.1, 0.1, 0.5, 0.5, 0.5, 1.5, 1.5, 1.5, 1.5};

/// Products of Legendre polynomials, at a place that is given in fractions.
std::array<double, stiffness.size()> termsAt(double across, double down) {
    const double x = 2 * across - 1;
    const double y = 2 * down - 1;
    const double xx = 1.5 * x * x - 0.5;
    const double yy = 1.5 * y * y - 0.5;
    return {1, x, y, xx, x * y, yy, x * (2.5 * x * x - 1.5), xx * y, x * yy, y * (2.5 * y * y - 1.5)};
}

/// Those on a grid of 32 or 64 cells each way.
const std::vector<Plane>& termPlanes(int side) {
    const auto planesOf = [](int cells) {
        std::vector<Plane> planes;
        for (std::size_t term = 0; term < stiffness.size(); ++term)
            planes.push_back(tabulated(cells, cells, [&](int x, int y) {
                return termsAt((x + 0.5) / cells, (y + 0.5) / cells)[term];
            }));
        return planes;
    };
    static const std::vector<Plane> coarse = planesOf(32);
    static const std::vector<Plane> fine = planesOf(64);
    return side == 32 ? coarse : fine;
}

Plane centred(Plane plane) {
    const auto mean = static_cast<float>(plane.mean());
    for (float& value : plane.cells)
        value -= mean;
    return plane;
}

} // namespace

Pyramid::Pyramid(const Plane& picture, bool separatesScales) {
    const Plane reduced = resampled(picture, bands.back().side, bands.back().side);
    for (std::size_t level = 0; level < depth; ++level) {
        const auto [side, fine, coarse] = bands[level];
        const Plane plane = resampled(reduced, side, side);
        levels[level] =
            separatesScales ? smoothed(plane, fine) - smoothed(plane, coarse) : centred(smoothed(plane, fine));
    }
}

std::array<double, 2> TemplateFit::sourceOf(double x, double y) const {
    std::array source{x, y};
    const std::array values = termsAt(x, y);
    for (std::size_t axis = 0; axis < 2; ++axis)
        for (std::size_t term = 0; term < terms; ++term)
            source[axis] += warp_[axis][term] * values[term];
    return source;
}

Plane TemplateFit::bent(const Plane& model) const {
    const std::vector<Plane>& planes = termPlanes(model.width);
    std::vector shifts(2, Plane(planes[0].width, planes[0].height));
    for (std::size_t axis = 0; axis < 2; ++axis)
        for (std::size_t term = 0; term < terms; ++term)
            shifts[axis].add(planes[term], warp_[axis][term]);
    return warped(model, shifts[0], shifts[1]);
}

void TemplateFit::compare(const Pyramid& picture, const Pyramid& model, std::size_t level,
                          const Allowances& allowances) {
    const Plane& seen = picture.levels[level];
    level_ = level;
    bent_ = bent(model.levels[level]);
    residual_ = seen;
    residual_.add(bent_, -gain_);
    const double patch = seen.width / 32.0;
    const Plane misfit = smoothed(residual_ * residual_, patch);
    const Plane contrast = smoothed(bent_ * bent_, patch);
    const auto power = static_cast<float>(gain_ * gain_);
    const auto typical = static_cast<float>(power * contrast.mean() + 1e-3);
    // A patch is judged against the template's own contrast, and more sternly at finer levels.
    const float tolerated = typical * std::array{4.0F, 1.5F, 0.7F}[level];
    visibility_ = Plane(seen.width, seen.height, 1);
    double borneOut = 0;
    for (std::size_t i = 0; i < seen.cells.size(); ++i) {
        borneOut += std::max(0.0F, power * contrast.cells[i] - 2 * misfit.cells[i]);
        if (const float excess = misfit.cells[i] / tolerated; allowances.masks)
            visibility_.cells[i] = 1 / (1 + excess * excess);
    }
    confirmed_ = borneOut / (typical * static_cast<double>(seen.cells.size()));
}

void TemplateFit::step(const Pyramid& picture, const Pyramid& model, std::size_t level,
                       const Allowances& allowances) {
    if (level_ != level)
        compare(picture, model, level, allowances);
    const int side = bent_.width;
    // How the synthesis changes with the gain, and with each term of the warp.
    std::vector<Plane> effects{bent_};
    for (int axis = 0; axis < 2 && allowances.flexibility > 0; ++axis) {
        const Plane slope = tabulated(side, side, [&](int x, int y) {
            return gain_ * side / 2 *
                   (bent_.clamped(x + 1 - axis, y + axis) - bent_.clamped(x - 1 + axis, y - axis));
        });
        for (const Plane& term : termPlanes(side))
            effects.push_back(slope * term);
    }
    LinearSystem system(effects.size());
    for (std::size_t i = 0; i < effects.size(); ++i) {
        const Plane weighted = effects[i] * visibility_;
        system.right[i] = dot(weighted.cells, residual_.cells);
        for (std::size_t j = 0; j <= i; ++j)
            system.matrix[i][j] = dot(weighted.cells, effects[j].cells);
    }
    const double energy = gain_ * gain_ * dot(bent_.cells, bent_.cells) + 1;
    system.matrix[0][0] += 1;
    for (std::size_t i = 1; i < effects.size(); ++i) {
        const auto [axis, term] = std::pair{(i - 1) / terms, (i - 1) % terms};
        const double spring = 4 * energy * stiffness[term] / allowances.flexibility;
        system.matrix[i][i] += spring + energy;
        system.right[i] -= spring * warp_[axis][term];
    }
    const std::vector<double> change = system.solved();
    // A gain that fell to nothing would explain any picture by a blank.
    gain_ = std::clamp(gain_ + change[0] / 2, level == 0 ? 0.7 : 0.3, 4.0);
    for (std::size_t i = 1; i < effects.size(); ++i)
        warp_[(i - 1) / terms][(i - 1) % terms] += change[i];
    compare(picture, model, level, allowances);
}

Plane TemplateFit::synthesis(const Plane& picture, const Plane& model, const Allowances& allowances) const {
    Plane made(model.width, model.height);
    made.add(bent(model), gain_);
    // The light is what varies slowly in the rest, where the template is in sight.
    constexpr int side = 32;
    const Plane rest = resampled(picture - made, side, side);
    const Plane weights = resampled(visibility_, side, side);
    const double level = (rest * weights).mean() / (weights.mean() + 1e-12);
    Plane light(side, side, static_cast<float>(level));
    for (int pass = 0; pass < 3 && allowances.separatesScales; ++pass) {
        const Plane sums = smoothed((rest - light) * weights, 4);
        const Plane counts = smoothed(weights, 4);
        light.add(tabulated(side, side, [&](int x, int y) { return sums(x, y) / (counts(x, y) + 0.02F); }));
    }
    made.add(resampled(light, made.width, made.height));
    return made;
}

} // namespace phasescape::synthesis
