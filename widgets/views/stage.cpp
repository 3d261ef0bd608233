#include "widgets/views/stage.hpp"

#include "widgets/drawing/geometry.hpp"

namespace phasescape {
namespace {

Point along(const Point& from, const Point& direction, double distance) {
    return {from[0] + distance * direction[0], from[1] + distance * direction[1],
            from[2] + distance * direction[2]};
}

/// Finite, and long enough to divide by.
Interval drawable(Interval range) {
    const auto bounded = [](double end) { return std::isnan(end) ? 0 : std::clamp(end, -1e300, 1e300); };
    range = {bounded(range.from), bounded(range.to)};
    const double size = std::max(std::abs(range.from), std::abs(range.to));
    if (size < 1e-280)
        return {-1, 1};
    return std::abs(range.length()) > 1e-14 * size ? range
                                                   : Interval{range.from - size / 2, range.from + size / 2};
}

} // namespace

std::vector<Axis> drawableAxes(const Output& output) {
    std::vector<Axis> axes = output.axes;
    axes.resize(std::min<std::size_t>(axes.size(), 3));
    for (Axis& axis : axes)
        axis.range = drawable(axis.range);
    return axes;
}

bool isDrawable(const Field& field) {
    return field.width > 0 && field.height > 0 &&
           field.values.size() == static_cast<std::size_t>(field.width) * field.height &&
           field.x == drawable(field.x) && field.y == drawable(field.y);
}

bool isSpatial(const View& view) {
    return view.axes.size() == (view.kind == ViewKind::Landscape ? 2 : 3);
}

QRectF plotAreaOf(const View& view, QSizeF size) {
    const bool bare = view.kind == ViewKind::Picture || view.kind == ViewKind::Sketch;
    const QMarginsF margins = bare              ? QMarginsF(8, stripHeight, 8, 8)
                              : isSpatial(view) ? QMarginsF(34, stripHeight - 8, 14, 18)
                                                : QMarginsF(52, stripHeight + 2, 16, 38);
    const QRectF area = QRectF({}, size).marginsRemoved(margins);
    return {area.topLeft(), area.size().expandedTo({8, 8})};
}

Query queryFor(const View& view, QSizeF size, double pixelRatio) {
    const QSize pixels = (plotAreaOf(view, size).size() * pixelRatio).toSize().expandedTo({1, 1});
    return {view, pixels.width(), pixels.height(), pixelRatio};
}

Stage::Stage(const Answer& answer, QRectF plot)
    : plot_(plot), axes_(drawableAxes(answer.output)),
      projection_(answer.query.view, axes_, plot.width() / plot.height()),
      towardsViewer_(projection_.towardsViewer()) {
    for (const auto& field : answer.output.fields)
        if (field->kind == Field::Kind::Height && isDrawable(*field))
            ground_ = field;
}

Point Stage::draped(Point point) const {
    if (ground_)
        point[axes_.size() - 1] = ground_->interpolate(point[0], point[1]);
    return point;
}

bool Stage::isOverGround(const Point& point) const {
    return ground_->x.contains(point[0]) && ground_->y.contains(point[1]) &&
           point[2] <= axes_[2].range.to + 1e-6 * axes_[2].range.length();
}

bool Stage::isVisible(const Point& point) const {
    if (!ground_ || axes_.size() < 3)
        return true;
    if (!isOverGround(point))
        return false;
    // The line of sight may leave from above or below the surface. It is blocked if it then changes sides.
    constexpr double step = 0.025;
    Point probe = along(point, towardsViewer_, step);
    const bool above = clearance(probe) > 0;
    for (int i = 0; i < 80 && isOverGround(probe); ++i, probe = along(probe, towardsViewer_, step))
        if (above ? clearance(probe) < 0 : clearance(probe) > 0)
            return false;
    // The last stretch, up to the rim.
    const double toRim = (axes_[2].range.to - point[2]) / towardsViewer_[2];
    const Point rim = along(point, towardsViewer_, toRim);
    return toRim < step || !isOverGround(rim) || (above ? !(clearance(rim) < 0) : !(clearance(rim) > 0));
}

Point Stage::pointAt(QPointF pixel, const Point& reference) const {
    const double right = (pixel.x() - plot_.left()) / plot_.width();
    const double up = (plot_.bottom() - pixel.y()) / plot_.height();
    Point point = projection_.inverse({right, up, projection_(reference)[2]});
    if (ground_ && axes_.size() == 3) {
        // The first place where the line of sight goes into the ground; past the rim, the level of the rim.
        point = projection_.onLevel(right, up, axes_[2].range.to);
        Point before = point;
        for (int i = 1; i <= 400; ++i) {
            const Point probe = projection_.onLevel(right, up, axes_[2].range.at(1 - i / 400.0));
            if (isOverGround(probe) && clearance(before) > 0 && clearance(probe) <= 0) {
                point = probe;
                break;
            }
            before = probe;
        }
    }
    for (std::size_t axis = 0; axis < axes_.size(); ++axis)
        point[axis] = axes_[axis].range.at(withinUnit(axes_[axis].range.fractionOf(point[axis])));
    return point;
}

Point Stage::centre() const {
    Point point{};
    for (std::size_t axis = 0; axis < axes_.size(); ++axis)
        point[axis] = axes_[axis].range.at(0.5);
    return point;
}

} // namespace phasescape
