#include "widgets/drawing/geometry.hpp"
#include "widgets/views/parts.hpp"

#include <span>

namespace phasescape {
namespace {

QPolygonF placesOf(const Easel& easel, std::span<const Point> points) {
    QPolygonF places;
    places.reserve(static_cast<qsizetype>(points.size()));
    for (const Point& point : points) {
        const Point draped = easel.stage.draped(point);
        places << easel.stage.project(easel.stage.isVisible(draped) ? draped : gap);
    }
    return places;
}

std::vector<QPolygonF> linesOf(const Easel& easel, std::span<const Point> points) {
    std::vector<QPolygonF> lines = clipped(placesOf(easel, points), easel.bounds());
    const double pixel = 1 / std::min(easel.medium.pixelRatio, 2.0);
    for (QPolygonF& line : lines) {
        const bool crowded =
            static_cast<double>(line.size()) * pixel > 2 * (line.back().x() - line.front().x());
        line =
            simplified(easel.answer.query.view.kind == ViewKind::Chart && crowded ? thinned(line, pixel) : line,
                       0.12 * pixel);
    }
    return lines;
}

/// Lines on a picture, a colour map or a surface need a contrasting edge to be seen on any colour.
bool needsHalo(const Easel& easel) {
    const auto isColourMap = [](const auto& field) { return field->kind == Field::Kind::Scalar; };
    return !easel.answer.output.pictures.empty() ||
           std::ranges::any_of(easel.answer.output.fields, isColourMap) ||
           (easel.stage.ground() != nullptr && easel.stage.axes().size() == 3);
}

void drawLine(const Easel& easel, const Curve& curve, double width) {
    shape::Stroke stroke{linesOf(easel, curve.points), easel.theme.colour(curve.colour), width,
                         curve.style == Curve::Style::Dashed, easel.answer.query.view.kind == ViewKind::Chart};
    // A noisy series would merge into a band at full width.
    double travel = 0;
    for (const QPolygonF& line : stroke.lines)
        for (qsizetype i = 1; i < line.size(); ++i)
            travel += std::abs(line[i].y() - line[i - 1].y());
    if (stroke.isSeries && travel > 7 * easel.stage.plot().width())
        stroke.width = 1;
    if (needsHalo(easel) && curve.colour == colour::ink) {
        easel.drawing.add(shape::Stroke{stroke.lines, QColor(0x1f242c), width + 1.6});
        stroke.colour = Qt::white;
    }
    easel.drawing.add(std::move(stroke));
}

void drawTrail(const Easel& easel, const Curve& curve) {
    constexpr std::size_t parts = 10;
    const std::size_t last = curve.points.size() - 1;
    for (std::size_t part = 0; part < parts && !curve.points.empty(); ++part) {
        const double age = static_cast<double>(part + 1) / parts;
        const std::size_t first = last * part / parts;
        const QColor colour = needsHalo(easel)
                                  ? QColor(Qt::white)
                                  : easel.theme.faded(easel.theme.colour(curve.colour), 0.25 + 0.75 * age);
        easel.drawing.add(shape::Stroke{
            linesOf(easel, std::span(curve.points).subspan(first, last * (part + 1) / parts - first + 1)),
            colour, 0.6 + 1.8 * age});
    }
}

void drawArrows(const Easel& easel, const Curve& curve) {
    if (easel.medium.bare)
        return;
    const double weight = curve.thickness > 1 ? std::min(curve.thickness, 10.0) : 1;
    const bool onColour = !easel.answer.output.fields.empty() && curve.colour == colour::faint;
    shape::Stroke stroke{clipped(placesOf(easel, curve.points), easel.bounds()),
                         needsHalo(easel) ? QColor(Qt::white)
                         : onColour       ? blend(easel.theme.faint, easel.theme.muted, 0.6)
                                          : easel.theme.colour(curve.colour),
                         weight};
    for (std::size_t i = 0, shafts = stroke.lines.size(); i < shafts; ++i) {
        const QPolygonF shaft = stroke.lines[i];
        const QPointF tip = shaft.back();
        const QPointF last = tip - shaft[shaft.size() - 2];
        const double size = std::min(4.5 * weight, 0.4 * lengthOf(tip - shaft.front()));
        const QPointF back = -last * (size / std::max(lengthOf(last), 1e-9));
        const QPointF side(-0.55 * back.y(), 0.55 * back.x());
        stroke.lines[i] = simplified(shaft, 0.3);
        stroke.lines.push_back(QPolygonF({tip + back + side, tip, tip + back - side}));
    }
    easel.drawing.add(std::move(stroke));
}

void drawDots(const Easel& easel, const Curve& curve) {
    const bool onProfile = easel.stage.ground() != nullptr && easel.stage.axes().size() == 2;
    shape::Discs dots{{},
                      onProfile                    ? 2.4
                      : curve.points.size() > 4000 ? 0.8
                                                   : 1.4,
                      needsHalo(easel) ? QColor(Qt::white) : easel.theme.colour(curve.colour)};
    dots.colour.setAlphaF(onProfile ? 0.45F : 0.75F);
    const QPolygonF places = placesOf(easel, curve.points);
    for (qsizetype i = 0; i < places.size(); ++i)
        if (easel.bounds().contains(places[i]) && isFinite(places[i]))
            // On a profile they are heaped a little, or a crowd would look like one particle.
            dots.centres << places[i] - QPointF(0, onProfile ? 3.5 + static_cast<double>(i * 7 % 11) : 0);
    easel.drawing.add(std::move(dots));
}

void drawBars(const Easel& easel, const Curve& curve) {
    if (curve.points.size() < 2)
        return;
    const double half = std::max(0.5, easel.pixelsIn(curve.points[1][0] - curve.points[0][0]) / 2 - 0.4);
    shape::Boxes bars{{}, easel.theme.faded(easel.theme.colour(curve.colour), 0.55)};
    for (const Point& point : curve.points) {
        const QPointF top = easel.stage.project(point) - QPointF(half, 0);
        const QPointF foot = easel.stage.project({point[0], 0, 0}) + QPointF(half, 0);
        const QRectF bar =
            QRectF(confined(top, easel.stage.plot()), confined(foot, easel.stage.plot())).normalized();
        if (bar.width() > 0 && bar.height() > 0)
            bars.rectangles.push_back(bar);
    }
    easel.drawing.add(std::move(bars));
}

} // namespace

void drawCurve(const Easel& easel, const Curve& curve) {
    switch (curve.style) {
    case Curve::Style::Line: return drawLine(easel, curve, 1.9);
    case Curve::Style::Dashed: return drawLine(easel, curve, 1.3);
    case Curve::Style::Thin: return drawLine(easel, curve, 1);
    case Curve::Style::Limb: return drawLine(easel, curve, std::max(0.2, easel.pixelsIn(curve.thickness)));
    case Curve::Style::Trail: return drawTrail(easel, curve);
    case Curve::Style::Arrows: return drawArrows(easel, curve);
    case Curve::Style::Dots: return drawDots(easel, curve);
    case Curve::Style::Bars: return drawBars(easel, curve);
    }
}

} // namespace phasescape
