#include "core/base/text.hpp"
#include "core/learning/saddle_network.hpp"
#include "core/models/sample_model.hpp"

namespace phasescape {
namespace {

/// A network of two hidden layers looks for a saddle of its Lagrangian.
class ConstraintLearning : public SampleModel {
public:
    explicit ConstraintLearning(std::shared_ptr<const Scene> scene)
        : SampleModel(std::move(scene), 0.02, 12, true) {
        description_.tables = {"learning", "predictions"};
        offer(ViewKind::Sketch, {"samples", "network"});
        offer(ViewKind::Chart, {"progress"});
        offer(ViewKind::Diagram, {"multipliers"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<ConstraintLearning>(*this); }

private:
    using Layers = std::vector<learning::SaddleNetwork::Layer>;
    using Entry = std::array<double, 4>; ///< Steps, loss, violation and the percentage right.
    static constexpr std::size_t stepsPerTick = 10;
    static constexpr std::size_t ticksPerEntry = 4;
    static constexpr std::size_t mostEntries = 300;
    static constexpr std::size_t mostNeuronsShown = 10;

    std::size_t hidden() const { return atLeastOne("neurons", 16); }

    void retune(const std::string& slider) override {
        const bool isResized =
            slider == "neurons" && !network_.layers().empty() && network_.layers()[0].neurons != hidden();
        if (isResized || (hasDiverged_ && slider != "brush"))
            renew();
    }

    void begin() override {
        network_ = {selection(), task().classes.size(), {hidden(), hidden()}, key(0)};
        log_.clear();
        hasDiverged_ = false;
    }

    bool step() override {
        if (hasDiverged_)
            return false;
        const learning::SaddleNetwork::Rates rates{value("eta_w"), 0.8, value("eta_l"), value("c")};
        double violation = 0;
        for (std::size_t i = 0; i < stepsPerTick && !hasDiverged_; ++i) {
            violation = network_.step(rates);
            hasDiverged_ = !(violation < 30);
        }
        if (network_.samples() > 0 && ticks() % ticksPerEntry == 0 && !hasDiverged_) {
            if (log_.size() >= mostEntries)
                log_.erase(log_.begin());
            log_.push_back({static_cast<double>((ticks() + 1) * stepsPerTick), network_.loss(), violation,
                            percentRight(probes(), network_.predict(probes()))});
        }
        return !hasDiverged_;
    }

    void takeDrawn() override {
        if (hasDiverged_ || task().classes.size() != network_.layers().back().neurons)
            return renew();
        network_.add(selection()[selection().size() - 1], selection().labels.back());
    }

    void keepRun(State& state) override {
        state("network", network_);
        state.growing("log", log_);
        state("diverged", hasDiverged_);
        const auto isSound = [](const Entry& entry) { return std::isfinite(entry[0] + entry[1] + entry[2]); };
        state.require(log_.size() <= mostEntries && std::ranges::all_of(log_, isSound), "log");
    }

    std::string selectionNote() const {
        return "it learns from " + std::to_string(selection().size()) + " of the " +
               std::to_string(task().train.size()) + " samples";
    }

    static Point neuronPlace(std::size_t column, std::size_t neuron, std::size_t neurons) {
        const auto shown = static_cast<double>(std::min(neurons, mostNeuronsShown));
        return {0.5 * static_cast<double>(column),
                0.5 - (static_cast<double>(neuron) - (shown - 1) / 2) / std::max(shown, 5.0), 0};
    }

    Output networkView() const {
        Output output{.axes = {{.range = {-0.1, 1.6}}, {.range = {0, 1}}},
                      .curves = {{Curve::Style::Line, 4, "positive"}, {Curve::Style::Line, 5, "negative"}}};
        const Layers& layers = network_.layers();
        for (std::size_t column = 0; column <= layers.size(); ++column) {
            const std::size_t neurons = column == 0 ? layers[0].inputs - 1 : layers[column - 1].neurons;
            if (neurons > mostNeuronsShown)
                output.caption = "the first ten of each layer";
            for (std::size_t i = 0; i < std::min(neurons, mostNeuronsShown); ++i) {
                const Point at = neuronPlace(column, i, neurons);
                const bool isOutput = column == layers.size();
                output.markers.push_back({.shape = Marker::Shape::Ball,
                                          .at = at,
                                          .colour = isOutput ? static_cast<int>(i) : colour::ink,
                                          .detail = isOutput ? className(static_cast<int>(i)) : ""});
                if (column == 0)
                    continue;
                const learning::SaddleNetwork::Layer& layer = layers[column - 1];
                for (std::size_t j = 0; j < std::min(layer.inputs - 1, mostNeuronsShown); ++j)
                    if (const double weight = layer.weights[i * layer.inputs + j]; std::abs(weight) > 0.1)
                        output.curves.push_back({Curve::Style::Limb,
                                                 weight > 0 ? 4 : 5,
                                                 "",
                                                 {neuronPlace(column - 1, j, layer.inputs - 1), at},
                                                 0.02 * std::tanh(std::abs(weight) / 4)});
            }
        }
        if (selection().size() < task().train.size())
            output.caption += (output.caption.empty() ? "" : "; ") + selectionNote();
        return output;
    }

    Output progressView() const {
        constexpr double window = mostEntries * ticksPerEntry * stepsPerTick;
        const double last = log_.empty() ? 0 : log_.back()[0];
        Output output{.axes = {{.label = "steps",
                                .range = last > window ? Interval{last - window, last}
                                                       : Interval{0, last > window / 2 ? window : window / 2}},
                               {.range = {-3, 0.5}, .logarithmic = true}},
                      .curves = {{.colour = colour::ink, .label = "loss"},
                                 {.colour = 2, .label = "violation of the constraints"}},
                      .caption = hasDiverged_   ? "it has diverged: raise the damping or lower a rate"
                                 : log_.empty() ? ""
                                                : scoreText(log_.back()[3])};
        for (const Entry& entry : log_)
            for (std::size_t i = 0; i < 2; ++i)
                output.curves[i].points.push_back({entry[0], std::log10(std::max(entry[i + 1], 1e-3)), 0});
        return output;
    }

    Output multipliersView() const {
        constexpr Interval range{-1.2, 1.2};
        Output output{
            .axes = {{.label = "error by backpropagation", .range = range}, {.label = "−λ", .range = range}},
            .curves = {{Curve::Style::Dashed,
                        colour::muted,
                        "",
                        {{range.from, range.from, 0}, {range.to, range.to, 0}}}}};
        const std::vector<std::vector<float>> gradients = network_.backpropagated();
        constexpr std::array names{"first layer", "second", "output"};
        for (std::size_t depth = 0; depth < gradients.size(); ++depth) {
            Curve& dots =
                output.curves.emplace_back(Curve{Curve::Style::Dots, std::array{2, 3, 6}[depth], names[depth]});
            for (std::size_t k = 0; k < gradients[depth].size(); k += 1 + gradients[depth].size() / 1000)
                dots.points.push_back({gradients[depth][k], -network_.layers()[depth].multipliers[k], 0});
        }
        return output;
    }

    Output draw(const std::string& layer, const Query& /*query*/) override {
        if (layer == "samples")
            return decisionsView([this](const learning::Samples& samples) { return network_.predict(samples); },
                                 100);
        return layer == "network" ? networkView() : layer == "progress" ? progressView() : multipliersView();
    }

    Table tabulate(const std::string& name) const override {
        Table table = name == "predictions" ? predictionsTable(network_.predict(task().examined()))
                                            : numericTable({"steps", "loss", "violation", "percent"});
        for (std::size_t i = 0; i < log_.size() && name != "predictions"; ++i)
            table.addRow(log_[i][0], log_[i][1], log_[i][2], log_[i][3]);
        std::vector<std::string> notes = task().notes;
        if (selection().size() < task().train.size())
            notes.push_back(selectionNote());
        if (name != "predictions" && log_.size() == mostEntries)
            notes.emplace_back("only the latest 300 rows are kept");
        if (hasDiverged_)
            notes.emplace_back("the network has diverged");
        table.note = joined(notes, "; ");
        return table;
    }

    learning::SaddleNetwork network_;
    std::vector<Entry> log_;
    bool hasDiverged_ = false;
};

} // namespace

std::unique_ptr<Model> makeConstraintLearning(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<ConstraintLearning>(std::move(scene));
}

} // namespace phasescape
