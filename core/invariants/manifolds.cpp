#include "core/invariants/manifolds.hpp"

#include "core/invariants/angles.hpp"
#include "core/invariants/stability.hpp"
#include "core/invariants/tracer.hpp"

namespace phasescape {
namespace {

// Lengths are in sides of the box.
constexpr double firstOffset = 1e-5;
constexpr double spacing = 0.008;
constexpr double margin = 1;
constexpr double arrival = 1e-3;
constexpr std::size_t mostPoints = 3000;
constexpr std::size_t mostSteps = 1500;

using Curve = std::vector<Vector>;

Curve flowCurve(const VectorField& field, const std::vector<Equilibrium>& equilibria, const Vector& saddle,
                const Vector& first, bool stable) {
    Curve curve{saddle};
    Tracer tracer(field, first, stable ? -1 : 1, 1e-7);
    bool hasLeft = false;
    for (std::size_t step = 0; step < mostSteps && curve.size() < mostPoints && tracer.step(); ++step) {
        // A step of this accuracy can turn through a visible angle however short it is.
        const double length = field.length(moved(tracer.state(), -1, curve.back()));
        const int pieces = length < spacing / 8 ? 0 : 2 + static_cast<int>(std::min(length / spacing, 50.0));
        for (int piece = 1; piece <= pieces; ++piece)
            curve.push_back(tracer.within(static_cast<double>(piece) / pieces));
        const auto isReached = [&](const Equilibrium& other) {
            return field.distance(other.state, tracer.state()) < arrival;
        };
        if (!field.isNearBox(tracer.state(), margin) || (hasLeft && std::ranges::any_of(equilibria, isReached)))
            break;
        hasLeft = hasLeft || field.distance(saddle, tracer.state()) > 3 * arrival;
    }
    return curve;
}

/// Newton's method for the point near `guess` that the map takes to `target`.
std::optional<Vector> preimage(const VectorField& field, const Vector& target, Vector guess) {
    for (int iteration = 0; iteration < 12; ++iteration) {
        Vector miss = field.rates(guess);
        for (std::size_t i = 0; i < miss.size(); ++i)
            miss[i] = field.difference(i, miss[i], target[i]) / field.width(i);
        if (norm(miss) < 1e-11)
            return guess;
        const std::optional<Vector> step = solve(field.jacobian(guess), miss);
        if (!step)
            break;
        guess = field.displaced(std::move(guess), -1, *step);
    }
    return std::nullopt;
}

/// The curve grows as the image of its own earlier part. The map is applied twice, since a negative eigenvalue
/// swaps the two sides.
Curve mapCurve(const VectorField& field, const Vector& saddle, const Vector& first, bool stable) {
    Curve curve{saddle, first};
    std::optional<Vector> halfway = saddle;
    Vector lastHalfway = saddle;
    const auto image = [&](const Vector& point) -> std::optional<Vector> {
        if (!stable)
            return field.rates(field.rates(point));
        halfway = preimage(field, point, lastHalfway);
        return halfway ? preimage(field, *halfway, curve.back()) : std::nullopt;
    };
    double position = 1; // Of the point whose image ends the curve, counted in points.
    double advance = 0;
    for (std::size_t step = 0; step < 8 * mostSteps && curve.size() < mostPoints; ++step) {
        const double trial = std::min(position + advance, static_cast<double>(curve.size() - 1));
        const auto before = static_cast<std::size_t>(std::ceil(trial)) - 1;
        const std::optional<Vector> next = image(moved(curve[before], trial - static_cast<double>(before),
                                                       moved(curve[before + 1], -1, curve[before])));
        const double gap = next ? field.length(moved(*next, -1, curve.back())) : Interval::infinity;
        if (gap <= spacing) {
            curve.push_back(*next);
            lastHalfway = *halfway;
            position = trial;
            advance = std::clamp(advance * 0.8 * spacing / gap, 1e-6, 1.0);
            advance = step == 0 ? 1 : advance;
        } else {
            advance /= 2;
        }
        if (!(advance > 1e-9) || gap < 1e-9 || !field.isNearBox(curve.back(), margin))
            break;
    }
    return curve;
}

Series seriesOf(const Curve& curve) {
    Series series(curve[0].size());
    for (const Vector& point : curve)
        for (std::size_t i = 0; i < point.size(); ++i)
            series[i].push_back(point[i]);
    return series;
}

} // namespace

std::vector<Manifold> saddleManifolds(const Situation& situation, const std::vector<Equilibrium>& equilibria,
                                      const std::stop_token& stop) {
    const VectorField field(situation);
    std::vector<Manifold> manifolds;
    std::vector<Vector> done;
    for (const Equilibrium& saddle : equilibria) {
        const auto isCopy = [&](const Vector& other) { return field.distance(other, saddle.state) < 1e-8; };
        if (!saddle.isSaddle() || done.size() == mostSaddles || std::ranges::any_of(done, isCopy) ||
            stop.stop_requested())
            continue;
        done.push_back(saddle.state);
        for (const bool stable : {true, false}) {
            const auto belongs = [&](Complex value) { return (growth(value, field.isMap()) < 0) == stable; };
            if (std::ranges::count_if(saddle.eigenvalues, belongs) != 1)
                continue;
            const double eigenvalue = std::ranges::find_if(saddle.eigenvalues, belongs)->real();
            const Vector direction = nullVectors(field.jacobian(saddle.state).plusIdentity(-eigenvalue))[0];
            for (const double offset : {firstOffset, -firstOffset}) {
                const Vector first = field.displaced(saddle.state, offset, direction);
                const Curve curve = field.isMap() ? mapCurve(field, saddle.state, first, stable)
                                                  : flowCurve(field, equilibria, saddle.state, first, stable);
                for (Series& copy : copiesInBox(situation, seriesOf(curve)))
                    manifolds.push_back({stable, std::move(copy)});
            }
        }
    }
    return manifolds;
}

} // namespace phasescape
