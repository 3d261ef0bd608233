#pragma once

#include "core/invariants/vector_field.hpp"

namespace phasescape {

/// Follows a flow forwards or backwards, one adaptive Dormand-Prince 5(4) step at a time. It is for searches,
/// which need a bound on their work and a look at every step more than they need the last digits. Once a small
/// system proves stiff, it goes on with the Rosenbrock method RODAS3.
class Tracer {
public:
    /// `direction` is 1 or -1, and `tolerance` is in sides of the box. The field must outlive it.
    Tracer(const VectorField& field, Vector state, double direction, double tolerance);

    /// False if the solution cannot be continued.
    bool step();

    bool isStiff() const { return jacobian_.rows() > 0; }
    const Vector& state() const { return state_; }
    std::span<const double> velocity() const { return slopes_.row(6); }
    /// Counted upwards in either direction.
    double time() const { return time_; }
    double lastStep() const { return lastStep_; }

    /// The state at a fraction of the last step.
    Vector within(double fraction) const;

private:
    double tryStep(double step);
    double tryImplicitStep(double step);
    /// From the previous state: the next one, and an estimate of its error in the coordinates of the box.
    std::array<Vector, 2> implicitStep(double step) const;
    bool provesStiff();

    const VectorField& field_;
    double direction_;
    double tolerance_;
    Vector state_;
    Vector previous_;
    Matrix slopes_;
    Matrix jacobian_; ///< At the previous state, if the steps are implicit.
    std::size_t steps_ = 0;
    double time_ = 0;
    double lastStep_ = 0;
    double nextStep_;
};

} // namespace phasescape
