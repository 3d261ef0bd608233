#include "core/filters/linear_filter.hpp"

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/models/recorded_columns.hpp"
#include "core/models/running_records.hpp"
#include "core/models/stepped_model.hpp"
#include "core/signals/signal.hpp"
#include "core/signals/spectrum.hpp"

#include <numbers>

namespace phasescape {
namespace {

/// Two pairs of poles and two of zeros, which filter a test signal or a column of the user's table.
class FilterBench : public SteppedModel {
public:
    explicit FilterBench(std::shared_ptr<const Scene> scene)
        : SteppedModel(std::move(scene), 1, 200), recording_(recordingIn(*scene_)) {
        description_.tables = {"filtered", "response", "impulse"};
        offer(ViewKind::Sketch, {"plane"});
        offer(ViewKind::Chart, {"signal"});
        offer(ViewKind::Diagram, {"response", "impulse", "spectra"});
        countWith("signal", recording_ ? recording_->size() : testSignals.size());
        if (recording_)
            slider("signal").initial = static_cast<double>(suggestedColumn(*recording_) + 1);
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<FilterBench>(*this); }

    std::string remark(const std::string& name) const override {
        if (name == "signal")
            return recording_ ? (*recording_)[chosen()].name : testSignals[chosen()];
        if (recording_ && (name == "f" || name == "noise"))
            return "not used with a recording";
        return name == "f" && value("f") > 0.5 ? "sampled, it passes for " + roundedText(aliasOf(value("f")), 3)
                                               : "";
    }

private:
    static constexpr std::array testSignals{"a tone", "a square wave", "a sweep", "clicks"};
    static constexpr double samplesShown = 100;
    static constexpr std::size_t testLength = 4096;
    /// An output that outgrows the input by this much has run away.
    static constexpr double runaway = 1e6;

    std::size_t chosen() const {
        return picked("signal", recording_ ? recording_->size() : testSignals.size());
    }

    void retune(const std::string& name) override {
        const auto at = [this](const std::string& root) {
            return std::complex(value(root + "x"), value(root + "y"));
        };
        filter_ = LinearFilter({{at("p1"), at("z1")}, {at("p2"), at("z2")}}).normalised();
        spectra_.reset();
        if (name == "signal" && recording_)
            renew();
    }

    /// The test signal without its noise, at any time.
    std::function<double(double)> wave() const {
        return [kind = chosen(), frequency = value("f")](double t) {
            constexpr double sweepTime = 256;
            const double cycles =
                kind == 2 ? frequency * std::pow(std::fmod(t, sweepTime), 2) / sweepTime : frequency * t;
            const double phase = cycles - std::floor(cycles);
            return kind == 1   ? (phase < 0.5 ? 1.0 : -1.0)
                   : kind == 3 ? (phase < frequency - 1e-9 ? 1.0 : 0.0)
                               : std::sin(2 * std::numbers::pi * phase);
        };
    }

    /// A recording is played in a loop.
    std::vector<double> input(std::uint64_t first, std::size_t count) const {
        const auto clean = wave();
        const double spread = std::sqrt(12.0) * value("noise");
        const std::uint64_t chances = key(0);
        std::vector<double> samples;
        for (std::uint64_t n = first; n < first + count; ++n)
            samples.push_back(recording_ ? column_->samples[n % column_->samples.size()]
                                         : clean(static_cast<double>(n)) +
                                               spread * (random::uniform(chances, n) - 0.5));
        return samples;
    }
    std::size_t length() const { return recording_ ? column_->samples.size() : testLength; }
    double bound() const { return runaway * std::max({-levels_.from, levels_.to, 1e-100}); }

    void present() override {
        retune({});
        levels_ = {-1.3, 1.3};
        if (recording_) {
            Signal signal = signalFrom(*recording_, chosen());
            const auto [low, high] = std::ranges::minmax(signal.samples);
            levels_ = padded({low, high});
            column_ = std::make_shared<Signal>(std::move(signal));
        }
        memory_ = LinearFilter::Memory(filter_.sections().size());
        course_ = Course({"n", "input", "output"});
        take(0);
    }

    void take(std::uint64_t n) {
        const double sample = input(n, 1)[0];
        double output = filter_.next(sample, memory_);
        if (!(std::abs(output) <= bound())) {
            memory_ = LinearFilter::Memory(memory_.size());
            output = 0;
        }
        course_.add({static_cast<double>(n), sample, output});
    }

    bool step() override {
        take(ticks() + 1);
        return true;
    }

    void keepRun(State& state) override {
        state("memory", memory_);
        state("course", course_);
    }

    /// Empty for a stable filter.
    std::string instability() const {
        const double radius = filter_.poleRadius();
        if (radius < 1 - 1e-9)
            return {};
        if (radius < 1 + 1e-9)
            return "unstable: a pole lies on the unit circle, so it rings for ever";
        return "unstable: a pole lies outside the unit circle, so the output doubles every " +
               roundedText(std::log(2) / std::log(radius), 2) + " samples";
    }

    Output plane() const {
        Output output{
            .axes = {{.label = "real", .range = {-1.3, 1.3}}, {.label = "imaginary", .range = {-1.3, 1.3}}},
            .curves = {{Curve::Style::Thin,
                        colour::faint,
                        "",
                        {{-1.25, 0, 0}, {1.25, 0, 0}, gap, {0, -1.25, 0}, {0, 1.25, 0}}},
                       {.colour = colour::muted}},
            .caption = filter_.poleRadius() < 1 - 1e-9 ? "drag the poles (crossed) and zeros" : "unstable",
            .captionColour = filter_.poleRadius() < 1 - 1e-9 ? colour::muted : 1};
        const auto onCircle = [](double turn) {
            return Point{std::cos(2 * std::numbers::pi * turn), std::sin(2 * std::numbers::pi * turn), 0};
        };
        for (int i = 0; i <= 120; ++i)
            output.curves[1].points.push_back(onCircle(i / 120.0));
        if (!recording_)
            output.markers.push_back(
                {.at = onCircle(value("f")), .colour = 2, .detail = "the frequency of the signal"});
        for (const std::string root : {"z1", "z2", "p1", "p2"}) {
            const bool isPole = root[0] == 'p';
            Marker marker{.shape = isPole ? Marker::Shape::Saddle : Marker::Shape::Hollow,
                          .at = {value(root + "x"), -value(root + "y"), 0},
                          .colour = colour::muted,
                          .detail = "a mirror image"};
            output.markers.push_back(marker);
            output.markers.push_back({.shape = marker.shape,
                                      .at = {marker.at[0], -marker.at[1], 0},
                                      .colour = isPole ? 1 : 0,
                                      .detail = (isPole ? "pole " : "zero ") + root.substr(1),
                                      .draggable = true,
                                      .sets = {root + "x", root + "y"}});
        }
        return output;
    }

    Output signalChart() const {
        Curve in = course_.curve(1, samplesShown, 0, "samples");
        in.style = recording_ ? Curve::Style::Thin : Curve::Style::Dots;
        Output output{.curves = {in, course_.curve(2, samplesShown, 1, "output")},
                      .caption = instability().empty() ? (recording_ ? column_->note : "") : instability()};
        if (!recording_ && in.points.size() > 1 && chosen() != 3)
            output.curves.insert(output.curves.begin(),
                                 graphOf(wave(), {in.points.front()[0], in.points.back()[0]},
                                         static_cast<int>(in.points.size() - 1) * 12 + 1, colour::faint, "wave",
                                         Curve::Style::Thin));
        Interval heights = Interval::none();
        for (const Curve& curve : output.curves)
            for (const Point& point : curve.points)
                heights.include(point[1]);
        output.axes = {course_.timeAxis(samplesShown, "sample"), {.range = widened(levels_, heights)}};
        return output;
    }

    std::vector<double> impulseResponse(std::size_t count) const {
        std::vector<double> impulse(count);
        impulse[0] = 1;
        return filter_.apply(impulse, 1e100);
    }

    Output impulseView() const {
        Curve bars{Curve::Style::Bars, 1};
        Interval heights{0, 0};
        for (const double sample : impulseResponse(48)) {
            bars.points.push_back({static_cast<double>(bars.points.size()), sample, 0});
            heights.include(sample);
        }
        return {.axes = {{.label = "sample", .range = {-1, 48}}, {.range = padded(heights)}}, .curves = {bars}};
    }

    Output responseView() const {
        const auto gain = [this](double f) {
            return std::log10(std::clamp(std::abs(filter_.response(f)), 1e-5, 1e5));
        };
        Output output{.axes = {{.label = "cycles per sample", .range = {0, 0.5}},
                               {.label = "gain", .range = {-4, 0.3}, .logarithmic = true}},
                      .curves = {graphOf(gain, {0, 0.5}, 400, 1, "",
                                         instability().empty() ? Curve::Style::Line : Curve::Style::Dashed)},
                      .caption =
                          instability().empty() ? "" : "never reached, since the output does not settle"};
        if (const double heard = aliasOf(value("f")); !recording_)
            output.markers.push_back(
                {.at = {heard, gain(heard), 0}, .colour = 2, .detail = "the frequency of the signal"});
        return output;
    }

    Output spectraView() const {
        if (!instability().empty())
            return {.caption = "the output of an unstable filter has no spectrum"};
        constexpr std::size_t mostSamples = 16'384;
        const std::vector<double> in = input(0, std::min(length(), mostSamples));
        Output output{.caption = length() > mostSamples ? "of the first 16,384 samples" : ""};
        Interval powers = Interval::none();
        for (const std::vector<double>& samples : {in, filter_.apply(in, Interval::infinity)}) {
            const PowerSpectrum spectrum = powerSpectrum(samples, 1);
            const bool isInput = output.curves.empty();
            Curve& curve = output.curves.emplace_back(
                Curve{Curve::Style::Thin, isInput ? 0 : 1, isInput ? "input" : "output"});
            for (std::size_t k = 1; k < spectrum.power.size(); ++k) {
                curve.points.push_back(
                    {spectrum.frequencies[k], std::log10(std::clamp(spectrum.power[k], 1e-300, 1e300)), 0});
                powers.include(curve.points.back()[1]);
            }
        }
        const double top = std::ceil(powers.to + 0.2);
        output.axes = {{.label = "cycles per sample", .range = {0, 0.5}},
                       {.label = "power", .range = {top - 10, top}, .logarithmic = true}};
        return output;
    }

    Output draw(const std::string& layer, const Query& /*query*/) override {
        if (layer == "spectra" && !spectra_) {
            try {
                spectra_ = std::make_shared<Output>(spectraView());
            } catch (const InputError& error) {
                return {.caption = error.what()};
            }
        }
        return layer == "plane"      ? plane()
               : layer == "signal"   ? signalChart()
               : layer == "impulse"  ? impulseView()
               : layer == "response" ? responseView()
                                     : *spectra_;
    }

    Table tabulate(const std::string& name) const override {
        Table table = numericTable(name == "response"  ? std::vector<std::string>{"frequency", "gain", "phase"}
                                   : name == "impulse" ? std::vector<std::string>{"n", "output"}
                                                       : std::vector<std::string>{"n", "input", "output"});
        table.note = instability();
        if (name == "response") {
            for (int i = 0; i <= 500; ++i) {
                const std::complex<double> response = filter_.response(i / 1000.0);
                table.addRow(i / 1000.0, std::abs(response), std::arg(response));
            }
        } else if (name == "impulse") {
            for (const double sample : impulseResponse(256))
                table.addRow(static_cast<double>(table.rows()), sample);
        } else {
            const std::vector<double> in = input(0, length());
            for (const double sample : filter_.apply(in, bound()))
                table.addRow(static_cast<double>(table.rows()), in[table.rows()], sample);
            if (table.rows() < in.size())
                table.note += "; the table stops where it is a million times the input";
            else if (table.note.empty() && recording_)
                table.note = column_->note;
        }
        return table;
    }

    std::shared_ptr<const std::vector<CsvColumn>> recording_;
    std::shared_ptr<const Signal> column_;
    Interval levels_;
    LinearFilter filter_;
    LinearFilter::Memory memory_;
    Course course_;
    std::shared_ptr<const Output> spectra_; ///< Null until they are drawn.
};

} // namespace

std::unique_ptr<Model> makeLinearFilter(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<FilterBench>(std::move(scene));
}

} // namespace phasescape
