#include "core/machines/notation.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

namespace phasescape::machines {
namespace {

using Words = std::span<const std::string_view>;

constexpr std::size_t longestName = 24;
constexpr std::string_view separators = " \t\r\n,;";
constexpr const char* tooLong = "a sequence has at most 2,000,000 symbols";

std::size_t lengthOfCharacter(std::string_view text) {
    std::size_t length = 1;
    while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U)
        ++length;
    return length;
}

std::string_view firstCharactersOf(std::string_view text, std::size_t count) {
    std::size_t length = 0;
    for (; count > 0 && length < text.size(); --count)
        length += lengthOfCharacter(text.substr(length));
    return text.substr(0, length);
}

bool isShort(std::string_view word) {
    return word.size() <= longestName || firstCharactersOf(word, longestName).size() == word.size();
}

bool isCharacter(std::string_view word) {
    return lengthOfCharacter(word) >= word.size();
}

std::vector<std::string_view> firstLinesOf(std::string_view text) {
    return piecesOf(text.substr(0, 4000), "\r\n");
}

bool isColumn(std::string_view text) {
    const std::vector<std::string_view> lines = firstLinesOf(text);
    const auto isOneWord = [](std::string_view line) { return piecesOf(line, separators).size() == 1; };
    return lines.size() > 2 && std::all_of(lines.begin(), lines.begin() + 3, isOneWord);
}

/// Of a column. Its lines may hold a symbol each, or a stretch of a long word that has been wrapped.
bool hasHeading(Words words, const Names& alphabet) {
    const auto isSymbol = [&alphabet](std::string_view word) {
        return positionOf(alphabet, word.substr(word.find('/') + 1)).has_value();
    };
    const auto begins = [word = words[0].substr(words[0].find('/') + 1)](const std::string& symbol) {
        return word.starts_with(symbol);
    };
    // One letter is a heading only above words or numbers.
    const bool isLetterLikeTheNext = isCharacter(words[0]) && isCharacter(words[1]) &&
                                     parseNumber(words[0]).has_value() == parseNumber(words[1]).has_value();
    return !isLetterLikeTheNext && !isSymbol(words[0]) &&
           (std::ranges::all_of(words.subspan(1), isSymbol) ||
            (words.size() > 10 && std::ranges::none_of(alphabet, begins)));
}

/// A sequence with the alphabet and the actions that the words have, and no steps yet.
Sequence vocabularyOf(Words words) {
    const bool isControlled = !words.empty() && words[0].find('/') != std::string_view::npos;
    std::set<std::string_view> found;
    std::set<std::string_view> doings;
    bool hasWords = words.size() > 1 || isControlled;
    for (std::size_t i = 0; i < words.size() && hasWords; ++i) {
        const std::size_t slash = isControlled ? words[i].find('/') : std::string_view::npos;
        if (slash != std::string_view::npos)
            doings.insert(words[i].substr(0, slash));
        found.insert(words[i].substr(slash + 1));
        hasWords =
            found.size() <= mostSymbols && doings.size() <= mostActions && isShort(words[i].substr(slash + 1));
    }
    if (!hasWords && !isControlled) {
        found.clear();
        std::size_t length = 0;
        for (std::string_view word : words)
            for (; !word.empty() && found.size() <= mostSymbols; word.remove_prefix(lengthOfCharacter(word))) {
                if (++length > longestSequence)
                    throw InputError(tooLong);
                found.insert(word.substr(0, lengthOfCharacter(word)));
            }
    }
    Sequence sequence;
    for (const std::string_view symbol : found)
        include(sequence.alphabet, symbol, "different symbol", mostSymbols);
    if (isControlled)
        sequence.actionNames.clear();
    for (const std::string_view action : doings)
        include(sequence.actionNames, action, "action", mostActions);
    return sequence;
}

/// Finds the longest name that a text begins with.
class Speller {
public:
    explicit Speller(const Names& names) : names_(names) {
        for (std::size_t i = 0; i < names.size(); ++i)
            byFirst_[static_cast<unsigned char>(names[i][0])].push_back(static_cast<std::uint8_t>(i));
    }

    void spell(std::string_view word, const std::string& kind, Symbols& symbols) const {
        for (std::string_view rest = word; !rest.empty(); rest.remove_prefix(names_[symbols.back()].size())) {
            std::optional<std::uint8_t> best;
            for (const std::uint8_t name : byFirst_[static_cast<unsigned char>(rest[0])])
                if (rest.starts_with(names_[name]) && (!best || names_[name].size() > names_[*best].size()))
                    best = name;
            if (!best)
                refuse(word, rest, kind, symbols.size());
            if (symbols.size() == longestSequence)
                throw InputError(tooLong);
            symbols.push_back(*best);
        }
    }

private:
    [[noreturn]] void refuse(std::string_view word, std::string_view rest, const std::string& kind,
                             std::size_t place) const {
        const bool hasWords = !std::ranges::all_of(names_, isCharacter);
        throw InputError("unknown " + kind + " " +
                         inQuotes(hasWords && isShort(word) ? word : firstCharactersOf(rest, 1)) +
                         " at position " + std::to_string(place + 1) + "; choose from " + joined(names_, " "));
    }

    const Names& names_;
    std::array<Symbols, 256> byFirst_;
};

} // namespace

std::string excerptOf(std::string_view text) {
    return inQuotes(firstCharactersOf(text, 40));
}

void requireAtMost(std::size_t megabytes, std::string_view text) {
    if (text.size() > megabytes * 1'000'000)
        throw InputError("the text is larger than the limit of " + std::to_string(megabytes) + " MB");
}

std::optional<std::size_t> positionOf(const Names& names, std::string_view name) {
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::size_t indexOf(const Names& names, std::string_view name, const std::string& kind) {
    if (const std::optional<std::size_t> position = positionOf(names, name))
        return *position;
    throw InputError(unknownName(kind, firstCharactersOf(name, 2 * longestName), names));
}

std::size_t include(Names& names, std::string_view name, const std::string& kind, std::size_t most) {
    if (const std::optional<std::size_t> position = positionOf(names, name))
        return *position;
    requireName(name, kind);
    if (names.size() >= most)
        throw InputError("there can be at most " + counted(most, kind));
    names.emplace_back(name);
    return names.size() - 1;
}

void requireName(std::string_view name, const std::string& kind, std::string_view reserved) {
    if (name.empty() || !isShort(name))
        throw InputError("every " + kind + " needs a name of 1 to " + counted(longestName, "letter"));
    if (const std::size_t at = std::min(name.find_first_of(separators), name.find_first_of(reserved));
        at != std::string_view::npos)
        throw InputError("the " + kind + " " + inQuotes(name) + " cannot have " + inQuotes(name.substr(at, 1)) +
                         " in its name");
}

std::string freshName(const Names& names, const std::string& stem) {
    for (int number = 1;; ++number)
        if (std::string name = stem + std::to_string(number); !positionOf(names, name))
            return name;
}

std::string counted(std::size_t count, const std::string& thing) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3)
        digits.insert(end - 3, ",");
    return digits + " " + thing + (count == 1 ? "" : "s");
}

Sheet tableFrom(std::string_view text, const std::string& example) {
    requireAtMost(1, text);
    Sheet sheet = sheetOf(text);
    if (sheet.size() < 2 || sheet[0].size() < 2)
        throw InputError("expected a heading and some rows, such as: " + example);
    for (const Names& row : sheet)
        if (row.size() != sheet[0].size())
            throw InputError("the row " + excerptOf(row[0]) + " has " + counted(row.size(), "cell") +
                             ", but the heading has " + std::to_string(sheet[0].size()));
    return sheet;
}

Sheet rowsLike(std::string_view text, const std::string& example) {
    Sheet rows = tableFrom(text, example);
    const Names wanted = sheetOf(example)[0];
    Names heading;
    std::ranges::transform(rows[0], std::back_inserter(heading), lowerCase);
    rows.erase(rows.begin());
    const auto isValue = [](const std::string& cell) { return cell == emptyCell || parseNumber(cell); };
    const auto isGiven = [&heading](const std::string& name) { return positionOf(heading, name).has_value(); };
    if (std::ranges::all_of(wanted, isGiven)) {
        for (Names& row : rows) {
            const Names given = std::exchange(row, {});
            for (const std::string& name : wanted)
                row.push_back(given[indexOf(heading, name, "column")]);
        }
    } else if (heading.size() != wanted.size() || std::any_of(heading.begin() + 1, heading.end(), isValue)) {
        throw InputError("expected a heading and " + counted(wanted.size(), "column") + ", as in: " + example);
    }
    return rows;
}

double probabilityOf(std::string_view text) {
    if (text == emptyCell)
        return 0;
    std::string fraction(text);
    std::ranges::replace(fraction, ',', '.');
    if (fraction.ends_with('%'))
        fraction.replace(fraction.size() - 1, 1, "/100");
    const std::size_t slash = fraction.find('/');
    const std::optional<double> above = parseNumber(fraction.substr(0, slash));
    const std::optional<double> below =
        slash == std::string::npos ? 1 : parseNumber(fraction.substr(slash + 1));
    if (!above || !below || !(*above / *below >= 0 && *above / *below <= 1))
        throw InputError("expected a probability from 0 to 1, such as 0.25 or 1/4, not " + excerptOf(text));
    return *above / *below;
}

Vector distributionOf(const Names& cells, const std::string& whose) {
    Vector weights;
    for (const std::string& cell : cells)
        weights.push_back(probabilityOf(cell));
    if (const double sum = normalise(weights); std::abs(sum - 1) > 0.002)
        throw InputError("the row " + inQuotes(whose) + " sums to " + roundedText(sum) +
                         "; its probabilities must sum to 1");
    return weights;
}

double normalise(Vector& weights) {
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (sum > 0)
        for (double& weight : weights)
            weight /= sum;
    return sum;
}

std::size_t pick(const Vector& distribution, double chance) {
    std::size_t last = 0;
    for (std::size_t i = 0; i < distribution.size() && chance >= 0; ++i) {
        chance -= distribution[i];
        last = distribution[i] > 0 ? i : last;
    }
    return last;
}

std::string Sequence::word(std::size_t step) const {
    return (actions.empty() ? "" : actionNames[actions[step]] + "/") + alphabet[symbols[step]];
}

std::string Sequence::text() const {
    std::string all;
    for (std::size_t step = 0; step < size(); ++step)
        all += (step == 0 ? "" : " ") + word(step);
    return all;
}

std::vector<std::string_view> wordsOf(std::string_view text) {
    // The first lines may be titles, and the last may have been cut short.
    const std::vector<std::string_view> lines = firstLinesOf(text);
    const auto columns = [&lines](std::size_t back) {
        return piecesOf(lines[lines.size() - back], ",;\t").size();
    };
    if (lines.size() > 3 && columns(2) > 1 && columns(2) == columns(3) && columns(3) == columns(4))
        throw InputError("this has " + counted(columns(2), "column") + "; keep only the one with the symbols");
    // The words of a huge text would take eight times its memory, so they are counted first.
    std::size_t count = 0;
    bool isApart = true;
    for (const char letter : text.size() > 2 * longestSequence ? text : "") {
        const bool separates = std::ranges::count(separators, letter) > 0;
        if (std::exchange(isApart, separates) && !separates && ++count > longestSequence + 1)
            throw InputError(tooLong);
    }
    return piecesOf(text, separators);
}

void dropHeading(std::vector<std::string_view>& words, std::string_view text,
                 const std::function<bool(std::string_view)>& fits) {
    if (isColumn(text) && !fits(words[0]) && fits(words[1]))
        words.erase(words.begin());
}

std::vector<std::string_view> charactersOf(std::string_view text) {
    std::vector<std::string_view> characters;
    for (; !text.empty(); text.remove_prefix(characters.back().size()))
        characters.push_back(text.substr(0, lengthOfCharacter(text)));
    return characters;
}

Sequence spellSequence(Words words, const Names& alphabet, const Names& actions) {
    Sequence sequence{alphabet, actions};
    const Speller symbols(alphabet);
    const Speller doings(actions);
    const bool isControlled = !actions[0].empty();
    for (const std::string_view word : words) {
        const std::size_t slash = isControlled ? word.find('/') : std::string_view::npos;
        if (slash != std::string_view::npos)
            doings.spell(word.substr(0, slash), "action", sequence.actions);
        if (!isControlled || slash != std::string_view::npos)
            symbols.spell(word.substr(slash + 1), "symbol", sequence.symbols);
        if (isControlled && (slash == std::string_view::npos || sequence.actions.size() != sequence.size()))
            throw InputError("expected an action and a symbol, such as " + actions[0] + "/" + alphabet[0] +
                             ", not " + excerptOf(word));
    }
    return sequence;
}

Sequence readSequence(std::string_view text, const Names& alphabet, const Names& actions) {
    const std::vector<std::string_view> words = wordsOf(text);
    return spellSequence(Words(words).subspan(isColumn(text) && hasHeading(words, alphabet) ? 1 : 0), alphabet,
                         actions);
}

Sequence discoverSequence(std::string_view text) {
    const std::vector<std::string_view> words = wordsOf(text);
    // In a short column of words, one that is not met again is as likely a symbol as a heading.
    if (isColumn(text) && std::ranges::count(words, words[0]) == 1 &&
        (words.size() > 10 || words[0] == "symbol" ||
         std::all_of(words.begin() + 1, words.end(), isCharacter))) {
        const Words below = Words(words).subspan(1);
        if (const Sequence found = vocabularyOf(below); hasHeading(words, found.alphabet))
            return spellSequence(below, found.alphabet, found.actionNames);
    }
    const Sequence found = vocabularyOf(words);
    return spellSequence(words, found.alphabet, found.actionNames);
}

} // namespace phasescape::machines
