#pragma once

#include "core/solvers/situation.hpp"

/// The analyses in this folder take a flow of one or two states, frozen at the situation's time, and throw
/// `InputError` for anything else. Their values are row-major, with row 0 at the low end of the second state.
namespace phasescape {

/// A move by so many columns and rows.
using CellStep = std::array<int, 2>;

/// The box, cut into equal cells. Values belong to their centres.
struct CellGrid {
    /// `side` cells along each state: at least 2, and at most 4096 on a line or 128 in the plane.
    CellGrid(const Situation& situation, std::size_t side);

    std::size_t size() const { return counts[0] * counts[1]; }
    double spacing(std::size_t axis) const { return ranges[axis].length() / static_cast<double>(counts[axis]); }
    double cellArea() const { return spacing(0) * spacing(1); }
    std::array<double, 2> centre(std::size_t cell) const;
    /// The cell nearest to a state.
    std::size_t cellOf(std::span<const double> state) const;
    /// The cell that a step leads to, unless a wall is in the way.
    std::optional<std::size_t> neighbour(std::size_t cell, const CellStep& step) const;

    /// Columns and rows. A line has one row, whose range is 0 to 1.
    std::array<std::size_t, 2> counts{1, 1};
    std::array<Interval, 2> ranges;
    /// An angle whose range is a full turn joins up, and has no walls.
    std::array<bool, 2> wraps{};

    bool operator==(const CellGrid&) const = default;
};

} // namespace phasescape
