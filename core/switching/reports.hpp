#pragma once

#include "core/signals/csv.hpp"
#include "core/switching/stays.hpp"

namespace phasescape {

/// Places in a file, counted from 1. A column left at 0 is looked for by its name.
struct ReportColumns {
    std::size_t duration = 0;
    std::size_t state = 0;
    std::size_t observer = 0;
    std::size_t block = 0;

    bool operator==(const ReportColumns&) const = default;
};

/// What one person reported of one display, in seconds.
struct Reports {
    std::string name;
    std::vector<Stays> blocks;
};

/// A CSV file with a row for each report, in the order in which they were made.
class ReportFile {
public:
    /// The text must outlive it. Like the rest, this throws `InputError` with the file's name and the cause.
    ReportFile(std::string name, std::string_view text);

    const std::vector<std::string>& columnNames() const { return table_.names(); }
    /// The choice, with the columns that it leaves open filled in where the file has them.
    ReportColumns resolve(ReportColumns choice) const;
    /// Adds the clear stays to those of the observers of the same names. The last row of each block is taken
    /// to be cut short. States that are among the `readings` get their numbers.
    void addTo(std::vector<Reports>& observers, ReportColumns choice,
               const std::vector<std::string>& readings = {}) const;

private:
    std::vector<double> secondsIn(std::size_t column) const;
    std::vector<Reports> read(ReportColumns columns, const std::vector<std::string>& readings) const;

    std::string name_;
    CsvTable table_;
};

/// All blocks, with each observer's stretched to the mean of the observers' means. Otherwise the differences
/// between people would pass for variation and for correlation.
Reports pooled(const std::vector<Reports>& observers);

/// Stays drawn from gamma distributions, with a pace that differs from block to block.
Reports madeUpReports();

} // namespace phasescape
