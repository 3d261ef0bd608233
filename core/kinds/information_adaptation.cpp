#include "core/base/text.hpp"
#include "core/models/trial_model.hpp"
#include "core/models/trial_views.hpp"
#include "core/recognition/glance.hpp"
#include "core/recognition/prototypes.hpp"
#include "core/recognition/stimulus.hpp"

namespace phasescape {
namespace {

constexpr std::size_t mostPrototypes = 32;
constexpr double glanceTime = 0.1;
constexpr double approachTime = 12;
constexpr Interval distances{
    400, 14}; ///< Metres. The figure's size on the retina grows by a constant factor a second.
constexpr int retinaSide = 240;

/// A figure comes nearer. Each glance brings more data, and its category sharpens in steps.
class InformationAdaptation : public TrialModel {
public:
    explicit InformationAdaptation(std::shared_ptr<const Scene> scene)
        : TrialModel(std::move(scene), glanceTime, approachTime),
          prototypes_(collection("prototypes"), mostPrototypes) {
        const auto [width, height] = prototypes_.frame(140 * 140);
        for (const Picture& view : prototypes_.views) {
            greys_.push_back(stimulus::grey(*view.pixels, width, height));
            // The views of a class are told apart like any others, so each needs a name of its own.
            const bool isAlone =
                std::ranges::count(prototypes_.classes, prototypes_.classes[names_.size()]) == 1;
            const std::string& name = prototypes_.names[prototypes_.classes[names_.size()]];
            names_.push_back(isAlone ? name : name + '-' + view.name.substr(0, view.name.rfind('.')));
        }
        description_.tables = {"glances"};
        description_.buttons = {{"again", "Another approach"}};
        offer(ViewKind::Picture, {"retina", "meaning", "prototypes"});
        offer(ViewKind::Chart, {"uncertainty"});
        countWith("figure", names_.size());
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<InformationAdaptation>(*this); }

    std::string remark(const std::string& name) const override {
        return name == "figure" ? categoryName(names_, {figure()}) : "";
    }

private:
    struct Record {
        double time = 0;
        double distance = 0;
        double uncertainty = 0;
        std::string category;
    };

    std::size_t figure() const { return picked("figure", names_.size()); }

    void present() override {
        records_.clear();
        candidates_.clear();
        step();
    }

    bool step() override {
        const double now = static_cast<double>(records_.size()) / std::round(1 / glanceTime);
        const double distance = distances.from * std::pow(distances.to / distances.from, now / approachTime);
        const double receptors = std::min<double>(value("acuity") * 10 / distance, greys_.front()->height);
        const Glance glance(greys_, figure(), receptors, value("noise"), key(records_.size()));
        retina_ = stimulus::enlarged(*glance.retina,
                                     retinaSide * greys_.front()->width / greys_.front()->height, retinaSide);
        receptors_ = glance.retina->width * glance.retina->height;
        if (glance.candidates != candidates_) {
            candidates_ = glance.candidates;
            std::vector<std::pair<SharedRaster, double>> parts;
            for (const std::size_t candidate : candidates_)
                parts.emplace_back(greys_[candidate], 1 / static_cast<double>(candidates_.size()));
            meaning_ = stimulus::blend(parts);
        }
        records_.push_back({now, distance, glance.uncertainty(), categoryName(names_, candidates_)});
        return now < approachTime;
    }

    Output uncertaintyChart() const {
        const double most = std::max(1.0, std::log2(static_cast<double>(names_.size())));
        Output output{.axes = {{.label = "t, s", .range = {0, approachTime}},
                               {.label = "uncertainty, bits", .range = {-0.05 * most, 1.08 * most}}},
                      .curves = {{}}};
        std::vector<Point>& line = output.curves[0].points;
        std::map<std::string, int> colours;
        for (const Record& record : records_) {
            if (!line.empty()) {
                line.push_back({record.time, line.back()[1], 0});
                output.ribbon.back().range.to = record.time;
            }
            line.push_back({record.time, record.uncertainty, 0});
            if (output.ribbon.empty() || output.ribbon.back().label != record.category)
                output.ribbon.push_back({{record.time, record.time},
                                         colours.try_emplace(record.category, colours.size()).first->second,
                                         record.category});
        }
        output.markers.push_back({.at = line.back(), .detail = "now"});
        output.caption = prototypes_.note;
        return output;
    }

    Output draw(const std::string& layer, const Query& query) override {
        const Record& now = records_.back();
        if (layer == "retina")
            return pictureView(retina_, "at " + fixedText(now.distance, 0) + " m, " +
                                            std::to_string(receptors_) +
                                            (receptors_ == 1 ? " receptor" : " receptors"));
        if (layer == "uncertainty")
            return uncertaintyChart();
        if (layer == "meaning")
            return pictureView(meaning_, now.category, uncertaintyChart().ribbon.back().colour);
        std::vector<Tile> tiles;
        for (std::size_t i = 0; i < names_.size(); ++i) {
            const bool isLeft = std::ranges::count(candidates_, i) > 0;
            tiles.push_back({prototypes_.views[i].pixels, categoryName(names_, {i}),
                             isLeft ? colour::ink : colour::muted, false, !isLeft});
        }
        return tileView(tiles, query);
    }

    Table tabulate(const std::string& /*name*/) const override {
        Table table = numericTable({"t", "distance", "uncertainty"});
        table.columns.push_back({"category", Column::Texts{}});
        for (const Record& record : records_)
            table.addRow(record.time, record.distance, record.uncertainty, record.category);
        table.note = prototypes_.note;
        return table;
    }

    Prototypes prototypes_;
    std::vector<SharedRaster> greys_;
    std::vector<std::string> names_;

    std::vector<Record> records_;
    std::vector<std::size_t> candidates_;
    SharedRaster retina_;
    int receptors_ = 0;
    SharedRaster meaning_;
};

} // namespace

std::unique_ptr<Model> makeInformationAdaptation(std::shared_ptr<const Scene> scene) {
    return TrialModel::make<InformationAdaptation>(std::move(scene));
}

} // namespace phasescape
