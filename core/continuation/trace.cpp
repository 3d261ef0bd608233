#include "core/continuation/trace.hpp"

#include "core/continuation/arclength.hpp"
#include "core/continuation/canard.hpp"
#include "core/continuation/long_period.hpp"

#include <utility>

namespace phasescape {
namespace {

constexpr std::size_t mostSteps = 2000;
/// If a cycle with more intervals than this stalls, its corners are a likelier cause than the equations.
constexpr std::size_t sharpMesh = 60;
constexpr double farthest = 20;
constexpr double mostLengthening = 1000;
constexpr double mostMagnification = 1000;
/// By then a branch has parted from any other that leaves the same point.
constexpr std::size_t trialSteps = 5;

double stabilityOf(const PathPoint& point) {
    const Spectrum& spectrum = point.spectrum;
    if (spectrum.growth.empty())
        return 1;
    // An equilibrium among others at the same parameter attracts none of them, whatever rounding says.
    if (point.mesh.empty() && std::abs(point.slope()) < uprightSlope)
        return -spectrum.noise;
    return std::abs(spectrum.growth[0]) > spectrum.noise ? -spectrum.growth[0] : 0;
}

class Follower {
public:
    Follower(MotionProblem& problem, const Findings& findings, const PathPoint& start, double firstStep)
        : problem_(problem), cycles_(dynamic_cast<CycleProblem*>(&problem)), findings_(findings),
          stepper_(problem, start, firstStep), shorter_(start), limit_(firstStep),
          amplitude_(problem.amplitude(start)), largestAmplitude_(amplitude_) {}

    std::optional<Trace> follow(const std::optional<Solution>& origin) {
        if (origin)
            trace_.add(problem_.family(), {*origin});
        leftACycle_ = cycles_ != nullptr && origin && origin->minimum != origin->maximum;
        record(stepper_.current());
        std::optional<Ending> ending;
        // Spikes that slide in phase allow only tiny steps, and one such branch would leave nothing for the
        // others.
        const double reserve = problem_.budget().left() * (leftACycle_ ? 0.95 : 0.6);
        const auto isCrawling = [&](std::size_t steps) {
            return steps > (leftACycle_ ? 40 : 150) && problem_.budget().left() < reserve;
        };
        for (std::size_t steps = 1; !ending && steps <= mostSteps && !isCrawling(steps); ++steps) {
            ending = step();
            if (origin && (ending ? steps <= trialSteps : steps == trialSteps) &&
                findings_.atlas.covers(trace_.places.back()))
                return std::nullopt;
        }
        trace_.ending = ending.value_or(Ending::OutOfSteps);
        explainChanges(trace_, changes_);
        return std::move(trace_);
    }

private:
    void record(const PathPoint& point) {
        trace_.add(problem_.family(), {problem_.describe(point), stabilityOf(point)});
        if (stabilityOf(point) != 0) {
            lastStability_ = stabilityOf(point);
            knownAt_ = point.fraction();
            noiseSince_ = 0;
        }
        noiseSince_ = std::max(noiseSince_, point.spectrum.noise);
        shortestPeriod_ = std::min(shortestPeriod_, trace_.samples.back().solution.period);
    }

    /// Returns why the branch ends, if it does.
    std::optional<Ending> step() {
        const Stepper::Outcome outcome = stepper_.advance(limit_);
        if (problem_.budget().isSpent())
            return Ending::Interrupted;
        if (outcome == Stepper::Outcome::Unresolved)
            return Ending::Unresolved;
        if (outcome == Stepper::Outcome::Stalled)
            return stepper_.current().mesh.size() > sharpMesh ? Ending::Unresolved : Ending::Stalled;
        const PathPoint& a = stepper_.previous();
        const PathPoint& b = stepper_.current();
        for (Crossing& crossing : crossingsBetween(problem_, a, b)) {
            trace_.add(problem_.family(), {problem_.describe(crossing.point)});
            trace_.crossings.push_back(std::move(crossing));
            lastStability_ = 0;
            if (closes())
                return Ending::Closed;
        }
        if (cycles_ != nullptr && stabilityOf(b) * lastStability_ < 0) {
            if (std::max(noiseSince_, b.spectrum.noise) > 1e-3 &&
                std::abs(b.fraction() - knownAt_) > explosionWidth)
                return Ending::UnknownStability;
            changes_.push_back(trace_.samples.size());
        }
        record(b);
        if (closes())
            return Ending::Closed;
        if (outcome == Stepper::Outcome::ReachedEdge)
            return Ending::EndOfRange;
        const double outside = distanceOutside(trace_.samples.back().solution.state);
        if (outside > farthest)
            return Ending::LeftRegion;
        if ((b.iterates > 4 || leftACycle_) && b.spectrum.growth[0] > std::log(mostMagnification))
            return Ending::FarUnstable;
        limit_ = problem_.pace().longestStep * (1 + 2 * outside);
        approachCrossings(a, b);
        if (shrinksAway(problem_.distance(a, b)))
            return endOnParent();
        return cycles_ != nullptr ? endOfLongPeriod(b) : std::nullopt;
    }

    bool closes() {
        if (!hasClosed(trace_.places))
            return false;
        trace_.samples.back() = trace_.samples.front();
        trace_.places.back() = trace_.places.front();
        return true;
    }

    /// In sides of the box. An equilibrium whose angle leaves the box is a copy of one that enters it.
    double distanceOutside(const Vector& state) const {
        const VectorField& field = problem_.family().field();
        double outside = 0;
        for (std::size_t i = 0; i < state.size(); ++i) {
            const double beyond = std::abs(field.situation().box[i].fractionOf(state[i]) - 0.5) - 0.5;
            if (!field.isAngle(i))
                outside = std::max(outside, beyond);
            else if (cycles_ == nullptr && stepper_.current().iterates == 1 &&
                     beyond * field.width(i) > 1e-3 + std::max(0.0, (fullTurn - field.width(i)) / 2))
                return Interval::infinity;
        }
        return outside;
    }

    /// Slows down as a growth rate nears zero, so that a step cannot cross it and come back unseen.
    void approachCrossings(const PathPoint& a, const PathPoint& b) {
        const double length = problem_.distance(a, b);
        const double least =
            problem_.pace().longestStep / (cycles_ != nullptr ? 3 : 10 * static_cast<double>(b.iterates));
        for (std::size_t mode = 0; mode < b.spectrum.growth.size(); ++mode) {
            const double rate = b.spectrum.growth[mode];
            const double ahead = length * rate / (a.spectrum.growth[mode] - rate);
            if (ahead > 0 && std::abs(rate) > b.spectrum.noise)
                limit_ = std::min(limit_, std::max(least, 1.5 * ahead));
        }
    }

    /// Past the point where its amplitude vanishes, a branch would only retrace itself.
    bool shrinksAway(double length) {
        const double before = std::exchange(amplitude_, problem_.amplitude(stepper_.current()));
        largestAmplitude_ = std::max(largestAmplitude_, amplitude_);
        if (!(amplitude_ < before))
            return false;
        limit_ = std::min(limit_, 0.6 * length * amplitude_ / (before - amplitude_));
        return amplitude_ < std::min(2e-3, 0.05 * largestAmplitude_) && amplitude_ < 0.6 * before;
    }

    Ending endOnParent() {
        const Bifurcation* parent = nullptr;
        double nearest = 0.02;
        for (const Bifurcation& candidate : findings_.bifurcations) {
            if (candidate.kind != BifurcationKind::Hopf && candidate.kind != BifurcationKind::PeriodDoubling)
                continue;
            const Vector place = placeOf(problem_.family(), newborn(candidate));
            if (place.size() != trace_.places.back().size())
                continue;
            if (const double distance = norm(moved(place, -1, trace_.places.back())); distance < nearest) {
                nearest = distance;
                parent = &candidate;
            }
        }
        if (parent == nullptr)
            return Ending::Merged;
        trace_.add(problem_.family(), {newborn(*parent)});
        return endingAt(parent->kind);
    }

    std::optional<Ending> endOfLongPeriod(const PathPoint& b) {
        // One step may be too short to show how the period grows.
        const double lengthening = periodOf(b) / periodOf(shorter_);
        if (lengthening > 1.01)
            trace_.inferred = loopsOfInfinitePeriod(*cycles_, shorter_, b, findings_.bifurcations);
        if (lengthening > 1.01 || lengthening < 1)
            shorter_ = b;
        if (trace_.inferred.empty())
            return periodOf(b) > mostLengthening * shortestPeriod_ ? std::optional(Ending::LongPeriod)
                                                                   : std::nullopt;
        Trace::Sample last = trace_.samples.back();
        last.solution.parameter = trace_.inferred[0].parameter;
        trace_.add(problem_.family(), std::move(last));
        return endingAt(trace_.inferred[0].kind);
    }

    MotionProblem& problem_;
    CycleProblem* cycles_; ///< The same problem, if it is one of cycles.
    const Findings& findings_;
    Stepper stepper_;
    PathPoint shorter_; ///< A recent cycle, since which the period has only grown.
    Trace trace_;
    bool leftACycle_ = false; ///< Whether the branch is an offshoot of another branch of cycles.
    double limit_;
    double amplitude_;
    double largestAmplitude_;
    double shortestPeriod_ = Interval::infinity;
    double lastStability_ = 0; ///< The last that was known since the last bifurcation.
    double knownAt_ = 0;       ///< The fraction of the range there,
    double noiseSince_ = 0;    ///< and the most noise in the spectrum since then.
    std::vector<std::size_t>
        changes_; ///< The samples whose stability differs from the last without a crossing.
};

} // namespace

void Trace::add(const Family& family, Sample sample) {
    places.push_back(placeOf(family, sample.solution));
    samples.push_back(std::move(sample));
}

std::optional<Trace> followBranch(MotionProblem& problem, const Findings& findings, const PathPoint& start,
                                  double firstStep, const std::optional<Solution>& origin) {
    return Follower(problem, findings, start, firstStep).follow(origin);
}

Solution newborn(const Bifurcation& bifurcation) {
    Solution solution = static_cast<const Solution&>(bifurcation);
    if (bifurcation.kind == BifurcationKind::PeriodDoubling)
        solution.period *= 2;
    return solution;
}

Ending endingAt(BifurcationKind kind) {
    switch (kind) {
    case BifurcationKind::Hopf: return Ending::AtHopf;
    case BifurcationKind::PeriodDoubling: return Ending::AtDoubling;
    case BifurcationKind::Homoclinic: return Ending::Homoclinic;
    case BifurcationKind::Snic: return Ending::Snic;
    default: return Ending::AtBranch;
    }
}

} // namespace phasescape
