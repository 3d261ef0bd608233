#include "textbook_systems.hpp"

#include "core/base/error.hpp"
#include "core/surveys/cobweb.hpp"
#include "core/surveys/sections.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace phasescape {
namespace {

using namespace textbook;
using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;
constexpr double pi = std::numbers::pi;

TEST(Sections, MeetTheWobbledCycleOnceATurn) {
    const Situation wobbled =
        situationOf("r'=r-r^3+sin(3*th)*sin(r)/2\nth'=1+sin(4*r)/2\ninit r=1\n@ dt=0.05\n", {{0, 2}, {-pi, pi}},
                    {false, true});
    const PoincareSection section = poincareSection(wobbled, 1, 0);
    ASSERT_GT(section.points.size(), 100U);
    for (std::size_t i = 1; i < section.points.size(); ++i) {
        ASSERT_THAT(section.points[i], Pointwise(DoubleNear(1e-6), {0.8779709, 0.0}));
        ASSERT_NEAR(section.times[i] - section.times[i - 1], 9.8179116, 1e-5);
    }
}

TEST(Sections, CountOnlyUpwardCrossings) {
    const PoincareSection section = poincareSection(hopf(), 1, 0.6);
    ASSERT_FALSE(section.points.empty());
    EXPECT_THAT(section.points, testing::Each(Pointwise(DoubleNear(1e-6), {0.8, 0.6})));
}

TEST(Sections, ThatAreNeverCrossedEndAndSaySo) {
    EXPECT_THAT(poincareSection(hopf(), 0, 5).note, HasSubstr("does not cross"));
    EXPECT_THAT(poincareSection(situationOf("x'=1+x^2\n", {{0, 1}}), 0, -1).note, HasSubstr("escapes"));
    std::stop_source stop;
    const PoincareSection partial =
        poincareSection(hopf(), 0, 0, stop.get_token(), [&](const auto&, double) { stop.request_stop(); });
    EXPECT_THAT(partial.note, HasSubstr("stopped"));
    EXPECT_FALSE(partial.points.empty());
}

TEST(Sections, AStroboscopeFreezesAForcedResponse) {
    const Situation forced = situationOf("par w=1.7\nx'=-x+cos(w*t)\n", {{-1, 1}});
    ASSERT_NEAR(forcingPeriod(forced).value_or(0), 2 * pi / 1.7, 1e-12);
    const PoincareSection section = stroboscopicSection(forced, 2 * pi / 1.7);
    ASSERT_FALSE(section.points.empty());
    EXPECT_THAT(section.points, testing::Each(Pointwise(DoubleNear(1e-6), {1 / (1 + 1.7 * 1.7)})));
    EXPECT_THROW(stroboscopicSection(forced, 0), InputError);
    EXPECT_THROW(stroboscopicSection(henon(), 1.5), InputError);
}

TEST(Sections, TheForcingPeriodCoversEveryTerm) {
    EXPECT_NEAR(forcingPeriod(situationOf("x'=sin(2*t)+cos(3*t+1)-sin(x)\n", {{}})).value_or(0), 2 * pi, 1e-12);
    EXPECT_FALSE(forcingPeriod(situationOf("x'=sin(t)+sin(sqrt(2)*t)\n", {{}})));
    EXPECT_FALSE(forcingPeriod(situationOf("x'=t*sin(t)\n", {{}})));
    EXPECT_FALSE(forcingPeriod(pendulum()));
    EXPECT_FALSE(mayHaveForcingPeriod(situationOf("par a=1\nx'=a*sin(t)+sin(sqrt(2)*t)\n", {{}})));
    EXPECT_TRUE(mayHaveForcingPeriod(situationOf("par w=1\nx'=sin(w*t)+sin(sqrt(2)*t)\n", {{}})));
}

TEST(Cobweb, AlternatesBetweenGraphAndDiagonal) {
    const Cobweb web = cobweb(with(logistic(), "r", 2), 2);
    const std::vector<std::array<double, 2>> expected{
        {0.3, 0.3}, {0.3, 0.42}, {0.42, 0.42}, {0.42, 0.4872}, {0.4872, 0.4872}};
    ASSERT_EQ(web.staircase.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i)
        EXPECT_THAT(web.staircase[i], Pointwise(DoubleNear(1e-12), expected[i]));
    for (const auto& [x, next] : web.graph)
        EXPECT_NEAR(next, 2 * x * (1 - x), 1e-12);
    EXPECT_THROW(cobweb(henon()), InputError);
}

} // namespace
} // namespace phasescape
