#include "core/base/text.hpp"
#include "core/cortex/figures.hpp"
#include "core/cortex/oscillators.hpp"
#include "core/models/seeing_model.hpp"
#include "core/models/seeing_views.hpp"
#include "core/models/trial_views.hpp"

namespace phasescape {
namespace {

/// A row of oscillators lies across the picture, and bipole cells lock those that one contour drives.
class Synchrony : public SeeingModel {
public:
    explicit Synchrony(std::shared_ptr<const Scene> scene) : SeeingModel(std::move(scene), 1.0 / 60, 8) {
        description_.tables = {"synchrony", "activities"};
        description_.buttons = {{"again", "Other phases"}};
        offer(ViewKind::Picture, {"stimulus"});
        offer(ViewKind::Chart, {"raster", "traces"});
        offer(ViewKind::Diagram, {"cells"});
        live_ = {"length", "gap", "faint", "coupling", "reach", "slowness", "a_x", "a_y", "b_x"};
        drawnOnly_ = {"length", "gap", "faint"};
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<Synchrony>(*this); }

private:
    static constexpr std::size_t cells = 64;
    static constexpr double unitsInTick = 0.6; ///< Of the fast cells' time constant.

    cortex::Oscillators::Tuning tuning() const {
        return {value("coupling"), value("reach"), value("slowness")};
    }
    std::size_t cellOf(const std::string& slider) const {
        return std::min(cells - 1, static_cast<std::size_t>(value(slider) * cells));
    }

    void lookAt(std::uint64_t tick) {
        const cortex::Sheet luminance =
            footage_ ? frameAt(tick)
                     : cortex::figures::collinearBars(value("length"), value("gap"), value("faint"));
        stimulus_ = cortex::pictureOf(luminance);
        // A cell is driven by as much as its patch differs from the ground, whichever way.
        const cortex::Sheet patches = cortex::resampled(luminance, cells, std::max(1, luminance.height / 4));
        const float ground = patches.quantile(0.5);
        const cortex::Sheet contrast =
            cortex::mapped([ground](float x) { return std::abs(x - ground); }, patches);
        const float strong = std::max(contrast.quantile(0.995), 0.05F);
        input_.clear();
        for (const Point& point : profileOf(contrast, value("a_y"), {}).points)
            if (const float share = cortex::saturated(static_cast<float>(point[1]) / strong); share < 0.25F)
                input_.push_back(0);
            else
                input_.push_back(0.65F + 0.35F * share); // Below 2/3 a cell does not oscillate.
    }

    void prepare() override { lookAt(ticks()); }

    void begin() override {
        oscillators_ = cortex::Oscillators(input_, tuning(), key(0));
        Names names;
        for (std::size_t i = 0; i < cells; ++i)
            names.push_back("x" + std::to_string(i));
        recent_ = Recent(names, description_.tick, description_.end);
        recent_.add(oscillators_.activities());
    }

    bool proceed(std::uint64_t tick) override {
        if (hasVideo() && !repeatsAt(tick))
            lookAt(tick);
        oscillators_.advance(input_, tuning(), unitsInTick);
        recent_.add(oscillators_.activities());
        return true;
    }

    void keepCells(State& state) override {
        state("oscillators", oscillators_);
        state("recent", recent_);
        if (state.isRestoring())
            lookAt(ticks());
    }

    /// Of two cells over the later three quarters of what is on show. NaN if either is at rest.
    double correlation(std::size_t a, std::size_t b) const {
        std::array<double, 5> means{};
        const std::size_t first = (3 * recent_.firstShown() + recent_.rows()) / 4;
        for (std::size_t row = first; row < recent_.rows(); ++row) {
            const double x = recent_.at(row, a);
            const double y = recent_.at(row, b);
            const std::array terms{x, y, x * x, y * y, x * y};
            for (std::size_t i = 0; i < means.size(); ++i)
                means[i] += terms[i] / static_cast<double>(recent_.rows() - first);
        }
        const auto [x, y, xx, yy, xy] = means;
        return std::min(xx - x * x, yy - y * y) > 1e-4 ? (xy - x * y) / std::sqrt((xx - x * x) * (yy - y * y))
                                                       : std::nan("");
    }

    Output stimulusWithCells() const {
        Output output = stimulusView(stimulus_);
        output.curves = {{Curve::Style::Thin, colour::muted, "", {{0, value("a_y"), 0}, {1, value("a_y"), 0}}}};
        output.markers = {handle("a", "A", 0),
                          {Marker::Shape::Numbered, {value("b_x"), value("a_y"), 0}, 1, "B"}};
        output.markers[1].draggable = true;
        output.markers[1].sets = {"b_x", "a_y"};
        return output;
    }

    Output cellsNow() const {
        Output output{.axes = {{.label = "cell", .range = {0, cells}}, {.range = {0, 1.05}}},
                      .curves = {{Curve::Style::Bars, 2, "activity"},
                                 {Curve::Style::Line, colour::ink, "inhibition"},
                                 {Curve::Style::Dashed, colour::muted, "input"}}};
        const std::array rows{&oscillators_.activities(), &oscillators_.inhibitions(), &input_};
        for (std::size_t curve = 0; curve < rows.size(); ++curve)
            for (std::size_t i = 0; i < cells; ++i)
                output.curves[curve].points.push_back({static_cast<double>(i) + 0.5, (*rows[curve])[i], 0});
        return output;
    }

    Output show(const std::string& layer) const override {
        if (layer == "stimulus")
            return stimulusWithCells();
        if (layer == "cells")
            return cellsNow();
        if (layer == "raster")
            return {.axes = {recent_.timeAxis("t, s"), {.label = "cell", .range = {cells, 0}}},
                    .pictures = {recent_.picture(0, cells, {0, cells}, {0.15, 0.85})}};
        const double likeness = correlation(cellOf("a_x"), cellOf("b_x"));
        return {.axes = {recent_.timeAxis("t, s"), {.label = "x", .range = {0, 1}}},
                .curves = {recent_.curve(cellOf("a_x"), {.colour = 0, .label = "A"}),
                           recent_.curve(cellOf("b_x"), {.colour = 1, .label = "B"})},
                .caption = std::isnan(likeness) ? "one is at rest" : "correlation " + fixedText(likeness, 2),
                .captionColour = colour::ink};
    }

    Table list(const std::string& name) const override {
        if (name == "activities")
            return recent_.table(cells);
        Table table = numericTable({"cell", "input", "correlation_with_a"});
        for (std::size_t i = 0; i < cells; ++i)
            table.addRow(static_cast<double>(i), input_[i], correlation(cellOf("a_x"), i));
        return table;
    }

    SharedRaster stimulus_;
    std::vector<float> input_;
    cortex::Oscillators oscillators_;
    Recent recent_;
};

} // namespace

std::unique_ptr<Model> makeSynchrony(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<Synchrony>(std::move(scene));
}

} // namespace phasescape
