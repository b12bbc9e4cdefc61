// Snapshots and saved games.
#include "app/capi/handles.h"

#include <algorithm>

using namespace stateyard;
using namespace stateyard::capi;

namespace {

std::int32_t statusForPuttingBack(const stateyard_instance* instance, const void* bytes, std::int64_t size) {
    if (const std::int32_t status = statusAtRest(instance); status < 0)
        return status;
    return isBuffer(bytes, size) ? STATEYARD_OK : STATEYARD_ERROR_ARGUMENT;
}

std::span<const std::byte> bytesAt(const void* bytes, std::int64_t size) {
    return {static_cast<const std::byte*>(bytes), static_cast<std::size_t>(size)};
}

std::int32_t report(stateyard_instance& instance, const Restored& restored) {
    instance.message = restored ? asLines(restored.changes) : restored.error;
    return restored ? static_cast<std::int32_t>(restored.changes.size()) : STATEYARD_ERROR_REFUSED;
}

} // namespace

int64_t stateyard_instance_snapshot(const stateyard_instance* instance, void* bytes, int64_t capacity) {
    if (const std::int32_t status = statusAtRest(instance); status < 0)
        return status;
    const std::size_t size = instance->instance.snapshotSize();
    if (bytes != nullptr &&
        (std::cmp_less(capacity, size) || !instance->instance.takeSnapshot({static_cast<std::byte*>(bytes), size})))
        return STATEYARD_ERROR_SMALL_BUFFER;
    return static_cast<std::int64_t>(size);
}

int32_t stateyard_instance_roll_back(stateyard_instance* instance, const void* bytes, int64_t size) {
    if (const std::int32_t status = statusForPuttingBack(instance, bytes, size); status < 0)
        return status;
    if (instance->instance.rollBack(bytesAt(bytes, size)))
        return STATEYARD_OK;
    instance->message = "the snapshot is damaged, or belongs to another machine";
    return STATEYARD_ERROR_REFUSED;
}

int64_t stateyard_instance_save(const stateyard_instance* instance, void* bytes, int64_t capacity) {
    if (const std::int32_t status = statusAtRest(instance); status < 0)
        return status;
    const std::vector<std::byte> save = instance->instance.save();
    if (bytes != nullptr) {
        if (capacity < std::ssize(save))
            return STATEYARD_ERROR_SMALL_BUFFER;
        std::ranges::copy(save, static_cast<std::byte*>(bytes));
    }
    return std::ssize(save);
}

int32_t stateyard_instance_restore(stateyard_instance* instance, const void* bytes, int64_t size) {
    if (const std::int32_t status = statusForPuttingBack(instance, bytes, size); status < 0)
        return status;
    return report(*instance, instance->instance.restore(bytesAt(bytes, size)));
}

int32_t stateyard_instance_catch_up(stateyard_instance* instance) {
    const std::int32_t status = statusAtRest(instance);
    return status < 0 ? status : report(*instance, instance->instance.catchUp());
}
