#include "core/models/gaze_model.hpp"

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/imaging/refusals.hpp"
#include "core/language/document.hpp"

namespace phasescape::gaze {
namespace {

constexpr std::size_t fixationsShown = 12;

/// In the order of `Mapping::Role`.
const std::vector<Slider> columnSliders{
    {"x_column", "x", "column of x"},
    {"y_column", "y", "column of y"},
    {"duration_column", "d", "column of durations"},
    {"start_column", "t", "column of starts"},
    {"observer_column", "who", "column of observers"},
    {"stimulus_column", "what", "column of stimuli"},
};

/// A slider whose whole numbers stand for choices.
struct Choice {
    std::string name;
    std::string label;
    std::vector<std::string> meanings;
};

const std::vector<Choice> choices{
    {"units", "of x and y", {"pixels", "fractions of the size", "percent of the size", "degrees"}},
    {"origin",
     "of x and y",
     {"top left", "top left, counting from 1", "bottom left", "centre, y upward", "centre, y downward"}},
    {"clock", "unit of time", {"as the column's name says, or else ms", "milliseconds", "seconds"}},
};

const Video* videoOf(const Scene& scene) {
    const auto found = scene.videos.find("video");
    return found != scene.videos.end() ? found->second.get() : nullptr;
}

const Picture& stimulusOf(const Scene& scene) {
    if (videoOf(scene) != nullptr)
        return videoOf(scene)->first;
    if (!scene.pictures.contains("picture"))
        throw InputError("the scene needs a picture for its input 'picture'");
    return scene.pictures.at("picture");
}

std::shared_ptr<const Scene> withAudience(Scene scene) {
    for (const auto& [name, size] : {std::pair{"x", stimulusOf(scene).width}, {"y", stimulusOf(scene).height}})
        if (findNamed(scene.variables, name))
            scene.pinRange(name, {0, static_cast<double>(size)});
    scene.equations.text +=
        "\n# The observers, and how an eye tracker's file is read.\n"
        "par observers=15, degrees=33.33, seconds=0, units=0, origin=0, clock=0\n"
        "par x_column=0, y_column=0, duration_column=0, start_column=0\n"
        "par observer_column=0, stimulus_column=0, screen_width=0, screen_height=0, zoom=1\n";
    std::vector<Slider> sliders{{"degrees", "w", "width of the picture", "°", {10, 60}, {2, 180}},
                                {"observers", "N", "simulated observers", "", {1, 30}, {1, 100}}};
    sliders.back().isWhole = true;
    if (!scene.tables.empty()) {
        for (Slider column : columnSliders) {
            column.limits = {Mapping::absent, 1e6};
            column.isWhole = true;
            sliders.push_back(column);
        }
        for (const Choice& choice : choices) {
            const Interval range{0, static_cast<double>(choice.meanings.size() - 1)};
            sliders.push_back({choice.name, choice.name, choice.label, "", range, range});
            sliders.back().isWhole = true;
        }
        sliders.insert(sliders.end(),
                       {{"screen_width", "W", "width of the screen", "px", {0, 3840}, {0, 1e5}},
                        {"screen_height", "H", "height of the screen", "px", {0, 2160}, {0, 1e5}},
                        {"zoom", "z", "picture's scale on screen", "", {0.25, 4}, {0.01, 100}},
                        {"seconds", "T", "viewing that is scored", "s", {0, 10}, {0, 1e6}}});
    }
    for (const Slider& slider : sliders)
        if (!findNamed(scene.sliders, slider.name))
            scene.sliders.push_back(slider);
    return std::make_shared<Scene>(std::move(scene));
}

std::vector<GazeFile> filesIn(const Scene& scene) {
    std::vector<GazeFile> files;
    for (const auto& [role, sources] : scene.tables)
        for (const Source& source : sources)
            files.emplace_back(source.file, source.text);
    return files;
}

} // namespace

Scene withPlace(Scene scene) {
    if (std::ranges::count(parseDocument(scene.equations).declarations, Declaration::Kind::Equation,
                           &Declaration::kind) == 0)
        scene.equations.text += "\nx' = 0\ny' = 0\n";
    return scene;
}

GazeModel::GazeModel(const Scene& scene) : EquationModel(withAudience(scene)), audience_(filesIn(scene)) {
    requireSize(stimulus());
    for (const char* layer : {"picture", "path", "salience", "crowd"})
        description_.layers.push_back({layer, "", ViewKind::Picture});
    description_.layers.push_back({"scores", "", ViewKind::Sketch});
    description_.tables.insert(description_.tables.end(), {"fixations", "salience", "observers", "scores"});
    if (audience_.files().empty())
        return;
    description_.tables.insert(description_.tables.end(), {"people", "heat"});
    for (const Slider& column : columnSliders)
        slider(column.name).range = {Mapping::absent, static_cast<double>(audience_.files()[0].columns.size())};
}

void GazeModel::reset() {
    EquationModel::reset();
    changedAt_ = 0;
}

void GazeModel::keep(State& state) {
    EquationModel::keep(state);
    state("changed", changedAt_);
    state.require(changedAt_ >= 0 && changedAt_ < time() + 1, "changed");
}

void GazeModel::set(const std::string& name, double value) {
    const double before = this->value(name);
    const Mapping reading = mapping();
    EquationModel::set(name, value);
    if (value != before && mapping() == reading)
        renewCrowd();
}

void GazeModel::renewCrowd() {
    changedAt_ = time();
    gather(1);
}

const Video* GazeModel::video() const {
    return videoOf(simulation_.scene());
}

const Picture& GazeModel::stimulus() const {
    return stimulusOf(simulation_.scene());
}

std::uint64_t GazeModel::keyOf(std::size_t observer) const {
    return random::draw<std::uint64_t>(
        random::keyFor(simulation_.scene().seed.value_or(0), random::Use::ParticleNoise), observer);
}

Mapping GazeModel::mapping() const {
    const auto whole = [this](const std::string& name) { return static_cast<int>(std::lround(value(name))); };
    Mapping mapping{.units = static_cast<Mapping::Units>(whole("units")),
                    .origin = static_cast<Mapping::Origin>(whole("origin")),
                    .clock = static_cast<Mapping::Clock>(whole("clock")),
                    .screenWidth = value("screen_width"),
                    .screenHeight = value("screen_height"),
                    .zoom = value("zoom"),
                    .seconds = value("seconds")};
    for (std::size_t role = 0; role < columnSliders.size(); ++role)
        mapping.columns.at(role) = whole(columnSliders[role].name);
    return mapping;
}

void GazeModel::derive() {
    viewing_ = {stimulus().width, stimulus().height, value("degrees")};
    audience_.seat(mapping(), stimulus().name, viewing_);
}

std::string GazeModel::remark(const std::string& slider) const {
    if (const std::optional<std::size_t> choice = findNamed(choices, slider))
        return choices[*choice].meanings.at(std::lround(value(slider)));
    if (const auto role = findNamed(columnSliders, slider); role && !audience_.files().empty()) {
        const std::vector<GazeFile::Column>& columns = audience_.files()[0].columns;
        const std::optional<std::size_t> column =
            mapping().columnFor(static_cast<Mapping::Role>(*role), columns);
        return column ? columns[*column].name : "none";
    }
    if (slider == "degrees")
        return roundedText(viewing_.pixelsPerDegree(), 3) + " pixels a degree";
    if (slider == "seconds")
        return "0 takes all of it";
    return slider.starts_with("screen_") ? "0 if x and y refer to the picture" : "";
}

void GazeModel::publish(const std::string& layer, const Query& query, Output& output) {
    if (layer == "scores")
        return audience_.publishScores(salience(), crowdNow(), output);
    if (query.view.kind != ViewKind::Picture)
        return EquationModel::publish(layer, query, output);
    output.axes = {{"", "x", viewing_.x()}, {"", "y", {viewing_.y().to, viewing_.y().from}}};
    if (layer == "salience")
        output.fields.push_back(brightened(salience()));
    else if (layer == "path")
        publishPath(output);
    else
        output.pictures.push_back({shown()});
    if (layer == "crowd")
        audience_.publishCrowd(crowdNow(), output);
}

/// One face can outshine all else, so the square root is shown.
std::shared_ptr<const Field> GazeModel::brightened(const std::shared_ptr<const Field>& map) {
    if (brightened_.first != map) {
        auto root = std::make_shared<Field>(*map);
        root->label = "√" + root->label;
        for (float& value : root->values)
            value = std::sqrt(value);
        brightened_ = {map, std::move(root)};
    }
    return brightened_.second;
}

Marker GazeModel::gazeMarker() const {
    return {.shape = Marker::Shape::Target,
            .at = crowd().front().gaze,
            .detail = "the gaze, in a circle 3° across",
            .radius = 1.5 * viewing_.pixelsPerDegree()};
}

void GazeModel::publishPath(Output& output) const {
    const Watcher first = crowd().front();
    const std::vector<Fixation>& fixations = first.path->fixations;
    Curve path;
    std::vector<Marker> discs;
    for (std::size_t i = fixations.size() - std::min(fixations.size(), fixationsShown); i < fixations.size();
         ++i) {
        const Point place{fixations[i].x, fixations[i].y, 0};
        path.points.push_back(place);
        // A later visit would hide part of an earlier one's number.
        std::erase_if(discs, [&](const Marker& disc) {
            return std::hypot(disc.at[0] - place[0], disc.at[1] - place[1]) < 0.025 * viewing_.width;
        });
        discs.push_back({.shape = Marker::Shape::Numbered,
                         .at = place,
                         .colour = colourOf(i),
                         .label = std::to_string(i + 1),
                         .detail = "fixation " + std::to_string(i + 1) + ", " +
                                   fixedText(1000 * fixations[i].duration, 0) + " ms"});
    }
    path.points.push_back(first.gaze);
    output.curves.push_back(path);
    output.markers.push_back(gazeMarker());
    output.markers.insert(output.markers.end(), discs.begin(), discs.end());
    output.caption = "fixation " + std::to_string(fixations.size()) + " at " + fixedText(time(), 1) + " s";
}

void GazeModel::publishLandscape(Field heights, Interval range, Output& output) const {
    const Point corner = viewing_.inDegrees({viewing_.x().to, viewing_.y().from, 0});
    const std::ptrdiff_t width = heights.width;
    for (int row = 0; row < heights.height / 2; ++row)
        std::swap_ranges(heights.values.begin() + row * width, heights.values.begin() + (row + 1) * width,
                         heights.values.end() - (row + 1) * width);
    heights.kind = Field::Kind::Height;
    heights.label = "V";
    heights.x = {-corner[0], corner[0]};
    heights.y = {-corner[1], corner[1]};
    output.axes = {{"", "x (°)", heights.x}, {"", "y (°)", heights.y}, {"", heights.label, range}};
    output.fields.push_back(std::make_shared<Field>(std::move(heights)));
    output.markers.push_back({.shape = Marker::Shape::Ball,
                              .at = viewing_.inDegrees(crowd().front().gaze),
                              .colour = 1,
                              .detail = "the gaze"});
}

std::vector<double> GazeModel::rowOfGaze() const {
    const Point gaze = crowd().front().gaze;
    return {time(), gaze[0], gaze[1]};
}

Axis GazeModel::timeAxis() const {
    const double from = std::max(0.0, time() - simulation_.window());
    return {"", "t (s)", {from, from + simulation_.window()}};
}

Table GazeModel::table(const std::string& name) const {
    if (name == "fixations")
        return tableOf(*crowd().front().path);
    if (name == "salience")
        return tableOf(salience());
    if (name == "observers")
        return tableOf(crowd());
    if (name == "scores")
        return audience_.scoreTable(salience(), crowdNow());
    if (name == "people")
        return audience_.peopleTable();
    return name == "heat" ? audience_.heatTable() : EquationModel::table(name);
}

} // namespace phasescape::gaze
