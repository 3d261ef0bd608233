#include "widgets/drawing/ticks.hpp"

#include <QStringList>

namespace phasescape {
namespace {

QString powerOfTen(int exponent) {
    QString text = QStringLiteral("10");
    for (const QChar digit : QString::number(exponent))
        text += digit == u'-' ? u'⁻' : u"⁰¹²³⁴⁵⁶⁷⁸⁹"[digit.digitValue()];
    return text;
}

} // namespace

QString readable(double value, int significantDigits) {
    const QStringList parts = QString::number(value == 0 ? 0 : value, 'g', significantDigits).split(u'e');
    QString mantissa = QString(parts[0]).replace(u'-', u'−');
    if (parts.size() == 1)
        return mantissa;
    const int exponent = parts[1].toInt();
    if (exponent > 0 && exponent < 6)
        return QString::number(value, 'f', 0).replace(u'-', u'−');
    return (mantissa == u"1" ? QString() : mantissa + u'×') + powerOfTen(exponent);
}

std::vector<Tick> ticksOf(Interval range, double most, bool logarithmic) {
    const auto [low, high] = std::minmax(range.from, range.to);
    if (logarithmic && !(low > -1e6 && high < 1e6))
        return {};
    const double rough = (high - low) / std::max(most, 2.0);
    const double size = std::max(std::abs(low), std::abs(high));
    if (!std::isfinite(rough) || rough <= 1e-15 * size || rough < 1e-300)
        return {};
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    const double ratio = rough / decade;
    const double step = std::max(logarithmic ? 1.0 : 0.0, decade * (ratio <= 1   ? 1
                                                                    : ratio <= 2 ? 2
                                                                    : ratio <= 5 ? 5
                                                                                 : 10));
    const int decimals = std::max(0, static_cast<int>(-std::floor(std::log10(step) + 1e-9)));
    const bool plain = size < 1e6 && (decimals <= 4 || size > 1e-2);

    std::vector<Tick> ticks;
    for (auto index = std::llround(std::ceil(low / step - 1e-9));
         static_cast<double>(index) <= high / step + 1e-9; ++index) {
        const double value = static_cast<double>(index) * step;
        ticks.push_back(
            {value, logarithmic ? powerOfTen(qRound(value))
                    : plain && index != 0
                        ? QString::number(value, 'f', decimals).replace(u'-', u'−')
                        : readable(value, 2 + static_cast<int>(std::log10(std::max(1.0, size / step))))});
    }
    return ticks;
}

} // namespace phasescape
