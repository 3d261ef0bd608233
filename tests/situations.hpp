#pragma once

#include "core/solvers/situation.hpp"

namespace phasescape {

inline Situation situationOf(const std::string& equations, std::vector<Interval> box = {},
                             std::vector<bool> isAngle = {}) {
    const auto dynamics = std::make_shared<const Dynamics>(parseSystem({equations}));
    isAngle.resize(dynamics->size());
    return {dynamics, dynamics->system().uniforms(), dynamics->system().initialState(), std::move(box),
            std::move(isAngle)};
}

inline Situation with(Situation situation, std::size_t parameter, double value) {
    situation.uniforms[System::parameterSlot(parameter)] = value;
    return situation;
}

} // namespace phasescape
