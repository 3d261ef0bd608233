#pragma once

#include "core/gaze/audience.hpp"
#include "core/models/equation_model.hpp"

namespace phasescape::gaze {

/// For a model whose own rules move a place (x, y). A simulation needs states, so this adds two that stay at
/// rest, unless the equations have some.
Scene withPlace(Scene scene);

/// What the models of gaze share: a crowd of simulated observers, the viewing geometry, and people's fixations
/// to compare with. It adds the parameters and sliders for those to the scene's own, and gives the layers
/// `picture`, `path`, `salience`, `crowd` and `scores`.
class GazeModel : public EquationModel {
public:
    /// The stimulus is the video or picture in the role of that name.
    explicit GazeModel(const Scene& scene);

    void reset() override;
    void keep(State& state) override;
    void set(const std::string& name, double value) override;
    std::string remark(const std::string& slider) const override;
    void publish(const std::string& layer, const Query& query, Output& output) override;
    Table table(const std::string& name) const override;
    /// Nothing here comes to rest, or can be continued.
    std::shared_ptr<const Situation> situation() const override { return nullptr; }

protected:
    void derive() override;
    /// Dismisses all but so many of the observers, and shows the picture to new ones until the crowd is full.
    virtual void gather(std::size_t kept) = 0;
    /// After a change of the model. The first observer looks on, and new ones take the places of the others, so
    /// that no score mixes the fixations of two settings.
    void renewCrowd();
    /// At least one. The first is the one whose path is drawn.
    virtual std::vector<Watcher> crowd() const = 0;
    virtual std::shared_ptr<const Field> salience() const = 0;
    virtual SharedRaster shown() const { return stimulus().pixels; }
    /// For the disc that numbers a fixation of the first observer.
    virtual int colourOf(std::size_t /*fixation*/) const { return 0; }

    const Video* video() const;
    const Picture& stimulus() const;
    const Viewing& viewing() const { return viewing_; }
    std::size_t crowdSize() const { return static_cast<std::size_t>(std::lround(value("observers"))); }
    /// The key of an observer's random numbers.
    std::uint64_t keyOf(std::size_t observer) const;
    /// The number of whole intervals in a time, forgiving of rounding.
    static std::uint64_t ticksIn(double time, double interval) {
        return static_cast<std::uint64_t>(time / interval + 1e-6);
    }

    /// The time and the first observer's gaze, for a model whose equations only name its x and y.
    std::vector<double> rowOfGaze() const;
    Marker gazeMarker() const;
    /// Makes a map of the picture the ground of a landscape in degrees, with the gaze on it as a ball.
    void publishLandscape(Field heights, Interval range, Output& output) const;
    /// The axis of a chart that shows the last few seconds.
    Axis timeAxis() const;

private:
    Mapping mapping() const;
    Crowd crowdNow() const { return {crowd(), time(), changedAt_, video() != nullptr}; }
    std::shared_ptr<const Field> brightened(const std::shared_ptr<const Field>& map);
    void publishPath(Output& output) const;

    Viewing viewing_;
    double changedAt_ = 0;
    mutable Audience audience_;
    std::pair<std::shared_ptr<const Field>, std::shared_ptr<const Field>> brightened_; ///< From, and to.
};

} // namespace phasescape::gaze
