// A three-way merge of machine files. Where the file reads as an unedited export does, the carried value stands.
#include "core/exchange/common/round_trip.h"

#include "core/format/machine_file.h"

#include <deque>
#include <map>
#include <set>

namespace stateyard::exchange::inline common {
namespace {

using json::Json;

// Null where a version lacks the value.
struct Versions {
    const Json* carried = nullptr;
    const Json* read = nullptr;
    const Json* unedited = nullptr;

    bool isWhole() const { return carried != nullptr && read != nullptr && unedited != nullptr; }
    bool isUnedited() const {
        return read == nullptr || unedited == nullptr ? read == unedited
                                                      : json::toJson(*read) == json::toJson(*unedited);
    }
    Versions member(std::string_view key) const { return {carried->find(key), read->find(key), unedited->find(key)}; }
};

// What two items must share, besides their name or trigger, to be taken for one.
struct MatchRule {
    std::vector<const char*> keys{};
    bool position = false;
};

std::string labelOf(const Json& list, std::size_t position, const MatchRule& matchRule) {
    std::string label = matchRule.position ? std::to_string(position) : "";
    const auto add = [&](const char* key) {
        if (const Json* value = list.items[position].find(key))
            label += key + json::toJson(*value);
    };
    std::ranges::for_each(std::array{"name", "on", "after", "every"}, add);
    std::ranges::for_each(matchRule.keys, add);
    return label;
}

// For each item of `list`, the one of `others` that it is, or null. The most alike pair off first, so that a deleted
// transition does not hand its id and note to the next.
std::vector<const Json*> counterparts(const Json& list, const Json& others) {
    std::vector<const Json*> found(list.items.size());
    std::set<const Json*> paired;
    static const std::vector<MatchRule> matchRules{{.keys = {"to", "if", "do"}},
                                                   {.keys = {"to", "if"}},
                                                   {.position = true},
                                                   {.keys = {"if", "do"}},
                                                   {.keys = {"to"}},
                                                   {.keys = {"if"}},
                                                   {}};
    for (const MatchRule& matchRule : matchRules) {
        if (matchRule.position && list.items.size() != others.items.size())
            continue;
        std::map<std::string, std::deque<const Json*>> waiting;
        for (std::size_t position = 0; position < others.items.size(); ++position) {
            if (!paired.contains(&others.items[position]))
                waiting[labelOf(others, position, matchRule)].push_back(&others.items[position]);
        }
        for (std::size_t position = 0; position < found.size(); ++position) {
            if (found[position] != nullptr)
                continue;
            if (auto& alike = waiting[labelOf(list, position, matchRule)]; !alike.empty()) {
                paired.insert(found[position] = alike.front());
                alike.pop_front();
            }
        }
    }
    return found;
}

class FileMerger {
public:
    static Json object(const Versions& versions) {
        Json merged{.kind = Json::Kind::Object};
        std::set<std::string_view> done;
        for (const Json* version : {versions.carried, versions.read}) {
            for (const Json& member : version->items) {
                if (!done.insert(member.key).second)
                    continue;
                if (auto chosen = value(member.key, versions.member(member.key)))
                    merged.items.emplace_back(std::move(*chosen)).key = member.key;
            }
        }
        return merged;
    }

private:
    static std::optional<Json> value(std::string_view key, const Versions& versions) {
        const auto copyOf = [](const Json* json) { return json == nullptr ? std::nullopt : std::optional(*json); };
        if (versions.isUnedited())
            return copyOf(versions.carried);
        // A whole number looks like an int, but fits a float.
        if (versions.isWhole() && (key == "type" || key == "returns") && versions.carried->text == "float" &&
            versions.read->text == "int")
            return *versions.carried;
        if (versions.isWhole() && key == "view")
            return object(versions);
        if (versions.carried != nullptr && (key == "events" || key == "fields"))
            return declared(versions, key == "events");
        const bool isList =
            key == "states" || key == "transitions" || key == "variables" || key == "functions" || key == "parameters";
        return versions.isWhole() && isList ? list(versions, key == "transitions") : copyOf(versions.read);
    }

    static Json list(const Versions& versions, bool areTransitions) {
        const std::vector<Json>& carried = versions.carried->items;
        const std::vector<Json>& unedited = versions.unedited->items;
        // An export may respell a trigger, so transitions pair off by position.
        const bool pairOff = areTransitions && carried.size() == unedited.size();
        const std::vector<const Json*> exportedAs = counterparts(*versions.carried, *versions.unedited);
        std::map<const Json*, const Json*> originOf;
        for (std::size_t position = 0; position < carried.size(); ++position) {
            if (const Json* exported = pairOff ? &unedited[position] : exportedAs[position])
                originOf[exported] = &carried[position];
        }

        Json merged{.kind = Json::Kind::Array};
        const std::vector<const Json*> before = counterparts(*versions.read, *versions.unedited);
        for (std::size_t position = 0; position < before.size(); ++position) {
            const Versions item{originOf[before[position]], &versions.read->items[position], before[position]};
            merged.items.push_back(item.isWhole() ? object(item) : *item.read);
        }
        if (areTransitions)
            return merged;
        // What the export had no way to say is kept.
        const std::vector<const Json*> readAs = counterparts(*versions.carried, *versions.read);
        for (std::size_t position = 0; position < carried.size(); ++position) {
            if (exportedAs[position] == nullptr && readAs[position] == nullptr)
                merged.items.insert(merged.items.begin() +
                                        static_cast<std::ptrdiff_t>(std::min(position, merged.items.size())),
                                    carried[position]);
        }
        return merged;
    }

    // An import finds events and fields by their use, but a game sends them whether or not they are used, and passes
    // fields by position. So none is dropped or moved.
    static Json declared(const Versions& versions, bool areEvents) {
        static const Json nothing{.kind = Json::Kind::Object};
        const Json& read = versions.read != nullptr ? *versions.read : nothing;
        const std::vector<const Json*> readAs = counterparts(*versions.carried, read);
        const std::vector<const Json*> exportedAs =
            counterparts(*versions.carried, versions.unedited != nullptr ? *versions.unedited : nothing);
        Json merged = *versions.carried;
        for (std::size_t position = 0; position < readAs.size(); ++position) {
            const Json* exported = exportedAs[position] == nullptr && areEvents ? &nothing : exportedAs[position];
            if (const Versions item{&versions.carried->items[position], readAs[position], exported}; item.isWhole())
                merged.items[position] = object(item);
        }
        std::ranges::copy_if(read.items, std::back_inserter(merged.items),
                             [&](const Json& item) { return std::ranges::count(readAs, &item) == 0; });
        return merged;
    }
};

std::optional<Machine> mergedMachine(const Machine& carried, const Machine& read, const Machine& unedited) {
    const auto first = json::parseJson(format::writeMachine(carried));
    const auto second = json::parseJson(format::writeMachine(read));
    const auto third = json::parseJson(format::writeMachine(unedited));
    if (!first || !second || !third)
        return std::nullopt;
    auto merged = format::readMachine(json::toJson(FileMerger::object({&*first, &*second, &*third})));
    return merged ? std::optional(std::move(*merged)) : std::nullopt;
}

} // namespace

format::Imported reconcile(const Machine& carried, format::Imported read, const Reimport& reread) {
    const auto unedited = reread(carried);
    if (!unedited)
        return read;
    if (format::writeMachine(read.machine) == format::writeMachine(unedited->machine))
        return {.machine = carried, .hasEmbeddedMachine = true, .carried = format::writeMachine(carried)};

    read.hasEmbeddedMachine = true;
    read.carried = format::writeMachine(carried);
    std::set<std::string_view> known;
    for (const format::ImportNote& remark : unedited->remarks)
        known.insert(remark.text);
    std::erase_if(read.remarks, [&known](const format::ImportNote& remark) { return known.contains(remark.text); });

    auto merged = mergedMachine(carried, read.machine, unedited->machine);
    // An edit elsewhere can change what carried code means, so it stands only if it still exports as the file has it.
    if (const auto again = merged ? reread(*merged) : std::nullopt)
        merged = mergedMachine(*merged, read.machine, again->machine);
    if (merged)
        read.machine = std::move(*merged);
    else
        read.remarks.push_back(
            {0, "the file was edited too much, so the notes, limits and stage stored in it are lost"});
    return read;
}

} // namespace stateyard::exchange::inline common
