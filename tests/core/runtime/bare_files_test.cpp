#include "analysed.hpp"
#include "core/base/error.hpp"

// Equations alone, with no range to search and no step that suits them.
namespace phasescape {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string oregonator = "par f=1\nx'=77.27*(y+x*(1-8.375e-6*x-y))\ny'=(f*z-(1+x)*y)/77.27\n"
                               "z'=0.161*(x-z)\ninit x=1,y=2,z=3\n@ meth=cvode,total=1000,dt=1";

Scene bare(const std::string& equations) {
    return sceneFromEquations({equations, "model.ode"});
}

std::string refusalFor(const std::string& equations, const std::string& table) {
    try {
        tableOf(bare(equations), table);
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

/// Lorenz's ring of 1996.
std::string ring(int size) {
    const auto neighbour = [size](int offset) {
        return "shift(x0,mod([j]+" + std::to_string(size + offset) + "," + std::to_string(size) + "))";
    };
    return "par f=8\nx[0.." + std::to_string(size - 1) + "]'=(" + neighbour(1) + "-" + neighbour(-2) + ")*" +
           neighbour(-1) + "-x[j]+f\ninit x0=1\n@ dt=0.01";
}

TEST(BareFile, OfMorrisLecarGivesItsWholeDiagram) {
    const Scene scene = bare("par I=100\nm=(1+tanh((v+1.2)/18))/2\n"
                             "v'=(I-4.4*m*(v-120)-8*w*(v+84)-2*(v+60))/20\n"
                             "w'=0.04*((1+tanh((v-2)/30))/2-w)*cosh((v-2)/60)");
    EXPECT_EQ(expectBifurcations(varying(scene, "I", {0, 300}), morrisLecarEvents).note, "");
    EXPECT_THAT(numbers(tableOf(scene, "cycles"), "period"), areNear({85.2906}, 1e-4));
}

TEST(BareFile, OfMapsAndEpidemicsMatchClosedForms) {
    expectBifurcations(varying(bare("par r=2.1\nx(t+1)=r*x*(1-y)\ny(t+1)=x\ninit x=.3,y=.3"), "r", {0.5, 2.1}),
                       {{"branch", 1}, {"torus", 2}});
    expectBifurcations(
        varying(bare("par b=0.5\ns'=0.01-b*s*i-0.01*s\ni'=b*s*i-0.11*i\ninit s=.99,i=.01"), "b", {0, 1}),
        {{"branch", 0.11}});
}

TEST(BareFile, OfThreeCompetitorsHasEachSurvivorAlone) {
    const Table rests = tableOf(bare("x'=x*(1-x-0.8*y-1.1*z)\ny'=y*(1-1.1*x-y-0.8*z)\nz'=z*(1-0.8*x-1.1*y-z)\n"
                                     "init x=.3,y=.2,z=.1"),
                                "equilibria");
    EXPECT_THAT(numbers(rests, "x"), areNear({0, 0, 0, 1 / 2.9, 1}, 1e-9));
}

TEST(BareFile, OfLockedOscillatorsHasTheRestThatItsRunNears) {
    const Table rests =
        tableOf(bare("x[0..23]'=[j]/24-0.5+sum(0,23)of(sin(shift(x0,i')-x[j]))/24-0.1*x[j]"), "equilibria");
    EXPECT_THAT(texts(rests, "stable"), Contains("true"));
}

TEST(BareFile, OfTheOregonatorHasItsStiffCycle) {
    // The period is from SciPy's Radau at a tolerance of 1e-11.
    const Table cycles = tableOf(bare(oregonator), "cycles");
    EXPECT_THAT(numbers(cycles, "period"), areNear({302.85804}, 1e-3));
}

TEST(BareFile, OfTheOregonatorKeepsItsConcentrationsPositive) {
    const Table branches = tableOf(
        varying(
            bare("par f=1\nx'=(x*(1-x)-f*z*(x-0.0008)/(x+0.0008))/0.04\nz'=x-z\ninit x=.1,z=.1\n@ meth=cvode"),
            "f", {0, 3}),
        "branches");
    EXPECT_EQ(branches.note, "");
    EXPECT_GT(std::ranges::min(numbers(branches, "x_min")), -1e-9);
    // With three states a saddle lies just outside the positive octant, which no cycle can leave.
    const Table diagram = tableOf(varying(bare(oregonator), "f", {0, 3}), "bifurcations");
    EXPECT_THAT(texts(diagram, "kind"), AllOf(Contains("hopf"), Not(Contains("homoclinic"))));
}

TEST(BareFile, IsSurveyedInStepsThatSuitIt) {
    const Scene stiff = bare("x'=-x\ny'=-200*(y-x)\ninit x=1\n@ meth=cvode,dt=1");
    EXPECT_THAT(numbers(tableOf(stiff, "lyapunov"), "exponent"), areNear({-1, -200}, 0.2));
    EXPECT_THAT(numbers(tableOf(stiff, "attractors"), "share"), ElementsAre(1));
    const Scene lorenz = bare("x'=10*(y-x)\ny'=x*(28-z)-y\nz'=x*y-8*z/3\ninit x=1,y=1,z=1");
    EXPECT_THAT(numbers(tableOf(lorenz, "lyapunov"), "exponent"), areNear({0.905, 0, -14.572}, 0.01));
}

TEST(BareFile, SaysWhenStiffnessCutsAnAverageShort) {
    EXPECT_THAT(tableOf(bare("x'=-1e7*(x-y)\ny'=-y\ninit y=1\n@ meth=cvode"), "lyapunov").note,
                HasSubstr("too short"));
}

TEST(BareFile, WithAnObstacleIsOfferedOnlyTheAnalysesOfASignal) {
    for (const auto& [equations, cause] : std::vector<std::pair<std::string, std::string>>{
             {"par a=2\nx'=-a*delay(x,1)\ninit x=1", "delay"},
             {"par a=2\nx'=a-x\nglobal 1 x-1 {x=0}", "events"},
             {"par a=2\nx'=z-a*x\nmarkov z 2\n{0} {1}\n{1} {0}", "Markov"},
             {"par a=2\nx'=ran(a)-x", "'ran'"}}) {
        std::vector<std::string> tables = Experiment(bare(equations)).description().tables;
        EXPECT_EQ(std::erase(tables, "particles"), cause == "delay" || cause == "events" ? 0 : 1);
        EXPECT_THAT(tables, ElementsAre("trajectory", "spectrum", "embedding"));
        for (const char* table : {"equilibria", "bifurcations", "lyapunov", "basins", "stationary", "density"})
            EXPECT_THAT(refusalFor(equations, table), HasSubstr(cause)) << table;
    }
}

TEST(BareFile, WithEventsHasASpectrumThatPeaksAtItsFiringRate) {
    const Table spectrum = tableOf(bare("v'=2-v\nglobal 1 v-1 {v=0}"), "spectrum");
    const Column::Numbers power = numbers(spectrum, "v");
    EXPECT_NEAR(numbers(spectrum, "frequency")[std::ranges::max_element(power) - power.begin()],
                1 / std::log(2), 0.002);
}

TEST(BareFile, IsToldWhatATableNeeds) {
    EXPECT_THAT(refusalFor("x'=sin(t)-x", "equilibria"), HasSubstr("does not mention the time"));
    EXPECT_THAT(refusalFor("x(t+1)=x/2", "cycles"), HasSubstr("a flow"));
    EXPECT_THAT(refusalFor("x'=-x", "bifurcations"), HasSubstr("a parameter to vary"));
    EXPECT_THAT(refusalFor(ring(30), "cycles"), HasSubstr("at most 24 states"));
    EXPECT_THAT(refusalFor("x[0..59]'=sum(0,59)of(sin(shift(x0,i')-x[j]))", "lyapunov"),
                HasSubstr("operations"));
}

TEST(BareFile, WithChaosOfManyDimensionsIsNotGivenManyAttractors) {
    EXPECT_LE(tableOf(bare(ring(10)), "attractors").rows(), 1);
}

TEST(BareFile, WithKinksIsAcceptedByEveryAnalysis) {
    const Experiment kinked(
        bare("par a=1, b=1\nx'=-x+max(0,a-y)+heav(x-9)\ny'=if(x>0)then(b*x)else(0)-y*(1+abs(x-y))\n"
             "init x=1"));
    std::vector<std::string> names = kinked.description().tables;
    std::erase(names, "embedding"); // It comes to rest, which leaves nothing to embed.
    for (const std::string& name : names)
        EXPECT_NO_THROW(kinked.table(name)) << name;
    EXPECT_THAT(numbers(kinked.table("equilibria"), "x"), areNear({0.5}, 1e-9));
    EXPECT_THAT(numbers(kinked.table("attractors"), "y"), areNear({0.5}, 1e-9));
}

TEST(BareFile, OfThousandsOfEquationsGetsAShorterRecording) {
    const Experiment large(bare(ring(3000)));
    EXPECT_THAT(large.description().tables, Not(Contains("equilibria")));
    const std::size_t rows = large.table("spectrum").rows();
    EXPECT_GT(rows, 100);
    EXPECT_LT(rows, tableOf(bare(ring(5)), "spectrum").rows());
}

} // namespace
} // namespace phasescape
