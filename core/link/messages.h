// What a game and an editor say to each other. docs/link-protocol.md has the bytes; a variant's order is part of them.
#pragma once

#include "runtime/save/saved.h"

namespace stateyard::link {

constexpr std::uint32_t protocolVersion = 1;
constexpr std::size_t maxGreetingBytes = 1024;
// Room for the largest machine file.
constexpr std::size_t mostBytes = std::size_t{65} << 20U;

// Both count from 1, and are never given out twice by one game.
using MachineNumber = std::uint32_t;
using InstanceNumber = std::uint32_t;

// The first message either way. Its bytes begin alike in every version.
struct Greeting {
    std::uint32_t version = protocolVersion;
    std::string secret;

    auto parts() { return std::tie(version, secret); }
};

// It is also the sign of life, without which a pause lapses.
struct Pause {
    bool isWanted = false;

    auto parts() { return std::tie(isWanted); }
};

struct PlayFrame {
    static auto parts() { return std::tie(); }
};

struct Watch {
    InstanceNumber instance = 0; // 0 for none

    auto parts() { return std::tie(instance); }
};

struct Send {
    InstanceNumber instance = 0;
    save::Event event;

    auto parts() { return std::tie(instance, event); }
};

struct Set {
    InstanceNumber instance = 0;
    save::NamedValue variable;

    auto parts() { return std::tie(instance, variable); }
};

struct Reload {
    MachineNumber machine = 0;
    std::string text;

    auto parts() { return std::tie(machine, text); }
};

// It comes just before the Reload or the MachineInfo of a machine that uses others.
struct UsedFileTexts {
    struct File {
        std::string path; // from the folder of the machine's own file
        std::string text;

        auto parts() { return std::tie(path, text); }
    };

    std::vector<File> files;

    auto parts() { return std::tie(files); }
    std::optional<std::string> textOf(const std::string& path) const;
};

using ToGame = std::variant<Greeting, Pause, PlayFrame, Watch, Send, Set, Reload, UsedFileTexts>;

// In place of a greeting.
struct Refusal {
    std::string reason;

    auto parts() { return std::tie(reason); }
};

// At first, and after each reload.
struct MachineInfo {
    MachineNumber machine = 0;
    std::string name;
    std::string path;
    std::string text;

    auto parts() { return std::tie(machine, name, path, text); }
};

struct NewInstance {
    InstanceNumber instance = 0;
    std::string name;

    auto parts() { return std::tie(instance, name); }
};

// All of one machine's instances.
struct InstanceTable {
    MachineNumber machine = 0;
    std::vector<NewInstance> newInstances;
    std::uint32_t lanes = 0;
    std::string rows; // of words: an instance's number, and the deepest active state in each lane

    auto parts() { return std::tie(machine, newInstances, lanes, rows); }
};

struct MachineRemoved {
    MachineNumber machine = 0;

    auto parts() { return std::tie(machine); }
};

struct Update {
    std::int64_t dt = 0;

    auto parts() { return std::tie(dt); }
};

struct VariableWrite {
    save::NamedValue variable;

    auto parts() { return std::tie(variable); }
};

struct HostResult {
    save::NamedValue result; // under the function's name

    auto parts() { return std::tie(result); }
};

struct RandomResult {
    double outcome = 0;

    auto parts() { return std::tie(outcome); }
};

struct Input {
    std::variant<Update, save::Event, VariableWrite, HostResult, RandomResult> what;
    bool isNested = false; // it came in while an event or an update was under way

    auto parts() { return std::tie(what, isNested); }
};

// What has gone into the watched instance since the last trace, and where that has left it.
struct Trace {
    InstanceNumber instance = 0;
    std::vector<Input> inputs;
    std::string save;

    auto parts() { return std::tie(instance, inputs, save); }
};

struct Reloaded {
    struct Change {
        std::string text;
        std::uint32_t instances = 0;

        auto parts() { return std::tie(text, instances); }
    };

    MachineNumber machine = 0;
    bool isAccepted = false;
    std::vector<std::string> messages;
    std::uint32_t instances = 0;
    std::vector<Change> changes;

    auto parts() { return std::tie(machine, isAccepted, messages, instances, changes); }
};

struct Heartbeat {
    static auto parts() { return std::tie(); }
};

using ToEditor = std::variant<Greeting, Refusal, MachineInfo, InstanceTable, MachineRemoved, Trace, Reloaded, Heartbeat,
                              UsedFileTexts>;

std::string encode(ToGame message);
std::string encode(ToEditor message);
// Nothing for garbage.
template <typename Message>
std::optional<Message> decode(std::string_view bytes);

} // namespace stateyard::link
