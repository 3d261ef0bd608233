#include "app/window/export_dialog.hpp"

#include "app/window/export_form.hpp"
#include "app/window/export_progress.hpp"
#include "app/window/save_chooser.hpp"
#include "core/base/error.hpp"
#include "widgets/style/style.hpp"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QSlider>
#include <QTimer>

namespace phasescape {
namespace {

constexpr QSize previewSize{640, 420};
constexpr int positions = 1000;

/// What is transparent shows a chequerboard.
QImage onChequers(QImage image) {
    QImage tile(16, 16, QImage::Format_RGB32);
    for (int i = 0; i < 256; ++i)
        tile.setPixel(i % 16, i / 16, (i % 16 < 8) == (i < 128) ? 0xffffffff : 0xffd8d8d8);
    QPainter painter(&image);
    painter.setCompositionMode(QPainter::CompositionMode_DestinationOver);
    painter.fillRect(image.rect(), QBrush(tile));
    painter.end();
    return image;
}

QString summaryOf(const Figure& figure, Product product, int frames) {
    const QSizeF cm = Extent{figure.pixels}.in(Extent::Unit::Centimetres, figure.dpi).size;
    const QString pixels = QObject::tr("%1 × %2 pixels").arg(figure.pixels.width()).arg(figure.pixels.height());
    if (product != Product::Figure)
        return QObject::tr("%1 frames of %2").arg(frames).arg(pixels);
    const double points = figure.actualTypePoints();
    return QObject::tr("%1 × %2 cm, %3, type of %4 points")
               .arg(cm.width(), 0, 'f', 1)
               .arg(cm.height(), 0, 'f', 1)
               .arg(pixels)
               .arg(points, 0, 'g', 3) +
           (points < 0.99 * figure.typePoints.value_or(0) ? QObject::tr(", made smaller to fit") : QString());
}

} // namespace

Figure Still::figure(std::optional<std::size_t> view) const {
    return {.views = view ? std::vector{views[*view]} : views,
            .rowHeights = rowHeights,
            .pixels = Figure::usualSize(view ? 1 : views.size()),
            .theme = &currentTheme(),
            .answer = [copy = experiment](const Query& query) { return copy->answer(query); }};
}

ExportDialog::ExportDialog(Still still, std::optional<std::size_t> view, QWidget* parent)
    : QDialog(parent), still_(std::move(still)), studio_(std::make_shared<Experiment>(*still_.experiment), {}),
      form_(new ExportForm(*still_.experiment, {still_.views, still_.rowHeights}, view)),
      preview_(plainLabel({}, "preview")), position_(new QSlider(Qt::Horizontal)),
      status_(plainLabel({}, "status")) {
    setWindowTitle(tr("Export"));
    setAttribute(Qt::WA_DeleteOnClose);
    preview_->setFixedSize(previewSize + QSize(16, 16));
    preview_->setAlignment(Qt::AlignCenter);
    position_->setAccessibleName(tr("The frame in the preview"));
    position_->setRange(0, positions);
    position_->setSingleStep(positions / 50);
    position_->setPageStep(positions / 10);
    position_->setValue(positions / 2);
    QSizePolicy policy = position_->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    position_->setSizePolicy(policy);
    status_->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    save_ = buttons->addButton(tr("Save…"), QDialogButtonBox::AcceptRole);
    save_->setDefault(true);
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
    auto* grid = new QGridLayout(this);
    grid->setSizeConstraint(QLayout::SetFixedSize);
    grid->setHorizontalSpacing(16);
    grid->addWidget(preview_, 0, 0);
    grid->addWidget(position_, 1, 0);
    grid->addWidget(status_, 2, 0);
    grid->addWidget(form_, 0, 1, 2, 1);
    grid->addWidget(buttons, 2, 1);

    // One choice can change several controls.
    auto* due = new QTimer(this);
    due->setSingleShot(true);
    connect(form_, &ExportForm::changed, due, qOverload<>(&QTimer::start));
    connect(position_, &QSlider::valueChanged, due, qOverload<>(&QTimer::start));
    connect(due, &QTimer::timeout, this, &ExportDialog::refresh);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::askForFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    refresh();
}

ExportDialog::~ExportDialog() {
    outdated_.request_stop();
    previews_.dropWaiting();
}

void ExportDialog::showStatus(const QString& text, bool isFault) {
    status_->setText(text);
    setAlarming(*status_, isFault);
    save_->setEnabled(!isFault);
}

void ExportDialog::refresh() {
    std::exchange(outdated_, {}).request_stop();
    previews_.dropWaiting();
    const QString format = form_->format();
    position_->setVisible(productOf(format) != Product::Figure);
    if (format == u"csv") {
        showStatus({}, false);
        return preview_->setText(std::holds_alternative<View>(form_->table())
                                     ? tr("A row for each point that the view shows.")
                                     : tr("The table as it stood when you chose Export."));
    }
    try {
        previews_.run([this, format, recipe = form_->recipe(), position = 1.0 * position_->value() / positions,
                       room = previewSize * devicePixelRatio(), stop = outdated_.get_token()] {
            std::function<void()> show;
            try {
                studio_.setErrand({stop});
                show = drawPreview(recipe, format, position, room);
            } catch (const std::exception& error) {
                show = [this, why = QString::fromStdString(messageOf(error))] { showStatus(why, true); };
            }
            return [stop, show] {
                if (!stop.stop_requested())
                    show();
            };
        });
        showStatus(tr("Drawing…"), false);
    } catch (const InputError& error) {
        showStatus(error.what(), true);
    }
}

/// Runs in the background, and returns what shows the result.
std::function<void()> ExportDialog::drawPreview(const Recipe& recipe, const QString& format, double position,
                                                QSize room) {
    const Product product = productOf(format);
    const int frames = product == Product::Figure ? 1 : studio_.planOf(recipe, format).count;
    Figure figure = studio_.figure(recipe, format, qRound(position * (frames - 1)));
    if (product == Product::Handout)
        figure.stamp = studio_.shot().stamp;
    const QSize size = figure.pixels.scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1});
    figure = figure.frozen(size);
    return [this, image = figure.isTransparent ? onChequers(figure.image(size)) : figure.image(size),
            words = figure.words(), points = figure.actualTypePoints(),
            summary = summaryOf(figure, product, frames)] {
        QPixmap pixels = QPixmap::fromImage(image);
        pixels.setDevicePixelRatio(devicePixelRatio());
        preview_->setPixmap(pixels);
        form_->offerWords(words);
        form_->showTypePoints(points);
        showStatus(summary, false);
    };
}

void ExportDialog::askForFile() {
    std::string part;
    if (form_->format() == u"csv") {
        const std::variant<std::string, View> table = form_->table();
        part = "-" + (table.index() == 0 ? std::get<std::string>(table) : std::get<View>(table).name);
    }
    askWhereToSave(this, tr("Export"), form_->formatTitle(),
                   QString::fromStdString(still_.experiment->scene()->id + part).remove(u'/') + u'.' +
                       form_->format(),
                   [this](const QString& path) { save(path); });
}

void ExportDialog::save(const QString& path) {
    const Errand errand = watchedErrand(path, parentWidget());
    try {
        if (form_->format() != u"csv") {
            formatOf(path, {form_->format()});
            emit saving(path, [path, errand, copy = still_.experiment, recipe = form_->recipe()] {
                Studio studio(copy, errand);
                saveExport(studio, recipe, path);
            });
        } else {
            emit saving(path, [path, errand, copy = still_.experiment, what = form_->table()] {
                const Table table = what.index() == 0 ? copy->table(std::get<std::string>(what), errand.stop)
                                                      : tableOf(copy->answer({std::get<View>(what)}));
                errand.check();
                saveTable(table, path);
            });
        }
    } catch (const InputError& error) {
        showStatus(error.what(), true);
        return save_->setEnabled(true); // Another name may do.
    }

    accept();
}

} // namespace phasescape
