#include "app/window/editor_panel.hpp"

#include "app/window/save_chooser.hpp"
#include "core/language/system.hpp"
#include "widgets/editor/code_editor.hpp"
#include "widgets/editor/equation_sheet.hpp"
#include "widgets/files/text_file.hpp"
#include "widgets/style/style.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QSplitter>

namespace phasescape {

EditorPanel::EditorPanel()
    : code_(new CodeEditor), sheet_(new EquationSheet), name_(plainLabel({}, "strong")),
      status_(plainLabel({}, "status")), show_(new QPushButton(tr("Show me"))),
      allow_(new QPushButton(tr("Allow"))) {
    setFocusProxy(code_);
    name_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status_->setWordWrap(true);
    status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    allow_->setToolTip(tr("Let this model read files outside its folder"));

    auto* header = new QHBoxLayout;
    header->setContentsMargins(10, 3, 6, 3);
    header->setSpacing(4);
    header->addWidget(name_, 1);
    for (const bool asksWhere : {false, true}) {
        auto* button = new QPushButton(asksWhere ? tr("Save as .ode…") : tr("Save"));
        connect(button, &QPushButton::clicked, this, [this, asksWhere] {
            if (asksWhere || !isInSavedScene_)
                saveEquations(asksWhere);
            else
                emit sceneSaveWanted();
        });
        header->addWidget(button);
    }

    auto* halves = new QSplitter;
    halves->setHandleWidth(1);
    halves->addWidget(code_);
    halves->addWidget(sheet_);
    halves->setSizes({5500, 4500});
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(10, 3, 6, 3);
    footer->setSpacing(4);
    footer->addWidget(status_, 1);
    footer->addWidget(show_);
    footer->addWidget(allow_);
    status_->setMinimumHeight(show_->sizeHint().height()); // Or each fault would move the text.
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(halves, 1);
    column->addLayout(footer);

    connect(code_, &QPlainTextEdit::textChanged, this, &EditorPanel::noteTyping);
    connect(show_, &QPushButton::clicked, this, [this] { code_->goTo(fault_->at); });
    connect(allow_, &QPushButton::clicked, this, [this] {
        edit_.equations.mayReadAnywhere = true;
        submit();
    });
    connect(&file_, &EquationsFile::changedOnDisk, this, &EditorPanel::reload);
    connect(&file_, &EquationsFile::attachmentChanged, this, &EditorPanel::submit);
}

void EditorPanel::load(const Source& source, bool isWholeFile) {
    file_.open(source, isWholeFile);
    inScene_ = file_.text();
    isInSavedScene_ = source.file.ends_with(".scene") && !source.file.starts_with(':');
    edit_ = {source};
    edit_.equations.text = file_.text().toStdString();
    edit_.equations.firstLine = 1;
    code_->setPlainText(file_.text());
    showName();
}

void EditorPanel::open(const Scene& scene) {
    code_->setReadOnly(scene.model != "equations");
    load(scene.equations, scene.isBare && QFileInfo(QString::fromStdString(scene.equations.file)).isFile());
}

void EditorPanel::mend(const Source& source) {
    code_->setReadOnly(false);
    load(source, true);
    edit_.isBare = true;
    submit();
}

bool EditorPanel::hasUnsavedChanges() const {
    return code_->text() != file_.text() && (!isInSavedScene_ || code_->text() != inScene_);
}

void EditorPanel::recall(const Scene& scene) {
    const QString text = withLineFeeds(scene.equations.text);
    edit_.equations.text = text.toStdString();
    if (code_->text() != text)
        code_->replaceText(text);
    showName();
}

bool EditorPanel::takesSaving() const {
    return code_->hasFocus() && !code_->isReadOnly() && !isInSavedScene_;
}

void EditorPanel::noteSavedInScene(const Scene& scene) {
    isInSavedScene_ = true;
    inScene_ = withLineFeeds(scene.equations.text);
    showName();
}

/// Qt also reports a change of colours as a change of the text.
void EditorPanel::noteTyping() {
    if (const std::string text = code_->text().toStdString(); std::exchange(edit_.equations.text, text) != text)
        submit();
}

void EditorPanel::submit() {
    emit commanded(edit_);
    showName();
}

void EditorPanel::reload(const QString& earlierText) {
    const auto takeFile = [this, path = file_.path()] {
        if (path == file_.path())
            code_->replaceText(file_.text());
    };
    if (code_->text() == earlierText)
        takeFile();
    else if (hasUnsavedChanges())
        emit conflicted(tr("%1 has changed on disk, and has unsaved changes here too.")
                            .arg(QFileInfo(file_.path()).fileName()),
                        takeFile);
    showName();
}

void EditorPanel::present(const Snapshot& snapshot, bool behind) {
    const auto wordsOf = [](const std::optional<SourceError>& fault) {
        return std::string(fault ? fault->what() : "");
    };
    const bool isNewSystem = std::exchange(system_, snapshot.system) != snapshot.system;
    if (isNewSystem && system_) {
        code_->learnNames(*system_, snapshot.description.variables);
        file_.watchAlso(system_->attachments);
    }
    if (isNewSystem)
        sheet_->present(system_);
    if (isNewSystem || (!behind && wordsOf(fault_) != wordsOf(snapshot.fault))) {
        fault_ = behind ? std::nullopt : snapshot.fault;
        showStatus();
    }
}

void EditorPanel::showName() {
    const QString name = file_.path().isEmpty() ? tr("Equations") : QFileInfo(file_.path()).fileName();
    name_->setText(hasUnsavedChanges() ? tr("%1 (not saved)").arg(name) : name);
}

void EditorPanel::showStatus() {
    const bool isHere = fault_ && fault_->at.file && *fault_->at.file == edit_.equations.file;
    QStringList warnings;
    for (const std::string& warning : system_ ? system_->warnings : std::vector<std::string>())
        warnings << QString::fromStdString(warning).replace(QString::fromStdString(edit_.equations.file + ':'),
                                                            tr("Line "));
    if (isHere)
        status_->setText(tr("Line %1: %2").arg(fault_->at.line).arg(QString::fromStdString(fault_->reason)));
    else if (fault_)
        status_->setText(QString::fromStdString(fault_->at.file ? fault_->what() : fault_->reason));
    else if (code_->isReadOnly())
        status_->setText(tr("The scene's input drives these equations, so they cannot be changed."));
    else if (warnings.size() > 1)
        status_->setText(tr("%1 (point here for %2 more)").arg(warnings[0]).arg(warnings.size() - 1));
    else
        status_->setText(warnings.value(0, tr("The model follows as you type.")));
    status_->setToolTip(warnings.size() > 1 ? plainTip(warnings.mid(0, 20).join(u'\n')) : QString());
    setAlarming(*status_, fault_.has_value());
    show_->setVisible(isHere);
    allow_->setVisible(fault_ && fault_->needsConsent);
    code_->underline(isHere ? &fault_->at : nullptr);
}

bool EditorPanel::save(QString path) {
    if (path.isEmpty())
        path = whereToSave(this, tr("Save the equations"), tr("Equations"),
                           file_.path().isEmpty() ? QStringLiteral("model.ode") : file_.path());
    if (path.isEmpty())
        return false;
    try {
        const QString earlier = file_.path();
        file_.save(code_->text(), path);
        if (file_.path() != earlier && !code_->isReadOnly()) {
            edit_.equations.file = file_.path().toStdString();
            submit();
        }
    } catch (const std::exception& error) {
        emit failed(QString::fromStdString(messageOf(error)));
        return false;
    }
    showName();
    return true;
}

bool EditorPanel::mayClose() {
    if (!hasUnsavedChanges())
        return true;
    const QMessageBox::StandardButton choice =
        QMessageBox::question(this, tr("Unsaved equations"), tr("Save your changes to the equations?"),
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return choice == QMessageBox::Save ? save(file_.path()) : choice == QMessageBox::Discard;
}

} // namespace phasescape
