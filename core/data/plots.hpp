#pragma once

#include "core/data/table.hpp"

#include <map>

namespace phasescape {

/// A column of numbers against the first, from one row on.
Curve curveOf(const Table& table, std::size_t column, int colour, std::string label, std::size_t firstRow = 0);
/// The axes grow to hold the curves.
Output chartOf(std::vector<Curve> curves, Axis across, Axis up);
/// Views smooth between the cells of a field. Each becomes a block of so many each way, which keeps them apart.
std::shared_ptr<const Field> inBlocks(const Field& field, int side);

/// What has been drawn since the model last changed. A picture that keeps its pointer is not uploaded again.
class Drawn {
public:
    template <class Draw>
    const Output& of(const std::string& layer, Draw draw) {
        const auto found = outputs_.find(layer);
        return found != outputs_.end() ? found->second : outputs_.emplace(layer, draw()).first->second;
    }
    void clear() { outputs_.clear(); }

private:
    std::map<std::string, Output> outputs_;
};

} // namespace phasescape
