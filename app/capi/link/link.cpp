#include "stateyard/link.h"

#include "app/capi/handles.h"
#include "stateyard/stateyard_c_link.h"

using namespace stateyard::capi;

struct stateyard_link : Handle<HandleKind::Link> {
    explicit stateyard_link(const char* game) : link(game) {}

    stateyard::Link link;
    bool isPolling = false;
};

int32_t stateyard_link_create(const char* game, stateyard_link** link) {
    clearResult(link);
    if (game == nullptr || link == nullptr)
        return STATEYARD_ERROR_ARGUMENT;
    *link = new stateyard_link(game);
    return STATEYARD_OK;
}

int32_t stateyard_link_destroy(stateyard_link* link) {
    if (!isHandle(link))
        return link == nullptr ? STATEYARD_OK : STATEYARD_ERROR_HANDLE;
    if (link->isPolling)
        return STATEYARD_ERROR_IN_CALLBACK;
    delete link;
    return STATEYARD_OK;
}

const char* stateyard_link_problem(const stateyard_link* link) {
    return isHandle(link) ? link->link.problem().c_str() : nullptr;
}

int32_t stateyard_link_add(stateyard_link* link, const char* name, stateyard_instance* instance) {
    if (!isHandle(link) || !isHandle(instance))
        return STATEYARD_ERROR_HANDLE;
    if (name == nullptr)
        return STATEYARD_ERROR_ARGUMENT;
    return link->link.add(name, instance->instance) ? STATEYARD_OK : STATEYARD_ERROR_IN_USE;
}

int32_t stateyard_link_remove(stateyard_link* link, stateyard_instance* instance) {
    if (!isHandle(link) || !isHandle(instance))
        return STATEYARD_ERROR_HANDLE;
    link->link.remove(instance->instance);
    return STATEYARD_OK;
}

int32_t stateyard_link_poll(stateyard_link* link) {
    if (!isHandle(link))
        return STATEYARD_ERROR_HANDLE;
    if (std::exchange(link->isPolling, true))
        return STATEYARD_ERROR_IN_CALLBACK;
    const bool plays = link->link.poll();
    link->isPolling = false;
    return plays ? 1 : 0;
}
