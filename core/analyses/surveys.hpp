#pragma once

#include "core/analyses/analysis.hpp"
#include "core/surveys/scales.hpp"

/// What the families of layers and tables have in common.
namespace phasescape {

Analyses invariantAnalyses();
Analyses basinAnalyses();
Analyses longRunAnalyses();
Analyses sweepAnalyses();
Analyses landscapeAnalyses();
Analyses escapeAnalyses();
Analyses signalAnalyses();

/// The largest system that an analysis finishes in reasonable time.
struct SizeLimit {
    std::size_t states = 0;
    std::size_t operations = 5000; ///< In one evaluation of the equations.

    bool admits(const Situation& situation) const;
    std::string inWords() const;
};

/// A picture takes thousands of runs, so its step must be short enough to be compiled.
inline constexpr SizeLimit surveyLimit{mostSurveyedStates, 1000};

bool canBeSurveyed(const Situation& situation);

/// Whether the system looks the same at every time, or is a flow that does so once in each period.
bool isSteadyOrPeriodic(const Situation& situation);

/// The situation of a study, with its step shortened if need be to `reach` over the fastest rate that is met as
/// so many of its axes vary. RK4 is stable up to a reach of 2.8. A map or a method of low order keeps its step.
Situation surveyed(const Study& study, std::size_t varied = 0, double reach = 2);

/// The states that a table is about, in their own order: those whose range was asked for, then the first.
std::vector<std::size_t> chosenStates(const Study& study, std::size_t count);
std::vector<std::string> stateNames(const Study& study);

/// A number for a caption. One that is negligible beside `scale` reads as 0.
std::string shownNumber(double value, int digits = 3, double scale = 0);
/// The parts that are not empty, in one line.
std::string remarks(std::vector<std::string> parts);

/// A field with no values yet that covers the first two axes of a study.
Field fieldOver(const Study& study, Field::Kind kind, std::string label, std::size_t width, std::size_t height);

/// Passes the provisional results of a survey on as marks.
template <class Convert>
auto relayed(const Preview& preview, const Convert& outputOf) {
    return [&](const auto& result, double done) { preview(outputOf(result), done); };
}

} // namespace phasescape
