#include "core/models/written_files.hpp"

#include "core/base/error.hpp"
#include "core/base/sheet.hpp"
#include "core/base/text.hpp"
#include "core/signals/csv_records.hpp"

#include <map>

namespace phasescape {
namespace {

constexpr char oneColumn = '\n';

bool breaksWords(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n' || letter == ',' ||
           letter == ';';
}

/// Enough to tell what form a file has.
std::string_view beginningOf(std::string_view file) {
    return file.substr(0, 4000);
}

/// The one that splits the most lines, if it splits so many.
std::optional<char> separatorIn(std::string_view file, std::ptrdiff_t fewestLines) {
    std::optional<char> best;
    for (const char separator : {';', '\t', ','}) {
        const std::ptrdiff_t split =
            std::ranges::count_if(csvRecords(beginningOf(file), separator),
                                  [](const CsvRecord& row) { return row.cells.size() > 1; });
        if (split >= fewestLines) {
            best = separator;
            fewestLines = split + 1;
        }
    }
    return best;
}

/// Without the apostrophe that keeps a spreadsheet from taking it for a formula. A # can be a symbol.
std::string cellIn(const CsvRecord& row, std::size_t column) {
    std::string_view cell = column < row.cells.size() ? row.cells[column] : "";
    if (cell.starts_with('\'') && cell.find_first_of("=+-@") == 1)
        cell.remove_prefix(1);
    return (row.isComment && column == 0 ? "#" : "") + std::string(cell);
}

bool isTypedTable(std::string_view file) {
    const Sheet sheet = sheetOf(file);
    const auto isLikeHeading = [&sheet](const auto& row) { return row.size() == sheet[0].size(); };
    return sheet.empty() || (file.substr(0, file.find('\n')).find_first_of(",\"") == std::string_view::npos &&
                             sheet[0].size() > 1 && std::ranges::all_of(sheet, isLikeHeading));
}

std::string tableText(const std::string& file) {
    if (file.size() > 200'000 || isTypedTable(file))
        return file;
    const std::optional<char> separator = separatorIn(file, 2);
    std::vector<CsvRecord> rows = csvRecords(file, separator.value_or(' '));
    while (!rows.empty() && rows.back().cells.size() == 1)
        rows.pop_back();
    rows.erase(rows.begin(), std::ranges::find_if(rows, [&rows](const CsvRecord& row) {
                   return std::ssize(row.cells) - std::ranges::count(row.cells, "") > 1 &&
                          (!row.isComment || row.cells.size() == rows.back().cells.size());
               }));
    if (rows.size() < 2)
        return file;
    std::map<std::size_t, bool> isFilled;
    for (const CsvRecord& row : rows)
        for (std::size_t column = 0; column < row.cells.size(); ++column)
            isFilled[column] |= !row.cells[column].empty();
    Sheet sheet;
    for (const CsvRecord& row : rows) {
        std::vector<std::string>& cells = sheet.emplace_back();
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            std::string cell = cellIn(row, column);
            std::ranges::replace(cell, ',', '.'); // A decimal mark here, but a separator in a field.
            std::erase_if(cell, breaksWords);
            if (isFilled[column])
                cells.push_back(cell.empty() ? emptyCell : cell);
        }
    }
    return textOf(sheet);
}

/// Symbols recur, unlike times, and differ, unlike the name of a subject. Nothing if two columns could be
/// meant.
std::optional<std::size_t> columnOfSymbols(std::string_view file, char separator) {
    std::vector<std::map<std::string, int>> counts;
    for (const CsvRecord& row : csvRecords(beginningOf(file), separator)) {
        counts.resize(std::max(counts.size(), row.cells.size()));
        for (std::size_t column = 0; column < row.cells.size(); ++column)
            if (const std::string cell = cellIn(row, column); !cell.empty())
                ++counts[column][cell];
    }
    std::vector<std::ptrdiff_t> merits;
    for (const std::map<std::string, int>& column : counts) {
        const std::ptrdiff_t recurring =
            std::ranges::count_if(column, [](const auto& value) { return value.second > 1; });
        merits.push_back(column.empty() ? -1 : std::min<std::ptrdiff_t>(recurring, 2));
    }
    const auto best = std::ranges::max_element(merits);
    return std::ranges::count(merits, *best) == 1 ? std::optional<std::size_t>(best - merits.begin())
                                                  : std::nullopt;
}

std::string columnText(const std::string& file) {
    const std::vector<std::string_view> first = piecesOf(beginningOf(file), "\r\n");
    constexpr std::ptrdiff_t mostLines = 2'100'000; // More than any model takes.
    if (first.size() < 4 ||
        std::max(std::ranges::count(file, '\n'), std::ranges::count(file, '\r')) > mostLines)
        return file;
    const std::optional<char> separator = separatorIn(file, std::ssize(first) / 2 + 1);
    const std::optional<std::size_t> column = separator ? columnOfSymbols(file, *separator) : 0;
    const auto wordIn = [&](std::string_view line) {
        if (!separator && line.find_first_of("\"' \t") == std::string_view::npos)
            return std::string(line);
        const std::vector<CsvRecord> row = csvRecords(line, separator.value_or(oneColumn));
        return row.empty() ? std::string() : cellIn(row[0], column.value_or(0));
    };
    const auto holdsPhrase = [&](std::string_view line) {
        return std::ranges::any_of(wordIn(line), breaksWords);
    };
    if (!column || (!separator && 2 * std::ranges::count_if(first, holdsPhrase) >= std::ssize(first)))
        return file;

    std::vector<std::string> words;
    for (const std::string_view line : piecesOf(file, "\r\n"))
        if (std::string word = wordIn(line); !word.empty())
            words.push_back(std::move(word));
    const auto isNote = [&words](const std::string& word) {
        return (std::ranges::any_of(word, breaksWords) || word.starts_with("sep=") ||
                word.starts_with("```")) &&
               std::ranges::count(words, word) == 1;
    };
    constexpr int mostNotes = 20;
    for (int notes = 0; notes < mostNotes && !words.empty() && isNote(words.front()); ++notes)
        words.erase(words.begin());
    for (int notes = 0; notes < mostNotes && !words.empty() && isNote(words.back()); ++notes)
        words.pop_back();
    for (std::string& word : words)
        std::ranges::replace_if(word, breaksWords, '_');
    return joined(words, "\n") + '\n';
}

} // namespace

std::string textForField(const std::string& file, TextField::Kind kind) {
    try {
        return kind == TextField::Kind::Table  ? tableText(file)
               : kind == TextField::Kind::Line ? columnText(file)
                                               : file;
    } catch (const InputError&) { // A line is too long for a row.
        return file;
    }
}

} // namespace phasescape
