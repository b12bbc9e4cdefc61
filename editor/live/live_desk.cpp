#include "editor/live/live_desk.h"

#include "editor/actions/quick_list.h"
#include "editor/style/qt_text.h"
#include "editor/window/tabs.h"
#include "editor/window/workspace.h"

namespace stateyard {

LiveDesk::LiveDesk(Tabs& tabs) : tabs_(tabs), panel_(new GamePanel(link_, watcher_)) {
    connect(panel_, &GamePanel::picked, this, &LiveDesk::pick);
    connect(&link_, &GameLink::counted, this, &LiveDesk::showSomething, Qt::QueuedConnection);
}

void LiveDesk::follow(Workspace& workspace) {
    std::erase(liveTabs_, nullptr);
    const LiveTab* tab = liveTabs_.emplace_back(new LiveTab(workspace, link_));
    connect(tab, &LiveTab::tiesChanged, this, &LiveDesk::tiesChanged);
    connect(tab, &LiveTab::copyWanted, this, &LiveDesk::openCopy);
    if (tab->isTied())
        emit tiesChanged();
}

LiveTab* LiveDesk::tiedTab(const Workspace* workspace) const {
    const auto found = std::ranges::find_if(liveTabs_, [workspace](const LiveTab* tab) {
        return tab != nullptr && &tab->workspace() == workspace && tab->isTied();
    });
    return found == liveTabs_.end() ? nullptr : found->data();
}

void LiveDesk::chooseGame(QWidget& over) {
    new QuickList(over, "The game to attach to", {}, [this](const QString& typed) {
        std::vector<QuickList::Choice> games;
        for (const link::GameEndpoint& endpoint : link::findGames()) {
            games.push_back({toQt(endpoint.game), QString("port %1").arg(endpoint.port), [this, endpoint] {
                                 link_.attach(endpoint);
                                 hasJustChosen_ = true;
                             }});
        }
        if (games.empty())
            return std::vector<QuickList::Choice>{
                {"No game with the live link is running. The manual says how to add it to yours.", {}}};
        return bestMatchesAmong(std::move(games))(typed);
    });
}

// One that can show the game's version comes first, and then the one in front.
LiveTab* LiveDesk::tabFor(link::MachineNumber machine) const {
    const auto merit = [&](const LiveTab* tab) {
        const bool isTied = tab != nullptr && tab->isTiedTo(machine);
        return std::tuple(isTied, isTied && tab->versionOf(machine), isTied && &tab->workspace() == tabs_.current());
    };
    const auto best = std::ranges::max_element(liveTabs_, {}, merit);
    return best != liveTabs_.end() && std::get<0>(merit(*best)) ? best->data() : nullptr;
}

void LiveDesk::open(link::MachineNumber machine) {
    if (const QString path = link_.machines().at(machine).path; tabFor(machine) == nullptr && !path.isEmpty())
        tabs_.openFile(path);
    if (tabFor(machine) == nullptr)
        openCopy(machine);
    tabs_.setCurrentWidget(&tabFor(machine)->workspace().page);
}

void LiveDesk::openCopy(link::MachineNumber machine) {
    const GameMachine& games = link_.machines().at(machine);
    tabs_.add({games.machine, {}, {}, games.path});
}

void LiveDesk::pick(link::MachineNumber machine, link::InstanceNumber instance) {
    if (!link_.machines().contains(machine) || !link_.machines().at(machine).instances.contains(instance))
        return;
    open(machine);
    LiveTab& tab = *tabFor(machine);
    if (!tab.versionOf(machine))
        emit tab.workspace().document.remarked("To watch it, apply this version or open the game's.");
    else if (watcher_.instance() != instance)
        watcher_.watch(tab, machine, instance);
}

void LiveDesk::showSomething() {
    if (!link_.machines().empty() && std::exchange(hasJustChosen_, false) && tiedTab(tabs_.current()) == nullptr)
        open(link_.machines().begin()->first);
}

} // namespace stateyard
