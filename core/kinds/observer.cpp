#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/imaging/readings.hpp"
#include "core/models/equation_model.hpp"
#include "core/switching/fitting.hpp"
#include "core/switching/reports.hpp"

namespace phasescape {
namespace {

const std::array<std::string, 4> columnSliders{"duration_column", "state_column", "observer_column",
                                               "block_column"};
constexpr std::size_t staysInOrder = 60;

std::shared_ptr<const std::vector<ReportFile>> filesIn(const Scene& scene) {
    auto files = std::make_shared<std::vector<ReportFile>>();
    for (const auto& [role, tables] : scene.tables)
        for (const Source& table : tables)
            files->emplace_back(table.file, table.text);
    return files;
}

Table statisticsTable(const std::string& firstColumn) {
    Table table = numericTable({"stays", "mean_s", "cv", "gamma_shape", "lag_1"});
    table.columns.insert(table.columns.begin(), {firstColumn, Column::Texts{}});
    return table;
}

void addStatistics(Table& table, const std::string& name, const std::vector<Stays>& blocks) {
    const StayStatistics of = statisticsOf(blocks);
    table.addRow(name, static_cast<double>(of.count), of.mean, of.variation, of.shape, of.correlation);
}

/// Redraws a time course with this much model time to a second.
void toSeconds(Output& output, double second) {
    const auto shrink = [second](Interval& range) { range = {range.from / second, range.to / second}; };
    output.axes[0].label = "t (s)";
    shrink(output.axes[0].range);
    for (Span& span : output.ribbon)
        shrink(span.range);
    for (Curve& curve : output.curves)
        for (Point& point : curve.points)
            point[0] /= second;
    for (Marker& marker : output.markers)
        marker.at[0] /= second;
    output.caption.clear();
}

/// The switching equations, fitted to what people reported and then played at their pace.
class Observer : public EquationModel {
public:
    explicit Observer(std::shared_ptr<const Scene> scene)
        : EquationModel(std::move(scene)), files_(filesIn(simulation_.scene())),
          scores_(scoresOf(simulation_.scene(), simulation_.system())) {
        if (perceptNames_.size() != 2)
            throw InputError("an observer needs two percepts");
        if (const Picture& figure = picture("figure"); !figure.regions.empty()) {
            const Readings readings(figure);
            regions_.assign(readings.regions().begin(), readings.regions().end());
            perceptNames_ = namesOf(regions_);
        }
        description_.layers.push_back({"picture", "", ViewKind::Picture});
        for (const char* name : {"reported", "modelled", "reported-order", "modelled-order"})
            description_.layers.push_back({name, "", ViewKind::Diagram});
        description_.tables.insert(description_.tables.end(), {"fit", "observers", "reports"});

        std::size_t widest = 0;
        for (const ReportFile& file : *files_)
            widest = std::max(widest, file.columnNames().size());
        for (const std::string& name : columnSliders) {
            slider(name).range = slider(name).limits = {0, static_cast<double>(widest)};
            slider(name).followsInput = true;
        }
        slider("observer").followsInput = true;
        if (files_->empty())
            std::erase_if(description_.sliders, [](const Slider& known) { return known.followsInput; });
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<Observer>(*this); }

    void keep(State& state) override {
        if (state.isRestoring())
            settle(true);
        EquationModel::keep(state);
    }

    bool isReady() override { return settle(false); }

    void advanceTo(double time) override {
        settle(true);
        EquationModel::advanceTo(time);
    }

    std::string remark(const std::string& name) const override {
        if (name == "observer")
            return chosen_ ? chosen_->name : failure_;
        if (const auto column = std::ranges::find(columnSliders, name); column != columnSliders.end())
            return columnRemark(column - columnSliders.begin());
        if (!shown_ || !shown_->best || !name.ends_with("_factor"))
            return {};
        return "fitted: " + roundedText(name == "noise_factor" ? shown_->best->noise : shown_->best->wander, 2);
    }

    void publish(const std::string& layer, const Query& query, Output& output) override {
        if (layer == "picture")
            return showFigure(output);
        if (layer == "history" && output.axes.empty()) {
            EquationModel::publish(layer, query, output);
            return toSeconds(output, description_.speed);
        }
        if (!layer.starts_with("reported") && !layer.starts_with("modelled"))
            return EquationModel::publish(layer, query, output);
        const auto known = plots_->find(layer);
        output = known != plots_->end() ? known->second : Output{.caption = whyNoFit()};
    }

    Table table(const std::string& name) const override {
        if (name != "fit" && name != "observers" && name != "reports")
            return EquationModel::table(name);
        if (!chosen_)
            throw InputError(failure_);
        if (name == "fit")
            return Observer(*this).fitTable();
        return name == "observers" ? observersTable() : reportsTable();
    }

    /// A file whose durations are in no known column is let in, so that the user can point to them.
    void refuseFaultyFiles() const {
        const auto isUnderstood = [this](const ReportFile& file) {
            return file.resolve(*columns_).duration > 0;
        };
        if (!chosen_ && std::ranges::all_of(*files_, isUnderstood))
            throw InputError(failure_);
    }

private:
    std::size_t whole(const std::string& name) const {
        return static_cast<std::size_t>(std::lround(std::clamp(value(name), 0.0, 1e9)));
    }

    void derive() override {
        const ReportColumns columns{whole(columnSliders[0]), whole(columnSliders[1]), whole(columnSliders[2]),
                                    whole(columnSliders[3])};
        const bool hasOtherColumns = columns_ != columns;
        if (hasOtherColumns)
            read(columns);
        // All that a fit depends on besides the columns: the observer, and the constants of the equations.
        std::vector<double> choice{static_cast<double>(whole("observer"))};
        for (const std::string& name : namesOf(simulation_.system().parameters))
            if (name != "noise" && name != "wander" && name != "observer" && !name.ends_with("_factor") &&
                !name.ends_with("_column"))
                choice.push_back(value(name));
        if (std::exchange(choice_, choice) != choice || hasOtherColumns)
            choose(whole("observer"));
        if (fitting_)
            fitting_->setFactors(value("noise_factor"), value("wander_factor"));
        for (const char* fitted : {"noise", "wander"})
            setComputed(fitted, value(fitted));
    }

    void read(const ReportColumns& columns) {
        columns_ = columns;
        std::vector<Reports> observers;
        try {
            for (const ReportFile& file : *files_)
                file.addTo(observers, columns, perceptNames_);
        } catch (const InputError& error) {
            observers.clear();
            failure_ = error.what();
        }
        if (files_->empty())
            observers.push_back(madeUpReports());
        else
            slider("observer").range = {0, std::max(1.0, static_cast<double>(observers.size()))};
        observers_ = std::make_shared<std::vector<Reports>>(std::move(observers));
    }

    void choose(std::size_t number) {
        chosen_.reset();
        fitting_.reset();
        shown_.reset();
        if (number <= observers_->size() && !observers_->empty())
            chosen_ = std::make_shared<Reports>(number == 0 ? pooled(*observers_) : (*observers_)[number - 1]);
        else if (!observers_->empty())
            failure_ = "there is no observer " + std::to_string(number) + ": the last is " +
                       std::to_string(observers_->size());
        if (const StayStatistics target = chosen_ ? statisticsOf(chosen_->blocks) : StayStatistics{};
            target.count >= fewestToFit)
            fitting_.emplace(SwitchingModel(simulation_.situation(), scores_), target);
        plot();
    }

    bool settle(bool waits) {
        const bool isSettled = !fitting_ || fitting_->settle(waits);
        if (fitting_ && fitting_->outcome() != shown_) {
            shown_ = fitting_->outcome();
            if (shown_->best) {
                setComputed("noise", shown_->inUse.noise);
                setComputed("wander", shown_->inUse.wander);
                description_.speed = shown_->inUse.second;
            }
            plot();
        }
        return isSettled;
    }

    std::string whyNoFit() const {
        return !chosen_    ? failure_
               : !fitting_ ? "a fit needs " + std::to_string(fewestToFit) + " stays"
               : shown_    ? shown_->failure
                           : "fitting…";
    }

    /// The reports and the model on the same axes.
    void plot() {
        auto plots = std::make_shared<std::map<std::string, Output>>();
        plots_ = plots;
        if (!chosen_)
            return;
        const StayStatistics target = statisticsOf(chosen_->blocks);
        const double longest = target.mean * (1 + 4 * (target.variation > 0.3 ? target.variation : 0.3));
        const auto add = [&](const std::string& layer, const std::string& label,
                             const std::vector<Stays>& stays) {
            Output& histogram = (*plots)[layer] = stayHistogram(stays, longest, 0.8 / target.mean, "s");
            histogram.curves[0].label = label;
            (*plots)[layer + "-order"] = staySequence(stays, staysInOrder, longest, "s");
            return &histogram.axes[1].range;
        };
        Interval* reported = add("reported", chosen_->name, chosen_->blocks);
        if (shown_ && shown_->best) {
            Interval* modelled = add("modelled", "fitted model", shown_->sample);
            reported->to = modelled->to = std::max(reported->to, modelled->to);
        }
    }

    std::string columnRemark(std::ptrdiff_t which) const {
        try {
            const ReportColumns found = files_->front().resolve(*columns_);
            const std::size_t column =
                std::array{found.duration, found.state, found.observer, found.block}[which];
            return column > 0 ? files_->front().columnNames()[column - 1] : "none is named so";
        } catch (const InputError&) {
            return {}; // The remark on the observer says why.
        }
    }

    void showFigure(Output& output) const {
        output.axes = {{.label = "x", .range = {0, 1}}, {.label = "y", .range = {1, 0}}};
        output.pictures.push_back({picture("figure").pixels});
        const std::array strengths{std::pow(value("x1"), 2), std::pow(value("x2"), 2)};
        for (std::size_t i = 0; i < regions_.size(); ++i) {
            const double share = strengths[i] / (strengths[0] + strengths[1] + 1e-300);
            output.pictures.push_back({regions_[i].mask, static_cast<int>(i), 0.95 * share * share});
        }
        captionPercept(output, "The model sees: ");
    }

    Table fitTable() {
        settle(true);
        if (!shown_ || !shown_->best)
            throw InputError(inQuotes(chosen_->name) + " cannot be fitted: " + whyNoFit());
        Table table = statisticsTable("source");
        addStatistics(table, chosen_->name, chosen_->blocks);
        addStatistics(table, "model", shown_->sample);
        const auto addParameter = [&table](const char* name, double fitted) {
            table.columns.push_back({name, Column::Numbers{std::numeric_limits<double>::quiet_NaN(), fitted}});
        };
        addParameter("noise", shown_->inUse.noise);
        addParameter("wander", shown_->inUse.wander);
        addParameter("time_per_s", shown_->inUse.second);
        return table;
    }

    Table observersTable() const {
        Table table = statisticsTable("observer");
        for (const Reports& observer : *observers_)
            addStatistics(table, observer.name, observer.blocks);
        return table;
    }

    /// As they were reported, and so not stretched for pooling.
    Table reportsTable() const {
        Table table{{{"observer", Column::Texts{}}, {"block"}, {"percept"}, {"duration_s"}}};
        for (const Reports& observer : *observers_)
            for (std::size_t block = 0; block < observer.blocks.size(); ++block)
                for (const Stay& stay : observer.blocks[block].complete)
                    table.addRow(observer.name, static_cast<double>(block + 1),
                                 static_cast<double>(stay.percept + 1), stay.duration);
        return table;
    }

    std::shared_ptr<const std::vector<ReportFile>> files_; ///< They point into the text that the scene holds.
    std::vector<Expression> scores_;
    std::vector<Region> regions_;

    std::optional<ReportColumns> columns_;
    std::shared_ptr<const std::vector<Reports>> observers_;
    std::vector<double> choice_;
    std::shared_ptr<const Reports> chosen_;
    std::string failure_; ///< Why none is chosen, if none is.

    std::optional<Fitting> fitting_;
    std::shared_ptr<const Fitting::Outcome> shown_;
    std::shared_ptr<const std::map<std::string, Output>> plots_;
};

} // namespace

std::unique_ptr<Model> makeObserver(std::shared_ptr<const Scene> scene) {
    std::unique_ptr<Model> model = EquationModel::make<Observer>(std::move(scene));
    static_cast<const Observer&>(*model).refuseFaultyFiles();
    return model;
}

} // namespace phasescape
