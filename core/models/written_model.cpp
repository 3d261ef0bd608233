#include "core/models/written_model.hpp"

#include "core/base/text.hpp"
#include "core/models/written_files.hpp"

namespace phasescape {
namespace {

/// A longer text is used but not shown, since the description is copied for every frame.
constexpr std::size_t longestOnShow = 20'000;

} // namespace

void WrittenModel::open(std::vector<TextField> fields) {
    description_.fields = std::move(fields);
    Scene::Fields texts;
    Scene::Fields fileNames;
    for (const TextField& field : description_.fields) {
        hints_.push_back(field.hint);
        const auto written = scene_->written.find(field.name);
        const auto files = scene_->tables.find(field.name);
        const bool hasFile = files != scene_->tables.end() && !files->second.empty();
        if (written != scene_->written.end() && !(hasFile && written->second.empty())) {
            texts[field.name] = written->second;
        } else if (hasFile) {
            texts[field.name] = textForField(files->second.back().text, field.kind);
            fileNames[field.name] = files->second.back().file;
            // The model would fall back on text of its own, as if that were the file's.
            if (!scene_->data && texts[field.name].find_first_not_of(" \t\r\n") == std::string::npos)
                throw InputError(fileNames[field.name] + ": the file is empty");
        } else {
            texts[field.name] = scene_->fields.contains(field.name) ? scene_->fields.at(field.name) : "";
        }
    }
    readOrExplain(std::move(texts), fileNames);
}

void WrittenModel::readOrExplain(Scene::Fields texts, const Scene::Fields& fileNames) {
    Reading reading(texts);
    try {
        read(reading);
    } catch (const InputError& error) {
        const auto file = fileNames.find(reading.latest);
        throw InputError((file != fileNames.end() ? file->second : "the field " + inQuotes(reading.latest)) +
                         ": " + error.what());
    }
    written_ = inUse_ = std::make_shared<Scene::Fields>(std::move(texts));
    for (TextField& field : description_.fields)
        field.fault.clear();
    showFields();
}

void WrittenModel::write(const Scene::Fields& changes) {
    Scene::Fields texts = *written_;
    for (const auto& [name, text] : changes) {
        if (!texts.contains(name))
            throw InputError(unknownName("field", name, namesOf(description_.fields)));
        texts[name] = text;
    }
    written_ = std::make_shared<Scene::Fields>(texts);
    Scene::Fields faults;
    for (;;) {
        Reading reading(texts);
        try {
            read(reading);
        } catch (const InputError& error) {
            const bool isFirst = faults.try_emplace(reading.latest, error.what()).second;
            std::string& text = texts.at(reading.latest);
            if (!isFirst && text.empty())
                break;
            text = isFirst && text != textIn(reading.latest) ? textIn(reading.latest) : "";
            continue;
        }
        if (texts != *inUse_ || faults.empty())
            renew();
        inUse_ = std::make_shared<Scene::Fields>(std::move(texts));
        break;
    }
    for (TextField& field : description_.fields)
        field.fault = faults[field.name];
    showFields();
}

void WrittenModel::showFields() {
    for (std::size_t i = 0; i < hints_.size(); ++i) {
        TextField& field = description_.fields[i];
        const std::string& text = written_->at(field.name);
        const bool isLong = text.size() > longestOnShow;
        field.text = isLong ? "" : text;
        field.inUse = textIn(field.name).size() > longestOnShow ? "" : textIn(field.name);
        field.hint = isLong ? "Too long to show. Type to replace it" : hints_[i];
    }
}

void WrittenModel::act(const Action& action) {
    if (const auto* writing = std::get_if<action::Write>(&action))
        write({{writing->field, writing->text}});
    SteppedModel::act(action);
}

void WrittenModel::keep(State& state) {
    Scene::Fields texts = *inUse_;
    Scene::Fields drafts; // What has been written but is not in use, because of a fault.
    for (auto& [name, text] : texts) {
        std::optional<std::string> draft;
        if (written_->at(name) != text)
            draft = written_->at(name);
        state("fields." + name, text);
        state("drafts." + name, draft);
        if (draft)
            drafts[name] = *draft;
    }
    if (state.isRestoring())
        readOrExplain(std::move(texts), {});
    if (state.isRestoring() && !drafts.empty())
        write(drafts);
    SteppedModel::keep(state);
}

} // namespace phasescape
