#include "app/catalogue/catalogue.hpp"
#include "core/base/error.hpp"
#include "scenes.hpp"
#include "scratch.hpp"

#include <QColorSpace>
#include <QDir>

#include <gmock/gmock.h>

// The phenomenon of each scene of recognition, and its absence without the mechanism.
namespace phasescape {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string none = "none of these";

Scene withSettings(const char* id, std::vector<Setting> settings, std::size_t example = 0) {
    Scene scene = loadScene(id);
    if (example > 0)
        loadExample(scene, example);
    scene.settings = std::move(settings);
    return scene;
}

Table tableOf(const Scene& scene) {
    return Experiment(scene).table(scene.table);
}

Output viewOf(Experiment& experiment, const std::string& name) {
    const std::vector<View>& views = experiment.scene()->views;
    return experiment.answer({views[findNamed(views, name).value()]});
}

std::size_t mistakesIn(const Scene& scene) {
    const Table table = tableOf(scene);
    const Column::Texts winners = texts(table, "winner");
    const Column::Texts labels = texts(table, "label");
    std::size_t mistakes = 0;
    for (std::size_t i = 0; i < winners.size(); ++i)
        mistakes += winners[i] == labels[i] ? 0 : 1;
    return mistakes;
}

QImage stimulus(const QString& name) {
    // Without its colour profile, which libpng would warn of at each saving.
    QImage image(":/resources/stimuli/" + name);
    image.setColorSpace({});
    return image;
}

TEST(SynergeticComputer, NamesSpoiledPictures) {
    const std::vector<std::vector<Setting>> ways{
        {{"cover", 0.3}},
        {{"cover", 0}, {"noise", 90}},
        {{"cover", 0}, {"blur", 0.02}},
        {{"cover", 0}, {"shift", -0.12}, {"turn", 15}, {"scale", 0.9}}};
    for (std::size_t example = 0; example < 3; ++example)
        for (std::vector<Setting> way : ways) {
            // A large cover can hide all that tells two of the drawn faces apart.
            if (example == 0)
                way[0].value /= 2;
            way.insert(way.begin(), {"mix", 0});
            EXPECT_EQ(mistakesIn(withSettings("synergetic-computer", way, example)), 0)
                << example << way.back().name;
        }
}

TEST(SynergeticComputer, TheLargerPartOfAMixtureWinsAndAnEvenOneTakesLonger) {
    const auto mixed = [](double share) {
        return tableOf(withSettings("synergetic-computer", {{"cover", 0}, {"noise", 0}, {"mix", share}}));
    };
    EXPECT_EQ(texts(mixed(0.25), "winner")[0], "bob");
    EXPECT_EQ(texts(mixed(0.75), "winner")[0], "beard");
    EXPECT_GT(numbers(mixed(0.5), "time")[0], numbers(mixed(0.25), "time")[0] + 1);
}

TEST(SynergeticComputer, TheWinnerIsWhatTheDynamicsReach) {
    EXPECT_THAT(texts(tableOf(withSettings("synergetic-computer", {{"A", 0.7}})), "winner"), Each("undecided"));
}

TEST(SynergeticComputer, AnswersNoneOfTheseOnlyIfItMayDoubt) {
    Scene scene = loadScene("synergetic-computer");
    scene.collections["probe"] = withSettings("synergetic-computer", {}, 2).collections["prototypes"];
    EXPECT_THAT(texts(tableOf(scene), "winner"), Each(none));
    scene.settings = {{"doubt", 0}};
    EXPECT_THAT(texts(tableOf(scene), "winner"), Each(testing::Ne(none)));
}

TEST(SynergeticComputer, AScribbledPictureCompletesItself) {
    Experiment experiment(withSettings("synergetic-computer", {{"cover", 0}, {"noise", 0}, {"mix", 0}}));
    const SharedRaster clean = viewOf(experiment, "probe").pictures[0].raster;
    const auto errorOf = [&](const char* view) {
        const SharedRaster shown = viewOf(experiment, view).pictures[0].raster;
        int error = 0;
        for (std::size_t i = 0; i < clean->bytes.size(); ++i)
            error = std::max(error, std::abs(shown->bytes[i] - clean->bytes[i]));
        return error;
    };
    experiment.model().act(action::Paint{.from = {0.1, 0.3, 0}, .to = {0.9, 0.6, 0}, .radius = 0.1});
    EXPECT_GT(errorOf("completion"), 200);
    experiment.model().advanceTo(10);
    EXPECT_LE(errorOf("completion"), 2);
    EXPECT_EQ(viewOf(experiment, "completion").caption, "bob");
    experiment.model().act(action::Press{"wipe"});
    EXPECT_EQ(errorOf("probe"), 0);
}

/// A folder `known` with a subfolder for each of three photographs, each at two sizes and shapes.
class SynergeticFolders : public testing::Test {
protected:
    SynergeticFolders() {
        for (const QString name : {"astronaut", "camera", "chelsea"}) {
            save("known/" + name + "/1.png", stimulus(name + ".png").scaled(120, 120));
            save("known/" + name + "/2.bmp", stimulus(name + ".png").scaled(40, 64));
        }
        save("probes/cat.png", stimulus("chelsea.png"));
    }

    void save(const QString& name, const QImage& image) const {
        QDir().mkpath(QFileInfo(scratch_.path(name)).path());
        scratch_.save(name, image);
    }

    Table recognise(const QString& probe = "probes", const QString& known = "known") const {
        Scene scene = loadScene("synergetic-computer");
        loadInputs(scene, {{"prototypes", scratch_.path(known)}, {"probe", scratch_.path(probe)}});
        return tableOf(scene);
    }

    Scratch scratch_;
};

TEST_F(SynergeticFolders, MixedSizesAndStrayFilesDoNoHarm) {
    scratch_.write("known/notes.txt", "three photographs");
    scratch_.write("known/camera/Thumbs.db", "\1\2\3");
    save("probes/man.png", stimulus("camera.png").scaled(300, 200));
    const Table table = recognise();
    EXPECT_THAT(namesOf(table.columns), ElementsAre("probe", "winner", "label", "overlap", "likeness", "time"));
    EXPECT_THAT(texts(table, "probe"), ElementsAre("cat.png", "man.png"));
    EXPECT_THAT(texts(table, "winner"), ElementsAre("chelsea", "camera"));
    EXPECT_EQ(table.note, "");
}

TEST_F(SynergeticFolders, ADuplicateIsLeftOutAndNamed) {
    save("known/copy/1.png", stimulus("chelsea.png").scaled(120, 120));
    const Table table = recognise("probes/cat.png");
    EXPECT_THAT(texts(table, "winner"), ElementsAre("chelsea"));
    EXPECT_THAT(table.note, HasSubstr("'copy/1.png' repeats 'chelsea/1.png'"));
}

TEST_F(SynergeticFolders, ABlankPictureAndAnEmptyFolderAreNamed) {
    const auto refuses = [](const char* name, const char* cause) {
        return testing::ThrowsMessage<InputError>(AllOf(HasSubstr(name), HasSubstr(cause)));
    };
    save("probes/wall.png", plain({50, 50}, Qt::red));
    const Table table = recognise();
    EXPECT_THAT(texts(table, "winner"), ElementsAre("chelsea", none));
    EXPECT_THAT(table.note, HasSubstr("'wall.png' is blank"));
    EXPECT_THAT([this] { recognise("probes/wall.png"); }, refuses("wall.png", "blank"));
    save("known/camera/3.png", plain({50, 50}, Qt::white));
    EXPECT_THAT([this] { recognise(); }, refuses("camera/3.png", "blank"));
    QDir().mkpath(scratch_.path("hollow"));
    EXPECT_THAT([this] { recognise("probes", "hollow"); }, refuses("hollow", "no pictures"));
}

TEST_F(SynergeticFolders, OnePrototypeIsEnough) {
    save("probes/cup.png", stimulus("coffee.png"));
    EXPECT_THAT(texts(recognise("probes", "known/chelsea/1.png"), "winner"), ElementsAre("1", none));
}

TEST(Invariance, EachStageRemovesItsTransformations) {
    const auto at = [](double stage, double shift, double turn, double scale) {
        return withSettings("invariance",
                            {{"stage", stage}, {"shift", shift}, {"turn", turn}, {"scale", scale}}, 2);
    };
    const auto likeness = [](const Scene& scene) { return numbers(tableOf(scene), "likeness"); };
    EXPECT_THAT(likeness(at(1, 0.2, 0, 1)), Each(testing::Lt(0.5)));
    EXPECT_THAT(likeness(at(2, 0.2, 0, 1)), Each(testing::Gt(0.999)));
    EXPECT_THAT(likeness(at(3, 0.2, 37, 1)), Each(testing::Lt(0.9)));
    // An independent implementation in NumPy gave 1.000 after a turn, and at least 0.969 after these scalings.
    EXPECT_THAT(likeness(at(4, 0.2, 37, 1)), Each(testing::Gt(0.995)));
    EXPECT_THAT(likeness(at(4, 0, 0, 0.75)), Each(testing::Gt(0.969)));
    EXPECT_THAT(likeness(at(4, 0, 0, 1.3)), Each(testing::Gt(0.969)));
}

TEST(Invariance, RecognitionAndCategoriesNeedTheLastStage) {
    for (std::size_t example = 0; example < 3; ++example) {
        EXPECT_EQ(mistakesIn(withSettings("invariance", {}, example)), 0) << example;
        EXPECT_GE(mistakesIn(withSettings("invariance", {{"stage", 1}}, example)), 3) << example;
    }
    Experiment experiment(loadScene("invariance"));
    EXPECT_EQ(viewOf(experiment, "categories").caption, "8 groups in 24");
    experiment.model().set("stage", 1);
    EXPECT_EQ(viewOf(experiment, "categories").caption, "24 groups in 24");
}

TEST(MentalRotation, TimeGrowsWithTheAngleAtTheTopSpeed) {
    for (const double mirrored : {0, 1}) {
        const Table table = tableOf(withSettings("mental-rotation", {{"mirrored", mirrored}, {"speed", 50}}));
        EXPECT_THAT(texts(table, "answer"), Each(mirrored > 0 ? "mirrored" : "same"));
        const Column::Numbers angles = numbers(table, "angle");
        const Column::Numbers times = numbers(table, "time");
        for (std::size_t i = 2; i < times.size(); ++i)
            EXPECT_NEAR(times[i] - times[1], (angles[i] - angles[1]) / 50, 0.2) << angles[i];
    }
}

TEST(MentalRotation, ASharpImageIsTrapped) {
    const Table table = tableOf(withSettings("mental-rotation", {{"blur", 2}}));
    EXPECT_EQ(texts(table, "answer").front(), "same");
    EXPECT_GE(std::ranges::count(texts(table, "answer"), "mirrored"), 2);
}

/// The house is in front of the boat, and that in front of the fish, on a photograph.
Scene threeObjects(std::vector<Setting> settings) {
    QImage picture = stimulus("coffee.png").convertToFormat(QImage::Format_RGB32).scaled(420, 300);
    QPainter painter(&picture);
    painter.drawImage(80, 90, stimulus("objects/fish.svg"));
    painter.drawImage(140, 60, stimulus("objects/boat.svg"));
    painter.drawImage(200, 90, stimulus("objects/house.svg"));
    Scene scene = withSettings("complex-scene", std::move(settings));
    givePicture(scene, "scene", picture);
    return scene;
}

TEST(ComplexScene, NamesOverlappingObjectsOnAPhotographAndStops) {
    const Table table = tableOf(threeObjects({}));
    ASSERT_THAT(texts(table, "object"), testing::UnorderedElementsAre("house", "boat", "fish"));
    const std::map<std::string, Point> centres{
        {"fish", {140, 150}}, {"boat", {200, 120}}, {"house", {260, 150}}};
    for (std::size_t row = 0; row < 3; ++row) {
        EXPECT_NEAR(numbers(table, "x")[row], centres.at(texts(table, "object")[row])[0], 3);
        EXPECT_NEAR(numbers(table, "y")[row], centres.at(texts(table, "object")[row])[1], 3);
    }
}

TEST(ComplexScene, AnUnattendedObjectIsMissedAndWithoutAThresholdAbsentOnesAreFound) {
    EXPECT_THAT(texts(tableOf(threeObjects({{"ignored", 2}})), "object"),
                testing::UnorderedElementsAre("boat", "fish"));
    EXPECT_EQ(tableOf(threeObjects({{"threshold", 0.01}})).rows(), 8);
    EXPECT_EQ(tableOf(withSettings("complex-scene", {{"objects", 0}, {"clutter", 1}})).rows(), 0);
}

TEST(ComplexScene, SmallObjectsInALargePictureAreNotFoundByChance) {
    QImage picture = stimulus("coffee.png")
                         .convertToFormat(QImage::Format_RGB32)
                         .scaled(3000, 2000, {}, Qt::SmoothTransformation);
    QPainter(&picture).drawImage(2200, 400, stimulus("objects/clock.svg"));
    Scene scene = loadScene("complex-scene");
    givePicture(scene, "scene", picture);
    EXPECT_THAT(texts(tableOf(scene), "object"), ElementsAre("clock"));
    scene.settings = {{"size", 0.3}};
    const Table table = tableOf(scene);
    EXPECT_EQ(table.rows(), 0);
    EXPECT_THAT(table.note, HasSubstr("too small to be found"));
}

Table approach(std::vector<Setting> settings) {
    return ranUntil(12, withSettings("information-adaptation", std::move(settings))).table("glances");
}

TEST(InformationAdaptation, UncertaintyFallsInStepsAsTheCategorySharpens) {
    const Table table = approach({});
    Column::Texts categories = texts(table, "category");
    categories.erase(std::unique(categories.begin(), categories.end()), categories.end());
    EXPECT_THAT(categories, testing::IsSupersetOf({"something", "person", "woman", "neighbour"}));
    const Column::Numbers bits = numbers(table, "uncertainty");
    EXPECT_TRUE(std::ranges::is_sorted(bits, std::greater{}));
    EXPECT_EQ(bits.front(), 3);
    EXPECT_EQ(categories.back(), "neighbour");
}

TEST(InformationAdaptation, NoiseDelaysTheSteps) {
    const auto glancesInDoubt = [](std::vector<Setting> settings) {
        return std::ranges::count_if(numbers(approach(std::move(settings)), "uncertainty"),
                                     [](double bits) { return bits > 0; });
    };
    EXPECT_GT(glancesInDoubt({{"noise", 30}}), glancesInDoubt({}));
    EXPECT_EQ(glancesInDoubt({{"noise", 1}, {"acuity", 400}}), 0);
}

TEST(HopfieldScene, RecallsRestsInAMixtureAndCollapsesWhereTheSynergeticComputerChooses) {
    Experiment experiment(loadScene("hopfield"));
    const auto seenWith = [&experiment](const std::vector<Setting>& settings) {
        experiment.apply({.settings = settings, .restarts = true});
        experiment.model().advanceTo(60);
        return std::pair{viewOf(experiment, "network").caption, viewOf(experiment, "synergetic").caption};
    };
    EXPECT_THAT(seenWith({}), testing::Pair("house", "house"));
    EXPECT_THAT(seenWith({{"load", 0.22}}), testing::Pair("a spurious state", "house"));
    const auto isAPart = testing::AnyOf("house", "boat", "cup");
    EXPECT_THAT(seenWith({{"mix", 1}, {"flips", 0.05}, {"load", 0}}),
                testing::Pair("a spurious state", isAPart));
}

} // namespace
} // namespace phasescape
