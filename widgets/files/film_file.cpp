#include "widgets/files/film_file.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace phasescape {
namespace {

constexpr int pollMilliseconds = 50;

QStringList wordsOf(const char* line) {
    return QString(line).split(u' ');
}

} // namespace

FilmFile::FilmFile(const QString& path, QSize size, int framesPerSecond, std::function<void()> check)
    : path_(path), isGif_(hasSuffix(path, "*.gif")), check_(std::move(check)), file_(path) {
    if (!folder_.isValid())
        throw RunError("a film needs a temporary folder: " + folder_.errorString().toStdString());
    encoder_.setWorkingDirectory(folder_.path());
    // A GIF's palette depends on all of its frames. They wait for it on disk, so that memory stays flat.
    start(wordsOf("-f rawvideo -pixel_format rgb32 -video_size")
          << QStringLiteral("%1x%2").arg(size.width()).arg(size.height()) << "-framerate"
          << QString::number(framesPerSecond) << "-i"
          << "pipe:0"
          << wordsOf(
                 isGif_
                     ? "-c:v libx264rgb -preset ultrafast -qp 0 frames.nut -vf palettegen -update 1 palette.png"
                     : "-vf scale=out_color_matrix=bt709,format=yuv420p -c:v libx264 -preset superfast -crf 18 "
                       "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
                       "-movflags +faststart -f mp4 film"));
}

FilmFile::~FilmFile() {
    encoder_.kill();
    encoder_.waitForFinished();
}

void FilmFile::start(const QStringList& arguments) {
    encoder_.start(QStringLiteral("ffmpeg"), wordsOf("-nostdin -v error -xerror") + arguments);
    if (!encoder_.waitForStarted())
        throw InputError("films need the program ffmpeg: install the package ffmpeg");
}

void FilmFile::add(const QImage& frame) {
    encoder_.write(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
    while (encoder_.bytesToWrite() > 0 && encoder_.state() == QProcess::Running) {
        check_();
        encoder_.waitForBytesWritten(pollMilliseconds);
    }
    if (encoder_.state() != QProcess::Running)
        fail();
}

void FilmFile::awaitEnd() {
    encoder_.closeWriteChannel();
    while (encoder_.state() == QProcess::Running) {
        check_();
        encoder_.waitForFinished(pollMilliseconds);
    }
    // FFmpeg reports a disk that fills at the very end, but does not fail for it.
    encoder_.setReadChannel(QProcess::StandardError);
    if (encoder_.exitStatus() != QProcess::NormalExit || encoder_.exitCode() != 0 ||
        encoder_.bytesAvailable() > 0)
        fail();
}

void FilmFile::fail() {
    check_();
    const QByteArray complaint = encoder_.readAllStandardError().trimmed().split('\n').front();
    throw RunError(inQuotes(path_.toStdString()) + " cannot be written: FFmpeg, working in " +
                   inQuotes(QDir::tempPath().toStdString()) + ", " +
                   (complaint.isEmpty() ? "was stopped" : "says: " + complaint.toStdString()));
}

void FilmFile::finish() {
    awaitEnd();
    if (isGif_) {
        start(wordsOf(
            "-i frames.nut -i palette.png -lavfi paletteuse=dither=none:diff_mode=rectangle -f gif film"));
        awaitEnd();
    }
    const std::unique_ptr<QFile> film = openForReading(folder_.filePath("film"));
    for (QByteArray part; !(part = film->read(1 << 20)).isEmpty(); check_())
        file_.write(part);
    if (film->pos() != film->size())
        throw RunError(inQuotes(path_.toStdString()) +
                       " cannot be written: " + film->errorString().toStdString());
    file_.commit();
}

} // namespace phasescape
