#include "widgets/files/file_io.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <QFileInfo>
#include <QSaveFile>
#include <QTextStream>

#include <cerrno>
#include <system_error>

namespace phasescape {

bool hasSuffix(const QString& path, const QString& wildcards) {
    const QString name = QFileInfo(path).fileName();
    return std::ranges::any_of(wildcards.split(u' '), [&name](const QString& wildcard) {
        return name.endsWith(wildcard.mid(1), Qt::CaseInsensitive);
    });
}

std::unique_ptr<QFile> openForReading(const QString& path) {
    auto file = std::make_unique<QFile>(path);
    const QFileInfo info(path);
    const std::string name = inQuotes(path.toStdString());
    if (!info.exists())
        throw InputError(name + " does not exist");
    if (!info.isFile())
        throw InputError(name + (info.isDir() ? " is a folder, not a file" : " is not an ordinary file"));
    if (!file->open(QIODevice::ReadOnly))
        throw InputError(name + " cannot be read: " + file->errorString().toStdString());
    return file;
}

std::string readText(const QString& path, int mostMegabytes) {
    const std::unique_ptr<QFile> file = openForReading(path);
    if (file->size() > mostMegabytes * 1'000'000LL)
        throw InputError(inQuotes(path.toStdString()) + " is larger than the limit of " +
                         std::to_string(mostMegabytes) + " MB");
    return QTextStream(file.get()).readAll().toStdString();
}

OutputFile::OutputFile(const QString& path) : path_(path) {
    // A device or a pipe must be written to, never replaced.
    const QFileInfo info(path);
    if (path.isEmpty() || (info.exists() && !info.isFile()))
        file_ = std::make_unique<QFile>(path);
    else
        file_ = std::make_unique<QSaveFile>(path);
    if (!(path.isEmpty() ? static_cast<QFile&>(*file_).open(stdout, QIODevice::WriteOnly)
                         : file_->open(QIODevice::WriteOnly)))
        throw InputError(failure());
}

void OutputFile::write(QByteArrayView bytes) {
    if (file_->write(bytes.data(), bytes.size()) != bytes.size())
        throw RunError(failure());
}

void OutputFile::commit() {
    auto* replacement = qobject_cast<QSaveFile*>(file_.get());
    if (!file_->flush() || (replacement != nullptr && !replacement->commit()))
        throw RunError(failure());
}

std::string OutputFile::failure() const {
    // When a write fails partway, as on a disk that fills, QSaveFile knows only of an "unknown error".
    const int cause = file_->isOpen() ? errno : 0;
    return (path_.isEmpty() ? "standard output" : inQuotes(path_.toStdString())) + " cannot be written: " +
           (cause != 0 ? std::generic_category().message(cause) : file_->errorString().toStdString());
}

void saveBytes(const QByteArray& bytes, const QString& path) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace phasescape
