#include "core/analyses/invariants.hpp"
#include "core/base/text.hpp"
#include "core/continuation/cycles.hpp"
#include "core/invariants/angles.hpp"
#include "core/invariants/manifolds.hpp"
#include "core/invariants/nullclines.hpp"

#include <utility>

namespace phasescape {
namespace {

constexpr std::size_t mostLabelled = 5;
constexpr std::size_t mostListed = 6;
constexpr int cycleColour = 2;

/// Places states on the axes of a portrait, which may also show `aux` quantities.
class Plane {
public:
    explicit Plane(const Study& study) : study_(study), size_(study.situation.dynamics->size()) {
        const Dynamics& dynamics = *study.situation.dynamics;
        for (const Axis& axis : study.axes)
            if (axis.name.empty() && !dynamics.system().auxiliaries.empty())
                auxiliaries_ = &dynamics.kernel("portrait auxiliaries", [&] {
                    std::vector<Expression> formulas;
                    for (const System::Auxiliary& auxiliary : dynamics.system().auxiliaries)
                        formulas.push_back(auxiliary.value);
                    return Kernel(formulas);
                });
        for (const Axis& axis : study.axes) {
            // Only the axis of a state has a name.
            const auto shows = [&](const Variable& variable) {
                return variable.isState ? variable.name == axis.name
                                        : axis.name.empty() && variable.symbol == axis.label;
            };
            if (const auto found = std::ranges::find_if(study.variables, shows); found != study.variables.end())
                columns_.push_back(static_cast<std::size_t>(found - study.variables.begin()));
        }
    }

    /// False if an axis is the time or a parameter.
    bool isValid() const { return columns_.size() == study_.axes.size(); }

    Point pointOf(Vector values) const {
        values.resize(study_.variables.size());
        if (auxiliaries_ != nullptr)
            (*auxiliaries_)(study_.situation.uniforms, std::span(values).first(size_),
                            std::span(values).subspan(size_));
        Point point{};
        for (std::size_t axis = 0; axis < columns_.size(); ++axis)
            point[axis] = values[columns_[axis]];
        return point;
    }

    std::vector<Point> lineOf(const Series& series) const {
        std::vector<Point> line;
        Vector state(size_);
        for (std::size_t k = 0; k < series[0].size(); ++k) {
            for (std::size_t i = 0; i < size_; ++i)
                state[i] = series[i][k];
            line.push_back(pointOf(state));
        }
        return line;
    }

private:
    const Study& study_;
    std::size_t size_;
    const Kernel* auxiliaries_ = nullptr;
    std::vector<std::size_t> columns_; ///< For each axis, its variable.
};

/// "-0.1 ± 3i, -2", with each conjugate pair written once.
std::string listOf(std::span<const Complex> values) {
    std::vector<std::string> parts;
    for (const Complex value : values) {
        const double noise = 1e-9 * std::abs(value);
        if (value.imag() >= -noise)
            parts.push_back(roundedText(std::abs(value.real()) > noise ? value.real() : 0) +
                            (value.imag() > noise ? " ± " + roundedText(value.imag()) + "i" : ""));
    }
    if (parts.size() > mostListed) {
        parts.resize(mostListed);
        parts.emplace_back("…");
    }
    return joined(parts);
}

/// Among many equilibria only one of each name is labelled.
std::vector<Marker> markersOf(const Plane& plane, const std::vector<Equilibrium>& equilibria) {
    std::vector<Marker> markers;
    for (const Equilibrium& found : equilibria) {
        const std::string name = found.eigenvalues.size() == 1 && found.kind == Equilibrium::Kind::Node
                                     ? (found.stable ? "stable" : "unstable")
                                     : found.name();
        const std::string eigenvalues = found.eigenvalues.size() > 1 ? "; eigenvalues " : "; eigenvalue ";
        markers.push_back(
            {.shape = found.stable       ? Marker::Shape::Filled
                      : found.isSaddle() ? Marker::Shape::Saddle
                                         : Marker::Shape::Hollow,
             .at = plane.pointOf(found.state),
             .label = name,
             .detail = name + (found.eigenvalues.empty() ? "" : eigenvalues + listOf(found.eigenvalues))});
    }
    // From the middle outwards, since there is most room for a label there.
    std::vector<std::string> named;
    for (std::size_t k = 0; markers.size() > mostLabelled && k < markers.size(); ++k) {
        std::string& label = markers[(markers.size() / 2 + k) % markers.size()].label;
        if (std::ranges::count(named, label) > 0)
            label.clear();
        named.push_back(label);
    }
    return markers;
}

} // namespace

Output invariant_layer::nullclines(const Study& study, const std::stop_token& /*stop*/,
                                   const Preview& /*preview*/) {
    Output output;
    for (const Nullcline& branch : phasescape::nullclines(study.situation, study.state(0), study.state(1))) {
        const Variable& variable = study.variables[branch.state];
        Curve& curve = output.curves.emplace_back(
            Curve{.style = variable.dashed ? Curve::Style::Dashed : Curve::Style::Line,
                  .colour = variable.colour,
                  .label = variable.symbol + " nullcline"});
        for (std::size_t k = 0; k < branch.x.size(); ++k)
            curve.points.push_back({branch.x[k], branch.y[k], 0});
    }
    if (study.situation.dynamics->size() > 2)
        output.caption = "nullclines are a slice at the present state";
    return output;
}

Output invariant_layer::equilibria(const Study& study, const std::stop_token& stop,
                                   const Preview& /*preview*/) {
    const Plane plane(study);
    if (!plane.isValid())
        return {};
    const std::vector<Equilibrium> found = findEquilibria(regionOf(study), stop);
    return {.markers = markersOf(plane, found), .caption = shortfallOf(found)};
}

Output invariant_layer::equilibriaOnGround(const Study& study, const std::stop_token& stop,
                                           const Preview& preview) {
    Output output = equilibria(study, stop, preview);
    for (Marker& marker : output.markers)
        marker.label.clear();
    return output;
}

Output invariant_layer::manifolds(const Study& study, const std::stop_token& stop, const Preview& /*preview*/) {
    const Plane plane(study);
    Output output;
    if (!plane.isValid())
        return output;
    const Situation region = regionOf(study);
    const std::vector<Equilibrium> rests = findEquilibria(region, stop);
    if (std::cmp_greater(std::ranges::count_if(rests, &Equilibrium::isSaddle), mostSaddles))
        output.caption = "the manifolds of at most " + std::to_string(mostSaddles) + " saddles";
    const std::vector<Manifold> found = saddleManifolds(region, rests, stop);
    for (const Manifold& manifold : found)
        output.curves.push_back({.style = found.size() > 4 ? Curve::Style::Thin : Curve::Style::Line,
                                 .colour = manifold.stable ? 6 : 4,
                                 .label = manifold.stable ? "stable manifold" : "unstable manifold",
                                 .points = plane.lineOf(manifold.series)});
    return output;
}

Output invariant_layer::cycles(const Study& study, const std::stop_token& stop, const Preview& /*preview*/) {
    const Plane plane(study);
    if (!plane.isValid())
        return {};
    const Situation region = regionOf(study);
    const Cycles found = findCycles(region, stop);
    Output output{.caption = found.incomplete.empty() ? "" : "cycles may be missing: " + found.incomplete};
    for (const Cycle& cycle : found.cycles) {
        const std::string name = cycle.stable ? "stable cycle" : "unstable cycle";
        std::vector<Point> line{gap};
        for (const Series& copy : copiesInBox(region, cycle.series)) {
            std::ranges::copy(plane.lineOf(copy), std::back_inserter(line));
            line.push_back(gap);
        }
        output.curves.push_back({.style = cycle.stable ? Curve::Style::Line : Curve::Style::Dashed,
                                 .colour = cycleColour,
                                 .label = name,
                                 .points = line});
        // At the top, so that it stays put as the cycle changes.
        const Point top = std::ranges::max(line, {}, [&](const Point& point) {
            return study.axes[0].range.contains(point[0]) ? point[study.axes.size() - 1] : -Interval::infinity;
        });
        const std::string period = "period " + roundedText(cycle.period);
        output.markers.push_back(
            {.shape = cycle.stable ? Marker::Shape::Filled : Marker::Shape::Hollow,
             .at = top,
             .colour = cycleColour,
             .label = found.cycles.size() > 2 ? "" : period,
             .detail = joined({name, period, "multipliers " + listOf(cycle.multipliers)}, "; ")});
    }
    return output;
}

Output invariant_layer::phaseLine(const Study& study, const std::stop_token& stop, const Preview& preview) {
    constexpr int samples = 400;
    constexpr int arrowCount = 12;
    const VectorField field(study.situation);
    const Interval range = study.axes[0].range;
    const auto rateAt = [&field](double x) { return field.rates(Vector{x})[0]; };

    Curve rate{.colour = study.variables[0].colour};
    Vector sizes{0};
    for (int k = 0; k <= samples; ++k) {
        const double x = range.at(static_cast<double>(k) / samples);
        const double value = rateAt(x);
        rate.points.push_back(std::isfinite(value) ? Point{x, value, 0} : gap);
        if (std::isfinite(value))
            sizes.push_back(std::abs(value));
    }
    Curve arrows{.style = Curve::Style::Arrows, .colour = colour::ink};
    for (int k = 0; k < arrowCount; ++k) {
        const double x = range.at((k + 0.5) / arrowCount);
        const double reach = std::copysign(0.2 * range.length() / arrowCount, rateAt(x));
        if (rateAt(x - reach) * rateAt(x + reach) > 0)
            arrows.points.insert(arrows.points.end(), {{x - reach, 0, 0}, {x + reach, 0, 0}, gap});
    }
    // The largest rates are left off the scale, since it is the zeros that matter.
    std::ranges::sort(sizes);
    const double height = std::min(sizes.back(), 1.5 * sizes[sizes.size() * 3 / 4]);

    Output output = equilibria(study, stop, preview);
    output.axes = {study.axes[0], {.label = study.axes[0].label + "′", .range = padded({-height, height})}};
    output.curves = {{.style = Curve::Style::Thin,
                      .colour = colour::faint,
                      .points = {{range.from, 0, 0}, {range.to, 0, 0}}},
                     arrows,
                     rate};
    return output;
}

} // namespace phasescape
