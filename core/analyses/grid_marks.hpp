#pragma once

#include "core/analyses/surveys.hpp"
#include "core/density/noise.hpp"

/// Turns values on a grid of cells into marks and tables.
namespace phasescape {

template <std::size_t fewest, std::size_t most = fewest>
bool isFlowIn(const Situation& situation) {
    return !isMap(situation) && situation.dynamics->size() >= fewest && situation.dynamics->size() <= most;
}

/// `side` cells each way in the plane, and 512 on a line.
CellGrid gridFor(const Situation& situation, std::size_t side);

/// Says so if the flow depends on the time, which the grid ignores.
std::string frozenNote(const Situation& situation);

/// The system's own noise, or one that suits the grid if it has none.
struct ChosenNoise {
    ChosenNoise(const Situation& situation, const CellGrid& grid);

    /// What cannot be read off the equations.
    std::string caveat() const { return remarks({isAdded ? level : "", doubt}); }

    NoiseIntensity intensity{};
    bool isAdded = false;
    std::string level; ///< In words, such as "noise Q = 0.2".
    std::string doubt; ///< What it leaves out, if anything.
};

/// Values of the cells over the axes of a study, which are the states in either order.
Field fieldOf(const Study& study, const CellGrid& grid, std::span<const double> values, Field::Kind kind,
              std::string label);

/// A density as shading in the plane, or as a curve over one state with any other integrated out.
Output densityMarks(const Study& study, const CellGrid& grid, std::span<const double> density, Curve curve);

/// A row for each cell: its centre and its value.
Table tableOf(const Study& study, const CellGrid& grid, std::string name, std::vector<double> values);

} // namespace phasescape
