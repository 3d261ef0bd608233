#pragma once

#include "app/catalogue/products.hpp"

class QWidget;

namespace phasescape {

/// For writing a file. If the work lasts, a small window shows its progress and can cancel it. That leaves the
/// main one in use, and goes with the last copy of the errand.
Errand watchedErrand(const QString& path, QWidget* parent);

} // namespace phasescape
