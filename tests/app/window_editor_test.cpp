#include "app/window/editor_panel.hpp"
#include "app/window_fixture.hpp"
#include "widgets/controls/slider_row.hpp"
#include "widgets/editor/code_editor.hpp"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QCompleter>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QToolButton>

namespace phasescape {
namespace {

using testing::HasSubstr;

class WindowEditor : public Window {
protected:
    void edit(const QByteArray& text) {
        openPaused(scratch_.write("model.ode", text));
        press(Qt::Key_L, Qt::ControlModifier);
        press(Qt::Key_End, Qt::ControlModifier);
    }

    void type(const char* text) {
        QTest::keyClicks(&code(), text);
        settle();
    }

    void push(const QWidget& parent, const QString& label) {
        for (const QPushButton* button : parent.findChildren<QPushButton*>())
            if (button->text() == label && button->isVisible())
                return click(*button);
        FAIL() << "no button says " << label.toStdString();
    }

    /// Answers the next question.
    static void choose(QMessageBox::StandardButton answer) {
        QTimer::singleShot(0, [answer] {
            qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->button(answer)->click();
        });
    }

    CodeEditor& code() { return dynamic_cast<CodeEditor&>(find<QPlainTextEdit>()); }
    std::string status() { return find<QLabel>("status").text().toStdString(); }
    std::string running() { return window_.snapshot()->scene->equations.text; }
};

TEST_F(WindowEditor, PastesTextAndSurvivesAnEmptyClipboard) {
    edit("x'=-x");
    QApplication::clipboard()->clear();
    press(Qt::Key_V, Qt::ControlModifier);
    QApplication::clipboard()->setText("+1");
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_EQ(code().text().toStdString(), "x'=-x+1");
}

TEST_F(WindowEditor, TypingChangesTheRunningModelAndKeepsItsState) {
    edit("par a=1\ninit x=1\nx'=a-2*x");
    find<QAction>("step").trigger();
    settle();
    const double time = window_.snapshot()->time;
    const double state = ball("landscape")[0];
    const QImage sheet = pixels(find<EditorPanel>());
    type("+3");
    EXPECT_EQ(running(), "par a=1\ninit x=1\nx'=a-2*x+3");
    EXPECT_NEAR(window_.snapshot()->time, time, 0.05);
    EXPECT_NEAR(ball("landscape")[0], state, 0.05);
    EXPECT_NE(pixels(find<EditorPanel>()), sheet);
    type("\rpar b=4");
    EXPECT_EQ(value("b"), 4);
    EXPECT_TRUE(find<SliderRow>("b").isVisible());
}

TEST_F(WindowEditor, BrokenTextIsUnderlinedWhileTheLastGoodModelRuns) {
    edit("par rate=1\nx'=-x");
    type("*rat");
    EXPECT_EQ(running(), "par rate=1\nx'=-x");
    EXPECT_THAT(status(), HasSubstr("Line 2: unknown name 'rat'"));
    ASSERT_EQ(code().extraSelections().size(), 1);
    EXPECT_EQ(code().extraSelections()[0].cursor.selectedText(), "rat");

    QTest::keyClick(code().findChild<QCompleter*>()->popup(), Qt::Key_Tab);
    settle();
    EXPECT_EQ(running(), "par rate=1\nx'=-x*rate");
    EXPECT_TRUE(code().extraSelections().empty());
}

TEST_F(WindowEditor, TheFileChangesOnlyWhenItIsSaved) {
    edit("# Poincar\xE9\r\nx'=-x");
    type("+1");
    EXPECT_EQ(scratch_.read("model.ode"), "# Poincar\xE9\r\nx'=-x");
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(scratch_.read("model.ode"), "# Poincar\xE9\r\nx'=-x+1");
}

TEST_F(WindowEditor, AFileChangedOnDiskReloadsUnlessThatWouldLoseWork) {
    scratch_.write("part.inc", "par a=1\n");
    edit("#include part.inc\nx'=-x");
    scratch_.write("model.ode", "#include part.inc\nx'=a-x");
    ASSERT_TRUE(eventually([this] { return running().ends_with("a-x"); }));
    scratch_.write("part.inc", "par a=3\n");
    ASSERT_TRUE(eventually([this] { return value("a") == 3; }));

    press(Qt::Key_End, Qt::ControlModifier);
    type("+1");
    QFile::remove(scratch_.path("model.ode"));
    scratch_.write("model.ode", "x'=-7*x");
    ASSERT_TRUE(eventually([this] { return !message().empty(); }));
    EXPECT_TRUE(code().text().endsWith("a-x+1"));
    settle();
    push(find<Banner>(), "Take the file's text");
    EXPECT_EQ(running(), "x'=-7*x");
}

TEST_F(WindowEditor, UnsavedChangesAreAskedAbout) {
    edit("x'=-x");
    type("+1");
    choose(QMessageBox::Cancel);
    EXPECT_FALSE(window_.close());
    choose(QMessageBox::Cancel);
    open("hopf");
    EXPECT_EQ(running(), "x'=-x+1");
    choose(QMessageBox::Save);
    open("hopf");
    EXPECT_EQ(window_.snapshot()->scene->id, "hopf");
    EXPECT_EQ(scratch_.read("model.ode"), "x'=-x+1");
}

TEST_F(WindowEditor, AFileOutsideTheModelsFolderIsReadOnlyWithConsent) {
    open("hopf");
    QDir(scratch_.path("")).mkdir("inner");
    scratch_.write("part.inc", "par a=3\n");
    open(scratch_.write("inner/model.ode", "#include ../part.inc\nx'=a-x"));
    push(find<Banner>(), "Open in the editor");
    EXPECT_EQ(window_.snapshot()->scene->id, "hopf");
    push(find<EditorPanel>(), "Allow");
    EXPECT_EQ(window_.snapshot()->scene->title, "model.ode");
    EXPECT_EQ(value("a"), 3);
}

TEST_F(WindowEditor, ANewModelRunsAtOnce) {
    open("hopf");
    press(Qt::Key_N, Qt::ControlModifier);
    EXPECT_TRUE(window_.snapshot()->scene->isBare);
    EXPECT_TRUE(code().hasFocus());
    EXPECT_EQ(code().text().toStdString(), running());
}

TEST_F(WindowEditor, ManySlidersAreSearchedAndPinned) {
    openPaused(scratch_.write("many.ode", "par k[1..80]=1\nx'=k1-k77*x"));
    QLineEdit& search = find<QLineEdit>("search");
    const auto shown = [this] {
        QStringList names;
        for (const SliderRow* row : window_.findChildren<SliderRow*>())
            if (row->isVisible())
                names << row->objectName();
        names.sort();
        return names;
    };
    EXPECT_EQ(shown().size(), 80);
    QTest::keyClicks(&search, "k77");
    settle();
    click(*find<SliderRow>("k77").findChild<QToolButton*>("pin"));
    search.selectAll();
    QTest::keyClicks(&search, "k23");
    settle();
    EXPECT_EQ(shown(), (QStringList{"k23", "k77"}));
}

TEST_F(WindowEditor, OneClickGivesADiagramThatSetsItsSlider) {
    openPaused(scratch_.write("fold.ode", "par a=1\nx'=a-0.5-x^2\ninit x=1"));
    click(*find<SliderRow>("a").findChild<QToolButton*>("diagram"));
    ViewSurface& diagram = surface("bifurcations");
    ASSERT_TRUE(eventually([&] {
        return diagram.answer() &&
               std::ranges::any_of(diagram.answer()->output.markers, [](const Marker& marker) {
                   return marker.label == "fold" && std::abs(marker.at[0] - 0.5) < 1e-6;
               });
    }));
    drag(diagram, {diagram.stage().project({1.6, diagram.stage().axes()[1].range.at(0.1), 0})});
    EXPECT_NEAR(value("a"), 1.6, 0.02);
}

} // namespace
} // namespace phasescape
