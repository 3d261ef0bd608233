#pragma once

#include "core/solvers/backward_differences.hpp"
#include "core/solvers/dormand_prince.hpp"
#include "core/solvers/fixed_step.hpp"

#include <variant>

namespace phasescape {

/// Integrates what one fused kernel cannot: adaptive methods, delays, events and large systems.
///
/// Each stepper has the same members. `step` takes one step from a time and state, no further than a limit, and
/// says whether it could. `end` is where that step ended; `stateAt` and `piece` give the solution within it.
/// After `interrupt`, nothing of earlier steps is trusted.
class Integrator {
public:
    /// Starts at `uniforms[System::timeSlot]`. `dynamics` must outlive it.
    Integrator(const Dynamics& dynamics, const std::vector<double>& uniforms, std::vector<double> state,
               std::uint64_t randomKey);

    /// Goes on from the start of a tick. Unless `canSkipTicks()`, `target` must not lie past its end.
    /// The state is not finite if the solution ends before then. Throws `RunError` if it cannot be followed.
    void advance(std::uint64_t tick, double target);
    bool canSkipTicks() const;

    /// After so many more steps, every one throws `RunError`.
    void limitSteps(double most) { stepsLeft_ = most; }
    void setUniform(std::size_t slot, double value);
    void setState(double time, std::span<const double> state);
    void keep(State& state);

    const std::vector<double>& state() const { return state_; }
    double time() const { return time_; }
    const RightSide& rightSide() const { return rates_; }
    bool isStiff() const { return std::holds_alternative<BackwardDifferences>(stepper_); }

private:
    template <class Stepper>
    bool advanceWith(Stepper& stepper, double target);
    double nextLimit(double target);
    void passBreakpoints();
    void addBreakpoints(double time, int order);
    void hop(double target);
    void countStep();
    void noteJump();

    bool hasCrossed(std::size_t event, const std::vector<double>& before,
                    const std::vector<double>& after) const;
    bool anyCrossed(const std::vector<double>& before, const std::vector<double>& after) const;
    template <class Stepper>
    void locateEvent(Stepper& stepper, double from);
    void fire(std::vector<std::size_t> due);
    void assign(std::size_t event);

    RightSide rates_;
    std::variant<FixedStep, DormandPrince, BackwardDifferences> stepper_;
    double time_;
    std::vector<double> state_;
    /// The times at which a jump in the past makes a derivative jump, and the order of that derivative.
    std::map<double, int> breakpoints_;
    std::vector<double> conditions_; ///< Of the events, now,
    std::vector<double> earlier_;    ///< and when they were last looked at.
    double countedFrom_;
    int steps_ = 0;
    double stepsLeft_ = Interval::infinity;
};

} // namespace phasescape
