#include "core/simulation/simulation.hpp"

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/expression/tape.hpp"
#include "core/solvers/fused_step.hpp"

#include <numbers>

namespace phasescape {
namespace {

constexpr double longestTrial = 3e7; ///< Operations.

/// Fewer for a large system, so that a history stays within some tens of megabytes.
double mostRows(std::size_t columns) {
    return std::clamp(4e6 / static_cast<double>(columns), 100.0, 20'000.0);
}

std::vector<Variable> variablesOf(const System& system, const Scene& scene) {
    std::vector<Variable> variables;
    const auto add = [&variables](const std::string& name, bool isState) {
        variables.push_back(
            {.name = name, .symbol = name, .colour = static_cast<int>(variables.size()), .isState = isState});
    };
    for (const System::State& state : system.states)
        add(state.name, true);
    for (const System::Auxiliary& auxiliary : system.auxiliaries)
        add(auxiliary.name, false);
    for (Variable declared : scene.variables) {
        const std::optional<std::size_t> index = findNamed(variables, declared.name);
        if (!index)
            throw InputError(unknownName("variable", declared.name, namesOf(variables)));
        declared.name = variables[*index].name;
        declared.isState = variables[*index].isState;
        if (declared.isAngle && !declared.range)
            declared.range = {-std::numbers::pi, std::numbers::pi};
        variables[*index] = declared;
    }
    return variables;
}

std::size_t rowsIn(double duration, double spacing) {
    return static_cast<std::size_t>(std::ceil(duration / spacing));
}

/// A solution that turns ever faster, or is hard to follow all along, would make a trial run last for minutes.
double mostSteps(const Dynamics& dynamics, double ticks, double operations) {
    constexpr double ticksInAnAdaptiveStep = 3; // By cost.
    return 2 * ticks +
           std::max(2000.0, operations / (ticksInAnAdaptiveStep * static_cast<double>(dynamics.cost())));
}

} // namespace

Simulation::Simulation(std::shared_ptr<const Scene> scene)
    : scene_(std::move(scene)), dynamics_(std::make_shared<Dynamics>(scene_->system())),
      variables_(variablesOf(system(), *scene_)),
      seed_(scene_->seed.value_or(system().options.seed.value_or(0))),
      window_(std::max(system().options.dt, scene_->window.value_or(system().options.total))),
      ticksPerRow_(rowsIn(std::min(window_ / system().options.dt, 1e18), mostRows(variables_.size()))),
      initial_(system().initialState()), uniforms_(system().uniforms()),
      trajectory_(dynamics_, uniforms_, initial_), particles_(dynamics_, scene_->particles, seed_),
      history_(1 + variables_.size(), 0) {
    std::vector<Expression> values;
    for (const System::Auxiliary& auxiliary : system().auxiliaries)
        values.push_back(auxiliary.value);
    if (!values.empty())
        auxiliaries_ = Kernel::interpreted(substitute(values, {}, uniformsWithNoise(system())));
    if (!scene_->percepts.empty())
        scores_ = formulas("scores", scene_->scoreFormulas());
}

const Kernel& Simulation::formulas(const std::string& name, const std::vector<Source>& sources) const {
    return dynamics_->kernel(name, [&] {
        std::vector<Expression> values;
        for (const Source& source : sources)
            values.push_back(system().formula(source));
        return Kernel(values);
    });
}

void Simulation::setParameter(std::size_t parameter, double value) {
    if (const System::Parameter& declared = system().parameters[parameter];
        declared.isFixed && value != declared.value)
        throw InputError(inQuotes(declared.name) + " sets a size or an index, so only the text can change it");
    uniforms_[System::parameterSlot(parameter)] = value;
    trajectory_.setUniform(System::parameterSlot(parameter), value);
}

double Simulation::ticksWithin(double operations) const {
    return std::min(window_ / system().options.dt,
                    std::max(20.0, operations / static_cast<double>(dynamics_->cost())));
}

void Simulation::fitRanges() {
    std::vector<Interval> extents(variables_.size(), Interval::none());
    const bool allGiven = std::ranges::all_of(
        variables_, [](const Variable& variable) { return variable.range || !variable.isState; });
    const double ticks = ticksWithin(longestTrial);
    for (const double factor : allGiven ? std::vector{1.0} : std::vector{1.0, 0.9, 1.1}) {
        std::vector<double> start = initial_;
        for (double& value : start)
            value *= factor;
        std::vector<std::vector<double>> rows;
        Trajectory trial(dynamics_, uniforms_, start, seed_);
        trial.limitSteps(mostSteps(*dynamics_, ticks, longestTrial));
        try {
            for (const std::uint64_t stride = rowsIn(ticks, mostRows(variables_.size()) / 10);
                 static_cast<double>(trial.tick()) <= ticks; trial.advance(stride))
                rows.push_back(rowOf(trial, trial.time(), trial.state()));
        } catch (const RunError&) {
            rows.resize(factor == 1 ? rows.size() / 2 + 1
                                    : 0); // The last stretch of a diverging run would dwarf the rest.
        }
        for (const std::vector<double>& row : rows)
            for (std::size_t i = 0; i < extents.size(); ++i)
                extents[i].include(row[i + 1]);
    }
    for (std::size_t i = 0; i < extents.size(); ++i)
        if (Variable& variable = variables_[i]; !variable.pinned && !variable.isAngle)
            variable.range = variable.range ? widened(*variable.range, extents[i]) : padded(extents[i]);
}

void Simulation::restart() {
    trajectory_ = Trajectory(dynamics_, uniforms_, initial_, seed_);
    time_ = trajectory_.time();
    nudges_ = 0;
    history_ = History(1 + variables_.size(),
                       rowsIn(window_, system().options.dt * static_cast<double>(ticksPerRow_)) + 2);
    history_.add(row());
    percepts_ = {};
    notePercept(trajectory_);
    scatter();
}

void Simulation::advanceTo(double time) {
    const Options& options = system().options;
    const double ticks =
        std::floor((time - trajectory_.uniforms()[System::timeSlot]) / options.dt * (1 + 1e-14) + 1e-9);
    if (!(ticks < 1e18))
        throw InputError("the end time is too far off: it would take more than 1e18 steps");
    const std::uint64_t first = trajectory_.tick();
    const std::uint64_t last = std::max(first, static_cast<std::uint64_t>(std::max(ticks, 0.0)));
    const bool recording = scene_->keepsHistory;
    std::exception_ptr failure;
    try {
        while (trajectory_.tick() < last) {
            const std::uint64_t toNextRow = recording ? ticksPerRow_ - trajectory_.tick() % ticksPerRow_ : last;
            stepWithPercepts(std::min(last - trajectory_.tick(), toNextRow));
            if (recording && trajectory_.tick() % ticksPerRow_ == 0)
                history_.add(rowOf(trajectory_.time(), trajectory_.state()));
        }
    } catch (const RunError&) {
        failure = std::current_exception();
    }
    particles_.advance(trajectory_.uniforms(), first, trajectory_.tick() - first);
    time_ = failure ? trajectory_.time() : std::max(time_, time);
    if (failure)
        std::rethrow_exception(failure);
}

void Simulation::stepWithPercepts(std::uint64_t ticks) {
    if (!scores_)
        return trajectory_.advance(ticks);
    Trajectory before = trajectory_;
    for (std::uint64_t i = 0; i < ticks; ++i) {
        before = trajectory_;
        trajectory_.advance(1);
        notePercept(before);
    }
}

void Simulation::notePercept(const Trajectory& before) {
    if (!scores_)
        return;
    const auto crossing = [&](std::size_t loser, std::size_t winner) {
        Interval bracket{0, trajectory_.time() - before.time()};
        for (int halving = 0; halving < 40; ++halving) {
            const std::vector<double> scores =
                scoresOf(before.time() + bracket.at(0.5), before.peek(bracket.at(0.5)));
            (scores[winner] > scores[loser] ? bracket.to : bracket.from) = bracket.at(0.5);
        }
        return before.time() + bracket.to;
    };
    const std::vector<double> scores = scoresOf(trajectory_.time(), trajectory_.state());
    percepts_.update(std::span(scores).first(scores.size() - 1), scores.back(), trajectory_.time(),
                     std::cref(crossing));
}

void Simulation::setState(std::span<const double> state) {
    trajectory_.setState(state);
    time_ = trajectory_.time();
    history_.addJump(time_);
    notePercept(trajectory_);
}

void Simulation::scatter() {
    const bool boxWasAskedFor = std::ranges::any_of(variables_, &Variable::pinned);
    std::vector<Interval> box = situation().box;
    if (scene_->spread && !boxWasAskedFor)
        for (std::size_t i = 0; i < box.size(); ++i)
            box[i] = {trajectory_.state()[i] - *scene_->spread, trajectory_.state()[i] + *scene_->spread};
    particles_.scatter(box);
}

void Simulation::nudge() {
    const double size = scene_->nudge;
    if (size == 0)
        return;
    // The floor frees a value that has sunk towards 0, and the factor breaks a tie.
    const auto shake = [size](double& value, std::uint64_t key, std::uint64_t index) {
        const double chance = random::uniform(key, index);
        value = std::copysign(std::max(std::abs(value), size * chance), value) * (1 + size * (chance - 0.5));
    };
    const std::uint64_t key = random::draw(random::keyFor(seed_, random::Use::Nudge), nudges_++);
    std::vector<double> state = trajectory_.state();
    parallelFor(state.size(), [&](std::size_t variable) {
        const std::uint64_t stream = random::draw<std::uint64_t>(key, variable);
        const std::span<double> values = particles_.values(variable);
        for (std::size_t i = 0; i < values.size(); ++i)
            shake(values[i], stream, i);
        shake(state[variable], stream, values.size());
    });
    trajectory_.setState(state);
}

double Simulation::sinceTick() const {
    const double rest = time_ - trajectory_.time();
    return rest > 1e-9 * system().options.dt + 1e-15 * std::abs(time_) ? rest : 0; // Less is only rounding.
}

std::vector<double> Simulation::uniforms() const {
    return trajectory_.uniformsAt(time_, trajectory_.state());
}

std::vector<double> Simulation::rowOf(const Trajectory& run, double time, std::span<const double> state) const {
    std::vector<double> values(1 + variables_.size(), time);
    std::ranges::copy(state, values.begin() + 1);
    if (auxiliaries_)
        run.observe(*auxiliaries_, time, state, std::span(values).subspan(1 + state.size()));
    return values;
}

std::vector<double> Simulation::scoresOf(double time, std::span<const double> state) const {
    std::vector<double> scores(scene_->percepts.size() + 1);
    trajectory_.observe(*scores_, time, state, scores);
    return scores;
}

Ensemble Simulation::particlesNow() const {
    Ensemble cloud = particles_;
    if (const double rest = sinceTick(); rest > 0 && system().options.method != Method::Map) {
        std::vector<double> values = trajectory_.uniforms();
        shortenStep(values, trajectory_.tick(), rest);
        cloud.advance(values, trajectory_.tick(), 1);
    }
    return cloud;
}

Situation Simulation::situation() const {
    Situation now{dynamics_, uniforms_, initial_, {}, {}, seed_};
    for (std::size_t i = 0; i < initial_.size(); ++i) {
        now.box.push_back(variables_[i].range.value_or(Interval{}));
        now.isAngle.push_back(variables_[i].isAngle);
    }
    return now;
}

History Simulation::orbit(std::vector<double> state) const {
    const double ticks = ticksWithin(longestTrial / 5);
    const std::uint64_t stride = rowsIn(ticks, mostRows(variables_.size()));
    History rows(1 + variables_.size(), rowsIn(ticks, static_cast<double>(stride)) + 2);
    Trajectory run(dynamics_, uniforms_, std::move(state), seed_ + 1);
    run.limitSteps(mostSteps(*dynamics_, ticks, longestTrial / 5));
    try {
        for (; static_cast<double>(run.tick()) <= ticks; run.advance(stride))
            rows.add(rowOf(run, run.time(), run.state()));
    } catch (const RunError&) {
        // What there is of it still shows where it went.
    }
    return rows;
}

} // namespace phasescape
