// A machine with a set, a table, a list, a function and a weighted choice, for the tests of those.
#pragma once

#include <string_view>

namespace stateyard::test {

constexpr std::string_view shopMachine = R"~(
    "enums": {"Item": ["gem", "key", "skull"]},
    "variables": [
        {"name": "bag", "type": "Set<Item>", "initial": ["key"]},
        {"name": "prices", "type": "Record<Item, int>", "initial": {"gem": 30, "key": 5, "skull": 12}, "min": 0, "max": 99},
        {"name": "sales", "type": "int[]", "capacity": 3},
        {"name": "worth", "type": "int"},
        {"name": "rage", "type": "int", "initial": 20, "const": true}],
    "events": [{"name": "take", "fields": [{"name": "item", "type": "Item"}]},
               {"name": "sell", "fields": [{"name": "item", "type": "Item"}]}],
    "functions": [{"name": "appraise", "returns": "int",
                   "body": "let sum = 0\nfor (const item of bag) sum += prices[item]\nreturn sum"}],
    "states": [
        {"name": "Browsing", "view": {"x": 0, "y": 0, "w": 360, "h": 300}, "transitions": [
            {"on": "take", "do": "bag.add(event.item); worth = appraise()"},
            {"on": "sell", "if": "bag.has(event.item)", "do": "bag.delete(event.item); sales.push(prices[event.item])"},
            {"on": "steal", "weight": 50, "to": "Swipe"},
            {"on": "steal", "weight": 30, "to": "Stomp"},
            {"on": "steal", "weight": "rage", "to": "Roar"}]},
        {"name": "Swipe", "view": {"x": 560, "y": 0, "w": 120, "h": 60}},
        {"name": "Stomp", "view": {"x": 560, "y": 120, "w": 120, "h": 60}},
        {"name": "Roar", "view": {"x": 560, "y": 240, "w": 120, "h": 60}}])~";

} // namespace stateyard::test
