// A three-way merge of machine files. Where the file reads as an unedited export does, the carried value stands.
#include "core/exchange/round_trip.h"

#include "core/format/machine_file.h"

#include <map>
#include <set>

namespace stateyard {
namespace {

// Null where a version lacks the value.
struct Versions {
    const Json* carried = nullptr;
    const Json* read = nullptr;
    const Json* unedited = nullptr;

    bool isWhole() const { return carried != nullptr && read != nullptr && unedited != nullptr; }
    bool isUnedited() const {
        return read == nullptr || unedited == nullptr ? read == unedited : toJson(*read) == toJson(*unedited);
    }
    Versions member(std::string_view key) const { return {carried->find(key), read->find(key), unedited->find(key)}; }
};

enum class CodeFrom : std::uint8_t { Carried, File };

bool holdsMeaning(std::string_view key) {
    constexpr auto keys =
        std::to_array<std::string_view>({"kind", "initial", "entry", "initialDo", "update", "exit", "on", "after",
                                         "every", "if", "do", "to", "internal", "foreign", "states", "transitions"});
    return std::ranges::find(keys, key) != keys.end();
}

// Its name, or a transition's trigger and targets, then its rank among those with the same.
std::vector<std::string> labelsOf(const Json& list) {
    std::vector<std::string> labels;
    std::map<std::string, int> seen;
    for (const Json& item : list.items) {
        std::string label;
        for (const char* key : {"name", "on", "after", "every", "to"}) {
            if (const Json* value = item.find(key))
                label += key + toJson(*value);
        }
        labels.push_back(label + std::to_string(seen[label]++));
    }
    return labels;
}

std::map<std::string, const Json*> byLabel(const Json& list, const std::vector<std::string>& labels) {
    std::map<std::string, const Json*> items;
    for (std::size_t position = 0; position < labels.size(); ++position)
        items.emplace(labels[position], &list.items[position]);
    return items;
}

class FileMerger {
public:
    explicit FileMerger(CodeFrom code) : code_(code) {}

    Json object(const Versions& versions) const {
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
    std::optional<Json> value(std::string_view key, const Versions& versions) const {
        const auto copyOf = [](const Json* json) { return json == nullptr ? std::nullopt : std::optional(*json); };
        if ((code_ == CodeFrom::Carried || !holdsMeaning(key)) && versions.isUnedited())
            return copyOf(versions.carried);
        // A whole number looks like an int, but fits a float.
        if (versions.isWhole() && (key == "type" || key == "returns") && versions.carried->text == "float" &&
            versions.read->text == "int")
            return *versions.carried;
        if (versions.isWhole() && key == "view")
            return object(versions);
        const bool isList =
            key == "states" || key == "transitions" || key == "variables" || key == "events" || key == "functions";
        return versions.isWhole() && isList ? list(versions, key == "transitions") : copyOf(versions.read);
    }

    Json list(const Versions& versions, bool areTransitions) const {
        const auto uneditedLabels = labelsOf(*versions.unedited);
        // An export may respell a trigger, so transitions pair off by position.
        const bool pairOff = areTransitions && versions.carried->items.size() == uneditedLabels.size();
        const auto carriedLabels = pairOff ? uneditedLabels : labelsOf(*versions.carried);
        auto carried = byLabel(*versions.carried, carriedLabels);
        auto unedited = byLabel(*versions.unedited, uneditedLabels);

        Json merged{.kind = Json::Kind::Array};
        const auto labels = labelsOf(*versions.read);
        for (std::size_t position = 0; position < labels.size(); ++position) {
            const Versions item{carried[labels[position]], &versions.read->items[position], unedited[labels[position]]};
            merged.items.push_back(item.isWhole() ? object(item) : *item.read);
            carried.erase(labels[position]);
        }
        for (const std::string& label : carriedLabels) {
            const bool wasNeverExported = carried.contains(label) && unedited[label] == nullptr;
            if (wasNeverExported && !areTransitions)
                merged.items.push_back(*carried[label]);
        }
        return merged;
    }

    CodeFrom code_;
};

std::optional<Machine> mergedMachine(const Machine& carried, const Machine& read, const Machine& unedited,
                                     CodeFrom code) {
    const auto first = parseJson(writeMachine(carried));
    const auto second = parseJson(writeMachine(read));
    const auto third = parseJson(writeMachine(unedited));
    if (!first || !second || !third)
        return std::nullopt;
    auto merged = readMachine(toJson(FileMerger(code).object({&*first, &*second, &*third})));
    return merged ? std::optional(std::move(*merged)) : std::nullopt;
}

bool exportAlike(const Machine& one, const Machine& other, const Reread& reread) {
    const auto first = reread(one);
    const auto second = reread(other);
    return first && second && writeMachine(first->machine) == writeMachine(second->machine);
}

} // namespace

Imported reconcile(const Machine& carried, Imported read, const Reread& reread) {
    const auto unedited = reread(carried);
    if (!unedited)
        return read;
    if (writeMachine(read.machine) == writeMachine(unedited->machine))
        return {.machine = carried, .cameFromStateyard = true};

    read.cameFromStateyard = true;
    std::set<std::string_view> known;
    for (const Remark& remark : unedited->remarks)
        known.insert(remark.text);
    std::erase_if(read.remarks, [&known](const Remark& remark) { return known.contains(remark.text); });

    // The carried code is as its author spelt it, but an edit can have changed what it must mean.
    auto cautious = mergedMachine(carried, read.machine, unedited->machine, CodeFrom::File);
    auto faithful = mergedMachine(carried, read.machine, unedited->machine, CodeFrom::Carried);
    if (cautious)
        read.machine = std::move(faithful && exportAlike(*faithful, *cautious, reread) ? *faithful : *cautious);
    else
        read.remarks.push_back({0, "the file was edited too much to keep the notes, limits and stage that it carries"});
    return read;
}

} // namespace stateyard
