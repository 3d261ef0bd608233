#include "core/base/text.hpp"
#include "core/graphs/graph_model.hpp"
#include "core/graphs/tape.hpp"
#include "core/machines/automaton.hpp"

namespace phasescape::machines {
namespace {

using graphs::Graph;

/// Deterministic or not, with or without outputs, reading typed input.
class Automata : public graphs::GraphModel {
public:
    explicit Automata(std::shared_ptr<const Scene> scene) : GraphModel(std::move(scene)) {
        description_.tables = {"run"};
        offer(ViewKind::Sketch, {"tape"});
        offerLearning();
        open({{"input", "Input", TextField::Kind::Line, "The symbols to read"},
              {"machine", "Transitions", TextField::Kind::Table,
               ">p starts, *p accepts, p/0 puts out 0; q|r is a choice"},
              {"sample", "Examples to learn from", TextField::Kind::Line,
               "+accepted -rejected, or input/output"}});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<Automata>(*this); }

private:
    struct Setup {
        Machine machine;
        Symbols input;
        std::vector<StateSet> sets;
        Examples examples;
    };
    static constexpr const char* startHere = "Start here";

    void readMachine(Reading& fields) override {
        Setup setup{readAutomaton(fields["machine"])};
        setup.input = readSequence(fields["input"], setup.machine.inputs).symbols;
        setup.sets = runAutomaton(setup.machine, setup.input);
        setup.examples = readExamples(fields["sample"]);
        description_.end = std::max(1.0, static_cast<double>(setup.input.size()));
        setup_ = std::make_shared<Setup>(std::move(setup));
    }

    void present() override { position_ = 0; }

    bool advance() override {
        const bool goesOn = position_ < setup_->input.size();
        position_ += goesOn ? 1 : 0;
        return goesOn;
    }

    static std::string kindOf(const Machine& machine) {
        return isMealy(machine)           ? "Mealy machine"
               : isMoore(machine)         ? "Moore machine"
               : isDeterministic(machine) ? "Deterministic automaton"
                                          : "Non-deterministic automaton";
    }

    /// The arrows from `before` on the input `last` are marked as just taken.
    static Graph graphOf(const Machine& machine, StateSet now = 0, StateSet before = 0, std::size_t last = 0) {
        Graph graph;
        for (std::size_t from = 0; from < machine.size(); ++from) {
            const Machine::State& state = machine.states[from];
            const std::string label = machine.names[from] + (state.output.empty() ? "" : "/" + state.output);
            graph.nodes.push_back(
                {.name = machine.names[from],
                 .inside = {label, label, {startHere, state.accepts ? "Do not accept" : "Accept", removal}},
                 .level = holds(now, from) ? 1.0 : 0.0,
                 .isStart = state.start > 0,
                 .isRinged = state.accepts});
            for (std::size_t to = 0; to < machine.size(); ++to) {
                Names inputs;
                for (std::size_t input = 0; input < machine.inputs.size(); ++input)
                    if (const std::string& reply = state.replies[input]; machine.weights[input][from][to] > 0)
                        inputs.push_back(machine.inputs[input] + (reply.empty() ? "" : "/" + reply));
                const bool isTaken = holds(before, from) && machine.weights[last][from][to] > 0;
                if (!inputs.empty())
                    graph.edges.push_back({from,
                                           to,
                                           {joined(inputs), joined(inputs), {removal}},
                                           0,
                                           isTaken ? 0.9 : 0.2,
                                           isTaken ? 1 : colour::muted});
            }
        }
        return graph;
    }

    Graph graph() const override {
        const auto& [machine, input, sets, examples] = *setup_;
        Graph graph = position_ == 0
                          ? graphOf(machine, sets[0])
                          : graphOf(machine, sets[position_], sets[position_ - 1], input[position_ - 1]);
        graph.caption = kindOf(machine);
        return graph;
    }

    /// In a machine with outputs, which can have no choice, the arrow replaces any other for its input.
    static void join(Machine& machine, const Edit& edit, std::size_t input) {
        Vector& row = machine.weights[input][edit.node];
        if (isMealy(machine) || isMoore(machine))
            std::ranges::fill(row, 0);
        row[edit.to] = 1;
    }

    static void relabel(Machine& machine, const Edit& edit, const std::string& text) {
        for (Matrix& matrix : machine.weights)
            matrix[edit.node][edit.to] = 0;
        for (const std::string_view word : piecesOf(text, ", ")) {
            const std::size_t slash = word.find('/');
            const std::size_t input = machine.includeInput(word == "eps" ? silent : word.substr(0, slash));
            machine.states[edit.node].replies[input] =
                slash == std::string_view::npos ? "" : word.substr(slash + 1);
            join(machine, edit, input);
        }
    }

    void edit(const Edit& edit) override {
        Machine machine = setup_->machine;
        switch (edit.kind) {
        case Edit::Kind::Click:
        case Edit::Kind::Beside: return;
        case Edit::Kind::Add: machine.addState(freshName(machine.names, "s")); break;
        case Edit::Kind::EdgeLabel: relabel(machine, edit, edit.text); break;
        case Edit::Kind::EdgeChoice: relabel(machine, edit, ""); break;
        case Edit::Kind::Join: {
            // It takes the first input that leads nowhere yet, or else the first that does not lead there.
            const auto rank = [&edit](const Matrix& matrix) {
                return matrix[edit.node][edit.to] + std::ranges::max(matrix[edit.node]);
            };
            join(machine, edit, std::ranges::min_element(machine.weights, {}, rank) - machine.weights.begin());
            break;
        }
        case Edit::Kind::Inside: {
            const std::size_t slash = edit.text.find('/');
            machine.renameState(edit.node, edit.text.substr(0, slash));
            machine.states[edit.node].output = slash == std::string::npos ? "" : edit.text.substr(slash + 1);
            break;
        }
        case Edit::Kind::NodeChoice:
            if (edit.text == removal)
                machine.removeState(edit.node);
            else if (edit.text != startHere)
                machine.states[edit.node].accepts = !machine.states[edit.node].accepts;
            for (std::size_t state = 0; state < machine.size() && edit.text == startHere; ++state)
                machine.states[state].start = state == edit.node ? 1 : 0;
        }
        write({{"machine", writeAutomaton(machine)}});
    }

    Learner learner() const override {
        const bool isOwn = setup_->examples.count > 0;
        const auto examples =
            isOwn ? std::shared_ptr<const Examples>(setup_, &setup_->examples)
                  : std::make_shared<const Examples>(examplesOf(setup_->machine, whole("longest", 20)));
        return {
            2000 * static_cast<double>(examples->nodes.size()), [examples, isOwn](const Progress& progress) {
                const Machine machine = learnAutomaton(*examples, progress);
                Learned result{.graphs = {graphOf(machine)}, .fields = {{"machine", writeAutomaton(machine)}}};
                result.graphs[0].caption = counted(machine.size(), "state") + ", from " +
                                           counted(examples->count, isOwn ? "given example" : "short word");
                return result;
            }};
    }

    std::string nameOf(StateSet set) const {
        Names names;
        for (std::size_t state = 0; state < setup_->machine.size(); ++state)
            if (holds(set, state))
                names.push_back(setup_->machine.names[state]);
        return joined(names, "|");
    }

    Output tapeView(const Query& query) const {
        const auto& [machine, input, sets, examples] = *setup_;
        const bool replies = isMealy(machine) || isMoore(machine);
        Names rows{"input"};
        rows.insert(rows.end(), machine.names.begin(), machine.names.end());
        Names labels = machine.inputs;
        for (const Machine::State& state : machine.states)
            labels.push_back(state.output);
        if (replies)
            rows.emplace_back("output");
        graphs::Tape tape(query, rows, input.size(), position_, graphs::pitchFor(labels));
        tape.radius = std::min(tape.radius, 11.0);
        for (std::size_t step = tape.first; step < tape.end; ++step) {
            tape.putSymbol(0, step, machine.inputs[input[step]]);
            for (std::size_t to = 0; to < machine.size() && step < position_; ++to) {
                if (!holds(sets[step + 1], to))
                    continue;
                tape.output.markers.push_back({Marker::Shape::Filled, graphs::pointOf(tape.at(to + 1, step)),
                                               machine.states[to].accepts ? 2 : 0});
                for (std::size_t from = 0; from < machine.size() && step > tape.first; ++from)
                    if (holds(sets[step], from) && machine.weights[input[step]][from][to] > 0)
                        tape.output.curves.push_back({.colour = colour::faint,
                                                      .points = {graphs::pointOf(tape.at(from + 1, step - 1)),
                                                                 graphs::pointOf(tape.at(to + 1, step))}});
            }
            if (replies && step < position_)
                tape.put(rows.size() - 1, step, Marker::Shape::Block,
                         replyOf(machine, sets[step], input[step], sets[step + 1]), 1, 0.2);
        }
        if (sets[position_] == 0) {
            const auto stuck = static_cast<std::size_t>(std::ranges::find(sets, 0) - sets.begin());
            tape.output.caption = "Stuck at symbol " + std::to_string(stuck) + ": no arrow reads " +
                                  inQuotes(machine.inputs[input[stuck - 1]]) + " from " +
                                  nameOf(sets[stuck - 1]);
            tape.output.captionColour = 1;
        } else if (position_ == input.size() && std::ranges::any_of(machine.states, &Machine::State::accepts)) {
            const bool isAccepted = accepts(machine, sets.back());
            tape.output.caption = (isAccepted ? "Accepted, in " : "Rejected, in ") + nameOf(sets.back());
            tape.output.captionColour = isAccepted ? 2 : 1;
        }
        return tape.output;
    }

    Output draw(const std::string& layer, const Query& query) override {
        return layer == "tape" ? tapeView(query) : GraphModel::draw(layer, query);
    }

    Table tabulate(const std::string& name) const override {
        if (name != "run")
            return GraphModel::tabulate(name);
        const auto& [machine, input, sets, examples] = *setup_;
        Table table{{{"step", Column::Numbers{}},
                     {"input", Column::Texts{}},
                     {"state", Column::Texts{}},
                     {"output", Column::Texts{}},
                     {"accepts", Column::Numbers{}}}};
        for (std::size_t step = 0; step <= position_; ++step)
            table.addRow(static_cast<double>(step), step == 0 ? "" : machine.inputs[input[step - 1]],
                         nameOf(sets[step]),
                         step == 0 ? "" : replyOf(machine, sets[step - 1], input[step - 1], sets[step]),
                         accepts(machine, sets[step]) ? 1.0 : 0.0);
        return table;
    }

    std::shared_ptr<const Setup> setup_;
    std::size_t position_ = 0;
};

} // namespace
} // namespace phasescape::machines

namespace phasescape {

std::unique_ptr<Model> makeAutomata(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<machines::Automata>(std::move(scene));
}

} // namespace phasescape
