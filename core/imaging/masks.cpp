#include "core/imaging/masks.hpp"

#include "core/imaging/mat.hpp"

#include <opencv2/imgproc.hpp>

namespace phasescape {

std::vector<std::size_t> cellsUnder(const action::Paint& stroke, int width, int height) {
    for (const double number : {stroke.from[0], stroke.from[1], stroke.to[0], stroke.to[1], stroke.radius})
        if (!(std::abs(number) < 1e6))
            return {};
    const double reach = std::max(stroke.radius * width, height == 1 ? 0.5 : 0.6);
    const auto inCells = [&](const Point& at) {
        return std::pair(at[0] * width - 0.5, height == 1 ? 0 : at[1] * height - 0.5);
    };
    const auto [x0, y0] = inCells(stroke.from);
    const auto [x1, y1] = inCells(stroke.to);
    const auto span = [reach](double a, double b, int size) {
        return std::pair(static_cast<int>(std::clamp(std::min(a, b) - reach, 0.0, 1.0 * size)),
                         static_cast<int>(std::clamp(std::max(a, b) + reach + 1, 0.0, 1.0 * size)));
    };
    const auto [left, right] = span(x0, x1, width);
    const auto [top, bottom] = span(y0, y1, height);
    const double dx = x1 - x0;
    const double dy = y1 - y0;
    std::vector<std::size_t> covered;
    for (int row = top; row < bottom; ++row)
        for (int column = left; column < right; ++column) {
            const double along =
                std::clamp(((column - x0) * dx + (row - y0) * dy) / (dx * dx + dy * dy + 1e-12), 0.0, 1.0);
            const double x = column - x0 - along * dx;
            const double y = row - y0 - along * dy;
            // A click on a fine grid takes the one cell under it.
            if (stroke.radius * width < 1 ? std::max(std::abs(x), std::abs(y)) <= 0.5
                                          : x * x + y * y <= reach * reach)
                covered.push_back(static_cast<std::size_t>(row) * width + column);
        }
    return covered;
}

SharedRaster painted(const Raster& mask, const action::Paint& stroke, bool adds) {
    Raster result = mask;
    for (const std::size_t cell : cellsUnder(stroke, mask.width, mask.height))
        result.bytes[cell] = adds ? 255 : 0;
    return std::make_shared<Raster>(std::move(result));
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
