#include "core/gaze/audience.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/imaging/colour_map.hpp"

#include <utility>

namespace phasescape::gaze {
namespace {

struct Measure {
    const char* name;
    const char* label;
    double Scores::*value;
    double scale;
    int decimals;
};

constexpr std::array measures{
    Measure{"nss", "NSS", &Scores::nss, 1, 2},
    Measure{"auc", "AUC", &Scores::auc, 1, 3},
    Measure{"edit_distance", "edit distance", &Scores::editDistance, 1, 3},
    Measure{"fixations", "fixations", &Scores::fixations, 1, 1},
    Measure{"duration_ms", "duration, ms", &Scores::duration, 1000, 0},
    Measure{"saccade_degrees", "saccade, °", &Scores::saccade, 1, 1},
};

constexpr int modelColour = 0;
constexpr int peopleColour = 2;

/// Differs, in practice, whenever the paths do.
std::vector<double> signatureOf(std::span<const Fixations> paths, bool withDurations) {
    std::vector<double> signature;
    for (const Fixations path : paths) {
        signature.push_back(static_cast<double>(path.size()));
        if (!path.empty())
            signature.insert(signature.end(), {path.back().start, path.back().x, path.back().y,
                                               withDurations ? path.back().duration : 0});
    }
    return signature;
}

bool isFresh(const Watcher& watcher, const Crowd& crowd) {
    constexpr double rounding = 0.005; // An observer begins at a whole step.
    return watcher.path->began > crowd.since - rounding;
}

/// The people saw a video from its start, so later paths cannot be laid beside theirs.
bool missedTheStart(const Crowd& crowd) {
    return crowd.watchesVideo && crowd.since > 0;
}

SharedRaster colouredHeat(const Field& heat) {
    auto raster = std::make_shared<Raster>(Raster{heat.width, heat.height, 3});
    const double peak = std::max(heat.extent().to, 1.0);
    for (const float value : heat.values) {
        const auto& rgb = colourTable(ColourMap::Magma)[std::lround(255 * std::sqrt(value / peak))];
        raster->bytes.insert(raster->bytes.end(), rgb.begin(), rgb.end());
    }
    return raster;
}

/// Each gaze as a dot, at the end of a line from the fixation before.
void addGroup(Output& output, std::span<const Fixations> paths, std::span<const Point> gazes, int colour,
              const std::string& label, const std::string& member) {
    Curve tails{Curve::Style::Thin, colour, label};
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (const Fixations path = paths[i]; path.size() > 1)
            tails.points.insert(tails.points.end(),
                                {{path[path.size() - 2].x, path[path.size() - 2].y, 0}, gazes[i], gap});
        output.markers.push_back({.at = gazes[i], .colour = colour, .detail = member + std::to_string(i + 1)});
    }
    output.curves.push_back(std::move(tails));
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::size_t end =
            text.size() <= width ? text.size() : std::min(text.find(' ', width - 8), text.size());
        lines.emplace_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

} // namespace

Table tableOf(const std::vector<Watcher>& crowd) {
    Table table = numericTable({"observer", "x", "y", "start_ms", "duration_ms"});
    for (std::size_t i = 0; i < crowd.size(); ++i)
        for (const Fixation& fixation : crowd[i].path->fixations)
            table.addRow(static_cast<double>(i + 1), fixation.x, fixation.y,
                         inMilliseconds(fixation.start - crowd[i].path->began),
                         inMilliseconds(fixation.duration));
    return table;
}

Audience::Audience(std::vector<GazeFile> files)
    : files_(std::make_shared<std::vector<GazeFile>>(std::move(files))) {}

void Audience::seat(const Mapping& mapping, const std::string& stimulus, const Viewing& viewing) {
    if (std::exchange(seating_, std::pair(mapping, viewing)) == seating_)
        return;
    viewing_ = viewing;
    recording_ = {};
    fault_.clear();
    baselines_.reset();
    scoredMap_.reset();
    scoredPaths_.clear();
    heat_.reset();
    try {
        if (!files_->empty())
            recording_ = recordingOf(*files_, mapping, stimulus, viewing);
    } catch (const InputError& error) {
        fault_ = error.what();
    }
}

std::vector<Fixations> Audience::people(double until) const {
    std::vector<Fixations> paths;
    for (const Scanpath& person : recording_.people)
        paths.push_back(person.firstSeconds(until));
    return paths;
}

void Audience::publishCrowd(const Crowd& crowd, Output& output) {
    constexpr std::size_t remembered = 12;
    std::vector<Fixations> recent;
    std::vector<Point> gazes;
    for (const Watcher& watcher : crowd.watchers) {
        const Fixations all = watcher.path->fixations;
        recent.push_back(all.last(std::min(all.size(), remembered)));
        gazes.push_back(watcher.gaze);
    }
    addGroup(output, recent, gazes, modelColour, "simulated", "simulated observer ");

    const bool hasPeople = !recording_.people.empty();
    if (const std::vector<double> signature = signatureOf(recent, false);
        !heat_ || (!hasPeople && signature != heatedPaths_)) {
        heat_ = colouredHeat(heatMapOf(hasPeople ? people() : recent, viewing_));
        heatedPaths_ = signature;
    }
    output.pictures.push_back({.raster = heat_, .opacity = 0.62});
    if (!hasPeople)
        return;
    // A pause at the end lets the last fixations be seen.
    const double replayed =
        crowd.watchesVideo ? crowd.time : std::fmod(crowd.time - crowd.since, recording_.seconds + 0.5);
    const std::vector<Fixations> paths = people(replayed);
    gazes.clear();
    for (const Fixations path : paths)
        gazes.push_back(path.empty() ? viewing_.centre() : Point{path.back().x, path.back().y, 0});
    addGroup(output, paths, gazes, peopleColour, "people", "person ");
    output.caption = "people's heat; replay " + fixedText(replayed, 1) + " s";
}

std::array<Scores, 3> Audience::scores(const std::shared_ptr<const Field>& map, const Crowd& crowd) {
    if (!baselines_)
        baselines_ = {centreScores(people(), viewing_), agreementOf(people(), viewing_)};
    if (std::exchange(scoredMap_, map) != map)
        mapScores_ = scoresOf(*map, {}, people(), viewing_);
    const double span = spanOf(crowd);
    std::vector<Fixations> paths;
    for (const Watcher& watcher : crowd.watchers)
        if (isFresh(watcher, crowd))
            paths.push_back(watcher.path->firstSeconds(span));
    std::vector<double> signature = signatureOf(paths, true);
    signature.insert(signature.end(), {span, crowd.since});
    if (std::exchange(scoredPaths_, signature) != signature)
        pathScores_ =
            scoresOf(paths, missedTheStart(crowd) ? std::vector<Fixations>() : people(span), viewing_);
    Scores model = pathScores_;
    model.nss = mapScores_.nss;
    model.auc = mapScores_.auc;
    return {model, (*baselines_)[0], (*baselines_)[1]};
}

void Audience::publishScores(const std::shared_ptr<const Field>& map, const Crowd& crowd, Output& output) {
    const auto write = [&output](double x, double line, const std::string& text, int colour) {
        output.markers.push_back(
            {.shape = Marker::Shape::Text, .at = {x, line, 0}, .colour = colour, .label = text});
    };
    const std::array<Scores, 3> all = scores(map, crowd);
    const std::array columns{std::pair{"model", modelColour}, std::pair{"centre", colour::muted},
                             std::pair{"people", peopleColour}};
    const auto placeOf = [](std::size_t column) { return 7.4 + 3.3 * static_cast<double>(column); };
    double line = 0.5;
    for (std::size_t column = 0; column < all.size(); ++column)
        write(placeOf(column), line, columns.at(column).first, columns.at(column).second);
    output.curves.push_back(
        {.style = Curve::Style::Thin, .colour = colour::faint, .points = {{0, 1, 0}, {16, 1, 0}}});
    for (const Measure& measure : measures) {
        write(2.8, ++line, measure.label, colour::muted);
        for (std::size_t column = 0; column < all.size(); ++column) {
            const double value = measure.scale * all.at(column).*measure.value;
            write(placeOf(column), line, std::isnan(value) ? "–" : fixedText(value, measure.decimals),
                  colour::ink);
        }
    }
    const std::string note = files_->empty()
                                 ? "Drop in an eye tracker's fixations, as CSV or TSV, to score the model."
                             : fault_.empty() ? recording_.summary()
                                              : fault_;
    line += 0.4;
    for (const std::string& text : wrapped(note, 44))
        write(8, line += 0.85, text, fault_.empty() ? colour::muted : 1);
    output.axes = {{.range = {0, 16}}, {.range = {std::max(line + 0.6, 10.0), 0}}};
    output.caption = !isFresh(crowd.watchers.back(), crowd) ? "reset to score the path with these settings"
                     : missedTheStart(crowd) && !files_->empty()
                         ? "reset to compare the paths from the video's start"
                         : "paths: the first " + fixedText(spanOf(crowd), 1) + " s with these settings";
}

void Audience::requireSense() const {
    if (!fault_.empty())
        throw InputError(fault_);
}

Table Audience::scoreTable(const std::shared_ptr<const Field>& map, const Crowd& crowd) {
    requireSense();
    Table table = numericTable({"measure", "model", "centre", "people"});
    table.columns[0].cells = Column::Texts{};
    const auto [model, centre, agreement] = scores(map, crowd);
    for (const Measure& measure : measures)
        table.addRow(std::string(measure.name), measure.scale * model.*measure.value,
                     measure.scale * centre.*measure.value, measure.scale * agreement.*measure.value);
    table.note = files_->empty() ? "" : recording_.summary();
    return table;
}

Table Audience::peopleTable() const {
    requireSense();
    std::vector<Watcher> all;
    for (const Scanpath& person : recording_.people)
        all.push_back({&person});
    Table table = tableOf(all);
    table.note = recording_.summary();
    return table;
}

Table Audience::heatTable() const {
    requireSense();
    Table table = tableOf(std::make_shared<const Field>(heatMapOf(people(), viewing_)));
    table.note = recording_.summary();
    return table;
}

} // namespace phasescape::gaze
