#pragma once

#include "core/runtime/commands.hpp"

namespace phasescape {

/// The open experiment, what commands do to it, and what it was before them. It knows no thread, and plays only
/// when told to.
class Session {
public:
    /// Throws what the command fails with.
    void execute(const Command& command);
    /// Plays on by so much model time, and so many seconds of the animated sliders.
    void advance(double duration, double seconds);

    /// Null until a scene has opened.
    Experiment* experiment() { return present_ ? &present_->experiment : nullptr; }
    bool isPlaying() const { return present_ && playing_ && !held_ && !diverged_; }
    double speed() const { return speed_; }
    const std::vector<Query>& queries() const { return queries_; }
    /// All but the answers.
    Snapshot snapshot() const;

private:
    void carryOut(const Command& command);
    void open(const command::Open& command);
    void revise(const command::Revise& command);
    void edit(const command::Edit& command);
    void set(const std::vector<Setting>& settings);
    void amend(const command::Amend& command);
    void recall(bool goesBack);
    void restart();
    /// For when the run no longer follows from its recent past.
    void beginAnew();

    std::optional<Moment> present_;
    UndoStack undo_;
    Rewinder rewinder_;
    std::string key_;
    bool isWorkedOn_ = false;
    std::map<std::string, Moment> shelf_;
    std::optional<SourceError> fault_;
    std::vector<Query> queries_;
    std::map<std::string, double> animated_; ///< The phase of each: from 0 to 1 on the way up, and on to 2.
    std::uint64_t opening_ = 0;
    std::uint64_t changes_ = 0;
    std::uint64_t works_ = 0;
    std::uint64_t recalls_ = 0;
    bool playing_ = true;
    bool held_ = false;
    bool diverged_ = false;
    double speed_ = 1;
};

} // namespace phasescape
