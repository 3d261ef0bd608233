#include "core/base/text.hpp"
#include "core/data/plots.hpp"
#include "core/models/trial_model.hpp"
#include "core/models/trial_views.hpp"
#include "core/recognition/prototypes.hpp"
#include "core/recognition/stimulus.hpp"
#include "core/synthesis/stimuli.hpp"
#include "core/synthesis/template_fit.hpp"

namespace phasescape::synthesis {
namespace {

/// Every template tries to become the picture. The worse ones drop out as the comparison grows finer.
class AnalysisBySynthesis : public TrialModel {
public:
    explicit AnalysisBySynthesis(std::shared_ptr<const Scene> scene)
        : TrialModel(std::move(scene), 1, loopsInLevel * Pyramid::depth) {
        const Prototypes prototypes(collection("templates"), mostTemplates);
        auto templates = std::make_shared<std::vector<Template>>();
        for (std::size_t i = 0; i < prototypes.views.size(); ++i) {
            const Plane plane = squareOf(prototypes.views[i]);
            templates->push_back(
                {prototypes.names[prototypes.classes[i]], plane, {{{plane, false}, {plane, true}}}});
        }
        templates_ = std::move(templates);
        note_ = prototypes.note;
        if (const auto own = scene_->pictures.find("probe"); own != scene_->pictures.end())
            probe_ = rasterOf(squareOf(own->second));
        description_.tables = {"explanations"};
        description_.buttons = {{"again", "Deform it anew"}};
        offer(ViewKind::Picture, {"picture", "synthesis", "residual", "warp"});
        offer(ViewKind::Chart, {"course"});
        countWith("shown", templates_->size());
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<AnalysisBySynthesis>(*this); }

    std::string remark(const std::string& name) const override {
        if (probe_ && (name == "shown" || name == "noise" || name == "light" || name == "warp" ||
                       name == "cover" || name == "known"))
            return "not used on your own picture";
        return name == "shown" ? (*templates_)[shown()].name : "";
    }

private:
    static constexpr std::size_t mostTemplates = 24;
    static constexpr std::size_t loopsInLevel = 10;
    static constexpr std::array<std::size_t, Pyramid::depth> survivors{mostTemplates, 5, 2};
    static constexpr double familiar = 0.5; ///< With less confirmed, the picture is novel.

    struct Template {
        std::string name;
        Plane plane;
        std::array<Pyramid, 2> pyramids; ///< With and without its slow changes.
    };
    struct Hypothesis {
        std::size_t which = 0;
        TemplateFit fit;
        std::vector<Point> course;
    };

    static Plane squareOf(const Picture& picture) {
        workingPlane(picture, 32); // Refuses what is blank or too small.
        return greysOf(*stimulus::grey(*picture.pixels, workingSide, workingSide));
    }

    std::size_t shown() const { return picked("shown", templates_->size()); }
    const Template& templateOf(const Hypothesis& hypothesis) const { return (*templates_)[hypothesis.which]; }
    const Pyramid& pyramidOf(const Hypothesis& hypothesis) const {
        return templateOf(hypothesis).pyramids[allowances_.separatesScales ? 1 : 0];
    }

    /// The four deformations. Contrast is first lowered, to leave room for the light.
    SharedRaster deformed() const {
        const Plane bent = rippled((*templates_)[shown()].plane, value("warp"), key(0));
        const SharedRaster lit = rasterOf(unevenlyLit(bent, value("light") / 0.65, key(1)), 0.65, 30);
        const SharedRaster patch = rasterOf(fallenDiscs(key(2)));
        return stimulus::noisy(*stimulus::covered(*lit, value("cover"), key(3), patch.get()), value("noise"),
                               key(4));
    }

    void present() override {
        allowances_ = {value("flex"), value("scales") >= 0.5, value("masks") >= 0.5};
        raster_ = probe_ ? probe_ : deformed();
        picture_ = greysOf(*raster_);
        pyramid_ = std::make_shared<Pyramid>(picture_, allowances_.separatesScales);
        const bool forgets = !probe_ && value("known") < 0.5 && templates_->size() > 1;
        hypotheses_.clear();
        for (std::size_t i = 0; i < templates_->size(); ++i)
            if (!forgets || i != shown()) {
                Hypothesis& fresh = hypotheses_.emplace_back(Hypothesis{i});
                fresh.fit.compare(*pyramid_, pyramidOf(fresh), 0, allowances_);
            }
        loops_ = 0;
        record(hypotheses_.size());
    }

    /// Those that are still in the running come first, from the best down.
    void record(std::size_t running) {
        const std::span rivals = std::span(hypotheses_).first(running);
        for (Hypothesis& rival : rivals)
            rival.course.push_back({static_cast<double>(loops_), rival.fit.confirmed(), 0});
        std::ranges::stable_sort(rivals, std::greater(),
                                 [](const Hypothesis& rival) { return rival.fit.confirmed(); });
        drawn_.clear();
        synthesis_ = {};
    }

    bool step() override {
        const std::size_t level = loops_++ / loopsInLevel;
        const std::size_t running = std::min(hypotheses_.size(), survivors.at(level));
        for (Hypothesis& rival : std::span(hypotheses_).first(running))
            rival.fit.step(*pyramid_, pyramidOf(rival), level, allowances_);
        record(running);
        return !isDone();
    }

    bool isDone() const { return loops_ == loopsInLevel * Pyramid::depth; }
    bool isNovel() const { return isDone() && hypotheses_[0].fit.confirmed() < familiar; }

    const Plane& synthesis() {
        if (synthesis_.cells.empty())
            synthesis_ = hypotheses_[0].fit.synthesis(picture_, templateOf(hypotheses_[0]).plane, allowances_);
        return synthesis_;
    }

    Output synthesisView() {
        const std::string& name = templateOf(hypotheses_[0]).name;
        return pictureView(rasterOf(synthesis()),
                           isNovel()  ? "something new"
                           : isDone() ? name
                                      : name + "?",
                           isNovel() ? colour::ink : static_cast<int>(hypotheses_[0].which));
    }

    /// The lines of a square grid on the template, where they fall in the picture.
    Output warpView() const {
        const TemplateFit& fit = hypotheses_[0].fit;
        Output output = pictureView(raster_, allowances_.masks ? "tinted where it is set aside" : "");
        output.pictures[0].opacity = 0.45;
        output.pictures.push_back({.raster = rasterOf(fit.visibility(), -255, 255), .tint = 1, .opacity = 0.7});
        Curve grid{.style = Curve::Style::Thin};
        for (const std::size_t axis : {0, 1})
            for (int line = 1; line < 8; ++line) {
                for (int along = 1; along < 16; ++along) {
                    Point wanted{};
                    wanted[axis] = line / 8.0;
                    wanted[1 - axis] = along / 16.0;
                    Point at = wanted;
                    for (int pass = 0; pass < 4; ++pass) {
                        const auto [x, y] = fit.sourceOf(at[0], at[1]);
                        at = {std::clamp(at[0] + wanted[0] - x, 0.0, 1.0),
                              std::clamp(at[1] + wanted[1] - y, 0.0, 1.0), 0};
                    }
                    grid.points.push_back(at);
                }
                grid.points.push_back(gap);
            }
        output.curves = {std::move(grid)};
        return output;
    }

    Output courseChart() const {
        std::map<std::size_t, Curve> byTemplate;
        for (const Hypothesis& rival :
             std::span(hypotheses_).first(std::min<std::size_t>(8, hypotheses_.size())))
            byTemplate[rival.which] = {Curve::Style::Line, static_cast<int>(rival.which),
                                       templateOf(rival).name, rival.course};
        std::vector<Curve> curves;
        for (auto& [which, curve] : byTemplate)
            curves.push_back(std::move(curve));
        curves.push_back({Curve::Style::Dashed,
                          colour::muted,
                          "novel below",
                          {{0, familiar, 0}, {description_.end, familiar, 0}}});
        Output output = chartOf(std::move(curves), {.label = "loop", .range = {0, description_.end}},
                                {.label = "share confirmed", .range = {0, 1}});
        output.caption = note_;
        return output;
    }

    Output draw(const std::string& layer, const Query& /*query*/) override {
        return drawn_.of(layer, [&] {
            return layer == "picture"     ? pictureView(raster_)
                   : layer == "synthesis" ? synthesisView()
                   : layer == "residual"  ? pictureView(rasterOf(picture_ - synthesis(), 1, 128))
                   : layer == "warp"      ? warpView()
                                          : courseChart();
        });
    }

    Table tabulate(const std::string& /*name*/) const override {
        Table table = numericTable({"template", "verdict", "confirmed_at_first", "confirmed", "loops"});
        table.columns[0].cells = table.columns[1].cells = Column::Texts{};
        for (const Hypothesis& rival : hypotheses_) {
            const std::string verdict = table.rows() > 0 ? ""
                                        : !isDone()      ? "undecided"
                                        : isNovel()      ? "novel"
                                                         : "explained";
            table.addRow(templateOf(rival).name, verdict, rival.course[0][1], rival.course.back()[1],
                         rival.course.back()[0]);
        }
        table.note = note_;
        return table;
    }

    std::shared_ptr<const std::vector<Template>> templates_;
    std::string note_;
    SharedRaster probe_;

    Allowances allowances_;
    SharedRaster raster_;
    Plane picture_;
    std::shared_ptr<const Pyramid> pyramid_;
    std::vector<Hypothesis> hypotheses_;
    std::size_t loops_ = 0;
    Plane synthesis_; ///< Of the best. Empty until it is drawn.
    Drawn drawn_;
};

} // namespace
} // namespace phasescape::synthesis

namespace phasescape {

std::unique_ptr<Model> makeAnalysisBySynthesis(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<synthesis::AnalysisBySynthesis>(std::move(scene));
}

} // namespace phasescape
