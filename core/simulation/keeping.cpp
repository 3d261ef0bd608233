#include "core/simulation/simulation.hpp"

namespace phasescape {

void Simulation::keep(State& state) {
    std::vector<double> saved = uniforms_;
    state("parameters", saved);
    state("trajectory", trajectory_);
    for (std::size_t slot = System::parameterSlot(0); slot < system().wienerSlot(0); ++slot)
        if (saved[slot] != uniforms_[slot])
            trajectory_.setUniform(slot, uniforms_[slot]);
    state("time", time_);
    state.require(std::abs(time_ - trajectory_.time()) <= 2 * system().options.dt, "time");
    state("nudges", nudges_);
    state("history", history_);
    if (scores_)
        percepts_.keep(state.within("percepts"), scene_->percepts.size());
    keepRanges(state);
    keepParticles(state.within("particles").within(std::to_string(particles_.size())));
}

void Simulation::keepRanges(const State& state) {
    std::vector<std::array<double, 2>> ends;
    for (const Variable& variable : variables_)
        ends.push_back({variable.range.value_or(Interval{}).from, variable.range.value_or(Interval{}).to});
    state("ranges", ends);
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const Interval range{ends[i][0], ends[i][1]};
        state.require(range.length() > 0 && std::isfinite(range.length()), "ranges");
        if (!variables_[i].pinned && !variables_[i].isAngle)
            variables_[i].range = range;
    }
}

/// They are named by their number. Another number of them is scattered afresh.
void Simulation::keepParticles(const State& state) {
    if (particles_.size() == 0)
        return;
    if (state.lacks("0"))
        return scatter();
    for (std::size_t i = 0; i < dynamics_->size(); ++i) {
        std::span<double> values = particles_.values(i);
        if (!state.isRestoring() || state.lacks(std::to_string(i))) {
            state(std::to_string(i), values);
            continue;
        }
        // A figure carries a sample of a large cloud, in which each particle stands for several.
        std::vector<double> sample;
        state.growing(std::to_string(i), sample);
        state.require(!sample.empty() && sample.size() <= values.size(), std::to_string(i));
        for (std::size_t k = 0; k < values.size(); ++k)
            values[k] = sample[k % sample.size()];
    }
    particles_.keepSteps(state.within("steps"));
}

} // namespace phasescape
