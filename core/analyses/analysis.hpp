#pragma once

#include "core/data/description.hpp"
#include "core/data/table.hpp"
#include "core/solvers/situation.hpp"

#include <stop_token>

namespace phasescape {

struct Scene;

/// All that an analysis works on, as a value that can go to another thread. It is run again when this changes.
struct Study {
    Situation situation; ///< Its box is the view's along the states that are on show.
    std::vector<Variable> variables;
    /// Those that the view names, with the ranges on show. For a table, the parameters that are varied.
    std::vector<Axis> axes;
    std::vector<std::string> series;
    int width = 0; ///< Of the plot in pixels, for an analysis that is `inPixels`.
    int height = 0;
    std::vector<std::optional<Interval>> ranges; ///< Those that the view fixes.

    /// The position of the state along an axis. Throws `InputError` if it shows anything else.
    std::size_t state(std::size_t axis) const;
    /// The same for a parameter.
    std::size_t parameter(std::size_t axis) const;
    /// Whether the range of an axis was asked for, and so will not widen to hold a result.
    bool isFixed(std::size_t axis) const;
    /// Where a state is along the axes. Parameters on them are left at 0, for the caller to fill in.
    Point pointOf(std::span<const double> state) const;

    bool operator==(const Study& other) const;
};

/// Takes a provisional result, and how much of the work is done.
using Preview = std::function<void(Output, double)>;

/// A layer that is computed from a system of equations as a whole, off the worker's thread.
struct Analysis {
    LayerOffer offer;
    bool (*suits)(const Situation&) = nullptr;
    /// Gives the marks to add to the view. Its axes stay empty unless it widens the view's or adds to them.
    /// It may throw `InputError` or `RunError`, whose message then becomes the caption.
    std::function<Output(const Study&, const std::stop_token&, const Preview&)> run;
    bool inPixels = false;
    /// If there are states that are not on show, it starts from the present state and not the initial one.
    bool followsState = false;
};

/// The same as a table.
struct Tabulation {
    std::string name;
    bool (*suits)(const Situation&) = nullptr;
    std::string needs; ///< What suits it, in words.
    std::function<Table(const Study&, const std::stop_token&)> run;
    /// How many parameters it must vary. The first sliders stand in for any that the user does not name.
    std::size_t parameters = 0;
};

struct Analyses {
    std::vector<Analysis> layers;
    std::vector<Tabulation> tables;
};

/// Those that suit a scene's system, in the order of the menus, given how many `parameters` there are to vary.
/// If it has an obstacle to analysis, that leaves only those that record its runs.
Analyses analysesFor(const Scene& scene, const Situation& situation, std::size_t parameters);
/// Why a table that `analysesFor` leaves out does not suit the system. Empty if no analysis has that name.
std::string refusalOf(const Situation& situation, const std::string& table);

/// Adds the marks of an analysis to what a view already shows.
void merge(const Output& finding, const View& view, Output& output);

} // namespace phasescape
