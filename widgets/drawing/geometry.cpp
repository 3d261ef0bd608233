#include "widgets/drawing/geometry.hpp"

#include <numbers>

namespace phasescape {
namespace {

/// Douglas and Peucker's method: appends what is needed after `first`, up to and including `last`.
void simplify(const QPointF* first, const QPointF* last, double tolerance, QPolygonF& kept) {
    const QPointF chord = *last - *first;
    const double perSquare = 1 / (QPointF::dotProduct(chord, chord) + 1e-30);
    const QPointF* farthest = nullptr;
    double largest = tolerance * tolerance;
    for (const QPointF* point = first + 1; point < last; ++point) {
        const QPointF offset = *point - *first;
        const QPointF miss =
            offset - chord * std::clamp(QPointF::dotProduct(offset, chord) * perSquare, 0.0, 1.0);
        if (const double square = QPointF::dotProduct(miss, miss); square > largest) {
            largest = square;
            farthest = point;
        }
    }
    if (farthest == nullptr)
        return kept.append(*last);
    simplify(first, farthest, tolerance, kept);
    simplify(farthest, last, tolerance, kept);
}

} // namespace

double lengthOf(QPointF vector) {
    return std::sqrt(QPointF::dotProduct(vector, vector));
}

std::vector<QPolygonF> clipped(const QPolygonF& line, const QRectF& bounds) {
    std::vector<QPolygonF> parts;
    bool connected = false;
    for (qsizetype i = 1; i < line.size(); ++i) {
        // Liang and Barsky's method: narrow the stretch of the segment that is inside each edge in turn.
        const QPointF from = line[i - 1];
        const QPointF step = line[i] - from;
        double enter = 0;
        double leave = isFinite(step) ? 1 : -1;
        const auto limit = [&](double start, double change, double low, double high) {
            if (start >= low && start <= high && start + change >= low && start + change <= high)
                return;
            const double a = (low - start) / change;
            const double b = (high - start) / change;
            enter = std::max(enter, std::min(a, b));
            leave = std::min(leave, std::max(a, b));
        };
        limit(from.x(), step.x(), bounds.left(), bounds.right());
        limit(from.y(), step.y(), bounds.top(), bounds.bottom());
        // Rounding can leave the ends of an enormous segment outside.
        const auto at = [&](double fraction) { return confined(from + fraction * step, bounds); };
        if (enter < leave) {
            if (!connected || enter > 0)
                parts.emplace_back().append(at(enter));
            parts.back().append(at(leave));
        }
        connected = enter < leave && leave == 1;
    }
    return parts;
}

QPolygonF simplified(const QPolygonF& line, double tolerance) {
    constexpr qsizetype part = 128; // Keeps the cost linear on spirals.
    QPolygonF kept = line.first(std::min<qsizetype>(1, line.size()));
    for (qsizetype first = 0; first + 1 < line.size(); first += part)
        simplify(&line[first], &line[std::min(first + part, line.size() - 1)], tolerance, kept);
    return kept;
}

QPolygonF thinned(const QPolygonF& line, double columnWidth) {
    QPolygonF kept;
    for (auto first = line.begin(); first != line.end();) {
        const double edge = (std::floor(first->x() / columnWidth) + 1) * columnWidth;
        const auto end =
            std::find_if(first + 1, line.end(), [edge](QPointF point) { return point.x() >= edge; });
        const auto [low, high] =
            std::minmax_element(first, end, [](QPointF a, QPointF b) { return a.y() < b.y(); });
        kept.append(*std::min(low, high));
        if (low != high)
            kept.append(*std::max(low, high));
        first = end;
    }
    return kept;
}

std::vector<QPolygonF> dashed(const QPolygonF& line, double dash, double space) {
    std::vector<QPolygonF> dashes{line.first(1)};
    bool penDown = true;
    double left = dash;
    for (qsizetype i = 1; i < line.size(); ++i) {
        const double length = lengthOf(line[i] - line[i - 1]);
        for (; left < length; left += penDown ? dash : space) {
            penDown = !penDown;
            (penDown ? dashes.emplace_back() : dashes.back())
                .append(line[i - 1] + (line[i] - line[i - 1]) * (left / length));
        }
        left -= length;
        if (penDown)
            dashes.back().append(line[i]);
    }
    return dashes;
}

QPolygonF circle(QPointF centre, double radius) {
    const int sides = radius < 12 ? 20 : 64;
    QPolygonF ring;
    for (int i = 0; i <= sides; ++i) {
        const double angle = 2 * std::numbers::pi * i / sides;
        ring.append(centre + radius * QPointF(std::cos(angle), std::sin(angle)));
    }
    return ring;
}

} // namespace phasescape
