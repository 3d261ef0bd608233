#include "app/window/main_window.hpp"

#include "app/window/editor_panel.hpp"
#include "app/window/scene_gallery.hpp"
#include "app/window/side_panel.hpp"
#include "app/window/transport.hpp"
#include "core/base/text.hpp"
#include "core/language/system.hpp"
#include "widgets/controls/banner.hpp"
#include "widgets/controls/lesson_stepper.hpp"
#include "widgets/panes/view_grid.hpp"
#include "widgets/style/style.hpp"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileInfo>
#include <QLabel>
#include <QMenu>
#include <QScreen>

namespace phasescape {
namespace {

constexpr std::chrono::milliseconds patience(40);
constexpr std::chrono::seconds betweenCopies(3);

/// Resizing the window changes them, and is nothing to undo.
std::vector<View> withoutWidths(std::vector<View> views) {
    for (View& view : views)
        view.width = 1;
    return views;
}

/// Comes first among the members' initialisers, so that no widget is styled twice.
SceneGallery* dressAndMakeGallery() {
    applyTheme(preferences().value("dark").toBool() ? Theme::dark() : Theme::light());
    return new SceneGallery;
}

} // namespace

QSettings preferences() {
    return QSettings(QStringLiteral("phasescape"), QStringLiteral("window"));
}

MainWindow::MainWindow()
    : gallery_(dressAndMakeGallery()), grid_(new ViewGrid), side_(new SidePanel), editor_(new EditorPanel),
      banner_(new Banner), stepper_(new LessonStepper), title_(plainLabel({}, "title")),
      readout_(plainLabel({}, "readout")),
      worker_({[this] {
                   QMetaObject::invokeMethod(&snapshotDue_, qOverload<>(&QTimer::start), Qt::QueuedConnection);
               },
               [this](const std::exception& error) {
                   const auto tell = [this, message = QString::fromStdString(messageOf(error)),
                                      isInText = dynamic_cast<const SourceError*>(&error) != nullptr] {
                       fail(message);
                       if (isInText && source_.endsWith(u".ode", Qt::CaseInsensitive))
                           offerToMend();
                   };
                   QMetaObject::invokeMethod(this, tell, Qt::QueuedConnection);
               }}) {
    setWindowIcon(themedIcon("phasescape"));
    setWindowTitle(QStringLiteral("Phasescape"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(banner_);
    QSplitter* rows = thinSplitter(Qt::Vertical);
    rows->addWidget(grid_);
    rows->addWidget(editor_);
    rows->setSizes({6200, 3800});
    editor_->hide();
    column->addWidget(rows, 1);
    column->addWidget(stepper_);
    stepper_->hide();
    QSplitter* columns = thinSplitter(Qt::Horizontal);
    for (QWidget* part : std::initializer_list<QWidget*>{gallery_, centre, side_})
        columns->addWidget(part);
    columns->setStretchFactor(1, 1);
    columns->setSizes({236, 750, 292});
    setCentralWidget(columns);
    buildToolBar();
    connectPanels();
    resize(QSize(1280, 800).boundedTo(screen()->availableSize()));
    restoreGeometry(preferences().value("geometry").toByteArray());
    grid_->setFocus();
}

void MainWindow::connectPanels() {
    connect(gallery_, &Gallery::chosen, this, [this](const QString& id) { open(id); });
    connect(transport_, &Transport::commanded, this, &MainWindow::post);
    connect(side_, &SidePanel::commanded, this, &MainWindow::post);
    connect(editor_, &EditorPanel::commanded, this, &MainWindow::post);
    connect(editor_, &EditorPanel::failed, this, &MainWindow::fail);
    connect(editor_, &EditorPanel::conflicted, this,
            [this](const QString& message, const std::function<void()>& reload) {
                banner_->showNotice(message);
                banner_->offer(tr("Take the file's text"), reload);
            });
    connect(side_, &SidePanel::fileWanted, this, &MainWindow::askForFiles);
    connect(side_, &SidePanel::recordingWanted, this, &MainWindow::record);
    connect(side_, &SidePanel::pictureWanted, this, &MainWindow::savePicture);
    connect(side_, &SidePanel::brushChosen, grid_, &ViewGrid::setBrush);
    connect(side_, &SidePanel::diagramWanted, grid_, &ViewGrid::add);
    connect(grid_, &ViewGrid::queriesChanged, this, &MainWindow::watch);
    connect(grid_, &ViewGrid::valuesSet, this,
            [this](const std::vector<Setting>& settings) { post(command::Set{settings}); });
    connect(grid_, &ViewGrid::acted, this, [this](const Action& action) { post(command::Act{action}); });
    connect(grid_, &ViewGrid::held, this, [this](bool held) { post(command::Hold{held}); });
    connect(grid_, &ViewGrid::hovered, readout_, &QLabel::setText);
    connect(grid_, &ViewGrid::exportRequested, this, &MainWindow::exportViews);
    connect(grid_, &ViewGrid::copyRequested, this, &MainWindow::copyViews);
    snapshotDue_.setSingleShot(true);
    connect(&snapshotDue_, &QTimer::timeout, this, &MainWindow::takeSnapshot);
    connect(&answerDue_, &QTimer::timeout, this, &MainWindow::releasePaint);
    for (const Background* background : {&exports_, &saves_, &copies_})
        connect(background, &Background::failed, this, &MainWindow::fail);
    connect(&copyDue_, &QTimer::timeout, this, &MainWindow::keepCopy);
    connect(grid_, &ViewGrid::dividerMoved, this, [this] { tellArrangement(); });
    connect(editor_, &EditorPanel::sceneSaveWanted, this, [this] { save(false); });
    connect(stepper_, &LessonStepper::presetChosen, side_, &SidePanel::choosePreset);
    connect(stepper_, &LessonStepper::finished, this, [this] { setPresenting(false); });
}

void MainWindow::post(Command command) {
    if (std::holds_alternative<command::Open>(command) || std::holds_alternative<command::Revise>(command))
        banner_->hide();
    if (std::holds_alternative<command::Set>(command) && !answerDue_.isActive())
        answerDue_.start(patience);
    posted_ = worker_.post(std::move(command));
}

/// With software OpenGL, repainting a slider's handle costs as much as a whole frame. So that waits a moment,
/// to be painted together with the views that answer it.
bool MainWindow::event(QEvent* event) {
    if (event->type() != QEvent::UpdateRequest || !answerDue_.isActive())
        return QMainWindow::event(event);
    paintIsHeld_ = true;
    return true;
}

void MainWindow::releasePaint() {
    answerDue_.stop();
    if (std::exchange(paintIsHeld_, false))
        QCoreApplication::postEvent(this, new QEvent(QEvent::UpdateRequest));
}

void MainWindow::postOpen(command::Open command) {
    if (mayLeave(false))
        post(std::move(command));
    else
        gallery_->setCurrent(QString::fromStdString(snapshot_->scene->id));
}

void MainWindow::open(const QString& source, std::function<Scene()> load) {
    const bool isBuiltIn = !QFileInfo::exists(source);
    source_ = source;
    postOpen({load ? std::move(load) : [source] { return loadScene(source); },
              isBuiltIn ? source.toStdString() : ""});
}

void MainWindow::showEditor() {
    if (!editing_->isChecked())
        editing_->trigger();
}

void MainWindow::newModel() {
    postOpen({[] {
        return sceneFromEquations({readModelText(":/resources/templates/new.ode"), "New model"});
    }});
    showEditor();
}

void MainWindow::offerToMend() {
    banner_->offer(tr("Open in the editor"), [this, path = source_] {
        try {
            if (editor_->mayClose())
                editor_->mend({readModelText(path), path.toStdString()});
            showEditor();
        } catch (const InputError& error) {
            fail(error.what());
        }
    });
}

void MainWindow::fail(const QString& message) {
    if (!snapshot_ && isVisible())
        posted_ = worker_.post(command::Open{[] { return loadScene(firstScene); }, firstScene});
    banner_->showFault(message);
}

void MainWindow::takeSnapshot() {
    const std::shared_ptr<const Snapshot> next = worker_.take();
    if (!next)
        return;
    const bool opened = !snapshot_ || next->opening != snapshot_->opening;
    const bool behind = next->commandsDone < posted_;
    // Painting a frame that a fresh command has outdated would only delay the one that answers it.
    skippedLast_ = behind && !opened && !skippedLast_ && answerDue_.isActive();
    if (skippedLast_)
        return;
    if (snapshot_ && snapshot_->diverged && !next->diverged)
        banner_->hide();
    const std::shared_ptr<const Snapshot> earlier = std::exchange(snapshot_, next);
    if (opened || next->scene != earlier->scene)
        showTitle();
    if (opened)
        showOpened();
    else if (next->recalls != earlier->recalls)
        showRecalled();
    else if (next->scene != earlier->scene)
        showRevised(*earlier->scene);
    if (!opened && next->changes != earlier->changes && !copyDue_.isActive())
        copyDue_.start(betweenCopies);
    setWindowModified(hasUnsavedWork());
    undo_->setEnabled(next->canUndo);
    redo_->setEnabled(next->canRedo);
    editor_->present(*next, behind);
    grid_->present({next, &next->answers});
    side_->present(*next, behind);
    transport_->present(*next);
    if (!next->answers.empty())
        gallery_->allowThumbnails();
    releasePaint();
}

void MainWindow::showTitle() {
    const Scene& scene = *snapshot_->scene;
    const QString title = QString::fromStdString(scene.title);
    title_->setText(title_->fontMetrics().elidedText(title, Qt::ElideMiddle, 260));
    setWindowTitle(QString(title).replace("[*]", "[*][*]") + "[*] – Phasescape");
    gallery_->setCurrent(scene.equations.file.starts_with(':') ? QString::fromStdString(scene.id) : QString());
    if (!stepper_->isHidden())
        stepper_->open(scene.title, scene.lesson, presentingScale());
}

void MainWindow::showRecalled() {
    delete lessonDialog_;
    editor_->recall(*snapshot_->scene);
    const Arrangement& recalled = *snapshot_->arrangement;
    if (recalled.views != arranged_.views || recalled.rowHeights != arranged_.rowHeights)
        arrange(recalled, snapshot_->description);
}

/// An edit that calls for other views leaves those that the user added, if they still have their axes.
void MainWindow::showRevised(const Scene& earlier) {
    const Scene& scene = *snapshot_->scene;
    const Description& description = snapshot_->description;
    if (scene.views == earlier.views)
        return grid_->describe(description);
    std::vector<View> views = scene.views;
    const auto isKnown = [&](const std::string& name) {
        return findNamed(description.variables, name) || findNamed(description.sliders, name);
    };
    for (const View& view : grid_->views())
        if (const std::optional<std::size_t> same = findNamed(views, view.name))
            views[*same].notes = view.notes;
        else if (!findNamed(earlier.views, view.name) && std::ranges::all_of(view.axes, isKnown))
            placeView(views, view);
    arrange({views, scene.rowHeights}, description);
    post(command::Arrange{snapshot_->opening, {views, scene.rowHeights}, false});
}

void MainWindow::showOpened() {
    const Snapshot& next = *snapshot_;
    const Scene& scene = *next.scene;
    delete lessonDialog_;
    for (QMenu* menu : findChildren<QMenu*>()) // What they offer is for the scene that has gone.
        menu->close();
    beginDocument(next);
    arrange(*next.arrangement, next.description);
    editor_->open(scene);
    offerLastRecording(scene);
    if (next.system && !next.system->warnings.empty()) {
        const QString folder = QFileInfo(QString::fromStdString(scene.equations.file)).path() + u'/';
        const QString warning = QString::fromStdString(next.system->warnings.front());
        banner_->showNotice(warning.startsWith(folder) ? warning.mid(folder.size()) : warning);
        banner_->offer(tr("Open in the editor"), [this] { showEditor(); });
    }
}

/// A change of layout resizes many views, and the worker need only hear of the outcome.
void MainWindow::watch() {
    if (std::exchange(watchIsDue_, true))
        return;
    QMetaObject::invokeMethod(
        this,
        [this] {
            watchIsDue_ = false;
            if (!snapshot_)
                return;
            if (withoutWidths(grid_->views()) != withoutWidths(arranged_.views))
                tellArrangement();
            post(command::Watch{snapshot_->opening, grid_->queries()});
        },
        Qt::QueuedConnection);
}

void MainWindow::arrange(const Arrangement& arrangement, const Description& description) {
    grid_->open(arrangement.views, arrangement.rowHeights, description);
    arranged_ = arrangement;
}

void MainWindow::tellArrangement() {
    arranged_ = {grid_->views(), grid_->rowHeights()};
    post(command::Arrange{snapshot_->opening, arranged_});
}

command::Copy MainWindow::copyOnShow(std::function<void(std::shared_ptr<Experiment>)> receive) const {
    return {[receive = std::move(receive), views = grid_->views(), heights = grid_->rowHeights(),
             shown = snapshot_](std::shared_ptr<Experiment> copy) {
        // Another scene may have opened meanwhile, which must not take this one's views or file.
        if (!shown || copy->scene()->equations.file != shown->scene->equations.file)
            return;
        copy->amend([&](Scene& scene) {
            scene.views = views;
            scene.rowHeights = heights;
            scene.isPaused = !shown->playing;
        });
        receive(std::move(copy));
    }};
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(mayClose());
    setPresenting(false);
    preferences().setValue("geometry", saveGeometry());
}

} // namespace phasescape
