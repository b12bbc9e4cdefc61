#include "samples/tower-defense/world/unit_stats.h"

#include "core/format/object_reader.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::towers {
namespace {

using json::Json;

constexpr std::size_t maxKinds = 12;

struct Bounds {
    double least;
    double most;
};
constexpr Bounds amount{0, 1e6};
constexpr Bounds positiveAmount{0.01, 1e6};
constexpr Bounds length{0, 100};
constexpr Bounds positiveLength{0.1, 100};
constexpr Bounds seconds{0, 60};
constexpr Bounds rhythm{0.02, 50};

// Every key is required, and any that was not asked for is refused.
class Entry {
public:
    explicit Entry(format::ObjectReader reader, const Json& object) : reader_(std::move(reader)), object_(object) {}

    Entry inner(const Json& object, std::string what) const {
        return Entry(reader_.inner(object, std::move(what)), object);
    }
    void fail(std::string_view message) const { reader_.fail(object_, message); }

    std::string name(std::string_view noun) {
        asked_.emplace_back("name");
        return reader_.name(noun);
    }
    const Json* value(std::string_view key) { return ask(key).find(key); }
    bool flag(std::string_view key) { return ask(key).flag(key); }
    std::span<const Json> list(std::string_view key) { return ask(key).list(key); }

    template <typename Choice>
    Choice oneOf(std::string_view key, std::span<const std::string_view> words) {
        return static_cast<Choice>(ask(key).oneOf(key, words).value_or(0));
    }

    double number(std::string_view key, Bounds bounds) {
        const double given = ask(key).number(key).value_or(bounds.least);
        if (given < bounds.least || given > bounds.most)
            reader_.fail(*reader_.find(key),
                         fmt::format(R"("{}" must be from {} to {}, not {})", key, bounds.least, bounds.most, given));
        return given;
    }

    void refuseOtherKeys() const {
        for (const Json& member : object_.items) {
            if (std::ranges::count(asked_, member.key) == 0 && !member.key.starts_with("x-"))
                reader_.fail(member, "unknown key " + quote(member.key) + suggestOrList(member.key, asked_));
        }
    }

private:
    const format::ObjectReader& ask(std::string_view key) {
        asked_.push_back(key);
        reader_.require(key);
        return reader_;
    }

    format::ObjectReader reader_;
    const Json& object_;
    Names asked_;
};

TowerKind readTower(Entry& entry) {
    return {entry.name("tower"),
            entry.number("damage", amount),
            entry.number("secondsAShot", rhythm),
            entry.number("range", positiveLength),
            entry.flag("splash"),
            entry.number("health", positiveAmount),
            entry.flag("skill")};
}

TroopKind readTroop(Entry& entry) {
    return {entry.name("troop"),
            entry.oneOf<TroopClass>("class", classNames),
            entry.number("damage", amount),
            entry.number("armour", amount),
            entry.number("health", positiveAmount),
            entry.number("attacksASecond", rhythm),
            entry.number("speed", positiveLength),
            entry.number("range", positiveLength)};
}

Assumptions readAssumptions(Entry entry) {
    const Assumptions assumptions{entry.oneOf<ArmourRule>("armourRule", armourRuleNames),
                                  entry.number("gap", seconds),
                                  entry.oneOf<GapUnit>("gapUnit", gapUnitNames),
                                  entry.number("splashRadius", length),
                                  entry.number("spread", {0, 1}),
                                  entry.number("roadLength", {1, 100}),
                                  entry.number("towerSpacing", length),
                                  entry.number("flightSeconds", seconds),
                                  entry.number("trapRadius", length),
                                  entry.number("trapSeconds", seconds)};
    entry.refuseOtherKeys();
    return assumptions;
}

template <typename Kind>
std::vector<Kind> readKinds(Entry& file, std::string_view key, Kind (*read)(Entry&)) {
    std::vector<Kind> kinds;
    const std::span<const Json> objects = file.list(key);
    if (objects.empty() || objects.size() > maxKinds) {
        file.fail(fmt::format(R"("{}" must list from 1 to {} kinds)", key, maxKinds));
        return kinds;
    }
    for (const Json& object : objects) {
        Entry entry = file.inner(object, fmt::format(R"(one of the "{}")", key));
        Kind kind = read(entry);
        entry.refuseOtherKeys();
        if (trimmed(kind.name).empty())
            entry.fail("its name is empty");
        if (kind.name == mixedWave || std::ranges::count(kinds, kind.name, &Kind::name) > 0)
            entry.fail("that name is taken");
        kinds.push_back(std::move(kind));
    }
    return kinds;
}

} // namespace

Expected<UnitStats, json::ReadError> readStatistics(std::string_view text) {
    const auto json = json::parseJson(text);
    if (!json)
        return json.error();
    std::optional<json::ReadError> error;
    Entry file(format::ObjectReader(*json, "the statistics", error), *json);
    UnitStats statistics{readKinds(file, "towers", readTower), readKinds(file, "troops", readTroop), {}};
    if (const Json* assumptions = file.value("assumptions"))
        statistics.assumptions = readAssumptions(file.inner(*assumptions, "the assumptions"));
    file.refuseOtherKeys();
    if (error)
        return *error;
    return statistics;
}

} // namespace stateyard::towers
