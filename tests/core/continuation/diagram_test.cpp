#include "continuation_models.hpp"
#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/continuation/diagram.hpp"

#include <gmock/gmock.h>

#include <numbers>

// Figures with no formula beside them are AUTO-07p's, from the benchmark.

namespace phasescape {
namespace {

using models::perceptualSwitching;
using std::numbers::pi;
using testing::Contains;
using testing::HasSubstr;

using Expected = std::vector<std::pair<std::string, double>>;

/// Exactly these bifurcations, and no change of stability anywhere else.
Diagram expectDiagram(const Situation& situation, std::size_t parameter, Interval range,
                      const Expected& expected, double tolerance = 1e-6) {
    Diagram diagram = bifurcationDiagram(situation, parameter, range);
    Expected found;
    for (const Bifurcation& point : diagram.bifurcations)
        found.emplace_back(spelling(point.kind), point.parameter);
    std::vector<testing::Matcher<Expected::value_type>> matchers;
    for (const auto& [kind, value] : expected)
        matchers.push_back(testing::Pair(kind, testing::DoubleNear(value, tolerance)));
    EXPECT_THAT(found, testing::ElementsAreArray(matchers));
    for (const Branch& branch : diagram.branches)
        for (std::size_t k = 1; k < branch.points.size(); ++k)
            if (branch.points[k].stable != branch.points[k - 1].stable) {
                EXPECT_THAT(found, Contains(testing::Pair(
                                       testing::_, testing::DoubleNear(branch.points[k].parameter, 1e-7))));
            }
    return diagram;
}

std::vector<Branch> cyclesOf(Diagram diagram) {
    std::erase_if(diagram.branches, [](const Branch& branch) { return !branch.isCycle; });
    return diagram.branches;
}

/// The flow whose radius grows at this rate, in terms of its square s, while the angle turns at rate 1.
Situation radial(const std::string& growth) {
    return situationOf("par a=0\ns=x^2+y^2\ng=" + growth + "\nx'=g*x-y\ny'=g*y+x", {{-2, 2}, {-2, 2}});
}

TEST(Diagram, FollowsTheSaddleNodeRoundItsFold) {
    const Diagram diagram =
        expectDiagram(situationOf("par r=0\nx'=r+x^2", {{-2, 2}}), 0, {-1, 1}, {{"fold", 0}});
    ASSERT_EQ(diagram.branches.size(), 1);
    for (const Branch::Sample& point : diagram.branches[0].points) {
        EXPECT_NEAR(point.parameter, -std::pow(point.state[0], 2), 1e-9);
        EXPECT_TRUE(point.stable == (point.state[0] < 0) || std::abs(point.state[0]) < 1e-6);
    }
}

TEST(Diagram, SwitchesToBranchesThatNoSeedMeets) {
    // The side branches span only 0.22 < r < 0.28.
    const Situation bubble = situationOf("par r=0\nx'=x*((r-0.22)*(0.28-r)-x^2)", {{-0.1, 0.1}});
    const Diagram diagram = expectDiagram(bubble, 0, {0, 1}, {{"branch", 0.22}, {"branch", 0.28}});
    Interval reached = Interval::none();
    for (const Branch& branch : diagram.branches)
        for (const Branch::Sample& point : branch.points)
            reached.include(point.state[0]);
    EXPECT_NEAR(reached.from, -0.03, 1e-4);
    EXPECT_NEAR(reached.to, 0.03, 1e-4);
}

TEST(Diagram, FindsRandomPitchforksAndTheirImperfectFolds) {
    const Situation cubic = situationOf("par r=0, h=0, c=0\nx'=h+r*(x-c)-(x-c)^3\ny'=x-y", {{-2, 2}, {-2, 2}});
    for (std::uint64_t trial = 0; trial < 60; ++trial) {
        SCOPED_TRACE(trial);
        const auto draw = [trial](std::uint64_t k) { return random::uniform(trial, k); };
        const Situation shifted = with(cubic, 2, draw(0) - 0.5);
        const Interval range{-0.1 - draw(1), 0.5 + draw(2)};
        EXPECT_EQ(expectDiagram(shifted, 0, range, {{"branch", 0}}).branches.size(), 2);
        const double h = std::pow(10, -1.5 - 2.5 * draw(3));
        EXPECT_EQ(
            expectDiagram(with(shifted, 1, h), 0, range, {{"fold", 3 * std::cbrt(h * h / 4)}}).branches.size(),
            2);
    }
}

TEST(Diagram, ShowsBistabilityWhoseFoldsAreOutOfRange) {
    const Situation cubic = situationOf("par h=0\nx'=h+x-x^3", {{-2, 2}});
    EXPECT_EQ(expectDiagram(cubic, 0, {-0.2, 0.2}, {}).branches.size(), 3);
}

TEST(Diagram, ClosesIsolas) {
    const Diagram rest = expectDiagram(situationOf("par p=0\nx'=0.09-x^2-(p-0.1)^2", {{-1, 1}}), 0, {-1, 1},
                                       {{"fold", -0.2}, {"fold", 0.4}});
    ASSERT_EQ(rest.branches.size(), 1);
    EXPECT_EQ(rest.branches[0].endings[1], Ending::Closed);
    const Expected folds{{"cycle-fold", -0.2}, {"cycle-fold", 0.4}};
    EXPECT_EQ(cyclesOf(expectDiagram(radial("0.09-(s-1)^2-(a-0.1)^2"), 0, {-1, 1}, folds)).size(), 1);
}

TEST(Diagram, TurnsTheCornersOfAKinkedBranch) {
    const Situation kinked = situationOf("par p=0\nx'=p-x+2*max(-0.3,min(x,0.3))", {{-2, 2}});
    EXPECT_EQ(expectDiagram(kinked, 0, {-1, 1}, {{"fold", -0.3}, {"fold", 0.3}}, 1e-5).branches.size(), 1);
}

TEST(Diagram, KeepsABranchThatCannotGoOnAndSaysWhy) {
    const Diagram diagram = expectDiagram(situationOf("par p=0\nx'=p-sqrt(x)", {{-1, 1}}), 0, {-1, 1}, {});
    ASSERT_EQ(diagram.branches.size(), 1);
    EXPECT_NEAR(diagram.branches[0].points[0].parameter, 0, 1e-2);
    EXPECT_EQ(diagram.branches[0].endings[0], Ending::Stalled);
    EXPECT_EQ(diagram.branches[0].endings[1], Ending::EndOfRange);
}

TEST(Diagram, LeavesAHopfPointInEitherDirection) {
    for (const double sign : {1.0, -1.0}) {
        const Diagram diagram = expectDiagram(radial(sign > 0 ? "a-s" : "a+s"), 0, {-1, 1}, {{"hopf", 0}});
        EXPECT_EQ(spelling(diagram.bifurcations.at(0).criticality), sign > 0 ? "supercritical" : "subcritical");
        const std::vector<Branch> cycles = cyclesOf(diagram);
        ASSERT_EQ(cycles.size(), 1);
        EXPECT_NEAR(cycles[0].points.back().parameter, sign, 1e-6);
        for (const Branch::Sample& point : cycles[0].points) {
            EXPECT_NEAR(std::pow(point.maximum[0], 2), sign * point.parameter, 1e-5);
            EXPECT_NEAR(point.period, 2 * pi, 1e-6);
            EXPECT_EQ(point.stable, sign > 0);
        }
    }
}

TEST(Diagram, TellsCriticalityFromQuadraticTermsToo) {
    // The planar formula of Guckenheimer and Holmes gives 16 l = 6 c + 2 q for these terms.
    const Situation planar =
        situationOf("par a=0, c=0, q=0\nx'=a*x-y+c*x^3+x^2+q*x*y\ny'=x+a*y", {{-0.2, 0.2}, {-0.3, 0.3}});
    for (std::uint64_t trial = 0; trial < 10; ++trial) {
        const double c = random::uniform(trial, 0) - 0.5;
        const double q = 4 * random::uniform(trial, 1) - 2;
        const Diagram diagram = expectDiagram(with(with(planar, 1, c), 2, q), 0, {-1e-4, 1e-4}, {{"hopf", 0}});
        EXPECT_EQ(spelling(diagram.bifurcations.at(0).criticality),
                  3 * c + q < 0 ? "supercritical" : "subcritical");
    }
}

TEST(Diagram, FindsAFoldOfCyclesWithOrWithoutItsHopfPoint) {
    expectDiagram(radial("a+s-s^2"), 0, {-0.5, 0.5}, {{"cycle-fold", -0.25}, {"hopf", 0}});
    expectDiagram(radial("a+s-s^2"), 0, {-0.5, -0.1}, {{"cycle-fold", -0.25}});
}

TEST(Diagram, MarksNothingAlongCentresOrNeutralSaddles) {
    const Situation predators = situationOf("par a=1\nx'=x*(a-y)\ny'=y*(x-1)\ninit x=2, y=1", {{0, 4}, {0, 4}});
    EXPECT_TRUE(cyclesOf(expectDiagram(predators, 0, {0.5, 2}, {})).empty());
    expectDiagram(situationOf("par a=0\nx'=y\ny'=x+a*y", {{-1, 1}, {-1, 1}}), 0, {-1, 1}, {});
    const double fold = 2 / std::sqrt(27);
    expectDiagram(situationOf("par a=0\nx'=y\ny'=a+x-x^3", {{-2, 2}, {-2, 2}}), 0, {-1, 1},
                  {{"fold", -fold}, {"fold", fold}});
}

TEST(Diagram, FindsTorusBifurcations) {
    const Situation pair = situationOf("par a=0\ns=1-x^2-y^2\nq=a-s^2-u^2-w^2\nx'=x*s-y\ny'=y*s+x\n"
                                       "u'=u*q-1.3*w\nw'=w*q+1.3*u\ninit x=1",
                                       {{-2, 2}, {-2, 2}, {-2, 2}, {-2, 2}});
    expectDiagram(pair, 0, {-0.5, 0.5}, {{"torus", 0}});
}

TEST(Diagram, OfMorrisLecarInItsThreeRegimes) {
    const Expected hopf{
        {"cycle-fold", 88.2932505}, {"hopf", 93.8576184}, {"hopf", 212.018816}, {"cycle-fold", 216.899801}};
    EXPECT_EQ(expectDiagram(models::morrisLecar(), 0, {0, 300}, hopf).branches.size(), 2);
    expectDiagram(models::morrisLecarClassOne(), 0, {-30, 60}, {{"fold", -9.94903932}, {"snic", 39.9631531}});
    expectDiagram(with(models::morrisLecarClassOne(), 1, 0.23), 0, {-30, 150},
                  {{"fold", -9.94903932},
                   {"homoclinic", 35.0067342},
                   {"hopf", 36.3162175},
                   {"fold", 39.9631531},
                   {"cycle-fold", 40.593352}},
                  1e-4);
}

TEST(Diagram, DoesNotDependOnTheRangeOrTheBox) {
    Situation model = models::morrisLecar();
    for (std::uint64_t trial = 0; trial < 12; ++trial) {
        SCOPED_TRACE(trial);
        const auto draw = [trial](std::uint64_t k) { return random::uniform(trial, k); };
        model.box = {{-65 - 100 * draw(0), 40 + 100 * draw(1)}, {-draw(2), 0.6 + draw(3)}};
        expectDiagram(model, 0, {85 - 100 * draw(4), 220 + 300 * draw(5)},
                      {{"cycle-fold", 88.2932505},
                       {"hopf", 93.8576184},
                       {"hopf", 212.018816},
                       {"cycle-fold", 216.899801}},
                      1e-5);
    }
}

TEST(Diagram, PassesThroughTheCanardsOfFitzHughNagumo) {
    // The trace vanishes at v^2 = 1 - 0.064, and the model is symmetric about i = 0.875.
    const double v = std::sqrt(0.936);
    const double hopf = 0.875 - v / 4 - v * v * v / 3;
    const Expected expected{
        {"cycle-fold", 0.3241785}, {"hopf", hopf}, {"hopf", 1.75 - hopf}, {"cycle-fold", 1.4258215}};
    EXPECT_EQ(cyclesOf(expectDiagram(models::fitzHughNagumo(), 0, {0, 2}, expected)).size(), 1);
}

// The folds are where runs of a plain RK4 program cease to oscillate, and the Hopf points are Routh and
// Hurwitz's.
TEST(Diagram, FindsTheFoldsInTheCanardExplosionsOfTheOregonator) {
    const Situation oregonator =
        situationOf("par f=1\nx'=(0.0008*y-x*y+x*(1-x))/0.04\ny'=(f*z-0.0008*y-x*y)/0.0004\n"
                    "z'=x-z\ninit x=0.1, y=0.1, z=0.1",
                    {{0, 1}, {0, 400}, {0, 0.6}});
    const Diagram diagram = expectDiagram(
        oregonator, 0, {0.3, 3},
        {{"cycle-fold", 0.5126444}, {"hopf", 0.5226138}, {"hopf", 2.2539032}, {"cycle-fold", 2.3092795}}, 2e-6);
    EXPECT_EQ(diagram.incomplete, "");
    ASSERT_EQ(cyclesOf(diagram).size(), 1);
    EXPECT_THAT(cyclesOf(diagram)[0].endings, testing::Each(Ending::AtHopf));
}

TEST(Diagram, OfHodgkinHuxley) {
    // AUTO misses the two period doublings on the unstable cycles between the upper folds.
    Diagram diagram = bifurcationDiagram(models::hodgkinHuxley(), 0, {0, 200});
    std::erase_if(diagram.bifurcations, [](const Bifurcation& point) {
        return point.kind == BifurcationKind::PeriodDoubling &&
               Interval{7.8423, 7.9178}.contains(point.parameter);
    });
    const std::array expected{6.2603213, 7.8423471, 7.9177855, 9.775438, 154.522434};
    ASSERT_EQ(diagram.bifurcations.size(), expected.size());
    for (std::size_t k = 0; k < expected.size(); ++k) {
        EXPECT_EQ(spelling(diagram.bifurcations[k].kind), k < 3 ? "cycle-fold" : "hopf");
        EXPECT_NEAR(diagram.bifurcations[k].parameter, expected[k], 1e-5);
    }
}

TEST(Diagram, OfTheBrusselatorAndLorenz) {
    expectDiagram(with(models::brusselator(), 1, 1.5), 0, {0, 5}, {{"hopf", 1 + 1.5 * 1.5}});
    expectDiagram(models::lorenz(), 0, {0, 30},
                  {{"branch", 1}, {"homoclinic", 13.9265574}, {"hopf", 470. / 19}, {"hopf", 470. / 19}}, 1e-5);
}

TEST(Diagram, FollowsRotationsOfAnAngle) {
    const Situation phase = situationOf("par p=2\nx'=p-sin(x)", {{-pi, pi}}, {true});
    const std::vector<Branch> cycles = cyclesOf(expectDiagram(phase, 0, {0, 2}, {{"snic", 1}}));
    ASSERT_EQ(cycles.size(), 1);
    for (const Branch::Sample& point : std::span(cycles[0].points).subspan(1))
        EXPECT_NEAR(point.period * std::sqrt(point.parameter * point.parameter - 1), 2 * pi, 1e-4);
    // Melnikov's method puts the loop at a torque of 4 damping frequency / pi, for weak damping.
    const Situation pendulum = situationOf("par f=0\nx'=y\ny'=f-9*sin(x)-y/5", {{-pi, pi}, {-12, 12}}, {true});
    expectDiagram(pendulum, 0, {0, 12}, {{"homoclinic", 2.4 / pi}, {"fold", 9}}, 2e-3);
}

TEST(Diagram, FollowsTheDoublingsOfMaps) {
    const std::string doubling = "period-doubling";
    const Diagram logistic = expectDiagram(
        situationOf("par r=3\nx(t+1)=r*x*(1-x)\ninit x=0.3\n@ meth=discrete", {{0, 1}}), 0, {0.5, 3.569},
        {{"branch", 1},
         {doubling, 3},
         {doubling, 3.449489743},
         {doubling, 3.544090360},
         {doubling, 3.564407266},
         {doubling, 3.568759420}});
    EXPECT_EQ(logistic.branches.size(), 1 + 1 + 2 + 4 + 8 + 16 + 32);
    EXPECT_EQ(logistic.incomplete, "");
    const Diagram chaos = bifurcationDiagram(
        situationOf("par r=3\nx(t+1)=r*x*(1-x)\ninit x=0.3\n@ meth=discrete", {{0, 1}}), 0, {3.5, 3.57});
    EXPECT_THAT(chaos.incomplete, HasSubstr("a cascade is followed no further"));
    const Situation henon =
        situationOf("par a=1\nx(t+1)=1-a*x^2+y\ny(t+1)=0.3*x\n@ meth=discrete", {{-2, 2}, {-1, 1}});
    expectDiagram(henon, 0, {-0.2, 1},
                  {{"fold", -0.49 / 4}, {doubling, 0.49 * 3 / 4}, {doubling, 0.49 + 1.69 / 4}});
}

TEST(Diagram, ShowsWherePerceptualAlternationBeginsAndEnds) {
    expectDiagram(perceptualSwitching(), 0, {0.02, 0.4}, {{"hopf", 2. / 9}});
    // The fused state and both winners meet an arc of equilibria at B = 1 + A.
    expectDiagram(perceptualSwitching(), 1, {1, 3},
                  {{"hopf", 3.25 / 1.9}, {"branch", 2.5}, {"branch", 2.5}, {"branch", 2.5}});
    expectDiagram(perceptualSwitching(), 2, {0, 0.3},
                  {{"hopf", 0.171051}, {"cycle-fold", 0.2357}, {"branch", 0.25}}, 1e-4);
}

TEST(Diagram, ListsEachMirrorImageOnce) {
    const Expected hopfs(4, {"hopf", 2. / 9});
    EXPECT_EQ(cyclesOf(expectDiagram(perceptualSwitching({-1, 1}), 0, {0.1, 0.4}, hopfs)).size(), 4);
}

TEST(Diagram, StopsWhenAskedAndSaysSo) {
    std::stop_source source;
    source.request_stop();
    const Diagram diagram = bifurcationDiagram(models::morrisLecar(), 0, {0, 300}, source.get_token());
    EXPECT_TRUE(diagram.branches.empty());
    EXPECT_THAT(diagram.incomplete, HasSubstr("cancelled"));
}

TEST(Diagram, ReturnsPartOfAnEndlessPicture) {
    const Diagram diagram =
        bifurcationDiagram(situationOf("par p=0\nx'=sin(200*x)+p/2", {{-4, 4}}), 0, {-1, 1});
    EXPECT_GT(diagram.branches.size(), 100);
    EXPECT_THAT(diagram.incomplete, HasSubstr("branches"));
}

TEST(Diagram, RefusesWhatItCannotContinue) {
    EXPECT_THROW(bifurcationDiagram(radial("a"), 0, {1, 1}), InputError);
    EXPECT_THROW(bifurcationDiagram(radial("a"), 1, {0, 1}), InputError);
    EXPECT_THROW(bifurcationDiagram(radial("a+sin(t)"), 0, {0, 1}), InputError);
    std::string large = "par a=0\n";
    for (int i = 0; i < 25; ++i)
        large += "x" + std::to_string(i) + "'=a\n";
    EXPECT_THROW(bifurcationDiagram(situationOf(large, std::vector<Interval>(25)), 0, {0, 1}), InputError);
}

} // namespace
} // namespace phasescape
