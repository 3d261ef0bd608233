#include "core/layers/layers.hpp"

namespace phasescape {
namespace {

/// The scene's potential over one or two states, with a range for each in `axes`.
Field potentialOver(const Simulation& simulation, const std::vector<std::size_t>& states,
                    const std::vector<Axis>& axes) {
    const Kernel& formula = simulation.formulas("potential", {*simulation.scene().potential});
    const bool surface = states.size() == 2;
    Field field{.kind = Field::Kind::Height,
                .label = "V",
                .width = surface ? 56 : 300,
                .height = surface ? 56 : 1,
                .x = axes[0].range};
    if (surface)
        field.y = axes[1].range;
    const std::vector<double> uniforms = simulation.uniforms();
    std::vector<double> state = simulation.state();
    for (int row = 0; row < field.height; ++row)
        for (int column = 0; column < field.width; ++column) {
            state[states.back()] = field.yAt(row);
            state[states.front()] = field.xAt(column);
            double value = 0;
            formula(uniforms, state, {&value, 1});
            field.values.push_back(static_cast<float>(value));
        }
    return field;
}

/// exp(-2 V / Q), normalised over the state's whole range however the view is zoomed.
std::vector<Point> stationaryDensity(const Sheet& sheet, std::size_t state) {
    const Simulation& simulation = sheet.simulation;
    double intensity = 0;
    if (simulation.scene().potential && simulation.scene().noise)
        simulation.formulas("noise", {*simulation.scene().noise})(simulation.uniforms(), simulation.state(),
                                                                  {&intensity, 1});
    if (!(intensity > 0))
        return {};
    const Field whole =
        potentialOver(simulation, {state}, {axisFor(simulation, {}, simulation.variables()[state].name)});
    const auto weightAt = [&, lowest = whole.extent().from](float height) {
        return std::exp(-2 * (height - lowest) / intensity);
    };
    double area = 0;
    for (const float height : whole.values)
        area += weightAt(height) * whole.x.length() / whole.width;
    const Field shown = potentialOver(simulation, {state}, sheet.output.axes);
    std::vector<Point> line;
    for (int i = 0; i < shown.width; ++i)
        line.push_back({shown.xAt(i), weightAt(shown.at(i, 0)) / area, 0});
    return line;
}

} // namespace

void layer::potential(const Sheet& sheet) {
    const std::optional<std::vector<std::size_t>> states = sheet.coordinates.states();
    if (!states || states->size() > 2 || sheet.output.axes.size() > states->size())
        return;
    const auto heights = std::make_shared<Field>(potentialOver(sheet.simulation, *states, sheet.output.axes));
    addAxis(sheet.output, sheet.query.view, heightAxis(*heights, sheet.simulation.scene().potentialRange));
    sheet.output.fields.push_back(heights);
}

void layer::histogram(const Sheet& sheet) {
    const std::optional<std::vector<std::size_t>> states = sheet.coordinates.states();
    if (!states || sheet.output.axes.size() != 1)
        return;
    constexpr std::size_t bins = 64;
    const Interval range = sheet.output.axes[0].range;
    Curve bars{.style = Curve::Style::Bars, .colour = 2, .label = "particles"};
    for (std::size_t bin = 0; bin < bins; ++bin)
        bars.points.push_back({range.at((static_cast<double>(bin) + 0.5) / bins), 0, 0});
    const std::span<const double> values = sheet.simulation.particles().values(states->front());
    for (const double value : values)
        if (const double place = range.fractionOf(sheet.coordinates.shown(0, value)); place >= 0 && place < 1)
            bars.points[static_cast<std::size_t>(place * bins)][1] +=
                bins / range.length() / static_cast<double>(values.size());
    const Curve theory{.label = "stationary density", .points = stationaryDensity(sheet, states->front())};

    Interval heights{0, 0};
    for (const Point& point : theory.points.empty() ? bars.points : theory.points)
        heights.include(1.15 * point[1]);
    addAxis(sheet.output, sheet.query.view,
            {.label = "density", .range = widened({0, 2 / range.length()}, heights)});
    sheet.output.curves.push_back(std::move(bars));
    if (!theory.points.empty())
        sheet.output.curves.push_back(theory);
}

} // namespace phasescape
