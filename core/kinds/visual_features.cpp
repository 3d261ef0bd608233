#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/data/plots.hpp"
#include "core/gaze/gravity.hpp"
#include "core/imaging/refusals.hpp"
#include "core/models/trial_model.hpp"
#include "core/models/trial_views.hpp"
#include "core/recognition/stimulus.hpp"
#include "core/synthesis/features.hpp"
#include "core/synthesis/stimuli.hpp"

#include <numbers>
#include <utility>

namespace phasescape::synthesis {
namespace {

/// Layers of filters learn, without labels, from what a roving gaze sees of a clip.
class VisualFeatures : public TrialModel {
public:
    explicit VisualFeatures(std::shared_ptr<const Scene> scene) : TrialModel(std::move(scene), tick, 3.2) {
        if (const auto own = scene_->videos.find("video"); own != scene_->videos.end())
            readClip(*own->second);
        else if (const auto still = scene_->pictures.find("picture"); still != scene_->pictures.end())
            backdrop_ = std::make_shared<Plane>(workingPlane(still->second, 64));
        else
            backdrop_ = std::make_shared<Plane>(fallenDiscs(key(0)));
        description_.tables = {"learning", "filters"};
        description_.buttons = {{"again", "Learn afresh"}};
        offer(ViewKind::Picture, {"video", "filters", "features"});
        offer(ViewKind::Chart, {"learning"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<VisualFeatures>(*this); }

    std::string remark(const std::string& name) const override {
        return clip_ && name == "speed" ? "for a still picture only" : "";
    }

private:
    static constexpr double tick = 0.04;
    static constexpr std::size_t clipLength = 100;
    static constexpr std::size_t lifetime = 300; ///< Frames.
    static constexpr double infancy = 2;         ///< The seconds over which the blur clears.
    static constexpr std::size_t framesBetweenTests = 10;

    void readClip(const Video& video) {
        requireSize(video.first, 64);
        requireTwoFrames(video);
        auto clip = std::make_shared<std::vector<SharedRaster>>();
        for (SharedRaster frame; clip->size() < clipLength && (frame = video.frame(clip->size()));)
            clip->push_back(rasterOf(workingPlane(*frame)));
        clip_ = std::move(clip);
        note_ = video.damage();
    }

    /// A clip plays forwards and backwards, so that it never jumps. A still picture drifts round a circle.
    Plane frameAt(std::size_t index) const {
        if (clip_) {
            const std::size_t period = 2 * clip_->size() - 2;
            return greysOf(*(*clip_)[std::min(index % period, period - index % period)]);
        }
        const double angle = 2 * std::numbers::pi * static_cast<double>(index) / clipLength;
        const double radius = value("speed") * clipLength / (2 * std::numbers::pi);
        return cropped(*backdrop_, radius * std::sin(angle), radius * std::cos(angle), backdrop_->width,
                       backdrop_->height);
    }

    /// With fine stripes at a new place in each frame, as from a bad cable.
    Plane flickering(Plane frame, std::uint64_t chance) const {
        const double phase = 2 * std::numbers::pi * random::uniform(key(1), chance);
        for (int y = 0; y < frame.height; ++y) {
            const auto stripe = static_cast<float>(value("flicker") * std::sin(1.4 * y + phase));
            std::for_each(frame.row(y), frame.row(y + 1), [stripe](float& grey) { grey += stripe; });
        }
        return frame;
    }

    double blur() const {
        return value("blur") * std::max(0.0, 1 - static_cast<double>(frames_) * tick / infancy);
    }

    static Plane around(const Plane& frame, const Point& focus, int side, double blur = 0) {
        const int half = side / 2;
        return smoothed(cropped(frame, std::round(focus[0]) - half, std::round(focus[1]) - half, side, side),
                        blur);
    }

    void present() override {
        frames_ = 0;
        frame_ = flickering(frameAt(0), 0);
        viewing_ = {frame_.width, frame_.height};
        weighFrame();
        gaze_.emplace(masses_.detail, viewing_.centre());
        trail_.clear();
        layers_.clear();
        for (std::size_t layer = 0; layer < atLeastOne("layers", 3); ++layer)
            layers_.emplace_back(layer == 0, key(10 + layer));
        // The test is the same throughout: sharp frames in their true order, at places across the picture.
        auto tests = std::make_shared<std::vector<Glimpse>>();
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t index = 30 * i + 15;
            const Point place{viewing_.x().at(0.3 + 0.2 * static_cast<double>(i)),
                              viewing_.y().at(std::array{0.6, 0.35, 0.65}[i]), 0};
            tests->emplace_back(
                around(flickering(frameAt(index), lifetime + index), place, Glimpse::side),
                around(flickering(frameAt(index + 1), lifetime + index + 1), place, Glimpse::side));
        }
        tests_ = std::move(tests);
        course_ = numericTable({"t", "information_bits", "change"});
        test();
        drawn_.clear();
    }

    void weighFrame() { masses_ = gaze::Masses({"", frame_.width, frame_.height, rasterOf(frame_)}); }

    /// Of the top layer.
    void test() {
        FeatureScores sums;
        for (Glimpse glimpse : *tests_) {
            FeatureScores scores;
            for (const FeatureLayer& layer : layers_)
                scores = layer.pass(glimpse);
            sums = {sums.information + scores.information, sums.change + scores.change};
        }
        const auto count = static_cast<double>(tests_->size());
        course_.addRow(static_cast<double>(frames_) * tick, sums.information / count / std::numbers::ln2,
                       sums.change / count);
    }

    bool step() override {
        ++frames_;
        const bool isShuffled = random::uniform(key(2), frames_) < value("shuffle");
        const Plane before = std::exchange(
            frame_,
            flickering(
                frameAt(isShuffled ? random::draw<std::uint64_t>(key(3), frames_) % (2 * clipLength) : frames_),
                frames_));
        if (frames_ % 4 == 0)
            weighFrame();
        constexpr gaze::Gravity gravity{
            .detail = 6e6, .damping = 100, .softening = 0.7, .spread = 2.5, .inhibition = 15, .recovery = 0.3};
        for (int part = 0; part < 16; ++part)
            gaze_->step(0, tick / 16, masses_, gravity, viewing_);
        trail_.push_back(
            {viewing_.x().fractionOf(gaze_->place()[0]), viewing_.y().fractionOf(gaze_->place()[1]), 0});

        Glimpse glimpse(around(before, gaze_->place(), Glimpse::side, blur()),
                        around(frame_, gaze_->place(), Glimpse::side, blur()));
        for (FeatureLayer& layer : layers_)
            layer.learn(glimpse, value("invariance"), value("rate"));
        if (frames_ % framesBetweenTests == 0)
            test();
        drawn_.clear();
        return frames_ < lifetime;
    }

    Output videoView() const {
        Output output =
            pictureView(rasterOf(smoothed(frame_, blur())), frames_ == lifetime ? "learning is over" : note_);
        const std::span recent = std::span(trail_).last(std::min<std::size_t>(trail_.size(), 30));
        output.curves = {{.style = Curve::Style::Trail, .colour = 4, .points = {recent.begin(), recent.end()}}};
        output.markers = {{.shape = Marker::Shape::Target,
                           .at = recent.empty() ? Point{0.5, 0.5, 0} : recent.back(),
                           .colour = 4,
                           .detail = "the focus of attention",
                           .radius = 17.0 / frame_.width}};
        return output;
    }

    /// A row for each feature, and a column for each layer.
    Output filterView() const {
        constexpr double pitch = 1.15;
        Output output;
        double left = 0;
        for (const FeatureLayer& layer : layers_) {
            const auto [least, most] = std::ranges::minmax(layer.weights);
            const bool isFirst = left == 0;
            for (std::size_t feature = 0; feature < FeatureLayer::features; ++feature) {
                const Plane taps = layer.filter(feature);
                // Those of the first layer are square, and stand two abreast.
                const auto [row, column] = std::div(static_cast<int>(feature), isFirst ? 2 : 1);
                const Interval x{left + pitch * column, left + pitch * column + (isFirst ? 1 : 1.8)};
                const double top = isFirst ? pitch * row : pitch * row / 2 + 0.06;
                const SharedRaster small = rasterOf(taps, 125 / std::max({most, -least, 0.1F}), 128);
                output.pictures.push_back(
                    {.raster = stimulus::enlarged(*small, 16 * taps.width, 16 * taps.height),
                     .place = {{x, {top, top + (isFirst ? 1 : 0.3)}}}});
            }
            left += isFirst ? 2 * pitch + 0.1 : 2;
        }
        output.axes = {{.range = {0, left - 0.2}}, {.range = {2 * pitch + 1, 0}}};
        return output;
    }

    const Output& featureMaps() {
        return drawn_.of("maps", [this] {
            constexpr int side = 72;
            constexpr int rim = 8;
            Channels channels = contrastOf(around(frame_, gaze_->place(), side + 2 * rim, blur()));
            for (const FeatureLayer& layer : layers_)
                channels = layer.respond(channels);
            Output maps;
            for (const Plane& channel : channels)
                maps.pictures.push_back({rasterOf(cropped(channel, rim, rim, side, side), 255)});
            return maps;
        });
    }

    Output draw(const std::string& layer, const Query& query) override {
        if (layer == "features") {
            std::vector<Tile> tiles;
            for (const Layer& map : featureMaps().pictures)
                tiles.push_back({map.raster, std::to_string(tiles.size() + 1)});
            return tileView(tiles, query);
        }
        return drawn_.of(layer, [&] {
            return layer == "video" ? videoView()
                   : layer == "filters"
                       ? filterView()
                       : chartOf({curveOf(course_, 1, 0, "information, bits"),
                                  curveOf(course_, 2, 1, "change along the motion")},
                                 {.label = "t, s", .range = {0, description_.end}}, {.range = {0, 2}});
        });
    }

    Table tabulate(const std::string& name) const override {
        Table table = course_;
        if (name == "filters") {
            table = numericTable({"layer", "feature", "column", "row", "weight"});
            for (std::size_t layer = 0; layer < layers_.size(); ++layer)
                for (std::size_t feature = 0; feature < FeatureLayer::features; ++feature) {
                    const Plane taps = layers_[layer].filter(feature);
                    for (int y = 0; y < taps.height; ++y)
                        for (int x = 0; x < taps.width; ++x)
                            table.addRow(static_cast<double>(layer + 1), static_cast<double>(feature + 1),
                                         1.0 * x, 1.0 * y, 1.0 * taps(x, y));
                }
        }
        table.note = note_;
        return table;
    }

    std::shared_ptr<const std::vector<SharedRaster>> clip_;
    std::shared_ptr<const Plane> backdrop_; ///< If there is no clip.
    std::string note_;

    std::size_t frames_ = 0;
    Plane frame_;
    gaze::Viewing viewing_;
    gaze::Masses masses_;
    std::optional<gaze::FallingGaze> gaze_;
    std::vector<Point> trail_;
    std::vector<FeatureLayer> layers_;
    std::shared_ptr<const std::vector<Glimpse>> tests_;
    Table course_;
    Drawn drawn_;
};

} // namespace
} // namespace phasescape::synthesis

namespace phasescape {

std::unique_ptr<Model> makeVisualFeatures(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<synthesis::VisualFeatures>(std::move(scene));
}

} // namespace phasescape
