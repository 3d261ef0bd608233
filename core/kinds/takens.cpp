#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/models/equation_model.hpp"
#include "core/models/recorded_columns.hpp"
#include "core/signals/reconstruction.hpp"

namespace phasescape {
namespace {

const std::string delayName(Reconstruction::delayParameter);
const std::string dimensionName(Reconstruction::dimensionParameter);

/// Rebuilds an attractor from one variable of the equations, or from a column of the user's table. With a table
/// the equations serve only as a clock, and nothing that they do is shown.
class Takens : public EquationModel {
public:
    explicit Takens(std::shared_ptr<const Scene> scene)
        : EquationModel(std::move(scene)), recording_(recordingIn(simulation_.scene())) {
        description_.layers.insert(
            description_.layers.end(),
            {{"rebuilt", ""},
             {"signal", "", ViewKind::Chart},
             {"neighbours", "False neighbours", ViewKind::Diagram, "", {"neighbours"}},
             {"information", "Mutual information", ViewKind::Diagram, "", {"information"}},
             {"spectrum", "Power spectrum", ViewKind::Diagram, "", {"spectrum"}}});
        if (recording_)
            description_.tables.clear();
        description_.tables.insert(description_.tables.end(), {"embedding", "spectrum"});
        slider("column").range = slider("column").limits = {0, static_cast<double>(columns())};
        if (recording_)
            slider(delayName).range = {
                0, std::round(
                       std::clamp(static_cast<double>(recording_->front().values.size()) / 40, 10.0, 200.0))};
        for (const std::string& name : {delayName, dimensionName, std::string("column")})
            slider(name).followsInput = true;
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<Takens>(*this); }

    std::shared_ptr<const Situation> situation() const override {
        return recording_ ? nullptr : EquationModel::situation();
    }

    void set(const std::string& name, double to) override {
        EquationModel::set(name, to);
        const std::optional<std::size_t> known = findNamed(description_.sliders, name);
        if (findNamed(simulation_.system().parameters, name) &&
            !(known && description_.sliders[*known].followsInput))
            rebuiltColumn_.reset();
    }

    std::string remark(const std::string& name) const override {
        if (name == "column")
            return nameOfColumn();
        if ((name != delayName && name != dimensionName) || !update())
            return {};
        const EmbeddingAdvice& advice = reconstruction_->advice();
        return "0 takes the suggested " + std::to_string(name == delayName ? advice.delay : advice.dimension);
    }

    void publish(const std::string& layer, const Query& query, Output& output) override {
        const std::array own{"rebuilt", "signal", "neighbours", "information", "spectrum"};
        if (std::ranges::count(own, layer) > 0) {
            try {
                output = marksOf(layer);
            } catch (const InputError& error) {
                output = {.caption = error.what()};
            }
            for (std::size_t axis = 0; axis < output.axes.size(); ++axis)
                output.axes[axis].range = query.view.range(axis).value_or(output.axes[axis].range);
        } else if (recording_) {
            output = {.caption = "unknown for a recording"};
        } else {
            EquationModel::publish(layer, query, output);
        }
    }

    Table table(const std::string& name) const override {
        if (name == "spectrum")
            return spectrumTable({&rebuilt().signal(), 1});
        return name == "embedding" ? rebuilt().table() : EquationModel::table(name);
    }

private:
    /// The latest samples, and the time of the last.
    struct Recent {
        std::vector<double> samples;
        double time = 0;
    };

    std::size_t columns() const { return recording_ ? recording_->size() : simulation_.variables().size(); }

    std::size_t column() const {
        // An event in edited equations can set the parameter to anything.
        const double wish = std::min(value("column"), static_cast<double>(columns()));
        const auto chosen = wish > 0 ? static_cast<std::size_t>(std::lround(wish)) : 0;
        return chosen > 0 ? chosen - 1 : suggestedColumn_;
    }

    std::string nameOfColumn() const {
        return recording_ ? (*recording_)[column()].name : simulation_.variables()[column()].name;
    }

    Signal observed() const {
        if (recording_)
            return signalFrom(*recording_, column());
        const History run = simulation_.orbit(simulation_.situation().start);
        Signal signal{.name = nameOfColumn(), .spacing = run.size() > 1 ? run[1][0] - run[0][0] : 1};
        for (std::size_t row = 0; row < run.size(); ++row)
            signal.samples.push_back(run[row][1 + column()]);
        return signal;
    }

    /// Whether the present column can be embedded.
    bool update() const {
        if (rebuiltColumn_ != column()) {
            rebuiltColumn_ = column();
            reconstruction_.reset();
            spectrum_.reset();
            try {
                reconstruction_.emplace(observed());
            } catch (const InputError& error) {
                failure_ = inQuotes(nameOfColumn()) + ": " + error.what();
            }
        }
        return reconstruction_.has_value();
    }

    const Reconstruction& rebuilt() const {
        if (!update())
            throw InputError(failure_);
        reconstruction_->choose(value(delayName), value(dimensionName));
        return *reconstruction_;
    }

    /// A recording is played in a loop, at six of its suggested delays in a unit of time.
    Recent recent(std::size_t count) const {
        const Signal& signal = rebuilt().signal();
        Recent latest;
        if (recording_) {
            const double played =
                6 * (time() - description_.start) * static_cast<double>(rebuilt().advice().delay);
            const auto last =
                static_cast<std::size_t>(std::fmod(played, static_cast<double>(signal.samples.size())));
            for (std::size_t i = last + 1 - std::min(count, last + 1); i <= last; ++i)
                latest.samples.push_back(signal.samples[i]);
            latest.time = static_cast<double>(last) * signal.spacing;
            return latest;
        }
        const History& history = simulation_.history();
        for (std::size_t row = history.size() - std::min(count, history.size()); row < history.size(); ++row)
            latest.samples.push_back(history[row][1 + column()]);
        latest.time = history[history.size() - 1][0];
        return latest;
    }

    Output marksOf(const std::string& layer) const {
        const Reconstruction& reconstruction = rebuilt();
        if (layer == "spectrum" && !spectrum_)
            spectrum_ = spectrumMarks({&reconstruction.signal(), 1});
        return layer == "rebuilt"       ? attractorMarks(reconstruction)
               : layer == "signal"      ? signalMarks(reconstruction)
               : layer == "neighbours"  ? reconstruction.neighbourMarks()
               : layer == "information" ? reconstruction.informationMarks()
                                        : *spectrum_;
    }

    Output attractorMarks(const Reconstruction& reconstruction) const {
        const std::size_t axes = reconstruction.dimension() > 2 ? 3 : 2;
        Output output = reconstruction.marks(axes);
        const std::size_t pace = reconstruction.advice().delay;
        const std::vector<double> samples =
            recent((axes - 1) * reconstruction.delay() + (pace > 2 ? 4 * pace : 1)).samples;
        Curve trail{.style = Curve::Style::Trail};
        for (std::size_t i = std::min((axes - 1) * reconstruction.delay(), samples.size() - 1);
             i < samples.size(); ++i)
            trail.points.push_back(reconstruction.pointAt(samples, i, axes));
        output.markers.push_back({.shape = Marker::Shape::Ball,
                                  .at = trail.points.back(),
                                  .colour = 1,
                                  .detail = "the present point"});
        output.curves.push_back(std::move(trail));
        return output;
    }

    /// The series, with the samples that make up the present point.
    Output signalMarks(const Reconstruction& reconstruction) const {
        const Signal& signal = reconstruction.signal();
        const std::size_t count = std::min(40 * reconstruction.advice().delay, signal.samples.size());
        const auto [samples, now] = recent(count);
        Output output{.curves = {{.colour = 0}}};
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const std::size_t age = samples.size() - 1 - i;
            const Point point{now - static_cast<double>(age) * signal.spacing, samples[i], 0};
            output.curves[0].points.push_back(std::isnan(samples[i]) ? gap : point);
            if (age % reconstruction.delay() == 0 && age / reconstruction.delay() < reconstruction.dimension())
                output.markers.push_back(
                    {.at = point, .colour = 1, .detail = "a coordinate of the present point"});
        }
        const double shown = static_cast<double>(count) * signal.spacing;
        const double from = std::max(now - shown, recording_ ? 0 : description_.start);

        output.axes = {{.label = "t", .range = {from, from + 1.02 * shown}},
                       {.label = signal.name, .range = padded(reconstruction.extent())}};
        return output;
    }

    std::shared_ptr<const std::vector<CsvColumn>> recording_;
    std::size_t suggestedColumn_ = recording_ ? suggestedColumn(*recording_) : 0;
    mutable std::optional<std::size_t> rebuiltColumn_; ///< That which the next three are for.
    mutable std::optional<Reconstruction> reconstruction_;
    mutable std::string failure_;
    mutable std::optional<Output> spectrum_;
};

} // namespace

std::unique_ptr<Model> makeTakens(std::shared_ptr<const Scene> scene) {
    const bool hasRecording = !scene->tables.empty();
    std::unique_ptr<Model> model = EquationModel::make<Takens>(std::move(scene));
    if (hasRecording)
        model->table("embedding"); // A file that cannot be embedded is refused when it is opened.
    return model;
}

} // namespace phasescape
