#include "core/filters/memory_laws.hpp"

#include "core/base/error.hpp"
#include "core/base/interval.hpp"
#include "core/base/random.hpp"
#include "core/signals/series.hpp"

#include <opencv2/core.hpp>

#include <bit>
#include <complex>
#include <numbers>
#include <numeric>

namespace phasescape {
namespace {

MemoryStudy::Fit fitAt(MemoryLaw law, std::span<const MemoryStudy::Band> bands) {
    double count = 0;
    double ratios = 0;
    double logarithms = 0;
    for (const MemoryStudy::Band& band : bands) {
        const double ratio = band.power / law.shape(band.frequency);
        count += band.count;
        ratios += band.count * ratio;
        logarithms += band.count * std::log(ratio);
    }
    const double scale = ratios / count;
    return {law, scale, 2 * (count * std::log(scale) - logarithms) / static_cast<double>(bands.size() - 2)};
}

/// The misfit has one valley, so the search can drop a third of the range at a time.
MemoryStudy::Fit bestFit(MemoryLaw::Kind kind, Interval range, std::span<const MemoryStudy::Band> bands) {
    while (range.length() > 1e-6) {
        const double low = range.at(1.0 / 3);
        const double high = range.at(2.0 / 3);
        const bool isBelow = fitAt({kind, low}, bands).misfit < fitAt({kind, high}, bands).misfit;
        range = isBelow ? Interval{range.from, high} : Interval{low, range.to};
    }
    return fitAt({kind, range.at(0.5)}, bands);
}

std::vector<double> centred(std::span<const double> samples) {
    return centredSeries(samples, 64, "a study of memory");
}

/// Each block is matched against itself and what follows it. A transform of the whole would outgrow the caches.
std::vector<double> correlationsOfCentred(std::span<const double> series, std::size_t count) {
    const std::size_t length = std::bit_ceil(4 * count);
    const std::size_t block = length - count;
    std::vector<double> sum(length);
    std::vector<double> own;
    std::vector<double> longer;
    const auto transform = [&](std::size_t first, std::size_t most, std::vector<double>& waves) {
        const std::span<const double> part = series.subspan(first, std::min(most, series.size() - first));
        waves.assign(part.begin(), part.end());
        waves.resize(length);
        cv::dft(waves, waves);
    };
    for (std::size_t first = 0; first < series.size(); first += block) {
        transform(first, block, own);
        transform(first, length, longer);
        cv::mulSpectrums(longer, own, longer, 0, true);
        cv::add(sum, longer, sum);
    }
    cv::dft(sum, sum, cv::DFT_INVERSE);
    sum.resize(count);
    std::ranges::transform(sum, sum.begin(), [atZero = sum[0]](double product) { return product / atZero; });
    return sum;
}

} // namespace

std::vector<double> correlationsOf(std::span<const double> samples, std::size_t count) {
    return correlationsOfCentred(centred(samples), count);
}

std::vector<double> MemoryLaw::correlations(std::size_t count) const {
    std::vector<double> values(count, 1);
    for (std::size_t i = 1; i < count; ++i) {
        const auto lag = static_cast<double>(i);
        const double value =
            values[i - 1] * (kind == Kind::Exponential ? parameter : (lag - 1 + parameter) / (lag - parameter));
        values[i] = std::abs(value) < 1e-100 ? 0 : value;
    }
    return values;
}

double MemoryLaw::shape(double frequency) const {
    const double chord = 2 * std::sin(std::numbers::pi * frequency);
    return kind == Kind::Power ? std::pow(chord, -2 * parameter)
                               : 1 / ((1 - parameter) * (1 - parameter) + parameter * chord * chord);
}

std::vector<double> MemoryLaw::series(std::size_t count, std::uint64_t key) const {
    const std::size_t half = std::bit_ceil(count);
    std::vector<double> circle = correlations(half + 1);
    for (std::size_t i = half - 1; i > 0; --i)
        circle.push_back(circle[i]);
    std::vector<std::complex<double>> waves;
    cv::dft(circle, waves, cv::DFT_COMPLEX_OUTPUT);
    for (std::size_t k = 0; k <= half; ++k) {
        // The two ends are real, and so have all their variance in one part.
        const double variance =
            std::max(0.0, waves[k].real()) / static_cast<double>(k % half == 0 ? half : 2 * half);
        waves[k] = std::polar(std::sqrt(-variance * std::log(1 - random::uniform(key, 2 * k))),
                              2 * std::numbers::pi * random::uniform(key, 2 * k + 1));
    }
    cv::dft(waves, circle, cv::DFT_INVERSE | cv::DFT_REAL_OUTPUT);
    return {circle.begin(), circle.begin() + static_cast<std::ptrdiff_t>(count)};
}

MemoryStudy::MemoryStudy(std::span<const double> samples) {
    std::vector<double> series = centred(samples);
    const auto count = static_cast<double>(series.size());
    mean = samples[0] - series[0];
    deviation = std::sqrt(std::inner_product(series.begin(), series.end(), series.begin(), 0.0) / count);
    if (!(deviation > 0 && std::isfinite(deviation)))
        throw InputError(deviation == 0 ? "the series is constant, so it has no correlations"
                                        : "the values are too large");
    correlations = correlationsOfCentred(series, std::min<std::size_t>(series.size() / 8, 1000) + 1);

    series.resize(static_cast<std::size_t>(cv::getOptimalDFTSize(static_cast<int>(series.size()))));
    const auto length = static_cast<double>(series.size());
    // The spectrum is packed in place: the mean, and then real and imaginary parts in turn.
    cv::dft(series, series);
    for (double& part : series)
        part /= deviation;
    const std::size_t highest = series.size() / 2;
    for (std::size_t first = 1; first < highest;) {
        const std::size_t end = std::min(highest, first + 1 + first / 8);
        double sum = 0;
        for (std::size_t k = first; k < end; ++k)
            sum += 2 * (series[2 * k - 1] * series[2 * k - 1] + series[2 * k] * series[2 * k]) / count;
        const auto size = static_cast<double>(end - first);
        bands.push_back(
            {static_cast<double>(first + end - 1) / (2 * length), std::max(sum / size, 1e-12), size});
        first = end;
    }

    exponential = bestFit(MemoryLaw::Kind::Exponential, {-1, 1}, bands);
    power = bestFit(MemoryLaw::Kind::Power, {-0.5, 1.5}, bands);
}

} // namespace phasescape
