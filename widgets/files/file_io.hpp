#pragma once

#include <QFile>

#include <memory>
#include <string>

namespace phasescape {

/// Whether the name of a file matches one of such wildcards as `*.csv *.txt`, in any case.
bool hasSuffix(const QString& path, const QString& wildcards);

/// Throws `InputError` with the reason if the file cannot be read.
std::unique_ptr<QFile> openForReading(const QString& path);

/// The text of a file as UTF-8. Throws `InputError` if it is larger than `mostMegabytes`.
std::string readText(const QString& path, int mostMegabytes);

/// Replaces a file only once all of it is written, so that a failure leaves the earlier one whole.
class OutputFile {
public:
    /// An empty path is standard output. Throws `InputError` if the file cannot be created.
    explicit OutputFile(const QString& path);

    /// These throw `RunError`, as when the disk is full.
    void write(QByteArrayView bytes);
    void commit();

private:
    std::string failure() const;

    QString path_;
    std::unique_ptr<QFileDevice> file_;
};

void saveBytes(const QByteArray& bytes, const QString& path);

} // namespace phasescape
