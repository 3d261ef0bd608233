#pragma once

#include "core/data/description.hpp"
#include "core/language/source.hpp"

#include "widgets/style/text_box.hpp"

class QCompleter;
class QStringListModel;

namespace phasescape {

class Highlighter;
struct System;

/// Text in the equation language, with line numbers, colours and completion.
class CodeEditor : public TextBox {
public:
    CodeEditor();

    /// Exactly as it was given or typed, with line feeds.
    QString text() const;
    /// As one step that can be undone, and without moving the cursor.
    void replaceText(const QString& text);
    /// Takes the names to colour and to complete.
    void learnNames(const System& system, const std::vector<Variable>& variables);
    /// Null for none.
    void underline(const Token* culprit);
    void goTo(const Token& place);

private:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    bool canInsertFromMimeData(const QMimeData* content) const override;
    QTextCursor selectionOf(const Token& token) const;
    QTextCursor wordBeforeCursor() const;
    void offerCompletions(qsizetype fewestLetters);
    void fitGutter();
    void paintGutter();

    QWidget* gutter_;
    Highlighter* highlighter_;
    QStringListModel* words_;
    QCompleter* completer_;
    int faultyLine_ = 0;
};

} // namespace phasescape
