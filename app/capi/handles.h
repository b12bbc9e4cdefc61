// What the C API's handles point at.
#pragma once

#include "runtime/vm/numbering.h"
#include "stateyard/stateyard.h"
#include "stateyard/stateyard_c.h"

#include <atomic>
#include <deque>
#include <forward_list>
#include <utility>

namespace stateyard::capi {

enum class HandleKind : std::uint32_t {
    Program = 0x50595453,
    Host = 0x48595453,
    Instance = 0x49595453,
    Crowd = 0x43595453,
    Link = 0x4C595453
};

// Many languages hold every handle as a bare pointer, and so cannot stop one from being passed for another.
template <HandleKind Kind>
struct Handle {
    HandleKind kind = Kind;
};

template <HandleKind Kind>
bool isHandle(const Handle<Kind>* handle) {
    return handle != nullptr && handle->kind == Kind;
}

inline bool hasPart(const vm::Numbering& numbering, std::int32_t id) {
    return numbering.positionOf(id) != vm::none;
}

inline bool isBuffer(const void* items, std::int64_t count) {
    return std::in_range<std::size_t>(count) && (items != nullptr || count == 0);
}

// So that a caller can destroy what it asked for, whatever went wrong.
template <typename Made>
void clearResult(Made** result) {
    if (result != nullptr)
        *result = nullptr;
}

inline std::string asLines(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines)
        text.append(line) += '\n';
    return text;
}

} // namespace stateyard::capi

struct stateyard_program : stateyard::capi::Handle<stateyard::capi::HandleKind::Program> {
    explicit stateyard_program(const stateyard::Loaded& loaded)
        : program(loaded.program), messages(stateyard::capi::asLines(loaded.messages)),
          usedFiles(stateyard::capi::asLines(loaded.usedFiles)) {}

    std::shared_ptr<const stateyard::Program> program; // null if the machine cannot run
    std::string messages;
    std::string usedFiles;
    std::atomic<std::size_t> hosts = 0;
};

struct stateyard_host : stateyard::capi::Handle<stateyard::capi::HandleKind::Host> {
    explicit stateyard_host(stateyard_program& source) : program(source), host(source.program) {}

    stateyard_program& program;
    stateyard::Host host;
    std::string problems;
    std::string message;
    std::forward_list<stateyard_program> reloads; // those that were asked for, the latest first
    std::atomic<std::size_t> instances = 0;
};

// It is the owner of its Instance, which is how a callback finds it.
struct stateyard_instance : stateyard::capi::Handle<stateyard::capi::HandleKind::Instance> {
    stateyard_instance(stateyard_host& source, void* gamesOwner)
        : host(source), own(std::in_place, source.host, this), instance(*own), owner(gamesOwner) {}
    stateyard_instance(stateyard_host& source, stateyard::Crowd& crowd, void* gamesOwner)
        : host(source), instance(crowd.add(this)), owner(gamesOwner) {}

    std::uint32_t runningCallbacks = 0;
    stateyard_host& host;
    std::optional<stateyard::Instance> own; // empty for a member of a crowd
    stateyard::Instance& instance;
    void* owner;
    stateyard::HostCall* call = nullptr; // while a bound function runs
    std::string message;
    std::string variableText;
};

struct stateyard_crowd : stateyard::capi::Handle<stateyard::capi::HandleKind::Crowd> {
    stateyard_crowd(stateyard_host& source, std::size_t parts) : host(source), crowd(source.host, parts) {}

    stateyard_host& host;
    stateyard::Crowd crowd;
    std::deque<stateyard_instance> members;
};

namespace stateyard::capi {

inline std::int32_t outcomeCodeOf(Outcome outcome) {
    switch (outcome) {
    case Outcome::Ignored: return STATEYARD_IGNORED;
    case Outcome::Taken: return STATEYARD_TAKEN;
    case Outcome::Queued: return STATEYARD_QUEUED;
    case Outcome::Faulted: break;
    }
    return STATEYARD_ERROR_FAULT;
}

inline std::int32_t statusOf(const stateyard_program* program) {
    if (!isHandle(program))
        return STATEYARD_ERROR_HANDLE;
    return program->program ? STATEYARD_OK : STATEYARD_ERROR_NOT_LOADED;
}

// For what must wait until the instance's callbacks have returned.
inline std::int32_t statusAtRest(const stateyard_instance* instance) {
    if (!isHandle(instance))
        return STATEYARD_ERROR_HANDLE;
    return instance->runningCallbacks == 0 ? STATEYARD_OK : STATEYARD_ERROR_IN_CALLBACK;
}

} // namespace stateyard::capi
