#include "app/catalogue/catalogue.hpp"
#include "app/catalogue/products.hpp"
#include "app/catalogue/saving.hpp"
#include "core/base/text.hpp"
#include "scratch.hpp"

#include <QDir>
#include <QProcess>

#include <gmock/gmock.h>

namespace phasescape {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class SavedScene : public testing::Test {
protected:
    Experiment reopened(const Experiment& experiment) const {
        saveScene(experiment, scratch_.path("saved.scene"));
        return Experiment(loadScene(scratch_.path("saved.scene")));
    }

    Experiment onOwnPicture() const {
        Experiment experiment(
            loadScene(scratch_.save("secret.png", discs({200, 120}, {{50, 60}, {150, 60}}, 30))));
        QFile::remove(scratch_.path("secret.png"));
        return experiment;
    }

    static Column::Numbers overlaps(const Experiment& experiment) {
        return std::get<Column::Numbers>(experiment.table("overlaps").columns[1].cells);
    }

    static Scene withParticles() {
        Scene scene = loadScene("lorenz");
        scene.particles = 20'000;
        return scene;
    }

    static Column::Numbers particlesOf(const Experiment& experiment) {
        return std::get<Column::Numbers>(experiment.table("particles").columns[0].cells);
    }

    Scratch scratch_;
};

TEST_F(SavedScene, ContinuesExactlyWithEveryKindOfSolver) {
    for (const char* text :
         {"x'=y\ny'=-x-y*(x^2-1)\ninit x=1\n@ meth=qualrk\n", "x'=-delay(x,1.3)\ninit x=1\n@ delay=2\n",
          "par b=0.9\nx'=v\nv'=-1\nglobal -1 x {v=-b*v; b=b*0.9}\ninit x=1\n", "wiener w\nx'=-x+w\n",
          "x(t+1)=3.9*x*(1-x)\ninit x=0.2\n"}) {
        Experiment original(sceneFromEquations({text}));
        original.model().advanceTo(3.217);
        Experiment copy = reopened(original);
        original.model().advanceTo(7);
        copy.model().advanceTo(7);
        EXPECT_EQ(copy.model().row(), original.model().row()) << text;
    }
}

TEST_F(SavedScene, HoldsThePictureItsPaintingAndIncludedFiles) {
    Experiment original = onOwnPicture();
    const Column::Numbers unpainted = overlaps(original);
    original.model().act(action::Paint{0, {0.4, 0.1, 0}, {0.9, 0.9, 0}, 0.2});
    original.model().act(action::Rename{1, "ente"});
    ASSERT_NE(overlaps(original), unpainted);
    const Experiment copy = reopened(original);
    EXPECT_EQ(overlaps(copy), overlaps(original));
    EXPECT_EQ(copy.description().readings[1], "ente");
    EXPECT_EQ(copy.scene()->ownInputs.at("figure"), "secret.png");

    scratch_.write("rate.inc", "par k=2\n");
    const Experiment including(loadScene(scratch_.write("m.ode", "#include rate.inc\nx'=-k*x\ninit x=1\n")));
    QFile::remove(scratch_.path("rate.inc"));
    EXPECT_EQ(reopened(including).model().value("k"), 2);
}

TEST_F(SavedScene, HoldsTheFilesOfItsOwnExamples) {
    scratch_.save("vase.png", discs({100, 100}, {{30, 50}}, 20));
    scratch_.save("other.png", discs({120, 80}, {{80, 40}}, 20));
    Scene scene = loadScene(firstScene);
    scene.examples = {{"one", {{"figure", {"vase.png"}}}}, {"two", {{"figure", {"other.png"}}}}};
    const Experiment original(
        loadScene(scratch_.write("own.scene", QByteArray::fromStdString(sceneText(scene)))));
    const QByteArray whole = savedScene(original, {});
    Scene copy = openSaved(whole, "nowhere/own.scene");
    EXPECT_EQ(copy.pictures.at("figure").width, 100);
    loadExample(copy, 1);
    EXPECT_EQ(copy.pictures.at("figure").width, 120);
    EXPECT_FALSE(savedScene(original, {.withOwnInputs = false}).contains("pixels"));

    scene.examples[0].files["figure"].file = "../private.png";
    EXPECT_THAT([&] { openSaved(QByteArray::fromStdString(sceneText(scene)), scratch_.path("own.scene")); },
                ThrowsMessage<InputError>(HasSubstr("outside the folder")));
}

TEST_F(SavedScene, LeavesOutAllTraceOfOwnInputsUnlessAsked) {
    Experiment original = onOwnPicture();
    original.model().set("pull", 0.123);
    const QByteArray text = savedScene(original, {.withOwnInputs = false});
    EXPECT_FALSE(text.contains("[data]") || text.contains("secret"));
    const Experiment copy(openSaved(text, "figure.png"));
    EXPECT_TRUE(copy.scene()->ownInputs.empty());
    EXPECT_EQ(copy.model().value("pull"), 0.123);
}

TEST_F(SavedScene, NamesAVideoByTheWayFromItself) {
    QDir(scratch_.path("")).mkpath("a/films");
    ASSERT_EQ(
        QProcess::execute("ffmpeg", {"-v", "error", "-f", "lavfi", "-i", "testsrc=duration=1:size=160x120",
                                     scratch_.path("a/films/clip.mp4")}),
        0);
    Scene scene = loadScene("gravitational-gaze");
    loadInputs(scene, {{{}, scratch_.path("a/films/clip.mp4")}});
    Experiment original(scene);
    original.model().advanceTo(0.5);
    saveScene(original, scratch_.path("a/gaze.scene"));
    original.model().advanceTo(0.9);
    ASSERT_TRUE(QDir(scratch_.path("")).rename("a", "b"));
    Experiment copy(loadScene(scratch_.path("b/gaze.scene")));
    copy.model().advanceTo(0.9);
    EXPECT_EQ(copy.model().row(), original.model().row());
}

TEST_F(SavedScene, AHeavyRunIsKeptAsItsTimeAndSaysSoUnlessItRepeats) {
    Experiment original(withParticles());
    original.model().advanceTo(2);
    for (const bool isRepeatable : {true, false}) {
        const QByteArray text = savedScene(original, {.mostRunBytes = 1000, .isRepeatable = isRepeatable});
        EXPECT_LT(text.size(), 10'000);
        const Experiment copy(openSaved(text, "figure.png"));
        EXPECT_TRUE(particlesOf(copy) == particlesOf(original));
        EXPECT_EQ(copy.scene()->lesson == original.scene()->lesson, isRepeatable);
    }
}

TEST_F(SavedScene, AFigureCarriesAHeavyRunThatWasChangedOnItsWay) {
    const auto original = std::make_shared<Experiment>(withParticles());
    original->model().advanceTo(0.5);
    original->model().set("rho", 12);
    original->model().advanceTo(1);
    Studio studio(original, {});
    for (const QString& path : {scratch_.path("a.png"), scratch_.path("a.svg")}) {
        saveExport(studio, {.views = {original->scene()->views[0]}, .extent = Extent{{160, 120}}}, path);
        EXPECT_TRUE(particlesOf(Experiment(loadScene(path))) == particlesOf(*original));
    }
}

TEST_F(SavedScene, ASampleStandsForACloudThatIsTooLarge) {
    Experiment original(withParticles());
    original.model().advanceTo(0.5);
    const QByteArray text = savedScene(original, {.mostCloudBytes = 3 * sizeof(double) * 100});
    EXPECT_LT(text.size(), 30'000);
    Experiment copy(openSaved(text, "figure.png"));
    for (Experiment* either : {&original, &copy})
        either->model().advanceTo(1);
    EXPECT_EQ(copy.model().row(), original.model().row());
    const Column::Numbers all = particlesOf(original);
    const Column::Numbers repeated = particlesOf(copy);
    ASSERT_EQ(repeated.size(), all.size());
    for (std::size_t i = 0; i < all.size(); i += 97)
        EXPECT_NEAR(repeated[i], all[i % 100], 1e-3);
}

TEST_F(SavedScene, APaintingOutlastsARunThatIsLeftOut) {
    Experiment original(loadScene(firstScene));
    original.model().act(action::Paint{0, {0.4, 0.1, 0}, {0.9, 0.9, 0}, 0.2});
    EXPECT_EQ(overlaps(Experiment(openSaved(savedScene(original, {.mostRunBytes = 1}), "a.scene"))),
              overlaps(original));
}

TEST_F(SavedScene, KeepsAnyTextAndAPinnedRun) {
    const std::string odd = "<b>&amp; \"q\" '''\"\"\" \\n =SUM(1) é 知覚\t\x01";
    Experiment original(loadScene("hopf"));
    original.amend([&](Scene& scene) {
        scene.title = scene.presets[0].name = odd;
        scene.lesson = "\n" + odd + "\r\n\"";
        scene.views[0].notes = {{odd, {0.1, 1e30, 0}, Point{-1, 1, 0}, scene.views[0].axes}};
        scene.hidden = {"a"};
    });
    original.model().advanceTo(1);
    original.pin(true);
    const Experiment copy = reopened(original);
    EXPECT_EQ(copy.scene()->title, odd);
    EXPECT_EQ(copy.scene()->lesson, original.scene()->lesson);
    EXPECT_TRUE(copy.scene()->views == original.scene()->views);
    EXPECT_EQ(copy.scene()->hidden, original.scene()->hidden);
    EXPECT_TRUE(copy.isPinned());
}

TEST_F(SavedScene, StartsAfreshOnceItsEquationsAreEditedByHand) {
    Experiment original(sceneFromEquations({"x'=-x\ninit x=1\n"}));
    original.model().advanceTo(1);
    QByteArray text = savedScene(original, {});
    EXPECT_EQ(Experiment(openSaved(QByteArray(text).replace("\n", "\r\n"), "a.scene")).model().time(), 1);
    EXPECT_EQ(Experiment(openSaved(text.replace("x'=-x", "y'=1\nx'=-x"), "a.scene")).model().time(), 0);
}

TEST_F(SavedScene, RefusesANewerFormatAndDamageByName) {
    const QByteArray text = savedScene(Experiment(loadScene("hopf")), {});
    EXPECT_THAT(
        [&] { openSaved(QByteArray(text).replace("format = 1", "format = 2\nnovelty = 1"), "a.scene"); },
        ThrowsMessage<InputError>(HasSubstr("format 2 needs a newer Phasescape")));
    EXPECT_THAT([&] { openSaved(text + "bomb = \"f////3icAwAAAAAB\"\n", "a.scene"); },
                ThrowsMessage<InputError>(HasSubstr("'bomb' cannot be unpacked")));
    const QByteArray modest = qCompress(QByteArray(100'000, 0)).replace(0, 4, QByteArray::fromHex("00000010"));
    EXPECT_THAT([&] { openSaved(text + "liar = \"" + modest.toBase64() + "\"\n", "a.scene"); },
                ThrowsMessage<InputError>(HasSubstr("'liar' cannot be unpacked")));
}

/// The files of every released format. They are never changed.
TEST_F(SavedScene, OpensFormatOne) {
    Experiment cycle(loadScene(PROJECT_FOLDER "/tests/formats/1/cycle.scene"));
    EXPECT_EQ(cycle.model().value("a"), 0.64);
    EXPECT_EQ(cycle.model().time(), 40);
    EXPECT_NEAR(std::hypot(cycle.model().value("x"), cycle.model().value("y")), 0.8, 1e-6);
    EXPECT_EQ(cycle.scene()->views[0].notes.at(0).text, "the cycle");
    EXPECT_EQ(cycle.scene()->hidden.size(), 1);

    const Experiment figure(loadScene(PROJECT_FOLDER "/tests/formats/1/figure.scene"));
    EXPECT_EQ(figure.scene()->pictures.at("figure").width, 96);
    EXPECT_EQ(figure.model().time(), 5);
    EXPECT_EQ(figure.description().readings.size(), 2);

    const Scene heavy = loadScene(PROJECT_FOLDER "/tests/formats/1/heavy.png");
    EXPECT_EQ(heavy.start, Scene::Start::Resume);
    EXPECT_THAT(heavy.lesson, HasSubstr(inexactRunRemark));
}

} // namespace
} // namespace phasescape
