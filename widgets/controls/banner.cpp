#include "widgets/controls/banner.hpp"

#include "widgets/style/style.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace phasescape {

Banner::Banner() : text_(plainLabel({})), button_(new QPushButton) {
    setObjectName("banner");
    text_->setWordWrap(true);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton* close = iconButton(QStringLiteral("close"), tr("Dismiss"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 5, 5, 5);
    row->addWidget(text_, 1);
    row->addWidget(button_);
    row->addWidget(close);
    expiry_.setSingleShot(true);
    connect(&expiry_, &QTimer::timeout, this, &QWidget::hide);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    connect(button_, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(act_, {})();
    });
    hide();
}

void Banner::showFault(const QString& message) {
    expiry_.stop();
    present(message, true);
}

void Banner::showNotice(const QString& message) {
    expiry_.start(4000);
    present(message, false);
}

void Banner::offer(const QString& label, std::function<void()> act) {
    expiry_.stop();
    act_ = std::move(act);
    button_->setText(label);
    button_->show();
}

QString Banner::message() const {
    return isHidden() ? QString() : text_->text();
}

void Banner::present(const QString& message, bool alarming) {
    text_->setText(message);
    button_->hide();
    setAlarming(*this, alarming);
    show();
}

} // namespace phasescape
