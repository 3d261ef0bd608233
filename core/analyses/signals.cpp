#include "core/analyses/surveys.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/signals/reconstruction.hpp"
#include "core/solvers/trajectory.hpp"
#include "core/surveys/refinement.hpp"

namespace phasescape {
namespace {

/// Some states of a run with its noise, after a transient. The run lasts `lengths` times the system's own, as
/// far as a budget of steps allows. An angle is replaced by its sine, which does not jump or drift.
std::vector<Signal> record(const Study& study, const std::vector<std::size_t>& states, std::size_t count,
                           double lengths, const std::stop_token& stop) {
    const Situation& situation = study.situation;
    const Options& options = situation.dynamics->system().options;
    const double affordable = std::max(2048.0, 1e9 / static_cast<double>(situation.dynamics->cost()));
    const double steps = std::min(lengths * options.total / options.dt, affordable);
    count = std::min(count, static_cast<std::size_t>(affordable));
    const double stride = isMap(situation) ? 1 : std::max(1.0, std::round(steps / static_cast<double>(count)));
    std::vector<Signal> signals;
    for (const std::size_t state : states)
        signals.push_back({.name = (situation.isAngle[state] ? "sin " : "") + study.variables[state].name,
                           .spacing = stride * options.dt});
    Trajectory run(situation.dynamics, situation.uniforms, situation.start, situation.seed);
    run.limitSteps(10 * affordable);
    for (std::size_t i = 0; i < count + count / 8 && !stop.stop_requested(); ++i) {
        run.advance(static_cast<std::uint64_t>(stride));
        for (std::size_t k = 0; k < states.size() && i >= count / 8; ++k) {
            const double value = run.state()[states[k]];
            signals[k].samples.push_back(situation.isAngle[states[k]] ? std::sin(value) : value);
        }
    }
    if (stop.stop_requested())
        throw RunError(std::string(stoppedNote));
    // What is left of a transient, or of rounding, is no signal.
    for (std::size_t k = 0; k < states.size(); ++k) {
        Interval covered = Interval::none();
        for (const double sample : signals[k].samples)
            covered.include(sample);
        if (covered.length() < 1e-7 * std::abs(situation.box[states[k]].length()))
            std::ranges::fill(signals[k].samples, covered.from);
    }
    return signals;
}

std::vector<Signal> seriesOf(const Study& study, const std::stop_token& stop) {
    std::vector<std::size_t> states;
    for (const std::string& name : study.series)
        if (const auto state = findNamed(study.situation.dynamics->system().states, name))
            states.push_back(*state);
    return record(study, states.empty() ? chosenStates(study, 3) : states, 131'072, 64, stop);
}

Output spectrumLayer(const Study& study, const std::stop_token& stop, const Preview& /*preview*/) {
    return spectrumMarks(seriesOf(study, stop), stop);
}

Table spectrumRows(const Study& study, const std::stop_token& stop) {
    return spectrumTable(seriesOf(study, stop), stop);
}

Reconstruction reconstructionOf(const Study& study, std::size_t state, const std::stop_token& stop) {
    const auto wish = [&study](std::string_view name) {
        const auto index = findNamed(study.situation.dynamics->system().parameters, name);
        return index ? study.situation.uniforms[System::parameterSlot(*index)] : 0;
    };
    Reconstruction reconstruction(record(study, {state}, 8000, 4, stop)[0], stop);
    reconstruction.choose(wish(Reconstruction::delayParameter), wish(Reconstruction::dimensionParameter));
    return reconstruction;
}

Output embeddingLayer(const Study& study, const std::stop_token& stop, const Preview& /*preview*/) {
    return reconstructionOf(study, study.state(0), stop).marks(2);
}

Table embeddingRows(const Study& study, const std::stop_token& stop) {
    return reconstructionOf(study, chosenStates(study, 1)[0], stop).table();
}

} // namespace

Analyses signalAnalyses() {
    const auto always = [](const Situation&) { return true; };
    return {{{{"spectrum", "Power spectrum", ViewKind::Diagram, "", {"spectrum"}}, always, spectrumLayer},
             {{"embedding", "Delay embedding", ViewKind::Diagram, "s", {"embedding"}}, always, embeddingLayer}},
            {{"spectrum", always, "", spectrumRows}, {"embedding", always, "", embeddingRows}}};
}

} // namespace phasescape
