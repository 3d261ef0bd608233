#include "app/cli/verbs.hpp"
#include "app/window/main_window.hpp"
#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "widgets/canvas/canvas.hpp"

#include <QApplication>

#include <clocale>
#include <iostream>

namespace phasescape {
namespace {

/// Qt adopts the user's locale, in which the C library might write a decimal comma.
void keepDecimalPoint() {
    std::setlocale(LC_NUMERIC, "C");
}

int openWindow(const Request& request, char** arguments) {
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty))
        throw InputError("there is no display for the window; 'run' and 'render' need none (see --help)");
    prepareOpenGl();
    int count = 1;
    const QApplication application(count, arguments);
    keepDecimalPoint();
    MainWindow window;
    window.open(request.source, [request] { return request.scene(); });
    window.offerRecovered();
    window.show();
    return QApplication::exec();
}

int workWithoutDisplay(const Request& request, char** arguments) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    // Qt and the decoders print remarks of their own beside our one message, which goes through std::cerr.
    stderr = std::fopen("/dev/null", "w");
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
        if (type == QtFatalMsg)
            std::cerr << text.toStdString() << '\n';
    });
    int count = 1;
    const QGuiApplication application(count, arguments);
    keepDecimalPoint();
    carryOut(request);
    return 0;
}

int fail(const std::string& message, int status) {
    std::cerr << "phasescape: " << message << '\n';
    return status;
}

} // namespace
} // namespace phasescape

int main(int count, char** arguments) {
    using namespace phasescape;
    try {
        const std::optional<Request> request = parseCommandLine(count, arguments);
        if (!request)
            return 0;
        setThreadCount(request->threads);
        return request->verb == Request::Verb::Window ? openWindow(*request, arguments)
                                                      : workWithoutDisplay(*request, arguments);
    } catch (const SourceError& error) {
        return fail(error.what() + std::string(error.needsConsent ? "; --read-anywhere allows it" : ""), 2);
    } catch (const InputError& error) {
        return fail(error.what(), 2);
    } catch (const std::exception& error) {
        return fail(messageOf(error), 1);
    }
}
