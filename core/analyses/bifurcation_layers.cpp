#include "core/analyses/invariants.hpp"
#include "core/base/text.hpp"
#include "core/continuation/curves.hpp"
#include "core/continuation/diagram.hpp"
#include "core/surveys/scales.hpp"

namespace phasescape {
namespace {

using Kind = BifurcationKind;

constexpr int markColour = 6;
constexpr int cycleColour = 2;

std::string titleOf(Kind kind) {
    switch (kind) {
    case Kind::Branch: return "branch point";
    case Kind::Hopf: return "Hopf";
    case Kind::CycleFold: return "cycle fold";
    case Kind::PeriodDoubling: return "doubling";
    case Kind::Snic: return "SNIC";
    case Kind::BogdanovTakens: return "Bogdanov-Takens";
    default: return std::string(spelling(kind));
    }
}

/// Draws a diagram against one state.
class Sketcher {
public:
    Sketcher(const Study& study, const Diagram& diagram)
        : study_(study), diagram_(diagram), state_(study.state(1)), isMap_(isMap(study.situation)) {}

    Output output() {
        for (const Branch& branch : diagram_.branches)
            addBranch(branch);
        for (const Bifurcation& bifurcation : diagram_.bifurcations)
            addBifurcation(bifurcation);
        for (const Branch& branch : diagram_.branches)
            for (const std::size_t end : {0U, 1U})
                addEnding(branch.end(end), branch.endings[end]);

        // Dashes are explained once, which keeps the legend to a line.
        if (!curves_[1].points.empty() && !curves_[2].points.empty())
            curves_[3].label.clear();
        std::erase_if(curves_, [](const Curve& curve) { return curve.points.empty(); });
        Output output{.axes = study_.axes,
                      .curves = curves_,
                      .markers = markers_,
                      .caption = shortfallOf(study_, diagram_)};
        if (const double room = 0.03 * extent_.length();
            room >= 0 && !study_.variables[state_].pinned && !study_.variables[state_].isAngle)
            output.axes[1].range = {extent_.from - room, extent_.to + room};
        if (diagram_.branches.empty() && output.caption.empty())
            output.caption = "no equilibrium or cycle was found";
        return output;
    }

private:
    Point placeOf(const Solution& solution) const {
        const bool atRest = isMap_ || std::isinf(solution.period);
        return {solution.parameter, atRest ? solution.state[state_] : solution.maximum[state_], 0};
    }

    void addBranch(const Branch& branch) {
        const bool isOrbit = branch.isCycle || (isMap_ && branch.points[0].period > 1);
        // One that runs off to infinity, or stands at one value of the parameter, would flatten everything
        // else.
        const auto [first, last] = std::ranges::minmax(branch.points, {}, &Solution::parameter);
        const bool setsScale = std::ranges::count(branch.endings, Ending::LeftRegion) == 0 &&
                               last.parameter - first.parameter > 1e-6 * study_.axes[0].range.length();
        for (const auto side : {&Solution::maximum, &Solution::minimum}) {
            const auto pointAt = [&](std::size_t k) {
                return Point{branch.points[k].parameter, (branch.points[k].*side)[state_], 0};
            };
            for (std::size_t k = 0; k + 1 < branch.points.size(); ++k) {
                const bool stable = branch.points[k].stable;
                std::vector<Point>& line = curves_[(isOrbit ? 2 : 0) + (stable ? 0 : 1)].points;
                if (k == 0 || stable != branch.points[k - 1].stable)
                    line.insert(line.end(), {gap, pointAt(k)});
                line.push_back(pointAt(k + 1));
                if (setsScale) {
                    extent_.include(pointAt(k)[1]);
                    extent_.include(line.back()[1]);
                }
            }
            if (!branch.isCycle)
                break;
        }
    }

    std::string settingOf(const Solution& solution) const {
        return " at " + study_.axes[0].name + " = " +
               roundedText(
                   std::abs(solution.parameter) > 1e-7 * study_.axes[0].range.length() ? solution.parameter : 0,
                   6);
    }

    /// Mirror images share one label, and so do points too close to tell apart.
    void add(Marker marker) {
        for (const Marker& known : markers_) {
            const double apart = std::hypot((known.at[0] - marker.at[0]) / study_.axes[0].range.length(),
                                            (known.at[1] - marker.at[1]) / study_.axes[1].range.length());
            if (known.detail == marker.detail || (!known.label.empty() && apart < 0.04))
                marker.label.clear();
        }
        markers_.push_back(std::move(marker));
    }

    void addBifurcation(const Bifurcation& bifurcation) {
        const std::string criticality(spelling(bifurcation.criticality));
        const std::string title = (criticality.empty() ? "" : criticality + " ") + titleOf(bifurcation.kind);
        std::string detail = title + settingOf(bifurcation);
        if (std::isinf(bifurcation.period))
            detail += "; a cycle ends: " +
                      std::string(inWords(bifurcation.kind == Kind::Snic ? Ending::Snic : Ending::Homoclinic));
        else if (bifurcation.period > (isMap_ ? 1 : 0))
            detail += "; period " + roundedText(bifurcation.period);
        extent_.include(placeOf(bifurcation)[1]);
        add({.at = placeOf(bifurcation), .colour = markColour, .label = title, .detail = detail});
    }

    /// The end of the range needs no mark, and a bifurcation that ends a branch has one already.
    void addEnding(const Solution& last, Ending ending) {
        if (isFailure(ending) || ending == Ending::Merged || ending == Ending::LongPeriod)
            add({.shape = Marker::Shape::Hollow,
                 .at = placeOf(last),
                 .colour = isFailure(ending) ? colour::muted : cycleColour,
                 .label = ending == Ending::LongPeriod ? "period diverges" : "",
                 .detail = "the branch ends" + settingOf(last) + ": " + std::string(inWords(ending))});
    }

    const Study& study_;
    const Diagram& diagram_;
    std::size_t state_;
    bool isMap_;
    std::vector<Curve> curves_{{Curve::Style::Line, colour::ink, "stable"},
                               {Curve::Style::Dashed, colour::ink, "unstable"},
                               {Curve::Style::Line, cycleColour, "cycle"},
                               {Curve::Style::Dashed, cycleColour, "unstable cycle"}};
    std::vector<Marker> markers_;
    Interval extent_ = Interval::none();
};

} // namespace

Output invariant_layer::bifurcations(const Study& study, const std::stop_token& stop, const Preview& preview) {
    const auto outputOf = [&study](const Diagram& diagram) { return Sketcher(study, diagram).output(); };
    return outputOf(diagramOf(study, stop, [&](const Diagram& partial) { preview(outputOf(partial), 0); }));
}

Output invariant_layer::curves(const Study& study, const std::stop_token& stop, const Preview& /*preview*/) {
    const BifurcationCurves found = curvesOf(study, stop);
    Output output{.caption = shortfallOf(found)};
    for (const BifurcationCurves::Curve& curve : found.curves) {
        Curve& line =
            output.curves.emplace_back(Curve{.colour = curve.kind == Kind::Fold             ? colour::ink
                                                       : curve.kind == Kind::PeriodDoubling ? 3
                                                                                            : cycleColour,
                                             .label = titleOf(curve.kind)});
        for (const BifurcationCurves::Place& place : curve.points)
            line.points.push_back({place.parameters[0], place.parameters[1], 0});
    }
    for (const BifurcationCurves::SpecialPoint& point : found.specialPoints)
        output.markers.push_back({.at = {point.parameters[0], point.parameters[1], 0},
                                  .colour = markColour,
                                  .label = titleOf(point.kind),
                                  .detail = titleOf(point.kind) + " point"});
    if (found.curves.empty() && output.caption.empty())
        output.caption = "no fold or Hopf curve was found";
    return output;
}

} // namespace phasescape
