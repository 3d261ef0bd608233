#include "core/recognition/edge_map.hpp"

#include "core/recognition/planes.hpp"

#include <opencv2/imgproc.hpp>

#include <numbers>

namespace phasescape {
namespace {

constexpr double cellSide = 5.7;      ///< Pixels.
constexpr double poolingWidth = 0.42; ///< The deviation of a cell's Gaussian, in cells.
constexpr double smoothing = 0.8;     ///< That of the filters, in pixels.
constexpr double faintSlope = 0.08; ///< Per pixel, over the picture's deviation. Lesser slopes are not boosted.

/// The responses along one row of pixels, direction by direction. Each is the fourth root of the slope, times
/// the fourth power of the cosine between slope and direction where that is positive.
void respond(const cv::Mat& plane, int y, float faint, float* __restrict responses) {
    const int width = plane.cols - 2;
    const float* above = plane.ptr<float>(y) + 1;
    const float* middle = plane.ptr<float>(y + 1) + 1;
    const float* below = plane.ptr<float>(y + 2) + 1;
    constexpr float diagonal = 1 / std::numbers::sqrt2_v<float>;
    for (int x = 0; x < width; ++x) {
        const float dx = (middle[x + 1] - middle[x - 1]) / 2;
        const float dy = (below[x] - above[x]) / 2;
        const float square = dx * dx + dy * dy + 1e-6F;
        const float floored = std::sqrt(square + faint * faint);
        const float gain = std::sqrt(std::sqrt(floored)) / (floored * square * std::sqrt(square));
        const std::array along{dx, diagonal * (dx + dy), dy, diagonal * (dy - dx)};
        for (int d = 0; d < 4; ++d) {
            const float response = gain * along[d] * along[d] * along[d] * along[d];
            responses[d * width + x] = along[d] > 0 ? response : 0;
            responses[(d + 4) * width + x] = along[d] > 0 ? 0 : response;
        }
    }
}

} // namespace

EdgeMap::EdgeMap(int width, int height)
    : columns_(cvRound(width / cellSide)), rows_(cvRound(height / cellSide)),
      across_(sharesAlong(width, columns_)), down_(sharesAlong(height, rows_)) {}

std::vector<std::vector<EdgeMap::Share>> EdgeMap::sharesAlong(int length, int cells) {
    std::vector<std::vector<Share>> shares(length);
    for (int cell = 0; cell < cells; ++cell) {
        const auto weightAt = [&](int pixel) {
            const double distance = ((pixel + 0.5) * cells / length - cell - 0.5) / poolingWidth;
            return std::abs(distance) < 3 ? std::exp(-distance * distance / 2) : 0;
        };
        double total = 0;
        for (int pixel = 0; pixel < length; ++pixel)
            total += weightAt(pixel);
        for (int pixel = 0; pixel < length; ++pixel)
            if (weightAt(pixel) > 0)
                shares[pixel].push_back({cell, static_cast<float>(weightAt(pixel) / total)});
    }
    return shares;
}

Pattern EdgeMap::operator()(const Raster& grey, const stimulus::Pose& pose) const {
    cv::Mat plane;
    cv::copyMakeBorder(blurred(posedPlane(planeOf(grey), pose), smoothing), plane, 1, 1, 1, 1,
                       cv::BORDER_REPLICATE);
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(plane, mean, deviation);
    Pattern map(directions * columns_ * rows_);
    if (deviation[0] < 0.1)
        return map;

    const std::size_t stride = directions * grey.width;
    std::vector<float> responses(stride);
    std::vector<float> bands(stride * rows_);
    for (int y = 0; y < grey.height; ++y) {
        respond(plane, y, static_cast<float>(faintSlope * deviation[0]), responses.data());
        for (const auto [row, weight] : down_[y])
            for (std::size_t i = 0; i < stride; ++i)
                bands[row * stride + i] += weight * responses[i];
    }
    for (int row = 0; row < rows_; ++row)
        for (int x = 0; x < grey.width; ++x)
            for (const auto [column, weight] : across_[x])
                for (std::size_t d = 0; d < directions; ++d)
                    map[(row * columns_ + column) * directions + d] +=
                        weight * bands[row * stride + d * grey.width + x];
    for (float& value : map)
        value = std::sqrt(value * std::sqrt(value));
    return normalised(map);
}

} // namespace phasescape
