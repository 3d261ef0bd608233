#pragma once

#include "core/signals/embedding.hpp"
#include "core/signals/signal.hpp"

namespace phasescape {

/// A signal in delay coordinates, with the delay and dimension that it suggests or those that the user prefers.
class Reconstruction {
public:
    /// The parameters through which equations give `choose` its arguments.
    static constexpr std::string_view delayParameter = "embed_delay";
    static constexpr std::string_view dimensionParameter = "embed_dimension";

    /// Throws `InputError` for a signal that is too short or constant.
    explicit Reconstruction(Signal signal, const std::stop_token& stop = {});

    /// The delay is in samples. Both are rounded, and 0 asks for the suggestion.
    void choose(double delay, double dimension);

    const Signal& signal() const { return *signal_; }
    Interval extent() const { return extent_; }
    const EmbeddingAdvice& advice() const { return advice_; }
    std::size_t delay() const { return delay_; }
    std::size_t dimension() const { return dimension_; }

    /// The first coordinates of the point that ends at a sample, of this series or another like it. A `gap` if
    /// the series does not reach back so far.
    Point pointAt(std::span<const double> samples, std::size_t last, std::size_t axes) const;

    /// These two throw `InputError` if the signal is too short for what was chosen.
    Output marks(std::size_t axes) const;
    Table table() const;

    /// The evidence for the suggestions.
    Output informationMarks() const;
    Output neighbourMarks() const;

private:
    std::string summary() const;

    std::shared_ptr<const Signal> signal_; ///< Shared, since going back in a run keeps many copies.
    EmbeddingAdvice advice_;
    Interval extent_ = Interval::none();
    std::size_t delay_;
    std::size_t dimension_;
};

} // namespace phasescape
