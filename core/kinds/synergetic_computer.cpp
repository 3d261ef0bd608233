#include "core/base/text.hpp"
#include "core/models/recognition_model.hpp"
#include "core/recognition/memory.hpp"

namespace phasescape {
namespace {

constexpr std::size_t mostStrokes = 5000;

/// Pulls a spoiled picture to the prototype that it resembles, or finds that it resembles none.
class SynergeticComputer : public RecognitionModel {
public:
    explicit SynergeticComputer(std::shared_ptr<const Scene> scene)
        : RecognitionModel(std::move(scene), Memory::mostPictures,
                           {{"cover"}, {"noise"}, {"blur"}, {"mix"}, {"shift"}, {"turn"}, {"scale", 1}}),
          memory_(std::make_shared<Memory>(prototypes())) {
        const Raster& first = *prototypes().views.front().pixels;
        frame_ = prototypes().frame(std::clamp(first.width * first.height, 96 * 96, 200 * 200));
        offer(ViewKind::Picture, {"probe", "completion", "prototypes"});
        description_.buttons = {{"again", "Another trial"}, {"wipe", "Wipe clean"}};
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<SynergeticComputer>(*this); }

    void keep(State& state) override {
        using stimulus::Stroke;
        for (std::size_t probe = 0; probe < probes().size(); ++probe)
            if (const std::string name = "strokes." + std::to_string(probe);
                state.isRestoring() ? !state.lacks(name + ".0") : strokes_.contains(probe))
                state.records(name, strokes_[probe], &Stroke::from, &Stroke::to, &Stroke::radius);
        const auto isOnProbe = [](const Stroke& stroke) {
            return std::abs(stroke.from[0]) + std::abs(stroke.from[1]) + std::abs(stroke.to[0]) +
                           std::abs(stroke.to[1]) <
                       1000 &&
                   Interval{0, 10}.contains(stroke.radius);
        };
        for (const auto& [probe, strokes] : strokes_)
            state.require(std::ranges::all_of(strokes, isOnProbe), "strokes");
        RecognitionModel::keep(state);
    }

    std::string remark(const std::string& name) const override {
        return name == "mix" ? "with " + prototypes().names[partnerOf(chosenProbe())]
                             : RecognitionModel::remark(name);
    }

    void act(const Action& action) override {
        const auto* paint = std::get_if<action::Paint>(&action);
        const auto* press = std::get_if<action::Press>(&action);
        if (paint == nullptr && (press == nullptr || press->button != "wipe"))
            return RecognitionModel::act(action);
        std::vector<stimulus::Stroke>& strokes = strokes_[chosenProbe()];
        if (paint == nullptr)
            strokes.clear();
        else if (paint->erase)
            std::erase_if(strokes, [paint](const stimulus::Stroke& stroke) {
                return std::hypot(stroke.to[0] - paint->to[0], stroke.to[1] - paint->to[1]) < 2 * paint->radius;
            });
        else if (strokes.size() < mostStrokes)
            strokes.push_back(
                {{paint->from[0], paint->from[1]}, {paint->to[0], paint->to[1]}, paint->radius / 2});
        renew();
    }

private:
    SharedRaster framed(const Picture& picture) const {
        return stimulus::grey(*picture.pixels, frame_.first, frame_.second);
    }

    /// The class that a probe is mixed with: the one after its own, if it has one.
    std::size_t partnerOf(std::size_t probe) const {
        const std::vector<std::string>& names = prototypes().names;
        const auto own =
            static_cast<std::size_t>(std::ranges::find(names, probes()[probe].label) - names.begin());
        return own + 1 < names.size() ? own + 1 : 0;
    }

    SharedRaster spoiled(std::size_t probe) const {
        SharedRaster picture = framed(probes()[probe]);
        if (const double share = value("mix"); share > 0)
            picture = stimulus::blend(
                {{picture, 1 - share},
                 {framed(prototypes().views[prototypes().firstViews[partnerOf(probe)]]), share}});
        picture = stimulus::posed(*picture,
                                  {.right = value("shift"), .turn = value("turn"), .scale = value("scale")});
        picture = stimulus::defocused(*picture, value("blur"));
        picture = stimulus::noisy(*picture, value("noise"), key(2 * probe));
        picture = stimulus::covered(*picture, value("cover"), key(2 * probe + 1));
        const auto strokes = strokes_.find(probe);
        return strokes == strokes_.end() ? picture : stimulus::scribbled(*picture, strokes->second);
    }

    Competition raceFor(const Memory::Evidence& evidence) const {
        return Competition(evidence.start(value("doubt"), value("adjoint")), value("A"));
    }

    Entry entryFor(std::size_t probe) const override {
        const Memory::Evidence evidence = memory_->weigh(*spoiled(probe));
        return {raceFor(evidence), evidence.likeness};
    }

    void present() override {
        probe_ = spoiled(chosenProbe());
        evidence_ = memory_->weigh(*probe_);
        begin(raceFor(evidence_));
        portraits_.clear();
        for (const std::size_t mode : log().shown())
            portraits_[mode] = framed(prototypes().views[evidence_.views[mode]]);
        completion_ = probe_;
        completedAt_ = 0;
    }

    /// The sum of the prototypes, weighted by their order parameters, and of the probe, which is enslaved and
    /// dies away.
    const SharedRaster& completion() {
        const Competition& race = log().race();
        if (completedAt_ != race.time()) {
            completedAt_ = race.time();
            const double left = std::exp(-0.7 * race.time());
            std::vector<std::pair<SharedRaster, double>> parts{{probe_, std::max(left, 1e-4)}};
            for (const auto& [mode, portrait] : portraits_)
                parts.emplace_back(portrait, (1 - left) * race.amplitudes()[mode]);
            completion_ = stimulus::blend(parts);
        }
        return completion_;
    }

    Output draw(const std::string& layer, const Query& query) override {
        if (layer == "race")
            return raceChart();
        if (layer == "completion")
            return withVerdict(pictureView(completion()));
        if (layer == "probe") {
            Output output = pictureView(probe_, "likeness " + fixedText(evidence_.likeness, 2));
            output.paintable = true;
            return output;
        }
        std::vector<Tile> tiles;
        for (const std::size_t mode : log().shown())
            tiles.push_back({prototypes().views[evidence_.views[mode]].pixels, log().nameOf(mode),
                             log().colourOf(mode), log().race().winner() == mode});
        Output output = tileView(tiles, query);
        if (tiles.size() < prototypes().names.size())
            output.caption = "the leading " + std::to_string(tiles.size()) + " of " +
                             std::to_string(prototypes().names.size()) + " classes";
        return output;
    }

    std::shared_ptr<const Memory> memory_;
    std::pair<int, int> frame_;
    std::map<std::size_t, std::vector<stimulus::Stroke>> strokes_; ///< By probe.

    SharedRaster probe_;
    Memory::Evidence evidence_;
    std::map<std::size_t, SharedRaster> portraits_; ///< Of the modes on show.
    SharedRaster completion_;
    double completedAt_ = 0;
};

} // namespace

std::unique_ptr<Model> makeSynergeticComputer(std::shared_ptr<const Scene> scene) {
    return TrialModel::make<SynergeticComputer>(std::move(scene));
}

} // namespace phasescape
