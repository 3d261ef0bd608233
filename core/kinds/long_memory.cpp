#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/filters/memory_laws.hpp"
#include "core/models/recorded_columns.hpp"
#include "core/models/running_records.hpp"
#include "core/models/stepped_model.hpp"
#include "core/signals/signal.hpp"

#include <numeric>

namespace phasescape {
namespace {

/// A series with a short memory and one with a long, or the user's, each with the laws that fit it best.
class LongMemory : public SteppedModel {
public:
    explicit LongMemory(std::shared_ptr<const Scene> scene)
        : SteppedModel(std::move(scene), 1, 200), recording_(recordingIn(*scene_)) {
        description_.tables = {"fits", "correlation", "spectrum", "series"};
        description_.buttons = {{"again", "Other samples"}};
        offer(ViewKind::Chart, {"series"});
        offer(ViewKind::Diagram, {"correlation", "decay", "spectrum"});
        countWith("series", recording_ ? recording_->size() : 2);
        if (recording_)
            slider("series").initial = static_cast<double>(suggestedColumn(*recording_) + 1);
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<LongMemory>(*this); }

    std::string remark(const std::string& name) const override {
        if (name == "series")
            return recording_ ? (*recording_)[chosen()].name : chosen() == 0 ? "short memory" : "long memory";
        if (name == "d")
            return "Hurst exponent " + fixedText(0.5 + value("d"), 2);
        const bool isCount = name == "octaves" || name == "block";
        return isCount && twoTo(name) > 1 ? std::to_string(twoTo(name)) + " samples" : "";
    }

private:
    struct Specimen {
        Signal signal;
        MemoryStudy study;
        int colour = 0;
    };
    static constexpr std::size_t blocksShown = 250;

    std::size_t chosen() const { return picked("series", recording_ ? recording_->size() : 2); }
    std::size_t twoTo(const std::string& name) const { return std::size_t{1} << whole(name, 20); }

    void retune(const std::string& name) override {
        if (name == "tau" || name == "octaves")
            specimens_[0].reset();
        if (name == "d" || name == "octaves")
            specimens_[1].reset();
        if (name == "series")
            specimens_[2].reset();
    }
    void present() override { specimens_[0] = specimens_[1] = nullptr; }
    bool step() override { return true; }
    void keepRun(State& /*state*/) override {}

    Signal generated(std::size_t index) const {
        const MemoryLaw law = index == 0 ? MemoryLaw{MemoryLaw::Kind::Exponential, std::exp(-1 / value("tau"))}
                                         : MemoryLaw{MemoryLaw::Kind::Power, value("d")};
        return {index == 0 ? "short" : "long", law.series(twoTo("octaves"), key(index))};
    }

    /// The two that are generated, and then the user's.
    const Specimen& specimen(std::size_t index) const {
        if (!specimens_[index]) {
            Signal signal = index < 2 ? generated(index) : signalFrom(*recording_, chosen());
            try {
                MemoryStudy study(signal.samples);
                specimens_[index] = std::make_shared<Specimen>(
                    Specimen{std::move(signal), std::move(study), static_cast<int>(index)});
            } catch (const InputError& error) {
                throw InputError((recording_ ? scene_->tables.begin()->second.front().file + ": " : "") +
                                 inQuotes(signal.name) + ": " + error.what());
            }
        }
        return *specimens_[index];
    }
    const Specimen& subject() const { return specimen(recording_ ? 2 : chosen()); }
    std::vector<const Specimen*> all() const {
        std::vector found{&specimen(0), &specimen(1)};
        if (recording_)
            found.push_back(&specimen(2));
        return found;
    }

    std::string verdict() const {
        const MemoryStudy& study = subject().study;
        const MemoryLaw& law = study.best().law;
        const std::string lead = subject().signal.name + ": ";
        if (study.best().misfit > 2)
            return lead + "neither law fits well";
        if (std::abs(study.exponential.misfit - study.power.misfit) * static_cast<double>(study.bands.size()) <
            6)
            return lead + "these samples cannot tell the laws apart";
        if (law.kind == MemoryLaw::Kind::Exponential)
            return lead + "exponential, with τ = " + roundedText(-1 / std::log(std::abs(law.parameter)), 3);
        return lead + "a power law, with d = " + fixedText(law.parameter, 2) +
               (law.isStationary() ? "" : ", so it drifts without bound");
    }

    static Curve fitCurve(const MemoryStudy::Fit& fit) {
        const bool isPower = fit.law.kind == MemoryLaw::Kind::Power;
        return {isPower ? Curve::Style::Thin : Curve::Style::Dashed, colour::ink,
                isPower ? "power law" : "exponential"};
    }

    /// Against the lag or its logarithm. A power law is straight in the second case, an exponential in the
    /// first.
    Output correlationView(bool isLogarithmic) const {
        const std::size_t longest =
            std::min<std::size_t>(subject().study.correlations.size() - 1, isLogarithmic ? 1000 : 60);
        const auto fill = [&](Curve curve, const std::vector<double>& values) {
            for (std::size_t lag = 1; lag <= longest && lag < values.size();
                 lag += 1 + (isLogarithmic ? lag / 16 : 0)) {
                const auto x = static_cast<double>(lag);
                curve.points.push_back(
                    values[lag] > 1e-6 ? Point{isLogarithmic ? std::log10(x) : x, std::log10(values[lag]), 0}
                                       : gap);
            }
            return curve;
        };
        const auto reach = static_cast<double>(longest);
        Output output{.axes = {{.label = "lag",
                                .range = {0, isLogarithmic ? std::log10(reach) : reach},
                                .logarithmic = isLogarithmic},
                               {.label = "correlation", .range = {-2.3, 0.05}, .logarithmic = true}}};
        for (const Specimen* each : all())
            output.curves.push_back(fill({.colour = each->colour}, each->study.correlations));
        for (const MemoryStudy::Fit& fit : {subject().study.exponential, subject().study.power})
            if (fit.law.isStationary())
                output.curves.push_back(fill(fitCurve(fit), fit.law.correlations(longest + 1)));
        return output;
    }

    Output spectrumView() const {
        Output output;
        Interval powers{-1, 1};
        for (const Specimen* each : all()) {
            Curve& curve = output.curves.emplace_back(Curve{.colour = each->colour});
            for (const MemoryStudy::Band& band : each->study.bands) {
                curve.points.push_back({std::log10(band.frequency), std::log10(band.power), 0});
                powers.include(curve.points.back()[1]);
            }
        }
        const Interval frequencies{std::log10(subject().study.bands.front().frequency), std::log10(0.5)};
        for (const MemoryStudy::Fit& fit : {subject().study.exponential, subject().study.power}) {
            const auto level = [&fit](double x) {
                return std::log10(fit.scale * fit.law.shape(std::pow(10, x)));
            };
            const Curve look = fitCurve(fit);
            output.curves.push_back(graphOf(level, frequencies, 100, look.colour, look.label, look.style));
        }
        output.axes = {{.label = "cycles per sample", .range = frequencies, .logarithmic = true},
                       {.label = "power", .range = padded(powers), .logarithmic = true}};
        return output;
    }

    /// The means of blocks, in units of the deviation of one sample. The series scroll past in a loop.
    Output seriesChart() const {
        const std::size_t block = std::min(twoTo("block"), subject().signal.samples.size() / 16);
        const std::size_t blocks = subject().signal.samples.size() / block;
        const std::size_t shown = std::min(blocksShown, blocks / 2);
        const std::size_t first = ticks() % (blocks - shown + 1);
        const auto size = static_cast<double>(block);
        Output output{.caption = verdict(), .captionColour = subject().colour};
        Interval heights = Interval::none();
        for (const Specimen* each : all()) {
            const std::vector<double>& samples = each->signal.samples;
            Curve& curve =
                output.curves.emplace_back(Curve{Curve::Style::Thin, each->colour, each->signal.name});
            for (std::size_t i = first; i < first + shown && (i + 1) * block <= samples.size(); ++i) {
                const std::span<const double> part = std::span(samples).subspan(i * block, block);
                const double mean = std::accumulate(part.begin(), part.end(), 0.0) / size;
                curve.points.push_back(
                    {static_cast<double>(i) * size, (mean - each->study.mean) / each->study.deviation, 0});
                heights.include(curve.points.back()[1]);
            }
        }
        const double usual = 4 / std::pow(size, 0.2);
        output.axes = {
            {.label = "sample",
             .range = {static_cast<double>(first) * size, static_cast<double>(first + shown) * size}},
            {.label = block > 1 ? "mean of " + std::to_string(block) : "",
             .range = widened({-usual, usual}, heights)}};
        return output;
    }

    Output draw(const std::string& layer, const Query& /*query*/) override {
        return layer == "series"     ? seriesChart()
               : layer == "spectrum" ? spectrumView()
                                     : correlationView(layer == "correlation");
    }

    Table tabulate(const std::string& name) const override {
        const MemoryStudy& study = subject().study;
        Table table;
        if (name == "fits") {
            table = numericTable({"series", "rho", "exponential_misfit", "d", "power_misfit"});
            table.columns[0].cells = Column::Texts{};
            for (const Specimen* each : recording_ ? std::vector{&subject()} : all())
                table.addRow(each->signal.name, each->study.exponential.law.parameter,
                             each->study.exponential.misfit, each->study.power.law.parameter,
                             each->study.power.misfit);
        } else if (name == "correlation") {
            table = numericTable({"lag", "correlation"});
            const std::vector<double>& samples = subject().signal.samples;
            for (const double correlation : correlationsOf(samples, samples.size() / 8 + 1))
                table.addRow(static_cast<double>(table.rows()), correlation);
        } else if (name == "spectrum") {
            table = numericTable({"frequency", "power", "exponential", "power_law"});
            for (const auto& [frequency, power, count] : study.bands)
                table.addRow(frequency, power, study.exponential.scale * study.exponential.law.shape(frequency),
                             study.power.scale * study.power.law.shape(frequency));
        } else {
            table.columns = {{subject().signal.name, subject().signal.samples}};
        }
        table.note = subject().signal.note;
        return table;
    }

    std::shared_ptr<const std::vector<CsvColumn>> recording_;
    mutable std::array<std::shared_ptr<const Specimen>, 3> specimens_; ///< Null until they are needed.
};

} // namespace

std::unique_ptr<Model> makeLongMemory(std::shared_ptr<const Scene> scene) {
    std::unique_ptr<Model> model = SteppedModel::make<LongMemory>(std::move(scene));
    model->table("series"); // A column that cannot be studied is refused when its file is opened.
    return model;
}

} // namespace phasescape
