#include "core/invariants/equilibria.hpp"

#include "core/base/error.hpp"
#include "core/invariants/grid.hpp"
#include "core/invariants/stability.hpp"
#include "core/invariants/tracer.hpp"

namespace phasescape {
namespace {

using Kind = Equilibrium::Kind;

constexpr double edgeMargin = 1e-9;

/// Within this distance of an equilibrium, another root is taken to be the same one.
double reach(const Equilibrium& equilibrium) {
    switch (equilibrium.kind) {
    case Kind::NonIsolated: return 0.03;
    case Kind::NonHyperbolic: return 1e-4;
    default: return 1e-7;
    }
}

/// Whether a component comes as near to zero at the corners of a cell as it varies between them. This also
/// catches a zero that is touched but not crossed, and one beside an undefined region.
bool mayVanish(const Grid& grid, std::size_t state, std::size_t node, std::span<const std::size_t> corners) {
    Interval values = Interval::none();
    bool partlyUndefined = false;
    for (const std::size_t corner : corners) {
        const double value = grid.motion(state, node + corner);
        values.include(value);
        partlyUndefined = partlyUndefined || !std::isfinite(value);
    }
    return values.length() >= 0 &&
           (partlyUndefined || (values.from <= values.length() / 2 && values.to >= -values.length() / 2));
}

std::vector<Vector> gridStarts(const VectorField& field) {
    const bool planar = field.size() == 2;
    const std::size_t side = planar ? 80 : 2048;
    using Indices = std::vector<std::size_t>;
    const Grid grid(field, planar ? Indices{0, 1} : Indices{0}, side);
    const Indices corners = planar ? Indices{0, 1, side, side + 1} : Indices{0, 1};
    std::vector<bool> taken(grid.nodeCount());
    std::vector<Vector> starts;
    for (std::size_t node = 0; node + corners.back() < grid.nodeCount(); ++node) {
        if (!mayVanish(grid, 0, node, corners) || (planar && !mayVanish(grid, 1, node, corners)) ||
            node % side == side - 1)
            continue;
        for (const std::size_t corner : corners)
            if (!taken[node + corner]) {
                taken[node + corner] = true;
                starts.push_back(grid.point(node + corner));
            }
    }
    return starts;
}

/// Scattered ones, and some along the run from the start, which nears a stable equilibrium however thin the
/// box.
std::vector<Vector> scatteredStarts(const VectorField& field) {
    const std::size_t count = std::clamp<std::size_t>(4000 / field.size() / field.size(), 12, 200);
    std::vector<Vector> starts;
    for (std::size_t k = 0; k < count; ++k)
        starts.push_back(k % 2 == 0 ? field.scattered(k) : field.scatteredWithZeros(k));
    Tracer tracer(field, field.situation().start, 1, 1e-4);
    for (int step = 1; !field.isMap() && step <= 200 && tracer.step(); ++step)
        if (step % 50 == 0)
            starts.push_back(tracer.state());
    return starts;
}

std::vector<Equilibrium> copiesInBox(const VectorField& field, std::vector<Equilibrium> found) {
    for (std::size_t i = 0; i < field.size(); ++i) {
        if (!field.isAngle(i))
            continue;
        const Interval range = field.situation().box[i];
        const double from = range.at(-edgeMargin);
        std::vector<Equilibrium> copies;
        for (Equilibrium& copy : found)
            for (copy.state[i] = Interval{from, from + fullTurn}.wrap(copy.state[i]);
                 copy.state[i] <= range.at(1 + edgeMargin) && copies.size() < mostEquilibria;
                 copy.state[i] += fullTurn)
                copies.push_back(copy);
        found = std::move(copies);
    }
    return found;
}

class Search {
public:
    Search(const VectorField& field, std::stop_token stop)
        : field_(field), roots_(field), stop_(std::move(stop)) {}

    void tryFrom(const Vector& start) {
        if (stop_.stop_requested() || found_.size() == mostEquilibria)
            return;
        const std::optional<Vector> root = roots_.from(start);
        if (root && field_.isNearBox(*root, edgeMargin) &&
            std::ranges::none_of(found_, [&](const Equilibrium& known) {
                return field_.distance(known.state, *root) < reach(known);
            }))
            found_.push_back(classify(field_, roots_, *root));
    }

    /// Starts from outside reach only the outer members of a tight cluster, as just after a pitchfork.
    void tryBetweenNeighbours() {
        const std::size_t count = std::min<std::size_t>(found_.size(), 100);
        for (std::size_t a = 0; a < count; ++a)
            for (std::size_t b = 0; b < a; ++b)
                if (field_.distance(found_[a].state, found_[b].state) < 0.05)
                    tryFrom(moved(found_[a].state, 0.5, moved(found_[b].state, -1, found_[a].state)));
    }

    const std::vector<Equilibrium>& found() const { return found_; }

private:
    const VectorField& field_;
    RootFinder roots_;
    std::stop_token stop_;
    std::vector<Equilibrium> found_;
};

} // namespace

std::string Equilibrium::name() const {
    const std::string stability = stable ? "stable " : "unstable ";
    switch (kind) {
    case Kind::Node: return stability + "node";
    case Kind::Focus: return stability + "focus";
    case Kind::Saddle: return "saddle";
    case Kind::SaddleFocus: return "saddle-focus";
    case Kind::NonHyperbolic: return "non-hyperbolic";
    case Kind::NonIsolated: return "non-isolated";
    default: return "non-smooth";
    }
}

std::vector<Equilibrium> findEquilibria(const Situation& situation, const std::stop_token& stop) {
    const std::size_t size = situation.dynamics->size();
    if (size > mostStatesForEquilibria)
        throw InputError("equilibria are found for at most " + std::to_string(mostStatesForEquilibria) +
                         " states, and this system has " + std::to_string(size));
    if (size == 0 || !situation.dynamics->isAutonomous())
        return {};
    const VectorField field(situation);
    Search search(field, stop);
    search.tryFrom(Vector(size));
    for (const Vector& start : size <= 2 ? gridStarts(field) : scatteredStarts(field))
        search.tryFrom(start);
    search.tryFrom(situation.start);
    search.tryBetweenNeighbours();
    std::vector<Equilibrium> found = copiesInBox(field, search.found());
    // Rounded, so that noise in one state does not decide the order of points that differ in the next.
    std::ranges::stable_sort(found, {}, [&](const Equilibrium& equilibrium) {
        Vector key = equilibrium.state;
        for (std::size_t i = 0; i < size; ++i)
            key[i] = std::round(1e8 * key[i] / field.width(i));
        return key;
    });
    return found;
}

} // namespace phasescape
