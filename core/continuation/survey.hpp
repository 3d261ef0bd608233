#pragma once

#include "core/continuation/cycle_problem.hpp"
#include "core/continuation/diagram.hpp"
#include "core/continuation/equilibrium_problem.hpp"
#include "core/continuation/trace.hpp"
#include "core/invariants/equilibria.hpp"

#include <deque>

namespace phasescape {

/// Builds a diagram: it seeds branches, follows them, and then follows those that leave their bifurcations.
class Survey {
public:
    /// The budget must outlive it.
    Survey(const Situation& situation, std::size_t parameter, Interval range, Budget& budget);

    enum class Scope { Everything, EquilibriaOnly };
    /// It can run once.
    Diagram run(Scope scope, std::function<void(const Diagram&)> partial = {});

private:
    /// A branch that leaves a bifurcation.
    struct Offshoot {
        MotionProblem* problem;
        PathPoint point;
        Bifurcation parent;
        std::size_t generation; ///< How many bifurcations of cycles lie between it and its seed.
    };
    /// A value of the parameter at which branches are sought.
    struct Station {
        double fraction;
        std::vector<Equilibrium> equilibria;
    };

    void seedEquilibria(Station& station);
    void seedIsolas();
    void seedAttractors(const Station& station);
    bool seedCycle(PathPoint loop);
    void followSeed(MotionProblem& problem, const PathPoint& seed);
    void followOffshoots(std::deque<Offshoot>& waiting);
    void absorb(MotionProblem& problem, const Trace& trace, std::size_t generation);
    bool note(const Bifurcation& bifurcation, bool isRough);
    void queueOffshoots(MotionProblem& problem, const Crossing& crossing, const Bifurcation& parent,
                        std::size_t generation);
    void draw(const MotionProblem& problem, const std::vector<Trace::Sample>& samples,
              std::array<Ending, 2> endings);
    void doubt(const std::string& what, double parameter);
    bool isFull();
    void showProgress();

    Family family_;
    Budget& budget_;
    EquilibriumProblem equilibria_;
    CycleProblem cycles_;
    std::vector<Station> stations_;
    Findings findings_;
    std::deque<Offshoot> waitingEquilibria_;
    std::deque<Offshoot> waitingOrbits_;
    std::vector<Bifurcation> unstarted_; ///< Those whose offshoot could not be found, though it must exist.
    Diagram diagram_;
    std::function<void(const Diagram&)> partial_;
    double lastShown_ = 0; ///< In operations of the budget.
};

} // namespace phasescape
