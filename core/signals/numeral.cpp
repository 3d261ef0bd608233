#include "core/signals/numeral.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <array>

namespace phasescape {
namespace {

bool accept(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
    const auto* found =
        std::ranges::find_if(prefixes, [text](std::string_view prefix) { return text.starts_with(prefix); });
    if (found != prefixes.end())
        text.remove_prefix(found->size());
    return found != prefixes.end();
}

std::size_t moveDigits(std::string_view& text, std::string& plain) {
    const std::size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
    plain += text.substr(0, count);
    text.remove_prefix(count);
    return count;
}

std::optional<double> reading(std::string_view text, std::string_view decimalMark,
                              std::string_view thousandsMark) {
    std::string plain = accept(text, {"-", "\u2212"}) ? "-" : "";
    if (plain.empty())
        accept(text, {"+"});
    const bool leadingZero = text.starts_with('0');
    const std::size_t leading = moveDigits(text, plain);
    bool grouped = false;
    while (accept(text, {thousandsMark, " ", "'", "\u2019", "\u00a0", "\u202f"})) {
        if (leadingZero || leading == 0 || leading > 3 || moveDigits(text, plain) != 3)
            return std::nullopt;
        grouped = true;
    }
    if (accept(text, {decimalMark})) {
        plain += '.';
        moveDigits(text, plain);
    }
    if (!text.empty() && (grouped || (text.front() != 'e' && text.front() != 'E')))
        return std::nullopt;
    return parseNumber(plain += text);
}

} // namespace

Numeral::Numeral(std::string_view text) : withPoint(parseNumber(text)) {
    // Nearly every cell is plain, and its point could then mark thousands only if three digits follow.
    const std::size_t point = text.find('.');
    if (withPoint && point == std::string_view::npos)
        withComma = withPoint;
    else if (!withPoint || text.size() - point == 4)
        withComma = reading(text, ",", ".");
    if (!withPoint)
        withPoint = reading(text, ".", ",");
}

bool isMissingValue(std::string_view text) {
    constexpr std::array<std::string_view, 10> marks{"",     "na",   "n/a", "#n/a", "nan",
                                                     "null", "none", "-",   "?",    "."};
    return std::ranges::find(marks, lowerCase(text)) != marks.end();
}

bool startsWithSpreadsheetError(std::string_view text) {
    return accept(text, {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!"});
}

bool isDecoratedNumber(std::string_view text) {
    if (text.starts_with('(') && text.ends_with(')'))
        return Numeral(text.substr(1, text.size() - 2)).isNumber();
    const std::size_t end = text.find_last_of("0123456789") + 1;
    std::string_view rest = text.substr(end);
    accept(rest, {" ", "\u00a0", "\u202f"});
    constexpr std::array<std::string_view, 20> endings{"-",   "%",  "°",  "deg", "px", "s",  "sec",
                                                       "min", "ms", "us", "µs",  "μs", "Hz", "V",
                                                       "mV",  "uV", "µV", "μV",  "mm", "cm"};
    return std::ranges::find(endings, rest) != endings.end() && Numeral(text.substr(0, end)).isNumber();
}

bool resemblesValue(std::string_view text) {
    constexpr std::array<std::string_view, 7> words{"inf", "-inf", "infinity", "nan", "na", "n/a", "null"};
    constexpr std::string_view fullWidthDigits = "\xef\xbc"; // The bytes that they all begin with.
    const std::string_view lastWord = text.substr(text.find_last_of(" <>~") + 1);
    const bool isDecimal =
        Numeral(lastWord).isNumber() && lastWord.find_first_of(".,") != std::string_view::npos;
    return text.find_first_of("0123456789") == 0 || text.starts_with(fullWidthDigits) || isDecimal ||
           startsWithSpreadsheetError(text) || std::ranges::find(words, lowerCase(text)) != words.end();
}

} // namespace phasescape
