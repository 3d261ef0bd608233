// The files and pictures that come into the window and go out of it.

#include "app/catalogue/products.hpp"
#include "app/window/main_window.hpp"
#include "app/window/save_chooser.hpp"
#include "widgets/controls/banner.hpp"
#include "widgets/files/carried_scene.hpp"
#include "widgets/panes/view_grid.hpp"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>

namespace phasescape {

void MainWindow::giveInputs(Scene::Input::Kind kind, const std::function<void(Scene&)>& give) {
    const auto takesThem = [kind](const Scene& scene) {
        return std::ranges::count(scene.inputs, kind, &Scene::Input::kind) > 0;
    };
    if (snapshot_ && takesThem(*snapshot_->scene))
        return post(command::Revise{give});
    const auto taker = std::ranges::find_if(builtInScenes(), [kind](const Scene& scene) {
        return !scene.inputs.empty() && scene.inputs.front().kind == kind;
    });
    if (taker == builtInScenes().end())
        return fail(tr("no scene takes such a file"));
    if (shelved_.contains(taker->id)) { // Opening it afresh would lose the work on it.
        if (mayLeave(false)) {
            post(command::Open{[id = taker->id] { return loadScene(QString::fromStdString(id)); }, taker->id});
            post(command::Revise{give});
        }
        return;
    }
    postOpen({[give, id = taker->id] {
                  Scene scene = loadScene(QString::fromStdString(id));
                  give(scene);
                  return scene;
              },
              taker->id, true});
}

/// A dialog can outlast the scene that it was opened for.
const Scene::Input* MainWindow::inputFor(const std::string& role) const {
    if (!snapshot_)
        return nullptr;
    const std::vector<Scene::Input>& inputs = snapshot_->scene->inputs;
    const auto found = std::ranges::find(inputs, role, &Scene::Input::role);
    return found == inputs.end() ? nullptr : &*found;
}

void MainWindow::openFiles(const QStringList& paths, const std::string& role) {
    // A figure that is chosen for a role is meant as a picture.
    if (isModelFile(paths.front()) || (role.empty() && carriesScene(paths.front())))
        return open(paths.front());
    // A view or a menu suggests a role, which counts only if it suits the files.
    const Scene::Input::Kind kind = kindOf(paths.front());
    const Scene::Input* input = inputFor(role);
    const bool suits = input != nullptr && input->kind == kind && (input->many || paths.size() == 1);
    std::vector<InputFile> files;
    for (const QString& path : paths)
        files.push_back({suits ? role : "", path});
    giveInputs(kind, [files](Scene& scene) { loadInputs(scene, files); });
}

void MainWindow::askForFiles(const std::string& role, bool isFolder) {
    using enum Scene::Input::Kind;
    const Scene::Input* input = inputFor(role);
    const QString wildcards = input == nullptr ? "*.scene *.ode " + wildcardsFor(Table) + u' ' +
                                                     wildcardsFor(Picture) + u' ' + wildcardsFor(Video)
                                               : wildcardsFor(input->kind);
    auto* chooser = new QFileDialog(this, tr("Open"));
    chooser->setOption(QFileDialog::HideNameFilterDetails);
    chooser->setNameFilters({tr("Files that can be opened (%1)").arg(wildcards), tr("All files (*)")});
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    chooser->setFileMode(isFolder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    // Opening may stop to ask about unsaved work, which must not happen inside a dialog that deletes itself.
    connect(
        chooser, &QFileDialog::filesSelected, this,
        [this, role](const QStringList& paths) { openFiles(paths, role); }, Qt::QueuedConnection);
    chooser->open();
}

void MainWindow::receive(const QMimeData& content, const std::string& role) {
    QStringList paths;
    for (const QUrl& url : content.urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    if (!paths.isEmpty())
        return openFiles(paths, carriesScene(paths.front()) ? "" : role);
    if (!content.hasImage())
        return fail(content.hasUrls() ? tr("that is a link, and Phasescape fetches nothing: save the picture, "
                                           "or copy the picture itself")
                                      : tr("there is no picture or file to paste"));
    giveInputs(Scene::Input::Kind::Picture, [role, image = content.imageData().value<QImage>()](Scene& scene) {
        givePicture(scene, role.empty() ? scene.rolesFor(1)[0] : role, image);
    });
}

void MainWindow::withStill(const std::function<void(const Still&)>& use) {
    post(copyOnShow([this, use](const std::shared_ptr<Experiment>& copy) {
        const Still still{copy, copy->scene()->views, copy->scene()->rowHeights};
        QMetaObject::invokeMethod(
            this, [use, still] { use(still); }, Qt::QueuedConnection);
    }));
}

void MainWindow::exportViews(std::optional<std::size_t> view) {
    withStill([this, view](const Still& still) {
        auto* dialog = new ExportDialog(still, view, this);
        connect(dialog, &ExportDialog::saving, this, &MainWindow::saveInBackground);
        dialog->open();
    });
}

void MainWindow::savePicture(const std::string& table) {
    withStill([this, table](const Still& still) {
        askWhereToSave(this, tr("Save the picture"), tr("PNG picture"), QString::fromStdString(table + ".png"),
                       [this, table, still](const QString& path) {
                           saveInBackground(path, [=] { saveTable(still.experiment->table(table), path); });
                       });
    });
}

void MainWindow::saveInBackground(const QString& path, const std::function<void()>& write) {
    exports_.run([this, path, write] {
        write();
        return [this, path] { banner_->showNotice(tr("Saved %1").arg(path)); };
    });
}

void MainWindow::copyViews(std::optional<std::size_t> view) {
    withStill([this, view](const Still& still) {
        copies_.dropWaiting(); // The clipboard holds only the last.
        copies_.run([this, figure = still.figure(view)] {
            return [this, image = figure.image()] {
                QApplication::clipboard()->setImage(image);
                banner_->showNotice(tr("Copied as a picture"));
            };
        });
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasUrls() || event->mimeData()->hasImage());
}

void MainWindow::dropEvent(QDropEvent* event) {
    const View* view = grid_->viewAt(mapToGlobal(event->position().toPoint()));
    receive(*event->mimeData(), view != nullptr ? view->input : "");
    event->setDropAction(Qt::CopyAction); // A move would have the file manager delete the file.
    event->accept();
}

} // namespace phasescape
