#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/gaze/onlooker.hpp"
#include "core/gaze/predictor.hpp"
#include "core/imaging/masks.hpp"
#include "core/models/gaze_model.hpp"
#include "core/recognition/stimulus.hpp"

namespace phasescape::gaze {
namespace {

constexpr std::uint64_t ticksInRow = 8;
/// What a painted region adds to the logarithm of salience: enough to outweigh a face.
constexpr float instructed = 6;

/// Fitted cues and an instruction make the salience, whose spots then compete for the gaze.
class FreeViewing : public GazeModel {
public:
    explicit FreeViewing(const std::shared_ptr<const Scene>& scene)
        : GazeModel(withPlace(*scene)), cues_(std::make_shared<Cues>(stimulus())) {
        description_.layers.insert(description_.layers.end(), {{"instruction", "", ViewKind::Picture},
                                                               {"spots", "", ViewKind::Picture},
                                                               {"competition", "", ViewKind::Chart}});
        description_.buttons.push_back({"clear", "Clear the painted region"});
        std::erase(description_.tables, "particles");
        for (const auto& [name, size] :
             {std::pair{"target_x", stimulus().width}, {"target_y", stimulus().height}}) {
            Slider& place = slider(name);
            place.range = {0, size - 1.0};
            place.initial = size / 2.0;
            place.followsInput = true;
        }
        const auto given = scene->pictures.find("region");
        setRegion(given != scene->pictures.end() ? *given->second.pixels : Raster{1, 1, 1, {0}});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<FreeViewing>(*this); }

    void keep(State& state) override {
        keepPixels(state.within("region"), region_);
        if (state.isRestoring())
            derive();
        GazeModel::keep(state);
        if (state.isRestoring()) {
            ticks_ = ticksIn(time(), Onlooker::tick);
            gather(0);
        }
        for (std::size_t i = 0; i < onlookers_.size(); ++i)
            state("observers." + std::to_string(i), onlookers_[i]);
        state("gaze", history_);
    }

    std::vector<double> row() const override { return rowOfGaze(); }

    void reset() override {
        GazeModel::reset();
        history_.clear();
        ticks_ = 0;
        gather(0);
    }

    void advanceTo(double time) override {
        GazeModel::advanceTo(time);
        const std::uint64_t last = std::max(ticks_, ticksIn(time, Onlooker::tick));
        parallelFor(onlookers_.size(), [&](std::size_t i) {
            for (std::uint64_t row = ticks_ / ticksInRow + 1; i == 0 && row * ticksInRow <= last; ++row) {
                onlookers_[0].advanceTo(row * ticksInRow, *rivals_, habits_);
                record(static_cast<double>(row * ticksInRow) * Onlooker::tick);
            }
            onlookers_[i].advanceTo(last, *rivals_, habits_);
        });
        ticks_ = last;
    }

    void act(const Action& action) override {
        if (const auto* stroke = std::get_if<action::Paint>(&action))
            region_ = painted(*region_, *stroke, !stroke->erase);
        else if (std::holds_alternative<action::Press>(action))
            setRegion({1, 1, 1, {0}});
        else
            return GazeModel::act(action);
        derive();
        renewCrowd();
    }

    void publish(const std::string& layer, const Query& query, Output& output) override {
        if (layer == "competition") {
            publishCompetition(output);
        } else if (layer == "instruction") {
            output.pictures.push_back({region_, 2, 0.45});
            output.paintable = true;
        } else if (layer == "spots") {
            Curve spots{.style = Curve::Style::Dots};
            for (const Spot& spot : rivals_->spots)
                spots.points.push_back({spot.x, spot.y, 0});
            output.curves.push_back(std::move(spots));
            publishTarget(output);
        } else {
            GazeModel::publish(layer, query, output);
        }
    }

    Table table(const std::string& name) const override {
        return name == "trajectory" ? tableOf(history_, {"t", "x", "y"}) : GazeModel::table(name);
    }

private:
    void derive() override {
        GazeModel::derive();
        habits_ = {value("favour"), value("nearness"), value("fatigue"), value("recovery"), value("whim")};
        std::vector<float> instruction = cues_->likenessTo(value("target_x"), value("target_y"));
        const SharedRaster region = stimulus::grey(*region_, cues_->grid.width, cues_->grid.height);
        const auto search = static_cast<float>(value("search"));
        for (std::size_t cell = 0; cell < instruction.size(); ++cell)
            instruction[cell] =
                search * instruction[cell] + instructed * static_cast<float>(region->bytes[cell]) / 255;
        salience_ = std::make_shared<Field>(salienceFrom(
            *cues_, fittedWeights(),
            {value("contrast"), value("detail"), value("enclosure"), value("faces"), value("centre")},
            std::move(instruction)));
        rivals_.emplace(*salience_, viewing());
        gather(crowdSize());
    }

    std::vector<Watcher> crowd() const override {
        std::vector<Watcher> all;
        for (const Onlooker& onlooker : onlookers_)
            all.push_back({&onlooker.path(), onlooker.gaze()});
        return all;
    }

    std::shared_ptr<const Field> salience() const override { return salience_; }
    int colourOf(std::size_t fixation) const override {
        return static_cast<int>(onlookers_[0].winners()[fixation]);
    }

    void gather(std::size_t kept) override {
        while (onlookers_.size() > kept)
            onlookers_.pop_back();
        while (onlookers_.size() < crowdSize())
            onlookers_.emplace_back(viewing(), keyOf(onlookers_.size()), ticks_);
    }

    void setRegion(const Raster& mask) {
        region_ = stimulus::grey(mask, 5 * cues_->grid.width, 5 * cues_->grid.height);
    }

    void record(double time) {
        const Point gaze = onlookers_[0].gaze();
        std::array<double, 3 + Rivals::count> row{time, gaze[0], gaze[1]};
        std::ranges::copy(onlookers_[0].amplitudes(), row.begin() + 3);
        history_.add(row);
    }

    void publishTarget(Output& output) const {
        output.markers.push_back({.shape = Marker::Shape::Hollow,
                                  .at = viewing().within(value("target_x"), value("target_y")),
                                  .colour = 2,
                                  .label = value("search") > 0 ? "target" : "target, not sought",
                                  .detail = "the colour here is sought, if the weight of the target is above 0",
                                  .draggable = true,
                                  .sets = {"target_x", "target_y"}});
    }

    void publishCompetition(Output& output) const {
        output.axes = {timeAxis(), {"", "ξ", {0, 1}}};
        for (std::size_t spot = 0; spot < Rivals::count; ++spot) {
            Curve curve{.colour = static_cast<int>(spot)};
            for (std::size_t row = 0; row < history_.size(); ++row)
                curve.points.push_back({history_[row][0], history_[row][3 + spot], 0});
            if (std::ranges::any_of(curve.points, [](const Point& point) { return point[1] > 0.05; }))
                output.curves.push_back(std::move(curve));
        }
        const std::vector<Fixation>& fixations = onlookers_[0].path().fixations;
        for (std::size_t i = fixations.size(); i-- > 0;) {
            const Interval span{fixations[i].start, fixations[i].start + fixations[i].duration};
            if (span.to < output.axes[0].range.from)
                break;
            output.ribbon.push_back({span, colourOf(i), std::to_string(i + 1)});
        }
    }

    std::shared_ptr<const Cues> cues_;
    SharedRaster region_;
    std::shared_ptr<const Field> salience_;
    std::optional<Rivals> rivals_;
    Habits habits_;
    std::vector<Onlooker> onlookers_;
    std::uint64_t ticks_ = 0;
    History history_{3 + Rivals::count,
                     1 + ticksIn(std::min(simulation_.window(), 60.0), Onlooker::tick) / ticksInRow};
};

} // namespace
} // namespace phasescape::gaze

namespace phasescape {

std::unique_ptr<Model> makeFreeViewing(std::shared_ptr<const Scene> scene) {
    return EquationModel::make<gaze::FreeViewing>(std::move(scene));
}

} // namespace phasescape
