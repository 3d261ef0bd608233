#include "core/machines/automaton.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace phasescape::machines {
namespace {

/// What stands before and after a slash.
std::pair<std::string, std::string> withOutput(const std::string& cell) {
    const std::size_t slash = cell.find('/');
    if (slash == std::string::npos)
        return {cell, ""};
    requireName(cell.substr(slash + 1), "output", "/|");
    return {cell.substr(0, slash), cell.substr(slash + 1)};
}

/// The arrows as sets, so that a step costs one operation for each state that is occupied.
class Stepper {
public:
    explicit Stepper(const Machine& machine) : silent_(positionOf(machine.inputs, silent)) {
        for (const Matrix& matrix : machine.weights) {
            std::vector<StateSet>& targets = targets_.emplace_back();
            for (const Vector& row : matrix)
                targets.push_back(setOf(row));
        }
        start = closed(setOf(machine.start()));
    }

    StateSet after(StateSet set, std::size_t input) const {
        return input == silent_ ? set : closed(moved(set, input));
    }

    StateSet start = 0;

private:
    static StateSet setOf(const Vector& weights) {
        StateSet set = 0;
        for (std::size_t i = 0; i < weights.size(); ++i)
            set |= weights[i] > 0 ? 1U << i : 0;
        return set;
    }
    StateSet moved(StateSet set, std::size_t input) const {
        StateSet next = 0;
        for (; set != 0; set &= set - 1)
            next |= targets_[input][std::countr_zero(set)];
        return next;
    }
    StateSet closed(StateSet set) const {
        for (StateSet before = 0; silent_ && std::exchange(before, set) != set;)
            set |= moved(set, *silent_);
        return set;
    }

    std::optional<std::size_t> silent_;
    std::vector<std::vector<StateSet>> targets_;
};

int extend(Examples& examples, int node, std::size_t input) {
    if (examples.nodes[node].next[input] == 0) {
        if (examples.nodes.size() * examples.alphabet.size() > 400'000)
            throw InputError("the examples are too long: their symbols times the alphabet may reach 400,000");
        examples.nodes[node].next[input] = static_cast<int>(examples.nodes.size());
        examples.nodes.push_back({std::vector<int>(examples.alphabet.size()), Names(examples.alphabet.size())});
    }
    return examples.nodes[node].next[input];
}

Examples noExamples(const Names& alphabet) {
    return {alphabet, {{std::vector<int>(alphabet.size()), Names(alphabet.size())}}};
}

/// Lays the tree under `blue` over the machine from `red`. If they disagree anywhere, nothing is changed.
bool fold(std::vector<Examples::Node>& nodes, int red, int blue) {
    std::vector<std::pair<int, std::size_t>> grafts;
    std::vector<int> judged;
    bool agrees = true;
    for (std::vector<std::pair<int, int>> pairs{{red, blue}}; agrees && !pairs.empty();) {
        const auto [kept, dropped] = pairs.back();
        pairs.pop_back();
        Examples::Node& into = nodes[kept];
        const Examples::Node& from = nodes[dropped];
        agrees = !into.accepts || !from.accepts || into.accepts == from.accepts;
        if (!into.accepts && from.accepts) {
            into.accepts = from.accepts;
            judged.push_back(kept);
        }
        for (std::size_t input = 0; input < from.next.size(); ++input) {
            if (from.next[input] != 0 && into.next[input] != 0) {
                agrees = agrees && into.replies[input] == from.replies[input];
                pairs.emplace_back(into.next[input], from.next[input]);
            } else if (from.next[input] != 0) {
                into.next[input] = from.next[input];
                into.replies[input] = from.replies[input];
                grafts.emplace_back(kept, input);
            }
        }
    }
    if (agrees)
        return true;
    for (const auto& [node, input] : grafts)
        nodes[node].next[input] = 0;
    for (const int node : judged)
        nodes[node].accepts.reset();
    return false;
}

} // namespace

Machine readAutomaton(std::string_view text) {
    const Sheet sheet = tableFrom(text, "state a b; >p q p; *q q p");
    Machine machine;
    for (std::size_t column = 1; column < sheet[0].size(); ++column)
        if (machine.includeInput(sheet[0][column] == "eps" ? silent : sheet[0][column]) != column - 1)
            throw InputError("there are two columns for " + inQuotes(sheet[0][column]));
    for (std::size_t row = 1; row < sheet.size(); ++row) {
        const auto [marked, output] = withOutput(sheet[row][0]);
        const std::string marks = marked.substr(0, marked.find_first_not_of(">*"));
        requireName(marked.substr(marks.size()), "state", "|-");
        Machine::State& state = machine.states[machine.addState(marked.substr(marks.size()))];
        state.start = marks.find('>') != std::string::npos ? 1 : 0;
        state.accepts = marks.find('*') != std::string::npos;
        state.output = output;
    }
    if (std::ranges::count(machine.states, 1, &Machine::State::start) == 0)
        machine.states[0].start = 1;
    for (std::size_t from = 0; from < machine.size(); ++from)
        for (std::size_t input = 0; input < machine.inputs.size(); ++input) {
            const auto [targets, reply] = withOutput(sheet[from + 1][input + 1]);
            machine.states[from].replies[input] = reply;
            for (const std::string_view target : piecesOf(targets, targets == emptyCell ? emptyCell : "|"))
                machine.weights[input][from][indexOf(machine.names, target, "state")] = 1;
        }
    if (isMealy(machine) && isMoore(machine))
        throw InputError("outputs belong to the states (Moore) or to the arrows (Mealy), not to both");
    if ((isMealy(machine) || isMoore(machine)) && !isDeterministic(machine))
        throw InputError(
            "a machine with outputs needs one start, and one arrow at most for each state and input");
    return machine;
}

std::string writeAutomaton(const Machine& machine) {
    const auto slashed = [](const std::string& output) { return output.empty() ? "" : "/" + output; };
    Sheet sheet{{"state"}};
    sheet[0].insert(sheet[0].end(), machine.inputs.begin(), machine.inputs.end());
    for (std::size_t from = 0; from < machine.size(); ++from) {
        const Machine::State& state = machine.states[from];
        Names& row =
            sheet.emplace_back(1, std::string(state.start > 0 ? ">" : "") + (state.accepts ? "*" : "") +
                                      machine.names[from] + slashed(state.output));
        for (std::size_t input = 0; input < machine.inputs.size(); ++input) {
            Names targets;
            for (std::size_t to = 0; to < machine.size(); ++to)
                if (machine.weights[input][from][to] > 0)
                    targets.push_back(machine.names[to]);
            row.push_back(targets.empty() ? emptyCell : joined(targets, "|") + slashed(state.replies[input]));
        }
    }
    return textOf(sheet);
}

bool isDeterministic(const Machine& machine) {
    for (std::size_t input = 0; input < machine.inputs.size(); ++input)
        for (const Vector& row : machine.weights[input])
            if (std::ranges::count(row, 1) > (machine.inputs[input] == silent ? 0 : 1))
                return false;
    return std::ranges::count(machine.states, 1, &Machine::State::start) == 1;
}

bool isMealy(const Machine& machine) {
    return std::ranges::any_of(machine.states,
                               [](const Machine::State& state) { return !joined(state.replies, "").empty(); });
}

bool isMoore(const Machine& machine) {
    return std::ranges::any_of(machine.states,
                               [](const Machine::State& state) { return !state.output.empty(); });
}

bool accepts(const Machine& machine, StateSet set) {
    for (; set != 0; set &= set - 1)
        if (machine.states[std::countr_zero(set)].accepts)
            return true;
    return false;
}

std::vector<StateSet> runAutomaton(const Machine& machine, const Symbols& input) {
    const Stepper stepper(machine);
    std::vector<StateSet> sets{stepper.start};
    for (const std::uint8_t symbol : input)
        sets.push_back(stepper.after(sets.back(), symbol));
    return sets;
}

std::string replyOf(const Machine& machine, StateSet from, std::size_t input, StateSet to) {
    return to == 0 ? ""
                   : machine.states[std::countr_zero(from)].replies[input] +
                         machine.states[std::countr_zero(to)].output;
}

Examples readExamples(std::string_view text) {
    requireAtMost(4, text);
    std::vector<std::string_view> words = piecesOf(text, " \t\r\n,;");
    const auto isJudged = [](std::string_view word) { return word[0] == '+' || word[0] == '-'; };
    dropHeading(words, text, [&](std::string_view word) {
        return isJudged(word) || word.find('/') != std::string_view::npos;
    });
    const auto inputOf = [&](std::string_view word) {
        return charactersOf(isJudged(word) ? word.substr(1) : word.substr(0, word.find('/')));
    };
    Names alphabet;
    for (const std::string_view word : words)
        for (const std::string_view symbol : inputOf(word))
            include(alphabet, symbol, "symbol", mostSymbols);
    std::ranges::sort(alphabet);
    Examples examples = noExamples(alphabet);
    for (const std::string_view word : words) {
        const std::vector<std::string_view> input = inputOf(word);
        const std::size_t slash = word.find('/');
        const std::vector<std::string_view> replies =
            charactersOf(isJudged(word) ? "" : word.substr(slash + 1));
        if (!isJudged(word) && (slash == std::string_view::npos || replies.size() != input.size()))
            throw InputError("expected +accepted, -rejected, or input/output of equal lengths, not " +
                             excerptOf(word));
        int node = 0;
        bool agrees = true;
        for (std::size_t i = 0; i < input.size(); ++i) {
            const std::size_t symbol = indexOf(alphabet, input[i], "symbol");
            const std::string reply(replies.empty() ? "" : replies[i]);
            const bool isNew = examples.nodes[node].next[symbol] == 0;
            agrees = (std::exchange(examples.nodes[node].replies[symbol], reply) == reply || isNew) && agrees;
            node = extend(examples, node, symbol);
        }
        if (isJudged(word))
            agrees = std::exchange(examples.nodes[node].accepts, word[0] == '+') != (word[0] != '+') && agrees;
        if (!agrees)
            throw InputError(excerptOf(word) + " contradicts an earlier example");
    }
    if (!words.empty() && alphabet.empty())
        throw InputError("the examples have no symbols");
    examples.count = words.size();
    return examples;
}

Examples examplesOf(const Machine& machine, std::size_t longest) {
    const Stepper stepper(machine);
    Examples examples = noExamples(machine.inputs);
    const bool judges = std::ranges::any_of(machine.states, &Machine::State::accepts);
    std::vector<std::pair<StateSet, std::size_t>> reached{{stepper.start, 0}}; // With the length of the word.
    for (std::size_t node = 0; node < reached.size(); ++node) {
        const auto [set, length] = reached[node];
        if (judges)
            examples.nodes[node].accepts = accepts(machine, set);
        for (std::size_t input = 0; input < machine.inputs.size(); ++input) {
            const StateSet next = stepper.after(set, input);
            if (length == longest || reached.size() == 2000 || machine.inputs[input] == silent ||
                (next == 0 && !judges))
                continue;
            examples.nodes[node].replies[input] = replyOf(machine, set, input, next);
            extend(examples, static_cast<int>(node), input);
            reached.emplace_back(next, length + 1);
        }
    }
    examples.count = reached.size();
    return examples;
}

Machine learnAutomaton(Examples examples, const Progress& progress) {
    // A copy of the root is the start, so that an arrow can lead back to it: 0 stands for no arrow.
    std::vector<Examples::Node>& nodes = examples.nodes;
    nodes.push_back(Examples::Node(nodes[0]));
    std::vector<int> kept{static_cast<int>(nodes.size()) - 1};
    const std::size_t inputs = examples.alphabet.size();
    // A merger can give a kept state a new arrow, so the search begins again after each.
    for (std::size_t arrow = 0; arrow < kept.size() * inputs; ++arrow) {
        int& target = nodes[kept[arrow / inputs]].next[arrow % inputs];
        const int candidate = target;
        if (candidate == 0 || std::ranges::count(kept, candidate) > 0)
            continue;
        if (!progress(static_cast<double>(kept.size()) / mostStates))
            break;
        if (std::ranges::none_of(kept, [&](int state) { return fold(nodes, target = state, candidate); }))
            kept.push_back(target = candidate);
        if (kept.size() > mostStates)
            throw InputError("no machine of up to " + counted(mostStates, "state") +
                             " was found for these examples; short ones help most");
        arrow = static_cast<std::size_t>(-1);
    }
    Machine machine;
    for (const std::string& symbol : examples.alphabet)
        machine.includeInput(symbol);
    for (const int node : kept)
        machine.states[machine.addState(freshName(machine.names, "s"))].accepts = nodes[node].accepts == true;
    machine.states[0].start = 1;
    for (std::size_t from = 0; from < kept.size(); ++from)
        for (std::size_t input = 0; input < inputs; ++input)
            if (const auto to = std::ranges::find(kept, nodes[kept[from]].next[input]); to != kept.end()) {
                machine.weights[input][from][to - kept.begin()] = 1;
                machine.states[from].replies[input] = nodes[kept[from]].replies[input];
            }
    return machine;
}

} // namespace phasescape::machines
