#include "core/imaging/masks.hpp"

#include "core/imaging/mat.hpp"

#include <opencv2/imgproc.hpp>

namespace phasescape {

SharedRaster painted(const Raster& mask, const action::Paint& stroke, bool adds) {
    cv::Mat pixels = matOf(mask).clone();
    drawStroke(pixels, {stroke.from[0], stroke.from[1]}, {stroke.to[0], stroke.to[1]}, stroke.radius,
               adds ? 255 : 0);
    return rasterOf(pixels);
}

SharedRaster turnedAbout(const Raster& grey, double x, double y, double radius) {
    const cv::Mat pixels = greyOf(matOf(grey));
    const cv::Point centre(static_cast<int>(x * pixels.cols), static_cast<int>(y * pixels.rows));
    cv::Mat turned;
    cv::warpAffine(pixels, turned, cv::Matx23d(-1, 0, 2 * centre.x, 0, -1, 2 * centre.y), pixels.size(),
                   cv::INTER_NEAREST, cv::BORDER_REFLECT);
    cv::Mat1f window(pixels.size(), 0);
    cv::circle(window, centre, cvRound(radius * pixels.cols), 1, cv::FILLED);
    return rasterOf(pixels + blurred(window, radius * pixels.cols / 5).mul(turned - pixels));
}

} // namespace phasescape
