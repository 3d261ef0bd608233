#include "core/density/cells.hpp"

#include "core/base/error.hpp"

#include <numbers>

namespace phasescape {

CellGrid::CellGrid(const Situation& situation, std::size_t side) {
    const std::size_t states = situation.dynamics->size();
    if (states > 2 || situation.dynamics->system().options.method == Method::Map)
        throw InputError("landscapes and densities need differential equations in one or two variables");
    const std::size_t longestSide = states == 1 ? 4096 : 128;
    if (side < 2 || side > longestSide)
        throw InputError("this grid takes 2 to " + std::to_string(longestSide) + " cells a side, not " +
                         std::to_string(side));
    for (std::size_t axis = 0; axis < states; ++axis) {
        counts[axis] = side;
        ranges[axis] = situation.box[axis];
        if (!(ranges[axis].length() > 0 && std::isfinite(ranges[axis].length())))
            throw InputError("the range of " + situation.dynamics->system().states[axis].name +
                             " must be finite and not empty");
        wraps[axis] = situation.isAngle[axis] && std::abs(ranges[axis].length() - 2 * std::numbers::pi) < 0.01;
    }
}

std::array<double, 2> CellGrid::centre(std::size_t cell) const {
    const std::size_t row = cell / counts[0];
    return {ranges[0].from + (static_cast<double>(cell % counts[0]) + 0.5) * spacing(0),
            ranges[1].from + (static_cast<double>(row) + 0.5) * spacing(1)};
}

std::size_t CellGrid::cellOf(std::span<const double> state) const {
    std::array<std::size_t, 2> index{};
    for (std::size_t axis = 0; axis < state.size(); ++axis) {
        const double value = wraps[axis] ? ranges[axis].wrap(state[axis]) : state[axis];
        const double position = (value - ranges[axis].from) / spacing(axis);
        index[axis] = position > 0
                          ? static_cast<std::size_t>(std::min(position, static_cast<double>(counts[axis] - 1)))
                          : 0;
    }
    return index[1] * counts[0] + index[0];
}

std::optional<std::size_t> CellGrid::neighbour(std::size_t cell, const CellStep& step) const {
    std::array index{cell % counts[0], cell / counts[0]};
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto count = static_cast<long>(counts[axis]);
        const long place = static_cast<long>(index[axis]) + step[axis];
        if (!wraps[axis] && (place < 0 || place >= count))
            return std::nullopt;
        index[axis] = static_cast<std::size_t>((place % count + count) % count);
    }
    return index[1] * counts[0] + index[0];
}

} // namespace phasescape
