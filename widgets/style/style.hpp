#pragma once

#include "widgets/drawing/theme.hpp"

#include <QIcon>

#include <optional>

class QLabel;
class QAction;
class QKeySequence;
class QSplitter;
class QToolBar;
class QToolButton;
class QWidget;

namespace phasescape {

/// Dresses the whole application. Every widget then gets a `QEvent::PaletteChange`.
void applyTheme(const Theme& theme);
const Theme& currentTheme();

/// One of the icons in resources/interface. It follows the theme, in ink or the colour of that number.
QIcon themedIcon(const QString& name, std::optional<int> colour = {});

/// A label that never takes its text for markup. `role` names its rule in the style sheet.
QLabel* plainLabel(const QString& text, const char* role = "");
QToolButton* iconButton(const QString& icon, const QString& description);
/// With a hairline between parts that cannot be collapsed.
QSplitter* thinSplitter(Qt::Orientation orientation);
/// Gives a message the look of a fault, or takes that away.
void setAlarming(QWidget& message, bool isAlarming);
/// Text for a tooltip, which would otherwise be taken for markup.
QString plainTip(const QString& text);
/// The same for a menu, where an ampersand would mark a shortcut.
QString menuText(const std::string& text);
/// An action that is named after its icon, and whose tooltip shows its keys.
QAction* addTool(QToolBar& bar, const char* icon, const QString& text, const QKeySequence& keys);

} // namespace phasescape
