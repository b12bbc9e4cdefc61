// When a thread of MinGW ends, the clean-ups run in the order in which the process first asked for them. The one that
// frees thread-local memory would come before the one that runs its destructors, and Qt's would then crash.
#include <cxxabi.h>

// Before any other initialiser, since one may use thread-local memory.
[[gnu::constructor(101)]] static void putDestructorsFirst() {
    abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
}
