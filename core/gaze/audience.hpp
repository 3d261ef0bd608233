#pragma once

#include "core/gaze/recording.hpp"
#include "core/gaze/scores.hpp"

namespace phasescape::gaze {

/// A simulated observer, as things stand.
struct Watcher {
    const Scanpath* path = nullptr;
    Point gaze{};
};

/// The simulated observers at one moment.
struct Crowd {
    std::vector<Watcher> watchers;
    double time = 0;
    double since = 0; ///< When the model was last changed. Only those who came after that are scored.
    bool watchesVideo = false;
};

/// The columns observer, x, y, start_ms and duration_ms, which can be read back as a recording.
Table tableOf(const std::vector<Watcher>& crowd);

/// The people whose gaze was recorded, if there are any, shown and scored beside simulated observers.
class Audience {
public:
    explicit Audience(std::vector<GazeFile> files);

    const std::vector<GazeFile>& files() const { return *files_; }
    /// Reads the files anew if anything has changed. If they make no sense, the views say why, so that the
    /// mapping can be put right, and the tables throw `InputError`.
    void seat(const Mapping& mapping, const std::string& stimulus, const Viewing& viewing);

    /// Adds a heat map and everybody's gaze to a view of the picture, and replays the recording.
    void publishCrowd(const Crowd& crowd, Output& output);
    void publishScores(const std::shared_ptr<const Field>& map, const Crowd& crowd, Output& output);

    Table scoreTable(const std::shared_ptr<const Field>& map, const Crowd& crowd);
    Table peopleTable() const;
    Table heatTable() const;

private:
    std::vector<Fixations> people(double until = Interval::infinity) const;
    /// Of the model, the centre and the people.
    std::array<Scores, 3> scores(const std::shared_ptr<const Field>& map, const Crowd& crowd);
    /// How much of each path is scored: until the model has looked for as long as the people, as much of
    /// theirs.
    double spanOf(const Crowd& crowd) const { return std::min(crowd.time - crowd.since, recording_.seconds); }
    void requireSense() const;

    std::shared_ptr<const std::vector<GazeFile>> files_;
    std::optional<std::pair<Mapping, Viewing>> seating_;
    Viewing viewing_;
    Recording recording_;
    std::string fault_;

    // What is costly to find, beside what it was found for.
    std::optional<std::array<Scores, 2>> baselines_;
    std::shared_ptr<const Field> scoredMap_;
    Scores mapScores_;
    std::vector<double> scoredPaths_;
    Scores pathScores_;
    std::vector<double> heatedPaths_;
    SharedRaster heat_;
};

} // namespace phasescape::gaze
