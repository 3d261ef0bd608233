#pragma once

#include "app/catalogue/products.hpp"
#include "app/window/background.hpp"

#include <QDialog>

class QLabel;
class QPushButton;
class QSlider;

namespace phasescape {

class ExportForm;

/// A copy of the experiment at one moment, with the views as the user had them. Only one thread may use it.
struct Still {
    std::shared_ptr<Experiment> experiment;
    std::vector<View> views;
    std::vector<double> rowHeights;

    /// Of one view, or of all.
    Figure figure(std::optional<std::size_t> view) const;
};

/// Chooses what to export and how, beside a preview, and has the file written in the background.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Still still, std::optional<std::size_t> view, QWidget* parent);
    ~ExportDialog() override;

    /// Writes what is chosen. Long work shows its progress, and can be cancelled, in a small window of its own.
    void save(const QString& path);

signals:
    /// The work goes on after the dialog has closed, so it reports to whoever outlives it.
    void saving(const QString& path, const std::function<void()>& write);

private:
    void refresh();
    std::function<void()> drawPreview(const Recipe& recipe, const QString& format, double position, QSize room);
    void showStatus(const QString& text, bool isFault);
    void askForFile();

    Still still_;
    Studio studio_; ///< For previews, with its own copy of the experiment.
    ExportForm* form_;
    QLabel* preview_;
    QSlider* position_;
    QLabel* status_;
    QPushButton* save_ = nullptr;
    std::stop_source outdated_;
    Background previews_; ///< Last, so that it has stopped before anything it uses is destroyed.
};

} // namespace phasescape
