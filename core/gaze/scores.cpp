#include "core/gaze/scores.hpp"

#include <numeric>

namespace phasescape::gaze {
namespace {

class Mean {
public:
    void add(double value) {
        sum_ += value;
        ++count_;
    }
    double value() const { return count_ > 0 ? sum_ / count_ : Scores::unknown; }

private:
    double sum_ = 0;
    double count_ = 0;
};

Field blankField(const Viewing& viewing) {
    const double scale = std::sqrt(120.0 * 90 / viewing.width / viewing.height);
    Field field{.label = "fixations",
                .width = static_cast<int>(std::ceil(scale * viewing.width)),
                .height = static_cast<int>(std::ceil(scale * viewing.height)),
                .x = viewing.x(),
                .y = viewing.y()};
    field.values.resize(static_cast<std::size_t>(field.width) * field.height);
    return field;
}

void addHeat(Field& map, Fixations path, const Viewing& viewing, float sign) {
    const double deviation = std::max(viewing.pixelsPerDegree(), map.x.length() / map.width);
    for (const Fixation& fixation : path)
        underGaussian(map, fixation.x, fixation.y, deviation,
                      [sign](float& value, float weight) { value += sign * weight; });
}

std::vector<Fixation> pooled(std::span<const Fixations> paths) {
    std::vector<Fixation> all;
    for (const Fixations path : paths)
        all.insert(all.end(), path.begin(), path.end());
    return all;
}

std::vector<int> cellsOf(Fixations path, const Viewing& viewing) {
    constexpr int side = 5;
    constexpr std::size_t longest = 50;
    const auto along = [](double at, int size) {
        return static_cast<int>(std::fmin(std::fmax(at + 0.5, 0), size - 1)) * side / size;
    };
    std::vector<int> cells;
    for (const Fixation& fixation : path.first(std::min(path.size(), longest)))
        cells.push_back(along(fixation.y, viewing.height) * side + along(fixation.x, viewing.width));
    return cells;
}

Scores habitsOf(std::span<const Fixations> paths, const Viewing& viewing) {
    Mean count;
    Mean duration;
    Mean saccade;
    for (const Fixations path : paths) {
        count.add(static_cast<double>(path.size()));
        for (std::size_t i = 0; i < path.size(); ++i) {
            duration.add(path[i].duration);
            if (i > 0)
                saccade.add(viewing.degreesBetween(path[i].x - path[i - 1].x, path[i].y - path[i - 1].y));
        }
    }
    return {.fixations = count.value(), .duration = duration.value(), .saccade = saccade.value()};
}

} // namespace

Field heatMapOf(std::span<const Fixations> paths, const Viewing& viewing) {
    Field map = blankField(viewing);
    for (const Fixations path : paths)
        addHeat(map, path, viewing, 1);
    return map;
}

double nss(const Field& map, Fixations fixations) {
    Mean level;
    for (const float value : map.values)
        level.add(value);
    Mean variance;
    for (const float value : map.values)
        variance.add((value - level.value()) * (value - level.value()));
    Mean score;
    for (const Fixation& fixation : fixations)
        score.add(variance.value() > 0
                      ? (map.interpolate(fixation.x, fixation.y) - level.value()) / std::sqrt(variance.value())
                      : 0);
    return score.value();
}

double auc(const Field& map, Fixations fixations) {
    if (fixations.empty())
        return Scores::unknown;
    std::vector<float> hits;
    for (const Fixation& fixation : fixations)
        hits.push_back(static_cast<float>(map.interpolate(fixation.x, fixation.y)));
    std::ranges::sort(hits, std::greater{});
    // The cells that first raise an alarm at each threshold. One that ties is shared between the two sides.
    std::vector<double> alarms(hits.size() + 1);
    for (const float value : map.values) {
        const auto [first, last] = std::equal_range(hits.begin(), hits.end(), value, std::greater{});
        for (auto place = first - hits.begin(); place <= last - hits.begin(); ++place)
            alarms[place] += 1 / static_cast<double>(last - first + 1);
    }
    const auto count = static_cast<double>(hits.size());
    double area = 0;
    for (std::size_t i = 0; i < alarms.size(); ++i)
        area += alarms[i] * std::min(static_cast<double>(i) + 0.5, count) / count;
    return area / static_cast<double>(map.values.size());
}

double editDistance(Fixations first, Fixations second, const Viewing& viewing) {
    const std::vector<int> a = cellsOf(first, viewing);
    const std::vector<int> b = cellsOf(second, viewing);
    std::vector<int> costs(b.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const int cell : a) {
        int diagonal = costs[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const int cost = std::min({costs[j] + 1, costs[j + 1] + 1, diagonal + (cell != b[j] ? 1 : 0)});
            diagonal = costs[j + 1];
            costs[j + 1] = cost;
        }
    }
    return costs.back() / static_cast<double>(std::max({a.size(), b.size(), std::size_t{1}}));
}

Scores scoresOf(std::span<const Fixations> paths, std::span<const Fixations> people, const Viewing& viewing) {
    Scores scores = habitsOf(paths, viewing);
    Mean distance;
    for (const Fixations path : paths)
        for (const Fixations person : people)
            distance.add(editDistance(path, person, viewing));
    scores.editDistance = distance.value();
    return scores;
}

Scores scoresOf(const Field& map, std::span<const Fixations> paths, std::span<const Fixations> people,
                const Viewing& viewing) {
    Scores scores = scoresOf(paths, people, viewing);
    const std::vector<Fixation> all = pooled(people);
    scores.nss = nss(map, all);
    scores.auc = auc(map, all);
    return scores;
}

Scores centreScores(std::span<const Fixations> people, const Viewing& viewing) {
    if (people.empty())
        return {};
    // The spread of all the fixations in the OSIE sample, as fractions of the picture.
    constexpr double across = 171.0 / 800;
    constexpr double down = 114.0 / 600;
    Field map = blankField(viewing);
    for (int row = 0; row < map.height; ++row)
        for (int column = 0; column < map.width; ++column) {
            const double x = ((column + 0.5) / map.width - 0.5) / across;
            const double y = ((row + 0.5) / map.height - 0.5) / down;
            map.values[row * map.width + column] = static_cast<float>(std::exp(-(x * x + y * y) / 2));
        }
    const std::vector<Fixation> stare(std::lround(habitsOf(people, viewing).fixations),
                                      {viewing.centre()[0], viewing.centre()[1]});
    const Scores scores = scoresOf(map, std::array{Fixations(stare)}, people, viewing);
    return {scores.nss, scores.auc, scores.editDistance};
}

Scores agreementOf(std::span<const Fixations> people, const Viewing& viewing) {
    const Field everyone = heatMapOf(people, viewing);
    Mean standardScore;
    Mean area;
    Mean distance;
    for (std::size_t i = 0; i < people.size() && people.size() > 1; ++i) {
        Field others = everyone;
        addHeat(others, people[i], viewing, -1);
        if (!people[i].empty()) {
            standardScore.add(nss(others, people[i]));
            area.add(auc(others, people[i]));
        }
        for (std::size_t j = 0; j < i; ++j)
            distance.add(editDistance(people[i], people[j], viewing));
    }
    Scores scores = habitsOf(people, viewing);
    scores.nss = standardScore.value();
    scores.auc = area.value();
    scores.editDistance = distance.value();
    return scores;
}

} // namespace phasescape::gaze
