// libFuzzer's way in. STATEYARD_FUZZ names the target, and a corpus folder given first is sown with its seeds.
#include "tests/fuzz/targets/targets.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace {

const stateyard::fuzz::Target* chosen = nullptr;

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    const char* name = std::getenv("STATEYARD_FUZZ");
    const auto all = stateyard::fuzz::targets();
    const auto found = std::ranges::find(all, name != nullptr ? name : "", &stateyard::fuzz::Target::name);
    if (found == all.end()) {
        std::cerr << "ERROR: STATEYARD_FUZZ names no target of tests/fuzz/targets/targets.cpp\n";
        std::exit(2);
    }
    chosen = &*found;
    if (const std::filesystem::path corpus = *count > 1 ? (*arguments)[1] : ""; is_directory(corpus)) {
        int number = 0;
        for (const std::string& seed : chosen->seeds())
            std::ofstream(corpus / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    chosen->feed({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
