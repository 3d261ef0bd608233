#include "core/base/random.hpp"
#include "core/synthesis/cartoon.hpp"
#include "core/synthesis/code_length.hpp"
#include "core/synthesis/expansion.hpp"
#include "core/synthesis/features.hpp"
#include "core/synthesis/history_buffer.hpp"
#include "core/synthesis/stereo.hpp"
#include "core/synthesis/stimuli.hpp"
#include "core/synthesis/template_fit.hpp"

#include <gtest/gtest.h>

namespace phasescape::synthesis {
namespace {

Plane noiseOf(int width, int height, std::uint64_t key) {
    return tabulated(width, height,
                     [&](int x, int y) { return 100 * (random::uniform(key, y * width + x) - 0.5); });
}

TEST(CodeLength, IsShannons) {
    EXPECT_DOUBLE_EQ(bitsOf(std::vector<float>{-3, -3, 0.2F, 7}), 1 + 1 + 2 + 2);
    EXPECT_DOUBLE_EQ(bitsOf(std::vector<float>{-3, -3, 0.2F, 4}, 10), 0);
    EXPECT_NEAR(qualityOf(Plane(8, 8, 25.5F)), 20, 1e-4);
    // A ramp has 64 greys, but only two differences.
    const Plane ramp = tabulated(64, 64, [](int x, int) { return x; });
    EXPECT_DOUBLE_EQ(bitsOf(ramp.cells), 6 * 64 * 64);
    EXPECT_LT(predictedBitsOf(ramp), 0.12 * 64 * 64);
}

TEST(Expansion, SynthesisIsTheAdjointOfProjectionWithACoefficientForEachPixel) {
    for (const Expansion& expansion : {Expansion::gabor(0.5), Expansion::gabor(1), Expansion::hermite(0.5)}) {
        const Plane picture = noiseOf(81, 27, 1);
        const Expansion::Coefficients weights = expansion.project(noiseOf(81, 27, 2).add(picture));
        const double expected = dot(weights, expansion.project(picture));
        EXPECT_NEAR(dot(expansion.synthesise(weights).cells, picture.cells), expected, 1e-4 * expected);
        std::size_t count = 0;
        for (const Plane& band : weights)
            count += band.cells.size();
        EXPECT_EQ(count, picture.cells.size());
    }
}

TEST(Expansion, HermiteFunctionsKeepParsevalsIdentity) {
    const Plane picture = noiseOf(27, 54, 3);
    for (const double breadth : {0.3, 1.0}) {
        const Expansion::Coefficients weights = Expansion::hermite(breadth).project(picture);
        EXPECT_NEAR(dot(weights, weights) / dot(picture.cells, picture.cells), 1, 1e-4);
    }
}

TEST(Relaxation, FindsTheWaveletThatAPictureWasMadeOf) {
    const Expansion expansion = Expansion::gabor(0.5);
    Expansion::Coefficients truth = expansion.project(Plane(81, 81));
    truth[14](3, 4) = 100;
    Relaxation network(expansion, expansion.synthesise(truth));
    const auto squaredError = [&] {
        return dot(truth, truth) - 2 * dot(truth, network.coefficients()) +
               dot(network.coefficients(), network.coefficients());
    };
    network.step();
    EXPECT_GT(squaredError(), 30 * 30);
    for (int step = 0; step < 300; ++step)
        network.step();
    EXPECT_LT(squaredError(), 10 * 10);
}

TEST(TemplateFit, RecoversAShiftAndAStretch) {
    const Plane model = smoothed(fallenDiscs(1), 2);
    const Plane stretch = tabulated(256, 256, [](int x, int) { return 0.08 * ((x + 0.5) / 256 - 0.5); });
    const Pyramid picture(warped(model, stretch, Plane(1, 1, 0.03F)), true);
    const Pyramid stored(model, true);
    TemplateFit fit;
    for (std::size_t loop = 0; loop < 30; ++loop)
        fit.step(picture, stored, loop / 10, {});
    EXPECT_NEAR(fit.sourceOf(0.75, 0.4)[0], 0.77, 0.003);
    EXPECT_NEAR(fit.sourceOf(0.75, 0.4)[1], 0.43, 0.003);
    EXPECT_GT(fit.confirmed(), 0.85);
}

TEST(Cartoon, ItsEnergyNeverRises) {
    Cartoon cartoon(resampled(shadedShapes(60, 70), 64, 48).add(noiseOf(64, 48, 4), 0.5), {6, 1600});
    double last = std::numeric_limits<double>::infinity();
    for (int step = 0; step < 40; ++step) {
        const auto [misfit, roughness, edges] = cartoon.energy();
        EXPECT_LE(misfit + roughness + edges, last * (1 + 1e-5)) << step;
        last = misfit + roughness + edges;
        cartoon.step();
    }
}

TEST(Cartoon, WithoutEdgesItDampsAWaveAsTheScreenedPoissonEquationDoes) {
    const double frequency = 4 * std::acos(-1.0) / 32;
    Cartoon cartoon(tabulated(32, 16, [&](int x, int) { return 50 * std::cos(frequency * (x + 0.5)); }),
                    {3, 1e12});
    for (int step = 0; step < 60; ++step)
        cartoon.step();
    EXPECT_NEAR(cartoon.smooth()(0, 5) / cartoon.picture()(0, 5), 1 / (1 + 9 * (2 - 2 * std::cos(frequency))),
                1e-3);
}

TEST(StereoCoder, AMapCostsLittleWhereItIsSmoothAndAllItsEntropyWhereItIsRandom) {
    EXPECT_EQ(disparityBitsOf(Plane(64, 64)), 0);
    EXPECT_LT(disparityBitsOf(discOverFloor(128, 128, 30, 6)), 0.2 * 128 * 128);
    EXPECT_GE(disparityBitsOf(tabulated(
                  128, 128, [](int x, int y) { return random::draw<std::uint64_t>(5, 128 * y + x) % 8; })),
              2.99 * 128 * 128);
}

TEST(Extrapolation, IsExactForAThrownBall) {
    std::vector<Sighting> sightings;
    for (int i = 0; i <= 50; ++i)
        sightings.push_back({i / 100.0, 3 * i / 100.0, 1 - 5 * i * i / 1e4});
    const std::span history = buffered(sightings, 0.405, 0.2);
    ASSERT_EQ(history.size(), 21);
    EXPECT_NEAR(Extrapolation(history, 2).at(1)[0], 3, 1e-9);
    EXPECT_NEAR(Extrapolation(history, 2).at(1)[1], -4, 1e-9);
    EXPECT_NEAR(Extrapolation(history, 0).at(1)[0], 0.9, 1e-9);
    EXPECT_NEAR(Extrapolation(buffered(sightings, 0.4, 0), 2).at(1)[0], 1.2, 1e-9);
    EXPECT_TRUE(buffered(sightings, -1, 0.2).empty());
}

Glimpse drifted() {
    const Plane world = fallenDiscs(2);
    return {cropped(world, 100, 100, Glimpse::side, Glimpse::side),
            cropped(world, 98, 101, Glimpse::side, Glimpse::side)};
}

TEST(Glimpse, TracesPixelsBackAlongTheMotion) {
    std::array<double, 2> origin{};
    for (const Glimpse::Path& path : drifted().paths)
        for (std::size_t corner = 0; corner < 4; ++corner) {
            const auto [row, column] = std::div(static_cast<int>(path.origins[corner]), Glimpse::side);
            origin[0] += 1.0 * path.attention * path.shares[corner] * column;
            origin[1] += 1.0 * path.attention * path.shares[corner] * row;
        }
    EXPECT_NEAR(origin[0], 23.5 - 2, 0.3);
    EXPECT_NEAR(origin[1], 23.5 + 1, 0.3);
}

TEST(FeatureLayer, ItsGradientAgreesWithFiniteDifferences) {
    const Plane world = fallenDiscs(2);
    Glimpse input(cropped(world, 100, 100, 48, 48).add(noiseOf(48, 48, 6), 0.5),
                  cropped(world, 98, 101, 48, 48));
    for (const bool isFirst : {true, false}) {
        FeatureLayer layer(isFirst, 7);
        for (float& weight : layer.weights)
            weight *= 5;
        const auto potential = [&](std::size_t position, float nudge) {
            FeatureLayer nudged = layer;
            nudged.weights[position] += nudge;
            Glimpse glimpse = input;
            const FeatureScores scores = nudged.pass(glimpse);
            return 3 * scores.change - scores.information;
        };
        Glimpse output = input;
        std::vector<float> gradient;
        layer.pass(output, 3, &gradient);
        const double typical = std::sqrt(dot(gradient, gradient) / static_cast<double>(gradient.size()));
        for (std::size_t position = 0; position < gradient.size(); position += 37)
            EXPECT_NEAR(gradient[position], (potential(position, 0.02F) - potential(position, -0.02F)) / 0.04,
                        0.03 * typical);
        input = output;
    }
}

} // namespace
} // namespace phasescape::synthesis
