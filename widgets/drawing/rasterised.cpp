#include "widgets/drawing/rasterised.hpp"

#include "widgets/drawing/painter.hpp"

#include <QPainter>

namespace phasescape {
namespace {

void fillTriangle(QImage& image, std::span<const shape::Mesh::Corner, 3> corners, const QTransform& toPixels) {
    const std::array at{toPixels.map(corners[0].place), toPixels.map(corners[1].place),
                        toPixels.map(corners[2].place)};
    const auto cross = [](QPointF a, QPointF b) { return a.x() * b.y() - a.y() * b.x(); };
    const double area = cross(at[1] - at[0], at[2] - at[0]);
    if (std::abs(area) < 1e-9)
        return;
    const auto [left, right] = std::minmax({at[0].x(), at[1].x(), at[2].x()});
    const auto [top, bottom] = std::minmax({at[0].y(), at[1].y(), at[2].y()});
    const QRect box = QRectF(QPointF(left, top), QPointF(right, bottom)).toAlignedRect() & image.rect();
    // The weights of the first two corners change by the same amount from each pixel to the next.
    const double firstStep = (at[1].y() - at[2].y()) / area;
    const double secondStep = (at[2].y() - at[0].y()) / area;
    const auto channels = [&](int corner) {
        const QRgb colour = corners[corner].colour;
        return std::array<double, 3>{1.0 * qRed(colour), 1.0 * qGreen(colour), 1.0 * qBlue(colour)};
    };
    const std::array colours{channels(0), channels(1), channels(2)};
    for (int y = box.top(); y <= box.bottom(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        const QPointF start(box.left() + 0.5, y + 0.5);
        double first = cross(at[1] - start, at[2] - start) / area;
        double second = cross(at[2] - start, at[0] - start) / area;
        for (int x = box.left(); x <= box.right(); ++x, first += firstStep, second += secondStep) {
            const double third = 1 - first - second;
            if (first < -1e-9 || second < -1e-9 || third < -1e-9)
                continue;
            const auto channel = [&](int i) {
                return qRound(first * colours[0][i] + second * colours[1][i] + third * colours[2][i]);
            };
            row[x] = qRgb(channel(0), channel(1), channel(2));
        }
    }
}

/// A clear image that covers `bounds` with whole pixels, and the way from places to those.
std::pair<shape::Image, QTransform> groundFor(const QRectF& bounds, double resolution) {
    const QRect pixels = QRectF(bounds.topLeft() * resolution, bounds.size() * resolution).toAlignedRect();
    shape::Image ground{QImage(pixels.size(), QImage::Format_ARGB32_Premultiplied),
                        {QPointF(pixels.topLeft()) / resolution, QSizeF(pixels.size()) / resolution}};
    ground.pixels.fill(Qt::transparent);
    return {std::move(ground), QTransform(resolution, 0, 0, resolution, -pixels.left(), -pixels.top())};
}

} // namespace

shape::Image rasterised(const shape::Mesh& mesh, double resolution) {
    QPolygonF places;
    for (const shape::Mesh::Corner& corner : mesh.corners)
        places << corner.place;
    auto [image, toPixels] = groundFor(places.boundingRect(), resolution);
    for (std::size_t i = 0; i + 2 < mesh.corners.size(); i += 3)
        fillTriangle(image.pixels, std::span(mesh.corners).subspan(i).first<3>(), toPixels);
    return std::move(image);
}

shape::Image rasterised(const shape::Discs& discs, double resolution) {
    const double reach = discs.radius + 1;
    auto [image, toPixels] =
        groundFor(discs.centres.boundingRect().adjusted(-reach, -reach, reach, reach), resolution);
    QPainter painter(&image.pixels);
    painter.setTransform(toPixels);
    paint(painter, std::array{Shape(discs)}, resolution);
    painter.end();
    return std::move(image);
}

} // namespace phasescape
