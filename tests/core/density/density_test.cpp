#include "textbook_systems.hpp"

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/density/evolution.hpp"
#include "core/density/first_passage.hpp"
#include "core/density/potential.hpp"
#include "core/density/stationary.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace phasescape {
namespace {

using namespace textbook;
using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;
using Place = std::array<double, 2>;
constexpr double pi = std::numbers::pi;

Situation doubleWell() {
    return situationOf("x'=x-x^3\n", {{-2.5, 2.5}});
}

Situation fingers() {
    return situationOf("p'=-sin(p)-sin(2*p)\n", {{-pi, pi}}, {true});
}

Situation planar(const std::string& equations) {
    return situationOf(equations, {{-2, 2}, {-2, 2}});
}

double meanOf(const CellGrid& grid, const std::vector<double>& density,
              const std::function<double(Place)>& quantity) {
    double sum = 0;
    for (std::size_t cell = 0; cell < grid.size(); ++cell)
        sum += density.at(cell) * quantity(grid.centre(cell)) * grid.cellArea();
    return sum;
}

/// The spread of the difference, since potentials are defined only up to a constant.
double mismatch(const CellGrid& grid, const std::vector<double>& values,
                const std::function<double(Place)>& expected) {
    Interval difference = Interval::none();
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        EXPECT_EQ(std::isfinite(values.at(cell)), std::isfinite(expected(grid.centre(cell))));
        difference.include(values[cell] - expected(grid.centre(cell)));
    }
    return difference.length();
}

TEST(Potential, OfRandomGradientsIsRecoveredAndGivesTheDensity) {
    const Situation base = planar("par a=0,b=0,c=0\nx'=a*x-x^3-b*x*y^2+c*y\ny'=y-y^3-b*y*x^2+c*x\n");
    const CellGrid grid(base, 32);
    for (std::uint64_t trial = 0; trial < 5; ++trial) {
        const double a = random::uniform(trial, 0);
        const double b = 2 * random::uniform(trial, 1);
        const double c = random::uniform(trial, 2) - 0.5;
        const Situation situation = with(with(with(base, "a", a), "b", b), "c", c);
        const auto potential = [&](Place p) {
            const double xx = p[0] * p[0];
            const double yy = p[1] * p[1];
            return (xx * xx + yy * yy) / 4 - (a * xx + yy) / 2 + b * xx * yy / 2 - c * p[0] * p[1];
        };
        EXPECT_LT(mismatch(grid, gradientPotential(situation, grid).value(), potential), 1e-12);
        // At the corners this density is far below the smallest double.
        const StationaryDensity weak = stationaryDensity(situation, grid, {0.02, 0.02});
        EXPECT_LT(mismatch(grid, weak.landscape, [&](Place p) { return 100 * potential(p); }), 1e-8);
        EXPECT_EQ(weak.note, "");
    }
}

TEST(Potential, IsDeniedToAnyFlowThatTurns) {
    for (const char* equations : {"x'=-x+1e-4*y\ny'=-y\n", "x'=y\ny'=-x\n", "x'=heav(y)-x\ny'=-y\n",
                                  "x'=-y/(x^2+y^2)\ny'=x/(x^2+y^2)\n"}) {
        const Situation situation = planar(equations);
        EXPECT_FALSE(gradientPotential(situation, CellGrid(situation, 64))) << equations;
    }
}

TEST(Potential, CopesWithKinksAndUndefinedRegions) {
    const Situation situation = planar("x'=-sqrt(x)\ny'=-max(y,0)\n");
    const CellGrid grid(situation, 64);
    const auto potential = [](Place p) {
        return std::pow(p[0], 1.5) / 1.5 + std::pow(std::max(p[1], 0.0), 2) / 2;
    };
    EXPECT_LT(mismatch(grid, gradientPotential(situation, grid).value(), potential), 1e-3);
    EXPECT_LT(mismatch(grid, stationaryDensity(situation, grid, {2, 2}).landscape, potential), 1e-3);
}

TEST(Stationary, MomentsMatchQuadrature) {
    const CellGrid line(doubleWell(), 200);
    for (const auto& [noise, expected] : {Place{0.5, 0.832745}, Place{0.25, 0.852136}, Place{0.1, 0.936834}})
        EXPECT_NEAR(meanOf(line, stationaryDensity(doubleWell(), line, {noise}).density,
                           [](Place p) { return p[0] * p[0]; }),
                    expected, 1e-6);
    const CellGrid ring(fingers(), 200);
    EXPECT_NEAR(
        meanOf(ring, stationaryDensity(fingers(), ring, {0.2}).density, [](Place p) { return std::cos(p[0]); }),
        0.9825585, 1e-6);
}

TEST(Stationary, CirculationChangesTheFluxAndNotTheDensity) {
    const Situation situation = planar("x'=-x-y\ny'=-y+x\n");
    const CellGrid grid(situation, 64);
    const StationaryDensity result = stationaryDensity(situation, grid, {0.4, 0.4});
    EXPECT_EQ(result.note, "");
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        const auto [x, y] = grid.centre(cell);
        const double density = std::exp(-(x * x + y * y) / 0.4) / (0.4 * pi);
        ASSERT_NEAR(result.density[cell], density, 0.005);
        ASSERT_THAT(result.flux[cell], Pointwise(DoubleNear(0.005), {-y * density, x * density}));
    }
}

TEST(Stationary, ProbabilityStreamsRoundATorus) {
    const Situation torus = situationOf("x'=1\ny'=-2\n", {{-pi, pi}, {0, 2 * pi}}, {true, true});
    const double uniform = 1 / (4 * pi * pi);
    const StationaryDensity result = stationaryDensity(torus, CellGrid(torus, 9), {1, 1});
    EXPECT_THAT(result.flux,
                testing::AllOf(testing::SizeIs(81),
                               testing::Each(Pointwise(DoubleNear(1e-12), {uniform, -2 * uniform}))));
}

TEST(Stationary, SaysWhenTheGridBlursMoreThanTheNoise) {
    const CellGrid grid(hopf(), 64);
    EXPECT_THAT(stationaryDensity(hopf(), grid, {0.005, 0.005}).note, HasSubstr("wider"));
    const NoiseIntensity noise = suggestedNoise(hopf(), grid);
    const StationaryDensity result = stationaryDensity(hopf(), grid, noise);
    EXPECT_EQ(result.note, "");
    const Place peak = grid.centre(
        static_cast<std::size_t>(std::ranges::max_element(result.density) - result.density.begin()));
    EXPECT_NEAR(std::hypot(peak[0], peak[1]), 1, 0.07);
}

TEST(Stationary, WeighsWellsAcrossABarrierOfAThousandEFolds) {
    const Situation situation = situationOf("x'=x-x^3+0.001\ny'=-y\n", {{-1.3, 1.3}, {-0.5, 0.5}});
    const CellGrid grid(situation, 40);
    const auto expected = [](Place p) {
        return 4000 * (std::pow(p[0], 4) / 4 + (p[1] * p[1] - p[0] * p[0]) / 2 - 0.001 * p[0]);
    };
    EXPECT_LT(mismatch(grid, stationaryDensity(situation, grid, {5e-4, 5e-4}).landscape, expected), 1e-8);
    EXPECT_THAT(stationaryDensity(situation, grid, {1e-6, 1e-6}).note, HasSubstr("approximate"));
}

TEST(Stationary, RefusesWhatItCannotDo) {
    EXPECT_THROW(CellGrid(lorenz(), 8), InputError);
    EXPECT_THROW(CellGrid(henon(), 8), InputError);
    EXPECT_THROW(CellGrid(hopf(), 1000), InputError);
    EXPECT_THROW(stationaryDensity(hopf(), CellGrid(hopf(), 8), {0, 0}), InputError);
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THAT(stationaryDensity(hopf(), CellGrid(hopf(), 8), {1, 1}, stop.get_token()).note,
                HasSubstr("stopped"));
}

TEST(Noise, IsReadFromTheWienerInputs) {
    const Situation additive = planar("par q=0.3\nwiener u,v,w\nx'=-x+sqrt(q)*u\ny'=-y+3*v+4*w\n");
    EXPECT_THAT(ownNoise(additive).value().intensity, Pointwise(DoubleNear(1e-12), {0.3, 25.0}));
    EXPECT_EQ(ownNoise(additive).value().note, "");
    EXPECT_THAT(ownNoise(planar("wiener u\nx'=x*u\ny'=0\ninit x=1\n")).value().note,
                HasSubstr("depends on the state"));
    // One is undefined at the start, and the other the same all along the diagonal.
    for (const char* gain : {"sqrt(x-1)", "(1+x-y)"})
        EXPECT_THAT(ownNoise(planar(std::string("wiener u\ny'=0\nx'=u*") + gain)).value().note,
                    HasSubstr("depends on the state"));
    EXPECT_FALSE(ownNoise(hopf()));
}

TEST(Noise, ThatDependsOnTheStateGivesTheDensityOfItoOrOfStratonovich) {
    for (const auto& [method, power] : {std::pair{"euler", 2.0}, {"rk4", 1.5}}) {
        const Situation situation =
            situationOf(std::string("wiener w\nx'=-x+sqrt(1+x^2)*w\n@ meth=") + method + "\n", {{-3, 3}});
        const CellGrid grid(situation, 200);
        std::vector<double> logs =
            stationaryDensity(situation, grid, ownNoise(situation).value().intensity).density;
        std::ranges::transform(logs, logs.begin(), [](double density) { return std::log(density); });
        EXPECT_LT(
            mismatch(grid, logs, [power = power](Place at) { return -power * std::log(1 + at[0] * at[0]); }),
            1e-3);
    }
}

// For x' = A x + G w, the covariance S solves A S + S A' + G G' = 0. Here A = [-1 k; 0 -2], G = [1 0; a b].
TEST(SharedNoise, GivesALinearSystemTheCovarianceOfLyapunovsEquation) {
    const Situation base =
        situationOf("par k=0,a=0,b=0\nwiener u,v\nx'=-x+k*y+u\ny'=-2*y+a*u+b*v\n", {{-3.5, 3.5}, {-3, 3}});
    const auto errorOn = [&](std::size_t side, double k, double a, double b) {
        const Situation situation = with(with(with(base, "k", k), "a", a), "b", b);
        const CellGrid grid(base, side);
        const std::vector<double> density =
            stationaryDensity(situation, grid, ownNoise(situation).value().intensity).density;
        const auto moment = [&](std::size_t i, std::size_t j) {
            return meanOf(grid, density, [=](Place p) { return p[i] * p[j]; });
        };
        const double yy = (a * a + b * b) / 4;
        const double xy = (a + k * yy) / 3;
        return std::max({std::abs(moment(0, 0) / (0.5 + k * xy) - 1), std::abs(moment(1, 1) / yy - 1),
                         std::abs(moment(0, 1) / xy - 1)});
    };
    EXPECT_LT(errorOn(64, 0, 0.6, 0.8), 0.005);
    EXPECT_LT(errorOn(64, 1, -0.9, 0.4), 0.015);
    // With one input, nothing diffuses across it, and the error is of first order.
    const double fine = errorOn(48, 0, 1, 0);
    EXPECT_LT(fine, 0.06);
    EXPECT_LT(fine, 0.6 * errorOn(24, 0, 1, 0));
}

// The logarithms are Ornstein-Uhlenbeck processes with opposite noise. Ito's calculus lowers both by Q / 2.
TEST(SharedNoise, ThatDependsOnTheStateIsItosOrStratonovichs) {
    for (const auto& [method, shift] : {std::pair{"euler", -0.045}, {"rk4", 0.0}}) {
        const Situation situation = situationOf(
            std::string("wiener w\nx'=x*(0.3*w-ln(x))\ny'=y*(-0.3*w-ln(y))\ninit x=1,y=1\n@ meth=") + method,
            {{0.3, 2.6}, {0.3, 2.6}});
        const CellGrid grid(situation, 40);
        const std::vector<double> density = stationaryDensity(situation, grid, {1, 1}).density;
        EXPECT_NEAR(meanOf(grid, density, [](Place p) { return std::log(p[1]); }), shift, 0.005);
        EXPECT_NEAR(meanOf(grid, density, [](Place p) { return std::log(p[0]) * std::log(p[1]); }),
                    shift * shift - 0.045, 0.003);
    }
}

// x + y diffuses with the intensity 2 + 2 r, so it leaves a strip of half-width 1 after 1 / (2 + 2 r).
TEST(SharedNoise, SetsTheTimeToLeaveASlantedStrip) {
    const Situation base =
        situationOf("par r=0\nwiener u,v\nx'=u\ny'=r*u+sqrt(1-r^2)*v\n", {{-pi, pi}, {-pi, pi}}, {true, true});
    const CellGrid grid(base, 45);
    for (const double r : {0.7, -0.7}) {
        const std::vector<double> times = meanFirstPassageTimes(
            with(base, "r", r), grid, {1, 1}, [](Place p) { return std::cos(p[0] + p[1]) < std::cos(1); });
        EXPECT_NEAR(times[grid.cellOf(base.start)] * (2 + 2 * r), 1, 0.02) << r;
    }
}

TEST(SharedNoise, IsRefusedWhereTheGridCannotFollowIt) {
    const Situation lopsided = planar("wiener w\nx'=w-x\ny'=w/20-y\n");
    EXPECT_THAT(
        [&] {
            stationaryDensity(lopsided, CellGrid(lopsided, 16), {1, 1});
        },
        testing::ThrowsMessage<InputError>(HasSubstr("share noise")));
}

TEST(Evolution, FollowsTheOrnsteinUhlenbeckProcessThroughAChangeOfParameter) {
    const Situation situation = situationOf("par c=0\nx'=c-x\ninit x=1\n", {{-4.01, 4.01}});
    const CellGrid grid(situation, 401);
    DensityEvolution evolution(situation, grid, {0.5});
    evolution.advance(0.001, 1000);
    const DensityEvolution copy = evolution;
    evolution.setParameters(with(situation, "c", -1), {0.5});
    evolution.advance(0.001, 1000);

    const double mean = std::exp(-1);
    EXPECT_NEAR(meanOf(grid, copy.density(), [](Place p) { return p[0]; }), mean, 1e-3);
    EXPECT_NEAR(meanOf(grid, copy.density(), [&](Place p) { return std::pow(p[0] - mean, 2); }),
                0.25 * (1 - std::exp(-2)), 1e-3);
    EXPECT_NEAR(meanOf(grid, evolution.density(), [](Place p) { return p[0]; }), -1 + (mean + 1) * mean, 1e-3);
}

TEST(Evolution, KeepsMassAndSignAtAnyStep) {
    const CellGrid grid(hopf(), 20);
    DensityEvolution evolution(hopf(), grid, {0.2, 0});
    std::vector<double> weights;
    for (std::uint64_t cell = 0; cell < grid.size(); ++cell)
        weights.push_back(random::uniform(3, cell));
    evolution.setDensity(weights);
    for (const double step : {1e-9, 1e-3, 1.0, 1e3, 1e12}) {
        evolution.advance(step);
        EXPECT_NEAR(meanOf(grid, evolution.density(), [](Place) { return 1; }), 1, 1e-12);
        EXPECT_GE(std::ranges::min(evolution.density()), 0);
    }
    EXPECT_THAT(evolution.density(),
                Pointwise(DoubleNear(1e-9), stationaryDensity(hopf(), grid, {0.2, 0}).density));
    EXPECT_THROW(evolution.setDensity({1}), InputError);
    EXPECT_THROW(evolution.advance(-1), InputError);
}

double passageTime(const Situation& situation, std::size_t side, double noise, const std::vector<double>& from,
                   const PassageTarget& target) {
    const CellGrid grid(situation, side);
    return meanFirstPassageTimes(situation, grid, {noise, noise}, target)[grid.cellOf(from)];
}

TEST(FirstPassage, MatchesQuadrature) {
    const Situation well = situationOf("x'=x-x^3\n", {{-2.505, 2.505}});
    for (const auto& [noise, toTop, across] :
         {std::array{0.5, 5.743437, 14.277737}, std::array{0.1, 361.90376, 729.67069}}) {
        EXPECT_NEAR(passageTime(well, 501, noise, {-1}, [](Place p) { return p[0] >= 0; }) / toTop, 1, 5e-4);
        EXPECT_NEAR(passageTime(well, 501, noise, {-1}, [](Place p) { return p[0] >= 1; }) / across, 1, 5e-4);
    }
    EXPECT_NEAR(passageTime(fingers(), 500, 0.2, {pi}, [](Place p) { return std::cos(p[0]) >= -0.5; }),
                19.72285, 0.01);
}

TEST(FirstPassage, OutOfADiscIsItsSquaredRadiusOverTwiceTheNoise) {
    const Situation still = planar("x'=0\ny'=0\n");
    EXPECT_NEAR(passageTime(still, 63, 0.5, {0, 0}, [](Place p) { return std::hypot(p[0], p[1]) >= 1.5; }),
                2.25, 0.005);
    EXPECT_THROW(passageTime(still, 8, 1, {0, 0}, [](Place p) { return p[0] > 9; }), InputError);
}

TEST(FirstPassage, StaysAccurateWhenEscapeIsRare) {
    const double kramers = pi * std::numbers::sqrt2 * std::exp(1 / (2 * 0.005));
    EXPECT_NEAR(passageTime(doubleWell(), 2000, 0.005, {-1}, [](Place p) { return p[0] >= 1; }) / kramers, 1,
                0.01);
}

} // namespace
} // namespace phasescape
