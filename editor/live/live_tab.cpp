#include "editor/live/live_tab.h"

#include "core/edit/equivalence.h"
#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "core/simulate/instance_counts.h"
#include "editor/base/qt_conversions.h"
#include "editor/widgets/details_bar.h"
#include "editor/widgets/notice_bar.h"
#include "editor/workspace/document_tab.h"

#include <QFileInfo>

namespace stateyard::live {
namespace {

std::shared_ptr<const run::MachineVersion> versionAsInGame(const Machine& own, const GameMachine& remote) {
    Machine machine = edit::withIdsOf(remote.machine, own);
    const compile::Compilation compilation = compile::compile(machine);
    return compilation.program ? std::make_shared<const run::MachineVersion>(std::move(machine), compilation) : nullptr;
}

void countInto(std::map<StateHandle, std::size_t>& counts, const GameMachine& machine,
               const run::MachineVersion& version) {
    std::vector<std::size_t> inside(version.sources.states.size());
    for (const auto& [number, instance] : machine.instances) {
        for (const StateId leaf : instance.leaves)
            ++inside[indexOf(leaf)];
    }
    inside = simulate::addUpToParents(*version.program, std::move(inside));
    for (std::size_t state = 1; state < inside.size(); ++state) {
        if (inside[state] > 0 && !version.sources.isPasted(version.sources.states[state]))
            counts[version.sources.states[state]] += inside[state];
    }
}

} // namespace

QString instancesText(std::size_t count) {
    return count == 1 ? "1 instance" : withSeparators(count) + " instances";
}

std::vector<format::ImportNote> remarksOn(const link::Reloaded& reloaded) {
    std::vector<format::ImportNote> remarks;
    remarks.reserve(reloaded.messages.size() + reloaded.changes.size());
    for (const std::string& message : reloaded.messages)
        remarks.push_back({0, message});
    for (const link::Reloaded::Change& change : reloaded.changes)
        remarks.push_back({0, "In " + instancesText(change.instances).toStdString() + ", " + change.text});
    return remarks;
}

LiveTab::LiveTab(workspace::DocumentTab& tab, GameLink& link)
    : QObject(&tab.page), tab_(tab), link_(link), notice_(new widgets::NoticeBar),
      openCopy_(notice_->addButton("Open the game's version", [this] { askForCopy(); })),
      apply_(notice_->addButton("Apply", [this] { apply(); })), report_(new widgets::DetailsBar("Reload report")) {
    apply_->setToolTip("Replace the game's machine with this one, without saving it");
    // So that the canvas stays where it is when an edit brings the button out.
    widgets::keepSizeWhenHidden(*apply_);
    tab.addBar(notice_);
    tab.addBar(report_);
    connect(&link, &GameLink::machineChanged, this, &LiveTab::onMachineChanged);
    connect(&link, &GameLink::counted, this, &LiveTab::showCounts);
    connect(&link, &GameLink::reloaded, this, &LiveTab::report);
    connect(&tab.document, &document::Document::checked, this, &LiveTab::compare);
    connect(&tab.document, &document::Document::changed, this, &LiveTab::showCounts);
    connect(&tab.document, &document::Document::topChanged, this, &LiveTab::showCounts);
    connect(&tab.file, &storage::DocumentFile::saved, this, [this] {
        compare();
        if (std::ranges::any_of(bindings_, [](const auto& binding) { return binding.second.differs; }))
            apply();
    });
    compare();
}

std::shared_ptr<const run::MachineVersion> LiveTab::versionOf(link::MachineNumber machine) const {
    return isBoundTo(machine) ? bindings_.at(machine).version : nullptr;
}

// A game often runs a copy of the file. But a variant that began as a copy may have kept the machine's name.
LiveTab::Match LiveTab::matchWith(const GameMachine& machine) const {
    const QFileInfo own(tab_.file.sourcePath());
    const QFileInfo remote(machine.path);
    if (own.exists() && own == remote)
        return Match::SameFile;
    const bool filesAgree =
        own.filePath().isEmpty() || machine.path.isEmpty() ||
        exchange::baseNameOf(own.filesystemFilePath()) == exchange::baseNameOf(remote.filesystemFilePath());
    return filesAgree && tab_.document.machine().name() == machine.machine.name() ? Match::Copy : Match::None;
}

// With nothing better on offer, a binding outlasts a renaming of the machine or its file.
void LiveTab::updateBindings() {
    Match best = Match::None;
    for (const auto& [number, machine] : link_.machines())
        best = std::max(best, matchWith(machine));
    bool changed = std::erase_if(bindings_, [&](const auto& one) {
                       const auto remote = link_.machines().find(one.first);
                       return remote == link_.machines().end() || matchWith(remote->second) < best;
                   }) > 0;
    for (const auto& [number, machine] : link_.machines()) {
        if (best != Match::None && matchWith(machine) == best)
            changed = bindings_.try_emplace(number).second || changed;
    }
    if (!changed)
        return;
    outcome_.reset();
    report_->hide();
    emit bindingsChanged();
}

// Its button is shown only while a binding has no version.
void LiveTab::askForCopy() {
    emit copyRequested(
        std::ranges::find_if(bindings_, [](const auto& binding) { return !binding.second.version; })->first);
}

void LiveTab::onMachineChanged(link::MachineNumber machine) {
    if (const auto remote = link_.machines().find(machine); remote != link_.machines().end() && isBoundTo(machine)) {
        Binding& binding = bindings_.at(machine);
        const auto applied = std::ranges::find(binding.applied, remote->second.behaviour, edit::behaviourOf);
        binding.version = applied != binding.applied.end() ? versionAsInGame(*applied, remote->second) : nullptr;
    }
    compare();
}

void LiveTab::compare() {
    updateBindings();
    const Machine& own = tab_.document.machine();
    const std::string behaviour = isBound() ? edit::behaviourOf(own) : "";
    for (auto& [number, binding] : bindings_) {
        const GameMachine& remote = link_.machines().at(number);
        if (const bool differs = behaviour != remote.behaviour; !std::exchange(binding.differs, differs) && differs)
            outcome_.reset();
        // Reloading the file gives the same states other handles.
        if (!binding.differs && (!binding.version || !edit::haveSameHandles(binding.version->machine, own))) {
            binding.version = versionAsInGame(own, remote);
            knownVersions_.insert_or_assign(behaviour, own);
        } else if (!binding.version && knownVersions_.contains(remote.behaviour)) {
            binding.version = versionAsInGame(knownVersions_.at(remote.behaviour), remote);
        }
        if (binding.version)
            knownVersions_.try_emplace(remote.behaviour, binding.version->machine);
    }
    showCounts();
}

void LiveTab::apply() {
    if (!tab_.commitInput())
        return;
    outcome_.reset();
    for (auto& [number, binding] : bindings_) {
        // What was renamed is known by what the game calls it, which need not be what the file does.
        edit::Identities identities;
        if (binding.version)
            identities.remember(binding.version->machine);
        binding.applied.push_back(
            binding.version ? identities.afterPaste(tab_.document.pasteOrigins).pinned(tab_.document.machine())
                            : tab_.file.machineToSave());
        link_.sendReload(number, format::writeMachine(binding.applied.back()), binding.applied.back());
    }
}

void LiveTab::report(const link::Reloaded& reloaded) {
    const auto binding = bindings_.find(reloaded.machine);
    if (binding == bindings_.end() || binding->second.applied.empty())
        return;
    binding->second.applied.erase(binding->second.applied.begin());
    ReloadResult& all = outcome_ ? *outcome_ : outcome_.emplace(ReloadResult{});
    all.isRefused = all.isRefused || !reloaded.isAccepted;
    all.instances += reloaded.instances;
    std::ranges::move(remarksOn(reloaded), std::back_inserter(all.remarks));
    report_->hide();
    if (all.isRefused) {
        report_->showErrors("The game refused this version and keeps running its own.", all.remarks);
    } else if (!all.remarks.empty()) {
        report_->showSummary("The game accepted this version", all.remarks);
        report_->expand();
    }
    showNotice();
}

void LiveTab::showCounts() {
    std::map<StateHandle, std::size_t> counts;
    for (const auto& [number, binding] : bindings_) {
        if (binding.version)
            countInto(counts, link_.machines().at(number), *binding.version);
    }
    const document::Document& document = tab_.document;
    std::vector<std::pair<Point, QString>> pills;
    for (const auto& [state, count] : counts) {
        if (const auto box = document.machine().states.has(state) ? document.boxOf(state) : std::nullopt)
            pills.emplace_back(Point{box->right(), box->y}, QString::number(count));
    }
    if (pills != tab_.view.overlay().counts)
        tab_.view.editOverlay().counts = std::move(pills);
    showNotice();
}

void LiveTab::showNotice() {
    std::size_t instances = 0;
    bool differs = false;
    bool isUnknown = false;
    for (const auto& [number, binding] : bindings_) {
        instances += link_.machines().at(number).instances.size();
        differs = differs || binding.differs;
        isUnknown = isUnknown || !binding.version;
    }
    openCopy_->setVisible(isUnknown);
    apply_->setVisible(differs);
    if (!isBound())
        notice_->showText({});
    else if (isUnknown)
        notice_->showText("The game runs another version of this machine, which cannot be shown on this diagram.");
    else if (differs)
        notice_->showText("The game runs this machine as it was before your edits.");
    else
        notice_->showText(outcome_ && !outcome_->isRefused
                              ? "Applied to " + instancesText(outcome_->instances) + " in the game."
                              : "The game runs " + instancesText(instances) + " of this machine.");
}

} // namespace stateyard::live
