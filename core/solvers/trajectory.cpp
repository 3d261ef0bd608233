#include "core/solvers/trajectory.hpp"

#include "core/base/random.hpp"
#include "core/base/text.hpp"

namespace phasescape {

Trajectory::Trajectory(std::shared_ptr<const Dynamics> dynamics, std::vector<double> uniforms,
                       std::vector<double> state, std::uint64_t seed)
    : dynamics_(std::move(dynamics)), uniforms_(std::move(uniforms)), state_(std::move(state)), next_(state_),
      randomKey_(random::keyFor(seed, random::Use::TrajectoryNoise)) {
    if (dynamics_->isFused()) {
        step_ = &dynamics_->step();
        return;
    }
    integrator_.emplace(*dynamics_, uniforms_, state_, randomKey_);
    if (std::ranges::all_of(integrator_->state(), isBounded)) // An event may have run already.
        state_ = integrator_->state();
    integrator_->setState(time(), state_);
    followEvents();
}

void Trajectory::advance(std::uint64_t ticks) {
    // The kernel does not look for trouble, so a batch that ends badly is repeated tick by tick to find it.
    std::uint64_t batch = !integrator_ || integrator_->canSkipTicks() ? 4096 : 1;
    for (const std::uint64_t end = tick_ + ticks; tick_ < end;) {
        if (tryAdvance(std::min(batch, end - tick_)) || std::exchange(batch, 1) > 1)
            continue;
        const auto culprit =
            static_cast<std::size_t>(std::ranges::find_if_not(next_, isBounded) - next_.begin());
        throw RunError("the run diverged after t = " + roundedText(time(), 6) + ": " +
                       inQuotes(dynamics_->system().states[culprit].name) +
                       " grew without bound or became undefined");
    }
    followEvents();
}

bool Trajectory::tryAdvance(std::uint64_t ticks) {
    if (!integrator_) {
        (*step_)(stepInto(next_, uniforms_, ticks));
    } else {
        try {
            integrator_->advance(tick_, timeOf(tick_ + ticks));
        } catch (const RunError&) {
            integrator_->setState(time(), state_);
            if (ticks == 1)
                throw;
            return false;
        }
        next_ = integrator_->state();
    }
    if (!std::ranges::all_of(next_, isBounded)) {
        setState(std::vector(state_));
        return false;
    }
    state_.swap(next_);
    tick_ += ticks;
    return true;
}

void Trajectory::followEvents() {
    const System& system = dynamics_->system();
    for (std::size_t slot = System::parameterSlot(0); slot < system.wienerSlot(0) && !system.events.empty();
         ++slot)
        uniforms_[slot] = integrator_->rightSide().uniforms()[slot];
}

std::vector<double> Trajectory::peek(double duration) const {
    std::vector<double> ahead = state_;
    if (duration <= 0 || dynamics_->system().options.method == Method::Map)
        return ahead;
    if (!integrator_) {
        std::vector<double> uniforms = uniforms_;
        shortenStep(uniforms, tick_, duration);
        (*step_)(stepInto(ahead, uniforms, 1));
    } else {
        try {
            Integrator scout = *integrator_;
            scout.advance(tick_, time() + duration);
            ahead = scout.state();
        } catch (const RunError&) {
            return state_; // The next tick reports it.
        }
    }
    return std::ranges::all_of(ahead, isBounded) ? ahead : state_;
}

void Trajectory::limitSteps(double most) {
    if (integrator_)
        integrator_->limitSteps(most);
}

void Trajectory::setUniform(std::size_t slot, double value) {
    uniforms_[slot] = value;
    if (integrator_)
        integrator_->setUniform(slot, value);
}

void Trajectory::setState(std::span<const double> state) {
    state_.assign(state.begin(), state.end());
    if (integrator_)
        integrator_->setState(time(), state_);
}

std::vector<double> Trajectory::uniformsAt(double time, std::span<const double> state) const {
    std::vector<double> values = uniforms_;
    values[System::timeSlot] = time;
    if (!dynamics_->system().delays.empty())
        integrator_->rightSide().recall(time, state.data(), values);
    return values;
}

void Trajectory::observe(const Kernel& kernel, double time, std::span<const double> state,
                         std::span<double> results) const {
    kernel({.uniforms = uniformsAt(time, state).data(),
            .variables = state.data(),
            .results = results.data(),
            .firstIteration = tick_,
            .randomKey = randomKey_});
}

double Trajectory::timeOf(std::uint64_t tick) const {
    return uniforms_[System::timeSlot] + static_cast<double>(tick) * uniforms_[System::stepSlot];
}

Batch Trajectory::stepInto(std::vector<double>& result, const std::vector<double>& uniforms,
                           std::uint64_t ticks) const {
    return {.uniforms = uniforms.data(),
            .variables = state_.data(),
            .results = result.data(),
            .firstIteration = tick_,
            .iterations = ticks,
            .randomKey = randomKey_};
}

void Trajectory::keep(State& state) {
    const double step = uniforms_[System::stepSlot];
    state("uniforms", uniforms_);
    state("state", state_);
    state("tick", tick_);
    state.require(uniforms_[System::stepSlot] == step && std::isfinite(time()) &&
                      std::ranges::all_of(state_, isBounded),
                  "state");
    if (!integrator_)
        return;
    state("integrator", *integrator_);
    state.require(std::abs(integrator_->time() - time()) <= step, "integrator");
}

} // namespace phasescape
