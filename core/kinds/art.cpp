#include "core/learning/presentations.hpp"
#include "core/learning/resonance.hpp"
#include "core/models/sample_model.hpp"
#include "core/models/trial_views.hpp"
#include "core/recognition/stimulus.hpp"

namespace phasescape {
namespace {

/// The last presentation, as things stood before it was learned.
struct ArtGlance {
    std::size_t row = 0;
    std::size_t category = 0;
    int outcome = 0;
    std::vector<double> matches;
    std::vector<float> expected;

    void keep(State& state) {
        state("row", row);
        state("category", category);
        state("outcome", outcome);
        state.growing("matches", matches);
        state.growing("expected", expected);
    }
};

/// ART 2-A sorts samples into categories of its own making.
class ArtScene : public SampleModel {
public:
    explicit ArtScene(std::shared_ptr<const Scene> scene)
        : SampleModel(std::move(scene), 0.02, learning::Presentations::longest, false) {
        description_.tables = {"categories"};
        offer(ViewKind::Sketch, {"samples"});
        offer(ViewKind::Picture, {"match", "templates"});
        offer(ViewKind::Diagram, {"choice"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<ArtScene>(*this); }

private:
    using Outcome = learning::Search::Outcome;
    static constexpr std::size_t mostTiles = 24;

    void retune(const std::string& slider) override {
        if (slider != "points" && slider != "label")
            renew();
    }

    void begin() override {
        width_ = directionCode(task(), std::vector<float>(task().train.width)).size();
        network_ = {width_, {value("rho"), value("beta"), value("theta")}};
        presentations_ = {given(), task().train.size(), key(0)};
        assigned_.assign(task().train.size(), learning::noLabel);
        glance_.reset();
        drawings_.clear();
    }

    bool isFull() const { return network_.categories() == learning::mostCategories(width_); }

    std::vector<float> inputFor(learning::Features features) const {
        return network_.perceived(directionCode(task(), features));
    }

    void show(std::size_t row) {
        const std::vector<float> input = inputFor(task().train[row]);
        ArtGlance& glance = glance_.emplace(ArtGlance{.row = row, .matches = network_.matches(input)});
        if (!glance.matches.empty()) {
            const learning::Features best =
                network_[std::ranges::max_element(glance.matches) - glance.matches.begin()];
            glance.expected.assign(best.begin(), best.end());
        }
        const learning::Search search = network_.learn(input);
        glance.category = search.category;
        glance.outcome = static_cast<int>(search.outcome);
        const int category =
            search.outcome == Outcome::Unlearned ? learning::noLabel : static_cast<int>(search.category);
        if (assigned_[row] != category)
            presentations_.noteChange();
        assigned_[row] = category;
        drawings_.clear();
    }

    bool step() override {
        presentations_.wait(description_.tick);
        while (const std::optional<std::size_t> row = presentations_.next())
            show(*row);
        return !presentations_.isOver();
    }

    void takeDrawn() override {
        assigned_.push_back(learning::noLabel);
        presentations_.add();
        show(assigned_.size() - 1);
    }

    void keepRun(State& state) override {
        state("network", network_);
        state("presentations", presentations_);
        state("assigned", assigned_);
        state("glance", glance_);
        state.require(!glance_ ||
                          (glance_->row < assigned_.size() && glance_->category <= network_.categories() &&
                           glance_->matches.size() <= network_.categories() &&
                           glance_->expected.size() == (glance_->matches.empty() ? 0 : width_)),
                      "glance");
        drawings_.clear();
    }

    std::vector<int> recognised(const learning::Samples& samples) const {
        std::vector<int> categories;
        for (std::size_t row = 0; row < samples.size(); ++row)
            categories.push_back(network_.recognise(inputFor(samples[row])));
        return categories;
    }

    /// Row by row in a square, darker where it is more active.
    static SharedRaster activityPicture(learning::Features vector) {
        const int side = static_cast<int>(std::ceil(std::sqrt(vector.size())));
        Raster raster{side, side, 1, std::vector<std::uint8_t>(static_cast<std::size_t>(side) * side, 240)};
        const float highest = std::ranges::max(vector);
        for (std::size_t i = 0; i < vector.size(); ++i)
            if (vector[i] > 0)
                raster.bytes[i] = static_cast<std::uint8_t>(240 - 225 * std::min(1.0F, vector[i] / highest));
        const int shown = side * std::max(1, 120 / side);
        return stimulus::enlarged(raster, shown, shown);
    }

    Output planeView() const {
        std::vector<int> colours = recognised(selection());
        std::vector<bool> unmatched;
        for (int& category : colours) {
            unmatched.push_back(category == learning::noLabel);
            category = unmatched.back() ? colour::muted : category;
        }
        Output output = samplesView(colours, unmatched);
        if (task().form != learning::Task::Form::Plane || !glance_)
            return output;
        const int side = std::clamp(static_cast<int>(300 / std::sqrt(network_.categories() + 12)), 16, 72);
        output.fields = {regionsOf([this](const learning::Samples& grid) { return recognised(grid); }, side,
                                   network_.categories())};
        if (const learning::Features at = task().train[glance_->row];
            !presentations_.isOver() && !std::isnan(at[0] + at[1]))
            output.markers.push_back(
                {.shape = Marker::Shape::Ball, .at = {at[0], at[1], 0}, .detail = "the input"});
        return output;
    }

    Output matchView(const Query& query) const {
        if (!glance_)
            return {.caption = "nothing has been shown yet"};
        const std::vector<double>& matches = glance_->matches;
        const bool resonated = glance_->outcome == static_cast<int>(Outcome::Resonated);
        const bool recruited = glance_->outcome == static_cast<int>(Outcome::Recruited);
        std::vector<Tile> tiles{{activityPicture(inputFor(task().train[glance_->row])), "input"}};
        if (!matches.empty()) {
            const auto best = static_cast<int>(std::ranges::max_element(matches) - matches.begin());
            tiles.push_back(
                {activityPicture(glance_->expected), "expected " + std::to_string(best + 1), best, resonated});
        }
        Output output = tileView(tiles, query);
        const std::string number = std::to_string(glance_->category + 1);
        output.caption = resonated   ? "resonance with " + number
                         : recruited ? (matches.empty() ? "new category " : "reset, and new category ") + number
                                     : "not learned: the input is empty or the memory full";
        output.captionColour = resonated || recruited ? static_cast<int>(glance_->category) : colour::ink;
        return output;
    }

    Output choiceView() const {
        const std::vector<double> matches = glance_ ? glance_->matches : std::vector<double>();
        const Interval across = widened({0.4, 6.6}, {1, static_cast<double>(matches.size()) + 0.6});
        Output output{.axes = {{.label = "category", .range = across}, {.label = "match", .range = {0, 1.05}}}};
        for (std::size_t i = 0; i < matches.size(); ++i) {
            const auto place = static_cast<double>(i + 1);
            output.curves.push_back(
                {Curve::Style::Bars, static_cast<int>(i), "", {{place, matches[i], 0}, {place + 0.8, 0, 0}}});
        }
        output.curves.push_back({Curve::Style::Dashed,
                                 colour::ink,
                                 "vigilance",
                                 {{across.from, value("rho"), 0}, {across.to, value("rho"), 0}}});
        return output;
    }

    Output templatesView(const Query& query) const {
        const std::size_t count = network_.categories();
        std::vector<Tile> tiles;
        for (std::size_t i = 0; i < std::min(count, mostTiles); ++i)
            tiles.push_back({activityPicture(network_[i]), std::to_string(i + 1), static_cast<int>(i),
                             glance_ && !presentations_.isOver() && glance_->category == i});
        Output output = tiles.empty() ? Output{} : tileView(tiles, query);
        output.caption =
            std::to_string(count) + (count == 1 ? " category" : " categories") +
            (isFull() ? ", the most that fit" : "") +
            (count > 0 && presentations_.isStable() ? ", stable"
                                                    : ", pass " + std::to_string(presentations_.passes()));
        return output;
    }

    Output draw(const std::string& layer, const Query& query) override {
        if (layer == "choice")
            return choiceView();
        const std::string name = layer + std::to_string(query.width) + "x" + std::to_string(query.height);
        if (drawings_.size() > 8)
            drawings_.clear();
        if (!drawings_.contains(name))
            drawings_[name] = layer == "samples" ? planeView()
                              : layer == "match" ? matchView(query)
                                                 : templatesView(query);
        return drawings_[name];
    }

    Table tabulate(const std::string& /*name*/) const override {
        Table table{.columns = {{"sample", Column::Texts()},
                                {"label", Column::Texts()},
                                {"category", Column::Numbers()}},
                    .note = tableNote(isFull())};
        const learning::Samples& examined = task().examined();
        const std::vector<int> categories = recognised(examined);
        for (std::size_t row = 0; row < examined.size(); ++row)
            table.addRow(examined.origins[row], className(examined.labels[row]),
                         categories[row] == learning::noLabel ? std::nan("") : categories[row] + 1.0);
        return table;
    }

    std::size_t width_ = 1;
    learning::Art2a network_;
    learning::Presentations presentations_;
    std::vector<int> assigned_; ///< The category that each sample last went to.
    std::optional<ArtGlance> glance_;
    std::map<std::string, Output> drawings_; ///< By layer and size, until the next presentation.
};

} // namespace

std::unique_ptr<Model> makeArt(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<ArtScene>(std::move(scene));
}

} // namespace phasescape
