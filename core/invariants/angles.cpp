#include "core/invariants/angles.hpp"

namespace phasescape {
namespace {

constexpr double mostTurns = 30;
constexpr std::size_t mostCopies = 200;

} // namespace

bool repeatsEachTurn(const VectorField& field, std::size_t state) {
    bool depends = false;
    for (std::size_t sample = 0; sample < 6 && !field.isMap(); ++sample) {
        Vector point = field.scattered(sample);
        const auto ratesAt = [&](double angle) {
            point[state] = angle;
            return field.rates(point);
        };
        const double angle = 1.1 * static_cast<double>(sample) - 5.9;
        const Vector rates = ratesAt(angle);
        const double change = norm(moved(ratesAt(angle + 2), -1, rates));
        if (!(norm(moved(ratesAt(angle + fullTurn), -1, rates)) <= 1e-10 * change))
            return false;
        depends = depends || change > 0;
    }
    return depends;
}

std::vector<Series> copiesInBox(const Situation& situation, Series curve) {
    std::vector<Series> copies{std::move(curve)};
    for (std::size_t i = 0; i < situation.isAngle.size(); ++i) {
        if (!situation.isAngle[i])
            continue;
        const Interval range = situation.box[i];
        std::vector<Series> shifted;
        for (const Series& copy : copies) {
            const auto [low, high] = std::ranges::minmax(copy[i]);
            const double first = std::max(-mostTurns, std::ceil((range.from - high) / fullTurn));
            const double last = std::min(mostTurns, std::floor((range.to - low) / fullTurn));
            if (first > last)
                continue;
            for (auto turns = static_cast<int>(first); turns <= last && shifted.size() < mostCopies; ++turns) {
                shifted.push_back(copy);
                for (double& angle : shifted.back()[i])
                    angle += turns * fullTurn;
            }
        }
        copies = std::move(shifted);
    }
    return copies;
}

} // namespace phasescape
