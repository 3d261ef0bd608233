#include "core/analyses/surveys.hpp"
#include "core/surveys/lyapunov.hpp"
#include "core/surveys/orbit_diagram.hpp"
#include "core/surveys/ramp.hpp"
#include "core/surveys/refinement.hpp"
#include "core/surveys/regimes.hpp"
#include "core/surveys/scales.hpp"

namespace phasescape {
namespace {

constexpr std::size_t rowsInTable = 400;

ParameterSweep sweepOf(const Study& study, std::size_t axis) {
    return {study.parameter(axis), study.axes[axis].range};
}

/// As many samples as there are pixels, up to a limit that is lower for a flow, whose runs take longer.
std::size_t samplesFor(const Study& study, int pixels, std::size_t forMap, std::size_t forFlow) {
    return std::min(static_cast<std::size_t>(pixels), isMap(study.situation) ? forMap : forFlow);
}

Output orbitLayer(const Study& study, const std::stop_token& stop, const Preview& preview) {
    const std::size_t state = study.state(1);
    const auto outputOf = [&study](const OrbitDiagram& diagram) {
        Field field = fieldOver(study, Field::Kind::Counts, "visits", diagram.resolution.width,
                                diagram.resolution.height);
        field.y = diagram.range;
        field.values.assign(diagram.counts.begin(), diagram.counts.end());
        Output output{.axes = study.axes,
                      .fields = {std::make_shared<Field>(std::move(field))},
                      .caption = remarks({isMap(study.situation) ? "" : "local maxima", diagram.note})};
        output.axes[1].range = diagram.range;
        return output;
    };
    const Resolution resolution{samplesFor(study, study.width, 900, 400),
                                samplesFor(study, study.height, 450, 300)};
    return outputOf(orbitDiagram(surveyed(study, 1), sweepOf(study, 0), state, resolution,
                                 study.isFixed(1) ? std::optional(study.axes[1].range) : std::nullopt, stop,
                                 relayed(preview, outputOf)));
}

Table orbitTable(const Study& study, const std::stop_token& stop) {
    constexpr std::size_t mostVisits = 200;
    const ParameterSweep sweep = sweepOf(study, 0);
    const std::size_t state = chosenStates(study, 1)[0];
    OrbitDiagram diagram = orbitDiagram(surveyed(study, 1), sweep, state, {.width = rowsInTable}, {}, stop);
    Table table = numericTable({study.axes[0].name, study.variables[state].name});
    table.note = diagram.note;
    const double tolerance = 1e-6 * scaleOf(study.situation, state);
    for (std::size_t column = 0; column < diagram.visits.size(); ++column) {
        std::span<double> visits = diagram.visits[column];
        visits = visits.last(std::min(visits.size(), mostVisits));
        std::ranges::sort(visits);
        for (std::size_t i = 0; i < visits.size(); ++i)
            if (i == 0 || visits[i] - visits[i - 1] > tolerance)
                table.addRow(centreOf(sweep.range, column, rowsInTable), visits[i]);
    }
    return table;
}

Output exponentLayer(const Study& study, const std::stop_token& stop, const Preview& preview) {
    const auto outputOf = [&study](const ExponentSweep& sweep) {
        const Interval across = study.axes[0].range;
        Curve curve{Curve::Style::Thin, 0};
        std::vector<double> sorted{0};
        for (std::size_t i = 0; i < sweep.exponents.size(); ++i) {
            const bool isKnown = std::isfinite(sweep.exponents[i]);
            curve.points.push_back(isKnown ? Point{sweep.parameters[i], sweep.exponents[i], 0} : gap);
            if (isKnown)
                sorted.push_back(sweep.exponents[i]);
        }
        // It plunges without limit at a superstable orbit, which must not set the scale.
        std::ranges::sort(sorted);
        const Interval values{std::min(0.0, sorted[sorted.size() / 40]), sorted.back()};
        return Output{
            .axes = {study.axes[0], {.label = "largest exponent", .range = padded(values)}},
            .curves = {{Curve::Style::Thin, colour::muted, "", {{across.from, 0, 0}, {across.to, 0, 0}}},
                       curve},
            .caption = sweep.note};
    };
    return outputOf(largestExponents(surveyed(study, 1), sweepOf(study, 0),
                                     samplesFor(study, study.width, 600, 256), stop,
                                     relayed(preview, outputOf)));
}

Table exponentTable(const Study& study, const std::stop_token& stop) {
    const ExponentSweep sweep = largestExponents(surveyed(study, 1), sweepOf(study, 0), rowsInTable, stop);
    return {.columns = {{study.axes[0].name, sweep.parameters}, {"exponent", sweep.exponents}},
            .note = sweep.note};
}

/// The mean of the state, between thin lines for its extremes.
void addLeg(Output& output, const std::vector<RampSample>& leg, Curve mean) {
    std::array<Curve, 2> extremes{{{Curve::Style::Thin, mean.colour}, {Curve::Style::Thin, mean.colour}}};
    for (const RampSample& sample : leg) {
        mean.points.push_back({sample.parameter, sample.mean, 0});
        extremes[0].points.push_back({sample.parameter, sample.envelope.from, 0});
        extremes[1].points.push_back({sample.parameter, sample.envelope.to, 0});
        output.axes[1].range.include(sample.envelope.from);
        output.axes[1].range.include(sample.envelope.to);
    }
    output.curves.insert(output.curves.end(), {extremes[0], extremes[1], mean});
}

Output rampLayer(const Study& study, const std::stop_token& stop, const Preview& preview) {
    const auto outputOf = [&study](const HysteresisRamp& ramp) {
        Output output{.axes = study.axes, .caption = ramp.note};
        addLeg(output, ramp.up, {Curve::Style::Line, 0, study.axes[0].label + " rising"});
        addLeg(output, ramp.down, {Curve::Style::Line, 1, "falling"});
        return output;
    };
    return outputOf(hysteresisRamp(surveyed(study, 1), sweepOf(study, 0), study.state(1), stop,
                                   relayed(preview, outputOf)));
}

Table rampTable(const Study& study, const std::stop_token& stop) {
    const std::size_t state = chosenStates(study, 1)[0];
    const HysteresisRamp ramp = hysteresisRamp(surveyed(study, 1), sweepOf(study, 0), state, stop);
    const std::string& name = study.variables[state].name;
    Table table{.columns = {{"direction", Column::Texts{}},
                            {study.axes[0].name},
                            {name},
                            {name + "_min"},
                            {name + "_max"}},
                .note = ramp.note};
    for (const auto* leg : {&ramp.up, &ramp.down})
        for (const RampSample& sample : *leg)
            table.addRow(std::string(leg == &ramp.up ? "up" : "down"), sample.parameter, sample.mean,
                         sample.envelope.from, sample.envelope.to);
    return table;
}

Output regimeLayer(const Study& study, const std::stop_token& stop, const Preview& preview) {
    const auto outputOf = [&study](const RegimeMap& map) {
        Field field =
            fieldOver(study, Field::Kind::Categories, "regime", map.resolution.width, map.resolution.height);
        for (const int shade : {colour::ink, colour::faint, 0, 2, 4, 1}) {
            const auto regime = static_cast<Regime>(field.categories.size());
            field.categories.push_back(
                {std::string(std::ranges::count(map.regimes, regime) > 0 ? nameOf(regime) : ""), shade});
        }
        for (const Regime regime : map.regimes)
            field.values.push_back(static_cast<float>(regime));
        return Output{.fields = {std::make_shared<Field>(std::move(field))}, .caption = map.note};
    };
    const Resolution resolution{samplesFor(study, study.width, 256, 128),
                                samplesFor(study, study.height, 192, 96)};
    return outputOf(regimeMap(surveyed(study, 2), sweepOf(study, 0), sweepOf(study, 1), resolution, stop,
                              relayed(preview, outputOf)));
}

Table regimeTable(const Study& study, const std::stop_token& stop) {
    constexpr std::size_t side = 64;
    const RegimeMap map =
        regimeMap(surveyed(study, 2), sweepOf(study, 0), sweepOf(study, 1), {side, side}, stop);
    Table table{.columns = {{study.axes[0].name}, {study.axes[1].name}, {"regime", Column::Texts{}}},
                .note = map.note};
    for (std::size_t pixel = 0; pixel < map.regimes.size(); ++pixel)
        table.addRow(centreOf(study.axes[0].range, pixel % side, side),
                     centreOf(study.axes[1].range, pixel / side, side),
                     std::string(nameOf(map.regimes[pixel])));
    return table;
}

} // namespace

Analyses sweepAnalyses() {
    const std::string needs = "a system with " + surveyLimit.inWords();
    const auto diagram = [](const std::string& name, const char* title, const char* axes) {
        return LayerOffer{name, title, ViewKind::Diagram, axes, {name, "cursor"}};
    };
    return {
        {{diagram("orbit-diagram", "Orbit diagram", "ps"), canBeSurveyed, orbitLayer, true},
         {diagram("largest-exponent", "Largest Lyapunov exponent", "p"), canBeSurveyed, exponentLayer, true},
         {diagram("ramp", "Slow ramp", "ps"), canBeSurveyed, rampLayer},
         {diagram("regimes", "Regime map", "pp"), canBeSurveyed, regimeLayer, true}},
        {{"orbit-diagram", canBeSurveyed, needs, orbitTable, 1},
         {"largest-exponent", canBeSurveyed, needs, exponentTable, 1},
         {"ramp", canBeSurveyed, needs, rampTable, 1},
         {"regimes", canBeSurveyed, needs, regimeTable, 2}}};
}

} // namespace phasescape
