#include "core/gaze/scanpath.hpp"

namespace phasescape::gaze {

std::span<const Fixation> Scanpath::firstSeconds(double seconds) const {
    return {fixations.begin(), std::ranges::upper_bound(fixations, began + seconds, {}, &Fixation::start)};
}

Table tableOf(const Scanpath& path) {
    Table table = numericTable({"x", "y", "duration_ms"});
    for (const Fixation& fixation : path.fixations)
        table.addRow(fixation.x, fixation.y, inMilliseconds(fixation.duration));
    return table;
}

void Scanpath::keep(State& state) {
    state.records("fixations", fixations, &Fixation::x, &Fixation::y, &Fixation::start, &Fixation::duration);
    state("began", began);
    const auto isModest = [](const Fixation& one) {
        return std::abs(one.x) + std::abs(one.y) + std::abs(one.start) + std::abs(one.duration) < 1e9;
    };
    state.require(!state.isRestoring() || std::ranges::all_of(fixations, isModest), "fixations");
}

} // namespace phasescape::gaze
