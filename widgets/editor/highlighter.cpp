#include "widgets/editor/highlighter.hpp"

#include "core/language/system.hpp"
#include "widgets/style/style.hpp"

#include <QRegularExpression>

namespace phasescape {
namespace {

QStringList listOf(const std::vector<std::string>& words) {
    QStringList list;
    for (const std::string& word : words)
        list << QString::fromStdString(word);
    return list;
}

} // namespace

const QStringList& wordsOfLanguage() {
    static const QStringList words = listOf(keywordNames()) + listOf(builtinNames());
    return words;
}

void Highlighter::setColours(const QHash<QString, int>& colours) {
    if (std::exchange(colours_, colours) != colours)
        rehighlight();
}

void Highlighter::highlightBlock(const QString& line) {
    enum Group { Remark = 1, Directive, Number, Word };
    static const QRegularExpression tokens(
        QStringLiteral(R"((^\s*(?:"|%(?!\[)).*|#(?!include\b).*)|(#include|^\s*@)|)"
                       R"(((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|([A-Za-z_]\w*(?:\.\w+)*))"));
    const Theme& theme = currentTheme();
    for (const QRegularExpressionMatch& match : tokens.globalMatch(line)) {
        const QString word = match.captured(Word).toLower();
        QTextCharFormat format;
        if (match.hasCaptured(Remark)) {
            format.setForeground(theme.muted);
            format.setFontItalic(true);
        } else if (match.hasCaptured(Number)) {
            format.setForeground(blend(theme.ink, theme.palette[2], 0.7));
        } else if (colours_.contains(word)) {
            format.setForeground(blend(theme.ink, theme.colour(colours_[word]), 0.85));
            format.setFontWeight(QFont::Bold);
        } else if (match.hasCaptured(Directive) || wordsOfLanguage().contains(word)) {
            format.setFontWeight(QFont::Bold);
        }
        setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), format);
    }
}

} // namespace phasescape
