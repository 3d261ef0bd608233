#include "core/switching/reports.hpp"

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/signals/numeral.hpp"

#include <map>

namespace phasescape {
namespace {

using Words = std::initializer_list<std::string_view>;

/// A mean stay longer than this many seconds is far more likely one in milliseconds.
constexpr double longestMean = 200;

template <class Work>
auto inFile(const std::string& name, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError(name + ": " + error.what());
    }
}

/// Whether any run of letters in a column's name is one of the words.
bool mentions(const std::string& name, Words words) {
    std::string spaced = " " + lowerCase(name) + " ";
    std::ranges::replace_if(
        spaced, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
    return std::ranges::any_of(words, [&](std::string_view word) {
        return spaced.find(" " + std::string(word) + " ") != std::string::npos;
    });
}

bool isUnclear(const std::string& state) {
    return isMissingValue(state) ||
           mentions(state, {"mixed", "mix", "unclear", "transition", "neither", "both"});
}

/// The first column that mentions the first of the words that any does, other than `taken`.
std::size_t columnNamed(const std::vector<std::string>& names, Words words, std::size_t taken = 0) {
    for (const std::string_view word : words)
        for (std::size_t column = 1; column <= names.size(); ++column)
            if (column != taken && mentions(names[column - 1], {word}))
                return column;
    return 0;
}

/// The rows of one observer.
struct Sheet {
    std::string name;
    std::map<std::string, std::size_t> blockNumbers;
    std::vector<std::vector<std::size_t>> blocks;
};

/// Numbers the two clear states: as the readings are, or else in the order of the alphabet.
std::map<std::string, std::size_t> perceptsOf(const Sheet& sheet, const std::vector<std::string>& states,
                                              const std::vector<std::string>& readings) {
    std::map<std::string, std::size_t> percepts;
    for (const std::vector<std::size_t>& rows : sheet.blocks)
        for (const std::size_t row : rows)
            percepts.try_emplace(states[row]);
    std::erase_if(percepts, [](const auto& entry) { return isUnclear(entry.first); });
    std::vector<std::string> names;
    for (auto& [name, number] : percepts) {
        number = names.size();
        names.push_back(inQuotes(name));
        if (names.size() > 2)
            throw InputError(inQuotes(sheet.name) + " reports more than two states, among them " +
                             joined(names) + ": call the one that is neither reading 'mixed'");
    }
    if (readings.size() == 2 && !percepts.empty() && percepts.begin()->first == lowerCase(readings[1]))
        for (auto& [name, number] : percepts)
            number = 1 - number;
    return percepts;
}

} // namespace

ReportFile::ReportFile(std::string name, std::string_view text)
    : name_(std::move(name)), table_(inFile(name_, [text] { return CsvTable(text); })) {}

ReportColumns ReportFile::resolve(ReportColumns choice) const {
    const std::vector<std::string>& names = table_.names();
    const auto settle = [&](std::size_t& column, Words words) {
        if (column > names.size())
            throw InputError(name_ + ": there is no column " + std::to_string(column));
        if (column == 0)
            column = columnNamed(names, words, choice.duration);
    };
    settle(choice.duration, {"duration", "durations", "dur", "dominance"});
    settle(choice.state, {"state", "percept", "reading", "response", "key"});
    settle(choice.observer, {"observer", "subject", "participant"});
    settle(choice.block, {"block", "run"});
    std::vector<std::size_t> spare = table_.numericColumns();
    std::erase_if(spare, [&](std::size_t place) {
        return place + 1 == choice.state || place + 1 == choice.observer || place + 1 == choice.block;
    });
    if (choice.duration == 0 && spare.size() == 1)
        choice.duration = spare[0] + 1;
    return choice;
}

std::vector<double> ReportFile::secondsIn(std::size_t column) const {
    const std::string& name = table_.names()[column];
    const double perSecond = mentions(name, {"ms", "msec", "milliseconds"}) ? 1000 : 1;
    std::vector<double> seconds = table_.numbers(column);
    double sum = 0;
    double count = 0;
    for (std::size_t row = 0; row < seconds.size(); ++row) {
        if (seconds[row] < 0)
            throw InputError("line " + std::to_string(table_.line(row)) + ": the duration " +
                             inQuotes(table_.text(row, column)) + " is negative");
        seconds[row] /= perSecond;
        sum += seconds[row] > 0 ? seconds[row] : 0;
        count += seconds[row] > 0 ? 1 : 0;
    }
    if (count >= 10 && std::ranges::is_sorted(seconds) && seconds.front() < seconds.back())
        throw InputError("the column " + inQuotes(name) +
                         " only ever rises, as a clock does: it must hold how long each report lasted");
    if (sum > longestMean * count)
        throw InputError("the column " + inQuotes(name) + " has a mean of " + roundedText(sum / count) +
                         " s: if it holds milliseconds, name it duration_ms");
    return seconds;
}

std::vector<Reports> ReportFile::read(ReportColumns columns, const std::vector<std::string>& readings) const {
    if (columns.duration == 0)
        throw InputError("no column is named duration: choose one with duration_column");
    const std::vector<double> seconds = secondsIn(columns.duration - 1);
    const std::size_t display = columnNamed(table_.names(), {"display"});
    const auto cell = [this](std::size_t row, std::size_t column) {
        return column > 0 ? table_.text(row, column - 1) : std::string();
    };

    std::vector<Sheet> sheets;
    std::map<std::string, std::size_t> sheetNumbers;
    std::vector<std::string> states;
    std::string who = name_.substr(0, name_.rfind('.'));
    std::string shown;
    std::string part;
    for (std::size_t row = 0; row < table_.rows(); ++row) {
        // People write a label once, and leave the cells below it empty.
        for (const auto& [label, column] :
             {std::pair{&who, columns.observer}, {&shown, display}, {&part, columns.block}})
            if (std::string text = cell(row, column); !text.empty())
                *label = std::move(text);
        const std::string name = shown.empty() || display == columns.observer ? who : who + ", " + shown;
        const auto [known, isNew] = sheetNumbers.try_emplace(lowerCase(name), sheets.size());
        Sheet& sheet = isNew ? sheets.emplace_back(Sheet{name}) : sheets[known->second];
        const std::size_t block = sheet.blockNumbers.try_emplace(part, sheet.blocks.size()).first->second;
        sheet.blocks.resize(sheet.blockNumbers.size());
        states.push_back(columns.state > 0 ? lowerCase(cell(row, columns.state))
                                           : std::to_string(sheet.blocks[block].size() % 2));
        sheet.blocks[block].push_back(row);
    }

    std::vector<Reports> observers;
    for (const Sheet& sheet : sheets) {
        const std::map<std::string, std::size_t> percepts = perceptsOf(sheet, states, readings);
        Reports reports{sheet.name};
        for (const std::vector<std::size_t>& rows : sheet.blocks) {
            Stays stays;
            for (const std::size_t row : rows) {
                const auto percept = percepts.find(states[row]);
                if (percept == percepts.end() || !(seconds[row] > 0))
                    continue;
                if (row == rows.back())
                    stays.cut = {percept->second, seconds[row]};
                else
                    stays.complete.push_back({percept->second, seconds[row]});
            }
            if (!stays.complete.empty() || stays.cut)
                reports.blocks.push_back(std::move(stays));
        }
        // A misspelt name ends here too, where it would otherwise lose its row in silence.
        if (std::ranges::all_of(reports.blocks, [](const Stays& block) { return block.complete.empty(); }))
            throw InputError("line " + std::to_string(table_.line(sheet.blocks[0][0])) + ": " +
                             inQuotes(sheet.name) +
                             " has no complete stay: each row is mixed, or is the last of its block");
        observers.push_back(std::move(reports));
    }
    return observers;
}

void ReportFile::addTo(std::vector<Reports>& observers, ReportColumns choice,
                       const std::vector<std::string>& readings) const {
    const ReportColumns columns = resolve(choice);
    std::map<std::string, std::size_t> places;
    for (const Reports& known : observers)
        places.try_emplace(lowerCase(known.name), places.size());
    for (Reports& found : inFile(name_, [&] { return read(columns, readings); }))
        if (const auto known = places.find(lowerCase(found.name)); known != places.end())
            std::ranges::move(found.blocks, std::back_inserter(observers[known->second].blocks));
        else
            observers.push_back(std::move(found));
}

Reports pooled(const std::vector<Reports>& observers) {
    if (observers.size() == 1)
        return observers[0];
    std::vector<double> means;
    double common = 0;
    for (const Reports& observer : observers)
        common +=
            means.emplace_back(statisticsOf(observer.blocks).mean) / static_cast<double>(observers.size());
    Reports all{"all " + std::to_string(observers.size()) + " pooled"};
    for (std::size_t i = 0; i < observers.size(); ++i)
        std::ranges::move(stretched(observers[i].blocks, common / means[i]), std::back_inserter(all.blocks));
    return all;
}

Reports madeUpReports() {
    constexpr int shape = 5;
    Reports reports{"made-up reports"};
    std::uint64_t draws = 0;
    for (const double mean : {1.8, 3.3, 2.5, 1.7, 3.4, 2.2, 2.9, 2.0, 3.1, 1.9}) {
        std::vector<Stay>& block = reports.blocks.emplace_back().complete;
        block.resize(30);
        for (std::size_t i = 0; i < block.size(); ++i) {
            block[i].percept = i % 2;
            for (int stage = 0; stage < shape; ++stage)
                block[i].duration -= mean / shape * std::log(1 - random::uniform(1, draws++));
        }
    }
    return reports;
}

} // namespace phasescape
