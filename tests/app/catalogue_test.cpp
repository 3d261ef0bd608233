#include "app/catalogue/products.hpp"
#include "app/catalogue/saving.hpp"
#include "conformance.hpp"
#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "scratch.hpp"

#include <QRegularExpression>
#include <QXmlStreamReader>

#include <set>

// What every scene in the gallery must do.
namespace phasescape {
namespace {

TEST_P(Conformance, HasALessonWhoseLinksAreItsPresets) {
    const Scene loaded = scene();
    const QString lesson = QString::fromStdString(loaded.lesson);
    const qsizetype words =
        QString(lesson).remove(QRegularExpression("\n    .*")).split(QRegularExpression("[\\s-]+")).size();
    EXPECT_TRUE(words >= 100 && words <= 250) << words;
    EXPECT_FALSE(loaded.summary.empty() || loaded.citation.empty() || loaded.chapter.empty());
    std::set<std::string> links;
    for (const QRegularExpressionMatch& link : QRegularExpression(R"(\]\(#(.*?)\))").globalMatch(lesson))
        links.insert(link.captured(1).toStdString());
    EXPECT_GE(links.size(), 2);
    EXPECT_THAT(namesOf(loaded.presets), testing::UnorderedElementsAreArray(links));
}

TEST_P(Conformance, RepeatsOnOneAndTwoThreadsHoweverTimeIsDivided) {
    setThreadCount(1);
    Experiment whole(scene());
    const Description description = whole.description();
    const double end = Interval{description.start, description.end}.at(0.2);
    const std::string atStart = shown(whole);
    whole.model().advanceTo(end);
    const std::string expected = shown(whole);
    EXPECT_TRUE(expected != atStart);

    setThreadCount(2);
    Experiment pieces(scene());
    runUntil(pieces.model(), end, [](double) {});
    EXPECT_TRUE(shown(pieces) == expected);
    pieces.model().reset();
    Experiment copy = pieces;
    copy.model().advanceTo(end);
    EXPECT_TRUE(shown(copy) == expected);
    setThreadCount(0);
}

TEST_P(Conformance, ContinuesExactlyFromItsSavedState) {
    Experiment original(scene());
    runFor(original, 0.1);
    const Slider moved = original.description().sliders.front();
    original.model().set(moved.name, moved.range.at(0.4));
    runFor(original, 0.0537);
    const QByteArray file = savedScene(original, {.mostRunBytes = 1'000'000'000});
    Experiment reopened(openSaved(file, "elsewhere/saved.scene"));
    EXPECT_EQ(reopened.scene()->views, original.scene()->views);
    EXPECT_EQ(reopened.description().sliders, original.description().sliders);
    EXPECT_EQ(reopened.scene()->lesson, original.scene()->lesson);
    EXPECT_TRUE(shown(reopened) == shown(original));
    runFor(original, 0.1);
    runFor(reopened, 0.1);
    EXPECT_TRUE(shown(reopened) == shown(original));
}

TEST_P(Conformance, EverySliderMattersAndSurvivesBothEnds) {
    const Experiment original(scene());
    for (const Slider& slider : original.description().sliders) {
        EXPECT_TRUE(slider.range.contains(slider.initial)) << slider.name;
        EXPECT_FALSE(slider.label.empty()) << slider.name;
        std::set<std::string> outcomes;
        for (const double value : {slider.range.from, slider.range.to}) {
            Experiment experiment = original;
            experiment.model().set(slider.name, value);
            EXPECT_NO_THROW(runFor(experiment, 0.3)) << slider.name << " = " << value;
            outcomes.insert(shown(experiment));
        }
        EXPECT_EQ(outcomes.size(), 2) << slider.name;
    }
}

TEST_P(Conformance, ItsPresetsAndExamplesRun) {
    Scene loaded = scene();
    Experiment experiment(loaded);
    for (const Scene::Preset& preset : loaded.presets) {
        experiment.apply(preset);
        EXPECT_NO_THROW(runFor(experiment, 0.1)) << preset.name;
    }
    for (std::size_t i = 1; i < loaded.examples.size(); ++i) {
        loadExample(loaded, i);
        Experiment other(loaded);
        runFor(other, 1);
        const bool switches = !loaded.percepts.empty();
        EXPECT_GT(other.table(switches ? "percepts" : loaded.table).rows(), switches ? 4 : 0)
            << loaded.examples[i].name;
    }
}

TEST_P(Conformance, Exports) {
    Experiment experiment(scene());
    runFor(experiment, 0.3);
    EXPECT_GT(experiment.table(experiment.scene()->table).rows(), 0);
    std::map<std::string, Output> outputs;
    for (const View& view : experiment.scene()->views)
        outputs[view.name] = experiment.answer({view, 96, 96});
    Figure figure = figureOf(experiment);
    figure.pixels = {640, 480};
    figure.answer = [&outputs](const Query& query) { return outputs.at(query.view.name); };

    const QImage image = QImage::fromData(figure.encoded("png"));
    ASSERT_EQ(image.size(), figure.pixels);
    EXPECT_LT(shareOf(image, Qt::white), 0.98);
    EXPECT_TRUE(figure.encoded("pdf").startsWith("%PDF"));
    QStringList words;
    QXmlStreamReader svg(figure.encoded("svg"));
    while (!svg.atEnd())
        if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
            words << svg.readElementText().trimmed();
    EXPECT_FALSE(svg.hasError());
    for (const View& view : figure.views)
        EXPECT_TRUE(words.contains(QString::fromStdString(view.title))) << view.title;
}

TEST(Catalogue, TheManualListsEverySceneInOrder) {
    std::string rows;
    for (const Scene& scene : builtInScenes())
        rows += "| `" + scene.id + "` | " + scene.summary + " |\n";
    const QStringList lines =
        QString::fromStdString(readModelText(PROJECT_FOLDER "/docs/gallery.md")).split('\n');
    EXPECT_EQ(lines.filter("| `").join('\n').toStdString() + '\n', rows);
}

} // namespace

INSTANTIATE_TEST_SUITE_P(Catalogue, Conformance, testing::ValuesIn(Conformance::ids()), [](const auto& scene) {
    return QString::fromStdString(scene.param).replace('-', '_').toStdString();
});

} // namespace phasescape
