#include "app/window/export_progress.hpp"

#include "widgets/style/style.hpp"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>

namespace phasescape {
namespace {

/// Shared by some work and the small window that watches it.
struct Oversight {
    std::stop_source stop;
    std::atomic<double> done = 0;
};

} // namespace

Errand watchedErrand(const QString& path, QWidget* parent) {
    const auto watch = std::make_shared<Oversight>();
    auto* window = new QDialog(parent);
    window->setObjectName("progress");
    window->setWindowTitle(QObject::tr("Export"));
    window->setAttribute(Qt::WA_ShowWithoutActivating);
    auto* bar = new QProgressBar;
    bar->setMinimumWidth(300);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(window);
    layout->addWidget(plainLabel(QObject::tr("Writing %1").arg(QFileInfo(path).fileName())));
    layout->addWidget(bar);
    layout->addWidget(buttons);
    const auto cancel = [stop = watch->stop] { stop.request_stop(); };
    QObject::connect(buttons, &QDialogButtonBox::rejected, window, &QDialog::reject);
    QObject::connect(window, &QDialog::rejected, window, cancel);
    // Work that is long enough to have a window must not keep the program alive unseen.
    QObject::connect(qApp, &QCoreApplication::aboutToQuit, window, [window, cancel] {
        if (window->property("shown").toBool())
            cancel();
    });
    auto* clock = new QTimer(window);
    QObject::connect(clock, &QTimer::timeout, window, [=, weak = std::weak_ptr(watch), ticks = 0]() mutable {
        const std::shared_ptr<Oversight> held = weak.lock();
        if (!held)
            return window->deleteLater();
        bar->setMaximum(held->done > 0 && held->done < 1 ? 100 : 0);
        bar->setValue(qRound(100 * held->done));
        if (++ticks == 5) {
            window->setProperty("shown", true);
            window->show();
        }
    });
    clock->start(100);
    return {watch->stop.get_token(), [watch](double done) { watch->done = done; }};
}

} // namespace phasescape
