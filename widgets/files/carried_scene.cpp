#include "widgets/files/carried_scene.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "widgets/files/file_io.hpp"
#include "widgets/files/packing.hpp"

#include <QFileInfo>
#include <QtEndian>

#include <zlib.h>

namespace phasescape {
namespace {

constexpr qsizetype mostSceneBytes = 256'000'000;
/// Optional, private, and to be dropped by an editor that changes the pixels.
constexpr QByteArrayView chunkName = "phSC";
constexpr QByteArrayView sceneOpening = "<scene xmlns=\"urn:phasescape:scene\">";

QByteArray bigEndian(quint32 number) {
    QByteArray bytes(4, 0);
    qToBigEndian(number, bytes.data());
    return bytes;
}

QByteArray packedScene(const QByteArray& scene) {
    if (scene.size() > mostSceneBytes)
        throw InputError("the scene is over 256 MB, which is too much for a figure to carry");
    return packed(scene);
}

/// `most` limits how much of it is read.
std::optional<QByteArray> packedInPng(QFile& file, qint64 most) {
    for (qint64 at = 8; file.seek(at);) {
        const QByteArray head = file.read(8);
        if (head.size() < 8 || head.endsWith("IDAT"))
            break;
        const qint64 length = qFromBigEndian<quint32>(head.constData());
        if (head.endsWith(chunkName))
            return file.read(std::min({length, most, file.size()}));
        at += length + 12;
    }
    return std::nullopt;
}

/// Base64 decoding passes over empty comments, and any line breaks that an editor has added.
std::optional<QByteArray> packedInSvg(QFile& file, qint64 most) {
    const QByteArray text = file.read(std::min<qint64>(file.size(), 2 * mostSceneBytes));
    const qsizetype opening = text.indexOf(sceneOpening);
    if (opening < 0)
        return std::nullopt;
    const qsizetype start = opening + sceneOpening.size();
    return QByteArray::fromBase64(
        text.mid(start, std::min<qint64>(text.indexOf("</", start) - start, 2 * most)));
}

std::optional<QByteArray> packedIn(const QString& path, qint64 most) {
    QFile file(path);
    if (!hasSuffix(path, "*.png *.svg") || !QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return std::nullopt;
    return file.peek(4) == "\x89PNG" ? packedInPng(file, most) : packedInSvg(file, most);
}

} // namespace

QByteArray pngCarrying(QByteArray png, const QByteArray& scene) {
    if (scene.isEmpty())
        return png;
    constexpr qsizetype afterHeader = 33;
    const QByteArray body = chunkName.toByteArray() + packedScene(scene);
    const uLong check = crc32_z(0, reinterpret_cast<const Bytef*>(body.constData()), body.size());
    png.insert(afterHeader, bigEndian(body.size() - chunkName.size()) + body + bigEndian(check));
    return png;
}

QByteArray svgElementCarrying(const QByteArray& scene) {
    if (scene.isEmpty())
        return {};
    // XML readers refuse a run of text of more than 10 MB, so a long one is broken by empty comments.
    constexpr qsizetype run = 4'000'000;
    const QByteArray letters = packedScene(scene).toBase64();
    QByteArray element = "<metadata>" + sceneOpening.toByteArray();
    for (qsizetype at = 0; at < letters.size(); at += run)
        element += (at == 0 ? "" : "<!---->") + letters.mid(at, run);
    return element + "</scene></metadata>\n";
}

bool carriesScene(const QString& path) {
    return packedIn(path, 1).has_value();
}

QByteArray sceneCarriedBy(const QString& path) {
    const QByteArray bytes = packedIn(path, mostSceneBytes).value_or(QByteArray());
    const std::string what = "the scene in " + inQuotes(path.toStdString());
    if (claimedSize(bytes) > mostSceneBytes)
        throw InputError(what + " is larger than the limit of 256 MB");
    const std::optional<QByteArray> scene = unpacked(bytes);
    if (!scene || scene->isEmpty())
        throw InputError(what + " is damaged");
    return *scene;
}

} // namespace phasescape
