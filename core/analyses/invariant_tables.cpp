#include "core/analyses/invariants.hpp"
#include "core/base/text.hpp"
#include "core/continuation/curves.hpp"
#include "core/continuation/cycles.hpp"
#include "core/continuation/diagram.hpp"
#include "core/invariants/equilibria.hpp"

namespace phasescape {
namespace {

constexpr double blank = std::numeric_limits<double>::quiet_NaN();

/// Fills a table one column at a time, from a list of items that each make a row.
template <class Item>
class Tabulator {
public:
    Tabulator(const Study& study, const std::vector<Item>& items)
        : states_(namesOf(study.situation.dynamics->system().states)), items_(items) {}

    template <class Cell>
    Tabulator& add(std::string name, const Cell& cell) {
        using Value = std::decay_t<std::invoke_result_t<Cell, const Item&>>;
        std::conditional_t<std::is_same_v<Value, double>, Column::Numbers, Column::Texts> cells;
        for (const Item& item : items_)
            if constexpr (std::is_same_v<Value, bool>)
                cells.emplace_back(std::invoke(cell, item) ? "true" : "false");
            else
                cells.emplace_back(std::invoke(cell, item));
        table_.columns.push_back({std::move(name), std::move(cells)});
        return *this;
    }

    /// A column for each state, from `cell(item, state)`.
    template <class Cell>
    Tabulator& addStates(const Cell& cell, const std::string& suffix = "") {
        for (std::size_t i = 0; i < states_.size(); ++i)
            add(states_[i] + suffix, [&](const Item& item) { return cell(item, i); });
        return *this;
    }

    Tabulator& addStates() {
        return addStates([](const Item& item, std::size_t i) { return item.state[i]; });
    }

    Tabulator& addSpectrum(const std::string& name, std::vector<std::complex<double>> Item::*values) {
        for (std::size_t i = 0; i < states_.size(); ++i) {
            const auto at = [&](const Item& item) {
                return i < (item.*values).size() ? (item.*values)[i] : std::complex(blank, blank);
            };
            add(name + std::to_string(i + 1) + "_re", [&](const Item& item) { return at(item).real(); });
            add(name + std::to_string(i + 1) + "_im", [&](const Item& item) { return at(item).imag(); });
        }
        return *this;
    }

    Table table(std::string note) {
        table_.note = std::move(note);
        return std::move(table_);
    }

private:
    std::vector<std::string> states_;
    const std::vector<Item>& items_;
    Table table_;
};

double periodOf(const Solution& solution) {
    return solution.period > 0 ? solution.period : blank;
}

} // namespace

Table invariant_table::equilibria(const Study& study, const std::stop_token& stop) {
    const std::vector<Equilibrium> found = findEquilibria(regionOf(study), stop);
    return Tabulator(study, found)
        .addStates()
        .add("type", &Equilibrium::name)
        .add("stable", &Equilibrium::stable)
        .addSpectrum("eigenvalue", &Equilibrium::eigenvalues)
        .table(study.situation.dynamics->size() > 2
                   ? "with more than two states the search is from scattered starts, and may miss some"
               : found.empty() ? "there is no equilibrium in the range of the states"
                               : shortfallOf(found));
}

Table invariant_table::cycles(const Study& study, const std::stop_token& stop) {
    const Cycles found = findCycles(regionOf(study), stop);
    return Tabulator(study, found.cycles)
        .add("period", &Cycle::period)
        .add("stable", &Cycle::stable)
        .addStates([](const Cycle& cycle, std::size_t i) { return cycle.series[i][0]; })
        .addSpectrum("multiplier", &Cycle::multipliers)
        .table(found.incomplete.empty() ? "" : "incomplete: " + found.incomplete);
}

Table invariant_table::bifurcations(const Study& study, const std::stop_token& stop) {
    if (study.axes.size() > 1)
        return curves(study, stop);
    const Diagram diagram = diagramOf(study, stop);
    return Tabulator(study, diagram.bifurcations)
        .add("kind", [](const Bifurcation& point) { return spelling(point.kind); })
        .add(study.axes[0].name, &Bifurcation::parameter)
        .addStates()
        .add("period", periodOf)
        .add("criticality", [](const Bifurcation& point) { return spelling(point.criticality); })
        .table(shortfallOf(study, diagram));
}

Table invariant_table::branches(const Study& study, const std::stop_token& stop) {
    struct Row : Branch::Sample {
        double branch = 0;
        std::string_view ending;
    };
    const Diagram diagram = diagramOf(study, stop);
    std::vector<Row> rows;
    double number = 0;
    for (const Branch& branch : diagram.branches) {
        ++number;
        for (const Branch::Sample& point : branch.points)
            rows.push_back({point, number, &point == &branch.end(0) ? inWords(branch.endings[0]) : ""});
        rows.back().ending = inWords(branch.endings[1]);
    }
    return Tabulator(study, rows)
        .add("branch", &Row::branch)
        .add(study.axes[0].name, &Row::parameter)
        .addStates()
        .add("period", periodOf)
        .add("stable", &Row::stable)
        .addStates([](const Row& row, std::size_t i) { return row.minimum[i]; }, "_min")
        .addStates([](const Row& row, std::size_t i) { return row.maximum[i]; }, "_max")
        .add("ending", &Row::ending)
        .table(shortfallOf(study, diagram));
}

Table invariant_table::curves(const Study& study, const std::stop_token& stop) {
    struct Row : BifurcationCurves::SpecialPoint {
        double curve = blank;
    };
    const BifurcationCurves found = curvesOf(study, stop);
    std::vector<Row> rows;
    for (const BifurcationCurves::SpecialPoint& point : found.specialPoints)
        rows.push_back({point});
    double number = 0;
    for (const BifurcationCurves::Curve& curve : found.curves) {
        ++number;
        for (const BifurcationCurves::Place& place : curve.points)
            rows.push_back({{place, curve.kind}, number});
    }
    return Tabulator(study, rows)
        .add("kind", [](const Row& row) { return spelling(row.kind); })
        .add(study.axes[0].name, [](const Row& row) { return row.parameters[0]; })
        .add(study.axes[1].name, [](const Row& row) { return row.parameters[1]; })
        .addStates()
        .add("curve", &Row::curve)
        .table(shortfallOf(found));
}

} // namespace phasescape
