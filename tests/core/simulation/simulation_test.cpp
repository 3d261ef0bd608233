#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/simulation/simulation.hpp"

#include <gmock/gmock.h>

namespace phasescape {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

Simulation started(const Scene& scene) {
    Simulation simulation(std::make_shared<Scene>(scene));
    simulation.fitRanges();
    simulation.restart();
    return simulation;
}

Simulation started(const std::string& equations) {
    return started(sceneFromEquations({equations}));
}

/// Ditzinger and Haken's model of two percepts that tire.
Scene switching(const std::string& method) {
    Scene scene = sceneFromEquations({"par g=0.1\nx'=x*(l-1.5*x^2-2*y^2)\ny'=y*(m-2*x^2-1.5*y^2)\n"
                                      "l'=g*(1-l-x^2)\nm'=g*(1-m-y^2)\ninit x=1,y=0.1,l=1,m=1\n@ meth=" +
                                      method});
    scene.percepts = {{"first", {"abs(x)"}}, {"second", {"abs(y)"}}};
    return scene;
}

TEST(Simulation, ReproducesTheSwitchingOfTwoPercepts) {
    for (const char* method : {"rungekutta", "83dp"}) {
        Simulation simulation = started(switching(method));
        simulation.advanceTo(50);
        EXPECT_THAT(simulation.state(),
                    Pointwise(DoubleNear(1e-6), {0.1367399, 0.6229012, 0.9595711, 0.6113970}));
        simulation.advanceTo(1000);
        const std::vector<Period>& periods = simulation.periods();
        EXPECT_NEAR(periods.at(1).start, 25.366884, 1e-5);
        EXPECT_NEAR(periods.back().start - periods[periods.size() - 2].start, 30.961650, 1e-5);
    }
}

TEST(Simulation, InterpolatesBetweenTicksWithoutLeavingThem) {
    Simulation often = started("x'=-x\ninit x=1\naux twice=2*x+t");
    Simulation once = often;
    for (int frame = 1; frame <= 100; ++frame) {
        const double t = 0.0137 * frame;
        often.advanceTo(t);
        ASSERT_THAT(often.row(), Pointwise(DoubleNear(1e-7), {t, std::exp(-t), 2 * std::exp(-t) + t}));
    }
    once.advanceTo(often.time());
    EXPECT_EQ(once.row(), often.row());
}

TEST(Simulation, KeepsOneWindowOfHistory) {
    Simulation simulation = started("x'=1\n@ total=10,dt=0.5");
    simulation.advanceTo(100);
    const History& history = simulation.history();
    EXPECT_NEAR(history[0][0], 90, 0.5);
    EXPECT_THAT(history[history.size() - 1], Pointwise(DoubleNear(1e-9), {100, 100}));
}

TEST(Simulation, FitsRangesAroundTheRun) {
    const Interval range = *started("x'=y\ny'=-x\ninit x=3").variables()[1].range;
    EXPECT_TRUE(range.contains(-3) && range.contains(3) && range.length() < 9);
}

TEST(Simulation, RepeatsANoisyRunForItsSeedAlone) {
    const auto end = [](Simulation& simulation) {
        simulation.restart();
        simulation.advanceTo(5);
        return simulation.state();
    };
    Simulation first = started("wiener w\nx'=w\n@ seed=1");
    Simulation second = started("wiener w\nx'=w\n@ seed=2");
    EXPECT_EQ(end(first), end(first));
    EXPECT_NE(end(first), end(second));
}

TEST(Simulation, CanGoOnAfterItDiverges) {
    Simulation simulation = started("x'=x^2\ninit x=1");
    EXPECT_THROW(simulation.advanceTo(5), RunError);
    EXPECT_NEAR(simulation.time(), 1, 0.11);
    simulation.setState(std::array{-1.0});
    simulation.advanceTo(simulation.time() + 1);
    EXPECT_THAT(simulation.state(), ElementsAre(DoubleNear(-0.5, 1e-6)));
}

// Each tick takes thousands of steps, which is too few to end the run itself.
TEST(Simulation, CutsShortAnOrbitThatIsTooCostlyToFollow) {
    Simulation simulation = started("par k=1\nx'=k*y\ny'=-k*x\ninit x=1\n@ meth=83dp,total=1000,dt=1");
    EXPECT_EQ(simulation.orbit({1, 0}).size(), 1001);
    simulation.setParameter(0, 1000);
    EXPECT_THAT(simulation.orbit({1, 0}).size(), testing::AllOf(testing::Gt(1), testing::Lt(100)));
}

TEST(Simulation, ResumesAStiffRunWithinItsTolerance) {
    const std::string stiff = "x'=-1e4*(x-cos(t))-sin(t)\ninit x=1\n@ meth=cvode";
    Simulation original = started(stiff);
    original.advanceTo(3);
    State::Entries entries;
    State saving = State::savingTo(entries);
    original.keep(saving);
    Simulation resumed = started(stiff);
    State restoring = State::restoringFrom(entries);
    resumed.keep(restoring);
    EXPECT_EQ(resumed.row(), original.row());
    resumed.advanceTo(6);
    EXPECT_NEAR(resumed.state()[0], std::cos(6), 1e-8);
}

TEST(Simulation, OutputsSeeDelaysAndTheNoiseOfTheComingStep) {
    Simulation delayed = started("x'=1\nx(0)=-t\naux y=delay(x^2+t,2)");
    delayed.advanceTo(1.23);
    EXPECT_NEAR(delayed.row()[2], 0.77 * 0.77 - 0.77, 1e-12);
    delayed.advanceTo(5.01);
    EXPECT_NEAR(delayed.row()[2], 3.01 * 3.01 + 3.01, 1e-12);

    Simulation noisy = started("wiener w\nx'=w\naux next=x+w/4\n@ dt=0.25");
    const double announced = noisy.row()[2];
    noisy.advanceTo(0.25);
    EXPECT_NEAR(noisy.state()[0], announced, 1e-14);
}

TEST(Simulation, ARestartUndoesWhatEventsDidToParameters) {
    Simulation simulation = started("par a=1\nx'=a\nglobal 1 t-1 {a=0}");
    for (int run = 0; run < 2; ++run, simulation.restart()) {
        simulation.advanceTo(3);
        EXPECT_NEAR(simulation.state()[0], 1, 1e-12);
    }
}

TEST(Simulation, AParameterThatSetsASizeHasNoSliderAndCannotChange) {
    Simulation simulation = started("par n=3,k=1\nx'=sum(1,n)of(k)");
    EXPECT_THAT(namesOf(simulation.scene().sliders), ElementsAre("k"));
    EXPECT_THROW(simulation.setParameter(0, 4), InputError);
}

TEST(Simulation, UsesTheSystemThatAnEditHasReadUnlessTheTextHasChangedSince) {
    Scene original = sceneFromEquations({"x'=1"});
    original.isBare = false;
    Scene edited = withEquations(original, {"x'=2"});
    EXPECT_EQ(started(edited).system().scope, edited.system().scope);
    edited.equations.text = "x'=3";
    EXPECT_TRUE(started(edited).system().states[0].rate.is(3));
}

TEST(SceneFromEquations, GivesSlidersRoundRangesThatAvoidDividingByZero) {
    const Scene scene = sceneFromEquations(
        {"par i=1,g=36,e=-0.7,c=20,z=0\nx'=(i+z-g*(x-e))/(2*c)\nset s {z=8}\n@ parmin=-3,parmax=4"});
    std::vector<Interval> ranges;
    for (const Slider& slider : scene.sliders)
        ranges.push_back(slider.range);
    EXPECT_EQ(ranges, (std::vector<Interval>{{-3, 4}, {0, 100}, {-2, 0}, {2, 50}, {-1, 8}}));
}

TEST(SceneFromEquations, TakesItsAxesFromTheFile) {
    const std::string model = "x'=1\ny'=1\nz'=1\nw'=1\naux e=x\n";
    const Scene flat = sceneFromEquations({model + "@ xp=Z,yp=e,xlo=1,xhi=2,fold=w"});
    EXPECT_THAT(flat.views.at(0).axes, ElementsAre("z", "e"));
    EXPECT_EQ(flat.variables.at(findNamed(flat.variables, "z").value()).range, (Interval{1, 2}));
    EXPECT_TRUE(flat.variables.at(findNamed(flat.variables, "w").value()).isAngle);
    const Scene solid = sceneFromEquations({model + "@ axes=3d,xp=w,yp=y,zp=z,xmin=-9,xmax=9,xlo=-1,xhi=1"});
    EXPECT_THAT(solid.views.at(0).axes, ElementsAre("w", "y", "z"));
    EXPECT_EQ(solid.variables.at(0).range, (Interval{-9, 9}));
    EXPECT_THAT(sceneFromEquations({model + "@ yp=w,yp2=e"}).views.back().series, ElementsAre("w", "e"));
}

TEST(SceneFromEquations, TurnsSetsAndCommentActionsIntoLinkedPresets) {
    const Scene scene = sceneFromEquations({"par a=1,b=1\nx'=a*b\nset fast {a=5,x=2}\n\" {a=2} First\n"
                                            "\" {b=3} see [this](http://x) <b>\nset a)b {b=0}"});
    ASSERT_THAT(namesOf(scene.presets), ElementsAre("fast", "preset-2", "preset-3", "preset-4"));
    EXPECT_TRUE(scene.presets[0].restarts && !scene.presets[1].restarts);
    EXPECT_THAT(namesOf(scene.presets[2].settings), ElementsAre("a", "b"));
    EXPECT_THAT(scene.lesson, testing::HasSubstr(R"([b \= 3](#preset-3) see \[this\]\(http\:\/\/x\) \<b\>)"));
    EXPECT_THAT(scene.lesson, testing::HasSubstr(R"([fast](#fast), [a\)b](#preset-4))"));
}

TEST(PerceptLog, CountsASwitchOnlyPastTheMarginAndDatesItToTheCrossing) {
    PerceptLog log;
    double time = 0;
    for (const double lead : {1.0, -0.1, 0.1, -0.1, -0.2, -1.0}) {
        log.update(std::array{lead, 0.0}, 0.5, time, [time](std::size_t, std::size_t) { return time - 0.5; });
        ++time;
    }
    ASSERT_EQ(log.periods().size(), 2);
    EXPECT_EQ(log.periods()[1].percept, 1);
    EXPECT_EQ(log.periods()[1].start, 2.5);
}

} // namespace
} // namespace phasescape
