#include "core/lattices/ising.hpp"

#include "core/base/random.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace phasescape::ising {

void sweep(Cells& spins, std::size_t side, double temperature, double field, std::uint64_t key) {
    // Chances are in 65,536ths, so that one random number serves four spins. Each sweep rounds them up or down
    // at random, which keeps the rare flips of a cold lattice at their true rate.
    std::array<std::uint32_t, 5> chances{};
    for (std::size_t up = 0; up < chances.size(); ++up) {
        const double pull = 2.0 * static_cast<double>(up) - 4 + field;
        chances[up] = static_cast<std::uint32_t>(65536 / (1 + std::exp(-2 * pull / temperature)) +
                                                 random::uniform(random::mix(key), up));
    }
    Cells sums(side);
    std::uint8_t* around = sums.data();
    std::uint64_t draws = 0;
    for (std::size_t pass = 0; pass < 2 * side; ++pass) {
        const std::size_t row = pass % side;
        std::uint8_t* here = &spins[row * side];
        const std::uint8_t* above = &spins[(row + side - 1) % side * side];
        const std::uint8_t* below = &spins[(row + 1) % side * side];
        for (std::size_t i = 1; i + 1 < side; ++i)
            around[i] = above[i] + below[i] + here[i - 1] + here[i + 1];
        around[0] = above[0] + below[0] + here[side - 1] + here[1];
        around[side - 1] = above[side - 1] + below[side - 1] + here[side - 2] + here[0];
        for (std::size_t first = (row + pass / side) % 2; first < side; first += 8) {
            std::uint64_t bits = random::draw(key, draws++);
            for (std::size_t i = 0; i < 8; i += 2, bits >>= 16U)
                here[first + i] = (bits & 0xffffU) < chances[around[first + i]] ? 1 : 0;
        }
    }
}

double bondEnergy(const Cells& spins, std::size_t side) {
    double broken = 0;
    for (std::size_t row = 0; row < side; ++row) {
        const std::uint8_t* here = &spins[row * side];
        const std::uint8_t* below = &spins[(row + 1) % side * side];
        auto count = static_cast<std::uint16_t>((here[0] ^ here[side - 1]) + (here[0] ^ below[0]));
        for (std::size_t i = 1; i < side; ++i)
            count += static_cast<std::uint8_t>((here[i] ^ here[i - 1]) + (here[i] ^ below[i]));
        broken += count;
    }
    return 2 * broken / static_cast<double>(spins.size()) - 2;
}

double criticalTemperature() {
    return 2 / std::log(1 + std::numbers::sqrt2);
}

double spontaneousMagnetisation(double temperature) {
    return temperature < criticalTemperature() ? std::pow(1 - std::pow(std::sinh(2 / temperature), -4), 0.125)
                                               : 0;
}

} // namespace phasescape::ising
