#pragma once

#include "core/cortex/motion_energy.hpp"
#include "core/data/table.hpp"

/// What the cortical scenes have in common on screen.
namespace phasescape {

/// Some quantities, with a row for each tick. Views show the latest `span` of them, and the oldest go when they
/// fill a megabyte. NaN is a value that is missing.
class Recent {
public:
    Recent() = default;
    Recent(std::vector<std::string> names, double tick, double span);

    void add(const std::vector<float>& row);
    std::size_t rows() const { return values_.size() / names_.size(); }
    std::size_t firstShown() const { return rows() - std::min(rows(), shown_); }
    float at(std::size_t row, std::size_t column) const { return values_[row * names_.size() + column]; }
    /// It is as long as the span, and scrolls once that is full.
    Axis timeAxis(std::string label) const;
    Curve curve(std::size_t column, Curve pen) const;
    /// So many columns from `first` as a picture, with time across and the first at the top.
    Layer picture(std::size_t first, std::size_t count, Interval heights, Interval levels) const;
    /// The time and the first columns.
    Table table(std::size_t columns) const;
    /// What has been lost, if anything.
    std::string note() const;
    void keep(State& state);

private:
    std::size_t mostRows() const { return std::max(2 * shown_, 250'000 / names_.size()); }
    double timeOf(std::size_t row) const { return static_cast<double>(dropped_ + row) * tick_; }

    std::vector<std::string> names_;
    double tick_ = 1;
    std::size_t shown_ = 0;
    std::uint64_t dropped_ = 0;
    std::vector<float> values_;
};

/// The row of a sheet at a share of its height, against the share of its width.
Curve profileOf(const cortex::Sheet& sheet, double y, Curve pen);
/// Hues and arrows for the directions. `full` is the speed of the longest arrow.
Output flowView(const cortex::Velocities& field, float full);
/// In degrees anticlockwise from the right, from -180 to 180.
double headingOf(cortex::Velocity velocity);
/// Such as "up and left".
std::string wordsFor(cortex::Velocity velocity);

} // namespace phasescape
