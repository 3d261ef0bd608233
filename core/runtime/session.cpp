#include "core/runtime/session.hpp"

#include "core/base/overloaded.hpp"
#include "core/base/text.hpp"

#include <utility>

namespace phasescape {
namespace {

constexpr double secondsInASweep = 10;

struct Change {
    std::string kind; ///< Changes of one kind in quick succession are undone together.
    bool isWork = false;
};

/// Nothing for a command that leaves nothing to undo.
std::optional<Change> changeBy(const Command& command) {
    using Result = std::optional<Change>;
    const auto ofAction = Overloaded{[](const action::Paint&) {
                                         return Change{"paint", true};
                                     },
                                     [](const action::Write& writing) {
                                         return Change{"write " + writing.field, true};
                                     },
                                     [](const action::Touch& touch) {
                                         // The stretches of a drag are one change, with the arrow that it ends
                                         // in.
                                         using enum action::Touch::Gesture;
                                         const bool drags = touch.gesture == Move || touch.gesture == Reach ||
                                                            touch.gesture == Join;
                                         return Change{drags ? "drag " + touch.handle : "", true};
                                     },
                                     [](const action::SetRange& ends) { return Change{"set " + ends.slider}; },
                                     [](const action::Launch&) { return Change{}; },
                                     [](const action::ClearOrbits&) { return Change{}; },
                                     [](const action::Scatter&) { return Change{}; },
                                     [](const action::Press&) { return Change{}; },
                                     [](const auto&) {
                                         return Change{"", true};
                                     }};
    return std::visit(
        Overloaded{
            [](const command::Set& set) -> Result { return Change{"set " + joined(namesOf(set.settings))}; },
            [&](const command::Act& act) -> Result { return std::visit(ofAction, act.action); },
            [](const command::Edit&) -> Result { return Change{"edit"}; },
            [](const command::Amend&) -> Result {
                return Change{"amend", true};
            },
            [](const command::Arrange& views) { return views.isByUser ? Result(Change{"arrange"}) : Result(); },
            [](const command::Scrub&) -> Result { return Change{"scrub"}; },
            [](const command::Revise&) -> Result { return Change{}; },
            [](const command::ApplyPreset&) -> Result { return Change{}; },
            [](const command::Reset&) -> Result { return Change{}; },
            [](const command::Pin&) -> Result { return Change{}; },
            [](const command::Animate&) -> Result { return Change{}; }, [](const auto&) { return Result(); }},
        command);
}

std::vector<Note> notesIn(const Arrangement& arrangement) {
    std::vector<Note> notes;
    for (const View& view : arrangement.views)
        notes.insert(notes.end(), view.notes.begin(), view.notes.end());
    return notes;
}

Moment momentOf(Experiment experiment) {
    const std::shared_ptr<const Scene> scene = experiment.scene();
    return {std::move(experiment), scene,
            std::make_shared<Arrangement>(Arrangement{scene->views, scene->rowHeights})};
}

} // namespace

void Session::execute(const Command& command) {
    if (const auto* opening = std::get_if<command::Open>(&command))
        return open(*opening);
    if (const auto* play = std::get_if<command::Play>(&command))
        playing_ = play->playing;
    if (const auto* speed = std::get_if<command::SetSpeed>(&command))
        speed_ = speed->factor;
    const auto* views = std::get_if<command::Arrange>(&command);
    if (!present_ || (views != nullptr && views->opening != opening_))
        return;
    const std::optional<Change> change = changeBy(command);
    if (!change)
        return carryOut(command);

    const bool isWork =
        change->isWork || (views != nullptr && notesIn(views->arrangement) != notesIn(*present_->arrangement));
    std::optional<Moment> before;
    if (!undo_.continues(change->kind))
        before.emplace(*present_);
    carryOut(command);
    if (before)
        undo_.push(std::move(*before));
    ++changes_;
    works_ += isWork ? 1 : 0;
    isWorkedOn_ = isWorkedOn_ || isWork;
}

void Session::carryOut(const Command& command) {
    Experiment& experiment = present_->experiment;
    // Nothing useful can follow from a state that has blown up, so any attempt to go on starts afresh.
    const auto recovered = [&]() -> Model& {
        if (diverged_)
            restart();
        return experiment.model();
    };
    std::visit(Overloaded{
                   [&](const command::Revise& revision) { revise(revision); },
                   [&](const command::Edit& change) { edit(change); },
                   [&](const command::Amend& change) { amend(change); },
                   [&](const command::Set& values) {
                       recovered();
                       set(values.settings);
                   },
                   [&](const command::Act& act) { recovered().act(act.action); },
                   [&](const command::ApplyPreset& preset) {
                       recovered();
                       animated_.clear();
                       const Scene::Preset& chosen = experiment.scene()->presets.at(preset.index);
                       experiment.apply(chosen);
                       if (chosen.restarts)
                           rewinder_ = {};
                   },
                   [&](const command::Watch& watch) {
                       if (watch.opening == opening_)
                           queries_ = watch.queries;
                   },
                   [&](const command::Arrange& views) {
                       present_->arrangement = std::make_shared<Arrangement>(views.arrangement);
                   },
                   [&](const command::Play&) { recovered(); },
                   [&](const command::Hold& hold) { held_ = hold.held; },
                   [&](const command::Step&) {
                       playing_ = false;
                       const Description& description = experiment.model().description();
                       advance(std::max(description.tick, speed_ * description.speed / 20), speed_ / 20);
                   },
                   [&](const command::Reset&) { restart(); },
                   [&](const command::Copy& copy) { copy.receive(std::make_shared<Experiment>(experiment)); },
                   [&](const command::Undo&) { recall(true); },
                   [&](const command::Redo&) { recall(false); },
                   [&](const command::Scrub& scrub) {
                       playing_ = diverged_ = false;
                       rewinder_.goTo(scrub.time, experiment);
                   },
                   [&](const command::Pin& pin) { experiment.pin(pin.pinned); },
                   [&](const command::Animate& animate) {
                       const std::vector<Slider>& sliders = experiment.model().description().sliders;
                       const std::optional<std::size_t> index = findNamed(sliders, animate.slider);
                       if (animated_.erase(animate.slider) > 0 || !index)
                           return;
                       animated_[animate.slider] = std::clamp(
                           sliders[*index].range.fractionOf(recovered().value(animate.slider)), 0.0, 1.0);
                       playing_ = true;
                   },
                   [](const auto&) {},
               },
               command);
}

void Session::set(const std::vector<Setting>& settings) {
    Model& model = present_->experiment.model();
    for (const auto& [name, value] : settings) {
        model.set(name, value);
        animated_.erase(name);
    }
    if (!settings.empty() && findNamed(model.description().sliders, settings[0].name))
        model.act(action::Nudge{});
}

void Session::advance(double duration, double seconds) {
    Experiment& experiment = present_->experiment;
    Model& model = experiment.model();
    rewinder_.follow(experiment, 0);
    diverged_ = true; // Until the step is seen to succeed.
    for (auto& [name, phase] : animated_)
        if (const std::optional<std::size_t> index = findNamed(model.description().sliders, name)) {
            phase = std::fmod(phase + seconds / secondsInASweep, 2);
            const Slider& slider = model.description().sliders[*index];
            const double value = slider.range.at(std::min(phase, 2 - phase));
            model.set(name, slider.limits.clamp(slider.isWhole ? std::round(value) : value));
            model.act(action::Nudge{});
        }
    model.advanceTo(model.time() + duration);
    diverged_ = false;
    rewinder_.follow(experiment, seconds);
}

void Session::open(const command::Open& command) {
    if (!command.key.empty() && command.key == key_) {
        opening_ += std::exchange(fault_, {}) ? 1 : 0; // The editor must give up its broken text.
        return;
    }
    const auto shelved = command.afresh ? shelf_.end() : shelf_.find(command.key);
    const bool wasShelved = shelved != shelf_.end();
    Moment next = wasShelved ? std::move(shelved->second) : momentOf(Experiment(command.load()));
    shelf_.erase(command.key);
    if (present_ && !key_.empty() && (isWorkedOn_ || !present_->opened->inputs.empty()))
        shelf_.insert_or_assign(key_, std::move(*present_));
    present_ = std::move(next);
    key_ = command.key;
    isWorkedOn_ = wasShelved;
    undo_ = {};
    animated_.clear();
    queries_.clear();
    ++opening_;
    playing_ = !present_->opened->isPaused;
    held_ = false;
    beginAnew();
}

void Session::beginAnew() {
    fault_.reset();
    diverged_ = false;
    rewinder_ = {};
}

void Session::edit(const command::Edit& command) {
    try {
        Experiment next = present_->experiment.successor(
            command.isBare ? sceneFromEquations(command.equations)
                           : withEquations(*present_->opened, command.equations));
        if (!diverged_)
            next.model().carryOn(present_->experiment.model());
        present_->experiment = std::move(next);
        key_.clear();
        beginAnew();
    } catch (const SourceError& error) {
        fault_ = error;
    } catch (const InputError& error) {
        fault_ = SourceError({}, error.what());
    }
}

void Session::revise(const command::Revise& command) {
    const Experiment& experiment = present_->experiment;
    Scene scene = *experiment.scene();
    for (const TextField& field : experiment.model().description().fields)
        scene.written[field.name] = field.inUse;
    command.change(scene);
    scene.settings.clear();
    for (const Slider& slider : experiment.description().sliders)
        if (!slider.followsInput)
            scene.settings.push_back({slider.name, experiment.model().value(slider.name)});
    present_->experiment = Experiment(std::move(scene));
    beginAnew();
}

void Session::amend(const command::Amend& command) {
    present_->experiment.amend(command.change);
    auto opened = std::make_shared<Scene>(*present_->opened);
    command.change(*opened);
    opened->isEdited =
        opened->isEdited || std::exchange(opened->isBare, false); // Or an edit would remake the lesson.
    present_->opened = std::move(opened);
}

void Session::recall(bool goesBack) {
    if (!(goesBack ? undo_.undo(*present_) : undo_.redo(*present_)))
        return;
    animated_.clear();
    ++recalls_;
    ++changes_;
    beginAnew();
}

void Session::restart() {
    present_->experiment.restart();
    diverged_ = false;
    rewinder_ = {};
}

Snapshot Session::snapshot() const {
    const Experiment& experiment = present_->experiment;
    const Model& model = experiment.model();
    Snapshot snapshot{.opening = opening_,
                      .scene = experiment.scene(),
                      .system = experiment.system(),
                      .fault = fault_,
                      .description = experiment.description(),
                      .time = model.time(),
                      .playing = playing_ && !diverged_,
                      .diverged = diverged_,
                      .reach = rewinder_.reach(),
                      .pinned = experiment.isPinned(),
                      .isShelvable = !key_.empty(),
                      .canUndo = undo_.canUndo(),
                      .canRedo = undo_.canRedo(),
                      .changes = changes_,
                      .works = works_,
                      .recalls = recalls_,
                      .arrangement = present_->arrangement};
    for (const Slider& slider : model.description().sliders) {
        snapshot.values.push_back(model.value(slider.name));
        snapshot.remarks.push_back(model.remark(slider.name));
    }
    for (const auto& [name, phase] : animated_)
        snapshot.animated.push_back(name);
    return snapshot;
}

} // namespace phasescape
