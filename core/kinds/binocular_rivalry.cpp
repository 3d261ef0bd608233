#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/imaging/dichoptic.hpp"
#include "core/models/equation_model.hpp"
#include "core/switching/crowd.hpp"

namespace phasescape {
namespace {

/// The contrast of a typical photograph, which has a strength of 1.
constexpr double usualContrast = 0.25;

// One run would take minutes to fill a histogram, so unseen ones run beside it, faster and with a head start.
constexpr std::size_t unseenRuns = 64;
constexpr double unseenPace = 10;
constexpr double headStartTicks = 1200;
constexpr double mostUnseenTicks = 40'000;

/// Perceptual switching between a picture in each eye, whose contrasts set their strengths.
class BinocularRivalry : public EquationModel {
public:
    explicit BinocularRivalry(std::shared_ptr<const Scene> scene)
        : EquationModel(std::move(scene)), eyes_(picture("left"), picture("right")),
          scores_(scoresOf(simulation_.scene(), simulation_.system())) {
        if (perceptNames_.size() != 2)
            throw InputError("binocular rivalry needs two percepts");
        for (const char* name : {"left", "right", "seen", "anaglyph"})
            description_.layers.push_back({name, "", ViewKind::Picture});
        description_.layers.push_back({"stays", "", ViewKind::Diagram});
        description_.tables.insert(description_.tables.end(), {"stays", "anaglyph"});
        description_.pictures.push_back({"anaglyph", "Save the anaglyph…"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<BinocularRivalry>(*this); }

    void keep(State& state) override {
        EquationModel::keep(state);
        state("since", since_);
        state.require(std::isfinite(since_), "since");
        if (state.isRestoring())
            crowd_.reset();
    }

    void reset() override {
        EquationModel::reset();
        forgetStays();
    }

    void carryOn(const Model& earlier) override {
        EquationModel::carryOn(earlier);
        forgetStays();
    }

    std::string remark(const std::string& name) const override {
        if (name != "c1" && name != "c2")
            return {};
        const std::size_t eye = name == "c1" ? 0 : 1;
        return "RMS contrast " + fixedText(eyes_.contrast(eye) * gains_[eye], 2);
    }

    void publish(const std::string& layer, const Query& query, Output& output) override {
        if (layer == "stays")
            return showStays(output);
        if (query.view.kind != ViewKind::Picture)
            return EquationModel::publish(layer, query, output);
        output.axes = {{.label = "x", .range = {0, 1}}, {.label = "y", .range = {1, 0}}};
        output.pictures.push_back({layer == "anaglyph" ? anaglyph_ : shown_[layer == "right" ? 1 : 0]});
        if (layer == "seen") {
            const std::array strengths{std::pow(value("x1"), 4), std::pow(value("x2"), 4)};
            output.pictures.push_back({shown_[1], {}, strengths[1] / (strengths[0] + strengths[1] + 1e-300)});
            captionPercept(output, "");
        }
    }

    Table table(const std::string& name) const override {
        if (name == "anaglyph")
            return {.picture = anaglyph_};
        if (name != "stays")
            return EquationModel::table(name);
        Table table{{{"run"}, {"percept", Column::Texts{}}, {"duration"}}};
        const std::vector<Stays> runs = unseenStays();
        for (std::size_t run = 0; run < runs.size(); ++run)
            for (const Stay& stay : runs[run].complete)
                table.addRow(static_cast<double>(run + 1), perceptNames_[stay.percept], stay.duration);
        return table;
    }

private:
    void derive() override {
        if (anaglyph_) // Before the first call the run has no time yet.
            forgetStays();
        const std::array gains{value("c1") * value("both"), value("c2") * value("both")};
        for (std::size_t eye = 0; eye < 2; ++eye) {
            setComputed(eye == 0 ? "picture1" : "picture2", eyes_.contrast(eye) / usualContrast);
            if (!anaglyph_ || gains[eye] != gains_[eye])
                shown_[eye] = eyes_.shown(eye, gains[eye]);
        }
        if (!anaglyph_ || gains != gains_)
            anaglyph_ = anaglyphOf(*shown_[0], *shown_[1]);
        gains_ = gains;
    }

    void forgetStays() {
        crowd_.reset();
        since_ = time();
    }

    std::vector<Stays> unseenStays() const {
        if (!crowd_)
            crowd_.emplace(simulation_.situation(), scores_, unseenRuns);
        const double ticks = headStartTicks + unseenPace * std::max(0.0, time() - since_) / description_.tick;
        crowd_->advanceTo(static_cast<std::uint64_t>(std::min(ticks + 1e-6, mostUnseenTicks)));
        return crowd_->stays();
    }

    void showStays(Output& output) const {
        const std::vector<Stays> runs = unseenStays();
        const double longest = simulation_.window() / 2.5;
        output = stayHistogram(runs, longest, 3.5 / longest, "");
        output.markers.push_back({.shape = Marker::Shape::Cursor,
                                  .at = {time() - simulation_.periods().back().start, 0, 0},
                                  .detail = "the present stay, so far"});
    }

    Dichoptic eyes_;
    std::vector<Expression> scores_;
    std::array<double, 2> gains_{};
    std::array<SharedRaster, 2> shown_;
    SharedRaster anaglyph_;
    double since_ = description_.start;  ///< When the parameters last changed.
    mutable std::optional<Crowd> crowd_; ///< It catches up with the time when it is asked for.
};

} // namespace

std::unique_ptr<Model> makeBinocularRivalry(std::shared_ptr<const Scene> scene) {
    return EquationModel::make<BinocularRivalry>(std::move(scene));
}

} // namespace phasescape
