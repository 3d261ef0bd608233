#pragma once

#include <QPolygonF>
#include <QRectF>

#include <algorithm>
#include <cmath>
#include <vector>

namespace phasescape {

/// The parts of a line that lie in a rectangle. The line breaks at any point that is not finite.
std::vector<QPolygonF> clipped(const QPolygonF& line, const QRectF& bounds);

/// The line with as few points as keep it within `tolerance` of where it was.
QPolygonF simplified(const QPolygonF& line, double tolerance);

/// For a line that runs from left to right: its lowest and highest point in each column of this width.
QPolygonF thinned(const QPolygonF& line, double columnWidth);

/// The dashes of a line.
std::vector<QPolygonF> dashed(const QPolygonF& line, double dash, double space);

QPolygonF circle(QPointF centre, double radius);
double lengthOf(QPointF vector);

inline bool isFinite(QPointF place) {
    return std::isfinite(place.x() + place.y());
}

/// The nearest point of a rectangle.
inline QPointF confined(QPointF place, const QRectF& bounds) {
    return {std::clamp(place.x(), bounds.left(), bounds.right()),
            std::clamp(place.y(), bounds.top(), bounds.bottom())};
}

/// The nearest number from 0 to 1, and 0 for NaN, so that it is safe to scale and round.
inline double withinUnit(double fraction) {
    return fraction > 0 ? std::min(fraction, 1.0) : 0;
}

} // namespace phasescape
