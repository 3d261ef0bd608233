#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/gaze/glances.hpp"
#include "core/models/gaze_model.hpp"
#include "core/recognition/competition.hpp"

namespace phasescape::gaze {
namespace {

constexpr std::size_t hypothesesShown = 4;

/// The salient spots of a picture compete as percepts do, and the gaze rests on the one that leads. The glances
/// serve to learn the picture, or to recognise it.
class Saccades : public GazeModel {
public:
    explicit Saccades(const std::shared_ptr<const Scene>& scene)
        : GazeModel(*scene), salience_(std::make_shared<Field>(salienceOf(stimulus()))),
          spots_(spotsOf(*salience_, perceptNames_.size())), retina_(stimulus()) {
        if (spots_.empty())
            throw InputError("saccades need a percept for each spot");
        description_.layers.insert(description_.layers.end(), {{"retina", "", ViewKind::Picture},
                                                               {"memory", "", ViewKind::Picture},
                                                               {"valleys", "", ViewKind::Landscape},
                                                               {"progress", "", ViewKind::Diagram}});
        description_.tables.emplace_back("glances");
        for (Spot& spot : spots_) {
            const Point place = Viewing{stimulus().width, stimulus().height}.within(spot.x, spot.y);
            spot = {place[0], place[1], spot.salience};
        }
        // The states are logarithms. A spot that the picture lacks starts at nothing and has no capacity.
        for (std::size_t k = 0; k < perceptNames_.size(); ++k) {
            const double strength = k < spots_.size() ? spots_[k].salience : 0;
            setComputed("n" + std::to_string(k + 1), strength);
            setInitial("y" + std::to_string(k + 1), startOf(k));
            setInitial("l" + std::to_string(k + 1), strength > 0 ? capacityOf(k) : 0);
        }
        if (const auto given = scene->collections.find("hypotheses"); given != scene->collections.end())
            hypotheses_ = std::make_shared<Hypotheses>(given->second);
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<Saccades>(*this); }

    void keep(State& state) override {
        GazeModel::keep(state);
        for (std::size_t i = 0; i < others_.size(); ++i) {
            State part = state.within("observers." + std::to_string(i + 1));
            others_[i].keep(part);
            part("began", paths_[i + 1].began);
            part.require(std::abs(others_[i].time() + paths_[i + 1].began - time()) < 1, "began");
        }
    }

    void reset() override {
        GazeModel::reset();
        inspection_.reset();
        gather(0);
    }

    void advanceTo(double time) override {
        GazeModel::advanceTo(time);
        for (std::size_t i = 0; i < others_.size(); ++i)
            others_[i].advanceTo(time - paths_[i + 1].began);
    }

    std::string remark(const std::string& slider) const override {
        return slider != "task" ? GazeModel::remark(slider) : aim().recognises ? "recognition" : "learning";
    }

    void publish(const std::string& layer, const Query& query, Output& output) override {
        if (layer == "valleys")
            return publishValleys(output);
        if (layer == "progress")
            return aim().recognises ? publishRaces(output) : publishGains(output);
        if (layer != "retina" && layer != "memory")
            return GazeModel::publish(layer, query, output);
        GazeModel::publish("picture", query, output);
        if (layer == "retina") {
            output.pictures = {{recall(seen_, {spotOf(simulation_.periods().back())}).picture}};
            output.markers.push_back(gazeMarker());
        } else {
            publishMemory(output);
        }
    }

    Table table(const std::string& name) const override {
        if (name != "glances")
            return GazeModel::table(name);
        Table table = numericTable({"glance", "x", "y", "gain", "leader", "amplitude", "done"});
        table.columns[4].cells = table.columns[6].cells = Column::Texts{};
        const std::vector<Inspection::Glance>& glances = inspection().glances();
        for (std::size_t i = 0; i < glances.size(); ++i) {
            const auto& [spot, gain, race] = glances[i];
            const std::size_t leader = race.empty() ? 0 : leadersIn(glances[i]).front();
            table.addRow(
                static_cast<double>(i + 1), spots_[spot].x, spots_[spot].y, gain,
                race.empty() ? std::string() : hypotheses_->known.names[leader],
                race.empty() ? gap[0] : race.back()[leader],
                std::string(i + 1 == glances.size() && inspection().hasSucceeded() ? "true" : "false"));
        }
        return table;
    }

private:
    /// An impression, with the falloff and the visits to each spot that made it.
    struct Recollection {
        std::vector<double> causes;
        Retina::Impression impression;
    };

    /// An exact tie would never break, so each spot starts a little behind the one before it.
    double startOf(std::size_t k) const {
        return std::log(0.3 * (k < spots_.size() ? spots_[k].salience : 0) + 1e-30) -
               1e-3 * static_cast<double>(k);
    }
    double capacityOf(std::size_t k) const { return 1 - value("favour") * (1 - spots_[k].salience); }
    std::size_t spotOf(const Period& period) const { return std::min(period.percept, spots_.size() - 1); }
    int colourOf(std::size_t fixation) const override {
        return static_cast<int>(simulation_.periods()[fixation].percept);
    }
    std::shared_ptr<const Field> salience() const override { return salience_; }

    void derive() override {
        GazeModel::derive();

        gather(crowdSize());
    }

    /// The equations have no noise, so the other observers differ in how far ahead each spot starts.
    void gather(std::size_t kept) override {
        paths_.resize(std::min(kept, paths_.size()));
        while (!others_.empty() && others_.size() >= paths_.size())
            others_.pop_back();
        const std::vector<double> start = simulation_.situation().start;
        while (others_.size() + 1 < crowdSize()) {
            Simulation& other = others_.emplace_back(newcomer());
            for (std::size_t i = 0; i < simulation_.system().parameters.size(); ++i)
                other.setParameter(i, simulation_.parameter(i));
            for (std::size_t i = 0; i < start.size(); ++i)
                other.setInitial(i, start[i]);
            for (std::size_t k = 0; k < spots_.size(); ++k)
                other.setInitial(*findNamed(other.system().states, "y" + std::to_string(k + 1)),
                                 startOf(k) - 2 * random::uniform(keyOf(others_.size()), k));
            other.restart();
        }
        paths_.resize(crowdSize(), {.began = time()});
    }

    /// No view shows the other observers' amplitudes, whose past would take a megabyte for each.
    const Simulation& newcomer() {
        if (!simulation_.scene().keepsHistory)
            return simulation_;
        if (!forgetful_) {
            auto scene = std::make_shared<Scene>(simulation_.scene());
            scene->keepsHistory = false;
            forgetful_ = std::make_shared<Simulation>(std::move(scene));
        }
        return *forgetful_;
    }

    std::vector<Watcher> crowd() const override {
        std::vector<Watcher> all;
        for (std::size_t i = 0; i < paths_.size(); ++i) {
            const Simulation& run = i == 0 ? simulation_ : others_[i - 1];
            const std::vector<Period>& periods = run.periods();
            std::vector<Fixation>& fixations = paths_[i].fixations;
            // Only the last that was noted can have changed.
            fixations.resize(fixations.empty() ? 0 : fixations.size() - 1);
            for (std::size_t next = fixations.size(); next < periods.size(); ++next) {
                const Spot& spot = spots_[spotOf(periods[next])];
                const double end = next + 1 < periods.size() ? periods[next + 1].start : run.time();
                fixations.push_back(
                    {spot.x, spot.y, paths_[i].began + periods[next].start, end - periods[next].start});
            }
            all.push_back({&paths_[i], {fixations.back().x, fixations.back().y, 0}});
        }
        return all;
    }

    Inspection::Aim aim() const {
        return {value("task") >= 0.5, value("falloff"), value("enough") / 1000,
                static_cast<std::size_t>(std::clamp(value("patience"), 1.0, 100.0)),
                std::clamp(value("deliberation"), Competition::tick, Competition::longest)};
    }

    /// Where the picture's own look-alikes differ from it: at spots that the gaze comes to in turn.
    std::array<Spot, 3> telltales() const {
        return {spots_[2 % spots_.size()], spots_[4 % spots_.size()], spots_[6 % spots_.size()]};
    }

    /// Brought up to date when it is asked for. A new aim goes over the same glances again.
    const Inspection& inspection() const {
        if (aim().recognises && !hypotheses_)
            hypotheses_ = std::make_shared<Hypotheses>(lookAlikesOf(stimulus(), telltales()));
        if (!inspection_ || inspection_->aim() != aim())
            inspection_.emplace(retina_, spots_, aim(), hypotheses_);
        const std::vector<Period>& periods = simulation_.periods();
        while (!inspection_->isOver() && inspection_->glances().size() < periods.size())
            inspection_->look(spotOf(periods[inspection_->glances().size()]));
        return *inspection_;
    }

    const Retina::Impression& recall(Recollection& last, const std::vector<std::size_t>& visits) const {
        std::vector<double> causes(spots_.size());
        for (const std::size_t spot : visits)
            ++causes[spot];
        causes.push_back(value("falloff"));
        if (causes != last.causes) {
            std::vector<Retina::Glance> glances;
            for (std::size_t k = 0; k < spots_.size(); ++k)
                if (causes[k] > 0)
                    glances.push_back({spots_[k].x, spots_[k].y, causes[k]});
            last = {causes, retina_.impression(glances, causes.back())};
        }
        return last.impression;
    }

    void publishMemory(Output& output) {
        std::vector<std::size_t> visits;
        for (const Inspection::Glance& glance : inspection().glances())
            visits.push_back(glance.spot);
        const Retina::Impression& memory = recall(remembered_, visits);
        output.pictures = {{memory.picture}};
        output.caption = "correlation " + fixedText(memory.likeness, 3);
        if (aim().recognises && !simulation_.scene().collections.contains("hypotheses"))
            for (const Spot& place : telltales())
                output.markers.push_back({.shape = Marker::Shape::Hollow,
                                          .at = {place.x, place.y, 0},
                                          .detail = "two of the copies are upside down here"});
    }

    /// The potential of equation 138, with each valley filled as far as its attention has been used up.
    void publishValleys(Output& output) const {
        constexpr int coarser = 4;
        constexpr double spent = 0.25; // The loss of attention at which a rival takes over.
        Field ground = *salience_;
        ground.width = std::max(2, ground.width / coarser);
        ground.height = std::max(2, ground.height / coarser);
        ground.values.clear();
        for (int row = 0; row < ground.height; ++row)
            for (int column = 0; column < ground.width; ++column)
                ground.values.push_back(
                    -static_cast<float>(salience_->interpolate(ground.xAt(column), ground.yAt(row))));
        for (std::size_t k = 0; k < spots_.size(); ++k) {
            const auto closed = static_cast<float>(
                std::clamp((capacityOf(k) - value("l" + std::to_string(k + 1))) / spent, 0.0, 1.0));
            underGaussian(ground, spots_[k].x, spots_[k].y, 2.5 * ground.x.length() / ground.width,
                          [closed](float& height, float weight) {
                              height *= 1 - closed * std::min(1.0F, 1.5F * weight);
                          });
        }
        publishLandscape(std::move(ground), {-1, 0.02}, output);
    }

    /// Gives a diagram its axis of glances, and says how the task stands.
    void publishOutcome(Output& output, const std::string& success, const std::string& otherwise) const {
        const std::size_t count = inspection().glances().size();
        output.axes.insert(output.axes.begin(),
                           {"", "glance", {1, static_cast<double>(std::max<std::size_t>(8, count + 1))}});
        output.caption = inspection().hasSucceeded() ? success + " at glance " + std::to_string(count)
                         : inspection().isOver()     ? "given up"
                                                     : otherwise;
        output.captionColour = inspection().hasSucceeded() ? 2 : colour::muted;
    }

    void publishGains(Output& output) const {
        const Interval powers{-5, -1};
        const auto heightOf = [&powers](double gain) { return powers.clamp(std::log10(gain)); };
        output.axes = {{"", "gain (nats)", powers, true}};
        publishOutcome(output, "learned", "learning");
        const Interval glances = output.axes[0].range;
        const double enough = heightOf(aim().enough);
        output.curves = {
            {.colour = 0},
            {Curve::Style::Dashed, colour::muted, "", {{glances.from, enough, 0}, {glances.to, enough, 0}}}};
        for (std::size_t i = 1; i < inspection().glances().size(); ++i) {
            const Inspection::Glance& glance = inspection().glances()[i];
            output.curves[0].points.push_back({static_cast<double>(i + 1), heightOf(glance.gain), 0});
            output.markers.push_back(
                {.at = output.curves[0].points.back(),
                 .colour = static_cast<int>(glance.spot),
                 .detail = "spot " + perceptNames_[glance.spot] + " gave " + roundedText(glance.gain, 2)});
        }
    }

    static std::vector<std::size_t> leadersIn(const Inspection::Glance& glance) {
        std::vector<double> sizes = glance.race.back();
        for (double& size : sizes)
            size = std::abs(size);
        return leadersOf(sizes, std::min(hypothesesShown, sizes.size()));
    }

    /// Each glance starts a race, which is drawn in the room up to the next.
    void publishRaces(Output& output) const {
        const std::vector<Inspection::Glance>& glances = inspection().glances();
        const std::vector<std::string>& names = hypotheses_->known.names;
        output.axes = {{"", "amplitude", {0, 1.05}}};
        publishOutcome(output, names[inspection().winner().value_or(0)] + " wins", "undecided");
        std::vector<std::size_t> leaders = leadersIn(glances.back());
        std::ranges::sort(leaders);
        for (const std::size_t hypothesis : leaders) {
            Curve curve{.colour = static_cast<int>(output.curves.size()), .label = names[hypothesis]};
            for (std::size_t i = 0; i < glances.size(); ++i) {
                const auto& race = glances[i].race;
                for (std::size_t step = 0; step < race.size(); ++step)
                    curve.points.push_back({static_cast<double>(i + 1) + 0.9 * static_cast<double>(step) /
                                                                             static_cast<double>(race.size()),
                                            std::abs(race[step][hypothesis]), 0});
                curve.points.push_back(gap);
            }
            output.curves.push_back(std::move(curve));
        }
    }

    std::shared_ptr<const Field> salience_;
    std::vector<Spot> spots_;
    Retina retina_;
    std::shared_ptr<const Simulation> forgetful_;
    std::vector<Simulation> others_;
    mutable std::vector<Scanpath> paths_;
    mutable std::shared_ptr<const Hypotheses> hypotheses_;
    mutable std::optional<Inspection> inspection_;
    Recollection seen_;
    Recollection remembered_;
};

} // namespace
} // namespace phasescape::gaze

namespace phasescape {

std::unique_ptr<Model> makeSaccades(std::shared_ptr<const Scene> scene) {
    return EquationModel::make<gaze::Saccades>(std::move(scene));
}

} // namespace phasescape
