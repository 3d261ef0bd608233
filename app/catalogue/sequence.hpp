#pragma once

#include "core/runtime/experiment.hpp"

#include <QString>

namespace phasescape {

/// Thrown by long work that has been asked to stop.
class Cancelled : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// How long work is watched and stopped.
struct Errand {
    std::stop_token stop;
    ProgressSink progress = [](double) {};

    /// Throws `Cancelled` if it should stop.
    void check() const;
};

/// The states of an experiment that a strip, a film or a handout shows.
struct ShotPlan {
    enum class Kind {
        Run,    ///< Time passes.
        Ramp,   ///< Time passes while the parameter moves, so the state keeps its history.
        Afresh, ///< Each value has a run of its own from the start.
    };
    Kind kind = Kind::Run;
    int count = 2;
    double span = 0; ///< The model time of a run.
    bool fromStart = false;
    std::string parameter;
    Interval range;

    bool operator==(const ShotPlan&) const = default;
};

struct Shot {
    std::shared_ptr<Experiment> experiment;
    QString stamp; ///< What tells it from the others, such as "a = 0.5".
};

/// Works out the shots of a plan on copies of an experiment, which must outlive it.
class ShotSequence {
public:
    /// Throws `InputError` if the parameter is unknown or cannot take those values.
    ShotSequence(const Experiment& original, ShotPlan plan);

    const ShotPlan& plan() const { return plan_; }
    /// Unless the plan is `Afresh`, the shot lasts only until the next call, and going back costs a new run.
    Shot at(int index, const Errand& errand);
    /// A run from the start with a preset of the lesson.
    Shot with(const Scene::Preset& preset, const Errand& errand) const;

private:
    Shot runToEnd(const std::shared_ptr<Experiment>& experiment, QString stamp, const Errand& errand) const;
    double valueAt(int index) const;
    QString stampAt(int index) const;

    const Experiment& original_;
    ShotPlan plan_;
    Slider slider_; ///< Unless the plan is a `Run`.
    std::shared_ptr<Experiment> running_;
    double began_ = 0;
    int reached_ = 0;
    std::map<int, Shot> kept_;
};

/// Such as "ω = 1.5 Hz".
QString valueText(const Slider& slider, double value, int significantDigits = 4);

} // namespace phasescape
