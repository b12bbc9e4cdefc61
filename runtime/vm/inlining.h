// Tells the compiler what to put in line, in the words that it knows.
#pragma once

#ifdef __GNUC__
#define STATEYARD_ALWAYS_INLINE [[gnu::always_inline]]
#define STATEYARD_NEVER_INLINE [[gnu::noinline]]
#elif defined(_MSC_VER) && !defined(__clang__)
#define STATEYARD_ALWAYS_INLINE [[msvc::forceinline]]
#define STATEYARD_NEVER_INLINE [[msvc::noinline]]
#else
#define STATEYARD_ALWAYS_INLINE
#define STATEYARD_NEVER_INLINE
#endif
