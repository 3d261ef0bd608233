// Fits the observer scene to half of each person's blocks and predicts the other half, beside a gamma
// distribution. Takes the folder that holds the data, or the one above it, and prints Markdown tables.

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/simulation/simulation.hpp"
#include "core/switching/fit.hpp"
#include "core/switching/reports.hpp"
#include "measures.hpp"

#include <ctime>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <numeric>
#include <sstream>

namespace phasescape {
namespace {

std::string textOf(const std::filesystem::path& path) {
    const std::ifstream file(path);
    if (!file)
        throw InputError(inQuotes(path.string()) + " cannot be read");
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

/// Compiled afresh, so that each fit is timed as the first in a window would be.
SwitchingModel observerModel() {
    const std::string file = PROJECT_FOLDER "/resources/scenes/observer.scene";
    const Simulation simulation(std::make_shared<Scene>(parseScene(textOf(file), file)));
    return {simulation.situation(), scoresOf(simulation.scene(), simulation.system())};
}

std::vector<double> sortedDurations(const std::vector<Stays>& blocks) {
    std::vector<double> durations;
    for (const Stays& block : blocks)
        for (const Stay& stay : block.complete)
            durations.push_back(stay.duration);
    std::ranges::sort(durations);
    return durations;
}

/// Kolmogorov and Smirnov's: the widest gap between the two cumulative distributions.
double distance(const std::vector<double>& sorted, const std::function<double(double)>& cumulative) {
    double widest = 0;
    const auto count = static_cast<double>(sorted.size());
    for (std::size_t i = 0; i < sorted.size(); ++i)
        widest = std::max(widest, std::abs(cumulative(sorted[i]) - (static_cast<double>(i) + 0.5) / count));
    return widest + 0.5 / count;
}

/// By the series of the incomplete gamma function.
double gammaCumulative(double duration, const StayStatistics& gamma) {
    const double scaled = duration * gamma.shape / gamma.mean;
    double term = duration * gammaDensity(duration, gamma.shape, gamma.mean) / gamma.shape;
    double sum = 0;
    for (int n = 1; term > 1e-12 * sum; ++n) {
        sum += term;
        term *= scaled / (gamma.shape + n);
    }
    return sum;
}

/// By the heading of a column, a value for each fit.
using Results = std::map<std::string, std::vector<double>>;

void evaluate(const std::vector<Stays>& known, const std::vector<Stays>& heldOut, Results& results) {
    const StayStatistics target = statisticsOf(known);
    const std::clock_t start = std::clock();
    const SwitchingModel model = observerModel();
    const std::vector<Stays> sample = model.sample(model.fit(target));
    results["seconds"].push_back(millisecondsSince(start) / 1e3);

    const StayStatistics truth = statisticsOf(heldOut);
    const StayStatistics modelled = statisticsOf(sample);
    const std::vector<double> durations = sortedDurations(heldOut);
    const auto score = [&](const std::string& who, const StayStatistics& predicted,
                           const std::function<double(double)>& cumulative) {
        results[who + " mean"].push_back(100 * std::abs(predicted.mean / truth.mean - 1));
        results[who + " CV"].push_back(std::abs(predicted.variation - truth.variation));
        results[who + " lag"].push_back(std::abs(predicted.correlation - truth.correlation));
        results[who + " distance"].push_back(distance(durations, cumulative));
    };
    score("model", modelled, [sorted = sortedDurations(sample)](double duration) {
        return static_cast<double>(std::ranges::upper_bound(sorted, duration) - sorted.begin()) /
               static_cast<double>(sorted.size());
    });
    score("gamma", {.mean = target.mean, .variation = 1 / std::sqrt(target.shape)},
          [&](double duration) { return gammaCumulative(duration, target); });
    results["lag of people"].push_back(truth.correlation);
    results["lag of the model"].push_back(modelled.correlation);
    results["misfit of the mean"].push_back(100 * std::abs(modelled.mean / target.mean - 1));
    results["misfit of the CV"].push_back(std::abs(modelled.variation - target.variation));
    results["misfit of lag-1"].push_back(std::abs(modelled.correlation - target.correlation));
}

double meanOf(const std::vector<double>& values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

void printRow(const std::string& name, const Results& results) {
    const auto pair = [&](const std::string& first, const std::string& second, int decimals) {
        return fixedText(meanOf(results.at(first)), decimals) + " / " +
               fixedText(meanOf(results.at(second)), decimals) + " | ";
    };
    std::cout << "| " << name << " | " << results.at("seconds").size() / 2 << " | "
              << pair("model mean", "gamma mean", 1) << pair("model CV", "gamma CV", 3)
              << pair("model lag", "gamma lag", 2) << pair("model distance", "gamma distance", 3)
              << pair("lag of the model", "lag of people", 2) << std::endl;
}

/// The two fits of an observer share their data, so the standard error is over observers.
void printDifference(const std::string& measure, const Results& results) {
    const std::vector<double>& model = results.at("model " + measure);
    const std::vector<double>& gamma = results.at("gamma " + measure);
    std::vector<double> differences;
    for (std::size_t i = 0; i < model.size(); i += 2)
        differences.push_back((model[i] + model[i + 1] - gamma[i] - gamma[i + 1]) / 2);
    const double mean = meanOf(differences);
    for (double& difference : differences)
        difference = std::pow(difference - mean, 2);
    std::cout << "Error in " << measure << ", model less gamma: " << roundedText(mean, 2) << " +- "
              << roundedText(std::sqrt(meanOf(differences) / static_cast<double>(differences.size() - 1)), 2)
              << "\n";
}

void run(std::filesystem::path folder) {
    if (exists(folder / "bistable"))
        folder /= "bistable";
    std::cout << "| Display | Observers | Error of the mean, % | Error of the CV | Error of lag-1 | Distance | "
                 "Lag-1, model / people |\n|---|---|---|---|---|---|---|\n";
    Results all;
    for (const std::string name : {"necker_cube", "binocular_rivalry", "kinetic_depth"}) {
        const std::string text = textOf(folder / (name + ".csv"));
        std::vector<Reports> observers;
        ReportFile(name, text).addTo(observers, {});
        Results results;
        for (const Reports& observer : observers) {
            std::array<std::vector<Stays>, 2> halves;
            for (std::size_t block = 0; block < observer.blocks.size(); ++block)
                halves[block % 2].push_back(observer.blocks[block]);
            if (std::min(statisticsOf(halves[0]).count, statisticsOf(halves[1]).count) < fewestToFit)
                throw InputError(inQuotes(observer.name) + " has too few stays in one half");
            evaluate(halves[0], halves[1], results);
            evaluate(halves[1], halves[0], results);
        }
        printRow(name, results);
        for (const auto& [heading, values] : results)
            all[heading].insert(all[heading].end(), values.begin(), values.end());
    }
    printRow("all", all);
    std::cout << "\nErrors are those of the model / those of a gamma distribution.\n";
    for (const char* measure : {"mean", "CV", "lag", "distance"})
        printDifference(measure, all);
    for (const char* heading : {"misfit of the mean", "misfit of the CV", "misfit of lag-1", "seconds"})
        std::cout << "On the fitted half, " << heading << ": mean " << roundedText(meanOf(all[heading]), 2)
                  << ", worst " << roundedText(std::ranges::max(all[heading]), 2) << "\n";
}

} // namespace
} // namespace phasescape

int main(int count, char** arguments) {
    try {
        if (count != 2)
            throw phasescape::InputError("usage: bench_switching DATA_FOLDER");
        phasescape::run(arguments[1]);
    } catch (const std::exception& error) {
        std::cerr << error.what() << "\n";
        return 1;
    }
}
