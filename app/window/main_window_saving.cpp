// Saving the open scene, and seeing that no work is lost.

#include "app/catalogue/saving.hpp"
#include "app/window/editor_panel.hpp"
#include "app/window/main_window.hpp"
#include "app/window/save_chooser.hpp"
#include "widgets/controls/banner.hpp"
#include "widgets/files/file_io.hpp"
#include "widgets/panes/view_grid.hpp"
#include "widgets/style/style.hpp"

#include <QFileInfo>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

#include <future>

namespace phasescape {
namespace {

constexpr qsizetype mostRecent = 10;
constexpr std::size_t mostRecoveredRunBytes = 2'000'000;

QMessageBox::StandardButton askAbout(const QString& title, const QString& saveLabel, QWidget* parent) {
    QMessageBox box(QMessageBox::Question, MainWindow::tr("Unsaved work"),
                    MainWindow::tr("Your work on “%1” is not saved.").arg(title),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Save)->setText(saveLabel);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

/// A file may well be named after the built-in scene that it began as.
QString copyNameOf(const Scene& scene) {
    return QString::fromStdString(scene.id + (scene.equations.file.starts_with(':') ? "" : " (unsaved)"));
}

} // namespace

void MainWindow::beginDocument(const Snapshot& next) {
    const QString file = QString::fromStdString(next.scene->equations.file);
    const bool isFile = !file.startsWith(u':') && QFileInfo(file).isFile();
    if (isFile)
        noteRecent(file);
    const bool isOwnFile = isFile && hasSuffix(file, "*.scene") && !Recovery::holds(file);
    const bool wasUnsaved =
        file.startsWith(u':') ? shelved_.erase(next.scene->id) > 0 : isFile && Recovery::holds(file);
    document_ = {isOwnFile ? file : QString(), next.changes, next.works, wasUnsaved};
}

/// Moving the sliders of a built-in scene is play, and nobody wants to be asked about it.
bool MainWindow::hasUnsavedWork() const {
    return snapshot_ && (document_.wasUnsaved || snapshot_->works != document_.works ||
                         (snapshot_->changes != document_.changes &&
                          (!document_.path.isEmpty() || !snapshot_->scene->ownInputs.empty())));
}

bool MainWindow::mayLeave(bool isClosing) {
    if (!hasUnsavedWork())
        return editor_->mayClose();
    const Scene& scene = *snapshot_->scene;
    const QString title = QString::fromStdString(scene.title);
    if (!isClosing && snapshot_->isShelvable && document_.path.isEmpty()) {
        shelved_[scene.id] = title;
        keepCopy();
        return editor_->mayClose();
    }
    const QMessageBox::StandardButton choice = askAbout(title, tr("Save"), this);
    if (choice != QMessageBox::Save)
        return choice == QMessageBox::Discard;
    const QString path = document_.path.isEmpty() ? askForScenePath() : document_.path;
    if (path.isEmpty())
        return false;
    try {
        auto promise = std::make_shared<std::promise<std::shared_ptr<Experiment>>>();
        std::future copy = promise->get_future();
        post(copyOnShow([promise = std::move(promise)](std::shared_ptr<Experiment> experiment) {
            promise->set_value(std::move(experiment));
        }));
        saveScene(*copy.get(), path);
    } catch (const std::future_error&) {
        return true; // It has been left already.
    } catch (const std::exception& error) {
        fail(QString::fromStdString(messageOf(error)));
        return false;
    }
    noteSaved(path, *snapshot_);
    return editor_->mayClose();
}

bool MainWindow::mayClose() {
    if (!mayLeave(true))
        return false;
    if (snapshot_ && snapshot_->isShelvable) // It may have been left for a scene that then failed to open.
        shelved_.erase(snapshot_->scene->id);
    for (const auto& [id, title] : std::map(shelved_))
        if (const QMessageBox::StandardButton choice = askAbout(title, tr("Show it"), this);
            choice != QMessageBox::Discard) {
            if (choice == QMessageBox::Save)
                open(QString::fromStdString(id));
            return false;
        }
    return true;
}

QString MainWindow::askForScenePath() {
    QString path = whereToSave(
        this, tr("Save the scene"), tr("Scenes"),
        document_.path.isEmpty() ? QString::fromStdString(snapshot_->scene->id + ".scene") : document_.path);
    if (path.isEmpty() || hasSuffix(path, "*.scene"))
        return path;
    fail(tr("the name of a scene must end in .scene"));
    return {};
}

void MainWindow::save(bool asksWhere) {
    if (editor_->takesSaving())
        return editor_->saveEquations(asksWhere);
    if (!snapshot_)
        return;
    const QString path = asksWhere || document_.path.isEmpty() ? askForScenePath() : document_.path;
    if (!path.isEmpty())
        saveAs(path);
}

void MainWindow::saveAs(const QString& path) {
    post(copyOnShow([this, path, saved = snapshot_](const std::shared_ptr<Experiment>& copy) {
        saves_.run([=, this] {
            saveScene(*copy, path);
            return [=, this] {
                noteSaved(path, *saved);
                banner_->showNotice(tr("Saved %1").arg(path));
            };
        });
    }));
}

void MainWindow::noteSaved(const QString& path, const Snapshot& saved) {
    noteRecent(path);
    if (saved.opening != snapshot_->opening)
        return;
    document_ = {path, saved.changes, saved.works};
    editor_->noteSavedInScene(*saved.scene);
    if (saved.changes == snapshot_->changes) {
        copyDue_.stop();
        QFile::remove(recovery_.pathFor(copyNameOf(*saved.scene)));
    }
    setWindowModified(hasUnsavedWork());
}

void MainWindow::keepCopy() {
    copyDue_.stop();
    if (!hasUnsavedWork() && !editor_->hasUnsavedChanges())
        return;
    const QString path = recovery_.pathFor(copyNameOf(*snapshot_->scene));
    post(copyOnShow([this, path](const std::shared_ptr<Experiment>& copy) {
        saves_.run([copy, path] {
            saveBytes(savedScene(*copy, {.mostRunBytes = mostRecoveredRunBytes}), path);
            return [] {};
        });
    }));
}

void MainWindow::offerRecovered() {
    const QStringList found = Recovery::gatherOrphans();
    if (found.isEmpty())
        return;
    std::for_each(found.rbegin(), found.rend(), noteRecent);
    const QString name = QFileInfo(found.front()).completeBaseName();
    banner_->showNotice(found.size() == 1 ? tr("Unsaved work was recovered: %1").arg(name)
                                          : tr("Unsaved work was recovered: %1, and %2 more under Recent files")
                                                .arg(name)
                                                .arg(found.size() - 1));
    banner_->offer(tr("Open it"), [this, path = found.front()] { open(path); });
}

void MainWindow::noteRecent(const QString& path) {
    QSettings settings = preferences();
    QStringList paths =
        QStringList(QFileInfo(path).absoluteFilePath()) + settings.value("recent").toStringList();
    paths.removeDuplicates();
    settings.setValue("recent", paths.mid(0, mostRecent));
}

void MainWindow::fillRecentMenu(QMenu& menu) {
    menu.clear();
    menu.setToolTipsVisible(true);
    for (const QString& path : preferences().value("recent").toStringList())
        if (QFileInfo::exists(path))
            menu.addAction(menuText(QFileInfo(path).fileName().toStdString()), this,
                           [this, path] { open(path); })
                ->setToolTip(plainTip(path));
    if (menu.isEmpty())
        menu.addAction(tr("None yet"))->setEnabled(false);
}

} // namespace phasescape
