#include "core/density/evolution.hpp"

#include "core/base/error.hpp"
#include "core/density/reduction.hpp"

#include <numeric>

namespace phasescape {

DensityEvolution::DensityEvolution(const Situation& situation, const CellGrid& grid, NoiseIntensity noise)
    : chain_(std::make_shared<HoppingChain>(situation, grid, noise)), density_(grid.size()) {
    density_[grid.cellOf(situation.start)] = 1 / grid.cellArea();
}

void DensityEvolution::setParameters(const Situation& situation, NoiseIntensity noise) {
    chain_ = std::make_shared<HoppingChain>(situation, grid(), noise);
    reduction_.reset();
}

void DensityEvolution::setDensity(std::vector<double> weights) {
    const double mass = std::accumulate(weights.begin(), weights.end(), 0.0) * grid().cellArea();
    if (weights.size() != density_.size() || !(mass > 0 && std::isfinite(mass)) ||
        std::ranges::min(weights) < 0)
        throw InputError("a density needs a finite weight for each of its " + std::to_string(density_.size()) +
                         " cells, none negative and not all 0");
    if (std::abs(mass - 1) > 1e-9) // A saved density comes back to the last bit.
        for (double& weight : weights)
            weight /= mass;
    density_ = std::move(weights);
}

void DensityEvolution::advance(double step, std::size_t count) {
    if (!(step >= 0 && std::isfinite(step)))
        throw InputError("a density can only move forward in time, by a finite step");
    if (step == 0)
        return;
    // An implicit step ends at the steady state of a chain that leaks at the rate 1 / step and is fed the old
    // density at that rate.
    if (!reduction_ || step != step_)
        reduction_ = std::make_shared<ChainReduction<double>>(*chain_, std::vector(density_.size(), 1 / step));
    step_ = step;
    for (std::size_t i = 0; i < count; ++i) {
        for (double& value : density_)
            value /= step;
        density_ = reduction_->steadyAmounts(density_);
    }
}

const CellGrid& DensityEvolution::grid() const {
    return chain_->grid;
}

} // namespace phasescape
