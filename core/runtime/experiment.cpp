#include "core/runtime/experiment.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/kinds/kinds.hpp"

#include <utility>

namespace phasescape {
namespace {

/// The density starts around the initial state, and takes about a hundred steps in a second of playing.
DensityInTime densityFor(const Scene& scene, const Description& description) {
    return {scene.spread.value_or(0), std::max(description.tick, description.speed / 100)};
}

void requireFields(const Scene::Fields& fields, const Description& description) {
    const std::vector<std::string> known = namesOf(description.fields);
    for (const auto& [name, text] : fields)
        if (std::ranges::count(known, name) == 0)
            throw InputError(known.empty() ? "this scene has no fields" : unknownName("field", name, known));
}

void addNotes(const View& view, Output& output) {
    for (const Note& note : view.notes) {
        if (note.axes != view.axes)
            continue;
        if (note.tip)
            output.curves.push_back(
                {.style = Curve::Style::Arrows, .points = {note.at, *note.tip}, .thickness = 2});
        output.markers.push_back({.shape = Marker::Shape::Note, .at = note.at, .label = note.text});
    }
}

} // namespace

Output orItsFailure(const std::function<Output()>& compute) {
    try {
        return compute();
    } catch (const InputError& error) {
        return {.caption = error.what()};
    } catch (const RunError& error) {
        return {.caption = error.what()};
    }
}

Experiment::Experiment(Scene scene)
    : scene_(std::make_shared<Scene>(std::move(scene))), model_(makeModel(scene_)),
      density_(densityFor(*scene_, model_->description())) {
    if (const std::shared_ptr<const Situation> situation = model_->situation()) {
        analyses_ = analysesFor(*scene_, *situation, variedSliders(2).size());
        densityOffers_ = DensityInTime::offers(*situation);
    }
    // What the model supplies itself, such as a potential that the scene states, needs no analysis.
    std::erase_if(analyses_.layers, [this](const Analysis& analysis) {
        return std::ranges::any_of(model_->description().layers, [&](const LayerOffer& own) {
            return own.name == analysis.offer.name && own.kind == analysis.offer.kind;
        });
    });
    std::erase_if(analyses_.tables, [this](const Tabulation& table) {
        return std::ranges::count(model_->description().tables, table.name) > 0;
    });
    requireFields(scene_->fields, model_->description());
    requireFields(scene_->written, model_->description());
    for (const Scene::Preset& preset : scene_->presets)
        requireFields(preset.fields, model_->description());
    // A saved run must open even if one of its views is at fault, and that view then says why.
    if (!scene_->isBare && !scene_->isEdited && scene_->start == Scene::Start::Afresh)
        for (const View& view : scene_->views)
            answer({view, 16, 16}, [](const Analysis&, const Study&) { return Output{}; });
    for (const Scene::Preset& preset : scene_->presets)
        for (const Setting& setting : preset.settings)
            model_->value(setting.name);
    if (scene_->start != Scene::Start::Afresh)
        resume();
}

Experiment Experiment::successor(Scene scene) const {
    const std::vector<Slider>& sliders = model_->description().sliders;
    for (Slider& slider : scene.sliders)
        if (const std::optional<std::size_t> index = findNamed(sliders, slider.name);
            index && sliders[*index].initial == slider.initial) {
            slider.range = sliders[*index].range;
            scene.settings.push_back({slider.name, slider.limits.clamp(model_->value(slider.name))});
        }
    return Experiment(std::move(scene));
}

std::shared_ptr<const System> Experiment::system() const {
    const std::shared_ptr<const Situation> situation = model_->situation();
    return situation ? std::shared_ptr<const System>(situation->dynamics, &situation->dynamics->system())
                     : nullptr;
}

Description Experiment::description() const {
    Description description = model_->description();
    for (const Analysis& analysis : analyses_.layers)
        description.layers.push_back(analysis.offer);
    for (const Tabulation& table : analyses_.tables)
        description.tables.push_back(table.name);
    description.layers.insert(description.layers.end(), densityOffers_.begin(), densityOffers_.end());
    if (!densityOffers_.empty())
        description.tables.emplace_back(DensityInTime::name);
    return description;
}

Study Experiment::studyOf(std::vector<Axis> axes) const {
    Study study{*model_->situation(), model_->description().variables, std::move(axes)};
    const System& system = study.situation.dynamics->system();
    for (const Axis& axis : study.axes)
        if (const std::optional<std::size_t> state = findNamed(system.states, axis.name))
            study.situation.box[*state] = axis.range;
    return study;
}

Study Experiment::studyFor(const Analysis& analysis, const Query& query) const {
    Study study = studyOf(model_->frame(query.view).axes);
    study.series = query.view.series;
    study.ranges = query.view.ranges;
    // The slider of a parameter along an axis then changes nothing, and causes no new run.
    for (const Axis& axis : study.axes)
        if (const auto parameter = findNamed(study.situation.dynamics->system().parameters, axis.name))
            study.situation.uniforms[System::parameterSlot(*parameter)] = axis.range.at(0.5);
    if (analysis.inPixels) {
        study.width = query.width;
        study.height = query.height;
    }
    if (std::vector<double>& start = study.situation.start;
        analysis.followsState && start.size() > study.axes.size())
        std::copy_n(model_->row().begin() + 1, start.size(), start.begin());
    return study;
}

Output Experiment::answer(const Query& query, const Consult& consult) {
    const View& view = query.view;
    const Description& own = model_->description();
    Output output = model_->frame(view);
    for (const std::string& layer : view.layers) {
        const auto isIt = [&](const LayerOffer& offer) {
            return offer.name == layer && offer.kind == view.kind;
        };
        if (std::ranges::any_of(own.layers, isIt)) {
            model_->publish(layer, query, output);
        } else if (const auto offer = std::ranges::find_if(densityOffers_, isIt);
                   offer != densityOffers_.end()) {
            const auto marks = [&] {
                density_.follow(*model_->situation(), model_->time());
                return density_.marks(studyOf(model_->frame(view).axes));
            };
            if (own.fits(*offer, view))
                merge(orItsFailure(marks), view, output);
        } else if (const auto analysis = std::ranges::find_if(analyses_.layers, isIt, &Analysis::offer);
                   analysis == analyses_.layers.end()) {
            if (scene_->isBare || scene_->isEdited)
                continue;
            std::vector<LayerOffer> offered = description().layers;
            std::erase_if(offered, [&](const LayerOffer& other) { return other.kind != view.kind; });
            throw InputError("in the view " + inQuotes(view.name) + ": " +
                             unknownName("layer", layer, namesOf(offered)));
        } else if (own.fits(analysis->offer, view)) {
            const Study study = studyFor(*analysis, query);
            const auto toItsEnd = [&] { return analysis->run(study, {}, [](const Output&, double) {}); };
            merge(consult ? consult(*analysis, study) : orItsFailure(toItsEnd), view, output);
        }
    }
    pinned_.addTo(output, query);
    addNotes(view, output);
    return output;
}

bool Experiment::isAnalysis(const std::string& table) const {
    return findNamed(analyses_.tables, table).has_value();
}

std::vector<std::string> Experiment::variedSliders(std::size_t fewest) const {
    const std::vector<Slider>& sliders = model_->description().sliders;
    std::vector<std::string> varied = scene_->varied;
    for (const View& view : scene_->views)
        if (varied.empty() && view.kind == ViewKind::Diagram)
            std::ranges::copy_if(view.axes, std::back_inserter(varied),
                                 [&](const std::string& axis) { return findNamed(sliders, axis).has_value(); });
    for (const Slider& slider : sliders)
        if (varied.size() < fewest && !slider.isIndirect && std::ranges::count(varied, slider.name) == 0)
            varied.push_back(slider.name);
    return varied;
}

void Experiment::requireTable(const std::string& name) const {
    const std::vector<std::string> offered = description().tables;
    if (std::ranges::count(offered, name) > 0)
        return;
    const std::shared_ptr<const Situation> situation = model_->situation();
    const std::string refusal = situation ? refusalOf(*situation, name) : "";
    throw InputError(refusal.empty() ? unknownName("table", name, offered) : refusal);
}

Table Experiment::table(const std::string& name, const std::stop_token& stop) const {
    requireTable(name);
    if (name == DensityInTime::name && !densityOffers_.empty()) {
        DensityInTime density = density_;
        density.follow(*model_->situation(), model_->time());
        return density.table(studyOf({}));
    }
    const std::optional<std::size_t> index = findNamed(analyses_.tables, name);
    if (!index)
        return model_->table(name);
    const Tabulation& analysis = analyses_.tables[*index];
    const Study study = studyOf(model_->frame({.axes = variedSliders(analysis.parameters)}).axes);
    for (std::size_t axis = 0; axis < analysis.parameters; ++axis)
        study.parameter(axis); // Says what is missing, if anything is.
    return analysis.run(study, stop);
}

void Experiment::apply(const Scene::Preset& preset) {
    // What the user has chosen about their own input stays, unless the lesson is about it.
    const auto isOfLesson = [this](const Slider& slider) {
        // Sliders that a model adds for the user's tables say how those are read.
        const bool readsTable = !scene_->tables.empty() && !findNamed(scene_->sliders, slider.name);
        return !(slider.followsInput || readsTable) ||
               std::ranges::any_of(scene_->presets, [&](const Scene::Preset& any) {
                   return findNamed(any.settings, slider.name).has_value();
               });
    };
    for (const Slider& slider : description().sliders)
        if (!findNamed(preset.settings, slider.name) && isOfLesson(slider))
            model_->set(slider.name, slider.initial);
    if (!preset.fields.empty())
        for (const TextField& field : description().fields) {
            const Scene::Fields& from = preset.fields.contains(field.name) ? preset.fields : scene_->fields;
            model_->act(action::Write{field.name, from.contains(field.name) ? from.at(field.name) : ""});
        }
    if (preset.restarts)
        restart();
    else
        model_->act(action::Nudge{});
    for (const auto& [name, value] : preset.settings)
        model_->set(name, value);
}

void runUntil(Model& model, double time, const ProgressSink& progress) {
    const Interval span{model.time(), time};
    for (int part = 1; part < 100; ++part) {
        model.advanceTo(span.at(part / 100.0));
        progress(part / 100.0);
    }
    model.advanceTo(time);
}

void writeTrajectory(Model& model, double until, double every, const TextSink& sink,
                     const ProgressSink& progress) {
    const Description& description = model.description();
    const double rows = std::floor((until - description.start) / every + 1e-6) + 1;
    if (!(rows <= 1e10))
        throw InputError(
            "that would be more than 10,000,000,000 rows; give a larger --every or a smaller --until");
    std::vector<std::string> names;
    std::vector<std::size_t> places; // In a row of the model.
    const auto print = [&](std::size_t place) {
        names.push_back(place == 0 ? "t" : description.variables[place - 1].name);
        places.push_back(place);
    };
    for (const std::string& name : description.columns)
        print(lowerCase(name) == "t" ? 0 : 1 + findNamed(description.variables, name).value());
    for (std::size_t place = 0; description.columns.empty() && place <= description.variables.size(); ++place)
        print(place);
    Table part = numericTable(names);
    writeCsv(part, sink);
    const auto flush = [&] { writeCsv(std::exchange(part, numericTable(names)), sink, false); };

    // A ratio of whole numbers gives 0.3 where multiplying by the spacing would give 0.30000000000000004.
    const auto isWhole = [](double x) { return std::abs(x - std::round(x)) < 1e-14 * x; };
    const double perUnit = isWhole(1 / every) ? std::round(1 / every) : 1e6;
    const double stride = isWhole(every * perUnit) ? std::round(every * perUnit) : every * perUnit;
    const double skipped =
        std::clamp(std::ceil((std::max(description.firstRow, model.time()) - description.start) / every - 1e-6),
                   0.0, rows);
    if (skipped > 0 && description.firstRow > model.time() + every)
        runUntil(model, description.start + (skipped - 1) * stride / perUnit,
                 [&](double done) { progress(done * skipped / rows); });
    const std::size_t rowsInPart = std::clamp<std::size_t>(2'000'000 / places.size(), 1, 16'384);
    for (auto index = static_cast<std::uint64_t>(skipped); static_cast<double>(index) < rows; ++index) {
        const auto count = static_cast<double>(index);
        try {
            model.advanceTo(std::max(model.time(), description.start + count * stride / perUnit));
        } catch (const RunError&) {
            flush();
            throw;
        }
        const std::vector<double> row = model.row();
        for (std::size_t column = 0; column < places.size(); ++column)
            part.columns[column].add(row[places[column]]);
        if (part.rows() == rowsInPart)
            flush();
        if (rows < 1e4 || index % 1024 == 0)
            progress(count / rows);
    }
    flush();
}

} // namespace phasescape
