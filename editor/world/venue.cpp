#include "editor/world/venue.h"

#include "core/format/machine_file.h"
#include "editor/files/companions.h"
#include "editor/style/qt_text.h"
#include "editor/style/widgets.h"
#include "editor/window/notice.h"
#include "editor/window/tabs.h"
#include "editor/window/workspace.h"
#include "stateyard/load.h"

#include <QDir>

namespace stateyard {

Venue::Venue(std::shared_ptr<const WorldPlugin> plugin, Tabs& tabs)
    : plugin_(std::move(plugin)), tabs_(tabs), panel_(new QWidget), trouble_(new Notice),
      view_(plugin_->makeView([this] { return gatherAsShown(); })) {
    setRole(*trouble_, "failure");
    trouble_->addButton("Try again", [this] { showPreview(); });
    auto* column = new QVBoxLayout(panel_);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(trouble_);
    column->addWidget(view_, 1);
    followSoon_.setSingleShot(true);
    connect(&followSoon_, &QTimer::timeout, this, &Venue::followEdits);
    connect(view_, &WorldView::unitPicked, this, &Venue::pick);
    connect(view_, &WorldView::settingsChanged, this, [this] {
        picked_.clear();
        if (Workspace* running = runner())
            running->playback.reset();
        else
            showPreview();
    });
}

void Venue::follow(Workspace& workspace) {
    Playback& playback = workspace.playback;
    connect(&workspace.document, &Document::checked, this, [this, &workspace] { admitOrDismiss(workspace); });
    connect(&workspace.document, &Document::folderChanged, &followSoon_, qOverload<>(&QTimer::start));
    connect(&workspace, &QObject::destroyed, this, [this, gone = &workspace] {
        lostAPlayer_ = std::erase(members_, gone) > 0 || lostAPlayer_;
        followSoon_.start();
    });
    connect(&playback, &Playback::advanced, this, [this, &workspace] { showRun(workspace); });
    connect(&playback, &Playback::versionChanged, &followSoon_, qOverload<>(&QTimer::start));
    connect(&playback.watches(), &Watches::changed, this, [this] {
        if (Workspace* running = runner())
            running->playback.postSentries();
    });
    // Later, since the run that says so is about to be replaced.
    connect(&playback, &Playback::haltedForOther, this, [this, &workspace](UnitId unit) {
        if (std::ranges::count(members_, &workspace) > 0)
            QTimer::singleShot(0, &workspace, [this, &playback = workspace.playback, unit] {
                if (playback.halt() && playback.halt()->other == unit)
                    pick(unit);
            });
    });
    admitOrDismiss(workspace);
}

std::optional<std::size_t> Venue::partOf(const Workspace& workspace) const {
    return plugin_->partOf(workspace.document.machine());
}

void Venue::admitOrDismiss(Workspace& workspace) {
    const bool wasMember = std::ranges::count(members_, &workspace) > 0;
    const bool isMember = partOf(workspace).has_value();
    if (wasMember || isMember)
        followSoon_.start();
    if (wasMember == isMember)
        return;
    if (isMember) {
        members_.push_back(&workspace);
    } else {
        std::erase(members_, &workspace);
        workspace.playback.stop();
    }
    workspace.playback.setSurroundings(isMember ? this : nullptr);
    emit workspace.worldChanged();
}

bool Venue::focus(Workspace& workspace) {
    const auto place = std::ranges::find(members_, &workspace);
    if (place == members_.end())
        return false;
    std::rotate(members_.begin(), place, place + 1);
    if (runner() == nullptr)
        showPreview();
    else if (workspace.playback.mode() == Playback::Mode::Stopped)
        moveRunTo(workspace);
    return true;
}

Workspace* Venue::playerOf(std::size_t part) const {
    const auto found = std::ranges::find(members_, part, [this](const Workspace* one) { return partOf(*one); });
    return found != members_.end() ? *found : nullptr;
}

Workspace* Venue::runner() const {
    const auto found = std::ranges::find_if(members_, [](const Workspace* one) { return one->playback.isInWorld(); });
    return found != members_.end() ? *found : nullptr;
}

// Beside a machine that is open, and best the one in front.
QString Venue::pathOf(const QString& name) const {
    for (const Workspace* member : members_) {
        const QString& folder = member->document.folder();
        if (!folder.isEmpty() && !isBuiltIn(folder) && QDir(folder).exists(name))
            return QDir(folder).filePath(name);
    }
    return QDir(plugin_->defaultFolder()).filePath(name);
}

Expected<std::shared_ptr<const Program>, std::string> Venue::programFor(std::size_t part, const ReadFile& read) const {
    if (const Workspace* player = playerOf(part)) {
        if (!player->document.lastGoodProgram())
            return player->file.displayName().toStdString() + " has errors.";
        return player->document.lastGoodProgram();
    }
    const QString name = plugin_->machineFiles().at(static_cast<qsizetype>(part));
    const auto text = read(name);
    if (!text)
        return describe(name.toStdString(), text.error());
    const Loaded loaded = load(*text, name.toStdString());
    if (!loaded)
        return loaded.messages.front();
    return loaded.program;
}

Expected<WorldFiles, std::string> Venue::gather(const ReadFile& read) const {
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
Expected<WorldFiles, std::string> Venue::gatherAsShown() const {
    for (Workspace* member : members_) {
        if (!member->document.compilation().program)
            return member->file.displayName().toStdString() + " has errors. Mend them first.";
    }
    return gather([this](const QString& name) { return bytesOf(pathOf(name)); });
}

// Without a program, the part is played by the one that `gather` finds.
WatchedUnit Venue::build(std::size_t part, const std::shared_ptr<const Program>& program) {
    lostAPlayer_ = false;
    auto files = gather([this](const QString& name) {
        const QString path = pathOf(name);
        return (filesRead_.contains(path) ? filesRead_.find(path) : filesRead_.emplace(path, bytesOf(path)).first)
            ->second;
    });
    if (files && program)
        files->programs[part] = program;
    const auto world = files ? view_->makeWorld(*files) : files.error();
    programs_ = files ? files->programs : decltype(programs_)();
    const auto unit = world ? unitToWatch(**world, part) : std::nullopt;
    trouble_->say(unit ? "" : toQt(world ? "No unit of this world runs the machine." : world.error()));
    shown_ = unit ? WatchedUnit{*world, *unit} : WatchedUnit();
    view_->showWorld(shown_);
    return shown_;
}

// The one that was picked, or else the first that is at work in the world on show, or else the first.
std::optional<UnitId> Venue::unitToWatch(const World& world, std::size_t part) const {
    const auto appeal = [&](UnitId unit) {
        if (&world.instance(unit).program() != programs_[part].get())
            return 0;
        if (picked_.contains(part) && picked_.at(part) == unit)
            return 3;
        const bool isOnShow = shown_ && indexOf(unit) < shown_.world->unitCount();
        return isOnShow && shown_.world->instance(unit).isStarted() && !shown_.world->instance(unit).isFinished() ? 2
                                                                                                                  : 1;
    };
    std::optional<UnitId> best;
    for (std::uint32_t unit = 0; unit < world.unitCount(); ++unit) {
        if (appeal(UnitId{unit}) > (best ? appeal(*best) : 0))
            best = UnitId{unit};
    }
    return best;
}

WatchedUnit Venue::enter(const Playback& playback, const std::shared_ptr<const Program>& program, bool repeatsARun) {
    Workspace& entering = **std::ranges::find(members_, &playback, [](const Workspace* one) { return &one->playback; });
    for (Workspace* member : members_) {
        if (member != &entering && member->playback.isInWorld())
            member->playback.stop();
    }
    // The run can hear of the edit that takes its machine out of the world before this does.
    const std::optional<std::size_t> part = partOf(entering);
    if (!repeatsARun)
        filesRead_.clear();
    WatchedUnit watchedUnit = part ? build(*part, program) : WatchedUnit();
    if (watchedUnit)
        picked_[*part] = watchedUnit.unit;
    return watchedUnit;
}

Sentry Venue::sentryFor(const Instance& instance) {
    for (Workspace* member : members_) {
        if (member->document.lastGoodProgram().get() != &instance.program())
            continue;
        if (const Compilation& compilation = member->document.compilation();
            compilation.program.get() == &instance.program())
            return {member->playback.watches(), compilation.sources, instance};
    }
    return {};
}

void Venue::moveRunTo(Workspace& workspace) {
    Playback& running = runner()->playback;
    if (&running == &workspace.playback || !workspace.document.hasErrors()) {
        workspace.playback.takeOver(running.handOver());
        return;
    }
    running.pause();
    emit workspace.document.remarked("The run is paused. It can move to this machine once its errors are mended.");
}

void Venue::pick(UnitId unit) {
    const std::size_t part = std::ranges::find(programs_, &shown_.world->instance(unit).program(),
                                               [](const auto& one) { return one.get(); }) -
                             programs_.begin();
    picked_[part] = unit;
    if (Workspace* player = playerOf(part))
        tabs_.setCurrentWidget(&player->page);
    else
        tabs_.openOrExplain({pathOf(plugin_->machineFiles().at(static_cast<qsizetype>(part)))});
    Workspace* player = playerOf(part);
    if (player == nullptr || (runner() == player && shown_.unit == unit) || !player->settle())
        return;
    if (runner() != nullptr) {
        moveRunTo(*player);
    } else {
        player->playback.stop();
        player->playback.run();
    }
}

// The running tab follows its own edits.
void Venue::followEdits() {
    Workspace* running = runner();
    if (running == nullptr) {
        showPreview();
        return;
    }
    for (std::size_t part = 0; part < programs_.size(); ++part) {
        const Workspace* player = playerOf(part);
        const bool isOutdated =
            player != nullptr ? player->document.lastGoodProgram() != programs_[part] : lostAPlayer_;
        if (part != partOf(*running) && isOutdated) {
            moveRunTo(*running);
            return;
        }
    }
}

void Venue::showPreview() {
    if (members_.empty())
        view_->showWorld(shown_ = {});
    if (members_.empty() || runner() != nullptr)
        return;
    filesRead_.clear();
    if (const auto part = partOf(*members_.front()))
        build(*part, nullptr);
}

void Venue::showRun(const Workspace& workspace) {
    if (&workspace == runner())
        view_->showWorld(shown_);
}

} // namespace stateyard
