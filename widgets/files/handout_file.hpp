#pragma once

#include "widgets/files/file_io.hpp"

#include <QImage>

namespace phasescape {

/// One page of HTML that needs nothing else: a lesson, and a slider over figures that are drawn already.
class HandoutFile {
public:
    struct Words {
        QString title;
        QString summary;
        QString lesson; ///< Markdown. Its links to `presets` become buttons, and all others plain text.
        QString source;
        QString slider;
        QStringList presets;
    };
    struct Slide {
        QByteArray picture; ///< From `addressOf`.
        QString values;     ///< What it shows, in words.
        int step = 0;       ///< Where the slider then stands.
        QString preset;     ///< If it has none, it is the slider's own figure for that step.
    };

    /// The page opens at step `first` of `steps`. Failures are as for `OutputFile`.
    HandoutFile(const QString& path, Words words, int steps, int first);

    /// Can be called on any thread.
    static QByteArray addressOf(const QImage& image);
    void add(const Slide& slide);
    void finish();

private:
    Words words_;
    int steps_;
    int first_;
    OutputFile file_;
};

} // namespace phasescape
