#pragma once

#include "core/continuation/atlas.hpp"
#include "core/continuation/crossings.hpp"

namespace phasescape {

/// A branch as followed in one direction.
struct Trace {
    struct Sample {
        Solution solution;
        /// Positive if stable. Its size says how clearly, and it is 0 where the stability changes or is
        /// unknown.
        double stability = 0;
    };

    std::vector<Sample> samples;
    std::vector<Vector> places; ///< Of the samples.
    std::vector<Crossing> crossings;
    /// What its course shows where no crossing does: folds in explosions, and the loops on which it ends.
    std::vector<Bifurcation> inferred;
    Vector unexplained; ///< The values of the parameter at which its stability changes for no known reason.
    Ending ending = Ending::OutOfSteps;

    void add(const Family& family, Sample sample);
};

/// What is already in the diagram.
struct Findings {
    Atlas atlas;
    std::vector<Bifurcation> bifurcations;
};

/// Follows a branch from `start` along its tangent. Nothing if it turns out to be one of those found already.
/// `origin` is the bifurcation just behind the start, if there is one.
std::optional<Trace> followBranch(MotionProblem& problem, const Findings& findings, const PathPoint& start,
                                  double firstStep, const std::optional<Solution>& origin);

/// The solution at a Hopf point or a period doubling, seen as the end of the branch that is born there.
Solution newborn(const Bifurcation& bifurcation);

/// How a branch ends at a bifurcation of this kind.
Ending endingAt(BifurcationKind kind);

} // namespace phasescape
