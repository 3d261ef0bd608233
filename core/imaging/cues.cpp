#include "core/imaging/cues.hpp"

#include "core/imaging/faces.hpp"
#include "core/imaging/mat.hpp"

#include <opencv2/imgproc.hpp>

#include <future>

namespace phasescape {
namespace {

constexpr double cells = 80 * 60;

template <class Measure>
cv::Mat1f mapped(const cv::Mat3f& lab, Measure measure) {
    cv::Mat1f result(lab.size());
    std::transform(lab.begin(), lab.end(), result.begin(), measure);
    return result;
}

/// By the formula, since OpenCV's conversion spends a fifth of a second on its tables at the first call.
cv::Mat3f labOf(const cv::Mat& pixels) {
    cv::Mat1f linear(1, 256);
    for (int level = 0; level < 256; ++level) {
        const float share = static_cast<float>(level) / 255;
        linear(level) = share < 0.04045F ? share / 12.92F : std::pow((share + 0.055F) / 1.055F, 2.4F);
    }
    cv::Mat light;
    cv::LUT(inColour(pixels), linear, light);
    // From sRGB to XYZ, relative to white.
    cv::transform(light, light,
                  cv::Matx33f(0.4339F, 0.3762F, 0.1899F, 0.2127F, 0.7151F, 0.0722F, 0.0178F, 0.1095F, 0.8727F));
    for (float& value : cv::Mat1f(light.reshape(1)))
        value = value > 0.008856F ? std::cbrt(value) : 7.787F * value + 16.0F / 116;
    cv::transform(light, light, cv::Matx34f(0, 116, 0, -16, 500, -500, 0, 0, 0, 200, -200, 0));
    return light;
}

/// The size of the difference between a centre and its surround, in lightness and in hue.
std::array<cv::Mat1f, 2> contrastsOf(const cv::Mat3f& lab, double centre) {
    const cv::Mat3f difference(blurred(lab, centre) - blurred(lab, 4 * centre));
    return {mapped(difference, [](const cv::Vec3f& d) { return std::abs(d[0]); }),
            mapped(difference, [](const cv::Vec3f& d) { return std::hypot(d[1], d[2]); })};
}

/// Colours less their mean, with unit covariance, so that each picture is measured by its own gamut.
cv::Mat3f whitened(const cv::Mat3f& lab) {
    cv::Mat covariance;
    cv::Mat mean;
    cv::calcCovarMatrix(lab.reshape(1, static_cast<int>(lab.total())), covariance, mean,
                        cv::COVAR_NORMAL | cv::COVAR_ROWS | cv::COVAR_SCALE);
    cv::Mat variances;
    cv::Mat directions;
    cv::eigen(covariance + cv::Mat::eye(3, 3, CV_64F), variances, directions);
    cv::pow(variances, -0.5, variances);
    const cv::Mat linear = directions.t() * cv::Mat::diag(variances) * directions;
    cv::Mat affine;
    cv::hconcat(linear, cv::Mat(-linear * mean.t()), affine);
    cv::Mat3f white;
    cv::transform(lab, white, affine);
    return white;
}

/// The self-information of each colour, under a smoothed histogram of the picture's own.
cv::Mat1f rarityOf(const cv::Mat3f& white) {
    constexpr int bins = 16;
    const auto binOf = [](const cv::Vec3f& colour) {
        const auto along = [&](int i) { return std::clamp(static_cast<int>(2 * colour[i] + 8), 0, bins - 1); };
        return (along(0) * bins + along(1)) * bins + along(2);
    };
    std::vector<float> shares(bins * bins * bins);
    for (const cv::Vec3f& colour : white)
        shares[binOf(colour)] += 1 / static_cast<float>(white.total());
    for (const int stride : {1, bins, bins * bins}) {
        const std::vector<float> before = shares;
        for (int bin = 0; bin < bins * bins * bins; ++bin) {
            const int place = bin / stride % bins;
            shares[bin] = 0.58F * before[bin] + 0.21F * (before[place > 0 ? bin - stride : bin] +
                                                         before[place < bins - 1 ? bin + stride : bin]);
        }
    }
    return mapped(white, [&](const cv::Vec3f& colour) { return -std::log(shares[binOf(colour)]); });
}

/// Thresholds each channel at many levels, and counts how often a place lies in a region that does not reach
/// the border. A level at which little is enclosed counts for more.
cv::Mat1f enclosureOf(const cv::Mat3f& white) {
    std::vector<cv::Mat> channels;
    cv::split(white, channels);
    cv::Mat1f sum(white.size(), 0);
    for (cv::Mat& channel : channels) {
        double low = 0;
        double high = 0;
        cv::minMaxLoc(channel, &low, &high);
        if (high - low < 0.5) // The hue of a grey picture is only rounding error.
            continue;
        channel.convertTo(channel, CV_8U, 255 / (high - low), -255 * low / (high - low));
        cv::medianBlur(channel, channel, 3);
        for (int level = 8; level < 256; level += 12)
            for (const int side : {cv::THRESH_BINARY, cv::THRESH_BINARY_INV}) {
                cv::Mat1b inside;
                cv::threshold(channel, inside, level, 1, side);
                cv::copyMakeBorder(inside, inside, 1, 1, 1, 1, cv::BORDER_CONSTANT, 1);
                cv::floodFill(inside, {0, 0}, 0, nullptr, {}, {}, 8);
                cv::dilate(inside, inside, cv::Mat());
                cv::add(sum, 1 / std::sqrt(cv::countNonZero(inside) + 20), sum,
                        inside(cv::Rect({1, 1}, sum.size())));
            }
    }
    return sum;
}

/// From the structure tensor: corners that stand out from those around, and the lack of one main direction.
/// Print, eyes and small things have both, whereas a long edge has neither.
std::array<cv::Mat1f, 2> detailOf(const cv::Mat1f& lightness, cv::Size grid) {
    cv::Mat1f dx;
    cv::Mat1f dy;
    cv::Sobel(lightness, dx, CV_32F, 1, 0, 3, 0.125);
    cv::Sobel(lightness, dy, CV_32F, 0, 1, 3, 0.125);
    const auto pooled = [grid](const cv::Mat& product) { return blurred(resized(product, grid), 1); };
    const cv::Mat mean = pooled((dx.mul(dx) + dy.mul(dy)) / 2);
    cv::Mat directed;
    cv::magnitude(pooled((dx.mul(dx) - dy.mul(dy)) / 2), pooled(dx.mul(dy)), directed);
    cv::Mat corners;
    cv::sqrt(cv::max(mean - directed, 0), corners);
    corners = blurred(corners, 1);
    return {cv::Mat1f(corners / (blurred(corners, 8) + 0.5)), cv::Mat1f(1 - directed / (mean + 0.5))};
}

/// Patches with the hue and chroma of skin, of any lightness, amid other colours.
cv::Mat1f skinOf(const cv::Mat3f& lab, cv::Size grid) {
    const cv::Mat skin = resized(mapped(lab,
                                        [](const cv::Vec3f& colour) {
                                            const float hue =
                                                (std::atan2(colour[2], colour[1]) - 0.785F) / 0.314F;
                                            const float chroma = (std::hypot(colour[1], colour[2]) - 27) / 11;
                                            return std::exp(-(hue * hue + chroma * chroma) / 2);
                                        }),
                                 grid);
    return cv::Mat1f(cv::max(blurred(skin, 1) - blurred(skin, 6), 0));
}

/// A face sets off many windows and a false alarm few, so they are counted instead of being grouped.
std::vector<float> evidenceOf(const std::vector<FaceWindow>& windows, cv::Size grid) {
    std::vector<float> counts(grid.area());
    for (const FaceWindow& window : windows) {
        const double variance = 1 + std::pow(0.25 * window.width * grid.width, 2);
        for (int cell = 0; cell < grid.area(); ++cell) {
            const auto [row, column] = std::div(cell, grid.width);
            const double dx = column + 0.5 - window.x * grid.width;
            const double dy = row + 0.5 - window.y * grid.height;
            if (const double exponent = (dx * dx + dy * dy) / (2 * variance); exponent < 12)
                counts[cell] += static_cast<float>(std::exp(-exponent));
        }
    }
    for (float& count : counts)
        count = std::log1p(count);
    return counts;
}

/// The logarithm of a map over its mean. `faint` is a tenth of the mean in a typical photograph, and keeps
/// noise from being magnified where a picture has none of this cue.
std::vector<float> relative(const cv::Mat& map, cv::Size grid, double faint) {
    const cv::Mat smooth = blurred(resized(map, grid), 1.8);
    cv::Mat1f result;
    cv::log(smooth / (cv::mean(smooth)[0] + faint) + 0.3, result);
    return {result.begin(), result.end()};
}

void addCentre(std::vector<Cue>& maps, cv::Size grid) {
    std::array<Cue, 3> cues{
        {{"across, squared", Cue::Centre}, {"down, squared", Cue::Centre}, {"down", Cue::Centre}}};
    for (int row = 0; row < grid.height; ++row)
        for (int column = 0; column < grid.width; ++column) {
            const auto x = static_cast<float>((2.0 * column + 1) / grid.width - 1);
            const auto y = static_cast<float>((2.0 * row + 1) / grid.height - 1);
            cues[0].values.push_back(x * x);
            cues[1].values.push_back(y * y);
            cues[2].values.push_back(y);
        }
    maps.insert(maps.end(), cues.begin(), cues.end());
}

} // namespace

Cues::Cues(const Picture& picture) {
    const cv::Mat pixels = matOf(*picture.pixels);
    const cv::Size size = scaled(pixels.size(), std::sqrt(cells / static_cast<double>(pixels.total())));
    const cv::Mat small = resized(pixels, size * 4);
    requireContrast(greyOf(small), picture);
    std::future<std::vector<FaceWindow>> faces = std::async(std::launch::async, faceWindowsIn, *picture.pixels);

    const cv::Mat3f fine = labOf(small);
    const cv::Mat3f lab = resized(fine, size * 2);
    const cv::Mat3f coarse = resized(lab, size);
    const cv::Mat3f white = whitened(lab);
    cv::Mat1f lightness;
    cv::extractChannel(fine, lightness, 0);
    const auto [fineLight, fineHue] = contrastsOf(lab, 0.7);
    const auto [coarseLight, coarseHue] = contrastsOf(coarse, 1.4);
    const auto [corners, isotropy] = detailOf(lightness, size);
    maps = {{"fine lightness", Cue::Contrast, relative(fineLight, size, 0.37)},
            {"coarse lightness", Cue::Contrast, relative(coarseLight, size, 0.62)},
            {"fine hue", Cue::Contrast, relative(fineHue, size, 0.28)},
            {"coarse hue", Cue::Contrast, relative(coarseHue, size, 0.49)},
            {"rare colour", Cue::Contrast, relative(rarityOf(white), size, 0.5)},
            {"corners", Cue::Detail, relative(corners, size, 0.07)},
            {"isotropy", Cue::Detail, relative(isotropy, size, 0.055)},
            {"enclosure", Cue::Enclosure, relative(enclosureOf(white), size, 0.01)},
            {"skin", Cue::Faces, relative(skinOf(lab, size), size, 0.0024)}};
    maps.push_back({"frontal face", Cue::Faces, evidenceOf(faces.get(), size)});
    addCentre(maps, size);

    grid = fieldOf(cv::Mat1f(size, 0), picture, "salience");
    for (const cv::Vec3f& colour : coarse)
        colours_.push_back({colour[0], colour[1], colour[2]});
}

std::vector<float> Cues::likenessTo(double x, double y) const {
    constexpr float tolerance = 10;
    const auto along = [](double fraction, int count) {
        return static_cast<int>(std::clamp(fraction * count, 0.0, count - 1.0));
    };
    const auto sought = colours_[along(grid.y.fractionOf(y), grid.height) * grid.width +
                                 along(grid.x.fractionOf(x), grid.width)];
    cv::Mat1f likeness(grid.height, grid.width);
    std::ranges::transform(colours_, likeness.begin(), [&sought](const auto& colour) {
        // Lightness counts for less, since it varies with the shading.
        const float distance =
            std::hypot((colour[0] - sought[0]) / 2, colour[1] - sought[1], colour[2] - sought[2]) / tolerance;
        return std::exp(-distance * distance / 2);
    });
    likeness = blurred(likeness, 1);
    return {likeness.begin(), likeness.end()};
}

} // namespace phasescape
