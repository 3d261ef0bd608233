#include "widgets/drawing/geometry.hpp"
#include "widgets/drawing/ticks.hpp"
#include "widgets/views/parts.hpp"

namespace phasescape {
namespace {

/// One variable: the ground is shaded under a curve.
void drawProfile(const Easel& easel) {
    const Field& ground = *easel.stage.ground();
    const QRectF& plot = easel.stage.plot();
    Curve outline;
    shape::Mesh earth;
    const QRgb shade = easel.theme.faded(easel.theme.colour(0), 0.14).rgb();
    const QRgb depths = easel.theme.faded(easel.theme.colour(0), 0.05).rgb();
    std::optional<QPointF> before;
    for (int i = 0; i < ground.width; ++i) {
        outline.points.push_back({ground.xAt(i), 0, 0});
        QPointF top = easel.stage.place(outline.points.back());
        top.setY(std::clamp(top.y(), plot.top(), plot.bottom()));
        const auto corner = [&](QPointF place) {
            return shape::Mesh::Corner{place,
                                       blend(shade, depths, (place.y() - plot.top()) / plot.height()).rgb()};
        };
        const bool drawable = std::isfinite(top.y()) && top.x() >= plot.left() && top.x() <= plot.right();
        if (before && drawable)
            earth.corners.insert(earth.corners.end(),
                                 {corner(*before), corner(top), corner({top.x(), plot.bottom()}),
                                  corner(*before), corner({top.x(), plot.bottom()}),
                                  corner({before->x(), plot.bottom()})});
        before = drawable ? std::optional(top) : std::nullopt;
    }
    easel.drawing.add(std::move(earth));
    drawCurve(easel, outline);
}

/// Two variables: a lit surface with contours, cut off level at the top of the height axis.
class Surface {
public:
    explicit Surface(const Easel& easel)
        : easel_(easel), stage_(easel.stage), ground_(*stage_.ground()), heights_(stage_.axes()[2].range),
          levels_(ticksOf(heights_, 18)) {
        for (int row = 0; row < ground_.height; ++row)
            for (int column = 0; column < ground_.width; ++column)
                nodes_.push_back(
                    {{ground_.xAt(column), ground_.yAt(row), ground_.at(column, row)}, lightAt(column, row)});
    }

    void draw() {
        // In a parallel projection, sweeping a grid from its far corner paints hidden cells first.
        const Point towards = stage_.projection().towardsViewer();
        for (int j = 0; j + 1 < ground_.height; ++j)
            for (int i = 0; i + 1 < ground_.width; ++i) {
                const int row = towards[1] >= 0 ? j : ground_.height - 2 - j;
                const int column = towards[0] >= 0 ? i : ground_.width - 2 - i;
                const Node* corner = &nodes_[static_cast<std::size_t>(row) * ground_.width + column];
                addTriangle({corner[0], corner[1], corner[ground_.width + 1]});
                addTriangle({corner[0], corner[ground_.width + 1], corner[ground_.width]});
            }
        for (int i = 0; i + 1 < ground_.width; ++i)
            for (const std::size_t first : {std::size_t{0}, nodes_.size() - ground_.width})
                addLine(rim_, nodes_[first + i], nodes_[first + i + 1]);
        for (std::size_t first = 0; first + ground_.width < nodes_.size(); first += ground_.width)
            for (const int column : {0, ground_.width - 1})
                addLine(rim_, nodes_[first + column], nodes_[first + column + ground_.width]);
        easel_.drawing.add(std::move(mesh_));
        easel_.drawing.add(shape::Stroke{std::move(contours_), QColor(255, 255, 255, 90), 0.8});
        easel_.drawing.add(shape::Stroke{
            std::move(rim_), blend(scaleColour(Field::Kind::Height, easel_.theme, 0.6), Qt::black, 0.4), 1.1});
    }

private:
    struct Node {
        Point at;
        double light;
    };

    /// From a lamp above the viewer's left shoulder.
    double lightAt(int column, int row) const {
        const auto height = [&](int i, int j) {
            return ground_.at(std::clamp(i, 0, ground_.width - 1), std::clamp(j, 0, ground_.height - 1));
        };
        const double stretch = Projection::heightOf(easel_.answer.query.view) / heights_.length() / 2;
        const double slopeX = (height(column + 1, row) - height(column - 1, row)) * stretch * ground_.width;
        const double slopeY = (height(column, row + 1) - height(column, row - 1)) * stretch * ground_.height;
        const double facing =
            (0.8 - slopeX * lamp_.x() - slopeY * lamp_.y()) / std::sqrt(1 + slopeX * slopeX + slopeY * slopeY);
        return std::isfinite(facing) ? 0.74 + 0.36 * facing : 0.74;
    }

    static Node between(const Node& a, const Node& b, double level) {
        const double f = (level - a.at[2]) / (b.at[2] - a.at[2]);
        return {{a.at[0] + f * (b.at[0] - a.at[0]), a.at[1] + f * (b.at[1] - a.at[1]), level},
                a.light + f * (b.light - a.light)};
    }

    void addTriangle(std::array<Node, 3> nodes) {
        if (!std::isfinite(nodes[0].at[2] + nodes[1].at[2] + nodes[2].at[2]))
            return;
        std::ranges::sort(nodes, {}, [](const Node& node) { return node.at[2]; });
        const Node& low = nodes[0];
        const Node& middle = nodes[1];
        const Node& high = nodes[2];
        const auto cut = [&](double level) {
            return std::pair{between(low, high, level),
                             level < middle.at[2] ? between(low, middle, level) : between(middle, high, level)};
        };
        if (low.at[2] >= heights_.to)
            return;
        if (high.at[2] <= heights_.to) {
            addFace({low, middle, high});
        } else {
            const auto [onLongSide, onShortSide] = cut(heights_.to);
            addFace({low, onShortSide, onLongSide});
            if (middle.at[2] < heights_.to)
                addFace({low, middle, onShortSide});
            addLine(rim_, onLongSide, onShortSide);
        }
        for (const Tick& level : levels_)
            if (level.value > low.at[2] && level.value < high.at[2]) {
                const auto [from, to] = cut(level.value);
                addLine(contours_, from, to);
            }
    }

    void addFace(const std::array<Node, 3>& nodes) {
        std::array<shape::Mesh::Corner, 3> corners{};
        for (std::size_t i = 0; i < 3; ++i) {
            const QRgb base =
                scaleColour(Field::Kind::Height, easel_.theme, heights_.fractionOf(nodes[i].at[2]));
            const auto lit = [&](int channel) {
                return std::min(255, static_cast<int>(channel * nodes[i].light));
            };
            corners[i] = {stage_.project(nodes[i].at),
                          qRgb(lit(qRed(base)), lit(qGreen(base)), lit(qBlue(base)))};
        }
        // Faces that hang over the edge of a zoomed view are folded onto it.
        if (std::ranges::all_of(corners, isFinite, &shape::Mesh::Corner::place))
            for (const shape::Mesh::Corner& corner : corners)
                mesh_.corners.push_back({confined(corner.place, easel_.bounds()), corner.colour});
    }

    void addLine(std::vector<QPolygonF>& lines, const Node& from, const Node& to) const {
        const QPointF start = stage_.project(from.at);
        const QPointF end = stage_.project(to.at);
        if (isFinite(start + end) && easel_.bounds().contains(start) && easel_.bounds().contains(end) &&
            stage_.isVisible(
                {(from.at[0] + to.at[0]) / 2, (from.at[1] + to.at[1]) / 2, std::max(from.at[2], to.at[2])}))
            lines.push_back(QPolygonF({start, end}));
    }

    const Easel& easel_;
    const Stage& stage_;
    const Field& ground_;
    Interval heights_;
    std::vector<Tick> levels_;
    QPointF lamp_ = QTransform().rotate(-easel_.answer.query.view.azimuth).map(QPointF(-0.45, -0.4));
    std::vector<Node> nodes_;
    shape::Mesh mesh_;
    std::vector<QPolygonF> contours_;
    std::vector<QPolygonF> rim_;
};

} // namespace

void drawGround(const Easel& easel) {
    if (easel.stage.axes().size() == 3)
        Surface(easel).draw();
    else
        drawProfile(easel);
}

} // namespace phasescape
