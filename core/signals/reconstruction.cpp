#include "core/signals/reconstruction.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace phasescape {
namespace {

/// Values at the whole numbers from `first` on, with a mark on the one that was suggested.
Output evidence(std::span<const double> values, double first, double scale, std::size_t suggested, Axis across,
                const std::string& label) {
    Output output{.curves = {{.colour = 0}}};
    Interval heights{0, 0};
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Point point{first + static_cast<double>(i), scale * values[i], 0};
        output.curves[0].points.push_back(point);
        heights.include(point[1]);
        if (point[0] == static_cast<double>(suggested))
            output.markers.push_back({.at = point, .colour = 1, .label = "suggested"});
        else if (values.size() <= 12)
            output.markers.push_back({.at = point, .colour = 0});
    }
    output.axes = {std::move(across), {.label = label, .range = padded(heights)}};
    return output;
}

} // namespace

Reconstruction::Reconstruction(Signal signal, const std::stop_token& stop)
    : signal_(std::make_shared<Signal>(std::move(signal))), advice_(suggestEmbedding(signal_->samples, stop)),
      delay_(advice_.delay), dimension_(advice_.dimension) {
    for (const double sample : signal_->samples)
        extent_.include(sample);
}

void Reconstruction::choose(double delay, double dimension) {
    const auto chosen = [](double wish, std::size_t suggested) {
        return wish >= 0.5 ? static_cast<std::size_t>(std::lround(std::min(wish, 1e9))) : suggested;
    };
    delay_ = chosen(delay, advice_.delay);
    dimension_ = chosen(dimension, advice_.dimension);
}

Point Reconstruction::pointAt(std::span<const double> samples, std::size_t last, std::size_t axes) const {
    if (last < (axes - 1) * delay_)
        return gap;
    Point point{};
    for (std::size_t axis = 0; axis < axes; ++axis)
        point[axis] = samples[last - axis * delay_];
    return std::isnan(point[0] + point[1] + point[2]) ? gap : point;
}

std::string Reconstruction::summary() const {
    std::string text = "τ = " + roundedText(static_cast<double>(delay_) * signal_->spacing);
    if (signal_->spacing != 1)
        text += " (" + std::to_string(delay_) + (delay_ == 1 ? " sample)" : " samples)");
    text += ", dimension " + std::to_string(dimension_);
    for (const std::string& note : {signal_->note, advice_.note})
        text += note.empty() ? "" : "; " + note;
    return text;
}

Output Reconstruction::marks(std::size_t axes) const {
    constexpr std::size_t mostPoints = 10'000;
    const std::vector<double>& samples = signal_->samples;
    if ((axes - 1) * delay_ >= samples.size())
        throw InputError("a delay of " + std::to_string(delay_) + " is too long for " +
                         std::to_string(samples.size()) + " samples");
    // Lines between samples that are far apart would hide the set that they lie on.
    Curve curve{advice_.delay > 2 ? Curve::Style::Thin : Curve::Style::Dots, 0};
    const std::size_t stride = std::max<std::size_t>(1, advice_.delay / 12);
    std::size_t last = (axes - 1) * delay_;
    for (; last < samples.size() && curve.points.size() < mostPoints; last += stride)
        curve.points.push_back(pointAt(samples, last, axes));
    Output output{.curves = {std::move(curve)}, .caption = summary()};
    if (last < samples.size())
        output.caption += "; the first " + std::to_string(last) + " samples";
    const auto [low, high] = std::ranges::minmax(std::span(samples).first(std::min(last, samples.size())));
    for (std::size_t axis = 0; axis < axes; ++axis)
        output.axes.push_back({.label = signal_->name + std::array{"(t)", "(t − τ)", "(t − 2τ)"}[axis],
                               .range = padded({low, high})});
    return output;
}

Table Reconstruction::table() const {
    Table table{.note = summary()};
    for (std::vector<double>& coordinate : delayEmbedding(signal_->samples, delay_, dimension_)) {
        const std::size_t lag = table.columns.size() * delay_;
        table.columns.push_back(
            {signal_->name + (lag == 0 ? "" : "_lag" + std::to_string(lag)), std::move(coordinate)});
    }
    return table;
}

Output Reconstruction::informationMarks() const {
    return evidence(
        advice_.information, 0, 1, advice_.delay,
        {.label = "delay in samples", .range = {0, static_cast<double>(advice_.information.size())}},
        "mutual information (bits)");
}

Output Reconstruction::neighbourMarks() const {
    const auto last = static_cast<double>(std::max<std::size_t>(advice_.falseNeighbours.size(), 4));
    return evidence(advice_.falseNeighbours, 1, 100, advice_.dimension,
                    {.label = "dimension", .range = {0.5, last + 0.5}}, "% false");
}

} // namespace phasescape
