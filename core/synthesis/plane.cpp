#include "core/synthesis/plane.hpp"

#include "core/cortex/sheet_mat.hpp"
#include "core/imaging/refusals.hpp"

#include <opencv2/imgproc.hpp>

#include <numeric>

namespace phasescape::synthesis {

using cortex::sheetOf;

Plane operator-(Plane left, const Plane& right) {
    left.add(right, -1);
    return left;
}

Plane operator*(Plane left, const Plane& right) {
    std::ranges::transform(left.cells, right.cells, left.cells.begin(), std::multiplies());
    return left;
}

double dot(std::span<const float> left, std::span<const float> right) {
    // A sum for each lane lets the loop vectorise without a change in the order of additions.
    constexpr std::size_t lanes = 16;
    std::array<float, lanes> sums{};
    std::size_t i = 0;
    for (; i + lanes <= left.size(); i += lanes)
        for (std::size_t lane = 0; lane < lanes; ++lane)
            sums[lane] += left[i + lane] * right[i + lane];
    for (; i < left.size(); ++i)
        sums[0] += left[i] * right[i];
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

void addScaled(float* into, std::span<const float> from, float weight) {
    for (std::size_t i = 0; i < from.size(); ++i)
        into[i] += weight * from[i];
}

SharedRaster rasterOf(const Plane& plane, double gain, double offset) {
    return phasescape::rasterOf(viewOf(plane), gain, offset);
}

Plane cropped(const Plane& plane, double left, double top, int width, int height) {
    Plane result(width, height);
    cv::warpAffine(viewOf(plane), viewOf(result), cv::Matx23d(1, 0, left, 0, 1, top), {width, height},
                   cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REFLECT);
    return result;
}

Plane warped(const Plane& plane, const Plane& right, const Plane& down) {
    Plane xs = resampled(right, plane.width, plane.height);
    Plane ys = resampled(down, plane.width, plane.height);
    for (int y = 0; y < plane.height; ++y)
        for (int x = 0; x < plane.width; ++x) {
            xs(x, y) = static_cast<float>(x) + xs(x, y) * static_cast<float>(plane.width);
            ys(x, y) = static_cast<float>(y) + ys(x, y) * static_cast<float>(plane.height);
        }
    Plane result(plane.width, plane.height);
    cv::remap(viewOf(plane), viewOf(result), viewOf(xs), viewOf(ys), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    return result;
}

Plane workingPlane(const Raster& pixels) {
    const cv::Mat grey = greyOf(matOf(pixels));
    return sheetOf(phasescape::resized(grey, atMost(grey.size(), workingSide)));
}

Plane workingPlane(const Picture& picture, int shortest, int multiple) {
    requireSize(picture, shortest);
    const Plane whole = workingPlane(*picture.pixels);
    const int spareColumns = whole.width % multiple;
    const int spareRows = whole.height % multiple;
    const cv::Mat kept = viewOf(whole)(
        cv::Rect(spareColumns / 2, spareRows / 2, whole.width - spareColumns, whole.height - spareRows));
    requireContrast(kept, picture);
    return sheetOf(kept);
}

} // namespace phasescape::synthesis
