#include "core/models/alternation.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace phasescape {

double alternationThreshold(const Simulation& simulation) {
    const System& system = simulation.system();
    Situation trial = simulation.situation();
    const auto parameter = [&](const char* name) -> double& {
        const std::optional<std::size_t> index = findNamed(system.parameters, name);
        if (!index || trial.start.size() < 2)
            throw InputError("to find where the percepts take turns, the equations need two states and the "
                             "parameters s1, s2 and g");
        return trial.uniforms[System::parameterSlot(*index)];
    };
    const double fatigue = std::max(parameter("g"), 0.01);
    const double step = std::min(0.3, 0.5 / fatigue);
    trial.uniforms[System::stepSlot] = step;
    parameter("s1") = 1;
    // A look is short beside the time of fatigue, and the first half of the looks lets the start die away.
    const auto ticksPerLook = static_cast<std::uint64_t>(std::max(10.0, 0.15 / fatigue / step));
    constexpr int looks = 800;
    const auto alternates = [&](double ratio) {
        parameter("s2") = ratio;
        Trajectory run(trial.dynamics, trial.uniforms, trial.start);
        run.limitSteps(10.0 * looks * static_cast<double>(ticksPerLook));
        run.advance(looks / 2 * ticksPerLook);
        std::array<bool, 2> hasLed{};
        for (int look = 0; look < looks / 2; ++look, run.advance(ticksPerLook))
            if (const double lead = std::abs(run.state()[0]) - std::abs(run.state()[1]); std::abs(lead) > 1e-3)
                hasLed[lead > 0 ? 0 : 1] = true;
        return hasLed[0] && hasLed[1];
    };
    Interval bracket{0.5, 1};
    try {
        for (int halving = 0; halving < 10; ++halving)
            (alternates(bracket.at(0.5)) ? bracket.to : bracket.from) = bracket.at(0.5);
    } catch (const RunError&) {
        return 1;
    }
    return bracket.to;
}

} // namespace phasescape
