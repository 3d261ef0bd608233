#pragma once

#include "core/simulation/percept_log.hpp"
#include "core/solvers/ensemble.hpp"
#include "core/solvers/situation.hpp"
#include "core/switching/stays.hpp"

#include <stop_token>

namespace phasescape {

struct Scene;

/// The score of each percept of a scene, and then the margin.
std::vector<Expression> scoresOf(const Scene& scene, const System& system);

/// Many runs of one system from its start, each with its own noise, and what each of them saw when.
class Crowd {
public:
    /// `scores` are those of `scoresOf`. Throws `InputError` if the system has delays or events.
    Crowd(const Situation& situation, const std::vector<Expression>& scores, std::size_t runs);

    /// Goes as far as it can without passing this tick. False if it was asked to stop.
    bool advanceTo(std::uint64_t tick, const std::stop_token& stop = {});
    /// The stays of each run that began within its window. That leaves out the first tenth, which still shows
    /// the start, and the last fiftieth, in which a switch may have begun that does not count yet.
    std::vector<Stays> stays() const;
    /// For each percept, the part of the windows in which it was seen.
    std::vector<double> shares() const;

private:
    void look();
    Interval window() const;

    Ensemble states_;
    Kernel scoring_;
    std::size_t percepts_;
    std::vector<double> uniforms_;
    std::vector<double> scores_; ///< Score by score, for all runs,
    std::vector<double> before_; ///< and the same at the look before.
    std::vector<PerceptLog> logs_;
    std::uint64_t tick_ = 0;
};

} // namespace phasescape
