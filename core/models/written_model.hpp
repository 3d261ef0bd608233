#pragma once

#include "core/models/stepped_model.hpp"

namespace phasescape {

/// A model that is read from the text fields of its description. A table input whose role is the name of a
/// field fills that field.
class WrittenModel : public SteppedModel {
public:
    void act(const Action& action) override;
    void keep(State& state) override;

protected:
    using SteppedModel::SteppedModel;

    /// The fields, as `read` gets them.
    class Reading {
    public:
        explicit Reading(const Scene::Fields& texts) : texts_(texts) {}
        /// Any fault that follows is put down to this field, until another is asked for.
        const std::string& operator[](const std::string& field) { return texts_.at(latest = field); }

        std::string latest;

    private:
        const Scene::Fields& texts_;
    };

    /// Makes the model of all its fields, or throws `InputError` and changes nothing.
    virtual void read(Reading& fields) = 0;

    /// Ends a constructor: offers these fields, and reads what the scene puts in them.
    void open(std::vector<TextField> fields);
    /// Changes some fields at once, and begins another run. A field with a fault keeps its last good text, or
    /// counts as empty if that no longer suits the others.
    void write(const Scene::Fields& changes);
    const std::string& textIn(const std::string& field) const { return inUse_->at(field); }

private:
    void readOrExplain(Scene::Fields texts, const Scene::Fields& fileNames);
    void showFields();

    std::shared_ptr<const Scene::Fields> written_;
    std::shared_ptr<const Scene::Fields> inUse_;
    std::vector<std::string> hints_;
};

} // namespace phasescape
