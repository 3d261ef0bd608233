#pragma once

#include "core/base/state.hpp"
#include "core/data/table.hpp"

/// What the models that never finish remember of their past, and how they show it.
namespace phasescape {

/// Grey levels in the colours of a map. With `isSharp`, cells become blocks as large as the view has room for.
Output levelView(const Raster& levels, const Query& query, bool isSharp, std::string caption = {});

/// The level, from 0 to 255, of each value within a range.
std::vector<std::uint8_t> levelsOf(std::span<const float> values, Interval range);

/// The last rows of levels along a line, with time running downward.
class SpaceTime {
public:
    SpaceTime() = default;
    SpaceTime(int width, int rows);

    void add(std::span<const std::uint8_t> levels);
    /// Takes the place of the last row.
    void amend(std::span<const std::uint8_t> levels);
    Raster levels() const;
    void keep(State& state);

private:
    Raster ring_;
    std::uint64_t added_ = 0;
};

/// A table of numbers against time, which is its first column. It keeps its last 20,000 rows, and its copies
/// share all but the recent ones, so that rewinding costs no more in a long run than in a short one.
class Course {
public:
    static constexpr std::size_t recentRows = 1200;

    Course() = default;
    explicit Course(const std::vector<std::string>& names) : table_(numericTable(names)) {}

    /// A row takes the place of the last if their times are equal.
    void add(std::initializer_list<double> row);
    Table table() const;
    std::vector<double> wholeColumn(std::size_t index) const;
    /// At least its last `recentRows`, which are also all that a curve can show.
    const std::vector<double>& column(std::size_t index) const;
    /// A column over the last stretch of time of this length.
    Curve curve(std::size_t index, double window, int colour, std::string label = {}) const;
    Axis timeAxis(double window, std::string label) const;
    void keep(State& state);

private:
    using Block = std::vector<std::vector<double>>; ///< Column by column.

    void shareEarlierRows();

    Table table_; ///< The recent rows.
    std::vector<std::shared_ptr<const Block>> earlier_;
};

/// The graph of a function, at evenly spaced places.
Curve graphOf(const std::function<double(double)>& function, Interval range, int points, int colour,
              std::string label = {}, Curve::Style style = Curve::Style::Line);

} // namespace phasescape
