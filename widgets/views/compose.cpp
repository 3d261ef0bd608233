#include "widgets/views/parts.hpp"

namespace phasescape {
namespace {

/// The width over the height that a picture or sketch must keep.
std::optional<double> proportionsOf(const Answer& answer) {
    const Output& output = answer.output;
    if (!output.pictures.empty() && isDrawable(output.pictures[0]) && !output.pictures[0].place)
        return static_cast<double>(output.pictures[0].raster->width) / output.pictures[0].raster->height;
    if (answer.query.view.kind != ViewKind::Picture && answer.query.view.kind != ViewKind::Sketch)
        return std::nullopt;
    const std::vector<Axis> axes = drawableAxes(output);
    return std::clamp(std::abs(axes[0].range.length() / axes[1].range.length()), 1e-6, 1e6);
}

/// Such a cloud traces what the dots in the regions stand for, and they would hide it.
bool hasCloudOverRegions(const Output& output) {
    return std::ranges::count(output.fields, Field::Kind::Categories, &Field::kind) > 0 &&
           std::ranges::count(output.fields, Field::Kind::Counts, &Field::kind) > 0;
}

} // namespace

Composition compose(const Answer& answer, const Medium& medium, ImageCache& images) {
    const Output& output = answer.output;
    Drawing drawing{medium.size, medium.theme->paper, {}};
    Drawing key = drawing;
    const bool inBox = output.axes.size() >= 3;
    QRectF plot = medium.bare ? QRectF({}, medium.size) : plotAreaOf(answer.query.view, medium.size);
    if (!medium.bare) {
        const double extra = drawKey(output, medium, inBox ? 10 : std::max(10.0, plot.left()), key) -
                             stripHeight + (output.ribbon.empty() ? 0 : ribbonHeight + 3);
        plot.setTop(std::min(plot.top() + (inBox ? 0 : extra), plot.bottom() - 8));
    }
    if (output.axes.size() < 2)
        return {key, {}};

    const std::optional<double> proportions = proportionsOf(answer);
    if (proportions) {
        const QSizeF fitted = QSizeF(*proportions, 1).scaled(plot.size(), Qt::KeepAspectRatio);
        const QPointF corner = plot.center() - QPointF(fitted.width(), fitted.height()) / 2;
        plot =
            QRectF(corner.toPoint(), fitted.toSize().expandedTo({1, 1})); // Whole pixels keep a picture sharp.
    }
    const Stage stage(answer, plot);
    const Easel easel{answer, medium, *medium.theme, stage, drawing, images};
    const bool flatAxes = !inBox && !proportions && !medium.bare;

    if (inBox && !medium.bare)
        drawBoxAxes(easel);
    if (flatAxes)
        drawGrid(easel);
    drawSpans(easel);
    drawPictures(easel);
    for (const auto& field : output.fields)
        if (isDrawable(*field))
            field->kind == Field::Kind::Height ? drawGround(easel) : drawField(easel, field);
    for (const Curve& curve : output.curves)
        if (curve.style != Curve::Style::Dots || !hasCloudOverRegions(output))
            drawCurve(easel, curve);
    if (flatAxes)
        drawFlatAxes(easel);
    for (const Marker& marker : output.markers)
        drawMarker(easel, marker);
    if (!medium.bare)
        drawLabels(easel);
    std::ranges::move(key.shapes, std::back_inserter(drawing.shapes));
    images.endFrame();
    return {std::move(drawing), stage};
}

} // namespace phasescape
