// An experiment as something to save, resume and go back in.

#include "core/base/text.hpp"
#include "core/runtime/experiment.hpp"

#include <chrono>

namespace phasescape {

void Experiment::restart() {
    model_->reset();
    density_.restart();
}

void Experiment::takeRunOf(const Experiment& copy) {
    model_ = copy.model_->clone();
    density_ = copy.density_;
}

void Experiment::amend(const std::function<void(Scene&)>& change) {
    auto changed = std::make_shared<Scene>(*scene_);
    change(*changed);
    scene_ = std::move(changed);
}

Scene Experiment::document(bool withSettingsOfInputs) const {
    Scene scene = *scene_;
    std::map<std::string, const Slider*> sliders;
    for (const Slider& slider : model_->description().sliders)
        sliders[lowerCase(slider.name)] = &slider;
    std::erase_if(scene.settings, [this](const Setting& setting) {
        return !findNamed(model_->description().variables, setting.name);
    });
    std::ranges::copy(model_->settings(withSettingsOfInputs), std::back_inserter(scene.settings));
    for (Slider& own : scene.sliders) {
        if (const auto present = sliders.find(lowerCase(own.name));
            present != sliders.end() && !present->second->followsInput)
            own.range = present->second->range;
        own.limits.include(own.range.from);
        own.limits.include(own.range.to);
    }
    return scene;
}

void Experiment::keep(State& state) {
    pinned_.keep(state.within("pinned"), *model_);
    state("model", *model_);
    if (!densityOffers_.empty())
        density_.keep(state.within("density"), *model_->situation());
}

std::size_t Experiment::weight() {
    constexpr std::size_t unmeasured = 300'000; // Scratch space, and what a model can compute again.
    std::size_t bytes = unmeasured;
    State::measuring(bytes)("model", *model_);
    return bytes;
}

void Experiment::resume() {
    const Scene::Start start = scene_->start;
    amend([](Scene& scene) { scene.start = Scene::Start::Afresh; });
    State state = State::restoringFrom(*scene_->data).within("run");
    keep(state);
    if (start == Scene::Start::Replay || !state.lacks("again-to"))
        restart();
    if (start == Scene::Start::Replay)
        return;

    double time = model_->time();
    state("again-to", time);
    const double stride = std::max(model_->description().tick, model_->description().speed / 10);
    const bool isRepeatable = !state.lacks("is-repeatable");
    // A file can name any time, and must not hold up the program for good.
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(isRepeatable ? 60 : 5);
    while (model_->time() < time && std::chrono::steady_clock::now() < limit)
        model_->advanceTo(std::min(time, model_->time() + stride));
    if (model_->time() < time)
        amend([&](Scene& scene) {
            scene.lesson.insert(0, "**Its run went on to t = " + roundedText(time, 6) +
                                       ", which would take too long to repeat.**\n\n");
        });
}

} // namespace phasescape
