#include "app/cli/request.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/runtime/experiment.hpp"
#include "widgets/files/figure.hpp"

#include <QFileInfo>

#include <CLI/CLI.hpp>

namespace phasescape {
namespace {

[[noreturn]] void refuse(const std::string& expected, const std::string& found) {
    throw InputError("expected " + expected + ", not " + inQuotes(found));
}

std::pair<std::string, std::string> splitAt(char separator, const std::string& text, const std::string& form) {
    const std::size_t at = text.find(separator);
    if (at == 0 || at == std::string::npos)
        refuse(form, text);
    return {text.substr(0, at), text.substr(at + 1)};
}

double numberOf(const std::string& text) {
    if (const std::optional<double> number = parseNumber(text))
        return *number;
    refuse(text.find(',') == std::string::npos ? "a number" : "a number with a decimal point", text);
}

std::uint64_t countOf(const std::string& text, double least, double most) {
    const double number = numberOf(text);
    if (number != std::floor(number) || number < least || number > most)
        refuse("a whole number from " + fixedText(least, 0) + " to " + fixedText(most, 0), text);
    return static_cast<std::uint64_t>(number);
}

double numberWithin(const std::string& text, Interval limits) {
    const double number = numberOf(text);
    if (!limits.contains(number))
        refuse("a number from " + roundedText(limits.from) + " to " + roundedText(limits.to), text);
    return number;
}

Request::Range rangeOf(const std::string& text) {
    const auto [name, ends] = splitAt('=', text, "NAME=FROM:TO");
    const auto [from, to] = splitAt(':', ends, "FROM:TO");
    const Interval range{numberOf(from), numberOf(to)};
    if (!(range.length() > 0 && range.length() < 1e100))
        refuse("a range from low to high", ends);
    return {name, range};
}

InputFile inputOf(const std::string& text) {
    const QString whole = QString::fromStdString(text);
    const QString role = whole.section(u'=', 0, 0);
    if (!whole.contains(u'=') || role.contains(u'/') || QFileInfo::exists(whole))
        return {{}, whole};
    return {role.toStdString(), whole.section(u'=', 1)};
}

/// Adds an option whose faults are reported under its name. `take` is called for each use of it.
void addOption(CLI::App& command, const std::string& names, const std::string& form, const std::string& help,
               const std::function<void(const std::string&)>& take) {
    const auto takeAll = [=](const std::vector<std::string>& values) {
        try {
            std::ranges::for_each(values, take);
        } catch (const InputError& error) {
            throw InputError(names + ": " + error.what());
        }
    };
    command.add_option_function<std::vector<std::string>>(names, takeAll, help)
        ->type_name(form)
        ->allow_extra_args(false)
        ->option_text(form);
}

void addSceneOptions(CLI::App& command, Request& request) {
    using Text = const std::string&;
    command
        .add_option_function<std::string>(
            "SOURCE", [&request](Text text) { request.source = QString::fromStdString(text); },
            "A scene's id, or a .scene, .ode or picture file, or a figure that was exported")
        ->required(command.get_parent() != nullptr)
        ->option_text(" ");
    addOption(command, "--set", "NAME=VALUE", "A parameter or an initial value; repeatable",
              [&request](Text text) {
                  const auto [name, value] = splitAt('=', text, "NAME=VALUE");
                  request.settings.push_back({name, numberOf(value)});
              });
    addOption(command, "--field", "NAME=TEXT", "The text of a field, with ; between rows; repeatable",
              [&request](Text text) {
                  const auto [name, content] = splitAt('=', text, "NAME=TEXT");
                  request.fields[name] = content;
              });
    addOption(command, "--input", "[ROLE=]PATH", "A picture, a video, a CSV file or a folder; repeatable",
              [&request](Text text) { request.inputs.push_back(inputOf(text)); });
    addOption(command, "--range", "VAR=FROM:TO", "The region shown, searched and filled; repeatable",
              [&request](Text text) { request.ranges.push_back(rangeOf(text)); });
    addOption(command, "--vary", "NAME=FROM:TO", "The parameter of a diagram or sweep; twice for two",
              [&request](Text text) {
                  request.varied.push_back(rangeOf(text));
                  if (request.varied.size() > 2)
                      throw InputError("at most two parameters can be varied");
              });
    addOption(command, "--particles", "N", "The size of the ensemble",
              [&request](Text text) { request.particles = countOf(text, 0, 1e8); });
    addOption(command, "--seed", "N", "The seed of noise and scatter",
              [&request](Text text) { request.seed = countOf(text, 0, 1e15); });
    addOption(command, "--threads", "N", "By default, one for each core",
              [&request](Text text) { request.threads = countOf(text, 1, 1024); });
    command.add_flag("--read-anywhere", request.mayReadAnywhere,
                     "Let #include and table read outside the model's folder");
}

void addRunOptions(CLI::App& command, Request& request, const std::string& outputHelp) {
    command.add_flag("--resume", request.resumes, "Go on from where a saved scene stood, not from its start");
    addOption(command, "--until", "T", "The end time",
              [&request](const std::string& text) { request.until = numberOf(text); });
    addOption(command, "-o,--output", "FILE", outputHelp, [&request](const std::string& text) {
        request.output = text == "-" ? QString() : QString::fromStdString(text);
    });
}

void addTableOptions(CLI::App& command, Request& request) {
    addOption(command, "--every", "DT", "The spacing of rows", [&request](const std::string& text) {
        request.every = numberOf(text);
        if (*request.every <= 0)
            refuse("a number above 0", text);
    });
    command.add_option("--table", request.table, "What to print; 'describe' lists the tables")
        ->option_text("NAME");
}

Extent extentIn(const std::string& text) {
    Extent extent;
    std::string sides = lowerCase(text);
    for (std::size_t unit = 0; unit < Extent::unitNames.size(); ++unit)
        if (sides.ends_with(Extent::unitNames[unit])) {
            extent.unit = static_cast<Extent::Unit>(unit);
            sides.resize(sides.size() - 2);
        }
    const auto [width, height] = splitAt('x', sides, "WIDTHxHEIGHT, then perhaps cm or in");
    const auto side = [&extent](const std::string& digits) {
        return extent.unit == Extent::Unit::Pixels
                   ? static_cast<double>(countOf(digits, Figure::smallestSide, Figure::largestSide))
                   : numberWithin(digits, {0.1, 1000});
    };
    extent.size = {side(width), side(height)};
    return extent;
}

/// A label may hold an equals sign itself, which is then written `\=`.
std::pair<std::string, std::string> rewordingOf(const std::string& text) {
    for (std::size_t at = 1; at < text.size(); ++at)
        if (text[at] == '=' && text[at - 1] != '\\')
            return {QString::fromStdString(text.substr(0, at)).replace("\\=", "=").toStdString(),
                    text.substr(at + 1)};
    refuse("OLD=NEW", text);
}

void addFigureOptions(CLI::App& command, Request& request) {
    using Text = const std::string&;
    Recipe& recipe = request.recipe;
    addOption(command, "--view", "NAME", "One view instead of all; repeatable",
              [&request](Text name) { request.views.push_back(name); });
    addOption(command, "--style", "NAME", "One of " + joined(namesOf(FigureStyle::all())),
              [&recipe](Text name) {
                  const std::optional<std::size_t> style = findNamed(FigureStyle::all(), name);
                  if (!style)
                      throw InputError(unknownName("style", name, namesOf(FigureStyle::all())));
                  recipe.style = *style;
              });
    addOption(command, "--size", "WxH[cm|in]", "In pixels, unless a unit follows",
              [&recipe](Text text) { recipe.extent = extentIn(text); });
    addOption(command, "--dpi", "N", "Pixels to the inch",
              [&recipe](Text text) { recipe.dpi = numberWithin(text, Recipe::dpiLimits); });
    addOption(command, "--type", "POINTS", "The size of the numbers along the axes",
              [&recipe](Text text) { recipe.typePoints = numberWithin(text, Recipe::typeLimits); });
    addOption(command, "--lines", "FACTOR", "The weight of lines, against that on screen",
              [&recipe](Text text) { recipe.lineWeight = numberWithin(text, Recipe::weightLimits); });
    addOption(command, "--title", "TEXT", "Above the views",
              [&recipe](Text text) { recipe.title = QString::fromStdString(text); });
    addOption(command, "--label", "OLD=NEW",
              "Reword or hide a view's title, an axis or a legend entry; repeatable",
              [&recipe](Text text) { recipe.labels.insert(rewordingOf(text)); });
    command.add_flag_callback(
        "--letters", [&recipe] { recipe.hasLetters = true; }, "Letter the panels");
    command.add_flag_callback(
        "--no-letters", [&recipe] { recipe.hasLetters = false; }, "Do not, whatever the style");
    command.add_flag_callback(
        "--no-legend", [&recipe] { recipe.hasLegend = false; }, "Leave out the legends");
    command.add_flag("--caption", recipe.hasCaption, "Add the parameter values and the source");
    command.add_flag("--transparent", recipe.isTransparent, "Leave the background clear");
    command.add_flag("--dark", recipe.isDark, "Use the dark theme");
    command.add_flag("--with-inputs", recipe.withOwnInputs,
                     "Put your own pictures, tables and reports in the scene that a PNG or SVG carries");
}

void addSweepOptions(CLI::App& command, Request& request) {
    using Text = const std::string&;
    Recipe& recipe = request.recipe;
    addOption(command, "--steps", "N", "With --vary: a strip of this many panels, or the stops of a handout",
              [&recipe](Text text) { recipe.steps = static_cast<int>(countOf(text, 2, Recipe::mostSteps)); });
    addOption(command, "--seconds", "S", "The length of a film",
              [&recipe](Text text) { recipe.seconds = numberWithin(text, Recipe::secondsLimits); });
    addOption(command, "--fps", "N", "Its frames in a second", [&recipe](Text text) {
        recipe.framesPerSecond = static_cast<int>(countOf(text, 1, Recipe::mostFramesPerSecond));
    });
    addOption(command, "--sweep", "ramp|afresh", "A film with --vary is one run, or a run for each frame",
              [&recipe](Text text) {
                  if (text != "ramp" && text != "afresh")
                      refuse("ramp or afresh", text);
                  recipe.afresh = text == "afresh";
              });
    command.add_flag("--downward", request.sweepsDownward, "Sweep from the top of the range");
}

} // namespace

Scene Request::scene() const {
    Scene loaded = loadScene(source, mayReadAnywhere);
    loadInputs(loaded, inputs);
    if (resumes && loaded.start != Scene::Start::Resume)
        throw InputError("--resume needs a saved run with its own equations and inputs, and " +
                         inQuotes(source.toStdString()) + " gives none");
    if (loaded.start == Scene::Start::Resume && verb != Verb::Window && !resumes)
        loaded.start = Scene::Start::Replay;
    loaded.settings.insert(loaded.settings.end(), settings.begin(), settings.end());
    for (const auto& [name, text] : fields)
        loaded.written[name] = text;
    for (const auto& [name, range] : ranges)
        loaded.pinRange(name, range);
    for (const auto& [name, range] : varied) {
        if (!findNamed(loaded.sliders, name)) // An algorithm would accept any new slider.
            Experiment(loaded).model().value(name);
        loaded.vary(name, range);
    }
    loaded.particles = particles.value_or(loaded.particles);
    if (seed)
        loaded.seed = seed;
    return loaded;
}

std::optional<Request> parseCommandLine(int count, const char* const* arguments) {
    Request request;
    CLI::App program("A laboratory for the dynamics of perception. With no command, it opens its window.",
                     "phasescape");
    program.set_version_flag("--version", "Phasescape " PHASESCAPE_VERSION);
    program.require_subcommand(0, 1);
    addSceneOptions(program, request);
    const auto addVerb = [&](const char* name, Request::Verb verb, const char* help) -> CLI::App& {
        CLI::App& command =
            *program.add_subcommand(name, help)->callback([&request, verb] { request.verb = verb; });
        if (verb != Request::Verb::List)
            addSceneOptions(command, request);
        return command;
    };
    addVerb("list", Request::Verb::List, "Print the id and title of each scene");
    addVerb("describe", Request::Verb::Describe, "Print a scene's parameters, inputs, tables and views");
    CLI::App& run = addVerb("run", Request::Verb::Run, "Write a table as CSV");
    addRunOptions(run, request, "By default, standard output");
    addTableOptions(run, request);
    CLI::App& render = addVerb("render", Request::Verb::Render, "Write a figure, a film or a handout");
    addRunOptions(render, request, "A .png, .svg, .pdf, .mp4, .gif or .html file");
    addFigureOptions(render, request);
    addSweepOptions(render, request);
    render.get_option("--output")->required();
    CLI::App& save = addVerb("save", Request::Verb::Save, "Write a scene that holds all it needs");
    addRunOptions(save, request, "A .scene file");
    save.get_option("--output")->required();
    try {
        program.parse(count, arguments);
    } catch (const CLI::Success& done) {
        program.exit(done);
        return std::nullopt;
    } catch (const CLI::ExtrasError& error) {
        if (program.get_subcommands().empty() && count > 2 && arguments[1][0] != '-' && arguments[2][0] != '-')
            throw InputError(
                unknownName("command", arguments[1], {"list", "describe", "run", "render", "save"}));
        throw InputError(std::string(error.what()) + "; --help lists the options");
    } catch (const CLI::ParseError& error) {
        throw InputError(std::string(error.what()) + "; --help lists the options");
    }
    return request;
}

} // namespace phasescape
