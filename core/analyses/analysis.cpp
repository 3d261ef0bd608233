#include "core/analyses/analysis.hpp"

#include "core/analyses/density_in_time.hpp"
#include "core/analyses/dominance.hpp"
#include "core/analyses/surveys.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace phasescape {

namespace {

template <class Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

std::string parametersToVary(std::size_t count) {
    return count == 1 ? "a parameter to vary" : "two parameters to vary";
}

Analyses everyAnalysis() {
    Analyses all;
    for (const Analyses& family : {invariantAnalyses(), basinAnalyses(), sweepAnalyses(), longRunAnalyses(),
                                   landscapeAnalyses(), escapeAnalyses(), signalAnalyses()}) {
        append(all.layers, family.layers);
        append(all.tables, family.tables);
    }
    return all;
}

} // namespace

std::size_t Study::state(std::size_t axis) const {
    if (const auto index = findNamed(situation.dynamics->system().states, axes.at(axis).name))
        return *index;
    throw InputError("this analysis needs a state where the view has " + inQuotes(axes[axis].label));
}

std::size_t Study::parameter(std::size_t axis) const {
    const std::vector<System::Parameter>& known = situation.dynamics->system().parameters;
    if (axis >= axes.size())
        throw InputError("this analysis needs " + parametersToVary(axis + 1));
    if (const auto index = findNamed(known, axes[axis].name))
        return *index;
    throw InputError(unknownName("parameter", axes[axis].name, namesOf(known)));
}

bool Study::isFixed(std::size_t axis) const {
    const std::optional<std::size_t> variable = findNamed(variables, axes.at(axis).name);
    return (axis < ranges.size() && ranges[axis]) || (variable && variables[*variable].pinned);
}

Point Study::pointOf(std::span<const double> state) const {
    Point point{};
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        for (std::size_t i = 0; i < state.size(); ++i)
            if (variables[i].name == axes[axis].name)
                point[axis] = state[i];
    return point;
}

bool Study::operator==(const Study& other) const {
    const auto inputs = [](const Study& study) {
        const Situation& of = study.situation;
        return std::tie(of.dynamics, of.uniforms, of.start, of.box, study.axes, study.series, study.width,
                        study.height, study.ranges);
    };
    return inputs(*this) == inputs(other);
}

Analyses analysesFor(const Scene& scene, const Situation& situation, std::size_t parameters) {
    Analyses all =
        situation.dynamics->system().obstacleToAnalysis().empty() ? everyAnalysis() : signalAnalyses();
    const auto unsuited = [&situation](const auto& analysis) { return !analysis.suits(situation); };
    std::erase_if(all.layers, unsuited);
    std::erase_if(all.tables, unsuited);
    addDominance(scene, situation, all);
    std::erase_if(all.tables, [parameters](const Tabulation& table) { return table.parameters > parameters; });
    return all;
}

std::string refusalOf(const Situation& situation, const std::string& table) {
    std::vector<Tabulation> tables = everyAnalysis().tables;
    tables.push_back({std::string(DensityInTime::name), [](const Situation&) { return false; },
                      "a flow of one or two states that does not mention the time"});
    const std::optional<std::size_t> index = findNamed(tables, table);
    if (!index)
        return {};
    const Tabulation& analysis = tables[*index];
    const std::string subject = "the table " + inQuotes(analysis.name);
    if (const std::string obstacle = situation.dynamics->system().obstacleToAnalysis(); !obstacle.empty())
        return subject + " does not apply: " + obstacle;
    return subject + " needs " +
           (analysis.suits(situation) ? parametersToVary(analysis.parameters) : analysis.needs);
}

void merge(const Output& finding, const View& view, Output& output) {
    for (std::size_t axis = 0; axis < finding.axes.size(); ++axis) {
        if (axis == output.axes.size())
            output.axes.push_back(finding.axes[axis]);
        Interval& range = output.axes[axis].range;
        range = view.range(axis).value_or(widened(range, finding.axes[axis].range));
    }
    append(output.fields, finding.fields);
    append(output.bands, finding.bands);
    append(output.curves, finding.curves);
    append(output.markers, finding.markers);
    // Layers that share a remark, such as their noise, make it once.
    if (output.caption.find(finding.caption) == std::string::npos)
        output.caption += (output.caption.empty() ? "" : "; ") + finding.caption;
}

} // namespace phasescape
