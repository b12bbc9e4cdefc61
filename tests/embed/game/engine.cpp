// Pulls the loader and the runtime into a shared library.
#include <stateyard/stateyard.h>

#if __has_include("runtime/vm/tables.h")
#error "Stateyard's private headers are on the game's include path"
#endif

bool canStart(const char* path) {
    const stateyard::Loaded loaded = stateyard::loadFile(path);
    if (!loaded)
        return false;
    const stateyard::Host host(loaded.program);
    return stateyard::Instance(host).start() != stateyard::Outcome::Faulted;
}
