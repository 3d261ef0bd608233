#include "core/continuation/survey.hpp"

#include "core/base/text.hpp"
#include "core/continuation/arclength.hpp"
#include "core/continuation/attractors.hpp"
#include "core/continuation/hopf.hpp"
#include "core/invariants/stability.hpp"

namespace phasescape {
namespace {

using Kind = BifurcationKind;

/// Uneven, so that none falls on the round values at which textbook models bifurcate.
constexpr std::array stationFractions{0.4871, 0.0113, 0.9891, 0.1637, 0.8219, 0.3253, 0.6529};
constexpr std::size_t mostBranches = 300;
constexpr std::size_t mostGenerations = 3;
constexpr double firstStep = 1e-3;

} // namespace

Survey::Survey(const Situation& situation, std::size_t parameter, Interval range, Budget& budget)
    : family_(situation, parameter, range), budget_(budget), equilibria_(family_, budget),
      cycles_(family_, budget) {
    for (const double fraction : stationFractions)
        stations_.push_back({fraction});
    // Last, so that moving this parameter's own slider can add a branch but changes none.
    if (const double present = range.fractionOf(situation.uniforms[System::parameterSlot(parameter)]);
        std::abs(present - 0.5) < 0.499)
        stations_.push_back({present});
}

Diagram Survey::run(Scope scope, std::function<void(const Diagram&)> partial) {
    partial_ = std::move(partial);
    for (Station& station : stations_)
        seedEquilibria(station);
    followOffshoots(waitingEquilibria_);
    seedIsolas();
    followOffshoots(waitingEquilibria_);
    if (scope == Scope::Everything) {
        followOffshoots(waitingOrbits_);
        for (const Station& station : stations_) {
            seedAttractors(station);
            followOffshoots(waitingEquilibria_);
            followOffshoots(waitingOrbits_);
        }
    }
    // The side branch of a pitchfork turns at the branch point, and rounding can make that look like a fold.
    std::ranges::copy_if(
        findings_.bifurcations, std::back_inserter(diagram_.bifurcations), [this](const Bifurcation& point) {
            return point.kind != Kind::Fold ||
                   std::ranges::none_of(findings_.bifurcations, [&](const Bifurcation& other) {
                       return other.kind == Kind::Branch &&
                              std::abs(other.parameter - point.parameter) < 1e-8 * family_.range().length() &&
                              family_.field().distance(other.state, point.state) < 1e-4;
                   });
        });
    std::ranges::stable_sort(diagram_.bifurcations, {}, &Bifurcation::parameter);
    for (const Bifurcation& parent : unstarted_)
        if (!findings_.atlas.endsAt(placeOf(family_, newborn(parent))))
            doubt("a branch could not be started", parent.parameter);
    if (budget_.isSpent())
        diagram_.incomplete = budget_.reason();
    return std::move(diagram_);
}

/// The first doubt is kept. It gives way to any reason that concerns the whole diagram.
void Survey::doubt(const std::string& what, double parameter) {
    if (diagram_.incomplete.empty())
        diagram_.incomplete = what + " near " + roundedText(parameter);
}

bool Survey::isFull() {
    if (diagram_.branches.size() >= mostBranches)
        diagram_.incomplete = "it has more than " + std::to_string(mostBranches) + " branches";
    return diagram_.branches.size() >= mostBranches || budget_.isSpent();
}

/// Not sooner, or a dragged slider would show nothing but unfinished diagrams.
void Survey::showProgress() {
    if (!partial_ || budget_.spent() < lastShown_ + 5e8)
        return;
    lastShown_ = budget_.spent();
    partial_({diagram_.branches, findings_.bifurcations});
}

void Survey::seedEquilibria(Station& station) {
    if (isFull())
        return;
    family_.setFraction(station.fraction);
    station.equilibria = findEquilibria(family_.field().situation(), budget_.stopToken());
    const bool isPresent = &station >= stations_.data() + stationFractions.size();
    for (const Equilibrium& rest : station.equilibria) {
        if (rest.kind == Equilibrium::Kind::NonIsolated || rest.kind == Equilibrium::Kind::NonSmooth) {
            if (!isPresent)
                diagram_.incomplete = "it leaves out " + rest.name() + " equilibria";
        } else if (!isPresent || rest.kind != Equilibrium::Kind::NonHyperbolic) {
            if (const std::optional<PathPoint> seed = equilibria_.near(rest.state, station.fraction))
                followSeed(equilibria_, *seed);
        }
    }
}

/// With the parameter free, Newton's method also reaches a small closed branch that lies between the stations.
void Survey::seedIsolas() {
    constexpr std::size_t starts = 24;
    const VectorField& field = family_.field();
    for (std::size_t k = 0; k < starts && !isFull(); ++k) {
        Vector u = family_.scaled(field.scattered(k));
        u.push_back((static_cast<double>(k) + 0.5) / starts);
        const std::optional<PathPoint> seed = equilibria_.nearest(std::move(u));
        if (!seed || !field.isNearBox(family_.unscaled(seed->u), 0) ||
            findings_.atlas.covers(placeOf(family_, equilibria_.describe(*seed))))
            continue;
        // Only a hyperbolic equilibrium is sure to lie on a branch.
        family_.setFraction(seed->fraction());
        const Equilibrium rest = classify(field, RootFinder(field), family_.unscaled(seed->u));
        if (rest.isHyperbolic())
            followSeed(equilibria_, *seed);
    }
}

void Survey::seedAttractors(const Station& station) {
    if (isFull())
        return;
    if (!family_.field().isMap()) {
        searchForLoops(family_, budget_, station.fraction, station.equilibria, 2,
                       [this](PathPoint loop) { return seedCycle(std::move(loop)); });
        return;
    }
    family_.setFraction(station.fraction);
    for (const PeriodicPoint& found : attractingOrbits(family_.field(), budget_))
        if (const std::optional<PathPoint> seed = equilibria_.near(found.state, station.fraction, found.period);
            seed && seed->spectrum.isStable() && equilibria_.amplitude(*seed) > 1e-7)
            followSeed(equilibria_, *seed);
}

bool Survey::seedCycle(PathPoint loop) {
    if (findings_.atlas.covers(placeOf(family_, cycles_.describe(loop))))
        return true;
    const std::optional<PathPoint> seed = cycles_.near(std::move(loop));
    if (!seed || !isLimitOfRuns(*seed))
        return false;
    followSeed(cycles_, *seed);
    return true;
}

void Survey::followSeed(MotionProblem& problem, const PathPoint& seed) {
    if (isFull() || findings_.atlas.covers(placeOf(family_, problem.describe(seed))))
        return;
    const double step = 5 * firstStep / static_cast<double>(seed.iterates);
    const Trace up = *followBranch(problem, findings_, seed, step, std::nullopt);
    absorb(problem, up, 0);
    if (up.ending == Ending::Closed) {
        draw(problem, up.samples, {up.ending, up.ending});
        return;
    }
    const Trace down = *followBranch(problem, findings_, reversed(seed), step, std::nullopt);
    absorb(problem, down, 0);
    std::vector<Trace::Sample> samples(down.samples.rbegin(), down.samples.rend() - 1);
    samples.insert(samples.end(), up.samples.begin(), up.samples.end());
    draw(problem, samples, {down.ending, up.ending});
}

void Survey::followOffshoots(std::deque<Offshoot>& waiting) {
    while (!waiting.empty() && !isFull()) {
        const Offshoot offshoot = std::move(waiting.front());
        waiting.pop_front();
        MotionProblem& problem = *offshoot.problem;
        const Solution origin = newborn(offshoot.parent);
        if (offshoot.parent.kind != Kind::Branch && findings_.atlas.endsAt(placeOf(family_, origin)))
            continue;
        // Each doubling comes sooner than the last, and the first step must not pass the next one.
        double step = firstStep / static_cast<double>(offshoot.point.iterates << offshoot.generation);
        std::optional<PathPoint> start = stepOff(problem, offshoot.point, step);
        if (!start)
            start = stepOff(problem, offshoot.point, step /= 20);
        if (!start && (offshoot.parent.kind == Kind::PeriodDoubling ||
                       offshoot.parent.criticality == Criticality::Subcritical ||
                       offshoot.parent.criticality == Criticality::Supercritical))
            unstarted_.push_back(offshoot.parent);
        if (!start || !Interval().contains(start->fraction()))
            continue;
        if (const std::optional<Trace> trace = followBranch(problem, findings_, *start, 2 * step, origin)) {
            absorb(problem, *trace, offshoot.generation);
            draw(problem, trace->samples,
                 {trace->ending == Ending::Closed ? Ending::Closed : endingAt(offshoot.parent.kind),
                  trace->ending});
        }
    }
}

void Survey::absorb(MotionProblem& problem, const Trace& trace, std::size_t generation) {
    findings_.atlas.add(trace.places);
    for (const Crossing& crossing : trace.crossings) {
        Bifurcation bifurcation{problem.describe(crossing.point), crossing.kind};
        if (crossing.kind == Kind::Hopf) {
            const double frequency = std::abs(crossing.value.imag());
            bifurcation.period = fullTurn / frequency;
            family_.setFraction(crossing.point.fraction());
            bifurcation.criticality = crossing.multiplicity > 2
                                          ? Criticality::Degenerate
                                          : criticalityOfHopf(family_.field(), bifurcation.state, frequency);
        }
        if (note(bifurcation, crossing.isSideways))
            queueOffshoots(problem, crossing, bifurcation, generation);
    }
    for (const Bifurcation& inferred : trace.inferred)
        note(inferred, false);
    for (const double parameter : trace.unexplained)
        doubt("a bifurcation of cycles could not be located", parameter);
}

/// Returns whether it is new.
bool Survey::note(const Bifurcation& bifurcation, bool isRough) {
    const VectorField& field = family_.field();
    const auto same = std::ranges::find_if(findings_.bifurcations, [&](const Bifurcation& known) {
        const double gap = std::abs(known.parameter - bifurcation.parameter) / family_.range().length();
        if (bifurcation.kind == Kind::Snic)
            return gap < 1e-9 && field.distance(known.state, bifurcation.state) < 1e-9;
        if (bifurcation.kind == Kind::Homoclinic)
            return known.kind == Kind::Homoclinic && gap < 1e-5 &&
                   field.distance(known.state, bifurcation.state) < 1e-3;
        const bool isOrbit = known.minimum != known.maximum;
        const double apart = field.distance(known.minimum, bifurcation.minimum) +
                             field.distance(known.maximum, bifurcation.maximum);
        return known.kind == bifurcation.kind && gap < 1e-5 && apart < (isOrbit ? 1e-2 : 1e-3) &&
               !(std::abs(known.period - bifurcation.period) > 0.01 * known.period);
    });
    if (same == findings_.bifurcations.end()) {
        findings_.bifurcations.push_back(bifurcation);
        return true;
    }
    if (!isRough && (bifurcation.kind == Kind::Branch || bifurcation.kind == Kind::Snic))
        *same = bifurcation;
    return false;
}

void Survey::queueOffshoots(MotionProblem& problem, const Crossing& crossing, const Bifurcation& parent,
                            std::size_t generation) {
    if (parent.kind == Kind::Hopf) {
        waitingOrbits_.push_back(
            {&cycles_, cycles_.atHopf(crossing.point, fullTurn / parent.period), parent, 0});
        return;
    }
    const bool doubles = parent.kind == Kind::PeriodDoubling;
    const bool isCycle = &problem == &cycles_;
    // The cascades of an orbit that is unstable anyway are long to follow, and no run shows them.
    const bool losesStability = crossing.point.spectrum.growth[0] < 1e-3;
    if (doubles ? !losesStability : parent.kind != Kind::Branch)
        return;
    if (generation == mostGenerations || (doubles && 2 * crossing.point.iterates > longestMapPeriod))
        return doubt("a cascade is followed no further", parent.parameter);
    Offshoot offshoot{&problem, doubles ? problem.doubled(crossing.point) : crossing.point, parent,
                      isCycle ? generation + 1 : 0};
    std::deque<Offshoot>& waiting =
        isCycle || offshoot.point.iterates > 1 ? waitingOrbits_ : waitingEquilibria_;
    for (Vector& direction : problem.offshoots(offshoot.point, crossing.multiplicity)) {
        offshoot.point.tangent = std::move(direction);
        waiting.push_back(offshoot);
        // The two sides of a doubling are one orbit, half a period apart.
        offshoot.point = reversed(std::move(offshoot.point));
        if (!doubles)
            waiting.push_back(offshoot);
    }
}

void Survey::draw(const MotionProblem& problem, const std::vector<Trace::Sample>& samples,
                  std::array<Ending, 2> endings) {
    Branch branch{.isCycle = &problem == &cycles_, .endings = endings};
    const auto isKnown = [](const Trace::Sample& sample) { return sample.stability != 0; };
    const auto firstKnown = std::ranges::find_if(samples, isKnown);
    bool stable = firstKnown != samples.end() && firstKnown->stability > 0;
    for (std::size_t k = 0; k < samples.size(); ++k) {
        // The clearer end of a stretch outweighs the other. If neither is known, nothing is known to change.
        if (const double sum = samples[k].stability + samples[std::min(k + 1, samples.size() - 1)].stability;
            sum != 0)
            stable = sum > 0;
        branch.points.push_back({samples[k].solution, stable});
    }
    const bool isMap = family_.field().isMap();
    if (!isMap)
        diagram_.branches.push_back(branch);
    for (auto copies = static_cast<std::size_t>(isMap ? samples[0].solution.period : 0); copies > 0; --copies) {
        for (Branch::Sample& point : branch.points)
            point.minimum = point.maximum = point.state;
        diagram_.branches.push_back(branch);
        for (Branch::Sample& point : branch.points) {
            family_.setFraction(family_.range().fractionOf(point.parameter));
            point.state = family_.field().rates(point.state);
        }
    }
    showProgress();
}

} // namespace phasescape
