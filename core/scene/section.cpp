#include "core/scene/section.hpp"

#include "core/base/text.hpp"
#include "core/scene/standard_views.hpp"

namespace phasescape {
namespace {

std::string textIn(const toml::node& node) {
    if (!node.is_string())
        failAt(node.source(), "expected text in quotes");
    return node.as_string()->get();
}

double numberOf(const toml::node& node, Interval allowed) {
    const std::optional<double> number = node.is_number() ? node.value<double>() : std::nullopt;
    if (!number || !std::isfinite(*number))
        failAt(node.source(), "expected a number");
    if (!allowed.contains(*number))
        failAt(node.source(),
               "expected a number from " + roundedText(allowed.from, 9) + " to " + roundedText(allowed.to, 9));
    return *number;
}

Interval intervalOf(const toml::node& node) {
    const toml::array* ends = node.as_array();
    if (ends == nullptr || ends->size() != 2)
        failAt(node.source(), "expected a range such as [0, 1]");

    const Interval range{numberOf((*ends)[0], coordinates), numberOf((*ends)[1], coordinates)};
    if (range.length() <= 0)
        failAt(node.source(), "a range must run from low to high");
    return range;
}

Source sourceOf(const toml::node& node) {
    const toml::source_region& place = node.source();
    Source source{node.is_number() ? exactText(numberOf(node, Interval::all())) : textIn(node), *place.path};
    // Counted back from the closing quotes, because TOML drops a line break after the opening ones.
    source.firstLine =
        std::max(static_cast<int>(place.begin.line),
                 static_cast<int>(place.end.line) - static_cast<int>(std::ranges::count(source.text, '\n')));
    if (place.begin.line == place.end.line)
        source.text.insert(0, place.begin.column, ' ');
    return source;
}

template <class Convert>
auto listOf(const toml::node* node, const Convert& convert) {
    std::vector<decltype(convert(*node))> items;
    if (node == nullptr)
        return items;
    if (!node->is_array())
        failAt(node->source(), "expected a list in square brackets");
    for (const toml::node& item : *node->as_array())
        items.push_back(convert(item));
    return items;
}

} // namespace

void failAt(const toml::source_region& place, const std::string& message) {
    failAt(*place.path,
           {.line = static_cast<int>(place.begin.line), .column = static_cast<int>(place.begin.column)},
           message);
}

Section::Section(const toml::node& node, const std::vector<std::string>& keys) : table_(node.as_table()) {
    if (table_ == nullptr)
        failAt(node.source(), "expected a table");
    for (const auto& [key, value] : *table_)
        if (!keys.empty() && std::ranges::count(keys, key.str()) == 0)
            failAt(key.source(), unknownName("key", key.str(), keys));
}

std::vector<std::string> Section::keys() const {
    std::vector<std::string> names;
    for (const auto& [key, value] : *table_)
        names.emplace_back(key.str());
    return names;
}

std::string Section::text(std::string_view key) const {
    return textIn(required(key));
}

std::optional<double> Section::number(std::string_view key, Interval allowed) const {
    return has(key) ? std::optional(numberOf(required(key), allowed)) : std::nullopt;
}

bool Section::flag(std::string_view key) const {
    if (has(key) && !required(key).is_boolean())
        fail(key, "expected true or false");
    return (*table_)[key].value_or(false);
}

std::optional<Interval> Section::interval(std::string_view key) const {
    return has(key) ? std::optional(intervalOf(required(key))) : std::nullopt;
}

std::optional<Source> Section::source(std::string_view key) const {
    return has(key) ? std::optional(sourceOf(required(key))) : std::nullopt;
}

std::vector<std::string> Section::texts(std::string_view key) const {
    return listOf(table_->get(key), textIn);
}

std::vector<double> Section::numbers(std::string_view key, Interval allowed) const {
    return listOf(table_->get(key), [allowed](const toml::node& node) { return numberOf(node, allowed); });
}

std::vector<Source> Section::sources(std::string_view key) const {
    return listOf(table_->get(key), sourceOf);
}

std::vector<std::optional<Interval>> Section::intervals(std::string_view key) const {
    return listOf(table_->get(key), [](const toml::node& node) {
        return node.is_array() && node.as_array()->empty() ? std::nullopt : std::optional(intervalOf(node));
    });
}

std::vector<Section> Section::sections(std::string_view key, const std::vector<std::string>& keys) const {
    return listOf(table_->get(key), [&keys](const toml::node& node) { return Section(node, keys); });
}

void Section::fail(std::string_view key, const std::string& message) const {
    failAt(has(key) ? table_->get(key)->source() : table_->source(), message);
}

const toml::node& Section::required(std::string_view key) const {
    if (!has(key))
        fail(key, inQuotes(key) + " is missing");
    return *table_->get(key);
}

} // namespace phasescape
