#include "editor/live/live_tab.h"

#include "core/edit/equivalence.h"
#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "editor/exchange/report_strip.h"
#include "editor/style/qt_text.h"
#include "editor/window/notice.h"
#include "editor/window/workspace.h"
#include "runtime/vm/access.h"

#include <QFileInfo>

namespace stateyard {
namespace {

std::shared_ptr<const Version> versionAsInGame(const Machine& own, const GameMachine& games) {
    Machine machine = withIdsOf(games.machine, own);
    const Compilation compilation = compile(machine);
    return compilation.program ? std::make_shared<const Version>(std::move(machine), compilation) : nullptr;
}

// Each region counts its own states, so that a parallel state counts an instance once.
void countInto(std::map<StateHandle, std::size_t>& counts, const GameMachine& machine, const Version& version) {
    const std::vector<vm::State>& states = vm::tablesOf(*version.program).states;
    std::vector<std::size_t> inside(states.size());
    for (const auto& [number, instance] : machine.instances) {
        for (const StateId leaf : instance.leaves)
            ++inside[indexOf(leaf)];
    }
    for (auto state = static_cast<std::uint32_t>(states.size() - 1); state > 0; --state) {
        if (inside[state] > 0)
            counts[version.sources[StateId{state}]] += inside[state];
        if (states[state].lane == states[states[state].parent].lane)
            inside[states[state].parent] += inside[state];
    }
}

} // namespace

QString instancesText(std::size_t count) {
    return count == 1 ? "1 instance" : QLocale(QLocale::English).toString(qulonglong{count}) + " instances";
}

LiveTab::LiveTab(Workspace& workspace, GameLink& link)
    : QObject(&workspace.page), workspace_(workspace), link_(link), notice_(new Notice),
      openCopy_(notice_->addButton("Open the game's", [this] { askForCopy(); })),
      apply_(notice_->addButton("Apply", [this] { apply(); })), report_(new ReportStrip("Reload report")) {
    apply_->setToolTip("Swap this machine in for the game's, without saving it");
    // So that the canvas stays where it is when an edit brings the button out.
    QSizePolicy policy = apply_->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    apply_->setSizePolicy(policy);
    workspace.addStrip(notice_);
    workspace.addStrip(report_);
    connect(&link, &GameLink::machineChanged, this, &LiveTab::hearOf);
    connect(&link, &GameLink::counted, this, &LiveTab::showCounts);
    connect(&link, &GameLink::reloaded, this, &LiveTab::report);
    connect(&workspace.document, &Document::checked, this, &LiveTab::compare);
    connect(&workspace.document, &Document::changed, this, &LiveTab::showCounts);
    connect(&workspace.document, &Document::topChanged, this, &LiveTab::showCounts);
    connect(&workspace.file, &DocumentFile::saved, this, [this] {
        compare();
        if (std::ranges::any_of(ties_, [](const auto& tie) { return tie.second.differs; }))
            apply();
    });
    compare();
}

std::shared_ptr<const Version> LiveTab::versionOf(link::MachineNumber machine) const {
    return isTiedTo(machine) ? ties_.at(machine).version : nullptr;
}

// A game often runs a copy of the file. But a variant that began as a copy may have kept the machine's name.
LiveTab::Likeness LiveTab::likenessTo(const GameMachine& machine) const {
    const QFileInfo own(workspace_.file.home());
    const QFileInfo games(machine.path);
    if (own.exists() && own == games)
        return Likeness::SameFile;
    const bool filesAgree = own.filePath().isEmpty() || machine.path.isEmpty() ||
                            baseNameOf(own.filesystemFilePath()) == baseNameOf(games.filesystemFilePath());
    return filesAgree && workspace_.document.machine().name() == machine.machine.name() ? Likeness::Copy
                                                                                        : Likeness::None;
}

// With nothing better on offer, a tie outlasts a renaming of the machine or its file.
void LiveTab::tie() {
    Likeness best = Likeness::None;
    for (const auto& [number, machine] : link_.machines())
        best = std::max(best, likenessTo(machine));
    bool changed = std::erase_if(ties_, [&](const auto& one) {
                       const auto games = link_.machines().find(one.first);
                       return games == link_.machines().end() || likenessTo(games->second) < best;
                   }) > 0;
    for (const auto& [number, machine] : link_.machines()) {
        if (best != Likeness::None && likenessTo(machine) == best)
            changed = ties_.try_emplace(number).second || changed;
    }
    if (!changed)
        return;
    outcome_.reset();
    report_->hide();
    emit tiesChanged();
}

// Its button is on show only while a tie has no version.
void LiveTab::askForCopy() {
    emit copyWanted(std::ranges::find_if(ties_, [](const auto& tie) { return !tie.second.version; })->first);
}

void LiveTab::hearOf(link::MachineNumber machine) {
    if (const auto games = link_.machines().find(machine); games != link_.machines().end() && isTiedTo(machine)) {
        Tie& tie = ties_.at(machine);
        const auto applied = std::ranges::find(tie.applied, games->second.behaviour, behaviourOf);
        tie.version = applied != tie.applied.end() ? versionAsInGame(*applied, games->second) : nullptr;
    }
    compare();
}

void LiveTab::compare() {
    tie();
    const Machine& own = workspace_.document.machine();
    const std::string behaviour = isTied() ? behaviourOf(own) : "";
    for (auto& [number, tie] : ties_) {
        const GameMachine& games = link_.machines().at(number);
        if (const bool differs = behaviour != games.behaviour; !std::exchange(tie.differs, differs) && differs)
            outcome_.reset();
        // Reloading the file gives the same states other handles.
        if (!tie.differs && (!tie.version || tie.version->machine.subtree() != own.subtree() ||
                             tie.version->machine.allTransitions() != own.allTransitions())) {
            tie.version = versionAsInGame(own, games);
            had_.insert_or_assign(behaviour, own);
        } else if (!tie.version && had_.contains(games.behaviour)) {
            tie.version = versionAsInGame(had_.at(games.behaviour), games);
        }
        if (tie.version)
            had_.try_emplace(games.behaviour, tie.version->machine);
    }
    showCounts();
}

void LiveTab::apply() {
    if (!workspace_.settle())
        return;
    outcome_.reset();
    for (auto& [number, tie] : ties_) {
        // What was renamed is known by what the game calls it, which need not be what the file does.
        Identities identities;
        if (tie.version)
            identities.remember(tie.version->machine);
        tie.applied.push_back(
            tie.version ? identities.afterPaste(workspace_.document.pasteOrigins).pinned(workspace_.document.machine())
                        : workspace_.file.machineToSave());
        link_.sendRequest(link::Reload{number, writeMachine(tie.applied.back())});
    }
}

void LiveTab::report(const link::Reloaded& reloaded) {
    const auto tie = ties_.find(reloaded.machine);
    if (tie == ties_.end() || tie->second.applied.empty())
        return;
    tie->second.applied.erase(tie->second.applied.begin());
    Reply& all = outcome_ ? *outcome_ : outcome_.emplace(Reply{});
    all.isRefused = all.isRefused || !reloaded.isAccepted;
    all.instances += reloaded.instances;
    for (const std::string& message : reloaded.messages)
        all.remarks.push_back({0, message});
    for (const link::Reloaded::Change& change : reloaded.changes)
        all.remarks.push_back({0, "In " + instancesText(change.instances).toStdString() + ", " + change.text});
    report_->hide();
    if (all.isRefused) {
        report_->tellFailure("The game refused this version and runs on with its own.", all.remarks);
    } else if (!all.remarks.empty()) {
        report_->tell("The game took this version", all.remarks);
        report_->unfold();
    }
    showNotice();
}

void LiveTab::showCounts() {
    std::map<StateHandle, std::size_t> counts;
    for (const auto& [number, tie] : ties_) {
        if (tie.version)
            countInto(counts, link_.machines().at(number), *tie.version);
    }
    const Document& document = workspace_.document;
    std::vector<std::pair<Point, QString>> pills;
    for (const auto& [state, count] : counts) {
        if (const auto box = document.machine().states.has(state) ? document.boxOf(state) : std::nullopt)
            pills.emplace_back(Point{box->right(), box->y}, QString::number(count));
    }
    if (pills != workspace_.view.overlay().counts)
        workspace_.view.editOverlay().counts = std::move(pills);
    showNotice();
}

void LiveTab::showNotice() {
    std::size_t instances = 0;
    bool differs = false;
    bool isUnknown = false;
    for (const auto& [number, tie] : ties_) {
        instances += link_.machines().at(number).instances.size();
        differs = differs || tie.differs;
        isUnknown = isUnknown || !tie.version;
    }
    openCopy_->setVisible(isUnknown);
    apply_->setVisible(differs);
    if (!isTied())
        notice_->say({});
    else if (isUnknown)
        notice_->say("The game runs another version of this machine, which cannot be shown on this diagram.");
    else if (differs)
        notice_->say("The game runs this machine as it was before your edits.");
    else
        notice_->say(outcome_ && !outcome_->isRefused
                         ? "Applied to " + instancesText(outcome_->instances) + " in the game."
                         : "The game runs " + instancesText(instances) + " of this machine.");
}

} // namespace stateyard
