#include "widgets/files/picture_file.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "widgets/files/file_io.hpp"

#include <QColorSpace>
#include <QFileInfo>
#include <QImageReader>
#include <QPainter>
#include <QtEndian>

#include <mutex>
#include <set>

namespace phasescape {
namespace {

constexpr int vectorSide = 1200;
constexpr qint64 mostPixels = 250'000'000;
constexpr const char* tooLarge = " has too many pixels for the memory that is free";

QSize reduced(QSize size, int longestSide) {
    return std::max(size.width(), size.height()) > longestSide
               ? size.scaled(longestSide, longestSide, Qt::KeepAspectRatio).expandedTo({1, 1})
               : size;
}

/// A decoder takes the memory that a header asks for, and may fill it, before it finds that there are no
/// pixels.
bool couldHold(qint64 bytes, QSize size) {
    constexpr qint64 cheapPixels = 16'000'000;
    constexpr qint64 mostPixelsInByte = 10'000; // Deflate reaches 8,256 on a blank picture of one bit a pixel.
    return static_cast<qint64>(size.width()) * size.height() <= std::max(cheapPixels, mostPixelsInByte * bytes);
}

std::string pixelsText(QSize size) {
    return std::to_string(size.width()) + " x " + std::to_string(size.height()) + " pixels";
}

/// White, unless the picture is itself nearly white and would vanish on it.
QColor groundFor(const QImage& image) {
    const QImage mean = image.convertToFormat(QImage::Format_RGBA64_Premultiplied)
                            .scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    const QColor colour = mean.pixelColor(0, 0);
    return colour.alpha() > 0 && qGray(colour.rgb()) > 235 ? QColor(0x202020) : QColor(Qt::white);
}

/// Holds a decoder to the size that it has announced, which some exceed once they read on. Qt has one limit for
/// the whole process, so that is the largest of those that are in force.
class DecoderAllowance {
public:
    explicit DecoderAllowance(QSize size) {
        const qint64 megabytes = qint64{16} * size.width() * size.height() / 1'000'000; // Four floats a pixel.
        const std::scoped_lock lock(mutex);
        own_ = inForce.insert(static_cast<int>(std::clamp<qint64>(megabytes, 128, mostMegabytes)));
        QImageReader::setAllocationLimit(*inForce.rbegin());
    }
    DecoderAllowance(const DecoderAllowance&) = delete;
    DecoderAllowance& operator=(const DecoderAllowance&) = delete;
    ~DecoderAllowance() {
        const std::scoped_lock lock(mutex);
        inForce.erase(own_);
        QImageReader::setAllocationLimit(inForce.empty() ? mostMegabytes : *inForce.rbegin());
    }

private:
    static constexpr int mostMegabytes = 2048;
    static inline std::mutex mutex;
    static inline std::multiset<int> inForce;
    std::multiset<int>::iterator own_;
};

/// Decoders report a file that ends too soon only as a warning, and carry on with grey.
class DecoderWarnings {
public:
    DecoderWarnings() {
        static const QtMessageHandler usual =
            qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
                if (heard != nullptr)
                    heard->append(text);
                else
                    usual(type, context, text);
            });
        heard = &text_;
    }
    ~DecoderWarnings() { heard = nullptr; }

    bool truncated() const { return text_.contains(u"premature end", Qt::CaseInsensitive); }

private:
    static inline thread_local QString* heard = nullptr;
    QString text_;
};

} // namespace

Picture pictureOf(const QImage& image, const std::string& name, int longestSide) {
    if (image.isNull())
        throw InputError(inQuotes(name) + " holds no pixels");
    QImage shown =
        image.scaled(reduced(image.size(), longestSide), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    if (shown.isNull())
        throw InputError(inQuotes(name) + tooLarge);
    shown.setDevicePixelRatio(1);
    if (shown.colorSpace().isValid())
        shown.convertToColorSpace(QColorSpace::SRgb);
    if (shown.hasAlphaChannel()) {
        QImage flat(shown.size(), QImage::Format_RGB32);
        flat.fill(groundFor(shown));
        QPainter(&flat).drawImage(0, 0, shown);
        shown = flat;
    }
    shown.convertTo(QImage::Format_RGB888);
    auto raster = std::make_shared<Raster>(Raster{shown.width(), shown.height(), 3, {}});
    for (int y = 0; y < shown.height(); ++y)
        raster->bytes.insert(raster->bytes.end(), shown.constScanLine(y),
                             shown.constScanLine(y) + 3 * shown.width());
    return {name, image.width(), image.height(), raster, {}};
}

Picture readPicture(const QString& path, QRect crop, int longestSide) {
    const std::unique_ptr<QFile> file = openForReading(path);
    const std::string name = inQuotes(path.toStdString());
    // The BMP decoder says nothing when a file is shorter than its header declares.
    const QByteArray head = file->peek(6);
    const bool cutShort = head.size() == 6 && head.startsWith("BM") &&
                          qFromLittleEndian<quint32>(head.constData() + 2) > file->size();
    const DecoderWarnings warnings;
    QImageReader reader(file.get());
    reader.setAutoTransform(true);
    if (!reader.canRead())
        throw InputError(name +
                         " is not a picture that can be read: use PNG, JPEG, BMP, TIFF, WebP, PGM or SVG");
    QSize size = reader.size();
    if (static_cast<qint64>(size.width()) * size.height() > mostPixels)
        throw InputError(name + " has " + pixelsText(size) + ", and the limit is 250 megapixels");
    const bool isDrawnToSize = !crop.isValid() && reader.format().startsWith("svg");
    if (!isDrawnToSize && !couldHold(file->size(), size))
        throw InputError(name + " is damaged or blank: it claims " + pixelsText(size) + " in " +
                         std::to_string(file->size()) + " bytes");
    const DecoderAllowance allowance(isDrawnToSize ? QSize() : size);
    if (crop.isValid()) {
        size = (crop & QRect({}, size)).size();
        reader.setClipRect(crop);
    } else if (isDrawnToSize) {
        const int side = std::min(vectorSide, longestSide);
        reader.setScaledSize(size.scaled(side, side, Qt::KeepAspectRatio).expandedTo({1, 1}));
    } else if (reader.format() == "jpeg") {
        // This decoder halves a picture almost for free.
        int halvings = 0;
        while (halvings < 3 && std::max(size.width(), size.height()) >> (halvings + 1) >= longestSide * 3 / 4)
            ++halvings;
        reader.setScaledSize((size / (1 << halvings)).expandedTo({1, 1}));
    }
    if (reader.transformation().testFlag(QImageIOHandler::TransformationRotate90))
        size.transpose();
    const QImage::Format format = std::max(reader.imageFormat(), QImage::Format_Mono);
    const QImage image = cutShort ? QImage() : reader.read();
    // A decoder that gets no memory fails just as it does for a damaged file.
    if (image.isNull() && !size.isEmpty() && QImage(size, format).isNull())
        throw InputError(name + tooLarge);
    if (image.isNull() || warnings.truncated())
        throw InputError(name + " is damaged: its pixels cannot be decoded");
    const QString fileName = QFileInfo(path).fileName().normalized(QString::NormalizationForm_C);
    Picture picture = pictureOf(image, fileName.toStdString(), longestSide);
    if (!size.isEmpty()) {
        picture.width = size.width();
        picture.height = size.height();
    }
    return picture;
}

QString pictureWildcards() {
    return QStringLiteral("*.") + QString::fromLatin1(QImageReader::supportedImageFormats().join(" *."));
}

} // namespace phasescape
