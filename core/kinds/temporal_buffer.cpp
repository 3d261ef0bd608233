#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/data/plots.hpp"
#include "core/imaging/motion.hpp"
#include "core/imaging/refusals.hpp"
#include "core/models/stepped_model.hpp"
#include "core/models/trial_views.hpp"
#include "core/synthesis/history_buffer.hpp"
#include "core/synthesis/plane.hpp"

#include <numbers>

namespace phasescape::synthesis {
namespace {

/// Two eyes get the same late news of a target. One aims at the latest place, and the other at where its
/// buffered history says that the target is by now. Places are fractions of the stage, from its top left.
class TemporalBuffer : public SteppedModel {
public:
    explicit TemporalBuffer(std::shared_ptr<const Scene> scene) : SteppedModel(std::move(scene), tick, 4) {
        if (const auto own = scene_->videos.find("video"); own != scene_->videos.end()) {
            video_ = own->second;
            requireSize(video_->first, 32);
            requireTwoFrames(*video_);
            aspect_ = 1.0 * video_->first.pixels->width / video_->first.pixels->height;
            if (std::isfinite(video_->seconds))
                description_.end = video_->seconds;
        }
        description_.tables = {"pursuit", "course"};
        offer(ViewKind::Picture, {"stage"});
        offer(ViewKind::Sketch, {"retina"});
        offer(ViewKind::Diagram, {"buffer"});
        offer(ViewKind::Chart, {"course"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<TemporalBuffer>(*this); }

    std::string remark(const std::string& name) const override {
        if (name == "degree")
            return std::array{"the mean place", "with its velocity",
                              "with its acceleration"}[whole("degree", 2)];
        return video_ && (name == "pace" || name == "size" || name == "whim") ? "for the drawn target only"
                                                                              : "";
    }

private:
    static constexpr double tick = 0.01;
    static constexpr double sluggishness = 0.02; ///< How far an eye trails its aim, in seconds.
    static constexpr double remembered = 4;      ///< Seconds on show, and in the scores.
    static constexpr std::ptrdiff_t mostMoments = 20'000;
    static constexpr std::array eyeNames{"with the buffer", "without"};

    /// The time, and then the places of the target and of the two eyes.
    using Moment = std::array<double, 7>;
    static Point placeIn(const Moment& moment, std::size_t who) {
        return {moment[1 + 2 * who], moment[2 + 2 * who], 0};
    }

    double now() const { return moment_[0]; }
    double delay() const { return value("delay") / 1000; }
    Interval screen() const { return {0.5 - value("screen") / 2, 0.5 + value("screen") / 2}; }
    std::span<const Sighting> buffer() const {
        return buffered(sightings_, now() - delay(), value("span") / 1000);
    }
    std::span<const Moment> recent() const {
        const auto isOld = [this](const Moment& moment) { return moment[0] <= now() - remembered + tick / 2; };
        return {std::find_if(moments_.rbegin(), moments_.rend(), isOld).base(), moments_.end()};
    }
    int gridRows() const { return static_cast<int>(std::lround(28 / std::sqrt(aspect_))); }
    int gridColumns() const { return static_cast<int>(std::lround(28 * std::sqrt(aspect_))); }

    void present() override {
        moment_ = {0, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5};
        moments_.clear();
        sightings_.clear();
        phase_ = 0;
        frameIndex_ = 0;
        frame_ = video_ ? video_->first.pixels : nullptr;
        hasEnded_ = hasForgotten_ = false;
    }

    void keepRun(State& state) override {
        state("moment", moment_);
        state.growing("moments", moments_);
        state.growing("sightings", sightings_);
        state("phase", phase_);
        state("frame", frameIndex_);
        state("ended", hasEnded_);
        state("forgotten", hasForgotten_);
        state.require(video_ || !hasEnded_, "ended");

        if (!state.isRestoring())
            return;
        const auto isModest = [](const auto& numbers) {
            return std::ranges::all_of(numbers, [](double number) { return std::abs(number) < 1e9; });
        };
        state.require(isModest(moment_) && std::ranges::all_of(moments_, isModest), "moments");
        state.require(std::ranges::all_of(sightings_, isModest) && std::ranges::is_sorted(sightings_),
                      "sightings");
        if (video_) {
            state.require(static_cast<double>(frameIndex_) <= time() * video_->framesPerSecond + 1, "frame");
            frame_ = video_->frame(frameIndex_);
            state.require(frame_ != nullptr, "frame");
        }
    }

    /// A figure of eight, with faster wiggles that are out of step with it.
    void moveTarget() {
        phase_ += 2 * std::numbers::pi * value("pace") * tick;
        const double size = value("size");
        const double whim = value("whim") / 4;
        moment_[1] = 0.5 + size * ((1 - whim) * std::sin(phase_) + whim * std::sin(5.3 * phase_));
        moment_[2] = 0.5 + size * 0.6 * ((1 - whim) * std::sin(2 * phase_) + whim * std::sin(6.7 * phase_));
        notice(now());
    }

    /// The target is the centre of what moves against the background.
    void watchVideo() {
        const double due = static_cast<double>(frameIndex_ + 1) / video_->framesPerSecond;
        if (now() < due - 1e-9)
            return;
        const SharedRaster next = video_->frame(frameIndex_ + 1);
        hasEnded_ = !next;
        if (hasEnded_)
            return;
        Flow flow;
        flow.follow(*frame_, *next, gridColumns(), gridRows(), 0);
        frame_ = next;
        ++frameIndex_;
        Point sums{};
        for (int cell = 0; cell < std::ssize(flow.stirs); ++cell) {
            const auto [row, column] = std::div(cell, gridColumns());
            const double weight = std::pow(flow.stirs[cell][0], 2) + std::pow(flow.stirs[cell][1], 2);
            sums = {sums[0] + weight * (column + 0.5), sums[1] + weight * (row + 0.5), sums[2] + weight};
        }
        if (sums[2] < 0.02)
            return;
        moment_[1] = sums[0] / sums[2] / gridColumns();
        moment_[2] = sums[1] / sums[2] / gridRows();
        notice(due);
    }

    void notice(double when) {
        if (std::abs(moment_[1] - 0.5) < value("screen") / 2)
            return;
        // Uniform, with the deviation on the slider.
        const auto blur = [this](std::uint64_t axis) {
            return value("noise") / 100 * std::sqrt(12) * (random::uniform(key(axis), ticks()) - 0.5);
        };
        sightings_.push_back({when, moment_[1] + blur(0), moment_[2] + aspect_ * blur(1)});
    }

    /// A history that has gone stale is not carried on for ever.
    Point predicted(double time) const {
        const std::span history = buffer();
        const Point place =
            Extrapolation(history, whole("degree", 2)).at(std::min(time, history.back()[0] + delay() + 0.5));
        return {std::clamp(place[0], 0.0, 1.0), std::clamp(place[1], 0.0, 1.0), 0};
    }

    bool step() override {
        moment_[0] = static_cast<double>(ticks() + 1) * tick;
        video_ ? watchVideo() : moveTarget();
        if (const std::span history = buffer(); !history.empty()) {
            const std::array<Point, 2> aims{predicted(now() + sluggishness),
                                            {history.back()[1], history.back()[2], 0}};
            for (std::size_t i = 0; i < 4; ++i)
                moment_[3 + i] += tick / (tick + sluggishness) * (aims[i / 2][i % 2] - moment_[3 + i]);
        }
        // Only at a frame is the place of a filmed target known.
        if (!video_ || (!sightings_.empty() && sightings_.back()[0] > now() - tick + 1e-9))
            moments_.push_back(moment_);
        if (std::ssize(moments_) > mostMoments) {
            moments_.erase(moments_.begin(), moments_.end() - mostMoments / 2);
            hasForgotten_ = true;
        }
        std::erase_if(sightings_, [this](const Sighting& old) { return old[0] < now() - remembered; });
        return !hasEnded_;
    }

    /// The root mean square of an eye's error in percent of the stage's width, and the time by which it trails
    /// in milliseconds: the regression of that error on the target's velocity. Neither is a number until there
    /// is a target.
    std::pair<double, double> scoresOf(std::size_t eye) const {
        const std::span moments = recent();
        if (moments.size() < 3)
            return {std::nan(""), std::nan("")};
        double squares = 0;
        double along = 0;
        double speeds = 1e-12;
        for (std::size_t i = 1; i + 1 < moments.size(); ++i)
            for (std::size_t axis = 1; axis <= 2; ++axis) {
                const double scale = axis == 1 ? 1 : 1 / aspect_;
                const double error = scale * (moments[i][axis] - moments[i][axis + 2 + 2 * eye]);
                const double speed = scale * (moments[i + 1][axis] - moments[i - 1][axis]) /
                                     (moments[i + 1][0] - moments[i - 1][0]);
                squares += error * error / static_cast<double>(moments.size() - 2);
                along += error * speed;
                speeds += speed * speed;
            }
        return {100 * std::sqrt(squares), 1000 * along / speeds};
    }

    std::string news() const {
        const std::string damage = video_ ? video_->damage() : "";
        return !damage.empty()                ? damage
               : hasEnded_                    ? "the video has ended"
               : video_ && sightings_.empty() ? "nothing moves"
                                              : "";
    }

    Output stageView() const {
        Output output = pictureView(frame_ ? frame_ : rasterOf(Plane(16, 10, 140)), news());
        output.pictures[0].opacity = frame_ ? 1 : 0.15;
        if (value("screen") > 0)
            output.pictures.push_back({rasterOf(Plane(1, 1, 255)), colour::muted, 0.6, {{screen(), {0, 1}}}});
        Curve history{.colour = 2, .label = "in the buffer"};
        for (const Sighting& sighting : buffer())
            history.points.push_back({sighting[1], sighting[2], 0});
        output.curves = {std::move(history)};
        if (!video_)
            output.markers.push_back(
                {.shape = Marker::Shape::Ball, .at = placeIn(moment_, 0), .detail = "the target"});
        for (const int eye : {1, 0}) {
            Curve& ring = output.curves.emplace_back(Curve{.colour = eye, .label = eyeNames[eye]});
            const Point gaze = placeIn(moment_, eye + 1);
            for (int part = 0; part <= 32; ++part) {
                const double angle = part * std::numbers::pi / 16;
                ring.points.push_back(
                    {gaze[0] + 0.035 * std::cos(angle), gaze[1] + 0.035 * aspect_ * std::sin(angle), 0});
            }
        }
        return output;
    }

    /// Where the target falls in each eye. Good pursuit freezes it at the centre.
    Output retinaView() const {
        constexpr Interval reach{-0.25, 0.25};
        Output output{.axes = {{.range = reach}, {.range = {reach.to, reach.from}}}};
        output.curves = {{Curve::Style::Thin,
                          colour::faint,
                          "",
                          {{reach.from, 0, 0}, {reach.to, 0, 0}, gap, {0, reach.from, 0}, {0, reach.to, 0}}}};
        for (const int eye : {1, 0}) {
            Curve trail{Curve::Style::Trail, eye, eyeNames[eye]};
            for (const Moment& moment : recent())
                if (const Point gaze = placeIn(moment, eye + 1); moment[0] > now() - 1.5)
                    trail.points.push_back(
                        {reach.clamp(moment[1] - gaze[0]), reach.clamp((moment[2] - gaze[1]) / aspect_), 0});
            if (!trail.points.empty())
                output.markers.push_back(
                    {.shape = Marker::Shape::Ball, .at = trail.points.back(), .colour = eye});
            output.curves.push_back(std::move(trail));
        }
        return output;
    }

    Output bufferView() const {
        const double earliest = -1.2 * (value("delay") + value("span")) - 50;
        std::vector<Curve> curves{{Curve::Style::Thin, colour::ink, "target"},
                                  {Curve::Style::Line, 2, "buffered"},
                                  {Curve::Style::Dashed, 0, "carried on"}};
        const auto add = [&](Curve& curve, double time, double x) {
            if (const double age = 1000 * (time - now()); age >= earliest)
                curve.points.push_back({age, x - moment_[1], 0});
        };
        for (const Moment& moment : recent())
            add(curves[0], moment[0], moment[1]);
        for (const Sighting& sighting : buffer())
            add(curves[1], sighting[0], sighting[1]);
        for (int part = 0; part <= 12 && !buffer().empty(); ++part) {
            const double time = std::lerp(buffer().back()[0], now(), part / 12.0);
            add(curves[2], time, predicted(time)[0]);
        }
        return {.axes = {{.label = "ms from now", .range = {earliest, 10}},
                         {.label = "x from the target", .range = {-0.3, 0.3}}},
                .bands = {{{-value("delay"), 0}, colour::muted, "not yet seen"}},
                .curves = std::move(curves)};
    }

    static Table courseOf(std::span<const Moment> moments) {
        Table table = numericTable({"t", "x", "y", "buffered_x", "buffered_y", "plain_x", "plain_y"});
        for (const Moment& moment : moments)
            std::apply([&table](auto... numbers) { table.addRow(numbers...); }, moment);
        return table;
    }

    Output courseChart() const {
        const Table table = courseOf(recent());
        std::vector<Curve> curves{curveOf(table, 1, colour::ink, "target")};
        for (const int eye : {0, 1}) {
            const double lag = scoresOf(eye).second;
            curves.push_back(
                curveOf(table, 3 + 2 * eye, eye,
                        eyeNames[eye] +
                            (std::isfinite(lag) ? ", lag " + std::to_string(std::lround(lag)) + " ms" : "")));
        }
        const double end = std::max(now(), remembered);
        return {.axes = {{.label = "t, s", .range = {end - remembered, end}}, {.label = "x", .range = {0, 1}}},
                .curves = std::move(curves)};
    }

    Output draw(const std::string& layer, const Query& /*query*/) override {
        return layer == "stage"    ? stageView()
               : layer == "retina" ? retinaView()
               : layer == "buffer" ? bufferView()
                                   : courseChart();
    }

    Table tabulate(const std::string& name) const override {
        if (name == "course") {
            Table table = courseOf(moments_);
            table.note =
                hasForgotten_ ? "the run is longer than 20,000 rows, and only the latest are kept" : "";
            return table;
        }
        Table table = numericTable({"eye", "error_percent", "lag_ms"});
        table.columns[0].cells = Column::Texts{};
        for (const std::size_t eye : {0, 1})
            table.addRow(std::string(eye == 0 ? "buffered" : "plain"), scoresOf(eye).first,
                         scoresOf(eye).second);
        table.note = hasEnded_ && video_->damage().empty() && !sightings_.empty() ? "" : news();
        return table;
    }

    std::shared_ptr<const Video> video_;
    double aspect_ = 1.6;

    Moment moment_{};
    std::vector<Moment> moments_;
    std::vector<Sighting> sightings_;
    double phase_ = 0;
    std::uint64_t frameIndex_ = 0;
    SharedRaster frame_;

    bool hasEnded_ = false;
    bool hasForgotten_ = false;
};

} // namespace
} // namespace phasescape::synthesis

namespace phasescape {

std::unique_ptr<Model> makeTemporalBuffer(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<synthesis::TemporalBuffer>(std::move(scene));
}

} // namespace phasescape
