#pragma once

#include "core/data/view.hpp"

#include <QSize>
#include <QString>

#include <array>
#include <map>

namespace phasescape {

struct Extent {
    enum class Unit { Pixels, Centimetres, Inches };
    static constexpr std::array unitNames{"px", "cm", "in"};

    QSizeF size;
    Unit unit = Unit::Pixels;

    QSizeF pixels(double dpi) const;
    Extent in(Unit other, double dpi) const;
};

/// How a figure looks for one use.
struct FigureStyle {
    std::string name;
    std::string title;
    Extent one;     ///< The size for a single view,
    Extent several; ///< and for more.
    double dpi = 96;
    std::optional<double> typePoints;
    double magnification = 1;
    double lineWeight = 1;
    bool isStrong = false; ///< Its greys are darker than on a screen.
    bool isMonochrome = false;
    bool hasLetters = false;

    static const std::vector<FigureStyle>& all();
};

/// All that can be chosen about an export, in the dialog and on the command line alike. What is left unset
/// comes from the style or the scene.
struct Recipe {
    static constexpr int mostPanels = 12;
    static constexpr int mostSteps = 101;
    static constexpr int mostFramesPerSecond = 60;
    static constexpr double usualSeconds = 10;
    static constexpr Interval dpiLimits{36, 2400};
    static constexpr Interval typeLimits{4, 72};
    static constexpr Interval weightLimits{0.25, 4};
    static constexpr Interval secondsLimits{0.1, 600};

    std::vector<View> views;
    std::vector<double> rowHeights;

    std::size_t style = 0;
    std::optional<Extent> extent;
    std::optional<double> dpi;
    std::optional<double> typePoints;
    std::optional<double> lineWeight;
    std::optional<bool> hasLetters;
    bool isDark = false;
    bool isTransparent = false;
    bool hasLegend = true;
    bool hasCaption = false;
    QString title;
    std::map<std::string, std::string> labels;
    bool withOwnInputs = false; ///< In the scene that a PNG or SVG carries.
    bool isRepeatable = false; ///< Nothing has been done to the run since its start, so it need not be carried.

    std::string parameter; ///< If set, a figure is a strip of panels, and a film is a sweep.
    Interval range;
    std::optional<int> steps;   ///< Of a strip or a handout.
    std::optional<double> span; ///< The model time of a film, or of each run for a value.
    std::optional<bool> afresh; ///< Each frame of a sweep has a run of its own.
    bool fromStart = false;     ///< A film begins at the start, not at the present.
    std::optional<double> seconds;
    std::optional<int> framesPerSecond;
};

/// Views of equal size in their order, in about as many rows as columns.
std::vector<View> inRows(std::vector<View> views);

enum class Product { Figure, Film, Handout };
/// For an extension in lower case.
Product productOf(const QString& format);

double dpiOf(const Recipe& recipe);
int stepsOf(const Recipe& recipe, const QString& format);
int framesPerSecondOf(const Recipe& recipe, const QString& format);
/// The panels in a row of a strip.
int columnsOf(const Recipe& recipe, const QString& format);
Extent extentOf(const Recipe& recipe, const QString& format);
/// Throws `InputError` if a side is beyond the limits of the format.
QSize pixelsOf(const Recipe& recipe, const QString& format);

} // namespace phasescape
