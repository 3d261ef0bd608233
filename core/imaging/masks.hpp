#pragma once

#include "core/data/action.hpp"

namespace phasescape {

/// The cells of a grid that a stroke covers, and at least those that its middle passes through.
std::vector<std::size_t> cellsUnder(const action::Paint& stroke, int width, int height);
/// A mask with a stroke of the brush added to it, or taken from it.
SharedRaster painted(const Raster& mask, const action::Paint& stroke, bool adds);
/// A grey picture with a soft round patch turned upside down. Its place and radius are fractions of the
/// picture.
SharedRaster turnedAbout(const Raster& grey, double x, double y, double radius);

} // namespace phasescape
