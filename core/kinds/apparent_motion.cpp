#include "core/base/text.hpp"
#include "core/cortex/figures.hpp"
#include "core/cortex/long_range.hpp"
#include "core/models/seeing_model.hpp"
#include "core/models/seeing_views.hpp"
#include "core/models/trial_views.hpp"

#include <numbers>

namespace phasescape {
namespace {

/// Local signals of change are pooled by a wide Gaussian, and what is seen to move is the peak.
class ApparentMotion : public SeeingModel {
public:
    explicit ApparentMotion(std::shared_ptr<const Scene> scene) : SeeingModel(std::move(scene), 0.01, 4.5) {
        description_.tables = {"transits", "peak"};
        offer(ViewKind::Picture, {"stimulus", "signals", "pooled"});
        offer(ViewKind::Chart, {"path"});
        offer(ViewKind::Diagram, {"profile"});
        live_ = {"K", "persistence", "gating"};
        choices_["figure"] = {"two flashes", "Ternus display"};
        if (hasVideo())
            drawnOnly_ = {"figure", "L", "duration", "interval"};
        requireMotion();
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<ApparentMotion>(*this); }

private:
    static constexpr int columns = cortex::workingSide / cortex::motionSpacing;
    static constexpr std::size_t tracked = 3; ///< The log's columns before those of the stimulus.

    struct Flash {
        SharedRaster picture;
        cortex::Sheet cells;
    };
    /// How the peak went from one frame's end to the next one's.
    struct Transit {
        double end = 0;
        double travel = 0; ///< In pixels.
        double leap = 0;   ///< The most in one tick.
    };

    static Flash flashOf(const cortex::Sheet& luminance) {
        return {cortex::pictureOf(luminance), cortex::coarsened(luminance, cortex::motionSpacing)};
    }
    std::uint64_t ticksOf(const char* slider) const { return std::llround(value(slider) / 10); }
    std::uint64_t period() const {
        return std::max<std::uint64_t>(1, ticksOf("duration") + ticksOf("interval"));
    }

    /// The two frames and then the blank, or the video's latest frame.
    const Flash& flashAt(std::uint64_t tick) const {
        return (*flashes_)[hasVideo() ? 0 : tick % period() < ticksOf("duration") ? tick / period() % 2 : 2];
    }

    void makeFlashes(std::uint64_t tick) {
        std::vector<Flash> flashes;
        if (hasVideo()) {
            flashes.push_back(flashOf(frameAt(tick)));
        } else {
            const double spacing = value("L");
            const std::optional<cortex::Sheet> face = footage_ ? std::optional(frameAt(0)) : std::nullopt;
            for (const double side : {-0.5, 0.5, 0.0}) {
                std::vector<cortex::figures::Place> places;
                for (const double element : {-1, 0, 1})
                    if (side != 0 && (element == 0 || chosen("figure") == 1))
                        places.emplace_back((side + element) * spacing);
                flashes.push_back(flashOf(cortex::figures::tokens(
                    places, std::min(face ? 26 : 9.0, 0.42 * spacing), face ? &*face : nullptr)));
            }
        }
        flashes_ = std::make_shared<std::vector<Flash>>(std::move(flashes));
    }

    cortex::Sheet pooledSignals() const {
        return cortex::pooled(cells_.signals(value("gating")), value("K") / cortex::motionSpacing);
    }
    /// A pooled sheet's peak as the sum of the signals that would make it, which does not depend on K.
    double strengthOf(const cortex::Peak& peak) const {
        return peak.height * 2 * std::numbers::pi * std::pow(value("K") / cortex::motionSpacing, 2);
    }
    bool isSeen(const cortex::Peak& peak) const { return strengthOf(peak) > 0.02; }
    double pixelsOf(double share) const { return (share - 0.5) * flashAt(0).picture->width; }

    void record(std::uint64_t tick) {
        const cortex::Peak peak = cortex::peakOf(pooledSignals());
        const double missing = std::nan("");
        std::vector<float> row{
            static_cast<float>(isSeen(peak) ? pixelsOf(peak.x) : missing),
            static_cast<float>(isSeen(peak) ? (peak.y - 0.5) * flashAt(0).picture->height : missing),
            static_cast<float>(strengthOf(peak))};
        const cortex::Sheet& light = flashAt(tick).cells;
        for (int x = columns - 1; x >= 0; --x)
            row.push_back(light.at((x + 0.5) / columns, 0.5));
        recent_.add(row);
    }

    void begin() override {
        makeFlashes(0);
        cells_ = cortex::FlashCells(flashes_->back().cells);
        Names names{"x", "y", "strength"};
        names.resize(tracked + columns);
        recent_ = Recent(names, description_.tick, hasVideo() ? 3 : std::max(3.0, 3 * secondsAt(period())));
        record(0);
    }

    bool proceed(std::uint64_t tick) override {
        cells_.step(flashAt(tick - 1).cells, value("persistence") / 1000, description_.tick);
        if (hasVideo() && !repeatsAt(tick))
            makeFlashes(tick);
        record(tick);
        return true;
    }

    void keepCells(State& state) override {
        state("cells", cells_);
        state("recent", recent_);
        if (state.isRestoring())
            makeFlashes(ticks());
    }

    /// The first is left out, since every spot of the first frame has only just appeared.
    std::vector<Transit> transits() const {
        std::vector<Transit> all;
        const std::uint64_t first = ticks() + 1 - recent_.rows();
        for (std::size_t last = period(); last < recent_.rows() && !hasVideo(); ++last) {
            if ((first + last) % period() != ticksOf("duration") % period() || first + last <= 2 * period())
                continue;
            Transit transit{secondsAt(first + last)};
            std::optional<double> from;
            double latest = 0;
            for (std::size_t row = last - period(); row <= last; ++row)
                if (const double x = recent_.at(row, 0); std::isfinite(x)) {
                    transit.leap = std::max(transit.leap, from ? std::abs(x - latest) : 0);
                    from = from.value_or(x);
                    transit.travel = std::abs(x - *from);
                    latest = x;
                }
            all.push_back(transit);
        }
        return all;
    }

    std::string perceptOf(const Transit& transit) const {
        if (transit.travel < value("L") / 4 || transit.leap > transit.travel / 2)
            return "no motion";
        return chosen("figure") == 0             ? "one moving spot"
               : transit.travel > 2 * value("L") ? "element motion"
                                                 : "group motion";
    }

    Output pooledView() const {
        const cortex::Sheet sheet = pooledSignals();
        const cortex::Peak peak = cortex::peakOf(sheet);
        const std::vector<Transit> all = transits();
        Output output = pictureView(cortex::pictureOf(sheet, 0, std::max(peak.height, 1e-4) * 1.15),
                                    all.empty() ? "" : perceptOf(all.back()), 1);
        if (isSeen(peak))
            output.markers = {{.shape = Marker::Shape::Ball, .at = {peak.x, peak.y, 0}, .colour = 1}};
        return output;
    }

    Output profile() const {
        const cortex::Sheet sheet = pooledSignals();
        const cortex::Peak peak = cortex::peakOf(sheet);
        const double half = pixelsOf(1);
        Output output{
            .axes = {{.label = "x, pixels", .range = {-half, half}},
                     {.label = "share of the peak", .range = {0, 1.1}}},
            .curves = {profileOf(cells_.signals(value("gating")), peak.y, {Curve::Style::Bars, 0, "local"}),
                       profileOf(sheet, peak.y, {.colour = 1, .label = "pooled"})}};
        for (Curve& curve : output.curves) {
            double top = 1e-9;
            for (const Point& point : curve.points)
                top = std::max(top, point[1]);
            for (Point& point : curve.points)
                point = {pixelsOf(point[0]), isSeen(peak) ? point[1] / top : 0, 0};
        }
        if (isSeen(peak))
            output.markers = {{.shape = Marker::Shape::Ball, .at = {pixelsOf(peak.x), 1, 0}, .colour = 1}};
        return output;
    }

    Output show(const std::string& layer) const override {
        if (layer == "stimulus")
            return stimulusView(flashAt(ticks()).picture);
        if (layer == "signals")
            return pictureView(cortex::pictureOf(cells_.signals(value("gating")), 0, 0.35));
        if (layer != "path")
            return layer == "pooled" ? pooledView() : profile();
        const double half = pixelsOf(1);
        return {.axes = {recent_.timeAxis("t, s"), {.label = "x, pixels", .range = {-half, half}}},
                .pictures = {recent_.picture(tracked, columns, {half, -half}, {0, 1})},
                .curves = {recent_.curve(0, {.colour = 1, .label = "the peak"})}};
    }

    Table list(const std::string& name) const override {
        if (name == "peak" || hasVideo())
            return recent_.table(tracked);
        Table table = numericTable({"t", "travel", "leap"});
        table.columns.push_back({"percept", Column::Texts()});
        for (const Transit& transit : transits())
            table.addRow(transit.end, transit.travel, transit.leap, perceptOf(transit));
        table.note = recent_.note();
        return table;
    }

    std::shared_ptr<const std::vector<Flash>> flashes_;
    cortex::FlashCells cells_;
    Recent recent_;
};

} // namespace

std::unique_ptr<Model> makeApparentMotion(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<ApparentMotion>(std::move(scene));
}

} // namespace phasescape
