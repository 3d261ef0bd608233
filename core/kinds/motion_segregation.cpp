#include "core/base/text.hpp"
#include "core/cortex/figures.hpp"
#include "core/cortex/transparency.hpp"
#include "core/models/seeing_model.hpp"
#include "core/models/seeing_views.hpp"
#include "core/models/trial_views.hpp"
#include "core/recognition/stimulus.hpp"

namespace phasescape {
namespace {

/// Two moving textures, side by side, added, or combined by exclusive or.
class MotionSegregation : public SeeingModel {
public:
    explicit MotionSegregation(std::shared_ptr<const Scene> scene)
        : SeeingModel(std::move(scene), frameTime, 1) {
        description_.tables = {"detectors", "figure"};
        offer(ViewKind::Picture, {"stimulus", "flow", "figure"});
        offer(ViewKind::Diagram, {"energy", "products"});
        live_ = {"size", "speed", "direction", "ground", "dot", "pooling"};
        drawnOnly_ =
            hasVideo() ? Names{"display", "size", "speed", "direction", "ground", "dot"} : Names{"dot"};
        choices_["display"] = {"figure on ground", "sum", "exclusive or"};
        requireMotion();
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<MotionSegregation>(*this); }

private:
    static constexpr int fastest = cortex::VelocityBank::fastest;

    cortex::MotionEnergy::Tuning tuning() const {
        return {.scale = 2, .pooling = value("pooling"), .kept = 0.8F};
    }

    /// The two textures and the figure's window.
    void prepare() override {
        if (hasVideo())
            return;
        const int dot = std::max(1, static_cast<int>(whole("dot", 64)));
        const cortex::Sheet first = footage_ ? frameAt(0) : cortex::figures::randomDots(dot, key(0));
        // A figure is cut from the ground's own texture, so that nothing but its motion can give it away.
        cortex::Sheet second = first;
        if (chosen("display") > 0)
            std::ranges::reverse(second.cells);
        parts_ = std::make_shared<std::array<cortex::Sheet, 3>>(
            std::array{second, first, cortex::figures::flower(value("size"), first)});
    }

    cortex::Sheet stimulusAt(std::uint64_t tick) const {
        if (hasVideo())
            return frameAt(tick);
        // By whole pixels, which keeps the dots black and white.
        const auto moved = [&](std::size_t part, cortex::figures::Place velocity) {
            const cortex::figures::Place shift = velocity * static_cast<double>(tick);
            return cortex::figures::shifted(parts_->at(part),
                                            {std::round(shift.real()), std::round(shift.imag())});
        };
        const cortex::Sheet figure = moved(0, cortex::figures::towards(value("direction"), value("speed")));
        const cortex::Sheet ground = moved(1, value("ground"));
        const std::size_t display = chosen("display");
        return cortex::mapped(
            [display](float a, float b, float inside) {
                return display == 0 ? b + inside * (a - b) : display == 1 ? (a + b) / 2 : a + b - 2 * a * b;
            },
            figure, ground, (*parts_)[2]);
    }

    void begin() override {
        const cortex::Sheet frame = stimulusAt(0);
        stimulus_ = cortex::pictureOf(frame);
        energy_ = cortex::MotionEnergy(frame, tuning());
        bank_ = cortex::VelocityBank(frame);
    }

    bool proceed(std::uint64_t tick) override {
        if (!repeatsAt(tick)) {
            const cortex::Sheet frame = stimulusAt(tick);
            stimulus_ = cortex::pictureOf(frame);
            energy_.see(frame, tuning(), isCutAt(tick));
            bank_.see(frame);
        }
        return true;
    }

    void keepCells(State& state) override {
        state("energy", energy_);
        state("bank", bank_);
        keepPixels(state.within("stimulus"), stimulus_);
    }

    static Output bankView(const cortex::Sheet& detectors, int colour, const std::string& ifNone) {
        constexpr double edge = fastest + 0.5;
        constexpr int side = 24 * cortex::VelocityBank::side;
        const std::vector<std::array<int, 2>> motions = cortex::motionsIn(detectors);
        Output output{
            .axes = {{.label = "to the right, pixels a frame", .range = {-edge, edge}},
                     {.label = "up", .range = {-edge, edge}}},
            .pictures = {{.raster = stimulus::enlarged(*cortex::pictureOf(detectors, 0, 0.8), side, side),
                          .tint = colour,
                          .place = {{Interval{-edge, edge}, Interval{-edge, edge}}}}},
            .captionColour = motions.empty() ? colour::ink : colour};
        std::vector<std::string> words;
        for (const auto& [right, down] : motions) {
            words.push_back(wordsFor({static_cast<float>(right), static_cast<float>(down)}));
            output.markers.push_back({Marker::Shape::Hollow, {1.0 * right, -1.0 * down, 0}});
        }
        output.caption = words.empty() ? ifNone : words.size() > 3 ? "finds many" : "finds " + joined(words);
        return output;
    }

    Output show(const std::string& layer) const override {
        if (layer == "stimulus")
            return stimulusView(stimulus_);
        if (layer == "flow")
            return flowView(energy_.velocities(), 2);
        if (layer != "figure")
            return layer == "energy" ? bankView(bank_.energy(), 0, "finds no motion")
                                     : bankView(bank_.products(), 1, "finds no pair of motions");
        Output output = pictureView(stimulus_);
        output.pictures[0].opacity = 0.3;
        output.pictures.push_back({cortex::pictureOf(cortex::figureOf(energy_)), 2, 0.85});
        return output;
    }

    Table list(const std::string& name) const override {
        if (name == "figure")
            return fieldTable(cortex::figureOf(energy_), "figure");
        Table table = numericTable({"right", "up", "energy", "products"});
        const cortex::Sheet products = bank_.products();
        for (int y = 0; y < products.height; ++y)
            for (int x = 0; x < products.width; ++x)
                table.addRow(1.0 * (x - fastest), 1.0 * (fastest - y), bank_.energy().row(y)[x],
                             products.row(y)[x]);
        return table;
    }

    std::shared_ptr<const std::array<cortex::Sheet, 3>> parts_;
    SharedRaster stimulus_;
    cortex::MotionEnergy energy_;
    cortex::VelocityBank bank_;
};

} // namespace

std::unique_ptr<Model> makeMotionSegregation(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<MotionSegregation>(std::move(scene));
}

} // namespace phasescape
