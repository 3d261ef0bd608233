#include "core/gaze/recording.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/signals/csv.hpp"

#include <map>
#include <utility>

namespace phasescape::gaze {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t mostPeople = 200;
constexpr std::size_t mostFixations = 20'000;
constexpr double usualViewing = 3;

/// "FixationPointX (px)" gives fixation, point, x and px.
Words wordsOf(const std::string& name) {
    Words words{""};
    for (std::size_t i = 0; i < name.size(); ++i) {
        const auto letter = static_cast<unsigned char>(name[i]);
        const bool isLetter = std::isalnum(letter) != 0 || letter > 127;
        if (!isLetter ||
            (i > 0 && std::isupper(letter) != 0 && std::islower(static_cast<unsigned char>(name[i - 1])) != 0))
            words.emplace_back();
        if (isLetter)
            words.back() += lowerCase(name.substr(i, 1));
    }
    std::erase(words, "");
    return words;
}

bool hasAny(const Words& words, const Words& wanted) {
    return std::ranges::find_first_of(words, wanted) != words.end();
}

/// How well a column's name suits a role: 0 for not at all.
int suitability(const GazeFile::Column& column, Mapping::Role role) {
    static const std::array<Words, 6> names{
        Words{"x", "fpogx", "fixx", "posx", "xpos", "gazex"},
        {"y", "fpogy", "fixy", "posy", "ypos", "gazey"},
        {"duration", "dur", "fpogd"},
        {"start", "onset", "fpogs", "timestamp", "time", "t"},
        {"observer", "subject", "subj", "participant", "person", "viewer", "session"},
        {"image", "picture", "stimulus", "media", "video"}};
    const Words words = wordsOf(column.name);
    if (!hasAny(words, names.at(role)) ||
        (column.values.empty() && column.fault.empty() && role < Mapping::Observer) ||
        hasAny(words, {"saccade", "sac", "previous", "next", "width", "height", "end"}))
        return 0;
    return 1 + (hasAny(words, {"fixation", "fix", "event", "start", "onset", "name"}) ? 1 : 0);
}

/// A file's name without its folder, ending or case.
std::string stemOf(const std::string& name) {
    const std::string file = name.substr(name.find_last_of("/\\") + 1);
    return lowerCase(file.substr(0, file.rfind('.')));
}

class Reader {
public:
    Reader(const GazeFile& file, const Mapping& mapping, const Viewing& viewing)
        : file_(file.columns), mapping_(mapping), viewing_(viewing),
          x_(numbersFor(Mapping::X, "x_column", true)), y_(numbersFor(Mapping::Y, "y_column", true)),
          durations_(numbersFor(Mapping::Duration, "duration_column", true)),
          starts_(numbersFor(Mapping::Start, "start_column", false)) {}

    bool hasRowsFor(const std::string& stimulus) const { return !rowsFor(stimulus).empty(); }
    std::string firstStimulus() const { return labelAt(Mapping::Stimulus, 0); }

    /// Without a column of starts, each fixation's is not a number.
    void addTo(Recording& recording, const std::string& stimulus) const {
        const std::vector<std::size_t> rows = rowsFor(stimulus);
        recording.elsewhere += x_->values.size() - rows.size();
        requirePlausiblePlaces(rows);
        const double perDuration = secondsPerUnit(*durations_, secondsPerDuration());
        const double perStart = starts_ != nullptr ? secondsPerUnit(*starts_, perDuration) : 0;
        std::map<std::string, std::pair<std::size_t, std::array<double, 3>>>
            people; // Their place and last row.
        for (const std::size_t row : rows) {
            const std::array cells{x_->values[row], y_->values[row], durations_->values[row]};
            const double start = starts_ != nullptr ? perStart * starts_->values[row] : gap[0];
            if (!std::isfinite(cells[0] + cells[1] + cells[2]) || cells[2] <= 0 ||
                (starts_ != nullptr && !std::isfinite(start))) {
                ++recording.missing;
                continue;
            }
            const auto [person, isNew] =
                people.try_emplace(lowerCase(labelAt(Mapping::Observer, row)), recording.people.size(), gap);
            if (isNew)
                recording.people.emplace_back();
            const Point place = placeOf(cells[0], cells[1]);
            if (std::exchange(person->second.second, cells) == cells)
                ++recording.repeated;
            else if (!viewing_.x().contains(place[0]) || !viewing_.y().contains(place[1]))
                ++recording.outside;
            else
                recording.people[person->second.first].fixations.push_back(
                    {place[0], place[1], start, perDuration * cells[2]});
        }
    }

private:
    const GazeFile::Column* numbersFor(Mapping::Role role, const std::string& setting, bool isNeeded) const {
        const std::optional<std::size_t> column = mapping_.columnFor(role, file_);
        if (!column && isNeeded) {
            Words numbered;
            for (const GazeFile::Column& known :
                 std::span(file_).first(std::min<std::size_t>(file_.size(), 12)))
                numbered.push_back(std::to_string(numbered.size() + 1) + " " + inQuotes(known.name));
            throw InputError("no column is known to hold " + setting.substr(0, setting.find('_')) + ": set " +
                             setting + " to one of " + joined(numbered) + (file_.size() > 12 ? "…" : ""));
        }
        if (column && !file_[*column].fault.empty())
            throw InputError(file_[*column].fault);
        if (column && file_[*column].values.empty())
            throw InputError("the column " + inQuotes(file_[*column].name) + " holds no numbers: set " +
                             setting);
        return column ? &file_[*column] : nullptr;
    }

    std::string labelAt(Mapping::Role role, std::size_t row) const {
        const std::optional<std::size_t> index = labels_.at(role - Mapping::Observer);
        if (!index)
            return {};
        return file_[*index].values.empty() ? file_[*index].texts[row] : exactText(file_[*index].values[row]);
    }

    std::vector<std::size_t> rowsFor(const std::string& stimulus) const {
        std::vector<std::size_t> rows;
        const std::string wanted = stemOf(stimulus);
        const std::string asNumber = parseNumber(wanted) ? exactText(*parseNumber(wanted)) : wanted;
        for (std::size_t row = 0; row < x_->values.size(); ++row) {
            const std::string label = lowerCase(labelAt(Mapping::Stimulus, row));
            if (!labels_[1] || label == wanted || label == asNumber || stemOf(label) == wanted)
                rows.push_back(row);
        }
        return rows;
    }

    void requirePlausiblePlaces(const std::vector<std::size_t>& rows) const {
        const auto small = std::ranges::count_if(rows, [this](std::size_t row) {
            return std::abs(x_->values[row]) <= 1 && std::abs(y_->values[row]) <= 1 && x_->values[row] != 0;
        });
        const auto large = std::ranges::count_if(rows, [this](std::size_t row) {
            return std::abs(x_->values[row]) > 1 || std::abs(y_->values[row]) > 1;
        });
        if (mapping_.units == Mapping::Units::Pixels && small > large)
            throw InputError("its places look like fractions, not pixels: set units to 1");
    }

    /// No fixation lasts 10 ms or less, and few last 10 s.
    double secondsPerDuration() const {
        if (secondsPerUnit(*durations_, 0) == 0 &&
            std::ranges::none_of(durations_->values, [](double value) { return value > 10; }))
            throw InputError("its durations look like seconds, not milliseconds: set clock to 2");
        return 1e-3;
    }

    double secondsPerUnit(const GazeFile::Column& column, double otherwise) const {
        if (mapping_.clock != Mapping::Clock::AsNamed)
            return mapping_.clock == Mapping::Clock::Seconds ? 1 : 1e-3;
        const Words words = wordsOf(column.name);
        return hasAny(words, {"s", "sec", "secs", "seconds", "fpogd", "fpogs"}) ? 1
               : hasAny(words, {"ms", "msec", "milliseconds"})                  ? 1e-3
               : hasAny(words, {"us", "µs", "μs", "microseconds"})              ? 1e-6
               : hasAny(words, {"ns", "nanoseconds"})                           ? 1e-9
                                                                                : otherwise;
    }

    Point placeOf(double x, double y) const {
        using enum Mapping::Origin;
        const auto along = [this](double value, double size, double screen, bool isReversed) {
            const double span = screen > 0 ? screen : size * mapping_.zoom;
            const std::array scales{1.0, span, span / 100, viewing_.pixelsPerDegree() * mapping_.zoom};
            double offset = value * scales.at(static_cast<std::size_t>(mapping_.units));
            if (mapping_.origin != CentreUp && mapping_.origin != CentreDown) {
                // A number of pixels names the middle of one, whereas other units start at the edge.
                const double first = mapping_.origin == TopLeftFromOne ? -0.5 : 0.5;
                offset += (mapping_.units == Mapping::Units::Pixels ? first : 0) - span / 2;
            }
            return (size - 1) / 2 + (isReversed ? -offset : offset) / mapping_.zoom;
        };
        return {along(x, viewing_.width, mapping_.screenWidth, false),
                along(y, viewing_.height, mapping_.screenHeight,
                      mapping_.origin == BottomLeft || mapping_.origin == CentreUp),
                0};
    }

    const std::vector<GazeFile::Column>& file_;
    const Mapping& mapping_;
    const Viewing& viewing_;
    const GazeFile::Column* x_;
    const GazeFile::Column* y_;
    const GazeFile::Column* durations_;
    const GazeFile::Column* starts_;
    std::array<std::optional<std::size_t>, 2> labels_{mapping_.columnFor(Mapping::Observer, file_),
                                                      mapping_.columnFor(Mapping::Stimulus, file_)};
};

/// Counts each person's time from their first fixation. Untimed ones are spread evenly over the usual viewing.
void setTimes(std::vector<Fixation>& fixations) {
    if (!std::isnan(fixations.front().start)) {
        std::ranges::stable_sort(fixations, {}, &Fixation::start);
        const double first = fixations.front().start;
        for (Fixation& fixation : fixations)
            fixation.start -= first;
        return;
    }
    double spare = usualViewing;
    for (const Fixation& fixation : fixations)
        spare -= fixation.duration;
    const double pause = std::max(spare, 0.0) / static_cast<double>(fixations.size());
    double time = 0;
    for (Fixation& fixation : fixations) {
        fixation.start = time + pause;
        time = fixation.start + fixation.duration;
    }
}

std::size_t fixationsOf(const std::vector<Scanpath>& people) {
    std::size_t count = 0;
    for (const Scanpath& person : people)
        count += person.fixations.size();
    return count;
}

} // namespace

GazeFile::GazeFile(std::string fileName, std::string_view text) : name(std::move(fileName)) {
    std::optional<CsvTable> table;
    try {
        table.emplace(text);
    } catch (const InputError& error) {
        throw InputError(inQuotes(name) + ": " + error.what());
    }
    for (std::size_t place = 0; place < table->names().size(); ++place) {
        Column& column = columns.emplace_back(Column{table->names()[place]});
        try {
            if (std::ranges::binary_search(table->numericColumns(), place))
                column.values = table->numbers(place);
        } catch (const InputError& error) {
            column.fault = error.what(); // It matters only if the column is used for numbers.
        }
        for (std::size_t row = 0; column.values.empty() && row < table->rows(); ++row)
            column.texts.push_back(table->text(row, place));
    }
}

std::optional<std::size_t> Mapping::columnFor(Role role, const std::vector<GazeFile::Column>& file) const {
    if (const int chosen = columns.at(role); chosen != byName)
        return chosen > 0 && chosen <= std::ssize(file) ? std::optional<std::size_t>(chosen - 1) : std::nullopt;
    const auto suits = [role](const GazeFile::Column& column) { return suitability(column, role); };
    const auto best = std::ranges::max_element(file, {}, suits);
    return best != file.end() && suits(*best) > 0 ? std::optional<std::size_t>(best - file.begin())
                                                  : std::nullopt;
}

std::string Recording::summary() const {
    const std::size_t count = fixationsOf(people);
    std::string text = std::to_string(count) + (count == 1 ? " fixation of " : " fixations of ") +
                       std::to_string(people.size()) + (people.size() == 1 ? " person" : " people");
    Words omitted;
    for (const auto& [rows, cause] : {std::pair{outside, " outside the picture"},
                                      {missing, " with a value missing"},
                                      {repeated, " repeated"},
                                      {late, " after the viewing"},
                                      {elsewhere, " for other pictures"}})
        if (rows > 0)
            omitted.push_back(std::to_string(rows) + cause);
    return omitted.empty() ? text : text + "; rows left out: " + joined(omitted);
}

Recording recordingOf(std::span<const GazeFile> files, const Mapping& mapping, const std::string& stimulus,
                      const Viewing& viewing) {
    Recording recording;
    bool isSeen = false; // Not everyone need have seen every picture.
    for (const GazeFile& file : files)
        try {
            const Reader reader(file, mapping, viewing);
            reader.addTo(recording, stimulus);
            isSeen = isSeen || reader.hasRowsFor(stimulus);
            if (!isSeen && &file == &files.back())
                throw InputError("no row is for " + inQuotes(stimulus) + ", and the first is for " +
                                 inQuotes(reader.firstStimulus()) +
                                 ": open that too, or set stimulus_column to -1 to take every row");
        } catch (const InputError& error) {
            throw InputError(inQuotes(file.name) + ": " + error.what());
        }
    const std::string source = inQuotes(files.front().name) + (files.size() > 1 ? " and the others: " : ": ");
    const auto dropAbsent = [&](const std::string& advice) {
        std::erase_if(recording.people, [](const Scanpath& person) { return person.fixations.empty(); });
        if (recording.people.empty())
            throw InputError(source + recording.summary() + advice);
    };
    dropAbsent(". Check the units, the origin and the screen");
    recording.seconds = mapping.seconds;
    for (Scanpath& person : recording.people) {
        setTimes(person.fixations);
        if (mapping.seconds > 0) {
            const std::size_t kept = person.firstSeconds(mapping.seconds).size();
            recording.late += person.fixations.size() - kept;
            person.fixations.resize(kept);
        } else {
            const Fixation& last = person.fixations.back();
            recording.seconds = std::max(recording.seconds, last.start + last.duration);
        }
    }
    dropAbsent(". Set seconds higher, or to 0");
    if (recording.people.size() > mostPeople || fixationsOf(recording.people) > mostFixations)
        throw InputError(source + "at most 200 people and 20,000 fixations can be compared on one picture");
    return recording;
}

} // namespace phasescape::gaze
