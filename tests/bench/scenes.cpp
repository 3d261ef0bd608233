#include "scenes.hpp"

#include "app/catalogue/catalogue.hpp"
#include "app/catalogue/products.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <QCommandLineParser>
#include <QFileInfo>

#include <clocale>
#include <cstdio>

namespace phasescape {
namespace {

void printWorstFirst(Report report, std::size_t most, const QString& tablePath) {
    std::ranges::stable_sort(report.readings, std::greater(), &Reading::badness);
    const auto missed =
        std::ranges::count_if(report.readings, [](const Reading& r) { return r.badness() > 1; });
    std::printf("%td of %zu readings miss their targets. The worst:\n\n%8s %9s %9s %-3s %-26s %-8s %s\n",
                missed, report.readings.size(), "x target", "reading", "target", "", "scene", "through",
                "work");
    Table table{{{"scene", Column::Texts()},
                 {"through", Column::Texts()},
                 {"work", Column::Texts()},
                 {"reading"},
                 {"target"},
                 {"unit", Column::Texts()},
                 {"times_target"}}};
    for (const Reading& r : report.readings) {
        if (table.rows() < most || r.badness() > 1)
            std::printf("%8.2f %9.1f %9.1f %-3s %-26s %-8s %s\n", r.badness(), r.value, r.target,
                        r.unit.c_str(), r.scene.c_str(), r.through.c_str(), r.what.c_str());
        table.addRow(r.scene, r.through, r.what, r.value, r.target, r.unit, r.badness());
    }
    for (const std::string& omission : report.omissions)
        std::printf("Not timed: %s\n", omission.c_str());
    saveTable(table, tablePath);
    std::printf("\nAll are in %s\n", qPrintable(tablePath));
}

void requireAmong(const QStringList& names, const QStringList& known, const std::string& kind) {
    std::vector<std::string> offered;
    for (const QString& name : known)
        offered.push_back(name.toStdString());
    for (const QString& name : names)
        if (!known.contains(name))
            throw InputError(unknownName(kind, name.toStdString(), offered));
}

void measureAll() {
    const QStringList parts{"window", "actions", "command", "library", "memory"};
    QCommandLineParser parser;
    parser.setApplicationDescription("Times every scene, and prints the worst against its target first.");
    parser.addHelpOption();
    parser.addPositionalArgument("ids", "Scenes, or 'general' for launching and typing; by default, all.",
                                 "[ids]");
    parser.addOptions({{"only", "Some of " + parts.join(u',') + ".", "parts", parts.join(u',')},
                       {"soak", "Instead, play each scene this long and watch its memory.", "minutes", "0"},
                       {"top", "How many readings to print, if fewer miss their targets.", "count", "40"}});
    parser.process(QCoreApplication::arguments());

    QStringList ids{generalId};
    for (const Scene& scene : builtInScenes())
        ids << QString::fromStdString(scene.id);
    Plan plan{.ids = parser.positionalArguments().empty() ? ids : parser.positionalArguments(),
              .parts = parser.value("only").split(u','),
              .soakMinutes = parser.value("soak").toDouble()};
    requireAmong(plan.ids, ids, "scene");
    requireAmong(plan.parts, parts, "part");
    plan.isGeneral = plan.ids.removeAll(generalId) > 0;
    if (parser.isSet("soak") && !(plan.soakMinutes > 0 && plan.soakMinutes <= 10'000))
        throw InputError("--soak takes a number of minutes, up to 10,000");
    if (plan.soakMinutes > 0)
        plan.parts.clear();

    const Samples samples;
    Report report;
    if (plan.has("window") || plan.has("actions") || plan.soakMinutes > 0)
        measureWindow(plan, samples, report);
    if (plan.has("command") || plan.has("library"))
        measureCommands(plan, samples, report);
    if (plan.has("memory"))
        measureMemory(plan, report);
    printWorstFirst(report, parser.value("top").toUInt(),
                    QCoreApplication::applicationDirPath() + "/bench.csv");
}

} // namespace

void Report::add(Reading reading) {
    if (readings.empty() || readings.back().scene != reading.scene)
        std::fprintf(stderr, "%s, through the %s\n", reading.scene.c_str(), reading.through.c_str());
    readings.push_back(std::move(reading));
}

} // namespace phasescape

int main(int count, char** arguments) {
    using namespace phasescape;
    const QTemporaryDir home;
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().toLocal8Bit());
    // Thumbnails are kept from run to run.
    qputenv("XDG_CACHE_HOME", (QFileInfo(arguments[0]).absolutePath() + "/bench-cache").toLocal8Bit());
    const auto application = makeApplication(count, arguments);
    std::setlocale(LC_NUMERIC, "C");
    try {
        measureAll();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench: %s\n", error.what());
        return 2;
    }
}
