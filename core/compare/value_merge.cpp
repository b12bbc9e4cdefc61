#include "core/compare/value_merge.h"

#include "core/project/line_merge.h"
#include "core/support/containers.h"

namespace stateyard::compare {
namespace {

// Of a list whose items have names. With two of one name, it is merged as a whole.
template <typename Item, typename NameOf>
std::vector<Item> mergeByName(const std::array<const std::vector<Item>*, 3>& lists, NameOf nameOf,
                              Preference& preference) {
    std::array<std::vector<std::string>, 3> names;
    std::array<std::map<std::string, Item>, 3> items;
    for (std::size_t side = 0; side < lists.size(); ++side) {
        for (const Item& item : *lists[side]) {
            if (!items[side].emplace(names[side].emplace_back(std::invoke(nameOf, item)), item).second)
                return preference.choose(*lists[1], *lists[2]);
        }
    }
    std::vector<Item> merged;
    for (const std::string& name : mergeOrder(names[0], names[1], names[2], preference)) {
        if (const auto item =
                mergeValue(valueAt(items[0], name), valueAt(items[1], name), valueAt(items[2], name), preference))
            merged.push_back(*item);
    }
    return merged;
}

} // namespace

std::string mergeChanged(const std::string& base, const std::string& ours, const std::string& theirs,
                         Preference& preference) {
    const auto merged = base.find('\n') == std::string::npos ? std::nullopt : project::mergeLines(base, ours, theirs);
    return merged ? *merged : preference.choose(ours, theirs);
}

std::optional<std::string> mergeChanged(const std::optional<std::string>& base, const std::optional<std::string>& ours,
                                        const std::optional<std::string>& theirs, Preference& preference) {
    return base && ours && theirs ? mergeChanged(*base, *ours, *theirs, preference) : preference.choose(ours, theirs);
}

std::optional<Use> mergeChanged(const std::optional<Use>& base, const std::optional<Use>& ours,
                                const std::optional<Use>& theirs, Preference& preference) {
    if (!base || !ours || !theirs)
        return preference.choose(ours, theirs);
    return Use{mergeValue(base->file, ours->file, theirs->file, preference),
               mergeByName<Setting>({&base->settings, &ours->settings, &theirs->settings}, &Setting::name, preference),
               mergeByName<SharedVariable>({&base->shared, &ours->shared, &theirs->shared}, &SharedVariable::inner,
                                           preference),
               mergeValue(base->isObject, ours->isObject, theirs->isObject, preference)};
}

// Where both sides made room in a state, it keeps the room for both.
std::optional<Box> mergeChanged(const std::optional<Box>& base, const std::optional<Box>& ours,
                                const std::optional<Box>& theirs, Preference& preference) {
    if (!base || !ours || !theirs)
        return ours ? ours : theirs;
    const bool bothResized = ours->size() != base->size() && theirs->size() != base->size();
    return Box::at(mergeValue(base->corner(), ours->corner(), theirs->corner(), preference),
                   bothResized ? largerOf(ours->size(), theirs->size())
                               : mergeValue(base->size(), ours->size(), theirs->size(), preference));
}

std::vector<std::string> mergeChanged(const std::vector<std::string>& base, const std::vector<std::string>& ours,
                                      const std::vector<std::string>& theirs, Preference& preference) {
    return mergeByName<std::string>({&base, &ours, &theirs}, std::identity(), preference);
}

std::vector<Field> mergeChanged(const std::vector<Field>& base, const std::vector<Field>& ours,
                                const std::vector<Field>& theirs, Preference& preference) {
    return mergeByName<Field>({&base, &ours, &theirs}, &Field::name, preference);
}

// Only a table's items have names.
std::vector<InitialItem> mergeChanged(const std::vector<InitialItem>& base, const std::vector<InitialItem>& ours,
                                      const std::vector<InitialItem>& theirs, Preference& preference) {
    return mergeByName<InitialItem>(
        {&base, &ours, &theirs}, [](const InitialItem& item) { return item.key.value_or(""); }, preference);
}

ExtraKeys mergeChanged(const ExtraKeys& base, const ExtraKeys& ours, const ExtraKeys& theirs, Preference& preference) {
    return mergeByName<ExtraKey>({&base, &ours, &theirs}, &ExtraKey::key, preference);
}

LintRules mergeChanged(const LintRules& base, const LintRules& ours, const LintRules& theirs,
                       Preference& /*preference*/) {
    LintRules merged = ours;
    merged.insert(theirs.begin(), theirs.end());
    std::erase_if(merged,
                  [&](LintRule rule) { return base.contains(rule) && ours.contains(rule) != theirs.contains(rule); });
    return merged;
}

} // namespace stateyard::compare
