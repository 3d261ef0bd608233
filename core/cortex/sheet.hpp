#pragma once

#include "core/base/state.hpp"
#include "core/data/output.hpp"

#include <algorithm>
#include <cmath>

/// Layers of cells that see, after Grossberg and his colleagues. docs/cortex.md gives their equations.
namespace phasescape::cortex {

/// The longer side of what the models see, in pixels.
inline constexpr int workingSide = 256;

/// The activities of a grid of cells, row by row from the top.
struct Sheet {
    Sheet() = default;
    Sheet(int columns, int rows, float level = 0)
        : width(columns), height(rows), cells(static_cast<std::size_t>(columns) * rows, level) {}

    float* row(int y) { return cells.data() + static_cast<std::size_t>(y) * width; }
    const float* row(int y) const { return cells.data() + static_cast<std::size_t>(y) * width; }
    float& operator()(int x, int y) { return row(y)[x]; }
    float operator()(int x, int y) const { return row(y)[x]; }
    /// Beyond the border, the nearest cell.
    float clamped(int x, int y) const { return row(std::clamp(y, 0, height - 1))[std::clamp(x, 0, width - 1)]; }
    /// Adds a multiple of a sheet of the same size.
    Sheet& add(const Sheet& other, double weight = 1);
    /// Of the cell at a place, in fractions of the sheet from its top left.
    std::size_t indexAt(double x, double y) const;
    float at(double x, double y) const { return cells[indexAt(x, y)]; }

    float highest() const { return *std::ranges::max_element(cells); }
    double mean() const;
    /// The level that this share of the cells lie below.
    float quantile(double share) const;
    void keep(State& state);

    int width = 0;
    int height = 0;
    std::vector<float> cells;
};

/// Red, green and blue, from 0 to 1.
using Colours = std::array<Sheet, 3>;

/// A function of the corresponding cells of sheets of one size.
template <class Function, class... Sheets>
Sheet mapped(Function function, const Sheet& first, const Sheets&... others) {
    Sheet result(first.width, first.height);
    for (std::size_t i = 0; i < result.cells.size(); ++i)
        result.cells[i] = function(first.cells[i], others.cells[i]...);
    return result;
}

/// A function of the column and the row.
template <class Function>
Sheet tabulated(int width, int height, Function function) {
    Sheet result(width, height);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            result.row(y)[x] = static_cast<float>(function(x, y));
    return result;
}

inline float rectified(float value) {
    return std::max(value, 0.F);
}
inline float saturated(float value) {
    return std::min(rectified(value), 1.F);
}
/// What has all but decayed becomes 0, since subnormal numbers are slow.
inline float flushed(float value) {
    return std::abs(value) < 1e-15F ? 0 : value;
}

/// A Gaussian blur with mirrored edges.
Sheet smoothed(const Sheet& sheet, double deviation);
/// The same with nothing beyond the edges, so that no mirror image draws a peak outward.
Sheet pooled(const Sheet& sheet, double deviation);
Sheet resampled(const Sheet& sheet, int width, int height);
/// The means of square blocks, which must divide the sides.
Sheet coarsened(const Sheet& sheet, int block);
Sheet transposed(const Sheet& sheet);
/// The slopes to the right and downward.
std::array<Sheet, 2> slopesOf(const Sheet& sheet);
/// Moved by whole cells. What leaves on one side comes in on the other.
Sheet rolled(const Sheet& sheet, int right, int down);

/// With ranges in the pixels of the picture that the sheet covers.
Field fieldOf(const Sheet& sheet, const Picture& picture, std::string label);
Sheet luminanceOf(const Raster& raster, double white = 1);
Colours coloursOf(const Raster& raster);
SharedRaster pictureOf(const Sheet& sheet, double black = 0, double white = 1);
SharedRaster pictureOf(const Colours& colours);

} // namespace phasescape::cortex
