#pragma once

#include "widgets/views/compose.hpp"

#include <map>

namespace phasescape {

/// Views laid out on a page. It needs no display and no OpenGL, and can be drawn on any thread.
struct Figure {
    static constexpr int largestSide = 16'384;
    static constexpr int smallestSide = 16;

    std::vector<View> views;
    std::vector<double> rowHeights;
    QSize pixels{1920, 1080};
    const Theme* theme = &Theme::light();
    std::function<Output(const Query&)> answer;

    int columns = 0; ///< A row with fewer views than this keeps room for the rest.
    double dpi = 96;
    /// Of the numbers along the axes. Without it, type and lines grow with the figure.
    std::optional<double> typePoints;
    double magnification = 1; ///< Of type that grows with the figure.
    double lineWeight = 1;
    bool isMonochrome = false; ///< Greys and dashes stand for colours.
    bool isTransparent = false;
    bool hasLetters = false; ///< For its panels, if there are several.
    bool hasLegend = true;

    QString title;
    QString stamp; ///< One line under the views, which may change from frame to frame.
    QString caption;
    std::map<std::string, std::string> labels; ///< New wording for any of `words`. An empty one hides it.
    QByteArray scene;                          ///< What a PNG or SVG file carries.

    /// A slide for several views, and a page for one.
    static QSize usualSize(std::size_t views) { return views == 1 ? QSize(1600, 1200) : QSize(1920, 1080); }

    /// Less than `typePoints` if the views would not otherwise fit.
    double actualTypePoints() const;
    /// The titles, axis labels, legend entries and remarks of its views, each once, before `labels` apply.
    std::vector<std::string> words() const;

    /// With a `size`, the same page in other pixels, as for a preview.
    QImage image(std::optional<QSize> size = {}) const;
    /// A copy that holds the answers for `image`, and so no longer needs what gave them.
    Figure frozen(std::optional<QSize> size = {}) const;
    /// The contents of a file, for "png", "svg" or "pdf".
    QByteArray encoded(const QString& format) const;
    /// The first view alone, without axes or text.
    QImage thumbnail() const;
};

QByteArray pngOf(const QImage& image);
/// A field as a 16-bit grey PNG: the size of the picture that it lies over, or else a pixel for each cell.
/// Black is 0, or its lowest value if that is less, and white is its highest.
QByteArray greyPngOf(const Field& field);

} // namespace phasescape
