#include "core/solvers/adaptive_ensemble.hpp"

#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/expression/tape.hpp"
#include "core/solvers/dormand_prince_tableau.hpp"
#include "core/solvers/fused_step.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace phasescape {
namespace {

/// The variables that follow the states. The debt rises by one with each step and falls as time passes.
enum Clock : std::size_t { Elapsed, NextStep, Debt, ClockSize };

Expression ifLess(const Expression& a, const Expression& b, const Expression& yes, const Expression& no) {
    return call(Op::Select, call(Op::Less, a, b), yes, no);
}
/// These give `b` if either is not a number.
Expression smaller(const Expression& a, const Expression& b) {
    return ifLess(a, b, a, b);
}
Expression larger(const Expression& a, const Expression& b) {
    return ifLess(b, a, a, b);
}

using Slopes = std::vector<std::vector<Expression>>;

Expression weightedSlope(const dop853::Row& weights, const Slopes& slopes, std::size_t variable) {
    Expression sum;
    for (std::size_t stage = 0; stage < slopes.size(); ++stage)
        sum = sum + weights[stage] * slopes[stage][variable];
    return sum;
}

/// One try at a step, which ends no later than the time in the uniform after the system's own.
std::vector<Expression> adaptiveStep(const Dynamics& dynamics) {
    constexpr std::size_t stages = 12;
    const System& system = dynamics.system();
    const std::size_t size = dynamics.size();
    const auto variable = [](std::size_t slot) { return Expression::leaf(Op::Variable, slot); };
    const Expression tick = Expression::leaf(Op::Uniform, System::stepSlot);
    const Expression end = Expression::leaf(Op::Uniform, system.wienerSlot(0));
    const Expression elapsed = variable(size + Elapsed);
    const Expression length = smaller(variable(size + NextStep), end - elapsed);
    const Expression time = Expression::leaf(Op::Uniform, System::timeSlot) + elapsed;

    const std::vector<Expression> rates = withoutUniformDivisions(system.rates());
    Slopes slopes;
    std::vector<Expression> next(size);
    for (std::size_t stage = 0; stage <= stages; ++stage) {
        for (std::size_t i = 0; i < size; ++i)
            next[i] = variable(i) + length * weightedSlope(dop853::stages[stage], slopes, i);
        if (stage < stages)
            slopes.push_back(substitute(rates, next, std::array{time + length * dop853::nodes[stage]}));
    }

    constexpr double tiny = std::numeric_limits<double>::min();
    Expression fifth;
    Expression third;
    for (std::size_t i = 0; i < size; ++i) {
        const Expression weight =
            1 / (system.options.relativeTolerance * larger(call(Op::Abs, variable(i)), call(Op::Abs, next[i])) +
                 (system.options.absoluteTolerance + tiny));
        fifth = fifth + call(Op::Pow, weightedSlope(dop853::fifthOrderError, slopes, i) * weight, 2);
        third = third + call(Op::Pow, weightedSlope(dop853::thirdOrderError, slopes, i) * weight, 2);
    }
    const Expression squaredError =
        call(Op::Pow, length * fifth, 2) / ((fifth + 0.01 * third) * static_cast<double>(size) + tiny);
    Expression root = squaredError;
    for (int halving = 0; halving < 4; ++halving)
        root = call(Op::Sqrt, root);
    // The usual margin of 0.9 has so many steps rejected that it is slower, as well as less accurate.
    Expression step = length * smaller(larger(0.7 / root, 0.2), 6);
    if (!dynamics.isAutonomous())
        step = smaller(step, 3 * tick); // As for one trajectory, lest a system at rest step over a pulse.

    const auto ifAccepted = [&](const Expression& yes, const Expression& no) {
        return ifLess(squaredError, 1, yes, no);
    };
    for (std::size_t i = 0; i < size; ++i)
        next[i] = ifAccepted(next[i], variable(i));
    const Expression debt =
        variable(size + Debt) + 1 - ifAccepted(length, 0) * (AdaptiveEnsemble::mostStepsPerTick / tick);
    next.push_back(ifAccepted(ifLess(length, end - elapsed, elapsed + length, end), elapsed));
    next.push_back(step);
    next.push_back(ifLess(1e-15 * elapsed + 1e-18 * tick, step, larger(debt, 0), Interval::infinity));
    return next;
}

/// The stages of a small system wait on each other, and a second vector fills the gaps.
Lanes adaptiveLanes(const Dynamics& dynamics) {
    return {widestVector(), dynamics.cost() < 200 ? 2U : 1U};
}

} // namespace

/// Some particles in flight on one thread. Each that arrives makes room for the next, so no lane waits for a
/// slower neighbour.
class AdaptiveEnsemble::Tile {
public:
    Tile(AdaptiveEnsemble& owner, std::span<double> values, std::size_t size, double from)
        : owner_(owner), values_(values), size_(size), stride_(values.size() / size), from_(from),
          end_(owner.uniforms_.back()), rows_(size + ClockSize) {}

    void run(const Kernel& step, std::size_t next, std::size_t last) {
        for (;;) {
            for (; active_ < width && next < last; ++next)
                board(next);
            if (active_ == 0)
                return;
            double* lanes = rows_.front().lanes.data();
            step({.uniforms = owner_.uniforms_.data(),
                  .variables = lanes,
                  .results = lanes,
                  .stride = width,
                  .end = active_});
            for (std::size_t lane = active_; lane-- > 0;)
                if (!isUnderWay(lane))
                    attend(lane);
        }
    }

private:
    static constexpr std::size_t width = 96;
    struct alignas(64) Row {
        std::array<double, width> lanes;
    };
    struct Seat {
        std::size_t particle = 0;
        bool isAnchored = false;
    };

    double& clock(Clock part, std::size_t lane) { return rows_[size_ + part].lanes[lane]; }
    double& value(std::size_t variable, std::size_t particle) { return values_[variable * stride_ + particle]; }
    double* anchorOf(std::size_t particle) { return &owner_.anchors_[particle * rows_.size()]; }

    std::uint64_t fingerprintOf(std::size_t particle) {
        std::uint64_t hash = 1;
        for (std::size_t i = 0; i < size_; ++i)
            hash = random::mix(hash + std::bit_cast<std::uint64_t>(value(i, particle)));
        return hash;
    }

    bool isLost(std::size_t lane) { return !(clock(Debt, lane) < mostStepsPerTick); }
    bool isUnderWay(std::size_t lane) {
        return clock(NextStep, lane) < end_ - clock(Elapsed, lane) && !isLost(lane);
    }

    void board(std::size_t particle) {
        const std::size_t lane = active_++;
        seats_[lane] = {particle};
        const double* anchor = anchorOf(particle);
        const double behind = from_ - anchor[size_ + Elapsed];
        if (owner_.fingerprints_[particle] == fingerprintOf(particle) && behind >= 0 &&
            behind <= std::min(from_, anchor[size_ + NextStep])) {
            for (std::size_t row = 0; row < rows_.size(); ++row)
                rows_[row].lanes[lane] = anchor[row];
        } else {
            clock(Elapsed, lane) = from_;
            clock(NextStep, lane) = owner_.uniforms_[System::stepSlot];
            clock(Debt, lane) = 0;
            for (std::size_t i = 0; i < size_; ++i)
                if (!std::isfinite(rows_[i].lanes[lane] = value(i, particle)))
                    clock(Debt, lane) = Interval::infinity;
        }
        if (!isUnderWay(lane))
            attend(lane);
    }

    /// For a lane that is within a step of the end, or is lost.
    void attend(std::size_t lane) {
        const std::size_t particle = seats_[lane].particle;
        if (!std::exchange(seats_[lane].isAnchored, true))
            for (std::size_t row = 0; row < rows_.size(); ++row)
                anchorOf(particle)[row] = rows_[row].lanes[lane];
        const bool hasArrived = clock(Elapsed, lane) >= end_;
        if (!hasArrived && !isLost(lane))
            return;
        for (std::size_t i = 0; i < size_; ++i)
            value(i, particle) = hasArrived ? rows_[i].lanes[lane] : std::numeric_limits<double>::quiet_NaN();
        owner_.fingerprints_[particle] = fingerprintOf(particle);
        seats_[lane] = seats_[--active_];
        for (Row& row : rows_)
            row.lanes[lane] = row.lanes[active_];
    }

    AdaptiveEnsemble& owner_;
    std::span<double> values_;
    std::size_t size_;
    std::size_t stride_;
    double from_;
    double end_;
    std::vector<Row> rows_;
    std::array<Seat, width> seats_{};
    std::size_t active_ = 0;
};

void AdaptiveEnsemble::advance(const Dynamics& dynamics, std::span<double> values, std::size_t count,
                               std::span<const double> uniforms, std::uint64_t firstTick,
                               std::uint64_t lastTick) {
    const Kernel& step = dynamics.kernel(
        "adaptive ensemble step", [&] { return Kernel(adaptiveStep(dynamics), adaptiveLanes(dynamics)); });
    const double from = static_cast<double>(firstTick) * uniforms[System::stepSlot];
    std::vector<double> now(uniforms.begin(), uniforms.end());
    now.push_back(from);
    if (now != uniforms_)
        fingerprints_.clear();
    now.back() = static_cast<double>(lastTick) * uniforms[System::stepSlot];
    uniforms_ = std::move(now);
    fingerprints_.resize(count);
    anchors_.resize(count * (dynamics.size() + ClockSize));

    const std::size_t share = std::clamp<std::size_t>(count / (2 * threadCount()), 32, 4096);
    parallelFor((count + share - 1) / share, [&](std::size_t task) {
        Tile(*this, values, dynamics.size(), from).run(step, task * share, std::min(count, (task + 1) * share));
    });
}

// Nothing here need be trusted: `advance` mends the sizes, and drops an anchor that is not just behind the
// time.
void AdaptiveEnsemble::keep(State& state) {
    state.growing("uniforms", uniforms_);
    state.growing("anchors", anchors_);
    state.growing("fingerprints", fingerprints_);
}

} // namespace phasescape
