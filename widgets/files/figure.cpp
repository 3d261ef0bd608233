#include "widgets/files/figure.hpp"

#include "core/base/error.hpp"
#include "widgets/drawing/geometry.hpp"
#include "widgets/drawing/painter.hpp"
#include "widgets/files/carried_scene.hpp"
#include "widgets/files/page.hpp"
#include "widgets/files/svg_file.hpp"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace phasescape {
namespace {

void paintPage(const Page& page, QPaintDevice& device, QSizeF extent, double resolution) {
    QPainter painter(&device);
    painter.scale(extent.width() / page.size.width(), extent.height() / page.size.height());
    if (page.background.alpha() > 0)
        painter.fillRect(QRectF({}, page.size).adjusted(0, 0, 1, 1), page.background);
    for (const Page::Panel& panel : page.panels) {
        painter.save();
        painter.setClipRect(panel.place);
        painter.translate(panel.place.topLeft());
        paint(painter, panel.shapes, resolution);
        painter.restore();
    }
}

QImage imageOfSize(QSize size, QImage::Format format) {
    QImage image(size, format);
    if (image.isNull())
        throw RunError("there is not enough memory for a picture of that size");
    return image;
}

QImage blankImage(QSize size, bool isTransparent = false) {
    QImage image =
        imageOfSize(size, isTransparent ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    if (isTransparent)
        image.fill(Qt::transparent);
    return image;
}

double scaleOf(const Figure& figure) {
    return figure.pixels.width() / pageSizeOf(figure).width();
}

/// Pixels to the unit for the dense layers of a vector file: as in a PNG, and no coarser than print needs.
double printResolution(const Figure& figure) {
    const QSizeF page = pageSizeOf(figure);
    const double forPrint = std::min(scaleOf(figure) * 300 / figure.dpi, 3.0);
    return std::min(std::max(scaleOf(figure), forPrint), 8192 / std::max(page.width(), page.height()));
}

QByteArray pdfOf(const Figure& figure, const Page& page) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setCreator(QStringLiteral("Phasescape"));
    pdf.setTitle(figure.title);
    pdf.setResolution(72);
    const QSize points = (QSizeF(figure.pixels) * 72 / figure.dpi).toSize().expandedTo({1, 1});
    pdf.setPageSize(QPageSize(points, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    paintPage(page, pdf, points, 1);
    return buffer.data();
}

} // namespace

QByteArray pngOf(const QImage& image) {
    QBuffer buffer;
    if (!image.save(&buffer, "png", 70)) // Lossless at any quality; this one trades a little size for speed.
        throw RunError("the picture cannot be encoded as PNG");
    return buffer.data();
}

double Figure::actualTypePoints() const {
    return tickSize * scaleOf(*this) * 72 / dpi;
}

QImage Figure::image(std::optional<QSize> size) const {
    QImage image = blankImage(size.value_or(pixels), isTransparent);
    const double scale = image.width() / pageSizeOf(*this).width();
    paintPage(pageOf(*this, scale), image, image.size(), scale);
    return image;
}

Figure Figure::frozen(std::optional<QSize> size) const {
    auto outputs = std::make_shared<std::map<std::string, Output>>();
    for (const Query& query : queriesOf(*this, size.value_or(pixels).width() / pageSizeOf(*this).width()))
        (*outputs)[query.view.name] = answer(query);
    Figure copy = *this;
    copy.answer = [outputs](const Query& query) { return outputs->at(query.view.name); };
    return copy;
}

QByteArray Figure::encoded(const QString& format) const {
    if (format == u"png") {
        QImage picture = image();
        picture.setDotsPerMeterX(qRound(dpi / 0.0254));
        picture.setDotsPerMeterY(qRound(dpi / 0.0254));
        return pngCarrying(pngOf(picture), scene);
    }
    Page page = pageOf(*this, printResolution(*this));
    rasteriseDenseLayers(page, printResolution(*this));
    return format == u"svg" ? svgOf(page, QSizeF(pixels) / dpi, title, svgElementCarrying(scene))
                            : pdfOf(*this, page);
}

QImage Figure::thumbnail() const {
    const QSizeF size = QSizeF(pixels).scaled(200, 200, Qt::KeepAspectRatio);
    const double scale = pixels.width() / size.width();
    Query query{views.front(), pixels.width(), pixels.height()};
    query.view.zoom *= 1.35; // A box without its axes needs less room.
    ImageCache images;
    QImage image = blankImage(pixels);
    QPainter painter(&image);
    painter.scale(scale, scale);
    paint(painter, compose({query, answer(query)}, {size, scale, theme, true}, images).drawing, scale);
    return image;
}

QByteArray greyPngOf(const Field& field) {
    const bool isOverPixels = field.x.from == -0.5 && field.y.from == -0.5;
    QImage image = imageOfSize(isOverPixels ? QSizeF(field.x.length(), field.y.length()).toSize()
                                            : QSize(field.width, field.height),
                               QImage::Format_Grayscale16);
    Interval scale = field.extent();
    scale.include(0);
    for (int y = 0; y < image.height(); ++y) {
        auto* row = reinterpret_cast<quint16*>(image.scanLine(y));
        const double down = field.y.at((y + 0.5) / image.height());
        for (int x = 0; x < image.width(); ++x) {
            const double value = field.interpolate(field.x.at((x + 0.5) / image.width()), down);
            row[x] = static_cast<quint16>(qRound(65535 * withinUnit(scale.fractionOf(value))));
        }
    }
    return pngOf(image);
}

} // namespace phasescape
