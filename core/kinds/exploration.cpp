#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/gaze/explorer.hpp"
#include "core/models/gaze_model.hpp"

#include <numbers>

namespace phasescape {
namespace {

using gaze::Explorer;

constexpr double arenaMargin = 1.04;
constexpr std::size_t mostPlaced = 100;
constexpr std::size_t excursionsShown = 60;

/// A rat's excursions from its home base, among objects that the user can add to.
class Exploration : public EquationModel {
public:
    explicit Exploration(const std::shared_ptr<const Scene>& scene)
        : EquationModel(std::make_shared<Scene>(gaze::withPlace(*scene))), rat_(newcomer()) {
        description_.layers = {{"arena", "", ViewKind::Picture},
                               {"distance", "", ViewKind::Chart},
                               {"excursions", "", ViewKind::Diagram}};
        description_.tables = {"excursions", "trajectory", "novelty"};
        description_.buttons.push_back({"clear", "Remove the added objects"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<Exploration>(*this); }

    void keep(State& state) override {
        EquationModel::keep(state);
        state("rat", rat_);
        state("path", history_);
        state.growing("objects", placed_);
        state.require(std::abs(rat_.time() - time()) < 1 && placed_.size() <= mostPlaced, "rat");
        if (state.isRestoring())
            derive();
    }

    std::shared_ptr<const Situation> situation() const override { return nullptr; }
    std::vector<double> row() const override { return {time(), rat_.place()[0], rat_.place()[1]}; }

    void reset() override {
        EquationModel::reset();
        rat_ = newcomer();
        history_.clear();
    }

    void advanceTo(double time) override {
        EquationModel::advanceTo(time);
        while (rat_.time() + Explorer::tick <= time + 1e-9) {
            rat_.step(temper_, objects_);
            history_.add(std::array{rat_.time(), rat_.place()[0], rat_.place()[1]});
        }
    }

    void act(const Action& action) override {
        if (const auto* stroke = std::get_if<action::Paint>(&action)) {
            const Point at{arenaMargin * (2 * stroke->to[0] - 1), arenaMargin * (1 - 2 * stroke->to[1]), 0};
            const auto isNear = [&at](const Point& other) {
                return std::hypot(other[0] - at[0], other[1] - at[1]) < 0.12;
            };
            if (stroke->erase)
                std::erase_if(placed_, isNear);
            else if (std::hypot(at[0], at[1]) < 1 && placed_.size() < mostPlaced &&
                     std::ranges::none_of(objects_, isNear))
                placed_.push_back(at);
        } else if (std::holds_alternative<action::Press>(action)) {
            placed_.clear();
        } else {
            EquationModel::act(action);
        }
        derive();
    }

    void publish(const std::string& layer, const Query& /*query*/, Output& output) override {
        output = layer == "arena" ? arena() : layer == "distance" ? distances() : reaches();
    }

    Table table(const std::string& name) const override {
        if (name == "novelty")
            return tableOf(std::make_shared<const Field>(rat_.novelty()));
        if (name == "trajectory")
            return tableOf(history_, {"t", "x", "y"});
        Table table = numericTable({"start", "duration", "reach", "length", "stops"});
        for (const Explorer::Excursion& trip : rat_.excursions())
            table.addRow(trip.start, trip.duration, trip.reach, trip.length, static_cast<double>(trip.stops));
        return table;
    }

private:
    Explorer newcomer() const {
        return Explorer(random::keyFor(simulation_.scene().seed.value_or(0), random::Use::TrajectoryNoise));
    }

    void derive() override {
        temper_ = {value("tolerance"), value("shyness"), value("forgetting") / 60};
        objects_ = gaze::objectsIn(value("order"));
        objects_.insert(objects_.end(), placed_.begin(), placed_.end());
    }

    Output arena() const {
        Output output{.axes = {{.range = {-arenaMargin, arenaMargin}}, {.range = {-arenaMargin, arenaMargin}}},
                      .caption = fixedText(100 * rat_.coverage(), 0) + "% explored",
                      .paintable = true};
        auto left = std::make_shared<Field>(rat_.novelty());
        for (int cell = 0; cell < std::ssize(left->values); ++cell) {
            const bool isInside = std::hypot(left->xAt(cell % left->width), left->yAt(cell / left->width)) < 1;
            left->values[cell] = isInside ? left->values[cell] : std::numeric_limits<float>::quiet_NaN();
        }
        output.fields.push_back(std::move(left));
        Curve wall{.style = Curve::Style::Limb, .colour = colour::muted, .thickness = 0.045};
        for (int i = 0; i <= 96; ++i)
            wall.points.push_back(
                {std::cos(i * std::numbers::pi / 48), std::sin(i * std::numbers::pi / 48), 0});
        Curve trail{.style = Curve::Style::Trail};
        for (std::size_t i = history_.size() - std::min<std::size_t>(history_.size(), 250); i < history_.size();
             ++i)
            trail.points.push_back({history_[i][1], history_[i][2], 0});
        output.curves = {wall, {.style = Curve::Style::Dots, .points = rat_.stops()}, trail};
        for (const Point& object : objects_)
            output.markers.push_back({.at = object, .colour = 2, .detail = "an object"});
        output.markers.push_back({.shape = Marker::Shape::Hollow, .at = Explorer::home, .label = "home"});
        output.markers.push_back(
            {.shape = Marker::Shape::Ball, .at = rat_.place(), .colour = 0, .detail = "the rat"});
        return output;
    }

    Output distances() const {
        const std::array phases{"resting at home", "running over known ground", "creeping on",
                                "stopping to look", "running home"};
        const double from = std::max(0.0, time() - simulation_.window());
        Output output{.axes = {{"", "t (s)", {from, from + simulation_.window()}}, {"", "m", {0, 2}}},
                      .curves = {{.colour = 0}},
                      .caption = phases.at(static_cast<std::size_t>(rat_.phase()))};
        for (std::size_t i = 0; i < history_.size(); ++i)
            output.curves[0].points.push_back(
                {history_[i][0],
                 std::hypot(history_[i][1] - Explorer::home[0], history_[i][2] - Explorer::home[1]), 0});
        return output;
    }

    Output reaches() const {
        const std::vector<Explorer::Excursion>& trips = rat_.excursions();
        const std::size_t first = trips.size() - std::min(trips.size(), excursionsShown);
        Curve bars{.style = Curve::Style::Bars, .colour = 0};
        Interval lengths{0, 5};
        for (std::size_t i = first; i <= trips.size(); ++i) {
            bars.points.push_back({static_cast<double>(i + 1), i < trips.size() ? trips[i].length : 0, 0});
            lengths = widened(lengths, {0, bars.points.back()[1]});
        }
        const double last = std::max(30.0, static_cast<double>(trips.size() + 1));
        return {.axes = {{"", "excursion", {static_cast<double>(first), last}}, {"", "length (m)", lengths}},
                .curves = {bars}};
    }

    Explorer rat_;
    Explorer::Temper temper_;
    std::vector<Point> placed_;
    std::vector<Point> objects_;
    History history_{3, 1 + static_cast<std::size_t>(std::min(simulation_.window(), 2000.0) / Explorer::tick)};
};

} // namespace

std::unique_ptr<Model> makeExploration(std::shared_ptr<const Scene> scene) {
    return EquationModel::make<Exploration>(std::move(scene));
}

} // namespace phasescape
