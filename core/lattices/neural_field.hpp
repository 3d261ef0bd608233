#pragma once

#include "core/base/state.hpp"
#include "core/lattices/fourier.hpp"

#include <deque>

namespace phasescape {

/// Amari's field on a ring or a torus, with a finite signal speed and linear adaptation:
///
///     u' = -u - a q + integral of w(r) step(u(y, t - r/v) - h) dy        T q' = u - q
///
/// The kernel is cut into rings of equal delay, each of which is one product with a past spectrum of the firing
/// (Hutt and Rougier). A cell fires in proportion to its part above the threshold, so the grid pins no edges.
class NeuralField {
public:
    struct Parameters {
        double threshold = 0.2;
        double inhibition = 1;
        double speed = 1e9;
        double adaptation = 0;
        double recovery = 5; ///< The time T.
    };
    /// A signal that would take more steps than this, or go further than `reach`, arrives early.
    static constexpr std::size_t longestDelay = 45;
    static constexpr double reach = 9;

    NeuralField() = default;
    /// `length` is the way round the torus, along a row.
    NeuralField(Torus torus, double length, double step);

    void tune(const Parameters& parameters);
    void step();
    void keep(State& state);

    std::vector<float>& potential() { return potential_; }
    const std::vector<float>& potential() const { return potential_; }
    std::vector<float>& fatigue() { return fatigue_; }
    const std::vector<float>& fatigue() const { return fatigue_; }
    double shareActive() const;
    /// Of each stretch of the first row that is above the threshold.
    std::vector<double> bumpWidths() const;
    /// On a ring, the potential at which the edge of a lone bump of this width rests.
    double edgeLevel(double width) const;

private:
    using Planes = std::vector<std::vector<float>>;
    /// They can fill tens of megabytes, so a copy starts without them and works them out again.
    struct Spectra {
        Planes rings;
        std::deque<std::vector<float>> steps; ///< Of the firing.

        Spectra() = default;
        Spectra(const Spectra& /*other*/) {}
        Spectra& operator=(const Spectra& /*other*/) {
            rings.clear();
            steps.clear();
            return *this;
        }
    };

    Planes delayRings() const;
    void recordFiring();
    std::vector<float> spectrumOfFiring(std::size_t age) const;

    Torus torus_;
    double spacing_ = 1;
    double step_ = 1;
    Parameters parameters_;
    std::vector<float> potential_;
    std::vector<float> fatigue_;
    std::vector<std::uint8_t> firing_; ///< From 0 to 255 for each cell in each recent step, the latest first.
    Spectra spectra_;
};

} // namespace phasescape
