#include "core/base/random.hpp"
#include "core/compiler/kernel.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace phasescape {
namespace {

using Limits = std::numeric_limits<double>;

/// Every size of number with either sign, the usual ones densely, and the edges of each function.
std::vector<double> hardArguments() {
    std::vector<double> values{0,
                               Limits::infinity(),
                               Limits::quiet_NaN(),
                               Limits::min(),
                               Limits::max(),
                               1,
                               709.78,
                               709.79,
                               710.4,
                               710.5,
                               745.1,
                               745.2,
                               M_PI,
                               M_PI / 2,
                               Limits::denorm_min()};
    for (std::uint64_t i = 0; values.size() < 1 << 14; ++i) {
        const double chance = random::uniform(1, i);
        values.insert(values.end(), {std::exp2(2090 * chance - 1070), std::exp2(60 * chance - 20), 750 * chance,
                                     7 * chance, 1 + (chance - 0.5) / 100});
    }
    values.resize(1 << 14);
    for (std::size_t i = 0; i < 1 << 14; ++i)
        values.push_back(-values[i]);
    return values;
}

TEST(VectorFunctions, AreWithinFourUnitsInTheLastPlace) {
    const std::vector<double> arguments = hardArguments();
    using Exact = long double (*)(long double);
    for (const auto& [op, exact] : std::initializer_list<std::pair<Op, Exact>>{{Op::Exp, ::expl},
                                                                               {Op::Log, ::logl},
                                                                               {Op::Sin, ::sinl},
                                                                               {Op::Cos, ::cosl},
                                                                               {Op::Cosh, ::coshl},
                                                                               {Op::Tanh, ::tanhl}}) {
        std::vector<double> results(arguments.size());
        Kernel(std::vector{call(op, Expression::leaf(Op::Variable))}, {widestVector(), 1})(
            {.variables = arguments.data(), .results = results.data(), .end = arguments.size()});
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            const double x = arguments[i];
            const auto expected = static_cast<double>(exact(x));
            const auto where = [&, op = op] {
                return testing::Message() << libraryFunction(op)->name << " of " << x;
            };
            if (op == Op::Cosh && std::abs(x) > 709 && std::isfinite(expected))
                continue; // It may overflow a little early.
            if (std::isnan(expected))
                ASSERT_TRUE(std::isnan(results[i])) << where();
            else if (op == Op::Exp && expected < 3.4e-308)
                ASSERT_NEAR(results[i], expected, x < -746 ? 0 : 3.4e-308) << where();
            else if ((op == Op::Sin || op == Op::Cos) && std::abs(x) > 1e12)
                ASSERT_LE(std::abs(results[i]), 1) << where();
            else
                ASSERT_DOUBLE_EQ(results[i], expected) << where();
        }
    }
}

TEST(VectorFunctions, UseNoWiderInstructionsThanWereAskedFor) {
    const char* limit = std::getenv("PHASESCAPE_INSTRUCTIONS");
    if (limit == nullptr)
        GTEST_SKIP();
    const bool isSse = std::string_view(limit) == "sse2";
    EXPECT_EQ(widestVector(), isSse ? 2 : std::string_view(limit) == "avx2" ? 4 : 8);
    // Only a fused multiply-add keeps the last term of (1 + e)(1 - e) - 1.
    const Expression x = Expression::leaf(Op::Variable);
    std::array value{0x1p-30};
    Kernel(std::vector{(1 + x) * (1 - x) - 1})({}, value, value);
    EXPECT_EQ(value[0], isSse ? 0 : -0x1p-60);
}

} // namespace
} // namespace phasescape
