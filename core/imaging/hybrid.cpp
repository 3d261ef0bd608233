#include "core/imaging/hybrid.hpp"

#include "core/imaging/mat.hpp"

#include <opencv2/imgproc.hpp>

#include <numbers>
#include <utility>

namespace phasescape {

// A blur with mirrored edges multiplies each cosine coefficient by a gain, so an overlap at any blur is one
// weighted sum and a whole curve of them costs less than a single filtering.
struct Hybrid::Sources {
    double scale = 1; ///< Working pixels in a pixel of the input.
    std::array<cv::Mat, 2> colours;
    std::array<cv::Mat, 2> greys;
    std::array<cv::Mat, 2> cosines;
    cv::Mat finished;       ///< Empty unless one picture was given.
    cv::Mat wholeCoarse;    ///< With pixels to spare for an alignment that enlarges it.
    double coarseScale = 1; ///< Its pixels in one of the input.
};

struct Hybrid::Bands {
    double fineWeight = 0;
    std::array<cv::Mat, 2> prototypes;
    std::array<cv::Mat, 2> products; ///< Of each prototype's coefficients with those of q.
    cv::Mat tint; ///< What colour adds to the grey of q. It has no luminance, so the model is blind to it.
};

namespace {

cv::Mat cosinesOf(const cv::Mat& grey) {
    cv::Mat cosines;
    cv::dct(grey, cosines);
    cosines.at<float>(0, 0) = 0;
    return cosines;
}

/// The factor by which `blurred` scales each of `count` cosines, as a row.
cv::Mat1f gains(int count, double deviation) {
    const cv::Mat1d kernel = gaussianKernel(deviation);
    const int radius = kernel.rows / 2;
    cv::Mat1f result(1, count);
    for (int frequency = 0; frequency < count; ++frequency) {
        // cos(k x) by its recurrence.
        const double first = std::cos(std::numbers::pi * frequency / count);
        double previous = 1;
        double current = first;
        double gain = kernel(radius);
        for (int offset = 1; offset <= radius; ++offset) {
            gain += 2 * kernel(radius + offset) * current;
            previous = std::exchange(current, 2 * first * current - previous);
        }
        result(frequency) = static_cast<float>(gain);
    }
    return result;
}

double entropyOf(const cv::Mat& image) {
    const cv::Mat unit = normalised(image);
    const cv::Mat probability = unit.mul(unit);
    cv::Mat logarithm;
    cv::log(probability + 1e-30, logarithm);
    return -probability.dot(logarithm);
}

} // namespace

Hybrid::Hybrid(const Picture& fine, const Picture& coarse, int longestSide) {
    cv::Size size = atMost(matOf(*fine.pixels).size(), longestSide);
    size = {size.width + size.width % 2,
            size.height + size.height % 2}; // OpenCV's cosine transform needs that.
    const cv::Mat pixels = resized(matOf(*fine.pixels), size);
    auto sources = std::make_shared<Sources>();
    sources->scale = static_cast<double>(size.width) / fine.width;
    sources->colours[0] = cv::Mat3f(inColour(pixels));
    sources->greys[0] = greyOf(pixels);
    requireContrast(sources->greys[0], fine);
    sources->cosines[0] = cosinesOf(sources->greys[0]);
    if (fine.pixels == coarse.pixels) {
        sources->finished = pixels;
        sources->greys[1] = sources->greys[0];
        sources->cosines[1] = sources->cosines[0];
    } else {
        const cv::Mat whole = matOf(*coarse.pixels);
        sources->wholeCoarse = cv::Mat3f(inColour(resized(whole, atMost(whole.size(), 3 * longestSide / 2))));
        requireContrast(greyOf(sources->wholeCoarse), coarse);
        sources->coarseScale = static_cast<double>(sources->wholeCoarse.cols) / coarse.width;
    }
    sources_ = std::move(sources);
}

Hybrid Hybrid::aligned(const Pair& inFine, const Pair& inCoarse) const {
    if (!sources_->finished.empty())
        return *this;
    auto sources = std::make_shared<Sources>(*sources_);
    // Two points in one place say nothing of scale or turn.
    const bool isDefinite = std::abs(inFine[1] - inFine[0]) > 0.5 && std::abs(inCoarse[1] - inCoarse[0]) > 0.5;
    const Place stretch = isDefinite ? (inCoarse[1] - inCoarse[0]) / (inFine[1] - inFine[0]) : 1;
    const Place factor = stretch * sources->coarseScale / sources->scale;
    const Place middle(0.5, 0.5); // Of a pixel, which is where OpenCV counts from.
    const Place shift = (inCoarse[0] - stretch * inFine[0]) * sources->coarseScale + factor * middle - middle;
    sources->colours[1] = cv::Mat();
    cv::warpAffine(
        sources->wholeCoarse, sources->colours[1],
        cv::Matx23d(factor.real(), -factor.imag(), shift.real(), factor.imag(), factor.real(), shift.imag()),
        sources->greys[0].size(), cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
    sources->greys[1] = greyOf(sources->colours[1]);
    sources->cosines[1] = cosinesOf(sources->greys[1]);
    Hybrid result = *this;
    result.sources_ = std::move(sources);
    return result;
}

Hybrid Hybrid::split(std::array<double, 2> cutoffs, double fineWeight) const {
    auto bands = std::make_shared<Bands>();
    bands->fineWeight = fineWeight;
    std::array<cv::Mat, 2> cosines;
    for (std::size_t band = 0; band < 2; ++band) {
        // Below half a pixel a sampled Gaussian blurs nothing, and the fine band would be empty.
        const double deviation = std::max(0.5, cutoffs[band] * sources_->scale);
        const cv::Mat& grey = sources_->greys[band];
        const cv::Mat gain = cv::repeat(gains(grey.rows, deviation).t(), 1, grey.cols)
                                 .mul(cv::repeat(gains(grey.cols, deviation), grey.rows, 1));
        cosines[band] = sources_->cosines[band].mul(band == 0 ? cv::Mat(1 - gain) : gain);
        cosines[band] /= std::max(cv::norm(cosines[band]), 1e-30);
        bands->prototypes[band] =
            normalised(band == 0 ? cv::Mat(grey - blurred(grey, deviation)) : blurred(grey, deviation));
        if (sources_->finished.empty()) {
            const cv::Mat hues = sources_->colours[band] - inColour(grey);
            const cv::Mat smooth = roughlyBlurred(hues, deviation);
            const double share =
                (band == 0 ? fineWeight : 1 - fineWeight) / std::hypot(fineWeight, 1 - fineWeight);
            bands->tint = band == 0 ? cv::Mat(share * (hues - smooth)) : cv::Mat(bands->tint + share * smooth);
        }
    }
    const cv::Mat mixture = fineWeight * cosines[0] + (1 - fineWeight) * cosines[1];
    bands->products = {cosines[0].mul(mixture), cosines[1].mul(mixture)};
    Hybrid result = *this;
    result.bands_ = std::move(bands);
    return result;
}

std::array<double, 2> Hybrid::overlaps(double blur) const {
    const cv::Size size = bands_->products[0].size();
    const cv::Mat1f across = gains(size.width, blur * sources_->scale);
    const cv::Mat1f down = gains(size.height, blur * sources_->scale);
    std::array<double, 2> sums{};
    for (int row = 0; row < size.height; ++row)
        for (std::size_t band = 0; band < 2 && std::abs(down(row)) > 1e-6F; ++band)
            sums[band] += down(row) * across.dot(bands_->products[band].row(row));
    return sums;
}

Hybrid::Appearance Hybrid::appearance(double blur) const {
    const double deviation = blur * sources_->scale;
    const cv::Mat fine = blurred(bands_->prototypes[0], deviation);
    const cv::Mat coarse = blurred(bands_->prototypes[1], deviation);
    const double weight = bands_->fineWeight;
    const SharedRaster grey =
        visible((weight * fine + (1 - weight) * coarse) * (1 / std::hypot(weight, 1 - weight)));
    return {rasterOf(sources_->finished.empty()
                         ? cv::Mat(inColour(greyOf(matOf(*grey))) + roughlyBlurred(bands_->tint, deviation))
                         : blurred(sources_->finished, deviation)),
            {visible(fine), visible(coarse)},
            {entropyOf(fine), entropyOf(coarse)}};
}

} // namespace phasescape
