#include "core/imaging/colour_map.hpp"
#include "widgets/views/parts.hpp"

#include <QTransform>
#include <QtMath>

namespace phasescape {
namespace {

QRectF placeOf(const Stage& stage, Interval x, Interval y) {
    return QRectF(stage.project({x.from, y.from, 0}), stage.project({x.to, y.to, 0})).normalized();
}

/// Shrunk by averaging, which the painters would not do. Enlarging is left to them.
QImage fitted(const QImage& image, QSize pixels) {
    const QImage shrunk =
        pixels != image.size() ? image.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation) : image;
    return shrunk.convertToFormat(image.hasAlphaChannel() ? QImage::Format_ARGB32_Premultiplied
                                                          : QImage::Format_RGB32);
}

QImage tinted(const QImage& mask, const QColor& tint) {
    QImage image(mask.size(), QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < mask.height(); ++y) {
        const auto* cover = reinterpret_cast<const QRgb*>(mask.constScanLine(y));
        std::transform(
            cover, cover + mask.width(), reinterpret_cast<QRgb*>(image.scanLine(y)),
            [solid = tint.rgb() & RGB_MASK](QRgb grey) { return qPremultiply(solid | (grey << 24U)); });
    }
    return image;
}

/// The colours of a field are looked up by a whole number, so that a pixel costs no logarithm.
QImage coloured(const Easel& easel, const Field& field) {
    constexpr int shades = 4096;
    const Interval scale = scaleOf(field, easel.stage.axes());
    std::vector<QRgb> table;
    Interval spanned = scale;
    if (field.kind == Field::Kind::Categories) {
        for (const Field::Category& category : field.categories)
            table.push_back(easel.theme.faded(easel.theme.colour(category.colour), 0.3).rgb());
        table.resize(std::max<std::size_t>(table.size(), 1));
        spanned = {0, std::max(1.0, static_cast<double>(table.size()) - 1)};
    } else if (field.kind == Field::Kind::Counts) {
        spanned = {0, scale.to};
        const int last = std::min(shades, static_cast<int>(scale.to));
        for (int i = 0; i <= last; ++i)
            table.push_back(i == 0 ? 0
                                   : scaleColour(field.kind, easel.theme,
                                                 std::log(spanned.at(1.0 * i / last)) / std::log(scale.to)));
    } else {
        for (int i = 0; i < 256; ++i)
            table.push_back(scaleColour(field.kind, easel.theme, i / 255.0));
    }
    const auto top = static_cast<float>(table.size() - 1);
    const auto slope = static_cast<float>(top / spanned.length());
    const auto lowest = static_cast<float>(spanned.from);
    const bool rising = field.inScreenSpace || easel.stage.axes()[1].range.length() > 0;
    QImage image(field.width, field.height, QImage::Format_ARGB32_Premultiplied);
    for (int row = 0; row < field.height; ++row) {
        const float* values = &field.values[static_cast<std::size_t>(row) * field.width];
        std::transform(values, values + field.width,
                       reinterpret_cast<QRgb*>(image.scanLine(rising ? field.height - 1 - row : row)),
                       [&](float value) {
                           const float shade = (value - lowest) * slope + 0.5F;
                           return shade >= 0 ? table[static_cast<int>(std::min(shade, top))] : 0;
                       });
    }
    return image;
}

/// An image that reaches beyond the axes, as when they have moved since it was made, is cropped to the whole
/// pixels within them.
void addImage(const Easel& easel, shape::Image image) {
    const QRectF place = image.place;
    const QRectF bounds = easel.bounds();
    if (!isFinite(place.bottomRight()) || place.isEmpty() || image.pixels.isNull())
        return;
    if (bounds.adjusted(-0.5, -0.5, 0.5, 0.5).contains(place))
        return easel.drawing.add(std::move(image));
    const QSize size = image.pixels.size();
    const auto column = [&](double x) { return size.width() * withinUnit((x - place.left()) / place.width()); };
    const auto row = [&](double y) { return size.height() * withinUnit((y - place.top()) / place.height()); };
    const QRect kept(QPoint(qCeil(column(bounds.left())), qCeil(row(bounds.top()))),
                     QPoint(qFloor(column(bounds.right())) - 1, qFloor(row(bounds.bottom())) - 1));
    if (kept.isEmpty())
        return;
    const QTransform toPlace(place.width() / size.width(), 0, 0, place.height() / size.height(), place.left(),
                             place.top());
    easel.drawing.add(
        shape::Image{image.pixels.copy(kept), toPlace.mapRect(QRectF(kept)) & bounds, image.opacity});
}

} // namespace

QRgb scaleColour(Field::Kind kind, const Theme& theme, double fraction) {
    fraction = withinUnit(fraction);
    // Counts run from the end of the map that is nearest the paper, so that sparse regions fade out.
    const double counted = theme.isDark ? 0.22 + 0.78 * fraction : 0.88 - 0.8 * fraction;
    const double place = kind == Field::Kind::Counts   ? counted
                         : kind == Field::Kind::Height ? 0.08 + 0.87 * fraction
                                                       : fraction;
    const auto& rgb =
        colourTable(kind == Field::Kind::Height ? ColourMap::Viridis : ColourMap::Magma)[qRound(255 * place)];
    return qRgb(rgb[0], rgb[1], rgb[2]);
}

Interval scaleOf(const Field& field, const std::vector<Axis>& axes) {
    if (field.kind == Field::Kind::Height)
        return axes.back().range;
    if (field.kind != Field::Kind::Counts) {
        const Interval extent = field.extent();
        return extent.length() > 0 ? extent : padded(extent);
    }
    // A round number a few times the count that a typical particle sits in, which holds still from frame to
    // frame.
    double sum = 1;
    double squares = 0;
    for (std::size_t i = 0; i < field.values.size(); i += 3) {
        sum += field.values[i];
        squares += field.values[i] * field.values[i];
    }
    const double typical = 3 * squares / sum;
    return {1, typical < 10 ? 10.0 : typical < 30 ? 30 : typical < 300 ? 100 : 1000};
}

bool isDrawable(const Layer& layer) {
    return layer.raster && !layer.raster->bytes.empty();
}

void drawPictures(const Easel& easel) {
    for (const Layer& layer : easel.answer.output.pictures) {
        if (!isDrawable(layer))
            continue;
        const QRectF place =
            layer.place ? placeOf(easel.stage, (*layer.place)[0], (*layer.place)[1]) : easel.stage.plot();
        const auto atMost = [&](double length, int whole) {
            return std::max(1, qRound(whole * withinUnit(length * easel.medium.pixelRatio / whole)));
        };
        const QSize pixels(atMost(place.width(), layer.raster->width),
                           atMost(place.height(), layer.raster->height));
        const QColor tint = layer.tint ? easel.theme.colour(*layer.tint) : QColor(Qt::transparent);
        const QImage image = easel.images.get(layer.raster, pixels, tint.rgba(), [&] {
            const QImage plain = fitted(imageOf(*layer.raster), pixels);
            return layer.tint ? tinted(plain, tint) : plain;
        });
        if (layer.opacity > 0.004)
            addImage(easel, {image, place, withinUnit(layer.opacity)});
    }
}

void drawField(const Easel& easel, const std::shared_ptr<const Field>& field) {
    const Stage& stage = easel.stage;
    const QImage image =
        easel.images.get(field, {}, easel.theme.paper.rgb(), [&] { return coloured(easel, *field); });
    addImage(easel, {image, field->inScreenSpace ? stage.plot() : placeOf(stage, field->x, field->y)});
}

QImage imageOf(const Raster& raster) {
    return {raster.bytes.data(), raster.width, raster.height, raster.width * raster.channels,
            raster.channels == 1 ? QImage::Format_Grayscale8 : QImage::Format_RGB888};
}

} // namespace phasescape
