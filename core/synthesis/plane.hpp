#pragma once

#include "core/cortex/sheet.hpp"

#include <span>

/// Models that explain a picture by making it again.
namespace phasescape::synthesis {

using cortex::resampled;
using cortex::smoothed;
using cortex::tabulated;
using cortex::transposed;
using cortex::workingSide;

/// Greys run from 0 to 255 here.
using Plane = cortex::Sheet;

inline Plane greysOf(const Raster& raster) {
    return cortex::luminanceOf(raster, 255);
}
Plane operator-(Plane left, const Plane& right);
/// Cell by cell.
Plane operator*(Plane left, const Plane& right);
double dot(std::span<const float> left, std::span<const float> right);
/// into += weight * from, over the length of `from`.
void addScaled(float* into, std::span<const float> from, float weight);

/// Rounds and saturates gain * value + offset.
SharedRaster rasterOf(const Plane& plane, double gain = 1, double offset = 0);

/// Beyond the border the plane is mirrored. The corner need not be a whole number.
Plane cropped(const Plane& plane, double left, double top, int width, int height);
/// Each cell takes the value found so far to its right and below it. The shifts may be on a coarser grid, and
/// are fractions of the width and of the height.
Plane warped(const Plane& plane, const Plane& right, const Plane& down);

/// Grey, shrunk if need be to the working side.
Plane workingPlane(const Raster& pixels);
/// The same, cut about its centre to multiples of `multiple`. Throws `InputError` if it is blank or too small.
Plane workingPlane(const Picture& picture, int shortest, int multiple = 1);

} // namespace phasescape::synthesis
