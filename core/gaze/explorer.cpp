#include "core/gaze/explorer.hpp"

#include "core/base/random.hpp"
#include "core/gaze/scanpath.hpp"

#include <numbers>

namespace phasescape::gaze {
namespace {

constexpr int cells = 72;
constexpr double innerWall = 0.94; ///< As near to the wall as the animal's middle gets.
constexpr double stride = 0.16;
constexpr double whiskerReach = 0.09;
constexpr double homesickness = 2.5; ///< For each metre.
constexpr double creepingSpeed = 0.12;
constexpr double runningSpeed = 0.6;
constexpr int ticksAtStop = 8;
constexpr int ticksAtHome = 25;
constexpr int mostStops = 14;
constexpr std::size_t stopsRemembered = 300;

double distanceBetween(const Point& a, const Point& b) {
    return std::sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));
}

/// From 0 beside an object or the wall, to 1 far from any.
double opennessAt(const Point& place, const std::vector<Point>& objects) {
    constexpr double shelter = 0.25;
    double nearest = innerWall - distanceBetween(place, {});
    for (const Point& object : objects)
        nearest = std::min(nearest, distanceBetween(place, object));
    return -std::expm1(-nearest * nearest / (shelter * shelter));
}

} // namespace

Explorer::Explorer(std::uint64_t key)
    : key_(key), novelty_{.label = "novelty",
                          .width = cells,
                          .height = cells,
                          .x = {-1, 1},
                          .y = {-1, 1},
                          .values = std::vector<float>(std::size_t{cells} * cells, 1)} {
    stop({}, {});
    phase_ = Phase::Resting;
}

Explorer::Prospect Explorer::bestStride(const Point& from, const Temper& temper,
                                        const std::vector<Point>& objects) {
    constexpr int directions = 8;
    const double turn = random::uniform(key_, draws_++);
    Prospect best{from, -1};
    for (int i = 0; i < directions; ++i) {
        const double angle = 2 * std::numbers::pi * (i + turn) / directions;
        Point to{from[0] + stride * std::cos(angle), from[1] + stride * std::sin(angle), 0};
        const double shrink = std::min(1.0, innerWall / distanceBetween(to, {}));
        to = {shrink * to[0], shrink * to[1], 0};
        const double appeal =
            novelty_.interpolate(to[0], to[1]) * std::exp(-temper.shyness * opennessAt(to, objects));
        if (appeal > best.appeal)
            best = {to, appeal};
    }
    return best;
}

/// It runs to the earlier stop that offers the most for its distance from home.
void Explorer::setOut(const Temper& temper, const std::vector<Point>& objects) {
    double most = -1;
    for (const Point& known : stops_)
        if (const double appeal = bestStride(known, temper, objects).appeal *
                                  std::exp(-homesickness * distanceBetween(known, home));
            appeal >= most) {
            most = appeal;
            goal_ = known;
        }
    present_ = {.start = time()};
    load_ = 0;
    phase_ = Phase::Running;
}

void Explorer::stop(const Temper& temper, const std::vector<Point>& objects) {
    load_ += novelty_.interpolate(place_[0], place_[1]) * (1 + temper.shyness * opennessAt(place_, objects));
    underGaussian(novelty_, place_[0], place_[1], whiskerReach,
                  [](float& value, float weight) { value = std::max(value * (1 - 0.9F * weight), 1e-6F); });
    if (stops_.size() >= stopsRemembered)
        stops_.erase(stops_.begin());
    stops_.push_back(place_);
    ++present_.stops;
    wait_ = ticksAtStop;
    phase_ = Phase::Stopping;
}

bool Explorer::moveTowardsGoal(double speed) {
    const double left = distanceBetween(place_, goal_);
    const double share = left > speed * tick ? speed * tick / left : 1;
    place_ = {std::lerp(place_[0], goal_[0], share), std::lerp(place_[1], goal_[1], share), 0};
    present_.length += share * left;
    present_.reach = std::max(present_.reach, distanceBetween(place_, home));
    return share == 1;
}

void Explorer::step(const Temper& temper, const std::vector<Point>& objects) {
    constexpr int ticksInSecond = 10;
    if (++ticks_ % ticksInSecond == 0)
        for (const auto regained = static_cast<float>(-std::expm1(-temper.forgetting));
             float& value : novelty_.values)
            value += regained * (1 - value);
    if (wait_ > 0 && --wait_ > 0)
        return;
    const auto creepOn = [&] {
        goal_ = bestStride(place_, temper, objects).place;
        phase_ = Phase::Creeping;
    };
    switch (phase_) {
    case Phase::Resting: return setOut(temper, objects);
    case Phase::Running: return moveTowardsGoal(runningSpeed) ? creepOn() : void();
    case Phase::Creeping: return moveTowardsGoal(creepingSpeed) ? stop(temper, objects) : void();
    case Phase::Stopping:
        if (load_ < temper.tolerance && present_.stops < mostStops)
            return creepOn();
        goal_ = home;
        phase_ = Phase::Returning;
        return;
    case Phase::Returning:
        if (moveTowardsGoal(runningSpeed)) {
            present_.duration = time() - present_.start;
            excursions_.push_back(present_);
            wait_ = ticksAtHome;
            phase_ = Phase::Resting;
        }
    }
}

double Explorer::coverage() const {
    double inside = 0;
    double known = 0;
    for (int row = 0; row < cells; ++row)
        for (int column = 0; column < cells; ++column)
            if (distanceBetween({novelty_.xAt(column), novelty_.yAt(row), 0}, {}) < 1) {
                ++inside;
                known += novelty_.at(column, row) < 0.5 ? 1 : 0;
            }
    return known / inside;
}

std::vector<Point> objectsIn(double order) {
    constexpr std::array<Point, 3> clumps{{{-0.5, -0.55, 0}, {0.62, -0.3, 0}, {-0.2, 0.72, 0}}};
    constexpr double goldenAngle = 2.39996;
    std::vector<Point> objects;
    for (int i = 0; i < 16; ++i) {
        const auto [row, column] = std::div(i, 4);
        const Point regular{0.36 * (column - 1.5), 0.36 * (row - 1.5), 0};
        const Point& clump = *std::ranges::min_element(
            clumps, {}, [&regular](const Point& middle) { return distanceBetween(middle, regular); });
        const double radius = 0.05 + 0.007 * i;
        objects.push_back({std::lerp(clump[0] + radius * std::cos(goldenAngle * i), regular[0], order),
                           std::lerp(clump[1] + radius * std::sin(goldenAngle * i), regular[1], order), 0});
    }
    return objects;
}

void Explorer::keep(State& state) {
    state("draws", draws_);
    state("ticks", ticks_);
    state("wait", wait_);
    state("place", place_);
    state("goal", goal_);
    state("load", load_);
    state.index("phase", phase_, 1 + static_cast<std::size_t>(Phase::Returning));
    state.require(std::hypot(place_[0], place_[1]) < 1.5 && std::hypot(goal_[0], goal_[1]) < 1.5, "place");
    state("novelty", novelty_.values);
    state.growing("stops", stops_);
    std::vector<Excursion> all = excursions_;
    all.push_back(present_);
    state.records("excursions", all, &Excursion::start, &Excursion::duration, &Excursion::reach,
                  &Excursion::length, &Excursion::stops);
    state.require(!all.empty(), "excursions");
    present_ = all.back();
    excursions_.assign(all.begin(), all.end() - 1);
}

} // namespace phasescape::gaze
