#include "random_formulas.hpp"

#include "core/expression/derivative.hpp"
#include "core/expression/tape.hpp"

#include <gtest/gtest.h>

namespace phasescape {
namespace {

const Expression x = Expression::leaf(Op::Variable, 0);
const Expression y = Expression::leaf(Op::Variable, 1);

double valueAt(const Expression& expression, const Twin::Point& point) {
    const std::vector<Expression> leaves(point.begin(), point.end());
    const Expression value =
        substitute({&expression, 1}, std::span(leaves).first(3), std::span(leaves).last(2))[0];
    EXPECT_EQ(value.op(), Op::Constant);
    return value.constant();
}

double centralDifference(const Twin& twin, Twin::Point point, std::size_t slot) {
    constexpr double step = 1e-6;
    point[slot] += step;
    const double above = twin.value(point);
    point[slot] -= 2 * step;
    return (above - twin.value(point)) / (2 * step);
}

TEST(Expression, FoldsToTheValueOfPlainArithmetic) {
    RandomFormulas random(1);
    for (int trial = 0; trial < 500; ++trial) {
        const Twin twin = random.formula(4);
        const Twin::Point point = random.point();
        ASSERT_NEAR(valueAt(twin.expression, point), twin.value(point), 1e-12) << "trial " << trial;
    }
}

TEST(Derivative, MatchesFiniteDifferences) {
    RandomFormulas random(2);
    for (int trial = 0; trial < 500; ++trial) {
        const Twin twin = random.formula(3);
        const Twin::Point point = random.point();
        std::vector<Expression> slopes = jacobian({&twin.expression, 1}, 3);
        slopes.push_back(derivatives({&twin.expression, 1}, Expression::leaf(Op::Uniform, 0))[0]);
        for (std::size_t slot = 0; slot < slopes.size(); ++slot)
            ASSERT_NEAR(valueAt(slopes[slot], point), centralDifference(twin, point, slot), 1e-6)
                << "trial " << trial << ", slot " << slot;
    }
}

TEST(Derivative, JacobianGoesColumnByColumn) {
    const std::vector<Expression> entries = jacobian(std::vector{x + 2 * y, 3 * x}, 2);
    ASSERT_EQ(entries.size(), 4);
    EXPECT_TRUE(entries[0].is(1) && entries[1].is(3) && entries[2].is(2) && entries[3].is(0));
}

TEST(Derivative, OfAChainOfCellsIsSparseAndStopsAtItsBudget) {
    std::vector<Expression> rates;
    for (std::size_t i = 0; i < 1000; ++i)
        rates.push_back(3 * Expression::leaf(Op::Variable, (i + 1) % 1000) - Expression::leaf(Op::Variable, i));
    const std::vector<Partial> entries = sparseJacobian(rates, 10'000).value();
    ASSERT_EQ(entries.size(), 2000);
    for (const auto& [row, column, slope] : entries)
        ASSERT_TRUE(column == row ? slope.is(-1) : column == (row + 1) % 1000 && slope.is(3));
    EXPECT_FALSE(sparseJacobian(rates, 1000));
}

TEST(Derivative, OfAPowerIsFiniteAtAndBelowZero) {
    const Expression power = call(Op::Pow, x, Expression::leaf(Op::Uniform, 0));
    const Expression slope = derivatives({&power, 1}, x)[0];
    EXPECT_EQ(valueAt(slope, {-2, 0, 0, 3, 0}), 12);
    EXPECT_EQ(valueAt(slope, {0, 0, 0, 3, 0}), 0);
}

TEST(Derivative, OfARootOfARectifierIsZeroBelowTheThreshold) {
    const Expression rectified = call(Op::Select, call(Op::Less, x, 0), 0, x);
    const Expression exponent = Expression::leaf(Op::Uniform, 0);
    const std::vector roots{call(Op::Sqrt, rectified), call(Op::Pow, rectified, exponent)};
    for (const Expression& slope : derivatives(roots, x)) {
        EXPECT_EQ(valueAt(slope, {-1, 0, 0, 0.5, 0}), 0);
        EXPECT_EQ(valueAt(slope, {4, 0, 0, 0.5, 0}), 0.25);
    }
    EXPECT_EQ(valueAt(derivatives(roots, exponent)[1], {-1, 0, 0, 0.5, 0}), 0);
}

TEST(Tape, HoldsEqualPartsOnceAndArgumentsFirst) {
    const Tape tape(std::vector{call(Op::Sin, x + y) * y, call(Op::Sin, x + y)});
    EXPECT_EQ(tape.steps.size(), 5);
    for (std::size_t i = 0; i < tape.steps.size(); ++i)
        for (const std::size_t argument : tape.steps[i].arguments)
            EXPECT_LT(argument, i);
}

} // namespace
} // namespace phasescape
