#pragma once

#include "core/solvers/right_side.hpp"

namespace phasescape {

/// What the explicit steppers share: the two ends of the last step, and the piece between them, which
/// `Stepper::piece` fills in only if it is asked for.
template <class Stepper>
class ExplicitStep {
public:
    void interrupt() { end_ = -Interval::infinity; }
    double end() const { return end_; }
    void stateAt(RightSide& rates, double time, std::span<double> state) {
        if (time == end_)
            std::ranges::copy(after_, state.begin());
        else
            static_cast<Stepper*>(this)->piece(rates).evaluate(time, state);
    }

protected:
    ExplicitStep(std::size_t size, std::size_t pieceWidth)
        : piece_{.width = pieceWidth, .terms = std::vector<double>(pieceWidth * size)}, before_(size),
          after_(size) {}

    double end_ = -Interval::infinity;
    Piece piece_;
    bool pieceIsReady_ = false;
    std::vector<double> before_;
    std::vector<double> after_;
};

} // namespace phasescape
