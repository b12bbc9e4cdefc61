// Small machines that use each other, for tests of uses, objects and wires.
#pragma once

#include "tests/support/machine_text.h"

namespace stateyard::test {

inline const Parts levelParts{
    {"lever",
     R"~("events": [{"name": "pull"}, {"name": "pulled", "fields": [{"name": "force", "type": "int", "min": 0, "max": 9}]}],
        "variables": [{"name": "force", "type": "int", "initial": 1, "min": 0, "max": 9, "const": true}],
        "states": [{"name": "Up", "transitions": [{"on": "pull", "do": "emit('pulled', {force: force})", "to": "Down"}]},
                   {"name": "Down", "kind": "final"}])~"},
    {"gate",
     R"~("events": [{"name": "open", "fields": [{"name": "force", "type": "int", "min": 0, "max": 9}]}, {"name": "jam"}],
        "variables": [{"name": "height", "type": "int", "min": 0, "max": 9}],
        "states": [{"name": "Shut", "transitions": [{"on": "open", "do": "height = event.force", "to": "Open"}, {"on": "jam", "to": "Jammed"}]},
                   {"name": "Open", "kind": "final"}, {"name": "Jammed", "kind": "final"}],
        "stage": {"w": 100, "h": 50, "items": [{"name": "Bars", "kind": "rectangle", "y": "height * 10", "w": 100, "h": 10, "send": "jam"}]})~"},
    {"combat", R"~("variables": [{"name": "windUp", "type": "float", "initial": 1, "const": true},
                                {"name": "blows", "type": "int", "min": 0, "max": 9},
                                {"name": "hp", "type": "int", "initial": 3, "min": 0, "max": 3, "clamp": true}],
        "events": [{"name": "hit"}],
        "states": [{"name": "WindUp", "transitions": [{"on": "hit", "do": "hp -= 1"}, {"if": "hp == 0", "to": "Lost"},
                                                      {"after": "windUp", "do": "blows += 1", "to": "Recover"}]},
                   {"name": "Recover", "transitions": [{"if": "blows >= 2", "to": "Won"}, {"after": "1s", "to": "WindUp"}]},
                   {"name": "Won", "kind": "final"}, {"name": "Lost", "kind": "final"}])~"}};

constexpr std::string_view ogreMachine = R"~(
    "variables": [{"name": "health", "type": "int", "initial": 2, "min": 0, "max": 3, "clamp": true}],
    "states": [{"name": "Patrol", "transitions": [{"on": "see", "to": "Fight"}]},
               {"name": "Fight", "use": "combat.machine.json", "with": {"windUp": 3}, "share": {"hp": "health"},
                "transitions": [{"done": "Won", "to": "Patrol"}, {"done": "Lost", "to": "Dead"}, {"on": "flee", "to": "Patrol"}]},
               {"name": "Dead", "kind": "final"}])~";

constexpr std::string_view vaultMachine = R"~(
    "states": [{"name": "Playing", "kind": "parallel", "view": {"x": 0, "y": 0, "w": 620, "h": 420}, "states": [
                    {"name": "North", "use": "lever.machine.json", "object": true, "with": {"force": 4}, "view": {"x": 30, "y": 70, "w": 180, "h": 120}},
                    {"name": "South", "use": "lever.machine.json", "object": true, "view": {"x": 30, "y": 260, "w": 180, "h": 110}},
                    {"name": "Gate", "use": "gate.machine.json", "object": true, "view": {"x": 380, "y": 130, "w": 200, "h": 130}}],
                "wires": [{"from": "North.pulled", "to": "Gate.open"}],
                "transitions": [{"on": "leave", "if": "In('Gate/Open') && Gate.height == 4", "to": "Won"}]},
               {"name": "Won", "kind": "final", "view": {"x": 250, "y": 560, "w": 120, "h": 50}}])~";

} // namespace stateyard::test
