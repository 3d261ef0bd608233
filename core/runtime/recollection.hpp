#pragma once

#include "core/runtime/experiment.hpp"

#include <chrono>
#include <deque>

namespace phasescape {

/// The views as the user has arranged them.
struct Arrangement {
    std::vector<View> views;
    std::vector<double> rowHeights;
};

/// All that a change can touch.
struct Moment {
    Experiment experiment;
    std::shared_ptr<const Scene> opened; ///< As it was before any edit of its equations.
    std::shared_ptr<const Arrangement> arrangement;
};

/// Copies of what was before each change. Copying works for every model and every kind of change alike.
class UndoStack {
public:
    /// Whether a change of this kind continues the last one, as the moves of a drag do. One with no name never
    /// does.
    bool continues(const std::string& kind);
    void push(Moment before);
    bool canUndo() const { return !done_.empty(); }
    bool canRedo() const { return !undone_.empty(); }
    /// These exchange the present for another, if there is one.
    bool undo(Moment& present) { return step(done_, undone_, present); }
    bool redo(Moment& present) { return step(undone_, done_, present); }

private:
    using Clock = std::chrono::steady_clock;

    struct Entry {
        std::size_t weight;
        Moment moment;
    };
    bool step(std::deque<Entry>& from, std::deque<Entry>& to, Moment& present);

    std::deque<Entry> done_;
    std::deque<Entry> undone_;
    std::string lastKind_;
    Clock::time_point lastChange_;
};

/// Copies of the recent past of a run, from which any time between them can be reached again.
class Rewinder {
public:
    /// Takes a copy if one is due after these seconds of playing. Those of later times are forgotten, since the
    /// run now goes another way.
    void follow(Experiment& experiment, double seconds);
    /// The times that can be gone back or forward to.
    Interval reach() const;
    void goTo(double time, Experiment& experiment);

private:
    std::deque<Experiment> copies_;
    double latest_ = 0;
    double dueIn_ = 0;
};

} // namespace phasescape
