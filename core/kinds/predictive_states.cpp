#include "core/base/text.hpp"
#include "core/graphs/chain_model.hpp"
#include "core/graphs/tape.hpp"
#include "core/machines/hidden.hpp"
#include "core/machines/operators.hpp"

#include <deque>

namespace phasescape::machines {
namespace {

/// A hidden chain, the operator model that is equivalent to it, and one that is learned from a sample.
class PredictiveStates : public graphs::ChainModel {
public:
    explicit PredictiveStates(std::shared_ptr<const Scene> scene) : ChainModel(std::move(scene), true) {
        description_.tables.insert(description_.tables.begin(), {"predictions", "operators", "learned"});
        offer(ViewKind::Chart, {"predictions"});
        offer(ViewKind::Diagram, {"states", "learned"});
        openWith({"input", "Observed", TextField::Kind::Line, "The symbols to predict"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<PredictiveStates>(*this); }

private:
    /// A model, with the states that it passes through in a long run.
    struct Predictor {
        Operators model;
        Names alphabet;
        std::array<Symbols, 2> axes;
        std::vector<Point> cloud;

        Point placeOf(const Vector& state) const {
            return {model.chanceOf(state, axes[0]), model.chanceOf(state, axes[1]), 0};
        }
        std::string nameOf(const Symbols& word) const {
            return Sequence{.alphabet = alphabet, .symbols = word}.text();
        }
    };
    /// Three ways to predict the same input.
    struct Walk {
        Tracker tracker;
        Vector exact;
        Vector learned;
        std::size_t position = 0;
    };
    static constexpr std::size_t stepsOnShow = 40;

    void readInput(const Machine& machine, Reading& fields) override {
        if (fields["machine"]; machine.isControlled())
            throw InputError("this scene takes a chain without actions");
        input_ = std::make_shared<Sequence>(readSequence(fields["input"], machine.outputs));
        description_.end = std::max(1.0, static_cast<double>(input_->size()));
    }

    Vector levels() const override { return walk_.tracker.belief(); }
    void retune(const std::string& /*slider*/) override { renew(); }

    static std::shared_ptr<const Predictor> predictorOf(Operators model, const Sequence& run,
                                                        const std::vector<Symbols>& tests) {
        Predictor predictor{std::move(model), run.alphabet};
        predictor.axes[0] = tests.size() > 1 ? tests[1] : Symbols{0};
        predictor.axes[1] = predictor.axes[0];
        predictor.axes[1].push_back(0);
        if (tests.size() > 2)
            predictor.axes[1] = tests[2];
        Vector state = predictor.model.start;
        for (std::size_t step = 0; step < std::min<std::size_t>(run.size(), 4100); ++step)
            predictor.cloud.push_back(
                predictor.placeOf(state = predictor.model.after(state, run.symbols[step])));
        return std::make_shared<Predictor>(std::move(predictor));
    }

    void present() override {
        const Operators exact = operatorsOf(*machine_);
        const Sequence run = drawSequence(*machine_, 4100, key(2));
        exact_ = predictorOf(exact, run, exact.tests);
        Sequence given = *sample();
        // A sample in the symbols of the chain can be compared with it. Any other stands alone.
        isComparable_ = std::ranges::all_of(given.alphabet, [this](const std::string& symbol) {
            return positionOf(machine_->outputs, symbol).has_value();
        });
        if (isComparable_) {
            Symbols renumbered;
            for (const std::string& symbol : given.alphabet)
                renumbered.push_back(indexOf(machine_->outputs, symbol, "symbol"));
            for (std::uint8_t& symbol : given.symbols)
                symbol = renumbered[symbol];
            given.alphabet = machine_->outputs;
        }
        const std::vector<Symbols> singles{{}, {0}, given.alphabet.size() > 2 ? Symbols{1} : Symbols{0, 0}};
        learned_ =
            predictorOf(learnOperators(given, atLeastOne("dimension", 16)),
                        isComparable_ && !hasOwnSample() ? run : given, isComparable_ ? exact.tests : singles);
        walk_ = firstWalk();
        recent_.clear();
    }

    Walk firstWalk() const { return {Tracker(*machine_), exact_->model.start, learned_->model.start}; }

    /// Reads a symbol, and returns the probability that each model gave it.
    std::optional<Vector> takeStep(Walk& walk) const {
        if (walk.position == input_->size())
            return std::nullopt;
        const std::uint8_t symbol = input_->symbols[walk.position];
        const Vector chances{walk.tracker.prediction(0)[symbol], exact_->model.chanceOf(walk.exact, {symbol}),
                             isComparable_ ? learned_->model.chanceOf(walk.learned, {symbol}) : gap[0]};
        if (!walk.tracker.read(0, symbol))
            return std::nullopt;
        walk.exact = exact_->model.after(walk.exact, symbol);
        if (isComparable_)
            walk.learned = learned_->model.after(walk.learned, symbol);
        ++walk.position;
        return chances;
    }

    bool advance() override {
        const std::optional<Vector> chances = takeStep(walk_);
        if (chances)
            recent_.push_back(*chances);
        if (recent_.size() > stepsOnShow)
            recent_.pop_front();
        return chances.has_value();
    }

    std::string impossibility() const {
        const bool isStuck = walk_.position < std::min<std::uint64_t>(ticks(), input_->size());
        return isStuck ? "Symbol " + std::to_string(walk_.position + 1) + " is impossible after those before it"
                       : "";
    }

    Output predictionChart() const {
        const std::size_t first = walk_.position + 1 - recent_.size();
        Output output = graphs::probabilityChart({"hidden chain", "operators", "learned operators"},
                                                 {recent_.begin(), recent_.end()}, first, stepsOnShow - 1);
        output.axes[0].range = {output.axes[0].range.from - 0.5, output.axes[0].range.to + 0.5};
        output.axes[1].label = "chance of what came";
        output.curves[1].style = Curve::Style::Dashed;
        output.curves[2].style = Curve::Style::Thin;
        output.curves.resize(isComparable_ ? 3 : 2);
        for (std::size_t step = first; step <= walk_.position; ++step)
            output.ribbon.push_back({{static_cast<double>(step) - 0.5, static_cast<double>(step) + 0.5},
                                     3 + input_->symbols[step - 1],
                                     input_->word(step - 1)});
        output.caption = impossibility();
        return output;
    }

    Output statesView(bool isLearned) const {
        const Predictor& predictor = isLearned ? *learned_ : *exact_;
        const int shade = isLearned ? 2 : 1;
        Output output{.curves = {{Curve::Style::Dots, shade, "", predictor.cloud}}};
        for (std::size_t axis = 0; axis < 2; ++axis) {
            Interval range = Interval::none();
            for (const Point& point : (isComparable_ ? *exact_ : predictor).cloud)
                range.include(std::clamp(point[axis], -0.2, 1.2));
            output.axes.push_back(
                {.label = "P(" + predictor.nameOf(predictor.axes[axis]) + " next)", .range = padded(range)});
        }
        if (isComparable_ || !isLearned)
            output.markers.push_back(
                {Marker::Shape::Ball, predictor.placeOf(isLearned ? walk_.learned : walk_.exact)});
        output.caption =
            counted(predictor.model.start.size(), "dimension") +
            (isLearned ? ", from " + sampleName() : " for " + counted(machine_->size(), "hidden state"));
        return output;
    }

    Output draw(const std::string& layer, const Query& query) override {
        return layer == "graph"         ? ChainModel::draw(layer, query)
               : layer == "predictions" ? predictionChart()
                                        : statesView(layer == "learned");
    }

    /// The start and the total are a row and a column without a symbol.
    static Table operatorTable(const Predictor& predictor) {
        Table table{{{"part", Column::Texts{}},
                     {"symbol", Column::Texts{}},
                     {"row", Column::Numbers{}},
                     {"column", Column::Numbers{}},
                     {"value", Column::Numbers{}}}};
        const Operators& model = predictor.model;
        for (std::size_t i = 0; i < model.start.size(); ++i) {
            table.addRow("start", "", 1.0, static_cast<double>(i + 1), model.start[i]);
            table.addRow("total", "", static_cast<double>(i + 1), 1.0, model.total[i]);
        }
        for (std::size_t symbol = 0; symbol < model.matrices.size(); ++symbol)
            for (std::size_t i = 0; i < model.start.size(); ++i)
                for (std::size_t j = 0; j < model.start.size(); ++j)
                    table.addRow("operator", predictor.alphabet[symbol], static_cast<double>(i + 1),
                                 static_cast<double>(j + 1), model.matrices[symbol][i][j]);
        return table;
    }

    Table tabulate(const std::string& name) const override {
        if (name == "operators" || name == "learned")
            return operatorTable(name == "learned" ? *learned_ : *exact_);
        if (name != "predictions")
            return ChainModel::tabulate(name);
        Table table = numericTable({"step", "symbol", "chain", "operators", "learned"});
        table.columns[1].cells = Column::Texts{};
        for (Walk walk = firstWalk(); walk.position < walk_.position;) {
            const Vector chances = takeStep(walk).value_or(Vector(3));
            table.addRow(static_cast<double>(walk.position), input_->word(walk.position - 1), chances[0],
                         chances[1], chances[2]);
        }
        table.note = impossibility();
        return table;
    }

    std::shared_ptr<const Sequence> input_;
    std::shared_ptr<const Predictor> exact_;
    std::shared_ptr<const Predictor> learned_;
    bool isComparable_ = true;
    Walk walk_;
    std::deque<Vector> recent_;
};

} // namespace
} // namespace phasescape::machines

namespace phasescape {

std::unique_ptr<Model> makePredictiveStates(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<machines::PredictiveStates>(std::move(scene));
}

} // namespace phasescape
