#include "core/base/error.hpp"
#include "core/gaze/recording.hpp"

#include <gmock/gmock.h>

namespace phasescape::gaze {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;

Recording read(const std::string& text, const Mapping& mapping = {}) {
    const GazeFile file{"eyes.csv", text};
    return recordingOf({&file, 1}, mapping, "Cat.jpg", {800, 600, 40});
}

auto isAt(double x, double y, double duration) {
    return testing::FieldsAre(DoubleNear(x, 1e-9), DoubleNear(y, 1e-9), testing::_, DoubleNear(duration, 1e-9));
}

void expectRefusal(const std::string& text, const std::string& cause, const Mapping& mapping = {}) {
    EXPECT_THAT([&] { read(text, mapping); },
                testing::ThrowsMessage<InputError>(testing::AllOf(HasSubstr("eyes.csv"), HasSubstr(cause))));
}

TEST(GazeRecording, IsNotMisledByTheCaseOfANameOrByUnitsInCells) {
    EXPECT_EQ(read("subject,x,y,duration\nAnn,1,2,200\nANN,3,4,300\n").people.size(), 1);
    expectRefusal("x,y,duration,start\n1,2,200,0 ms\n3,4,300,400 ms\n", "units in the header");
}

TEST(GazeRecording, HoldsNobodyWhoseFixationsAllCameTooLate) {
    expectRefusal("x,y,duration\n1,2,200\n", "Set seconds", {.seconds = 1});
}

TEST(GazeRecording, FindsColumnsByNameAndKeepsTheRowsOfItsPicture) {
    const Recording recording =
        read("Participant name\tStimulus\tGaze point X\tFixation point X\tFixation point Y\t"
             "Gaze event duration [ms]\tStart (s)\n"
             "Ann\tc:\\set\\cat.png\t1\t100\t200\t250\t71\n"
             "Bo\tcat\t2\t300\t400\t150\t12\n"
             "Ann\tdog.png\t3\t10\t20\t250\t80\n"
             "Ann\tcat.png\t4\t110\t210\t500\t71.5\n");
    ASSERT_EQ(recording.people.size(), 2);
    EXPECT_THAT(recording.people[0].fixations, testing::ElementsAre(isAt(100, 200, 0.25), isAt(110, 210, 0.5)));
    EXPECT_DOUBLE_EQ(recording.people[0].fixations[1].start, 0.5);
    EXPECT_DOUBLE_EQ(recording.seconds, 1);
    EXPECT_EQ(recording.elsewhere, 1);
}

TEST(GazeRecording, PassesOverSomeoneWhoDidNotSeeThePicture) {
    const GazeFile dog{"bo.csv", "image,x,y,duration\ndog.png,20,40,250\n"};
    const std::array files{dog, GazeFile{"ann.csv", "image,x,y,duration\ncat.png,20,40,250\n"}, dog};
    EXPECT_EQ(recordingOf(files, {}, "cat.png", {}).summary(),
              "1 fixation of 1 person; rows left out: 2 for other pictures");
}

TEST(GazeRecording, CountsWhatItLeavesOut) {
    EXPECT_EQ(
        read(
            "x,y,duration\n10,10,200\n10,10,200\n900,10,200\n-3,10,200\n,10,200\n5,NA,100\n5,.,100\n20,30,90\n")
            .summary(),
        "2 fixations of 1 person; rows left out: 2 outside the picture, 3 with a value missing, 1 repeated");
    EXPECT_EQ(read("x,y,duration,start\n10,10,200,0\n20,30,90,2500\n", {.seconds = 2}).late, 1);
}

TEST(GazeRecording, MapsUnitsOriginsAndScreens) {
    using enum Mapping::Units;
    using enum Mapping::Origin;
    const auto first = [](const std::string& row, const Mapping& mapping) {
        return read("x,y,duration\n" + row + "\n", mapping).people[0].fixations[0];
    };
    EXPECT_THAT(first("1,600,80", {.origin = TopLeftFromOne}), isAt(0, 599, 0.08));
    EXPECT_THAT(first("30,0,80", {.origin = BottomLeft}), isAt(30, 599, 0.08));
    EXPECT_THAT(first("0.25,0.25,80", {.units = Fractions, .origin = BottomLeft}), isAt(199.5, 449.5, 0.08));
    EXPECT_THAT(first("50,10,80", {.units = Percent}), isAt(399.5, 59.5, 0.08));
    EXPECT_THAT(first("2,3,80", {.units = Degrees, .origin = CentreUp}), isAt(439.5, 239.5, 0.08));
    EXPECT_THAT(first("560,240,80", {.screenWidth = 1920, .screenHeight = 1080}), isAt(0, 0, 0.08));
    EXPECT_THAT(first("0.5,0.75,0.5", {.units = Fractions,
                                       .clock = Mapping::Clock::Seconds,
                                       .screenWidth = 1920,
                                       .screenHeight = 1200,
                                       .zoom = 2}),
                isAt(399.5, 449.5, 0.5));
    EXPECT_THAT(read("p,a,b,c\nAnn,200,7,9\nAnn,100,8,9\n", {.columns = {3, 4, 2}}).people[0].fixations[0],
                isAt(7, 9, 0.2));
}

TEST(GazeRecording, SaysWhichSettingWouldHelp) {
    expectRefusal("a,b,c\n1,2,3\n", "set x_column to one of 1 'a', 2 'b', 3 'c'");
    expectRefusal("x,y,duration\n0.2,0.4,200\n", "set units to 1");
    expectRefusal("x,y,duration\n20,40,0.25\n", "set clock to 2");
    expectRefusal("x,y,duration\n2000,40,250\n", "1 outside the picture");
    expectRefusal("image,x,y,duration\ndog.png,20,40,250\n", "no row is for 'Cat.jpg'");
    expectRefusal("x,y,duration\n1,2,30\n4,5,60\n7,oops,90\n8,9,70\n", "line 4");
    expectRefusal("who,x,y,duration\nAnn,20,40,250\n", "holds no numbers", {.columns = {1}});
}

} // namespace
} // namespace phasescape::gaze
