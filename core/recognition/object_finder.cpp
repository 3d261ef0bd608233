#include "core/recognition/object_finder.hpp"

#include "core/base/random.hpp"
#include "core/recognition/planes.hpp"

#include <opencv2/imgproc.hpp>

namespace phasescape {
namespace {

constexpr double ground = 150;       ///< The grey level of an empty scene.
constexpr double leastVisible = 0.3; ///< Less of an object than this fits too many things by chance.

/// Shading and outlines of the same size as an object are shared by much that is not the object.
cv::Mat detailOf(const cv::Mat& plane) {
    return blurred(plane, 0.6) - blurred(plane, 2);
}

/// Chance correlations spread as 1 / sqrt(pixels) on Fisher's scale, so a small object fits somewhere in any
/// picture. Its score becomes the one that would be as surprising for an object of ample size.
double discounted(double score, double area) {
    const double share = std::sqrt(area) / ObjectFinder::ampleSide;
    return share < 1 ? std::tanh(share * std::atanh(std::min(score, 0.999))) : score;
}

cv::Mat silhouetteOf(const cv::Mat& grey) {
    constexpr int tolerance = 10;
    const double corner = grey.at<std::uint8_t>(0, 0);
    cv::Mat alike;
    cv::inRange(grey, corner - tolerance, corner + tolerance, alike);
    const cv::Rect all({}, grey.size());
    const cv::Rect inner = cv::Rect(1, 1, grey.cols - 2, grey.rows - 2) & all;
    const int plainBorder = cv::countNonZero(alike) - (inner.empty() ? 0 : cv::countNonZero(alike(inner)));
    if (plainBorder < 0.85 * (all.area() - inner.area()))
        return {grey.size(), CV_8U, cv::Scalar(255)};
    cv::copyMakeBorder(alike, alike, 1, 1, 1, 1, cv::BORDER_CONSTANT, 255);
    cv::floodFill(alike, {0, 0}, 128);
    return alike(all + cv::Point(1, 1)) != 128;
}

/// Lays `top` on a plane of floats, as far as `mask` says and the plane reaches.
void paste(const cv::Mat& top, const Raster& mask, const Placement& place, cv::Mat& plane) {
    const cv::Point corner(cvRound(place.x * plane.cols) - top.cols / 2,
                           cvRound(place.y * plane.rows) - top.rows / 2);
    const cv::Rect box = cv::Rect(corner, top.size()) & cv::Rect({}, plane.size());
    if (!box.empty())
        plane(box) += (top(box - corner) - plane(box)).mul(planeOf(mask)(box - corner), 1 / 255.0);
}

/// The transforms of weights, of the weighted values, and of the weighted squares.
using Moments = std::array<cv::Mat, 3>;

/// The pixel at `origin` goes to the corner of the padded plane, and what lies before it wraps round.
Moments momentsOf(const cv::Mat& values, const cv::Mat& weights, cv::Size padded, cv::Point origin) {
    Moments moments;
    cv::Mat product = weights.clone();
    for (cv::Mat& moment : moments) {
        cv::Mat_<float> plane = cv::Mat_<float>::zeros(padded);
        for (int y = 0; y < product.rows; ++y)
            for (int x = 0; x < product.cols; ++x)
                plane((y - origin.y + padded.height) % padded.height,
                      (x - origin.x + padded.width) % padded.width) = product.at<float>(y, x);
        cv::dft(plane, moment);
        product = product.mul(values);
    }
    return moments;
}

cv::Mat_<float> correlation(const cv::Mat& scene, const cv::Mat& object, int rows) {
    cv::Mat product;
    cv::mulSpectrums(scene, object, product, 0, true);
    cv::idft(product, product, cv::DFT_REAL_OUTPUT | cv::DFT_SCALE);
    return product.rowRange(0, rows);
}

} // namespace

Cutout cutoutOf(const Raster& picture) {
    cv::Mat plane = planeOf(picture);
    const cv::Mat silhouette = silhouetteOf(matOf(*rasterOf(plane)));
    plane.setTo(ground, silhouette == 0);
    return {rasterOf(plane), rasterOf(silhouette)};
}

Cutout Cutout::resized(int longestSide) const {
    const cv::Size size =
        scaled({grey->width, grey->height}, 1.0 * longestSide / std::max(grey->width, grey->height));
    return {stimulus::grey(*grey, size.width, size.height), stimulus::grey(*mask, size.width, size.height)};
}

SharedRaster composeScene(int width, int height, const std::vector<Cutout>& objects,
                          const std::vector<Placement>& placements, double clutter, std::uint64_t key) {
    cv::Mat shapes(height, width, CV_8U, cv::Scalar(ground));
    cv::RNG chance(random::mix(key));
    for (int i = 0; i < cvRound(200 * clutter); ++i) {
        const int x = chance.uniform(0, width);
        const cv::Point centre(x, chance.uniform(0, height));
        const int length = chance.uniform(width / 50, width / 10);
        const cv::Size radii(length, chance.uniform(2, length + 3));
        const int corners = i % 3 == 0 ? 24 : 2 + i % 3;
        std::vector<cv::Point> outline;
        cv::ellipse2Poly(centre, radii, chance.uniform(0, 360), 0, 360, 360 / corners, outline);
        cv::fillConvexPoly(shapes, outline, chance.uniform(70, 240), cv::LINE_AA);
        if (i % 2 == 0)
            cv::polylines(shapes, outline, true, 50, 1, cv::LINE_AA);
    }
    cv::Mat plane = greyOf(shapes);
    std::for_each(placements.rbegin(), placements.rend(), [&](const Placement& place) {
        paste(planeOf(*objects[place.object].grey), *objects[place.object].mask, place, plane);
    });
    return rasterOf(plane);
}

struct ObjectFinder::Spectra {
    cv::Size padded;
    std::vector<Moments> objects;
};

ObjectFinder::ObjectFinder(std::vector<Cutout> objects, int width, int height)
    : objects_(std::move(objects)), width_(width), height_(height) {
    cv::Size largest;
    for (const Cutout& object : objects_)
        largest = {std::max(largest.width, object.grey->width), std::max(largest.height, object.grey->height)};
    Spectra spectra{{cv::getOptimalDFTSize(std::max(width + largest.width / 2 + 1, largest.width)),
                     cv::getOptimalDFTSize(std::max(height + largest.height / 2 + 1, largest.height))}};
    for (const Cutout& object : objects_)
        spectra.objects.push_back(momentsOf(detailOf(planeOf(*object.grey)), planeOf(*object.mask) / 255,
                                            spectra.padded, {object.grey->width / 2, object.grey->height / 2}));
    spectra_ = std::make_shared<Spectra>(std::move(spectra));
}

SharedRaster ObjectFinder::coverOf(const std::vector<Placement>& placements) const {
    cv::Mat plane = cv::Mat::zeros(height_, width_, CV_32F);
    for (const Placement& place : placements) {
        const Raster& mask = *objects_[place.object].mask;
        paste({mask.height, mask.width, CV_32F, cv::Scalar(255)}, mask, place, plane);
    }
    return rasterOf(plane);
}

std::vector<ObjectFinder::Match> ObjectFinder::search(const Raster& scene,
                                                      const std::vector<Placement>& explained) const {
    // The filter smears an object's outline a pixel beyond it.
    cv::Mat hidden;
    cv::dilate(planeOf(*coverOf(explained)), hidden, {});
    const Moments seen = momentsOf(detailOf(planeOf(scene)), 1 - hidden / 255, spectra_->padded, {});
    std::vector<Match> matches;
    for (const Moments& object : spectra_->objects) {
        if (std::ranges::count(explained, matches.size(), &Placement::object) > 0) {
            matches.push_back({{matches.size()}});
            continue;
        }
        const auto sum = [&](int ofScene, int ofObject) {
            return correlation(seen[ofScene], object[ofObject], height_);
        };
        const std::array sums{sum(0, 0), sum(1, 0), sum(2, 0), sum(0, 1), sum(0, 2), sum(1, 1)};
        const float area = object[0].at<float>(0, 0);
        const float power = object[2].at<float>(0, 0);
        Match best{{matches.size()}};
        for (int y = 0; y < height_; ++y)
            for (int x = 0; x < width_; ++x) {
                const float visible = sums[0](y, x);
                if (visible <= leastVisible * area || sums[5](y, x) <= 0)
                    continue;
                const float scenePower = sums[2](y, x) - sums[1](y, x) * sums[1](y, x) / visible;
                const float objectPower = sums[4](y, x) - sums[3](y, x) * sums[3](y, x) / visible;
                if (scenePower < 0.25F * visible || objectPower <= 0.1F * power)
                    continue;
                const float shared = sums[5](y, x) - sums[1](y, x) * sums[3](y, x) / visible;
                const float score =
                    shared / std::sqrt(scenePower * objectPower) * std::sqrt(std::sqrt(visible / area));
                if (score > best.score)
                    best = {{matches.size(), 1.0 * x / width_, 1.0 * y / height_}, score};
            }
        best.score = discounted(best.score, area);
        matches.push_back(best);
    }
    return matches;
}

} // namespace phasescape
