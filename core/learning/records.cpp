#include "core/learning/records.hpp"

#include "core/base/error.hpp"
#include "core/base/interval.hpp"
#include "core/base/sheet.hpp"
#include "core/base/text.hpp"
#include "core/signals/csv.hpp"
#include "core/signals/numeral.hpp"

#include <unordered_map>

namespace phasescape::learning {
namespace {

using Codes = std::unordered_map<std::string, std::size_t>;

template <class Read>
auto naming(const std::string& file, const Read& read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError(file + ": " + error.what());
    }
}

/// A spreadsheet pads a title with separators, which would pass for a row. Such lines are left blank.
std::string withoutTitles(std::string_view text) {
    constexpr std::string_view separators = ",;\t";
    std::string kept(text);
    const std::vector<std::string_view> lines = piecesOf(text.substr(0, 4000), "\r\n");
    const auto firstRow = std::ranges::find_if(
        lines, [&](std::string_view line) { return piecesOf(line, separators).size() > 1; });
    for (auto line = lines.begin(); line != firstRow && firstRow != lines.end(); ++line)
        if (separators.find(line->back()) != std::string_view::npos)
            kept.replace(line->data() - text.data(), line->size(), line->size(), ' ');
    return kept;
}

CsvTable tableIn(const std::string& text, const std::string& file, std::optional<bool> hasHeader) {
    return naming(file, [&] {
        CsvTable table = CsvTable::ofRecords(text, hasHeader);
        if (table.rows() > Records::mostRows || table.names().size() > Records::mostFeatures + 1)
            throw InputError("there are " + std::to_string(table.rows()) + " rows of " +
                             std::to_string(table.names().size()) +
                             " columns, and at most 20,000 rows of 401 can be learned");
        return table;
    });
}

/// Among words, "none" and "-" are values like any other. 1 and 1.0 are one value.
void addWord(Records::Column& column, Codes& codes, std::string word) {
    if (isMissingValue(word) && word != "-" && lowerCase(word) != "none")
        word.clear();
    const bool isWhole = word.ends_with(".0") && parseNumber(word);
    const auto [entry, isNew] =
        codes.try_emplace(isWhole ? word.substr(0, word.size() - 2) : word, column.values.size());
    if (isNew)
        column.values.push_back(std::move(word));
    column.codes.push_back(entry->second);
}

/// A few numbers beside a word, as in 2, 3, 4 and "more", are categories. Among many, a word is a slip.
bool holdsMeasures(const CsvTable& table, std::size_t place, const Records::Column& column) {
    const auto isNumeral = [](const std::string& cell) {
        return isMissingValue(cell) || Numeral(cell).isNumber();
    };
    return std::ranges::binary_search(table.numericColumns(), place) &&
           (column.values.size() > 12 || std::ranges::all_of(column.values, isNumeral));
}

/// Where the test table has a column of the training table.
std::optional<std::size_t> placeIn(const CsvTable& test, const CsvTable& train, std::size_t column) {
    if (!train.hasHeader() || test.names() == train.names())
        return column;
    const auto found = std::ranges::find(test.names(), train.names()[column]);
    return found == test.names().end() ? std::nullopt
                                       : std::optional<std::size_t>(found - test.names().begin());
}

void addTestNumbers(Records::Column& column, const CsvTable& test, std::optional<std::size_t> place) {
    bool isFilled = false;
    for (std::size_t row = 0; place && row < test.rows(); ++row)
        isFilled = isFilled || !isMissingValue(test.text(row, *place));
    const std::vector<double> numbers =
        place && isFilled ? test.numbers(*place) : std::vector(test.rows(), std::nan(""));
    column.numbers.insert(column.numbers.end(), numbers.begin(), numbers.end());
}

bool countsRows(const Records::Column& column, std::size_t rows) {
    if (column.numbers.empty() || rows < 20)
        return false;
    for (std::size_t row = 1; row < rows; ++row)
        if (column.numbers[row] != column.numbers[row - 1] + 1)
            return false;
    return true;
}

/// Writes the features of one column into rows that are `width` apart. Returns how many cells it lacks.
std::size_t code(const Records::Column& column, std::size_t trainRows, float* features, std::size_t width) {
    Interval range = Interval::none();
    for (std::size_t row = 0; row < trainRows && !column.numbers.empty(); ++row)
        range.include(column.numbers[row] / 2); // Halved, so that the length of any range is finite.
    std::size_t missing = 0;
    for (std::size_t row = 0; row < column.codes.size(); ++row, features += width) {
        if (column.numbers.empty()) {
            missing += column.values[column.codes[row]].empty() ? 1 : 0;
            if (column.codes[row] < column.trainedValues)
                features[column.codes[row]] = 1;
        } else if (std::isnan(column.numbers[row])) {
            ++missing;
            *features = std::numeric_limits<float>::quiet_NaN();
        } else if (range.length() > 0) {
            *features = static_cast<float>(range.fractionOf(range.clamp(column.numbers[row] / 2)));
        }
    }
    return missing;
}

std::string counted(std::size_t count, const std::string& one, const std::string& several) {
    return std::to_string(count) + " " + (count == 1 ? one : several);
}

} // namespace

Records::Records(const NamedText& train, const std::optional<NamedText>& test)
    : trainFile_(train.file), testFile_(test ? test->file : "") {
    const std::string trainText = withoutTitles(train.text);
    const std::string testText = test ? withoutTitles(test->text) : "";
    const CsvTable first = tableIn(trainText, trainFile_, {});
    const std::optional<CsvTable> second =
        test ? std::optional(tableIn(testText, testFile_, first.hasHeader())) : std::nullopt;
    if (second && !first.hasHeader() && second->names().size() != first.names().size())
        throw InputError(testFile_ + ": there are " + std::to_string(second->names().size()) +
                         " columns where " + trainFile_ + " has " + std::to_string(first.names().size()) +
                         ": give both files a header, or the same columns");
    trainRows_ = first.rows();
    for (std::size_t row = 0; row < trainRows_; ++row)
        lines_.push_back(first.line(row));
    for (std::size_t row = 0; second && row < second->rows(); ++row)
        lines_.push_back(second->line(row));

    for (std::size_t place = 0; place < first.names().size(); ++place) {
        Column& column = columns_.emplace_back(Column{first.names()[place]});
        Codes codes;
        for (std::size_t row = 0; row < trainRows_; ++row)
            addWord(column, codes, first.text(row, place));
        column.trainedValues = column.values.size();
        if (holdsMeasures(first, place, column))
            column.numbers = naming(trainFile_, [&] { return first.numbers(place); });
        if (!second)
            continue;
        const std::optional<std::size_t> other = placeIn(*second, first, place);
        column.isTested = other.has_value();
        for (std::size_t row = 0; row < second->rows(); ++row)
            addWord(column, codes, other ? second->text(row, *other) : "");
        if (!column.numbers.empty())
            naming(testFile_, [&] { addTestNumbers(column, *second, other); });
    }
}

bool Records::canLabel(std::size_t column) const {
    return columns_[column].trainedValues >= 2 && columns_[column].trainedValues <= mostValues;
}

std::optional<std::size_t> Records::likelyLabel() const {
    for (const char* usual : {"label", "class", "target", "category"})
        if (const std::optional<std::size_t> column = findNamed(columns_, usual); column && canLabel(*column))
            return column;
    if (canLabel(0) && columns_.front().trainedValues < columns_.back().trainedValues &&
        (columns_.front().numbers.empty() || !columns_.back().numbers.empty()))
        return 0;
    for (std::size_t column = columns_.size(); column-- > 0;)
        if (canLabel(column))
            return column;
    return std::nullopt;
}

std::vector<const Records::Column*> Records::featureColumns(std::optional<std::size_t> label,
                                                            Task& task) const {
    std::vector<const Column*> used;
    for (std::size_t place = 0; place < columns_.size(); ++place) {
        const Column& column = columns_[place];
        if (place == label || column.trainedValues < 2)
            continue;
        if (countsRows(column, trainRows_) || (column.numbers.empty() && column.trainedValues > mostValues)) {
            task.notes.push_back(inQuotes(column.name) + " is left out, as it " +
                                 (column.numbers.empty() ? "has over 64 different words" : "numbers the rows"));
            continue;
        }
        if (!column.isTested)
            throw InputError(testFile_ + ": there is no column " + inQuotes(column.name) + ", which " +
                             trainFile_ + " has");
        used.push_back(&column);
        task.isMeasure.insert(task.isMeasure.end(), column.numbers.empty() ? column.trainedValues : 1,
                              !column.numbers.empty());
    }
    if (used.empty())
        throw InputError(trainFile_ +
                         ": apart from the label, no column has values that differ and can be learned from");
    if (task.isMeasure.size() > mostFeatures)
        throw InputError(trainFile_ + ": the columns make " + std::to_string(task.isMeasure.size()) +
                         " features, one for each number or word, and at most 400 can be learned");
    return used;
}

Task Records::task(std::optional<std::size_t> label) const {
    if (label && !canLabel(*label))
        throw InputError(trainFile_ + ": " + inQuotes(name(*label)) + " has " +
                         counted(columns_[*label].trainedValues, "value", "different values") +
                         ", and a label needs 2 to 64: set 'label' to the number of another column");
    Task task;
    const std::vector<const Column*> used = featureColumns(label, task);
    const std::size_t width = task.train.width = task.test.width = task.isMeasure.size();
    task.form = task.isMeasure == std::vector{true, true} ? Task::Form::Plane : Task::Form::Table;
    if (task.form == Task::Form::Plane)
        task.axes = inQuotes(used[0]->name) + " across, " + inQuotes(used[1]->name) + " up";

    std::vector<float> values(lines_.size() * width);
    std::size_t missing = 0;
    for (std::size_t offset = 0; const Column* column : used) {
        missing += code(*column, trainRows_, &values[offset], width);
        offset += column->numbers.empty() ? column->trainedValues : 1;
    }
    std::vector<int> classes;
    for (const std::string& value : label ? columns_[*label].values : std::vector<std::string>()) {
        classes.push_back(value.empty() ? noLabel : static_cast<int>(task.classes.size()));
        if (!value.empty())
            task.classes.push_back(value);
    }
    if (task.classes.size() > 2 * mostValues)
        throw InputError(testFile_ + ": there are over 64 labels that " + trainFile_ + " lacks");

    std::size_t unusable = 0;
    task.train.values.reserve(trainRows_ * width);
    for (std::size_t row = 0; row < lines_.size(); ++row) {
        const Features features = Features(values).subspan(row * width, width);
        const int own = label ? classes[columns_[*label].codes[row]] : noLabel;
        const bool isEmpty = std::ranges::all_of(features, [](float value) { return std::isnan(value); });
        if (row < trainRows_ && (isEmpty || (label && own == noLabel)))
            ++unusable;
        else
            (row < trainRows_ ? task.train : task.test)
                .add(features, own, "line " + std::to_string(lines_[row]));
    }
    if (task.train.size() == 0)
        throw InputError(trainFile_ + ": no row has both a label and a feature");
    task.noteContradictions();
    if (unusable > 0)
        task.notes.push_back(counted(unusable, "row is", "rows are") +
                             " left out, with no label or no features");
    if (missing > 0)
        task.notes.push_back(counted(missing, "cell is", "cells are") + " missing");
    return task;
}

} // namespace phasescape::learning
