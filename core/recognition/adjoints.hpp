#pragma once

#include <vector>

namespace phasescape {

using Pattern = std::vector<float>;

/// With zero mean and unit length (Haken and Portugali, equations 83 and 84). A constant pattern becomes zero.
Pattern normalised(const Pattern& pattern);
double dot(const Pattern& a, const Pattern& b);

/// The adjoint vectors of classes of patterns: that of a class has overlap 1 with its own patterns and 0 with
/// all others, as nearly as can be had in the sense of least squares.
class Adjoints {
public:
    /// Close enough to 0 to give the textbook's adjoints, and far enough to bear rounding.
    static constexpr double leastSafety = 1e-4;

    Adjoints() = default;
    /// The patterns have unit length, and `classes` numbers their classes from 0. Exact adjoints grow without
    /// bound as patterns near dependence. To bound them, each pattern is taken to carry white noise whose power
    /// is `safety` times its own.
    Adjoints(const std::vector<Pattern>& patterns, const std::vector<std::size_t>& classes, double safety);

    /// One for each class. The mean of a class has overlap 1 with its own adjoint.
    std::vector<double> overlaps(const Pattern& pattern) const;

private:
    std::vector<Pattern> vectors_;
};

} // namespace phasescape
