#include "app/catalogue/sequence.hpp"

#include "app/catalogue/recipe.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "widgets/drawing/ticks.hpp"

#include <QStringList>

namespace phasescape {
namespace {

/// Enough to tell steps of this size apart.
int decimalsFor(double step) {
    return step > 0 ? static_cast<int>(std::clamp(std::ceil(-std::log10(step)), 0.0, 15.0)) : 0;
}

/// In parts that the window plays in a quarter of a second, so that even an endless run can be stopped.
void advance(Model& model, double time, const Errand& errand) {
    const double part = std::max(model.description().tick, model.description().speed / 4);
    for (double reached = model.time() + part; reached < time; reached += part) {
        errand.check();
        model.advanceTo(reached);
    }
    model.advanceTo(time);
}

QString withUnit(const Slider& slider, const QString& number) {
    return QString::fromStdString(slider.symbol.empty() ? slider.name : slider.symbol) + " = " + number +
           QString::fromStdString(slider.unit.empty() ? "" : " " + slider.unit);
}

} // namespace

void Errand::check() const {
    if (stop.stop_requested())
        throw Cancelled("cancelled");
}

QString valueText(const Slider& slider, double value, int significantDigits) {
    return withUnit(slider, readable(value, significantDigits));
}

ShotSequence::ShotSequence(const Experiment& original, ShotPlan plan)
    : original_(original), plan_(std::move(plan)) {
    if (plan_.kind == ShotPlan::Kind::Run)
        return;
    const std::vector<Slider>& sliders = original_.model().description().sliders;
    const std::optional<std::size_t> index = findNamed(sliders, plan_.parameter);
    if (!index)
        throw InputError(unknownName("parameter", plan_.parameter, namesOf(sliders)));
    if (plan_.range.length() == 0)
        throw InputError("the two ends of the range of " + inQuotes(plan_.parameter) + " are the same");
    slider_ = sliders[*index];
    for (const double end : {plan_.range.from, plan_.range.to})
        requireWithinLimits(slider_, end);
}

double ShotSequence::valueAt(int index) const {
    const Interval range = plan_.range;
    const double value = range.at(1.0 * index / (plan_.count - 1));
    if (slider_.isWhole)
        return slider_.limits.clamp(std::round(value));
    if (index == 0 || index == plan_.count - 1)
        return index == 0 ? range.from : range.to;
    // Rounding error would put a step that is meant for a bifurcation to one side of it.
    return std::abs(value) < 1e-12 * std::abs(range.length())
               ? 0
               : parseNumber(roundedText(value, 14)).value_or(value);
}

QString ShotSequence::stampAt(int index) const {
    const auto steady = [this](double value, double change) {
        return QString::number(value, 'f', decimalsFor(std::abs(change) / plan_.count)).replace(u'-', u'−');
    };
    if (plan_.kind == ShotPlan::Kind::Run)
        return "t = " + steady(running_->model().time(), plan_.span);
    const double value = valueAt(index);
    if (!slider_.isWhole && (plan_.count > Recipe::mostSteps || plan_.kind == ShotPlan::Kind::Ramp))
        return withUnit(slider_, steady(value, plan_.range.length()));
    return valueText(slider_, value,
                     4 + static_cast<int>(std::log10(std::max(1.0, std::abs(value / plan_.range.length())))));
}

Shot ShotSequence::runToEnd(const std::shared_ptr<Experiment>& experiment, QString stamp,
                            const Errand& errand) const {
    Model& model = experiment->model();
    try {
        advance(model, model.description().start + plan_.span, errand);
    } catch (const RunError&) {
        // That some values diverge is a result, and the others are still worth having.
        stamp += ", diverged at t = " + readable(model.time());
    }
    return {experiment, stamp};
}

Shot ShotSequence::with(const Scene::Preset& preset, const Errand& errand) const {
    const auto experiment = std::make_shared<Experiment>(original_);
    experiment->restart();
    experiment->apply(preset);
    const std::vector<Slider>& sliders = experiment->model().description().sliders;
    QStringList values;
    for (const Slider& slider : sliders)
        if (const double value = experiment->model().value(slider.name);
            value != original_.model().value(slider.name) ||
            lowerCase(slider.name) == lowerCase(plan_.parameter))
            values << valueText(slider, value);
    return runToEnd(experiment, values.join(u", "), errand);
}

Shot ShotSequence::at(int index, const Errand& errand) {
    if (plan_.kind == ShotPlan::Kind::Afresh) {
        if (const auto known = kept_.find(index); known != kept_.end())
            return known->second;
        if (plan_.count > Recipe::mostPanels)
            kept_.clear();
        const auto experiment = std::make_shared<Experiment>(original_);
        experiment->model().set(plan_.parameter, valueAt(index));
        experiment->restart();
        return kept_.emplace(index, runToEnd(experiment, stampAt(index), errand)).first->second;
    }
    const bool ramps = plan_.kind == ShotPlan::Kind::Ramp;
    if (!running_ || index < reached_) {
        running_ = std::make_shared<Experiment>(original_);
        if (ramps)
            running_->model().set(plan_.parameter, valueAt(0));
        if (plan_.fromStart)
            running_->restart();
        began_ = running_->model().time();
        reached_ = 0;
    }
    for (Model& model = running_->model(); reached_ < index; ++reached_) {
        errand.check();
        if (ramps) {
            model.set(plan_.parameter, valueAt(reached_ + 1));
            model.act(action::Nudge{}); // As when the slider is dragged.
        }
        advance(model, began_ + plan_.span * (reached_ + 1) / (plan_.count - 1), errand);
    }
    return {running_, stampAt(index)};
}

} // namespace phasescape
