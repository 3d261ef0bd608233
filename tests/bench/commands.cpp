#include "app/catalogue/products.hpp"
#include "app/cli/verbs.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "scenes.hpp"

#include <QElapsedTimer>
#include <QProcess>
#include <QScopeGuard>

#include <iostream>

// Each job is a command line. It is given to the program, and then to the library within this process.
namespace phasescape {
namespace {

constexpr double usualTarget = 1000;
constexpr double analysisTarget = 5000;
constexpr int patience = 120'000;

struct Job {
    std::string what;
    double target = usualTarget;
    QStringList usual;
    QStringList tenfold; ///< Empty if the job has no size.
};

QString textOf(double number) {
    return QString::fromStdString(exactText(number));
}

std::vector<Job> jobsOf(const QString& id, const Samples& samples, Report& report) {
    const Experiment experiment(loadScene(id));
    const Scene& scene = *experiment.scene();
    const Description description = experiment.description();
    const auto until = [&](double share) {
        return QStringList{"--until", textOf(Interval{description.start, description.end}.at(share))};
    };
    const auto sized = [](QSize size) {
        return QStringList{"--size", QString("%1x%2").arg(size.width()).arg(size.height())};
    };
    const auto render = [&](const QString& format) {
        return QStringList{"render", id, "-o", samples.path("out." + format)} + until(0.1);
    };
    std::vector<Job> jobs;
    const auto addFigure = [&](const std::string& what, double target, const QStringList& line, QSize size) {
        jobs.push_back({what, target, line + sized(size), line + sized(size * std::sqrt(10))});
    };

    for (const std::string& table : description.tables) {
        const QString file = findNamed(description.pictures, table) ? "out.png" : "out.csv";
        const QStringList line{"run", id, "--table", QString::fromStdString(table), "-o", samples.path(file)};
        if (experiment.isAnalysis(table))
            jobs.push_back({"analysis " + table, analysisTarget, line});
        else if (table == "particles")
            jobs.push_back({"table particles", usualTarget, line + QStringList{"--particles", "10000"},
                            line + QStringList{"--particles", "100000"}});
        else
            jobs.push_back({"table " + table, usualTarget, line, line + until(10)});
    }
    for (const View& view : description.withViewsOnOffer(scene.views, scene.varied))
        if (!findNamed(scene.views, view.name))
            addFigure("view " + view.name, analysisTarget,
                      render("png") + QStringList{"--view", QString::fromStdString(view.name)}, {800, 600});
    for (const QString format : {"png", "svg", "pdf"})
        addFigure("figure as " + format.toStdString(), 2 * usualTarget, render(format), {1920, 1080});
    const auto film = [&](const char* seconds) {
        return render("mp4") + sized({960, 540}) + QStringList{"--seconds", seconds};
    };
    jobs.push_back({"half a second of film", analysisTarget, film("0.5"), film("5")});
    if (!description.sliders.empty()) {
        const Slider& slider = description.sliders.front();
        const QString span = QString::fromStdString(slider.name) + u'=' + textOf(slider.range.from) + u':' +
                             textOf(slider.range.to);
        const QStringList handout = render("html") + QStringList{"--vary", span, "--steps"};
        jobs.push_back({"a handout of two steps", analysisTarget, handout + QStringList("2"),
                        handout + QStringList("20")});
    }
    const QStringList save{"save", id, "-o", samples.path("out.scene")};
    jobs.push_back({"saving a run", usualTarget, save + until(0.1), save + until(1)});
    jobs.push_back({"resuming it",
                    usualTarget,
                    {"save", samples.path("out.scene"), "--resume", "-o", samples.path("again.scene")}});
    for (const Scene::Input& input : scene.inputs) {
        const auto line = [&](const Sample& sample) {
            if (sample.path.isEmpty())
                return QStringList();
            const QString file = findNamed(description.pictures, scene.table) ? "out.png" : "out.csv";
            return QStringList{"run",     id,
                               "--input", QString::fromStdString(input.role) + "=" + sample.path,
                               "-o",      samples.path(file)};
        };
        if (const Sample sample = samples.suiting(scene, input, 1); sample.path.isEmpty())
            report.omissions.push_back(scene.id + ": no sample could be made for " + input.role);
        else
            jobs.push_back({sample.words + " as " + input.role, 2 * usualTarget, line(sample),
                            line(samples.suiting(scene, input, 10))});
    }
    return jobs;
}

/// These give the reason if the job fails, and throw `InputError` if it is refused.
std::string throughProgram(const QStringList& line) {
    QProcess program;
    program.start(QCoreApplication::applicationDirPath() + "/phasescape", line);
    if (!program.waitForFinished(patience)) {
        program.kill();
        program.waitForFinished();
        return "no end after " + std::to_string(patience / 1000) + " s";
    }
    if (program.exitStatus() == QProcess::CrashExit)
        return "it crashed";
    const std::string message = program.readAllStandardError().simplified().toStdString();
    if (program.exitCode() == 2)
        throw InputError(message);
    return program.exitCode() == 0 ? "" : message;
}

std::string throughLibrary(const QStringList& line) {
    std::vector<std::string> words{"phasescape"};
    for (const QString& word : line)
        words.push_back(word.toStdString());
    std::vector<const char*> arguments;
    std::ranges::transform(words, std::back_inserter(arguments), &std::string::c_str);
    std::cerr.setstate(std::ios::failbit); // Notes on a table would bury the report.
    const auto speakAgain = qScopeGuard([] { std::cerr.clear(); });
    try {
        carryOut(*parseCommandLine(static_cast<int>(arguments.size()), arguments.data()));
    } catch (const RunError& error) {
        return error.what();
    }
    return "";
}

/// Ten times the size may take twelve times as long. Says whether the job succeeded.
bool measure(const Job& job, Reading reading, std::string (*through)(const QStringList&), Report& report) {
    reading.what = job.what;
    reading.target = job.target;
    for (const QStringList& line : {job.usual, job.tenfold}) {
        if (line.empty())
            break;
        QElapsedTimer clock;
        clock.start();
        std::string failure;
        try {
            failure = through(line);
        } catch (const InputError& error) {
            report.omissions.push_back(reading.scene + ", " + reading.what + ": " + error.what());
            return false;
        }
        reading.value = failure.empty() ? static_cast<double>(clock.nsecsElapsed()) / 1e6 : Interval::infinity;
        reading.what += failure.empty() ? "" : ": " + failure;
        report.add(reading);
        if (!failure.empty())
            return false;
        if (!job.tenfold.empty() && line == job.usual && reading.value > analysisTarget) {
            report.omissions.push_back(reading.scene + ", " + job.what +
                                       ": too long to repeat at ten times the size");
            break;
        }
        reading.what += ", ten times the size";
        reading.target = std::max(job.target, 12 * reading.value);
    }
    return true;
}

} // namespace

void measureCommands(const Plan& plan, const Samples& samples, Report& report) {
    for (const QString& id : plan.ids)
        for (const Job& job : jobsOf(id, samples, report)) {
            const auto blank = [&](const char* through) {
                return Reading{.scene = id.toStdString(), .through = through, .unit = "ms"};
            };
            // What would not end there could not be stopped here.
            if ((!plan.has("command") || measure(job, blank("command"), throughProgram, report)) &&
                plan.has("library"))
                measure(job, blank("library"), throughLibrary, report);
        }
}

} // namespace phasescape
