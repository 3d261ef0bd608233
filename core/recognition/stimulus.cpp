#include "core/base/random.hpp"
#include "core/recognition/planes.hpp"

#include <opencv2/imgproc.hpp>

namespace phasescape {

cv::Mat planeOf(const Raster& raster) {
    return greyOf(matOf(raster));
}

cv::Mat posedPlane(const cv::Mat& plane, const stimulus::Pose& pose) {
    const cv::Point2d centre((plane.cols - 1) / 2.0, (plane.rows - 1) / 2.0);
    cv::Matx23d map = cv::getRotationMatrix2D_(centre, pose.turn, pose.scale);
    map(0, 2) += pose.right * plane.cols;
    map(1, 2) += pose.down * plane.rows;
    if (pose.mirrored)
        map = map * cv::Matx33d(-1, 0, 2 * centre.x, 0, 1, 0, 0, 0, 1);
    cv::Mat result;
    cv::warpAffine(plane, result, map, plane.size(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    return result;
}

Pattern patternOfPlane(const cv::Mat& plane) {
    const cv::Mat unit = normalised(plane);
    return {unit.ptr<float>(), unit.ptr<float>() + unit.total()};
}

cv::Mat throughRoundWindow(const Raster& picture, int diameter, int side, float softness) {
    const cv::Size size =
        scaled({picture.width, picture.height}, 1.0 * diameter / std::max(picture.width, picture.height));
    const int left = (side - size.width) / 2;
    const int top = (side - size.height) / 2;
    cv::Mat square;
    cv::copyMakeBorder(greyOf(resized(matOf(picture), size)), square, top, side - size.height - top, left,
                       side - size.width - left, cv::BORDER_REFLECT);
    cv::Mat_<float> window(side, side);
    const float centre = static_cast<float>(side - 1) / 2;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) {
            const cv::Point2f offset(static_cast<float>(x) - centre, static_cast<float>(y) - centre);
            const float radius = 2 * std::sqrt(offset.dot(offset)) / static_cast<float>(diameter);
            const float inside = std::clamp((1 - radius) / softness, 0.0F, 1.0F);
            window(y, x) = inside * inside * (3 - 2 * inside);
        }
    square -= square.dot(window) / cv::sum(window)[0];
    return square.mul(window);
}

namespace stimulus {

SharedRaster grey(const Raster& picture, int width, int height) {
    return rasterOf(resized(planeOf(picture), {width, height}));
}

SharedRaster enlarged(const Raster& grey, int width, int height) {
    cv::Mat blocks;
    cv::resize(matOf(grey), blocks, {width, height}, 0, 0, cv::INTER_NEAREST);
    return rasterOf(blocks);
}

SharedRaster posed(const Raster& grey, const Pose& pose) {
    return rasterOf(posedPlane(planeOf(grey), pose));
}

SharedRaster defocused(const Raster& grey, double deviation) {
    return rasterOf(deviation > 0 ? blurred(planeOf(grey), deviation * grey.width) : matOf(grey));
}

SharedRaster detail(const Raster& grey, double deviation) {
    const cv::Mat plane = planeOf(grey);
    return rasterOf(plane - blurred(plane, deviation * grey.width) + 128);
}

SharedRaster noisy(const Raster& grey, double deviation, std::uint64_t key) {
    cv::Mat noise(grey.height, grey.width, CV_32F);
    cv::RNG(random::mix(key)).fill(noise, cv::RNG::NORMAL, 0, deviation);
    return rasterOf(planeOf(grey) + noise);
}

SharedRaster covered(const Raster& grey, double share, std::uint64_t key, const Raster* patch) {
    cv::Mat result = matOf(grey).clone();
    if (share > 0) {
        const int width = scaled(result.size(), std::sqrt(share)).width;
        const int height = std::clamp(cvCeil(share * grey.width * grey.height / width), 1, grey.height);
        const cv::Rect box(cvRound(random::uniform(key, 0) * (grey.width - width)),
                           cvRound(random::uniform(key, 1) * (grey.height - height)), width, height);
        if (patch != nullptr)
            matOf (*patch)(box).copyTo(result(box));
        else
            result(box) = 0;
    }
    return rasterOf(result);
}

SharedRaster scribbled(const Raster& grey, const std::vector<Stroke>& strokes) {
    cv::Mat result = matOf(grey).clone();
    for (const auto& [from, to, radius] : strokes)
        drawStroke(result, {from[0], from[1]}, {to[0], to[1]}, radius, 0);
    return rasterOf(result);
}

SharedRaster blend(const std::vector<std::pair<SharedRaster, double>>& parts) {
    cv::Mat sum = cv::Mat::zeros(parts.front().first->height, parts.front().first->width, CV_32F);
    double brightness = 0;
    double weights = 1e-9;
    for (const auto& [raster, weight] : parts) {
        const cv::Mat plane = planeOf(*raster);
        const double mean = cv::mean(plane)[0];
        sum += weight * (plane - mean);
        brightness += std::abs(weight) * mean;
        weights += std::abs(weight);
    }
    return rasterOf(sum + brightness / weights);
}

Pattern patternOf(const Raster& grey) {
    return patternOfPlane(planeOf(grey));
}

} // namespace stimulus
} // namespace phasescape
