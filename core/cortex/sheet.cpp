#include "core/cortex/sheet.hpp"

#include "core/cortex/sheet_mat.hpp"

#include <opencv2/imgproc.hpp>

#include <numeric>

namespace phasescape::cortex {

std::size_t Sheet::indexAt(double x, double y) const {
    const auto along = [](double fraction, int count) {
        return static_cast<std::size_t>(std::clamp(fraction * count, 0.0, count - 1.0));
    };
    return along(y, height) * width + along(x, width);
}

Sheet& Sheet::add(const Sheet& other, double weight) {
    const auto factor = static_cast<float>(weight);
    for (std::size_t i = 0; i < cells.size(); ++i)
        cells[i] += factor * other.cells[i];
    return *this;
}

double Sheet::mean() const {
    return std::accumulate(cells.begin(), cells.end(), 0.0) / static_cast<double>(cells.size());
}

float Sheet::quantile(double share) const {
    std::vector<float> order = cells;
    const auto place = order.begin() + std::lround(share * static_cast<double>(order.size() - 1));
    std::ranges::nth_element(order, place);
    return *place;
}

void Sheet::keep(State& state) {
    state("cells", cells);
    state.require(std::ranges::all_of(cells, [](float cell) { return std::abs(cell) < 1e6F; }), "cells");
}

Sheet smoothed(const Sheet& sheet, double deviation) {
    return sheetOf((deviation < 8 ? blurred : roughlyBlurred)(viewOf(sheet), deviation));
}

Sheet pooled(const Sheet& sheet, double deviation) {
    const cv::Mat kernel = gaussianKernel(deviation);
    Sheet result(sheet.width, sheet.height);
    cv::sepFilter2D(viewOf(sheet), viewOf(result), CV_32F, kernel, kernel, {-1, -1}, 0, cv::BORDER_CONSTANT);
    return result;
}

Sheet resampled(const Sheet& sheet, int width, int height) {
    return sheetOf(resized(viewOf(sheet), {width, height}));
}

Sheet coarsened(const Sheet& sheet, int block) {
    return resampled(sheet, sheet.width / block, sheet.height / block);
}

Sheet transposed(const Sheet& sheet) {
    Sheet result(sheet.height, sheet.width);
    cv::transpose(viewOf(sheet), viewOf(result));
    return result;
}

std::array<Sheet, 2> slopesOf(const Sheet& sheet) {
    std::array<Sheet, 2> slopes{Sheet(sheet.width, sheet.height), Sheet(sheet.width, sheet.height)};
    for (const int axis : {0, 1})
        cv::Sobel(viewOf(sheet), viewOf(slopes.at(axis)), CV_32F, 1 - axis, axis, cv::FILTER_SCHARR, 1.0 / 32);
    return slopes;
}

Sheet rolled(const Sheet& sheet, int right, int down) {
    const auto wrapped = [](int place, int count) { return (place % count + count) % count; };
    Sheet result(sheet.width, sheet.height);
    for (int y = 0; y < sheet.height; ++y) {
        const float* from = sheet.row(wrapped(y - down, sheet.height));
        std::rotate_copy(from, from + wrapped(-right, sheet.width), from + sheet.width, result.row(y));
    }
    return result;
}

Field fieldOf(const Sheet& sheet, const Picture& picture, std::string label) {
    return phasescape::fieldOf(viewOf(sheet), picture, std::move(label));
}

Sheet luminanceOf(const Raster& raster, double white) {
    return sheetOf(greyOf(matOf(raster)), white / 255);
}

Colours coloursOf(const Raster& raster) {
    std::vector<cv::Mat> planes;
    cv::split(matOf(raster), planes);
    Colours colours;
    for (std::size_t i = 0; i < colours.size(); ++i)
        colours[i] = sheetOf(planes[i % planes.size()], 1.0 / 255);
    return colours;
}

SharedRaster pictureOf(const Sheet& sheet, double black, double white) {
    const double gain = 255 / (white - black);
    return rasterOf(viewOf(sheet), gain, -gain * black);
}

SharedRaster pictureOf(const Colours& colours) {
    std::vector<cv::Mat> planes(colours.size());
    for (std::size_t i = 0; i < colours.size(); ++i)
        viewOf(colours[i]).convertTo(planes[i], CV_8U, 255);
    cv::Mat bytes;
    cv::merge(planes, bytes);
    return rasterOf(bytes);
}

} // namespace phasescape::cortex
