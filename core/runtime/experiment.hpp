#pragma once

#include "core/analyses/analysis.hpp"
#include "core/analyses/density_in_time.hpp"
#include "core/runtime/pinned_run.hpp"

namespace phasescape {

struct System;

/// Gives the result of an analysis, or the best there is of it so far.
using Consult = std::function<Output(const Analysis&, const Study&)>;

/// A scene with its running model and the analyses that suit it. The window, through the worker, and the
/// command line both drive one.
class Experiment {
public:
    /// Throws `InputError` if anything in the scene is at fault, including its views and presets.
    explicit Experiment(Scene scene);
    Experiment(const Experiment& other)
        : scene_(other.scene_), model_(other.model_->clone()), analyses_(other.analyses_),
          densityOffers_(other.densityOffers_), density_(other.density_), pinned_(other.pinned_) {}
    Experiment(Experiment&&) = default;
    Experiment& operator=(Experiment&&) = default;

    const std::shared_ptr<const Scene>& scene() const { return scene_; }
    Model& model() { return *model_; }
    const Model& model() const { return *model_; }
    /// Null for a model that has no equations.
    std::shared_ptr<const System> system() const;
    /// The model's, with the layers and tables of the analyses.
    Description description() const;

    /// Everything that a view shows at present. Without `consult`, analyses are run to their end.
    Output answer(const Query& query, const Consult& consult = {});
    /// Whether a table is an analysis, for which the model need not be run first.
    bool isAnalysis(const std::string& table) const;
    /// Throws `InputError`, which says why, for a table that is not on offer.
    void requireTable(const std::string& name) const;
    Table table(const std::string& name, const std::stop_token& stop = {}) const;
    void apply(const Scene::Preset& preset);
    /// An experiment at the start of a scene from `withEquations`. A slider keeps its value and range from this
    /// one unless the equations give it another value than before.
    Experiment successor(Scene scene) const;

    /// Back to the start, with the sliders as they are.
    void restart();
    /// Goes to where a copy of this experiment stands.
    void takeRunOf(const Experiment& copy);
    /// Keeps the run as it is now on show behind later ones, or stops that.
    void pin(bool isPinned) { pinned_ = isPinned ? PinnedRun(*model_) : PinnedRun(); }
    bool isPinned() const { return pinned_.isSet(); }

    /// Changes what the model does not depend on, such as the lesson or the views.
    void amend(const std::function<void(Scene&)>& change);
    /// Its scene, with the values and ranges that the sliders have now.
    Scene document(bool withSettingsOfInputs = true) const;
    void keep(State& state);
    /// Roughly the bytes that a copy takes.
    std::size_t weight();

private:
    void resume();
    Study studyOf(std::vector<Axis> axes) const;
    Study studyFor(const Analysis& analysis, const Query& query) const;
    /// The parameters that a table varies: those asked for, or those of the first diagram, and then the first.
    std::vector<std::string> variedSliders(std::size_t fewest) const;

    std::shared_ptr<const Scene> scene_;
    std::unique_ptr<Model> model_;
    Analyses analyses_;
    std::vector<LayerOffer> densityOffers_;
    DensityInTime density_;
    PinnedRun pinned_;
};

/// An output that cannot be computed says why in its view, and leaves the others standing.
Output orItsFailure(const std::function<Output()>& compute);

/// Told, now and then, what fraction of some long work is done.
using ProgressSink = std::function<void(double)>;

/// Advances a model in a hundred parts, so that progress can be shown.
void runUntil(Model& model, double time, const ProgressSink& progress);

/// Runs a model from its start and writes the trajectory table as CSV, a part at a time. If the run diverges,
/// the rows before that are written first.
void writeTrajectory(Model& model, double until, double every, const TextSink& sink,
                     const ProgressSink& progress);

} // namespace phasescape
