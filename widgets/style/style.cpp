#include "widgets/style/style.hpp"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QLabel>
#include <QPainter>
#include <QProxyStyle>
#include <QSplitter>
#include <QStyle>
#include <QSvgRenderer>
#include <QToolBar>
#include <QToolButton>

namespace phasescape {
namespace {

const Theme* chosenTheme = &Theme::light();

QByteArray interfaceFile(const QString& name) {
    QFile file(QStringLiteral(":/resources/interface/") + name);
    file.open(QIODevice::ReadOnly);
    return file.readAll();
}

class Style : public QProxyStyle {
public:
    Style() : QProxyStyle(QStringLiteral("Fusion")) {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        if (hint == SH_ComboBox_Popup || hint == SH_DialogButtonBox_ButtonsHaveIcons)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, data);
    }
};

class ThemedIcon : public QIconEngine {
public:
    ThemedIcon(QByteArray svg, std::optional<int> colour) : svg_(std::move(svg)), colour_(colour) {}

    QIconEngine* clone() const override { return new ThemedIcon(svg_, colour_); }

    void paint(QPainter* painter, const QRect& place, QIcon::Mode mode, QIcon::State /*state*/) override {
        const Theme& theme = currentTheme();
        const QColor colour = mode == QIcon::Disabled ? theme.border
                              : colour_               ? theme.colour(*colour_)
                                                      : blend(theme.ink, theme.muted, 0.4);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", colour.name().toLatin1())).render(painter, place);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap image(size.expandedTo({1, 1}));
        image.fill(Qt::transparent);
        QPainter painter(&image);
        paint(&painter, image.rect(), mode, state);
        return image;
    }

private:
    QByteArray svg_;
    std::optional<int> colour_;
};

} // namespace

void applyTheme(const Theme& theme) {
    chosenTheme = &theme;
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle(new Style);
        QApplication::setFont(textFont(13));
    }
    const QColor accent = theme.palette[0];
    QPalette palette(theme.ink, theme.chrome, theme.paper, theme.faint, theme.border, theme.ink, theme.paper,
                     theme.paper, theme.chrome);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, theme.paper);
    palette.setColor(QPalette::Link, accent);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, theme.faint);
    QApplication::setPalette(palette);

    QString sheet = QString::fromUtf8(interfaceFile(QStringLiteral("window.qss")));
    for (const auto& [name, colour] : std::initializer_list<std::pair<const char*, QColor>>{
             {"@paper", theme.paper},
             {"@chrome", theme.chrome},
             {"@border", theme.border},
             {"@faint", theme.faint},
             {"@muted", theme.muted},
             {"@ink", theme.ink},
             {"@alarm", theme.alarm},
             {"@accent", accent},
             {"@hover", blend(theme.chrome, theme.ink, 0.08)},
             {"@selected", blend(theme.chrome, accent, 0.16)},
             {"@alert", blend(theme.chrome, theme.alarm, 0.18)}})
        sheet.replace(QLatin1String(name), colour.name());
    qApp->setStyleSheet(sheet);
}

const Theme& currentTheme() {
    return *chosenTheme;
}

QIcon themedIcon(const QString& name, std::optional<int> colour) {
    return QIcon(new ThemedIcon(interfaceFile(name + ".svg"), colour));
}

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setObjectName(role);
    return label;
}

QToolButton* iconButton(const QString& icon, const QString& description) {
    auto* button = new QToolButton;
    button->setIcon(themedIcon(icon));
    button->setIconSize({14, 14});
    button->setObjectName(icon);
    button->setToolTip(plainTip(description));
    button->setAccessibleName(description);
    return button;
}

QSplitter* thinSplitter(Qt::Orientation orientation) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    return splitter;
}

void setAlarming(QWidget& message, bool isAlarming) {
    message.setProperty("alarming", isAlarming);
    message.style()->polish(&message);
}

QString plainTip(const QString& text) {
    return QStringLiteral("<p style='white-space:pre'>%1</p>").arg(text.toHtmlEscaped());
}

QString menuText(const std::string& text) {
    return QString::fromStdString(text).replace(u'&', QStringLiteral("&&"));
}

QAction* addTool(QToolBar& bar, const char* icon, const QString& text, const QKeySequence& keys) {
    QAction* action = bar.addAction(themedIcon(icon), text, keys);
    action->setObjectName(icon);
    action->setToolTip(keys.isEmpty() ? text : text + "  (" + keys.toString(QKeySequence::NativeText) + u')');
    bar.widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
    return action;
}

} // namespace phasescape
