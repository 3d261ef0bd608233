// Exports as other programs see them: rsvg, Poppler, FFmpeg and Chromium.

#include "browser.hpp"
#include "command_line_fixture.hpp"
#include "widgets/files/carried_scene.hpp"
#include "widgets/files/figure.hpp"

#include <QDir>
#include <QXmlStreamReader>

#include <csignal>

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>

namespace phasescape {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

const std::string odd = "<b>&amp; \"é\" 'ü' =SUM(1) 知覚 ]]></script>";

class Export : public CommandLine {
protected:
    /// The state relaxes to the parameter, at a rate of 1.
    void SetUp() override {
        scratch_.write("relax.scene", R"~(format = 1
title = '''=SUM(1) <i>&</title>'''
summary = ''')~" + QByteArray::fromStdString(odd) +
                                          R"~('''
source = "A book"
lesson = '''
Go [high](#high) or *nowhere*: [away](picture.png).

![a picture](picture.png) <img src="picture.png"> <script>document.title = "run"</script>

<link rel="stylesheet" href="sheet.css"><iframe src="picture.png"></iframe>

- [a script](javascript:void(0))
'''
[model]
equations = """
par a=1, b=2
x' = a - x
y' = -b*y
init x=0, y=1
@ dt=0.01, total=10
"""
sliders = [{ name = "a", label = "<goal>", range = [0, 2] }, { name = "b", range = [0, 3] }]
variables = [{ name = "x", symbol = "=SUM(1)", range = [-0.5, 2.5] }, { name = "y", range = [-1, 1] }]
[[presets]]
name = "high"
set = { a = 2, b = 1 }
[[views]]
kind = "portrait"
axes = ["x", "y"]
layers = ["state"]
[[views]]
kind = "chart"
title = ''')~" + QByteArray::fromStdString(odd) +
                                          R"~('''
series = ["x", "y"]
)~");
    }

    void render(const QString& arguments) const { ASSERT_EQ(run("render " + arguments).error, ""); }
    QImage picture(const QString& name) const {
        return QImage(scratch_.path(name)).convertToFormat(QImage::Format_ARGB32);
    }

    /// The text of each element with this name, or one of its attributes.
    std::vector<std::string> inSvg(const QString& file, const QString& element,
                                   const QString& attribute = {}) const {
        std::vector<std::string> found;
        QXmlStreamReader svg(scratch_.read(file));
        while (!svg.atEnd())
            if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == element)
                found.push_back(
                    (attribute.isEmpty() ? svg.readElementText() : svg.attributes().value(attribute).toString())
                        .toStdString());
        EXPECT_FALSE(svg.hasError());
        return found;
    }

    /// The place of the ball, which is the only orange thing, in a frame of a film.
    double ballIn(const QString& file, int frame) const {
        run(QStringLiteral("-y -i %1 -vf select=eq(n\\,%2) -frames:v 1 frame.png").arg(file).arg(frame),
            "ffmpeg");
        const QImage image = picture("frame.png");
        double sum = 0;
        double count = 0;
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x)
                if (const QRgb pixel = image.pixel(x, y); qRed(pixel) - qBlue(pixel) > 120) {
                    sum += x;
                    ++count;
                }
        return sum / count;
    }

    std::string probed(const QString& file) const {
        return run("-v error -count_frames -show_entries "
                   "stream=codec_name,width,height,nb_read_frames:format=duration -of csv=p=0 " +
                       file,
                   "ffprobe")
            .out;
    }
};

/// The share of the blocks of 4 × 4 pixels in which two pictures plainly differ.
double disagreement(const QImage& one, const QImage& other) {
    const auto coarse = [&one](const QImage& image) {
        return image.scaled(one.size() / 4, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    QImage difference = coarse(one).convertToFormat(QImage::Format_RGB32);
    QPainter painter(&difference);
    painter.setCompositionMode(QPainter::CompositionMode_Difference);
    painter.drawImage(0, 0, coarse(other));
    painter.end();
    return 1 - shareOf(difference, Qt::black, 48);
}

TEST_F(Export, OtherProgramsDrawEveryKindOfViewAsWeDo) {
    for (const QString scene : {"hopf", "ambiguous-figure", "finger-coordination"}) {
        for (const char* format : {"png", "svg", "pdf"})
            render(scene + " --until 5 --size 960x600 -o a." + format);
        EXPECT_EQ(run("a.svg -o svg.png", "rsvg-convert").error, "");
        EXPECT_EQ(run("-r 96 -png -singlefile a.pdf pdf", "pdftoppm").error, "");
        for (const char* other : {"svg.png", "pdf.png"}) {
            EXPECT_EQ(picture(other).size(), QSize(960, 600));
            EXPECT_LT(disagreement(picture("a.png"), picture(other)), 0.01) << scene.toStdString() << other;
        }
    }
}

TEST_F(Export, SizesAndTypeAreThoseOfPaper) {
    for (const char* format : {"png", "svg", "pdf"})
        render(QStringLiteral("relax.scene --style paper --size 5x2in --type 8 -o a.") + format);
    EXPECT_EQ(picture("a.png").size(), QSize(1500, 600));
    EXPECT_NEAR(picture("a.png").dotsPerMeterX(), 300 / 0.0254, 1);
    EXPECT_THAT(run("a.pdf", "pdfinfo").out, HasSubstr("360 x 144 pts"));
    EXPECT_EQ(inSvg("a.svg", "svg", "width").at(0), "360pt");
    // Numbers of 11 units are 8 points high if 360 points make 495 units.
    EXPECT_EQ(inSvg("a.svg", "svg", "viewBox").at(0), "0 0 495 198");
    EXPECT_THAT(inSvg("a.svg", "text"), testing::IsSupersetOf({"A", "B"}));
    render("relax.scene --size 2.54x5.08cm --dpi 100 --transparent -o a.png");
    EXPECT_EQ(picture("a.png").size(), QSize(100, 200));
    EXPECT_EQ(qAlpha(picture("a.png").pixel(0, 0)), 0);
}

TEST_F(Export, BlackAndWhiteTellsSeriesApartByDashes) {
    render("relax.scene --style print --view time-course -o a.svg");
    const std::vector<std::string> series = inSvg("a.svg", "path", "d");
    EXPECT_EQ(std::ranges::count(series.at(0), 'm'), 1);
    EXPECT_GT(std::ranges::count(series.at(1), 'm'), 20);
    render("ambiguous-figure --style print --until 5 --dpi 60 -o a.png");
    EXPECT_TRUE(picture("a.png").allGray());
}

TEST_F(Export, CurvesStayWithinTheirAxes) {
    // The run reaches 1, far above the range. The plot's top lies 24 units below that of its panel.
    render("relax.scene --view time-course --no-legend --range x=0:0.2 --range y=0:0.2 -o a.svg");
    double top = 1e9;
    for (const std::string& path : inSvg("a.svg", "path", "d")) {
        const QStringList steps = QString::fromStdString(path).replace(u'm', u' ').simplified().split(u' ');
        double y = 0;
        for (qsizetype i = 1; i < steps.size(); i += 2)
            top = std::min(top, y += steps[i].toDouble());
    }
    EXPECT_NEAR(top, 24, 0.02);
}

TEST_F(Export, WordsCanBeChangedAndStayText) {
    const QString options =
        R"~(relax.scene --size 2400x600 --caption --set b=0.25 --title "<é> & =SUM(1)" --label y=<y> )~";
    render(options + "-o a.svg");
    const std::vector<std::string> texts = inSvg("a.svg", "text");
    EXPECT_THAT(texts, testing::IsSupersetOf({odd.c_str(), "<é> & =SUM(1)", "<y>", "=SUM(1)"}));
    EXPECT_THAT(texts, Not(Contains("y")));
    EXPECT_THAT(texts, Contains(testing::AllOf(HasSubstr("b\u00a0=\u00a00.25"), HasSubstr("Source: A book"))));
    render(options + "-o a.pdf");
    EXPECT_THAT(run("a.pdf -", "pdftotext").out, HasSubstr("<é> & =SUM(1)"));
    render("relax.scene --view time-course --no-legend -o a.svg");
    EXPECT_THAT(inSvg("a.svg", "text"), Not(Contains("=SUM(1)")));
    expectFailure("render relax.scene --label z=w -o a.svg", 2, "unknown label 'z'");
}

TEST_F(Export, AStripHasARunForEachValue) {
    render("relax.scene --vary a=0:2 --steps 3 -o a.svg");
    EXPECT_THAT(inSvg("a.svg", "text"), testing::IsSupersetOf({"a = 0", "a = 1", "a = 2"}));
    // Each ball rests at its own a, on axes from -0.5 to 2.5 between margins of 52 and 16 units.
    const double plot = std::stod(inSvg("a.svg", "rect", "width").at(1)) - 68;
    const std::vector<std::string> places = inSvg("a.svg", "circle", "cx");
    ASSERT_EQ(places.size(), 6); // A ball has a rim.
    for (int a = 0; a < 3; ++a)
        EXPECT_NEAR(std::stod(places[2 * a]), 52 + plot * (a + 0.5) / 3, 0.1);
    scratch_.write("burst.ode", "par a=0\nx'=a*x^2\ninit x=1\n@ total=3\n");
    render("burst.ode --vary a=0:1 --steps 2 -o a.svg");
    EXPECT_THAT(inSvg("a.svg", "text"), Contains(HasSubstr("a = 1, diverged")));
}

TEST_F(Export, ASliderThatCountsIsSweptInWholeNumbers) {
    scratch_.write("whole.scene", scratch_.read("relax.scene").replace("[0, 3] }", "[0, 3], whole = true }"));
    render("whole.scene --vary b=0:4 --steps 4 -o a.svg");
    EXPECT_THAT(inSvg("a.svg", "text"), testing::IsSupersetOf({"b = 0", "b = 1", "b = 3", "b = 4"}));
}

TEST_F(Export, AFieldOfAnySignAndSpacingKeepsItsCellsAsGreys) {
    const QImage image =
        QImage::fromData(greyPngOf({.width = 3, .height = 1, .x = {0, 0.3}, .values = {-1, 0, 3}}));
    ASSERT_EQ(image.size(), QSize(3, 1));
    EXPECT_EQ(qGray(image.pixel(0, 0)), 0);
    EXPECT_EQ(qGray(image.pixel(1, 0)), 64);
    EXPECT_EQ(qGray(image.pixel(2, 0)), 255);
}

TEST_F(Export, FilmsShowTheRunOrTheSweep) {
    const QString film = "relax.scene --view portrait --size 559x400 --seconds 1.1 --fps 10 --until 2 ";
    const auto halfway = [this](const char* file) {
        return (ballIn(file, 5) - ballIn(file, 0)) / (ballIn(file, 10) - ballIn(file, 0));
    };
    render(film + "-o run.mp4");
    EXPECT_EQ(probed("run.mp4"), "h264,560,400,11\n1.100000\n");
    EXPECT_NEAR(halfway("run.mp4"), (1 - std::exp(-1)) / (1 - std::exp(-2)), 0.02);
    render(film + "--vary a=0:2 --sweep afresh -o afresh.gif");
    EXPECT_EQ(probed("afresh.gif"), "gif,559,400,11\n1.100000\n");
    EXPECT_NEAR(halfway("afresh.gif"), 0.5, 0.02);
    // With a = t the state lags, as t - 1 + exp(-t). Holding a through each frame adds a tenth to a.
    render(film + "--vary a=0:2 -o ramp.mp4");
    const auto lagging = [](double t) { return t - 0.9 * (1 - std::exp(-t)); };
    EXPECT_NEAR(halfway("ramp.mp4"), lagging(1) / lagging(2), 0.02);
    EXPECT_TRUE(QDir(temporary_.path("")).isEmpty(QDir::Files | QDir::NoDotAndDotDot));
}

TEST_F(Export, AHandoutWorksInABrowserAndLoadsNothing) {
    scratch_.save("picture.png", plain({8, 8}, Qt::red));
    scratch_.write("sheet.css", "body { color: red }");
    render("relax.scene --vary a=0:2 --steps 5 --size 320x200 -o lesson.html");
    Browser browser(scratch_.path("lesson.html"));
    const QString shown = "[...document.images].filter(i => i.offsetWidth > 0)";
    const auto state = [&] {
        return browser.ask(shown +
                           ".map(i => i.naturalWidth) + ' ' + document.querySelector('output').innerText");
    };
    EXPECT_EQ(state(), "320 a = 1");
    const std::string first = browser.ask(shown + "[0].src");
    browser.ask("document.querySelector('input').focus()");
    browser.press("ArrowRight", 39);
    EXPECT_EQ(state(), "320 a = 1.5");
    EXPECT_NE(browser.ask(shown + "[0].src"), first);
    browser.ask("document.querySelector('button').click()");
    EXPECT_EQ(state(), "320 a = 2, b = 1");

    EXPECT_EQ(browser.ask("document.title"), "=SUM(1) <i>&</title>");
    EXPECT_EQ(browser.ask("document.querySelector('header p').textContent"), odd);
    EXPECT_THAT(
        browser.ask("document.body.innerText"),
        testing::AllOf(HasSubstr("<goal>"), HasSubstr("<iframe src="), HasSubstr("Go high or nowhere: away.")));
    EXPECT_EQ(browser.ask("document.querySelectorAll('a, link, iframe, article img, article script').length"),
              "0");
    EXPECT_EQ(browser.requests.join(u' ').toStdString(),
              QUrl::fromLocalFile(scratch_.path("lesson.html")).toString().toStdString());
    EXPECT_EQ(browser.complaints.join(u' ').toStdString(), "");
}

TEST_F(Export, AFailureLeavesTheEarlierFileWholeAndSaysWhy) {
    const auto fails = [this](const QString& file, const std::function<void()>& restrict, const char* why) {
        QProcess process;
        process.setChildProcessModifier(restrict);
        start(process, "render relax.scene --size 320x200 -o " + file +
                           (file.endsWith(u"html")  ? " --vary a=0:1 --steps 2"
                            : file.endsWith(u"mp4") ? " --seconds 0.2"
                                                    : ""));
        const Outcome outcome = outcomeOf(process);
        EXPECT_GT(outcome.status, 0);
        EXPECT_THAT(outcome.error, testing::AllOf(HasSubstr(file.toStdString()), HasSubstr(why)));
    };
    for (const QString file : {"a.png", "a.svg", "a.pdf", "a.mp4", "a.html"}) {
        QFile::link("/dev/full", scratch_.path("full-" + file));
        fails(
            "full-" + file, [] {}, "No space left");
        scratch_.write(file, "earlier");
        // A limit on the size of files stands in for a disk that fills partway.
        fails(
            file,
            [] {
                const rlimit little{600, 600};
                setrlimit(RLIMIT_FSIZE, &little);
                std::signal(SIGXFSZ, SIG_IGN);
            },
            "File too large");
        QFile::setPermissions(scratch_.path(""), QFile::ReadOwner | QFile::ExeOwner);
        fails(
            file, [] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); },
            "Permission denied"); // Or root could write.
        QFile::setPermissions(scratch_.path(""), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        EXPECT_EQ(scratch_.read(file), "earlier");
    }
    EXPECT_EQ(QDir(scratch_.path("")).entryList({"a.*"}).size(), 5);
}

TEST_F(Export, AnInterruptedFilmLeavesNothingBehind) {
    scratch_.write("a.gif", "earlier");
    QProcess process;
    start(process, "render relax.scene --seconds 600 -o a.gif");
    const auto workingFolders = [this] { return QDir(temporary_.path("")).entryList({"phasescape*"}).size(); };
    while (workingFolders() == 0 && !process.waitForFinished(10)) {
    }
    process.terminate();
    const Outcome outcome = outcomeOf(process);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.error, HasSubstr("cancelled, and 'a.gif' is as it was"));
    EXPECT_EQ(scratch_.read("a.gif"), "earlier");
    EXPECT_EQ(workingFolders(), 0);
}

TEST_F(Export, AFigureBringsBackItsExperiment) {
    for (const QString figure : {"a.png", "a.svg"})
        render("relax.scene --set a=1.5 --until 1 --size 320x200 -o " + figure);
    QFile::remove(scratch_.path("relax.scene"));
    for (const QString figure : {"a.png", "a.svg"}) {
        const Outcome resumed = run("run " + figure + " --resume --until 2");
        EXPECT_NEAR(resumed.last(1), 1.5 * (1 - std::exp(-2)), 1e-6) << resumed.error;
        expectFailure("run " + figure + " --resume --until 0.5", 2, "which is 1");
        scratch_.write("cut-" + figure,
                       scratch_.read(figure).replace(figure.endsWith(u"png") ? "phSC" : "scene\">",
                                                     figure.endsWith(u"png") ? "phSC\x01" : "scene\">AA"));
        expectFailure("run cut-" + figure, 2, "the scene in 'cut-a");
    }
    const Outcome asPicture = run("run saccades --input a.png --until 1");
    EXPECT_THAT(asPicture.out, testing::StartsWith("x,y,duration_ms")) << asPicture.error;
}

TEST_F(Export, AHeavyRunThatRepeatsMakesASmallFigure) {
    const QString cloud = "lorenz --particles 30000 --until 1 ";
    render(cloud + "--size 160x120 -o a.svg");
    EXPECT_LT(sceneCarriedBy(scratch_.path("a.svg")).size(), 10'000);
    const Outcome resumed = run("run a.svg --resume --until 1 --table particles");
    EXPECT_EQ(resumed.error, "");
    EXPECT_TRUE(resumed.out == run("run " + cloud + "--table particles").out);
}

TEST_F(Export, OwnInputsAreCarriedOnlyWhenAskedFor) {
    scratch_.save("private.png", discs({300, 200}, {{70, 50}, {220, 150}}, 20));
    const QString figure = "saccades --input private.png --until 1 --size 320x200 ";
    const std::string own = run("run saccades --input private.png --until 1").out;
    render(figure + "-o plain.png");
    render(figure + "--with-inputs -o whole.svg");
    QFile::remove(scratch_.path("private.png"));
    EXPECT_EQ(run("run whole.svg --until 1").out, own);
    EXPECT_EQ(run("run plain.png --until 1").out, run("run saccades --until 1").out);
    // Nothing in the carried scene depends on the picture, or even names it.
    scratch_.save("other.png", discs({200, 300}, {{90, 90}}, 40));
    render("saccades --input other.png --until 1 --size 320x200 -o other-figure.png");
    EXPECT_EQ(sceneCarriedBy(scratch_.path("plain.png")), sceneCarriedBy(scratch_.path("other-figure.png")));
}

TEST_F(Export, ChoicesThatCannotWorkAreRefused) {
    expectFailure("render relax.scene -o a.html", 2, "--vary");
    expectFailure("render relax.scene --seconds 3 -o a.png", 2, "for a film");
    expectFailure("render relax.scene --vary a=0:1 --steps 13 -o a.png", 2, "at most 12");
    expectFailure("render relax.scene --size 900x900cm -o a.png", 2, "16384");
    expectFailure("render relax.scene --style slides -o a.png", 2, "'slide'");
    expectFailure("render relax.scene --transparent -o a.mp4", 2, "transparent");
    expectFailure("render relax.scene --fps 60 -o a.gif", 2, "at most 50");
    expectFailure("render hopfield --vary nothing=0:1 -o a.html", 2, "unknown parameter");
}

} // namespace
} // namespace phasescape
