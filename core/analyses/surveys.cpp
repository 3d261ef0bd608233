#include "core/analyses/surveys.hpp"

#include "core/base/text.hpp"
#include "core/invariants/fastest_rate.hpp"
#include "core/solvers/fused_step.hpp"
#include "core/surveys/sections.hpp"

#include <numeric>

namespace phasescape {

bool SizeLimit::admits(const Situation& situation) const {
    const Dynamics& dynamics = *situation.dynamics;
    return dynamics.size() <= states &&
           dynamics.cost() <= operations * stagesOf(dynamics.system().options.method).size();
}

std::string SizeLimit::inWords() const {
    return "at most " + std::to_string(states) + " states and " + std::to_string(operations) +
           " operations in its equations";
}

bool canBeSurveyed(const Situation& situation) {
    return surveyLimit.admits(situation);
}

bool isSteadyOrPeriodic(const Situation& situation) {
    return situation.dynamics->isAutonomous() || (!isMap(situation) && mayHaveForcingPeriod(situation));
}

Situation surveyed(const Study& study, std::size_t varied, double reach) {
    Situation situation = study.situation;
    if (stagesOf(situation.dynamics->system().options.method).size() < 4)
        return situation;
    double& step = situation.uniforms[System::stepSlot];
    Situation trial = situation;
    for (const double fraction : varied == 0 ? std::vector{0.0} : std::vector{0.05, 0.5, 0.95}) {
        for (std::size_t axis = 0; axis < varied; ++axis)
            trial.uniforms[System::parameterSlot(study.parameter(axis))] = study.axes[axis].range.at(fraction);
        step = std::min(step, reach / fastestRate(trial));
    }
    return situation;
}

std::vector<std::size_t> chosenStates(const Study& study, std::size_t count) {
    std::vector<std::size_t> states(study.situation.dynamics->size());
    std::iota(states.begin(), states.end(), 0);
    std::stable_partition(states.begin(), states.end(),
                          [&](std::size_t i) { return study.variables[i].pinned; });
    states.resize(std::min(count, states.size()));
    std::ranges::sort(states);
    return states;
}

std::vector<std::string> stateNames(const Study& study) {
    return namesOf(study.situation.dynamics->system().states);
}

std::string shownNumber(double value, int digits, double scale) {
    const std::string size = roundedText(std::abs(value), digits);
    return std::abs(value) <= 1e-6 * scale ? "0" : value < 0 ? "−" + size : size;
}

std::string remarks(std::vector<std::string> parts) {
    std::erase(parts, "");
    return joined(parts, "; ");
}

Field fieldOver(const Study& study, Field::Kind kind, std::string label, std::size_t width,
                std::size_t height) {
    return {.kind = kind,
            .label = std::move(label),
            .width = static_cast<int>(width),
            .height = static_cast<int>(height),
            .x = study.axes[0].range,
            .y = study.axes.size() > 1 ? study.axes[1].range : Interval{}};
}

} // namespace phasescape
