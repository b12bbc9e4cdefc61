#include "editor/world/world_controller.h"

#include "core/format/machine_file.h"
#include "editor/base/qt_conversions.h"
#include "editor/storage/related_files.h"
#include "editor/widgets/notice_bar.h"
#include "editor/widgets/widgets.h"
#include "editor/workspace/document_tab.h"
#include "editor/workspace/tabs.h"
#include "stateyard/load.h"

#include <QDir>

namespace stateyard::world {

using run::Playback;
using simulate::UnitId;
using simulate::WatchedUnit;
using workspace::DocumentTab;

WorldController::WorldController(std::shared_ptr<const WorldPlugin> plugin, workspace::Tabs& tabs)
    : plugin_(std::move(plugin)), tabs_(tabs), panel_(new QWidget), error_(new widgets::NoticeBar),
      view_(plugin_->makeView([this] { return collectCurrentFiles(); })) {
    widgets::setRole(*error_, "failure");
    error_->addButton("Try again", [this] { showPreview(); });
    panel_->setLayout(widgets::makeColumn({error_, {view_, 1}}, 0));
    connect(view_, &WorldView::unitPicked, this, &WorldController::pick);
    connect(view_, &WorldView::settingsChanged, this, [this] {
        picked_.clear();
        if (DocumentTab* running = runningTab())
            running->playback.reset();
        else
            showPreview();
    });
}

void WorldController::follow(DocumentTab& tab) {
    Playback& playback = tab.playback;
    connect(&tab.document, &document::Document::checked, this, [this, &tab] { updateMembership(tab); });
    connect(&tab.document, &document::Document::folderChanged, &followSoon_, qOverload<>(&QTimer::start));
    connect(&tab, &QObject::destroyed, this, [this, gone = &tab] {
        tabWasClosed_ = std::erase(members_, gone) > 0 || tabWasClosed_;
        followSoon_.start();
    });
    connect(&playback, &Playback::advanced, this, [this, &tab] { showRun(tab); });
    connect(&playback, &Playback::versionChanged, &followSoon_, qOverload<>(&QTimer::start));
    connect(&playback.debugSettings(), &run::DebugSettings::changed, this, [this] {
        if (DocumentTab* running = runningTab())
            running->playback.rearmBreakpoints();
    });
    // Later, since the run that says so is about to be replaced.
    connect(&playback, &Playback::stoppedByOtherUnit, this, [this, &tab](UnitId unit) {
        if (std::ranges::count(members_, &tab) > 0)
            QTimer::singleShot(0, &tab, [this, &playback = tab.playback, unit] {
                if (playback.stopReason() && playback.stopReason()->other == unit)
                    pick(unit);
            });
    });
    updateMembership(tab);
}

std::optional<std::size_t> WorldController::roleOf(const DocumentTab& tab) const {
    return plugin_->roleOf(tab.document.machine());
}

void WorldController::updateMembership(DocumentTab& tab) {
    const bool wasMember = std::ranges::count(members_, &tab) > 0;
    const bool isMember = roleOf(tab).has_value();
    if (wasMember || isMember)
        followSoon_.start();
    if (wasMember == isMember)
        return;
    if (isMember) {
        members_.push_back(&tab);
    } else {
        std::erase(members_, &tab);
        tab.playback.stop();
    }
    tab.playback.setWorldProvider(isMember ? this : nullptr);
    emit tab.worldChanged();
}

bool WorldController::focus(DocumentTab& tab) {
    const auto place = std::ranges::find(members_, &tab);
    if (place == members_.end())
        return false;
    std::rotate(members_.begin(), place, place + 1);
    if (runningTab() == nullptr)
        showPreview();
    else if (tab.playback.mode() == Playback::Mode::Stopped)
        moveRunTo(tab);
    return true;
}

DocumentTab* WorldController::tabFor(std::size_t role) const {
    const auto found = std::ranges::find(members_, role, [this](const DocumentTab* one) { return roleOf(*one); });
    return found != members_.end() ? *found : nullptr;
}

DocumentTab* WorldController::runningTab() const {
    const auto found = std::ranges::find_if(members_, [](const DocumentTab* one) { return one->playback.isInWorld(); });
    return found != members_.end() ? *found : nullptr;
}

// Beside a machine that is open, and best the one in front.
QString WorldController::pathOf(const QString& name) const {
    for (const DocumentTab* member : members_) {
        const QString& folder = member->document.folder();
        if (!folder.isEmpty() && !storage::isBuiltIn(folder) && QDir(folder).exists(name))
            return QDir(folder).filePath(name);
    }
    return QDir(plugin_->defaultFolder()).filePath(name);
}

Expected<std::shared_ptr<const Program>, std::string> WorldController::programFor(std::size_t role,
                                                                                  const ReadFile& read) const {
    if (const DocumentTab* tab = tabFor(role)) {
        if (!tab->document.lastGoodProgram())
            return tab->file.displayName().toStdString() + " has errors.";
        return tab->document.lastGoodProgram();
    }
    const QString name = plugin_->machineFiles().at(static_cast<qsizetype>(role));
    const auto text = read(name);
    if (!text)
        return format::describe(name.toStdString(), text.error());
    const Loaded loaded = load(*text, name.toStdString(), [&](const std::string& used) -> std::optional<std::string> {
        if (const auto open = tabs_.openCopies()(QDir::cleanPath(pathOf(toQt(used)))))
            return open->text;
        const auto bytes = read(toQt(used));
        return bytes ? std::optional(*bytes) : std::nullopt;
    });
    if (!loaded)
        return loaded.messages.front();
    return loaded.program;
}

Expected<WorldFiles, std::string> WorldController::collectFiles(const ReadFile& read) const {
    WorldFiles files{{}, read};
    while (std::ssize(files.programs) < plugin_->machineFiles().size()) {
        const auto program = programFor(files.programs.size(), read);
        if (!program)
            return program.error();
        files.programs.push_back(*program);
    }
    return files;
}

// A run goes on with a machine's last good version, which must not pass for the present one anywhere else.
Expected<WorldFiles, std::string> WorldController::collectCurrentFiles() const {
    for (DocumentTab* member : members_) {
        if (!member->document.compilation().program)
            return member->file.displayName().toStdString() + " has errors. Fix them first.";
    }
    return collectFiles([this](const QString& name) { return storage::readFileBytes(pathOf(name)); });
}

// Without a program, the role goes to the one that `collectFiles` finds.
WatchedUnit WorldController::build(std::size_t role, const std::shared_ptr<const Program>& program) {
    tabWasClosed_ = false;
    auto files = collectFiles([this](const QString& name) {
        const QString path = pathOf(name);
        return (filesRead_.contains(path) ? filesRead_.find(path)
                                          : filesRead_.emplace(path, storage::readFileBytes(path)).first)
            ->second;
    });
    if (files && program)
        files->programs[role] = program;
    const auto world = files ? view_->makeWorld(*files) : files.error();
    programs_ = files ? files->programs : decltype(programs_)();
    const auto unit = world ? unitToWatch(**world, role) : std::nullopt;
    error_->showText(unit ? "" : toQt(world ? "No unit of this world runs the machine." : world.error()));
    shown_ = unit ? WatchedUnit{*world, *unit} : WatchedUnit();
    view_->showWorld(shown_);
    return shown_;
}

// The one that was picked, or else the first that is at work in the world shown, or else the first.
std::optional<UnitId> WorldController::unitToWatch(const simulate::World& world, std::size_t role) const {
    const auto rank = [&](UnitId unit) {
        if (&world.instance(unit).program() != programs_[role].get())
            return 0;
        if (picked_.contains(role) && picked_.at(role) == unit)
            return 3;
        const bool isShown = shown_ && indexOf(unit) < shown_.world->unitCount();
        return isShown && shown_.world->instance(unit).isStarted() && !shown_.world->instance(unit).isFinished() ? 2
                                                                                                                 : 1;
    };
    std::optional<UnitId> best;
    for (std::uint32_t unit = 0; unit < world.unitCount(); ++unit) {
        if (rank(UnitId{unit}) > (best ? rank(*best) : 0))
            best = UnitId{unit};
    }
    return best;
}

WatchedUnit WorldController::createWorld(const Playback& playback, const std::shared_ptr<const Program>& program,
                                         bool repeatsARun) {
    DocumentTab& entering =
        **std::ranges::find(members_, &playback, [](const DocumentTab* one) { return &one->playback; });
    for (DocumentTab* member : members_) {
        if (member != &entering && member->playback.isInWorld())
            member->playback.stop();
    }
    // The run can be notified of the edit that takes its machine out of the world before this does.
    const std::optional<std::size_t> role = roleOf(entering);
    if (!repeatsARun)
        filesRead_.clear();
    WatchedUnit watchedUnit = role ? build(*role, program) : WatchedUnit();
    if (watchedUnit)
        picked_[*role] = watchedUnit.unit;
    else
        emit entering.runPanelRequested(); // the reason is shown in the world's panel
    return watchedUnit;
}

run::BreakpointMatcher WorldController::matcherFor(const Instance& instance) {
    for (DocumentTab* member : members_) {
        if (member->document.lastGoodProgram().get() != &instance.program())
            continue;
        if (const compile::Compilation& compilation = member->document.compilation();
            compilation.program.get() == &instance.program())
            return {member->playback.debugSettings(), compilation.sources, instance};
    }
    return {};
}

void WorldController::moveRunTo(DocumentTab& tab) {
    Playback& running = runningTab()->playback;
    if (&running == &tab.playback || !tab.document.hasErrors())
        return tab.playback.takeOver(running);
    running.pause();
    tab.document.showMessage("The run is paused. Fix this machine's errors to continue it here.");
}

void WorldController::pick(UnitId unit) {
    const std::size_t role = std::ranges::find(programs_, &shown_.world->instance(unit).program(),
                                               [](const auto& one) { return one.get(); }) -
                             programs_.begin();
    picked_[role] = unit;
    if (DocumentTab* tab = tabFor(role))
        tabs_.setCurrentWidget(&tab->page);
    else
        tabs_.openFiles({pathOf(plugin_->machineFiles().at(static_cast<qsizetype>(role)))});
    DocumentTab* tab = tabFor(role);
    if (tab == nullptr || (runningTab() == tab && shown_.unit == unit) || !tab->commitInput())
        return;
    if (runningTab() != nullptr) {
        moveRunTo(*tab);
    } else {
        tab->playback.stop();
        tab->playback.run();
    }
}

// The running tab follows its own edits.
void WorldController::followEdits() {
    DocumentTab* running = runningTab();
    if (running == nullptr) {
        showPreview();
        return;
    }
    for (std::size_t role = 0; role < programs_.size(); ++role) {
        const DocumentTab* tab = tabFor(role);
        const bool isOutdated = tab != nullptr ? tab->document.lastGoodProgram() != programs_[role] : tabWasClosed_;
        if (role != roleOf(*running) && isOutdated) {
            moveRunTo(*running);
            return;
        }
    }
}

void WorldController::showPreview() {
    if (members_.empty())
        view_->showWorld(shown_ = {});
    if (members_.empty() || runningTab() != nullptr)
        return;
    filesRead_.clear();
    if (const auto role = roleOf(*members_.front()))
        build(*role, nullptr);
}

void WorldController::showRun(const DocumentTab& tab) {
    if (&tab == runningTab())
        view_->showWorld(shown_);
}

} // namespace stateyard::world
