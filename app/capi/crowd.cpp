// Crowds.
#include "app/capi/handles.h"
#include "runtime/vm/private_access.h"

#include <algorithm>

using namespace stateyard;
using namespace stateyard::capi;

namespace {

// Each part has a work area of its own, so a wild number would take all memory.
constexpr std::int32_t mostParts = 1024;

bool hasMember(const stateyard_crowd& crowd, std::int32_t index) {
    return index >= 0 && index < std::ssize(crowd.members);
}

std::int32_t statusForSetting(const stateyard_crowd* crowd, std::int32_t variable, std::int32_t first,
                              const void* values, std::int32_t count) {
    if (!isHandle(crowd))
        return STATEYARD_ERROR_HANDLE;
    if (!isBuffer(values, count))
        return STATEYARD_ERROR_ARGUMENT;
    const bool fits = first >= 0 && std::int64_t{first} + count <= std::ssize(crowd->members);
    const vm::Numbering& variables = vm::tablesOf(crowd->host.host.program()).numberings.variables;
    return fits && hasPart(variables, variable) ? STATEYARD_OK : STATEYARD_ERROR_ID;
}

template <typename Number>
std::int32_t setNumbers(stateyard_crowd* crowd, std::int32_t variable, std::int32_t first, const Number* values,
                        std::int32_t count) {
    if (const std::int32_t status = statusForSetting(crowd, variable, first, values, count); status < 0)
        return status;
    return crowd->crowd.setEach(static_cast<VariableId>(variable), std::span(values, count), first)
               ? STATEYARD_OK
               : STATEYARD_ERROR_FAULT;
}

template <typename Time>
std::int32_t updateCrowd(stateyard_crowd* crowd, std::int32_t part, Time dt) {
    if (!isHandle(crowd))
        return STATEYARD_ERROR_HANDLE;
    if (part == STATEYARD_ALL_PARTS)
        return outcomeCodeOf(crowd->crowd.update(dt));
    if (part < 0 || std::cmp_greater_equal(part, crowd->crowd.parts()))
        return STATEYARD_ERROR_ID;
    return outcomeCodeOf(crowd->crowd.updatePart(part, dt));
}

} // namespace

int32_t stateyard_crowd_create(stateyard_host* host, int32_t parts, stateyard_crowd** crowd) {
    clearResult(crowd);
    if (!isHandle(host))
        return STATEYARD_ERROR_HANDLE;
    if (crowd == nullptr || parts < 1 || parts > mostParts)
        return STATEYARD_ERROR_ARGUMENT;
    if (!host->host.problems().empty())
        return STATEYARD_ERROR_UNBOUND;
    *crowd = new stateyard_crowd(*host, parts);
    ++host->instances;
    return STATEYARD_OK;
}

int32_t stateyard_crowd_destroy(stateyard_crowd* crowd) {
    if (!isHandle(crowd))
        return crowd == nullptr ? STATEYARD_OK : STATEYARD_ERROR_HANDLE;
    if (std::ranges::any_of(crowd->members, [](const stateyard_instance& one) { return one.runningCallbacks > 0; }))
        return STATEYARD_ERROR_IN_CALLBACK;
    stateyard_host& host = crowd->host;
    delete crowd;
    --host.instances;
    return STATEYARD_OK;
}

int32_t stateyard_crowd_add(stateyard_crowd* crowd, void* owner) {
    if (!isHandle(crowd))
        return STATEYARD_ERROR_HANDLE;
    crowd->members.emplace_back(crowd->host, crowd->crowd, owner);
    return static_cast<std::int32_t>(crowd->members.size() - 1);
}

int32_t stateyard_crowd_reset(stateyard_crowd* crowd, int32_t index, void* owner) {
    if (!isHandle(crowd))
        return STATEYARD_ERROR_HANDLE;
    if (!hasMember(*crowd, index))
        return STATEYARD_ERROR_ID;
    stateyard_instance& member = crowd->members[index];
    if (const std::int32_t status = statusAtRest(&member); status < 0)
        return status;
    crowd->crowd.reset(index, &member);
    member.owner = owner;
    member.message.clear();
    return STATEYARD_OK;
}

int32_t stateyard_crowd_size(const stateyard_crowd* crowd) {
    return isHandle(crowd) ? static_cast<std::int32_t>(crowd->members.size()) : STATEYARD_ERROR_HANDLE;
}

int32_t stateyard_crowd_awake_count(const stateyard_crowd* crowd) {
    return isHandle(crowd) ? static_cast<std::int32_t>(crowd->crowd.awakeCount()) : STATEYARD_ERROR_HANDLE;
}

stateyard_instance* stateyard_crowd_member(stateyard_crowd* crowd, int32_t index) {
    return isHandle(crowd) && hasMember(*crowd, index) ? &crowd->members[index] : nullptr;
}

// Any byte but zero is true, as elsewhere in C, but a bool may hold only 0 or 1.
int32_t stateyard_crowd_set_bools(stateyard_crowd* crowd, int32_t variable, int32_t first, const uint8_t* values,
                                  int32_t count) {
    std::int32_t status = statusForSetting(crowd, variable, first, values, count);
    if (status < 0)
        return status;
    std::array<bool, Crowd::blockSize> flags{};
    for (std::int64_t done = 0; done < count; done += std::ssize(flags)) {
        const auto some = static_cast<std::int32_t>(std::min<std::int64_t>(count - done, flags.size()));
        std::transform(values + done, values + done + some, flags.begin(), [](uint8_t byte) { return byte != 0; });
        status = std::min(status, setNumbers(crowd, variable, first + done, flags.data(), some));
    }
    return status;
}

int32_t stateyard_crowd_set_ints(stateyard_crowd* crowd, int32_t variable, int32_t first, const int32_t* values,
                                 int32_t count) {
    return setNumbers(crowd, variable, first, values, count);
}

int32_t stateyard_crowd_set_floats(stateyard_crowd* crowd, int32_t variable, int32_t first, const float* values,
                                   int32_t count) {
    return setNumbers(crowd, variable, first, values, count);
}

int32_t stateyard_crowd_set_doubles(stateyard_crowd* crowd, int32_t variable, int32_t first, const double* values,
                                    int32_t count) {
    return setNumbers(crowd, variable, first, values, count);
}

int32_t stateyard_crowd_update(stateyard_crowd* crowd, int32_t part, double seconds) {
    return updateCrowd(crowd, part, seconds);
}

int32_t stateyard_crowd_update_nanoseconds(stateyard_crowd* crowd, int32_t part, int64_t nanoseconds) {
    return updateCrowd(crowd, part, std::chrono::nanoseconds(nanoseconds));
}
