#include "tests/runtime/allocations.h"

#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocationCount = 0;
thread_local std::size_t allocatedBytes = 0;

} // namespace

std::size_t stateyard::test::allocationsSoFar() {
    return allocationCount;
}

std::size_t stateyard::test::bytesAllocatedSoFar() {
    return allocatedBytes;
}

// Every form is replaced, because a sanitizer's own do not call one another.
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
    ++allocationCount;
    allocatedBytes += bytes;
    return std::malloc(bytes == 0 ? 1 : bytes);
}

void* operator new(std::size_t bytes) {
    if (void* memory = operator new(bytes, std::nothrow))
        return memory;
    throw std::bad_alloc();
}

void* operator new[](std::size_t bytes, const std::nothrow_t&) noexcept {
    return operator new(bytes, std::nothrow);
}

void* operator new[](std::size_t bytes) {
    return operator new(bytes);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}

void operator delete[](void* memory) noexcept {
    std::free(memory);
}

void operator delete[](void* memory, std::size_t) noexcept {
    std::free(memory);
}
