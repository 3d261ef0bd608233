#pragma once

#include "core/solvers/situation.hpp"

#include <complex>
#include <stop_token>

namespace phasescape {

/// A rest state of a flow, or a fixed point of a map.
struct Equilibrium {
    enum class Kind {
        Node,
        Focus,
        Saddle,
        SaddleFocus,
        NonHyperbolic, ///< The eigenvalues do not decide its stability.
        NonIsolated,   ///< One of a row of samples from a curve or a region of equilibria.
        NonSmooth,     ///< There is no Jacobian here, and so there are no eigenvalues.
    };

    std::vector<double> state;
    std::vector<std::complex<double>> eigenvalues; ///< The least stable first.
    Kind kind = Kind::Node;
    bool stable = false; ///< Whether it is known to attract all that is near it.

    bool isHyperbolic() const { return kind < Kind::NonHyperbolic; }
    bool isSaddle() const { return kind == Kind::Saddle || kind == Kind::SaddleFocus; }
    /// In words: "stable focus", "saddle", "non-hyperbolic" and so on.
    std::string name() const;
};

inline constexpr std::size_t mostStatesForEquilibria = 100;
/// The search ends with so many.
inline constexpr std::size_t mostEquilibria = 2000;

/// The equilibria in the box, ordered by state, with every copy of an angle. One or two states are searched on
/// a grid, and more from scattered starts. A system that mentions the time has none. Throws `InputError` past
/// `mostStatesForEquilibria`.
std::vector<Equilibrium> findEquilibria(const Situation& situation, const std::stop_token& stop = {});

} // namespace phasescape
