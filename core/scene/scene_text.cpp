// Writes what scene_file.cpp reads.

#include "core/base/text.hpp"
#include "core/scene/scene.hpp"
#include "core/scene/standard_views.hpp"

namespace phasescape {
namespace {

/// A TOML value, or nothing if the key is to be left out.
using Value = std::optional<std::string>;
using Pairs = std::vector<std::pair<std::string, Value>>;

std::string escaped(std::string_view text, bool keepsLines) {
    std::string plain;
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\')
            plain += {'\\', letter};
        else if ((code < 0x20 || code == 0x7f) && !(letter == '\n' && keepsLines))
            plain += std::string("\\u00") + "01234567"[code / 16] + "0123456789ABCDEF"[code % 16];
        else
            plain += letter;
    }
    return plain;
}

std::string textOf(const std::string& text) {
    return '"' + escaped(text, false) + '"';
}

std::string linesOf(const std::string& text) {
    return "\"\"\"\n" + escaped(text, true) + "\"\"\"";
}

/// TOML takes a number without a point for a 64-bit integer, which a large one would overflow.
std::string numberOf(double number) {
    const std::string digits = exactText(number);
    return digits.size() > 15 && digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

/// The reader puts blanks before a formula, so that faults get their column in the file.
std::string formulaOf(const Source& source) {
    return textOf(source.text.substr(std::min(source.text.size(), source.text.find_first_not_of(' '))));
}

/// A view can follow a run that blows up to where the reader would not, and the file must still open.
double admissible(double coordinate) {
    return std::isnan(coordinate) ? 0 : coordinates.clamp(coordinate);
}

std::string coordinateOf(double coordinate) {
    return numberOf(admissible(coordinate));
}

std::string rangeOf(Interval range) {
    return "[" + coordinateOf(range.from) + ", " + coordinateOf(range.to) + "]";
}

Value when(bool holds, std::string value) {
    return holds ? Value(std::move(value)) : std::nullopt;
}

Value unlessEmpty(const std::string& text) {
    return when(!text.empty(), textOf(text));
}

template <class Item, class Write>
Value ifSet(const std::optional<Item>& item, const Write& write) {
    return item ? Value(write(*item)) : std::nullopt;
}

template <class Items, class Write>
Value listOf(const Items& items, const Write& write) {
    std::vector<std::string> parts;
    for (const auto& item : items)
        parts.push_back(write(item));
    const std::string line = joined(parts);
    return when(!parts.empty(),
                line.size() < 80 ? "[" + line + "]" : "[\n  " + joined(parts, ",\n  ") + ",\n]");
}

std::vector<std::string> assignments(const Pairs& pairs) {
    constexpr std::string_view bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    std::vector<std::string> lines;
    for (const auto& [key, value] : pairs)
        if (value)
            lines.push_back(
                (!key.empty() && key.find_first_not_of(bare) == std::string::npos ? key : textOf(key)) + " = " +
                *value);
    return lines;
}

std::string inlined(const Pairs& pairs) {
    return "{ " + joined(assignments(pairs)) + " }";
}

std::string section(const std::string& heading, const Pairs& pairs) {
    return "\n" + heading + "\n" + joined(assignments(pairs), "\n") + "\n";
}

/// Of two for one name the later counts, and TOML allows only one.
std::string settingsOf(const std::vector<Setting>& settings) {
    std::map<std::string, const Setting*> latest;
    for (const Setting& setting : settings)
        latest[lowerCase(setting.name)] = &setting;
    Pairs pairs;
    for (const auto& [key, setting] : latest)
        pairs.emplace_back(setting->name, numberOf(setting->value));
    return inlined(pairs);
}

std::optional<std::string> fieldsOf(const Scene::Fields& fields) {
    Pairs pairs;
    for (const auto& [name, text] : fields)
        pairs.emplace_back(name, textOf(text));
    return when(!fields.empty(), inlined(pairs));
}

std::string sliderOf(const Slider& slider) {
    return inlined({{"name", textOf(slider.name)},
                    {"symbol", when(slider.symbol != slider.name, textOf(slider.symbol))},
                    {"label", unlessEmpty(slider.label)},
                    {"unit", unlessEmpty(slider.unit)},
                    {"range", rangeOf(slider.range)},
                    {"whole", when(slider.isWhole, "true")},
                    {"min", when(std::isfinite(slider.limits.from), numberOf(slider.limits.from))},
                    {"max", when(std::isfinite(slider.limits.to), numberOf(slider.limits.to))},
                    {"value", when(slider.initial != slider.limits.clamp(0), numberOf(slider.initial))}});
}

std::string variableOf(const Variable& variable) {
    return inlined({{"name", textOf(variable.name)},
                    {"symbol", when(variable.symbol != variable.name, textOf(variable.symbol))},
                    {"range", ifSet(variable.range, rangeOf)},
                    {"colour", numberOf(variable.colour)},
                    {"dashed", when(variable.dashed, "true")},
                    {"angle", when(variable.isAngle, "true")},
                    {"fixed", when(variable.pinned, "true")}});
}

std::string modelOf(const Scene& scene) {
    const auto perceptOf = [](const Scene::Percept& percept) {
        return inlined({{"name", textOf(percept.name)}, {"score", formulaOf(percept.score)}});
    };
    const auto limbOf = [](const Scene::Limb& limb) {
        return inlined({{"through", listOf(limb.coordinates, formulaOf)},
                        {"thickness", numberOf(limb.thickness)},
                        {"colour", numberOf(limb.colour)}});
    };
    return section("[model]",
                   {{"kind", textOf(scene.model)},
                    {"equations", linesOf(scene.equations.text)},
                    {"edited", when(scene.isBare || scene.isEdited, "true")},
                    {"set", when(!scene.settings.empty(), settingsOf(scene.settings))},
                    {"potential", ifSet(scene.potential, formulaOf)},
                    {"potential_range", ifSet(scene.potentialRange, rangeOf)},
                    {"noise", ifSet(scene.noise, formulaOf)},
                    {"percepts", listOf(scene.percepts, perceptOf)},
                    {"margin", ifSet(scene.margin, formulaOf)},
                    {"sketch", listOf(scene.sketch, limbOf)},
                    {"orbits", listOf(scene.orbits, settingsOf)},
                    {"particles", when(scene.particles > 0, std::to_string(scene.particles))},
                    {"spread", ifSet(scene.spread, numberOf)},
                    {"nudge", when(scene.nudge > 0, numberOf(scene.nudge))},
                    {"speed", ifSet(scene.speed, numberOf)},
                    {"window", ifSet(scene.window, numberOf)},
                    {"trail", ifSet(scene.trail, numberOf)},
                    {"seed", ifSet(scene.seed, [](std::uint64_t seed) { return std::to_string(seed); })},
                    {"table", textOf(scene.table)},
                    {"sliders", listOf(scene.sliders, sliderOf)},
                    {"fields", fieldsOf(scene.fields)},
                    {"hidden", listOf(scene.hidden, textOf)},
                    {"varied", listOf(scene.varied, textOf)},
                    {"variables", listOf(scene.variables, variableOf)}});
}

std::string inputOf(const Scene::Input& input) {
    return section("[[inputs]]", {{"role", textOf(input.role)},
                                  {"label", textOf(input.label)},
                                  {"takes", textOf(Scene::Input::kinds[static_cast<std::size_t>(input.kind)])},
                                  {"replaces", unlessEmpty(input.replaces)},
                                  {"many", when(input.many, "true")},
                                  {"gathers", when(input.gathers, "true")},
                                  {"shows", unlessEmpty(input.shows)}});
}

std::string exampleOf(const Scene::Example& example) {
    const auto regionOf = [](const std::pair<std::string, std::string>& region) {
        return inlined({{"name", textOf(region.first)}, {"mask", textOf(region.second)}});
    };
    Pairs pairs{{"name", textOf(example.name)}};
    for (const auto& [role, entry] : example.files)
        pairs.emplace_back(role, inlined({{"file", when(entry.files.empty(), textOf(entry.file))},
                                          {"files", listOf(entry.files, textOf)},
                                          {"crop", listOf(entry.crop, numberOf)},
                                          {"regions", listOf(entry.regions, regionOf)},
                                          {"motion", unlessEmpty(entry.motion)}}));
    return section("[[examples]]", pairs);
}

std::string viewOf(const View& view) {
    const auto noteOf = [](const Note& note) {
        return inlined({{"text", textOf(note.text)},
                        {"at", listOf(note.at, coordinateOf)},
                        {"to", note.tip ? listOf(*note.tip, coordinateOf) : std::nullopt},
                        {"axes", listOf(note.axes, textOf)}});
    };
    const auto spanOf = [](const std::optional<Interval>& range) {
        return range && admissible(range->from) < admissible(range->to) ? rangeOf(*range) : "[]";
    };
    const View usual = standardView(view.kind, view.axes);
    return section("[[views]]",
                   {{"kind", textOf(viewKinds[static_cast<std::size_t>(view.kind)])},
                    {"name", textOf(view.name)},
                    {"title", textOf(view.title)},
                    {"axes", listOf(view.axes, textOf)},
                    {"layers", listOf(view.layers, textOf).value_or("[]")},
                    {"series", listOf(view.series, textOf)},
                    {"ranges", listOf(view.ranges, spanOf)},
                    {"input", unlessEmpty(view.input)},
                    {"azimuth", when(view.azimuth != usual.azimuth, numberOf(view.azimuth))},
                    {"elevation", when(view.elevation != usual.elevation, numberOf(view.elevation))},
                    {"zoom", when(view.zoom != usual.zoom, numberOf(view.zoom))},
                    {"row", numberOf(view.row)},
                    {"width", numberOf(shares.clamp(view.width))},
                    {"notes", listOf(view.notes, noteOf)}});
}

} // namespace

std::string sceneText(const Scene& scene) {
    const auto heightOf = [](double height) { return numberOf(shares.clamp(height)); };
    std::string text = joined(assignments({{"format", numberOf(Scene::format)},
                                           {"title", textOf(scene.title)},
                                           {"summary", unlessEmpty(scene.summary)},
                                           {"chapter", unlessEmpty(scene.chapter)},
                                           {"order", when(scene.order != 0, numberOf(scene.order))},
                                           {"source", unlessEmpty(scene.citation)},
                                           {"paused", when(scene.isPaused, "true")},
                                           {"row_heights", listOf(scene.rowHeights, heightOf)},
                                           {"lesson", linesOf(scene.lesson)}}),
                              "\n") +
                       "\n" + modelOf(scene);
    for (const Scene::Input& input : scene.inputs)
        text += inputOf(input);
    for (const Scene::Example& example : scene.examples)
        text += exampleOf(example);
    for (const Scene::Preset& preset : scene.presets)
        text += section("[[presets]]", {{"name", textOf(preset.name)},
                                        {"set", settingsOf(preset.settings)},
                                        {"fields", fieldsOf(preset.fields)},
                                        {"restart", when(preset.restarts, "true")}});
    for (const View& view : scene.views)
        text += viewOf(view);
    if (scene.data) {
        Pairs pairs;
        for (const auto& [name, packed] : *scene.data)
            pairs.emplace_back(name, textOf(packed));
        text += section("[data]", pairs);
    }
    return text;
}

} // namespace phasescape
