#pragma once

#include "core/surveys/survey.hpp"

namespace phasescape {

/// Up to 4000 visits of the solution from the start, after its transient. Angles are wrapped.
struct PoincareSection {
    std::vector<double> times;
    std::vector<std::vector<double>> points;
    std::string note;
};

/// Where a state of a flow rises through `value`; an angle does so once in every turn.
PoincareSection poincareSection(const Situation& situation, std::size_t state, double value,
                                const std::stop_token& stop = {},
                                const SurveyPreview<PoincareSection>& preview = {});

/// A round level near the mean of a state after its transient, which the solution must therefore cross. Throws
/// `RunError` if that comes to rest or escapes.
double levelToCut(const Situation& situation, std::size_t state, const std::stop_token& stop = {});

/// The state at whole multiples of `period` from the situation's time.
PoincareSection stroboscopicSection(const Situation& situation, double period, const std::stop_token& stop = {},
                                    const SurveyPreview<PoincareSection>& preview = {});

/// The period of a system that is forced through sines and cosines of the time, if it is.
std::optional<double> forcingPeriod(const Situation& situation);
/// Whether it has one, or has a parameter that sets a frequency and so could give it one.
bool mayHaveForcingPeriod(const Situation& situation);

/// A step no longer than `dt` of which a whole number fill `period`. Throws `InputError` if there is none.
struct PeriodSteps {
    PeriodSteps(const Situation& situation, double period);

    std::uint64_t count = 1;
    double step = 1;
};

} // namespace phasescape
