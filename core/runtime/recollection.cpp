#include "core/runtime/recollection.hpp"

#include <utility>

namespace phasescape {
namespace {

constexpr std::size_t undoBytes = 200'000'000;
constexpr std::size_t fewestUndos = 2;
constexpr std::chrono::milliseconds pauseInADrag(800);

constexpr double rewindBytes = 64e6;
constexpr double rewindSeconds = 60;
constexpr Interval secondsBetweenCopies{0.5, 4};

} // namespace

bool UndoStack::continues(const std::string& kind) {
    const Clock::time_point now = Clock::now();
    const bool isSoon = now - std::exchange(lastChange_, now) < pauseInADrag;
    return std::exchange(lastKind_, kind) == kind && !kind.empty() && isSoon && canUndo();
}

void UndoStack::push(Moment before) {
    undone_.clear();
    done_.push_back({before.experiment.weight(), std::move(before)});
    std::size_t total = 0;
    for (const Entry& entry : done_)
        total += entry.weight;
    for (; total > undoBytes && done_.size() > fewestUndos; done_.pop_front())
        total -= done_.front().weight;
}

bool UndoStack::step(std::deque<Entry>& from, std::deque<Entry>& to, Moment& present) {
    if (from.empty())
        return false;
    lastKind_.clear();
    std::swap(present, from.back().moment);
    to.push_back(std::move(from.back()));
    from.pop_back();
    return true;
}

void Rewinder::follow(Experiment& experiment, double seconds) {
    latest_ = experiment.model().time();
    while (!copies_.empty() && copies_.back().model().time() > latest_)
        copies_.pop_back();
    dueIn_ -= seconds;
    if (!copies_.empty() && (dueIn_ > 0 || copies_.back().model().time() == latest_))
        return;
    // A heavy model is copied less often, and reaches as far back in the same memory.
    const double most = std::clamp(rewindBytes / static_cast<double>(experiment.weight()), 2.0,
                                   rewindSeconds / secondsBetweenCopies.from);
    while (static_cast<double>(copies_.size()) + 1 > most)
        copies_.pop_front();
    copies_.push_back(experiment);
    dueIn_ = secondsBetweenCopies.clamp(rewindSeconds / most);
}

Interval Rewinder::reach() const {
    return {copies_.empty() ? latest_ : copies_.front().model().time(), latest_};
}

void Rewinder::goTo(double time, Experiment& experiment) {
    if (copies_.empty())
        return;
    if (experiment.model().time() == latest_) { // The present must come back exactly.
        if (copies_.back().model().time() == latest_)
            copies_.pop_back();
        copies_.push_back(experiment);
    }
    time = reach().clamp(time);
    const auto later =
        std::ranges::find_if(copies_, [time](const Experiment& copy) { return copy.model().time() > time; });
    experiment.takeRunOf(*std::prev(later));
    experiment.model().advanceTo(time);
}

} // namespace phasescape
