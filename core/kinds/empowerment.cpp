#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/data/plots.hpp"
#include "core/gaze/maze.hpp"
#include "core/models/gaze_model.hpp"

namespace phasescape {
namespace {

using gaze::Maze;

constexpr int columns = 15;
constexpr std::string_view firstPlan = "...#.....#....."
                                       ".#.#.###.#....."
                                       ".#...#........."
                                       ".#####.#.#....."
                                       ".......#.#....."
                                       "###.####.###.##"
                                       ".....#........."
                                       ".###.#........."
                                       ".#...#........."
                                       ".#.###........."
                                       ".#.............";
constexpr int firstCell = 152;
constexpr std::size_t stepsShown = 60;

/// The channel capacity from an agent's actions to its place, over a maze, and an agent that climbs it.
class Empowerment : public EquationModel {
public:
    explicit Empowerment(const std::shared_ptr<const Scene>& scene)
        : EquationModel(std::make_shared<Scene>(gaze::withPlace(*scene))) {
        description_.layers = {{"maze", "", ViewKind::Picture}, {"climb", "", ViewKind::Chart}};
        description_.tables = {"empowerment", "trajectory"};
        description_.buttons = {{"empty", "Remove all walls"}, {"restore", "Restore the maze"}};
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<Empowerment>(*this); }

    void keep(State& state) override {
        EquationModel::keep(state);
        std::string plan;
        for (int cell = 0; cell < maze_.cells(); ++cell)
            plan += maze_.isWall(cell) ? '#' : '.';
        state("plan", plan);
        state.index("agent", agent_, firstPlan.size());
        state.require(plan.size() == firstPlan.size() && plan[agent_] != '#', "plan");
        state("steps", history_);
        maze_ = Maze(columns, plan);
        steps_ = static_cast<std::uint64_t>(time() + 1e-9);
        if (state.isRestoring())
            derive();
    }

    std::shared_ptr<const Situation> situation() const override { return nullptr; }
    std::vector<double> row() const override { return {time(), placeOf(agent_)[0], placeOf(agent_)[1]}; }

    void reset() override {
        EquationModel::reset();
        steps_ = 0;
        history_.clear();
        agent_ = firstCell;
        findFloor();
    }

    void advanceTo(double time) override {
        EquationModel::advanceTo(time);
        while (static_cast<double>(steps_ + 1) <= time + 1e-9) {
            agent_ = maze_.after(agent_, chooseAction());
            history_.add(std::array{static_cast<double>(++steps_), placeOf(agent_)[0], placeOf(agent_)[1],
                                    static_cast<double>(bits_->values[agent_])});
        }
    }

    void act(const Action& action) override {
        if (const auto* stroke = std::get_if<action::Paint>(&action)) {
            for (int part = 0; part <= 4 * columns; ++part) {
                const double along = part / (4.0 * columns);
                const int cell = cellAt(std::lerp(stroke->from[0], stroke->to[0], along),
                                        std::lerp(stroke->from[1], stroke->to[1], along));
                if (cell >= 0 && cell != agent_)
                    maze_.setWall(cell, !stroke->erase);
            }
        } else if (const auto* press = std::get_if<action::Press>(&action)) {
            maze_ = Maze(columns, press->button == "empty" ? std::string(firstPlan.size(), '.')
                                                           : std::string(firstPlan));
            findFloor();
        } else {
            EquationModel::act(action);
        }
        derive();
    }

    std::string remark(const std::string& slider) const override {
        if (slider != "horizon")
            return {};
        return std::to_string(horizon()) + (horizon() == 1 ? " step" : " steps") +
               (horizon() > 3 && value("slip") > 0 ? "; a lower bound" : "");
    }

    void publish(const std::string& layer, const Query& /*query*/, Output& output) override {
        output = layer == "maze" ? map() : climb();
    }

    Table table(const std::string& name) const override {
        return name == "empowerment" ? tableOf(bits_) : tableOf(history_, {"t", "x", "y"});
    }

private:
    static Point placeOf(int cell) {
        const auto [row, column] = std::div(cell, columns);
        return {static_cast<double>(column), static_cast<double>(row), 0};
    }

    /// From fractions of the plot; -1 outside it.
    int cellAt(double x, double y) const {
        return x >= 0 && x < 1 && y >= 0 && y < 1
                   ? static_cast<int>(y * maze_.rows()) * columns + static_cast<int>(x * columns)
                   : -1;
    }

    int horizon() const { return static_cast<int>(std::lround(value("horizon"))); }

    /// No wall is ever built on the agent, so there is a free cell.
    void findFloor() {
        while (maze_.isWall(agent_))
            agent_ = (agent_ + 1) % maze_.cells();
    }

    void derive() override {
        const int steps = horizon();
        const double slip = value("slip");
        if (const std::tuple causes(maze_, steps, slip); causes_ == causes)
            return;
        causes_ = {maze_, steps, slip};
        Field bits{.label = "bits",
                   .width = columns,
                   .height = maze_.rows(),
                   .x = {-0.5, columns - 0.5},
                   .y = {-0.5, maze_.rows() - 0.5},
                   .values = std::vector(maze_.cells(), std::numeric_limits<float>::quiet_NaN())};
        parallelFor(bits.values.size(), [&](std::size_t task) {
            if (const int cell = static_cast<int>(task); !maze_.isWall(cell))
                bits.values[task] = static_cast<float>(maze_.empowerment(cell, steps, slip));
        });
        bits_ = std::make_shared<Field>(std::move(bits));
        tiles_ = inBlocks(*bits_, 32);
    }

    /// Each action is chosen in proportion to 2^(greed x the empowerment that it leads to), and may then slip.
    int chooseAction() const {
        const std::uint64_t key = random::draw(
            random::keyFor(simulation_.scene().seed.value_or(0), random::Use::TrajectoryNoise), steps_);
        if (random::uniform(key, 0) < value("slip"))
            return static_cast<int>(Maze::actions * random::uniform(key, 1));
        std::array<double, Maze::actions> sums{};
        double total = 0;
        for (int action = 0; action < Maze::actions; ++action)
            sums.at(action) = total += std::exp2(
                value("greed") * (bits_->values[maze_.after(agent_, action)] - bits_->values[agent_]));
        return static_cast<int>(std::ranges::lower_bound(sums, total * random::uniform(key, 1)) - sums.begin());
    }

    Output map() const {
        Output output{.axes = {{.range = bits_->x}, {.range = {bits_->y.to, bits_->y.from}}},
                      .fields = {tiles_},
                      .curves = {{.style = Curve::Style::Trail}},
                      .caption = "the agent has " + fixedText(bits_->values[agent_], 2) + " bits",
                      .paintable = true};
        output.pictures.push_back({.raster = std::make_shared<Raster>(Raster{1, 1, 3, {150, 158, 170}}),
                                   .place = std::array{bits_->x, bits_->y}});
        for (std::size_t i = history_.size() - std::min<std::size_t>(history_.size(), 20); i < history_.size();
             ++i)
            output.curves[0].points.push_back({history_[i][1], history_[i][2], 0});
        output.markers.push_back(
            {.shape = Marker::Shape::Ball, .at = placeOf(agent_), .colour = 2, .detail = "the agent"});
        return output;
    }

    Output climb() const {
        const double from = std::max(0.0, time() - stepsShown);
        const double most = bits_->extent().to;
        Output output{
            .axes = {{"", "steps", {from, from + stepsShown}}, {"", "bits", {0, std::floor(most) + 1}}},
            .curves = {{.colour = 2, .label = "the agent"},
                       {Curve::Style::Dashed,
                        colour::muted,
                        "the best cell",
                        {{from, most, 0}, {from + stepsShown, most, 0}}}}};
        for (std::size_t i = 0; i < history_.size(); ++i)
            output.curves[0].points.push_back({history_[i][0], history_[i][3], 0});
        return output;
    }

    Maze maze_{columns, firstPlan};
    std::optional<std::tuple<Maze, int, double>> causes_; ///< What the next two were found for.
    std::shared_ptr<const Field> bits_;
    std::shared_ptr<const Field> tiles_;
    int agent_ = firstCell;
    std::uint64_t steps_ = 0;
    History history_{4, stepsShown + 1};
};

} // namespace

std::unique_ptr<Model> makeEmpowerment(std::shared_ptr<const Scene> scene) {
    return EquationModel::make<Empowerment>(std::move(scene));
}

} // namespace phasescape
