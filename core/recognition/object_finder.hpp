#pragma once

#include "core/data/raster.hpp"

namespace phasescape {

/// An object without its background.
struct Cutout {
    SharedRaster grey;
    SharedRaster mask; ///< 255 on the object.

    Cutout resized(int longestSide) const;
};

/// A plain colour that surrounds the object is taken for background. Otherwise the whole picture counts.
Cutout cutoutOf(const Raster& picture);

/// An object, with its centre at fractions of a scene from the top left.
struct Placement {
    std::size_t object = 0;
    double x = 0.5;
    double y = 0.5;
};

/// Draws objects, the first on top, over random shapes that cover the ground when `clutter` is 1.
SharedRaster composeScene(int width, int height, const std::vector<Cutout>& objects,
                          const std::vector<Placement>& placements, double clutter, std::uint64_t key);

/// Finds where in a scene each object fits best: the maximum over shifts of Haken and Portugali's equation 97,
/// taken for all shifts at once by Fourier transforms.
class ObjectFinder {
public:
    /// An object with fewer pixels than a square of this side needs a closer match.
    static constexpr double ampleSide = 26;

    struct Match {
        Placement place;
        /// The correlation of fine detail over the visible part of the object, lowered if that part is
        /// small or the object has few pixels.
        double score = 0;
    };

    /// The objects are at the scale of the scenes, which are grey and have this size.
    ObjectFinder(std::vector<Cutout> objects, int width, int height);

    /// One for each object. Those in `explained` score 0, and what they cover is no evidence for or against
    /// any other.
    std::vector<Match> search(const Raster& scene, const std::vector<Placement>& explained) const;
    /// 255 where these objects lie.
    SharedRaster coverOf(const std::vector<Placement>& placements) const;

private:
    struct Spectra;

    std::vector<Cutout> objects_;
    int width_;
    int height_;
    std::shared_ptr<const Spectra> spectra_;
};

} // namespace phasescape
