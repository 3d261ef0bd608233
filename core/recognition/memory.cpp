#include "core/recognition/memory.hpp"

#include "core/base/parallel.hpp"
#include "core/recognition/competition.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace phasescape {
namespace {

using stimulus::Pose;

/// Each view is also learned in these poses.
constexpr std::array<Pose, 9> learnedPoses{{{},
                                            {.right = 0.04},
                                            {.right = -0.04},
                                            {.down = 0.04},
                                            {.down = -0.04},
                                            {.turn = 8},
                                            {.turn = -8},
                                            {.scale = 1.08},
                                            {.scale = 0.92}}};

constexpr std::size_t viewsSearched = 24; ///< The pose is fitted to so many of the nearest views,
constexpr std::size_t viewsTrusted = 6;   ///< and a cell is trusted if it agrees with one of so many.
/// Two views of one thing differ by about this much in a cell, so less is no better a fit.
constexpr double usualDifference = 0.2;

/// The squared difference in each cell, as a multiple of the mean power of a cell.
void compareCells(const Pattern& a, const Pattern& b, std::vector<float>& differences) {
    differences.resize(a.size() / EdgeMap::directions);
    const auto cells = static_cast<float>(differences.size());
    for (std::size_t cell = 0; cell < differences.size(); ++cell) {
        float sum = 0;
        for (std::size_t i = cell * EdgeMap::directions; i < (cell + 1) * EdgeMap::directions; ++i)
            sum += (a[i] - b[i]) * (a[i] - b[i]);
        differences[cell] = cells * sum;
    }
}

/// The mean logarithm of the differences, on which a few cells that are quite wrong have little effect.
double misfitOf(const Pattern& a, const Pattern& b, std::vector<float>& scratch) {
    compareCells(a, b, scratch);
    double product = 1;
    for (const float difference : scratch)
        product *= difference + usualDifference;
    return std::log(product) / static_cast<double>(scratch.size());
}

/// Each cell's mean is left out. Any two figures in the middle of a plain ground would agree in that.
double correlationOf(const Pattern& a, const Pattern& b, const std::vector<float>& weights) {
    double shared = 0;
    double powerA = 1e-12;
    double powerB = 1e-12;
    for (std::size_t first = 0; first < a.size(); first += EdgeMap::directions) {
        const auto meanOf = [first](const Pattern& map) {
            return std::reduce(&map[first], &map[first] + EdgeMap::directions, 0.0) / EdgeMap::directions;
        };
        const double meanA = meanOf(a);
        const double meanB = meanOf(b);
        for (std::size_t i = first; i < first + EdgeMap::directions; ++i) {
            shared += weights[i] * (a[i] - meanA) * (b[i] - meanB);
            powerA += weights[i] * (a[i] - meanA) * (a[i] - meanA);
            powerB += weights[i] * (b[i] - meanB) * (b[i] - meanB);
        }
    }
    return shared / std::sqrt(powerA * powerB);
}

/// A pose as four numbers, each 1 at the limit of the search.
using Offsets = std::array<double, 4>;

Pose poseAt(const Offsets& offsets) {
    return {0.2 * offsets[0], 0.2 * offsets[1], 32 * offsets[2], std::pow(1.4, offsets[3])};
}

} // namespace

std::vector<double> Memory::Evidence::start(double doubt, double adjointShare) const {
    std::vector<double> start;
    // Edge maps are rectified, so a negative overlap speaks against a class and not for its negative.
    for (std::size_t k = 0; k < adjoint.size(); ++k)
        start.push_back(std::max(0.0, std::lerp(plain[k], adjoint[k], adjointShare)));
    const double alike = std::clamp(likeness, 0.1, 1.0);
    start.push_back(doubt * (1 - alike) / alike);
    return shortened(std::move(start));
}

Memory::Memory(const Prototypes& prototypes, const Method& method)
    : classes_(prototypes.classes), method_(method), frame_(prototypes.frame(EdgeMap::pixels)),
      edges_(frame_.first, frame_.second) {
    const std::size_t count = prototypes.views.size();
    const std::size_t poses = method.learnsMovedViews ? learnedPoses.size() : 1;
    std::vector<Pattern> learned(count * poses);
    std::vector<std::size_t> classes(learned.size());
    parallelFor(count, [&](std::size_t view) {
        const SharedRaster grey = stimulus::grey(*prototypes.views[view].pixels, frame_.first, frame_.second);
        for (std::size_t pose = 0; pose < poses; ++pose) {
            learned[view * poses + pose] = edges_(*grey, learnedPoses[pose]);
            classes[view * poses + pose] = classes_[view];
        }
    });
    adjoints_ = Adjoints(learned, classes, method.safety);
    average_.resize(learned.front().size());
    for (std::size_t view = 0; view < count; ++view) {
        maps_.push_back(std::move(learned[view * poses]));
        for (std::size_t i = 0; i < average_.size(); ++i)
            average_[i] += maps_.back()[i] / static_cast<float>(count);
    }
}

std::vector<std::size_t> Memory::nearestViews(const Pattern& map, std::size_t count) const {
    std::vector<double> fits;
    std::vector<float> scratch;
    for (const Pattern& view : maps_)
        fits.push_back(-misfitOf(map, view, scratch));
    return leadersOf(fits, count);
}

/// Descends in the space of small transformations (Haken and Portugali, equation 97), with halving steps.
Pattern Memory::inBestPose(const Raster& grey) const {
    Offsets best{};
    const Pattern unmoved = edges_(grey);
    Pattern map = unmoved;
    double misfit = 0;
    std::vector<std::size_t> views;
    std::vector<float> scratch;
    const auto leastMisfitOf = [&](const Pattern& posed) {
        double least = std::numeric_limits<double>::infinity();
        for (const std::size_t view : views)
            least = std::min(least, misfitOf(posed, maps_[view], scratch));
        return least;
    };
    const auto chooseViews = [&] {
        views = nearestViews(map, viewsSearched);
        misfit = leastMisfitOf(map);
    };
    const auto improves = [&](Offsets next, std::size_t axis, double change) {
        next[axis] += change;
        if (std::abs(next[axis]) > 1)
            return false;
        Pattern posed = edges_(grey, poseAt(next));
        const double posedMisfit = leastMisfitOf(posed);
        if (posedMisfit >= misfit)
            return false;
        map = std::move(posed);
        misfit = posedMisfit;
        best = next;
        return true;
    };

    // A diagonal shift has no slope along either axis, so the descent starts from the best of a grid.
    chooseViews();
    const double unmovedMisfit = misfit;
    for (const double right : {-0.5, 0.0, 0.5})
        for (const double down : {-0.5, 0.0, 0.5})
            improves({right}, 1, down);
    for (const double step : {0.5, 0.25, 0.125}) {
        chooseViews();
        bool moved = true;
        for (int sweep = 0; moved && sweep < 2; ++sweep) {
            moved = false;
            for (std::size_t axis = 0; axis < best.size(); ++axis)
                moved = improves(best, axis, step) || improves(best, axis, -step) || moved;
        }
    }

    // A small gain may be a chance fit to the wrong class, so the probe as it came then counts up to half.
    const auto share = static_cast<float>(0.5 * std::exp(-std::pow((unmovedMisfit - misfit) / 0.2, 2)));
    for (std::size_t i = 0; i < map.size(); ++i)
        map[i] = std::lerp(map[i], unmoved[i], share);
    return normalised(map);
}

/// Where the probe disagrees with all the nearest views far more than it does elsewhere, something is taken to
/// be in the way. The result runs from 0 there to 1, for each number of the map.
std::vector<float> Memory::trustIn(const Pattern& map, const std::vector<std::size_t>& nearest) const {
    std::vector<float> least(map.size() / EdgeMap::directions, std::numeric_limits<float>::max());
    std::vector<float> differences;
    for (const std::size_t view : nearest) {
        compareCells(map, maps_[view], differences);
        std::ranges::transform(least, differences, least.begin(),
                               [](float a, float b) { return std::min(a, b); });
    }
    // A cover is larger than a cell, so each cell's neighbours count too.
    std::vector<double> spread;
    constexpr std::array weights{0.21, 0.58, 0.21};
    for (int row = 0; row < edges_.rows(); ++row)
        for (int column = 0; column < edges_.columns(); ++column) {
            double sum = 0;
            for (int i = 0; i < 9; ++i)
                sum += weights[i / 3] * weights[i % 3] *
                       least[std::clamp(row + i / 3 - 1, 0, edges_.rows() - 1) * edges_.columns() +
                             std::clamp(column + i % 3 - 1, 0, edges_.columns() - 1)];
            spread.push_back(sum);
        }
    // Three tenths of the cells differ by less than `usual`. A cell is half trusted at 2.5 times that and a
    // bit.
    const double usual = spread[leadersOf(spread, spread.size() * 7 / 10).back()];
    std::vector<float> trust;
    for (const double difference : spread)
        trust.insert(trust.end(), EdgeMap::directions,
                     static_cast<float>(1 / (1 + std::pow(difference / (2.5 * usual + 0.15), 4))));
    return trust;
}

Memory::Evidence Memory::weigh(const Raster& probe) const {
    const SharedRaster grey = stimulus::grey(probe, frame_.first, frame_.second);
    const Pattern map = method_.searchesPose ? inBestPose(*grey) : edges_(*grey);
    const std::vector<std::size_t> nearest = nearestViews(map, viewsTrusted);
    const std::vector<float> trust =
        method_.ignoresCovers ? trustIn(map, nearest) : std::vector(map.size(), 1.0F);
    // What is not trusted gives way to the average of all views, which favours no class.
    Pattern mended = map;
    for (std::size_t i = 0; i < mended.size(); ++i)
        mended[i] = std::lerp(average_[i], mended[i], trust[i]);

    const std::size_t classes = std::ranges::max(classes_) + 1;
    Evidence evidence{adjoints_.overlaps(mended), std::vector(classes, -2.0),
                      std::vector<std::size_t>(classes)};
    for (const std::size_t view : nearest)
        evidence.likeness = std::max(evidence.likeness, correlationOf(map, maps_[view], trust));
    for (std::size_t view = 0; view < maps_.size(); ++view) {
        const std::size_t own = classes_[view];
        if (const double overlap = dot(map, maps_[view]); overlap > evidence.plain[own]) {
            evidence.plain[own] = overlap;
            evidence.views[own] = view;
        }
    }
    return evidence;
}

} // namespace phasescape
