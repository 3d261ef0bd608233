#include "core/machines/grammar.hpp"

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"

#include <algorithm>
#include <bitset>
#include <limits>

namespace phasescape::machines {
namespace {

constexpr std::size_t largestGrammar = 150; ///< Its rules and the symbols in their bodies.
constexpr std::size_t longestDerivation = 1000;

/// Unlike the names in a table, a symbol of a grammar can be a comma or a slash.
std::size_t includeSymbol(Grammar& grammar, std::string_view symbol) {
    if (symbol != "," && symbol != "/")
        return include(grammar.symbols, symbol, "symbol", mostSymbols);
    const std::size_t position = positionOf(grammar.symbols, symbol).value_or(grammar.symbols.size());
    if (position == grammar.symbols.size())
        grammar.symbols.emplace_back(symbol);
    return position;
}

void requireSmall(std::size_t size) {
    if (size > largestGrammar)
        throw InputError("the rules may have at most " + counted(largestGrammar, "symbol") + " in all");
}

/// Items are the symbols, the empty string and the tails of bodies, so that each way to derive one has two
/// parts.
class Chart {
public:
    struct Span {
        std::size_t item;
        std::size_t from;
        std::size_t to;
    };

    Chart(const Grammar& grammar, const std::vector<std::size_t>& word)
        : grammar_(grammar), side_(word.size() + 1), ways_(grammar.symbols.size() + 1) {
        const std::size_t nothing = grammar.symbols.size();
        for (std::size_t rule = 0; rule < grammar.rules.size(); ++rule) {
            const auto& [variable, body] = grammar.rules[rule];
            std::size_t tail = body.size() > 1 ? body.back() : nothing;
            for (std::size_t k = body.size(); k > 2; --k) {
                ways_.push_back({{body[k - 2], tail, rule}});
                tail = ways_.size() - 1;
            }
            ways_[variable].push_back({body.empty() ? nothing : body[0], tail, rule});
        }
        ends_.resize(ways_.size() * side_);
        starts_.resize(ends_.size());
        ranks_.resize(ends_.size() * side_);
        for (std::size_t i = 0; i < side_; ++i) {
            mark({nothing, i, i});
            if (i < word.size())
                mark({word[i], i, i + 1});
        }
        for (std::size_t length = 0; length < side_; ++length)
            for (std::size_t from = 0; from + length < side_; ++from)
                fill(from, from + length);
    }

    bool derives(Span span) const { return ranks_[indexOf(span)] > 0; }

    double count(Span span) {
        counts_.resize(ranks_.size());
        double& known = counts_[indexOf(span)];
        if (known > 0 || ways_[span.item].empty())
            return std::max(known, 1.0);
        known = std::numeric_limits<double>::infinity(); // Which is right, if it is met again below.
        double sum = 0;
        eachSplit(span, [&](const Way&, Span left, Span right) {
            sum += count(left) * count(right);
            return false;
        });
        return known = sum;
    }

    /// Takes the splits that were found first, which cannot lead in a circle. If `mayDiffer`, it takes another
    /// at the first chance, and only there.
    void derive(Span span, bool& mayDiffer, Derivation& derivation) const {
        struct Split {
            std::size_t rule;
            Span left;
            Span right;
        };
        std::optional<Split> usual;
        std::optional<Split> other;
        eachSplit(span, [&](const Way& way, Span left, Span right) {
            const bool isEarlier =
                std::max(ranks_[indexOf(left)], ranks_[indexOf(right)]) < ranks_[indexOf(span)];
            (isEarlier && !usual ? usual : other) = Split{way.rule, left, right};
            return usual && (other || !mayDiffer);
        });
        if (!usual)
            return;
        const bool differs = mayDiffer && other;
        const Split split = differs ? *other : *usual;
        mayDiffer = mayDiffer && !differs;
        if (grammar_.isVariable(span.item))
            derivation.push_back(split.rule);
        if (derivation.size() > longestDerivation)
            throw InputError("the derivation of this word has more than " + counted(longestDerivation, "step"));
        derive(split.left, mayDiffer, derivation);
        derive(split.right, mayDiffer, derivation);
    }

private:
    struct Way {
        std::size_t left;
        std::size_t right;
        std::size_t rule;
    };
    using Places = std::bitset<Grammar::longestWord + 1>;

    std::size_t indexOf(Span span) const { return (span.item * side_ + span.from) * side_ + span.to; }
    Places middlesOf(const Way& way, std::size_t from, std::size_t to) const {
        return ends_[way.left * side_ + from] & starts_[way.right * side_ + to];
    }

    void mark(Span span) {
        ends_[span.item * side_ + span.from].set(span.to);
        starts_[span.item * side_ + span.to].set(span.from);
        ranks_[indexOf(span)] = ++marked_;
    }

    /// One item can enable another over the same span, through a rule with one symbol or with empty ones.
    void fill(std::size_t from, std::size_t to) {
        for (std::uint32_t before = 0; before != marked_;) {
            before = marked_;
            for (std::size_t item = ways_.size(); item-- > 0;)
                if (!ends_[item * side_ + from][to] && std::ranges::any_of(ways_[item], [&](const Way& way) {
                        return middlesOf(way, from, to).any();
                    }))
                    mark({item, from, to});
        }
    }

    /// Until `visit` returns true.
    template <class Visit>
    void eachSplit(Span span, const Visit& visit) const {
        for (const Way& way : ways_[span.item]) {
            const Places middles = middlesOf(way, span.from, span.to);
            for (std::size_t middle = span.from; middle <= span.to; ++middle)
                if (middles[middle] &&
                    visit(way, Span{way.left, span.from, middle}, Span{way.right, middle, span.to}))
                    return;
        }
    }

    const Grammar& grammar_;
    std::size_t side_;
    std::vector<std::vector<Way>> ways_;
    std::vector<Places> ends_;
    std::vector<Places> starts_;
    std::vector<std::uint32_t> ranks_; ///< The order in which spans were found, from 1.
    std::uint32_t marked_ = 0;
    Vector counts_;
};

} // namespace

std::string Grammar::textOf(const std::vector<std::size_t>& string) const {
    Names names;
    for (const std::size_t symbol : string)
        names.push_back(symbols[symbol]);
    return names.empty() ? "ε" : joined(names, hasWords ? " " : "");
}

std::vector<std::size_t> Grammar::readWord(std::string_view text) const {
    const Names terminals(symbols.begin() + static_cast<std::ptrdiff_t>(variables), symbols.end());
    requireAtMost(1, text);
    text = text == "ε" ? "" : text;
    const Sequence read = positionOf(terminals, ",") ? spellSequence(piecesOf(text, " \t\r\n"), terminals)
                                                     : readSequence(text, terminals);
    std::vector<std::size_t> word;
    for (const std::uint8_t terminal : read.symbols)
        word.push_back(variables + terminal);
    if (word.size() > longestWord)
        throw InputError("a word has at most " + counted(longestWord, "symbol"));
    return word;
}

Grammar readGrammar(std::string_view text) {
    requireAtMost(1, text);
    Grammar grammar;
    std::vector<std::vector<std::string_view>> bodies;
    for (const std::string_view line : piecesOf(text, "\r\n;")) {
        const std::size_t arrow = std::min(line.find("->"), line.find("→"));
        const std::vector<std::string_view> head = piecesOf(line.substr(0, arrow), " \t");
        if (head.empty() && arrow == std::string_view::npos)
            continue;
        if (head.size() != 1 || arrow == std::string_view::npos)
            throw InputError("expected one variable, an arrow and its choices, as in A -> (A) | AA, not " +
                             excerptOf(line));
        const std::size_t variable = include(grammar.symbols, head[0], "symbol", mostSymbols);
        const std::string_view choices = line.substr(arrow + (line[arrow] == '-' ? 2 : 3));
        for (std::size_t begin = 0, end = 0; end != std::string_view::npos; begin = end + 1) {
            end = choices.find('|', begin);
            grammar.rules.push_back({variable});
            requireSmall(grammar.rules.size());
            bodies.push_back(piecesOf(choices.substr(begin, end - begin), " \t"));
            grammar.hasWords = grammar.hasWords || bodies.back().size() > 1 || charactersOf(head[0]).size() > 1;
        }
    }
    if (grammar.rules.empty())
        throw InputError("expected some rules, such as: A -> (A) | AA | ()");
    grammar.variables = grammar.symbols.size();
    std::size_t size = bodies.size();
    for (std::size_t rule = 0; rule < bodies.size(); ++rule) {
        const std::vector<std::string_view>& words = bodies[rule];
        if (words.size() != 1 || (words[0] != "ε" && words[0] != "eps"))
            for (const std::string_view symbol :
                 grammar.hasWords || words.empty() ? words : charactersOf(words[0]))
                grammar.rules[rule].body.push_back(includeSymbol(grammar, symbol));
        requireSmall(size += grammar.rules[rule].body.size());
        for (std::size_t earlier = 0; earlier < rule; ++earlier)
            if (grammar.textOf(grammar.rules[earlier]) == grammar.textOf(grammar.rules[rule]))
                throw InputError("the rule " + grammar.textOf(grammar.rules[rule]) + " is given twice");
    }
    return grammar;
}

Parse parse(const Grammar& grammar, const std::vector<std::size_t>& word) {
    Chart chart(grammar, word);
    Parse result;
    for (std::size_t length = 0; length <= word.size(); ++length)
        result.longestBeginning = chart.derives({0, 0, length}) ? length : result.longestBeginning;
    const Chart::Span whole{0, 0, word.size()};
    if (!chart.derives(whole))
        return result;
    for (bool mayDiffer : {false, true}) {
        Derivation derivation;
        chart.derive(whole, mayDiffer, derivation);
        if (!mayDiffer)
            result.derivations.push_back(std::move(derivation));
    }
    result.count = chart.count(whole);
    return result;
}

std::vector<std::size_t> drawWord(const Grammar& grammar, std::uint64_t key) {
    std::optional<std::vector<std::size_t>> longest;
    std::uint64_t draws = 0;
    for (int attempt = 0, found = 0; attempt < 2000 && found < 8; ++attempt) {
        std::vector<std::size_t> word;
        std::vector<std::size_t> stack{0};
        for (int steps = 0; !stack.empty() && word.size() < 24 && steps < 150; ++steps) {
            const std::size_t top = stack.back();
            stack.pop_back();
            if (!grammar.isVariable(top)) {
                word.push_back(top);
                continue;
            }
            Vector chances;
            for (const Grammar::Rule& rule : grammar.rules)
                chances.push_back(rule.variable == top ? 1 : 0);
            normalise(chances);
            const std::vector<std::size_t>& body =
                grammar.rules[pick(chances, random::uniform(key, draws++))].body;
            stack.insert(stack.end(), body.rbegin(), body.rend());
        }
        found += stack.empty() ? 1 : 0;
        if (stack.empty() && (!longest || word.size() > longest->size()))
            longest = word;
    }
    if (!longest)
        throw InputError("these rules seem to give no word of up to 24 symbols");
    return *longest;
}

} // namespace phasescape::machines
