// Instances: making them, stepping them and asking where they are.
#include "app/capi/handles.h"
#include "app/capi/values.h"
#include "runtime/vm/private_access.h"

#include <algorithm>

using namespace stateyard;
using namespace stateyard::capi;

namespace {

const vm::Numberings& idsOf(const stateyard_instance* instance) {
    return vm::tablesOf(instance->instance.program()).numberings;
}

template <typename Event>
std::int32_t sendWithFields(Instance& instance, Event event, const stateyard_value* fields, std::int32_t count) {
    if (count == 0)
        return outcomeCodeOf(instance.send(event));
    Scratch scratch;
    const auto values = fromC(fields, count, scratch);
    return values ? outcomeCodeOf(instance.send(event, *values)) : STATEYARD_ERROR_ARGUMENT;
}

} // namespace

int32_t stateyard_instance_create(stateyard_host* host, void* owner, stateyard_instance** instance) {
    clearResult(instance);
    if (!isHandle(host))
        return STATEYARD_ERROR_HANDLE;
    if (instance == nullptr)
        return STATEYARD_ERROR_ARGUMENT;
    if (!host->host.problems().empty())
        return STATEYARD_ERROR_UNBOUND;
    *instance = new stateyard_instance(*host, owner);
    ++host->instances;
    return STATEYARD_OK;
}

int32_t stateyard_instance_destroy(stateyard_instance* instance) {
    if (const std::int32_t status = statusAtRest(instance); status < 0)
        return instance == nullptr ? STATEYARD_OK : status;
    if (!instance->own)
        return STATEYARD_ERROR_IN_USE;
    stateyard_host& host = instance->host;
    delete instance;
    --host.instances;
    return STATEYARD_OK;
}

void* stateyard_instance_owner(const stateyard_instance* instance) {
    return isHandle(instance) ? instance->owner : nullptr;
}

int32_t stateyard_instance_set_owner(stateyard_instance* instance, void* owner) {
    if (!isHandle(instance))
        return STATEYARD_ERROR_HANDLE;
    instance->owner = owner;
    return STATEYARD_OK;
}

const char* stateyard_instance_message(const stateyard_instance* instance) {
    return isHandle(instance) ? instance->message.c_str() : nullptr;
}

int32_t stateyard_instance_seed(stateyard_instance* instance, uint64_t seed) {
    if (!isHandle(instance))
        return STATEYARD_ERROR_HANDLE;
    instance->instance.seed(seed);
    return STATEYARD_OK;
}

int32_t stateyard_instance_start(stateyard_instance* instance) {
    return isHandle(instance) ? outcomeCodeOf(instance->instance.start()) : STATEYARD_ERROR_HANDLE;
}

int32_t stateyard_instance_send(stateyard_instance* instance, int32_t event, const stateyard_value* fields,
                                int32_t count) {
    if (!isHandle(instance))
        return STATEYARD_ERROR_HANDLE;
    if (!hasPart(idsOf(instance).events, event))
        return STATEYARD_ERROR_ID;
    return sendWithFields(instance->instance, static_cast<EventId>(event), fields, count);
}

int32_t stateyard_instance_send_named(stateyard_instance* instance, const char* event, const stateyard_value* fields,
                                      int32_t count) {
    if (!isHandle(instance))
        return STATEYARD_ERROR_HANDLE;
    if (event == nullptr)
        return STATEYARD_ERROR_ARGUMENT;
    return sendWithFields(instance->instance, std::string_view(event), fields, count);
}

int32_t stateyard_instance_update(stateyard_instance* instance, double seconds) {
    return isHandle(instance) ? outcomeCodeOf(instance->instance.update(seconds)) : STATEYARD_ERROR_HANDLE;
}

int32_t stateyard_instance_update_nanoseconds(stateyard_instance* instance, int64_t nanoseconds) {
    if (!isHandle(instance))
        return STATEYARD_ERROR_HANDLE;
    return outcomeCodeOf(instance->instance.update(std::chrono::nanoseconds(nanoseconds)));
}

int32_t stateyard_instance_give_result(stateyard_instance* instance, const stateyard_value* result) {
    if (!isHandle(instance))
        return STATEYARD_ERROR_HANDLE;
    if (instance->call == nullptr)
        return STATEYARD_ERROR_NO_CALL;
    const std::optional<Value> value = fromC(result);
    if (!value)
        return STATEYARD_ERROR_ARGUMENT;
    instance->call->giveResult(*value);
    return STATEYARD_OK;
}

int32_t stateyard_instance_is_started(const stateyard_instance* instance) {
    return isHandle(instance) ? std::int32_t{instance->instance.isStarted()} : STATEYARD_ERROR_HANDLE;
}

int32_t stateyard_instance_is_finished(const stateyard_instance* instance) {
    return isHandle(instance) ? std::int32_t{instance->instance.isFinished()} : STATEYARD_ERROR_HANDLE;
}

int32_t stateyard_instance_is_active(const stateyard_instance* instance, int32_t state) {
    if (!isHandle(instance))
        return STATEYARD_ERROR_HANDLE;
    if (!hasPart(idsOf(instance).states, state))
        return STATEYARD_ERROR_ID;
    return instance->instance.isActive(static_cast<StateId>(state)) ? 1 : 0;
}

int32_t stateyard_instance_next_deadline(const stateyard_instance* instance, int64_t* nanoseconds) {
    if (!isHandle(instance))
        return STATEYARD_ERROR_HANDLE;
    if (nanoseconds == nullptr)
        return STATEYARD_ERROR_ARGUMENT;
    const auto deadline = instance->instance.nextDeadline();
    if (deadline)
        *nanoseconds = deadline->count();
    return deadline ? 1 : 0;
}

int32_t stateyard_instance_active_leaves(const stateyard_instance* instance, int32_t* states, int32_t capacity) {
    if (!isHandle(instance))
        return STATEYARD_ERROR_HANDLE;
    const std::vector<StateId> leaves = instance->instance.activeLeaves();
    if (states != nullptr) {
        if (capacity < std::ssize(leaves))
            return STATEYARD_ERROR_SMALL_BUFFER;
        std::ranges::transform(leaves, states, [](StateId leaf) { return static_cast<std::int32_t>(leaf); });
    }
    return static_cast<std::int32_t>(leaves.size());
}
