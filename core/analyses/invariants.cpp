#include "core/analyses/invariants.hpp"

#include "core/analyses/surveys.hpp"
#include "core/base/text.hpp"
#include "core/continuation/curves.hpp"
#include "core/continuation/cycles.hpp"
#include "core/continuation/diagram.hpp"
#include "core/invariants/equilibria.hpp"

namespace phasescape {
namespace {

bool hasEquilibria(const Situation& situation) {
    return SizeLimit{mostStatesForEquilibria}.admits(situation) && situation.dynamics->isAutonomous();
}

bool hasPortrait(const Situation& situation) {
    return hasEquilibria(situation) && situation.dynamics->size() > 1;
}

bool hasPhaseLine(const Situation& situation) {
    return hasEquilibria(situation) && !isMap(situation) && situation.dynamics->size() == 1;
}

bool isContinuable(const Situation& situation) {
    return situation.dynamics->size() <= mostStatesForContinuation && hasEquilibria(situation);
}

bool hasCycles(const Situation& situation) {
    return isContinuable(situation) && !isMap(situation);
}

/// The first failure is spelt out, and the others are counted.
std::string shortfallOf(const std::string& incomplete, const std::vector<std::string>& failures) {
    const std::string others =
        failures.size() > 1 ? " (and " + std::to_string(failures.size() - 1) + " more)" : "";
    return remarks(
        {incomplete.empty() ? "" : "incomplete: " + incomplete, failures.empty() ? "" : failures[0] + others});
}

} // namespace

Situation regionOf(const Study& study, std::size_t varied) {
    std::vector<Variation> variations;
    for (std::size_t axis = 0; axis < varied; ++axis)
        variations.push_back({study.parameter(axis), study.axes[axis].range});
    const auto isShown = [&study](std::size_t i) {
        return findNamed(study.axes, study.variables[i].name).has_value();
    };
    std::vector<bool> held(study.situation.box.size());
    for (std::size_t i = 0; i < held.size(); ++i)
        held[i] = study.variables[i].pinned || (varied == 0 && isShown(i));
    Situation region = explored(study.situation, variations, held);
    // Further turns of an angle would only repeat each bifurcation.
    for (std::size_t i = 0; i < held.size(); ++i)
        if (varied > 0 && region.isAngle[i] && !study.variables[i].isAngle && !held[i] && !isShown(i))
            region.box[i] = usualTurn;
    return region;
}

Diagram diagramOf(const Study& study, const std::stop_token& stop,
                  const std::function<void(const Diagram&)>& partial) {
    const Situation region = regionOf(study, 1);
    return bifurcationDiagram(region, study.parameter(0), study.axes[0].range, stop, partial);
}

BifurcationCurves curvesOf(const Study& study, const std::stop_token& stop) {
    const Situation region = regionOf(study, 2);
    return bifurcationCurves(region, {study.parameter(0), study.axes[0].range},
                             {study.parameter(1), study.axes[1].range}, stop);
}

std::string shortfallOf(const Study& study, const Diagram& diagram) {
    std::vector<std::string> failures;
    for (const Branch& branch : diagram.branches)
        for (const std::size_t end : {0U, 1U})
            if (isFailure(branch.endings[end]))
                failures.push_back("a branch stops at " + study.axes[0].name + " = " +
                                   roundedText(branch.end(end).parameter) + ": " +
                                   std::string(inWords(branch.endings[end])));
    return shortfallOf(diagram.incomplete, failures);
}

std::string shortfallOf(const BifurcationCurves& curves) {
    std::vector<std::string> failures;
    for (const BifurcationCurves::Curve& curve : curves.curves)
        for (const Ending ending : curve.endings)
            if (isFailure(ending))
                failures.push_back("a curve stops early: " + std::string(inWords(ending)));
    return shortfallOf(curves.incomplete, failures);
}

std::string shortfallOf(const std::vector<Equilibrium>& equilibria) {
    return equilibria.size() < mostEquilibria
               ? ""
               : "incomplete: the search ended at " + std::to_string(mostEquilibria) + " equilibria";
}

Analyses invariantAnalyses() {
    namespace layer = invariant_layer;
    namespace table = invariant_table;
    const std::string timeless = " that does not mention the time, with ";
    const std::string continuable = timeless + SizeLimit{mostStatesForContinuation}.inWords();
    return {
        .layers = {{.offer = {"nullclines", "Nullclines", ViewKind::Portrait, "ss"},
                    .suits = hasPortrait,
                    .run = layer::nullclines,
                    .followsState = true},
                   {{"equilibria", "Equilibria"}, hasEquilibria, layer::equilibria},
                   {{"equilibria", "Equilibria", ViewKind::Landscape},
                    hasEquilibria,
                    layer::equilibriaOnGround},
                   {{"manifolds", "Manifolds of saddles"}, hasPortrait, layer::manifolds},
                   {{"cycles", "Limit cycles"}, hasCycles, layer::cycles},
                   {{"phase-line", "Phase line", ViewKind::Diagram, "s", {"phase-line", "state"}},
                    hasPhaseLine,
                    layer::phaseLine},
                   {{"bifurcations",
                     "Bifurcation diagram",
                     ViewKind::Diagram,
                     "ps",
                     {"bifurcations", "cursor", "state"}},
                    isContinuable,
                    layer::bifurcations},
                   {{"curves", "Bifurcation curves", ViewKind::Diagram, "pp", {"curves", "cursor"}},
                    isContinuable,
                    layer::curves}},
        .tables = {{"equilibria", hasEquilibria,
                    "a system" + timeless + SizeLimit{mostStatesForEquilibria}.inWords(), table::equilibria},
                   {"cycles", hasCycles, "a flow" + continuable, table::cycles},
                   {"bifurcations", isContinuable, "a system" + continuable, table::bifurcations, 1},
                   {"branches", isContinuable, "a system" + continuable, table::branches, 1},
                   {"curves", isContinuable, "a system" + continuable, table::curves, 2}}};
}

} // namespace phasescape
