#pragma once

#include "core/solvers/explicit_step.hpp"

namespace phasescape {

/// A Runge-Kutta method or a map, one stage at a time. `Integrator` describes what its members do.
class FixedStep : public ExplicitStep<FixedStep> {
public:
    FixedStep(Method method, std::size_t size);

    bool step(RightSide& rates, double time, std::span<const double> state, double limit);
    /// With the last stage as its slope at the end, the cubic is as accurate as the method and costs nothing.
    const Piece& piece(RightSide& rates);
    /// Its steps end with the tick, so none is under way.
    void keep(State& /*state*/) {}

private:
    void takeStages(RightSide& rates);

    Method method_;
    bool hasSlopes_ = true;
    std::vector<double> ahead_;
    std::vector<double> firstSlope_;
    std::vector<double> lastSlope_;
};

} // namespace phasescape
