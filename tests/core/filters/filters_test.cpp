#include "core/base/error.hpp"
#include "core/filters/linear_filter.hpp"
#include "core/filters/memory_laws.hpp"
#include "core/filters/reservoir.hpp"

#include <gmock/gmock.h>

#include <numbers>
#include <numeric>

namespace phasescape {
namespace {

using std::numbers::pi;

TEST(LinearFilter, AResonatorRingsAsItsClosedFormSays) {
    std::vector<double> impulse(60);
    impulse[0] = 1;
    for (const double radius : {0.9, 1.1}) {
        const std::vector<double> output = LinearFilter({{std::polar(radius, 0.7), 0}}).apply(impulse, 1e9);
        for (int n = 0; n < 60; ++n)
            EXPECT_NEAR(output.at(n), std::pow(radius, n) * std::sin(0.7 * (n + 1)) / std::sin(0.7), 1e-9);
    }
    EXPECT_LT(LinearFilter({{2, 0}}).apply(impulse, 1e6).size(), 20);
}

TEST(LinearFilter, AMovingAverageHasDirichletsResponse) {
    const LinearFilter average =
        LinearFilter({{0, std::polar(1.0, 0.4 * pi)}, {0, std::polar(1.0, 0.8 * pi)}}).normalised();
    for (const double f : {0.01, 0.13, 0.2, 0.37})
        EXPECT_NEAR(std::abs(average.response(f) -
                             std::sin(5 * pi * f) / (5 * std::sin(pi * f)) * std::polar(1.0, -4 * pi * f)),
                    0, 1e-4);
}

TEST(LinearFilter, IsScaledByASharpPeakToo) {
    EXPECT_NEAR(std::abs(LinearFilter({{std::polar(0.9999, pi / 2), 0}}).normalised().response(0.25)), 1, 1e-9);
}

TEST(LinearFilter, AToneComesOutWithTheGainAndPhaseOfItsAlias) {
    const LinearFilter filter({{{0.7, 0.4}, {0.2, 0.9}}, {{-0.3, 0.1}, {-1, 0}}}, 0.5);
    std::vector<double> tone(400);
    for (int n = 0; n < 400; ++n)
        tone[n] = std::cos(2 * pi * 0.93 * n);
    const std::vector<double> output = filter.apply(tone, 1e9);
    const std::complex<double> response = filter.response(aliasOf(0.93));
    for (int n = 300; n < 400; ++n)
        EXPECT_NEAR(output[n], std::abs(response) * std::cos(2 * pi * 0.07 * n + std::arg(response)), 1e-9);
}

TEST(MemoryLaw, SeriesHaveTheCorrelationsOfTheory) {
    constexpr double d = 0.3;
    constexpr int runs = 3000;
    std::array<double, 32> products{};
    for (int run = 0; run < runs; ++run) {
        const std::vector<double> series = MemoryLaw{MemoryLaw::Kind::Power, d}.series(32, 977 * run + 1);
        for (std::size_t lag = 0; lag < 32; ++lag)
            products[lag] += series[0] * series[lag] / runs;
    }
    for (const int lag : {0, 1, 5, 31}) // Hosking's formula.
        EXPECT_NEAR(products[lag],
                    std::tgamma(lag + d) * std::tgamma(1 - d) / (std::tgamma(lag - d + 1) * std::tgamma(d)),
                    0.07);
}

TEST(MemoryStudy, FindsTheLawOfASeriesThatWasMadeByRecursion) {
    std::vector<double> series = MemoryLaw{}.series(30'001, 5);
    std::vector<double> walk = series;
    for (std::size_t n = 1; n < series.size(); ++n) {
        series[n] += 0.8 * series[n - 1];
        walk[n] += walk[n - 1];
    }
    const MemoryStudy study(series);
    EXPECT_EQ(study.best().law.kind, MemoryLaw::Kind::Exponential);
    EXPECT_NEAR(study.best().law.parameter, 0.8, 0.012);
    EXPECT_NEAR(study.best().misfit, 1, 0.6);
    EXPECT_GT(study.power.misfit, 10);
    EXPECT_NEAR(study.correlations[0], 1, 1e-9);
    EXPECT_NEAR(study.correlations[3], 0.512, 0.025);
    EXPECT_NEAR(MemoryStudy(walk).power.law.parameter, 1, 0.03);
}

TEST(MemoryStudy, HasTheCorrelationsOfTheDirectSums) {
    const std::vector<double> samples = MemoryLaw{MemoryLaw::Kind::Power, 0.3}.series(1001, 4);
    const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / 1001;
    std::vector<double> sums(16);
    for (std::size_t lag = 0; lag < sums.size(); ++lag)
        for (std::size_t i = lag; i < samples.size(); ++i)
            sums[lag] += (samples[i] - mean) * (samples[i - lag] - mean);
    const std::vector<double> correlations = correlationsOf(samples, sums.size());
    for (std::size_t lag = 0; lag < sums.size(); ++lag)
        EXPECT_NEAR(correlations.at(lag), sums[lag] / sums[0], 1e-12);
}

TEST(MemoryStudy, FindsAPowerLawWithinItsStandardError) {
    for (const double d : {-0.2, 0.15, 0.45}) {
        const MemoryStudy study(MemoryLaw{MemoryLaw::Kind::Power, d}.series(32'768, 9));
        EXPECT_EQ(study.best().law.kind, MemoryLaw::Kind::Power);
        EXPECT_NEAR(study.best().law.parameter, d, 3.5 * std::sqrt(6 / (pi * pi * 32'768)));
    }
    EXPECT_THROW(MemoryStudy(std::vector<double>(100, 0.1)), InputError);
    EXPECT_THROW(MemoryStudy(std::vector<double>{1, 2, 3}), InputError);
}

TEST(Reservoir, CountsBracketsInNewTextsOnlyWithFeedback) {
    for (const std::uint64_t seed : {1, 2, 3, 4}) {
        const Reservoir network({}, seed);
        EXPECT_EQ(network.accuracy(3000, 0, 0.03, 100), 1) << seed;
        EXPECT_EQ(network.accuracy(10'000, 100, 0.03, 101), 1) << seed;
        EXPECT_LT(Reservoir({.recurrence = 0.9, .feedback = 0}, seed).accuracy(10'000, 100, 0.03, 101), 0.4);
    }
}

TEST(Reservoir, FollowsATextThatIsWrittenOut) {
    const Reservoir network({}, 7);
    Reservoir::Activity activity = network.rest();
    std::string depths;
    for (const char symbol : std::string("a{{b}{{{{dddd}}c}}}a")) {
        network.read(BracketText::alphabet.find(symbol), 0, 0, activity);
        depths += std::to_string(activity.depth());
    }
    EXPECT_EQ(depths, "01221234555554332100");
}

} // namespace
} // namespace phasescape
