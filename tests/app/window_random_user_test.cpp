#include "window_fixture.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QDrag>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>

#include <random>

namespace phasescape {
namespace {

/// Does one thing after another to whatever is in front, through the window system's own events. It runs on a
/// timer, so that it goes on inside menus and dialogs. It reads and writes only in its own folder.
class RandomUser {
public:
    RandomUser(MainWindow& window, const Scratch& scratch, unsigned seed)
        : window_(window), scratch_(scratch), random_(seed) {
        files_ = {scratch.save("two é.png", discs({160, 90}, {{40, 45}, {110, 45}}, 25)),
                  scratch.save("blank.png", plain({40, 40}, Qt::white)),
                  scratch.write("broken.png", "\x89PNG\r\n"),
                  scratch.write("short.csv", "t;x\n0;1,5\n1;2\n2;0\n"),
                  scratch.write("model.ode", "par a=1\nx'=y\ny'=a*y*(1-x^2)-x\ninit x=1\n"),
                  scratch.write("blows.ode", "x'=x^2\ninit x=1\n"),
                  scratch.write("classes.csv", "a,b,class\n0,0,u\n0,1,v\n1,0,v\n1,1,u\n"),
                  scratch.write("reports.csv", "state,duration\nleft,2\nright,1.5\nleft,3\nright,2\n"),
                  scratch.path("out.mp4"),
                  scratch.path("out.scene"),
                  scratch.path("out.png"),
                  scratch.path("out.svg")};
    }

    void act() {
        QWidget* front = QApplication::activePopupWidget() != nullptr   ? QApplication::activePopupWidget()
                         : QApplication::activeModalWidget() != nullptr ? QApplication::activeModalWidget()
                                                                        : anyWindow();
        if (auto* chooser = qobject_cast<QFileDialog*>(front))
            return choose(*chooser);
        if (front != &window_ && below(8) == 0)
            return static_cast<void>(front->close());
        if (!front->isActiveWindow() && front->windowType() != Qt::Popup)
            front->activateWindow();
        const int dice = below(100);
        if (front == &window_ && dice < 2)
            window_.open(QString::fromStdString(pick(builtInScenes()).id));
        else if (front == &window_ && dice < 4)
            window_.openFiles({pick(files_)});
        else if (front == &window_ && dice < 5)
            window_.resize(700 + below(700), 450 + below(450));
        else if (dice < 35)
            type(*front);
        else
            point(*front);
    }

private:
    int below(qsizetype count) {
        return static_cast<int>(random_() % static_cast<unsigned>(std::max<qsizetype>(1, count)));
    }

    template <class Items>
    typename Items::value_type pick(const Items& items) {
        return items[below(std::ssize(items))];
    }

    QWidget* anyWindow() {
        QWidgetList shown = QApplication::topLevelWidgets();
        shown.removeIf(
            [](const QWidget* widget) { return !widget->isVisible() || widget->windowType() == Qt::ToolTip; });
        if (!window_.isVisible()) // It has chosen Quit.
            window_.show();
        return shown.isEmpty() ? &window_ : pick(shown);
    }

    void choose(QFileDialog& chooser) {
        const bool saves = chooser.acceptMode() == QFileDialog::AcceptSave;
        const QString path = saves ? scratch_.path("out." + chooser.defaultSuffix()) : pick(files_);
        if (below(4) == 0 || chooser.fileMode() == QFileDialog::Directory || !(saves || QFile::exists(path)))
            return chooser.reject();
        chooser.setOption(QFileDialog::DontConfirmOverwrite);
        chooser.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        QMetaObject::invokeMethod(&chooser, "accept", Qt::QueuedConnection);
    }

    void type(QWidget& front) {
        QList<QKeySequence> keys{Qt::Key_Return, Qt::Key_Escape, Qt::Key_Tab, Qt::Key_Backspace,
                                 Qt::Key_Up,     Qt::Key_Down,   Qt::Key_End, Qt::Key_Home};
        for (const char letter : std::string_view("019-.,+(=XNA "))
            keys << QKeySequence(letter);
        for (const QAction* action : window_.actions())
            if (action->objectName() != u"quit")
                keys << action->shortcut();
        const QKeyCombination key = pick(keys)[0];
        const QPointer<QWindow> window = front.windowHandle();
        const bool isLetter = key.key() < 128 && !key.keyboardModifiers();
        const QString text = isLetter ? QString(QChar(key.key())).toLower() : QString();
        for (const bool isPress : {true, false})
            if (window)
                QTest::simulateEvent(window, isPress, key.key(), key.keyboardModifiers(), text, false);
    }

    void point(QWidget& front) {
        QWidgetList targets = front.findChildren<QWidget*>();
        targets.removeIf([&front](const QWidget* widget) {
            return !widget->isVisible() || widget->window() != &front || widget->focusPolicy() == Qt::NoFocus;
        });
        if (&front == &window_ && below(3) == 0)
            targets.removeIf(
                [](const QWidget* widget) { return !widget->inherits("phasescape::ViewSurface"); });
        const QWidget& target = targets.isEmpty() ? front : *pick(targets);
        // An event may open a dialog and return only when that closes, by which time anything may have gone.
        const QPointer<QWindow> window = front.windowHandle();
        QList<QPoint> path;
        for (int places = 1 + below(2) * below(4); places > 0; --places)
            path << target.mapTo(&front, QPoint(below(target.width()), below(target.height())));
        if (below(10) == 0) {
            QWheelEvent wheel(path[0], window->mapToGlobal(path[0]), {}, {0, 120 * (below(9) - 4)}, {}, {},
                              Qt::NoScrollPhase, false);
            QApplication::sendEvent(window, &wheel);
            return;
        }
        const Qt::MouseButton button = below(8) == 0 ? Qt::RightButton : Qt::LeftButton;
        const auto send = [&](QEvent::Type type, QPoint at, Qt::MouseButtons held, Qt::MouseButton changed) {
            if (window)
                qt_handleMouseEvent(window, at, window->mapToGlobal(at), held, changed, type, {},
                                    clock_ += 100);
        };
        send(QEvent::MouseMove, path[0], Qt::NoButton, Qt::NoButton);
        if (below(6) == 0) { // A double click.
            send(QEvent::MouseButtonPress, path[0], button, button);
            send(QEvent::MouseButtonRelease, path[0], Qt::NoButton, button);
        }
        send(QEvent::MouseButtonPress, path[0], button, button);
        for (const QPoint at : path.mid(1))
            send(QEvent::MouseMove, at + QPoint(below(60) - 30, below(60) - 30), button, Qt::NoButton);
        send(QEvent::MouseButtonRelease, path.back(), Qt::NoButton, button);
    }

    int clock_ = 0;
    MainWindow& window_;
    const Scratch& scratch_;
    std::mt19937 random_;
    QStringList files_;
};

bool discard() {
    const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
    QAbstractButton* button = box != nullptr ? box->button(QMessageBox::Discard) : nullptr;
    if (button != nullptr)
        button->click();
    return button != nullptr;
}

/// PHASESCAPE_ACTIONS and PHASESCAPE_SEED make it longer, and different.
TEST_F(Window, SurvivesARandomUser) {
    const int wanted = qEnvironmentVariable("PHASESCAPE_ACTIONS", "300").toInt();
    RandomUser user(window_, scratch_, qEnvironmentVariable("PHASESCAPE_SEED", "1").toUInt());
    open(firstScene);
    QTimer dropping; // A drag of selected text would wait for a real mouse to let go.
    dropping.callOnTimeout(&QDrag::cancel);
    dropping.start(500);
    int done = 0;
    int waits = 0;
    bool isFinishing = false;
    std::function<void()> turn = [&] {
        if (isFinishing)
            return;
        QTimer::singleShot(2, &window_, [&turn] { turn(); }); // First, since this turn may not return for long.
        // Now and then it waits to see what it has done, so that most acts meet the scene they are meant for.
        if (done < wanted && done % 8 == 0 && !window_.isUpToDate() && ++waits % 200 != 0)
            return;
        if (done < wanted) {
            ++done;
            user.act();
        } else if (!discard()) {
            for (QWidget* other : QApplication::topLevelWidgets())
                if (other != &window_ && other->isVisible())
                    return static_cast<void>(other->close());
            isFinishing = true;
        }
    };
    turn();
    while (!isFinishing)
        QTest::qWait(20);
    QTest::qWait(20);

    // After all that, what it has made can be saved and opened, and the window still answers.
    window_.show();
    settle();
    const QString kept = scratch_.path("kept.scene");
    window_.saveAs(kept);
    ASSERT_TRUE(eventually([&] { return QFile::exists(kept); })) << message();
    EXPECT_NO_THROW(Experiment(loadScene(kept)));

    QTimer discarding;
    discarding.callOnTimeout(discard);
    discarding.start(5);
    open(scratch_.write("last.ode", "par k=3\nx'=-k*x\ninit x=1\n"));
    EXPECT_EQ(value("k"), 3);
    preferences().clear();
}

} // namespace
} // namespace phasescape
