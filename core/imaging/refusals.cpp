#include "core/imaging/refusals.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/imaging/mat.hpp"

namespace phasescape {

void requireSize(const Picture& picture, int shortest) {
    constexpr int longest = 256;
    const cv::Size size = atMost({picture.pixels->width, picture.pixels->height}, longest);
    if (std::min(size.width, size.height) < shortest)
        throw InputError(inQuotes(picture.name) + " is too small or too narrow: it needs " +
                         std::to_string(shortest) + " pixels each way, and proportions within " +
                         roundedText(1.0 * longest / shortest, 2) + " to 1");
}

void requireTwoFrames(const Video& video) {
    if (!video.frame(1))
        throw InputError(inQuotes(video.first.name) + " has only one frame, and motion takes at least two");
}

void refuseAsBlank(const std::string& title) {
    throw InputError(title + " is blank: it has no contrast for the model to see");
}

} // namespace phasescape
