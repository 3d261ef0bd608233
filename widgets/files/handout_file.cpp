#include "widgets/files/handout_file.hpp"

#include "widgets/files/svg_file.hpp"

#include <QBuffer>
#include <QCryptographicHash>
#include <QTextBlock>
#include <QTextDocument>
#include <QTextList>
#include <QTextTable>

namespace phasescape {
namespace {

QByteArray tagged(const QByteArray& tag, const QByteArray& markup, const QByteArray& attributes = {}) {
    return '<' + tag + attributes + '>' + markup + "</" + tag + '>';
}

QByteArray bundled(const char* name) {
    return openForReading(QStringLiteral(":/resources/handout/") + name)->readAll();
}

QByteArray permitFor(const QByteArray& source) {
    return "'sha256-" + QCryptographicHash::hash(source, QCryptographicHash::Sha256).toBase64() + '\'';
}

/// Writes a lesson with tags of its own choosing, so that nothing in the lesson can become markup or an
/// address.
class LessonMarkup {
public:
    explicit LessonMarkup(const QStringList& presets) : presets_(presets) {}

    QByteArray of(QTextFrame::iterator part) const {
        QByteArray markup;
        QByteArray open; // The list or the run of equations that the last block was in.
        for (; !part.atEnd(); ++part) {
            const QTextBlock block = part.currentBlock();
            const QByteArray group = block.isValid() ? groupOf(block) : "";
            if (group != open)
                markup +=
                    (open.isEmpty() ? "" : "</" + open + ">\n") + (group.isEmpty() ? "" : '<' + group + '>');
            open = group;
            if (const auto* table = qobject_cast<QTextTable*>(part.currentFrame()))
                markup += of(*table);
            else if (block.isValid() && (block.length() > 1 || group == "pre"))
                markup += of(block, group) + '\n';
        }
        return markup + (open.isEmpty() ? "" : "</" + open + ">\n");
    }

private:
    static QByteArray groupOf(const QTextBlock& block) {
        if (const QTextList* list = block.textList())
            return list->format().style() == QTextListFormat::ListDecimal ? "ol" : "ul";
        const QTextBlockFormat format = block.blockFormat();
        return format.hasProperty(QTextFormat::BlockCodeLanguage) || format.nonBreakableLines() ? "pre" : "";
    }

    QByteArray of(const QTextTable& table) const {
        QByteArray rows;
        for (int row = 0; row < table.rows(); ++row) {
            QByteArray cells;
            for (int column = 0; column < table.columns(); ++column)
                cells += tagged("td", of(table.cellAt(row, column).begin()));
            rows += tagged("tr", cells);
        }
        return tagged("table", rows);
    }

    QByteArray of(const QTextBlock& block, const QByteArray& group) const {
        if (group == "pre")
            return escapedText(block.text());
        QByteArray markup;
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            const QTextCharFormat format = part.fragment().charFormat();
            if (format.isImageFormat())
                continue;
            QByteArray words = escapedText(part.fragment().text());
            if (format.fontWeight() > QFont::Normal)
                words = tagged("strong", words);
            if (format.fontItalic())
                words = tagged("em", words);
            if (const QString link = format.anchorHref();
                link.startsWith(u'#') && presets_.contains(link.mid(1)))
                words = tagged("button", words, " data-preset=\"" + escapedText(link.mid(1)) + '"');
            markup += words;
        }
        return tagged(!group.isEmpty() ? "li" : block.blockFormat().headingLevel() > 0 ? "h2" : "p", markup);
    }

    const QStringList& presets_;
};

} // namespace

HandoutFile::HandoutFile(const QString& path, Words words, int steps, int first)
    : words_(std::move(words)), steps_(steps), first_(first), file_(path) {
    const QByteArray style = bundled("page.css");
    file_.write(
        "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src " +
        permitFor(style) + "; script-src " + permitFor(bundled("page.js")) +
        "\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n" +
        tagged("title", escapedText(words_.title)) + tagged("style", style) + "\n</head>\n<body>\n" +
        tagged("header", tagged("h1", escapedText(words_.title)) + tagged("p", escapedText(words_.summary))) +
        "\n<figure>\n");
}

QByteArray HandoutFile::addressOf(const QImage& image) {
    QBuffer webp;
    return image.save(&webp, "webp", 90) ? "data:image/webp;base64," + webp.data().toBase64()
                                         : "data:image/png;base64," + pngOf(image).toBase64();
}

void HandoutFile::add(const Slide& slide) {
    const bool isFirst = slide.preset.isEmpty() && slide.step == first_;
    file_.write("<img data-step=\"" + QByteArray::number(slide.step) + "\" data-preset=\"" +
                escapedText(slide.preset) + "\" alt=\"" + escapedText(slide.values) +
                (isFirst ? "\"" : "\" hidden") + " src=\"" + slide.picture + "\">\n");
}

void HandoutFile::finish() {
    QTextDocument lesson;
    lesson.setLayoutEnabled(false); // Laying it out would read the pictures that it names.
    lesson.setMarkdown(words_.lesson, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownNoHTML));
    const QByteArray slider = R"(<input type="range" autofocus autocomplete="off" min="0" max=")" +
                              QByteArray::number(steps_ - 1) + "\" value=\"" + QByteArray::number(first_) +
                              "\">";
    const QString source = words_.source.isEmpty() ? "" : "Source: " + words_.source + ". ";
    file_.write(
        tagged("figcaption", tagged("label", escapedText(words_.slider) + slider) + tagged("output", {})) +
        "\n</figure>\n" +
        tagged("article", LessonMarkup(words_.presets).of(lesson.rootFrame()->begin()) +
                              tagged("footer", escapedText(source + "The figures were computed in advance by "
                                                                    "Phasescape, each in a run of its own."))) +
        '\n' + tagged("script", bundled("page.js")) + "\n</body>\n</html>\n");
    file_.commit();
}

} // namespace phasescape
