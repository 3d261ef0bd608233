#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/data/plots.hpp"
#include "core/models/recognition_model.hpp"
#include "core/recognition/categories.hpp"
#include "core/recognition/fourier_stages.hpp"

namespace phasescape {
namespace {

constexpr std::size_t mostPrototypes = 400;
constexpr std::size_t mostSorted = 8;
constexpr double safety = 1;
constexpr double linkingOverlap = 0.75;
const std::array<std::string, FourierStages::count> stageNames{"pixels", "spectrum", "log-polar", "invariant"};

/// The poses in which each prototype is offered for sorting into categories.
constexpr std::array<stimulus::Pose, 3> sortedPoses{{{},
                                                     {.right = 0.15, .down = -0.1, .turn = 70, .scale = 0.85},
                                                     {.right = -0.1, .turn = 215, .scale = 1.15}}};

/// What is learned if recognition uses one stage.
struct Knowledge {
    std::vector<Pattern> patterns;
    Adjoints adjoints;
    std::shared_ptr<const Field> overlaps; ///< Between posed copies of the first few prototypes.
    std::size_t categories = 0;
};

/// What all the patterns share says nothing of their categories, so their mean is taken out first.
void sortInto(Knowledge& knowledge, std::vector<Pattern> patterns) {
    for (std::size_t i = 0; i < patterns.front().size() && patterns.size() > sortedPoses.size(); ++i) {
        float mean = 0;
        for (const Pattern& pattern : patterns)
            mean += pattern[i] / static_cast<float>(patterns.size());
        for (Pattern& pattern : patterns)
            pattern[i] -= mean;
    }
    for (Pattern& pattern : patterns)
        pattern = normalised(pattern);
    const int side = static_cast<int>(patterns.size());
    const Interval span{0.5, side + 0.5};
    Field overlaps{.label = "overlap", .width = side, .height = side, .x = span, .y = span};
    for (const Pattern& row : patterns)
        for (const Pattern& column : patterns)
            overlaps.values.push_back(static_cast<float>(std::max(0.0, dot(row, column))));
    knowledge.categories = categoriesOf(patterns.size(), [&](std::size_t a, std::size_t b) {
                               return dot(patterns[a], patterns[b]) > linkingOverlap;
                           }).size();
    knowledge.overlaps = inBlocks(overlaps, 12);
}

std::vector<Knowledge> knowledgeOf(const Prototypes& prototypes) {
    const std::size_t count = prototypes.views.size();
    const std::size_t sorted = std::min(prototypes.names.size(), mostSorted) * sortedPoses.size();
    std::vector patterns(FourierStages::count, std::vector<Pattern>(count + sorted));
    parallelFor(count + sorted, [&](std::size_t i) {
        const std::size_t view = i < count ? i : prototypes.firstViews[(i - count) / sortedPoses.size()];
        const FourierStages stages(*prototypes.views[view].pixels,
                                   sortedPoses[i < count ? 0 : (i - count) % sortedPoses.size()]);
        for (std::size_t stage = 0; stage < FourierStages::count; ++stage)
            patterns[stage][i] = stages.pattern(stage);
    });
    std::vector<Knowledge> knowledge;
    for (const std::vector<Pattern>& all : patterns) {
        const auto split = all.begin() + static_cast<std::ptrdiff_t>(count);
        Knowledge& own = knowledge.emplace_back(Knowledge{{all.begin(), split}});
        own.adjoints = Adjoints(own.patterns, prototypes.classes, safety);
        sortInto(own, {split, all.end()});
    }
    return knowledge;
}

SharedRaster averageOf(const Prototypes& prototypes) {
    const auto [width, height] = prototypes.frame(160 * 160);
    std::vector<std::pair<SharedRaster, double>> parts;
    for (const Picture& view : prototypes.views)
        parts.emplace_back(stimulus::grey(*view.pixels, width, height),
                           1 / static_cast<double>(prototypes.views.size()));
    return stimulus::blend(parts);
}

/// Recognises a picture in any place, at any angle and size, and shows each stage on the way.
class Invariance : public RecognitionModel {
public:
    explicit Invariance(std::shared_ptr<const Scene> scene)
        : RecognitionModel(std::move(scene), mostPrototypes, {{"shift"}, {"turn"}, {"scale", 1}}),
          knowledge_(std::make_shared<std::vector<Knowledge>>(knowledgeOf(prototypes()))),
          average_(averageOf(prototypes())) {
        for (const std::string& name : stageNames)
            offer(ViewKind::Picture, {name.c_str()});
        offer(ViewKind::Picture, {"categories", "average"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<Invariance>(*this); }

    std::string remark(const std::string& name) const override {
        return name == "stage" ? stageNames[stage()] : RecognitionModel::remark(name);
    }

private:
    std::size_t stage() const { return picked("stage", FourierStages::count); }

    FourierStages stagesOf(std::size_t probe) const {
        return FourierStages(*probes()[probe].pixels,
                             {.right = value("shift"), .turn = value("turn"), .scale = value("scale")});
    }

    double likenessAt(std::size_t which, const FourierStages& stages) const {
        double best = -1;
        for (const Pattern& known : (*knowledge_)[which].patterns)
            best = std::max(best, dot(known, stages.pattern(which)));
        return best;
    }

    Competition raceFor(const FourierStages& stages) const {
        std::vector<double> start = (*knowledge_)[stage()].adjoints.overlaps(stages.pattern(stage()));
        for (double& overlap : start)
            overlap = std::max(0.0, overlap);
        return Competition(shortened(std::move(start)));
    }

    Entry entryFor(std::size_t probe) const override {
        const FourierStages stages = stagesOf(probe);
        return {raceFor(stages), likenessAt(stage(), stages)};
    }

    void present() override {
        const FourierStages stages = stagesOf(chosenProbe());
        begin(raceFor(stages));
        for (std::size_t which = 0; which < FourierStages::count; ++which)
            views_[which] =
                pictureView(stages.picture(which), "likeness " + fixedText(likenessAt(which, stages), 2),
                            which == stage() ? colour::ink : colour::muted);
    }

    Output draw(const std::string& layer, const Query& /*query*/) override {
        if (const auto* const name = std::ranges::find(stageNames, layer); name != stageNames.end())
            return views_[name - stageNames.begin()];
        if (layer == "race")
            return raceChart();
        if (layer == "average")
            return pictureView(average_, "of " + std::to_string(prototypes().views.size()));
        const Knowledge& knowledge = (*knowledge_)[stage()];
        const Interval span = knowledge.overlaps->x;
        return {
            .axes = {{.label = "picture", .range = span}, {.label = "picture", .range = {span.to, span.from}}},
            .fields = {knowledge.overlaps},
            .caption = std::to_string(knowledge.categories) + " groups in " + exactText(span.length())};
    }

    std::shared_ptr<const std::vector<Knowledge>> knowledge_; ///< By stage.
    SharedRaster average_;
    std::array<Output, FourierStages::count> views_;
};

} // namespace

std::unique_ptr<Model> makeInvariance(std::shared_ptr<const Scene> scene) {
    return TrialModel::make<Invariance>(std::move(scene));
}

} // namespace phasescape
