#include "core/analyses/dominance.hpp"

#include "core/analyses/surveys.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/scene/scene.hpp"
#include "core/switching/crowd.hpp"

namespace phasescape {
namespace {

constexpr std::size_t settings = 13;
constexpr std::size_t runs = 32;
constexpr double totalsPerRun = 12;
constexpr double mostOperations = 4e9;

struct Percepts {
    std::vector<std::string> names;
    std::vector<Expression> scores;
};

struct Measured {
    std::vector<StayStatistics> stays; ///< Of each percept, and then of all together.
    std::vector<double> shares;
};

/// One for each setting.
using Sweep = std::vector<Measured>;

double settingOf(const Study& study, std::size_t index) {
    return study.axes[0].range.at(static_cast<double>(index) / (settings - 1));
}

/// Every setting has the same noise, so that chance moves a curve as a whole and hardly bends it.
Sweep sweep(const Percepts& percepts, const Study& study, const std::stop_token& stop,
            const std::function<void(const Sweep&, double)>& preview) {
    Situation situation = study.situation;
    std::vector<Crowd> crowds;
    for (std::size_t i = 0; i < settings; ++i) {
        situation.uniforms[System::parameterSlot(study.parameter(0))] = settingOf(study, i);
        crowds.emplace_back(situation, percepts.scores, runs);
    }
    const Options& options = situation.dynamics->system().options;
    const double ticks =
        std::min(totalsPerRun * options.total / options.dt,
                 mostOperations / static_cast<double>(settings * runs * situation.dynamics->cost()));
    Sweep found(settings);
    for (const double share : {0.125, 1.0}) {
        parallelFor(settings, [&](std::size_t i) {
            crowds[i].advanceTo(static_cast<std::uint64_t>(share * ticks), stop);
            const std::vector<Stays> stays = crowds[i].stays();
            found[i] = {.shares = crowds[i].shares()};
            for (std::size_t percept = 0; percept < percepts.names.size(); ++percept)
                found[i].stays.push_back(statisticsOf(stays, percept));
            found[i].stays.push_back(statisticsOf(stays));
        });
        if (share < 1 && !stop.stop_requested())
            preview(found, share);
    }
    return found;
}

/// With fewer stays than this, most outlast the runs, and the mean would rest on the tail that is assumed.
bool isMeasured(const StayStatistics& statistics) {
    return statistics.count >= runs;
}

Output marksOf(const Percepts& percepts, const Study& study, const Sweep& found) {
    Output output;
    std::vector<double> means;
    for (std::size_t percept = 0; percept <= percepts.names.size(); ++percept) {
        Curve& curve = output.curves.emplace_back(
            percept < percepts.names.size()
                ? Curve{Curve::Style::Line, static_cast<int>(percept), percepts.names[percept]}
                : Curve{Curve::Style::Dashed, colour::ink, "any"});
        for (std::size_t i = 0; i < settings; ++i) {
            const StayStatistics& statistics = found[i].stays[percept];
            curve.points.push_back(isMeasured(statistics) ? Point{settingOf(study, i), statistics.mean, 0}
                                                          : gap);
            if (isMeasured(statistics))
                means.push_back(statistics.mean);
        }
    }
    std::ranges::sort(means);
    // Stays grow without bound where alternation ends, and would flatten the rest.
    const double top = means.empty() ? 1 : std::min(1.1 * means.back(), 3 * means[means.size() / 2]);
    output.axes = {study.axes[0], {.label = "mean stay", .range = {0, top}}};
    if (means.empty())
        output.caption = "too few switches to measure";
    return output;
}

Table rowsOf(const Percepts& percepts, const Study& study, const Sweep& found) {
    constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
    Table table{{{study.axes[0].name}, {"percept", Column::Texts{}}, {"stays"}, {"mean"}, {"cv"}, {"share"}}};
    for (std::size_t i = 0; i < settings; ++i)
        for (std::size_t percept = 0; percept < percepts.names.size(); ++percept) {
            const StayStatistics& own = found[i].stays[percept];
            const auto count = static_cast<double>(own.count);
            if (isMeasured(own))
                table.addRow(settingOf(study, i), percepts.names[percept], count, own.mean, own.variation,
                             found[i].shares[percept]);
            else
                table.addRow(settingOf(study, i), percepts.names[percept], count, unknown, unknown, unknown);
        }
    return table;
}

} // namespace

void addDominance(const Scene& scene, const Situation& situation, Analyses& analyses) {
    const System& system = situation.dynamics->system();
    if (scene.percepts.size() < 2 || !system.isStochastic() || !system.delays.empty() || !system.events.empty())
        return;
    const Percepts percepts{namesOf(scene.percepts), scoresOf(scene, system)};
    const auto layer = [percepts](const Study& study, const std::stop_token& stop, const Preview& preview) {
        const auto marks = [&](const Sweep& found) { return marksOf(percepts, study, found); };
        return marks(sweep(percepts, study, stop, relayed(preview, marks)));
    };
    const auto table = [percepts](const Study& study, const std::stop_token& stop) {
        return rowsOf(percepts, study, sweep(percepts, study, stop, [](const Sweep&, double) {}));
    };
    analyses.layers.push_back(
        {.offer = {"dominance", "Dominance times", ViewKind::Diagram, "p", {"dominance", "cursor"}},
         .run = layer});
    analyses.tables.push_back({.name = "dominance", .run = table, .parameters = 1});
}

} // namespace phasescape
