#include "core/continuation/attractors.hpp"

#include "core/continuation/collocation.hpp"
#include "core/invariants/tracer.hpp"

#include <utility>

namespace phasescape {
namespace {

constexpr double tolerance = 1e-6;
constexpr std::size_t mostSteps = 4000;
/// For the run from the start, while it has yet to go round a few times: stiffness may be holding it back.
constexpr std::size_t mostStiffSteps = 60'000;
constexpr std::size_t mostIntervals = 300;
constexpr std::size_t mostStartsBeside = 9;
constexpr double farthest = 20;

/// Watches a run for its return to one state, through the plane across the flow there.
class Section {
public:
    Section(const VectorField& field, const Tracer& tracer, double direction)
        : field_(&field), origin_(tracer.state()), normal_(origin_.size()), startTime_(tracer.time()) {
        for (std::size_t i = 0; i < normal_.size(); ++i)
            normal_[i] = direction * tracer.velocity()[i] / std::pow(field.width(i), 2);
    }

    const Vector& origin() const { return origin_; }
    std::size_t returns() const { return returns_; }

    /// The duration of the loop, if the last step closed one.
    std::optional<double> closedBy(const Tracer& tracer) {
        const double before = std::exchange(height_, heightOf(tracer.state()));
        reach_ = std::max(reach_, field_->distance(tracer.state(), origin_));
        if (!(before < 0 && height_ >= 0))
            return std::nullopt;
        double fraction = before / (before - height_);
        for (int iteration = 0; iteration < 2; ++iteration)
            fraction = std::clamp(fraction - heightOf(tracer.within(fraction)) / (height_ - before), 0.0, 1.0);
        const double miss = field_->distance(tracer.within(fraction), origin_);
        ++returns_;
        // Unless it is much the nearest return so far, this may be a shorter loop run through several times.
        const bool closes = miss < 0.005 * reach_ && miss < 0.1 * nearestMiss_ && reach_ > 1e-4;
        nearestMiss_ = std::min(nearestMiss_, miss);
        if (!closes)
            return std::nullopt;
        return tracer.time() - (1 - fraction) * tracer.lastStep() - startTime_;
    }

private:
    double heightOf(const Vector& state) const {
        double height = 0;
        for (std::size_t i = 0; i < normal_.size(); ++i)
            height += normal_[i] * field_->difference(i, state[i], origin_[i]);
        return height;
    }

    const VectorField* field_;
    Vector origin_;
    Vector normal_;
    double startTime_;
    double height_ = 0;
    double reach_ = 0;
    double nearestMiss_ = Interval::infinity;
    std::size_t returns_ = 0;
};

/// Runs round the loop again, with the steps taken as the mesh.
std::optional<PathPoint> recordLoop(const Family& family, Vector origin, double direction, double period,
                                    double fraction) {
    const VectorField& field = family.field();
    const std::size_t n = field.size();
    for (std::size_t i = 0; i < n; ++i)
        if (const double centre = field.situation().box[i].at(0.5); field.isAngle(i))
            origin[i] = centre + field.difference(i, origin[i], centre);
    Tracer tracer(field, origin, direction, tolerance);
    Vector steps{0};
    Vector nodes = family.scaled(origin);
    while (steps.back() < 1) {
        const double start = tracer.time();
        if (!tracer.step() || steps.size() > mostStiffSteps)
            return std::nullopt;
        const double used = std::min(1.0, (period - start) / tracer.lastStep());
        steps.push_back(std::min(1.0, tracer.time() / period));
        for (std::size_t j = 1; j <= Orbit::degree; ++j)
            for (const double value :
                 family.scaled(tracer.within(used * static_cast<double>(j) / Orbit::degree)))
                nodes.push_back(value);
    }
    for (std::size_t i = 0; i < n; ++i) {
        double& last = nodes[nodes.size() - n + i];
        last -= field.difference(i, last * field.width(i), origin[i]) / field.width(i);
    }

    const Orbit path(steps, nodes, n);
    // Stiffness spends steps where nothing happens, so with many of them only those that move count in full.
    Vector demand(path.intervals(), 1);
    for (std::size_t k = 0; demand.size() > mostIntervals && k < demand.size(); ++k) {
        const double length = field.distance(family.unscaled(path.node(k * Orbit::degree)),
                                             family.unscaled(path.node((k + 1) * Orbit::degree)));
        demand[k] = std::min(1.0, 3 * std::sqrt(length) + 50 * (steps[k + 1] - steps[k]));
    }
    PathPoint loop{
        .mesh = equidistributed(steps, demand, std::clamp<std::size_t>(demand.size(), 16, mostIntervals))};
    if (direction < 0) {
        std::ranges::reverse(loop.mesh);
        for (double& phase : loop.mesh)
            phase = 1 - phase;
    }
    for (const double phase : Orbit::phases(loop.mesh)) {
        loop.u.resize(loop.u.size() + n);
        path.at(direction < 0 ? 1 - phase : phase, std::span(loop.u).last(n));
    }
    loop.u.insert(loop.u.end(), {periodWeight * std::log(period), fraction});
    return loop;
}

/// Inside the box, and in an oblique direction that leaves any plane of symmetry.
Vector beside(const VectorField& field, Vector state) {
    for (std::size_t i = 0; i < state.size(); ++i) {
        const double offset = 0.01 * field.width(i) * std::cos(static_cast<double>(2 * i + 1));
        state[i] += field.situation().box[i].contains(state[i] + offset) ? offset : -offset;
    }
    return state;
}

void run(Family& family, Budget& budget, double fraction, const std::vector<Equilibrium>& equilibria,
         const Vector& start, double direction, const std::function<bool(PathPoint)>& accept) {
    family.setFraction(fraction);
    const VectorField& field = family.field();
    Tracer tracer(field, start, direction, tolerance);
    const auto isReached = [&](const Equilibrium& rest) {
        const bool attracts =
            direction > 0 ? rest.stable : !rest.eigenvalues.empty() && rest.eigenvalues.back().real() > 0;
        return field.distance(rest.state, tracer.state()) < (attracts ? 2e-3 : 1e-12);
    };
    // The section moves on after ever more returns or steps, so that it ends up on the attractor and stays long
    // enough for any period.
    Section section(field, tracer, direction);
    std::size_t patience = 4;
    std::size_t moveAt = 30;
    int refusals = 0;
    const bool isMainRun = start == field.situation().start && direction > 0;
    for (std::size_t step = 0; step < (isMainRun && patience < 20 ? mostStiffSteps : mostSteps) && refusals < 3;
         ++step) {
        if (!budget.spend(1000 * field.size()) || !tracer.step() ||
            std::ranges::any_of(equilibria, isReached) ||
            !field.isNearBox(tracer.state(), direction > 0 ? farthest : 0.5))
            return;
        const std::optional<double> period = section.closedBy(tracer);
        if (period) {
            std::optional<PathPoint> loop = recordLoop(family, section.origin(), direction, *period, fraction);
            if (loop && accept(*std::move(loop)))
                return;
            family.setFraction(fraction);
            ++refusals;
        }
        if (period || step == moveAt || section.returns() == patience / 4) {
            section = Section(field, tracer, direction);
            moveAt = 2 * step + 30;
            ++patience;
        }
    }
}

} // namespace

void searchForLoops(Family& family, Budget& budget, double fraction, const std::vector<Equilibrium>& equilibria,
                    std::size_t scattered, const std::function<bool(PathPoint)>& accept) {
    const VectorField& field = family.field();
    const bool planar = field.size() == 2;
    if (field.size() == 1 && !field.isAngle(0))
        return;
    const auto runFrom = [&](const Vector& start, double direction) {
        run(family, budget, fraction, equilibria, start, direction, accept);
    };
    runFrom(field.situation().start, 1);
    for (const Equilibrium& rest : std::span(equilibria).first(std::min(equilibria.size(), mostStartsBeside)))
        if (!rest.stable || planar)
            runFrom(beside(field, rest.state), rest.stable ? -1 : 1);
    for (std::size_t k = 0; k < scattered; ++k) {
        runFrom(field.scattered(k), 1);
        if (planar)
            runFrom(field.scattered(k), -1);
    }
}

std::vector<PeriodicPoint> attractingOrbits(const VectorField& map, Budget& budget) {
    constexpr std::size_t transient = 1000;
    std::vector<PeriodicPoint> found;
    for (std::size_t k = 0; k < 4 && budget.spend(100 * transient * map.size()); ++k) {
        Vector state = k == 0 ? map.situation().start : map.scattered(k);
        for (std::size_t step = 0; step < transient && map.isNearBox(state, farthest); ++step)
            state = map.rates(state);
        Vector image = state;
        for (std::size_t period = 1; period <= longestMapPeriod && map.isNearBox(image, farthest); ++period) {
            image = map.rates(image);
            if (map.distance(image, state) < 1e-9) {
                found.push_back({state, period});
                break;
            }
        }
    }
    return found;
}

} // namespace phasescape
