#include "core/base/error.hpp"
#include "scenes.hpp"

#include <gmock/gmock.h>

#include <complex>
#include <numbers>
#include <numeric>

namespace phasescape {
namespace {

using Settings = std::vector<Setting>;
using testing::Each;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr double degree = std::numbers::pi / 180;

Table tableAfter(double time, const std::string& id, Settings settings, const std::string& table = "") {
    const Scene scene = sceneOf(id, std::move(settings));
    return ranUntil(time, scene).table(table.empty() ? scene.table : table);
}

/// The highest value within two pixels of a place, which is measured from the middle with y upward.
double near(const Table& table, std::complex<double> place) {
    double highest = 0;
    for (const double right : {-2, 0, 2})
        for (const double down : {-2, 0, 2})
            highest = std::max(
                highest, table.field->interpolate(127.5 + place.real() + right, 127.5 - place.imag() + down));
    return highest;
}

TEST(GatedDipole, ReboundsByWhatTheInputHasUsedUp) {
    // The red disc has 0.9 more red than green.
    const auto resting = [](double signal) { return 1 / (1 + 0.8 * signal); };
    const Settings settings{{"adapt", 4}, {"recovery", 1}, {"depletion", 0.8}, {"arousal", 0.7}};
    const Table course = tableAfter(4.01, "gated-dipole", settings);
    EXPECT_NEAR(numbers(course, "on")[119], 1.6 * resting(1.6) - 0.7 * resting(0.7), 1e-3);
    EXPECT_NEAR(numbers(course, "off")[120], 0.7 * (resting(0.7) - resting(1.6)), 1e-3);
    for (const char* mechanism : {"depletion", "arousal"})
        EXPECT_THAT(numbers(tableAfter(1.5, "gated-dipole", {{"adapt", 1}, {mechanism, 0}}), "off"), Each(0));
}

TEST(GatedDipole, AWaterfallThatStopsRises) {
    for (const double depletion : {1, 0}) {
        const Table course = tableAfter(
            2, "gated-dipole", {{"channel", 2}, {"adapt", 1.5}, {"depletion", depletion}, {"probe_x", 0.5}});
        EXPECT_NEAR(numbers(course, "input")[40], 1, 0.1);
        EXPECT_EQ(numbers(course, "off").back() > 0.02, depletion > 0);
    }
}

TEST(GatedDipole, FastFlickerAdaptsLikeItsMean) {
    const Table table = tableAfter(0, "gated-dipole", {{"adapt", 60}, {"rate", 3}}, "flicker");
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const double mean = numbers(table, "duty")[row];
        const double expected = 0.5 * (0.12 / (0.12 + 0.2 * 0.5) - 0.12 / (0.12 + 0.2 * (0.5 + mean)));
        EXPECT_NEAR(numbers(table, "steady")[row], expected, 1e-3);
        EXPECT_NEAR(numbers(table, "flickering")[row], expected, 3e-3);
    }
}

/// The weakest and the strongest boundary halfway along the sides of a Kanizsa figure.
Interval sidesOf(int corners, double tilt, Settings settings) {
    settings.insert(settings.end(), {{"figure", corners == 4 ? 1.0 : 2.0}, {"tilt", tilt}});
    const Table table = tableAfter(0.7, "boundary-completion", settings);
    Interval strengths = Interval::none();
    for (int side = 0; side < corners; ++side)
        strengths.include(near(table, std::polar(55 / std::tan(180 * degree / corners),
                                                 (tilt - 90 + 360.0 * side / corners) * degree)));
    return strengths;
}

TEST(BoundaryCompletion, CompletesKanizsaFiguresOfEitherContrastAtAnyTilt) {
    EXPECT_GT(sidesOf(4, 0, {}).from, 0.5);
    EXPECT_GT(sidesOf(4, 0, {{"reversal", 1}}).from, 0.5);
    EXPECT_GT(sidesOf(4, 26.25, {{"size", 38}}).from, 0.5); // Halfway between two orientations.
    EXPECT_GT(sidesOf(3, 10, {}).from, 0.5);
}

TEST(BoundaryCompletion, NeedsBipoleCellsAndInducersInLine) {
    EXPECT_LT(sidesOf(4, 0, {{"gain", 0}}).to, 0.01);
    EXPECT_LT(sidesOf(4, 0, {{"turn", 180}}).to, 0.01);
    EXPECT_LT(sidesOf(3, 10, {{"turn", 40}}).to, 0.01);
}

TEST(BoundaryCompletion, JoinsBarsThatLieEndToEnd) {
    for (const double turn : {0, 70}) {
        const Table table = tableAfter(0.7, "boundary-completion",
                                       {{"figure", 3}, {"reach", 20}, {"threshold", 0.15}, {"turn", turn}});
        for (const double between : {-85, -51, -17, 17, 51, 85})
            EXPECT_EQ(near(table, {between, 34}) > 0.3, turn == 0) << between;
    }
}

TEST(FillingIn, DiscountsTheIlluminantOnlyByShunting) {
    for (const double light : {9.0, 0.25}) {
        const Table table = tableAfter(4, "filling-in", {{"light", light}, {"size", 24}});
        EXPECT_NEAR(numbers(table, "luminance")[1] / numbers(table, "luminance")[0], std::sqrt(light), 0.01);
        EXPECT_NEAR(numbers(table, "brightness")[1] / numbers(table, "brightness")[0], 1, 0.06);
    }
    const Column::Numbers linear =
        numbers(tableAfter(4, "filling-in", {{"light", 9}, {"decay", 3}}), "brightness");
    EXPECT_NEAR(linear[1] / linear[0], 3, 0.2);
}

TEST(FillingIn, PaintsEqualCentresUnequallyOnlyWithinBoundaries) {
    for (const double figure : {2, 3}) {
        const auto apart = [figure](double gate) {
            const Table table =
                tableAfter(4, "filling-in", {{"figure", figure}, {"light", 1}, {"size", 42}, {"gate", gate}});
            EXPECT_EQ(numbers(table, "luminance")[0], numbers(table, "luminance")[1]);
            return numbers(table, "brightness")[0] - numbers(table, "brightness")[1];
        };
        const double within = apart(5);
        EXPECT_GT(within, 0.01);
        EXPECT_LT(apart(0), within / 5);
    }
}

TEST(FigureGround, TellsTwoSpiralsFromOneInHalfNoise) {
    for (const double pitch : {64, 84})
        for (const double figure : {1, 2}) {
            const Table table =
                tableAfter(5, "figure-ground", {{"figure", figure}, {"pitch", pitch}, {"noise", 0.5}});
            EXPECT_EQ(numbers(table, "connected")[0], figure - 1) << pitch;
            // An arm covers a quarter of the disc, and its boundary takes up to half of that.
            for (const char* share : {"share_a", "share_b"})
                EXPECT_NEAR(numbers(table, share)[0] / figure, 0.105, 0.04) << pitch;
        }
}

TEST(FigureGround, SaysWhenItsAnswerIsNotFinal) {
    EXPECT_THAT(tableAfter(0.1, "figure-ground", {{"figure", 2}}).note, HasSubstr("still spreading"));
    EXPECT_EQ(tableAfter(5, "figure-ground", {}).note, "");
}

TEST(FigureGround, FailsInNoiseWithoutLargeFiltersAndFloodsWithoutBoundaries) {
    const auto shareWith = [](Settings settings) {
        return numbers(tableAfter(5, "figure-ground", std::move(settings)), "share_a")[0];
    };
    EXPECT_NEAR(shareWith({{"scale", 0.8}, {"noise", 0}}), 0.12, 0.04);
    EXPECT_GT(std::abs(shareWith({{"scale", 0.8}, {"noise", 0.5}}) - 0.12), 0.08);
    EXPECT_GT(shareWith({{"threshold", 3}}), 0.99);
}

/// With cell 16, which is under the left bar.
Column::Numbers correlationsWith(Settings settings) {
    return numbers(tableAfter(8, "synchrony", std::move(settings)), "correlation_with_a");
}

TEST(Synchrony, LocksOneBarOrTwoInLineAndNothingBeyondThem) {
    for (const double gap : {0, 24, 40}) {
        const Column::Numbers likeness = correlationsWith({{"gap", gap}, {"length", 72}});
        for (const std::size_t cell : {20, 25, 40, 48})
            EXPECT_GT(likeness[cell], 0.8) << gap << " " << cell;
        EXPECT_GT(likeness[32], 0.5) << gap;
        EXPECT_TRUE(std::isnan(likeness[5]) && std::isnan(likeness[58]));
    }
}

TEST(Synchrony, GoesWithDistanceWithoutCouplingAndWithFastInhibition) {
    const Column::Numbers apart = correlationsWith({{"gap", 112}});
    EXPECT_GT(apart[6], 0.9);
    EXPECT_LT(apart[48], 0.4);
    const Column::Numbers alone = correlationsWith({{"coupling", 0}});
    EXPECT_LT(std::accumulate(&alone[17], &alone[29], 0.0) / 12, 0.5);
    EXPECT_TRUE(std::isnan(correlationsWith({{"slowness", 10}})[20]));
}

std::string perceptWith(Settings settings, double time = 1.5) {
    return texts(tableAfter(time, "apparent-motion", std::move(settings)), "percept").back();
}

TEST(ApparentMotion, FlashesFuseOnlyWithinTwiceTheFiltersWidth) {
    for (const double width : {30, 55, 85}) {
        EXPECT_EQ(perceptWith({{"K", width}, {"L", 1.8 * width}}), "one moving spot") << width;
        EXPECT_EQ(perceptWith({{"K", width}, {"L", 2.2 * width}}), "no motion") << width;
    }
    EXPECT_EQ(perceptWith({{"interval", 600}}, 2.5), "no motion");
}

TEST(ApparentMotion, ItsTablesHoldMoreThanItsChartShows) {
    const Table path = tableAfter(4.5, "apparent-motion", {}, "peak");
    EXPECT_EQ(path.rows(), 451);
    EXPECT_EQ(path.note, "");
}

TEST(ApparentMotion, ThePeakIsHalfwayAtOneTimeWhateverTheDistanceAndWidth) {
    const auto halfTime = [](double distance, double width) {
        const Table path = tableAfter(0.8, "apparent-motion", {{"L", distance}, {"K", width}}, "peak");
        const Column::Numbers places = numbers(path, "x");
        return std::ranges::find_if(places, [](double x) { return x > 0; }) - places.begin();
    };
    const auto first = halfTime(48, 40);
    EXPECT_LT(first, 70);
    EXPECT_EQ(halfTime(144, 100), first);
    EXPECT_EQ(halfTime(48, 100), first);
}

TEST(ApparentMotion, TernusDisplayHopsWithoutABlankIfTransientCellsGateIt) {
    for (const double spacing : {28, 44}) {
        const auto seen = [spacing](double interval, double gating) {
            return perceptWith({{"figure", 2},
                                {"L", spacing},
                                {"K", 2.1 * spacing},
                                {"interval", interval},
                                {"gating", gating}});
        };
        EXPECT_EQ(seen(0, 1), "element motion");
        EXPECT_EQ(seen(100, 1), "group motion");
        EXPECT_EQ(seen(0, 0), "group motion");
    }
}

double directionWith(Settings settings) {
    return numbers(tableAfter(1.5, "aperture", std::move(settings)), "model").back();
}

TEST(Aperture, LineEndsCaptureThePoleAndTheLine) {
    EXPECT_NEAR(directionWith({}), 90, 12);
    EXPECT_NEAR(directionWith({{"aspect", -1.9}}), 0, 12);
    EXPECT_NEAR(directionWith({{"normal", 130}, {"direction", 160}}), 90, 12);
    EXPECT_NEAR(directionWith({{"advantage", 0}}), 45, 2);
    EXPECT_NEAR(directionWith({{"figure", 2}, {"normal", 70}, {"direction", 20}}), 20, 8);
    EXPECT_NEAR(directionWith({{"figure", 2}, {"normal", 70}, {"direction", 20}, {"advantage", 0}}), 70, 2);
}

TEST(Aperture, ManyWindowsFollowTheVectorAverageUntilTheyHaveFeatures) {
    for (const auto& [normal, truth] : {std::pair{50.0, 0.0}, {30.0, 75.0}}) {
        std::complex<double> sum;
        for (const double facing : {normal - 22.5, normal + 22.5})
            sum += std::cos((facing - truth) * degree) * std::polar(1.0, facing * degree);
        Settings settings{{"figure", 3}, {"normal", normal}, {"direction", truth}};
        const Table table = tableAfter(1, "aperture", settings);
        EXPECT_NEAR(numbers(table, "vector_average").back(), std::arg(sum) / degree, 3);
        EXPECT_NEAR(numbers(table, "intersection").back(), truth, 2);
        EXPECT_NEAR(numbers(table, "model").back(), std::arg(sum) / degree, 10);
        settings.push_back({"marks", 0.7});
        EXPECT_NEAR(directionWith(settings), truth, 4);
    }
}

/// The area that the model's figure shares with the star, over the area of either.
double overlapWithStar(double radius, Settings settings) {
    settings.push_back({"size", radius});
    const Table table = tableAfter(0.7, "motion-segregation", settings, "figure");
    const Field& field = *table.field;
    double both = 0;
    double either = 0;
    for (int row = 0; row < field.height; ++row)
        for (int column = 0; column < field.width; ++column) {
            const std::complex<double> place(field.xAt(column) - 127.5, field.yAt(row) - 127.5);
            const bool isStar = std::abs(place) < radius * (1 - 0.25 * std::sin(5 * std::arg(place)));
            both += isStar && field.at(column, row) > 0.5 ? 1 : 0;
            either += isStar || field.at(column, row) > 0.5 ? 1 : 0;
        }
    return both / either;
}

TEST(MotionSegregation, FindsAFigureThatOnlyMovesDifferently) {
    EXPECT_GT(overlapWithStar(64, {}), 0.9);
    EXPECT_GT(overlapWithStar(48, {{"ground", 0}, {"direction", 90}, {"speed", 1}, {"dot", 3}}), 0.85);
    EXPECT_GT(overlapWithStar(64, {{"ground", 1}}), 0.85);
    EXPECT_EQ(overlapWithStar(64, {{"ground", 2}}), 0);
}

TEST(MotionSegregation, ExclusiveOrHasNoMotionEnergyButItsProductsMove) {
    for (const double direction : {0, 90}) {
        const Table sum = tableAfter(0.7, "motion-segregation", {{"display", 2}, {"direction", direction}});
        const Table product = tableAfter(0.7, "motion-segregation", {{"display", 3}, {"direction", direction}});
        // Rows go by 7, from up and to the left. Each of two independent textures holds half of their sum's
        // power.
        for (const std::size_t row : {3 * 7 + 1, direction == 0 ? 3 * 7 + 5 : 7 + 3}) {
            EXPECT_NEAR(numbers(sum, "energy")[row], 0.5, 0.05);
            EXPECT_NEAR(numbers(product, "energy")[row], 0, 0.06);
            EXPECT_GT(numbers(product, "products")[row], 0.8);
        }
        if (direction == 0) {
            EXPECT_THAT(numbers(product, "energy"), Each(testing::Lt(0.06)));
        }
    }
}

TEST(MotionSegregation, OneMotionIsNoPairOfMotions) {
    const Table table = tableAfter(0.5, "motion-segregation", {{"ground", 2}});
    EXPECT_NEAR(numbers(table, "energy")[3 * 7 + 5], 1, 0.1);
    // The dots have no direction, so an error of a pixel upward or downward costs the same.
    EXPECT_NEAR(numbers(table, "energy")[2 * 7 + 5], numbers(table, "energy")[4 * 7 + 5], 0.05);
    EXPECT_THAT(numbers(table, "products"), Each(testing::Lt(0.1)));
}

/// A smooth texture, moved to the right by so many pixels.
Picture textureOf(int width, int height, double shift = 0) {
    auto raster = std::make_shared<Raster>(Raster{width, height});
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            raster->bytes.push_back(
                static_cast<std::uint8_t>(128 + 60 * std::sin((x - shift) / 3) + 60 * std::sin(y / 3.0)));
    return {"mine.png", width, height, raster};
}

/// It drifts to the left, at 20 frames a second.
class Drift : public Video {
public:
    explicit Drift(std::size_t frames) : frames_(frames) {
        first = textureOf(256, 64);
        framesPerSecond = 20;
    }
    SharedRaster frame(std::size_t index) const override {
        return index < frames_ ? textureOf(256, 64, -static_cast<double>(index)).pixels : nullptr;
    }

private:
    std::size_t frames_;
};

Scene withVideo(const std::string& id, std::size_t frames) {
    Scene scene = sceneOf(id);
    scene.setVideo("video", std::make_shared<Drift>(frames));
    return scene;
}

class CorticalScene : public testing::TestWithParam<std::string> {
protected:
    static std::string allShownBy(Experiment& experiment) {
        std::string text;
        for (const View& view : experiment.scene()->views) {
            const Output output = experiment.answer({view, 60, 60});
            writeCsv(tableOf(output), [&text](std::string_view part) { text += part; });
            for (const Layer& layer : output.pictures)
                text.append(layer.raster->bytes.begin(), layer.raster->bytes.end());
        }
        return text;
    }
};

TEST_P(CorticalScene, TakesANarrowPictureAndNamesOneThatIsTooSmall) {
    Scene scene = sceneOf(GetParam());
    for (const Picture& picture : {textureOf(16, 256), textureOf(700, 45)}) {
        scene.setPicture("picture", picture);
        Experiment experiment = ranUntil(0.2, scene);
        EXPECT_FALSE(allShownBy(experiment).empty());
    }
    scene.setPicture("picture", textureOf(12, 40));
    EXPECT_THAT([&] { ranUntil(0, scene); }, ThrowsMessage<InputError>(HasSubstr("'mine.png' is too small")));
}

TEST_P(CorticalScene, ContinuesAVideoExactlyFromItsSavedState) {
    Experiment original = ranUntil(0.45, withVideo(GetParam(), 7));
    State::Entries entries;
    State saving = State::savingTo(entries);
    original.model().keep(saving);
    Experiment reopened(withVideo(GetParam(), 7));
    State restoring = State::restoringFrom(entries);
    reopened.model().keep(restoring);
    for (const double time : {0.45, 0.7}) {
        original.model().advanceTo(time);
        reopened.model().advanceTo(time);
        EXPECT_TRUE(allShownBy(reopened) == allShownBy(original)) << time;
    }
}

TEST_P(CorticalScene, TakesAVideoOfOneFrameAsAPictureUnlessItNeedsMotion) {
    const Scene scene = withVideo(GetParam(), 1);
    if (scene.chapter == "Motion") {
        EXPECT_THAT([&] { ranUntil(0, scene); }, ThrowsMessage<InputError>(HasSubstr("only one frame")));
        return;
    }
    Scene still = sceneOf(GetParam());
    still.setPicture("picture", textureOf(256, 64));
    Experiment ofVideo = ranUntil(0.3, scene);
    Experiment ofPicture = ranUntil(0.3, still);
    EXPECT_TRUE(allShownBy(ofVideo) == allShownBy(ofPicture));
}

INSTANTIATE_TEST_SUITE_P(All, CorticalScene,
                         testing::Values("gated-dipole", "boundary-completion", "filling-in", "figure-ground",
                                         "synchrony", "apparent-motion", "aperture", "motion-segregation"));

TEST(GatedDipole, AVideoOfOneFrameFallsAsAPictureDoes) {
    Scene scene = withVideo("gated-dipole", 1);
    scene.settings = {{"channel", 2}};
    EXPECT_NEAR(numbers(ranUntil(0.5, scene).table("dipole"), "input").back(), 1, 0.1);
}

TEST(Aperture, FollowsAVideoAcrossItsReturnToTheStart) {
    const Column::Numbers directions =
        numbers(ranUntil(1, withVideo("aperture", 7)).table("directions"), "model");
    for (std::size_t row = 3; row < directions.size(); ++row)
        EXPECT_NEAR(std::abs(directions[row]), 180, 3) << row;
}

} // namespace
} // namespace phasescape
