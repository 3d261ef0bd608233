#include "app/catalogue/catalogue.hpp"
#include "app/catalogue/inputs.hpp"
#include "core/base/error.hpp"
#include "scenes.hpp"
#include "scratch.hpp"

#include <QProcess>

#include <gmock/gmock.h>

#include <numbers>

// The phenomenon of each scene that explains pictures, and its absence without the mechanism.
namespace phasescape {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Explaining : public testing::Test {
protected:
    static Scene example(const char* id, std::size_t index = 0) {
        Scene scene = loadScene(id);
        if (index > 0)
            loadExample(scene, index);
        return scene;
    }

    static Scene given(const char* id, const std::vector<InputFile>& files) {
        Scene scene = loadScene(id);
        loadInputs(scene, files);
        return scene;
    }

    static Experiment finished(Scene scene, std::vector<Setting> settings = {}) {
        scene.settings = std::move(settings);
        Experiment experiment(std::move(scene));
        experiment.model().advanceTo(experiment.description().end);
        return experiment;
    }

    static Table resultOf(const Scene& scene, std::vector<Setting> settings = {}) {
        return finished(scene, std::move(settings)).table(scene.table);
    }

    static double last(const Table& table, const std::string& column) { return numbers(table, column).back(); }

    /// A part of a photograph.
    QString cut(const QString& name, const QRect& part) const {
        return scratch_.save(name, QImage(":/resources/stimuli/camera.png").copy(part));
    }

    /// A white square that goes right by a quarter of the width each second.
    QString film(const QString& name, const QString& frames) const {
        const QString graph = "color=gray:160x120:r=25:d=3[a];color=white:12x12:r=25:d=3[b];[a][b]overlay=20+"
                              "40*t:54:format=yuv444,format=gray";
        EXPECT_EQ(QProcess::execute("ffmpeg", {"-v", "error", "-filter_complex", graph, "-frames:v", frames,
                                               scratch_.path(name)}),
                  0);
        return scratch_.path(name);
    }

    Scratch scratch_;
};

TEST_F(Explaining, RelaxationFindsWhatProjectionMissesUnlessTheFunctionsAreOrthogonal) {
    for (const std::size_t picture : {0, 2}) {
        const Experiment gabor = finished(example("gabor-relaxation", picture));
        const Column::Numbers quality = numbers(gabor.table("relaxation"), "quality_db");
        EXPECT_TRUE(std::ranges::is_sorted(quality));
        EXPECT_GT(quality.back(), quality.front() + 12);

        const Experiment hermite = finished(example("gabor-relaxation", picture), {{"basis", 1}});
        EXPECT_NEAR(numbers(hermite.table("relaxation"), "quality_db").front(), 60, 1e-9);
        // Rounding an orthonormal code finely leaves an error of variance q^2 / 12, or less where it is sparse.
        EXPECT_NEAR(last(hermite.table("rate"), "quality_db"), 10 * std::log10(255 * 255 / 3.0) + 0.5, 0.6);

        // Six rows each are for pixels, projection and relaxation, from coarse rounding to fine.
        const Column::Numbers bits = numbers(gabor.table("rate"), "bits_per_pixel");
        const Column::Numbers decibels = numbers(gabor.table("rate"), "quality_db");
        EXPECT_LT(bits[14], bits[2]);
        EXPECT_GT(decibels[14], std::max(decibels[2], decibels[11]));
    }
}

TEST_F(Explaining, TheLoopNamesDeformedPicturesAndFlagsNovelOnes) {
    for (const std::size_t set : {0, 1}) {
        const Scene scene = example("analysis-by-synthesis", set);
        for (const std::size_t shown : {1, 2, 4}) {
            const Table known = resultOf(scene, {{"shown", static_cast<double>(shown)}});
            EXPECT_EQ(texts(known, "template")[0], scene.collections.at("templates")[shown - 1].label);
            EXPECT_EQ(texts(known, "verdict")[0], "explained");
            EXPECT_EQ(
                texts(resultOf(scene, {{"shown", static_cast<double>(shown)}, {"known", 0}}), "verdict")[0],
                "novel");
        }
    }
}

TEST_F(Explaining, EachDeformationNeedsItsOwnMechanism) {
    const Scene scene = example("analysis-by-synthesis");
    const auto confirmed = [&scene](const std::vector<Setting>& changes) {
        std::vector<Setting> settings{{"light", 0}, {"warp", 0}, {"cover", 0}};
        settings.insert(settings.end(), changes.begin(), changes.end());
        const Table table = resultOf(scene, settings);
        const Column::Texts names = texts(table, "template");
        return numbers(table, "confirmed")[std::ranges::find(names, "fish") - names.begin()];
    };
    EXPECT_GT(confirmed({{"warp", 0.06}}), confirmed({{"warp", 0.06}, {"flex", 0}}) + 0.4);
    EXPECT_GT(confirmed({{"light", 70}}), confirmed({{"light", 70}, {"scales", 0}}) + 0.3);
    EXPECT_GT(confirmed({{"cover", 0.3}, {"warp", 0.06}}),
              confirmed({{"cover", 0.3}, {"warp", 0.06}, {"masks", 0}}) + 0.05);
}

TEST_F(Explaining, EdgesAndColourFindTheShapesOnlyTogether) {
    const Scene scene = example("segmentation");
    for (const double radius : {56, 35}) {
        const Table regions = resultOf(scene, {{"radius", radius}});
        ASSERT_EQ(regions.rows(), 3) << radius;
        const std::size_t disc = radius > 50 ? 1 : 2;
        EXPECT_NEAR(std::sqrt(numbers(regions, "area")[disc] / std::numbers::pi), radius, 1.5);
        EXPECT_NEAR(numbers(regions, "x")[disc], 100, 1);
        EXPECT_NEAR(std::sqrt(numbers(regions, "area")[3 - disc]), 84, 2.5);
    }
    EXPECT_EQ(resultOf(scene, {{"price", 200}}).rows(), 1);
    const Table cut = resultOf(scene, {{"feedback", 0}});
    EXPECT_TRUE(cut.rows() == 0 || numbers(cut, "area")[0] < 1000);
    const QString own =
        scratch_.save("discs.png", discs({1200, 600}, {{300, 300}, {700, 200}, {950, 400}}, 100));
    EXPECT_EQ(resultOf(given("segmentation", {{"", own}})).rows(), 4);
}

TEST_F(Explaining, TheShortestCodeHoldsTheDepthAndSavesNothingForUnrelatedViews) {
    for (const std::size_t texture : {0, 1}) {
        const Scene scene = example("stereo-coding", texture);
        const Experiment fused = finished(scene, {{"shift", -11}, {"lift", -3}, {"depth", 8}, {"radius", 50}});
        EXPECT_EQ(last(fused.table("bits"), "lift"), -3);
        EXPECT_GT(last(fused.table("bits"), "saved"), 0.3);
        const std::shared_ptr<const Field> map = fused.table("disparity").field;
        double onDisc = 0;
        for (int y = -30; y < 30; ++y)
            for (int x = -30; x < 30; ++x)
                onDisc += map->at(map->width / 2 + x, map->height / 2 + y) == -11 + 8 ? 1 : 0;
        EXPECT_GT(onDisc, 0.95 * 60 * 60);
        EXPECT_LE(last(resultOf(scene, {{"unrelated", 1}}), "saved"), 0);
        EXPECT_LT(last(resultOf(scene, {{"depth", 0}}), "saved"), 0.02);
    }
    EXPECT_LE(last(resultOf(example("stereo-coding"), {{"shifter", 0}}), "saved"), 0);
}

TEST_F(Explaining, TheShifterAlignsTheUsersPair) {
    const QString left = cut("left.png", {150, 100, 200, 150});
    const Table bits =
        resultOf(given("stereo-coding", {{"", left}, {"", cut("right.png", {163, 95, 200, 150})}}));
    EXPECT_EQ(last(bits, "shift"), 13);
    EXPECT_EQ(last(bits, "lift"), -5);
    EXPECT_LE(last(resultOf(given("stereo-coding", {{"", left}, {"", cut("other.png", {280, 330, 200, 150})}})),
                   "saved"),
              0);
    EXPECT_THAT(
        [&] {
            finished(given("stereo-coding", {{"", left}, {"", cut("wide.png", {0, 0, 220, 150})}}));
        },
        ThrowsMessage<InputError>(
            AllOf(HasSubstr("'left.png' is 200 x 150"), HasSubstr("'wide.png' is 220 x 150"))));
}

TEST_F(Explaining, PursuitLagsByItsDelayWithoutTheBufferAndKeepsUpWithIt) {
    for (const double delay : {100, 200}) {
        Scene scene = example("temporal-buffer");
        scene.settings = {{"delay", delay}, {"pace", 0.125}, {"noise", 0}};
        const Table table = ranUntil(8, scene).table("pursuit");
        EXPECT_EQ(ranUntil(8, scene).table("course").rows(), 800);
        // A slow target is trailed by the delay and the eye's own 20 ms.
        EXPECT_NEAR(numbers(table, "lag_ms")[1], delay + 20, 4);
        EXPECT_NEAR(numbers(table, "lag_ms")[0], 0, 10);
        EXPECT_LT(numbers(table, "error_percent")[0], numbers(table, "error_percent")[1] / 10);
        scene.settings.push_back({"span", 0});
        EXPECT_NEAR(numbers(ranUntil(8, scene).table("pursuit"), "lag_ms")[0], delay + 20, 4);
    }
}

TEST_F(Explaining, TheBufferFollowsAFilmedTarget) {
    const Scene scene = given("temporal-buffer", {{"", film("square.y4m", "75")}});
    const Table course = finished(scene).table("course");
    const double truth = (26 + 40 * last(course, "t")) / 160;
    EXPECT_NEAR(last(course, "buffered_x"), truth, 0.02);
    EXPECT_LT(last(course, "plain_x"), last(course, "buffered_x") - 0.015);
}

TEST_F(Explaining, FeaturesAreLearntFromOrderedFramesAndShufflingSpoilsThemThroughInvariance) {
    for (const std::size_t picture : {0, 1}) {
        const Scene scene = example("visual-features", picture);
        const Table ordered = resultOf(scene);
        EXPECT_GT(last(ordered, "information_bits"), numbers(ordered, "information_bits")[0] + 1);
        EXPECT_LT(last(resultOf(scene, {{"shuffle", 1}}), "information_bits"),
                  last(ordered, "information_bits") / 3);
        EXPECT_GT(last(resultOf(scene, {{"shuffle", 1}, {"invariance", 0}}), "information_bits"), 1);
    }
}

TEST_F(Explaining, InvarianceRejectsFlickerBlurSmoothsFiltersAndUpperLayersLearnToo) {
    const Scene scene = example("visual-features");
    EXPECT_LT(last(resultOf(scene, {{"flicker", 40}}), "change"),
              last(resultOf(scene, {{"flicker", 40}, {"invariance", 0}}), "change") / 3);
    const auto roughness = [&scene](double blur) {
        Scene young = scene;
        young.settings = {{"blur", blur}};
        const Column::Numbers weights = numbers(ranUntil(1, young).table("filters"), "weight");
        double differences = 0;
        double squares = 0;
        for (std::size_t i = 0; i < weights.size(); ++i) {
            differences += i % 7 > 0 ? std::pow(weights[i] - weights[i - 1], 2) : 0;
            squares += weights[i] * weights[i];
        }
        return differences / squares;
    };
    EXPECT_LT(roughness(5), 0.8 * roughness(0));
    EXPECT_GT(last(resultOf(scene, {{"layers", 2}}), "information_bits"), 1);
    const QString pan = scratch_.path("pan.y4m");
    ASSERT_EQ(
        QProcess::execute("ffmpeg", {"-v", "error", "-loop", "1", "-i", cut("wide.png", {150, 100, 240, 180}),
                                     "-vf", "crop=160:120:2*n:n,format=gray", "-frames:v", "30", pan}),
        0);
    EXPECT_GT(last(resultOf(given("visual-features", {{"", pan}})), "information_bits"), 1);
}

TEST_F(Explaining, BadInputIsNamedWithItsCause) {
    const QString tiny = cut("tiny.png", {200, 100, 12, 12});
    const QString blank = scratch_.save("blank.png", plain({100, 100}, Qt::gray));
    for (const char* id :
         {"gabor-relaxation", "analysis-by-synthesis", "segmentation", "stereo-coding", "visual-features"}) {
        EXPECT_THAT(
            [&] {
                finished(given(id, {{"", tiny}}));
            },
            ThrowsMessage<InputError>(HasSubstr("'tiny.png' is too small")))
            << id;
        EXPECT_THAT(
            [&] {
                finished(given(id, {{"", blank}}));
            },
            ThrowsMessage<InputError>(HasSubstr("'blank.png' is blank")))
            << id;
    }
    const QString still = film("still.y4m", "1");
    for (const char* id : {"temporal-buffer", "visual-features"})
        EXPECT_THAT(
            [&] {
                finished(given(id, {{"", still}}));
            },
            ThrowsMessage<InputError>(HasSubstr("'still.y4m' has only one frame")))
            << id;
}

} // namespace
} // namespace phasescape
