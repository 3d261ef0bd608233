#include "core/models/equation_model.hpp"

#include "core/base/error.hpp"
#include "core/base/overloaded.hpp"
#include "core/base/text.hpp"
#include "core/expression/tape.hpp"
#include "core/layers/layers.hpp"

namespace phasescape {
namespace {

constexpr std::size_t mostOrbits = 24;

std::size_t parameterNamed(const System& system, const std::string& name) {
    if (const std::optional<std::size_t> index = findNamed(system.parameters, name))
        return *index;
    throw InputError(unknownName("parameter", name, namesOf(system.parameters)));
}

/// The parameter of each slider. An array can have thousands, so they are not looked up one by one.
std::vector<std::size_t> parametersOf(const std::vector<Slider>& sliders, const System& system) {
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < system.parameters.size(); ++i)
        places[lowerCase(system.parameters[i].name)] = i;
    std::vector<std::size_t> indices;
    for (const Slider& slider : sliders) {
        const auto found = places.find(lowerCase(slider.name));
        indices.push_back(found != places.end() ? found->second : parameterNamed(system, slider.name));
    }
    return indices;
}

/// Which uniforms the rates still mention once the noise is taken out.
std::vector<bool> uniformsInDrift(const System& system) {
    const std::vector<Expression> drift =
        rewrite(system.rates(), [&system](const Expression& node, auto /*arguments*/) {
            return node.op() == Op::Uniform && node.index() >= system.wienerSlot(0)
                       ? std::optional<Expression>(0)
                       : std::nullopt;
        });
    std::vector<bool> mentioned(system.wienerSlot(0));
    for (const Tape::Step& step : Tape(drift).steps)
        if (step.expression.op() == Op::Uniform)
            mentioned[step.expression.index()] = true;
    return mentioned;
}

Description describe(const Simulation& simulation) {
    const Scene& scene = simulation.scene();
    const System& system = simulation.system();
    const Options& options = system.options;
    Description description{.sliders = scene.sliders,
                            .tables = {"trajectory"},
                            .start = options.start,
                            .end = options.start + options.total,
                            .tick = options.dt,
                            .rowSpacing = options.dt * options.stepsPerRow,
                            .firstRow = options.firstRow,
                            .columns = options.columns,
                            .speed = scene.speed.value_or(simulation.window() / 10),
                            .particles = scene.particles};
    const std::vector<bool> inUse = uniformsInDrift(system);
    auto slider = description.sliders.begin();
    for (const std::size_t index : parametersOf(description.sliders, system)) {
        slider->initial = system.parameters[index].value;
        slider->isIndirect = !inUse[System::parameterSlot(index)];
        ++slider;
    }
    if (system.delays.empty() && system.events.empty())
        description.tables.emplace_back("particles");
    if (!scene.percepts.empty())
        description.tables.emplace_back("percepts");
    description.layers = {{"flow", "Flow"},
                          {"particles", "Particles"},
                          {"average", "Mean of the particles", ViewKind::Portrait, "ss"},
                          {"orbits", "Orbits from clicks"},
                          {"trail", "Trail"},
                          {"state", "Present state"},
                          {"particles", "Particles", ViewKind::Landscape},
                          {"trail", "Trail", ViewKind::Landscape},
                          {"state", "Ball", ViewKind::Landscape},
                          {"state", "Present state", ViewKind::Diagram},
                          {"cursor", "", ViewKind::Diagram},
                          {"history", "", ViewKind::Chart},
                          {"histogram", "", ViewKind::Chart},
                          {"sketch", "", ViewKind::Sketch}};
    if (scene.potential)
        description.layers.push_back({"potential", "", ViewKind::Landscape});
    if (options.method == Method::Map && system.states.size() == 1)
        description.layers.push_back({"cobweb", "Cobweb", ViewKind::Diagram, "s", {"cobweb"}});
    return description;
}

} // namespace

EquationModel::EquationModel(std::shared_ptr<const Scene> scene)
    : simulation_(std::move(scene)), description_(describe(simulation_)),
      perceptNames_(namesOf(simulation_.scene().percepts)) {}

void EquationModel::start() {
    const Scene& scene = simulation_.scene();
    const System& system = simulation_.system();
    const std::vector<std::size_t> indices = parametersOf(description_.sliders, system);
    for (std::size_t i = 0; i < indices.size(); ++i)
        if (const double initial = description_.sliders[i].initial;
            initial != simulation_.parameter(indices[i]))
            simulation_.setParameter(indices[i], initial);
    for (const auto& [name, value] : scene.settings)
        if (const std::optional<std::size_t> parameter = findNamed(system.parameters, name))
            setParameter(*parameter, value);
        else
            setInitial(name, value);
    derive();
    for (const std::size_t parameter : computed_)
        if (findNamed(scene.settings, system.parameters[parameter].name))
            setParameter(parameter, 0); // Refuses, now that it is known to be computed.
    simulation_.fitRanges();
    description_.variables = simulation_.variables();
    simulation_.restart();
    for (const std::vector<Setting>& settings : scene.orbits)
        orbitStarts_.push_back(stateWith(simulation_.state(), settings));
}

void EquationModel::carryOn(const Model& earlier) {
    const auto* other = dynamic_cast<const EquationModel*>(&earlier);
    if (other == nullptr)
        return;
    simulation_.carryOn(other->simulation_);
    if (namesOf(simulation_.system().states) == namesOf(other->simulation_.system().states))
        orbitStarts_ = other->orbitStarts_;
}

double EquationModel::value(const std::string& name) const {
    if (const std::optional<std::size_t> parameter = findNamed(simulation_.system().parameters, name))
        return simulation_.parameter(*parameter);
    const std::optional<std::size_t> variable = findNamed(simulation_.variables(), name);
    return row()[1 + (variable ? *variable : stateNamed(name))];
}

void EquationModel::set(const std::string& name, double value) {
    if (const std::optional<std::size_t> parameter = findNamed(simulation_.system().parameters, name)) {
        setParameter(*parameter, value);
        derive();
    } else {
        simulation_.setState(stateWith(simulation_.state(), {{name, value}}));
    }
}

void EquationModel::setParameter(std::size_t index, double value) {
    const std::string& name = simulation_.system().parameters[index].name;
    if (std::ranges::count(computed_, index) > 0)
        throw InputError(inQuotes(name) + " is computed from the picture and cannot be set");
    if (const std::optional<std::size_t> known = findNamed(description_.sliders, name))
        requireWithinLimits(description_.sliders[*known], value);
    simulation_.setParameter(index, value);
    orbits_.clear();
}

void EquationModel::setComputed(const std::string& name, double value) {
    const std::size_t index = parameterNamed(simulation_.system(), name);
    if (std::ranges::count(computed_, index) == 0)
        computed_.push_back(index);
    simulation_.setParameter(index, value);
    orbits_.clear();
}

void EquationModel::setDefault(const std::string& name, double value) {
    fromInputs_.push_back(parameterNamed(simulation_.system(), name));
    simulation_.setParameter(fromInputs_.back(), value);
}

std::vector<Setting> EquationModel::settings(bool ofInputsToo) const {
    const System& system = simulation_.system();
    std::vector<bool> isPassedOver(system.parameters.size());
    for (const auto& indices : {parametersOf(description_.sliders, system), computed_,
                                ofInputsToo ? std::vector<std::size_t>() : fromInputs_})
        for (const std::size_t index : indices)
            isPassedOver[index] = true;
    std::vector<Setting> moved = Model::settings(ofInputsToo);
    for (std::size_t i = 0; i < isPassedOver.size(); ++i)
        if (!isPassedOver[i] && simulation_.parameter(i) != system.parameters[i].value)
            moved.push_back({system.parameters[i].name, simulation_.parameter(i)});
    return moved;
}

std::size_t EquationModel::stateNamed(const std::string& name) const {
    const System& system = simulation_.system();
    if (const std::optional<std::size_t> state = findNamed(system.states, name))
        return *state;
    if (findNamed(system.auxiliaries, name))
        throw InputError(inQuotes(name) + " is computed from the state and cannot be set");
    std::vector<std::string> known = namesOf(system.parameters);
    for (const System::State& state : system.states)
        known.push_back(state.name);
    throw InputError(unknownName("parameter", name, known));
}

std::vector<double> EquationModel::stateWith(std::vector<double> state,
                                             const std::vector<Setting>& settings) const {
    for (const Setting& setting : settings)
        state[stateNamed(setting.name)] = setting.value;
    return state;
}

void EquationModel::act(const Action& action) {
    std::visit(Overloaded{[this](const action::Launch& launch) {
                              simulation_.setState(stateWith(simulation_.state(), launch.start));
                              if (orbitStarts_.size() >= mostOrbits) {
                                  orbitStarts_.erase(orbitStarts_.begin());
                                  orbits_.clear();
                              }
                              orbitStarts_.push_back(simulation_.state());
                          },
                          [this](const action::ClearOrbits&) {
                              orbitStarts_.clear();
                              orbits_.clear();
                          },
                          [this](const action::SetRange& ends) { slider(ends.slider).range = ends.range; },
                          [this](const action::Scatter&) { simulation_.scatter(); },
                          [this](const action::Nudge&) { simulation_.nudge(); }, [](const auto&) {}},
               action);
}

Output EquationModel::frame(const View& view) const {
    Output output;
    for (const std::string& name : view.axes)
        addAxis(output, view, axisFor(simulation_, description_.sliders, name));
    return output;
}

void EquationModel::publish(const std::string& layer, const Query& query, Output& output) {
    const Sheet sheet{simulation_, query, Coordinates(simulation_, query.view.axes), output};
    static const std::map<std::string, void (*)(const Sheet&)> plain{
        {"flow", layer::flow},           {"cursor", layer::cursor}, {"particles", layer::particles},
        {"trail", layer::trail},         {"state", layer::state},   {"potential", layer::potential},
        {"histogram", layer::histogram}, {"sketch", layer::sketch}, {"cobweb", layer::cobweb},
        {"average", layer::average}};
    if (layer == "history") {
        layer::history(sheet, perceptNames_);
        captionDurations(output);
    } else if (layer == "orbits") {
        while (orbits_.size() < orbitStarts_.size())
            orbits_.push_back(simulation_.orbit(orbitStarts_[orbits_.size()]));
        layer::orbits(sheet, orbits_);
    } else {
        plain.at(layer)(sheet);
    }
    if (layer == "sketch")
        captionPercept(output, "");
}

void EquationModel::captionPercept(Output& output, const std::string& lead) const {
    if (simulation_.periods().empty())
        return;
    output.caption = lead + perceptNames_[simulation_.periods().back().percept];
    output.captionColour = presentColour(simulation_);
}

/// A noisy run is summed up by its mean stay, and a deterministic one by its latest. The first period began
/// wherever the run was started, so it is left out.
void EquationModel::captionDurations(Output& output) const {
    const std::vector<Period>& periods = simulation_.periods();
    if (periods.size() < 3)
        return;
    const std::size_t last = periods.size() - 1;
    if (simulation_.scene().noise || perceptNames_.size() > 2) {
        const double mean = (periods[last].start - periods[1].start) / static_cast<double>(last - 1);
        output.caption = "mean stay " + roundedText(mean, 3) + " (of " + std::to_string(last - 1) + ")";
        return;
    }
    std::vector<std::string> stays;
    for (std::size_t percept = 0; percept < 2; ++percept)
        for (std::size_t i = std::max<std::size_t>(1, last - 2); i < last; ++i)
            if (periods[i].percept == percept)
                stays.push_back(perceptNames_[percept] + " lasted " +
                                fixedText(periods[i + 1].start - periods[i].start, 1));
    output.caption = joined(stays);
}

Table EquationModel::table(const std::string& name) const {
    if (name == "percepts") {
        Table table{
            {{"percept", Column::Texts{}}, {"start", Column::Numbers{}}, {"duration", Column::Numbers{}}}};
        const std::vector<Period>& periods = simulation_.periods();
        for (std::size_t i = 0; i + 1 < periods.size(); ++i)
            table.addRow(perceptNames_[periods[i].percept], periods[i].start,
                         periods[i + 1].start - periods[i].start);
        return table;
    }
    if (name == "particles") {
        const Ensemble cloud = simulation_.particlesNow();
        Table table;
        for (std::size_t i = 0; i < simulation_.dynamics().size(); ++i)
            table.columns.push_back({simulation_.variables()[i].name,
                                     Column::Numbers(cloud.values(i).begin(), cloud.values(i).end())});
        return table;
    }
    std::vector<std::string> names = namesOf(simulation_.variables());
    names.insert(names.begin(), "t");
    return tableOf(simulation_.history(), names);
}

Table tableOf(const History& history, const std::vector<std::string>& names) {
    Table table = numericTable(names);
    for (std::size_t i = 0; i < history.size(); ++i)
        if (const std::span<const double> cells = history[i]; !History::isJump(cells))
            for (std::size_t column = 0; column < names.size(); ++column)
                table.columns[column].add(cells[column]);
    return table;
}

std::shared_ptr<const Situation> EquationModel::situation() const {
    return std::make_shared<Situation>(simulation_.situation());
}

const Picture& EquationModel::picture(const std::string& role) const {
    const auto found = simulation_.scene().pictures.find(role);
    if (found == simulation_.scene().pictures.end())
        throw InputError("the scene needs a picture for its input " + inQuotes(role));
    return found->second;
}

Slider& EquationModel::slider(const std::string& name) {
    if (const std::optional<std::size_t> index = findNamed(description_.sliders, name))
        return description_.sliders[*index];
    throw InputError("a model of the kind " + inQuotes(simulation_.scene().model) + " needs a slider named " +
                     inQuotes(name));
}

void EquationModel::keep(State& state) {
    simulation_.keep(state);
    state.require(time() >= description_.start, "time");
    std::size_t count = orbitStarts_.size();
    state("orbits.count", count);
    state.require(count <= std::max(mostOrbits, orbitStarts_.size()), "orbits");
    orbitStarts_.resize(count, std::vector<double>(simulation_.dynamics().size()));
    state("orbits", orbitStarts_);
    if (!state.isRestoring())
        return;
    orbits_.clear();
    description_.variables = simulation_.variables();
}

} // namespace phasescape
