// A folder that lasts as long as one test.
#pragma once

#include <filesystem>
#include <string>

namespace stateyard::test {

class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    std::string path(std::string_view name = {}) const {
        return (name.empty() ? std::filesystem::path(folder_) : folder_ / name).make_preferred().string();
    }
    // Gives the file's path.
    std::string write(std::string_view name, std::string_view text) const;
    std::string read(std::string_view name) const;

private:
    std::filesystem::path folder_;
};

} // namespace stateyard::test
