#include "core/cortex/footage.hpp"

#include "core/base/text.hpp"
#include "core/cortex/sheet.hpp"
#include "core/imaging/mat.hpp"
#include "core/imaging/refusals.hpp"

namespace phasescape::cortex {
namespace {

/// The sides become multiples of 8, which the coarser grids divide.
SharedRaster atWorkingSize(const Raster& raster) {
    const double eighths = workingSide / 8.0 / std::max(raster.width, raster.height);
    return rasterOf(resized(matOf(raster), scaled({raster.width, raster.height}, eighths) * 8));
}

} // namespace

Footage::Footage(const Picture& picture)
    : source_(picture), frames_{atWorkingSize(*picture.pixels)}, isWhole_(true) {
    requireContrast(greyOf(matOf(*frames_[0])), picture);
}

Footage::Footage(std::shared_ptr<const Video> video)
    : source_(video->first), video_(std::move(video)), frames_{atWorkingSize(*source_.pixels)} {
    // A video may well begin with a blank frame, so only its size is judged.
    requireSize(source_);
}

std::size_t Footage::indexOf(std::size_t count) const {
    const std::scoped_lock lock(mutex_);
    while (!isWhole_ && frames_.size() <= count) {
        const SharedRaster next = video_->frame(frames_.size());
        isCut_ = next && frames_.size() == mostFrames;
        isWhole_ = !next || isCut_;
        if (!isWhole_)
            frames_.push_back(atWorkingSize(*next));
    }
    return count % frames_.size();
}

SharedRaster Footage::frame(std::size_t count) const {
    const std::size_t index = indexOf(count);
    const std::scoped_lock lock(mutex_);
    return frames_[index];
}

std::string Footage::note() const {
    const std::scoped_lock lock(mutex_);
    if (isCut_)
        return "the first " + std::to_string(mostFrames) + " frames of " + inQuotes(source_.name) + " repeat";
    return video_ ? video_->damage() : "";
}

} // namespace phasescape::cortex
