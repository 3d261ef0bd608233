#include "app/catalogue/catalogue.hpp"
#include "core/base/error.hpp"
#include "scenes.hpp"
#include "window_fixture.hpp"

#include <QLabel>
#include <QLineEdit>
#include <QTableWidget>

namespace phasescape {
namespace {

using Gesture = action::Touch::Gesture;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

TextField fieldOf(const Description& description, const std::string& name) {
    return description.fields[findNamed(description.fields, name).value()];
}

class Machines : public testing::Test {
protected:
    void open(const std::string& id, const std::string& preset = "") {
        experiment_ = std::make_unique<Experiment>(sceneOf(id));
        if (const auto index = findNamed(experiment_->scene()->presets, preset))
            experiment_->apply(experiment_->scene()->presets[*index]);
    }
    Model& model() { return experiment_->model(); }
    TextField field(const std::string& name) { return fieldOf(model().description(), name); }
    void write(const std::string& name, const std::string& text) { model().act(action::Write{name, text}); }
    void touch(Gesture gesture, const std::string& handle, const std::string& text = "") {
        model().act(action::Touch{gesture, handle, text, {0.5, 0.1, 0}});
    }
    Table atEnd(const std::string& table) {
        model().advanceTo(model().time() + model().description().end);
        return experiment_->table(table);
    }
    Output view(const std::string& name) {
        const std::vector<View>& views = experiment_->scene()->views;
        return experiment_->answer({views[findNamed(views, name).value()], 500, 350});
    }

    std::unique_ptr<Experiment> experiment_;
};

TEST_F(Machines, EveryPresetFitsItsFieldsAndKeepsItsNodesApart) {
    for (const char* id :
         {"automata", "markov-chain", "hidden-markov", "bayesian-network", "predictive-states", "petri-net"})
        for (const Scene::Preset& preset : sceneOf(id).presets) {
            open(id, preset.name);
            for (const TextField& any : model().description().fields)
                EXPECT_EQ(any.fault, "") << id << " " << preset.name;
            const std::vector<Handle> handles = view("graph").handles;
            for (const Handle& one : handles)
                for (const Handle& other : handles)
                    EXPECT_TRUE(&one == &other || !one.isNode || !other.isNode ||
                                std::hypot(one.at[0] - other.at[0], one.at[1] - other.at[1]) >
                                    one.radius + other.radius)
                        << id << " " << preset.name << " " << one.name;
        }
}

TEST_F(Machines, MooreAndMealyMachinesAnswer) {
    open("automata", "moore");
    write("input", "1011"); // 1, 2, 5 and 11.
    EXPECT_THAT(texts(atEnd("run"), "output"), ElementsAre("", "1", "2", "2", "2"));
    open("automata", "mealy");
    write("input", "0110");
    EXPECT_THAT(texts(atEnd("run"), "output"), ElementsAre("", "0", "1", "0", "1"));
}

TEST_F(Machines, AFaultLeavesTheLastGoodMachineRunning) {
    open("markov-chain");
    write("machine", "from a b; a 0.5 0.6; b 0 1");
    EXPECT_THAT(field("machine").fault, HasSubstr("sums to 1.1"));
    EXPECT_THAT(numbers(atEnd("stationary"), "probability"),
                Pointwise(DoubleNear(1e-12), {0.45, 0.325, 0.225}));
    write("machine", "from a b; a 0.5 0.5; b 1 0");
    EXPECT_EQ(field("machine").fault, "");
    EXPECT_NEAR(numbers(atEnd("distribution"), "a").back(), 2 / 3.0, 1e-6);
}

TEST_F(Machines, AnInputThatNoLongerFitsDoesNotHoldBackTheMachine) {
    open("automata");
    write("machine", "state x; *only only");
    EXPECT_THAT(field("input").fault, HasSubstr("unknown symbol 'A' at position 1"));
    EXPECT_THAT(texts(atEnd("run"), "state"), ElementsAre("only"));
}

TEST_F(Machines, EditsOfTheGraphRewriteTheTableAndAreSaved) {
    open("markov-chain");
    touch(Gesture::Retype, "edge q1 q2 0", "0.75");
    touch(Gesture::Add, "");
    touch(Gesture::Retype, "node q4", "new");
    touch(Gesture::Join, "node q2", "node new");
    touch(Gesture::Choose, "node q3", "Remove");
    EXPECT_EQ(field("machine").text,
              "from q1 q2 new\nstart 1 0 0\nq1 0.1176 0.8824 0\nq2 0.675 0.075 0.25\nnew 0 0 1\n");
    EXPECT_THROW(touch(Gesture::Retype, "edge q1 q2 0", "7"), InputError);
    const Output before = view("graph");
    EXPECT_THAT(before.handles[findNamed(before.handles, "node new").value()].at, ElementsAre(250, 35, 0));

    State::Entries entries;
    State saving = State::savingTo(entries);
    model().keep(saving);
    open("markov-chain");
    State restoring = State::restoringFrom(entries);
    model().keep(restoring);
    model().reset();
    EXPECT_EQ(view("graph").handles.back().at, before.handles.back().at);
    EXPECT_THAT(field("machine").text, HasSubstr("new 0 0 1"));
}

TEST_F(Machines, AFileIsLearnedInTheBackgroundAndThenRead) {
    Scene scene = sceneOf("hidden-markov", {{"hidden", 2}});
    std::string text;
    for (int i = 0; i < 2000; ++i)
        text += "up up up up up down down down down down ";
    scene.tables["sample"] = {{text, "tides.txt"}};
    experiment_ = std::make_unique<Experiment>(scene);
    experiment_->table("learned"); // Which waits for the learning, as the button does not.
    model().act(action::Press{"adopt"});
    // With a state for each symbol, all that is left to guess is a switch in every five steps.
    EXPECT_NEAR(numbers(atEnd("likelihood"), "bits_per_symbol")[0],
                -0.2 * std::log2(0.2) - 0.8 * std::log2(0.8), 1e-3);

    scene.tables["input"] = {{text, "tides.txt"}};
    EXPECT_THAT([&] { return Experiment(scene); },
                testing::ThrowsMessage<InputError>(HasSubstr("tides.txt: unknown symbol 'u'")));
}

TEST_F(Machines, OperatorsPredictAsTheChainDoes) {
    open("predictive-states");
    const Table table = atEnd("predictions");
    ASSERT_EQ(table.rows(), 40);
    EXPECT_THAT(numbers(table, "operators"), Pointwise(DoubleNear(1e-12), numbers(table, "chain")));
    EXPECT_THAT(numbers(table, "learned"), Pointwise(DoubleNear(0.05), numbers(table, "chain")));
}

TEST_F(Machines, AClickObservesAVariable) {
    open("bayesian-network", "coat");
    touch(Gesture::Click, "seen Rain 1");
    touch(Gesture::Click, "seen Coat 0");
    touch(Gesture::Retype, "node Coat", "Hat");
    EXPECT_EQ(field("input").text, "!Hat Rain&Hat !Hat Hat Hat - - -");
    EXPECT_NEAR(numbers(atEnd("beliefs"), "filtered")[0], 0.1 / (0.1 + 0.8), 1e-12);
}

TEST_F(Machines, NetsAndGrammarsExplainThemselves) {
    open("petri-net", "deadlock");
    EXPECT_THAT(texts(atEnd("analysis"), "answer"),
                ElementsAre("6 markings", "Deadlock after a1 b1", "The target is never reached"));
    EXPECT_THAT(view("graph").caption, HasSubstr("Deadlock"));
    open("petri-net", "unbounded");
    EXPECT_THAT(view("markings").caption, HasSubstr("Unbounded: each round of make put adds shelf"));
    touch(Gesture::Click, "node make");
    EXPECT_THAT(texts(experiment_->table("firings"), "transition"), ElementsAre("make"));
    open("grammar");
    EXPECT_THAT(view("tree").caption, HasSubstr("ambiguous: this word has 2 derivations"));
    EXPECT_EQ(texts(atEnd("derivation"), "form").back(), "()(())()");
}

TEST_F(Window, EditsAMachineByHandAndAsATable) {
    openPaused("automata");
    const auto machine = [this] { return fieldOf(window_.snapshot()->description, "machine"); };
    const ViewSurface& graph = surface("graph");
    const auto onNode = [&graph](const std::string& name, double radii) {
        const std::vector<Handle>& handles = graph.answer()->output.handles;
        const Handle& node = handles[findNamed(handles, "node " + name).value()];
        return graph.stage().project({node.at[0] + radii * node.radius, node.at[1], 0});
    };
    drag(graph, {onNode("p", 1), onNode("p", 3), onNode("p", 0)});
    EXPECT_THAT(machine().text, HasSubstr(">p p|q r"));
    const QPointF aside = onNode("q", 0) + QPointF(-20, 10);
    drag(graph, {onNode("q", 0), aside});
    EXPECT_LT((onNode("q", 0) - aside).manhattanLength(), 3);

    QTableWidget& cells = *find<QWidget>("machine").findChild<QTableWidget*>();
    EXPECT_EQ(cells.item(1, 1)->text(), "p|q");
    cells.item(1, 1)->setText("z");
    settle();
    EXPECT_THAT(machine().fault, HasSubstr("unknown state 'z'"));
    cells.item(4, 0)->setText("z");
    settle();
    EXPECT_EQ(machine().fault, "");
    EXPECT_TRUE(findNamed(graph.answer()->output.handles, "node z"));

    QTest::keyClicks(&find<QLineEdit>("input"), "C");
    settle();
    EXPECT_THAT(find<QLineEdit>("input").parentWidget()->findChild<QLabel*>("fault")->text().toStdString(),
                HasSubstr("unknown symbol 'C'"));
}

} // namespace
} // namespace phasescape
