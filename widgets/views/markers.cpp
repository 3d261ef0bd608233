#include "widgets/drawing/geometry.hpp"
#include "widgets/views/parts.hpp"

namespace phasescape {
namespace {

void addDisc(const Easel& easel, QPointF centre, double radius, const QColor& colour) {
    easel.drawing.add(shape::Discs{QPolygonF({centre}), radius, colour});
}

void drawBall(const Easel& easel, QPointF centre, const QColor& colour, bool hidden) {
    const bool rolls = easel.stage.ground() != nullptr;
    const double radius = rolls ? 8.5 : 5.5;
    if (rolls)
        centre.ry() -= easel.stage.axes().size() == 2 ? radius + 1 : 0.6 * radius;
    if (hidden)
        return easel.drawing.add(shape::Stroke{{circle(centre, radius)}, colour, 2});
    addDisc(easel, centre, radius + 1.4,
            rolls && easel.stage.axes().size() == 3 ? QColor(Qt::white) : easel.theme.paper);
    constexpr int shades = 6;
    for (int shade = 0; shade < (rolls ? shades : 1); ++shade) {
        const double inward = static_cast<double>(shade) / shades;
        addDisc(easel, centre - inward * radius * QPointF(0.38, 0.45), radius * (1 - inward),
                blend(colour, Qt::white, inward * inward));
    }
}

void drawTarget(const Easel& easel, QPointF centre, double radius) {
    const std::vector<QPolygonF> ring = clipped(circle(centre, radius), easel.bounds());
    const std::vector cross{QPolygonF({centre - QPointF(7, 0), centre + QPointF(7, 0)}),
                            QPolygonF({centre - QPointF(0, 7), centre + QPointF(0, 7)})};
    const QColor dark(0x1f242c);
    easel.drawing.add(shape::Stroke{ring, dark, 2.2});
    easel.drawing.add(shape::Stroke{ring, Qt::white, 1});
    easel.drawing.add(shape::Stroke{cross, dark, 4});
    easel.drawing.add(shape::Stroke{cross, Qt::white, 1.8});
}

void drawCursor(const Easel& easel, double x) {
    const QRectF& plot = easel.stage.plot();
    const std::vector line{QPolygonF{QPointF(x, plot.top()), QPointF(x, plot.bottom())}};
    if (!easel.answer.output.fields.empty())
        easel.drawing.add(shape::Stroke{line, easel.theme.paper, 2.8});
    easel.drawing.add(shape::Stroke{line, easel.theme.muted, 1.2});
    addDisc(easel, {x, plot.top()}, 4, easel.theme.muted);
}

QColor readableOn(const QColor& ground) {
    return qGray(ground.rgb()) > 140 ? QColor(0x15181d) : QColor(Qt::white);
}

void drawTag(const Easel& easel, QPointF centre, const Marker& marker) {
    if (easel.medium.bare)
        return;
    const shape::Text text{QString::fromStdString(marker.label), centre, Qt::AlignCenter,
                           easel.theme.colour(marker.colour)};
    easel.drawing.add(shape::Boxes{{text.bounds().adjusted(-2, 0, 2, 0)}, easel.theme.paper});
    easel.drawing.add(text);
}

/// A node or a block. Its label shrinks to fit, and is left out where it could not be read.
void drawHolder(const Easel& easel, QPointF centre, const Marker& marker) {
    const double radius = easel.pixelsIn(marker.radius);
    const double rim = std::min(1.5, radius / 4);
    const QColor colour = easel.theme.colour(marker.colour);
    const QColor fill = easel.theme.faded(colour, marker.level);
    shape::Text text{QString::fromStdString(marker.label), centre, Qt::AlignCenter, readableOn(fill), 13, true};
    const bool isRound = marker.shape == Marker::Shape::Node;
    text.size = std::min(text.size, static_cast<int>(1.35 * radius));
    while (isRound && text.size > 8 && text.bounds().width() > 2 * radius - 5)
        --text.size;
    const bool isLabelled = !marker.label.empty() && text.size >= 7;
    if (isRound) {
        addDisc(easel, centre, radius, colour);
        addDisc(easel, centre, radius - rim, fill);
    } else {
        const QPointF half(std::max(radius, isLabelled ? text.bounds().width() / 2 + 3 : 0), radius);
        const QRectF box(centre - half, centre + half);
        easel.drawing.add(shape::Boxes{{box}, colour});
        easel.drawing.add(shape::Boxes{{box.adjusted(rim, rim, -rim, -rim)}, fill});
    }
    if (isLabelled)
        easel.drawing.add(std::move(text));
}

void drawNote(const Easel& easel, const Marker& marker, QPointF centre) {
    if (marker.label.empty() || easel.medium.bare)
        return;
    shape::Text text{QString::fromStdString(marker.label), centre, Qt::AlignCenter, easel.theme.ink, 13, true};
    const QRectF room = easel.bounds().adjusted(7, 4, -7, -4);
    text.anchor.rx() -= std::max(0.0, text.bounds().right() - room.right());
    text.anchor.rx() += std::max(0.0, room.left() - text.bounds().left());
    easel.drawing.add(shape::Boxes{{text.bounds().adjusted(-6, -3, 6, 3)}, easel.theme.muted});
    easel.drawing.add(shape::Boxes{{text.bounds().adjusted(-5, -2, 5, 2)}, easel.theme.paper});
    easel.drawing.add(text);
}

} // namespace

std::optional<QPointF> centreOf(const Easel& easel, const Marker& marker) {
    const Stage& stage = easel.stage;
    Point at = stage.draped(marker.at);
    if (marker.shape == Marker::Shape::Cursor)
        at[1] = stage.centre()[1];
    if (stage.ground() != nullptr)
        at[stage.axes().size() - 1] = std::min(at[stage.axes().size() - 1], stage.axes().back().range.to);
    const QPointF centre = stage.project(at);
    if (!isFinite(centre) || !easel.bounds().adjusted(-1, -1, 1, 1).contains(centre))
        return std::nullopt;
    return centre;
}

void drawMarker(const Easel& easel, const Marker& marker) {
    const std::optional<QPointF> place = centreOf(easel, marker);
    if (!place)
        return;
    const QPointF centre = *place;
    const Stage& stage = easel.stage;
    const Theme& theme = easel.theme;
    const QColor colour = theme.colour(marker.colour);
    switch (marker.shape) {
    case Marker::Shape::Ball: drawBall(easel, centre, colour, !stage.isVisible(stage.draped(marker.at))); break;
    case Marker::Shape::Target: drawTarget(easel, centre, easel.pixelsIn(marker.radius)); break;
    case Marker::Shape::Cursor: drawCursor(easel, centre.x()); break;
    case Marker::Shape::Numbered:
        addDisc(easel, centre, 11.3, Qt::white);
        addDisc(easel, centre, 10, colour);
        return easel.drawing.add(shape::Text{QString::fromStdString(marker.label), centre, Qt::AlignCenter,
                                             readableOn(colour), marker.label.size() > 2 ? 8 : 11, true});
    case Marker::Shape::Text:
        if (!easel.medium.bare)
            easel.drawing.add(
                shape::Text{QString::fromStdString(marker.label), centre, Qt::AlignCenter, colour});
        return;
    case Marker::Shape::Note: return drawNote(easel, marker, centre);
    case Marker::Shape::Tag: return drawTag(easel, centre, marker);
    case Marker::Shape::Node:
    case Marker::Shape::Block: return drawHolder(easel, centre, marker);
    case Marker::Shape::Filled:
    case Marker::Shape::Hollow:
    case Marker::Shape::Saddle:
        addDisc(easel, centre, 5.4, theme.paper);
        addDisc(easel, centre, 4.3, colour);
        if (marker.shape != Marker::Shape::Filled)
            addDisc(easel, centre, 2.9, theme.paper);
        if (marker.shape == Marker::Shape::Saddle)
            easel.drawing.add(
                shape::Stroke{{QPolygonF({centre - QPointF(2.3, 2.3), centre + QPointF(2.3, 2.3)}),
                               QPolygonF({centre - QPointF(2.3, -2.3), centre + QPointF(2.3, -2.3)})},
                              colour,
                              1.1});
        break;
    }
}

void drawSpans(const Easel& easel) {
    const QRectF& plot = easel.stage.plot();
    const auto boxOf = [&](const Span& span, double top, double height) {
        const auto edge = [&](double value) {
            return plot.left() + plot.width() * withinUnit(easel.stage.projection()({value, 0, 0})[0]);
        };
        return QRectF(edge(span.range.from), top, edge(span.range.to) - edge(span.range.from), height);
    };
    for (const Span& band : easel.answer.output.bands) {
        const QRectF box = boxOf(band, plot.top(), plot.height());
        easel.drawing.add(shape::Boxes{{box}, easel.theme.faded(easel.theme.colour(band.colour), 0.16)});
        const shape::Text text{QString::fromStdString(band.label), box.topRight() + QPointF(5, 3),
                               Qt::AlignLeft | Qt::AlignTop, easel.theme.muted};
        if (plot.contains(text.bounds()) && !easel.medium.bare)
            easel.drawing.add(text);
    }

    std::map<int, shape::Boxes> stripes;
    std::vector<shape::Text> names;
    for (const Span& span : easel.answer.output.ribbon) {
        const QRectF box = boxOf(span, plot.top() - ribbonHeight - 3, ribbonHeight);
        const QColor colour = easel.theme.colour(span.colour);
        stripes.try_emplace(span.colour, shape::Boxes{{}, colour}).first->second.rectangles.push_back(box);
        const shape::Text name{
            QString::fromStdString(span.label), box.center(), Qt::AlignCenter, readableOn(colour), 11, true};
        if (box.width() > 10 && name.bounds().width() + 5 < box.width())
            names.push_back(name);
    }
    for (auto& [colour, boxes] : stripes)
        easel.drawing.add(std::move(boxes));
    std::ranges::move(names, std::back_inserter(easel.drawing.shapes));
}

} // namespace phasescape
