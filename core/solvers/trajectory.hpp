#pragma once

#include "core/solvers/integrator.hpp"

namespace phasescape {

/// One solution of a system, advanced in ticks of its `dt`. The path depends on the seed and on the ticks at
/// which it is changed, never on how the ticks are grouped into calls.
class Trajectory {
public:
    Trajectory(std::shared_ptr<const Dynamics> dynamics, std::vector<double> uniforms,
               std::vector<double> state, std::uint64_t seed = 0);

    /// Throws `RunError` if the solution diverges, and then stays at its last good tick.
    void advance(std::uint64_t ticks);
    /// The state up to one tick ahead, at the order of the method. A map keeps its value between ticks.
    std::vector<double> peek(double duration) const;

    /// Bounds the work of a method that chooses its own steps: after so many more, `advance` throws `RunError`.
    void limitSteps(double most);
    void setUniform(std::size_t slot, double value);
    void setState(std::span<const double> state);
    void keep(State& state);

    std::uint64_t tick() const { return tick_; }
    double time() const { return timeOf(tick_); }
    const std::vector<double>& state() const { return state_; }
    /// As the step kernel takes them: the time slot holds the time of tick 0. Events may change parameters.
    const std::vector<double>& uniforms() const { return uniforms_; }
    /// The uniforms for formulas at a time within the present tick, with the delayed values filled in.
    std::vector<double> uniformsAt(double time, std::span<const double> state) const;
    /// Evaluates formulas there. Their random numbers are those of the step that starts at this tick.
    void observe(const Kernel& kernel, double time, std::span<const double> state,
                 std::span<double> results) const;
    /// Whether CVODE is taking the steps.
    bool isStiff() const { return integrator_ && integrator_->isStiff(); }

private:
    double timeOf(std::uint64_t tick) const;
    bool tryAdvance(std::uint64_t ticks);
    void followEvents();
    Batch stepInto(std::vector<double>& result, const std::vector<double>& uniforms, std::uint64_t ticks) const;

    std::shared_ptr<const Dynamics> dynamics_;
    const Kernel* step_ = nullptr;
    std::optional<Integrator> integrator_; ///< Where there is no fused `step_`.
    std::vector<double> uniforms_;
    std::vector<double> state_;
    std::vector<double> next_;
    std::uint64_t randomKey_;
    std::uint64_t tick_ = 0;
};

} // namespace phasescape
