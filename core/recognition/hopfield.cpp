#include "core/recognition/hopfield.hpp"

#include "core/base/random.hpp"
#include "core/recognition/competition.hpp"

#include <cmath>
#include <numeric>

namespace phasescape {

Spins spinsOf(const Raster& grey, std::uint64_t key) {
    std::vector<double> levels;
    for (const std::uint8_t level : grey.bytes)
        levels.push_back(level + random::uniform(key, levels.size()));
    Spins spins(levels.size(), -1);
    for (const std::size_t light : leadersOf(levels, levels.size() / 2))
        spins[light] = 1;
    return spins;
}

Spins randomSpins(std::size_t count, std::uint64_t key) {
    return flipped(Spins(count, 1), 0.5, key);
}

Spins flipped(Spins spins, double probability, std::uint64_t key) {
    for (std::size_t i = 0; i < spins.size(); ++i)
        spins[i] = static_cast<std::int8_t>(spins[i] * (random::uniform(key, i) < probability ? -1 : 1));
    return spins;
}

double overlapOf(const Spins& a, const Spins& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0) / static_cast<double>(a.size());
}

Pattern patternOf(const Spins& spins) {
    return normalised(Pattern(spins.begin(), spins.end()));
}

Adjoints adjointsOf(const std::vector<Spins>& patterns) {
    std::vector<Pattern> vectors;
    std::vector<std::size_t> classes;
    for (const Spins& pattern : patterns) {
        classes.push_back(vectors.size());
        vectors.push_back(patternOf(pattern));
    }
    return {vectors, classes, 0.01};
}

HopfieldNetwork::HopfieldNetwork(const std::vector<Spins>& patterns) : sums_(patterns.size()) {
    for (std::size_t i = 0; i < patterns.front().size(); ++i)
        for (const Spins& pattern : patterns)
            entries_.push_back(pattern[i] > 0 ? 1 : -1);
    setState(patterns.front());
}

void HopfieldNetwork::setState(Spins state) {
    state_ = std::move(state);
    std::ranges::fill(sums_, 0);
    for (std::size_t i = 0; i < state_.size(); ++i)
        for (std::size_t p = 0; p < sums_.size(); ++p)
            sums_[p] = static_cast<std::int16_t>(sums_[p] + state_[i] * entries_[i * sums_.size() + p]);
}

double HopfieldNetwork::energy() const {
    const auto neurons = static_cast<double>(state_.size());
    double total = 0;
    for (const double sum : sums_)
        total += sum * sum - neurons;
    return -total / (2 * neurons * neurons);
}

double HopfieldNetwork::supportOf(std::size_t neuron) const {
    const int input = std::inner_product(sums_.begin(), sums_.end(), &entries_[neuron * sums_.size()], 0);
    return (state_[neuron] * input - static_cast<int>(sums_.size())) / static_cast<double>(state_.size());
}

bool HopfieldNetwork::update(std::size_t neuron, double temperature, double chance) {
    const double support = supportOf(neuron);
    if (temperature > 0 ? chance >= 1 / (1 + std::exp(2 * support / temperature)) : support >= 0)
        return false;
    const int change = -2 * state_[neuron];
    state_[neuron] = static_cast<std::int8_t>(-state_[neuron]);
    const std::int16_t* own = &entries_[neuron * sums_.size()];
    for (std::size_t p = 0; p < sums_.size(); ++p)
        sums_[p] = static_cast<std::int16_t>(sums_[p] + change * own[p]);
    return true;
}

bool HopfieldNetwork::isAtRest() const {
    for (std::size_t neuron = 0; neuron < state_.size(); ++neuron)
        if (supportOf(neuron) < 0)
            return false;
    return true;
}

void HopfieldNetwork::settle() {
    for (bool changed = true; changed;) {
        changed = false;
        for (std::size_t neuron = 0; neuron < state_.size(); ++neuron)
            changed = update(neuron) || changed;
    }
}

Recall recallAt(double load, std::size_t neurons, std::size_t trials, std::uint64_t key) {
    std::vector<Spins> patterns;
    while (patterns.empty() || static_cast<double>(patterns.size()) + 0.5 < load * static_cast<double>(neurons))
        patterns.push_back(randomSpins(neurons, random::draw<std::uint64_t>(key, 2 * patterns.size())));
    HopfieldNetwork network(patterns);
    const Adjoints adjoints = adjointsOf(patterns);
    Recall recall;
    for (std::size_t trial = 0; trial < trials; ++trial) {
        const Spins& stored = patterns[trial % patterns.size()];
        const Spins cue = flipped(stored, 0.1, random::draw<std::uint64_t>(key, 2 * trial + 1));
        network.setState(cue);
        network.settle();
        recall.hopfield += overlapOf(network.state(), stored) / static_cast<double>(trials);
        if (const auto winner = Competition(shortened(adjoints.overlaps(patternOf(cue)))).settle())
            recall.synergetic += overlapOf(patterns[*winner], stored) / static_cast<double>(trials);
    }
    return recall;
}

} // namespace phasescape
