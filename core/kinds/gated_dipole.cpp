#include "core/cortex/figures.hpp"
#include "core/cortex/shunting.hpp"
#include "core/models/seeing_model.hpp"
#include "core/models/seeing_views.hpp"
#include "core/models/trial_views.hpp"

namespace phasescape {
namespace {

/// Sheets of gated dipoles for opposite colours or opposite directions. The stimulus adapts them, and then
/// turns grey or stands still.
class GatedDipole : public SeeingModel {
public:
    explicit GatedDipole(std::shared_ptr<const Scene> scene) : SeeingModel(std::move(scene), frameTime, 12) {
        description_.tables = {"dipole", "flicker"};
        offer(ViewKind::Picture, {"stimulus", "transmitter", "percept"});
        offer(ViewKind::Chart, {"dipole"});
        offer(ViewKind::Diagram, {"flicker"});
        live_ = {"arousal", "recovery", "depletion", "duty", "rate", "probe_x", "probe_y"};
        drawnOnly_ = {"size"};
        choices_["channel"] = {"colour", "motion"};
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<GatedDipole>(*this); }

private:
    static constexpr double pause = 5; ///< In seconds, after each adaptation.
    static constexpr cortex::MotionEnergy::Tuning tuning{.scale = 2, .pooling = 6, .kept = 0.6F};

    /// One frame of the stimulus, as it is shown and as the dipoles get it.
    struct Exposure {
        SharedRaster picture;
        cortex::Colours opponents;
    };

    bool isMotion() const { return chosen("channel") == 1; }
    cortex::Habituation habituation() const { return {level("recovery"), level("depletion")}; }

    /// Flicker is timed from the end, so that adaptation always ends with the stimulus on.
    static bool isLit(double cyclesLeft, double duty) {
        return cyclesLeft > 0 && cyclesLeft - std::floor(cyclesLeft) < duty;
    }
    bool isOnAt(std::uint64_t tick) const {
        const double left = value("adapt") - std::fmod(secondsAt(tick) + 1e-6, value("adapt") + pause);
        return isLit(left * value("rate"), value("duty"));
    }

    /// OFF's output as a light of this strength goes out.
    float reboundAfter(float light, double duty) const {
        constexpr double step = 0.004;
        const cortex::Habituation gate = habituation();
        const float arousal = level("arousal");
        const double rate = value("rate");
        const float resting = gate.restingUnder(arousal);
        float on = resting;
        for (auto left = std::lround(value("adapt") / step); left > 0; --left) {
            const double cycles = (static_cast<double>(left) - 0.5) * step * rate;
            on = gate.after(on, arousal + (isLit(cycles, duty) ? light : 0), step);
        }
        return -cortex::Dipoles::outputOf(0, arousal, on, resting);
    }

    Table flickerTable() const {
        Table table = numericTable({"duty", "flickering", "steady"});
        for (int i = 0; i <= 12; ++i) {
            const double duty = i / 12.0;
            table.addRow(duty, reboundAfter(1, duty), reboundAfter(static_cast<float>(duty), 1));
        }
        return table;
    }
    void prepare() override { flicker_ = flickerTable(); }

    static std::shared_ptr<const Exposure> exposureOf(const cortex::Colours& colours) {
        return std::make_shared<Exposure>(Exposure{cortex::pictureOf(colours), cortex::opponentsOf(colours)});
    }

    /// The waterfall as it stands now.
    cortex::Sheet fallen() const {
        if (hasVideo() && footage_->moves())
            return frameAt(played_);
        const cortex::Sheet& still = (*scenery_)[0];
        return cortex::mapped([](float rock, float water, float open) { return rock + open * (water - rock); },
                              still, cortex::rolled(still, 0, static_cast<int>(played_ % still.height)),
                              (*scenery_)[1]);
    }

    void expose() {
        if (isMotion())
            lit_ = std::make_shared<Exposure>(Exposure{cortex::pictureOf(fallen())});
        else
            lit_ = exposureOf(footage_ ? cortex::coloursOf(*footage_->frame(frameCountAt(played_)))
                                       : cortex::figures::colourDiscs(value("size")));
    }

    void begin() override {
        played_ = 0;
        isOn_ = isOnAt(0);
        if (isMotion()) {
            const cortex::Sheet still =
                footage_ ? frameAt(0) : cortex::smoothed(cortex::figures::randomDots(4, key(0)), 1.5);
            scenery_ = std::make_shared<std::array<cortex::Sheet, 2>>(
                std::array{still, cortex::figures::slot(footage_ ? 1000 : 3 * value("size"), 1000, still)});
            energy_ = cortex::MotionEnergy(fallen(), tuning);
            velocities_ = energy_.velocities();
        }
        expose();
        const int spacing = isMotion() ? cortex::motionSpacing : 1;
        const cortex::Sheet grey(lit_->picture->width / spacing, lit_->picture->height / spacing, 0.5F);
        unlit_ = exposureOf({grey, grey, grey});
        dipoles_.assign(isMotion() ? 2 : 3, {grey.width, grey.height, habituation(), level("arousal")});
        recent_ = Recent({"input", "z_on", "z_off", "on", "off"}, frameTime, value("adapt") + pause + 4);
        record();
    }

    const Exposure& exposure() const { return isOn_ || isMotion() ? *lit_ : *unlit_; }
    const cortex::Sheet& inputTo(std::size_t axis) const {
        return isMotion() ? velocities_.at(axis) : exposure().opponents.at(axis);
    }

    void record() {

        // The probe reads red against green, or down against up.
        const float input = under("probe", inputTo(1));
        const float on = under("probe", dipoles_[1].on);
        const float off = under("probe", dipoles_[1].off);
        const float output = cortex::Dipoles::outputOf(input, level("arousal"), on, off);
        recent_.add({input, on, off, cortex::rectified(output), cortex::rectified(-output)});
    }

    bool proceed(std::uint64_t tick) override {
        for (std::size_t axis = 0; axis < dipoles_.size(); ++axis)
            dipoles_[axis].step(inputTo(axis), habituation(), level("arousal"), frameTime);
        isOn_ = isOnAt(tick);
        played_ += isOn_ ? 1 : 0;
        if (isOn_ && (isMotion() || hasVideo()))
            expose();
        if (isMotion()) {
            energy_.see(fallen(), tuning, isOn_ && isCutAt(played_));
            velocities_ = energy_.velocities();
        }
        record();
        return true;
    }

    void keepCells(State& state) override {
        state("played", played_);
        state("on", isOn_);
        state("dipoles", dipoles_);
        state("recent", recent_);
        if (isMotion()) {
            state("energy", energy_);
            velocities_ = energy_.velocities();
        }
        if (state.isRestoring())
            expose();
    }

    Output sheetsView(bool isPercept) const {
        cortex::Colours sheets;
        for (std::size_t axis = 0; axis < dipoles_.size(); ++axis)
            sheets.at(axis) = isPercept ? dipoles_[axis].outputFor(inputTo(axis), level("arousal"))
                                        : cortex::mapped(std::minus(), dipoles_[axis].on, dipoles_[axis].off);
        const float resting = habituation().restingUnder(level("arousal"));
        Output output =
            isMotion() ? flowView({sheets[0], sheets[1]}, isPercept ? 0.25F * resting : 0.25F)
                       : pictureView(cortex::pictureOf(cortex::coloursOfOpponents(sheets, 1.5F / resting)));
        if (isPercept)
            output.markers = {handle("probe", "", colour::ink)};
        return output;
    }

    Output dipoleChart() const {
        const std::string on = isMotion() ? "down" : "red";
        const std::string off = isMotion() ? "up" : "green";
        return chartOf({recent_.curve(0, {Curve::Style::Thin, colour::muted, "input"}),
                        recent_.curve(1, {Curve::Style::Dashed, 1, on + " gate"}),
                        recent_.curve(2, {Curve::Style::Dashed, 2, off + " gate"}),
                        recent_.curve(3, {.colour = 1, .label = on}),
                        recent_.curve(4, {.colour = 2, .label = off})},
                       recent_.timeAxis("t, s"), {.range = {0, 1}});
    }

    Output flickerDiagram() const {
        Output output =
            chartOf({curveOf(flicker_, 1, 0, "flickering"), curveOf(flicker_, 2, colour::muted, "its mean")},
                    {.name = "duty", .label = "share of the time that it is on", .range = {0, 1}},
                    {.label = "rebound", .range = {0, 0.15}});
        output.curves[1].style = Curve::Style::Dashed;
        output.markers = {{.shape = Marker::Shape::Cursor, .at = {value("duty"), 0, 0}, .draggable = true}};
        return output;
    }

    Output show(const std::string& layer) const override {
        if (layer == "stimulus") {
            Output output = stimulusView(exposure().picture);
            output.markers = {{Marker::Shape::Ball, {0.5, 0.5, 0}, 1, "", "look here"}};
            return output;
        }
        return layer == "dipole"    ? dipoleChart()
               : layer == "flicker" ? flickerDiagram()
                                    : sheetsView(layer == "percept");
    }

    Table list(const std::string& name) const override {
        return name == "flicker" ? flickerTable() : recent_.table(5);
    }

    std::shared_ptr<const std::array<cortex::Sheet, 2>> scenery_; ///< The waterfall's texture and its window.
    std::shared_ptr<const Exposure> lit_;
    std::shared_ptr<const Exposure> unlit_;
    Table flicker_;

    std::uint64_t played_ = 0; ///< The ticks for which the stimulus has been on.
    bool isOn_ = false;
    cortex::MotionEnergy energy_;
    cortex::Velocities velocities_;
    std::vector<cortex::Dipoles> dipoles_;
    Recent recent_;
};

} // namespace

std::unique_ptr<Model> makeGatedDipole(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<GatedDipole>(std::move(scene));
}

} // namespace phasescape
