#include "core/models/seeing_model.hpp"

#include "core/imaging/refusals.hpp"
#include "core/models/trial_views.hpp"

namespace phasescape {

SeeingModel::SeeingModel(std::shared_ptr<const Scene> scene, double tick, double end)
    : SteppedModel(std::move(scene), tick, end) {
    if (const auto video = scene_->videos.find("video"); video != scene_->videos.end())
        footage_ = std::make_shared<cortex::Footage>(video->second);
    else if (const auto picture = scene_->pictures.find("picture"); picture != scene_->pictures.end())
        footage_ = std::make_shared<cortex::Footage>(picture->second);
}

std::string SeeingModel::remark(const std::string& name) const {
    if (footage_ && std::ranges::count(drawnOnly_, name) > 0)
        return "for drawn stimuli only";
    return choices_.contains(name) ? choices_.at(name)[chosen(name)] : "";
}

void SeeingModel::requireMotion() const {
    if (hasVideo())
        requireTwoFrames(*scene_->videos.at("video"));
}

cortex::Sheet SeeingModel::frameAt(std::uint64_t tick) const {
    return cortex::luminanceOf(*footage_->frame(frameCountAt(tick)));
}

std::size_t SeeingModel::frameCountAt(std::uint64_t tick) const {
    return static_cast<std::size_t>(std::min(secondsAt(tick) * footage_->framesPerSecond() + 1e-6, 1e15));
}

bool SeeingModel::repeatsAt(std::uint64_t tick) const {
    return hasVideo() && frameCountAt(tick) == frameCountAt(tick - 1);
}

bool SeeingModel::isCutAt(std::uint64_t tick) const {
    return wasRetuned_ ||
           (hasVideo() && footage_->moves() && !repeatsAt(tick) && footage_->indexOf(frameCountAt(tick)) == 0);
}

std::size_t SeeingModel::chosen(const std::string& name) const {
    return picked(name, choices_.at(name).size());
}

Marker SeeingModel::handle(const std::string& name, std::string label, int colour) const {
    return {.shape = label.empty() ? Marker::Shape::Hollow : Marker::Shape::Numbered,
            .at = {value(name + "_x"), value(name + "_y"), 0},
            .colour = colour,
            .label = std::move(label),
            .detail = "drag it",
            .draggable = true,
            .sets = {name + "_x", name + "_y"}};
}

float SeeingModel::under(const std::string& name, const cortex::Sheet& sheet) const {
    return sheet.at(value(name + "_x"), value(name + "_y"));
}

Output SeeingModel::stimulusView(SharedRaster picture) const {
    return pictureView(std::move(picture), footage_ ? footage_->note() : "");
}

Table SeeingModel::fieldTable(const cortex::Sheet& sheet, std::string label) const {
    const Picture drawn{.width = cortex::workingSide, .height = cortex::workingSide};
    return tableOf(
        std::make_shared<Field>(fieldOf(sheet, footage_ ? footage_->source() : drawn, std::move(label))));
}

void SeeingModel::prepareIfDue() {
    if (!isPrepared_)
        prepare();
    isPrepared_ = true;
}

void SeeingModel::present() {
    shown_.clear();
    wasRetuned_ = false;
    prepare();
    isPrepared_ = true;
    begin();
}

bool SeeingModel::step() {
    shown_.clear();
    prepareIfDue();
    const bool goesOn = proceed(ticks() + 1);
    wasRetuned_ = false;
    return goesOn;
}

Output SeeingModel::draw(const std::string& layer, const Query& /*query*/) {
    prepareIfDue();
    return shown_.of(layer, [&] { return show(layer); });
}

Table SeeingModel::tabulate(const std::string& name) const {
    Table table = list(name);
    if (const std::string note = footage_ ? footage_->note() : ""; !note.empty())
        table.note = table.note.empty() ? note : note + "; " + table.note;
    return table;
}

void SeeingModel::retune(const std::string& name) {
    shown_.clear();
    isPrepared_ = false;
    wasRetuned_ = true;
    if (std::ranges::count(live_, name) == 0)
        renew();
}

void SeeingModel::keepRun(State& state) {
    shown_.clear();
    state("retuned", wasRetuned_);
    keepCells(state);
}

void RelaxingModel::glanceAt(std::uint64_t tick) {
    const cortex::Sheet luminance = footage_ ? frameAt(tick) : drawn();
    stimulus_ = cortex::pictureOf(luminance);
    see(luminance);
}

void RelaxingModel::begin() {
    glanceAt(0);
    rest();
}

bool RelaxingModel::proceed(std::uint64_t tick) {
    if (follows() && tick % ticksPerGlance_ == 0)
        glanceAt(tick);
    relax(tick);
    return follows() || isUnfinished() || secondsAt(tick + 1) < description_.end + 1e-6;
}

void RelaxingModel::keepCells(State& state) {
    if (state.isRestoring() && follows())
        glanceAt(ticks() - ticks() % ticksPerGlance_);
    keepActivity(state);
}

} // namespace phasescape
