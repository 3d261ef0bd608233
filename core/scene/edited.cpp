#include "core/base/text.hpp"
#include "core/language/document.hpp"
#include "core/language/system.hpp"
#include "core/scene/scene.hpp"

namespace phasescape {
namespace {

/// The formulas of a system without its values and computed columns.
std::vector<std::string> lawsOf(const System& system) {
    using enum Declaration::Kind;
    std::vector<std::string> laws;
    for (const Declaration& declaration : system.declarations())
        if (const Declaration::Kind kind = declaration.kind;
            kind != Parameter && kind != Initial && kind != History && kind != Auxiliary)
            laws.push_back(declaration.name.text + '=' + declaration.text);
    return laws;
}

bool defines(const System& system, const std::string& name) {
    return findNamed(system.states, name) || findNamed(system.parameters, name) ||
           findNamed(system.auxiliaries, name);
}

bool canEvaluate(const System& system, const Source& formula) {
    try {
        system.formula(formula);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

void dropOrphanedFormulas(Scene& scene, const System& before, const System& after) {
    const auto holds = [&after](const Source& formula) { return canEvaluate(after, formula); };
    // A stated potential is that of the original rates. Without it, the landscape is computed from the new
    // ones.
    if (lawsOf(before) != lawsOf(after) || (scene.potential && !holds(*scene.potential)) ||
        (scene.noise && !holds(*scene.noise))) {
        scene.potential.reset();
        scene.potentialRange.reset();
        scene.noise.reset();
    }
    if (!std::ranges::all_of(scene.percepts, holds, &Scene::Percept::score) ||
        (scene.margin && !holds(*scene.margin)))
        scene.percepts.clear();
    std::erase_if(scene.sketch,
                  [&](const Scene::Limb& limb) { return !std::ranges::all_of(limb.coordinates, holds); });
}

void dropOrphanedNames(Scene& scene, const System& system) {
    const auto isGone = [&system](const auto& named) { return !defines(system, named.name); };
    std::erase_if(scene.variables, [&](const Variable& variable) {
        return isGone(variable) || findNamed(system.parameters, variable.name);
    });
    for (Scene::Preset& preset : scene.presets)
        std::erase_if(preset.settings, isGone);
    for (View& view : scene.views)
        std::erase_if(view.series, [&](const std::string& name) { return !defines(system, name); });
}

/// The original's sliders for the parameters that remain, and then one for each new parameter.
std::vector<Slider> slidersFor(const Scene& original, const System& before, const std::vector<Slider>& plain) {
    std::vector<Slider> sliders;
    for (Slider slider : original.sliders)
        if (const std::optional<std::size_t> index = findNamed(plain, slider.name)) {
            slider.initial = plain[*index].initial;
            slider.range.include(slider.initial);
            slider.limits.include(slider.initial);
            sliders.push_back(slider);
        }
    std::ranges::copy_if(plain, std::back_inserter(sliders),
                         [&](const Slider& slider) { return !findNamed(before.parameters, slider.name); });
    return sliders;
}

} // namespace

Scene withEquations(const Scene& original, const Source& equations) {
    Scene plain = sceneFromEquations(equations);
    plain.seed = original.seed;
    if (original.isBare)
        return plain;
    const System before = original.system();
    const System after = plain.system();
    if (!std::ranges::all_of(before.states, [&](const System::State& state) {
            return findNamed(after.states, state.name).has_value();
        }))
        return plain;

    Scene scene = original;
    scene.equations = equations;
    scene.parsed = plain.parsed;
    scene.isEdited = true;
    scene.settings.clear();
    scene.sliders = slidersFor(original, before, plain.sliders);
    dropOrphanedFormulas(scene, before, after);
    dropOrphanedNames(scene, after);
    if (!after.delays.empty() || !after.events.empty())
        scene.particles = 0;
    return scene;
}

} // namespace phasescape
