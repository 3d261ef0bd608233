#include "core/surveys/regimes.hpp"

#include "core/base/error.hpp"
#include "core/surveys/refinement.hpp"
#include "core/surveys/scales.hpp"
#include "core/surveys/verdict.hpp"

namespace phasescape {

RegimeMap regimeMap(const Situation& situation, ParameterSweep across, ParameterSweep up, Resolution resolution,
                    const std::stop_token& stop, const SurveyPreview<RegimeMap>& preview) {
    if (across.parameter == up.parameter)
        throw InputError("a regime map needs two different parameters");

    const std::size_t vectors = tangentsToJudge(situation);
    // Small swarms, because each runs until its slowest pixel is decided.
    const Swarm prototype(situation, 16, stop,
                          {.parameters = {across.parameter, up.parameter}, .tangent = true});

    // A view is wider than high, so the lattice that first has 32 by 32 pixels has three times as many. That
    // finds smaller islands, but is too slow for long formulas.
    const double workInRun = prototype.workInStep() / static_cast<double>(prototype.lanes()) *
                             static_cast<double>(runSteps(situation));
    Refinement refinement(resolution, 1024, stop, workInRun > 1e6 ? 32 * 24 : 32 * 32);
    situation.dynamics->jacobian(); // Compiled here, because a parallel task must not throw.

    const auto compute = [&](std::span<const std::size_t> pixels, std::span<Regime> regimes) {
        return inSwarms(prototype, pixels.size(), vectors, [&](Swarm& swarm, std::size_t first) {
            for (std::size_t lane = 0; lane < swarm.lanes(); ++lane) {
                const std::size_t pixel = pixels[first + lane / vectors];
                // One start for all, lest the nudges choose different attractors for neighbouring pixels.
                swarm.place(lane, prototype.point(0));
                swarm.parameter(0, lane) = centreOf(across.range, pixel % resolution.width, resolution.width);
                swarm.parameter(1, lane) = centreOf(up.range, pixel / resolution.width, resolution.height);
            }
            for (const Verdict& verdict : judge(swarm, vectors))
                regimes[first++] = verdict.regime;
        });
    };
    RegimeMap map{.resolution = resolution};
    map.note = refinement.run(map.regimes, compute, [&](double done) {
        if (preview)
            preview(map, done);
    });
    return map;
}

} // namespace phasescape
