#include "widgets/panes/hand_editor.hpp"

#include "widgets/drawing/geometry.hpp"
#include "widgets/panes/view_surface.hpp"
#include "widgets/style/style.hpp"

#include <QLineEdit>
#include <QMenu>
#include <QMouseEvent>

namespace phasescape {
namespace {

/// Over the label that it changes. Enter applies it, and Escape or a click elsewhere gives it up.
class LabelEditor : public QLineEdit {
public:
    using QLineEdit::QLineEdit;

private:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Escape)
            parentWidget()->setFocus();
        else
            QLineEdit::keyPressEvent(event);
        event->accept();
    }
    void focusOutEvent(QFocusEvent* event) override {
        QLineEdit::focusOutEvent(event);
        if (event->reason() != Qt::PopupFocusReason)
            deleteLater();
    }
};

} // namespace

HandEditor::HandEditor(ViewSurface* surface) : QObject(surface), surface_(*surface) {}

bool HandEditor::takes(const QMouseEvent& event, double magnification) {
    if (surface_.answer() == nullptr || !surface_.answer()->output.editable)
        return false;
    magnification_ = magnification;
    const QEvent::Type type = event.type();
    const QMouseEvent mouse(type, event.position() / magnification, event.globalPosition(), event.button(),
                            event.buttons(), event.modifiers());
    const std::optional<Handle> handle = handleAt(mouse.position());
    const bool isDouble = type == QEvent::MouseButtonDblClick && mouse.button() == Qt::LeftButton;
    if (type == QEvent::MouseMove)
        move(mouse);
    else if (type == QEvent::MouseButtonRelease)
        release(mouse);
    else if (isDouble && handle && handle->text)
        retype(*handle);
    else if (isDouble && !handle && std::ranges::any_of(surface_.answer()->output.handles, &Handle::isNode))
        send(Gesture::Add, "", "", mouse.position());
    else
        press(mouse);
    return true;
}

double HandEditor::distanceTo(const Handle& handle, QPointF pixel) const {
    return lengthOf(surface_.stage().project(handle.at) - pixel) / (handle.radius * surface_.stage().unit());
}

std::optional<Handle> HandEditor::handleAt(QPointF pixel, bool onlyNodes) const {
    std::optional<Handle> nearest;
    double least = 1.3;
    for (const Handle& handle : surface_.answer()->output.handles)
        if (const double distance = distanceTo(handle, pixel);
            distance < least && (handle.isNode || !onlyNodes)) {
            least = distance;
            nearest = handle;
        }
    return nearest;
}

bool HandEditor::drawsArrow(const Handle& handle, const QMouseEvent& event) const {
    return handle.isNode &&
           (event.modifiers().testFlag(Qt::ShiftModifier) || distanceTo(handle, event.position()) > 0.75);
}

void HandEditor::press(const QMouseEvent& event) {
    const std::optional<Handle> handle = handleAt(event.position());
    if (handle && event.button() == Qt::RightButton && !held_)
        offerChoices(*handle, event.globalPosition().toPoint());
    if (event.button() != Qt::LeftButton)
        return;
    held_ = handle;
    pressed_ = event.position();
    isDragging_ = false;
    isDrawing_ = handle && drawsArrow(*handle, event);
    grip_ = handle && !isDrawing_ ? surface_.stage().project(handle->at) - pressed_ : QPointF();
}

void HandEditor::move(const QMouseEvent& event) {
    if (held_) {
        isDragging_ = isDragging_ || lengthOf(event.position() - pressed_) > 4;
        if (isDragging_ && held_->isNode)
            send(isDrawing_ ? Gesture::Reach : Gesture::Move, held_->name, "", event.position() + grip_);
        return;
    }
    const std::optional<Handle> handle = handleAt(event.position());
    surface_.setCursor(!handle                      ? Qt::ArrowCursor
                       : drawsArrow(*handle, event) ? Qt::CrossCursor
                       : handle->isNode             ? Qt::OpenHandCursor
                                                    : Qt::PointingHandCursor);
    QStringList hints;
    if (!handle && std::ranges::any_of(surface_.answer()->output.handles, &Handle::isNode))
        hints << tr("Double-click to add a node.");
    if (handle && handle->isNode)
        hints << tr("Drag the rim for an arrow.");
    if (handle && handle->text)
        hints << tr("Double-click to retype.");
    if (handle && !handle->choices.empty())
        hints << tr("Right-click for more.");
    emit surface_.hovered(hints.join(u' '));
}

void HandEditor::release(const QMouseEvent& event) {
    if (!held_ || event.button() != Qt::LeftButton)
        return;
    if (!isDragging_)
        send(Gesture::Click, held_->name, "");
    else if (isDrawing_)
        send(Gesture::Join, held_->name, handleAt(event.position(), true).value_or(Handle{}).name);
    held_.reset();
}

void HandEditor::retype(const Handle& handle) {
    auto* editor = new LabelEditor(QString::fromStdString(handle.text.value_or("")), &surface_);
    editor->setObjectName("label");
    editor->setAlignment(Qt::AlignCenter);
    QRect box(0, 0, std::min(editor->fontMetrics().horizontalAdvance(editor->text()) + 60, surface_.width()),
              editor->sizeHint().height());
    box.moveCenter((magnification_ * surface_.stage().project(handle.at)).toPoint());
    box.moveLeft(std::clamp(box.left(), 0, surface_.width() - box.width()));
    editor->setGeometry(box);
    connect(editor, &QLineEdit::returnPressed, this, [this, editor, name = handle.name] {
        send(Gesture::Retype, name, editor->text().trimmed().toStdString());
        surface_.setFocus();
    });
    editor->show();
    editor->selectAll();
    editor->setFocus();
}

void HandEditor::offerChoices(const Handle& handle, QPoint place) {
    if (!handle.text && handle.choices.empty())
        return;
    auto* menu = new QMenu(&surface_);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (handle.text)
        menu->addAction(tr("Retype"), this, [this, handle] { retype(handle); });
    for (const std::string& choice : handle.choices)
        menu->addAction(menuText(choice), this,
                        [this, name = handle.name, choice] { send(Gesture::Choose, name, choice); });
    menu->popup(place);
}

void HandEditor::send(Gesture gesture, const std::string& handle, const std::string& text, QPointF pixel) {
    emit surface_.acted(action::Touch{gesture, handle, text, surface_.fractionsAt(pixel)});
}

} // namespace phasescape
