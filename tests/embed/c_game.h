// A game on the C API, which the tests of that share.
#pragma once

#include "stateyard/stateyard_c.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

#include <deque>
#include <functional>
#include <span>

namespace stateyard::test {

constexpr std::string_view keeperMachine = R"json(
    "enums": {"Mood": ["calm", "angry"]},
    "capacities": {"string": 8},
    "variables": [{"name": "hp", "type": "int", "initial": 9, "min": 0, "max": 9}, {"name": "awake", "type": "bool"},
                  {"name": "speed", "type": "float"}, {"name": "title", "type": "string"},
                  {"name": "mood", "type": "Mood"}, {"name": "roll", "type": "int"}],
    "events": [{"name": "tell", "fields": [{"name": "b", "type": "bool"}, {"name": "i", "type": "int"},
                {"name": "f", "type": "float"}, {"name": "s", "type": "string"}, {"name": "m", "type": "Mood"}]}],
    "functions": [{"name": "hear", "parameters": [{"name": "b", "type": "bool"}, {"name": "i", "type": "int"},
                   {"name": "f", "type": "float"}, {"name": "s", "type": "string"}, {"name": "m", "type": "Mood"}]},
                  {"name": "ask", "returns": "string"}],
    "transitions": [{"on": "tell", "do": "hear(event.b, event.i, event.f, event.s, event.m)"},
                    {"on": "name", "do": "title = ask(); log('I am', title)"},
                    {"on": "dice", "do": "roll = randomInt(1, 1000000)"},
                    {"on": "smash", "do": "hp -= 10"}, {"on": "die", "to": "Gone"}],
    "states": [{"name": "Idle", "transitions": [{"on": "go", "to": "Busy"}]},
               {"name": "Busy", "kind": "parallel", "transitions": [{"after": "2s", "to": "Idle"}], "states": [
                   {"name": "Legs", "states": [{"name": "On"}]}, {"name": "Arms", "states": [{"name": "On"}]}]},
               {"name": "Gone", "kind": "final"}])json";

inline stateyard_value intValue(std::int32_t number) {
    return {STATEYARD_TYPE_INT, number, 0, nullptr};
}

inline stateyard_value textValue(const char* text) {
    return {STATEYARD_TYPE_STRING, 0, 0, text};
}

// Every member, so that a test also sees those that should be empty.
inline std::string shown(const stateyard_value& value) {
    return testing::PrintToString(value.type) + " " + testing::PrintToString(value.integer) + " " +
           testing::PrintToString(value.real) + " " + (value.text != nullptr ? value.text : "-");
}

class CGame : public testing::Test {
protected:
    using Body = std::function<void(std::span<const stateyard_value>)>;

    CGame() { open(keeperMachine); }
    ~CGame() override { close(); }

    void open(std::string_view members) {
        close();
        const std::string text = machineText(members);
        EXPECT_EQ(stateyard_program_load(text.data(), std::ssize(text), nullptr, &program), STATEYARD_OK)
            << stateyard_program_messages(program);
        EXPECT_EQ(stateyard_host_create(program, &host), STATEYARD_OK);
        for (std::int32_t id = 0; id < stateyard_program_count(program, STATEYARD_KIND_FUNCTION); ++id)
            bind(stateyard_program_name(program, STATEYARD_KIND_FUNCTION, id), [](auto) {});
        const auto note = [](void* user, stateyard_instance*, std::int32_t fault, const char*) {
            static_cast<CGame*>(user)->faults.push_back(fault);
        };
        stateyard_host_on_fault(host, note, this);
    }

    void close() {
        EXPECT_EQ(stateyard_instance_destroy(std::exchange(instance, nullptr)), STATEYARD_OK);
        EXPECT_EQ(stateyard_host_destroy(std::exchange(host, nullptr)), STATEYARD_OK);
        EXPECT_EQ(stateyard_program_destroy(std::exchange(program, nullptr)), STATEYARD_OK);
    }

    void bind(const char* name, Body body) {
        const auto call = [](void* user, stateyard_instance*, const stateyard_value* arguments, std::int32_t count) {
            (*static_cast<Body*>(user))(std::span(arguments, count));
        };
        EXPECT_EQ(stateyard_host_bind(host, name, call, &bodies_.emplace_back(std::move(body))), STATEYARD_OK);
    }

    void create() { EXPECT_EQ(stateyard_instance_create(host, this, &instance), STATEYARD_OK); }

    void start() {
        create();
        EXPECT_GE(stateyard_instance_start(instance), 0);
    }

    std::int32_t send(const char* event) { return stateyard_instance_send_named(instance, event, nullptr, 0); }
    std::int32_t find(std::int32_t kind, const char* name) const { return stateyard_program_find(program, kind, name); }

    std::int32_t isIn(const char* state) const {
        return stateyard_instance_is_active(instance, find(STATEYARD_KIND_STATE, state));
    }

    std::string get(const char* variable) {
        stateyard_value value{};
        EXPECT_EQ(stateyard_instance_get(instance, find(STATEYARD_KIND_VARIABLE, variable), &value), STATEYARD_OK);
        return shown(value);
    }

    std::int32_t set(const char* variable, stateyard_value value) {
        return stateyard_instance_set(instance, find(STATEYARD_KIND_VARIABLE, variable), &value);
    }

    stateyard_program* program = nullptr;
    stateyard_host* host = nullptr;
    stateyard_instance* instance = nullptr;
    std::vector<std::int32_t> faults;

private:
    std::deque<Body> bodies_;
};

} // namespace stateyard::test
