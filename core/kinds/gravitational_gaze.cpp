#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/gaze/gravity.hpp"
#include "core/gaze/movements.hpp"
#include "core/imaging/salience.hpp"
#include "core/models/gaze_model.hpp"

#include <numbers>

namespace phasescape::gaze {
namespace {

constexpr double tick = 0.0025;
constexpr std::uint64_t ticksInRow = 4;
constexpr double strengthUnit = 1e6; ///< Of the sliders, in degrees and seconds.

/// Detail and motion are masses that attract the gaze, and inhibition of return uses up the detail.
class GravitationalGaze : public GazeModel {
public:
    explicit GravitationalGaze(const std::shared_ptr<const Scene>& scene) : GazeModel(withPlace(*scene)) {
        if (video() == nullptr)
            salienceOf(stimulus()); // Refuses a blank picture. A video may well begin with one.
        description_.layers.insert(description_.layers.end(), {{"masses", "", ViewKind::Picture},
                                                               {"field", "", ViewKind::Landscape},
                                                               {"movements", "", ViewKind::Chart}});
        std::erase(description_.tables, "particles");
        description_.tables.emplace_back("movements");
        if (video() != nullptr && std::isfinite(video()->seconds))
            description_.end = video()->seconds;
        rewind();
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<GravitationalGaze>(*this); }

    void keep(State& state) override {
        GazeModel::keep(state);
        ticks_ = ticksIn(time(), tick);
        state("frame", frameIndex_);
        state("ended", hasEnded_);
        state.require(video() == nullptr ||
                          static_cast<double>(frameIndex_) <= (time() + 1) * video()->framesPerSecond,
                      "frame");
        state.require(hasEnded_ || (video() != nullptr && ticks_ < tickOfFrame(frameIndex_ + 1)), "frame");
        if (state.isRestoring() && video() != nullptr) {
            frame_ = video()->frame(frameIndex_);
            state.require(frame_ != nullptr, "frame");
        }
        state("masses", masses_);
        Field seen = *seenMass_;
        state("seen", seen.values);
        if (state.isRestoring())
            seenMass_ = std::make_shared<Field>(std::move(seen));
        for (std::size_t i = 0; i < eyes_.size(); ++i) {
            const State part = state.within("observers." + std::to_string(i));
            part("gaze", eyes_[i].gaze);
            part("log", eyes_[i].log);
        }
        state("gaze", history_);
    }

    std::vector<double> row() const override { return rowOfGaze(); }

    void reset() override {
        GazeModel::reset();
        rewind();
        gather(0);
    }

    void advanceTo(double time) override {
        GazeModel::advanceTo(time);
        for (const std::uint64_t last = ticksIn(time, tick); ticks_ < last;) {
            const std::uint64_t stop = std::min(last, tickOfFrame(frameIndex_ + 1));
            parallelFor(eyes_.size(), [&](std::size_t i) { follow(i, stop); });
            ticks_ = stop;
            if (ticks_ == tickOfFrame(frameIndex_ + 1))
                showNextFrame();
        }
    }

    void publish(const std::string& layer, const Query& query, Output& output) override {
        if (layer == "field")
            publishField(output);
        else if (layer == "movements")
            publishMovements(output);
        else if (layer == "masses")
            publishMasses(query, output);
        else if (layer == "path" && video() != nullptr)
            publishTrail(output);
        else
            GazeModel::publish(layer, query, output);
    }

    Table table(const std::string& name) const override {
        Table table = name == "movements"    ? movementTable()
                      : name == "trajectory" ? tableOf(history_, {"t", "x", "y"})
                                             : GazeModel::table(name);
        if (const std::string news = newsOfVideo(); !news.empty())
            table.note = table.note.empty() ? news : news + "; " + table.note;
        return table;
    }

private:
    struct Eye {
        FallingGaze gaze;
        MovementLog log;
    };

    void derive() override {
        GazeModel::derive();
        gravity_ = {.detail = strengthUnit * value("detail"),
                    .motion = strengthUnit * value("motion"),
                    .damping = value("theta"),
                    .softening = value("eps"),
                    .isInverseSquare = value("n") >= 2.5,
                    .spread = value("sigma"),
                    .inhibition = value("up"),
                    .recovery = value("down")};
        gather(crowdSize());
    }

    std::string remark(const std::string& slider) const override {
        if (slider == "n")
            return gravity_.isInverseSquare ? "the force falls as 1 / r²" : "the force falls as 1 / r";
        return GazeModel::remark(slider);
    }

    std::vector<Watcher> crowd() const override {
        std::vector<Watcher> all;
        for (const Eye& eye : eyes_)
            all.push_back({&eye.log.path(), eye.gaze.place()});
        return all;
    }

    /// The mass of the frames so far, taken together.
    std::shared_ptr<const Field> salience() const override { return seenMass_; }
    SharedRaster shown() const override { return frame_; }

    void rewind() {
        history_.clear();
        ticks_ = 0;
        frameIndex_ = 0;
        hasEnded_ = video() == nullptr;
        frame_ = stimulus().pixels;
        masses_ = Masses(stimulus());
        seenMass_ = std::make_shared<Field>(masses_.detail);
    }

    /// Observers differ only in where they start, within two degrees of the centre.
    void gather(std::size_t kept) override {
        while (eyes_.size() > kept)
            eyes_.pop_back();
        while (eyes_.size() < crowdSize()) {
            const std::uint64_t key = keyOf(eyes_.size());
            const double radius = 2 * std::sqrt(random::uniform(key, 0)) * viewing().pixelsPerDegree();
            const double angle = 2 * std::numbers::pi * random::uniform(key, 1);
            const Point centre = viewing().centre();
            eyes_.push_back(
                {FallingGaze(masses_.detail, viewing().within(centre[0] + radius * std::cos(angle),
                                                              centre[1] + radius * std::sin(angle))),
                 MovementLog(now())});
        }
    }

    double now() const { return static_cast<double>(ticks_) * tick; }

    std::uint64_t tickOfFrame(std::size_t index) const {
        return hasEnded_ ? std::numeric_limits<std::uint64_t>::max()
                         : ticksIn(static_cast<double>(index) / video()->framesPerSecond, tick);
    }

    void follow(std::size_t observer, std::uint64_t stop) {
        auto& [gaze, log] = eyes_[observer];
        for (std::uint64_t next = ticks_ + 1; next <= stop; ++next) {
            const double time = static_cast<double>(next) * tick;
            gaze.step(time, tick, masses_, gravity_, viewing());
            log.add({time, gaze.place(), gaze.velocity(), gaze.motionNearby(masses_, viewing())}, viewing());
            if (observer == 0 && next % ticksInRow == 0)
                history_.add(std::array{time, gaze.place()[0], gaze.place()[1]});
        }
    }

    /// The last frame stays on show as a still picture.
    void showNextFrame() {
        const SharedRaster pixels = video()->frame(frameIndex_ + 1);
        const Picture next{
            .width = stimulus().width, .height = stimulus().height, .pixels = pixels ? pixels : frame_};
        if (!pixels) {
            hasEnded_ = true;
            masses_ = Masses(next);
            return;
        }
        masses_.show(next, *frame_, now(), 1 / video()->framesPerSecond);
        frame_ = next.pixels;
        const auto share = 1 / static_cast<float>(++frameIndex_ + 1);
        auto mean = std::make_shared<Field>(*seenMass_);
        for (std::size_t cell = 0; cell < mean->values.size(); ++cell)
            mean->values[cell] += share * (masses_.detail.values[cell] - mean->values[cell]);
        for (const Masses::Body& body : masses_.bodies)
            mean->values[body.cell] += share * body.mass;
        seenMass_ = std::move(mean);
    }

    std::string newsOfVideo() const {
        if (video() == nullptr)
            return {};
        const std::string damage = video()->damage();
        const double end = static_cast<double>(frameIndex_ + 1) / video()->framesPerSecond;
        return damage.empty() && hasEnded_ && time() > end + 0.2
                   ? "the video ended at " + fixedText(end, 1) + " s, and its last frame stays on show"
                   : damage;
    }

    Curve trail(double seconds, bool inDegrees) const {
        Curve curve{.style = Curve::Style::Trail};
        for (std::size_t row = 0; row < history_.size(); ++row)
            if (const Point at{history_[row][1], history_[row][2], 0}; history_[row][0] > now() - seconds)
                curve.points.push_back(inDegrees ? viewing().inDegrees(at) : at);
        return curve;
    }

    /// Numbered fixations would soon lie on things that have moved away.
    void publishTrail(Output& output) const {
        output.curves.push_back(trail(1.5, false));
        output.markers.push_back(gazeMarker());
        const Movement::Kind kind = eyes_[0].log.movements().back().kind;
        const std::string news = newsOfVideo();
        output.caption = news.empty() ? Movement::names.at(kind) : news;
        output.captionColour = news.empty() ? static_cast<int>(kind) : colour::muted;
    }

    /// The detail that is left, and an arrow on what moves.
    void publishMasses(const Query& query, Output& output) {
        GazeModel::publish("picture", query, output);
        output.pictures.clear();
        auto left = std::make_shared<Field>(masses_.detail);
        left->label = "detail left, %";
        for (std::size_t cell = 0; cell < left->values.size(); ++cell)
            left->values[cell] *= 100 * eyes_[0].gaze.freshness().values[cell];
        Curve arrows{.style = Curve::Style::Arrows, .label = masses_.bodies.empty() ? "" : "flow"};
        for (const Masses::Body& body : masses_.bodies)
            if (const auto [row, column] = std::div(static_cast<int>(body.cell), left->width);
                row % 2 == 0 && column % 2 == 0) {
                const Point at{left->xAt(column), left->yAt(row), 0};
                arrows.points.insert(arrows.points.end(),
                                     {at, {at[0] + 0.15 * body.across, at[1] + 0.15 * body.down, 0}, gap});
            }
        output.fields = {std::move(left)};
        output.curves.push_back(std::move(arrows));
        output.markers.push_back(gazeMarker());
    }

    /// Heights are relative to the deepest well of the moment, since one moving thing can outweigh a whole
    /// picture.
    void publishField(Output& output) const {
        Field potential = eyes_[0].gaze.potential(masses_, gravity_, viewing());
        const Interval extent = potential.extent();
        for (float& height : potential.values)
            height = static_cast<float>((height - extent.to) / std::max(extent.length(), 1e-30));
        publishLandscape(std::move(potential), {-1, 0.02}, output);
        output.curves.push_back(trail(0.6, true));
    }

    void publishMovements(Output& output) const {
        const double reach = std::max(viewing().width, viewing().height) / 2.0 / viewing().pixelsPerDegree();
        output.axes = {timeAxis(), {"", "°", {-reach, reach}}};
        output.curves = {{.colour = colour::ink, .label = "x"}, {.colour = 4, .label = "y"}};
        for (std::size_t row = 0; row < history_.size(); ++row) {
            const Point at = viewing().inDegrees({history_[row][1], history_[row][2], 0});
            for (std::size_t axis = 0; axis < 2; ++axis)
                output.curves[axis].points.push_back({history_[row][0], at.at(axis), 0});
        }
        const std::vector<Movement>& movements = eyes_[0].log.movements();
        double end = now();
        for (auto one = movements.rbegin(); one != movements.rend() && end > output.axes[0].range.from; ++one) {
            output.ribbon.push_back({{one->extent.start, end}, one->kind, Movement::names.at(one->kind)});
            end = one->extent.start;
        }
    }

    Table movementTable() const {
        Table table = numericTable({"kind", "x", "y", "start_ms", "duration_ms"});
        table.columns[0].cells = Column::Texts{};
        for (const auto& [kind, extent] : eyes_[0].log.movements())
            if (extent.duration > 0)
                table.addRow(std::string(Movement::names.at(kind)), extent.x, extent.y,
                             inMilliseconds(extent.start), inMilliseconds(extent.duration));
        return table;
    }

    Gravity gravity_;
    std::vector<Eye> eyes_;
    std::uint64_t ticks_ = 0;
    std::size_t frameIndex_ = 0;
    bool hasEnded_ = true; ///< No further frame will come.
    SharedRaster frame_;
    Masses masses_;
    std::shared_ptr<const Field> seenMass_;
    History history_{3, 1 + ticksIn(std::min(simulation_.window(), 60.0), tick) / ticksInRow};
};

} // namespace
} // namespace phasescape::gaze

namespace phasescape {

std::unique_ptr<Model> makeGravitationalGaze(std::shared_ptr<const Scene> scene) {
    return EquationModel::make<gaze::GravitationalGaze>(std::move(scene));
}

} // namespace phasescape
