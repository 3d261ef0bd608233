#include "core/base/text.hpp"
#include "core/graphs/graph_model.hpp"
#include "core/graphs/tape.hpp"
#include "core/machines/network.hpp"

namespace phasescape::machines {
namespace {

using graphs::Graph;

/// A network unrolled in time. The evidence arrives step by step, and revises what is believed of the past.
class BayesianNetwork : public graphs::GraphModel {
public:
    explicit BayesianNetwork(std::shared_ptr<const Scene> scene) : GraphModel(std::move(scene)) {
        description_.tables = {"beliefs"};
        offer(ViewKind::Sketch, {"unrolled"});
        offer(ViewKind::Chart, {"beliefs"});
        offerLearning();
        open({{"input", "Evidence", TextField::Kind::Line, "A word a step: Wet, Wet&!Wind, or -"},
              {"machine", "Chances", TextField::Kind::Table, "Rain' is the step before, ! is not, & is and"},
              {"sample", "Steps to learn from", TextField::Kind::Line,
               "Like the evidence; drawn if left empty"}});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<BayesianNetwork>(*this); }

    /// A click on the unrolled network makes a variable true, then false, then unseen again.
    void act(const Action& action) override {
        const auto* touch = std::get_if<action::Touch>(&action);
        const auto words = piecesOf(touch != nullptr ? std::string_view(touch->handle) : "", " ");
        if (words.size() != 3 || words[0] != "seen" || touch->gesture != action::Touch::Gesture::Click)
            return GraphModel::act(action);
        std::vector<Evidence> evidence = setup_->evidence;
        const std::optional<std::size_t> variable = positionOf(setup_->network.names, words[1]);
        const double step = parseNumber(words[2]).value_or(-1);
        if (!variable || step < 0 || step >= static_cast<double>(evidence.size()))
            return;
        Evidence& seen = evidence[static_cast<std::size_t>(step)];
        const unsigned bit = 1U << *variable;
        if ((seen.values & bit) != 0)
            seen.values ^= bit;
        else
            seen.values |= (seen.known ^= bit) & bit;
        catchUp();
        const std::size_t reached = std::max(position_, static_cast<std::size_t>(step) + 1);
        write({{"input", writeEvidence(evidence, setup_->network.names)}});
        catchUp();
        moveTo(reached);
    }

private:
    struct Setup {
        Network network;
        std::vector<Evidence> evidence;
        std::vector<Evidence> sample;
    };
    static constexpr const char* fromBefore = "Act on the next step";
    static constexpr const char* fromNow = "Act within the step";

    void readMachine(Reading& fields) override {
        Setup setup{readNetwork(fields["machine"])};
        const std::size_t pairs = std::size_t{1} << (2 * setup.network.size());
        setup.evidence = readEvidence(fields["input"], setup.network.names, 500);
        setup.sample = readEvidence(fields["sample"], setup.network.names,
                                    std::min<std::size_t>(1'000'000, 102'400'000 / pairs));
        description_.end = std::max(1.0, static_cast<double>(setup.evidence.size()));
        setup_ = std::make_shared<Setup>(std::move(setup));
    }

    void moveTo(std::size_t position) {
        position_ = std::min(position, setup_->evidence.size());
        inference_.reset();
    }
    void present() override { moveTo(0); }

    bool advance() override {
        const std::size_t before = position_;
        moveTo(position_ + 1);
        return position_ > before;
    }

    void keepRun(State& state) override {
        state.index("position", position_, setup_->evidence.size() + 1);
        moveTo(position_);
    }

    /// Steps that are still to come have no evidence, so they are predictions.
    const Inference& inference() const {
        if (!inference_) {
            std::vector<Evidence> seen = setup_->evidence;
            std::fill(seen.begin() + static_cast<std::ptrdiff_t>(position_), seen.end(), Evidence{});
            inference_ = std::make_shared<Inference>(infer(setup_->network, seen));
        }
        return *inference_;
    }

    std::string impossibility() const {
        const std::size_t possible = inference().filtered.size();
        return possible >= position_
                   ? ""
                   : "The evidence of step " + std::to_string(possible + 1) + " is impossible";
    }

    static Graph graphOf(const Network& network, const Vector& levels) {
        Graph graph;
        for (std::size_t v = 0; v < network.size(); ++v) {
            Names exact;
            Names brief;
            for (const double chance : network.variables[v].chances) {
                exact.insert(exact.begin(), roundedText(chance));
                brief.insert(brief.begin(), roundedText(std::round(100 * chance) / 100));
            }
            graph.nodes.push_back(
                {.name = network.names[v],
                 .inside = {network.names[v], network.names[v], {removal}},
                 .beside = {brief.size() > 4 ? brief[0] + " … " + brief.back() : joined(brief, "  "),
                            joined(exact, " ")},
                 .colour = static_cast<int>(v),
                 .level = levels[v]});
            for (const auto [parent, isEarlier] : network.variables[v].parents)
                graph.edges.push_back(
                    {parent,
                     v,
                     {isEarlier ? "next" : "", {}, {isEarlier ? fromNow : fromBefore, removal}},
                     isEarlier ? 1U : 0U});
        }
        return graph;
    }

    Graph graph() const override {
        const Matrix& beliefs = inference().filtered;
        const bool isKnown = position_ > 0 && position_ <= beliefs.size();
        return graphOf(setup_->network, isKnown ? beliefs[position_ - 1] : Vector(setup_->network.size()));
    }

    static void setChances(Vector& chances, const std::string& text) {
        const std::vector<std::string_view> cells = piecesOf(text, " ");
        if (cells.size() != chances.size())
            throw InputError("expected " + counted(chances.size(), "chance") +
                             ", from all parents true to all false");
        std::ranges::transform(cells, chances.rbegin(), probabilityOf);
    }

    void edit(const Edit& edit) override {
        Network network = setup_->network;
        Names names = network.names; // What the evidence now calls each of the former variables.
        switch (edit.kind) {
        case Edit::Kind::Click:
        case Edit::Kind::EdgeLabel: return;
        case Edit::Kind::Add: network.includeVariable(freshName(names, "X")); break;
        case Edit::Kind::Join:
            network.includeParent(edit.to, {edit.node, network.descends(edit.node, edit.to)});
            break;
        case Edit::Kind::Beside: setChances(network.variables[edit.node].chances, edit.text); break;
        case Edit::Kind::Inside:
            if (positionOf(names, edit.text).value_or(edit.node) != edit.node)
                throw InputError("there is already a variable named " + inQuotes(edit.text));
            Network().includeVariable(edit.text);
            names[edit.node] = network.names[edit.node] = edit.text;
            break;
        case Edit::Kind::NodeChoice:
            network.removeVariable(edit.node);
            names[edit.node].clear();
            break;
        case Edit::Kind::EdgeChoice: {
            const Network::Parent former{edit.node, edit.tag == 1};
            const Network::Parent latter{edit.node, edit.tag != 1};
            std::vector<Network::Parent>& parents = network.variables[edit.to].parents;
            if (edit.text == removal || std::ranges::count(parents, latter) > 0)
                network.removeParent(edit.to, former);
            else if (!latter.isEarlier && network.descends(edit.node, edit.to))
                throw InputError("arrows within a step cannot form a circle");
            else
                std::ranges::replace(parents, former, latter);
        }
        }
        Scene::Fields changes{{"machine", writeNetwork(network)}};
        if (names != setup_->network.names) {
            changes["input"] = writeEvidence(setup_->evidence, names);
            changes["sample"] = writeEvidence(setup_->sample, names);
        }
        write(changes);
    }

    Learner learner() const override {
        const bool isOwn = !setup_->sample.empty();
        const std::vector<Evidence> steps =
            isOwn ? setup_->sample : drawEvidence(setup_->network, whole("length", 25'000), key(1));
        Network first = setup_->network;
        for (Network::Variable& variable : first.variables)
            if (!isOwn)
                std::ranges::fill(variable.chances, 0.5); // Or it would begin with the answer.
        return {static_cast<double>(steps.size() << (isOwn ? 2 * first.size() + 8 : first.size() + 6)),
                [=](const Progress& progress) {
                    Network network = first;
                    learnChances(network, steps, progress);
                    Learned result{.graphs = {graphOf(network, Vector(network.size()))},
                                   .fields = {{"machine", writeNetwork(network)}}};
                    result.graphs[0].caption =
                        "From " + counted(steps.size(), isOwn ? "given step" : "drawn step");
                    return result;
                }};
    }

    Output unrolledView(const Query& query) const {
        const auto& [network, evidence, sample] = *setup_;
        const Matrix& beliefs = inference().smoothed;
        graphs::Tape tape(query, network.names, evidence.size(), position_, 64);
        for (std::size_t step = tape.first; step < tape.end; ++step)
            for (std::size_t v = 0; v < network.size(); ++v) {
                const bool isSeen = step < position_ && (evidence[step].known >> v & 1U) != 0;
                const bool isTrue = (evidence[step].values >> v & 1U) != 0;
                const double belief = step < beliefs.size() ? beliefs[step][v] : 0;
                tape.put(v, step, isSeen ? Marker::Shape::Block : Marker::Shape::Node,
                         isSeen                  ? (isTrue ? "yes" : "no")
                         : step < beliefs.size() ? fixedText(100 * belief, 0)
                                                 : "",
                         step < position_ ? static_cast<int>(v) : colour::faint, belief);
                tape.output.handles.push_back({"seen " + network.names[v] + " " + std::to_string(step),
                                               tape.output.markers.back().at, tape.radius});
                for (const auto [parent, isEarlier] : network.variables[v].parents) {
                    const bool passesOthers = !isEarlier && (parent > v + 1 || v > parent + 1);
                    if (!isEarlier || step > tape.first)
                        graphs::drawArrow(tape.output, tape.at(parent, isEarlier ? step - 1 : step),
                                          tape.at(v, step), tape.radius, passesOthers ? tape.radius + 5 : 0,
                                          colour::faint, 1.1);
                }
            }
        tape.output.editable = true;
        tape.output.caption = impossibility();
        tape.output.captionColour = tape.output.caption.empty() ? colour::muted : 1;
        if (tape.output.caption.empty())
            tape.output.caption = "Per cent true, given all evidence so far. Click a node to observe it";
        return tape.output;
    }

    Output beliefChart() const {
        const auto upToNow = [this](Matrix rows) {
            rows.resize(std::min(rows.size(), position_));
            return graphs::probabilityChart(setup_->network.names, rows, 1,
                                            std::max<std::size_t>(2, setup_->evidence.size()) - 1);
        };
        Output output = upToNow(inference().smoothed);
        for (Curve& curve : upToNow(inference().filtered).curves)
            output.curves.push_back({Curve::Style::Dashed, curve.colour, "", std::move(curve.points)});
        // What is mostly seen is hardly a matter of belief, and its jumps would hide the rest.
        std::erase_if(output.curves, [&evidence = setup_->evidence](const Curve& curve) {
            const auto isSeen = [&curve](Evidence seen) { return (seen.known >> curve.colour & 1U) != 0; };
            return 2 * std::ranges::count_if(evidence, isSeen) > std::ssize(evidence);
        });
        output.caption = "Dashes: as believed at the time";
        return output;
    }

    Output draw(const std::string& layer, const Query& query) override {
        return layer == "unrolled"  ? unrolledView(query)
               : layer == "beliefs" ? beliefChart()
                                    : GraphModel::draw(layer, query);
    }

    Table tabulate(const std::string& name) const override {
        if (name != "beliefs")
            return GraphModel::tabulate(name);
        Table table = numericTable({"step", "variable", "filtered", "smoothed"});
        table.columns[1].cells = Column::Texts{};
        const Inference& beliefs = inference();
        for (std::size_t step = 0; step < std::min(position_, beliefs.filtered.size()); ++step)
            for (std::size_t v = 0; v < setup_->network.size(); ++v)
                table.addRow(static_cast<double>(step + 1), setup_->network.names[v], beliefs.filtered[step][v],
                             beliefs.smoothed[step][v]);
        table.note = impossibility();
        return table;
    }

    std::shared_ptr<const Setup> setup_;
    std::size_t position_ = 0;
    mutable std::shared_ptr<const Inference> inference_; ///< Null until it is needed.
};

} // namespace
} // namespace phasescape::machines

namespace phasescape {

std::unique_ptr<Model> makeBayesianNetwork(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<machines::BayesianNetwork>(std::move(scene));
}

} // namespace phasescape
