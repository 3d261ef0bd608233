#include "core/solvers/integrator.hpp"

#include "core/base/text.hpp"

namespace phasescape {
namespace {

constexpr int mostStepsPerTick = 200'000;
constexpr std::size_t mostBreakpoints = 1000;

std::variant<FixedStep, DormandPrince, BackwardDifferences> stepperFor(const Dynamics& dynamics) {
    const Options& options = dynamics.system().options;
    if (!dynamics.isAdaptive())
        return FixedStep(options.method, dynamics.size());
    if (options.method == Method::Stiff)
        return BackwardDifferences();
    return DormandPrince(options, dynamics.size());
}

} // namespace

Integrator::Integrator(const Dynamics& dynamics, const std::vector<double>& uniforms, std::vector<double> state,
                       std::uint64_t randomKey)
    : rates_(dynamics, uniforms, randomKey), stepper_(stepperFor(dynamics)), time_(uniforms[System::timeSlot]),
      state_(std::move(state)), conditions_(dynamics.system().events.size()), earlier_(conditions_),
      countedFrom_(time_) {
    noteJump();
    std::vector<std::size_t> due; // `global 0 t` is how a file computes its initial values.
    for (std::size_t i = 0; i < conditions_.size(); ++i)
        if (dynamics.system().events[i].direction == 0 && conditions_[i] == 0)
            due.push_back(i);
    if (!due.empty()) {
        earlier_ = conditions_;
        fire(due);
    }
}

bool Integrator::canSkipTicks() const {
    return rates_.dynamics().isAdaptive() && conditions_.empty() && rates_.lags().empty();
}

void Integrator::setUniform(std::size_t slot, double value) {
    rates_.setUniform(slot, value);
    rates_.refresh();
    noteJump();
}

void Integrator::setState(double time, std::span<const double> state) {
    time_ = countedFrom_ = time;
    steps_ = 0;
    state_.assign(state.begin(), state.end());
    noteJump();
}

void Integrator::noteJump() {
    std::visit([](auto& stepper) { stepper.interrupt(); }, stepper_);
    rates_.resumeAt(time_, state_);
    addBreakpoints(time_, 0);
    if (!conditions_.empty())
        rates_.evaluate(*rates_.program().conditions, time_, state_.data(), conditions_.data());
}

void Integrator::advance(std::uint64_t tick, double target) {
    rates_.beginTick(tick, time_, state_);
    while (!std::visit([&](auto& stepper) { return advanceWith(stepper, target); }, stepper_))
        stepper_ = BackwardDifferences();
    if (rates_.lags().empty())
        return;
    if (const char* fault = rates_.takeFault(); fault != nullptr && !std::ranges::all_of(state_, isBounded))
        throw RunError("the run stopped at t = " + roundedText(time_, 6) + ": " + fault);
}

/// False if the stiff solver should take over.
template <class Stepper>
bool Integrator::advanceWith(Stepper& stepper, double target) {
    const bool hasDelays = !rates_.lags().empty();
    while (time_ < target) {
        if (time_ >= stepper.end()) {
            if constexpr (std::is_same_v<Stepper, DormandPrince>)
                if (stepper.findsStiffness())
                    return false;
            if (!std::ranges::all_of(state_, isBounded))
                return true;
            countStep();
            if (hasDelays)
                passBreakpoints();
            if (!stepper.step(rates_, time_, state_, nextLimit(target))) {
                hop(target);
                continue;
            }
            if (hasDelays)
                rates_.remember(stepper.piece(rates_));
        }
        const double from = std::exchange(time_, std::min(target, stepper.end()));
        stepper.stateAt(rates_, time_, state_);
        if (conditions_.empty())
            continue;
        earlier_.swap(conditions_);
        rates_.evaluate(*rates_.program().conditions, time_, state_.data(), conditions_.data());
        if (anyCrossed(earlier_, conditions_)) {
            locateEvent(stepper, from);
            fire({});
        }
    }
    return true;
}

void Integrator::countStep() {
    if (--stepsLeft_ < 0)
        throw RunError("the run takes too many steps to be followed past t = " + roundedText(time_, 6));
    if (time_ >= countedFrom_ + rates_.uniforms()[System::stepSlot]) {
        countedFrom_ = time_;
        steps_ = 0;
    }
    if (++steps_ > mostStepsPerTick)
        throw RunError("the run cannot be followed past t = " + roundedText(time_, 6) +
                       ": one 'dt' took more than " + std::to_string(mostStepsPerTick) +
                       " steps; either it is diverging, or the equations switch back and forth and need a "
                       "method with fixed steps");
}

double Integrator::nextLimit(double target) {
    const Options& options = rates_.dynamics().system().options;
    const double tick = rates_.uniforms()[System::stepSlot];
    const bool isAdaptive = rates_.dynamics().isAdaptive();
    double limit = target;
    if (isAdaptive)
        limit = Interval::infinity;
    // A system at rest would step over a pulse. The stages of the explicit method are less than a third of its
    // step apart.
    if (isAdaptive && !rates_.program().isAutonomous)
        limit = time_ + (isStiff() ? tick : 3 * tick);
    if (rates_.lags().empty() || options.method == Method::Map)
        return limit;
    for (const double lag : rates_.lags())
        if (lag > 0) // A step no longer than the lag needs only what is known already.
            limit = std::min(limit, time_ + std::max(lag, tick / 16));
    if (!breakpoints_.empty() && breakpoints_.begin()->first < limit + 4 * rates_.resolution(time_))
        limit = breakpoints_.begin()->first;
    return !isAdaptive && limit > target - rates_.resolution(target) ? target : limit;
}

void Integrator::passBreakpoints() {
    rates_.resumeAt(time_, state_);
    while (!breakpoints_.empty() && breakpoints_.begin()->first <= time_ + rates_.resolution(time_)) {
        const auto passed = breakpoints_.extract(breakpoints_.begin());
        addBreakpoints(passed.key(), passed.mapped());
        std::visit([](auto& stepper) { stepper.interrupt(); }, stepper_);
    }
}

/// Each passage through a delay smooths a jump by one derivative, until the method no longer feels it.
void Integrator::addBreakpoints(double time, int order) {
    if (!rates_.program().lagsAreSteady || rates_.dynamics().system().options.method == Method::Map ||
        order >= (rates_.dynamics().isAdaptive() ? 7 : 4))
        return;
    for (const double lag : rates_.lags())
        if (lag > 0 && breakpoints_.size() < mostBreakpoints) {
            int& lowest = breakpoints_.try_emplace(time + lag, order + 1).first->second;
            lowest = std::min(lowest, order + 1);
        }
}

/// No step across the edge of a pulse may be short enough to meet the tolerance, so a tiny one of Euler's is
/// taken on trust. If the solution really ends here, a few of them overflow.
void Integrator::hop(double target) {
    const double end = std::min(target, time_ + 50 * shortestStep(time_, rates_.uniforms()[System::stepSlot]));
    std::vector<double> slope(state_.size());
    rates_(time_, state_.data(), slope.data());
    for (std::size_t i = 0; i < state_.size(); ++i)
        state_[i] += (end - time_) * slope[i];
    time_ = end;
}

bool Integrator::hasCrossed(std::size_t event, const std::vector<double>& before,
                            const std::vector<double>& after) const {
    const int sense = before[event] < 0 && after[event] >= 0   ? 1
                      : before[event] > 0 && after[event] <= 0 ? -1
                                                               : 0;
    return sense != 0 && rates_.dynamics().system().events[event].direction != -sense;
}

bool Integrator::anyCrossed(const std::vector<double>& before, const std::vector<double>& after) const {
    for (std::size_t i = 0; i < before.size(); ++i)
        if (hasCrossed(i, before, after))
            return true;
    return false;
}

/// Moves back to just after the first crossing since `from`, by the Illinois form of regula falsi.
template <class Stepper>
void Integrator::locateEvent(Stepper& stepper, double from) {
    if (rates_.dynamics().system().options.method == Method::Map)
        return;
    const double precision = 1e-13 * rates_.uniforms()[System::stepSlot] + 1e-15 * std::abs(time_);
    std::vector<double> trial(conditions_.size());
    double weight = 1;
    for (int round = 0, lastSide = 0; time_ - from > 2 * precision; ++round) {
        double fraction = 1;
        for (std::size_t i = 0; i < trial.size(); ++i)
            if (hasCrossed(i, earlier_, conditions_))
                fraction = std::min(fraction, weight * earlier_[i] / (weight * earlier_[i] - conditions_[i]));
        const double time = std::clamp(std::lerp(from, time_, round < 20 ? fraction : 0.5), from + precision,
                                       time_ - precision);
        stepper.stateAt(rates_, time, state_);
        rates_.evaluate(*rates_.program().conditions, time, state_.data(), trial.data());
        const int side = anyCrossed(earlier_, trial) ? 1 : -1;
        (side > 0 ? time_ : from) = time;
        (side > 0 ? conditions_ : earlier_).swap(trial);
        weight = side != lastSide ? 1 : side > 0 ? weight / 2 : weight * 2;
        lastSide = side;
    }
    stepper.stateAt(rates_, time_, state_);
}

/// Runs the events that are due or have just crossed, in the order of the file, and then any that those push
/// across. None runs twice at one instant.
void Integrator::fire(std::vector<std::size_t> due) {
    const std::vector<double> located = conditions_;
    std::vector<bool> hasRun(conditions_.size());
    for (;; due.clear()) {
        for (std::size_t i = 0; i < conditions_.size(); ++i)
            if (!hasRun[i] && hasCrossed(i, earlier_, conditions_))
                due.push_back(i);
        if (due.empty())
            break;
        for (const std::size_t event : due) {
            hasRun[event] = true;
            assign(event);
        }
        noteJump();
    }
    // What is left of the crossing is rounding. Leaving the threshold again must not count as another.
    for (std::size_t i = 0; i < conditions_.size(); ++i)
        if (hasRun[i] && conditions_[i] == located[i] && rates_.dynamics().system().events[i].direction == 0)
            conditions_[i] = 0;
}

void Integrator::assign(std::size_t event) {
    const std::vector<Expression>& targets = rates_.dynamics().system().events[event].targets;
    std::vector<double> values(targets.size());
    rates_.evaluate(rates_.program().assignments[event], time_, state_.data(), values.data());
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (targets[i].op() == Op::Variable)
            state_[targets[i].index()] = values[i];
        else
            rates_.setUniform(targets[i].index(), values[i]);
    }
    if (std::ranges::any_of(targets, &Expression::isUniform))
        rates_.refresh();
}

void Integrator::keep(State& state) {
    bool stiff = isStiff();
    state("stiff", stiff);
    if (stiff && !isStiff() && rates_.dynamics().isAdaptive())
        stepper_ = BackwardDifferences();
    std::visit([&state](auto& stepper) { state("stepper", stepper); }, stepper_);
    state("rates", rates_);
    state("time", time_);
    state("state", state_);
    state("conditions", conditions_);
    state("earlier", earlier_);
    state("countedFrom", countedFrom_);
    state("steps", steps_);
    std::vector<std::pair<double, int>> jumps(breakpoints_.begin(), breakpoints_.end());
    state.records("breakpoints", jumps, &std::pair<double, int>::first, &std::pair<double, int>::second);
    breakpoints_ = {jumps.begin(), jumps.end()};
}

} // namespace phasescape
