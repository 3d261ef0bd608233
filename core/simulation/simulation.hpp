#pragma once

#include "core/scene/scene.hpp"
#include "core/simulation/history.hpp"
#include "core/simulation/percept_log.hpp"
#include "core/solvers/ensemble.hpp"
#include "core/solvers/situation.hpp"
#include "core/solvers/trajectory.hpp"

namespace phasescape {

/// The equations of a scene in motion: one trajectory with its past and its percepts, and a cloud of particles.
/// Variables are numbered with the states first and the `aux` quantities after them.
class Simulation {
public:
    /// Throws `InputError` if the scene's equations or names are at fault. Call `restart` before anything else
    /// but setting values.
    explicit Simulation(std::shared_ptr<const Scene> scene);

    const Scene& scene() const { return *scene_; }
    const Dynamics& dynamics() const { return *dynamics_; }
    const System& system() const { return dynamics_->system(); }
    const std::vector<Variable>& variables() const { return variables_; }
    /// The time that time courses and orbits cover.
    double window() const { return window_; }

    /// Throws `InputError` for one that is fixed.
    void setParameter(std::size_t parameter, double value);
    /// As it was set. What an event makes of it lasts only until the next restart.
    double parameter(std::size_t parameter) const { return uniforms_[System::parameterSlot(parameter)]; }
    void setInitial(std::size_t state, double value) { initial_[state] = value; }
    /// Gives every variable a range that holds a trial run from the initial state.
    void fitRanges();

    void restart();
    /// Takes over the time, the past, and the states and particles of the same names. It stays at its start if
    /// that has been changed, or if the other has run far out of its range.
    void carryOn(const Simulation& earlier);
    /// Any time will do: steps stay on the grid of ticks, and the present is interpolated from the last one.
    void advanceTo(double time);
    void setState(std::span<const double> state);
    void scatter();
    void nudge();
    /// Parameters that differ from the saved ones act from the saved moment on.
    void keep(State& state);

    double time() const { return time_; }
    std::vector<double> state() const { return trajectory_.peek(sinceTick()); }
    /// The time and all variables, now.
    std::vector<double> row() const { return rowOf(time_, state()); }
    std::vector<double> rowOf(double time, std::span<const double> state) const {
        return rowOf(trajectory_, time, state);
    }
    /// With the time slot holding the present.
    std::vector<double> uniforms() const;
    const History& history() const { return history_; }
    const std::vector<Period>& periods() const { return percepts_.periods(); }
    /// At the last tick.
    const Ensemble& particles() const { return particles_; }
    /// Carried on to the present.
    Ensemble particlesNow() const;
    Situation situation() const;

    /// A run from `state` over `window()` with the present parameters, cut short if it diverges or is very
    /// costly.
    History orbit(std::vector<double> state) const;
    /// Compiles formulas of the scene, once for each name, to be called with `uniforms()` and a state.
    const Kernel& formulas(const std::string& name, const std::vector<Source>& sources) const;

private:
    double sinceTick() const;
    void keepRanges(const State& state);
    void keepParticles(const State& state);
    void takeHistory(const Simulation& earlier);
    double ticksWithin(double operations) const;
    std::vector<double> rowOf(const Trajectory& run, double time, std::span<const double> state) const;
    std::vector<double> scoresOf(double time, std::span<const double> state) const;
    void stepWithPercepts(std::uint64_t ticks);
    void notePercept(const Trajectory& before);

    std::shared_ptr<const Scene> scene_;
    std::shared_ptr<const Dynamics> dynamics_;
    std::vector<Variable> variables_;
    std::optional<Kernel> auxiliaries_;
    std::optional<Kernel> scores_; ///< Of each percept, and then the margin.
    std::uint64_t seed_;
    double window_;
    std::uint64_t ticksPerRow_;
    std::vector<double> initial_;
    std::vector<double> uniforms_;

    Trajectory trajectory_;
    Ensemble particles_;
    History history_;
    PerceptLog percepts_;
    double time_ = 0;
    std::uint64_t nudges_ = 0;
};

} // namespace phasescape
