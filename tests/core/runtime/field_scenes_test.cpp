#include "core/base/error.hpp"
#include "core/models/running_records.hpp"
#include "scenes.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace phasescape {
namespace {

using testing::HasSubstr;

double sumOf(const Column::Numbers& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

Output viewOf(Experiment& experiment, const std::string& name) {
    const std::vector<View>& views = experiment.scene()->views;
    return experiment.answer({views[findNamed(views, name).value()]});
}

Scene withRecording(const std::string& id, const std::string& text, std::vector<Setting> settings = {}) {
    Scene scene = sceneOf(id, std::move(settings));
    scene.tables["recording"] = {Source{.text = text, .file = "mine.csv"}};
    return scene;
}

TEST(FieldScenes, WhatIsDrawnBeforeTheFirstStepSurvivesARestartAndSaving) {
    Experiment life(sceneOf("cellular-automaton"));
    life.model().act(action::Press{"clear"});
    const auto cell = [](double x, double y) { return Point{(x + 0.5) / 256, (y + 0.5) / 256, 0}; };
    life.model().act(action::Paint{.from = cell(10, 20), .to = cell(12, 20), .radius = 0.04, .view = "sheet"});
    life.model().advanceTo(1);
    const Column::Numbers blinker = numbers(life.table("sheet"), "alive");
    EXPECT_EQ(sumOf(blinker), 3);
    EXPECT_EQ(blinker[19 * 256 + 11] + blinker[21 * 256 + 11], 2);
    EXPECT_EQ(sumOf(numbers(life.table("line"), "alive")), 0);

    life.model().act(action::Paint{.from = {0.5, 0.9}, .to = {0.6, 0.9}, .radius = 0.04, .view = "line"});
    EXPECT_NEAR(sumOf(numbers(life.table("line"), "alive")), 21, 1);
    State::Entries entries;
    State saving = State::savingTo(entries);
    life.model().keep(saving);
    Experiment reopened(sceneOf("cellular-automaton"));
    State restoring = State::restoringFrom(entries);
    reopened.model().keep(restoring);
    reopened.model().reset();
    reopened.model().advanceTo(1);
    EXPECT_EQ(numbers(reopened.table("sheet"), "alive"), blinker);
    EXPECT_EQ(sumOf(numbers(reopened.table("line"), "alive")), 0);

    reopened.model().act(action::Press{"clear"}); // During a run, this is only another stroke.
    reopened.model().reset();
    reopened.model().advanceTo(1);
    EXPECT_EQ(numbers(reopened.table("sheet"), "alive"), blinker);

    entries["sheet"][5] = 9;
    EXPECT_THROW(reopened.model().keep(restoring), InputError);
}

TEST(FieldScenes, ALongCourseKeepsItsLastRowsThroughCopyingAndSaving) {
    Course course({"t", "square"});
    const auto add = [](Course& to, int first, int end) {
        for (int t = first; t < end; ++t)
            to.add({1.0 * t, 1.0 * t * t});
    };
    add(course, 0, 20'000);
    const Course copy = course;
    add(course, 20'000, 31'111);
    State::Entries entries;
    State::savingTo(entries)("course", course);
    Course reopened({"t", "square"});
    State::restoringFrom(entries)("course", reopened);
    add(reopened, 31'111, 31'500);

    Column::Numbers times(20'000);
    std::iota(times.begin(), times.end(), 0);
    EXPECT_EQ(numbers(copy.table(), "t"), times);
    EXPECT_EQ(copy.table().note, "");
    std::iota(times.begin(), times.end(), 11'500);
    EXPECT_EQ(numbers(reopened.table(), "t"), times);
    EXPECT_EQ(numbers(reopened.table(), "square").front(), 11'500.0 * 11'500);
    EXPECT_THAT(reopened.table().note, HasSubstr("only its latest rows"));
    EXPECT_LT(reopened.column(0).size(), 2 * Course::recentRows); // All that a copy does not share.
}

TEST(FieldScenes, EachStartsFromAPictureAndTakesPaint) {
    const auto halves = std::make_shared<Raster>(Raster{2, 2, 1, {255, 255, 0, 0}});
    for (const auto& [id, view, table, column] :
         {std::array<std::string, 4>{"cellular-automaton", "sheet", "sheet", "alive"},
          {"ising", "spins", "spins", "spin"},
          {"neural-field", "sheet", "sheet", "u"},
          {"convection", "fluid", "temperature", "u"}}) {
        Scene scene = sceneOf(id);
        scene.setPicture("start", {"halves", 2, 2, halves});
        Experiment experiment(scene);
        Column::Numbers cells = numbers(experiment.table(table), column);
        const auto quarter = static_cast<std::ptrdiff_t>(cells.size() / 4);
        EXPECT_GT(sumOf({cells.begin(), cells.begin() + quarter}) - sumOf({cells.end() - quarter, cells.end()}),
                  0.3 * static_cast<double>(quarter))
            << id;
        EXPECT_TRUE(viewOf(experiment, view).paintable);
        experiment.model().act(action::Paint{.from = {-3, 1}, .to = {4, 1}, .radius = 0.2, .view = view});
        EXPECT_GT(numbers(experiment.table(table), column).back(), 0.7) << id;
    }
}

TEST(FieldScenes, ConvectionSelectsTheCriticalWavelengthAboveTheThresholdOnly) {
    const Experiment heated = ranUntil(100, sceneOf("convection", {{"Ra", 720}}));
    const Table modes = heated.table("modes");
    const Column::Numbers sizes = numbers(modes, "amplitude");
    const double k = numbers(modes, "k")[std::ranges::max_element(sizes) - sizes.begin()];
    EXPECT_NEAR(2 * 3.14159 / k, 2 * std::sqrt(2), 0.2);
    const Table course = heated.table("course");
    EXPECT_NEAR(numbers(course, "growing").back(), std::sqrt(2.0 / 3 * (720 / 657.511 - 1)), 0.04);
    EXPECT_LT(numbers(course, "damped").back(), 0.15 * numbers(course, "growing").back());
    const Table still = ranUntil(30, sceneOf("convection", {{"Ra", 640}})).table("course");
    EXPECT_EQ(numbers(still, "growing").back(), 0);
    EXPECT_LT(numbers(still, "damped").back(), 0.005);
}

TEST(FieldScenes, HexagonsMakeUpAndDownUnlike) {
    const auto skewness = [](double g) {
        double squares = 0;
        double cubes = 0;
        const Table table = ranUntil(60, sceneOf("convection", {{"Ra", 760}, {"g", g}})).table("temperature");
        for (const double u : numbers(table, "u")) {
            squares += u * u / 65536;
            cubes += u * u * u / 65536;
        }
        return cubes / std::pow(squares, 1.5);
    };
    // Three equal waves in phase have a skewness of 0.82, and one has none.
    EXPECT_GT(skewness(0.8), 0.7);
    EXPECT_NEAR(skewness(0), 0, 0.1);
}

TEST(SignalScenes, AnUnstableFilterIsExplainedAndStaysFinite) {
    Experiment filter = ranUntil(5000, sceneOf("linear-filter", {{"p1x", 2}, {"p1y", 0}}));
    const Output chart = viewOf(filter, "signal");
    EXPECT_THAT(chart.caption, HasSubstr("outside the unit circle"));
    EXPECT_LT(chart.axes[1].range.length(), 1e8);
    const Table table = filter.table("filtered");
    EXPECT_LT(table.rows(), 100);
    EXPECT_THAT(table.note, HasSubstr("the table stops"));
    filter.model().set("p1x", 1);
    EXPECT_THAT(viewOf(filter, "signal").caption, HasSubstr("on the unit circle"));
}

TEST(SignalScenes, TheFilterAveragesAColumnOfTheUsers) {
    Experiment filter(withRecording("linear-filter", "t;level\n1;5\n2;0\n3;10\n4;0\n5;0\n6;2,5\n"));
    filter.apply(filter.scene()->presets[findNamed(filter.scene()->presets, "average").value()]);
    filter.model().set("signal", 2);
    EXPECT_THAT(numbers(filter.table("filtered"), "output"),
                testing::Pointwise(testing::DoubleNear(1e-3), {1.0, 1.0, 3.0, 3.0, 3.0, 2.5}));
    EXPECT_THAT(viewOf(filter, "spectra").caption, HasSubstr("there are 6"));
}

TEST(SignalScenes, EachMemoryGetsItsOwnVerdict) {
    Experiment memory(sceneOf("long-memory"));
    EXPECT_THAT(viewOf(memory, "series").caption, HasSubstr("a power law"));
    memory.model().set("d", 0);
    EXPECT_THAT(viewOf(memory, "series").caption, HasSubstr("cannot tell"));
    memory.model().set("series", 1);
    EXPECT_THAT(viewOf(memory, "series").caption, HasSubstr("exponential"));

    std::string tone = "level\n";
    for (int n = 0; n < 500; ++n)
        tone += exactText(std::sin(n)) + "\n";
    Experiment own(withRecording("long-memory", tone));
    EXPECT_THAT(viewOf(own, "series").caption, HasSubstr("level: neither"));
    EXPECT_THAT([] { Experiment(withRecording("long-memory", "x\n1\n3\n2\n")); },
                testing::ThrowsMessage<InputError>(testing::AllOf(HasSubstr("mine.csv"), HasSubstr("64"))));
}

TEST(DrivenScenes, SaddlesAreVisitedInOrderForAsLongAsTheirEigenvaluesSay) {
    const auto visits = [](std::vector<Setting> settings, double time) {
        return ranUntil(time, sceneOf("heteroclinic-cycle", std::move(settings))).table("percepts");
    };
    EXPECT_THAT(joined(texts(visits({}, 300), "percept"), ""), HasSubstr("ABCABCABC"));
    EXPECT_THAT(joined(texts(visits({{"alpha", 0.5}, {"beta", 1.8}}, 300), "percept"), ""),
                HasSubstr("CBACBACBA"));
    EXPECT_EQ(visits({{"beta", 1.4}}, 600).rows(), visits({{"beta", 1.4}}, 50).rows());
    // A thousandth of the input takes ln(1000)/(1 - beta) longer to grow.
    EXPECT_NEAR(numbers(visits({{"digits", 8}}, 600), "duration").back() -
                    numbers(visits({{"digits", 5}}, 600), "duration").back(),
                std::log(1000) / 0.5, 0.2);
    // Without input, each stay is (alpha - 1)/(1 - beta) times the last.
    const Column::Numbers stays = numbers(visits({{"digits", 90}}, 700), "duration");
    EXPECT_NEAR(stays.back() / stays[stays.size() - 2], 1.6, 0.06);
}

Interval cloudAfter(double time, std::vector<Setting> settings) {
    Scene scene = sceneOf("pullback-attractor", std::move(settings));
    scene.particles = 200;
    const auto [low, high] = std::ranges::minmax(numbers(ranUntil(time, scene).table("particles"), "x"));
    return {low, high};
}

TEST(DrivenScenes, EarlierReleasesCloseInOnOnePoint) {
    const Interval near = cloudAfter(45, {{"lead", 12}});
    const Interval far = cloudAfter(45, {{"lead", 40}});
    const Interval furthest = cloudAfter(125, {{"lead", 120}});
    EXPECT_GT(near.length(), 5 * far.length());
    EXPECT_LT(furthest.length(), 1e-3);
    EXPECT_TRUE(near.contains(furthest.from) && far.contains(furthest.from));
    EXPECT_GT(cloudAfter(120, {{"delta", 0}}).length(), 2);
    EXPECT_NEAR(cloudAfter(120, {{"a", 1}, {"delta", 0.5}, {"F", 0.1}}).length(), 2, 0.2);
    EXPECT_LT(cloudAfter(120, {{"a", 1}, {"delta", 1.2}, {"F", 1.2}}).length(), 1e-3);
}

TEST(DrivenScenes, TheNetworkHoldsTheBracketsThatTheUserWrites) {
    Experiment memory(sceneOf("working-memory", {{"gap", 1e6}}));
    for (const char* button : {"close", "open", "open", "open", "close"})
        memory.model().act(action::Press{button});
    memory.model().advanceTo(2000);
    EXPECT_EQ(numbers(memory.table("course"), "held").back(), 2);
    EXPECT_THAT(numbers(memory.table("accuracy"), "right"), testing::Each(1));
}

} // namespace
} // namespace phasescape
