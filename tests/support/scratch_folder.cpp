#include "tests/support/scratch_folder.h"

#include "core/format/machine_file.h"

#include <fstream>
#include <random>

namespace stateyard::test {

ScratchFolder::ScratchFolder() {
    do
        folder_ = std::filesystem::temp_directory_path() / ("stateyard-" + std::to_string(std::random_device()()));
    while (!std::filesystem::create_directory(folder_));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string ScratchFolder::write(std::string_view name, std::string_view text) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << text;
    return path(name);
}

std::string ScratchFolder::read(std::string_view name) const {
    const auto text = format::readTextFile(folder_ / name);
    if (!text)
        throw std::runtime_error(format::describe(name, text.error()));
    return *text;
}

} // namespace stateyard::test
