#include "core/recognition/prototypes.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/imaging/refusals.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

namespace phasescape {

Prototypes::Prototypes(const std::vector<Picture>& pictures, std::size_t most) {
    if (pictures.empty())
        throw InputError("there are no prototypes to learn");
    if (pictures.size() > most)
        throw InputError("there are " + std::to_string(pictures.size()) +
                         " prototypes, and this scene takes at most " + std::to_string(most));
    std::unordered_map<std::string_view, const Picture*> seen;
    std::map<std::string, std::size_t> numbers;
    std::size_t repeats = 0;
    for (const Picture& picture : pictures) {
        requireContent(picture);
        const std::vector<std::uint8_t>& bytes = picture.pixels->bytes;
        const auto [first, isNew] =
            seen.try_emplace({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, &picture);
        if (!isNew && first->second->pixels->width == picture.pixels->width) {
            if (repeats++ == 0)
                note = titleOf(picture) + " repeats " + titleOf(*first->second) + " and was left out";
            continue;
        }
        const std::string& name = picture.label.empty() ? picture.name : picture.label;
        if (numbers.try_emplace(name, names.size()).second) {
            names.push_back(name);
            firstViews.push_back(views.size());
        }
        classes.push_back(numbers[name]);
        views.push_back(picture);
    }
    if (repeats > 1)
        note += ", the first of " + std::to_string(repeats) + " duplicates";
}

std::pair<int, int> Prototypes::frame(double pixels) const {
    std::vector<double> proportions;
    for (const Picture& view : views)
        proportions.push_back(1.0 * view.pixels->width / view.pixels->height);
    std::ranges::sort(proportions);
    const double proportion = std::clamp(proportions[proportions.size() / 2], 0.4, 2.5);
    return {std::lround(std::sqrt(pixels * proportion)), std::lround(std::sqrt(pixels / proportion))};
}

std::string titleOf(const Picture& picture) {
    const bool isLoose =
        picture.label.empty() || picture.label == picture.name.substr(0, picture.name.rfind('.'));
    return inQuotes(isLoose ? picture.name : picture.label + '/' + picture.name);
}

bool isBlank(const Raster& picture) {
    const auto channels = static_cast<std::size_t>(picture.channels);
    for (std::size_t i = channels; i < picture.bytes.size(); ++i)
        if (std::abs(picture.bytes[i] - picture.bytes[i % channels]) >= 3)
            return false;
    return true;
}

void requireContent(const Picture& picture) {
    if (isBlank(*picture.pixels))
        refuseAsBlank(titleOf(picture));
}

} // namespace phasescape
