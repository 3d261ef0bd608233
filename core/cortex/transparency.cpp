#include "core/cortex/transparency.hpp"

#include <bit>
#include <numeric>

namespace phasescape::cortex {
namespace {

constexpr int fastest = VelocityBank::fastest;
constexpr int detectorCount = VelocityBank::side * VelocityBank::side;
constexpr int margin = 2 * fastest; ///< Two frames of the fastest motion.
constexpr int signColumns = 64;     ///< A row of signs is one word.
constexpr float latestShare = 0.2F;

int rightOf(int detector) {
    return detector % VelocityBank::side - fastest;
}
int downOf(int detector) {
    return detector / VelocityBank::side - fastest;
}

Sheet middleOf(const Sheet& frame) {
    const int width = std::min(frame.width, 160);
    const int height = std::min(frame.height, 160);
    const Sheet patch = tabulated(width, height, [&](int x, int y) {
        return frame.row(y + (frame.height - height) / 2)[x + (frame.width - width) / 2];
    });
    return mapped(std::minus(), patch, smoothed(patch, 3));
}

float meanProduct(const Sheet& later, const Sheet& earlier, int right, int down) {
    std::vector<float> sums(later.width - 2 * fastest);
    for (int y = fastest; y < later.height - fastest; ++y) {
        const float* a = later.row(y) + fastest;
        const float* b = earlier.row(y - down) + fastest - right;
        for (std::size_t x = 0; x < sums.size(); ++x)
            sums[x] += a[x] * b[x];
    }
    return std::accumulate(sums.begin(), sums.end(), 0.F) / static_cast<float>(later.cells.size());
}

/// The signs of the middle of a patch, a word for each row.
class Signs {
public:
    explicit Signs(const Sheet& patch)
        : columns_(std::min(signColumns, patch.width)), words_(std::min(signColumns, patch.height)) {
        const int left = (patch.width - columns_) / 2;
        const int top = (patch.height - static_cast<int>(words_.size())) / 2;
        for (int y = 0; y < std::ssize(words_); ++y)
            for (int x = 0; x < columns_; ++x)
                words_[y] |= std::uint64_t{patch.row(top + y)[left + x] > 0} << static_cast<unsigned>(x);
    }

    /// A row of the inner part, after the patch has moved so far.
    std::uint64_t moved(int y, int right, int down) const {
        return words_[y + margin - down] >> static_cast<unsigned>(margin - right) &
               ((std::uint64_t{1} << static_cast<unsigned>(columns_ - 2 * margin)) - 1);
    }
    int rows() const { return static_cast<int>(words_.size()) - 2 * margin; }
    int count() const { return rows() * (columns_ - 2 * margin); }

private:
    int columns_;
    std::vector<std::uint64_t> words_;
};

} // namespace

VelocityBank::VelocityBank(const Sheet& firstFrame)
    : energy_(side, side), pairs_(detectorCount, detectorCount) {
    patches_.fill(middleOf(firstFrame));
}

void VelocityBank::see(const Sheet& frame) {
    std::shift_right(patches_.begin(), patches_.end(), 1);
    patches_[0] = middleOf(frame);
    const float power =
        (meanProduct(patches_[0], patches_[0], 0, 0) + meanProduct(patches_[1], patches_[1], 0, 0)) / 2 + 1e-7F;
    const Signs now(patches_[0]);
    const Signs last(patches_[1]);
    const Signs before(patches_[2]);
    const auto follow = [](float& mean, float latest) { mean = flushed(mean + latestShare * (latest - mean)); };
    for (int u = 0; u < detectorCount; ++u) {
        follow(energy_.cells[u], meanProduct(patches_[0], patches_[1], rightOf(u), downOf(u)) / power);
        for (int v = 0; v < u; ++v) {
            // Only points that one velocity explains and the other does not are counted, and there must be
            // both kinds. A single motion, which would fit with any partner, then counts for nothing.
            std::array<int, 2> votes{};
            for (int y = 0; y < now.rows(); y += 2) {
                const std::uint64_t first = now.moved(y, 0, 0) ^ last.moved(y, rightOf(u), downOf(u));
                const std::uint64_t second = now.moved(y, 0, 0) ^ last.moved(y, rightOf(v), downOf(v));
                const std::uint64_t misfits = first ^ last.moved(y, rightOf(v), downOf(v)) ^
                                              before.moved(y, rightOf(u) + rightOf(v), downOf(u) + downOf(v));
                const auto votesOf = [misfits](std::uint64_t points) {
                    return std::popcount(points) - 2 * std::popcount(points & misfits);
                };
                votes[0] += votesOf(first & ~second);
                votes[1] += votesOf(second & ~first);
            }
            // Each kind is a quarter of the points, in every second row.
            follow(pairs_.row(u)[v],
                   8 * static_cast<float>(std::min(votes[0], votes[1])) / static_cast<float>(now.count()));
            pairs_.row(v)[u] = pairs_.row(u)[v];
        }
    }
}

Sheet VelocityBank::products() const {
    return tabulated(side, side, [this](int x, int y) {
        const float* partners = pairs_.row(y * side + x);
        return *std::max_element(partners, partners + detectorCount);
    });
}

void VelocityBank::keep(State& state) {
    state("patches", patches_);
    state("energy", energy_);
    state("pairs", pairs_);
}

std::vector<std::array<int, 2>> motionsIn(const Sheet& detectors) {
    std::vector<std::array<int, 2>> peaks;
    for (int u = 0; u < detectorCount; ++u) {
        bool isPeak = detectors.cells[u] > std::max(0.2F, detectors.highest() / 4);
        for (int v = 0; v < detectorCount; ++v)
            if (std::abs(rightOf(u) - rightOf(v)) <= 1 && std::abs(downOf(u) - downOf(v)) <= 1)
                isPeak = isPeak && detectors.cells[u] >= detectors.cells[v];
        if (isPeak)
            peaks.push_back({rightOf(u), downOf(u)});
    }
    return peaks;
}

} // namespace phasescape::cortex
