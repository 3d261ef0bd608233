#include "core/imaging/mat.hpp"

#include "core/base/text.hpp"
#include "core/imaging/refusals.hpp"

#include <opencv2/imgproc.hpp>

namespace phasescape {

#ifdef __SANITIZE_THREAD__
// The sanitizer cannot see the synchronisation inside OpenCV's uninstrumented thread pool.
const bool singleThreaded = (cv::setNumThreads(0), true);
#endif

cv::Mat matOf(const Raster& raster) {
    return {raster.height, raster.width, CV_8UC(raster.channels),
            const_cast<std::uint8_t*>(raster.bytes.data())};
}

SharedRaster rasterOf(const cv::Mat& image, double gain, double offset) {
    auto raster = std::make_shared<Raster>(Raster{image.cols, image.rows, image.channels(),
                                                  std::vector<std::uint8_t>(image.total() * image.channels())});
    image.convertTo(matOf(*raster), CV_8U, gain, offset);
    return raster;
}

Field fieldOf(const cv::Mat1f& map, const Picture& picture, std::string label) {
    return {.label = std::move(label),
            .width = map.cols,
            .height = map.rows,
            .x = {-0.5, picture.width - 0.5},
            .y = {-0.5, picture.height - 0.5},
            .values = {map.begin(), map.end()}};
}

cv::Mat greyOf(const cv::Mat& image) {
    cv::Mat grey;
    image.convertTo(grey, CV_32F);
    if (grey.channels() == 3)
        cv::transform(grey, grey, cv::Matx13f(0.2126F, 0.7152F, 0.0722F));
    return grey;
}

cv::Mat inColour(const cv::Mat& image) {
    if (image.channels() == 3)
        return image;
    cv::Mat colours;
    cv::cvtColor(image, colours, cv::COLOR_GRAY2RGB);
    return colours;
}

cv::Mat resized(const cv::Mat& image, cv::Size size) {
    const cv::Size shrunk(std::min(size.width, image.cols), std::min(size.height, image.rows));
    cv::Mat result;
    cv::resize(image, result, shrunk, 0, 0, cv::INTER_AREA);
    if (shrunk != size)
        cv::resize(cv::Mat(result), result, size, 0, 0, cv::INTER_LINEAR);
    return result;
}

cv::Size scaled(cv::Size size, double factor) {
    return {std::max(1, cvRound(size.width * factor)), std::max(1, cvRound(size.height * factor))};
}

cv::Size atMost(cv::Size size, int longest) {
    return scaled(size, std::min(1.0, static_cast<double>(longest) / std::max(size.width, size.height)));
}

cv::Mat croppedTo(const cv::Mat& image, cv::Size proportions) {
    const double fit = std::min(static_cast<double>(image.cols) / proportions.width,
                                static_cast<double>(image.rows) / proportions.height);
    const cv::Size size = scaled(proportions, fit);
    return image({{(image.cols - size.width) / 2, (image.rows - size.height) / 2}, size});
}

cv::Mat gaussianKernel(double deviation) {
    return cv::getGaussianKernel(2 * cvRound(4 * deviation) + 1, deviation, CV_64F);
}

cv::Mat blurred(const cv::Mat& image, double deviation) {
    const cv::Mat kernel = gaussianKernel(deviation);
    cv::Mat result;
    cv::sepFilter2D(image, result, CV_32F, kernel, kernel, {-1, -1}, 0, cv::BORDER_REFLECT);
    return result;
}

cv::Mat roughlyBlurred(const cv::Mat& image, double deviation) {
    double factor = 1;
    while (deviation * factor > 4)
        factor /= 2;
    return resized(blurred(resized(image, scaled(image.size(), factor)), deviation * factor), image.size());
}

cv::Mat normalised(const cv::Mat& image) {
    const cv::Mat centred = image - cv::mean(image)[0];
    const double norm = cv::norm(centred);
    return centred * (norm > 1e-5 * cv::norm(image) ? 1 / norm : 0); // Less is only rounding.
}

SharedRaster visible(const cv::Mat& pattern) {
    return rasterOf(pattern, 48 * std::sqrt(static_cast<double>(pattern.total())), 128);
}

void drawStroke(cv::Mat& image, cv::Point2d from, cv::Point2d to, double radius, int level) {
    const auto pixelAt = [&image](cv::Point2d place) {
        return cv::Point(cvRound(place.x * image.cols), cvRound(place.y * image.rows));
    };
    cv::line(image, pixelAt(from), pixelAt(to), level, std::max(1, cvRound(2 * radius * image.cols)),
             cv::LINE_AA);
}

void requireContrast(const cv::Mat& grey, const Picture& picture) {
    requireSize(picture);
    double darkest = 0;
    double lightest = 0;
    cv::minMaxLoc(grey, &darkest, &lightest);
    if (lightest - darkest < 3)
        refuseAsBlank(inQuotes(picture.name));
}

} // namespace phasescape
