#pragma once

#include <QColor>
#include <QImage>
#include <QPolygonF>

#include <variant>
#include <vector>

namespace phasescape {

/// The few shapes that every view is made of, in logical pixels with y downward. They are finite and already
/// clipped to their axes, so that no painter has to do either.
namespace shape {

/// Lines with round ends and joins.
struct Stroke {
    std::vector<QPolygonF> lines;
    QColor colour;
    double width = 1;
    bool dashed = false;
    bool isSeries = false; ///< The data of a chart, which Qt Charts draws on screen.

    static constexpr double dash = 4; ///< In widths, before the ends are rounded.
    static constexpr double space = 3.5;
};

struct Discs {
    QPolygonF centres;
    double radius = 1;
    QColor colour;
};

struct Boxes {
    std::vector<QRectF> rectangles;
    QColor colour;
};

struct Text {
    QString text;
    QPointF anchor;
    Qt::Alignment alignment = Qt::AlignCenter; ///< The side of the text that lies on the anchor.
    QColor colour;
    int size = 11;
    bool bold = false;
    bool upright = false; ///< Reads from bottom to top.

    QRectF bounds() const;
};

struct Image {
    QImage pixels;
    QRectF place;
    double opacity = 1;
};

/// Smoothly shaded triangles, three corners each, painted in order.
struct Mesh {
    struct Corner {
        QPointF place;
        QRgb colour;
    };
    std::vector<Corner> corners;
};

} // namespace shape

using Shape = std::variant<shape::Stroke, shape::Discs, shape::Boxes, shape::Text, shape::Image, shape::Mesh>;

/// What a view looks like, in a form that OpenGL and QPainter paint alike.
struct Drawing {
    QSizeF size;
    QColor background;
    std::vector<Shape> shapes;

    void add(Shape shape) { shapes.push_back(std::move(shape)); }
};

} // namespace phasescape
