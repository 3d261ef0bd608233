#include "core/imaging/dichoptic.hpp"

#include "core/imaging/mat.hpp"

namespace phasescape {
namespace {

constexpr int workingSide = 720;

} // namespace

Dichoptic::Dichoptic(const Picture& left, const Picture& right) {
    const cv::Size size = atMost({left.pixels->width, left.pixels->height}, workingSide);
    for (std::size_t eye = 0; eye < 2; ++eye) {
        const Picture& picture = eye == 0 ? left : right;
        const cv::Mat grey = greyOf(resized(croppedTo(matOf(*picture.pixels), size), size));
        requireContrast(grey, picture);
        cv::Scalar mean;
        cv::Scalar deviation;
        cv::meanStdDev(grey, mean, deviation);
        greys_[eye] = rasterOf(grey);
        means_[eye] = mean[0];
        contrasts_[eye] = deviation[0] / 255;
    }
}

SharedRaster Dichoptic::shown(std::size_t eye, double gain) const {
    return rasterOf(matOf(*greys_[eye]), gain, 128 - gain * means_[eye]);
}

SharedRaster anaglyphOf(const Raster& left, const Raster& right) {
    cv::Mat colours;
    cv::merge(std::vector{matOf(left), matOf(right), matOf(right)}, colours);
    return rasterOf(colours);
}

} // namespace phasescape
