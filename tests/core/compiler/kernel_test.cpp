#include "random_formulas.hpp"

#include "core/compiler/kernel.hpp"

#include <gtest/gtest.h>

namespace phasescape {
namespace {

const Expression x = Expression::leaf(Op::Variable, 0);
const Expression y = Expression::leaf(Op::Variable, 1);

std::vector<Lanes> everyShape() {
    std::vector<Lanes> shapes;
    // With AVX2, LLVM splits the vectors of AVX-512 in two.
    for (std::size_t width = 1; width <= (widestVector() == 2 ? 2 : 8); width *= 2)
        shapes.push_back({width, 1});
    shapes.push_back({widestVector(), 2});
    return shapes;
}

void expectPlainArithmetic(std::uint64_t seed, std::size_t formulas, Lanes shape) {
    constexpr std::size_t lanes = 32;
    RandomFormulas random(seed);
    std::vector<Twin> twins;
    std::vector<Expression> expressions;
    while (twins.size() < formulas)
        expressions.push_back(twins.emplace_back(random.formula(3)).expression);
    const Twin::Point shared = random.point();
    std::vector<Twin::Point> points(lanes, shared);
    std::vector<double> variables(3 * lanes);
    for (std::size_t i = 0; i < variables.size(); ++i)
        variables[i] = points[i % lanes][i / lanes] = random.point()[0];
    std::vector<double> results(formulas * lanes);
    Kernel(expressions, shape)({.uniforms = &shared[3],
                                .variables = variables.data(),
                                .results = results.data(),
                                .stride = lanes,
                                .end = lanes});
    for (std::size_t i = 0; i < results.size(); ++i)
        ASSERT_NEAR(results[i], twins[i / lanes].value(points[i % lanes]), 1e-11)
            << "formula " << i / lanes << " at width " << shape.width;
}

TEST(Kernel, AgreesWithPlainArithmeticAtEveryWidth) {
    for (const Lanes shape : everyShape())
        expectPlainArithmetic(shape.count(), 60, shape);
}

TEST(Kernel, AgreesWithPlainArithmeticWhenTooLargeToCompile) {
    expectPlainArithmetic(1, Kernel::mostCompiled / 3, {widestVector(), 1});
}

TEST(Kernel, FeedsItsResultsBackWhenItIterates) {
    const Expression total = Expression::leaf(Op::Variable, 2) + Expression::leaf(Op::Iteration);
    const std::vector results{y, x + y, total};
    for (const Kernel& kernel : {Kernel(results), Kernel::interpreted(results)}) {
        std::array<double, 3> state{0, 1, 0};
        kernel({.variables = state.data(), .results = state.data(), .firstIteration = 1, .iterations = 10});
        EXPECT_EQ(state, (std::array<double, 3>{55, 89, 55})); // Two Fibonacci numbers, and 1 + ... + 10.
    }
}

TEST(Kernel, GivesEveryLaneWhatDependsOnTheIterationAlone) {
    const Expression phase = call(Op::Fmod, Expression::leaf(Op::Iteration), 5);
    for (const Lanes shape : everyShape()) {
        std::vector<double> values(2 * shape.count(), 1);
        Kernel(std::vector{x + phase * phase}, shape)(
            {.variables = values.data(), .results = values.data(), .end = values.size(), .firstIteration = 13});
        EXPECT_EQ(values, std::vector<double>(values.size(), 10));
    }
}

TEST(Kernel, LeavesOtherLanesAlone) {
    const std::size_t width = widestVector();
    std::vector<double> values(3 * width, 1);
    Kernel(std::vector{x + 1}, {width, 1})({.variables = values.data(),
                                            .results = values.data(),
                                            .stride = values.size(),
                                            .begin = width,
                                            .end = 2 * width});
    for (std::size_t i = 0; i < values.size(); ++i)
        EXPECT_EQ(values[i], i / width == 1 ? 2 : 1);
}

TEST(Kernel, DrawsTheSameUniformNumbersAtEveryWidth) {
    constexpr std::size_t lanes = 1 << 14;
    const std::vector channels{Expression::leaf(Op::Random, 0), Expression::leaf(Op::Random, 1)};
    const auto drawn = [](const Kernel& kernel) {
        std::vector<double> values(2 * lanes);
        kernel({.results = values.data(), .stride = lanes, .end = lanes, .firstIteration = 3, .randomKey = 7});
        return values;
    };
    const std::vector<double> values = drawn(Kernel::interpreted(channels));
    for (const Lanes shape : everyShape())
        EXPECT_EQ(drawn(Kernel(channels, shape)), values);
    double mean = 0;
    double product = 0;
    for (std::size_t i = 0; i < lanes; ++i) {
        ASSERT_TRUE(values[i] > 0 && values[i] <= 1);
        mean += values[i] / lanes;
        product += values[i] * values[lanes + i] / lanes;
    }
    EXPECT_NEAR(mean, 0.5, 0.01); // About four standard errors.
    EXPECT_NEAR(product, 0.25, 0.007);
}

} // namespace
} // namespace phasescape
