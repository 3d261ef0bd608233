#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/filters/reservoir.hpp"
#include "core/models/running_records.hpp"
#include "core/models/stepped_model.hpp"

#include <utility>

namespace phasescape {
namespace {

/// A reservoir that is trained whenever its design changes, and then reads a text that it has never seen.
class WorkingMemory : public SteppedModel {
public:
    explicit WorkingMemory(std::shared_ptr<const Scene> scene) : SteppedModel(std::move(scene), 1, 400) {
        description_.tables = {"course", "accuracy"};
        description_.buttons = {{"open", "Write {"}, {"close", "Write }"}, {"again", "Another network"}};
        offer(ViewKind::Chart, {"depth"});
        offer(ViewKind::Picture, {"activity"});
        offer(ViewKind::Diagram, {"states", "accuracy"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<WorkingMemory>(*this); }

    void act(const Action& action) override {
        const auto* press = std::get_if<action::Press>(&action);
        if (press == nullptr || (press->button != "open" && press->button != "close"))
            return SteppedModel::act(action);
        catchUp();
        const std::size_t symbol = press->button == "open" ? BracketText::opening : BracketText::closing;
        if (text_.allows(symbol))
            read(symbol);
    }

private:
    enum Columns : std::size_t { Time, Symbol, Depth, Held, First, Second };

    void retune(const std::string& name) override {
        if (name == "noise")
            accuracy_.reset();
        else if (name != "gap")
            renew();
    }

    void present() override {
        const std::size_t units = std::max<std::size_t>(4, whole("units", 1000));
        reservoir_ =
            std::make_shared<Reservoir>(Reservoir::Design{units, value("radius"), value("feedback")}, key(0));
        accuracy_.reset();
        activity_ = reservoir_->rest();
        text_ = {};
        written_ = 0;
        past_ = SpaceTime(static_cast<int>(units), static_cast<int>(std::max<std::size_t>(units, 60)));
        course_ = Course({"n", "symbol", "depth", "held", "first", "second"});
        read(BracketText::alphabet.size() - 1);
    }

    void read(std::size_t symbol) {
        text_.write(symbol);
        reservoir_->read(symbol, value("noise"), random::draw(key(1), written_), activity_);
        const auto [first, second] = reservoir_->project(activity_);
        course_.add({static_cast<double>(written_++), static_cast<double>(symbol),
                     static_cast<double>(text_.depth), static_cast<double>(activity_.depth()), first, second});
        past_.add(levelsOf(activity_.units, {-1, 1}));
    }

    bool step() override {
        read(text_.choose(value("gap"), random::draw(key(2), written_)));
        return true;
    }

    void keepRun(State& state) override {
        state("activity", activity_);
        state.index("depth", text_.depth, BracketText::deepest + 1);
        state("written", written_);
        state("past", past_);
        state("course", course_);
        const auto isWithin = [this](Columns column, std::size_t count) {
            return std::ranges::all_of(course_.wholeColumn(column),
                                       [count](double x) { return x >= 0 && x < static_cast<double>(count); });
        };
        state.require(isWithin(Symbol, BracketText::alphabet.size()) &&
                          isWithin(Depth, BracketText::deepest + 1),
                      "course");
    }

    Curve stairs(Columns column, double window, int colour, std::string label) const {
        Curve curve = course_.curve(column, window, colour, std::move(label));
        for (const Point& point : std::exchange(curve.points, {}))
            curve.points.insert(curve.points.end(),
                                {{point[0] - 0.5, point[1], 0}, {point[0] + 0.5, point[1], 0}});
        return curve;
    }

    Output depthChart(const Query& query) const {
        const double window = std::clamp(query.width / 12, 10, 90);
        Output output{.axes = {course_.timeAxis(window, "symbol"), {.label = "depth", .range = {-1.2, 5.4}}},
                      .curves = {stairs(Held, window, 1, "held by the network"),
                                 stairs(Depth, window, colour::ink, "true")}};
        output.curves[1].style = Curve::Style::Dashed;
        for (const Point& point : course_.curve(Symbol, window - 1, 0).points) {
            const auto symbol = static_cast<std::size_t>(point[1]);
            output.markers.push_back({.shape = Marker::Shape::Text,
                                      .at = {point[0], -0.7, 0},
                                      .colour = symbol <= BracketText::closing ? 0 : colour::muted,
                                      .label = std::string(1, BracketText::alphabet[symbol])});
        }
        const std::vector<double> depths = course_.wholeColumn(Depth);
        const std::vector<double> held = course_.wholeColumn(Held);
        std::size_t wrong = 0;
        for (std::size_t row = 0; row < held.size(); ++row)
            wrong += held[row] != depths[row] ? 1 : 0;
        output.caption =
            "wrong after " + std::to_string(wrong) + " of " + std::to_string(held.size()) + " symbols";
        return output;
    }

    Output stateView() const {
        constexpr std::size_t mostDots = Course::recentRows;
        const std::vector<double>& first = course_.column(First);
        const std::vector<double>& second = course_.column(Second);
        Output output;
        for (std::size_t depth = 0; depth <= BracketText::deepest; ++depth)
            output.curves.push_back({Curve::Style::Dots, static_cast<int>(depth), std::to_string(depth)});
        // A bracket's own state lies between two depths, since the memory units answer it a step later.
        Curve& passing = output.curves.emplace_back(Curve{Curve::Style::Dots, colour::faint, "bracket"});
        Curve trail{Curve::Style::Trail, colour::muted};
        Interval across = Interval::none();
        Interval up = Interval::none();
        for (std::size_t row = first.size() - std::min(first.size(), mostDots); row < first.size(); ++row) {
            const Point point{first[row], second[row], 0};
            const bool isBracket = course_.column(Symbol)[row] <= BracketText::closing;
            (isBracket ? passing : output.curves[static_cast<std::size_t>(course_.column(Depth)[row])])
                .points.push_back(point);
            if (row + 8 > first.size())
                trail.points.push_back(point);
            across.include(point[0]);
            up.include(point[1]);
        }
        output.markers.push_back({.shape = Marker::Shape::Ball,
                                  .at = trail.points.back(),
                                  .colour = static_cast<int>(text_.depth),
                                  .detail = "the present state"});
        output.curves.push_back(std::move(trail));
        output.axes = {{.label = "first component", .range = widened({-2, 2}, across)},
                       {.label = "second", .range = widened({-2, 2}, up)}};
        return output;
    }

    /// On new texts, most of them with far longer waits between brackets than there were in training.
    const Table& accuracy() const {
        if (!accuracy_) {
            Table table = numericTable({"gap", "right"});
            for (const double wait : {1.0, 3.0, 10.0, 30.0, 100.0})
                table.addRow(
                    wait, reservoir_->accuracy(800, wait, value("noise"), random::draw(key(3), table.rows())));
            accuracy_ = std::move(table);
        }
        return *accuracy_;
    }

    Output accuracyView() const {
        Output output{.axes = {{.label = "letters between brackets", .range = {-0.1, 2.1}, .logarithmic = true},
                               {.label = "share right", .range = {0, 1.06}}},
                      .curves = {{.colour = 1}},
                      .caption = "trained at " + exactText(Reservoir::trainingGap)};
        for (std::size_t row = 0; row < accuracy().rows(); ++row) {
            const auto cell = [&](std::size_t column) {
                return std::get<Column::Numbers>(accuracy().columns[column].cells)[row];
            };
            output.curves[0].points.push_back({std::log10(cell(0)), cell(1), 0});
            output.markers.push_back(
                {.at = output.curves[0].points.back(), .colour = 1, .detail = "a new text of 800 symbols"});
        }
        return output;
    }

    Output draw(const std::string& layer, const Query& query) override {
        return layer == "depth"      ? depthChart(query)
               : layer == "states"   ? stateView()
               : layer == "accuracy" ? accuracyView()
                                     : levelView(past_.levels(), query, true, "time runs downward");
    }

    Table tabulate(const std::string& name) const override {
        if (name == "accuracy")
            return accuracy();
        Table table = course_.table();
        table.columns[Symbol].cells = Column::Texts{};
        for (const double symbol : course_.wholeColumn(Symbol))
            table.columns[Symbol].add(std::string(1, BracketText::alphabet[static_cast<std::size_t>(symbol)]));
        return table;
    }

    std::shared_ptr<const Reservoir> reservoir_;
    mutable std::optional<Table> accuracy_;
    Reservoir::Activity activity_;
    BracketText text_;
    std::uint64_t written_ = 0;
    SpaceTime past_;
    Course course_;
};

} // namespace

std::unique_ptr<Model> makeWorkingMemory(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<WorkingMemory>(std::move(scene));
}

} // namespace phasescape
