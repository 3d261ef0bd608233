#include "core/continuation/canard.hpp"

#include <algorithm>

namespace phasescape {

void explainChanges(Trace& trace, const std::vector<std::size_t>& changes) {
    std::vector<Trace::Sample>& samples = trace.samples;
    std::size_t after = 0;
    for (const std::size_t change : changes) {
        if (change <= after)
            continue;
        const double middle = trace.places[change].back();
        const auto offset = [&](std::size_t k) { return trace.places[k].back() - middle; };
        const auto isOutside = [&](std::size_t k) {
            return std::abs(offset(k)) > explosionWidth && samples[k].stability != 0;
        };
        std::size_t before = change;
        while (before > 0 && !isOutside(before))
            --before;
        for (after = change; after + 1 < samples.size() && !isOutside(after);)
            ++after;
        const std::span inside = std::span(samples).subspan(before + 1, after - before - 1);
        const bool turns = offset(before) * offset(after) > 0;
        const bool differs = samples[before].stability * samples[after].stability < 0;
        if (!isOutside(before) || !isOutside(after) || turns != differs) {
            trace.unexplained.push_back(samples[change].solution.parameter);
            continue;
        }
        const auto isLocatedFold = [middle](const Crossing& crossing) {
            return crossing.kind == BifurcationKind::CycleFold &&
                   std::abs(crossing.point.fraction() - middle) < explosionWidth;
        };
        if (turns && std::ranges::any_of(trace.crossings, isLocatedFold))
            continue;
        for (Trace::Sample& sample : inside)
            sample.stability = samples[&sample < &samples[change] ? before : after].stability;
        if (turns) {
            samples[change].stability = 0;
            trace.inferred.push_back({samples[change].solution, BifurcationKind::CycleFold});
        }
    }
}

} // namespace phasescape
