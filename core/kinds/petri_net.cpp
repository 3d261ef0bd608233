#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/graphs/graph_model.hpp"
#include "core/graphs/tape.hpp"
#include "core/machines/petri.hpp"

namespace phasescape::machines {
namespace {

using graphs::Graph;

/// A net fires the typed transitions and then any at random, beside all the markings that it can reach.
class PetriNet : public graphs::GraphModel {
public:
    explicit PetriNet(std::shared_ptr<const Scene> scene) : GraphModel(std::move(scene)) {
        description_.tables = {"firings", "markings", "analysis"};
        description_.buttons.push_back({"again", "Other chances"});
        offer(ViewKind::Sketch, {"markings", "firings"});
        open({{"input", "Fire first", TextField::Kind::Line, "Transitions; the rest are chosen at random"},
              {"machine", "Net", TextField::Kind::Table, "Sums of places, such as idle+2*fork"},
              {"target", "Can it reach", TextField::Kind::Line, "At least these tokens, such as a+2*b"}});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<PetriNet>(*this); }

private:
    struct Setup {
        Net net;
        Symbols script;
        std::optional<Marking> target;
        Reachability reach;
    };
    static constexpr std::size_t markingsOnShow = 24;
    static constexpr std::size_t longestLog = 10'000;

    void readMachine(Reading& fields) override {
        Setup setup{readNet(fields["machine"])};
        setup.script = readSequence(fields["input"], setup.net.transitions).symbols;
        if (!piecesOf(fields["target"], " \r\n").empty())
            setup.target = setup.net.readMarking(fields["target"]);
        setup.reach = explore(setup.net, setup.net.start);
        description_.end = std::max(30.0, static_cast<double>(setup.script.size()));
        setup_ = std::make_shared<Setup>(std::move(setup));
    }

    void present() override {
        marking_ = setup_->net.start;
        log_.clear();
        steps_ = 0;
    }

    void record(std::uint32_t fired) {
        for (std::size_t t = 0; t < setup_->net.transitions.size(); ++t)
            if (has(fired, t))
                setup_->net.fire(t, marking_);
        if (log_.size() == 2 * longestLog)
            log_.erase(log_.begin(), log_.begin() + longestLog);
        log_.push_back(fired);
        ++steps_;
    }

    static bool has(std::uint32_t set, std::size_t transition) { return (set >> transition & 1U) != 0; }

    /// Transitions that fire together must all find their tokens before any gives new ones.
    bool advance() override {
        const Net& net = setup_->net;
        const bool isScripted = steps_ < setup_->script.size();
        const std::size_t most = isScripted ? 1 : atLeastOne("together", Net::mostTransitions);
        Marking left = marking_;
        std::uint32_t fired = 0;
        for (std::size_t count = 0; count < most; ++count) {
            Vector chances;
            for (std::size_t t = 0; t < net.transitions.size(); ++t)
                chances.push_back(!has(fired, t) && net.isEnabled(t, left) &&
                                          (!isScripted || t == setup_->script[steps_])
                                      ? 1
                                      : 0);
            if (normalise(chances) == 0)
                break;
            const std::size_t chosen = pick(chances, random::uniform(random::draw(key(1), steps_), count));
            std::ranges::transform(left, net.takes[chosen], left.begin(), std::minus());
            fired |= 1U << chosen;
        }
        if (fired != 0)
            record(fired);
        return fired != 0;
    }

    void keepRun(State& state) override {
        state("marking", marking_);
        state("steps", steps_);
        state.growing("log", log_);
        state.require(log_.size() <= std::min<std::uint64_t>(steps_, 2 * longestLog), "log");
        state.require(std::ranges::min(marking_) >= 0 && std::ranges::max(marking_) < 1'000'000'000'000'000,
                      "marking");
    }

    std::string namesOf(const std::vector<std::size_t>& transitions) const {
        Names names;
        for (const std::size_t transition : transitions)
            names.push_back(setup_->net.transitions[transition]);
        return joined(names, " ");
    }

    /// Why nothing fires any more; empty if something can.
    std::string halt() const {
        const auto& [net, script, target, reach] = *setup_;
        if (steps_ < script.size() && !net.isEnabled(script[steps_], marking_))
            return inQuotes(net.transitions[script[steps_]]) + " cannot fire: it needs " +
                   net.textOf(net.takes[script[steps_]]);
        const auto isEnabled = [this](const Marking& taken) { return covers(marking_, taken); };
        return std::ranges::any_of(net.takes, isEnabled) ? "" : "Deadlock: nothing can fire";
    }

    Graph graph() const override {
        const Net& net = setup_->net;
        Graph graph{.caption = halt(), .captionColour = 1};
        if (graph.caption.empty())
            graph = {.caption = "Click a green transition to fire it"};
        for (std::size_t place = 0; place < net.places.size(); ++place) {
            const std::int64_t tokens = marking_[place];
            graph.nodes.push_back({.name = net.places[place],
                                   .inside = {tokens == 0   ? ""
                                              : tokens == 1 ? "●"
                                                            : std::to_string(tokens),
                                              std::to_string(net.start[place]),
                                              {removal}},
                                   .beside = {net.places[place], net.places[place]},
                                   .level = tokens > 0 ? 0.25 : 0});
        }
        for (std::size_t t = 0; t < net.transitions.size(); ++t) {
            const bool isEnabled = net.isEnabled(t, marking_);
            const bool hasFired = !log_.empty() && has(log_.back(), t);
            const std::size_t node = graph.nodes.size();
            graph.nodes.push_back({.name = net.transitions[t],
                                   .inside = {"", {}, {removal}},
                                   .beside = {net.transitions[t], net.transitions[t]},
                                   .colour = isEnabled ? 2 : colour::muted,
                                   .level = isEnabled ? 0.8 : 0.15,
                                   .isBlock = true});
            const auto addArc = [&](std::size_t from, std::size_t to, std::int64_t tokens) {
                if (const std::string number = std::to_string(tokens); tokens > 0)
                    graph.edges.push_back({from,
                                           to,
                                           {tokens > 1 ? number : "", number, {removal}},
                                           0,
                                           hasFired ? 0.7 : 0.15,
                                           hasFired ? 1 : colour::muted});
            };
            for (std::size_t place = 0; place < net.places.size(); ++place) {
                addArc(place, node, net.takes[t][place]);
                addArc(node, place, net.gives[t][place]);
            }
        }
        return graph;
    }

    /// Two places are joined through a new transition, and two transitions through a new place.
    static void join(Net& net, std::size_t from, std::size_t to) {
        const std::size_t places = net.places.size();
        if (from < places && to < places) {
            const std::size_t between = net.addTransition(freshName(net.transitions, "t"));
            net.takes[between][from] = net.gives[between][to] = 1;
        } else if (from >= places && to >= places) {
            const std::size_t between = net.includePlace(freshName(net.places, "p"));
            net.gives[from - places][between] = net.takes[to - places][between] = 1;
        } else {
            ++arcOf(net, from, to);
        }
    }

    static std::int64_t& arcOf(Net& net, std::size_t from, std::size_t to) {
        const std::size_t places = net.places.size();
        if ((from < places) == (to < places))
            throw InputError("an arc joins a place and a transition");
        return from < places ? net.takes[to - places][from] : net.gives[from - places][to];
    }

    void edit(const Edit& edit) override {
        Net net = setup_->net;
        const bool isPlace = edit.node < net.places.size();
        const std::size_t index = isPlace ? edit.node : edit.node - net.places.size();
        switch (edit.kind) {
        case Edit::Kind::Click:
            if (!isPlace && net.isEnabled(index, marking_)) {
                record(1U << index);
                wake();
            }
            return;
        case Edit::Kind::Add: net.includePlace(freshName(net.places, "p")); break;
        case Edit::Kind::Join: join(net, edit.node, edit.to); break;
        case Edit::Kind::Inside:
            if (isPlace)
                net.start[index] = tokensOf(edit.text);
            break;
        case Edit::Kind::Beside:
            if (std::string& name = (isPlace ? net.places : net.transitions)[index]; name != edit.text) {
                Net{.places = net.places, .transitions = net.transitions}.addTransition(
                    edit.text); // Is the name free?
                name = edit.text;
            }
            break;
        case Edit::Kind::NodeChoice: isPlace ? net.removePlace(index) : net.removeTransition(index); break;
        case Edit::Kind::EdgeLabel: arcOf(net, edit.node, edit.to) = tokensOf(edit.text); break;
        case Edit::Kind::EdgeChoice: arcOf(net, edit.node, edit.to) = 0; break;
        }
        write({{"machine", writeNet(net)}});
    }

    /// Questions and their answers.
    std::vector<std::pair<std::string, std::string>> analysis() const {
        const auto& [net, script, target, reach] = *setup_;
        const auto way = [this](const std::vector<std::size_t>& steps) {
            return steps.empty()
                       ? "at the start"
                       : "after " + (steps.size() > 12 ? counted(steps.size(), "step") : namesOf(steps));
        };
        const std::string searched = counted(reach.markings.size(), "marking");
        const std::string sofar = reach.isComplete ? "" : " in the first " + searched;
        std::vector<std::pair<std::string, std::string>> answers{
            {"size", reach.isComplete ? searched : "More than " + searched},
            {"deadlock", reach.deadlocks.empty() ? "No deadlock" + sofar
                                                 : "Deadlock " + way(reach.wayTo(reach.deadlocks[0]))}};
        if (reach.pump) {
            const auto [from, to] = *reach.pump;
            Marking gain = reach.markings[to];
            std::ranges::transform(gain, reach.markings[from], gain.begin(), std::minus());
            answers[0].second =
                "Unbounded: each round of " + namesOf(reach.wayTo(to, from)) + " adds " + net.textOf(gain);
        }
        if (target) {
            const auto found = std::ranges::find_if(
                reach.markings, [this](const Marking& marking) { return covers(marking, *setup_->target); });
            answers.emplace_back("target", found == reach.markings.end()
                                               ? "The target is never reached" + sofar
                                               : "The target is reached " +
                                                     way(reach.wayTo(found - reach.markings.begin())));
        }
        return answers;
    }

    Output markingsView(const Query& query) {
        const Reachability& reach = setup_->reach;
        Graph graph;
        for (std::size_t i = 0; i < std::min(reach.markings.size(), markingsOnShow); ++i)
            graph.nodes.push_back({.name = setup_->net.textOf(reach.markings[i]),
                                   .colour = std::ranges::binary_search(reach.deadlocks, i) ? 1 : 0,
                                   .level = reach.markings[i] == marking_ ? 1.0 : 0.0,
                                   .isStart = i == 0,
                                   .isRinged = setup_->target && covers(reach.markings[i], *setup_->target)});
        for (const std::size_t dead : reach.deadlocks)
            if (dead < markingsOnShow)
                graph.nodes[dead].beside.label = "dead";
        for (const auto& [from, transition, to] : reach.arrows)
            if (from < markingsOnShow && to < markingsOnShow)
                graph.edges.push_back(
                    {from, to, {graph.nodes.size() <= 10 ? setup_->net.transitions[transition] : ""}, 0, 0.05});
        for (const auto& [question, answer] : analysis())
            graph.caption += answer + ". ";
        if (reach.markings.size() > markingsOnShow)
            graph.caption += "The nearest " + std::to_string(markingsOnShow) + " are drawn.";
        return viewOf(graph, query);
    }

    Output firingsView(const Query& query) const {
        const Names& names = setup_->net.transitions;
        graphs::Tape tape(query, names, std::max<std::size_t>(steps_, graphs::Tape::mostColumns), steps_, 22);
        for (std::size_t t = 0; t < names.size(); ++t) {
            tape.output.curves.push_back(
                {Curve::Style::Thin,
                 colour::faint,
                 "",
                 {graphs::pointOf(tape.at(t, tape.first)), graphs::pointOf(tape.at(t, tape.end - 1))}});
            for (std::size_t step = tape.first; step < std::min<std::size_t>(tape.end, steps_); ++step)
                if (steps_ - step <= log_.size() && has(log_[log_.size() - (steps_ - step)], t))
                    tape.put(t, step, Marker::Shape::Block, "", step + 1 == steps_ ? 1 : 2, 1);
        }
        return tape.output;
    }

    Output draw(const std::string& layer, const Query& query) override {
        return layer == "markings"  ? markingsView(query)
               : layer == "firings" ? firingsView(query)
                                    : GraphModel::draw(layer, query);
    }

    Table markingTable() const {
        const auto& [net, script, target, reach] = *setup_;
        Table table = numericTable(net.places);
        table.columns.insert(table.columns.begin(), {{"marking", Column::Numbers{}},
                                                     {"reached_from", Column::Numbers{}},
                                                     {"by", Column::Texts{}},
                                                     {"deadlock", Column::Numbers{}}});
        for (std::size_t i = 0; i < reach.markings.size(); ++i) {
            table.addRow(static_cast<double>(i), i == 0 ? gap[0] : static_cast<double>(reach.arrivals[i].from),
                         i == 0 ? "" : net.transitions[reach.arrivals[i].transition],
                         std::ranges::binary_search(reach.deadlocks, i) ? 1.0 : 0.0);
            for (std::size_t place = 0; place < net.places.size(); ++place)
                table.columns[4 + place].add(static_cast<double>(reach.markings[i][place]));
        }
        table.note = reach.isComplete ? "" : analysis()[0].second;
        return table;
    }

    Table tabulate(const std::string& name) const override {
        if (name == "markings")
            return markingTable();
        if (name == "analysis") {
            Table table{{{"question", Column::Texts{}}, {"answer", Column::Texts{}}}};
            for (const auto& [question, answer] : analysis())
                table.addRow(question, answer);
            return table;
        }
        Table table{{{"step", Column::Numbers{}}, {"transition", Column::Texts{}}}};
        for (std::size_t i = 0; i < log_.size(); ++i)
            for (std::size_t t = 0; t < setup_->net.transitions.size(); ++t)
                if (has(log_[i], t))
                    table.addRow(static_cast<double>(steps_ - log_.size() + i + 1), setup_->net.transitions[t]);
        table.note = steps_ > log_.size() ? "only the latest steps are kept" : halt();
        return table;
    }

    std::shared_ptr<const Setup> setup_;
    Marking marking_;
    std::vector<std::uint32_t> log_; ///< The transitions of each of the latest steps, a bit for each.
    std::uint64_t steps_ = 0;
};

} // namespace
} // namespace phasescape::machines

namespace phasescape {

std::unique_ptr<Model> makePetriNet(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<machines::PetriNet>(std::move(scene));
}

} // namespace phasescape
