#include "core/graphs/chain_model.hpp"

#include "core/base/text.hpp"
#include "core/recognition/competition.hpp"

namespace phasescape::graphs {

using namespace machines;

namespace {

constexpr const char* startHere = "Start here";

std::string briefly(double probability) {
    return probability < 0.01 ? roundedText(probability, 1) : roundedText(std::round(100 * probability) / 100);
}

Graph::Writing emissionsOf(const Machine& machine, std::size_t state) {
    const Vector& emissions = machine.states[state].emissions;
    Names all;
    for (const double emission : emissions)
        all.push_back(roundedText(emission));
    Names likeliest;
    for (const std::size_t symbol : leadersOf(emissions, 2))
        if (emissions[symbol] >= 0.005)
            likeliest.push_back(machine.outputs[symbol] + ": " + briefly(emissions[symbol]));
    return {joined(likeliest), joined(all, " ")};
}

Scene::Fields fieldsOf(const Machine& machine) {
    Scene::Fields fields{{"machine", writeChain(machine)}};
    if (!machine.outputs.empty())
        fields["emissions"] = writeEmissions(machine);
    return fields;
}

} // namespace

ChainModel::ChainModel(std::shared_ptr<const Scene> scene, bool isHidden)
    : GraphModel(std::move(scene)), isHidden_(isHidden) {
    description_.buttons.push_back({"again", "Other chances"});
    if (isHidden)
        description_.buttons.push_back({"draw", "Draw an input"});
    description_.tables = {"sample"};
}

void ChainModel::openWith(TextField input) {
    std::vector<TextField> fields{
        std::move(input),
        {"machine", "Transitions", TextField::Kind::Table, "A row for each state, or each state/action"}};
    if (isHidden_)
        fields.push_back({"emissions", "Emissions", TextField::Kind::Table,
                          "A row for each state, a column for each symbol"});
    fields.push_back(
        {"sample", "Sequence to learn from", TextField::Kind::Line, "Any symbols; drawn if left empty"});
    open(std::move(fields));
}

void ChainModel::readMachine(Reading& fields) {
    Machine machine = readChain(fields["machine"]);
    if (isHidden_)
        readEmissions(fields["emissions"], machine);
    const bool isSameSample = sample_ && fields["sample"] == textIn("sample");
    const auto given =
        isSameSample ? sample_ : std::make_shared<const Sequence>(discoverSequence(fields["sample"]));
    readInput(machine, fields);
    machine_ = std::make_shared<Machine>(std::move(machine));
    sample_ = given;
}

std::shared_ptr<const Sequence> ChainModel::sample() const {
    return hasOwnSample() ? sample_
                          : std::make_shared<Sequence>(
                                drawSequence(*machine_, atLeastOne("length", longestSequence), key(1)));
}

std::string ChainModel::sampleName() const {
    return hasOwnSample() ? counted(sample_->size(), "given symbol")
                          : counted(whole("length", longestSequence), "drawn symbol");
}

Graph ChainModel::graphOf(const Machine& machine, std::size_t action, const Vector& levels, double faintest) {
    Graph graph;
    for (std::size_t from = 0; from < machine.size(); ++from) {
        const std::string& name = machine.names[from];
        graph.nodes.push_back({.name = name,
                               .inside = {name, name, {startHere, removal}},
                               .beside = machine.outputs.empty() ? Graph::Writing{fixedText(levels[from], 2)}
                                                                 : emissionsOf(machine, from),
                               .colour = static_cast<int>(from),
                               .level = levels[from]});
        for (std::size_t to = 0; to < machine.size(); ++to) {
            if (const double chance = machine.weights[action][from][to]; chance > faintest)
                graph.edges.push_back(
                    {from, to, {briefly(chance), roundedText(chance), {removal}}, action, chance});
            for (const auto& matrix : machine.weights)
                if (matrix[from][to] > faintest)
                    graph.ties.emplace_back(from, to);
        }
    }
    graph.caption = machine.isControlled() ? "Under the action " + inQuotes(machine.inputs[action]) + ". " : "";
    return graph;
}

Graph ChainModel::graph() const {
    return graphOf(*machine_, action(), levels());
}

GraphModel::Learned ChainModel::learnedAs(const Machine& machine, const std::string& caption) {
    Learned result{.fields = fieldsOf(machine)};
    for (std::size_t action = 0; action < machine.inputs.size(); ++action) {
        result.graphs.push_back(
            graphOf(machine, action, longRunOf(machine.start(), machine.weights[action]), 0.005));
        result.graphs.back().caption += caption;
    }
    return result;
}

void ChainModel::edit(const Edit& edit) {
    Machine machine = *machine_;
    const std::size_t shown =
        edit.kind == Edit::Kind::Join ? action() : std::min(edit.tag, machine.inputs.size() - 1);
    Vector& row = machine.weights[shown][edit.node];
    switch (edit.kind) {
    case Edit::Kind::Click: return;
    case Edit::Kind::Add: machine.addState(freshName(machine.names, "q")); break;
    case Edit::Kind::Join: setProbability(row, edit.to, row[edit.to] > 0 ? row[edit.to] : 0.25); break;
    case Edit::Kind::Inside: machine.renameState(edit.node, edit.text); break;
    case Edit::Kind::EdgeLabel:
        setProbability(row, edit.to, probabilityOf(edit.text.empty() ? "0" : edit.text));
        break;
    case Edit::Kind::EdgeChoice: setProbability(row, edit.to, 0); break;
    case Edit::Kind::Beside: {
        const std::vector<std::string_view> cells = piecesOf(edit.text, " ");
        if (cells.size() != machine.outputs.size())
            throw InputError("expected a probability for each of " + joined(machine.outputs));
        machine.states[edit.node].emissions =
            distributionOf({cells.begin(), cells.end()}, machine.names[edit.node]);
        break;
    }
    case Edit::Kind::NodeChoice:
        for (std::size_t state = 0; state < machine.size() && edit.text == startHere; ++state)
            machine.states[state].start = state == edit.node ? 1 : 0;
        if (edit.text == removal)
            machine.removeState(edit.node);
    }
    mendChain(machine);
    write(fieldsOf(machine));
}

void ChainModel::act(const Action& action) {
    if (const auto* press = std::get_if<action::Press>(&action); press != nullptr && press->button == "draw")
        write({{"input", drawSequence(*machine_, 40, key(std::hash<std::string>()(textIn("input")))).text()}});
    GraphModel::act(action);
}

Table ChainModel::tabulate(const std::string& name) const {
    if (name != "sample")
        return GraphModel::tabulate(name);
    const std::shared_ptr<const Sequence> sequence = sample();
    Table table{{{"symbol", Column::Texts{}}}};
    for (std::size_t step = 0; step < sequence->size(); ++step)
        table.addRow(sequence->word(step));
    return table;
}

} // namespace phasescape::graphs
