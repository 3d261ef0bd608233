#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/learning/associative_map.hpp"
#include "core/models/stepped_model.hpp"

namespace phasescape {
namespace {

/// One arm babbles and trains a map. A second, which shares the map, reaches for the user's target.
class MotorBabbling : public SteppedModel {
public:
    explicit MotorBabbling(std::shared_ptr<const Scene> scene) : SteppedModel(std::move(scene), 0.02, 40) {
        description_.tables = {"learning", "reaches"};
        description_.buttons = {{"again", "Forget everything"}};
        offer(ViewKind::Sketch, {"babbling", "reaching", "errors"});
        offer(ViewKind::Chart, {"learning"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<MotorBabbling>(*this); }

private:
    using Posture = learning::Posture;
    static constexpr std::uint64_t movingBeats = 8; ///< Of a cycle. For the rest the arm holds its posture.
    static constexpr std::uint64_t cycleBeats = 12;
    static constexpr std::size_t remembered = 800;

    void present() override {
        map_ = {};
        babbler_ = reacher_ = {0.5, 0.5};
        difference_ = {};
        beats_ = 0;
        due_ = 0;
        visits_.clear();
        misses_ = {{0, meanMiss(), 0}};
    }

    Point seen(Point place) const { return {place[0] + value("prism"), place[1], 0}; }
    Point hand(const Posture& posture) const { return learning::handOf(posture, value("forearm")); }

    Posture commandFor(const Point& target) const {
        const Posture read = map_.read(seen(target), value("width"));
        return {std::clamp(read[0], 0.0, 1.0), std::clamp(read[1], 0.0, 1.0)};
    }

    /// Targets throughout the workspace, each with the place at which a reach for it would end.
    std::vector<std::array<Point, 2>> reaches() const {
        std::vector<std::array<Point, 2>> pairs;
        for (int shoulder = 0; shoulder <= 9; ++shoulder)
            for (int elbow = 0; elbow <= 4; ++elbow) {
                const Point target = hand({0.1 + 0.8 * shoulder / 9, 0.1 + 0.2 * elbow});
                pairs.push_back({target, hand(commandFor(target))});
            }
        return pairs;
    }

    static double distanceOf(const Point& a, const Point& b) { return std::hypot(a[0] - b[0], a[1] - b[1]); }

    double meanMiss() const {
        const std::vector<std::array<Point, 2>> pairs = reaches();
        double sum = 0;
        for (const auto& [target, reached] : pairs)
            sum += distanceOf(target, reached);
        return sum / static_cast<double>(pairs.size());
    }

    /// The random generator drives each pair of opposed muscles, and when it falls silent the map learns.
    void beat() {
        const std::uint64_t cycle = beats_ / cycleBeats;
        if (beats_ % cycleBeats < movingBeats) {
            for (std::size_t joint = 0; joint < 2; ++joint) {
                const double drive = 2 * value("vigour") * (2 * random::uniform(key(joint), cycle) - 1);
                babbler_[joint] =
                    std::lerp(drive > 0 ? 1.0 : 0.0, babbler_[joint], std::exp(-std::abs(drive) / movingBeats));
            }
        } else {
            map_.learn(seen(hand(babbler_)), value("width"), babbler_,
                       1 - std::pow(1 - value("rate"), 1.0 / (cycleBeats - movingBeats)));
        }
        if (++beats_ % cycleBeats != 0)
            return;
        visits_.push_back(hand(babbler_));
        misses_.push_back({static_cast<double>(cycle + 1), meanMiss(), 0});
        for (std::vector<Point>* log : {&visits_, &misses_})
            if (log->size() > remembered)
                log->erase(log->begin());
    }

    bool step() override {
        due_ += value("pace") * cycleBeats * description_.tick;
        while (due_ >= 1) {
            beat();
            --due_;
        }
        // VITE, with a steady GO signal.
        const Posture command = commandFor({value("x"), value("y"), 0});
        for (std::size_t joint = 0; joint < 2; ++joint) {
            difference_[joint] +=
                25 * description_.tick * (command[joint] - reacher_[joint] - difference_[joint]);
            reacher_[joint] += 6 * description_.tick * difference_[joint];
        }
        return true;
    }

    void keepRun(State& state) override {
        state("weights", map_.weights);
        state("babbler", babbler_);
        state("reacher", reacher_);
        state("difference", difference_);
        state("beats", beats_);
        state("due", due_);
        state.growing("visits", visits_);
        state.growing("misses", misses_);
        state.require(due_ >= 0 && due_ < 1 && !misses_.empty(), "misses");
    }

    /// The edge of what the hand can reach.
    Output workspace() const {
        Curve edge{Curve::Style::Thin, colour::faint};
        constexpr std::array<Posture, 5> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
        for (std::size_t side = 0; side < 4; ++side)
            for (int part = 0; part <= 24; ++part)
                edge.points.push_back(hand({std::lerp(corners[side][0], corners[side + 1][0], part / 24.0),
                                            std::lerp(corners[side][1], corners[side + 1][1], part / 24.0)}));
        return {.axes = {{.range = {-1.8, 2.25}}, {.range = {-0.35, 2.25}}}, .curves = {edge}};
    }

    void addArm(Output& output, const Posture& posture, int colour) const {
        const Point elbow = learning::elbowOf(posture);
        output.curves.push_back({Curve::Style::Limb, colour, "", {{0, 0, 0}, elbow}, 0.13});
        output.curves.push_back({Curve::Style::Limb, colour, "", {elbow, hand(posture)}, 0.09});
        output.markers = {
            {.shape = Marker::Shape::Hollow, .colour = colour, .detail = "shoulder"},
            {.shape = Marker::Shape::Hollow, .at = elbow, .colour = colour, .detail = "elbow"},
            {.shape = Marker::Shape::Ball, .at = hand(posture), .colour = colour, .detail = "hand"}};
    }

    Output draw(const std::string& layer, const Query& /*query*/) override {
        if (layer == "learning") {
            const double last = misses_.back()[0];
            return {.axes = {{.label = "movements",
                              .range = last > remembered ? Interval{last - remembered, last}
                                                         : widened({0, 200}, {0, last})},
                             {.label = "mean miss, in upper arms", .range = {0, 1.1}}},
                    .curves = {{.colour = 1, .points = misses_}},
                    .caption = "now " + fixedText(misses_.back()[1], 3)};
        }
        Output output = workspace();
        if (layer == "babbling") {
            output.curves.push_back({Curve::Style::Dots, colour::muted, "", visits_});
            addArm(output, babbler_, 0);
            output.caption = std::to_string(beats_ / cycleBeats) + " random movements";
        } else if (layer == "reaching") {
            const Point target{value("x"), value("y"), 0};
            addArm(output, reacher_, 2);
            output.markers.push_back({.shape = Marker::Shape::Target,
                                      .at = target,
                                      .detail = "the target",
                                      .radius = 0.14,
                                      .draggable = true,
                                      .sets = {"x", "y"}});
            if (value("prism") != 0)
                output.markers.push_back({.shape = Marker::Shape::Hollow,
                                          .at = seen(target),
                                          .colour = colour::muted,
                                          .label = "seen here"});
            output.caption =
                "drag the target; the hand is " + fixedText(distanceOf(target, hand(reacher_)), 2) + " from it";
        } else {
            Curve arrows{Curve::Style::Arrows, 1};
            Curve targets{Curve::Style::Dots, colour::ink, "targets"};
            for (const auto& [target, reached] : reaches()) {
                arrows.points.insert(arrows.points.end(), {target, reached, gap});
                targets.points.push_back(target);
            }
            output.curves.insert(output.curves.end(), {arrows, targets});
        }
        return output;
    }

    Table tabulate(const std::string& name) const override {
        if (name == "reaches") {
            Table table = numericTable({"target_x", "target_y", "hand_x", "hand_y"});
            for (const auto& [target, reached] : reaches())
                table.addRow(target[0], target[1], reached[0], reached[1]);
            return table;
        }
        Table table = numericTable({"movements", "miss"});
        for (const Point& miss : misses_)
            table.addRow(miss[0], miss[1]);
        table.note = misses_.front()[0] > 0 ? "only the latest 800 movements are kept" : "";
        return table;
    }

    learning::AssociativeMap map_;
    Posture babbler_{};
    Posture reacher_{};
    Posture difference_{};
    std::uint64_t beats_ = 0;
    double due_ = 0;
    std::vector<Point> visits_;
    std::vector<Point> misses_; ///< The mean after so many movements.
};

} // namespace

std::unique_ptr<Model> makeMotorBabbling(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<MotorBabbling>(std::move(scene));
}

} // namespace phasescape
