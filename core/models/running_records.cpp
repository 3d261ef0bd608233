#include "core/models/running_records.hpp"

#include "core/data/plots.hpp"
#include "core/imaging/colour_map.hpp"
#include "core/models/trial_views.hpp"
#include "core/recognition/stimulus.hpp"

namespace phasescape {
namespace {

constexpr std::size_t mostCourseRows = 20'000;
constexpr std::size_t rowsInBlock = 250;

} // namespace

Output levelView(const Raster& levels, const Query& query, bool isSharp, std::string caption) {
    const int zoom = isSharp ? std::min({query.width / levels.width, query.height / levels.height, 16}) : 1;
    if (zoom > 1)
        return levelView(*stimulus::enlarged(levels, zoom * levels.width, zoom * levels.height), query, false,
                         std::move(caption));
    const ColourTable& colours = colourTable(ColourMap::Magma);
    Raster picture{levels.width, levels.height, 3, std::vector<std::uint8_t>(3 * levels.bytes.size())};
    std::uint8_t* next = picture.bytes.data();
    for (const std::uint8_t level : levels.bytes) {
        const auto [red, green, blue] = colours[level];
        *next++ = red;
        *next++ = green;
        *next++ = blue;
    }
    return pictureView(std::make_shared<Raster>(std::move(picture)), std::move(caption));
}

std::vector<std::uint8_t> levelsOf(std::span<const float> values, Interval range) {
    std::vector<std::uint8_t> levels(values.size());
    const auto from = static_cast<float>(range.from);
    const auto scale = static_cast<float>(255 / range.length());
    std::ranges::transform(values, levels.begin(), [=](float value) {
        return static_cast<std::uint8_t>(std::min(std::max(0.0F, (value - from) * scale), 255.0F));
    });
    return levels;
}

SpaceTime::SpaceTime(int width, int rows)
    : ring_{width, rows, 1, std::vector<std::uint8_t>(static_cast<std::size_t>(width) * rows)} {}

void SpaceTime::add(std::span<const std::uint8_t> levels) {
    ++added_;
    amend(levels);
}

void SpaceTime::amend(std::span<const std::uint8_t> levels) {
    added_ = std::max<std::uint64_t>(added_, 1);
    std::copy_n(levels.begin(), ring_.width, &ring_.bytes[(added_ - 1) % ring_.height * ring_.width]);
}

Raster SpaceTime::levels() const {
    Raster ordered = ring_;
    if (added_ > static_cast<std::uint64_t>(ring_.height))
        std::ranges::rotate_copy(ring_.bytes,
                                 ring_.bytes.begin() + static_cast<int>(added_ % ring_.height) * ring_.width,
                                 ordered.bytes.begin());
    return ordered;
}

void SpaceTime::keep(State& state) {
    state("levels", ring_.bytes);
    state("added", added_);
}

void Course::add(std::initializer_list<double> row) {
    const bool isAgain = table_.rows() > 0 && column(0).back() == *row.begin();
    const double* cell = row.begin();
    for (Column& each : table_.columns) {
        auto& cells = std::get<Column::Numbers>(each.cells);
        if (isAgain)
            cells.pop_back();
        cells.push_back(*cell++);
    }
    if (table_.note.empty() && earlier_.size() * rowsInBlock + table_.rows() > mostCourseRows)
        table_.note = "the run is longer than 20,000 steps, and only its latest rows are kept";
    shareEarlierRows();
}

void Course::shareEarlierRows() {
    while (table_.rows() >= recentRows + rowsInBlock) {
        Block block;
        for (Column& each : table_.columns) {
            auto& cells = std::get<Column::Numbers>(each.cells);
            block.emplace_back(cells.begin(), cells.begin() + rowsInBlock);
            cells.erase(cells.begin(), cells.begin() + rowsInBlock);
        }
        earlier_.push_back(std::make_shared<const Block>(std::move(block)));
        if (earlier_.size() * rowsInBlock > mostCourseRows)
            earlier_.erase(earlier_.begin());
    }
}

std::vector<double> Course::wholeColumn(std::size_t index) const {
    std::vector<double> cells;
    cells.reserve(earlier_.size() * rowsInBlock + table_.rows());
    for (const std::shared_ptr<const Block>& block : earlier_)
        cells.insert(cells.end(), (*block)[index].begin(), (*block)[index].end());
    cells.insert(cells.end(), column(index).begin(), column(index).end());
    if (cells.size() > mostCourseRows)
        cells.erase(cells.begin(), cells.end() - mostCourseRows);
    return cells;
}

Table Course::table() const {
    Table whole{.note = table_.note};
    for (const Column& each : table_.columns)
        whole.columns.push_back({each.name, wholeColumn(whole.columns.size())});
    return whole;
}

const std::vector<double>& Course::column(std::size_t index) const {
    return std::get<Column::Numbers>(table_.columns[index].cells);
}

Curve Course::curve(std::size_t index, double window, int colour, std::string label) const {
    const std::vector<double>& times = column(0);
    std::size_t row = times.size();
    while (row > 0 && times[row - 1] >= times.back() - window)
        --row;
    return curveOf(table_, index, colour, std::move(label), row);
}

Axis Course::timeAxis(double window, std::string label) const {
    const double from = std::max(0.0, column(0).back() - window);
    return {.label = std::move(label), .range = {from, from + 1.02 * window}};
}

void Course::keep(State& state) {
    Table whole = table();
    whole.keep(state);
    state("note", whole.note);
    if (!state.isRestoring())
        return;
    table_ = std::move(whole);
    earlier_.clear();
    state.require(table_.rows() > 0 && table_.rows() <= mostCourseRows && std::abs(column(0).back()) < 1e15,
                  table_.columns[0].name);
    shareEarlierRows();
}

Curve graphOf(const std::function<double(double)>& function, Interval range, int points, int colour,
              std::string label, Curve::Style style) {
    Curve curve{style, colour, std::move(label)};
    for (int i = 0; i < points; ++i) {
        const double x = range.at(i / (points - 1.0));
        curve.points.push_back({x, function(x), 0});
    }
    return curve;
}

} // namespace phasescape
