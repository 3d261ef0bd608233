#include "core/lattices/neural_field.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace phasescape {

NeuralField::NeuralField(Torus torus, double length, double step)
    : torus_(torus), spacing_(length / torus.width), step_(step), potential_(torus.size()),
      fatigue_(torus.size()) {}

void NeuralField::tune(const Parameters& parameters) {
    if (parameters.speed != parameters_.speed || parameters.inhibition != parameters_.inhibition)
        spectra_.rings.clear();
    parameters_ = parameters;
}

NeuralField::Planes NeuralField::delayRings() const {
    // The input is that of the middle of the step. For the nearest cells this means extrapolating.
    const auto lagAt = [this](double distance) {
        return std::min(std::min(distance, reach) / (parameters_.speed * step_) - 0.5, longestDelay - 1e-9);
    };
    Planes rings(static_cast<std::size_t>(std::max(0.0, lagAt(reach))) + 2, std::vector<float>(torus_.size()));
    const double b = parameters_.inhibition;
    for (int row = 0; row < torus_.height; ++row)
        for (int column = 0; column < torus_.width; ++column) {
            const double x = std::min(column, torus_.width - column);
            const double y = std::min(row, torus_.height - row);
            const double r = spacing_ * std::sqrt(x * x + y * y);
            // In either dimension, excitation and inhibition balance at b = 1.
            const double kernel =
                std::exp(-r) * (torus_.height == 1 ? 1 - b * r : (2 - b * r) * spacing_ * std::numbers::inv_pi);
            // On a ring, a plain sum would overrate the kernel's cusp (Euler and Maclaurin).
            const double cusp = torus_.height == 1 && column == 0 ? (1 + b) * spacing_ / 6 : 0;
            const double weight = (kernel - cusp) * spacing_ / 255;
            const std::size_t cell = static_cast<std::size_t>(row) * torus_.width + column;
            const auto ring = static_cast<std::size_t>(std::max(0.0, lagAt(r)));
            const double late = lagAt(r) - static_cast<double>(ring);
            rings[ring][cell] = static_cast<float>((1 - late) * weight);
            rings[ring + 1][cell] = static_cast<float>(late * weight);
        }
    for (std::vector<float>& ring : rings)
        ring = torus_.multiplierOf(ring);
    return rings;
}

void NeuralField::recordFiring() {
    const std::size_t width = torus_.width;
    const std::size_t height = torus_.height;
    firing_.resize(std::min(firing_.size(), (spectra_.rings.size() - 1) * torus_.size()));
    firing_.insert(firing_.begin(), torus_.size(), 0);
    const auto threshold = static_cast<float>(parameters_.threshold);
    std::vector<float> padded(width + 2);
    const float* here = padded.data();
    for (std::size_t row = 0; row < height; ++row) {
        std::copy_n(&potential_[row * width], width, &padded[1]);
        padded[0] = padded[width];
        padded[width + 1] = padded[1];
        const float* above = &potential_[(row + height - 1) % height * width];
        const float* below = &potential_[(row + 1) % height * width];
        std::uint8_t* shares = &firing_[row * width];
        for (std::size_t i = 0; i < width; ++i) {
            const float across = here[i + 2] - here[i];
            const float down = below[i] - above[i];
            const float slope = std::sqrt(across * across + down * down + 1e-12F) / 2;
            const float share = 128 + 255 * (here[i + 1] - threshold) / slope;
            shares[i] = static_cast<std::uint8_t>(std::min(std::max(0.0F, share), 255.0F));
        }
    }
}

std::vector<float> NeuralField::spectrumOfFiring(std::size_t age) const {
    const std::uint8_t* first = &firing_[age * torus_.size()];
    std::vector<float> spectrum(first, first + torus_.size());
    torus_.transform(spectrum, spectrum);
    return spectrum;
}

void NeuralField::step() {
    if (spectra_.rings.empty())
        spectra_.rings = delayRings();
    recordFiring();
    const std::size_t cells = torus_.size();
    const std::size_t known = firing_.size() / cells;
    spectra_.steps.push_front(spectrumOfFiring(0));
    while (spectra_.steps.size() < known)
        spectra_.steps.push_back(spectrumOfFiring(spectra_.steps.size()));
    spectra_.steps.resize(known);

    std::vector<float> input(cells);
    for (std::size_t lag = 0; lag < spectra_.rings.size(); ++lag) {
        const float* ring = spectra_.rings[lag].data();
        const float* past = spectra_.steps[std::min(lag, known - 1)].data();
        for (std::size_t i = 0; i < cells; ++i)
            input[i] += ring[i] * past[i];
    }
    torus_.invert(input, input);

    const auto pace = static_cast<float>(-std::expm1(-step_));
    const auto slowPace = static_cast<float>(-std::expm1(-step_ / parameters_.recovery));
    const auto adaptation = static_cast<float>(parameters_.adaptation);
    constexpr float trace = 1e-20F; // Keeps a silent field clear of subnormal numbers, which are slow.
    for (std::size_t i = 0; i < cells; ++i) {
        potential_[i] += pace * (input[i] + trace - adaptation * fatigue_[i] - potential_[i]);
        fatigue_[i] += slowPace * (potential_[i] - fatigue_[i]);
    }
}

void NeuralField::keep(State& state) {
    state("potential", potential_);
    state("fatigue", fatigue_);
    state.growing("firing", firing_);
    const auto isModest = [](float value) { return std::abs(value) < 1e3F; };
    state.require(std::ranges::all_of(potential_, isModest) && std::ranges::all_of(fatigue_, isModest),
                  "potential");
    state.require(firing_.size() % torus_.size() == 0, "firing");
    if (state.isRestoring())
        spectra_.steps.clear();
}

double NeuralField::shareActive() const {
    const auto isActive = [threshold = static_cast<float>(parameters_.threshold)](float u) {
        return u > threshold;
    };
    return static_cast<double>(std::ranges::count_if(potential_, isActive)) /
           static_cast<double>(torus_.size());
}

std::vector<double> NeuralField::bumpWidths() const {
    const auto excess = [this](int i) { return potential_[i % torus_.width] - parameters_.threshold; };
    std::vector<double> widths;
    double rise = -1;
    // The second lap only closes a bump that lies across the seam.
    for (int i = 0; i < torus_.width || rise >= 0; ++i) {
        const double before = excess(i);
        const double after = excess(i + 1);
        if (before <= 0 && after > 0) {
            rise = i + before / (before - after);
        } else if (before > 0 && after <= 0 && rise >= 0) {
            widths.push_back((i + before / (before - after) - rise) * spacing_);
            rise = -1;
        }
    }
    return widths;
}

double NeuralField::edgeLevel(double width) const {
    const double b = parameters_.inhibition;
    return (b * width * std::exp(-width) - (1 - b) * std::expm1(-width)) / (1 + parameters_.adaptation);
}

} // namespace phasescape
