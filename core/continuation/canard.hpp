#pragma once

#include "core/continuation/trace.hpp"

namespace phasescape {

/// A branch of cycles that keeps within this fraction of the range is in a canard explosion.
inline constexpr double explosionWidth = 1e-4;

/// Accounts for the changes of stability, before these samples, that no crossing was found for. In an explosion
/// the multipliers are too large and too unsure to show one. The branch itself still shows a fold, if it comes
/// out on the side that it went in and with the other stability. What is left goes into `unexplained`.
void explainChanges(Trace& trace, const std::vector<std::size_t>& changes);

} // namespace phasescape
