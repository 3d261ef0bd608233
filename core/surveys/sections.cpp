#include "core/surveys/sections.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/expression/derivative.hpp"
#include "core/expression/tape.hpp"
#include "core/surveys/refinement.hpp"
#include "core/surveys/scales.hpp"

#include <bit>
#include <numbers>

namespace phasescape {
namespace {

constexpr double turn = 2 * std::numbers::pi;
constexpr std::size_t mostPoints = 4000;

/// Calls `next`, which takes `stepsEach` steps and returns a swarm if that stands on the section.
PoincareSection collect(Swarm& swarm, std::uint64_t stepsEach, const std::function<const Swarm*()>& next,
                        const std::stop_token& stop, const SurveyPreview<PoincareSection>& preview) {
    const std::uint64_t budget = std::min<std::uint64_t>(1000 * runSteps(swarm.situation()), 10'000'000);
    swarm.launch(stepsEach);
    swarm.advance(2 * runSteps(swarm.situation()) / stepsEach * stepsEach);
    PoincareSection section;
    for (std::uint64_t steps = 0; steps < budget && section.times.size() < mostPoints; steps += stepsEach) {
        const Swarm* visitor = next();
        if (stop.stop_requested() || swarm.hasEscaped(0)) {
            section.note = stop.stop_requested() ? stoppedNote : "the solution escapes";
            return section;
        }
        if (visitor == nullptr)
            continue;
        section.times.push_back(visitor->time());
        std::vector<double>& point = section.points.emplace_back(visitor->point(0));
        for (std::size_t i = 0; i < point.size(); ++i)
            point[i] = wrapped(swarm.situation(), i, point[i]);
        if (const std::size_t count = section.times.size();
            preview && count >= 64 && std::has_single_bit(count))
            preview(section, std::max(static_cast<double>(count) / mostPoints,
                                      static_cast<double>(steps) / static_cast<double>(budget)));
    }
    if (section.times.empty())
        section.note = "after its transient the solution does not cross the section";
    return section;
}

/// Shortens the step from `before` until it ends on the section, so the point is as accurate as the method.
void land(Swarm& probe, const Swarm& before, std::size_t state, double value) {
    Interval duration{0, before.step()};
    for (int halving = 0; halving < 40; ++halving) {
        probe = before;
        probe.setClock(before.time(), duration.at(0.5));
        probe.advance(1);
        (probe.state(state, 0) < value ? duration.from : duration.to) = duration.at(0.5);
    }
}

/// The rate of change of the argument of each sine and cosine.
std::vector<Expression> frequenciesIn(const System& system) {
    std::vector<Expression> phases;
    for (const Tape::Step& step : Tape(system.rates()).steps)
        if (step.expression.op() == Op::Sin || step.expression.op() == Op::Cos)
            phases.push_back(step.expression.arguments().front());
    return derivatives(phases, Expression::leaf(Op::Uniform, System::timeSlot));
}

bool repeatsAfter(const Situation& situation, double period) {
    // This decides what a scene offers as it opens, which must not wait for the compiler.
    const Kernel kernel = Kernel::interpreted(situation.dynamics->system().rates());
    const std::size_t size = situation.dynamics->size();
    std::vector<double> uniforms = situation.uniforms;
    std::vector<double> point(size);
    std::array<std::vector<double>, 2> rates{point, point};
    for (std::size_t i = 0; i < size; ++i)
        point[i] = situation.box[i].at(std::numbers::egamma);
    for (int trial = 0; trial < 32; ++trial) {
        uniforms[System::timeSlot] =
            situation.uniforms[System::timeSlot] + (trial + 1) * std::numbers::inv_pi * period;
        for (std::vector<double>& rate : rates) {
            kernel(uniforms, point, rate);
            uniforms[System::timeSlot] += period;
        }
        for (std::size_t i = 0; i < size; ++i)
            if (std::abs(rates[0][i] - rates[1][i]) >
                1e-9 * (std::abs(rates[0][i]) + scaleOf(situation, i) / period))
                return false;
    }
    return true;
}

} // namespace

PeriodSteps::PeriodSteps(const Situation& situation, double period) {
    const double dt = situation.uniforms[System::stepSlot];
    const double steps = period / std::abs(dt);
    const double whole = std::ceil(steps * (1 - 1e-12));
    if (!Interval{1, 1e5}.contains(whole) || (isMap(situation) && whole - steps > 1e-9))
        throw InputError("the period must be positive and at most 100,000 steps, and for a map a whole number "
                         "of them, but it is " +
                         roundedText(period));
    count = static_cast<std::uint64_t>(whole);
    step = std::copysign(period / whole, dt);
}

PoincareSection poincareSection(const Situation& situation, std::size_t state, double value,
                                const std::stop_token& stop, const SurveyPreview<PoincareSection>& preview) {
    requireState(situation, state);
    if (isMap(situation))
        throw InputError("a map jumps over a section, so only a flow can have one");
    Swarm swarm(situation, 1, stop);
    Swarm before = swarm;
    Swarm probe = swarm;
    const auto next = [&]() -> const Swarm* {
        before = swarm;
        swarm.advance(1);
        const double now = swarm.state(state, 0);
        const double level = situation.isAngle[state] ? value + turn * std::floor((now - value) / turn) : value;
        if (!(before.state(state, 0) < level && now >= level))
            return nullptr;
        land(probe, before, state, level);
        return &probe;
    };
    return collect(swarm, 1, next, stop, preview);
}

double levelToCut(const Situation& situation, std::size_t state, const std::stop_token& stop) {
    Swarm swarm(situation, 1, stop);
    swarm.launch(16);
    swarm.advance(4 * runSteps(situation));
    const std::uint64_t steps = 4 * runSteps(situation);
    Interval covered = Interval::none();
    double mean = 0;
    for (std::uint64_t i = 0; i < steps && swarm.advance(1); ++i) {
        covered.include(swarm.state(state, 0));
        mean += swarm.state(state, 0) / static_cast<double>(steps);
    }
    if (stop.stop_requested())
        throw RunError(std::string(stoppedNote));
    if (swarm.hasEscaped(0))
        throw RunError("the solution escapes, so it has no section");
    if (covered.length() < 1e-6 * scaleOf(situation, state))
        throw RunError(inQuotes(situation.dynamics->system().states[state].name) +
                       " comes to rest, so there is no section across it");
    const double unit = std::pow(10, std::floor(std::log10(covered.length())) - 1);
    return unit * std::round(mean / unit);
}

PoincareSection stroboscopicSection(const Situation& situation, double period, const std::stop_token& stop,
                                    const SurveyPreview<PoincareSection>& preview) {
    const PeriodSteps steps(situation, period);
    Swarm swarm(situation, 1, stop);
    swarm.setClock(swarm.time(), steps.step);
    return collect(
        swarm, steps.count, [&] { return swarm.advance(steps.count) ? &swarm : nullptr; }, stop, preview);
}

std::optional<double> forcingPeriod(const Situation& situation) {
    const std::vector<Expression> uniforms(situation.uniforms.begin(), situation.uniforms.end());
    double slowest = Interval::infinity;
    for (const Expression& frequency : substitute(frequenciesIn(situation.dynamics->system()), {}, uniforms))
        if (frequency.op() == Op::Constant && !frequency.is(0))
            slowest = std::min(slowest, std::abs(frequency.constant()));
    // Two frequencies in a simple ratio repeat together after a few turns of the slower.
    for (int turns = 1; turns <= 8 && std::isfinite(slowest); ++turns)
        if (repeatsAfter(situation, turns * turn / slowest))
            return turns * turn / slowest;
    return std::nullopt;
}

bool mayHaveForcingPeriod(const Situation& situation) {
    const System& system = situation.dynamics->system();
    const auto isTunable = [&system](const Expression& frequency) {
        return frequency.op() != Op::Constant && system.isSteady({&frequency, 1});
    };
    return std::ranges::any_of(frequenciesIn(system), isTunable) || forcingPeriod(situation);
}

} // namespace phasescape
