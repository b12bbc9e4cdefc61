#include "core/compare/change_list.h"

#include "core/compare/part_text.h"
#include "core/edit/label_syntax.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace stateyard::compare {
namespace {

using Role = Property::Role;

class ChangeLister {
public:
    ChangeLister(const ComparedVersion& older, const ComparedVersion& newer, const Renames& renames)
        : older_(older), newer_(newer), olderNames_(older.machine), newerNames_(newer.machine), renames_(renames) {}

    std::vector<Change> list() {
        for (const auto& [named, name] : renames_)
            addRename(named, name);
        for (const auto& [id, part] : older_.parts) {
            if (!newer_.parts.contains(id) && newer_.parts.contains(idOf(part.owner)))
                add(ChangeKind::Removed, id).before = summaryOf(olderNames_, id.kind, part.element);
        }
        for (const auto& [id, part] : newer_.parts) {
            if (const auto old = older_.parts.find(id); old != older_.parts.end())
                compare(id, old->second, part);
            else if (older_.parts.contains(idOf(part.owner)))
                add(ChangeKind::Added, id).after = summaryOf(newerNames_, id.kind, part.element);
        }
        compareOrders();
        sortChanges();
        return std::move(changes_);
    }

private:
    Change& add(ChangeKind kind, PartId id, Change::Aspect aspect = {}) {
        Change change{kind, id, std::move(aspect)};
        if (older_.parts.contains(id))
            change.inOlder = older_.parts.at(id).element;
        if (newer_.parts.contains(id))
            change.inNewer = newer_.parts.at(id).element;
        const bool isTitledAsOld = !change.inNewer || kind == ChangeKind::Renamed || kind == ChangeKind::Moved;
        change.subject = isTitledAsOld ? titleOf(olderNames_, id.kind, *change.inOlder)
                                       : titleOf(newerNames_, id.kind, *change.inNewer);
        change.where = change.inNewer ? placeOf(newer_.machine, id.kind, *change.inNewer)
                                      : placeOf(older_.machine, id.kind, *change.inOlder);
        return changes_.emplace_back(std::move(change));
    }

    std::optional<PartId> partOf(const Named& named) const {
        if (named.kind == Named::Kind::State)
            return idOf(named.state);
        const Section section = named.kind == Named::Kind::Symbol      ? named.section
                                : named.kind == Named::Kind::EnumValue ? Section::Enums
                                                                       : Section::Events;
        const auto kind = static_cast<PartKind>(indexOf(PartKind::Enumeration) + indexOf(section));
        for (auto entry = older_.parts.lower_bound({kind, 0}); entry != older_.parts.end() && entry->first.kind == kind;
             ++entry) {
            if (placeOf(older_.machine, kind, entry->second.element) ==
                (named.owner.empty() ? named.name : named.owner))
                return entry->first;
        }
        return std::nullopt;
    }

    void addRename(const Named& named, const std::string& name) {
        const std::optional<PartId> id = partOf(named);
        Change& change =
            id ? add(ChangeKind::Renamed, *id, named)
               : changes_.emplace_back(Change{ChangeKind::Renamed, id, named, name, "the event " + quote(named.name)});
        if (!named.owner.empty())
            change.subject = fmt::format("the {} {} of {}", named.kind == Named::Kind::Field ? "field" : "value",
                                         quote(named.name), change.subject);
        else if (id)
            renamed_.insert(*id);
        change.before = named.name;
        change.after = name;
    }

    static std::string ownerText(const Machine& machine, PartKind kind, const Element& element) {
        const StateHandle scope = scopeOf(machine, element);
        const StateHandle owner = kind == PartKind::State ? machine[scope].parent : scope;
        return owner == rootState ? "the top level" : "'" + machine.path(owner) + "'";
    }

    // An id that only keeps an identity through another change is no change, and nor is the place of what has moved.
    void compare(PartId id, const Part& old, const Part& part) {
        const std::size_t first = changes_.size();
        const bool hasMoved = old.owner != part.owner;
        if (hasMoved) {
            Change& change = add(ChangeKind::Moved, id);
            change.before = ownerText(older_.machine, id.kind, old.element);
            change.after = ownerText(newer_.machine, id.kind, part.element);
        }
        if (old.content == part.content)
            return;
        for (const Property& property : propertiesOf(id.kind)) {
            const bool followsAnother =
                property.role == Role::Layout
                    ? hasMoved
                    : property.role == Role::Id && (changes_.size() > first || renamed_.contains(id) ||
                                                    (old.identity == part.identity && id != idOf(rootState)));
            if (followsAnother || property.isSame(old.content, part.content))
                continue;
            Change& change =
                add(property.role == Role::Layout ? ChangeKind::Layout : ChangeKind::Changed, id, &property);
            change.subject = fmt::format("{} of {}", property.title, change.subject);
            change.before = property.text(olderNames_, old.element, contentOf(older_.machine, id.kind, old.element));
            change.after = property.text(newerNames_, part.element, contentOf(newer_.machine, id.kind, part.element));
        }
    }

    static std::string orderText(const StateNames& names, const Parts& parts, const std::vector<PartId>& order) {
        return join(order, ", ", [&](PartId id) {
            const Element& element = parts.at(id).element;
            if (const auto* transition = std::get_if<TransitionHandle>(&element))
                return edit::labelText(names, names.machine()[*transition]);
            const auto* state = std::get_if<StateHandle>(&element);
            return state != nullptr ? names.machine()[*state].name : titleOf(names, id.kind, element);
        });
    }

    void compareOrders() {
        Groups olderGroups = groupsOf(older_.parts);
        for (const auto& [group, members] : groupsOf(newer_.parts)) {
            const auto [owner, kind] = group;
            if (members == olderGroups[group])
                continue;
            const std::vector<PartId> before = alsoIn(olderGroups[group], members);
            const std::vector<PartId> after = alsoIn(members, before);
            if (before == after)
                continue;
            Change& change = add(hasMeaningfulOrder(kind) ? ChangeKind::Changed : ChangeKind::Layout, idOf(owner),
                                 Change::Order{kind});
            change.subject = fmt::format("the order of the {} in {}", pluralOf(kind), change.subject);
            change.before = orderText(olderNames_, older_.parts, before);
            change.after = orderText(newerNames_, newer_.parts, after);
        }
    }

    // Declarations come first, as in the file. A state's changes are together, and the stage's come last.
    void sortChanges() {
        std::map<StateHandle, std::size_t> ranks;
        for (const StateHandle state : newer_.machine.subtree())
            ranks.emplace(state, ranks.size());
        const auto rankOf = [&](const Change& change) -> std::size_t {
            if (!change.part || change.part->kind >= PartKind::StageItem)
                return change.part ? ranks.size() : 0;
            if (change.inNewer)
                return ranks.at(scopeOf(newer_.machine, *change.inNewer));
            return ranks.at(older_.parts.at(*change.part).owner);
        };
        std::ranges::stable_sort(changes_, {}, [&](const Change& change) {
            return std::pair(change.kind == ChangeKind::Layout, rankOf(change));
        });
    }

    const ComparedVersion& older_;
    const ComparedVersion& newer_;
    StateNames olderNames_;
    StateNames newerNames_;
    const Renames& renames_;
    std::set<PartId> renamed_;
    std::vector<Change> changes_;
};

} // namespace

std::string Change::sentence() const {
    const auto with = [](const std::string& summary) { return summary.empty() ? "" : ", with " + summary; };
    switch (kind) {
    case ChangeKind::Added: return fmt::format("Added {}{}.", subject, with(after));
    case ChangeKind::Removed: return fmt::format("Removed {}{}.", subject, with(before));
    case ChangeKind::Renamed: return fmt::format("Renamed {} to {}.", subject, quote(after));
    case ChangeKind::Moved: return fmt::format("Moved {} to {}.", subject, after);
    default: break;
    }
    const auto [from, to] = excerptsOf(before, after);
    if (before == after)
        return fmt::format("Changed {}.", subject);
    if (before.empty() || after.empty())
        return before.empty() ? fmt::format("Set {} to {}.", subject, to)
                              : fmt::format("Cleared {}, which was {}.", subject, from);
    return fmt::format("Changed {}: {} is now {}.", subject, from, to);
}

std::vector<Change> listChanges(const ComparedVersion& older, const ComparedVersion& newer, const Renames& renames) {
    return ChangeLister(older, newer, renames).list();
}

} // namespace stateyard::compare
