#include "app/window/save_chooser.hpp"

#include <QFileDialog>

namespace phasescape {
namespace {

void prepareToSave(QFileDialog& chooser, const QString& kind, const QString& name) {
    const QString suffix = name.section(u'.', -1);
    chooser.setNameFilter(kind + " (*." + suffix + u')');
    chooser.setAcceptMode(QFileDialog::AcceptSave);
    chooser.setDefaultSuffix(suffix);
    chooser.selectFile(name);
}

} // namespace

void askWhereToSave(QWidget* parent, const QString& title, const QString& kind, const QString& name,
                    const std::function<void(const QString&)>& save) {
    auto* chooser = new QFileDialog(parent, title);
    prepareToSave(*chooser, kind, name);
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(chooser, &QFileDialog::fileSelected, parent, save);
    chooser->open();
}

QString whereToSave(QWidget* parent, const QString& title, const QString& kind, const QString& name) {
    QFileDialog chooser(parent, title);
    prepareToSave(chooser, kind, name);
    return chooser.exec() == QDialog::Accepted ? chooser.selectedFiles().front() : QString();
}

} // namespace phasescape
