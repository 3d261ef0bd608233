#pragma once

#include "widgets/drawing/geometry.hpp"
#include "widgets/views/compose.hpp"

/// The parts that `compose` assembles.
namespace phasescape {

struct Easel {
    const Answer& answer;
    const Medium& medium;
    const Theme& theme;
    const Stage& stage;
    Drawing& drawing;
    ImageCache& images;

    /// Marks may reach beyond a box, but not beyond a flat plot.
    QRectF bounds() const { return stage.axes().size() == 3 ? QRectF({}, medium.size) : stage.plot(); }
    /// The pixels in a length along the first axis, up to far more than can be seen.
    double pixelsIn(double length) const {
        const double most = 4 * (stage.plot().width() + stage.plot().height());
        return most * withinUnit(length * stage.unit() / most);
    }
};

void drawGrid(const Easel& easel);
void drawFlatAxes(const Easel& easel);
void drawBoxAxes(const Easel& easel);

bool isDrawable(const Layer& layer);
void drawPictures(const Easel& easel);
void drawField(const Easel& easel, const std::shared_ptr<const Field>& field);
void drawGround(const Easel& easel);
/// The colour at a fraction of the way up the scale for a kind of field.
QRgb scaleColour(Field::Kind kind, const Theme& theme, double fraction);
/// The values at the two ends of a field's colour scale.
Interval scaleOf(const Field& field, const std::vector<Axis>& axes);

void drawSpans(const Easel& easel);
void drawCurve(const Easel& easel, const Curve& curve);
/// Where a marker is drawn, unless that is out of bounds.
std::optional<QPointF> centreOf(const Easel& easel, const Marker& marker);
void drawMarker(const Easel& easel, const Marker& marker);
/// Those of the markers, over everything else.
void drawLabels(const Easel& easel);
inline constexpr double ribbonHeight = 18;

/// Draws the caption, legend and colour bar along the top, and returns the height they take.
double drawKey(const Output& output, const Medium& medium, double left, Drawing& drawing);

} // namespace phasescape
