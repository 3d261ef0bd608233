#include "core/solvers/fixed_step.hpp"

#include "core/solvers/fused_step.hpp"

namespace phasescape {

FixedStep::FixedStep(Method method, std::size_t size)
    : ExplicitStep(size, 4), method_(method), ahead_(size), firstSlope_(size), lastSlope_(size) {}

bool FixedStep::step(RightSide& rates, double time, std::span<const double> state, double limit) {
    piece_.start = time;
    piece_.length = limit - time;
    pieceIsReady_ = false;
    end_ = limit;
    std::ranges::copy(state, before_.begin());
    if (method_ == Method::Map) {
        rates(time, before_.data(), after_.data());
        return true;
    }
    hasSlopes_ = !rates.stepAtOnce(time, piece_.length, before_.data(), after_.data());
    if (hasSlopes_)
        takeStages(rates);
    return true;
}

void FixedStep::takeStages(RightSide& rates) {
    const std::span<const Stage> stages = stagesOf(method_);
    for (std::size_t k = 0; k < stages.size(); ++k) {
        double* slope = k == 0 ? firstSlope_.data() : lastSlope_.data();
        rates(stages[k].advance == 1 ? end_ : piece_.start + stages[k].advance * piece_.length,
              k == 0 ? before_.data() : ahead_.data(), slope);
        const double weight = piece_.length * stages[k].weight;
        const double advance = k + 1 < stages.size() ? piece_.length * stages[k + 1].advance : 0;
        const double* total = k == 0 ? before_.data() : after_.data();
        for (std::size_t i = 0; i < before_.size(); ++i) {
            after_[i] = total[i] + weight * slope[i];
            ahead_[i] = before_[i] + advance * slope[i];
        }
    }
}

const Piece& FixedStep::piece(RightSide& rates) {
    if (!std::exchange(hasSlopes_, true))
        takeStages(rates);
    const bool isStraight = method_ == Method::Map || method_ == Method::Euler;
    for (std::size_t i = 0; i < before_.size() && !pieceIsReady_; ++i) {
        const double chord = isStraight ? (after_[i] - before_[i]) / piece_.length : 0;
        piece_.setCubic(i, before_[i], after_[i], isStraight ? chord : firstSlope_[i],
                        isStraight ? chord : lastSlope_[i]);
    }
    pieceIsReady_ = true;
    return piece_;
}

} // namespace phasescape
