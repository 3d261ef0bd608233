#include "core/base/text.hpp"
#include "core/data/plots.hpp"
#include "core/models/trial_model.hpp"
#include "core/models/trial_views.hpp"
#include "core/recognition/stimulus.hpp"
#include "core/synthesis/cartoon.hpp"
#include "core/synthesis/stimuli.hpp"

namespace phasescape::synthesis {
namespace {

/// Edges and the smooth picture between them relax together, and what the edges enclose is coloured.
class Segmentation : public TrialModel {
public:
    explicit Segmentation(std::shared_ptr<const Scene> scene) : TrialModel(std::move(scene), 1, steps) {
        if (const auto own = scene_->pictures.find("picture"); own != scene_->pictures.end())
            given_ = std::make_shared<Plane>(workingPlane(own->second, 16));
        else
            description_.buttons = {{"again", "Other noise"}};
        description_.tables = {"regions", "energy"};
        offer(ViewKind::Picture, {"picture", "edges", "cartoon", "regions"});
        offer(ViewKind::Chart, {"energy"});
        offer(ViewKind::Diagram, {"profile"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<Segmentation>(*this); }

    std::string remark(const std::string& name) const override {
        return given_ && (name == "radius" || name == "contrast" || name == "noise")
                   ? "for the drawn shapes only"
                   : "";
    }

private:
    static constexpr std::size_t steps = 40;

    void retune(const std::string& name) override {
        drawn_.clear();
        if (name != "row")
            renew();
    }

    void present() override {
        Plane picture =
            given_ ? *given_
                   : greysOf(*stimulus::noisy(*rasterOf(shadedShapes(value("radius"), value("contrast"))),
                                              value("noise"), key(0)));
        raster_ = rasterOf(picture);
        cartoon_ =
            Cartoon(std::move(picture), {value("reach"), value("price") * value("price"), value("feedback")});
        course_ = numericTable({"step", "total", "misfit", "roughness", "edges"});
        drawn_.clear();
    }

    bool step() override {
        cartoon_.step();
        const auto [misfit, roughness, edges] = cartoon_.energy();
        course_.addRow(static_cast<double>(course_.rows() + 1), misfit + roughness + edges, misfit, roughness,
                       edges);
        drawn_.clear();
        return course_.rows() < steps;
    }

    Output pictureWithRow() const {
        Output output = pictureView(raster_);
        const double row = value("row");
        output.curves = {{.style = Curve::Style::Dashed, .colour = 4, .points = {{0, row, 0}, {1, row, 0}}}};
        return output;
    }

    Output regionView() const {
        const Regions regions = cartoon_.regions();
        // Steps of the golden angle keep the hues of the large regions far apart.
        std::vector<std::uint8_t> colours{40, 44, 52};
        for (std::size_t rank = 0; rank < regions.list.size(); ++rank)
            for (const double channel : {0.0, 2.094, 4.189})
                colours.push_back(static_cast<std::uint8_t>(
                    175 + 70 * std::cos(3.6 + 2.4 * static_cast<double>(rank) - channel)));
        auto raster = std::make_shared<Raster>(Raster{raster_->width, raster_->height, 3});
        raster->bytes.resize(3 * regions.owners.size());
        for (std::size_t i = 0; i < regions.owners.size(); ++i)
            std::copy_n(&colours[3 * (regions.owners[i] + 1)], 3, &raster->bytes[3 * i]);
        return pictureView(raster, std::to_string(regions.list.size()) +
                                       (regions.list.size() == 1 ? " region" : " regions"));
    }

    Output energyChart() const {
        return chartOf({curveOf(course_, 1, colour::ink, "total"), curveOf(course_, 2, 0, "misfit"),
                        curveOf(course_, 3, 2, "roughness"), curveOf(course_, 4, 1, "edges")},
                       {.label = "step", .range = {0, steps}}, {.label = "energy a pixel", .range = {0, 100}});
    }

    Output profileView() const {
        const int y = static_cast<int>(std::lround(std::clamp(value("row"), 0.0, 1.0) * (raster_->height - 1)));
        std::vector<Curve> curves{{Curve::Style::Thin, colour::faint, "picture"},
                                  {Curve::Style::Line, 0, "smooth"}};
        for (int x = 0; x < raster_->width; ++x) {
            curves[0].points.push_back({1.0 * x, cartoon_.picture()(x, y), 0});
            curves[1].points.push_back({1.0 * x, cartoon_.smooth()(x, y), 0});
        }
        return chartOf(std::move(curves), {.label = "x, pixels", .range = {0, raster_->width - 1.0}},
                       {.label = "grey", .range = {0, 256}});
    }

    Output draw(const std::string& layer, const Query& /*query*/) override {
        return drawn_.of(layer, [&] {
            return layer == "picture"   ? pictureWithRow()
                   : layer == "edges"   ? pictureView(rasterOf(cartoon_.edges(), -255, 255))
                   : layer == "cartoon" ? pictureView(rasterOf(cartoon_.smooth()))
                   : layer == "regions" ? regionView()
                   : layer == "energy"  ? energyChart()
                                        : profileView();
        });
    }

    Table tabulate(const std::string& name) const override {
        if (name == "energy")
            return course_;
        Table table = numericTable({"area", "x", "y", "grey"});
        for (const Segment& region : cartoon_.regions().list)
            table.addRow(1.0 * region.area, region.x, region.y, region.grey);
        return table;
    }

    std::shared_ptr<const Plane> given_;
    SharedRaster raster_;
    Cartoon cartoon_;
    Table course_;
    Drawn drawn_;
};

} // namespace
} // namespace phasescape::synthesis

namespace phasescape {

std::unique_ptr<Model> makeSegmentation(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<synthesis::Segmentation>(std::move(scene));
}

} // namespace phasescape
