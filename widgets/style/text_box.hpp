#pragma once

#include <QMimeData>
#include <QPlainTextEdit>

namespace phasescape {

/// For every field of several lines.
class TextBox : public QPlainTextEdit {
protected:
    /// Qt 6.4's own crashes when the clipboard is empty.
    void insertFromMimeData(const QMimeData* source) override {
        if (!isReadOnly() && source != nullptr && source->hasText())
            insertPlainText(source->text());
        ensureCursorVisible();
    }
};

} // namespace phasescape
