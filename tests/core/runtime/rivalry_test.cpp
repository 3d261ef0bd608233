#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/runtime/worker.hpp"
#include "scenes.hpp"

#include <gmock/gmock.h>

namespace phasescape {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Stripes of two greys, this far from the middle one. At 64 their RMS contrast is 64/255.
Picture stripes(int amplitude, bool upright, int width = 32, int height = 32) {
    Raster raster{width, height};
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            raster.bytes.push_back(
                static_cast<std::uint8_t>(128 + ((upright ? x : y) / 4 % 2 == 0 ? amplitude : -amplitude)));
    return {"stripes.png", width, height, std::make_shared<Raster>(raster)};
}

Scene rivalry(std::vector<Setting> settings = {}, int leftAmplitude = 64) {
    Scene scene = sceneOf("binocular-rivalry", std::move(settings));
    scene.setPicture("left", stripes(leftAmplitude, true));
    scene.setPicture("right", stripes(64, false, 48, 32));
    return scene;
}

/// A column of the dominance table for one eye, at the low end of the range, its middle and its high end.
struct Dominance {
    Dominance(Scene scene, const std::string& parameter, Interval range) {
        scene.vary(parameter, range);
        table = Experiment(scene).table("dominance");
    }
    std::array<double, 3> of(std::size_t eye, const std::string& column) const {
        const Column::Numbers values = numbers(table, column);
        return {values.at(eye), values.at(12 + eye), values.at(24 + eye)};
    }
    Table table;
};

const Dominance& alongOneContrast() {
    static const Dominance sweep(rivalry(), "c1", {0.4, 1.6});
    return sweep;
}

TEST(Levelt, FirstAStrongerPictureIsSeenForMoreOfTheTime) {
    EXPECT_THAT(alongOneContrast().of(0, "share"),
                ElementsAre(testing::Lt(0.35), DoubleNear(0.5, 0.015), testing::Gt(0.58)));
}

TEST(Levelt, SecondADifferenceChieflyLengthensTheStaysOfTheStronger) {
    const std::array left = alongOneContrast().of(0, "mean");
    const std::array right = alongOneContrast().of(1, "mean");
    EXPECT_GT(right[0] - right[1], 2 * std::abs(left[0] - left[1]));
    EXPECT_GT(left[2] - left[1], std::abs(right[2] - right[1]));
}

TEST(Levelt, ThirdADifferenceSlowsTheAlternation) {
    const std::array switches = alongOneContrast().of(0, "stays");
    EXPECT_LT(switches[0], 0.85 * switches[1]);
    EXPECT_LT(switches[2], 0.99 * switches[1]);
}

TEST(Levelt, FourthStrongerPicturesAlternateFasterButOnlyWithOurDrive) {
    const std::array driven = Dominance(rivalry(), "both", {0.2, 1.8}).of(0, "mean");
    EXPECT_GT(driven[0], 1.15 * driven[1]);
    EXPECT_GT(driven[1], 1.1 * driven[2]);
    const std::array printed =
        Dominance(rivalry({{"drive", 0}, {"noise", 0}}), "both", {0.2, 1.8}).of(0, "mean");
    EXPECT_TRUE(std::ranges::is_sorted(printed));
}

// From SciPy's DOP853, for capacities of 0.8, 1, 2 and 4.
TEST(BinocularRivalry, IsThePrintedModelWithoutDriveAndNoise) {
    for (const auto& [capacity, stay] : {std::pair{0.8, 30.67}, {1.0, 30.96}, {2.0, 32.40}, {4.0, 33.50}}) {
        Scene scene =
            rivalry({{"drive", 0}, {"noise", 0}, {"B", 2}, {"power", 1}, {"both", capacity * 0.25 * 255 / 64}});
        scene.equations.text += "@ dt=0.02\n"; // The scene's own step suits capacities near 1.
        EXPECT_NEAR(numbers(ranUntil(1500, scene).table("percepts"), "duration").back(), stay, 0.03)
            << capacity;
    }
}

TEST(BinocularRivalry, HasSkewedStaysOnlyThroughNoise) {
    Column::Numbers stays = numbers(ranUntil(300, rivalry()).table("stays"), "duration");
    ASSERT_GT(stays.size(), 2000);
    std::ranges::sort(stays);
    const double median = stays[stays.size() / 2];
    EXPECT_GT(stays[stays.size() * 95 / 100] - median, 2 * (median - stays[stays.size() * 5 / 100]));
    const auto [shortest, longest] =
        std::ranges::minmax(numbers(ranUntil(300, rivalry({{"noise", 0}})).table("stays"), "duration"));
    EXPECT_NEAR(shortest, longest, 0.1);
}

TEST(BinocularRivalry, TakesItsStrengthsFromThePictures) {
    const Experiment faint = ranUntil(300, rivalry({}, 32));
    EXPECT_NEAR(faint.model().value("picture1") / faint.model().value("picture2"), 0.5, 1e-6);
    const Table stays = faint.table("stays");
    const Column::Texts eyes = texts(stays, "percept");
    const Column::Numbers durations = numbers(stays, "duration");
    std::map<std::string, double> seen;
    for (std::size_t i = 0; i < eyes.size(); ++i)
        seen[eyes[i]] += durations[i];
    EXPECT_GT(seen["right eye"], 1.5 * seen["left eye"]);
    EXPECT_THAT([] { Experiment(rivalry({}, 0)); },
                ThrowsMessage<InputError>(HasSubstr("'stripes.png' is blank")));
}

TEST(BinocularRivalry, ResumesARunThatBeganBeforeTimeZero) {
    Scene scene = rivalry();
    scene.equations.text += "@ t0=-50\n";
    State::Entries saved;
    State saving = State::savingTo(saved);
    ranUntil(-10, scene).keep(saving);
    State restoring = State::restoringFrom(saved);
    Experiment resumed(scene);
    resumed.keep(restoring);
    EXPECT_EQ(resumed.model().time(), -10);
}

TEST(BinocularRivalry, PutsTheLeftEyeInRedAndTheRightInCyan) {
    const SharedRaster anaglyph = Experiment(rivalry({{"c1", 0.5}})).table("anaglyph").picture;
    ASSERT_EQ(anaglyph->bytes.size(), 32 * 32 * 3);
    const auto pixel = [&](std::size_t x, std::size_t y) {
        return std::span(&anaglyph->bytes[3 * (32 * y + x)], 3);
    };
    EXPECT_THAT(pixel(1, 5), ElementsAre(160, 64, 64));
    EXPECT_THAT(pixel(5, 1), ElementsAre(96, 192, 192));
}

// The same reference as for the scene's single run.
TEST(Dominance, FollowsTheBiasOfPerceptualSwitching) {
    const Dominance biased(sceneOf("perceptual-switching"), "a0", {0, 0.1});
    EXPECT_THAT(biased.of(0, "mean"),
                testing::Pointwise(DoubleNear(0.02), std::array{30.961650, 27.362031, 24.930238}));
    EXPECT_THAT(biased.of(1, "mean"),
                testing::Pointwise(DoubleNear(0.02), std::array{30.961650, 36.177015, 44.133961}));
}

/// Rows of gamma stays. Blocks are in turn slower and faster than the mean by the share `swing`.
std::string reportsOf(const std::string& name, double mean, int shape, double swing) {
    std::string rows;
    std::uint64_t draws = 0;
    for (int block = 0; block < 20; ++block)
        for (int row = 0; row < 200; ++row) {
            double duration = 0;
            for (int stage = 0; stage < shape; ++stage)
                duration -= std::log(1 - random::uniform(7, draws++)) / shape;
            rows += name + "," + std::to_string(block) + (row % 2 == 0 ? ",Left," : ",Right,") +
                    exactText(duration * mean * (block % 2 == 0 ? 1 + swing : 1 - swing)) + "\n";
        }
    return rows;
}

Scene observer(const std::vector<std::string>& files, std::vector<Setting> settings = {}) {
    Scene scene = sceneOf("observer", std::move(settings));
    scene.setPicture("figure", stripes(64, true));
    for (const std::string& rows : files)
        scene.tables["reports"].push_back({"observer,block,state,duration_s\n" + rows, "class.csv"});
    return scene;
}

// Such stays have the variance (1 + swing^2)(1 + 1/shape) - 1, of which neighbours share swing^2.
TEST(Observer, IsMatchedInMeanVariationAndCorrelation) {
    for (const auto& [mean, shape, swing] : {std::tuple{2.0, 16, 0.15}, {12.0, 3, 0.3}, {0.8, 4, 0.0}}) {
        const Table fit = Experiment(observer({reportsOf("a", mean, shape, swing)})).table("fit");
        const double variance = (1 + swing * swing) * (1 + 1.0 / shape) - 1;
        EXPECT_THAT(numbers(fit, "mean_s"), Each(DoubleNear(mean, 0.035 * mean)));
        EXPECT_THAT(numbers(fit, "cv"), Each(DoubleNear(std::sqrt(variance), 0.03)));
        EXPECT_THAT(numbers(fit, "lag_1"), Each(DoubleNear(swing * swing / variance, 0.05)));
    }
}

TEST(Observer, OwesItsCorrelationToWanderAndPlaysAtTheReportedPace) {
    Experiment experiment = ranUntil(20'000, observer({reportsOf("a", 3, 6, 0.3)}));
    const Column::Numbers stays = numbers(experiment.table("percepts"), "duration");
    EXPECT_NEAR(20'000 / experiment.description().speed / static_cast<double>(stays.size()), 3, 0.4);
    EXPECT_GT(numbers(experiment.table("fit"), "lag_1")[1], 0.25);
    experiment.model().set("wander_factor", 0);
    EXPECT_NEAR(numbers(experiment.table("fit"), "lag_1")[1], 0, 0.05);
}

TEST(Observer, PoolsAClassOrPicksOneOfIt) {
    Experiment experiment(
        observer({reportsOf("a", 2, 4, 0), reportsOf("b", 8, 4, 0) + "c,1,Left,2\nc,1,Right,1\n"}));
    EXPECT_THAT(texts(experiment.table("observers"), "observer"), ElementsAre("a", "b", "c"));
    const Table all = experiment.table("fit");
    EXPECT_THAT(numbers(all, "mean_s"), Each(DoubleNear(4, 0.12)));
    EXPECT_THAT(numbers(all, "cv"), Each(DoubleNear(0.5, 0.03)));
    experiment.model().set("observer", 2);
    EXPECT_THAT(numbers(experiment.table("fit"), "mean_s"), Each(DoubleNear(8, 0.25)));
    experiment.model().set("observer", 3);
    EXPECT_THAT([&] { experiment.table("fit"); }, ThrowsMessage<InputError>(HasSubstr("needs 10 stays")));
    experiment.model().set("observer", 4);
    EXPECT_THAT([&] { experiment.table("fit"); }, ThrowsMessage<InputError>(HasSubstr("no observer 4")));
}

TEST(Observer, RefusesAFaultyFileButLetsTheUserPointToAColumn) {
    EXPECT_THAT([] { Experiment(observer({"a,1,Left,2\na,1,Right,-1\n"})); },
                ThrowsMessage<InputError>(HasSubstr("class.csv: line 3")));
    Scene scene = observer({});
    scene.tables["reports"] = {{"trial,length\n1,2.5\n2,1.5\n3,9\n", "mine.csv"}};
    Experiment experiment(scene);
    EXPECT_THAT(experiment.model().remark("observer"), HasSubstr("mine.csv: no column is named duration"));
    experiment.model().set("duration_column", 2);
    EXPECT_THAT(numbers(experiment.table("reports"), "duration_s"), ElementsAre(2.5, 1.5));
}

TEST(Observer, ShowsTheReportsAtOnceAndTheFitWhenItComesEvenIfPaused) {
    const Scene scene = observer({reportsOf("a", 2, 4, 0)});
    const View& view = scene.views[findNamed(scene.views, "modelled").value()];
    EXPECT_EQ(Experiment(scene).answer({view}).caption, "fitting…");

    Worker worker({[] {}, [](const std::exception& error) { ADD_FAILURE() << error.what(); }});
    worker.post(command::Open{[&scene] { return Scene(scene); }});
    worker.post(command::Play{false});
    worker.post(command::Watch{1, {{view}}});
    std::shared_ptr<const Snapshot> snapshot;
    const auto hasFit = [&] {
        snapshot = worker.take();
        return snapshot && !snapshot->answers.empty() && !snapshot->answers[0].output.curves.empty();
    };
    for (int attempt = 0; attempt < 60'000 && !hasFit(); ++attempt)
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    ASSERT_TRUE(snapshot);
    EXPECT_EQ(snapshot->time, 0);
    EXPECT_EQ(snapshot->answers.at(0).output.caption, ranUntil(1, scene).answer({view}).caption);
}

} // namespace
} // namespace phasescape
