#include "core/base/text.hpp"
#include "core/scene/scene.hpp"
#include "core/scene/section.hpp"
#include "core/scene/standard_views.hpp"

#include <filesystem>

namespace phasescape {
namespace {

constexpr Interval positive{1e-12, 1e15};
constexpr Interval colours{colour::faint, 1e6};

Source requiredSource(const Section& section, std::string_view key) {
    if (!section.has(key))
        section.fail(key, inQuotes(key) + " is missing");
    return *section.source(key);
}

std::vector<Setting> readSettings(const Section& section) {
    std::vector<Setting> settings;
    for (const std::string& name : section.keys())
        settings.push_back({name, *section.number(name)});
    return settings;
}

Scene::Fields readFields(const Section& owner) {
    Scene::Fields fields;
    if (owner.has("fields"))
        for (const Section section = owner.section("fields", {}); const std::string& name : section.keys())
            fields[name] = section.text(name);
    return fields;
}

void readModel(const Section& file, Scene& scene) {
    const Section model = file.section(
        "model",
        {"kind",   "equations", "potential", "potential_range", "noise", "percepts", "margin", "sketch",
         "orbits", "particles", "spread",    "nudge",           "speed", "window",   "trail",  "seed",
         "table",  "sliders",   "variables", "edited",          "set",   "hidden",   "varied", "fields"});
    scene.fields = readFields(model);
    scene.isEdited = model.flag("edited");
    if (model.has("set"))
        scene.settings = readSettings(model.section("set", {}));
    scene.hidden = model.texts("hidden");
    scene.varied = model.texts("varied");
    scene.model = model.text("kind", scene.model);
    scene.equations = requiredSource(model, "equations");
    if (scene.equations.text.size() > 1'000'000)
        model.fail("equations", "the equations are longer than the limit of 1 MB");
    scene.potential = model.source("potential");
    scene.potentialRange = model.interval("potential_range");
    scene.noise = model.source("noise");
    scene.margin = model.source("margin");
    scene.particles = static_cast<std::size_t>(model.number("particles", {0, 1e9}).value_or(0));
    scene.spread = model.number("spread", {0, 1e100});
    scene.nudge = model.number("nudge", {0, 1}).value_or(0);
    scene.speed = model.number("speed", positive);
    scene.window = model.number("window", positive);
    scene.trail = model.number("trail", positive);
    if (model.has("seed"))
        scene.seed = static_cast<std::uint64_t>(*model.number("seed", {0, 1e15}));
    scene.table = model.text("table", scene.table);
    for (const Section& percept : model.sections("percepts", {"name", "score"}))
        scene.percepts.push_back({percept.text("name"), requiredSource(percept, "score")});
    for (const Section& orbit : model.sections("orbits", {}))
        scene.orbits.push_back(readSettings(orbit));
    for (const Section& limb : model.sections("sketch", {"through", "thickness", "colour"})) {
        scene.sketch.push_back({limb.sources("through"), limb.number("thickness", positive).value_or(0.02),
                                static_cast<int>(limb.number("colour", colours).value_or(colour::ink))});
        if (scene.sketch.back().coordinates.size() % 2 != 0)
            limb.fail("through", "expected pairs of x and y");
    }
    for (const Section& slider : model.sections(
             "sliders", {"name", "symbol", "label", "unit", "range", "min", "max", "value", "whole"})) {
        const std::string name = slider.text("name");
        const Interval range = slider.interval("range").value_or(Interval{});
        const Interval limits{
            slider.number("min", {-Interval::infinity, range.from}).value_or(-Interval::infinity),
            slider.number("max", {range.to, Interval::infinity}).value_or(Interval::infinity)};
        scene.sliders.push_back({name, slider.text("symbol", name), slider.text("label", ""),
                                 slider.text("unit", ""), range, limits,
                                 slider.number("value", limits).value_or(limits.clamp(0))});
        scene.sliders.back().isWhole = slider.flag("whole");
    }
    for (const Section& variable :
         model.sections("variables", {"name", "symbol", "range", "colour", "dashed", "angle", "fixed"})) {
        const std::string name = variable.text("name");
        const double shade =
            variable.number("colour", colours).value_or(static_cast<double>(scene.variables.size()));
        scene.variables.push_back({name, variable.text("symbol", name), variable.interval("range"),
                                   static_cast<int>(shade), variable.flag("dashed"), variable.flag("angle"),
                                   true, variable.flag("fixed") && variable.has("range")});
    }
}

void readInputs(const Section& file, Scene& scene) {
    std::vector<std::string> exampleKeys{"name"};
    for (const Section& input :
         file.sections("inputs", {"role", "label", "replaces", "takes", "many", "gathers", "shows"})) {
        const std::vector<std::string>& kinds = Scene::Input::kinds;
        const auto kind = std::ranges::find(kinds, input.text("takes", kinds[0]));
        if (kind == kinds.end())
            input.fail("takes", unknownName("kind of input", input.text("takes"), kinds));
        scene.inputs.push_back({input.text("role"), input.text("label"), input.text("replaces", ""),
                                static_cast<Scene::Input::Kind>(kind - kinds.begin()), input.flag("many"),
                                input.flag("gathers"), input.text("shows", "")});
        exampleKeys.push_back(input.text("role"));
    }
    for (const Section& section : file.sections("examples", exampleKeys)) {
        Scene::Example& example = scene.examples.emplace_back(Scene::Example{section.text("name"), {}});
        for (const Scene::Input& input : scene.inputs) {
            if (!section.has(input.role))
                continue;
            const Section entry = section.section(input.role, {"file", "files", "crop", "regions", "motion"});
            Scene::PictureFile& picture =
                example.files[input.role] = {entry.has("files") ? "" : entry.text("file"),
                                             entry.texts("files"),
                                             entry.numbers("crop", {0, 1e6}),
                                             {},
                                             entry.text("motion", "")};
            if (entry.has("crop") && picture.crop.size() != 4)
                entry.fail("crop", "expected [x, y, width, height]");
            for (const Section& region : entry.sections("regions", {"name", "mask"}))
                picture.regions.emplace_back(region.text("name"), region.text("mask"));
        }
    }
}

Point readPoint(const Section& section, std::string_view key) {
    const std::vector<double> numbers = section.numbers(key, coordinates);
    if (numbers.size() != 2 && numbers.size() != 3)
        section.fail(key, "expected " + inQuotes(key) + " as [x, y] or [x, y, z]");
    return {numbers[0], numbers[1], numbers.size() == 3 ? numbers[2] : 0};
}

View readView(const Section& section, int previousRow) {
    const std::vector<std::string>& kinds = viewKinds;
    const auto kind = std::ranges::find(kinds, section.text("kind"));
    if (kind == kinds.end())
        section.fail("kind", unknownName("kind of view", section.text("kind"), kinds));
    View view = standardView(static_cast<ViewKind>(kind - kinds.begin()), section.texts("axes"));
    view.name = section.text("name", view.name);
    view.title = section.text("title", view.title);
    if (section.has("layers"))
        view.layers = section.texts("layers");
    view.series = section.texts("series");
    view.ranges = section.intervals("ranges");
    view.input = section.text("input", "");
    view.azimuth = section.number("azimuth", {-360, 360}).value_or(view.azimuth);
    view.elevation = section.number("elevation", {-90, 90}).value_or(view.elevation);
    view.zoom = section.number("zoom", {0.1, 100}).value_or(view.zoom);
    view.row = static_cast<int>(
        section.number("row", {static_cast<double>(std::max(previousRow, 0)), previousRow + 1.0})
            .value_or(std::max(previousRow, 0)));
    view.width = section.number("width", shares).value_or(1);
    for (const Section& note : section.sections("notes", {"text", "at", "to", "axes"}))
        view.notes.push_back({note.text("text", ""), readPoint(note, "at"),
                              note.has("to") ? std::optional(readPoint(note, "to")) : std::nullopt,
                              note.has("axes") ? note.texts("axes") : view.axes});
    const bool spatial = view.kind == ViewKind::Portrait;
    const std::size_t fewest = spatial ? 2 : view.kind == ViewKind::Landscape ? 1 : 0;
    const std::size_t most = spatial ? 3 : 2;
    if (view.axes.size() < fewest || view.axes.size() > most)
        section.fail("axes", "a " + *kind + " takes " + std::to_string(fewest) + " to " + std::to_string(most) +
                                 " axes");
    return view;
}

Scene readScene(const toml::table& document) {
    // Checked first, because a later format is likely to have keys that this one does not know.
    const Section anyKeys(document, {});
    if (const double format = anyKeys.number("format").value_or(0); format != Scene::format)
        anyKeys.fail("format", format > Scene::format
                                   ? "format " + exactText(format) + " needs a newer Phasescape"
                                   : "a scene file starts with format = 1");

    const Section file(document,
                       {"format", "title", "summary", "chapter", "order", "lesson", "source", "row_heights",
                        "model", "inputs", "examples", "presets", "views", "paused", "data"});
    Scene scene;
    scene.title = file.text("title");
    scene.summary = file.text("summary", "");
    scene.chapter = file.text("chapter", "");
    scene.order = file.number("order").value_or(0);
    scene.lesson = file.text("lesson", "");
    scene.citation = file.text("source", "");
    scene.rowHeights = file.numbers("row_heights", shares);
    scene.isPaused = file.flag("paused");
    if (file.has("data")) {
        const Section data = file.section("data", {});
        auto entries = std::make_shared<State::Entries>();
        for (const std::string& name : data.keys())
            (*entries)[name] = data.text(name);
        scene.data = std::move(entries);
    }
    readModel(file, scene);
    readInputs(file, scene);
    for (const Section& preset : file.sections("presets", {"name", "set", "restart", "fields"}))
        scene.presets.push_back(
            {preset.text("name"),
             preset.has("set") ? readSettings(preset.section("set", {})) : std::vector<Setting>{},
             preset.flag("restart"), readFields(preset)});
    for (const Section& view :
         file.sections("views", {"kind", "name", "title", "axes", "layers", "series", "ranges", "input",
                                 "azimuth", "elevation", "zoom", "row", "width", "notes"})) {
        const View next = readView(view, scene.views.empty() ? -1 : scene.views.back().row);
        if (findNamed(scene.views, next.name))
            view.fail("name", "another view is already named " + inQuotes(next.name));
        scene.views.push_back(next);
    }
    if (scene.views.empty() || scene.views.size() > mostViews)
        file.fail("views", "a scene has 1 to " + std::to_string(mostViews) + " [[views]]");
    return scene;
}

} // namespace

Scene parseScene(const std::string& text, const std::string& file) {
    try {
        Scene scene = readScene(toml::parse(text, file));
        scene.id = std::filesystem::path(file).stem();
        return scene;
    } catch (const toml::parse_error& error) {
        failAt(error.source(), std::string(error.description()));
    }
}

} // namespace phasescape
