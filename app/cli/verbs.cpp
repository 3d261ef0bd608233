#include "app/cli/verbs.hpp"

#include "app/catalogue/products.hpp"
#include "app/catalogue/saving.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "widgets/files/carried_scene.hpp"
#include "widgets/files/file_io.hpp"

#include <QElapsedTimer>
#include <QFileInfo>

#include <csignal>
#include <iostream>

#include <unistd.h>

namespace phasescape {
namespace {

constexpr std::size_t usualParticles = 1000;

/// A percentage on the terminal, once the work has proved to be long.
class Progress {
public:
    Progress() { clock_.start(); }
    ~Progress() { std::cerr << (shown_ < 0 ? "" : "\r    \r"); }

    ProgressSink sink() {
        return [this](double fraction) {
            const int percent = static_cast<int>(100 * fraction);
            if (wanted_ && clock_.elapsed() > 700 && std::exchange(shown_, percent) != percent)
                std::cerr << '\r' << percent << '%' << std::flush;
        };
    }

private:
    bool wanted_ = isatty(STDERR_FILENO) != 0;
    QElapsedTimer clock_;
    int shown_ = -1;
};

void print(const std::string& text) {
    OutputFile out({});
    out.write(text);
    out.commit();
}

Experiment start(Scene scene) {
    if (resumesInexactly(scene))
        std::cerr << "phasescape: warning: " << inexactRunRemark << '\n';
    Experiment experiment(std::move(scene));
    if (const std::shared_ptr<const System> system = experiment.system())
        for (const std::string& warning : system->warnings)
            std::cerr << "phasescape: warning: " << warning << '\n';
    return experiment;
}

std::string listing() {
    std::string text;
    for (const Scene& scene : builtInScenes())
        text += scene.id + '\t' + scene.title + '\n';
    return text;
}

std::vector<View> viewsOnOffer(const Experiment& experiment) {
    return experiment.description().withViewsOnOffer(experiment.scene()->views, experiment.scene()->varied);
}

std::string describe(const Experiment& experiment) {
    const Scene& scene = *experiment.scene();
    const Description description = experiment.description();
    std::string text = scene.title + (scene.summary.empty() ? "" : ": " + scene.summary) + "\n\nParameters\n";
    const auto addLine = [&text](const std::string& name, const std::string& rest) {
        text += "  " + QString::fromStdString(name).leftJustified(rest.empty() ? 0 : 21).toStdString() +
                (rest.empty() ? "" : " " + rest) + '\n';
    };
    const auto withValue = [&](const std::string& name) {
        return name + " = " + roundedText(experiment.model().value(name), 10);
    };
    const auto spanOf = [](Interval range) { return roundedText(range.from) + " to " + roundedText(range.to); };
    for (const Slider& slider : description.sliders)
        addLine(withValue(slider.name), (slider.label.empty() ? "" : slider.label + ", ") +
                                            spanOf(slider.range) +
                                            (slider.unit.empty() ? "" : " " + slider.unit));
    text += "Variables, at the start\n";
    for (const Variable& variable : description.variables)
        addLine(withValue(variable.name),
                (variable.isState ? "" : "computed, ") + spanOf(variable.range.value_or(Interval{})));
    text += description.fields.empty() ? "" : "Fields\n";
    for (const TextField& field : description.fields)
        addLine(field.name, field.hint);
    text += scene.inputs.empty() ? "Inputs: none\n" : "Inputs\n";
    for (const Scene::Input& input : scene.inputs)
        addLine(input.role, input.label);
    text += "Tables\n";
    for (const std::string& table : description.tables)
        addLine(table, table == scene.table ? "the default" : "");
    text += "Views\n";
    for (const View& view : viewsOnOffer(experiment))
        addLine(view.name, view.title + (findNamed(scene.views, view.name) ? "" : ", with --view"));
    return text + "Time: " + spanOf({description.start, description.end}) + ", a row every " +
           roundedText(description.rowSpacing) + '\n';
}

/// A table or a figure goes to the scene's end. A resumed figure and a saved scene stay where they are, and a
/// resumed table that is past the end goes on for as long again.
double endOf(const Request& request, const Model& model) {
    const Description& description = model.description();
    if (request.until && *request.until < model.time())
        throw InputError("--until must not be before the start, which is " + roundedText(model.time()));
    if (request.verb == Request::Verb::Save || (request.resumes && request.verb == Request::Verb::Render))
        return request.until.value_or(model.time());
    return request.until.value_or(
        model.time() < description.end ? description.end : model.time() + description.end - description.start);
}

void run(const Request& request) {
    Scene scene = request.scene();
    const std::string name = request.table.empty() ? scene.table : lowerCase(request.table);
    // Nothing is kept or stepped that the table does not need.
    std::erase_if(scene.views, [](const View& view) { return view.kind != ViewKind::Diagram; });
    scene.keepsHistory = false;
    scene.particles = name != "particles"
                          ? 0
                          : request.particles.value_or(scene.particles > 0 ? scene.particles : usualParticles);
    const bool streams =
        name == "trajectory" && !exportFormats.contains(QFileInfo(request.output).suffix().toLower());
    if (streams && scene.model == Scene().model)
        scene.window = 0; // The trial runs that fit the axes last this long.
    Experiment experiment = start(std::move(scene));
    const Description description = experiment.description();
    experiment.requireTable(name);
    const double end = endOf(request, experiment.model());
    Progress progress;
    if (streams) {
        OutputFile file(request.output);
        writeTrajectory(
            experiment.model(), end, request.every.value_or(description.rowSpacing),
            [&file](std::string_view text) { file.write(text); }, progress.sink());
        return file.commit();
    }
    if (!experiment.isAnalysis(name))
        runUntil(experiment.model(), end, progress.sink());
    const Table table = experiment.table(name);
    saveTable(table, request.output);
    if (!table.note.empty())
        std::cerr << "phasescape: note: " << table.note << '\n';
}

/// An option that would do nothing is more likely a mistake than meant.
void requireSuitableOptions(const Request& request, const QString& format) {
    const Recipe& recipe = request.recipe;
    const Product product = productOf(format);
    const bool varies = !request.varied.empty();
    const bool sweeps = product != Product::Figure || recipe.steps;
    const std::initializer_list<std::pair<bool, const char*>> faults{
        {product == Product::Handout && !varies, "a handout needs --vary NAME=FROM:TO"},
        {product == Product::Film && recipe.steps, "a film takes --seconds and --fps, not --steps"},
        {recipe.steps && !varies, "--steps needs --vary NAME=FROM:TO"},
        {product != Product::Film && (recipe.seconds || recipe.framesPerSecond || recipe.afresh),
         "--seconds, --fps and --sweep are for a film: .mp4 or .gif"},
        {(recipe.afresh || request.sweepsDownward) && !(varies && sweeps),
         "--sweep and --downward need --vary, in a film, a strip or a handout"},
        {sweeps && varies && request.resumes, "a sweep begins at the start, and cannot --resume"},
        {sweeps && request.varied.size() > 1, "a film, a strip or a handout varies one parameter"},
        {recipe.withOwnInputs && format != u"png" && format != u"svg",
         "--with-inputs is for PNG and SVG, which carry their scene"}};
    for (const auto& [applies, message] : faults)
        if (applies)
            throw InputError(message);
}

std::vector<View> viewsFor(const Request& request, const Experiment& experiment, bool sweeps) {
    const std::vector<View> offered = viewsOnOffer(experiment);
    std::vector<View> views;
    for (const std::string& name : request.views) {
        const std::optional<std::size_t> index = findNamed(offered, name);
        if (!index)
            throw InputError(unknownName("view", name, namesOf(offered)));
        if (!findNamed(views, name))
            views.push_back(offered[*index]);
    }
    if (!views.empty())
        return inRows(views);
    views = experiment.scene()->views;
    if (request.recipe.steps && productOf(formatOf(request.output, exportFormats)) == Product::Figure)
        return inRows({views.front()});
    const auto isDiagram = [&](const View& view) {
        return view.kind == ViewKind::Diagram && !view.axes.empty() &&
               view.axes[0] == experiment.scene()->varied[0];
    };
    if (!sweeps && !request.varied.empty() && std::ranges::none_of(views, isDiagram))
        if (const auto diagram = std::ranges::find_if(offered, isDiagram); diagram != offered.end())
            placeView(views, *diagram);
    return views;
}

/// The first interrupt lets a film clear away its temporary files. A second one ends the program at once.
std::stop_token stopOnInterrupt() {
    static std::stop_source source;
    struct sigaction action {};
    action.sa_handler = [](int) { source.request_stop(); };
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    for (const int number : {SIGINT, SIGTERM})
        sigaction(number, &action, nullptr);
    return source.get_token();
}

void render(const Request& request) {
    const QString format = formatOf(request.output, exportFormats);
    requireSuitableOptions(request, format);
    const auto experiment = std::make_shared<Experiment>(start(request.scene()));
    const bool sweeps = productOf(format) != Product::Figure || request.recipe.steps;
    Recipe recipe = request.recipe;
    recipe.views = viewsFor(request, *experiment, sweeps);
    recipe.isRepeatable = !request.resumes;
    if (request.views.empty())
        recipe.rowHeights = experiment->scene()->rowHeights;
    if (sweeps && !request.varied.empty()) {
        recipe.parameter = request.varied[0].name;
        recipe.range = request.varied[0].range;
        // Varying adds a slider where there was none, and only equations would notice that it means nothing.
        if (!experiment->system())
            if (const std::vector<Slider> own = loadScene(request.source, request.mayReadAnywhere).sliders;
                !findNamed(own, recipe.parameter))
                throw InputError(unknownName("parameter", recipe.parameter, namesOf(own)));
        if (request.sweepsDownward)
            std::swap(recipe.range.from, recipe.range.to);
    }
    pixelsOf(recipe, format); // A size that is refused should not wait for the run.
    const double end = endOf(request, experiment->model());
    if (request.until)
        recipe.span = end - experiment->model().time();
    Progress progress;
    if (!sweeps)
        runUntil(experiment->model(), end, progress.sink());
    Studio studio(experiment, {productOf(format) == Product::Film ? stopOnInterrupt() : std::stop_token(),
                               progress.sink()});
    if (!recipe.labels.empty() && productOf(format) == Product::Figure) {
        const std::vector<std::string> words = studio.figure(recipe, format).words();
        for (const auto& [label, wording] : recipe.labels)
            if (std::ranges::count(words, label) == 0)
                throw InputError(unknownName("label", label, words));
    }
    saveExport(studio, recipe, request.output);
}

void save(const Request& request) {
    formatOf(request.output, {"scene"});
    Experiment experiment = start(request.scene());
    runUntil(experiment.model(), endOf(request, experiment.model()), Progress().sink());
    saveScene(experiment, request.output);
}

/// Only a saved scene or a figure may be written anew from itself, since the new one holds what the old did.
void requireOtherOutput(const Request& request) {
    std::vector<InputFile> read = request.inputs;
    if (request.verb == Request::Verb::Run ||
        (request.verb == Request::Verb::Render && !carriesScene(request.source)))
        read.push_back({{}, request.source});
    const QFileInfo output(request.output);
    for (const InputFile& file : read)
        if (output.isFile() && output == QFileInfo(file.path))
            throw InputError(inQuotes(request.output.toStdString()) +
                             " is an input, and would be lost; give -o another name");
}

} // namespace

void carryOut(const Request& request) {
    requireOtherOutput(request);
    switch (request.verb) {
    case Request::Verb::Describe: return print(describe(start(request.scene())));
    case Request::Verb::Run: return run(request);
    case Request::Verb::Render: return render(request);
    case Request::Verb::Save: return save(request);
    default: return print(listing());
    }
}

} // namespace phasescape
