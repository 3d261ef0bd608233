#pragma once

#include "core/data/projection.hpp"

#include <QRectF>

namespace phasescape {

/// The strip above a plot that holds its caption and legend.
inline constexpr double stripHeight = 22;

/// Whether a view is a box seen from a camera.
bool isSpatial(const View& view);

/// Where the data of a view of this size will go, as far as is known before there is any.
QRectF plotAreaOf(const View& view, QSizeF size);
Query queryFor(const View& view, QSizeF size, double pixelRatio);

/// Up to three, with ranges that can be projected, whatever a diverging model has made of them.
std::vector<Axis> drawableAxes(const Output& output);
bool isDrawable(const Field& field);

/// Relates the coordinates of an output to pixels. In a landscape, points take their height from the ground.
class Stage {
public:
    Stage() = default;
    Stage(const Answer& answer, QRectF plot);

    const QRectF& plot() const { return plot_; }
    const std::vector<Axis>& axes() const { return axes_; }
    const Field* ground() const { return ground_.get(); }
    const Projection& projection() const { return projection_; }

    QPointF project(const Point& point) const {
        const Point mapped = projection_(point);
        return {plot_.left() + mapped[0] * plot_.width(), plot_.bottom() - mapped[1] * plot_.height()};
    }
    /// The point on the ground, if there is one, or else the point itself.
    Point draped(Point point) const;
    QPointF place(const Point& point) const { return project(draped(point)); }
    /// Whether a point on a surface is within the box and has no other part of the surface in front of it.
    bool isVisible(const Point& point) const;
    /// Pixels in one unit of the first axis.
    double unit() const { return plot_.width() / std::abs(axes_[0].range.length()); }

    /// The point under a pixel, kept within the axes. In a box it is on the surface, or as near as `reference`.
    Point pointAt(QPointF pixel, const Point& reference) const;
    Point centre() const;

private:
    bool isOverGround(const Point& point) const;
    double clearance(const Point& point) const { return point[2] - ground_->interpolate(point[0], point[1]); }

    QRectF plot_;
    std::vector<Axis> axes_;
    std::shared_ptr<const Field> ground_;
    Projection projection_;
    Point towardsViewer_{};
};

} // namespace phasescape
