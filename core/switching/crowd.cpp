#include "core/switching/crowd.hpp"

#include "core/scene/scene.hpp"

namespace phasescape {
namespace {

/// Looking at the scores costs about as much as a step. Switches are dated between looks by interpolation.
constexpr std::uint64_t ticksPerLook = 4;

/// With no padding in the ensemble, its size is also the stride of its values.
std::size_t wholeVectors(const Situation& situation, std::size_t runs) {
    const std::size_t lanes = situation.dynamics->ensembleLanes().count();
    return (runs + lanes - 1) / lanes * lanes;
}

double endOf(const std::vector<Period>& periods, std::size_t index) {
    if (index + 1 < periods.size())
        return periods[index + 1].start;
    return Interval::infinity;
}

} // namespace

std::vector<Expression> scoresOf(const Scene& scene, const System& system) {
    std::vector<Expression> scores;
    for (const Source& formula : scene.scoreFormulas())
        scores.push_back(system.formula(formula));
    return scores;
}

Crowd::Crowd(const Situation& situation, const std::vector<Expression>& scores, std::size_t runs)
    : states_(situation.dynamics, wholeVectors(situation, runs), situation.seed),
      scoring_(situation.dynamics->kernel("scores of an ensemble",
                                          [&] { return Kernel(scores, situation.dynamics->ensembleLanes()); })),
      percepts_(scores.size() - 1), uniforms_(situation.uniforms), scores_(scores.size() * states_.size()),
      before_(scores_), logs_(runs) {
    situation.dynamics->ensembleStep(); // Compiling may throw, and advancing must not.
    for (std::size_t state = 0; state < situation.start.size(); ++state)
        std::ranges::fill(states_.values(state), situation.start[state]);
    look();
}

bool Crowd::advanceTo(std::uint64_t tick, const std::stop_token& stop) {
    while (tick_ + ticksPerLook <= tick && !stop.stop_requested()) {
        states_.advance(uniforms_, tick_, ticksPerLook);
        tick_ += ticksPerLook;
        look();
    }
    return !stop.stop_requested();
}

void Crowd::look() {
    const double step = uniforms_[System::stepSlot];
    const double elapsed = static_cast<double>(tick_) * step;
    std::vector<double> now = uniforms_;
    now[System::timeSlot] += elapsed;
    const std::size_t stride = states_.size();
    before_.swap(scores_);
    scoring_({.uniforms = now.data(),
              .variables = states_.values(0).data(),
              .results = scores_.data(),
              .stride = stride,
              .end = stride});

    std::vector<double> own(percepts_);
    std::size_t run = 0;
    const std::function<double(std::size_t, std::size_t)> crossing = [&](std::size_t loser,
                                                                         std::size_t winner) {
        const double behind = std::max(0.0, before_[loser * stride + run] - before_[winner * stride + run]);
        const double ahead = own[winner] - own[loser];
        return elapsed - ticksPerLook * step * ahead / (ahead + behind);
    };
    for (; run < logs_.size(); ++run) {
        for (std::size_t percept = 0; percept < percepts_; ++percept)
            own[percept] = scores_[percept * stride + run];
        logs_[run].update(own, scores_[percepts_ * stride + run], elapsed, crossing);
    }
}

Interval Crowd::window() const {
    const double elapsed = static_cast<double>(tick_) * uniforms_[System::stepSlot];
    return {0.1 * elapsed, 0.98 * elapsed};
}

std::vector<Stays> Crowd::stays() const {
    const Interval watched = window();
    std::vector<Stays> runs;
    for (const PerceptLog& log : logs_) {
        Stays& run = runs.emplace_back();
        const std::vector<Period>& periods = log.periods();
        for (std::size_t i = 1; i < periods.size(); ++i) {
            const auto [percept, start] = periods[i];
            if (start < watched.from || start >= watched.to)
                continue;
            if (const double end = endOf(periods, i); end < watched.to)
                run.complete.push_back({percept, end - start});
            else
                run.cut = {percept, watched.to - start};
        }
    }
    return runs;
}

std::vector<double> Crowd::shares() const {
    const Interval watched = window();
    std::vector<double> found(percepts_);
    for (const PerceptLog& log : logs_) {
        const std::vector<Period>& periods = log.periods();
        for (std::size_t i = 0; i < periods.size(); ++i)
            found[periods[i].percept] += (watched.clamp(endOf(periods, i)) - watched.clamp(periods[i].start)) /
                                         (watched.length() * static_cast<double>(logs_.size()));
    }
    return found;
}

} // namespace phasescape
