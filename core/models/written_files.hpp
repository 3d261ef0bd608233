#pragma once

#include "core/data/description.hpp"

namespace phasescape {

/// The text of a file as one would type it into a field. A table or a column that a spreadsheet has saved loses
/// its separators, quotes, titles and notes. Anything else stays as it is, for the model to read or refuse.
std::string textForField(const std::string& file, TextField::Kind kind);

} // namespace phasescape
