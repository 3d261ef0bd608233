#include "app/window/main_window.hpp"
#include "measures.hpp"
#include "widgets/canvas/canvas.hpp"

#include <QApplication>
#include <QComboBox>
#include <QFileInfo>
#include <QTemporaryDir>
#include <QTest>

#include <cstdio>

// Times exports. Arguments name the parts: `figures`, `films`, `handout`, `window`; by default, all.
namespace phasescape {
namespace {

struct Cost {
    double seconds;
    double processorSeconds; ///< With FFmpeg's.
    double megabytes;        ///< Of the file.
};

std::shared_ptr<Experiment> experimentOf(const std::string& id) {
    return std::make_shared<Experiment>(loadScene(QString::fromStdString(id)));
}

Cost costOf(
    const std::shared_ptr<Experiment>& experiment, Recipe recipe, const QString& format,
    const ProgressSink& progress = [](double) {}) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("a." + format);
    recipe.views = experiment->scene()->views;
    recipe.rowHeights = experiment->scene()->rowHeights;
    QElapsedTimer clock;
    clock.start();
    const std::clock_t start = std::clock();
    const double children = secondsOfChildren();
    Studio studio(experiment, {{}, progress});
    saveExport(studio, recipe, path);
    return {1e-3 * static_cast<double>(clock.elapsed()),
            1e-3 * millisecondsSince(start) + secondsOfChildren() - children,
            1e-6 * static_cast<double>(QFileInfo(path).size())};
}

/// All views of each scene at its end time, with their analyses and the scene that the file carries, as
/// `render` makes them.
void measureFigures() {
    std::printf("%-24s %22s %22s %22s\n", "s, CPU s, MB", "png", "svg", "pdf");
    for (const Scene& scene : builtInScenes()) {
        const std::shared_ptr<Experiment> experiment = experimentOf(scene.id);
        experiment->model().advanceTo(experiment->description().end);
        std::printf("%-24s", scene.id.c_str());
        for (const char* format : {"png", "svg", "pdf"}) {
            const Cost cost = costOf(experiment, {.isRepeatable = true}, format);
            std::printf("   %6.2f %6.2f %6.2f", cost.seconds, cost.processorSeconds, cost.megabytes);
        }
        std::printf("\n");
    }
}

void measureFilms() {
    std::printf("%-24s %6s %6s %6s  resident MB after a fifth, and at the end\n", "film of 10 s", "s", "CPU s",
                "MB");
    for (const auto& [id, format] :
         {std::pair{"hopf", "mp4"}, {"ambiguous-figure", "mp4"}, {"lorenz", "mp4"}, {"hopf", "gif"}}) {
        double early = 0;
        double late = 0;
        const Cost cost = costOf(experimentOf(id), {}, format, [&](double done) {
            double& peak = done < 0.2 ? early : late;
            peak = std::max(peak, residentMegabytes());
        });
        std::printf("%-20s %s %6.1f %6.1f %6.2f  %4.0f %4.0f\n", id, format, cost.seconds,
                    cost.processorSeconds, cost.megabytes, early, late);
    }
}

void measureHandout() {
    const Cost cost = costOf(experimentOf("hopf"), {.parameter = "a", .range = {-0.5, 1}}, "html");
    std::printf("handout of hopf: %.1f s, %.1f CPU s, %.1f MB\n", cost.seconds, cost.processorSeconds,
                cost.megabytes);
}

/// How the real window fares while it writes a film.
void measureWindow() {
    const QTemporaryDir folder;
    MainWindow window;
    window.show();
    window.activateWindow();
    window.open("hopf");
    const auto watch = [&window](const char* when, const std::function<bool()>& isOver) {
        QElapsedTimer clock;
        clock.start();
        int frames = 0;
        qint64 longest = 0;
        double shown = -1;
        for (qint64 last = 0; !isOver(); QTest::qWait(2))
            if (window.snapshot() != nullptr &&
                std::exchange(shown, window.snapshot()->time) != window.snapshot()->time) {
                longest = std::max(longest, clock.elapsed() - std::exchange(last, clock.elapsed()));
                ++frames;
            }
        const double seconds = 1e-3 * static_cast<double>(clock.elapsed());
        std::printf("window %s, %.1f s: %.0f frames/s, longest wait %lld ms\n", when, seconds, frames / seconds,
                    longest);
    };
    QTest::qWait(3000);
    watch("alone", [end = QDeadlineTimer(4000)] { return end.hasExpired(); });
    QTest::keyClick(window.windowHandle(), Qt::Key_E, Qt::ControlModifier);
    if (!QTest::qWaitFor([&] { return window.findChild<ExportDialog*>() != nullptr; }, 30'000))
        throw std::runtime_error("the export dialog does not open");
    auto* formats = window.findChild<QComboBox*>("format");
    formats->setCurrentIndex(formats->findData("mp4"));
    window.findChild<ExportDialog*>()->save(folder.filePath("a.mp4"));
    watch("during a film", [&] { return window.findChild<QDialog*>("progress") == nullptr; });
}

} // namespace
} // namespace phasescape

int main(int count, char** arguments) {
    using namespace phasescape;
    prepareOpenGl();
    const QApplication application(count, arguments);
    const QStringList parts = QApplication::arguments().mid(1);
    for (const auto& [name, measure] : {std::pair{"figures", &measureFigures},
                                        {"films", &measureFilms},
                                        {"handout", &measureHandout},
                                        {"window", &measureWindow}})
        if (parts.empty() || parts.contains(name))
            measure();
}
