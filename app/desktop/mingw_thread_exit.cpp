// When a thread of MinGW ends, the clean-ups run in the order in which the process first asked for them. The one that
// frees thread-local memory would come before the one that runs its destructors, and Qt's would then crash.
#include <cxxabi.h>

[[maybe_unused]] static const int destructorsFirst = abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
