#include "core/compare/conflicts.h"

#include "core/compare/part_text.h"
#include "core/compare/three_way_merge.h"
#include "core/format/keys.h"
#include "core/format/machine_file.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace stateyard::compare {
namespace {

Conflict conflictOf(const Change& change) {
    Conflict conflict{change.subject, change.after, change.before, {change}};
    conflict.subject[0] = 'T';
    if (change.kind == ChangeKind::Added || change.kind == ChangeKind::Removed) {
        const std::string summary = change.before + change.after;
        conflict.ours = summary.empty() ? "It is there" : "It is there, with " + summary;
        conflict.theirs = "It is not there";
        if (change.kind == ChangeKind::Removed)
            std::swap(conflict.ours, conflict.theirs);
    } else if (change.kind == ChangeKind::Moved) {
        conflict.ours = "It is in " + change.after;
        conflict.theirs = "It is in " + change.before;
    } else if (change.kind == ChangeKind::Renamed) {
        conflict.subject = "The name of " + replaceAll(change.subject, change.before + "'", change.after + "'");
    }
    conflict.canKeepBoth =
        change.part && change.part->kind == PartKind::Transition && change.kind == ChangeKind::Changed;
    return conflict;
}

std::string listOf(const std::vector<std::string>& texts) {
    return texts.empty() ? "[]" : "[\n      " + join(texts, ",\n      ", json::jsonString) + "\n    ]";
}

} // namespace

std::string Conflict::sentence() const {
    if (changes.front().kind != ChangeKind::Changed && changes.front().kind != ChangeKind::Renamed)
        return fmt::format("{}. Ours: {}. Theirs: {}.", subject, ours, theirs);
    const auto [own, other] = excerptsOf(ours, theirs);
    return fmt::format("{}. Ours: {}. Theirs: {}.", subject, ours.empty() ? "Nothing" : own,
                       theirs.empty() ? "Nothing" : other);
}

// The arrows of a state that only one side has are decided with the state.
ConflictList::ConflictList(Unsettled unsettled)
    : comparison_(std::move(unsettled.theirs), std::move(unsettled.ours)), remarks_(std::move(unsettled.remarks)) {
    std::map<PartId, std::size_t> byState;
    std::vector<std::pair<PartId, const Change*>> dependents;
    for (const Change& change : comparison_.changes()) {
        if (change.kind == ChangeKind::Layout)
            continue;
        const bool isWhole = change.kind == ChangeKind::Added || change.kind == ChangeKind::Removed;
        const std::vector<PartId> behind = isWhole && change.part->kind == PartKind::Transition
                                               ? comparison_.statesBehind(change)
                                               : std::vector<PartId>();
        if (!behind.empty()) {
            dependents.emplace_back(behind.front(), &change);
            continue;
        }
        if (isWhole)
            byState[*change.part] = conflicts_.size();
        conflicts_.push_back(conflictOf(change));
    }
    for (const auto& [state, change] : dependents) {
        Conflict& conflict = conflicts_[byState.at(state)];
        conflict.changes.push_back(*change);
        (change->kind == ChangeKind::Added ? conflict.ours : conflict.theirs) += ". So is " + change->subject;
    }
}

Machine ConflictList::marked() const {
    Machine machine = machineOf(Side::Ours);
    machine.states[rootState].extra.push_back(
        {std::string(format::conflictsKey),
         fmt::format("{{\n    \"list\": {},\n    \"remarks\": {},\n    \"ours\": {},\n    \"theirs\": {}\n  }}",
                     listOf(mapTo<std::string>(conflicts_, &Conflict::sentence)), listOf(remarks_),
                     json::jsonString(format::writeMachine(machineOf(Side::Ours))),
                     json::jsonString(format::writeMachine(machineOf(Side::Theirs))))});
    return machine;
}

Machine ConflictList::settled(Machine marked, std::span<const Decision> decisions) const {
    std::vector<Change> theirs;
    std::set<PartId> doubled;
    for (std::size_t position = 0; position < conflicts_.size(); ++position) {
        const std::vector<Change>& changes = conflicts_[position].changes;
        if (decisions[position] == Decision::Theirs)
            theirs.insert(theirs.end(), changes.begin(), changes.end());
        else if (decisions[position] == Decision::Both)
            doubled.insert(*changes.front().part);
    }
    return mergePreferring(Side::Theirs, machineOf(Side::Ours), withoutConflicts(std::move(marked)),
                           comparison_.without(theirs, doubled))
        .machine;
}

bool hasConflicts(const Machine& machine) {
    return std::ranges::count(machine[rootState].extra, format::conflictsKey, &ExtraKey::key) > 0;
}

Machine withoutConflicts(Machine machine) {
    std::erase_if(machine.states[rootState].extra,
                  [](const ExtraKey& extra) { return extra.key == format::conflictsKey; });
    return machine;
}

Expected<Unsettled, std::string> readConflicts(const Machine& machine) {
    const auto json =
        json::parseJson(std::ranges::find(machine[rootState].extra, format::conflictsKey, &ExtraKey::key)->json);
    Unsettled unsettled;
    for (const auto& [key, side] : {std::pair("ours", &unsettled.ours), {"theirs", &unsettled.theirs}}) {
        const json::Json* text = json ? json->find(key) : nullptr;
        if (text == nullptr)
            return fmt::format(R"(The key "conflicts" has no "{}".)", key);
        auto read = format::readMachine(text->text);
        if (!read)
            return fmt::format(R"(The machine "{}" in the key "conflicts" cannot be read: {}.)", key,
                               read.error().message);
        *side = withFilesOf(std::move(*read), machine, machine);
    }
    if (const json::Json* remarks = json->find("remarks"))
        unsettled.remarks = mapTo<std::string>(remarks->items, &json::Json::text);
    return unsettled;
}

} // namespace stateyard::compare
