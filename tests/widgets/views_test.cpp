#include "core/base/overloaded.hpp"
#include "widgets/drawing/painter.hpp"
#include "widgets/views/compose.hpp"

#include <QPainter>

#include <gtest/gtest.h>

#include <random>

namespace phasescape {
namespace {

/// Outputs in which any number may be one that a diverging model could give.
class WildOutputs {
public:
    Answer answer() {
        Answer answer{{{.kind = static_cast<ViewKind>(below(6)),
                        .elevation = 90.0 - 30 * below(7),
                        .zoom = below(4) == 0 ? 100 : 1.0}}};
        Output& output = answer.output;
        for (int axis = below(10) == 0 ? below(5) : 2 + below(2); axis > 0; --axis)
            output.axes.push_back({.label = "x", .range = range(), .logarithmic = below(8) == 0});
        for (int style = 0; style < 8; ++style) {
            Curve& curve = output.curves.emplace_back(
                Curve{.style = static_cast<Curve::Style>(style), .label = "curve", .thickness = number()});
            std::generate_n(std::back_inserter(curve.points), below(6), [this] { return point(); });
        }
        for (int shape = 0; shape < 12; ++shape)
            output.markers.push_back({.shape = static_cast<Marker::Shape>(shape),
                                      .at = point(),
                                      .label = "m",
                                      .radius = number(),
                                      .level = number()});
        auto field = std::make_shared<Field>(Field{.kind = static_cast<Field::Kind>(below(4)),
                                                   .width = below(5),
                                                   .height = below(5),
                                                   .x = range(),
                                                   .y = range()});
        std::generate_n(std::back_inserter(field->values), field->width * field->height,
                        [this] { return static_cast<float>(std::clamp(number(), -3e38, 3e38)); });
        field->categories.resize(below(3));
        output.fields = {field};
        output.bands = output.ribbon = {{range(), 0, "span"}};
        if (const int side = below(4); below(2) == 0)
            output.pictures = {
                {.raster =
                     std::make_shared<Raster>(Raster{side, side, 1, std::vector<std::uint8_t>(side * side)}),
                 .opacity = number(),
                 .place = below(2) == 0 ? std::nullopt : std::optional(std::array{range(), range()})}};
        return answer;
    }

    QSizeF size() { return below(3) == 0 ? QSizeF(below(20), below(20)) : QSizeF(160, 120); }

private:
    int below(int count) { return static_cast<int>(random_() % count); }
    double number() {
        constexpr std::array wild{0.0,   1e-320, 1e-200, 1e-12, 1e12, 1e40, 1e300, 1.7e308, Interval::infinity,
                                  gap[0]};
        return below(5) == 0 ? wild[below(wild.size())] * (1 - 2 * below(2)) : below(2001) / 1000.0 - 1;
    }
    Point point() { return {number(), number(), number()}; }
    Interval range() {
        const double from = number();
        return below(2) == 0 ? Interval{-1, 1} : Interval{from, from + number()};
    }

    std::mt19937 random_{11};
};

/// Every coordinate and size in a shape.
std::vector<double> numbersIn(const Shape& shape) {
    std::vector<double> numbers;
    const auto add = [&numbers](const QPolygonF& places) {
        for (const QPointF& place : places)
            numbers.insert(numbers.end(), {place.x(), place.y()});
    };
    std::visit(Overloaded{[&](const shape::Stroke& stroke) {
                              std::ranges::for_each(stroke.lines, add);
                              numbers.push_back(stroke.width);
                          },
                          [&](const shape::Discs& discs) {
                              add(discs.centres);
                              numbers.push_back(discs.radius);
                          },
                          [&](const shape::Boxes& boxes) { std::ranges::for_each(boxes.rectangles, add); },
                          [&](const shape::Text& text) { add(text.bounds()); },
                          [&](const shape::Image& image) { add(image.place); },
                          [&](const shape::Mesh& mesh) {
                              for (const shape::Mesh::Corner& corner : mesh.corners)
                                  add(QList{corner.place});
                          }},
               shape);
    return numbers;
}

TEST(Views, AnyOutputGivesShapesOfAnOrdinarySize) {
    WildOutputs wild;
    QImage image(160, 120, QImage::Format_RGB32);
    for (int trial = 0; trial < 2000; ++trial) {
        ImageCache images;
        const Answer answer = wild.answer();
        const Composition view = compose(answer, {wild.size()}, images);
        for (const Shape& shape : view.drawing.shapes)
            for (const double number : numbersIn(shape))
                ASSERT_LT(std::abs(number), 1e4) << "trial " << trial << ", kind of shape " << shape.index();
        const Point clicked = view.stage.pointAt({70, 50}, view.stage.centre());
        for (std::size_t axis = 0; axis < view.stage.axes().size(); ++axis)
            ASSERT_TRUE(std::isfinite(clicked[axis])) << "trial " << trial;
        if (QPainter painter(&image); trial % 10 == 0)
            paint(painter, view.drawing, 1);
    }
}

TEST(Views, ABarThatIsOffTheScaleFillsThePlot) {
    ImageCache images;
    const Composition view = compose({{{.kind = ViewKind::Chart}},
                                      {.axes = {{}, {}},
                                       .curves = {{.style = Curve::Style::Bars,
                                                   .colour = 0,
                                                   .points = {{0.25, 1e300, 0}, {0.75, 0.5, 0}}}}}},
                                     {.size = {300, 240}, .bare = true}, images);
    const std::vector<QRectF>& bars = std::get<shape::Boxes>(view.drawing.shapes.at(0)).rectangles;
    EXPECT_EQ(bars.at(0).height(), 240);
    EXPECT_EQ(bars.at(1).height(), 120);
}

} // namespace
} // namespace phasescape
