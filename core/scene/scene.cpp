#include "core/scene/scene.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/language/system.hpp"

#include <tuple>

namespace phasescape {

struct Scene::Parsed {
    Source source;
    System system;
};

void Scene::setEquations(const Source& source) {
    parsed = std::make_shared<Parsed>(Parsed{source, parseSystem(source)});
    equations = source;
}

System Scene::system() const {
    const auto partsOf = [](const Source& source) {
        return std::tie(source.text, source.file, source.firstLine, source.mayReadAnywhere, source.attachments);
    };
    return parsed && partsOf(parsed->source) == partsOf(equations) ? parsed->system : parseSystem(equations);
}

const Scene::Input& Scene::input(const std::string& role) const {
    std::vector<std::string> roles;
    for (const Input& known : inputs) {
        if (lowerCase(known.role) == lowerCase(role))
            return known;
        roles.push_back(known.role);
    }
    throw InputError(roles.empty() ? inQuotes(id) + " takes no input" : unknownName("input", role, roles));
}

std::vector<Source> Scene::scoreFormulas() const {
    std::vector<Source> formulas;
    for (const Percept& percept : percepts)
        formulas.push_back(percept.score);
    formulas.push_back(margin.value_or(Source{"1e-9"}));
    return formulas;
}

void Scene::setPicture(const std::string& role, Picture picture) {
    const Input& taker = input(role);
    start = Start::Afresh;
    pictures.erase(taker.replaces);
    videos.erase(taker.replaces);
    tables.erase(taker.replaces);
    ownInputs.erase(taker.replaces);
    if (taker.many)
        collections[taker.role] = {std::move(picture)};
    else
        pictures[taker.role] = std::move(picture);
}

void Scene::setVideo(const std::string& role, std::shared_ptr<const Video> video) {
    const Input& taker = input(role);
    pictures.erase(taker.replaces);
    ownInputs.erase(taker.replaces);
    videos[taker.role] = std::move(video);
}

void Scene::vary(const std::string& parameter, Interval range) {
    const std::optional<std::size_t> known = findNamed(sliders, parameter);
    Slider& slider = known ? sliders[*known] : sliders.emplace_back(Slider{parameter, parameter});
    slider.range = range;
    const std::size_t axis = varied.size();
    varied.push_back(slider.name);
    for (View& view : views) {
        if (view.kind != ViewKind::Diagram || axis >= view.axes.size() || !findNamed(sliders, view.axes[axis]))
            continue;
        if (const auto other = std::ranges::find(view.axes, slider.name); other != view.axes.end())
            *other = view.axes[axis];
        view.axes[axis] = slider.name;
        view.ranges.clear();
    }
}

std::vector<std::string> Scene::rolesFor(std::size_t count, Input::Kind kind, bool isFolder) const {
    std::vector<std::string> roles;
    for (const Input& known : inputs) {
        if (known.kind == kind && known.many && (isFolder || count > 1))
            return std::vector(count, known.role);
        if (known.kind == kind)
            roles.push_back(known.role);
    }
    if (count > roles.size())
        throw InputError(inQuotes(id) + (inputs.empty() ? " takes no input"
                                         : roles.empty()
                                             ? " takes no such file"
                                             : " cannot take " + std::to_string(count) + " inputs at once"));
    return count == 1 ? std::vector{roles.front()}
                      : std::vector(roles.end() - static_cast<std::ptrdiff_t>(count), roles.end());
}

void Scene::pinRange(const std::string& variable, Interval range) {
    const std::optional<std::size_t> known = findNamed(variables, variable);
    Variable& entry =
        known ? variables[*known] : variables.emplace_back(Variable{.name = variable, .symbol = variable});
    entry.range = range;
    entry.pinned = true;
    for (View& view : views)
        for (std::size_t axis = 0; axis < std::min(view.axes.size(), view.ranges.size()); ++axis)
            if (lowerCase(view.axes[axis]) == lowerCase(variable))
                view.ranges[axis].reset();
}

} // namespace phasescape
