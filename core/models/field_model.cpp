#include "core/models/field_model.hpp"

#include "core/base/text.hpp"
#include "core/imaging/masks.hpp"
#include "core/recognition/stimulus.hpp"

namespace phasescape {

std::vector<std::size_t> FieldModel::Stroke::cells(int width, int height) const {
    return cellsUnder({.from = from, .to = to, .radius = radius}, width, height);
}

FieldModel::FieldModel(std::shared_ptr<const Scene> scene, double tick, double end)
    : SteppedModel(std::move(scene), tick, end) {
    description_.buttons = {{"again", "Another start"}, {"clear", "Clear"}};
}

void FieldModel::act(const Action& action) {
    std::vector<Kept> strokes;
    if (const auto* brush = std::get_if<action::Paint>(&action)) {
        const std::optional<std::size_t> view = findNamed(scene_->views, brush->view);
        const bool isOnLine =
            view ? std::ranges::count(scene_->views[*view].layers, "line") > 0 : brush->view == "line";
        strokes.push_back({brush->from[0], brush->from[1], brush->to[0], brush->to[1], brush->radius,
                           brush->erase ? 1.0 : 0.0, isOnLine ? 1.0 : 0.0});
    } else if (const auto* press = std::get_if<action::Press>(&action)) {
        if (press->button == "clear") {
            catchUp();
            strokes = {{0.5, 0.5, 0.5, 0.5, 1, 1, 0}, {0.5, 0.5, 0.5, 0.5, 1, 1, 1}};
        }
        if (press->button == "again" || (press->button == "clear" && ticks() == 0))
            drawing_.clear();
    }
    if (strokes.empty())
        return SteppedModel::act(action);
    catchUp();
    for (const Kept& stroke : strokes) {
        apply(stroke);
        if (ticks() == 0)
            drawing_.push_back(stroke);
    }
    record(static_cast<double>(ticks()) * description_.tick, true);
}

void FieldModel::apply(const Kept& stroke) {
    paint({{stroke[0], stroke[1], 0}, {stroke[2], stroke[3], 0}, stroke[4], stroke[5] != 0, stroke[6] != 0});
}

void FieldModel::present() {
    begin();
    for (const Kept& stroke : drawing_)
        apply(stroke);
    record(0, false);
}

bool FieldModel::step() {
    evolve();
    record(static_cast<double>(ticks() + 1) * description_.tick, false);
    return true;
}

void FieldModel::keepRun(State& state) {
    state.growing("drawing", drawing_);
    keepField(state);
}

std::vector<float> FieldModel::startingPicture(int width, int height) const {
    const auto found = scene_->pictures.find("start");
    if (found == scene_->pictures.end())
        return {};
    const SharedRaster grey = stimulus::grey(*found->second.pixels, width, height);
    double sum = 0;
    double squares = 0;
    for (const double level : grey->bytes) {
        sum += level;
        squares += level * level;
    }
    const double mean = sum / static_cast<double>(grey->bytes.size());
    const double deviation =
        std::sqrt(std::max(squares / static_cast<double>(grey->bytes.size()) - mean * mean, 1e-6));
    std::vector<float> values;
    for (const double level : grey->bytes)
        values.push_back(static_cast<float>((level - mean) / deviation));
    return values;
}

Output FieldModel::paintable(Output output) {
    output.paintable = true;
    return output;
}

Table FieldModel::cellTable(std::vector<float> values, int width, double spacing, std::string label) {
    const int height = static_cast<int>(values.size()) / width;
    return tableOf(std::make_shared<Field>(Field{.label = std::move(label),
                                                 .width = width,
                                                 .height = height,
                                                 .x = {-spacing / 2, (width - 0.5) * spacing},
                                                 .y = {-spacing / 2, (height - 0.5) * spacing},
                                                 .values = std::move(values)}));
}

} // namespace phasescape
