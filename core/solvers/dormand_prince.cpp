#include "core/solvers/dormand_prince.hpp"

#include "core/solvers/dormand_prince_tableau.hpp"

namespace phasescape {
namespace {

constexpr std::size_t endStage = 12;
constexpr std::size_t pieceWidth = 8;

double square(double x) {
    return x * x;
}

/// A weighted sum of one component's slopes. Unrolled, it leaves out the many weights that are zero.
template <dop853::Row Weights>
double combination(const double* slopes, std::size_t stride) {
    double sum = 0;
    [&]<std::size_t... Stage>(std::index_sequence<Stage...>) {
        ((Weights[Stage] != 0 ? sum += Weights[Stage] * slopes[Stage * stride] : 0), ...);
    }
    (std::make_index_sequence<Weights.size()>());
    return sum;
}

} // namespace

DormandPrince::DormandPrince(const Options& options, std::size_t size)
    : ExplicitStep(size, pieceWidth), relativeTolerance_(options.relativeTolerance),
      absoluteTolerance_(options.absoluteTolerance), size_(size), scratch_(size),
      slopes_(dop853::stages.size() * size) {}

bool DormandPrince::step(RightSide& rates, double time, std::span<const double> state, double limit) {
    const double tick = rates.uniforms()[System::stepSlot];
    std::ranges::copy(state, before_.begin());
    if (time == end_) {
        std::copy_n(&slopes_[endStage * size_], size_, slopes_.begin());
    } else {
        rates(time, before_.data(), slopes_.data());
        nextStep_ = tick;
    }
    piece_.start = time;
    pieceIsReady_ = false;
    for (double growthLimit = 6; nextStep_ > shortestStep(time, tick); growthLimit = 1) {
        const double end = std::min(time + nextStep_, limit);
        piece_.length = end - time;
        const double error = tryStep(rates);
        const double ideal = 0.9 / std::sqrt(std::sqrt(std::sqrt(error)));
        nextStep_ = std::min(nextStep_, piece_.length) *
                    (std::isfinite(error) ? std::clamp(ideal, 0.2, growthLimit) : 0.2);
        if (error <= 1) {
            end_ = end;
            watchStiffness(tick);
            return true;
        }
    }
    interrupt();
    return false;
}

template <std::size_t Stage>
void DormandPrince::evaluateStage(RightSide& rates, std::vector<double>& point) {
    for (std::size_t i = 0; i < size_; ++i)
        point[i] = before_[i] + piece_.length * combination<dop853::stages[Stage]>(&slopes_[i], size_);
    rates(piece_.start + piece_.length * dop853::nodes[Stage], point.data(), &slopes_[Stage * size_]);
}

/// Fills in the stages and the end of a step, and returns its error in units of the tolerance.
double DormandPrince::tryStep(RightSide& rates) {
    [&]<std::size_t... Stage>(std::index_sequence<Stage...>) {
        (evaluateStage<Stage + 1>(rates, scratch_), ...);
    }
    (std::make_index_sequence<endStage - 1>());
    evaluateStage<endStage>(rates, after_);
    double fifth = 0;
    double third = 0;
    for (std::size_t i = 0; i < size_; ++i) {
        const double scale = absoluteTolerance_ +
                             relativeTolerance_ * std::max(std::abs(before_[i]), std::abs(after_[i])) +
                             std::numeric_limits<double>::min();
        fifth += square(combination<dop853::fifthOrderError>(&slopes_[i], size_) / scale);
        third += square(combination<dop853::thirdOrderError>(&slopes_[i], size_) / scale);
    }
    return fifth == 0 ? 0
                      : piece_.length * fifth / std::sqrt((fifth + 0.01 * third) * static_cast<double>(size_));
}

/// The last two stages lie at one time, so their difference estimates the largest eigenvalue (Hairer and
/// Wanner). The method is stable while that times the step is below about 6.
void DormandPrince::watchStiffness(double tick) {
    double slopes = 0;
    double points = 0;
    for (std::size_t i = 0; i < size_ && piece_.length < tick; ++i) {
        slopes += square(slopes_[endStage * size_ + i] - slopes_[(endStage - 1) * size_ + i]);
        points += square(after_[i] - scratch_[i]);
    }
    if (points > 0 && square(piece_.length) * slopes > square(3) * points) {
        ++stiffSteps_;
        easySteps_ = 0;
    } else if (stiffSteps_ > 0 && ++easySteps_ == 6) {
        stiffSteps_ = 0;
    }
}

const Piece& DormandPrince::piece(RightSide& rates) {
    if (std::exchange(pieceIsReady_, true))
        return piece_;
    evaluateStage<endStage + 1>(rates, scratch_);
    evaluateStage<endStage + 2>(rates, scratch_);
    evaluateStage<endStage + 3>(rates, scratch_);
    for (std::size_t i = 0; i < size_; ++i) {
        piece_.setCubic(i, before_[i], after_[i], slopes_[i], slopes_[endStage * size_ + i]);
        double* higher = &piece_.terms[i * pieceWidth + 4];
        higher[0] = piece_.length * combination<dop853::interpolant[0]>(&slopes_[i], size_);
        higher[1] = piece_.length * combination<dop853::interpolant[1]>(&slopes_[i], size_);
        higher[2] = piece_.length * combination<dop853::interpolant[2]>(&slopes_[i], size_);
        higher[3] = piece_.length * combination<dop853::interpolant[3]>(&slopes_[i], size_);
    }
    return piece_;
}

void DormandPrince::keep(State& state) {
    state("end", end_);
    state("nextStep", nextStep_);
    state("stiffSteps", stiffSteps_);
    state("easySteps", easySteps_);
    state("piece", piece_);
    state("pieceIsReady", pieceIsReady_);
    state("before", before_);
    state("after", after_);
    state("slopes", slopes_);
}

} // namespace phasescape
