#include "tests/editor/support/editor_fixture.h"

#include "core/edit/label_syntax.h"
#include "core/format/machine_file.h"
#include "editor/base/qt_conversions.h"
#include "editor/storage/autosave.h"
#include "tests/support/machine_text.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>
#include <QStatusBar>
#include <QTabBar>
#include <QTest>
#include <QToolButton>

#include <QDockWidget>
#include <QToolBar>
#include <fstream>

namespace stateyard::test {
namespace {

// The sanitizers' preset sets this.
const int patience = 30'000 * std::max(qEnvironmentVariableIntValue("STATEYARD_SLOWNESS"), 1);

QWindow* keyboardWindow() {
    QWidget* popup = QApplication::activePopupWidget();
    return popup != nullptr ? popup->windowHandle() : QGuiApplication::focusWindow();
}

// Lets layouts settle and deferred deletions happen, as they do between a person's inputs.
void commitInput() {
    QTest::qWait(1);
}

// A panel behind another's tab counts as visible, but is moved out of the window.
bool isShown(const QWidget& widget) {
    return widget.isVisible() && widget.mapTo(widget.window(), QPoint()).x() >= 0;
}

void collectRows(const QAbstractItemModel& model, const QModelIndex& parent, QModelIndexList& rows) {
    for (int row = 0; row < model.rowCount(parent); ++row) {
        rows.push_back(model.index(row, 0, parent));
        collectRows(model, QModelIndex(rows.back()), rows);
    }
}

QModelIndexList allRows(const QWidget& list) {
    QModelIndexList rows;
    collectRows(*dynamic_cast<const QAbstractItemView&>(list).model(), {}, rows);
    return rows;
}

} // namespace

EditorFixture::TemporaryHome::TemporaryHome() {
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, filePath("settings"));
    qputenv("XDG_DATA_HOME", filePath("data").toUtf8());
    QDir(storage::recoveryFolder()).removeRecursively();
}

void EditorFixture::activate(QWidget& window) {
    window.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window, patience));
}

EditorFixture::EditorFixture(const world::WorldPlugins& plugins) : window(plugins) {
    window.show();
    activate(window);
    QObject::connect(&dialogWatch_, &QTimer::timeout, [this] { answerNextDialog(); });
    dialogWatch_.start(5);
}

void EditorFixture::TearDown() {
    EXPECT_TRUE(answers_.empty()) << "a dialog that was expected did not open";
}

void EditorFixture::open(std::string_view members) {
    if (window.tab() != nullptr)
        press("Ctrl+W");
    std::ofstream(file().toStdString()) << machineText(members);
    openFile(file());
}

void EditorFixture::openFile(const QString& path) {
    ASSERT_EQ(window.openFile(path), std::nullopt);
    commitInput();
    press("Ctrl+1");
}

std::string EditorFixture::contentOf(const QString& path) {
    return *format::readTextFile(path.toStdString());
}

std::string EditorFixture::machineAsText() const {
    return format::writeMachine(machine());
}

StateHandle EditorFixture::state(std::string_view reference) const {
    if (const auto found = reference.empty() ? rootState : document().names().find(reference, rootState))
        return *found;
    throw std::runtime_error("no state " + std::string(reference) + " in\n" + machineAsText());
}

TransitionHandle EditorFixture::transition(std::string_view source, std::size_t position) const {
    return machine()[state(source)].transitions.at(position);
}

std::vector<std::string> EditorFixture::arrows() const {
    std::vector<std::string> lines;
    for (const TransitionHandle handle : machine().allTransitions()) {
        const Transition& one = machine()[handle];
        lines.push_back(machine()[one.source].name + " -" + edit::labelText(document().names(), one) + "-> " +
                        edit::referencesText(document().names(), one.targets, one.source));
    }
    return lines;
}

std::vector<std::string> EditorFixture::statePaths() const {
    std::vector<std::string> paths;
    for (const StateHandle handle : machine().subtree()) {
        if (handle != rootState)
            paths.push_back(machine().path(handle));
    }
    return paths;
}

std::vector<std::string> EditorFixture::highlightedStates() const {
    std::vector<std::string> paths = statePaths();
    std::erase_if(paths, [this](const std::string& path) { return !marksOf(state("/" + path)).active; });
    return paths;
}

std::size_t EditorFixture::stageItem(std::string_view name) const {
    const std::vector<StageItem>& items = window.tab()->stage.scene().stage().items;
    const auto found = std::ranges::find(items, name, &StageItem::name);
    if (found == items.end())
        throw std::runtime_error("the stage has no " + std::string(name));
    return found - items.begin();
}

stage_panel::Pose EditorFixture::poseOf(std::string_view name) const {
    return window.tab()->stage.scene().items()[stageItem(name)].animation.pose();
}

void EditorFixture::waitForStageAnimation() const {
    ASSERT_TRUE(eventually([this] { return !window.tab()->stage.scene().isMoving(); }));
}

QPoint EditorFixture::stageInWindow(QPointF point) const {
    const stage_panel::StageView& stage = window.tab()->stage.view();
    return stage.mapTo(&window, stage.stageToView().map(point).toPoint());
}

void EditorFixture::clickStage(QPointF point, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, modifiers, stageInWindow(point));
    commitInput();
}

void EditorFixture::dragOnStage(QPointF from, QPointF to, Qt::KeyboardModifiers modifiers) {
    pressAndMove(stageInWindow(from), stageInWindow(to), modifiers);
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, stageInWindow(to));
    commitInput();
}

QColor EditorFixture::colourOnStage(QPointF point) {
    return window.grab().toImage().pixelColor(stageInWindow(point));
}

std::string EditorFixture::statusMessage() const {
    return window.statusBar()->currentMessage().toStdString();
}

QPoint EditorFixture::inWindow(Point point) const {
    const QPoint inViewport = view().mapFromScene(toQt(point));
    if (!view().viewport()->rect().contains(inViewport))
        throw std::runtime_error("the point is out of view");
    return view().viewport()->mapTo(&window, inViewport);
}

void EditorFixture::click(Point point, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, modifiers, inWindow(point));
    commitInput();
}

void EditorFixture::doubleClick(Point point) {
    QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, inWindow(point));
    commitInput();
}

void EditorFixture::pressAndMove(Point from, Point to) {
    pressAndMove(inWindow(from), inWindow(to));
}

void EditorFixture::pressAndMove(QPoint start, QPoint end, Qt::KeyboardModifiers modifiers) {
    QTest::mouseMove(window.windowHandle(), start);
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, modifiers, start);
    constexpr int steps = 4;
    for (int step = 1; step <= steps; ++step)
        QTest::mouseMove(window.windowHandle(), start + (end - start) * step / steps);
}

void EditorFixture::release(Point point) {
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, inWindow(point));
    commitInput();
}

void EditorFixture::drag(Point from, Point to) {
    pressAndMove(from, to);
    release(to);
}

void EditorFixture::dragRow(const QString& from, const QString& to, double height) {
    auto& outline = dynamic_cast<QAbstractItemView&>(widget("Outline"));
    const auto pointIn = [&](const QString& name, double share) {
        const QModelIndexList rows = allRows(outline);
        const QRect row = outline.visualRect(
            *std::ranges::find(rows, name, [](const QModelIndex& one) { return one.data().toString(); }));
        return outline.viewport()->mapTo(
            &window, QPoint(row.left() + 40, row.top() + static_cast<int>(share * (row.height() - 1))));
    };
    const QPoint end = pointIn(to, height);
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, pointIn(from, 0.5));
    QTest::mouseMove(window.windowHandle(), end + QPoint(30, 0));
    QTest::mouseMove(window.windowHandle(), end);
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, end);
    commitInput();
}

void EditorFixture::command(const QString& name) {
    press("Ctrl+K");
    type(name + "\n");
}

void EditorFixture::layOut(const char* keys) {
    press(keys);
    ASSERT_TRUE(eventually([this] { return !window.tab()->layout.isRunning(); }));
}

void EditorFixture::asOneUndoStep(const std::function<void()>& gesture) {
    const std::string before = machineAsText();
    gesture();
    const std::string after = machineAsText();
    EXPECT_NE(after, before);
    press("Ctrl+Z");
    EXPECT_EQ(machineAsText(), before);
    press("Ctrl+Shift+Z");
    EXPECT_EQ(machineAsText(), after);
}

void EditorFixture::type(const QString& text) {
    for (const QChar character : text) {
        if (character == '\n')
            press("Return");
        else if (character == '\t')
            press("Tab");
        else
            QTest::keyClick(keyboardWindow(), character.toLatin1(),
                            character.isUpper() ? Qt::ShiftModifier : Qt::NoModifier);
    }
    commitInput();
}

void EditorFixture::press(const char* keys) {
    const QKeyCombination combination = QKeySequence(keys)[0];
    QTest::keyClick(keyboardWindow(), combination.key(), combination.keyboardModifiers());
    commitInput();
}

QWidget& EditorFixture::widget(const QString& name, int position) const {
    const auto isIt = [&](const QWidget* one) { return one->isVisible() && one->accessibleName() == name; };
    const QList<QWidget*> all = window.findChildren<QWidget*>();
    for (QWidget* candidate : all) {
        if (isIt(candidate) && isShown(*candidate) && position-- == 0)
            return *candidate;
    }
    // As a person would, click the tab of the panel that has it.
    for (const QDockWidget* dock : window.findChildren<QDockWidget*>()) {
        if (isShown(*dock) || std::ranges::none_of(dock->findChildren<QWidget*>(), isIt))
            continue;
        showPanel(dock->windowTitle());
        for (QWidget* candidate : dock->findChildren<QWidget*>()) {
            if (isIt(candidate) && isShown(*candidate) && position-- == 0)
                return *candidate;
        }
    }
    throw std::runtime_error("nothing in this layout is called " + name.toStdString());
}

void EditorFixture::clickAt(QWidget& target, QPoint point) {
    for (QWidget* around = target.parentWidget(); around != nullptr; around = around->parentWidget()) {
        if (auto* scrolled = qobject_cast<QScrollArea*>(around))
            scrolled->ensureWidgetVisible(&target);
        else if (auto* list = qobject_cast<QAbstractItemView*>(around);
                 list != nullptr && !target.visibleRegion().contains(point))
            list->scrollTo(list->indexAt(target.mapTo(list->viewport(), point)));
    }
    QTest::mouseClick(target.window()->windowHandle(), Qt::LeftButton, {}, target.mapTo(target.window(), point));
    commitInput();
}

void EditorFixture::click(const QString& name, int position) {
    QWidget& target = widget(name, position);
    clickAt(target, qobject_cast<QAbstractButton*>(&target) != nullptr ? QPoint(9, target.height() / 2)
                                                                       : target.rect().center());
}

void EditorFixture::clickToolbar(const QString& text) {
    for (QToolButton* button : window.findChildren<QToolButton*>()) {
        if (button->isVisible() && button->text() == text && qobject_cast<QToolBar*>(button->parent()) != nullptr) {
            clickAt(*button, button->rect().center());
            return;
        }
    }
    FAIL() << "the toolbar has no " << text.toStdString();
}

void EditorFixture::fill(const QString& name, const QString& text, int position) {
    click(name, position);
    press("Ctrl+A");
    press("Backspace");
    type(text);
    press("Tab");
}

void EditorFixture::choose(const QString& name, const QString& option, int position) {
    const int row = dynamic_cast<QComboBox&>(widget(name, position)).findText(option);
    ASSERT_GE(row, 0) << option.toStdString();
    click(name, position);
    press("Home");
    for (int step = 0; step < row; ++step)
        press("Down");
    press("Return");
    activate(window);
}

std::string EditorFixture::textOf(const QString& name) const {
    const QWidget* field = &widget(name);
    if (const auto* line = qobject_cast<const QLineEdit*>(field))
        return line->text().toStdString();
    if (const auto* list = qobject_cast<const QComboBox*>(field))
        return list->currentText().toStdString();
    return dynamic_cast<const QPlainTextEdit&>(*field).toPlainText().toStdString();
}

void EditorFixture::showPanel(const QString& title) const {
    for (QTabBar* tabs : window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        for (int tab = 0; isShown(*tabs) && tab < tabs->count(); ++tab) {
            if (tabs->tabText(tab) == title)
                return clickAt(*tabs, tabs->tabRect(tab).center());
        }
    }
    FAIL() << "this layout has no tab " << title.toStdString();
}

std::vector<std::string> EditorFixture::rowsOf(const QString& list) const {
    std::vector<std::string> rows;
    for (const QModelIndex& row : allRows(widget(list)))
        rows.push_back(row.data().toString().toStdString());
    return rows;
}

void EditorFixture::clickRow(const QString& list, const QString& text) {
    auto& rows = dynamic_cast<QAbstractItemView&>(widget(list));
    for (const QModelIndex& row : allRows(rows)) {
        if (row.data().toString().contains(text)) {
            rows.scrollTo(row);
            clickAt(*rows.viewport(), {40, rows.visualRect(row).center().y()});
            return;
        }
    }
    FAIL() << list.toStdString() << " has no row with " << text.toStdString();
}

bool EditorFixture::shows(const QString& text) const {
    return std::ranges::any_of(window.findChildren<QLabel*>(),
                               [&](const QLabel* shown) { return isShown(*shown) && shown->text().contains(text); });
}

void EditorFixture::willChooseFile(const QString& path) {
    answers_.emplace_back([path](QWidget& dialog) {
        EXPECT_NE(qobject_cast<QFileDialog*>(&dialog), nullptr);
        press("Ctrl+A");
        type(path + "\n");
    });
}

void EditorFixture::willTakeSuggestedFile() {
    answers_.emplace_back([](QWidget& dialog) {
        ASSERT_NE(qobject_cast<QFileDialog*>(&dialog), nullptr);
        press("Return");
    });
}

void EditorFixture::willSaveOver(const QString& path) {
    willUseDialog([path] {
        press("Ctrl+A");
        type(path);
        // The question blocks this answer, and with it the watch for dialogs.
        QTimer agreeing;
        agreeing.callOnTimeout([] {
            if (const auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()))
                question->button(QMessageBox::Yes)->click();
        });
        agreeing.start(5);
        QTest::keyClick(keyboardWindow(), Qt::Key_Return);
    });
}

void EditorFixture::willAnswer(QMessageBox::StandardButton button, const QString& expectedText) {
    answers_.emplace_back([button, expectedText](QWidget& dialog) {
        const auto* box = qobject_cast<QMessageBox*>(&dialog);
        ASSERT_NE(box, nullptr);
        EXPECT_THAT(box->text().toStdString(), testing::HasSubstr(expectedText.toStdString()));
        clickAt(*box->button(button), {10, 10});
    });
}

// A timer does not fire again while its slot runs, so an answer is never interrupted by the next.
void EditorFixture::answerNextDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (dialog == nullptr)
        return;
    if (answers_.empty()) {
        EXPECT_TRUE(dismissesDialogs_) << "an unexpected dialog opened: " << dialog->windowTitle().toStdString();
        dialog->reject();
        return;
    }
    const auto answer = std::move(answers_.front());
    answers_.pop_front();
    activate(*dialog);
    // It counts as active before it has the keyboard.
    commitInput();
    answer(*dialog);
    activate(window);
}

bool EditorFixture::eventually(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, patience);
}

} // namespace stateyard::test
