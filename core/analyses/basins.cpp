#include "core/analyses/basins.hpp"

#include "core/analyses/surveys.hpp"
#include "core/base/text.hpp"
#include "core/surveys/refinement.hpp"
#include "core/surveys/scales.hpp"

#include <numbers>

namespace phasescape {
namespace {

constexpr std::size_t mostInLegend = 4;

template <std::size_t fewest, std::size_t most>
bool hasBasins(const Situation& situation) {
    return situation.dynamics->size() >= fewest && situation.dynamics->size() <= most &&
           canBeSurveyed(situation) && isSteadyOrPeriodic(situation);
}

std::string placeOf(const Study& study, const std::vector<double>& point) {
    std::vector<std::string> coordinates;
    for (std::size_t i = 0; i < point.size(); ++i)
        coordinates.push_back(shownNumber(point[i], 3, scaleOf(study.situation, i)));
    return point.size() == 1 ? coordinates[0] : "(" + joined(coordinates) + ")";
}

/// One lap of a cycle, or the first few thousand points of anything else.
Curve curveOf(const Study& study, const Attractor& attractor, int shade) {
    const Situation& situation = study.situation;
    const bool isPath = !isMap(situation) && situation.dynamics->isAutonomous();
    const bool isCycle = isPath && attractor.regime == Regime::Periodic;
    const std::vector<std::vector<double>>& points = attractor.points;
    Curve curve{isCycle ? Curve::Style::Line : isPath ? Curve::Style::Thin : Curve::Style::Dots, shade};
    for (std::size_t k = 0; k < points.size() && (isCycle || k < 5000); ++k) {
        for (const std::size_t i : {study.state(0), study.state(1)})
            if (k > 0 && situation.isAngle[i] && std::abs(points[k][i] - points[k - 1][i]) > std::numbers::pi)
                curve.points.push_back(gap);
        curve.points.push_back(study.pointOf(points[k]));
        if (isCycle && k > 4 &&
            distance(situation, points[k], points[1]) < distance(situation, points[1], points[0]))
            break;
    }
    return curve;
}

std::string summaryOf(const BasinMap& map) {
    const bool allRest =
        std::ranges::all_of(map.attractors, [](const Attractor& each) { return each.kind == "equilibrium"; });
    return "the basins of " + std::to_string(map.attractors.size()) + (allRest ? " equilibria" : " attractors");
}

/// Where the states that are not in the plane begin.
std::string sliceOf(const Study& study, const std::vector<std::size_t>& plane) {
    std::vector<std::string> held;
    for (std::size_t i = 0; i < study.situation.start.size(); ++i)
        if (std::ranges::count(plane, i) == 0)
            held.push_back(study.variables[i].symbol + " = " + shownNumber(study.situation.start[i]));
    return held.empty()      ? ""
           : held.size() > 3 ? "the other states at their initial values"
                             : "from " + joined(held);
}

/// In the order of the labels, from `BasinMap::escaped` up.
std::vector<Field::Category> categoriesOf(const Study& study, const BasinMap& map) {
    const auto ifPresent = [&map](std::int16_t label, Regime regime) {
        return std::string(std::ranges::count(map.labels, label) > 0 ? nameOf(regime) : "");
    };
    std::vector<Field::Category> categories{{ifPresent(BasinMap::escaped, Regime::Escaped), colour::faint},
                                            {ifPresent(BasinMap::undecided, Regime::Undecided), colour::ink}};
    const std::vector<std::string> names = attractorNames(study, map);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const bool standsOut =
            std::ranges::count(map.attractors, map.attractors[i].kind, &Attractor::kind) == 1;
        categories.push_back({names.size() <= mostInLegend || standsOut ? names[i] : "", static_cast<int>(i)});
    }
    return categories;
}

Output planeOf(const Study& study, const BasinMap& map) {
    Field field =
        fieldOver(study, Field::Kind::Categories, "basin", map.resolution.width, map.resolution.height);
    field.categories = categoriesOf(study, map);
    field.values.reserve(map.labels.size());
    for (const std::int16_t label : map.labels)
        field.values.push_back(static_cast<float>(label - BasinMap::escaped));
    Output output{.fields = {std::make_shared<Field>(std::move(field))},
                  .caption = remarks({map.attractors.size() > mostInLegend ? summaryOf(map) : "", map.note,
                                      sliceOf(study, {study.state(0), study.state(1)})})};
    const std::vector<std::string> names = attractorNames(study, map);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Attractor& attractor = map.attractors[i];
        if (attractor.points.size() > 16)
            output.curves.push_back(curveOf(study, attractor, static_cast<int>(i)));
        else
            for (const std::vector<double>& point : attractor.points)
                output.markers.push_back(
                    {.at = study.pointOf(point), .colour = static_cast<int>(i), .detail = names[i]});
    }
    return output;
}

Output plane(const Study& study, const std::stop_token& stop, const Preview& preview) {
    // A basin is one flat colour, so more pixels than this would only smooth its border.
    const double coarsening = std::max(
        {1.0, std::sqrt(1.0 * study.width * study.height / 4e5), std::max(study.width, study.height) / 2000.0});
    const auto side = [coarsening](int pixels) {
        return static_cast<std::size_t>(std::ceil(pixels / coarsening));
    };
    const auto outputOf = [&study](const BasinMap& map) { return planeOf(study, map); };
    return outputOf(basinMap(surveyed(study), study.state(0), study.state(1),
                             {side(study.width), side(study.height)}, stop, relayed(preview, outputOf)));
}

Output line(const Study& study, const std::stop_token& stop, const Preview& /*preview*/) {
    const BasinMap map = basinMap(surveyed(study), 0, 0, {.width = 600}, stop);
    const std::vector<Field::Category> categories = categoriesOf(study, map);
    const auto edge = [&](std::size_t pixel) {
        return study.axes[0].range.at(static_cast<double>(pixel) / static_cast<double>(map.labels.size()));
    };
    Output output{.caption = map.note};
    for (std::size_t pixel = 0; pixel < map.labels.size(); ++pixel) {
        if (pixel == 0 || map.labels[pixel] != map.labels[pixel - 1])
            output.bands.push_back({{edge(pixel)}, categories[map.labels[pixel] - BasinMap::escaped].colour});
        output.bands.back().range.to = edge(pixel + 1);
    }
    for (const Field::Category& category : categories) // Empty curves, for the legend.
        output.curves.push_back({Curve::Style::Bars, category.colour, category.label});
    return output;
}

BasinMap mapForTable(const Study& study, const std::stop_token& stop) {
    const std::vector<std::size_t> states = chosenStates(study, 2);
    BasinMap map = basinMap(surveyed(study), states.front(), states.back(),
                            states.size() == 1 ? Resolution{1000, 1} : Resolution{256, 256}, stop);
    map.note = remarks({map.note, sliceOf(study, states)});
    return map;
}

Table basinTable(const Study& study, const std::stop_token& stop) {
    const std::vector<std::size_t> states = chosenStates(study, 2);
    const BasinMap map = mapForTable(study, stop);
    const auto [width, height] = map.resolution;
    Table table{.note = map.note};
    for (const std::size_t state : states) {
        Column::Numbers starts;
        for (std::size_t pixel = 0; pixel < map.labels.size(); ++pixel)
            starts.push_back(state == states[0] ? centreOf(study.situation.box[state], pixel % width, width)
                                                : centreOf(study.situation.box[state], pixel / width, height));
        table.columns.push_back({study.variables[state].name, std::move(starts)});
    }
    Column numbers{"attractor", Column::Numbers{}};
    Column kinds{"kind", Column::Texts{}};
    for (const std::int16_t label : map.labels) {
        numbers.add(label >= 0 ? label + 1.0 : gap[0]);
        kinds.add(label >= 0
                      ? map.attractors[label].kind
                      : std::string(nameOf(label == BasinMap::escaped ? Regime::Escaped : Regime::Undecided)));
    }
    table.columns.insert(table.columns.end(), {numbers, kinds});
    return table;
}

Table attractorTable(const Study& study, const std::stop_token& stop) {
    const BasinMap map = mapForTable(study, stop);
    Table table = numericTable(stateNames(study));
    table.columns.insert(table.columns.begin(), {{"attractor"}, {"kind", Column::Texts{}}, {"share"}});
    table.note = map.note;
    for (std::size_t i = 0; i < map.attractors.size(); ++i) {
        const auto pixels = std::ranges::count(map.labels, static_cast<std::int16_t>(i));
        table.addRow(static_cast<double>(i + 1), map.attractors[i].kind,
                     static_cast<double>(pixels) / static_cast<double>(map.labels.size()));
        for (std::size_t state = 0; state < study.situation.start.size(); ++state)
            table.columns[3 + state].add(map.attractors[i].points[0][state]);
    }
    return table;
}

} // namespace

std::vector<std::string> attractorNames(const Study& study, const BasinMap& map) {
    std::vector<std::string> names;
    for (const Attractor& attractor : map.attractors) {
        std::string& name = names.emplace_back(attractor.kind);
        if (attractor.regime == Regime::Rest && attractor.points[0].size() <= 3)
            name += " at " + placeOf(study, attractor.points[0]);
        else if (std::ranges::count(map.attractors, attractor.kind, &Attractor::kind) > 1)
            name += " (" + std::to_string(names.size()) + ")";
    }
    return names;
}

Analyses basinAnalyses() {
    const auto suits = hasBasins<1, mostSurveyedStates>;
    const std::string needs =
        "a system without t or a flow forced periodically through sin or cos, with " + surveyLimit.inWords();
    return {{{{"basins", "Basins", ViewKind::Portrait, "ss", {"basins", "flow", "trail", "state"}},
              hasBasins<2, mostSurveyedStates>,
              plane,
              true},
             {{"basins", "Basins", ViewKind::Landscape, "s"}, hasBasins<1, 1>, line}},
            {{"basins", suits, needs, basinTable}, {"attractors", suits, needs, attractorTable}}};
}

} // namespace phasescape
