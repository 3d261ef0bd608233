#include "command_line_fixture.hpp"

namespace phasescape {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST_F(CommandLine, ListsAndDescribes) {
    EXPECT_THAT(run("list").out, StartsWith("ambiguous-figure\tAmbiguous figure\n"));
    EXPECT_THAT(run("describe hybrid-image --set weight=0.5").out,
                testing::AllOf(HasSubstr("weight = 0.5"), HasSubstr("coarse"), HasSubstr("percepts"),
                               HasSubstr("time-course")));
}

TEST_F(CommandLine, RefusesWhatIsTooLargeWithinTwoGigabytes) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "a sanitizer reserves terabytes of addresses";
#endif
    scratch_.write("capped", "ulimit -v 2000000 && exec '" PROGRAM "' \"$@\" --threads 2");
    scratch_.write("vast.pgm", "P5 30000 30000 255 ");
    scratch_.write("short.ppm", "P6 15000 15000 255 abc");
    scratch_.write("wide.csv", QByteArray(20'000'000, ','));
    scratch_.write("many.ode", "x[1..90000000]'=1\n");
    for (const auto& [arguments, cause] :
         {std::pair{"saccades --input vast.pgm", "250 megapixels"},
          {"saccades --input short.ppm", "damaged"},
          {"takens --input wide.csv", "100,000 columns"},
          {"many.ode", "many.ode:1"},
          {"lorenz --particles 1e8 --table particles", "too many particles"}}) {
        const Outcome outcome = run(QString("capped run ") + arguments, "sh");
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.error, HasSubstr(cause));
    }
}

TEST_F(CommandLine, PrintsTheDominanceTime) {
    const Outcome outcome = run("run perceptual-switching --until 1000 --table percepts");
    EXPECT_THAT(outcome.out, StartsWith("percept,start,duration\n"));
    EXPECT_NEAR(outcome.last(2), 30.9616, 1e-4);
    EXPECT_EQ(outcome.error, "");
}

TEST_F(CommandLine, RunsAFileOfEquationsAtAnySpacing) {
    scratch_.write("decay.ode",
                   "\xef\xbb\xbfpar k=1\r\nx'=-k*x\r\naux twice=2*x\r\ninit x=1\r\n@ dt=0.01\r\ndone\r\n");
    const Outcome outcome = run("run decay.ode --set K=2 --set x=3 --until 1 --every 0.125");
    EXPECT_THAT(outcome.out, StartsWith("t,x,twice\n0,3,6\n0.125,"));
    EXPECT_EQ(outcome.lines().size(), 10);
    EXPECT_NEAR(outcome.last(1), 3 * std::exp(-2), 1e-8);
}

TEST_F(CommandLine, ParticlesDependOnTheSeedAlone) {
    const QString command = "run double-well --table particles --particles 5000 --until 1 ";
    const Outcome outcome = run(command + "--seed 7 --threads 1");
    EXPECT_EQ(outcome.lines().size(), 5001);
    EXPECT_TRUE(outcome.out == run(command + "--seed 7 --threads 2").out);
    EXPECT_TRUE(outcome.out != run(command + "--seed 8").out);
    EXPECT_NEAR(run("run lorenz --table particles --particles 1 --until 0 --range x=100:101").last(0), 100.5,
                0.5);
}

TEST_F(CommandLine, TakesPicturesByRoleOrByOrder) {
    scratch_.save("a.png", discs({300, 200}, {{70, 50}}, 4));
    scratch_.save("b=1.png", discs({100, 100}, {{60, 60}}, 30));
    EXPECT_EQ(run("run hybrid-image --table overlaps --input coarse=b=1.png --input fine=a.png").out,
              run("run hybrid-image --table overlaps --input a.png --input b=1.png").out);
    EXPECT_NEAR(run("run saccades --input a.png").last(0), 70, 2);
    EXPECT_EQ(run("run saccades --input a.png --table salience -o map.png").status, 0);
    const QImage map(scratch_.path("map.png"));
    EXPECT_EQ(map.format(), QImage::Format_Grayscale16);
    EXPECT_EQ(map.size(), QSize(300, 200));
    EXPECT_GT(qGray(map.pixel(70, 50)), 230);
}

TEST_F(CommandLine, RendersPixelsAndTrueVectors) {
    EXPECT_EQ(run("render perceptual-switching --size 801x333 --dark -o a.PNG").error, "");
    const QImage image(scratch_.path("a.PNG"));
    EXPECT_EQ(image.size(), QSize(801, 333));
    EXPECT_LT(qGray(image.pixel(0, 0)), 40);
    run("render hopf --view time-course -o a.svg");
    EXPECT_TRUE(scratch_.read("a.svg").contains("<path"));
    EXPECT_FALSE(scratch_.read("a.svg").contains("<image"));
    run("render hopf --view time-course -o a.pdf");
    EXPECT_THAT(run("a.pdf -", "pdftotext").out, HasSubstr("Time course"));
    EXPECT_EQ(run("-list a.pdf", "pdfimages").lines().size(), 2);
}

TEST_F(CommandLine, BadUsageAndInputGetOneMessage) {
    scratch_.write("bad.ode", "x'=1\ny'=(x+*2)\n");
    scratch_.write("words.png", "words");
    scratch_.save("blank.png", plain({50, 50}, Qt::white));
    scratch_.write("cut.png", scratch_.read("blank.png").left(200));
    expectFailure("run saccades --input cut.png", 2, "damaged");
    expectFailure("", 2, "no display");
    expectFailure("rnu hopf", 2, "'run'");
    expectFailure("run", 2, "SOURCE");
    expectFailure("run lorentz", 2, "'lorenz'");
    expectFailure("run lorenz --set rh=1", 2, "'rho'");
    expectFailure("run lorenz --set rho=1,5", 2, "decimal point");
    expectFailure("run lorenz --range w=0:1", 2, "'w'");
    expectFailure("run lorenz --table particle", 2, "'particles'");
    expectFailure("run lorenz --until -1", 2, "before the start");
    expectFailure("run lorenz --every 0", 2, "--every");
    expectFailure("run lorenz --input blank.png", 2, "takes no input");
    expectFailure("run lorenz -o no/such.csv", 2, "cannot be written");
    expectFailure("run missing.ode", 2, "does not exist");
    expectFailure("run bad.ode", 2, "bad.ode:2:7");
    expectFailure("run saccades --input words.png", 2, "not a picture");
    expectFailure("run saccades --input blank.png", 2, "blank");
    expectFailure("render hopf -o a.doc", 2, ".png");
    expectFailure("render hopf --view portrat -o a.png", 2, "'portrait'");
    expectFailure("render hopf --size 99999x9 -o a.png", 2, "16384");
}

TEST_F(CommandLine, NeverWritesOverWhatItReads) {
    scratch_.write("m.ode", "x'=-x\n");
    scratch_.save("own.png", discs({100, 100}, {{60, 60}}, 30));
    expectFailure("run m.ode -o ./m.ode", 2, "is an input");
    expectFailure("render own.png -o own.png", 2, "is an input");
    expectFailure("run saccades --input own.png --table salience -o own.png", 2, "is an input");
    run("save m.ode -o m.scene");
    EXPECT_EQ(run("save m.scene --until 1 -o m.scene").error, "");
}

TEST_F(CommandLine, ADivergedRunLeavesAnEarlierFileWhole) {
    scratch_.write("burst.ode", "x'=x^2\ninit x=1\n");
    scratch_.write("kept.csv", "earlier");
    expectFailure("run burst.ode -o kept.csv", 1, "diverge");
    EXPECT_EQ(scratch_.read("kept.csv"), "earlier");
}

} // namespace
} // namespace phasescape
