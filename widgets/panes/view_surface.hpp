#pragma once

#include "core/data/action.hpp"
#include "widgets/views/compose.hpp"

#include <QWidget>

namespace phasescape {

class Canvas;
class HandEditor;

/// Shows one view, and turns the mouse and keys into changes of the view or requests to the model.
class ViewSurface : public QWidget {
    Q_OBJECT

public:
    explicit ViewSurface(bool forCharts);

    const View& view() const { return view_; }
    void setView(View view);
    Query query() const {
        return queryFor(view_, QSizeF(size()) / magnification_, devicePixelRatio() * magnification_);
    }
    /// Enlarges type, lines and markers.
    void magnify(double factor);
    /// The next click or drag places a note.
    void beginNote();

    void present(std::shared_ptr<const Answer> answer);
    const Answer* answer() const { return answer_.get(); }
    const Stage& stage() const { return stage_; }
    /// A place in fractions of the plot, from its top left.
    Point fractionsAt(QPointF pixel) const;
    /// While a reading is chosen, dragging on a picture paints its region.
    void setBrush(std::optional<std::size_t> reading) { brush_ = reading; }

signals:
    void queryChanged();
    void valuesSet(const std::vector<phasescape::Setting>& settings);
    void acted(const phasescape::Action& action);
    void held(bool isHeld);
    void hovered(const QString& description);
    void resetRequested();

private:
    enum class Drag { None, Marker, Brush, Undecided, Camera, NewNote, Note, NoteTip };

    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

    bool isLive() const { return answer_ && stage_.axes().size() >= 2; }
    bool isPainting() const { return brush_ && answer_->output.paintable; }
    bool hasCamera() const { return view_.kind != ViewKind::Picture && view_.kind != ViewKind::Sketch; }
    void redraw();
    const Marker* markerNear(QPointF pixel, bool draggable) const;
    const Marker* markerToDrag(QPointF pixel) const;
    std::vector<Setting> settingsAt(QPointF pixel, const Marker& marker) const;
    void paintTo(QPointF pixel, bool erase);
    void click(QPointF pixel);
    void hover(QPointF pixel);
    void moveCamera(QPointF pixels);
    void zoom(double factor, QPointF about);
    Interval& editableRange(std::size_t axis);

    bool pressOnNote(QPointF pixel, Qt::MouseButton button);
    void dragNote(QPointF pixel);
    void askForWords();

    Canvas* canvas_;
    HandEditor* hand_ = nullptr;
    View view_;
    std::shared_ptr<const Answer> answer_;
    Stage stage_;
    ImageCache images_;
    std::optional<std::size_t> brush_;
    Drag drag_ = Drag::None;
    Marker dragged_;
    QPointF last_;
    double magnification_ = 1;
    bool isNoting_ = false;
    std::size_t note_ = 0; ///< The one that is being dragged.
};

} // namespace phasescape
