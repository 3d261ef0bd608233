#pragma once

#include "core/models/model.hpp"

namespace phasescape {

/// An algorithm that goes on tick by tick, with the sliders of its scene as its parameters.
class SteppedModel : public Model {
public:
    /// Constructs a model and then gives it the scene's settings, which needs its sliders to be complete.
    template <class Derived>
    static std::unique_ptr<Model> make(std::shared_ptr<const Scene> scene) {
        std::unique_ptr<SteppedModel> model = std::make_unique<Derived>(std::move(scene));
        model->start();
        return model;
    }

    const Description& description() const final { return description_; }
    void reset() final;
    void advanceTo(double time) final;
    double time() const final { return time_; }
    double value(const std::string& name) const final { return values_[sliderNamed(name)]; }
    void set(const std::string& name, double value) override;
    void act(const Action& action) override;
    Output frame(const View& /*view*/) const final { return {}; }
    void publish(const std::string& layer, const Query& query, Output& output) final;
    Table table(const std::string& name) const final;
    std::vector<double> row() const final { return {time_}; }
    void keep(State& state) override;

protected:
    /// `end` is the time that a run goes to unless told otherwise.
    SteppedModel(std::shared_ptr<const Scene> scene, double tick, double end);

    /// Sets up a run from the sliders.
    virtual void present() = 0;
    /// Returns false once the run is over.
    virtual bool step() = 0;
    virtual Output draw(const std::string& layer, const Query& query) = 0;
    virtual Table tabulate(const std::string& name) const = 0;
    /// Called when a slider has moved, perhaps before the first `present`. The run goes on unless this calls
    /// `renew`.
    virtual void retune(const std::string& /*slider*/) {}
    /// All that steps and actions have changed since `present`, which has just been called if this is to
    /// restore.
    virtual void keepRun(State& state) = 0;

    /// Begins another run. The work waits until it is needed, so a burst of changes costs no more than one.
    void renew();
    /// Does the work that is waiting. An action that changes the run calls this first.
    void catchUp();
    /// Lets a run that was over go on from now, as after an action that gives it more to do.
    void wake();
    /// The steps since the run began.
    std::uint64_t ticks() const { return ticks_; }
    /// Keeps when the run began. Restoring leaves it to be presented again.
    void keepBeginning(State& state);
    void offer(ViewKind kind, std::initializer_list<const char*> layers);
    Slider& slider(const std::string& name) { return description_.sliders[sliderNamed(name)]; }
    /// Makes a slider choose among so many things, numbered from 1.
    void countWith(const std::string& name, std::size_t count);
    /// The value of a slider, rounded, from 0 to `most`.
    std::size_t whole(const std::string& name, std::size_t most) const;
    /// The same from 1,
    std::size_t atLeastOne(const std::string& name, std::size_t most) const {
        return std::max<std::size_t>(1, whole(name, most));
    }
    /// and as a position among so many things, which the user numbers from 1.
    std::size_t picked(const std::string& name, std::size_t count) const { return atLeastOne(name, count) - 1; }
    /// For random numbers. It changes with the seed, and with each press of the button `again`.
    std::uint64_t key(std::uint64_t use) const;
    /// Empty if nothing fills this role.
    const std::vector<Picture>& collection(const std::string& role) const;

    std::shared_ptr<const Scene> scene_;
    Description description_;

private:
    void start();
    void presentIfDue();
    std::size_t sliderNamed(const std::string& name) const;

    std::vector<double> values_;
    double time_ = 0;
    double began_ = 0;
    std::uint64_t ticks_ = 0;
    std::uint64_t repeats_ = 0;
    bool isPresented_ = false;
    bool isOver_ = false;
};

} // namespace phasescape
