#include "core/synthesis/stimuli.hpp"

#include "core/base/random.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace phasescape::synthesis {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

double squared(double x, double y) {
    return x * x + y * y;
}

/// A plane wave of height 1, with so many cycles across the picture and a random direction and phase.
Plane waveOf(double cycles, std::uint64_t key) {
    constexpr int side = 32;
    const double direction = fullTurn * random::uniform(key, 0);
    return tabulated(side, side, [&](int x, int y) {
        return std::sin(fullTurn * (cycles * (x * std::cos(direction) + y * std::sin(direction)) / side +
                                    random::uniform(key, 1)));
    });
}

} // namespace

Plane withRings(Plane picture, double radius) {
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x)
            if (const double square = squared(x - picture.width / 2.0, y - picture.height / 2.0);
                square < radius * radius)
                picture(x, y) = static_cast<float>(128 + 90 * std::cos(square / workingSide * 1.5));
    return picture;
}

Plane shadedShapes(double radius, double contrast) {
    return tabulated(workingSide, workingSide, [&](int x, int y) {
        const double ground = 80 + 0.3 * x;
        if (std::max(std::abs(0.94 * (x - 184) + 0.34 * (y - 182)),
                     std::abs(0.94 * (y - 182) - 0.34 * (x - 184))) < 42)
            return ground - contrast;
        const double inward = 1 - squared(x - 100, y - 100) / (radius * radius);
        return inward > 0 ? ground + contrast + 25 * inward : ground;
    });
}

Plane randomDots(std::uint64_t key) {
    return tabulated(workingSide, workingSide, [key](int x, int y) {
        return 20 + 215 * random::uniform(key, y / 2 * workingSide + x / 2);
    });
}

Plane fallenDiscs(std::uint64_t key) {
    Plane plane(workingSide, workingSide, 128);
    for (std::uint64_t disc = 0; disc < 300; ++disc) {
        const auto chance = [&](std::uint64_t use) { return random::uniform(key, 4 * disc + use); };
        const auto centreX = static_cast<int>(workingSide * chance(0));
        const auto centreY = static_cast<int>(workingSide * chance(1));
        const auto radius = static_cast<int>(5 + 26 * chance(2) * chance(2));
        const auto grey = static_cast<float>(30 + 195 * chance(3));
        for (int y = std::max(0, centreY - radius); y < std::min(workingSide, centreY + radius); ++y)
            for (int x = std::max(0, centreX - radius); x < std::min(workingSide, centreX + radius); ++x)
                if (squared(x - centreX, y - centreY) < radius * radius)
                    plane(x, y) = grey;
    }
    return smoothed(plane, 0.8);
}

Plane discOverFloor(int width, int height, double radius, double depth) {
    return tabulated(width, height, [&](int x, int y) {
        const bool isOnDisc = squared(x - width / 2.0, y - height / 2.0) < radius * radius;
        return std::lrint(isOnDisc ? depth : depth / 2 * (1.0 * y / height - 0.5));
    });
}

Plane rippled(const Plane& picture, double amount, std::uint64_t key) {
    const auto shifts = [&](std::uint64_t axis) {
        const Plane wave = waveOf(0.7, random::draw(key, axis));
        return wave * Plane(wave.width, wave.height, static_cast<float>(amount));
    };
    return warped(picture, shifts(0), shifts(1));
}

Plane unevenlyLit(Plane picture, double amount, std::uint64_t key) {
    picture.add(resampled(waveOf(0.9, key), picture.width, picture.height), amount);
    return picture;
}

} // namespace phasescape::synthesis
