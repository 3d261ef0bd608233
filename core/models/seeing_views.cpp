#include "core/models/seeing_views.hpp"

#include "core/base/text.hpp"
#include "core/cortex/hues.hpp"
#include "core/models/trial_views.hpp"

#include <numbers>

namespace phasescape {

Recent::Recent(std::vector<std::string> names, double tick, double span)
    : names_(std::move(names)), tick_(tick), shown_(static_cast<std::size_t>(std::lround(span / tick)) + 1) {}

void Recent::add(const std::vector<float>& row) {
    if (rows() == mostRows()) {
        const std::size_t oldest = rows() / 4;
        values_.erase(values_.begin(), values_.begin() + static_cast<std::ptrdiff_t>(oldest * names_.size()));
        dropped_ += oldest;
    }
    values_.insert(values_.end(), row.begin(), row.end());
}

Axis Recent::timeAxis(std::string label) const {
    return {.label = std::move(label), .range = {timeOf(firstShown()), timeOf(firstShown() + shown_ - 1)}};
}

Curve Recent::curve(std::size_t column, Curve pen) const {
    for (std::size_t row = firstShown(); row < rows(); ++row)
        pen.points.push_back(std::isfinite(at(row, column)) ? Point{timeOf(row), at(row, column), 0} : gap);
    return pen;
}

Layer Recent::picture(std::size_t first, std::size_t count, Interval heights, Interval levels) const {
    const cortex::Sheet sheet =
        cortex::tabulated(static_cast<int>(rows() - firstShown()), static_cast<int>(count),
                          [&](int x, int y) { return at(firstShown() + x, first + y); });
    return {.raster = cortex::pictureOf(sheet, levels.from, levels.to),
            .place = {{Interval{timeOf(firstShown()), timeOf(rows() - 1)}, heights}}};
}

Table Recent::table(std::size_t columns) const {
    std::vector<std::string> names{"t"};
    std::copy_n(names_.begin(), columns, std::back_inserter(names));
    Table table = numericTable(names);
    for (std::size_t row = 0; row < rows(); ++row) {
        table.columns[0].add(timeOf(row));
        for (std::size_t column = 0; column < columns; ++column)
            table.columns[column + 1].add(at(row, column));
    }
    table.note = note();
    return table;
}

std::string Recent::note() const {
    return dropped_ > 0 ? "the rows before t = " + roundedText(timeOf(0)) + " are no longer kept" : "";
}

void Recent::keep(State& state) {
    state("dropped", dropped_);
    state.growing("values", values_);
    state.require(values_.size() % names_.size() == 0 && rows() > 0 && rows() <= mostRows() &&
                      dropped_ < 1ULL << 40U,
                  "values");
}

Curve profileOf(const cortex::Sheet& sheet, double y, Curve pen) {
    for (int column = 0; column < sheet.width; ++column) {
        const double x = (column + 0.5) / sheet.width;
        pen.points.push_back({x, sheet.at(x, y), 0});
    }
    return pen;
}

Output flowView(const cortex::Velocities& field, float full) {
    constexpr int stride = 4;
    Output output = pictureView(cortex::huesOf(field, full));
    Curve& arrows = output.curves.emplace_back(Curve{Curve::Style::Arrows});
    const int width = field[0].width;
    const int height = field[0].height;
    for (int y = stride / 2; y < height; y += stride)
        for (int x = stride / 2; x < width; x += stride) {
            const cortex::Velocity velocity(field[0].row(y)[x], field[1].row(y)[x]);
            const float speed = std::abs(velocity);
            if (!(speed > 0.15F * full))
                continue;
            const cortex::Velocity half = velocity * (0.42F * stride / std::max(speed, full));
            for (const double end : {-1, 1})
                arrows.points.push_back(
                    {(x + 0.5 + end * half.real()) / width, (y + 0.5 + end * half.imag()) / height, 0});
            arrows.points.push_back(gap);
        }
    return output;
}

double headingOf(cortex::Velocity velocity) {
    return -std::arg(velocity) * 180 / std::numbers::pi;
}

std::string wordsFor(cortex::Velocity velocity) {
    const float least = 0.38F * std::abs(velocity);
    std::vector<std::string> parts;
    if (std::abs(velocity.imag()) > least)
        parts.emplace_back(velocity.imag() > 0 ? "down" : "up");
    if (std::abs(velocity.real()) > least)
        parts.emplace_back(velocity.real() > 0 ? "right" : "left");
    return parts.empty() ? "still" : joined(parts, " and ");
}

} // namespace phasescape
