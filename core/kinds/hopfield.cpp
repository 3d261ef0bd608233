#include "core/recognition/hopfield.hpp"

#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/data/plots.hpp"
#include "core/models/trial_model.hpp"
#include "core/models/trial_views.hpp"
#include "core/recognition/prototypes.hpp"
#include "core/recognition/stimulus.hpp"

namespace phasescape {
namespace {

constexpr int side = 36;
constexpr std::size_t neurons = std::size_t{side} * side;
constexpr std::size_t mostPrototypes = 100;
constexpr double sweeps = 12; ///< In a unit of time each neuron is updated once.
constexpr std::size_t ticksPerSweep = 20;
constexpr double criticalLoad = 0.138; ///< Amit, Gutfreund and Sompolinsky's, for infinitely many neurons.

/// Recall in a smaller network, of random patterns alone, against its load.
Table capacityTable(std::uint64_t key) {
    std::array<Recall, 12> recalls;
    const auto loadAt = [](std::size_t i) { return static_cast<double>(i + 1) / 40; };
    parallelFor(recalls.size(), [&](std::size_t i) {
        recalls[i] = recallAt(loadAt(i), 500, 24, random::draw<std::uint64_t>(key, i));
    });
    Table table = numericTable({"load", "hopfield", "synergetic"});
    for (std::size_t i = 0; i < recalls.size(); ++i)
        table.addRow(loadAt(i), recalls[i].hopfield, recalls[i].synergetic);
    return table;
}

SharedRaster pictureOf(const std::vector<double>& levels) {
    Raster raster{side, side};
    for (const double level : levels)
        raster.bytes.push_back(
            static_cast<std::uint8_t>(std::lround(128 + 105 * std::clamp(level, -1.0, 1.0))));
    return stimulus::enlarged(raster, 6 * side, 6 * side);
}

SharedRaster pictureOf(const Spins& spins) {
    return pictureOf(std::vector<double>(spins.begin(), spins.end()));
}

/// Hopfield's network and the synergetic computer store the same patterns and get the same cue.
class Hopfield : public TrialModel {
public:
    explicit Hopfield(std::shared_ptr<const Scene> scene)
        : TrialModel(std::move(scene), Competition::tick, sweeps), capacity_(capacityTable(key(0))) {
        const Prototypes prototypes(collection("prototypes"), mostPrototypes);
        for (std::size_t i = 0; i < prototypes.views.size(); ++i) {
            pictures_.push_back(
                spinsOf(*stimulus::detail(*stimulus::grey(*prototypes.views[i].pixels, side, side), 0.12), i));
            names_.push_back(prototypes.names[prototypes.classes[i]]);
        }
        note_ = prototypes.note;
        description_.tables = {"recall", "capacity"};
        description_.buttons = {{"again", "Another cue"}};
        offer(ViewKind::Picture, {"cue", "network", "synergetic"});
        offer(ViewKind::Chart, {"energy"});
        offer(ViewKind::Diagram, {"capacity"});
        countWith("cue", pictures_.size());
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<Hopfield>(*this); }

    std::string remark(const std::string& name) const override {
        return name == "cue" ? names_[cued()]
               : name == "load"
                   ? std::to_string(patternCount()) + " patterns in " + std::to_string(neurons) + " neurons"
                   : "";
    }

private:
    struct Store {
        std::vector<Spins> patterns; ///< The pictures, and then random ones.
        Adjoints adjoints;
    };

    std::size_t cued() const { return picked("cue", pictures_.size()); }
    std::size_t patternCount() const {
        return std::max(pictures_.size(), static_cast<std::size_t>(std::lround(value("load") * neurons)));
    }

    void present() override {
        if (!store_ || store_->patterns.size() != patternCount()) {
            std::vector<Spins> patterns = pictures_;
            while (patterns.size() < patternCount())
                patterns.push_back(randomSpins(neurons, random::mix<std::uint64_t>(patterns.size())));
            network_ = HopfieldNetwork(patterns);
            store_ = std::make_shared<Store>(Store{patterns, adjointsOf(patterns)});
        }
        // Where the next two pictures both disagree with the cued one, they outvote it as often as `mix` says.
        Spins cue = pictures_[cued()];
        const Spins& second = pictures_[(cued() + 1) % pictures_.size()];
        const Spins& third = pictures_[(cued() + 2) % pictures_.size()];
        const double mix = value("mix");
        for (std::size_t i = 0; i < neurons; ++i)
            if (second[i] == third[i] && random::uniform(key(1), i) < mix)
                cue[i] = second[i];
        cue = flipped(cue, value("flips"), key(2));
        cue_ = cue;
        cuePicture_ = pictureOf(cue);
        network_.setState(cue);
        race_ = Competition(shortened(store_->adjoints.overlaps(patternOf(cue))));
        updates_ = 0;
        course_ = numericTable({"t", "energy", "overlap"});
        record();
    }

    void record() {
        course_.addRow(static_cast<double>(course_.rows()) / ticksPerSweep, network_.energy(),
                       overlapOf(network_.state(), pictures_[cued()]));
        statePictures_ = {};
    }

    bool step() override {
        const double temperature = value("T");
        const std::uint64_t chances = key(3);
        // The stride shares no factor with the number of neurons, so a sweep visits each once, far apart.
        for (; updates_ < course_.rows() * neurons / ticksPerSweep; ++updates_)
            network_.update(updates_ * 811 % neurons, temperature, random::uniform(chances, updates_));
        race_.step();
        record();
        const bool isSettled =
            race_.time() >= sweeps - 1e-6 && temperature == 0 && race_.winner() && network_.isAtRest();
        return !isSettled && race_.time() < Competition::longest;
    }

    std::string nameOf(std::size_t pattern, double sign) const {
        return (pattern < names_.size() ? names_[pattern] : "a random pattern") +
               (sign < 0 ? ", reversed" : "");
    }

    Output networkView() {
        if (!statePictures_[0])
            statePictures_[0] = pictureOf(network_.state());
        std::vector<double> sizes;
        for (const Spins& pattern : store_->patterns)
            sizes.push_back(std::abs(overlapOf(network_.state(), pattern)));
        const std::size_t nearest = leadersOf(sizes, 1).front();
        const double overlap = overlapOf(network_.state(), store_->patterns[nearest]);
        if (sizes[nearest] >= 0.85)
            return pictureView(statePictures_[0], nameOf(nearest, overlap), 0);
        const bool isSpurious = value("T") == 0 && network_.isAtRest();
        return pictureView(statePictures_[0], isSpurious ? "a spurious state" : "", colour::ink);
    }

    /// The patterns weighted by their order parameters, and what is left of the cue.
    Output synergeticView() {
        if (!statePictures_[1]) {
            const double left = std::exp(-race_.time());
            std::vector<double> levels;
            for (const std::int8_t spin : cue_)
                levels.push_back(left * spin);
            for (std::size_t k = 0; k < store_->patterns.size(); ++k)
                for (std::size_t i = 0; i < neurons; ++i)
                    levels[i] += (1 - left) * race_.amplitudes()[k] * store_->patterns[k][i];
            statePictures_[1] = pictureOf(levels);
        }
        const std::optional<std::size_t> winner = race_.winner();
        return pictureView(statePictures_[1], winner ? nameOf(*winner, race_.amplitudes()[*winner]) : "", 1);
    }

    Output energyChart() const {
        Output output = chartOf({curveOf(course_, 1, colour::ink, "energy per neuron"),
                                 curveOf(course_, 2, 0, "overlap with " + names_[cued()])},
                                {.label = "t, sweeps", .range = {0, sweeps}}, {.range = {-0.7, 1.05}});
        output.caption = note_;
        return output;
    }

    Output capacityView() const {
        const double load = static_cast<double>(patternCount()) / neurons;
        return {
            .axes = {{.label = "patterns per neuron", .range = {0, 0.3}},
                     {.label = "overlap recalled", .range = {0, 1.15}}},
            .bands = {{{0, criticalLoad}, colour::muted, "0.138"}},
            .curves = {curveOf(capacity_, 2, 1, "synergetic"), curveOf(capacity_, 1, 0, "Hopfield")},
            .markers = {{.shape = Marker::Shape::Cursor, .at = {load, 0, 0}, .detail = "the present load"}}};
    }

    Output draw(const std::string& layer, const Query& /*query*/) override {
        return layer == "cue"          ? pictureView(cuePicture_)
               : layer == "network"    ? networkView()
               : layer == "synergetic" ? synergeticView()
               : layer == "energy"     ? energyChart()
                                       : capacityView();
    }

    Table tabulate(const std::string& name) const override { return name == "capacity" ? capacity_ : course_; }

    Table capacity_;
    std::vector<Spins> pictures_;
    std::vector<std::string> names_;
    std::string note_;
    std::shared_ptr<const Store> store_;

    Spins cue_;
    SharedRaster cuePicture_;
    HopfieldNetwork network_;
    std::size_t updates_ = 0;
    Competition race_;
    Table course_;
    std::array<SharedRaster, 2> statePictures_; ///< Empty until they are drawn.
};

} // namespace

std::unique_ptr<Model> makeHopfield(std::shared_ptr<const Scene> scene) {
    return TrialModel::make<Hopfield>(std::move(scene));
}

} // namespace phasescape
