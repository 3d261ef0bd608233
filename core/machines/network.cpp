#include "core/machines/network.hpp"

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"

#include <algorithm>
#include <cmath>

namespace phasescape::machines {
namespace {

bool bitOf(std::size_t bits, std::size_t which) {
    return (bits >> which & 1U) != 0;
}

struct Literal {
    Network::Parent of;
    bool value = true;
};

std::vector<Literal> literalsOf(std::string_view text, const Names& names) {
    requireAtMost(1, text);
    std::vector<Literal> literals;
    for (std::string_view piece : piecesOf(text == emptyCell ? "" : text, "&")) {
        const bool isDenied = piece.starts_with('!');
        piece.remove_prefix(isDenied ? 1 : 0);
        const bool isEarlier = piece.ends_with('\'');
        piece.remove_suffix(isEarlier ? 1 : 0);
        literals.push_back({{indexOf(names, piece, "variable"), isEarlier}, !isDenied});
    }
    return literals;
}

/// The position in a variable's chances, for the joint values of two steps.
std::size_t caseOf(const Network::Variable& variable, std::size_t before, std::size_t now) {
    std::size_t position = 0;
    for (std::size_t k = 0; k < variable.parents.size(); ++k)
        if (bitOf(variable.parents[k].isEarlier ? before : now, variable.parents[k].variable))
            position |= std::size_t{1} << k;
    return position;
}

/// The chance of going from some joint values to others.
Matrix jointMoves(const Network& network) {
    const std::size_t count = std::size_t{1} << network.size();
    Matrix moves(count, Vector(count, 1));
    for (std::size_t before = 0; before < count; ++before)
        for (std::size_t now = 0; now < count; ++now)
            for (std::size_t v = 0; v < network.size(); ++v) {
                const double chance = network.variables[v].chances[caseOf(network.variables[v], before, now)];
                moves[before][now] *= bitOf(now, v) ? chance : 1 - chance;
            }
    return moves;
}

/// The two passes, each scaled at every step.
class Passes {
public:
    Passes(const Network& network, const std::vector<Evidence>& steps)
        : moves_(jointMoves(network)), count_(moves_.size()),
          beliefs_(count_, 1 / static_cast<double>(count_)) {
        beliefs_.reserve((steps.size() + 1) * count_);
        Vector next(count_);
        for (const Evidence seen : steps) {
            const double* belief = beliefAfter(length);
            for (std::size_t now = 0; now < count_; ++now) {
                next[now] = 0;
                for (std::size_t before = 0; before < count_ && (now & seen.known) == seen.values; ++before)
                    next[now] += belief[before] * moves_[before][now];
            }
            const double chance = normalise(next);
            if (chance == 0)
                break;
            logLikelihood += std::log(chance);
            beliefs_.insert(beliefs_.end(), next.begin(), next.end());
            ++length;
        }
    }

    const double* beliefAfter(std::size_t steps) const { return &beliefs_[steps * count_]; }

    /// Tells the probability, given all the evidence, of each pair of joint values at each step.
    template <class Visit>
    void backward(const Visit& visit) const {
        Vector smoothed(beliefAfter(length), beliefAfter(length) + count_);
        Vector earlier(count_);
        for (std::size_t step = length; step-- > 0; smoothed.swap(earlier)) {
            const double* belief = beliefAfter(step);
            std::ranges::fill(earlier, 0);
            for (std::size_t now = 0; now < count_; ++now) {
                double reach = 0;
                for (std::size_t before = 0; before < count_ && smoothed[now] > 0; ++before)
                    reach += belief[before] * moves_[before][now];
                for (std::size_t before = 0; before < count_ && reach > 0; ++before) {
                    const double chance = belief[before] * moves_[before][now] / reach * smoothed[now];
                    earlier[before] += chance;
                    visit(step, before, now, chance);
                }
            }
        }
    }

    std::size_t length = 0;
    double logLikelihood = 0;

private:
    Matrix moves_;
    std::size_t count_;
    Vector beliefs_;
};

void addMarginals(Vector& marginals, std::size_t values, double chance) {
    for (std::size_t v = 0; v < marginals.size(); ++v)
        marginals[v] += bitOf(values, v) ? chance : 0;
}

} // namespace

std::size_t Network::includeVariable(std::string_view name) {
    requireName(name, "variable", "&!'-");
    const std::size_t variable = include(names, name, "variable", mostVariables);
    variables.resize(size());
    return variable;
}

void Network::removeVariable(std::size_t variable) {
    if (size() == 1)
        throw InputError("a network needs at least one variable");
    for (std::size_t child = 0; child < size(); ++child) {
        removeParent(child, {variable, false});
        removeParent(child, {variable, true});
        for (Parent& parent : variables[child].parents)
            parent.variable -= parent.variable > variable ? 1 : 0;
    }
    names.erase(names.begin() + static_cast<std::ptrdiff_t>(variable));
    variables.erase(variables.begin() + static_cast<std::ptrdiff_t>(variable));
}

std::size_t Network::includeParent(std::size_t variable, Parent parent) {
    auto& [parents, chances] = variables[variable];
    if (const auto known = std::ranges::find(parents, parent); known != parents.end())
        return known - parents.begin();
    if (parents.size() == mostParents)
        throw InputError(inQuotes(names[variable]) + " can have at most " + counted(mostParents, "parent"));
    if (!parent.isEarlier && descends(parent.variable, variable))
        throw InputError(inQuotes(names[variable]) + " would depend on itself within one step; write " +
                         names[parent.variable] + "' for the step before");
    parents.push_back(parent);
    const Vector without = chances;
    chances.insert(chances.end(), without.begin(), without.end());
    return parents.size() - 1;
}

void Network::removeParent(std::size_t variable, Parent parent) {
    auto& [parents, chances] = variables[variable];
    const auto known = std::ranges::find(parents, parent);
    if (known == parents.end())
        return;
    const std::size_t bit = std::size_t{1} << (known - parents.begin());
    Vector averaged;
    for (std::size_t position = 0; position < chances.size(); ++position)
        if ((position & bit) == 0)
            averaged.push_back((chances[position] + chances[position | bit]) / 2);
    chances = averaged;
    parents.erase(known);
}

bool Network::descends(std::size_t variable, std::size_t from) const {
    return variable == from || std::ranges::any_of(variables[variable].parents, [&](Parent parent) {
               return !parent.isEarlier && descends(parent.variable, from);
           });
}

std::string Network::condition(std::size_t variable, std::size_t position) const {
    Names literals;
    for (const Parent parent : variables[variable].parents)
        literals.push_back((bitOf(position, literals.size()) ? "" : "!") + names[parent.variable] +
                           (parent.isEarlier ? "'" : ""));
    return literals.empty() ? emptyCell : joined(literals, "&");
}

Network readNetwork(std::string_view text) {
    const Sheet sheet = rowsLike(text, "variable if chance; Rain Rain' 0.7; Rain - 0.3");
    Network network;
    for (const Names& row : sheet)
        network.includeVariable(row[0]);
    for (const Names& row : sheet)
        for (const Literal& literal : literalsOf(row[1], network.names))
            network.includeParent(network.includeVariable(row[0]), literal.of);
    for (Network::Variable& variable : network.variables)
        std::ranges::fill(variable.chances, -1);
    for (const Names& row : sheet) {
        const std::size_t variable = network.includeVariable(row[0]);
        const std::vector<Literal> literals = literalsOf(row[1], network.names);
        if (row[2] == emptyCell)
            throw InputError("a row of " + inQuotes(row[0]) + " has no chance");
        const double chance = probabilityOf(row[2]);
        Vector& chances = network.variables[variable].chances;
        for (std::size_t position = 0; position < chances.size(); ++position)
            if (chances[position] < 0 && std::ranges::all_of(literals, [&](const Literal& literal) {
                    return bitOf(position, network.includeParent(variable, literal.of)) == literal.value;
                }))
                chances[position] = chance;
    }
    for (std::size_t v = 0; v < network.size(); ++v)
        for (std::size_t position = 0; position < network.variables[v].chances.size(); ++position)
            if (network.variables[v].chances[position] < 0)
                throw InputError("no row gives the chance of " + inQuotes(network.names[v]) + " if " +
                                 network.condition(v, position));
    return network;
}

std::string writeNetwork(const Network& network) {
    Sheet sheet{{"variable", "if", "chance"}};
    for (std::size_t v = 0; v < network.size(); ++v)
        for (std::size_t position = network.variables[v].chances.size(); position-- > 0;)
            sheet.push_back({network.names[v], network.condition(v, position),
                             roundedText(network.variables[v].chances[position])});
    return textOf(sheet);
}

std::vector<Evidence> readEvidence(std::string_view text, const Names& names, std::size_t longest) {
    std::vector<std::string_view> words = wordsOf(text);
    dropHeading(words, text, [&names](std::string_view word) {
        const auto isNamed = [&names](std::string_view name) { return positionOf(names, name).has_value(); };
        return word == emptyCell || std::ranges::any_of(piecesOf(word.substr(0, 1000), "&!'"), isNamed);
    });
    if (words.size() > longest)
        throw InputError("this network takes at most " + counted(longest, "step") + " here");
    std::vector<Evidence> steps;
    for (const std::string_view word : words) {
        Evidence& seen = steps.emplace_back();
        for (const Literal& literal : literalsOf(word, names)) {
            if (literal.of.isEarlier || bitOf(seen.known, literal.of.variable))
                throw InputError("step " + std::to_string(steps.size()) + " can name " +
                                 inQuotes(names[literal.of.variable]) +
                                 " only once, and without an apostrophe");
            seen.known |= 1U << literal.of.variable;
            seen.values |= (literal.value ? 1U : 0U) << literal.of.variable;
        }
    }
    return steps;
}

std::string writeEvidence(const std::vector<Evidence>& steps, const Names& names) {
    Names words;
    for (const Evidence seen : steps) {
        Names literals;
        for (std::size_t v = 0; v < names.size(); ++v)
            if (bitOf(seen.known, v) && !names[v].empty())
                literals.push_back((bitOf(seen.values, v) ? "" : "!") + names[v]);
        words.push_back(literals.empty() ? emptyCell : joined(literals, "&"));
    }
    return joined(words, " ");
}

Inference infer(const Network& network, const std::vector<Evidence>& steps) {
    const Passes passes(network, steps);
    const std::size_t count = std::size_t{1} << network.size();
    const Matrix zeros(passes.length, Vector(network.size()));
    Inference inference{zeros, zeros, passes.logLikelihood};
    Matrix joint(passes.length, Vector(count));
    passes.backward(
        [&](std::size_t step, std::size_t, std::size_t now, double chance) { joint[step][now] += chance; });
    for (std::size_t step = 0; step < passes.length; ++step)
        for (std::size_t values = 0; values < count; ++values) {
            addMarginals(inference.filtered[step], values, passes.beliefAfter(step + 1)[values]);
            addMarginals(inference.smoothed[step], values, joint[step][values]);
        }
    return inference;
}

std::vector<Evidence> drawEvidence(const Network& network, std::size_t length, std::uint64_t key) {
    const Matrix moves = jointMoves(network);
    std::vector<Evidence> steps;
    for (std::size_t values = random::mix(key) % moves.size(); steps.size() < length;) {
        values = pick(moves[values], random::uniform(key, steps.size()));
        steps.push_back({static_cast<std::uint8_t>(moves.size() - 1), static_cast<std::uint8_t>(values)});
    }
    return steps;
}

Vector learnChances(Network& network, const std::vector<Evidence>& steps, const Progress& progress) {
    constexpr std::size_t rounds = 100;
    const std::size_t count = std::size_t{1} << network.size();
    for (Network::Variable& variable : network.variables)
        for (double& chance : variable.chances)
            chance = std::clamp(chance, 0.01, 0.99); // A certainty could never be unlearned.
    Vector course;
    while (progress(static_cast<double>(course.size()) / rounds)) {
        const Passes passes(network, steps);
        const bool isSettled =
            !course.empty() && passes.logLikelihood - course.back() <= 1e-7 * static_cast<double>(steps.size());
        course.push_back(passes.logLikelihood);
        if (isSettled || course.size() > rounds)
            break;
        Matrix moved(count, Vector(count));
        passes.backward([&](std::size_t, std::size_t before, std::size_t now, double chance) {
            moved[before][now] += chance;
        });
        for (std::size_t v = 0; v < network.size(); ++v) {
            Network::Variable& variable = network.variables[v];
            Matrix outcomes(variable.chances.size(), Vector(2));
            for (std::size_t before = 0; before < count; ++before)
                for (std::size_t now = 0; now < count; ++now)
                    outcomes[caseOf(variable, before, now)][bitOf(now, v) ? 1 : 0] += moved[before][now];
            for (std::size_t position = 0; position < outcomes.size(); ++position)
                if (normalise(outcomes[position]) > 0)
                    variable.chances[position] = outcomes[position][1];
        }
    }
    return course;
}

} // namespace phasescape::machines
