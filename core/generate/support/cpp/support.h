// What every generated C++ machine needs besides its own logic: queues, timers, random numbers, the log and saving.
// Each header holds a copy, under a name that changes with this text, so machines from two releases can meet.
#ifndef STATEYARD_SUPPORT
#define STATEYARD_SUPPORT

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||                         \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
#error "Fast floating point would give this Stateyard machine other results than the editor. Compile the files that \
include it with -fno-fast-math, or with /fp:precise (in Unreal, set the module's FPSemantics to Precise)."
#elif defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "x87 floating point would give this Stateyard machine other results than the editor. Use -msse2 -mfpmath=sse."
#endif

// A guard may say what is always so, and a machine may have no use for a parameter or a local. Some of clang's options
// for fast floating point set no macro.
#ifdef __clang__
#define STATEYARD_BEGIN                                                                                                \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wtautological-compare\"")                        \
        _Pragma("GCC diagnostic ignored \"-Wunused-parameter\"")                                                       \
            _Pragma("GCC diagnostic ignored \"-Wunused-variable\"")                                                    \
                _Pragma("GCC diagnostic ignored \"-Wunused-but-set-variable\"")                                        \
                    _Pragma("GCC diagnostic ignored \"-Wignored-pragmas\"")                                            \
                        _Pragma("float_control(precise, on, push)")
#define STATEYARD_END _Pragma("float_control(pop)") _Pragma("GCC diagnostic pop")
#elif defined(__GNUC__)
#define STATEYARD_BEGIN                                                                                                \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wtautological-compare\"")                        \
        _Pragma("GCC diagnostic ignored \"-Wunused-parameter\"")                                                       \
            _Pragma("GCC diagnostic ignored \"-Wunused-variable\"")                                                    \
                _Pragma("GCC diagnostic ignored \"-Wunused-but-set-variable\"")
#define STATEYARD_END _Pragma("GCC diagnostic pop")
#else
#define STATEYARD_BEGIN
#define STATEYARD_END
#endif

#ifdef __GNUC__
#define STATEYARD_RARE __attribute__((cold, noinline))
#define STATEYARD_APART __attribute__((noinline))
#define STATEYARD_HOT __attribute__((flatten))
#define STATEYARD_UNROLL _Pragma("GCC unroll 4")
#else
#define STATEYARD_RARE
#define STATEYARD_APART
#define STATEYARD_HOT
#define STATEYARD_UNROLL
#endif

STATEYARD_BEGIN
namespace stateyard_support {

// Each part needs those before it.
#include "tables.h"

#include "text.h"

#include "contents.h"

#include "save_writer.h"

#include "save_reader.h"

#include "memory.h"

#include "copier.h"

#if STATEYARD_ADAPTER
#include "adapter.h"
#endif

#include "services.h"

#include "machine.h"

} // namespace stateyard_support
STATEYARD_END

#endif
