#include "widgets/files/packing.hpp"

#include <QtEndian>

#include <zlib.h>

namespace phasescape {
namespace {

constexpr qsizetype lengthBytes = 4;
constexpr qsizetype bestDeflation = 1032;

} // namespace

QByteArray packed(QByteArrayView bytes) {
    QByteArray packing = qCompress(reinterpret_cast<const uchar*>(bytes.data()), bytes.size(), 1);
    if (packing.isEmpty() && !bytes.isEmpty())
        throw std::bad_alloc();
    return bytes.isEmpty() ? QByteArray(lengthBytes, 0) : packing;
}

qsizetype claimedSize(QByteArrayView packing) {
    const qsizetype size = packing.size() < lengthBytes ? 0 : qFromBigEndian<quint32>(packing.data());
    return packing.size() >= lengthBytes && size <= bestDeflation * packing.size() ? size : -1;
}

std::optional<QByteArray> unpacked(QByteArrayView packing) {
    const qsizetype claimed = claimedSize(packing);
    if (claimed < 0)
        return std::nullopt;
    // Qt's own unpacking would go on growing past the claim.
    QByteArray bytes(claimed, Qt::Uninitialized);
    auto size = static_cast<uLongf>(claimed);
    const QByteArrayView stream = packing.sliced(lengthBytes);
    const bool isWhole =
        stream.isEmpty() ? claimed == 0
                         : uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                      reinterpret_cast<const Bytef*>(stream.data()), stream.size()) == Z_OK &&
                               size == static_cast<uLongf>(claimed);
    return isWhole ? std::optional(bytes) : std::nullopt;
}

} // namespace phasescape
