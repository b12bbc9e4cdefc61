#include "editor/run/debug_settings_store.h"

#include "core/edit/label_syntax.h"
#include "core/edit/state_references.h"
#include "editor/base/qt_conversions.h"

#include <QFileInfo>
#include <QSettings>

namespace stateyard::run {
namespace {

template <typename Texts>
void storeList(QSettings& settings, const QString& key, const Texts& texts) {
    QStringList list;
    std::ranges::transform(texts, std::back_inserter(list), [](const std::string& text) { return toQt(text); });
    if (!list.isEmpty())
        settings.setValue(key, list);
}

} // namespace

DebugSettingsStore::DebugSettingsStore(const storage::DocumentFile& file, Playback& playback)
    : file_(file), playback_(playback) {
    load();
    connect(&playback.debugSettings(), &DebugSettings::changed, this, &DebugSettingsStore::store);
    connect(&file, &storage::DocumentFile::moved, this, &DebugSettingsStore::store);
    connect(&file, &storage::DocumentFile::saved, this, [this] {
        addresses_.clear();
        playback_.followRenames();
        store();
    });
}

QString DebugSettingsStore::groupName() const {
    const std::string path = QFileInfo(file_.sourcePath()).absoluteFilePath().toStdString();
    return "debugging/" + QString::fromLatin1(storage::fingerprintOf(path).toHex().left(32));
}

std::optional<DebugSettingsStore::Address> DebugSettingsStore::addressOf(const Breakpoint& breakpoint) const {
    const Machine* machine = &playback_.document().machine();
    Address address;
    for (const StateHandle use : breakpoint.uses) {
        if (!machine->states.has(use) || machine->usedBy(use) == nullptr)
            return std::nullopt;
        address.paths.push_back("/" + toQt(machine->path(use)));
        machine = machine->usedBy(use);
    }
    if (!edit::exists(*machine, {breakpoint.element}))
        return std::nullopt;
    const StateHandle state = scopeOf(*machine, breakpoint.element);
    address.paths.push_back("/" + toQt(machine->path(state)));
    if (const auto* transition = std::get_if<TransitionHandle>(&breakpoint.element)) {
        const std::vector<TransitionHandle>& all = (*machine)[state].transitions;
        address.label = toQt(edit::labelText(StateNames(*machine), (*machine)[*transition]));
        address.position = static_cast<int>(std::ranges::find(all, *transition) - all.begin());
    }
    return address;
}

std::optional<Breakpoint> DebugSettingsStore::find(const Address& address) const {
    const Machine* machine = &playback_.document().machine();
    std::vector<StateHandle> states;
    for (const QString& path : address.paths) {
        machine = states.empty() ? machine : machine->usedBy(states.back());
        if (machine == nullptr)
            return std::nullopt;
        const auto state = path == "/" ? rootState : StateNames(*machine).find(path.toStdString(), rootState);
        if (!state)
            return std::nullopt;
        states.push_back(*state);
    }
    if (states.empty())
        return std::nullopt;
    Breakpoint found{{states.begin(), states.end() - 1}, states.back()};
    if (address.position < 0)
        return found;
    // The file may have been edited elsewhere, so the label counts for more than the position.
    const StateNames names(*machine);
    const std::vector<TransitionHandle>& all = (*machine)[states.back()].transitions;
    const auto likeness = [&](const TransitionHandle& one) {
        return std::pair(toQt(edit::labelText(names, (*machine)[one])) == address.label,
                         &one - all.data() == address.position);
    };
    const auto best = std::ranges::max_element(all, {}, likeness);
    if (best == all.end() || likeness(*best) == std::pair(false, false))
        return std::nullopt;
    found.element = *best;
    return found;
}

void DebugSettingsStore::load() {
    if (file_.sourcePath().isEmpty())
        return;
    DebugSettings& debugging = playback_.debugSettings();
    QSettings settings;
    settings.beginGroup(groupName());
    const int count = settings.beginReadArray("breakpoints");
    for (int index = 0; index < count; ++index) {
        settings.setArrayIndex(index);
        const Address address{settings.value("paths").toStringList(), settings.value("label").toString(),
                              settings.value("position").toInt()};
        if (const auto breakpoint = find(address); breakpoint && addresses_.emplace(*breakpoint, address).second)
            debugging.toggle({breakpoint->element}, breakpoint->uses);
    }
    settings.endArray();
    for (const QString& code : settings.value("conditions").toStringList())
        debugging.addCondition(code.toStdString());
    for (const QString& code : settings.value("watches").toStringList())
        debugging.addWatch(code.toStdString());
    for (const bool isPlotted : {true, false}) {
        for (const QString& name : settings.value(isPlotted ? "plotted" : "notPlotted").toStringList())
            debugging.setPlotted(name.toStdString(), isPlotted);
    }
    // So that a rename from now on is noticed.
    if (!debugging.conditions().empty() || !debugging.watches().empty() || !debugging.plotChoices().empty())
        playback_.followRenames();
}

void DebugSettingsStore::store() {
    if (file_.sourcePath().isEmpty())
        return;
    const DebugSettings& debugging = playback_.debugSettings();
    QSettings settings;
    settings.beginGroup(groupName());
    settings.remove("");
    std::vector<Address> all;
    for (const Breakpoint& breakpoint : debugging.breakpoints()) {
        std::optional<Address>& known = addresses_[breakpoint];
        if (!known)
            known = addressOf(breakpoint);
        if (known)
            all.push_back(*known);
    }
    if (!all.empty()) {
        settings.beginWriteArray("breakpoints");
        for (int index = 0; const Address& address : all) {
            settings.setArrayIndex(index++);
            settings.setValue("paths", address.paths);
            settings.setValue("label", address.label);
            settings.setValue("position", address.position);
        }
        settings.endArray();
    }
    storeList(settings, "conditions", debugging.conditions());
    storeList(settings, "watches", debugging.watches());
    std::array<std::vector<std::string>, 2> plots;
    for (const auto& [name, isPlotted] : debugging.plotChoices())
        plots[isPlotted ? 1 : 0].push_back(name);
    storeList(settings, "notPlotted", plots[0]);
    storeList(settings, "plotted", plots[1]);
}

} // namespace stateyard::run
