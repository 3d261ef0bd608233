#pragma once

#include "core/models/trial_model.hpp"
#include "core/models/trial_views.hpp"
#include "core/recognition/prototypes.hpp"

namespace phasescape {

/// Learns the input `prototypes`, and lets their classes race for each picture of the input `probe`, or without
/// that for the prototypes themselves. The slider `probe` chooses the one on show.
class RecognitionModel : public TrialModel {
public:
    std::string remark(const std::string& name) const override;

protected:
    /// The sliders named in `spoilers` alter a probe. On the user's own probes they start at no effect.
    RecognitionModel(std::shared_ptr<const Scene> scene, std::size_t mostPrototypes,
                     const std::vector<Setting>& spoilers);

    struct Entry {
        Competition race;
        double likeness = 0; ///< To the most similar prototype, up to 1.
    };
    /// The race for a probe, at its start. It is called from several threads at once, and must not throw.
    virtual Entry entryFor(std::size_t probe) const = 0;

    bool step() final;
    Table tabulate(const std::string& name) const final;

    const Prototypes& prototypes() const { return *prototypes_; }
    const std::vector<Picture>& probes() const {
        return hasOwnProbes() ? collection("probe") : prototypes_->views;
    }
    bool hasOwnProbes() const { return !collection("probe").empty(); }
    std::size_t chosenProbe() const { return picked("probe", probes().size()); }

    void begin(const Competition& race);
    const RaceLog& log() const { return log_; }
    /// Writes the outcome of the race, if it has one, into a caption.
    Output withVerdict(Output output) const;
    Output raceChart() const;

private:
    Table recognitions() const;

    std::shared_ptr<const Prototypes> prototypes_;
    std::vector<double> start_;
    RaceLog log_;
};

} // namespace phasescape
