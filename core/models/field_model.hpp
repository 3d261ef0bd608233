#pragma once

#include "core/models/running_records.hpp"
#include "core/models/stepped_model.hpp"

namespace phasescape {

/// A lattice or a field, which the user paints into while it runs and which can start from a picture. A stroke
/// during the run disturbs it. One before the first step becomes part of the start, until the button `again`.
class FieldModel : public SteppedModel {
public:
    void act(const Action& action) override;

protected:
    /// Places are fractions of the field from its top left, and the radius is one of its width.
    struct Stroke {
        Point from{};
        Point to{};
        double radius = 0;
        bool erases = false;
        bool isOnLine = false; ///< It was made in the layer `line`, and only its first coordinates count.

        std::vector<std::size_t> cells(int width, int height) const;
    };

    FieldModel(std::shared_ptr<const Scene> scene, double tick, double end);

    /// Sets up the field from the sliders and the picture.
    virtual void begin() = 0;
    virtual void evolve() = 0;
    virtual void paint(const Stroke& stroke) = 0;
    /// Notes the present field in its records. After a stroke, `isAgain` says to amend the last note.
    virtual void record(double time, bool isAgain) = 0;
    virtual void keepField(State& state) = 0;

    /// The picture in the role `start` at this size, with a mean of 0 and a variance of 1. Empty without one.
    std::vector<float> startingPicture(int width, int height) const;
    static Output paintable(Output output);
    /// A row for each cell, with x and y from the top left in units of `spacing`.
    static Table cellTable(std::vector<float> values, int width, double spacing, std::string label);

private:
    void present() final;
    bool step() final;
    void keepRun(State& state) final;
    /// Two places, the radius, whether it erases and whether it is on the line.
    using Kept = std::array<double, 7>;
    void apply(const Kept& stroke);

    std::vector<Kept> drawing_;
};

} // namespace phasescape
