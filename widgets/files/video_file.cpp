#include "widgets/files/video_file.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "widgets/files/file_io.hpp"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSize>
#include <QTemporaryFile>

#include <csignal>
#include <mutex>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace phasescape {
namespace {

constexpr int longestSide = 640;
constexpr int largestSide = 8192;
constexpr int patienceMilliseconds = 20'000;

/// One of FFmpeg's programs at work on a file. A QProcess would be tied to the thread that started it, and
/// would read ahead without bound.
class Tool {
public:
    Tool(const QString& program, const QString& path, const QStringList& before, const QStringList& after) {
        // Only containers that hold their own frames.
        const QStringList arguments = QStringList{program,
                                                  "-v",
                                                  "repeat+error",
                                                  "-protocol_whitelist",
                                                  "file",
                                                  "-format_whitelist",
                                                  "mov,matroska,avi,mpeg,mpegts,ogg,flv,asf,yuv4mpegpipe,gif"} +
                                      before + QStringList{"-i", "file:" + path} + after;
        std::vector<QByteArray> words;
        for (const QString& argument : arguments)
            words.push_back(QFile::encodeName(argument));
        std::vector<char*> pointers(words.size() + 1);
        std::ranges::transform(words, pointers.begin(), [](QByteArray& word) { return word.data(); });

        std::array<int, 2> ends{};
        if (!complaints_.open() || pipe2(ends.data(), O_CLOEXEC) != 0)
            throw InputError("no temporary file or pipe can be opened to read a video");
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, complaints_.handle(), STDERR_FILENO);
        const int failure = posix_spawnp(&process_, pointers[0], &actions, nullptr, pointers.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        output_ = ends[0];
        if (failure != 0) {
            close(output_);
            throw InputError("videos need the program " + program.toStdString() +
                             ": install the package ffmpeg");
        }
    }
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;
    ~Tool() {
        kill(process_, SIGKILL);
        close(output_);
        waitpid(process_, nullptr, 0);
    }

    /// Fewer bytes than were asked for mean that it has ended, or has stalled.
    std::size_t read(void* into, std::size_t count) {
        std::size_t done = 0;
        while (done < count) {
            pollfd waiting{output_, POLLIN, 0};
            const int ready = poll(&waiting, 1, patienceMilliseconds);
            const ssize_t got =
                ready > 0 ? ::read(output_, static_cast<char*>(into) + done, count - done) : ready;
            hasStalled_ = ready == 0;
            if (got == 0 || (got < 0 && errno != EINTR))
                break;
            done += std::max<ssize_t>(got, 0);
        }
        return done;
    }

    bool hasFailed() const { return hasStalled_ || QFileInfo(complaints_.fileName()).size() > 0; }

private:
    QTemporaryFile complaints_;
    pid_t process_ = 0;
    int output_ = -1;
    bool hasStalled_ = false;
};

class VideoFile : public Video {
public:
    explicit VideoFile(const QString& path) : path_(QFileInfo(path).absoluteFilePath()) {
        const std::string name = inQuotes(path.toStdString());
        const QSize size = probe();
        if (size.isEmpty())
            throw InputError(name + " is damaged, or is no video: FFmpeg finds no pictures in it");
        if (std::max(size.width(), size.height()) > largestSide)
            throw InputError(name + " is too large: a video may be up to 8192 pixels across");
        reduced_ =
            size.scaled(size.boundedTo({longestSide, longestSide}), Qt::KeepAspectRatio).expandedTo({1, 1});
        first = {QFileInfo(path).fileName().toStdString(), size.width(), size.height(), VideoFile::frame(0)};
        if (!first.pixels)
            throw InputError(name + " is damaged: not one of its frames can be decoded");
    }

    SharedRaster frame(std::size_t index) const override {
        const std::scoped_lock lock(mutex_);
        if (index == 0 && first.pixels)
            return first.pixels;
        if (count_ && index >= *count_)
            return nullptr;
        // A seek would land on other frames in some formats, and a run must repeat exactly.
        if (!decoder_ || index + 1 < next_) {
            const QString filters = QStringLiteral("fps=%1,scale=%2:%3:flags=area")
                                        .arg(framesPerSecond, 0, 'g', 12)
                                        .arg(reduced_.width())
                                        .arg(reduced_.height());
            decoder_ = std::make_unique<Tool>(
                "ffmpeg", path_, QStringList{"-nostdin", "-threads", "2"},
                QStringList{"-map", "0:V:0", "-vf", filters, "-pix_fmt", "rgb24", "-f", "rawvideo", "pipe:1"});
            next_ = 0;
        }
        for (; next_ <= index; ++next_) {
            auto raster = std::make_shared<Raster>(Raster{reduced_.width(), reduced_.height(), 3});
            raster->bytes.resize(static_cast<std::size_t>(raster->width) * raster->height * 3);
            const bool isWhole =
                decoder_->read(raster->bytes.data(), raster->bytes.size()) == raster->bytes.size();
            hasErrors_ = hasErrors_ || decoder_->hasFailed();
            if (!isWhole) {
                count_ = next_;
                decoder_.reset();
                return nullptr;
            }
            latest_ = std::move(raster);
        }
        return latest_;
    }

    std::string damage() const override {
        const std::scoped_lock lock(mutex_);
        const double expected = std::round(seconds * framesPerSecond);
        // A container's length may be that of its sound, so a shortfall alone proves nothing.
        if (!hasErrors_)
            return {};
        return inQuotes(first.name) + " is damaged: " +
               (count_ && std::isfinite(expected) && static_cast<double>(*count_) < expected - 1
                    ? std::to_string(*count_) + " of its " + fixedText(expected, 0) + " frames could be read"
                    : "some of its frames were decoded with errors");
    }

private:
    /// Sets the rate and the length, and returns the size when upright.
    QSize probe() {
        Tool prober("ffprobe", path_, {},
                    {"-select_streams", "V:0", "-of", "json", "-show_entries",
                     "stream=width,height,avg_frame_rate,duration:stream_side_data=rotation:format=duration"});
        QByteArray text(1 << 16, 0);
        text.resize(static_cast<qsizetype>(prober.read(text.data(), text.size())));
        const QJsonDocument report = QJsonDocument::fromJson(text);
        const QJsonValue stream = report["streams"][0];
        const QString ratio = stream["avg_frame_rate"].toString();
        if (const double rate = ratio.section(u'/', 0, 0).toDouble() / ratio.section(u'/', 1).toDouble();
            rate > 0)
            framesPerSecond = std::clamp(rate, 1.0, 30.0);
        for (const QJsonValue& holder : {report["format"], stream})
            if (const double length = holder["duration"].toString().toDouble(); length > 0)
                seconds = length;
        QSize size(stream["width"].toInt(), stream["height"].toInt());
        const QJsonArray notes = stream["side_data_list"].toArray();
        for (const auto& note : notes)
            if (std::abs(note.toObject()["rotation"].toInt()) % 180 == 90)
                size.transpose();
        return size;
    }

    QString path_;
    QSize reduced_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<Tool> decoder_;
    mutable std::size_t next_ = 0;
    mutable SharedRaster latest_;
    mutable std::optional<std::size_t> count_; ///< Of its frames, once the end has been met.
    mutable bool hasErrors_ = false;
};

} // namespace

std::shared_ptr<const Video> readVideo(const QString& path) {
    openForReading(path);
    return std::make_shared<VideoFile>(path);
}

QString videoWildcards() {
    return QStringLiteral(
        "*.mp4 *.m4v *.mov *.mkv *.webm *.avi *.mpg *.mpeg *.ts *.mts *.ogv *.flv *.wmv *.y4m");
}

} // namespace phasescape
