#include "editor/live/live_controller.h"

#include "editor/base/qt_conversions.h"
#include "editor/widgets/quick_pick.h"
#include "editor/workspace/document_tab.h"
#include "editor/workspace/tabs.h"

namespace stateyard::live {
namespace {

template <typename Binder>
Binder* boundAmong(const std::vector<QPointer<Binder>>& all, const workspace::DocumentTab* tab) {
    const auto found = std::ranges::find_if(
        all, [tab](const Binder* one) { return one != nullptr && &one->documentTab() == tab && one->isBound(); });
    return found == all.end() ? nullptr : found->data();
}

} // namespace

LiveController::LiveController(workspace::Tabs& tabs) : tabs_(tabs), panel_(new GamePanel(link_, watcher_)) {
    connect(panel_, &GamePanel::picked, this, &LiveController::pick);
    connect(&link_, &GameLink::counted, this, &LiveController::openFirstMachine, Qt::QueuedConnection);
}

void LiveController::follow(workspace::DocumentTab& tab) {
    std::erase(liveTabs_, nullptr);
    const LiveTab* added = liveTabs_.emplace_back(new LiveTab(tab, link_));
    connect(added, &LiveTab::bindingsChanged, this, &LiveController::bindingsChanged);
    connect(added, &LiveTab::copyRequested, this, &LiveController::openCopy);
    std::erase(liveParts_, nullptr);
    const LivePart* part = liveParts_.emplace_back(new LivePart(tab, link_));
    connect(part, &LivePart::bindingsChanged, this, &LiveController::bindingsChanged);
    if (added->isBound() || part->isBound())
        emit bindingsChanged();
}

bool LiveController::isInGame(const workspace::DocumentTab* tab) const {
    return boundTab(tab) != nullptr || boundAmong(liveParts_, tab) != nullptr;
}

void LiveController::apply(const workspace::DocumentTab& tab) {
    if (LiveTab* own = boundTab(&tab))
        own->apply();
    if (LivePart* part = boundAmong(liveParts_, &tab))
        part->apply();
}

LiveTab* LiveController::boundTab(const workspace::DocumentTab* tab) const {
    return boundAmong(liveTabs_, tab);
}

void LiveController::chooseGame(QWidget& over) {
    new widgets::QuickPick(over, "Choose a game to attach to", {}, [this](const QString& typed) {
        std::vector<widgets::QuickPick::Choice> games;
        for (const link::GameEndpoint& endpoint : link::findGames()) {
            games.push_back({toQt(endpoint.game), QString("port %1").arg(endpoint.port), [this, endpoint] {
                                 link_.attach(endpoint);
                                 hasJustChosen_ = true;
                             }});
        }
        if (games.empty())
            return std::vector<widgets::QuickPick::Choice>{
                {"No game with the live link is running. The manual says how to add it to yours.", {}}};
        return widgets::bestMatchesAmong(std::move(games))(typed);
    });
}

// One that can show the game's version comes first, and then the one in front.
LiveTab* LiveController::tabFor(link::MachineNumber machine) const {
    const auto rank = [&](const LiveTab* tab) {
        const bool isBound = tab != nullptr && tab->isBoundTo(machine);
        return std::tuple(isBound, isBound && tab->versionOf(machine),
                          isBound && &tab->documentTab() == tabs_.current());
    };
    const auto best = std::ranges::max_element(liveTabs_, {}, rank);
    return best != liveTabs_.end() && std::get<0>(rank(*best)) ? best->data() : nullptr;
}

void LiveController::open(link::MachineNumber machine) {
    if (const QString path = link_.machines().at(machine).path; tabFor(machine) == nullptr && !path.isEmpty())
        tabs_.openFile(path);
    if (tabFor(machine) == nullptr)
        openCopy(machine);
    tabs_.setCurrentWidget(&tabFor(machine)->documentTab().page);
}

void LiveController::openCopy(link::MachineNumber machine) {
    const GameMachine& games = link_.machines().at(machine);
    tabs_.add({games.machine, {}, {}, games.path});
}

void LiveController::pick(link::MachineNumber machine, link::InstanceNumber instance) {
    if (!link_.machines().contains(machine) || !link_.machines().at(machine).instances.contains(instance))
        return;
    open(machine);
    LiveTab& tab = *tabFor(machine);
    if (!tab.versionOf(machine))
        tab.documentTab().document.showMessage(
            "To watch this instance, apply your version or open the game's version.");
    else if (watcher_.instance() != instance)
        watcher_.watch(tab, machine, instance);
}

void LiveController::openFirstMachine() {
    if (!link_.machines().empty() && std::exchange(hasJustChosen_, false) && boundTab(tabs_.current()) == nullptr)
        open(link_.machines().begin()->first);
}

} // namespace stateyard::live
