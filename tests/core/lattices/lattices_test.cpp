#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/lattices/ising.hpp"
#include "core/lattices/ring_basins.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <numbers>

namespace phasescape {
namespace {

TEST(Automata, Rule90DrawsPascalsTriangleModuloTwo) {
    Cells ring(101);
    ring[0] = 1;
    for (unsigned row = 1; row < 50; ++row) {
        ring = nextOnRing(ring, 90);
        // By Lucas' theorem, a binomial coefficient is odd if the lower index has no bit that the upper lacks.
        for (unsigned k = 0; k <= row; ++k)
            ASSERT_EQ(ring[(101 + 2 * k - row) % 101], (k & ~row) == 0 ? 1 : 0) << row << " " << k;
    }
}

TEST(Automata, Rule30HasWolframsRows) {
    const Cells second = nextOnRing(nextOnRing({0, 0, 0, 1, 0, 0, 0}, 30), 30);
    EXPECT_THAT(second, testing::ElementsAre(0, 1, 1, 0, 0, 1, 0));
}

TEST(Automata, AGliderMovesOneCellInFourStepsAndCrossesTheEdges) {
    constexpr std::size_t width = 9;
    constexpr std::size_t height = 7;
    const auto glider = [](std::size_t shift) {
        Cells sheet(width * height);
        for (const auto& [x, y] : {std::pair(1, 0), {2, 1}, {0, 2}, {1, 2}, {2, 2}})
            sheet[(y + shift) % height * width + (x + shift) % width] = 1;
        return sheet;
    };
    Cells sheet = glider(0);
    for (std::size_t shift = 1; shift < 12; ++shift) {
        for (int i = 0; i < 4; ++i)
            sheet = nextOnSheet(sheet, width, {});
        ASSERT_EQ(sheet, glider(shift));
    }
}

TEST(Automata, NoiseReversesItsShareOfCells) {
    for (const double chance : {0.0, 0.01, 0.5}) {
        Cells cells(200'000);
        flipAtRandom(cells, chance, 3);
        EXPECT_NEAR(shareOfOnes(cells), chance, 4 * std::sqrt(chance / 200'000));
    }
}

TEST(RingBasins, AreThoseOfAnIndependentEnumerationOfSixteenCells) {
    struct Case {
        unsigned rule;
        std::map<std::uint32_t, int> cycles;
        std::uint32_t largest;
        std::size_t unreachable;
    };
    for (const Case& known : {Case{30, {{1, 3}, {8, 1}, {40, 3}, {4144, 1}, {6016, 1}}, 32496, 2337},
                              Case{90, {{1, 1}}, 65536, 49152},
                              Case{110, {{1, 1}, {2, 2}, {8, 1}, {16, 2}, {24, 6}, {32, 3}}, 31336, 37542}}) {
        const RingBasins basins(known.rule, 16);
        std::map<std::uint32_t, int> cycles;
        std::uint32_t largest = 0;
        std::uint32_t total = 0;
        for (const RingBasins::Attractor& attractor : basins.attractors()) {
            ++cycles[attractor.period];
            largest = std::max(largest, attractor.basin);
            total += attractor.basin;
        }
        EXPECT_EQ(cycles, known.cycles);
        EXPECT_EQ(largest, known.largest);
        EXPECT_EQ(total, 65536);
        EXPECT_EQ(basins.unreachable(), known.unreachable);
    }
    EXPECT_THROW(RingBasins(30, 40), InputError);
}

TEST(RingBasins, AreThoseFoundByFollowingEachStateUnderEveryRule) {
    for (unsigned rule = 0; rule < 256; ++rule) {
        const unsigned cells = 3 + rule % 6;
        std::map<std::uint32_t, std::array<std::uint32_t, 3>> expected;
        for (std::uint32_t first = 0; first < 1U << cells; ++first) {
            std::vector<std::uint32_t> way;
            std::uint32_t state = first;
            while (std::ranges::count(way, state) == 0) {
                way.push_back(state);
                Cells ring;
                for (unsigned cell = cells; cell-- > 0;)
                    ring.push_back(state >> cell & 1U);
                state = 0;
                for (const std::uint8_t cell : nextOnRing(ring, rule))
                    state = 2 * state + cell;
            }
            const auto cycle = std::ranges::find(way, state);
            auto& [period, basin, transient] = expected[*std::min_element(cycle, way.end())];
            period = way.end() - cycle;
            ++basin;
            transient = std::max<std::uint32_t>(transient, cycle - way.begin());
        }
        std::map<std::uint32_t, std::array<std::uint32_t, 3>> found;
        for (const auto& [state, period, basin, transient] : RingBasins(rule, cells).attractors())
            found[state] = {period, basin, transient};
        ASSERT_EQ(found, expected) << rule;
    }
}

/// The mean size of the magnetisation, Binder's cumulant and the mean energy, after a start in order.
std::array<double, 3> isingAverages(std::size_t side, double temperature, std::uint64_t sweeps) {
    constexpr std::uint64_t settling = 300;
    Cells spins(side * side, 1);
    std::array<double, 4> sums{};
    for (std::uint64_t i = 0; i < settling + sweeps; ++i) {
        ising::sweep(spins, side, temperature, 0, random::draw<std::uint64_t>(side, i));
        const double m = ising::magnetisation(spins);
        if (i >= settling)
            sums = {sums[0] + std::abs(m), sums[1] + m * m, sums[2] + m * m * m * m,
                    sums[3] + ising::bondEnergy(spins, side)};
    }
    const auto count = static_cast<double>(sweeps);
    return {sums[0] / count, 1 - sums[2] * count / (3 * sums[1] * sums[1]), sums[3] / count};
}

TEST(Ising, HasOnsagersMagnetisationAndEnergy) {
    for (const double temperature : {1.5, 2.0, 2.15, 3.0}) {
        const auto [m, binder, energy] = isingAverages(128, temperature, 2000);
        const double k = 2 / temperature;
        const double exact = temperature > 2.27 ? 0 : std::pow(1 - std::pow(std::sinh(k), -4), 0.125);
        EXPECT_NEAR(m, exact, temperature > 2.27 ? 0.03 : 0.004) << temperature;
        EXPECT_DOUBLE_EQ(ising::spontaneousMagnetisation(temperature), exact);
        const double elliptic = std::comp_ellint_1(2 * std::tanh(k) / std::cosh(k));
        EXPECT_NEAR(energy,
                    -(1 + 2 / std::numbers::pi * (2 * std::pow(std::tanh(k), 2) - 1) * elliptic) / std::tanh(k),
                    0.004);
    }
}

TEST(Ising, FlipsAtItsTrueRateHoweverRarely) {
    // A spin among four of the other sign has the chance 1/(1 + exp(8/T)), here 0.4 in 65,536.
    constexpr std::size_t side = 256;
    Cells spins(side * side);
    double flips = 0;
    for (std::uint64_t sweep = 0; sweep < 2000; ++sweep) {
        ising::sweep(spins, side, 2.0 / 3, 0, random::mix(sweep));
        flips += shareOfOnes(spins) * side * side;
    }
    EXPECT_NEAR(flips / 2000, side * side / (1 + std::exp(12)), 0.06);
}

TEST(Ising, LargerLatticesAreMoreOrderedOnlyBelowOnsagersTemperature) {
    EXPECT_NEAR(ising::criticalTemperature(), 2.269185, 1e-6);
    const auto gain = [](double temperature) {
        return isingAverages(24, temperature, 100'000)[1] - isingAverages(8, temperature, 100'000)[1];
    };
    EXPECT_GT(gain(0.98 * 2.269185), 0);
    EXPECT_LT(gain(1.02 * 2.269185), 0);
}

} // namespace
} // namespace phasescape
