#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/expression/tape.hpp"
#include "core/language/builtins.hpp"
#include "core/language/scope.hpp"

#include <utility>

namespace phasescape {
namespace {

void spell(const Formula& formula, std::string& text) {
    text += formula.head.text + "(";
    for (const Formula& argument : formula.arguments)
        spell(argument, text);
    text += ")";
}

} // namespace

const std::map<std::string, std::size_t>& Scope::forms() {
    static const std::map<std::string, std::size_t> all{{"if", 3},       {"sum", 3}, {"shift", 2}, {"delay", 2},
                                                        {"del_shft", 3}, {"ran", 1}, {"normal", 2}};
    return all;
}

Expression Scope::expandForm(const std::string& form, const Formula& formula, const Locals& locals) {
    const auto part = [&](std::size_t i) { return expand(formula.arguments[i], locals); };
    if (form == "sum")
        return expandSum(formula, locals);
    Expression first =
        form == "shift" || form == "del_shft" ? expandShift(formula.arguments[0], part(1)) : part(0);
    if (form == "shift")
        return first;
    if (form == "ran")
        return first * (1 - draw(formula.head));
    if (form == "if" && first.op() == Op::Constant) // This is what lets a recursion end.
        return part(first.is(0) ? 2 : 1);
    const Expression second = part(form == "del_shft" ? 2 : 1);
    if (form == "if")
        return call(Op::Select, first, second, part(2));
    if (form != "normal")
        return delayed(formula.head, first, second);
    const Expression radial = draw(formula.head);
    return first + second * boxMuller(radial, draw(formula.head));
}

Expression Scope::expandSum(const Formula& sum, const Locals& locals) {
    std::string spelling;
    if (locals.empty() && !context_.sumIndex && !context_.entry)
        spell(sum, spelling);
    if (const auto known = sums_.find(spelling); known != sums_.end())
        return known->second;
    const std::size_t channels = channels_;
    const long first = wholeNumber(expand(sum.arguments[0], locals), sum.arguments[0].head);
    const long last = wholeNumber(expand(sum.arguments[1], locals), sum.arguments[1].head);
    spend(sum.head, static_cast<double>(std::max(0L, last - first)) / 2);
    const std::optional<Expression> outer = context_.sumIndex;
    std::vector<Expression> terms;
    for (long i = first; i <= last; ++i) {
        context_.sumIndex = static_cast<double>(i);
        terms.push_back(expand(sum.arguments[2], locals));
    }
    context_.sumIndex = outer;
    Expression total = sumOf(terms);
    if (!spelling.empty() && channels == channels_)
        sums_[spelling] = total;
    return total;
}

Expression Scope::expandShift(const Formula& root, const Expression& offset) {
    const Definition& definition = definitionOf(root);
    const auto rank = static_cast<long>(definition.rank);
    return choose(offset, root.head, -rank, std::ssize(families_[definition.family]) - 1 - rank,
                  [&](long k) { return member(root, k); });
}

Expression Scope::member(const Formula& root, long offset) {
    checkCall(root.head, 0);
    const Definition& definition = definitionOf(root);
    const std::vector<std::string>& family = families_[definition.family];
    const auto rank = definition.rank + static_cast<std::size_t>(offset);
    if (rank >= family.size())
        failAt(root.head, "no name of its kind is declared " + std::to_string(offset) + " places after " +
                              inQuotes(root.head.text));
    return expandDefinition(definitions_[family[rank]], root.head, {});
}

/// An index that varies during the run picks its member by comparison, and gives 0 if there is none.
Expression Scope::choose(const Expression& index, const Token& at, long first, long last,
                         const Member& member) {
    if (const std::optional<double> value = builtIn(index, at)) {
        const long k = wholeNumber(*value, at);
        if (k < first || k > last)
            failAt(at, "the index " + std::to_string(k) + " from " + inQuotes(at.text) +
                           " is outside the range " + std::to_string(first) + " to " + std::to_string(last));
        return member(k);
    }
    spend(at, 2 * static_cast<double>(last - first));
    const Expression whole =
        call(Op::Select, call(Op::Less, index, 0), -call(Op::Floor, -index), call(Op::Floor, index));
    std::vector<Expression> terms;
    for (long k = first; k <= last; ++k)
        terms.push_back(call(Op::Select, call(Op::Equal, whole, static_cast<double>(k)), member(k), 0));
    return sumOf(terms);
}

/// The value of an expression of numbers and parameters. Those parameters cannot change afterwards.
std::optional<double> Scope::builtIn(const Expression& value, const Token& at) {
    if (value.op() == Op::Constant)
        return value.constant();
    if (!value.isUniform())
        return std::nullopt;
    const Tape tape({&value, 1});
    spend(at, static_cast<double>(tape.operations()));
    std::vector<std::size_t> slots;
    for (const Tape::Step& step : tape.steps)
        if (step.expression.op() == Op::Uniform)
            slots.push_back(step.expression.index());
    // A factor that starts at 0 would hide noise or a delay from `valueAtStart`.
    const auto varies = [this](std::size_t slot) { return slot == System::timeSlot || slot >= values_.size(); };
    const std::optional<double> number =
        std::ranges::any_of(slots, varies) ? std::nullopt : valueAtStart(value);
    if (number)
        fixedSlots_.insert(slots.begin(), slots.end());
    return number;
}

long Scope::wholeNumber(const Expression& value, const Token& at) {
    const std::optional<double> number = builtIn(value, at);
    if (!number)
        failAt(at, "a size or the limit of a sum can depend only on numbers and parameters");
    if (!(std::abs(*number) <= 1e9))
        failAt(at, "an index or size must lie within 1e9 of zero, and this is " + roundedText(*number));
    return static_cast<long>(*number);
}

/// Any formula of the states and the time can be delayed, by delaying each of those.
Expression Scope::delayed(const Token& at, const Expression& value, const Expression& lag) {
    const Tape tape(std::vector{value, lag});
    spend(at, static_cast<double>(tape.operations()));
    for (const auto& [node, arguments] : tape.steps)
        if (node.op() == Op::Random || (node.op() == Op::Uniform && node.index() >= values_.size()))
            failAt(at, "a delay cannot hold noise or another delay");
    if (lag.is(0))
        return value;
    if (warns_ && delays_.empty() && document_->options.longestLag == 0)
        document_->warn(
            at, "this is a true delay here, while XPPAUT gives the present value unless '@ delay' is set");
    return rewrite({&value, 1}, [&](const Expression& node, auto) -> std::optional<Expression> {
        if (node.op() == Op::Uniform && node.index() == System::timeSlot)
            return node - lag;
        if (node.op() != Op::Variable)
            return std::nullopt;
        const bool isNumber = lag.op() == Op::Constant && !std::isnan(lag.constant());
        const auto [entry, isNew] = delayLeaves_.try_emplace(
            {node.index(), isNumber ? nullptr : lag.identity(), isNumber ? lag.constant() : 0},
            Expression::leaf(Op::Uniform, firstDelaySlot_ + delays_.size()));
        if (isNew)
            delays_.push_back({node.index(), lag});
        return entry->second;
    })[0];
}

Expression Scope::draw(const Token& at) {
    if (!context_.entry) {
        if (channels_ == System::channelsPerStage)
            failAt(at, "there are more than " + std::to_string(System::channelsPerStage) + " random calls");
        return Expression::leaf(Op::Random, channels_++);
    }
    const std::uint64_t key = random::draw(document_->options.seed.value_or(0), ++context_.key);
    if (context_.entry->op() == Op::Constant)
        return 1 - random::uniform(key, static_cast<std::uint64_t>(context_.entry->constant()));
    spend(at, static_cast<double>(context_.entries) / 8);
    std::vector<double> draws;
    while (draws.size() < context_.entries)
        draws.push_back(1 - random::uniform(key, draws.size()));
    return call(Op::Lookup, Expression::table(std::move(draws)), *context_.entry);
}

Expression Scope::expandOnce(const Formula& formula) {
    const Context outer = std::exchange(context_, {.entry = 0, .key = random::mix(~++settledDraws_)});
    Expression value = expand(formula);
    context_ = outer;
    return value;
}

} // namespace phasescape
