#include "core/switching/stays.hpp"

#include "core/base/text.hpp"

#include <functional>
#include <numbers>

namespace phasescape {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
/// Durations that differ by less than this share of their mean are equal but for the error of integration.
constexpr double leastVariation = 1e-3;

/// ln k - digamma(k), by the recurrence up to where the asymptotic series is good to 1e-9.
double logLessDigamma(double k) {
    double x = k;
    double sum = 0;
    while (x < 10)
        sum += 1 / x++;
    const double square = 1 / (x * x);
    return std::log(k / x) + sum + 0.5 / x + square * (1.0 / 12 - square * (1.0 / 120 - square / 252));
}

/// The likelihood is greatest where ln k - digamma(k) equals the log of the mean less the mean of the logs.
/// That function falls, and lies between 1/(2k) and 1/k.
double likeliestShape(double logExcess) {
    Interval shapes{0.5 / logExcess, 1 / logExcess};
    for (int halving = 0; halving < 40; ++halving)
        (logLessDigamma(shapes.at(0.5)) > logExcess ? shapes.from : shapes.to) = shapes.at(0.5);
    return shapes.at(0.5);
}

/// Sums over pairs of deviations from a value near their mean, which keeps them from cancelling.
struct Pairs {
    double count = 0;
    std::array<double, 2> sums{};
    std::array<double, 2> squares{};
    double products = 0;

    void add(double first, double second) {
        ++count;
        sums = {sums[0] + first, sums[1] + second};
        squares = {squares[0] + first * first, squares[1] + second * second};
        products += first * second;
    }
    double correlation() const {
        const auto spread = [this](std::size_t i) { return squares[i] - sums[i] * sums[i] / count; };
        return count < 3 ? unknown : (products - sums[0] * sums[1] / count) / std::sqrt(spread(0) * spread(1));
    }
};

/// A duration with its probability.
struct Atom {
    double duration = 0;
    double weight = 0;
};

struct Distribution {
    std::vector<Atom> seen; ///< One for each complete stay.
    std::vector<Atom> tail; ///< Stands for stays that outlast all those, if a cut one shows that there are any.
};

bool counts(const Stay& stay, std::optional<std::size_t> percept) {
    return stay.percept == percept.value_or(stay.percept);
}

/// A cut stay hands its weight on to the longer ones. Any that is left at the end gets an exponential tail, at
/// the rate at which the longer half of the stays ended.
Distribution distributionOf(const std::vector<Stays>& blocks, std::optional<std::size_t> percept) {
    std::vector<std::pair<double, bool>> stays; // With whether each is cut.
    for (const Stays& block : blocks) {
        for (const Stay& stay : block.complete)
            if (counts(stay, percept))
                stays.emplace_back(stay.duration, false);
        if (block.cut && counts(*block.cut, percept))
            stays.emplace_back(block.cut->duration, true);
    }
    std::ranges::sort(stays);
    Distribution found;
    double left = 1;
    for (std::size_t i = 0; i < stays.size(); ++i)
        if (const auto [duration, isCut] = stays[i]; !isCut)
            left -=
                found.seen.emplace_back(Atom{duration, left / static_cast<double>(stays.size() - i)}).weight;
    if (found.seen.empty() || !stays.back().second)
        return found;

    const std::size_t middle = (found.seen.size() - 1) / 2;
    double scale = 0;
    for (const auto& [duration, isCut] : stays)
        scale += std::max(0.0, duration - found.seen[middle].duration);
    scale /= static_cast<double>(found.seen.size() - middle);
    // The two points of Gauss and Laguerre have the mean and variance of an exponential.
    for (const double offset : {-std::numbers::sqrt2, std::numbers::sqrt2})
        found.tail.push_back({stays.back().first + scale * (2 + offset), left * (2 - offset) / 4});
    return found;
}

double correlationOf(const std::vector<Stays>& blocks, std::optional<std::size_t> percept, double mean) {
    Pairs pairs;
    for (const Stays& block : blocks) {
        std::optional<double> previous;
        for (const Stay& stay : block.complete)
            if (counts(stay, percept)) {
                if (previous)
                    pairs.add(*previous, stay.duration - mean);
                previous = stay.duration - mean;
            }
    }
    return pairs.correlation();
}

/// All but the correlation.
StayStatistics summaryOf(const Distribution& distribution) {
    const auto average = [&distribution](const auto& function) {
        double sum = 0;
        for (const std::vector<Atom>* atoms : {&distribution.seen, &distribution.tail})
            for (const Atom& atom : *atoms)
                sum += atom.weight * function(atom.duration);
        return sum;
    };
    const auto count = static_cast<double>(distribution.seen.size());
    const double mean = count > 0 ? average(std::identity()) : unknown;
    const double square = average([mean](double duration) { return std::pow(duration / mean - 1, 2); });
    const double variation = count > 1 ? std::sqrt(square * count / (count - 1)) : unknown;
    const double logExcess = average([mean](double duration) { return std::log(mean / duration); });
    return {distribution.seen.size(), mean, variation,
            variation > leastVariation ? likeliestShape(logExcess) : unknown, unknown};
}

std::string durationLabel(const std::string& unit) {
    return unit.empty() ? "stay" : "stay (" + unit + ")";
}

} // namespace

StayStatistics statisticsOf(const std::vector<Stays>& blocks, std::optional<std::size_t> percept) {
    StayStatistics statistics = summaryOf(distributionOf(blocks, percept));
    if (statistics.variation > leastVariation)
        statistics.correlation = correlationOf(blocks, percept, statistics.mean);
    return statistics;
}

std::vector<Stays> stretched(std::vector<Stays> blocks, double factor) {
    for (Stays& block : blocks) {
        for (Stay& stay : block.complete)
            stay.duration *= factor;
        if (block.cut)
            block.cut->duration *= factor;
    }
    return blocks;
}

double gammaDensity(double duration, double shape, double mean) {
    const double scaled = duration * shape / mean;
    int sign = 0; // std::lgamma writes this to a global, which threads would share.
    return std::exp(shape * std::log(scaled) - scaled - lgamma_r(shape, &sign)) / duration;
}

Output stayHistogram(const std::vector<Stays>& blocks, double longest, double highest,
                     const std::string& unit) {
    const Distribution distribution = distributionOf(blocks, {});
    const StayStatistics statistics = summaryOf(distribution);
    const auto count = static_cast<double>(statistics.count);
    const double bins = std::clamp(std::round(1.5 * std::sqrt(count)), 10.0, 40.0);
    const double width = longest / bins;
    Curve bars{.style = Curve::Style::Bars, .colour = 2};
    for (int bin = 0; bin < bins; ++bin)
        bars.points.push_back({(bin + 0.5) * width, 0, 0});
    Interval heights{0, 0};
    for (const Atom& atom : distribution.seen)
        if (const double bin = atom.duration / width; bin < bins)
            heights.include(bars.points[static_cast<std::size_t>(bin)][1] += atom.weight / width);

    Output output{.axes = {{.label = durationLabel(unit), .range = {0, longest}},
                           {.label = "density", .range = widened({0, highest}, heights)}},
                  .curves = {bars},
                  .caption = std::to_string(statistics.count) + (statistics.count == 1 ? " stay" : " stays")};
    if (statistics.count > 1)
        output.caption += ", mean " + roundedText(statistics.mean, 3) + (unit.empty() ? "" : " " + unit) +
                          ", CV " + fixedText(statistics.variation, 2);
    if (statistics.shape < 1e3) {
        Curve& gamma =
            output.curves.emplace_back(Curve{.label = "gamma, shape " + fixedText(statistics.shape, 1)});
        constexpr int samples = 200;
        for (int i = 1; i <= samples; ++i) {
            const double duration = longest * i / samples;
            gamma.points.push_back({duration, gammaDensity(duration, statistics.shape, statistics.mean), 0});
        }
    }
    return output;
}

Output staySequence(const std::vector<Stays>& blocks, std::size_t most, double longest,
                    const std::string& unit) {
    Output output{.axes = {{.label = "number of the stay", .range = {0, static_cast<double>(most + 1)}},
                           {.label = durationLabel(unit), .range = {0, longest}}},
                  .curves = {{Curve::Style::Bars, 0}, {Curve::Style::Bars, 1}}};
    for (const Stays& block : blocks)
        for (std::size_t i = 0; i < block.complete.size() && output.curves[0].points.size() < most; ++i)
            for (std::size_t percept = 0; percept < 2; ++percept) {
                std::vector<Point>& bars = output.curves[percept].points;
                bars.push_back({static_cast<double>(bars.size() + 1),
                                block.complete[i].percept % 2 == percept ? block.complete[i].duration : 0, 0});
            }
    if (const double correlation = statisticsOf(blocks).correlation; std::isfinite(correlation))
        output.caption = "correlation with the next: " + fixedText(correlation, 2);
    return output;
}

} // namespace phasescape
