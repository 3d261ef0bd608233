#include "core/base/text.hpp"
#include "core/cortex/diffusion.hpp"
#include "core/cortex/figures.hpp"
#include "core/cortex/shunting.hpp"
#include "core/models/seeing_model.hpp"
#include "core/models/seeing_views.hpp"
#include "core/models/trial_views.hpp"

#include <numeric>

namespace phasescape {
namespace {

/// Contrasts, from which the illuminant has been divided out, spread until boundaries stop them.
class FillingIn : public RelaxingModel {
public:
    explicit FillingIn(std::shared_ptr<const Scene> scene) : RelaxingModel(std::move(scene), 4, 2) {
        description_.tables = {"probes", "brightness"};
        offer(ViewKind::Picture, {"stimulus", "contrast", "boundaries", "brightness"});
        offer(ViewKind::Diagram, {"luminances", "profile"});
        live_ = {"a_x", "a_y", "b_x", "b_y"};
        drawnOnly_ = {"figure", "size"};
        choices_["figure"] = {"Mondrian", "simultaneous contrast", "Cornsweet edges"};
        if (footage_)
            slider("light").initial = 1;
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<FillingIn>(*this); }

private:
    struct Stages {
        cortex::Sheet luminance;
        cortex::Sheet contrast;
        cortex::Syncytium syncytium;
    };

    cortex::Sheet drawn() const override {
        const std::size_t figure = chosen("figure");
        return figure == 0   ? cortex::figures::mondrian(value("size"), key(0))
               : figure == 1 ? cortex::figures::simultaneousContrast(value("size"))
                             : cortex::figures::cornsweet(value("size"));
    }

    void see(const cortex::Sheet& reflectance) override {
        cortex::Sheet luminance = cortex::figures::lit(reflectance, value("light"));
        const cortex::CentreSurround network{.surround = value("surround"),
                                             .decay = std::pow(10, value("decay"))};
        const float block = std::pow(10.F, level("gate")) - 1;
        const cortex::Syncytium syncytium(
            luminance, [block](float a, float b) { return 1 / (1 + block * cortex::boundaryBetween(a, b)); });
        stages_ = std::make_shared<Stages>(Stages{luminance, network.contrastOf(luminance), syncytium});
        stimulus_ = cortex::pictureOf(luminance);
        contrast_ = pictureAboutGrey(stages_->contrast, 5);
        boundaries_ = cortex::pictureOf(cortex::tabulated(luminance.width, luminance.height, [&](int x, int y) {
            const float* here = luminance.row(y) + x;
            return std::max(cortex::boundaryBetween(*here, here[x > 0 ? -1 : 0]),
                            cortex::boundaryBetween(*here, here[y > 0 ? -luminance.width : 0]));
        }));
    }
    void rest() override { brightness_ = stages_->contrast; }

    void relax(std::uint64_t tick) override {
        // Spreading slows as the root of the time, so the steps grow to keep it in sight.
        const double time =
            std::min(hasVideo() ? 0.15 : 0.05, 5e-5 * std::pow(1.1, std::min<std::uint64_t>(tick, 99)));
        brightness_ = stages_->syncytium.filled(brightness_, stages_->contrast, value("spread"), time);
    }
    void keepActivity(State& state) override { state("brightness", brightness_); }

    static double sizeOf(const cortex::Sheet& sheet) {
        const double squares =
            std::transform_reduce(sheet.cells.begin(), sheet.cells.end(), sheet.cells.begin(), 0.0);
        return std::sqrt(squares / static_cast<double>(sheet.cells.size())) + 1e-4;
    }
    /// White is so many times the root mean square.
    static SharedRaster pictureAboutGrey(const cortex::Sheet& sheet, double range) {
        const double white = range * sizeOf(sheet);
        return cortex::pictureOf(sheet, -white, white);
    }

    Output rowThrough(const cortex::Sheet& sheet, std::string label, Interval range, int decimals) const {
        Output output = chartOf({profileOf(sheet, value("a_y"), {.colour = colour::ink})},
                                {.label = "along the row of A", .range = {0, 1}},
                                {.label = std::move(label), .range = range});
        output.caption =
            "A " + fixedText(under("a", sheet), decimals) + ",  B " + fixedText(under("b", sheet), decimals);
        output.captionColour = colour::ink;
        output.markers = {{.at = {value("a_x"), under("a", sheet), 0}, .colour = 0, .label = "A"},
                          {.at = {value("b_x"), under("b", sheet), 0}, .colour = 1, .label = "B"}};
        return output;
    }

    Output show(const std::string& layer) const override {
        if (layer == "stimulus")
            return stimulusView(stimulus_);
        if (layer == "contrast" || layer == "boundaries")
            return pictureView(layer == "contrast" ? contrast_ : boundaries_);
        if (layer == "luminances")
            return rowThrough(stages_->luminance, "luminance", {0, 1}, 2);
        if (layer == "profile")
            return rowThrough(brightness_, "brightness", {-0.03, 0.03}, 3);
        Output output = pictureView(pictureAboutGrey(brightness_, 3));
        output.markers = {handle("a", "A", 0), handle("b", "B", 1)};
        return output;
    }

    Table list(const std::string& name) const override {
        if (name == "brightness")
            return fieldTable(brightness_, "brightness");
        Table table = numericTable({"luminance", "contrast", "brightness"});
        table.columns.insert(table.columns.begin(), {"probe", Column::Texts()});
        for (const std::string probe : {"a", "b"})
            table.addRow(probe, under(probe, stages_->luminance), under(probe, stages_->contrast),
                         under(probe, brightness_));
        return table;
    }

    std::shared_ptr<const Stages> stages_;
    SharedRaster contrast_;
    SharedRaster boundaries_;
    cortex::Sheet brightness_;
};

} // namespace

std::unique_ptr<Model> makeFillingIn(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<FillingIn>(std::move(scene));
}

} // namespace phasescape
