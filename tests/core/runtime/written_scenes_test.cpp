#include "core/base/error.hpp"
#include "scenes.hpp"

#include <gmock/gmock.h>

// What becomes of the text in the fields of a machine: as it comes from files, is saved, and is learned from.
namespace phasescape {
namespace {

using testing::HasSubstr;

TextField fieldIn(Experiment& experiment, const std::string& name) {
    const std::vector<TextField>& fields = experiment.model().description().fields;
    return fields[findNamed(fields, name).value()];
}

std::string textFrom(const std::string& id, const std::string& field, const std::string& file) {
    Scene scene = sceneOf(id);
    scene.tables[field] = {{file, "mine.csv"}};
    Experiment experiment(scene);
    return fieldIn(experiment, field).text;
}

TEST(WrittenScenes, ReadATableAsSpreadsheetsSaveIt) {
    for (const char* file :
         {"from;p;'-1\r\np;;1\r\n'-1;0,5;0,5\r\n", "from\tp\t-1\np\t\t1\n-1\t0.5\t0.5\n",
          "sep=,\nMy chain,,,\n,,,\nfrom,p,-1,\np,,1,\n-1,0.5,0.5,\n",
          "# by me, today\n\"from\",\"p\",\"-1\"\n\"p\",,1\n\"-1\",\"0,5\",\"0,5\"\nThe end\n"})
        EXPECT_EQ(textFrom("markov-chain", "machine", file), "from p -1\np - 1\n-1 0.5 0.5\n") << file;
    for (const char* typed :
         {"from p q; p 0 1;\nq 1 0", "from\tp\t\tq\np\t0,5\t\t0,5\nq\t1\t\t0\n", "from,p,q; p,,1; q,1,"})
        EXPECT_EQ(textFrom("markov-chain", "machine", typed), typed);
}

TEST(WrittenScenes, ReadAColumnAsSpreadsheetsSaveIt) {
    for (const char* file :
         {"\"#\"\n\"light rain\"\n\"#\"\n\"#\"\nlight rain\n#\n#\n",
          "The weather\n\n#\nlight rain\n#\n#\nlight rain\n#\n#\nFrom the roof\n",
          "1;#;Ann\n2;light rain;Ann\n3;#;Ann\n4;#;Ann\n5;light rain;Ann\n6;#;Ann\n7;#;Ann\n"})
        EXPECT_EQ(textFrom("markov-chain", "sample", file), "#\nlight_rain\n#\n#\nlight_rain\n#\n#\n") << file;
    const std::string prose = "a b a\nb b\na a b\nb a\n";
    EXPECT_EQ(textFrom("markov-chain", "sample", prose), prose);
    EXPECT_THAT([] { textFrom("markov-chain", "sample", "Two of us\na,x\nb,y\na,y\nb,x\n"); },
                testing::ThrowsMessage<InputError>(HasSubstr("mine.csv: this has 2 columns")));
    EXPECT_THAT([] { textFrom("markov-chain", "sample", "\n"); },
                testing::ThrowsMessage<InputError>(HasSubstr("mine.csv: the file is empty")));
}

TEST(WrittenScenes, TextWithAFaultIsSavedToo) {
    Experiment experiment(sceneOf("automata"));
    const std::string input = fieldIn(experiment, "input").text;
    experiment.model().act(action::Write{"machine", "state x; p p"}); // The input no longer suits it.
    experiment.model().act(action::Write{"machine", "state x; p p; half"});
    State::Entries entries;
    State::savingTo(entries)("model", experiment.model());
    Experiment reopened(sceneOf("automata"));
    State::restoringFrom(entries)("model", reopened.model());
    EXPECT_EQ(fieldIn(reopened, "input").text, input);
    EXPECT_EQ(fieldIn(reopened, "machine").text, "state x; p p; half");
    EXPECT_EQ(fieldIn(reopened, "machine").inUse, "state x; p p");
    EXPECT_THAT(fieldIn(reopened, "machine").fault, HasSubstr("'half' has 1 cell"));
}

TEST(WrittenScenes, ACopyLearnsAgainWhatTheOriginalHasCancelled) {
    const Scene scene = sceneOf("hidden-markov", {{"length", 50'000}});
    Experiment experiment(scene);
    experiment.answer({scene.views[findNamed(scene.views, "learned").value()]});
    const std::unique_ptr<Model> copy = experiment.model().clone();
    experiment.model().set("rounds", 0);
    EXPECT_EQ(experiment.table("learning").rows(), 1);
    EXPECT_EQ(numbers(copy->table("learning"), "bits_per_symbol"),
              numbers(Experiment(scene).table("learning"), "bits_per_symbol"));
}

} // namespace
} // namespace phasescape
