#include "core/learning/presentations.hpp"
#include "core/learning/resonance.hpp"
#include "core/models/sample_model.hpp"
#include "core/models/trial_views.hpp"

namespace phasescape {
namespace {

/// The last search that changed the memory or met a wrong prediction.
struct ArtmapEpisode {
    static constexpr std::size_t mostTrials = 10;

    std::size_t row = 0;
    int outcome = 0;
    double vigilance = 0;
    std::vector<std::array<double, 4>> trials; ///< The match, the vigilance, the label, and 1 if wrong.

    void keep(State& state) {
        state("row", row);
        state.index("outcome", outcome, 4);
        state("vigilance", vigilance);
        state.growing("trials", trials);
        const auto hasLabel = [](const auto& trial) { return trial[2] >= 0 && trial[2] < 1000; };
        state.require(trials.size() <= mostTrials && std::ranges::all_of(trials, hasLabel), "trials");
    }
};

/// ARTMAP learns labels one sample at a time, beside a nearest-neighbour classifier that sees the same ones.
class ArtmapScene : public SampleModel {
public:
    explicit ArtmapScene(std::shared_ptr<const Scene> scene)
        : SampleModel(std::move(scene), 0.02, learning::Presentations::longest, true) {
        description_.tables = {"predictions", "score", "learning"};
        offer(ViewKind::Sketch, {"samples"});
        offer(ViewKind::Diagram, {"search", "accuracy", "memory"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<ArtmapScene>(*this); }

    std::string remark(const std::string& name) const override {
        return name == "tracking" ? (value(name) >= 0.5 ? "on" : "off") : SampleModel::remark(name);
    }

private:
    using Outcome = learning::Search::Outcome;
    using Mark = std::array<double, 4>; ///< Presentations, categories, and the two percentages right.

    void retune(const std::string& slider) override {
        plane_.reset();
        if (slider != "brush" && slider != "points" && slider != "label")
            renew();
    }

    void begin() override {
        network_ = {task().train.width, {value("rho"), value("alpha"), value("tracking") >= 0.5}};
        presentations_ = {given(), task().train.size(), key(0)};
        neighbours_ = learning::Neighbours(task().test.size() > 0 ? probes().size() : 0);
        marks_.clear();
        episode_.reset();
        plane_.reset();
    }

    bool isFull() const { return network_.categories() == learning::mostCategories(task().train.width); }

    std::vector<int> predicted(const learning::Samples& samples) const {
        std::vector<int> labels;
        for (std::size_t row = 0; row < samples.size(); ++row)
            labels.push_back(network_.predict(samples[row]));
        return labels;
    }

    void mark() {
        if (marks_.size() >= 1000)
            marks_.pop_back();
        marks_.push_back(
            {static_cast<double>(presentations_.shown()), static_cast<double>(network_.categories()),
             percentRight(probes(), predicted(probes())), percentRight(probes(), neighbours_.labels)});
    }

    void show(std::size_t row, bool isNew) {
        const learning::Samples& train = task().train;
        const learning::Search search = network_.learn(train[row], train.labels[row]);
        if (isNew)
            neighbours_.offer(probes(), train[row], train.labels[row]);
        if (search.changed) {
            presentations_.noteChange();
            plane_.reset();
        }
        if (search.changed || std::ranges::any_of(search.trials, &learning::Search::Trial::isWrong)) {
            episode_ = {row, static_cast<int>(search.outcome), search.vigilance};
            for (std::size_t i = 0; i < search.trials.size(); ++i)
                if (const learning::Search::Trial& trial = search.trials[i];
                    i + 1 < ArtmapEpisode::mostTrials || i + 1 == search.trials.size())
                    episode_->trials.push_back({trial.match, trial.vigilance,
                                                static_cast<double>(network_.label(trial.category)),
                                                trial.isWrong ? 1.0 : 0.0});
        }
        if (marks_.empty() || static_cast<double>(presentations_.shown()) >= 1.1 * marks_.back()[0] ||
            presentations_.isOver())
            mark();
    }

    bool step() override {
        presentations_.wait(description_.tick);
        while (const std::optional<std::size_t> row = presentations_.next())
            show(*row, presentations_.passes() == 1);
        return !presentations_.isOver();
    }

    void takeDrawn() override {
        presentations_.add();
        show(task().train.size() - 1, true);
        plane_.reset();
    }

    void keepRun(State& state) override {
        State memory = state.within("network");
        network_.keep(memory, task().classes.size());
        state("presentations", presentations_);
        state("distances", neighbours_.distances);
        state("neighbours", neighbours_.labels);
        state.growing("marks", marks_);
        state("episode", episode_);
        state.require(!episode_ || episode_->row < task().train.size(), "episode");
        state.require(
            std::ranges::all_of(
                marks_, [](const Mark& at) { return at[0] >= 1 && at[0] < 1e12 && at[1] >= 0 && at[1] < 1e6; }),
            "marks");
        plane_.reset();
    }

    Output planeView() {
        if (!plane_) {
            const int side = std::clamp(static_cast<int>(700 / std::sqrt(network_.categories() + 12)), 20, 110);
            plane_ =
                decisionsView([this](const learning::Samples& samples) { return predicted(samples); }, side);
            for (std::size_t i = 0; i < network_.categories() && task().form == learning::Task::Form::Plane;
                 ++i) {
                const learning::Features box = network_[i];
                plane_->curves.push_back(
                    boxAround({box[0], 1 - box[2]}, {box[1], 1 - box[3]}, network_.label(i)));
                plane_->curves.back().style = Curve::Style::Thin;
            }
        }
        Output output = *plane_;
        if (episode_ && !presentations_.isOver() && task().form == learning::Task::Form::Plane)
            if (const learning::Features at = task().train[episode_->row]; !std::isnan(at[0] + at[1]))
                output.markers.push_back(
                    {.shape = Marker::Shape::Ball, .at = {at[0], at[1], 0}, .detail = "the last surprise"});
        return output;
    }

    Output searchView() const {
        const Interval across{0.4, ArtmapEpisode::mostTrials + 0.6};
        Output output{.axes = {{.label = "categories, in order of choice", .range = across},
                               {.label = "match", .range = {0, 1.15}}}};
        Curve vigilance{Curve::Style::Line, colour::ink, "vigilance", {{across.from, value("rho"), 0}}};
        const ArtmapEpisode episode = episode_.value_or(ArtmapEpisode{.vigilance = value("rho")});
        for (std::size_t i = 0; i < episode.trials.size(); ++i) {
            const auto [match, level, label, isWrong] = episode.trials[i];
            const auto place = static_cast<double>(i + 1);
            const bool isLast = i + 1 == episode.trials.size();
            output.curves.push_back(
                {Curve::Style::Bars, static_cast<int>(label), "", {{place, match, 0}, {place + 0.8, 0, 0}}});
            vigilance.points.insert(
                vigilance.points.end(),
                {{place, level, 0}, {place, isLast ? episode.vigilance : episode.trials[i + 1][1], 0}});
            if (isWrong > 0 || (isLast && episode.outcome == static_cast<int>(Outcome::Resonated)))
                output.markers.push_back({.shape = Marker::Shape::Text,
                                          .at = {place, match + 0.07, 0},
                                          .label = isWrong > 0 ? "wrong" : "right"});
        }
        vigilance.points.push_back({across.to, episode.vigilance, 0});
        output.curves.push_back(vigilance);
        constexpr std::array endings{"a category takes it in", "a new category",
                                     "it contradicts an identical sample", "the memory is full"};
        if (episode_)
            output.caption = task().train.origins[episode.row] + " is " +
                             className(task().train.labels[episode.row]) + ": " + endings[episode.outcome];
        return output;
    }

    Curve course(std::size_t column, int colour, std::string label) const {
        Curve curve{.colour = colour, .label = std::move(label)};
        for (const Mark& at : marks_)
            if (!std::isnan(at[column]))
                curve.points.push_back({std::log10(at[0]), at[column], 0});
        return curve;
    }

    Axis presentationsAxis() const {
        const double most =
            std::max(marks_.empty() ? 0 : marks_.back()[0], 5 * static_cast<double>(given()) + 100);
        return {
            .label = "samples shown", .range = {0, std::ceil(2 * std::log10(most)) / 2}, .logarithmic = true};
    }

    Output accuracyView() const {
        Output output{.axes = {presentationsAxis(), {.label = "% right", .range = {0, 104}}},
                      .curves = {course(2, colour::ink, "ARTMAP")},
                      .caption = marks_.empty() ? "" : scoreText(marks_.back()[2])};
        if (!neighbours_.labels.empty())
            output.curves.insert(output.curves.begin(), course(3, 2, "nearest neighbour"));
        return output;
    }

    Output memoryView() const {
        const std::size_t count = network_.categories();
        return {.axes = {presentationsAxis(),
                         {.label = "categories",
                          .range = widened({0, 10}, {0, 1.05 * static_cast<double>(count)})}},
                .curves = {course(1, colour::ink, "")},
                .caption = std::to_string(count) + " for " + std::to_string(task().train.size()) + " samples" +
                           (isFull() ? ", the most that fit" : "") +
                           (count > 0 && presentations_.isStable()
                                ? "; stable"
                                : "; pass " + std::to_string(presentations_.passes()))};
    }

    Output draw(const std::string& layer, const Query& /*query*/) override {
        return layer == "samples"    ? planeView()
               : layer == "search"   ? searchView()
               : layer == "accuracy" ? accuracyView()
                                     : memoryView();
    }

    Table tabulate(const std::string& name) const override {
        const learning::Samples& examined = task().examined();
        Table table;
        if (name == "predictions") {
            table = predictionsTable(predicted(examined));
        } else if (name == "score") {
            table = numericTable({"trained", "tested", "passes", "categories", "percent"});
            table.addRow(static_cast<double>(task().train.size()), static_cast<double>(task().test.size()),
                         static_cast<double>(presentations_.passes()),
                         static_cast<double>(network_.categories()),
                         percentRight(examined, predicted(examined)));
        } else {
            table = numericTable({"shown", "categories", "artmap", "nearest_neighbour"});
            for (const Mark& at : marks_)
                table.addRow(at[0], at[1], at[2], at[3]);
        }
        table.note = tableNote(isFull());
        return table;
    }

    learning::Artmap network_;
    learning::Presentations presentations_;
    learning::Neighbours neighbours_;
    std::vector<Mark> marks_;
    std::optional<ArtmapEpisode> episode_;
    std::optional<Output> plane_; ///< Until the memory changes.
};

} // namespace

std::unique_ptr<Model> makeArtmap(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<ArtmapScene>(std::move(scene));
}

} // namespace phasescape
