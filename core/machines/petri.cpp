#include "core/machines/petri.hpp"

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace phasescape::machines {
namespace {

constexpr const char* firstTokens = "start";

/// The name and the number in each term of a sum.
std::vector<std::pair<std::string_view, std::int64_t>> termsOf(std::string_view text) {
    std::vector<std::pair<std::string_view, std::int64_t>> terms;
    for (const std::string_view term : piecesOf(text == emptyCell ? "" : text, "+ \t\r\n")) {
        const std::size_t star = term.find('*');
        terms.emplace_back(term.substr(star + 1),
                           star == std::string_view::npos ? 1 : tokensOf(term.substr(0, star)));
    }
    return terms;
}

void requireFree(std::string_view name, const std::string& kind, const Names& others) {
    requireName(name, kind, "+*-");
    if (name == firstTokens || positionOf(others, name))
        throw InputError("the name " + inQuotes(name) + " is already taken");
}

template <class Things>
void dropFrom(Things& things, std::size_t position) {
    things.erase(things.begin() + static_cast<std::ptrdiff_t>(position));
}

struct MarkingHash {
    std::size_t operator()(const Marking& marking) const {
        std::uint64_t hash = 0;
        for (const std::int64_t tokens : marking)
            hash = (hash + static_cast<std::uint64_t>(tokens)) * random::golden;
        return random::mix(hash);
    }
};

} // namespace

std::size_t Net::includePlace(std::string_view name) {
    requireFree(name, "place", transitions);
    const std::size_t place = include(places, name, "place", mostPlaces);
    start.resize(places.size());
    for (std::size_t transition = 0; transition < transitions.size(); ++transition) {
        takes[transition].resize(places.size());
        gives[transition].resize(places.size());
    }
    return place;
}

std::size_t Net::addTransition(std::string_view name) {
    requireFree(name, "transition", places);
    requireFree(name, "transition", transitions);
    include(transitions, name, "transition", mostTransitions);
    takes.emplace_back(places.size());
    gives.emplace_back(places.size());
    return transitions.size() - 1;
}

void Net::removePlace(std::size_t place) {
    dropFrom(places, place);
    dropFrom(start, place);
    for (std::size_t transition = 0; transition < transitions.size(); ++transition) {
        dropFrom(takes[transition], place);
        dropFrom(gives[transition], place);
    }
}

void Net::removeTransition(std::size_t transition) {
    dropFrom(transitions, transition);
    dropFrom(takes, transition);
    dropFrom(gives, transition);
}

bool Net::isEnabled(std::size_t transition, const Marking& marking) const {
    return covers(marking, takes[transition]);
}

void Net::fire(std::size_t transition, Marking& marking) const {
    for (std::size_t place = 0; place < marking.size(); ++place)
        marking[place] += gives[transition][place] - takes[transition][place];
}

Marking Net::readMarking(std::string_view text) const {
    Marking marking(places.size());
    for (const auto& [name, tokens] : termsOf(text))
        marking[indexOf(places, name, "place")] += tokens;
    return marking;
}

std::string Net::textOf(const Marking& marking) const {
    Names terms;
    for (std::size_t place = 0; place < places.size(); ++place)
        if (marking[place] > 0)
            terms.push_back((marking[place] > 1 ? std::to_string(marking[place]) + "*" : "") + places[place]);
    return terms.empty() ? emptyCell : joined(terms, "+");
}

std::int64_t tokensOf(std::string_view text) {
    const double number = parseNumber(text).value_or(-1);
    if (number < 0 || number > 1000 || number != std::floor(number))
        throw InputError("expected a whole number of tokens up to 1,000, not " + excerptOf(text));
    return static_cast<std::int64_t>(number);
}

bool covers(const Marking& marking, const Marking& least) {
    return std::ranges::equal(marking, least, std::greater_equal());
}

Net readNet(std::string_view text) {
    const Sheet sheet = rowsLike(text, "transition takes gives; start - 2*cold; heat cold warm");
    Net net;
    for (const Names& row : sheet)
        for (const std::string& sum : {row[1], row[2]})
            for (const auto& [name, tokens] : termsOf(sum))
                net.includePlace(name);
    for (const Names& row : sheet) {
        if (row[0] == firstTokens && row[1] == emptyCell) {
            std::ranges::transform(net.start, net.readMarking(row[2]), net.start.begin(), std::plus());
            continue;
        }
        const std::size_t transition = net.addTransition(row[0]);
        net.takes[transition] = net.readMarking(row[1]);
        net.gives[transition] = net.readMarking(row[2]);
    }
    if (net.places.empty() || net.transitions.empty())
        throw InputError("a net needs at least one place and one transition");
    return net;
}

std::string writeNet(const Net& net) {
    Sheet sheet{{"transition", "takes", "gives"}, {firstTokens, emptyCell, net.textOf(net.start)}};
    for (std::size_t t = 0; t < net.transitions.size(); ++t)
        sheet.push_back({net.transitions[t], net.textOf(net.takes[t]), net.textOf(net.gives[t])});
    for (std::size_t place = 0; place < net.places.size(); ++place) {
        const auto uses = [place](const Marking& marking) { return marking[place] > 0; };
        std::string& first = sheet[1][2];
        if (!uses(net.start) && std::ranges::none_of(net.takes, uses) && std::ranges::none_of(net.gives, uses))
            first = (first == emptyCell ? "" : first + "+") + "0*" + net.places[place];
    }
    return textOf(sheet);
}

std::vector<std::size_t> Reachability::wayTo(std::size_t marking, std::size_t from) const {
    std::vector<std::size_t> way;
    for (; marking != from; marking = arrivals[marking].from)
        way.push_back(arrivals[marking].transition);
    std::ranges::reverse(way);
    return way;
}

Reachability explore(const Net& net, const Marking& start) {
    Reachability found{.markings = {start}, .arrivals = {{}}};
    std::unordered_map<Marking, std::size_t, MarkingHash> known{{start, 0}};
    // The search for a pump looks back along each way, and gives up in nets whose ways are very long.
    std::size_t looksLeft = 2'000'000;
    Marking next;
    for (std::size_t from = 0; from < found.markings.size(); ++from) {
        bool isDead = true;
        for (std::size_t transition = 0; transition < net.transitions.size(); ++transition) {
            if (!net.isEnabled(transition, found.markings[from]))
                continue;
            isDead = false;
            net.fire(transition, next = found.markings[from]);
            if (const auto earlier = known.find(next); earlier != known.end()) {
                found.arrows.push_back({from, transition, earlier->second});
            } else if (found.markings.size() == Reachability::mostMarkings) {
                found.isComplete = false;
            } else {
                const std::size_t to = found.markings.size();
                known.emplace(next, to);
                found.markings.push_back(next);
                found.arrivals.push_back(found.arrows.emplace_back(Reachability::Arrow{from, transition, to}));
                for (std::size_t back = to; back != 0 && !found.pump && looksLeft > 0; --looksLeft)
                    if (back = found.arrivals[back].from; covers(next, found.markings[back]))
                        found.pump = {back, to};
            }
        }
        if (isDead)
            found.deadlocks.push_back(from);
    }
    return found;
}

} // namespace phasescape::machines
