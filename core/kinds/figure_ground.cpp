#include "core/cortex/boundaries.hpp"
#include "core/cortex/diffusion.hpp"
#include "core/cortex/figures.hpp"
#include "core/cortex/shunting.hpp"
#include "core/models/seeing_model.hpp"
#include "core/models/trial_views.hpp"

namespace phasescape {
namespace {

/// Features, boundaries, and features again: two dyes each fill the region that they are dropped in.
class FigureGround : public RelaxingModel {
public:
    explicit FigureGround(std::shared_ptr<const Scene> scene) : RelaxingModel(std::move(scene), 5, 60) {
        description_.tables = {"figures", "regions", "boundaries"};
        description_.buttons = {{"again", "Other noise"}};
        offer(ViewKind::Picture, {"stimulus", "contrast", "small", "large", "boundaries", "figures"});
        drawnOnly_ = {"figure", "pitch"};
        choices_["figure"] = {"two spirals", "one spiral"};
        if (footage_) {
            slider("light").initial = 1;
            slider("noise").initial = 0;
        }
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<FigureGround>(*this); }

private:
    static constexpr std::array<const char*, 2> sources{"a", "b"};

    struct Stages {
        cortex::TwoScales scales;
        cortex::Syncytium syncytium;
        std::map<std::string, SharedRaster> pictures;
    };

    cortex::Sheet drawn() const override {
        return cortex::figures::Spirals{.pitch = value("pitch"), .areJoined = chosen("figure") == 1}.drawn();
    }

    void see(const cortex::Sheet& clean) override {
        const cortex::Sheet luminance =
            cortex::figures::lit(cortex::figures::speckled(clean, value("noise"), key(0)), value("light"));
        const cortex::Sheet contrast =
            cortex::CentreSurround{.surround = 16, .decay = 0.05}.contrastOf(luminance);
        const cortex::TwoScales scales(contrast, value("scale"), value("threshold"));
        stimulus_ = cortex::pictureOf(luminance);
        stages_ = std::make_shared<Stages>(
            Stages{scales,
                   {scales.walls, [](float a, float b) { return a + b > 0 ? 0.F : 1.F; }},
                   {{"contrast", cortex::pictureOf(contrast, -0.7, 0.7)},
                    {"small", cortex::pictureOf(scales.small)},
                    {"large", cortex::pictureOf(scales.large)},
                    {"boundaries", cortex::pictureOf(scales.walls)}}});
        FigureGround::rest();
    }
    void rest() override {
        isSpreading_ = true;
        dyes_.fill(cortex::Sheet(stages_->scales.walls.width, stages_->scales.walls.height));
    }

    /// The open cell that is nearest to a source, since a dye on a boundary could go nowhere.
    std::size_t cellOf(const std::string& source) const {
        const cortex::Sheet& walls = stages_->scales.walls;
        const double x = value(source + "_x");
        const double y = value(source + "_y");
        for (int distance = 0; distance <= 4; ++distance)
            for (int down = -distance; down <= distance; ++down)
                for (int right = -distance; right <= distance; ++right)
                    if (const std::size_t cell =
                            walls.indexAt(x + 1.0 * right / walls.width, y + 1.0 * down / walls.height);
                        walls.cells[cell] == 0)
                        return cell;
        return walls.indexAt(x, y);
    }

    void relax(std::uint64_t /*tick*/) override {
        const double before = dyes_[0].mean() + dyes_[1].mean();
        for (std::size_t i = 0; i < dyes_.size(); ++i)
            for (int step = 0; step < (hasVideo() ? 6 : 3); ++step) {
                dyes_[i].cells[cellOf(sources[i])] = 10;
                dyes_[i] = stages_->syncytium.flooded(dyes_[i]);
            }
        isSpreading_ = dyes_[0].mean() + dyes_[1].mean() - before > 1e-5;
    }
    bool isUnfinished() const override { return isSpreading_; }

    void keepActivity(State& state) override {
        state("dyes", dyes_);
        state("spreading", isSpreading_);
    }

    /// 1 where A's dye is, 2 where B's is, and 3 where both are.
    cortex::Sheet regions() const {
        return cortex::mapped([](float a, float b) { return (a > 0.5F ? 1.F : 0.F) + (b > 0.5F ? 2.F : 0.F); },
                              dyes_[0], dyes_[1]);
    }

    Output show(const std::string& layer) const override {
        if (layer == "stimulus")
            return stimulusView(stimulus_);
        if (layer != "figures")
            return pictureView(stages_->pictures.at(layer));
        const bool haveMet = regions().highest() == 3;
        Output output = pictureView(stimulus_,
                                    haveMet        ? "one figure"
                                    : isSpreading_ ? "spreading"
                                                   : "two figures",
                                    haveMet ? 2 : colour::ink);
        output.pictures[0].opacity = 0.45;
        for (const int dye : {0, 1})
            output.pictures.push_back({cortex::pictureOf(dyes_.at(dye)), dye});
        output.pictures.push_back(
            {cortex::pictureOf(cortex::mapped(std::multiplies(), dyes_[0], dyes_[1])), 2});
        output.markers = {handle("a", "A", 0), handle("b", "B", 1)};
        return output;
    }

    Table list(const std::string& name) const override {
        if (name != "figures")
            return name == "regions" ? fieldTable(regions(), "region")
                                     : fieldTable(stages_->scales.walls, "boundary");
        Table table = numericTable({"share_a", "share_b", "connected"});
        table.addRow(dyes_[0].mean(), dyes_[1].mean(), regions().highest() == 3 ? 1.0 : 0.0);
        if (isSpreading_ && regions().highest() < 3)
            table.note = "the dyes are still spreading, and may yet meet";
        return table;
    }

    std::shared_ptr<const Stages> stages_;
    std::array<cortex::Sheet, 2> dyes_;
    bool isSpreading_ = true;
};

} // namespace

std::unique_ptr<Model> makeFigureGround(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<FigureGround>(std::move(scene));
}

} // namespace phasescape
