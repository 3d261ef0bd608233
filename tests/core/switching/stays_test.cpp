#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/switching/crowd.hpp"
#include "core/switching/fit.hpp"
#include "situations.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace phasescape {
namespace {

std::vector<Expression> signOf(const Situation& situation, double margin) {
    const Expression x = situation.dynamics->system().formula({"x"});
    return {x, -x, margin};
}

// From Python's statistics module, and a direct search for the greatest likelihood.
TEST(Stays, HaveTheStatisticsOfAnotherProgram) {
    const std::vector<Stays> blocks{{.complete = {{0, 1.2}, {1, 3.4}, {0, 2.2}, {1, 0.7}}},
                                    {.complete = {{0, 5.1}, {1, 2.9}, {0, 1.8}, {1, 4.0}}}};
    const StayStatistics all = statisticsOf(blocks);
    EXPECT_EQ(all.count, 8);
    EXPECT_NEAR(all.mean, 2.6625, 1e-12);
    EXPECT_NEAR(all.variation, 0.554888, 1e-6);
    EXPECT_NEAR(all.shape, 3.16847, 1e-4);
    EXPECT_NEAR(all.correlation, -0.144954, 1e-6);
    EXPECT_NEAR(statisticsOf(blocks, 1).mean, 2.75, 1e-12);
}

// The complete stays alone would have means of about 0.68 and 0.91.
TEST(Stays, ThatBlocksCutShortKeepTheirDistribution) {
    constexpr double length = 3;
    for (const int shape : {1, 4}) {
        std::vector<Stays> blocks(5000);
        std::uint64_t draws = 0;
        for (Stays& block : blocks)
            for (double time = 0; !block.cut;) {
                double duration = 0;
                for (int stage = 0; stage < shape; ++stage)
                    duration -= std::log(1 - random::uniform(3, draws++)) / shape;
                if (time + duration < length)
                    block.complete.push_back({0, duration});
                else
                    block.cut = {0, length - time};
                time += duration;
            }
        const StayStatistics found = statisticsOf(blocks);
        EXPECT_NEAR(found.mean, 1, 0.02);
        EXPECT_NEAR(found.variation, 1 / std::sqrt(shape), 0.03);
        EXPECT_NEAR(found.shape, shape, 0.04 * shape);
    }
}

TEST(Stays, ThatAreTooFewOrAllAlikeHaveNoGamma) {
    EXPECT_TRUE(std::isnan(statisticsOf({}).mean));
    EXPECT_TRUE(std::isnan(statisticsOf({{.cut = Stay{0, 2}}}).mean));
    EXPECT_TRUE(std::isnan(statisticsOf({{.complete = {{0, 2}}}}).variation));
    const std::vector<Stays> alike{{.complete = std::vector<Stay>(20, {0, 2})}};
    EXPECT_TRUE(std::isnan(statisticsOf(alike).shape));
    EXPECT_EQ(stayHistogram(alike, 5, 1, "s").curves.size(), 1);
}

TEST(Stays, MakeAHistogramWhoseAreaIsTheShareOnShow) {
    const Output output = stayHistogram({{.complete = {{0, 1}, {1, 2}, {0, 3}, {1, 30}}}}, 5, 1, "s");
    const std::vector<Point>& bars = output.curves[0].points;
    double area = 0;
    for (const Point& bar : bars)
        area += bar[1] * (bars[1][0] - bars[0][0]);
    EXPECT_NEAR(area, 0.75, 1e-12);
    EXPECT_NEAR(gammaDensity(1.5, 2, 2), 1.5 * std::exp(-1.5), 1e-14);
}

TEST(Crowd, DatesSwitchesBetweenItsLooks) {
    const Situation clock = situationOf("x'=y\ny'=-x\ninit x=1\n@ dt=0.02");
    Crowd crowd(clock, signOf(clock, 0.5), 3);
    crowd.advanceTo(5000);
    const std::vector<Stays> runs = crowd.stays();
    ASSERT_EQ(runs.size(), 3);
    ASSERT_GT(runs[2].complete.size(), 20);
    for (const Stay& stay : runs[2].complete)
        EXPECT_NEAR(stay.duration, std::numbers::pi, 1e-4);
}

// The mean time from one well to the other is 14.2777, by quadrature. A stay is such a passage with both ends
// moved back to the last crossing of the barrier, which leaves the mean as it is.
TEST(Crowd, StaysAsLongAsAPassageBetweenWellsTakes) {
    const Situation wells = situationOf("wiener w\nx'=x-x^3+sqrt(0.5)*w\ninit x=1\n@ meth=euler, dt=0.005");
    Crowd crowd(wells, signOf(wells, 2), 1024);
    // A run holds only about four stays, so the one that its end cuts short matters.
    crowd.advanceTo(12'000);
    EXPECT_NEAR(statisticsOf(crowd.stays()).mean, 14.28, 0.7);
    EXPECT_NEAR(crowd.shares()[0] + crowd.shares()[1], 1, 1e-9);
}

TEST(SwitchingModel, SaysWhyItCannotFit) {
    const Situation bare = situationOf("x'=-x\ninit x=1");
    EXPECT_THROW(SwitchingModel(bare, signOf(bare, 0.1)), InputError);
    const Situation still = situationOf("par noise=0, wander=0\nx'=1-x\ninit x=1");
    EXPECT_THROW(SwitchingModel(still, signOf(still, 0.1)).fit({100, 2, 0.5, 4, 0}), RunError);
}

} // namespace
} // namespace phasescape
