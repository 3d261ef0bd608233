#include "app/window/main_window.hpp"
#include "measures.hpp"
#include "scenes.hpp"
#include "widgets/canvas/canvas.hpp"
#include "widgets/controls/slider_row.hpp"
#include "widgets/files/file_io.hpp"
#include "widgets/panes/view_grid.hpp"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QProcess>
#include <QScreen>
#include <QSlider>
#include <QTest>
#include <QTimer>

#include <random>

// Times the real window on whatever display it is given.
namespace phasescape {
namespace {

double millisecondsOf(const QElapsedTimer& clock) {
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

double millisecondsOfThisThread() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(std::ceil(share * static_cast<double>(values.size()))) - 1];
}

/// Notes each frame once it has been painted and handed to the display, and the longest that any event took.
/// Unsaved work is discarded.
class Application : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override {
        if (QThread::currentThread() != thread())
            return QApplication::notify(receiver, event);
        const bool isFrame =
            event->type() == QEvent::UpdateRequest && qobject_cast<MainWindow*>(receiver) != nullptr;
        if (auto* question = qobject_cast<QMessageBox*>(receiver);
            question != nullptr && event->type() == QEvent::Show)
            QTimer::singleShot(0, question->button(QMessageBox::Discard), &QAbstractButton::click);
        bool handled = false;
        watch([&] { handled = QApplication::notify(receiver, event); });
        if (isFrame && onFrame)
            onFrame();
        return handled;
    }

    void watch(const auto& work) {
        QElapsedTimer clock;
        clock.start();
        work();
        longestStall = std::max(longestStall, millisecondsOf(clock));
    }

    std::function<void()> onFrame;
    double longestStall = 0;
};

void idle(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

class Bench {
public:
    Bench(Report& report, const Samples& samples) : report_(report), samples_(samples) {
        window_.show();
        // The gallery draws its thumbnails once, and that is no part of any scene's cost.
        latency([&] { window_.open(firstScene); });
        latency([&] { window_.findChild<QAction*>("play")->trigger(); });
        for (int second = 0; second < 300 && shareOfACore(500) > 0.03; ++second)
            idle(500);
        latency([&] { window_.open(":/resources/templates/new.ode"); });
    }

    void measureScene(const QString& id) {
        begin(id);
        note("opening", latency([&] { window_.open(id); }), 300);
        note("from opening to motion", waitForMotion(), 1000);
        idle(300);
        notePace("");
        noteSliders();
        noteStall("");
        note("memory", residentMegabytes(), 1000, "MB");
    }

    /// Each view that can be added, copying, each input, and ten times the particles.
    void measureActions(const QString& id) {
        begin(id);
        latency([&] { window_.open(id); });
        const Snapshot opened = *window_.snapshot();
        auto* grid = window_.findChild<ViewGrid*>();
        for (const View& view : opened.description.withViewsOnOffer(opened.scene->views)) {
            if (grid->shows(view.name))
                continue;
            note("adding the view " + view.name, latency([&] { grid->add(view); }), 300);
            notePace("with the view " + view.name + ", ");
            latency([&] { grid->open(opened.scene->views, opened.scene->rowHeights, opened.description); });
        }
        noteStall("adding views, ");
        application_.watch([&] { window_.findChild<QAction*>("copy")->trigger(); });
        idle(1000);
        noteStall("copying the views, ");
        for (const Scene::Input& input : opened.scene->inputs)
            for (const int size : {1, 10})
                if (const Sample sample = samples_.suiting(*opened.scene, input, size);
                    !sample.path.isEmpty()) {
                    const std::string what = sample.words + " as " + input.role;
                    note(what, latency([&] { window_.openFiles({sample.path}, input.role); }), 1000);
                    note(what + ", from then to motion", waitForMotion(), 1000);
                    notePace(what + ", ");
                    noteStall(what + ", ");
                }
        if (opened.scene->particles == 0)
            return;
        latency([&] {
            window_.open(":/resources/scenes/" + id + ".scene", [id] {
                Scene scene = loadScene(id);
                scene.particles *= 10;
                return scene;
            });
        });
        notePace("ten times the particles, ", 3);
        noteStall("ten times the particles, ");
    }

    /// The first quarter is left for logs and caches to fill.
    void soak(const QString& id, double minutes) {
        begin(id);
        latency([&] { window_.open(id); });
        idle(qRound(minutes * 15'000));
        const double early = residentMegabytes();
        idle(qRound(minutes * 45'000));
        note("growth of memory in a soak", residentMegabytes() - early, 20, "MB");
        noteStall("in a soak, ");
    }

    void measureGeneral() {
        begin(generalId);
        latency([&] { window_.open("lorenz"); });
        latency([&] { window_.findChild<QAction*>("play")->trigger(); });
        idle(1000);
        note("paused, use of a core", 100 * shareOfACore(2000), 1, "%");
        measureTyping();
    }

private:
    void begin(const QString& id) {
        id_ = id.toStdString();
        application_.longestStall = 0;
    }

    void note(const std::string& what, double value, double target, const std::string& unit = "ms") {
        report_.add({id_, "window", what, value, target, unit});
    }

    void noteStall(const std::string& when) {
        note(when + "longest stall", std::exchange(application_.longestStall, 0), 100);
    }

    /// Some models hold time still until they have worked something out.
    double waitForMotion() {
        QElapsedTimer clock;
        clock.start();
        const double start = window_.snapshot()->time;
        while (window_.snapshot()->time == start && clock.elapsed() < 20'000)
            idle(10);
        return millisecondsOf(clock);
    }

    static double shareOfACore(int milliseconds) {
        const std::clock_t before = std::clock();
        idle(milliseconds);
        return millisecondsSince(before) / milliseconds;
    }

    /// From an act until a frame that reflects it is on the screen, or until it is clear that none will come.
    double latency(const std::function<void()>& act) {
        QElapsedTimer clock;
        QEventLoop loop;
        std::optional<double> taken;
        application_.onFrame = [&] {
            if (!taken && window_.isUpToDate() && !window_.snapshot()->answers.empty()) {
                taken = millisecondsOf(clock);
                loop.quit();
            }
        };
        clock.start();
        application_.watch(act);
        QTimer::singleShot(20'000, &loop, &QEventLoop::quit);
        loop.exec();
        application_.onFrame = nullptr;
        return taken.value_or(millisecondsOf(clock));
    }

    /// Moves come from another thread at moments of their own, so time spent waiting behind a frame counts.
    void noteSliders() {
        constexpr int moves = 40;
        std::mt19937 random(1);
        std::vector<double> times;
        for (int move = 0; move < moves; ++move) {
            QElapsedTimer clock;
            QEventLoop loop;
            std::jthread hand([&, pause = 10 + random() % 34] {
                std::this_thread::sleep_for(std::chrono::milliseconds(pause));
                clock.start();
                QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection);
            });
            loop.exec();
            const double queued = millisecondsOf(clock);
            QList<SliderRow*> rows = window_.findChildren<SliderRow*>();
            rows.removeIf([](const SliderRow* row) { return !row->isVisible(); });
            if (rows.empty())
                return;
            auto* track = rows[move * rows.size() / moves]->findChild<QSlider*>();
            const int step = std::max(1, 3 * (track->maximum() - track->minimum()) / 100);
            const bool goesUp = track->value() - step < track->minimum() ||
                                (move % 2 == 0 && track->value() + step <= track->maximum());
            times.push_back(queued +
                            latency([&] { track->setValue(track->value() + (goesUp ? step : -step)); }));
        }
        note("slider to frame, p95", percentile(times, 0.95), 50);
    }

    void notePace(const std::string& when, double leastRate = 30) {
        int frames = 0;
        double shown = window_.snapshot()->time;
        application_.onFrame = [&] {
            frames += std::exchange(shown, window_.snapshot()->time) != window_.snapshot()->time;
        };
        const double before = millisecondsOfThisThread();
        const double everywhere = 1000 * shareOfACore(1000);
        application_.onFrame = nullptr;
        report_.add({id_, "window", when + "frame rate", 1.0 * frames, leastRate, "/s", true});
        if (!when.empty())
            return;
        note("processor time a frame, the window's thread",
             (millisecondsOfThisThread() - before) / std::max(frames, 1), 1000.0 / 60);
        note("processor time a frame, all threads", everywhere / std::max(frames, 1), 2000.0 / 30);
    }

    /// A ring of ten neurons, in which each keystroke changes a rate.
    void measureTyping() {
        QString text = "par I=0.5, eps=0.08, g=0.2\ninit v0=1\n@ dt=0.05, total=200\n";
        for (int i = 0; i < 10; ++i)
            text +=
                QString(
                    "w%1' = eps*(v%1 + 0.7 - 0.8*w%1)\nv%1' = v%1 - v%1^3/3 - w%1 + I + g*tanh(v%2 - v%1)\n")
                    .arg(i)
                    .arg((i + 1) % 10);
        saveBytes((text.trimmed() + " + 0.0").toUtf8(), samples_.path("ring.ode"));
        latency([&] { window_.open(samples_.path("ring.ode")); });
        latency([&] { window_.findChild<QAction*>("equations")->trigger(); });
        auto* code = window_.findChild<QPlainTextEdit*>();
        code->moveCursor(QTextCursor::End);
        std::vector<double> times;
        for (int stroke = 0; stroke < 40; ++stroke) {
            idle(150);
            times.push_back(
                latency([&] { QTest::keyClick(code, stroke % 2 == 0 ? Qt::Key_7 : Qt::Key_Backspace); }));
        }
        note("keystroke to new motion, 20 equations, p95", percentile(times, 0.95), 100);
        window_.findChild<QAction*>("equations")->trigger();

        for (const int count : {800, 8000}) {
            const QString array = QString("par d=1\nu0'=-u0\nu[1..%1]'=d*(u[j-1]-2*u[j]+u[j+1])+u[j]*(1-u[j])\n"
                                          "u%2'=-u%2\ninit u1=1")
                                      .arg(count - 2)
                                      .arg(count - 1);
            saveBytes(array.toUtf8(), samples_.path("array.ode"));
            const std::string what = "an array of " + std::to_string(count) + " equations, ";
            note(what + "opening", latency([&] { window_.open(samples_.path("array.ode")); }),
                 300.0 * count / 800);
            notePace(what);
        }
    }

    Application& application_ = *static_cast<Application*>(QApplication::instance());
    Report& report_;
    const Samples& samples_;
    std::string id_;
    MainWindow window_;
};

/// From starting the program until the screen has its first reading lit.
double launchTime() {
    std::vector<double> times;
    for (int launch = 0; launch < 5; ++launch) {
        QElapsedTimer clock;
        clock.start();
        QProcess program;
        program.start(QApplication::applicationDirPath() + "/phasescape", {});
        const auto isLit = [] {
            const QColor colour =
                QApplication::primaryScreen()->grabWindow(0, 400, 160, 1, 1).toImage().pixelColor(0, 0);
            return colour.blue() > colour.red() + 60;
        };
        while (!isLit() && clock.elapsed() < 10'000)
            QThread::msleep(5);
        times.push_back(millisecondsOf(clock));
        program.kill();
        program.waitForFinished();
        QThread::msleep(300);
    }
    return percentile(times, 0.5);
}

} // namespace

std::unique_ptr<QCoreApplication> makeApplication(int& count, char** arguments) {
    prepareOpenGl();
    return std::make_unique<Application>(count, arguments);
}

void measureWindow(const Plan& plan, const Samples& samples, Report& report) {
    const bool isGeneral = plan.isGeneral && plan.has("window");
    if (isGeneral)
        report.add({generalId, "window", "launch to the first live frame, median", launchTime(), 500, "ms"});
    Bench bench(report, samples);
    for (const QString& id : plan.has("window") ? plan.ids : QStringList())
        bench.measureScene(id);
    for (const QString& id : plan.soakMinutes > 0 ? plan.ids : QStringList())
        bench.soak(id, plan.soakMinutes);
    for (const QString& id : plan.has("actions") ? plan.ids : QStringList())
        bench.measureActions(id);
    if (isGeneral)
        bench.measureGeneral();
}

} // namespace phasescape
