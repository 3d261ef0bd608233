#pragma once

#include "core/density/cells.hpp"

namespace phasescape {

/// A flow sampled on a grid.
struct GridDrift {
    /// Joins a cell to the next one along an axis, where the flow is defined all the way.
    struct Link {
        std::size_t from = 0;
        std::size_t to = 0;
        std::size_t axis = 0;
        double speed = 0; ///< The mean rate along it.

        CellStep step() const { return axis == 0 ? CellStep{1, 0} : CellStep{0, 1}; }
    };

    GridDrift(const Situation& situation, const CellGrid& grid);

    std::vector<bool> isDefined; ///< For each cell.
    std::vector<Link> links;
};

} // namespace phasescape
