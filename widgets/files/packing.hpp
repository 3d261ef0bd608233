#pragma once

#include <QByteArray>

#include <optional>

/// Bytes as their length, in four bytes with the most significant first, and then a zlib stream.
namespace phasescape {

QByteArray packed(QByteArrayView bytes);
/// The length that a packing claims, or -1 if that cannot be true. It takes no memory.
qsizetype claimedSize(QByteArrayView packing);
/// Nothing if it is damaged, or holds more or less than it claims.
std::optional<QByteArray> unpacked(QByteArrayView packing);

} // namespace phasescape
