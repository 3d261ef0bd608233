#pragma once

#include "core/data/video.hpp"

/// Inputs that a model cannot work on. All of these throw `InputError`.
namespace phasescape {

/// If a side is under `shortest` pixels, or would be once the longer is reduced to 256.
void requireSize(const Picture& picture, int shortest = 16);
void requireTwoFrames(const Video& video);
[[noreturn]] void refuseAsBlank(const std::string& title);

} // namespace phasescape
