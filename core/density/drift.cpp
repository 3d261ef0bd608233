#include "core/density/drift.hpp"

namespace phasescape {

GridDrift::GridDrift(const Situation& situation, const CellGrid& grid) {
    const Kernel& kernel = situation.dynamics->rates();
    const auto ratesAt = [&](const std::array<double, 2>& point) {
        std::array<double, 2> rates{};
        kernel(situation.uniforms, point, rates);
        return rates;
    };
    std::vector<std::array<double, 2>> central;
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        central.push_back(ratesAt(grid.centre(cell)));
        isDefined.push_back(std::isfinite(central[cell][0] + central[cell][1]));
    }
    for (std::size_t cell = 0; cell < grid.size(); ++cell)
        for (std::size_t axis = 0; axis < situation.dynamics->size(); ++axis) {
            Link link{.from = cell, .axis = axis};
            const std::optional<std::size_t> next = grid.neighbour(cell, link.step());
            if (!next)
                continue;
            link.to = *next;
            std::array<double, 2> middle = grid.centre(cell);
            middle[axis] += grid.spacing(axis) / 2;
            // Simpson's rule, which is exact for the cubic forces of most textbook potentials.
            link.speed = (central[cell][axis] + 4 * ratesAt(middle)[axis] + central[*next][axis]) / 6;
            if (isDefined[cell] && isDefined[*next] && std::isfinite(link.speed))
                links.push_back(link);
        }
}

} // namespace phasescape
