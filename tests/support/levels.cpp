#include "tests/support/levels.h"

#include "core/support/text.h"

namespace stateyard::test {
namespace {

// In the pattern, # is the number, @ the one before it, and % its last digit.
std::string forEachNumber(int count, const std::string& pattern, int stride = 1) {
    std::string text;
    for (int position = 0; position < count; ++position) {
        const int number = position * stride % count;
        text +=
            replaceAll(replaceAll(replaceAll(pattern, "#", std::to_string(number + 1)), "@", std::to_string(number)),
                       "%", std::to_string(number % 10));
    }
    return text;
}

std::string levelOf(const std::string& declarations, const std::string& regions, const std::string& isWon,
                    bool withTrap) {
    const std::string trap =
        R"~(, {"name": "Trap", "states": [{"name": "Set", "transitions": [{"on": "tread", "if": "@", "to": "Sprung"}]}, {"name": "Sprung"}]})~";
    return declarations + R"("states": [{"name": "Level", "kind": "parallel", "states": [)" + regions.substr(2) +
           (withTrap ? replaceAll(trap, "@", isWon) : "") + R"(], "transitions": [{"on": "leave", "if": ")" + isWon +
           (withTrap ? " && In('Set')" : "") + R"(", "to": "Won"}]}, {"name": "Won", "kind": "final"}])";
}

} // namespace

std::string leversLevel(int pairs, bool withTrap) {
    const std::string levers = forEachNumber(pairs, R"~(, {"name": "Lever#", "states": [
        {"name": "Up#", "transitions": [{"on": "pull#", "do": "raise('open#')", "to": "Down#"}]}, {"name": "Down#"}]})~");
    const std::string gates = forEachNumber(pairs, R"(, {"name": "Gate#", "states": [
        {"name": "Shut#", "transitions": [{"on": "open#", "to": "Open#"}]}, {"name": "Open#"}]})");
    return levelOf("", levers + gates, forEachNumber(pairs, "In('Open#') && ") + "true", withTrap);
}

// They are drawn out of order.
std::string keysLevel(int doors, bool withTrap) {
    const std::string rooms = forEachNumber(doors, R"~(, {"name": "Door#", "states": [
        {"name": "Locked#", "transitions": [{"on": "unlock#", "if": "bag.has('key@')", "do": "bag.delete('key@'); bag.add('key#')", "to": "Open#"}]}, {"name": "Open#"}]},
        {"name": "Torch#", "states": [{"name": "Dark#", "transitions": [{"on": "light#", "if": "In('Open#')", "to": "Lit#"}]},
        {"name": "Lit#", "transitions": [{"on": "light#", "to": "Dark#"}]}]})~",
                                            7);
    return levelOf(R"("enums": {"Key": ["key0")" + forEachNumber(doors, R"(, "key#")") +
                       R"(]}, "variables": [{"name": "bag", "type": "Set<Key>", "initial": ["key0"]}], )",
                   rooms, "In('Open" + std::to_string(doors) + "')", withTrap);
}

std::string powerLevel(int lamps, bool withTrap) {
    const std::string regions = forEachNumber(lamps, R"(, {"name": "Lamp#", "states": [
        {"name": "Off#", "transitions": [{"on": "flip#", "if": "power > 0", "do": "power -= 1", "to": "On#"}]},
        {"name": "On#", "transitions": [{"on": "flip#", "do": "power += 1", "to": "Off#"}]}]})");
    return levelOf(replaceAll(R"("variables": [{"name": "power", "type": "int", "initial": #, "min": 0, "max": #}], )",
                              "#", std::to_string(lamps / 2)),
                   regions, "power == 0 && In('On1')", withTrap);
}

std::string guardLevel(int chests, bool withTrap) {
    constexpr int rooms = 10;
    const std::string guard =
        R"(, {"name": "Guard", "states": [)" +
        replaceAll(
            forEachNumber(
                rooms,
                R"~(, {"name": "Room@", "transitions": [{"after": "2s", "do": "raise('patrol#')", "to": "Room#"}]})~"),
            "Room10", "Room0")
            .substr(2) +
        "]}";
    const std::string regions = forEachNumber(chests, R"~(, {"name": "Chest#", "states": [
        {"name": "Shut#", "transitions": [{"on": "open#", "if": "!In('Room%')", "to": "Open#"}]},
        {"name": "Open#", "transitions": [{"on": "patrol#", "to": "Shut#"}]}]})~");
    std::string internal;
    for (int chest = rooms + 1; chest <= chests; ++chest)
        internal += R"(, {"name": "patrol)" + std::to_string(chest) + R"(", "internal": true})";
    return levelOf(R"("events": [{"name": "leave"})" + internal + "], ", guard + regions,
                   "In('Open1') && In('Open2') && In('Open" + std::to_string(chests) + "')", withTrap);
}

} // namespace stateyard::test
