#include "core/base/text.hpp"
#include "core/expression/tape.hpp"
#include "core/language/system.hpp"
#include "core/scene/scene.hpp"
#include "core/scene/standard_views.hpp"

#include <filesystem>
#include <numbers>
#include <set>
#include <sstream>

namespace phasescape {
namespace {

constexpr std::size_t mostSeries = 6;
constexpr std::size_t mostAnalysedAtOnce = 12;
/// The first two are only clear in the plane.
constexpr std::array invariantLayers{"nullclines", "manifolds", "cycles", "equilibria"};

/// The nearest number of the form 1, 2 or 5 times a power of ten that is at least, or at most, `size`.
double roundSize(double size, bool upwards) {
    const std::string power = "e" + fixedText(std::floor(std::log10(size)), 0);
    double below = size;
    for (const char* digits : {"1", "2", "5", "10"}) {
        const double candidate = parseNumber(digits + power).value_or(size);
        if (upwards && candidate >= size)
            return candidate;
        below = candidate <= size ? candidate : below;
    }
    return below;
}

/// The slots of the parameters that something is divided by.
std::set<std::size_t> divisorsIn(const System& system) {
    std::set<std::size_t> slots;
    const Tape tape(system.rates());
    std::vector<bool> isFactor(tape.steps.size());
    for (std::size_t i = tape.steps.size(); i-- > 0;) {
        const auto& [node, arguments] = tape.steps[i];
        if (node.op() == Op::Divide)
            isFactor[arguments[1]] = true;
        if (isFactor[i] && (node.op() == Op::Multiply || node.op() == Op::Divide))
            isFactor[arguments[0]] = isFactor[arguments[1]] = true;
        if (isFactor[i] && node.op() == Op::Uniform)
            slots.insert(node.index());
    }
    return slots;
}

/// From zero to a round number past twice the value. A divisor stops short of zero.
Interval rangeAround(double value, bool isDivisor) {
    if (std::abs(value) < 1e-300)
        return {-1, 1};
    const double far = roundSize(std::min(2 * std::abs(value), 1e308), true);
    const double near = isDivisor ? roundSize(std::abs(value) / 10, false) : 0;
    return value > 0 ? Interval{near, far} : Interval{-far, 0 - near};
}

std::optional<Interval> between(std::optional<double> low, std::optional<double> high) {
    return low && high && *low < *high ? std::optional(Interval{*low, *high}) : std::nullopt;
}

void addSliders(Scene& scene, const System& system) {
    const std::set<std::size_t> divisors = divisorsIn(system);
    std::map<std::string, std::vector<double>> presetValues;
    for (const System::Remark& remark : system.remarks)
        for (const auto& [name, value] : remark.settings)
            presetValues[lowerCase(name)].push_back(value);
    for (std::size_t i = 0; i < system.parameters.size(); ++i) {
        const auto& [name, value, isFixed] = system.parameters[i];
        Interval range = rangeAround(value, divisors.contains(System::parameterSlot(i)));
        const std::optional<Interval> asked =
            between(system.options.parameterLow, system.options.parameterHigh);
        if (i == 0 && asked && asked->contains(value))
            range = *asked;
        for (const double preset : presetValues[lowerCase(name)])
            range.include(preset);
        if (!isFixed)
            scene.sliders.push_back({.name = name, .symbol = name, .range = range, .initial = value});
    }
}

/// Chooses the views, from the file's own plot where it has one.
class Layout {
public:
    Layout(Scene& scene, const System& system) : scene_(scene), system_(system), options_(system.options) {}

    void addViews() {
        for (const std::string& name : options_.folded)
            if (findNamed(system_.states, name) &&
                std::abs(options_.period.value_or(2 * std::numbers::pi) - 2 * std::numbers::pi) < 0.01)
                variable(name).isAngle = true;
        const std::vector<std::string> asked = askedAxes();
        View course = standardView(ViewKind::Chart);
        course.series = series(asked);
        if (asked.size() > 1 || system_.states.size() > 1)
            addPortrait(asked.size() > 1 ? asked : namesOf(system_.states));
        else if (system_.obstacleToAnalysis().empty())
            addViewOfOneState();
        if (!scene_.views.empty()) {
            scene_.rowHeights = {3, 2};
            course.row = 1;
        }
        scene_.views.push_back(course);
    }

private:
    void addPortrait(std::vector<std::string> axes) {
        axes.resize(axes.size() == 3 ? 3 : 2);
        View& portrait = scene_.views.emplace_back(standardView(ViewKind::Portrait, axes));
        const bool showsStates = std::ranges::all_of(
            axes, [this](const std::string& axis) { return findNamed(system_.states, axis).has_value(); });
        if (!showsStates || system_.states.size() > mostAnalysedAtOnce) {
            std::erase(portrait.layers, "flow"); // A thin slice says little about so many dimensions.
            return;
        }
        const auto first = system_.states.size() == 2 ? invariantLayers.begin() : invariantLayers.begin() + 2;
        portrait.layers.insert(std::ranges::find(portrait.layers, "particles"), first, invariantLayers.end());
    }

    void addViewOfOneState() {
        const std::vector<std::string> axes{system_.states[0].name};
        if (options_.method == Method::Map) {
            scene_.views.push_back({"cobweb", "Cobweb", ViewKind::Diagram, axes, {"cobweb"}});
            return;
        }
        scene_.views.push_back(standardView(ViewKind::Landscape, axes));
        scene_.views.back().layers.insert(scene_.views.back().layers.begin() + 1, "equilibria");
        if (system_.isAutonomous())
            scene_.views.push_back(
                {"phase-line", "Phase line", ViewKind::Diagram, axes, {"phase-line", "state"}});
    }

    std::optional<std::size_t> indexOf(const std::string& name) const {
        if (const std::optional<std::size_t> state = findNamed(system_.states, name))
            return state;
        const std::optional<std::size_t> auxiliary = findNamed(system_.auxiliaries, name);
        return auxiliary ? std::optional(system_.states.size() + *auxiliary) : std::nullopt;
    }

    Variable& variable(const std::string& name) {
        const std::optional<std::size_t> known = findNamed(scene_.variables, name);
        const std::size_t index = *indexOf(name);
        const std::size_t states = system_.states.size();
        const std::string& spelt =
            index < states ? system_.states[index].name : system_.auxiliaries[index - states].name;
        return known ? scene_.variables[*known]
                     : scene_.variables.emplace_back(Variable{spelt, spelt, {}, static_cast<int>(index)});
    }

    /// The variables on the file's axes, which also get their ranges. The time is not among them.
    std::vector<std::string> askedAxes() {
        std::vector<std::string> axes;
        const bool isSolid = options_.isPlotSolid;
        for (const Options::PlotAxis& axis : std::span(options_.plot).first(isSolid ? 3 : 2)) {
            if (!indexOf(axis.variable) || std::ranges::count(axes, variable(axis.variable).name) > 0)
                continue;
            Variable& shown = variable(axis.variable);
            axes.push_back(shown.name);
            if (!shown.isAngle)
                shown.range = isSolid ? between(axis.least, axis.most) : between(axis.low, axis.high);
        }
        return axes;
    }

    /// A file that plots against time has said what matters. Otherwise states are picked from end to end.
    std::vector<std::string> series(std::vector<std::string> asked) {
        const std::size_t states = system_.states.size();
        if (asked.size() == 1 || (!asked.empty() && states > mostSeries)) {
            for (const std::string& name : options_.furtherCurves)
                if (asked.size() < mostSeries && indexOf(name) &&
                    std::ranges::count(asked, variable(name).name) == 0)
                    asked.push_back(variable(name).name);
            return asked;
        }
        std::vector<std::string> names;
        const std::size_t count = std::min(states, mostSeries);
        const bool isArray = states > 4 * mostSeries;
        for (std::size_t i = 0; i < count; ++i) {
            names.push_back(system_.states[isArray ? i * (states - 1) / (count - 1) : i].name);
            if (isArray)
                variable(names.back()).colour = static_cast<int>(i);
        }
        return names;
    }

    Scene& scene_;
    const System& system_;
    const Options& options_;
};

/// A backslash makes any ASCII punctuation plain text in Markdown.
std::string escaped(std::string_view text) {
    std::string plain;
    for (const char letter : text.substr(0, 2000)) {
        if (std::string_view(R"(!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~)").find(letter) != std::string_view::npos)
            plain += '\\';
        plain += letter;
    }
    return plain;
}

/// A preset is named after its text only if that is a plain word, so that nothing can end the link early.
std::string linkTo(Scene& scene, const std::string& text, std::vector<Setting> settings, const System& system) {
    const bool isWord =
        !findNamed(scene.presets, text) &&
        lowerCase(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
    const bool restarts = std::ranges::any_of(
        settings, [&](const Setting& setting) { return !findNamed(system.parameters, setting.name); });
    scene.presets.push_back(
        {isWord ? text : "preset-" + std::to_string(scene.presets.size() + 1), std::move(settings), restarts});
    return "[" + escaped(text) + "](#" + scene.presets.back().name + ")";
}

/// The comments that a file begins with, which usually say what it is.
std::string prefaceOf(const std::string& text) {
    std::string preface;
    std::istringstream lines(text.substr(0, 3000));
    for (std::string line;
         std::getline(lines >> std::ws, line) && line[0] == '#' && !line.starts_with("#include");) {
        const std::size_t first = line.find_first_not_of("#*=- \t\r");
        preface +=
            first == std::string::npos ? "\n" : escaped(line.substr(first, line.find('\r') - first)) + '\n';
    }
    return preface + '\n';
}

/// The preface, the `"` comments as paragraphs, and the sets as a row of links.
void addLesson(Scene& scene, const System& system) {
    constexpr std::size_t mostRemarks = 500;
    scene.lesson = prefaceOf(scene.equations.text);
    std::vector<std::string> sets;
    std::vector<Setting> sofar; // Each step of a tutorial builds on those before it.
    for (const System::Remark& remark :
         std::span(system.remarks).first(std::min(system.remarks.size(), mostRemarks))) {
        std::vector<Setting> own;
        std::vector<std::string> parts;
        for (const auto& [name, value] : remark.settings) {
            own.push_back({name, value});
            parts.push_back(name + " = " + roundedText(value, 6));
        }
        if (remark.isSet) {
            sets.push_back(linkTo(scene, remark.text, own, system));
            continue;
        }
        if (!own.empty()) {
            std::erase_if(sofar, [&](const Setting& old) {
                return findNamed(own, old.name) || !findNamed(system.parameters, old.name);
            });
            sofar.insert(sofar.end(), own.begin(), own.end());
            scene.lesson += linkTo(scene, joined(parts), sofar, system) + " ";
        }
        scene.lesson += escaped(remark.text) + "\n\n";
    }
    if (!sets.empty())
        scene.lesson += "Sets: " + joined(sets) + "\n\n";
}

} // namespace

Scene sceneFromEquations(const Source& equations) {
    Scene scene;
    scene.setEquations(equations);
    const System system = scene.system();
    scene.id = std::filesystem::path(equations.file).stem();
    scene.title = std::filesystem::path(equations.file).filename();
    scene.isBare = true;
    addSliders(scene, system);
    Layout(scene, system).addViews();
    addLesson(scene, system);
    return scene;
}

} // namespace phasescape
