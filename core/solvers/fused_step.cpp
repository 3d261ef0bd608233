#include "core/solvers/fused_step.hpp"

#include "core/expression/tape.hpp"
#include "core/language/builtins.hpp"

namespace phasescape {
namespace {

/// The rates at one stage, which draws its own numbers for the random calls.
std::vector<Expression> atStage(const std::vector<Expression>& rates, std::size_t stage,
                                const std::vector<Expression>& state, const std::vector<Expression>& uniforms) {
    return rewrite(rates, [&](const Expression& node, auto) -> std::optional<Expression> {
        if (node.op() == Op::Random)
            return Expression::leaf(Op::Random, node.index() + stage * System::channelsPerStage);
        if (node.op() == Op::Variable && node.index() < state.size())
            return state[node.index()];
        if (node.op() == Op::Uniform && node.index() < uniforms.size())
            return uniforms[node.index()];
        return std::nullopt;
    });
}

/// Splits off a factor that is constant during the run, so that it can join the step size outside the loop.
Expression extractFactor(Expression& rate, const System& system) {
    if (rate.op() != Op::Multiply)
        return 1;
    for (const std::size_t side : {0U, 1U}) {
        Expression factor = rate.arguments()[side];
        if (system.isSteady({&factor, 1})) {
            rate = Expression(rate.arguments()[1 - side]);
            return factor;
        }
    }
    return 1;
}

} // namespace

std::span<const Stage> stagesOf(Method method) {
    static constexpr auto euler = std::to_array<Stage>({{0, 1}});
    static constexpr auto heun = std::to_array<Stage>({{0, 0.5}, {1, 0.5}});
    static constexpr auto classical =
        std::to_array<Stage>({{0, 1.0 / 6}, {0.5, 1.0 / 3}, {0.5, 1.0 / 3}, {1, 1.0 / 6}});
    if (method == Method::Euler || method == Method::Map)
        return euler;
    return method == Method::Heun ? std::span<const Stage>(heun) : classical;
}

std::vector<Expression> wienerInputs(const System& system) {
    const Expression scale = 1 / call(Op::Sqrt, Expression::leaf(Op::Uniform, System::stepSlot));
    std::vector<Expression> inputs;
    for (std::size_t i = 0; i < system.wienerCount; ++i)
        inputs.push_back(
            boxMuller(Expression::leaf(Op::Random, 2 * i), Expression::leaf(Op::Random, 2 * i + 1)) * scale);
    return inputs;
}

std::vector<Expression> uniformsWithNoise(const System& system) {
    std::vector<Expression> uniforms;
    for (std::size_t slot = 0; slot < system.wienerSlot(0); ++slot)
        uniforms.push_back(Expression::leaf(Op::Uniform, slot));
    std::ranges::copy(wienerInputs(system), std::back_inserter(uniforms));
    return uniforms;
}

std::vector<Expression> withoutUniformDivisions(const std::vector<Expression>& rates) {
    const auto roundsTheState = [](const Tape::Step& step) {
        const Op op = step.expression.op();
        return (op == Op::Floor || op == Op::Fmod || op == Op::Equal) && !step.expression.isUniform();
    };
    if (std::ranges::any_of(Tape(rates).steps, roundsTheState))
        return rates;
    return rewrite(rates,
                   [](const Expression& node, std::span<const Expression> x) -> std::optional<Expression> {
                       if (node.op() == Op::Divide && x[1].isUniform() && !x[0].isUniform())
                           return x[0] * (1 / x[1]);
                       return std::nullopt;
                   });
}

std::vector<Expression> fusedStep(const System& system) {
    std::vector<Expression> uniforms = uniformsWithNoise(system);
    const Expression step = uniforms[System::stepSlot];
    const Expression time = uniforms[System::timeSlot] + Expression::leaf(Op::Iteration) * step;
    uniforms[System::timeSlot] = time;
    const std::size_t size = system.states.size();
    std::vector<Expression> start;
    for (std::size_t i = 0; i < size; ++i)
        start.push_back(system.states[i].jump.value_or(Expression::leaf(Op::Variable, i)));
    start = atStage(start, 0, {}, uniforms);
    if (system.options.method == Method::Map)
        return atStage(system.rates(), 0, start, uniforms);

    std::vector<Expression> rates = withoutUniformDivisions(system.rates());
    std::vector<Expression> strides;
    for (Expression& rate : rates)
        strides.push_back(step * extractFactor(rate, system));

    std::vector<Expression> slopes(size);
    std::vector<Expression> next = start;
    std::size_t count = 0;
    for (const Stage& stage : stagesOf(system.options.method)) {
        std::vector<Expression> ahead;
        for (std::size_t i = 0; i < size; ++i)
            ahead.push_back(start[i] + strides[i] * stage.advance * slopes[i]);
        uniforms[System::timeSlot] = time + step * stage.advance;
        slopes = atStage(rates, count++, ahead, uniforms);
        for (std::size_t i = 0; i < size; ++i)
            next[i] = next[i] + strides[i] * stage.weight * slopes[i];
    }
    return next;
}

} // namespace phasescape
