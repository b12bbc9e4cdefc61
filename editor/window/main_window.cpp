#include "editor/window/main_window.h"

#include "core/format/machine_file.h"
#include "editor/actions/workspace_actions.h"
#include "editor/inspector/inspector.h"
#include "editor/panels/declarations_panel.h"
#include "editor/panels/log_panel.h"
#include "editor/panels/problems_panel.h"
#include "editor/panels/run_panel.h"
#include "editor/style/icons.h"
#include "editor/style/qt_text.h"
#include "editor/window/dialogs.h"
#include "editor/window/start_page.h"
#include "editor/window/workspace.h"

#include <QCloseEvent>
#include <QDir>
#include <QDockWidget>
#include <QFileInfo>
#include <QRegularExpression>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>

namespace stateyard {
namespace {

constexpr int sidePanelWidth = 230;

QString fileNameFor(const Machine& machine) {
    const QString stem = toQt(machine.name())
                             .toLower()
                             .replace(QRegularExpression(R"([\s/\\:*?"<>|.]+)"), " ")
                             .trimmed()
                             .replace(' ', '-');
    return (stem.isEmpty() ? "untitled" : stem) + ".machine.json";
}

} // namespace

MainWindow::MainWindow()
    : actions_(*this), pages_(new QStackedWidget), declarations_(addDock("Declarations", Qt::LeftDockWidgetArea)),
      run_(addDock("Run", Qt::LeftDockWidgetArea)), inspector_(addDock("Inspector", Qt::RightDockWidgetArea)),
      problems_(addDock("Problems", Qt::BottomDockWidgetArea)), log_(addDock("Log", Qt::BottomDockWidgetArea)),
      folder_(QDir::currentPath()) {
    setWindowIcon(icon("machine", &Theme::accent));
    setContextMenuPolicy(Qt::NoContextMenu);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setCentralWidget(pages_);
    statusBar()->setSizeGripEnabled(false);
    resize(1440, 900);

    auto* start = new StartPage;
    pages_->addWidget(start);
    connect(start, &StartPage::newWanted, this, &MainWindow::newMachine);
    connect(start, &StartPage::openWanted, this, &MainWindow::openWithDialog);
    connect(start, &StartPage::sampleWanted, this, &MainWindow::openSample);
    connectFileActions();
    refresh();
}

MainWindow::~MainWindow() {
    closeMachine();
}

QDockWidget* MainWindow::addDock(const QString& title, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title, this);
    dock->setFeatures(QDockWidget::NoDockWidgetFeatures);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::connectFileActions() {
    const auto on = [this](ActionId id, const auto& effect) {
        connect(&actions_[id], &QAction::triggered, this, effect);
    };
    on(ActionId::New, &MainWindow::newMachine);
    on(ActionId::Open, &MainWindow::openWithDialog);
    on(ActionId::Save, [this] { save(false); });
    on(ActionId::SaveAs, [this] { save(true); });
    on(ActionId::Quit, &QWidget::close);
    on(ActionId::Controls, [this] { showControls(*this); });
    on(ActionId::Close, [this] {
        if (mayLeave())
            closeMachine();
    });
    actions_[ActionId::DarkTheme].setChecked(Theme::isDark());
    on(ActionId::DarkTheme, [](bool dark) {
        Theme::apply(dark);
        QSettings().setValue("darkTheme", dark);
    });
}

void MainWindow::newMachine() {
    if (mayLeave())
        showMachine(Machine(), {});
}

void MainWindow::openWithDialog() {
    if (!mayLeave())
        return;
    const QString path = askWhatToOpen(*this, folder_);
    if (path.isEmpty())
        return;
    if (const auto failure = openFile(path))
        showFailure(*this, "The machine could not be opened.", *failure);
}

std::optional<QString> MainWindow::openFile(const QString& path) {
    const QFileInfo file(path);
    auto machine = readMachineFile(file.filesystemAbsoluteFilePath());
    if (!machine)
        return toQt(describe(QDir::toNativeSeparators(path).toStdString(), machine.error()));
    folder_ = file.absolutePath();
    showMachine(std::move(*machine), file.absoluteFilePath());
    return std::nullopt;
}

// As a copy without a file, so that saving asks where.
void MainWindow::openSample(const QString& resource) {
    QFile file(resource);
    file.open(QFile::ReadOnly);
    showMachine(*readMachine(file.readAll().toStdString()), {});
}

bool MainWindow::save(bool underNewName) {
    commitTyping(*workspace_);
    Document& document = workspace_->document;
    QString path = document.path();
    if (underNewName || path.isEmpty())
        path = askWhereToSave(*this, path.isEmpty() ? QDir(folder_).filePath(fileNameFor(document.machine())) : path);
    if (path.isEmpty())
        return false;
    if (const auto failure = document.save(path)) {
        showFailure(*this,
                    QDir::toNativeSeparators(path) + " could not be saved. Any earlier version of it is untouched.",
                    *failure);
        return false;
    }
    folder_ = QFileInfo(path).absolutePath();
    statusBar()->showMessage("Saved " + displayName(), 4000);
    return true;
}

bool MainWindow::mayLeave() {
    if (!workspace_)
        return true;
    commitTyping(*workspace_);
    if (!workspace_->document.isModified())
        return true;
    const UnsavedChoice choice = askAboutUnsaved(*this, displayName());
    return choice == UnsavedChoice::Save ? save(false) : choice == UnsavedChoice::Discard;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(mayLeave());
}

void MainWindow::showMachine(Machine machine, const QString& path) {
    closeMachine();
    workspace_ = std::make_unique<Workspace>(std::move(machine), path);
    Document& document = workspace_->document;
    Playback& playback = workspace_->playback;
    declarations_->setWidget(new DeclarationsPanel(document));
    run_->setWidget(new RunPanel(document, playback));
    inspector_->setWidget(new Inspector(document));
    problems_->setWidget(new ProblemsPanel(document));
    log_->setWidget(new LogPanel(document, playback));
    pages_->setCurrentIndex(pages_->addWidget(&workspace_->view));

    connectActions(actions_, *workspace_, *statusBar());
    connect(&document, &Document::changed, this, &MainWindow::refresh);
    connect(&document, &Document::selectionChanged, this, &MainWindow::refresh);
    connect(&document, &Document::saved, this, &MainWindow::refresh);
    connect(&document.history(), &QUndoStack::indexChanged, &workspace_->input, [this] { refresh(); });
    connect(&playback, &Playback::modeChanged, this, &MainWindow::refresh);
    refresh();
    resizeDocks({declarations_, inspector_}, {sidePanelWidth, inspector_->minimumWidth()}, Qt::Horizontal);
    workspace_->view.setFocus();
}

void MainWindow::closeMachine() {
    if (!workspace_)
        return;
    commitTyping(*workspace_);
    for (const QDockWidget* dock : {declarations_, run_, inspector_, problems_, log_})
        delete dock->widget();
    workspace_.reset();
    refresh();
}

void MainWindow::refresh() {
    enableActions(actions_, workspace_.get());
    const bool open = workspace_ != nullptr;
    const bool running = open && workspace_->playback.mode() != Playback::Mode::Stopped;
    // While a machine runs, its controls and its log take the places of the lists that only editing needs.
    if (running && run_->isHidden())
        run_->setFixedWidth(declarations_->width());
    for (QDockWidget* dock : {declarations_, problems_})
        dock->setVisible(open && !running);
    for (QDockWidget* dock : {run_, log_})
        dock->setVisible(running);
    inspector_->setVisible(open);
    // Doubled, Qt's placeholder for the modified mark is plain text.
    setWindowTitle(open ? displayName().replace("[*]", "[*][*]") + "[*] – Stateyard" : "Stateyard[*]");
    setWindowModified(open && workspace_->document.isModified());
}

QString MainWindow::displayName() const {
    const Document& document = workspace_->document;
    return document.path().isEmpty() ? toQt(document.machine().name()) : QFileInfo(document.path()).fileName();
}

} // namespace stateyard
