#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "scenes.hpp"
#include "widgets/files/file_io.hpp"

#include <QDir>
#include <QPainter>
#include <QProcess>

namespace phasescape {
namespace {

/// Ellipses of all sizes that hide each other, which have the statistics of a photograph.
void savePicture(const QString& path, QSize size, std::uint64_t key) {
    QImage image(size, QImage::Format_RGB32);
    image.fill(Qt::gray);
    QPainter painter(&image);
    painter.setPen(Qt::NoPen);
    std::uint64_t draws = 0;
    const auto any = [&](double most) { return most * random::uniform(key, draws++); };
    for (int leaf = 0; leaf < size.width() * size.height() / 100; ++leaf) {
        const double radius = 2 / std::sqrt(any(1) + 100.0 / size.width() / size.width());
        painter.setBrush(QColor(QRgb(random::draw(key, draws++))));
        painter.drawEllipse(QPointF{any(size.width()), any(size.height())}, radius, radius * (0.5 + any(1)));
    }
    painter.end();
    if (!image.save(path, nullptr, 92))
        throw RunError("cannot write " + path.toStdString());
}

struct Layout {
    const char* mention;
    const char* name;
    const char* header;
    int rows;
    QString (*row)(int index, double chance);
};

/// The kinds of table that people bring. A role is given the one that its label mentions.
const std::array layouts{
    Layout{"A table to", "labelled rows", "a,b,class", 1000,
           [](int i, double chance) {
               const double other = i * 37 % 101 / 101.0;
               return QString("%1,%2,%3")
                   .arg(chance)
                   .arg(other)
                   .arg(std::hypot(chance, other) < 0.8 ? "near" : "far");
           }},
    Layout{"Sequence to learn", "symbols", "symbol", 10'000,
           [](int i, double chance) { return QString(QChar('a' + (i / 7 + (chance < 0.2 ? 1 : 0)) % 3)); }},
    Layout{"Steps to learn", "steps", "", 1000,
           [](int i, double chance) { return QString(chance < 0.2 + 0.6 * (i / 9 % 2) ? "Wet" : "!Wet"); }},
    Layout{"Examples to learn", "words", "", 200,
           [](int i, double /*chance*/) {
               return (i % 3 == 0 ? "+" : "-") + QString::number(i + 3, 2).replace('0', 'A').replace('1', 'B');
           }},
    Layout{"each sample", "samples", "a,b", 10'000,
           [](int i, double chance) {
               return QString("%1,%2")
                   .arg(std::sin(0.11 * i) + std::sin(0.047 * i) + 0.1 * chance)
                   .arg(std::cos(0.11 * i));
           }},
    Layout{"reports", "reports", "state,duration", 2000,
           [](int i, double chance) {
               return QString("%1,%2").arg(i % 2 == 0 ? "left" : "right").arg(0.5 + 4 * chance * chance);
           }},
    Layout{"fixations", "fixations", "participant,x,y,duration_ms", 1000, [](int i, double chance) {
               return QString("p%1,%2,%3,%4")
                   .arg(i / 50)
                   .arg(10 + 200 * chance)
                   .arg(10 + i * 37 % 200)
                   .arg(150 + i * 53 % 300);
           }}};

void saveRows(const QString& path, const Layout& layout, int rows) {
    QString text = QString(layout.header) + '\n';
    for (int i = 0; i < rows; ++i)
        text += layout.row(i, random::uniform(1, i)) + '\n';
    saveBytes(text.toUtf8(), path);
}

} // namespace

Sample Samples::suiting(const Scene& scene, const Scene::Input& input, int size) const {
    const auto made = [&](const QString& words, const char* suffix, const auto& make) {
        const QString file = path(words + suffix);
        if (!QFile::exists(file))
            make(file);
        return Sample{QFile::exists(file) ? file : QString(), words.toStdString()};
    };
    if (input.kind == Scene::Input::Kind::Video)
        return made(QString("%1 s of video").arg(3 * size), ".mp4", [&](const QString& file) {
            QProcess::execute("ffmpeg", {"-v", "error", "-f", "lavfi", "-i",
                                         QString("testsrc2=size=640x360:duration=%1").arg(3 * size), "-preset",
                                         "ultrafast", file});
        });
    if (input.kind == Scene::Input::Kind::Picture && input.many)
        return made(QString("%1 pictures").arg(10 * size), "", [&](const QString& folder) {
            QDir().mkpath(folder);
            for (int i = 0; i < 10 * size; ++i)
                savePicture(QString("%1/%2.jpg").arg(folder).arg(i), {400, 300}, i);
        });
    if (input.kind == Scene::Input::Kind::Picture)
        return made(QString("%1 megapixels").arg(1.2 * size), ".jpg", [&](const QString& file) {
            savePicture(file, QSize(4000, 3000) * std::sqrt(size / 10.0), 1);
        });
    for (const Layout& layout : layouts)
        if (input.label.find(layout.mention) != std::string::npos)
            return made(QString("%1 %2").arg(layout.rows * size).arg(layout.name), ".csv",
                        [&](const QString& file) { saveRows(file, layout, layout.rows * size); });
    // A machine and what it reads must suit each other, so they come from the scene, and have one size.
    if (size > 1 || !scene.fields.contains(input.role))
        return {};
    return made(
        QString::fromStdString("the " + input.role + " of " + scene.id), ".csv",
        [&](const QString& file) { saveBytes(QByteArray::fromStdString(scene.fields.at(input.role)), file); });
}

} // namespace phasescape
