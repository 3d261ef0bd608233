#include "core/lattices/ring_basins.hpp"

#include "core/base/error.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>
#include <utility>

namespace phasescape {
namespace {

/// Lines add their light, so that crowded branches are brighter.
void addLine(Raster& picture, std::complex<float> from, std::complex<float> to, int light) {
    const int steps =
        1 + static_cast<int>(std::max(std::abs((to - from).real()), std::abs((to - from).imag())));
    const std::complex<float> stride = (to - from) / static_cast<float>(steps);
    for (int i = 0; i < steps; ++i, from += stride) {
        std::uint8_t& pixel =
            picture.bytes[static_cast<int>(from.imag()) * picture.width + static_cast<int>(from.real())];
        pixel = static_cast<std::uint8_t>(std::min(255, std::max<int>(pixel, 90) + light));
    }
}

} // namespace

std::uint32_t RingBasins::rotated(std::uint32_t state, unsigned places) const {
    return (state << places | state >> (cells_ - places)) & ((1U << cells_) - 1);
}

/// All cells at once: each neighbourhood that the rule maps to 1 is a product of three shifted words.
std::uint32_t RingBasins::successorOf(std::uint32_t state) const {
    const std::uint32_t left = rotated(state, cells_ - 1);
    const std::uint32_t right = rotated(state, 1);
    std::uint32_t next = 0;
    for (unsigned pattern = 0; pattern < 8; ++pattern)
        next |= ((pattern & 4U) != 0 ? left : ~left) & ((pattern & 2U) != 0 ? state : ~state) &
                ((pattern & 1U) != 0 ? right : ~right) & (0 - (rule_ >> pattern & 1U));
    return next & ((1U << cells_) - 1);
}

std::uint32_t RingBasins::necklaceOf(std::uint32_t state) const {
    std::uint32_t lowest = state;
    for (unsigned places = 1; places < cells_; ++places)
        lowest = std::min(lowest, rotated(state, places));
    return static_cast<std::uint32_t>(std::ranges::lower_bound(necklaces_, lowest, {}, &Necklace::state) -
                                      necklaces_.begin());
}

/// After Fredricksen, Kessler and Maiorana: set the last cell that is 0, and repeat the part up to there.
void RingBasins::listNecklaces() {
    necklaces_.push_back({0, 1});
    for (std::uint32_t state = 0; state + 1 < states();) {
        const auto ones = static_cast<unsigned>(std::countr_one(state));
        const unsigned length = cells_ - ones;
        ++state;
        for (unsigned filled = length; filled < cells_; filled *= 2)
            state |= state >> filled;
        if (cells_ % length == 0)
            necklaces_.push_back({state, length});
    }
}

RingBasins::RingBasins(unsigned rule, unsigned cells) : rule_(rule), cells_(cells) {
    if (cells < 3 || cells > mostCells)
        throw InputError("basins are found for rings of 3 to " + std::to_string(mostCells) + " cells");
    listNecklaces();
    std::vector<std::uint32_t> arrivals(necklaces_.size());
    for (Necklace& necklace : necklaces_)
        ++arrivals[necklace.next = necklaceOf(successorOf(necklace.state))];

    // Stripping those that nothing leads to, again and again, leaves the cycles.
    std::vector<std::uint32_t> stripped;
    for (std::uint32_t i = 0; i < arrivals.size(); ++i)
        if (arrivals[i] == 0) {
            stripped.push_back(i);
            unreachable_ += necklaces_[i].rotations;
        }
    for (std::size_t i = 0; i < stripped.size(); ++i) {
        Necklace& branch = necklaces_[stripped[i]];
        Necklace& stem = necklaces_[branch.next];
        const std::uint32_t alike = branch.rotations / stem.rotations; // So many of its states lead to one.
        stem.treeStates += alike * (branch.treeStates + 1);
        stem.leaves += alike * std::max(branch.leaves, 1U);
        stem.height = std::max(stem.height, branch.height + 1);
        branch.nextBranch = std::exchange(stem.firstBranch, stripped[i]);
        if (--arrivals[branch.next] == 0)
            stripped.push_back(branch.next);
    }

    for (std::uint32_t first = 0; first < arrivals.size(); ++first) {
        if (arrivals[first] == 0)
            continue;
        // A cycle of states may go round its cycle of necklaces several times, turning as it does.
        Family family{{necklaces_[first].state}};
        std::uint32_t cyclic = 0;
        std::uint32_t state = family.state;
        for (std::uint32_t i = first; family.period == 0 || state != family.state; i = necklaces_[i].next) {
            cyclic += std::exchange(arrivals[i], 0) == 0 ? 0 : necklaces_[i].rotations;
            ++family.period;
            family.basin += necklaces_[i].treeStates + 1;
            family.longestTransient = std::max(family.longestTransient, necklaces_[i].height);
            state = successorOf(state);
        }
        family.copies = cyclic / std::max(family.period, 1U);
        families_.push_back(family);
    }
}

std::vector<RingBasins::Attractor> RingBasins::attractors() const {
    std::vector<Attractor> all;
    for (const Family& family : families_)
        for (unsigned places = 0; places < family.copies; ++places) {
            Attractor& copy = all.emplace_back(family);
            std::uint32_t state = copy.state = rotated(family.state, places);
            for (std::uint32_t step = 1; step < family.period; ++step)
                copy.state = std::min(copy.state, state = successorOf(state));
        }
    std::ranges::sort(all, {}, &Attractor::state);
    return all;
}

Raster RingBasins::portrait(const Attractor& attractor, int side) const {
    /// Each state gets a sector, as wide as its tree has leaves, within that of its successor.
    struct Twig {
        const Necklace* necklace;
        std::uint32_t sector; ///< Where it begins, in leaves.
        std::uint32_t depth;
        std::complex<float> place;
    };
    std::vector<Twig> twigs;
    std::uint32_t total = 0;
    for (std::uint32_t i = necklaceOf(attractor.state); twigs.size() < attractor.period;
         i = necklaces_[i].next) {
        twigs.push_back({&necklaces_[i], total, 0, {}});
        total += std::max(necklaces_[i].leaves, 1U);
    }
    const float half = static_cast<float>(side) / 2;
    const float inner = attractor.period == 1 ? 0 : attractor.period < 100 ? 0.2F : 0.45F;
    const auto locate = [&](Twig& twig) {
        const float out = std::sqrt(static_cast<float>(twig.depth) /
                                    static_cast<float>(std::max(attractor.longestTransient, 2U)));
        const float turn =
            (static_cast<float>(twig.sector) + static_cast<float>(std::max(twig.necklace->leaves, 1U)) / 2) /
            static_cast<float>(total);
        twig.place = std::complex(half, half) +
                     std::polar((half - 3) * std::lerp(inner, 1.0F, out), 2 * std::numbers::pi_v<float> * turn);
    };
    Raster picture{side, side, 1, std::vector<std::uint8_t>(static_cast<std::size_t>(side) * side)};
    std::ranges::for_each(twigs, locate);
    for (std::size_t i = 0; i < twigs.size(); ++i)
        addLine(picture, twigs[i].place, twigs[(i + 1) % twigs.size()].place, 255);
    while (!twigs.empty()) {
        const Twig stem = twigs.back();
        twigs.pop_back();
        std::uint32_t sector = stem.sector;
        for (std::uint32_t i = stem.necklace->firstBranch; i != none; i = necklaces_[i].nextBranch)
            for (std::uint32_t alike = necklaces_[i].rotations / stem.necklace->rotations; alike > 0; --alike) {
                locate(twigs.emplace_back(Twig{&necklaces_[i], sector, stem.depth + 1, {}}));
                addLine(picture, twigs.back().place, stem.place, attractor.basin > 3000 ? 4 : 25);
                sector += std::max(necklaces_[i].leaves, 1U);
            }
    }
    return picture;
}

} // namespace phasescape
