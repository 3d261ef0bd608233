#pragma once

#include "core/solvers/explicit_step.hpp"

namespace phasescape {

/// Adaptive eighth-order integration with dense output. The steps it takes never depend on the times at which
/// the solution is asked for. `Integrator` describes what its members do.
class DormandPrince : public ExplicitStep<DormandPrince> {
public:
    DormandPrince(const Options& options, std::size_t size);

    bool step(RightSide& rates, double time, std::span<const double> state, double limit);
    const Piece& piece(RightSide& rates);
    void keep(State& state);

    /// Whether stability and not accuracy has been keeping the steps shorter than a tick.
    bool findsStiffness() const { return stiffSteps_ >= 15; }

private:
    double tryStep(RightSide& rates);
    template <std::size_t Stage>
    void evaluateStage(RightSide& rates, std::vector<double>& point);
    void watchStiffness(double tick);

    double relativeTolerance_;
    double absoluteTolerance_;
    std::size_t size_;
    double nextStep_ = 0;
    int stiffSteps_ = 0;
    int easySteps_ = 0;
    std::vector<double> scratch_;
    std::vector<double> slopes_; ///< Stage by stage.
};

} // namespace phasescape
