#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/switching/reports.hpp"

#include <gmock/gmock.h>

namespace phasescape {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Reports> read(const std::string& text, ReportColumns columns = {}) {
    std::vector<Reports> observers;
    ReportFile("class.csv", text).addTo(observers, columns);
    return observers;
}

/// Each observer as "name: percept=duration ... percept>cut | next block".
std::vector<std::string> spelt(const std::vector<Reports>& observers) {
    std::vector<std::string> lines;
    for (const Reports& observer : observers) {
        std::vector<std::string> blocks;
        for (const Stays& block : observer.blocks) {
            std::vector<std::string> stays;
            for (const Stay& stay : block.complete)
                stays.push_back(std::to_string(stay.percept) + "=" + roundedText(stay.duration));
            if (block.cut)
                stays.push_back(std::to_string(block.cut->percept) + ">" + roundedText(block.cut->duration));
            blocks.push_back(joined(stays, " "));
        }
        lines.push_back(observer.name + ": " + joined(blocks, " | "));
    }
    return lines;
}

std::string faultOf(const std::string& text, ReportColumns columns = {}) {
    try {
        read(text, columns);
    } catch (const InputError& error) {
        return error.what();
    }
    return "no fault";
}

TEST(Reports, LeaveOutMixedStatesAndEndEachBlockWithACutStay) {
    EXPECT_THAT(spelt(read("observer,display,block,state,duration_s\n"
                           "a,NC,1,Right,1.5\na,NC,1,Mixed,0.1\na,NC,1,Left,2.5\na,NC,1,Right,9\n"
                           "b,NC,1,Left,4\nb,NC,1,Right,9\n"
                           "a,NC,2,left,3\na,NC,2,Mixed,9\n")),
                ElementsAre("a, NC: 1=1.5 0=2.5 1>9 | 0=3", "b, NC: 0=4 1>9"));
}

TEST(Reports, AreReadAsASpreadsheetSavesThem) {
    EXPECT_THAT(spelt(read("\ufeffPractical 3;;\r\n;;\r\nParticipant;Percept;Duration (ms)\r\n"
                           "\"Group; 7\";vase;1500,5\r\n\"Group; 7\";faces;\r\n\"Group; 7\";faces;2500\r\n"
                           "\"Group; 7\";vase;100\r\n;;\r\n")),
                ElementsAre("Group; 7: 1=1.5 0=2.5 1>0.1"));
}

TEST(Reports, AllowForHowPeopleTypeNames) {
    EXPECT_THAT(spelt(read("subject,block,state,duration\nAb,1,x,1\n,,y,2\nAB,,x,9\n,2,y,3\n,,x,9\n")),
                ElementsAre("Ab: 0=1 1=2 0>9 | 1=3 0>9"));
    EXPECT_THAT(faultOf("subject,state,duration\nab,x,1\nab.,y,2\nab,x,3\nab,y,9\n"),
                HasSubstr("line 3: 'ab.' has no complete stay"));
}

TEST(Reports, TakeTheColumnsThatTheUserChooses) {
    const std::string text = "who,saw,for,rating\n7,B,1.5,3\n7,A,2.5,4\n7,B,9,1\n";
    EXPECT_THAT(faultOf(text), AllOf(HasSubstr("class.csv"), HasSubstr("duration_column")));
    EXPECT_THAT(spelt(read(text, {.duration = 3, .state = 2, .observer = 1})),
                ElementsAre("7: 1=1.5 0=2.5 1>9"));
    EXPECT_THAT(faultOf(text, {.duration = 2}), HasSubstr("'saw' does not hold numbers"));
    EXPECT_THAT(faultOf(text, {.duration = 5}), HasSubstr("no column 5"));
    EXPECT_THAT(spelt(read("1.5\n2.5\n2\n9\n")), ElementsAre("class: 0=1.5 1=2.5 0=2 1>9"));
}

TEST(Reports, RefuseWhatWouldBeMisread) {
    EXPECT_THAT(faultOf("state,duration\nA,1\nB,-2\nA,3\n"), HasSubstr("class.csv: line 3: the duration '-2'"));
    EXPECT_THAT(faultOf("state,duration\n1,1.5\n-1,2\n-2,3\n1,2\n"), HasSubstr("more than two states"));
    EXPECT_THAT(faultOf("state,duration\nA,2500\nB,1800\nA,3100\n"), HasSubstr("milliseconds"));
    EXPECT_THAT(faultOf("time\n1\n3\n4\n7\n9\n12\n13\n15\n18\n20\n"), HasSubstr("as a clock does"));
    EXPECT_THAT(faultOf("state,duration\nmixed,1\nA,2\n"), HasSubstr("no complete stay"));
    EXPECT_THAT(faultOf(""), HasSubstr("class.csv"));
}

TEST(Reports, OfOneObserverAreGatheredFromSeveralFiles) {
    std::vector<Reports> observers;
    ReportFile("1.csv", "observer,state,duration\na,vase,1\na,faces,9\n")
        .addTo(observers, {}, {"vase", "faces"});
    ReportFile("2.csv", "duration,observer,state\n2,a,faces\n9,a,vase\n")
        .addTo(observers, {}, {"vase", "faces"});
    EXPECT_THAT(spelt(observers), ElementsAre("a: 0=1 1>9 | 1=2 0>9"));
}

TEST(Reports, ArePooledAtACommonMean) {
    const std::vector<Reports> observers{{"quick", {{.complete = {{0, 1}, {1, 3}}, .cut = Stay{0, 0.5}}}},
                                         {"slow", {{.complete = {{0, 5}, {1, 15}}}}}};
    EXPECT_THAT(spelt({pooled(observers)}), ElementsAre("all 2 pooled: 0=3 1=9 0>1.5 | 0=3 1=9"));
}

} // namespace
} // namespace phasescape
