#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace phasescape {

/// Both suggest `name`, whose ending is also the default one. `kind` says in words what such a file is.
void askWhereToSave(QWidget* parent, const QString& title, const QString& kind, const QString& name,
                    const std::function<void(const QString&)>& save);
/// Waits for the answer, which is empty if the user cancels.
QString whereToSave(QWidget* parent, const QString& title, const QString& kind, const QString& name);

} // namespace phasescape
