// What the C API says about itself.
#include "stateyard/stateyard_c.h"

const char* stateyard_error_text(int32_t error) {
    switch (error) {
    case STATEYARD_ERROR_FAULT: return "the instance reported a fault";
    case STATEYARD_ERROR_HANDLE: return "a handle is null, or of another kind";
    case STATEYARD_ERROR_ARGUMENT: return "a pointer is null, a count is negative, or a kind or type does not apply";
    case STATEYARD_ERROR_ID: return "an id or a position is out of range";
    case STATEYARD_ERROR_NAME: return "nothing has this name, or several states do";
    case STATEYARD_ERROR_NOT_LOADED: return "the machine could not be loaded";
    case STATEYARD_ERROR_UNBOUND: return "the host has not bound every function";
    case STATEYARD_ERROR_IN_USE:
        return "the program still has hosts, the host still has instances or belongs to another link, or a crowd owns "
               "the instance";
    case STATEYARD_ERROR_IN_CALLBACK: return "this cannot be done from a callback of the instance";
    case STATEYARD_ERROR_NO_CALL: return "only a bound function can give a result";
    case STATEYARD_ERROR_SMALL_BUFFER: return "the buffer is too small";
    case STATEYARD_ERROR_REFUSED: return "the snapshot, save or reload was refused";
    default: return error >= 0 ? "no error" : "unknown error";
    }
}

const char* stateyard_version() {
    return STATEYARD_VERSION;
}
