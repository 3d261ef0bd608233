#include "app/window/lesson_dialog.hpp"

#include "core/base/text.hpp"
#include "widgets/style/style.hpp"
#include "widgets/style/text_box.hpp"

#include <QBoxLayout>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRegularExpression>

namespace phasescape {
namespace {

QListWidgetItem* addTicked(QListWidget& list, const std::string& text, bool isTicked) {
    auto* item = new QListWidgetItem(QString::fromStdString(text));
    item->setCheckState(isTicked ? Qt::Checked : Qt::Unchecked);
    list.addItem(item);
    return item;
}

Scene::Fields fieldsIn(const Snapshot& snapshot) {
    Scene::Fields texts;
    for (const TextField& field : snapshot.description.fields)
        texts[field.name] = field.inUse;
    return texts;
}

} // namespace

LessonDialog::LessonDialog(std::function<const Snapshot&()> present, QWidget* parent)
    : QDialog(parent), present_(std::move(present)), presets_(present_().scene->presets), title_(new QLineEdit),
      source_(new QLineEdit), text_(new TextBox), steps_(new QListWidget), sliders_(new QListWidget) {
    setWindowTitle(tr("Edit the lesson"));
    setAttribute(Qt::WA_DeleteOnClose);
    const Scene& scene = *present_().scene;
    title_->setText(QString::fromStdString(scene.title));
    source_->setText(QString::fromStdString(scene.citation));
    source_->setCursorPosition(0);
    text_->setPlainText(QString::fromStdString(scene.lesson));
    text_->moveCursor(QTextCursor::End);
    text_->setAccessibleName(tr("Lesson"));
    text_->setTabChangesFocus(true);
    sliders_->setObjectName("shown");
    sliders_->setAccessibleName(tr("Sliders on show"));
    for (const Slider& slider : present_().description.sliders)
        addTicked(*sliders_, slider.symbol + "  " + slider.label,
                  std::ranges::count(scene.hidden, slider.name) == 0)
            ->setData(Qt::UserRole, QString::fromStdString(slider.name));
    listSteps();

    auto* heading = new QFormLayout;
    heading->addRow(tr("Title"), title_);
    heading->addRow(tr("Source"), source_);
    auto* shown = new QVBoxLayout;
    shown->addWidget(plainLabel(tr("Sliders on show"), "strong"));
    shown->addWidget(sliders_);
    auto* lists = new QHBoxLayout;
    lists->addLayout(makeSteps(), 3);
    lists->addLayout(shown, 2);
    auto* done = new QPushButton(tr("Done"));
    done->setAutoDefault(false);
    auto* footer = new QHBoxLayout;
    footer->addWidget(
        plainLabel(
            tr("The text is Markdown, and [words](#step) links to a step. The window follows as you type."),
            "note"),
        1);
    footer->addWidget(done);
    auto* column = new QVBoxLayout(this);
    column->addLayout(heading);
    column->addWidget(text_, 3);
    column->addLayout(lists, 2);
    column->addLayout(footer);
    resize(600, 620);

    connect(done, &QPushButton::clicked, this, &QDialog::accept);
    for (const QLineEdit* field : {title_, source_})
        connect(field, &QLineEdit::textEdited, this, &LessonDialog::submit);
    connect(text_->document(), &QTextDocument::contentsChanged, this, &LessonDialog::submit);
    for (const QListWidget* list : {steps_, sliders_})
        connect(list, &QListWidget::itemChanged, this, &LessonDialog::submit);
}

QLayout* LessonDialog::makeSteps() {
    steps_->setObjectName("steps");
    steps_->setAccessibleName(tr("Steps"));
    steps_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* buttons = new QHBoxLayout;
    const auto addButton = [&](const char* name, const QString& text, const QString& tip, const auto& act) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setToolTip(tip);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, act);
        buttons->addWidget(button);
    };
    addButton("add-step", tr("Add a step"), tr("Link the selected words to the sliders as they are now"),
              [this] { addStep(); });
    addButton("update-step", tr("Take the sliders"), tr("Give the chosen step the sliders as they are now"),
              [this] {
                  if (steps_->currentRow() < 0)
                      return;
                  // A step may also set where the run starts.
                  std::vector<Setting>& settings = presets_[steps_->currentRow()].settings;
                  std::erase_if(settings, [this](const Setting& old) {
                      return findNamed(present_().description.sliders, old.name).has_value();
                  });
                  std::ranges::copy(presentSettings(), std::back_inserter(settings));
                  presets_[steps_->currentRow()].fields = fieldsIn(present_());
                  listSteps();
                  submit();
              });
    addButton("remove-step", tr("Remove"), tr("Remove the chosen step and its links"),
              [this] { removeStep(); });
    auto* column = new QVBoxLayout;
    column->addWidget(plainLabel(tr("Steps (a ticked one restarts the run)"), "strong"));
    column->addWidget(steps_);
    column->addLayout(buttons);
    return column;
}

std::vector<Setting> LessonDialog::presentSettings() const {
    const Snapshot& now = present_();
    std::vector<Setting> settings;
    for (std::size_t i = 0; i < now.values.size(); ++i)
        if (now.values[i] != now.description.sliders[i].initial)
            settings.push_back({now.description.sliders[i].name, now.values[i]});
    return settings;
}

void LessonDialog::addStep() {
    std::string name;
    for (std::size_t number = presets_.size() + 1; name.empty() || findNamed(presets_, name); ++number)
        name = "step-" + std::to_string(number);
    presets_.push_back({name, presentSettings(), false, fieldsIn(present_())});
    listSteps();
    QTextCursor cursor = text_->textCursor();
    const QString words = cursor.hasSelection() ? cursor.selectedText() : tr("Try this");
    const int start = cursor.selectionStart() + 1;
    cursor.insertText(u'[' + words + "](#" + QString::fromStdString(name) + u')');
    cursor.setPosition(start);
    cursor.setPosition(start + static_cast<int>(words.size()), QTextCursor::KeepAnchor);
    text_->setTextCursor(cursor);
    text_->setFocus();
}

void LessonDialog::removeStep() {
    if (steps_->currentRow() < 0)
        return;
    const auto preset = presets_.begin() + steps_->currentRow();
    const QRegularExpression link(R"(\[([^\]]*)\]\(#)" +
                                  QRegularExpression::escape(QString::fromStdString(preset->name)) + R"(\))");
    presets_.erase(preset);
    listSteps();
    QTextCursor whole(text_->document());
    whole.select(QTextCursor::Document);
    whole.insertText(text_->toPlainText().replace(link, R"(\1)"));
    submit();
}

void LessonDialog::listSteps() {
    const int chosen = steps_->currentRow();
    steps_->clear();
    for (const Scene::Preset& preset : presets_) {
        std::vector<std::string> parts;
        for (const auto& [name, value] : preset.settings)
            parts.push_back(name + " = " + roundedText(value));
        addTicked(*steps_, "#" + preset.name + ":  " + (parts.empty() ? "the defaults" : joined(parts)),
                  preset.restarts);
    }
    steps_->setCurrentRow(std::min(chosen, steps_->count() - 1));
}

void LessonDialog::submit() {
    for (int row = 0; row < steps_->count(); ++row)
        presets_[row].restarts = steps_->item(row)->checkState() == Qt::Checked;
    std::vector<std::string> hidden;
    for (int row = 0; row < sliders_->count(); ++row)
        if (sliders_->item(row)->checkState() != Qt::Checked)
            hidden.push_back(sliders_->item(row)->data(Qt::UserRole).toString().toStdString());
    emit commanded(
        command::Amend{[title = title_->text().toStdString(), source = source_->text().toStdString(),
                        lesson = text_->toPlainText().toStdString(), presets = presets_, hidden](Scene& scene) {
            scene.title = title;
            scene.citation = source;
            scene.lesson = lesson;
            scene.presets = presets;
            scene.hidden = hidden;
        }});
}

} // namespace phasescape
