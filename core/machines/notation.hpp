#pragma once

#include "core/base/sheet.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

/// Finite-state models, and the text that they are written in. Whatever reads text throws `InputError`.
namespace phasescape::machines {

using Names = std::vector<std::string>;
using Symbols = std::vector<std::uint8_t>; ///< Positions in an alphabet.
using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

/// Told what fraction of some long work is done. It returns false to give that work up.
using Progress = std::function<bool(double)>;

inline constexpr std::size_t mostSymbols = 64;
inline constexpr std::size_t mostActions = 8;
inline constexpr std::size_t longestSequence = 2'000'000;

/// The start of some text in quotes, for a message.
std::string excerptOf(std::string_view text);
/// Refuses a text that is far larger than any that could be used, before any work is spent on it.
void requireAtMost(std::size_t megabytes, std::string_view text);

std::optional<std::size_t> positionOf(const Names& names, std::string_view name);
/// Throws for an unknown name. `kind` says what it names.
std::size_t indexOf(const Names& names, std::string_view name, const std::string& kind);
/// Adds a name if it is new, unless there would be more than `most`.
std::size_t include(Names& names, std::string_view name, const std::string& kind, std::size_t most);
/// A name is short, and has no separator or `reserved` character in it.
void requireName(std::string_view name, const std::string& kind, std::string_view reserved = "/");
/// The first of stem1, stem2... that is not among the names.
std::string freshName(const Names& names, const std::string& stem);
/// As in "1 state" and "2 states".
std::string counted(std::size_t count, const std::string& thing);

/// A table with a heading, at least one other row, and as many cells in each.
Sheet tableFrom(std::string_view text, const std::string& example);
/// The rows below the heading of a table with the columns of the example. If it has their very names, they may
/// stand in any order and among others.
Sheet rowsLike(std::string_view text, const std::string& example);
/// A decimal with a point or a comma, a fraction or a percentage, from 0 to 1.
double probabilityOf(std::string_view text);
/// Cells that sum to 1, give or take their rounding, which is then removed.
Vector distributionOf(const Names& cells, const std::string& whose);
/// Scales to a sum of 1, unless the sum is 0, and returns what it was.
double normalise(Vector& weights);
/// The position at which the running sum passes a number from 0 to 1.
std::size_t pick(const Vector& distribution, double chance);

/// Symbols, each perhaps after an action, as in `left/door`.
struct Sequence {
    Names alphabet;
    Names actionNames{""};
    Symbols symbols;
    Symbols actions; ///< Empty if there are none.

    std::size_t size() const { return symbols.size(); }
    std::size_t action(std::size_t step) const { return actions.empty() ? 0 : actions[step]; }
    std::string word(std::size_t step) const;
    std::string text() const;
};

/// The words of a typed sequence, or of a file with one column.
std::vector<std::string_view> wordsOf(std::string_view text);
/// Leaves out the first of the words of a text, if they stand in a column and the second fits but it does not.
void dropHeading(std::vector<std::string_view>& words, std::string_view text,
                 const std::function<bool(std::string_view)>& fits);
/// The characters of UTF-8 text.
std::vector<std::string_view> charactersOf(std::string_view text);
/// Symbols may stand apart or be run together, and a column of them may have a heading. Actions are expected if
/// the first has a name.
Sequence readSequence(std::string_view text, const Names& alphabet, const Names& actions = {""});
/// Finds the alphabet too: its words if they are short and few, or else its characters.
Sequence discoverSequence(std::string_view text);
/// For words that have been told apart already.
Sequence spellSequence(std::span<const std::string_view> words, const Names& alphabet,
                       const Names& actions = {""});

} // namespace phasescape::machines
