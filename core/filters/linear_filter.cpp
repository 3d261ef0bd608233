#include "core/filters/linear_filter.hpp"

#include <algorithm>
#include <numbers>

namespace phasescape {

LinearFilter LinearFilter::normalised() const {
    // A pole on the unit circle has no largest response, and is measured a little way from its peak.
    constexpr int points = 512;
    double peak = 0;
    for (int i = 0; i < points; ++i)
        peak = std::max(peak, std::abs(response((i + 0.5) / (2 * points))));
    if (poleRadius() < 1 - 1e-9) {
        // A sharp peak can lie between those points.
        peak = std::max({peak, std::abs(response(0)), std::abs(response(0.5))});
        for (const Section& section : sections_)
            peak = std::max(peak, std::abs(response(std::arg(section.pole) / (2 * std::numbers::pi))));
    }
    return LinearFilter(sections_, gain_ / peak);
}

std::complex<double> LinearFilter::response(double frequency) const {
    const std::complex<double> z = std::polar(1.0, 2 * std::numbers::pi * frequency);
    std::complex<double> product = gain_;
    for (const auto& [pole, zero] : sections_)
        product *= (z - zero) * (z - std::conj(zero)) / ((z - pole) * (z - std::conj(pole)));
    return product;
}

double LinearFilter::poleRadius() const {
    double radius = 0;
    for (const Section& section : sections_)
        radius = std::max(radius, std::abs(section.pole));
    return radius;
}

double LinearFilter::next(double input, Memory& memory) const {
    memory.resize(sections_.size());
    double x = gain_ * input;
    for (std::size_t k = 0; k < sections_.size(); ++k) {
        const auto& [pole, zero] = sections_[k];
        const auto [x1, x2, y1, y2] = memory[k];
        const double y =
            x - 2 * zero.real() * x1 + std::norm(zero) * x2 + 2 * pole.real() * y1 - std::norm(pole) * y2;
        memory[k] = {x, x1, y, y1};
        x = y;
    }
    return x;
}

std::vector<double> LinearFilter::apply(std::span<const double> input, double bound) const {
    std::vector<double> output;
    output.reserve(input.size());
    Memory memory;
    for (const double sample : input) {
        const double result = next(sample, memory);
        if (!(std::abs(result) <= bound))
            break;
        output.push_back(result);
    }
    return output;
}

} // namespace phasescape
