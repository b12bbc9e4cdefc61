// Hosts: each C callback is wrapped in one that the runtime can call.
#include "app/capi/handles.h"
#include "app/capi/values.h"

#include <algorithm>
#include <cstdio>

using namespace stateyard;
using namespace stateyard::capi;

namespace {

stateyard_instance& handleOf(const Instance& instance) {
    return *static_cast<stateyard_instance*>(instance.owner());
}

// Marks the time that the game's code has control.
class RunningCallback {
public:
    explicit RunningCallback(const Instance& instance) : handle_(handleOf(instance)) { ++handle_.runningCallbacks; }
    RunningCallback(const RunningCallback&) = delete;
    RunningCallback& operator=(const RunningCallback&) = delete;
    ~RunningCallback() { --handle_.runningCallbacks; }

    stateyard_instance* handle() const { return &handle_; }

private:
    stateyard_instance& handle_;
};

// Changing a host under its instances could free a callback that is running, on this thread or another.
std::int32_t statusForChange(const stateyard_host* host) {
    if (!isHandle(host))
        return STATEYARD_ERROR_HANDLE;
    return host->instances == 0 ? STATEYARD_OK : STATEYARD_ERROR_IN_USE;
}

std::int32_t findForChange(stateyard_host* host, std::int32_t kind, const char* name) {
    const std::int32_t status = statusForChange(host);
    return status < 0 ? status : stateyard_program_find(stateyard_host_program(host), kind, name);
}

// The runtime takes an empty function for none.
template <typename Callback, typename Wrapper>
auto unlessNull(Callback callback, Wrapper wrapper) {
    using Function = decltype(std::function{wrapper});
    return callback != nullptr ? Function(wrapper) : Function();
}

template <auto Setter, typename... Extra>
std::int32_t watchState(stateyard_host* host, const char* name,
                        void (*callback)(void*, stateyard_instance*, std::int32_t, Extra...), void* user) {
    const std::int32_t state = findForChange(host, STATEYARD_KIND_STATE, name);
    if (state < 0)
        return state;
    (host->host.*Setter)(name, unlessNull(callback, [=](Instance& instance, Extra... extra) {
                             callback(user, RunningCallback(instance).handle(), state, extra...);
                         }));
    return STATEYARD_OK;
}

stateyard_value copyToC(Value value, Scratch& scratch) {
    return toC(value, hasText(value) ? scratch.terminated(value.asText()) : nullptr);
}

void callBound(stateyard_function callback, void* user, HostCall& call) {
    Scratch scratch;
    std::pmr::vector<stateyard_value> arguments(call.argumentCount(), scratch.memory());
    for (std::size_t position = 0; position < arguments.size(); ++position)
        arguments[position] = copyToC(call.argument(position), scratch);
    const RunningCallback running(call.instance());
    running.handle()->call = &call;
    callback(user, running.handle(), arguments.data(), static_cast<std::int32_t>(arguments.size()));
    running.handle()->call = nullptr;
}

static_assert(STATEYARD_FAULT_OVERFLOW == static_cast<int>(FaultKind::Overflow) &&
              STATEYARD_FAULT_ENDLESS_LOOP == static_cast<int>(FaultKind::EndlessLoop) &&
              STATEYARD_FAULT_WRONG_VALUE == static_cast<int>(FaultKind::WrongValue) &&
              STATEYARD_FAULT_NOT_STARTED == static_cast<int>(FaultKind::NotStarted));

} // namespace

int32_t stateyard_host_create(stateyard_program* program, stateyard_host** host) {
    clearResult(host);
    if (const std::int32_t status = statusOf(program); status < 0)
        return status;
    if (host == nullptr)
        return STATEYARD_ERROR_ARGUMENT;
    *host = new stateyard_host(*program);
    ++program->hosts;
    return stateyard_host_on_fault(*host, nullptr, nullptr);
}

int32_t stateyard_host_destroy(stateyard_host* host) {
    if (const std::int32_t status = statusForChange(host); status < 0)
        return host == nullptr ? STATEYARD_OK : status;
    if (std::ranges::any_of(host->reloads, [](const stateyard_program& reload) { return reload.hosts > 1; }))
        return STATEYARD_ERROR_IN_USE;
    --host->program.hosts;
    delete host;
    return STATEYARD_OK;
}

int32_t stateyard_host_bind(stateyard_host* host, const char* function, stateyard_function callback, void* user) {
    const std::int32_t id = findForChange(host, STATEYARD_KIND_FUNCTION, function);
    if (id < 0)
        return id;
    host->host.bind(static_cast<FunctionId>(id),
                    unlessNull(callback, [=](HostCall& call) { callBound(callback, user, call); }));
    return STATEYARD_OK;
}

const char* stateyard_host_problems(stateyard_host* host) {
    if (!isHandle(host))
        return nullptr;
    const std::vector<std::string> problems = host->host.problems();
    // Threads may be sharing a host that has none, so that one is not written to.
    if (problems.empty())
        return "";
    host->problems = asLines(problems);
    return host->problems.c_str();
}

int32_t stateyard_host_on_enter(stateyard_host* host, const char* state, stateyard_state_callback callback,
                                void* user) {
    return watchState<&Host::onEnter>(host, state, callback, user);
}

int32_t stateyard_host_on_update(stateyard_host* host, const char* state, stateyard_update_callback callback,
                                 void* user) {
    return watchState<&Host::onUpdate>(host, state, callback, user);
}

int32_t stateyard_host_on_exit(stateyard_host* host, const char* state, stateyard_state_callback callback, void* user) {
    return watchState<&Host::onExit>(host, state, callback, user);
}

int32_t stateyard_host_on_restored(stateyard_host* host, stateyard_state_callback callback, void* user) {
    if (const std::int32_t status = statusForChange(host); status < 0)
        return status;
    host->host.onRestored(unlessNull(callback, [=](Instance& instance, StateId state) {
        callback(user, RunningCallback(instance).handle(), static_cast<std::int32_t>(state));
    }));
    return STATEYARD_OK;
}

int32_t stateyard_host_on_emit(stateyard_host* host, stateyard_emit_callback callback, void* user) {
    if (const std::int32_t status = statusForChange(host); status < 0)
        return status;
    host->host.onEmit(unlessNull(callback, [=](Instance& instance, const EmittedEvent& event) {
        Scratch scratch;
        std::pmr::vector<stateyard_value> fields(scratch.memory());
        for (const Value field : event.fields)
            fields.push_back(copyToC(field, scratch));
        callback(user, RunningCallback(instance).handle(), scratch.terminated(event.name),
                 static_cast<std::int32_t>(event.id), fields.data(), static_cast<std::int32_t>(fields.size()));
    }));
    return STATEYARD_OK;
}

int32_t stateyard_host_on_log(stateyard_host* host, stateyard_log_callback callback, void* user) {
    if (const std::int32_t status = statusForChange(host); status < 0)
        return status;
    host->host.onLog(unlessNull(callback, [=](Instance& instance, std::string_view line) {
        Scratch scratch;
        callback(user, RunningCallback(instance).handle(), scratch.terminated(line));
    }));
    return STATEYARD_OK;
}

int32_t stateyard_host_on_random(stateyard_host* host, stateyard_random_callback callback, void* user) {
    if (const std::int32_t status = statusForChange(host); status < 0)
        return status;
    host->host.onRandom(unlessNull(callback, [=](Instance& instance, RandomRequest request) -> std::optional<double> {
        const RunningCallback running(instance);
        double outcome = 0;
        if (callback(user, running.handle(), request.whole ? 1 : 0, request.low, request.high, &outcome) == 0)
            return std::nullopt;
        return outcome;
    }));
    return STATEYARD_OK;
}

int32_t stateyard_host_on_fault(stateyard_host* host, stateyard_fault_callback callback, void* user) {
    if (const std::int32_t status = statusForChange(host); status < 0)
        return status;
    host->host.onFault([=](Instance& instance, const Fault& fault) {
        // The callback gets a copy that a fault of its own making cannot replace.
        const std::string message = describe(instance.program(), fault);
        handleOf(instance).message = message;
        if (callback != nullptr)
            callback(user, RunningCallback(instance).handle(), static_cast<std::int32_t>(fault.kind), message.c_str());
        else
            std::fprintf(stderr, "%s: %s\n", instance.program().name().c_str(), message.c_str());
    });
    return STATEYARD_OK;
}
