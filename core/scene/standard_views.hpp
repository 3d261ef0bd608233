#pragma once

#include "core/data/view.hpp"

namespace phasescape {

inline const std::vector<std::string> viewKinds{"portrait", "landscape", "chart",
                                                "diagram",  "picture",   "sketch"};
/// For the relative widths of views and heights of rows.
inline constexpr Interval shares{0.1, 10};

/// For ranges and places.
inline constexpr Interval coordinates{-1e100, 1e100};

inline constexpr std::size_t mostViews = 40;

/// A view of this kind with its usual name, title, layers and camera.
View standardView(ViewKind kind, std::vector<std::string> axes = {});

} // namespace phasescape
