#pragma once

#include <stop_token>
#include <string>

namespace phasescape {

/// Bounds the work of one analysis. It counts arithmetic rather than time, so that results can be repeated.
class Budget {
public:
    explicit Budget(std::stop_token stop) : stop_(std::move(stop)) {}

    /// Books an estimate of the operations in a step. False if the step should not be taken.
    bool spend(std::size_t operations) {
        spent_ += static_cast<double>(operations);
        return !isSpent();
    }
    double spent() const { return spent_; }
    double left() const { return limit - spent_; }
    bool isSpent() const { return spent_ > limit || stop_.stop_requested(); }
    /// Why the work ended early, in words. Empty if it has not.
    std::string reason() const {
        return stop_.stop_requested() ? "it was cancelled" : spent_ > limit ? "the work budget ran out" : "";
    }
    const std::stop_token& stopToken() const { return stop_; }

private:
    static constexpr double limit = 1e10;

    std::stop_token stop_;
    double spent_ = 0;
};

} // namespace phasescape
