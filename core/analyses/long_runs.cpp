#include "core/analyses/surveys.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/surveys/cobweb.hpp"
#include "core/surveys/lyapunov.hpp"
#include "core/surveys/scales.hpp"
#include "core/surveys/sections.hpp"

namespace phasescape {
namespace {

/// With such steps RK4 has the fastest rate of decay right to 0.1%.
constexpr double accurateReach = 0.5;

constexpr SizeLimit spectrumLimit{mostSurveyedStates};

bool hasSpectrum(const Situation& situation) {
    return spectrumLimit.admits(situation);
}

std::string noteOn(const LyapunovSpectrum& spectrum) {
    const bool isGauged = std::isfinite(spectrum.uncertainty);
    return remarks({isGauged ? "to about ±" + shownNumber(spectrum.uncertainty, 1) : "", spectrum.note});
}

Output lyapunovLayer(const Study& study, const std::stop_token& stop, const Preview& preview) {
    const auto outputOf = [](const LyapunovSpectrum& spectrum) {
        Output output{.caption = noteOn(spectrum)};
        if (spectrum.exponents.empty())
            return output;
        const auto count = static_cast<double>(spectrum.exponents.size());
        Curve bars{.style = Curve::Style::Bars, .colour = 0};
        Interval values{0, 0};
        for (const double exponent : spectrum.exponents) {
            const Point top{static_cast<double>(bars.points.size() + 1), exponent, 0};
            bars.points.push_back(top);
            values.include(exponent);
            const std::string text = shownNumber(exponent, 3, 1e6 * std::min(spectrum.uncertainty, 1e-3));
            output.markers.push_back({.at = top, .colour = 0, .label = count <= 8 ? text : "", .detail = text});
        }
        output.axes = {{.label = "rank", .range = {0.4, count + 0.6}},
                       {.label = "exponent", .range = padded(padded(values))}};
        output.curves = {bars, {Curve::Style::Thin, colour::muted, "", {{0, 0, 0}, {count + 1, 0, 0}}}};
        return output;
    };
    return outputOf(lyapunovSpectrum(surveyed(study, 0, accurateReach), stop, relayed(preview, outputOf)));
}

Table lyapunovTable(const Study& study, const std::stop_token& stop) {
    const LyapunovSpectrum spectrum = lyapunovSpectrum(surveyed(study, 0, accurateReach), stop);
    if (spectrum.exponents.empty())
        throw RunError(spectrum.note);
    return {.columns = {{"exponent", spectrum.exponents}}, .note = noteOn(spectrum)};
}

bool hasSection(const Situation& situation) {
    return canBeSurveyed(situation) && !isMap(situation) && isSteadyOrPeriodic(situation) &&
           (situation.dynamics->size() > 2 || !situation.dynamics->isAutonomous());
}

/// A forced flow is seen once a period. Any other is cut across a state, in the middle of the range that was
/// asked for or else at its mean. The note says which.
PoincareSection sectionOf(const Study& study, std::size_t state, const std::stop_token& stop,
                          const SurveyPreview<PoincareSection>& preview) {
    const Situation situation = surveyed(study, 0, accurateReach);
    PoincareSection section;
    std::string where;
    if (situation.dynamics->isAutonomous()) {
        const Variable& variable = study.variables[state];
        const double level = variable.pinned || variable.isAngle ? situation.box[state].at(0.5)
                                                                 : levelToCut(situation, state, stop);
        where =
            "where " + variable.symbol + " rises through " + shownNumber(level, 6, scaleOf(situation, state));
        section = poincareSection(situation, state, level, stop, preview);
    } else if (const std::optional<double> period = forcingPeriod(situation)) {
        where = "once in each period of " + shownNumber(*period, 6);
        section = stroboscopicSection(situation, *period, stop, preview);
    } else {
        throw InputError("a section needs a flow without t, or one forced periodically through sin or cos");
    }
    section.note = remarks({section.note, where});
    return section;
}

Output sectionLayer(const Study& study, const std::stop_token& stop, const Preview& preview) {
    std::size_t hidden = study.situation.dynamics->size() - 1;
    while (hidden > 0 && (hidden == study.state(0) || hidden == study.state(1)))
        --hidden;
    const auto outputOf = [&study](const PoincareSection& section) {
        Output output{.axes = study.axes, .curves = {{Curve::Style::Dots, 0}}, .caption = section.note};
        for (const std::vector<double>& state : section.points) {
            const Point& point = output.curves[0].points.emplace_back(study.pointOf(state));
            for (const std::size_t axis : {0U, 1U})
                output.axes[axis].range.include(point[axis]);
        }
        return output;
    };
    return outputOf(sectionOf(study, hidden, stop, relayed(preview, outputOf)));
}

Table sectionTable(const Study& study, const std::stop_token& stop) {
    const std::size_t asked = chosenStates(study, 1)[0];
    const std::size_t size = study.situation.dynamics->size();
    const PoincareSection section =
        sectionOf(study, study.variables[asked].pinned ? asked : size - 1, stop, {});
    Table table = numericTable(stateNames(study));
    for (const std::vector<double>& point : section.points)
        for (std::size_t i = 0; i < size; ++i)
            table.columns[i].add(point[i]);
    table.columns.insert(table.columns.begin(), {"t", section.times});
    table.note = section.note;
    return table;
}

bool hasCobweb(const Situation& situation) {
    return isMap(situation) && situation.dynamics->size() == 1;
}

Table cobwebTable(const Study& study, const std::stop_token& /*stop*/) {
    constexpr std::size_t iterates = 100;
    const Cobweb web = cobweb(study.situation, iterates);
    Table table{{{"curve", Column::Texts{}}, {study.variables[0].name}, {"next"}}};
    for (const auto& [x, next] : web.graph)
        table.addRow(std::string("graph"), x, next);
    for (const auto& [x, next] : web.staircase)
        table.addRow(std::string("staircase"), x, next);
    table.note = web.staircase.size() <= 2 * iterates ? "the orbit escapes" : "";
    return table;
}

} // namespace

Analyses longRunAnalyses() {
    return {
        {{{"lyapunov", "Lyapunov spectrum", ViewKind::Diagram, "", {"lyapunov"}}, hasSpectrum, lyapunovLayer},
         {{"section", "Poincaré section", ViewKind::Portrait, "ss", {"section"}}, hasSection, sectionLayer}},
        {{"lyapunov", hasSpectrum, "a system with " + spectrumLimit.inWords(), lyapunovTable},
         {"section", hasSection,
          "a flow forced periodically through sin or cos, or one of three or more states without t, with " +
              surveyLimit.inWords(),
          sectionTable},
         {"cobweb", hasCobweb, "a map of one state", cobwebTable}}};
}

} // namespace phasescape
