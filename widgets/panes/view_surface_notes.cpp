// Writing, moving and removing the notes on a view.

#include "widgets/drawing/geometry.hpp"
#include "widgets/panes/view_surface.hpp"

#include <QLineEdit>
#include <QMouseEvent>

namespace phasescape {

void ViewSurface::beginNote() {
    isNoting_ = true;
    setCursor(Qt::CrossCursor);
    emit hovered(tr("Click for a note, or drag from it to what it points at"));
}

bool ViewSurface::pressOnNote(QPointF pixel, Qt::MouseButton button) {
    if (std::exchange(isNoting_, false)) {
        note_ = view_.notes.size();
        view_.notes.push_back({.at = stage_.pointAt(pixel, stage_.centre()), .axes = view_.axes});
        drag_ = Drag::NewNote;
        return true;
    }
    for (note_ = 0; note_ < view_.notes.size(); ++note_) {
        const Note& note = view_.notes[note_];
        const bool isOnTip = note.tip && lengthOf(stage_.place(*note.tip) - pixel) < 8;
        const QRectF card =
            shape::Text{QString::fromStdString(note.text), stage_.place(note.at), Qt::AlignCenter}.bounds();
        if (note.axes != view_.axes || !(isOnTip || card.adjusted(-10, -5, 10, 5).contains(pixel)))
            continue;
        if (button == Qt::LeftButton) {
            drag_ = isOnTip ? Drag::NoteTip : Drag::Note;
        } else {
            view_.notes.erase(view_.notes.begin() + static_cast<std::ptrdiff_t>(note_));
            emit queryChanged();
        }
        return true;
    }
    return false;
}

void ViewSurface::dragNote(QPointF pixel) {
    if (note_ >= view_.notes.size())
        return;
    Note& note = view_.notes[note_];
    const QRectF& plot = stage_.plot();
    const QPointF inside(std::clamp(pixel.x(), plot.left(), plot.right()),
                         std::clamp(pixel.y(), plot.top(), plot.bottom()));
    const Point place = stage_.pointAt(inside, note.at);
    if (drag_ != Drag::Note && (note.tip || lengthOf(stage_.place(note.at) - pixel) > 12))
        note.tip = place;
    if (drag_ == Drag::Note)
        note.at = place;
    emit queryChanged();
}

void ViewSurface::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (drag_ == Drag::Note)
        drag_ = Drag::NewNote;
}

void ViewSurface::askForWords() {
    if (note_ >= view_.notes.size())
        return;
    auto* field = new QLineEdit(QString::fromStdString(view_.notes[note_].text), this);
    field->setObjectName("note-words");
    field->setPlaceholderText(tr("Note"));
    field->setMaxLength(120);
    field->resize(std::min(200, width()), field->sizeHint().height());
    // Where a landscape has no ground, a note has no place.
    const QPointF place = stage_.place(view_.notes[note_].at);
    const QPointF centre = lengthOf(place) < 1e5 ? place : last_;
    const QPoint corner = (centre * magnification_).toPoint() - field->rect().center();
    field->move(std::clamp(corner.x(), 0, width() - field->width()),
                std::clamp(corner.y(), 0, height() - field->height()));
    connect(field, &QLineEdit::editingFinished, this, [this, field, edited = view_.notes[note_]] {
        field->disconnect(this);
        field->deleteLater();
        const auto note = std::ranges::find(view_.notes, edited);
        if (note == view_.notes.end())
            return;
        note->text = field->text().trimmed().toStdString();
        if (note->text.empty() && !note->tip)
            view_.notes.erase(note);
        emit queryChanged();
    });
    field->setModified(true);
    field->show();
    field->setFocus();
}

} // namespace phasescape
