#include "app/catalogue/catalogue.hpp"
#include "core/base/error.hpp"
#include "scenes.hpp"
#include "scratch.hpp"
#include "widgets/files/video_file.hpp"

#include <QProcess>

#include <gmock/gmock.h>

#include <numbers>

namespace phasescape {
namespace {

using testing::HasSubstr;

class GazeScenes : public testing::Test {
protected:
    static Scene sceneWith(const QString& id, const std::vector<InputFile>& files,
                           std::vector<Setting> settings = {}) {
        Scene scene = loadScene(id);
        loadInputs(scene, files);
        scene.settings = std::move(settings);
        return scene;
    }

    /// The share of all the observers' fixations that lie in a rectangle.
    static double shareIn(Experiment experiment, QRectF place) {
        experiment.model().advanceTo(3);
        const Table table = experiment.table("observers");
        const Column::Numbers x = numbers(table, "x");
        const Column::Numbers y = numbers(table, "y");
        double count = 0;
        for (std::size_t i = 0; i < x.size(); ++i)
            count += place.contains(x[i], y[i]) ? 1 : 0;
        return count / static_cast<double>(x.size());
    }

    static double secondsOfPursuit(const Experiment& experiment) {
        const Table table = experiment.table("movements");
        double sum = 0;
        for (std::size_t i = 0; i < table.rows(); ++i)
            sum += texts(table, "kind")[i] == "pursuit" ? numbers(table, "duration_ms")[i] / 1000 : 0;
        return sum;
    }

    /// Two seconds in which a white square goes right at 100 pixels a second, its middle from (50, 90).
    QString film(const QString& name) const {
        const QString graph =
            "color=gray:320x180:r=25:d=2[a];color=white:20x20:r=25:d=2[b];[a][b]overlay=40+100*t:80";
        EXPECT_EQ(QProcess::execute("ffmpeg", {"-v", "error", "-filter_complex", graph, "-c:v", "mpeg4", "-q:v",
                                               "2", scratch_.path(name)}),
                  0);
        return scratch_.path(name);
    }

    Scratch scratch_;
};

TEST_F(GazeScenes, ALessonLeavesTheReadingOfARecordingAlone) {
    // The two spellings of one name are one person, and the file's name is the picture's.
    const QString people = scratch_.write("eyes.csv", "subject,image,a,b,duration\n"
                                                      "Zo\u00eb,caf\u00e9,0.5,0.5,200\n"
                                                      "Zoe\u0308,caf\u00e9,0.25,0.5,300\n");
    const QString picture = scratch_.save("cafe\u0301.png", discs({80, 60}, {{20, 20}}, 9));
    Experiment experiment(sceneWith("gravitational-gaze", {{{}, picture}, {{}, people}},
                                    {{"x_column", 3}, {"y_column", 4}, {"units", 1}}));
    for (const Scene::Preset& preset : experiment.scene()->presets)
        experiment.apply(preset);
    const Table table = experiment.table("people");
    EXPECT_THAT(numbers(table, "x"), testing::ElementsAre(39.5, 19.5));
    EXPECT_THAT(table.note, HasSubstr("1 person"));
}

TEST_F(GazeScenes, FreeViewingFindsAFace) {
    const QRectF face(170, 60, 110, 125);
    EXPECT_GT(shareIn(Experiment(sceneWith("free-viewing", {})), face), 0.5);
    EXPECT_LT(shareIn(Experiment(sceneWith("free-viewing", {}, {{"faces", 0}})), face), 0.3);
}

TEST_F(GazeScenes, AnInstructionRedirectsTheGaze) {
    const QRectF corner(280, 340, 232, 172);
    Experiment experiment(sceneWith("free-viewing", {}));
    EXPECT_LT(shareIn(experiment, corner), 0.2);
    experiment.model().act(action::Paint{0, {0.7, 0.85, 0}, {0.9, 0.85, 0}, 0.14});
    EXPECT_GT(shareIn(experiment, corner), 0.6);
    experiment.model().act(action::Press{"clear"});
    EXPECT_LT(shareIn(experiment, corner), 0.2);

    QImage image = discs({400, 300}, {{200, 150}, {120, 100}, {280, 100}}, 15);
    QPainter(&image).fillRect(QRect(30, 230, 40, 40), QColor(190, 190, 230));
    const QString picture = scratch_.save("a.png", image);
    const auto share = [&](double search) {
        return shareIn(Experiment(sceneWith("free-viewing", {{"", picture}},
                                            {{"target_x", 50}, {"target_y", 250}, {"search", search}})),
                       {20, 220, 60, 60});
    };
    EXPECT_GT(share(10), share(0) + 0.3);
}

// In the OSIE data, people make 9.3 fixations of 217 ms in 3 s.
TEST_F(GazeScenes, FreeViewingKeepsAHumanPace) {
    Scene scene = loadScene("free-viewing");
    for (std::size_t i = 0; i < scene.examples.size(); ++i) {
        loadExample(scene, i);
        const Column::Numbers model = numbers(ranUntil(3, scene).table("scores"), "model");
        EXPECT_NEAR(model[3], 9.3, 3) << scene.example;
        EXPECT_NEAR(model[4], 217, 90) << scene.example;
    }
}

TEST_F(GazeScenes, EachModelIsScoredAgainstPeople) {
    const QString picture = scratch_.save("a.png", discs({400, 300}, {{70, 50}, {330, 250}}, 6));
    const QString people =
        scratch_.write("eyes.tsv", "subject\tx\ty\tduration\nA\t70\t50\t200\nA\t330\t250\t300\n"
                                   "B\t71\t51\t200\nB\t329\t249\t300\nB\t500\t10\t100\nB\t\t\t90\n");
    for (const char* id : {"saccades", "free-viewing", "gravitational-gaze"}) {
        const Table scores = ranUntil(3, sceneWith(id, {{"", people}, {"", picture}})).table("scores");
        EXPECT_GT(numbers(scores, "model")[1], 0.95) << id;
        EXPECT_LT(numbers(scores, "centre")[0], 0) << id;
        EXPECT_EQ(numbers(scores, "people")[2], 0) << id;
        EXPECT_THAT(scores.note, HasSubstr("1 outside the picture, 1 with a value missing")) << id;
    }
}

TEST_F(GazeScenes, ScoresAreThoseOfThePresentSettingsAlone) {
    const std::vector<InputFile> files{
        {"", ":/resources/stimuli/coffee.png"},
        {"", scratch_.write("eyes.csv", "x,y,duration,start\n70,50,200,0\n330,90,900,600\n")}};
    for (const auto& [id, slider] :
         {std::pair{"saccades", "g"}, {"free-viewing", "fatigue"}, {"gravitational-gaze", "up"}}) {
        const Experiment fresh(sceneWith(id, files, {{"observers", 3}}));
        const double usual = fresh.model().value(slider);
        const auto scoresAfter = [&, name = slider](double earlier) {
            Experiment experiment = fresh;
            experiment.model().set(name, earlier);
            experiment.model().advanceTo(1);
            experiment.model().set(name, usual);
            experiment.model().advanceTo(2.5);
            experiment.model().set("zoom", 1.01); // How the file is read is no change of the model.
            return numbers(experiment.table("scores"), "model");
        };
        const Column::Numbers scores = scoresAfter(usual / 10);
        EXPECT_EQ(scores, scoresAfter(usual * 1.5)) << id;
        EXPECT_GT(scores[3], 2) << id;
    }
}

TEST_F(GazeScenes, AFileThatNeedsMappingOpensAndCanBeMapped) {
    Experiment experiment(
        sceneWith("free-viewing", {{"", scratch_.write("eyes.csv", "a,b,c\n200,10,20\n300,30,40\n")}}));
    EXPECT_THROW(experiment.table("people"), InputError);
    for (const auto& [name, column] : {std::pair{"duration_column", 1}, {"x_column", 2}, {"y_column", 3}})
        experiment.model().set(name, column);
    EXPECT_EQ(experiment.model().remark("y_column"), "c");
    EXPECT_THAT(numbers(experiment.table("people"), "y"), testing::ElementsAre(20, 40));
}

TEST_F(GazeScenes, GravityPursuesWhatOnlyMotionReveals) {
    Scene scene = sceneWith("gravitational-gaze", {}, {{"observers", 1}});
    loadExample(scene, *findNamed(scene.examples, "Camouflaged patch"));
    const Picture& cat = scene.videos.at("video")->first;
    Experiment experiment(scene);
    for (int tenth = 16; tenth <= 40; ++tenth) {
        experiment.model().advanceTo(tenth / 10.0);
        const double angle = 2 * std::numbers::pi * (tenth - 10) / 60;
        const std::vector<double> gaze = experiment.model().row();
        const double miss = std::hypot(gaze[1] - cat.width * (0.5 + 0.3 * std::cos(angle)),
                                       gaze[2] - cat.height * (0.5 + 0.3 * std::sin(angle)));
        EXPECT_LT(miss / cat.width * 33.3, 2) << "degrees at " << gaze[0];
    }
    EXPECT_GT(secondsOfPursuit(experiment), 2);
    scene.settings.push_back({"motion", 0});
    EXPECT_LT(secondsOfPursuit(ranUntil(4, scene)), 1);
}

TEST_F(GazeScenes, GravityPursuesInAVideoFileAndRepeatsAfterAReset) {
    Experiment experiment =
        ranUntil(1.6, sceneWith("gravitational-gaze", {{"", film("a b.mp4")}}, {{"observers", 1}}));
    EXPECT_NEAR(experiment.description().end, 2, 0.05);
    const std::vector<double> gaze = experiment.model().row();
    EXPECT_THAT(gaze, testing::ElementsAre(1.6, testing::DoubleNear(210, 14), testing::DoubleNear(90, 12)));
    EXPECT_GT(secondsOfPursuit(experiment), 1);
    experiment.model().reset();
    experiment.model().advanceTo(1.6);
    EXPECT_EQ(experiment.model().row(), gaze);
    experiment.model().advanceTo(3);
    EXPECT_THAT(experiment.table("fixations").note, HasSubstr("ended at 2.0 s"));
}

TEST_F(GazeScenes, ADamagedVideoIsRefusedOrCounted) {
    film("whole.mp4");
    film("whole.mkv");
    const auto refusal = testing::ThrowsMessage<InputError>(HasSubstr("is damaged"));
    EXPECT_THAT([&] { readVideo(scratch_.write("cut.mp4", scratch_.read("whole.mp4").left(1000))); }, refusal);
    EXPECT_THAT([&] { readVideo(scratch_.write("words.mp4", "words")); }, refusal);
    // FFmpeg would play this list if it were allowed to.
    EXPECT_THAT([&] { readVideo(scratch_.write("list.mp4", "ffconcat version 1.0\nfile whole.mp4\n")); },
                refusal);

    const QByteArray whole = scratch_.read("whole.mkv");
    const QString cut = scratch_.write("cut.mkv", whole.left(whole.size() * 2 / 3));
    EXPECT_THAT(
        ranUntil(2, sceneWith("gravitational-gaze", {{"", cut}}, {{"observers", 1}})).table("fixations").note,
        HasSubstr("of its 50 frames could be read"));
}

TEST_F(GazeScenes, LearningEndsWhenTheGainStaysLow) {
    const Table glances =
        ranUntil(8, sceneWith("saccades", {}, {{"observers", 1}, {"enough", 1}})).table("glances");
    const Column::Numbers gains = numbers(glances, "gain");
    ASSERT_GT(gains.size(), 4);
    EXPECT_EQ(texts(glances, "done").back(), "true");
    EXPECT_THAT(std::vector(gains.end() - 3, gains.end()), testing::Each(testing::Lt(1e-3)));
    EXPECT_GE(gains[gains.size() - 4], 1e-3);
}

TEST_F(GazeScenes, RecognitionTakesMoreGlancesWhenLessIsSeen) {
    Scene scene = sceneWith("saccades", {});
    for (std::size_t i = 0; i < scene.examples.size(); ++i) {
        loadExample(scene, i);
        scene.settings = {{"observers", 1}, {"task", 1}};
        const Table glances = ranUntil(4, scene).table("glances");
        EXPECT_EQ(texts(glances, "leader").back(), "the picture") << scene.example;
        EXPECT_EQ(texts(glances, "done").back(), "true") << scene.example;
        EXPECT_GT(glances.rows(), 1) << scene.example;
        scene.settings.push_back({"falloff", 0});
        EXPECT_EQ(ranUntil(4, scene).table("glances").rows(), 1) << scene.example;
    }
}

TEST_F(GazeScenes, RecognisesAmongTheUsersPictures) {
    const std::vector<InputFile> files{
        {"", scratch_.save("seen.png", discs({200, 200}, {{150, 50}, {50, 150}}, 20))},
        {"hypotheses", scratch_.save("falling.png", discs({90, 90}, {{22, 22}, {67, 67}}, 9))},
        {"hypotheses", scratch_.save("rising.png", discs({90, 90}, {{67, 22}, {22, 67}}, 9))}};
    const Table glances = ranUntil(2, sceneWith("saccades", files, {{"task", 1}})).table("glances");
    EXPECT_EQ(texts(glances, "leader").back(), "rising");
    EXPECT_EQ(texts(glances, "done").back(), "true");
}

TEST_F(GazeScenes, AClickAddsAnObjectToTheArena) {
    Experiment experiment(sceneWith("exploration", {}));
    const auto objects = [&experiment] {
        const Output arena = experiment.answer({experiment.scene()->views[0]});
        return std::ranges::count(arena.markers, "an object", &Marker::detail);
    };
    experiment.model().act(action::Paint{.from = {0.5, 0.5, 0}, .to = {0.5, 0.5, 0}});
    EXPECT_EQ(objects(), 17);
    experiment.model().act(action::Paint{.from = {0.5, 0.5, 0}, .to = {0.5, 0.5, 0}, .erase = true});
    EXPECT_EQ(objects(), 16);
}

TEST_F(GazeScenes, DrawnWallsChangeTheEmpowerment) {
    Experiment experiment(sceneWith("empowerment", {}, {{"horizon", 2}}));
    const auto inMiddle = [&experiment] { return experiment.table("empowerment").field->at(7, 5); };
    experiment.model().act(action::Press{"empty"});
    EXPECT_NEAR(inMiddle(), std::log2(13), 1e-5);
    for (const double row : {4.5, 6.5})
        experiment.model().act(action::Paint{0, {0, row / 11, 0}, {0.99, row / 11, 0}});
    EXPECT_NEAR(inMiddle(), std::log2(5), 1e-5);
}

} // namespace
} // namespace phasescape
