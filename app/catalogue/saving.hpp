#pragma once

#include "core/runtime/experiment.hpp"

#include <QByteArray>
#include <QString>

/// Scene files that hold all that they need. docs/scenes.md describes their `[data]`.
namespace phasescape {

inline constexpr int mostSceneMegabytes = 1000;

struct Saving {
    /// Without them, a scene that has any goes back to its first example and to its start.
    bool withOwnInputs = true;
    /// A run that would take more is saved as its time alone, and is run again on opening.
    std::size_t mostRunBytes = 400'000'000;
    /// Nothing has been done to the run since its start, so running it again gives the same.
    bool isRepeatable = false;
    /// Of a cloud of particles that takes more, only a sample is kept.
    std::size_t mostCloudBytes = SIZE_MAX;
    QString path; ///< Where the file will lie. Videos are named by the way from there, or else in full.
};

/// Throws `InputError` if the file would be too large to open.
QByteArray savedScene(const Experiment& experiment, const Saving& saving);
/// Writes the whole of an experiment, or leaves an earlier file as it was.
void saveScene(const Experiment& experiment, const QString& path);

/// Any scene file, with its inputs, and set to resume if it holds a run. Throws `InputError`.
Scene openSaved(const QByteArray& text, const QString& path);

/// Whether an opened scene has only the time of a run that may have been changed on its way.
bool resumesInexactly(const Scene& scene);
inline constexpr const char* inexactRunRemark = "This file holds only the time of its run. That is repeated "
                                                "with the last values of the sliders, and may differ.";

} // namespace phasescape
