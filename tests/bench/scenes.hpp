#pragma once

#include "core/scene/scene.hpp"

#include <QCoreApplication>
#include <QStringList>
#include <QTemporaryDir>

/// The parts of the benchmark of every scene. Each finds its work in the catalogue and in what a scene offers,
/// so that a new scene, analysis, table, input or figure format is timed without a word here.
namespace phasescape {

/// Stands where a scene's id would, for what belongs to no scene.
inline constexpr const char* generalId = "general";

struct Plan {
    QStringList ids;
    QStringList parts;
    bool isGeneral = false;
    double soakMinutes = 0;

    bool has(const char* part) const { return parts.contains(part); }
};

struct Reading {
    std::string scene;
    std::string through;
    std::string what;
    double value = 0; ///< Infinite for a failure.
    double target = 0;
    std::string unit;
    bool isFloor = false; ///< More is better.

    /// Above 1, it misses its target.
    double badness() const { return isFloor ? target / value : value / target; }
};

struct Report {
    std::vector<Reading> readings;
    std::vector<std::string> omissions; ///< What could not be timed, and why.

    void add(Reading reading);
};

struct Sample {
    QString path;
    std::string words;
};

/// Generated inputs, which no model was tuned to, in a folder that also takes the outputs.
class Samples {
public:
    /// Of the usual size times `size`. Its path is empty if there is none.
    Sample suiting(const Scene& scene, const Scene::Input& input, int size) const;
    QString path(const QString& name) const { return folder_.filePath(name); }

private:
    QTemporaryDir folder_;
};

std::unique_ptr<QCoreApplication> makeApplication(int& count, char** arguments);
void measureWindow(const Plan& plan, const Samples& samples, Report& report);
void measureCommands(const Plan& plan, const Samples& samples, Report& report);
void measureMemory(const Plan& plan, Report& report);

} // namespace phasescape
