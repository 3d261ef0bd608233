#include "app/catalogue/saving.hpp"
#include "conformance.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/runtime/session.hpp"

#include <random>

namespace phasescape {
namespace {

/// Makes up commands of every kind that the window could send for what is on show. Unlike the random user of
/// the window, it hits a slider, a handle or a field every time.
class RandomHand {
public:
    explicit RandomHand(unsigned seed) : random_(seed) {}

    std::string diary;

    template <class Items>
    const auto& pick(const Items& items) {
        return items[below(items.size())];
    }

    Command next(const Snapshot& shown, const View& view, const Output& output) {
        const Description& offered = shown.description;
        const std::size_t dice = below(20);
        if (dice < 5)
            return set(pick(offered.sliders));
        if (dice < 9 && output.editable)
            return touch(output.handles);
        if (dice < 9 && output.paintable)
            return noted("paint", command::Act{action::Paint{below(offered.readings.size()), place(), place(),
                                                             0.2 * share(), below(3) == 0, view.name}});
        if (dice < 9 && !output.axes.empty())
            return drag(output);
        if (dice < 11 && !offered.fields.empty()) {
            const TextField& field = pick(offered.fields);
            const std::string text = mistyped(field.inUse);
            return noted(field.name + " := " + text, command::Act{action::Write{field.name, text}});
        }
        if (dice < 11 && shown.system && shown.scene->model == "equations") {
            const Source source{mistyped(shown.scene->equations.text), shown.scene->equations.file};
            return noted("edit: " + source.text, command::Edit{source});
        }
        if (dice < 13 && !offered.buttons.empty()) {
            const std::string& button = pick(offered.buttons).name;
            return noted(button, command::Act{action::Press{button}});
        }
        if (dice < 14)
            return noted("preset", command::ApplyPreset{below(shown.scene->presets.size())});
        if (dice < 15 && !shown.scene->examples.empty())
            return noted("example", command::Revise{[example = below(shown.scene->examples.size())](
                                                        Scene& scene) { loadExample(scene, example); }});
        const std::vector<std::pair<std::string, Command>> others{
            {"undo", command::Undo{}},
            {"redo", command::Redo{}},
            {"reset", command::Reset{}},
            {"pin", command::Pin{!shown.pinned}},
            {"scrub", command::Scrub{shown.reach.at(share())}},
            {"scatter", command::Act{action::Scatter{}}},
            {"clear", command::Act{action::ClearRegion{below(offered.readings.size())}}}};
        const auto& [words, command] = pick(others);
        return noted(words, command);
    }

private:
    std::size_t below(std::size_t count) { return random_() % std::max<std::size_t>(1, count); }
    double share() { return static_cast<double>(below(1001)) / 1000; }
    /// A drag can leave the plot.
    Point place() { return {1.4 * share() - 0.2, 1.4 * share() - 0.2, 0}; }

    Command noted(const std::string& words, Command command) {
        diary += words + "\n";
        return command;
    }

    /// A value that is typed can lie far outside the slider's range.
    Command set(const Slider& slider) {
        const double value = slider.limits.clamp(pick(std::array{
            slider.range.from, slider.range.to, slider.range.at(share()), slider.range.at(share()), 0.0,
            slider.range.at(20 * share() - 10), pick(std::array{1e-300, 1e9, -1e9, 1e300, -1e300})}));
        return noted(slider.name + " = " + exactText(value), command::Set{{{slider.name, value}}});
    }

    Command drag(const Output& output) {
        const Marker marker = output.markers.empty() ? Marker() : pick(output.markers);
        const Point to = place();
        std::vector<Setting> settings;
        for (std::size_t axis = 0; axis < output.axes.size(); ++axis)
            if (const std::string& name =
                    axis < marker.sets.size() ? marker.sets[axis] : output.axes[axis].name;
                !name.empty()) {
                settings.push_back({name, output.axes[axis].range.at(to[axis])});
                diary += name + " = " + exactText(settings.back().value) + ", ";
            }
        return marker.draggable ? noted("dragged", command::Set{settings})
                                : noted("launched", command::Act{action::Launch{settings}});
    }

    Command touch(const std::vector<Handle>& handles) {
        using enum action::Touch::Gesture;
        const Handle handle = handles.empty() ? Handle() : pick(handles);
        std::vector<action::Touch> touches{{Add, "", "", place()}, {Click, handle.name, "", place()}};
        if (handle.isNode)
            touches.insert(touches.end(), {{Move, handle.name, "", place()},
                                           {Join, handle.name, pick(handles).name, place()}});
        if (handle.text)
            touches.push_back({Retype, handle.name, mistyped(*handle.text)});
        if (!handle.choices.empty())
            touches.push_back({Choose, handle.name, pick(handle.choices)});
        const action::Touch& chosen = pick(touches);
        return noted("touch " + std::to_string(static_cast<int>(chosen.gesture)) + " " + chosen.handle + " " +
                         chosen.text,
                     command::Act{chosen});
    }

    std::string mistyped(std::string text) {
        const std::size_t at = below(text.size());
        const auto word = pick(std::array{"", "", "0", "1", "9", "-", " ", "\n", "a", "x", ".", "e99"});
        // Whole letters only, as from a keyboard.
        return QString::fromStdString(text.replace(at, below(2) * below(12), word)).toStdString();
    }

    std::mt19937 random_;
};

void expectWellFormed(const Output& output) {
    for (const auto& field : output.fields)
        EXPECT_EQ(std::ssize(field->values), std::int64_t{field->width} * field->height);
    for (const Layer& layer : output.pictures)
        EXPECT_EQ(std::ssize(layer.raster->bytes),
                  std::int64_t{layer.raster->width} * layer.raster->height * layer.raster->channels);
}

} // namespace

/// PHASESCAPE_ACTIONS and PHASESCAPE_SEED make it longer, and different.
TEST_P(Conformance, AfterAnyHandlingItOpensAsItWasSaved) {
    RandomHand hand(qEnvironmentVariable("PHASESCAPE_SEED", "1").toUInt() * 1000 +
                    std::hash<std::string>()(GetParam()));
    Session session;
    session.execute(command::Open{scene});
    const auto refusable = [](const auto& work) {
        try {
            work();
        } catch (const InputError& /*refusal*/) {
        } catch (const RunError& /*divergence*/) {
        }
    };
    for (int turn = qEnvironmentVariable("PHASESCAPE_ACTIONS", "15").toInt(); turn > 0; --turn) {
        SCOPED_TRACE(hand.diary);
        const Snapshot before = session.snapshot();
        const View& view = hand.pick(before.scene->views);
        const Output output = orItsFailure([&] { return sketched(*session.experiment(), view); });
        expectWellFormed(output);
        const Command command = hand.next(before, view, output);
        refusable([&] { session.execute(command); });
        refusable([&] { session.execute(command::Step{}); });
    }
    SCOPED_TRACE(hand.diary);
    Experiment& original = *session.experiment();
    Experiment reopened(openSaved(savedScene(original, {.mostRunBytes = 1'000'000'000}), "saved.scene"));
    const std::string expected = shown(original);
    const std::string found = shown(reopened);
    const std::size_t same = std::ranges::mismatch(expected, found).in1 - expected.begin();
    const std::size_t from = same - std::min<std::size_t>(same, 60);
    EXPECT_EQ(found.substr(from, 200), expected.substr(from, 200));
}

} // namespace phasescape
