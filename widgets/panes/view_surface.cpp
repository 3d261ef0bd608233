#include "widgets/panes/view_surface.hpp"

#include "widgets/canvas/canvas.hpp"
#include "widgets/drawing/geometry.hpp"
#include "widgets/drawing/ticks.hpp"
#include "widgets/panes/hand_editor.hpp"
#include "widgets/style/style.hpp"

#include <QMouseEvent>

namespace phasescape {

ViewSurface::ViewSurface(bool forCharts) : canvas_(forCharts ? makeChartCanvas(this) : makeCanvas(this)) {
    canvas_->widget()->setAttribute(Qt::WA_TransparentForMouseEvents);
    canvas_->widget()->setFocusPolicy(Qt::NoFocus);
    canvas_->widget()->setAcceptDrops(false);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(130, 100);
    hand_ = new HandEditor(this);
}

void ViewSurface::setView(View view) {
    view_ = std::move(view);
    setAccessibleName(QString::fromStdString(view_.title));
    emit queryChanged();
}

void ViewSurface::present(std::shared_ptr<const Answer> answer) {
    answer_ = std::move(answer);
    redraw();
}

void ViewSurface::magnify(double factor) {
    magnification_ = factor;
    redraw();
    emit queryChanged();
}

void ViewSurface::redraw() {
    Composition composition = compose(
        answer_ ? *answer_ : Answer{},
        {QSizeF(size()) / magnification_, devicePixelRatio() * magnification_, &currentTheme()}, images_);
    stage_ = composition.stage;
    canvas_->present(std::move(composition.drawing));
}

void ViewSurface::resizeEvent(QResizeEvent* /*event*/) {
    canvas_->widget()->resize(size());
    redraw();
    emit queryChanged();
}

void ViewSurface::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        redraw();
}

const Marker* ViewSurface::markerNear(QPointF pixel, bool draggable) const {
    const Marker* nearest = nullptr;
    double reach = draggable ? 18 : 10;
    for (const Marker& marker : answer_->output.markers) {
        const double distance = lengthOf(stage_.place(marker.at) - pixel);
        if ((marker.draggable || !draggable) && distance < reach) {
            reach = distance;
            nearest = &marker;
        }
    }
    return nearest;
}

/// A cursor, a point of regard and a ball on a profile come to the pointer from anywhere in the plot.
const Marker* ViewSurface::markerToDrag(QPointF pixel) const {
    const bool onProfile = stage_.ground() != nullptr && stage_.axes().size() == 2;
    if (const Marker* near = markerNear(pixel, true))
        return near;
    for (const Marker& marker : answer_->output.markers)
        if (marker.draggable && marker.sets.empty() && (marker.shape != Marker::Shape::Ball || onProfile) &&
            stage_.plot().contains(pixel))
            return &marker;
    return nullptr;
}

std::vector<Setting> ViewSurface::settingsAt(QPointF pixel, const Marker& marker) const {
    const Point point = stage_.pointAt(pixel, marker.at);
    std::vector<Setting> settings;
    for (std::size_t axis = 0; axis < (marker.shape == Marker::Shape::Cursor ? 1 : stage_.axes().size());
         ++axis)
        if (const std::string& name = axis < marker.sets.size() ? marker.sets[axis] : stage_.axes()[axis].name;
            !name.empty())
            settings.push_back({name, point[axis]});
    return settings;
}

void ViewSurface::mousePressEvent(QMouseEvent* event) {
    if (!isLive() || drag_ != Drag::None)
        return;
    last_ = event->position() / magnification_;
    if (pressOnNote(last_, event->button()) || hand_->takes(*event, magnification_))
        return;
    const Marker* marker = event->button() == Qt::LeftButton ? markerToDrag(last_) : nullptr;
    if (isPainting()) {
        drag_ = Drag::Brush;
        paintTo(last_, event->button() == Qt::RightButton);
    } else if (marker != nullptr) {
        drag_ = Drag::Marker;
        dragged_ = *marker;
        emit held(dragged_.shape == Marker::Shape::Ball);
        emit valuesSet(settingsAt(last_, dragged_));
    } else {
        drag_ = event->button() == Qt::LeftButton ? Drag::Undecided : Drag::Camera;
    }
}

void ViewSurface::mouseMoveEvent(QMouseEvent* event) {
    if (!isLive() || (drag_ == Drag::None && !isNoting_ && hand_->takes(*event, magnification_)))
        return;
    const QPointF pixel = event->position() / magnification_;
    if (drag_ == Drag::Undecided && lengthOf(pixel - last_) > 4)
        drag_ = Drag::Camera;
    switch (drag_) {
    case Drag::None: return hover(pixel);
    case Drag::Undecided: return;
    case Drag::Marker: emit valuesSet(settingsAt(pixel, dragged_)); break;
    case Drag::Brush: paintTo(pixel, event->buttons().testFlag(Qt::RightButton)); break;
    case Drag::Camera: moveCamera(pixel - last_); break;
    default: dragNote(pixel);
    }
    last_ = pixel;
}

void ViewSurface::mouseReleaseEvent(QMouseEvent* event) {
    hand_->takes(*event, magnification_);
    if (drag_ == Drag::Marker)
        emit held(false);
    if (drag_ == Drag::NewNote)
        askForWords();
    if (drag_ == Drag::Undecided && isLive())
        click(event->position() / magnification_);
    drag_ = Drag::None;
}

void ViewSurface::click(QPointF pixel) {
    const std::vector<Setting> settings = settingsAt(pixel, {.at = stage_.centre()});
    if (settings.empty() || !stage_.plot().contains(pixel))
        return;
    if (view_.kind == ViewKind::Portrait)
        emit acted(action::Launch{settings});
    else if (view_.kind == ViewKind::Landscape)
        emit valuesSet(settings);
}

Point ViewSurface::fractionsAt(QPointF pixel) const {
    const QRectF& plot = stage_.plot();
    return {(pixel.x() - plot.left()) / plot.width(), (pixel.y() - plot.top()) / plot.height(), 0};
}

void ViewSurface::paintTo(QPointF pixel, bool erase) {
    constexpr double brushRadius = 16; // In pixels, so that a maximised picture takes finer strokes.
    if (brush_)
        emit acted(action::Paint{*brush_, fractionsAt(last_), fractionsAt(pixel),
                                 brushRadius / stage_.plot().width(), erase, view_.name});
}

void ViewSurface::hover(QPointF pixel) {
    if (isNoting_)
        return;
    setCursor(isPainting()                         ? Qt::CrossCursor
              : markerNear(pixel, true) != nullptr ? Qt::OpenHandCursor
                                                   : Qt::ArrowCursor);
    const Marker* marker = markerNear(pixel, false);
    const Point point = stage_.draped(marker != nullptr ? marker->at : stage_.pointAt(pixel, stage_.centre()));
    QStringList parts;
    if (marker != nullptr)
        parts << QString::fromStdString(marker->detail);
    const bool isDefinite = marker != nullptr || (stage_.plot().contains(pixel) &&
                                                  (stage_.axes().size() == 2 || stage_.ground() != nullptr));
    for (std::size_t i = 0; i < stage_.axes().size() && isDefinite; ++i) {
        const Axis& axis = stage_.axes()[i];
        parts << (axis.label.empty() ? QString() : QString::fromStdString(axis.label) + " = ") +
                     readable(axis.logarithmic ? std::pow(10, point[i]) : point[i]);
    }
    emit hovered(parts.join(u"    "));
}

void ViewSurface::leaveEvent(QEvent* /*event*/) {
    emit hovered({});
}

/// Editing a range stops it from following the data.
Interval& ViewSurface::editableRange(std::size_t axis) {
    view_.ranges.resize(std::max(view_.ranges.size(), axis + 1));
    if (!view_.ranges[axis])
        view_.ranges[axis] = stage_.axes()[axis].range;
    return *view_.ranges[axis];
}

void ViewSurface::moveCamera(QPointF pixels) {
    if (!hasCamera())
        return;
    if (isSpatial(view_)) {
        view_.azimuth = std::remainder(view_.azimuth + 0.5 * pixels.x(), 360);
        view_.elevation = std::clamp(view_.elevation + 0.5 * pixels.y(),
                                     view_.kind == ViewKind::Landscape ? 5.0 : -90.0, 90.0);
    } else {
        // A time axis goes on scrolling.
        for (std::size_t axis = view_.axes.empty() ? 1 : 0; axis < 2; ++axis) {
            const double shift =
                axis == 0 ? -pixels.x() / stage_.plot().width() : pixels.y() / stage_.plot().height();
            Interval& range = editableRange(axis);
            range = {range.at(shift), range.at(1 + shift)};
        }
    }
    emit queryChanged();
}

void ViewSurface::zoom(double factor, QPointF about) {
    if (!hasCamera())
        return;
    if (isSpatial(view_)) {
        view_.zoom = std::clamp(view_.zoom * factor, 0.3, 20.0);
    } else {
        const Point fixed = stage_.pointAt(about, {});
        for (std::size_t axis = view_.axes.empty() ? 1 : 0; axis < 2; ++axis) {
            Interval& range = editableRange(axis);
            const Interval zoomed{fixed[axis] + (range.from - fixed[axis]) / factor,
                                  fixed[axis] + (range.to - fixed[axis]) / factor};
            if (zoomed.length() > 1e-10 * std::abs(fixed[axis]) + 1e-30 && zoomed.length() < 1e30)
                range = zoomed;
        }
    }
    emit queryChanged();
}

void ViewSurface::wheelEvent(QWheelEvent* event) {
    if (isLive())
        zoom(std::pow(1.15, event->angleDelta().y() / 120.0), event->position() / magnification_);
}

void ViewSurface::keyPressEvent(QKeyEvent* event) {
    constexpr double step = 20;
    switch (isLive() ? event->key() : 0) {
    case Qt::Key_Left: return moveCamera({step, 0});
    case Qt::Key_Right: return moveCamera({-step, 0});
    case Qt::Key_Up: return moveCamera({0, step});
    case Qt::Key_Down: return moveCamera({0, -step});
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoom(1.25, stage_.plot().center());
    case Qt::Key_Minus: return zoom(0.8, stage_.plot().center());
    case Qt::Key_N: return beginNote();
    case Qt::Key_0: emit resetRequested(); return;
    default: event->ignore();
    }
}

} // namespace phasescape
