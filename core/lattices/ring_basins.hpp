#pragma once

#include "core/data/raster.hpp"

namespace phasescape {

/// Where every state of a small ring goes under an elementary rule. A state is a number, with the first cell as
/// its highest bit. A rule treats all rotations of a state alike, so only one of them is followed.
class RingBasins {
public:
    static constexpr unsigned mostCells = 22;

    struct Attractor {
        std::uint32_t state = 0; ///< The lowest on the cycle.
        std::uint32_t period = 0;
        std::uint32_t basin = 0; ///< The states that end on it, with its own.
        std::uint32_t longestTransient = 0;
    };
    /// An attractor, and how many different ones its rotations make.
    struct Family : Attractor {
        std::uint32_t copies = 0;
    };

    /// Throws `InputError` unless there are from 3 to `mostCells` cells.
    RingBasins(unsigned rule, unsigned cells);

    std::size_t states() const { return std::size_t{1} << cells_; }
    const std::vector<Family>& families() const { return families_; }
    /// Every copy in every family, the lowest state first.
    std::vector<Attractor> attractors() const;
    /// The number of states that have no predecessor.
    std::size_t unreachable() const { return unreachable_; }
    /// A grey picture of the cycle, with the trees of states that lead to it.
    Raster portrait(const Attractor& attractor, int side) const;

private:
    static constexpr std::uint32_t none = ~0U;
    /// A state with all its rotations. Those that are not on a cycle form trees.
    struct Necklace {
        std::uint32_t state = 0; ///< The lowest.
        std::uint32_t rotations = 0;
        std::uint32_t next = 0;
        std::uint32_t firstBranch = none;
        std::uint32_t nextBranch = none;
        std::uint32_t treeStates = 0; ///< In the tree of one of its states, without that one.
        std::uint32_t leaves = 0;
        std::uint32_t height = 0;
    };

    std::uint32_t rotated(std::uint32_t state, unsigned places) const;
    std::uint32_t successorOf(std::uint32_t state) const;
    std::uint32_t necklaceOf(std::uint32_t state) const;
    void listNecklaces();

    unsigned rule_;
    unsigned cells_;
    std::vector<Necklace> necklaces_; ///< The lowest first.
    std::vector<Family> families_;
    std::size_t unreachable_ = 0;
};

} // namespace phasescape
