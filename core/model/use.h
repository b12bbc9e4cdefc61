// A state that has another machine as its inside, and the files that such states name.
#pragma once

#include "core/model/declarations.h"

#include <map>
#include <memory>

namespace stateyard::inline model {

struct Machine;

// One entry of "with". With neither a value nor items, it is an empty collection.
struct Setting {
    std::string name;
    std::optional<Literal> value{};
    std::vector<InitialItem> items{};

    bool operator==(const Setting&) const = default;
};

// One entry of "share".
struct SharedVariable {
    std::string inner;
    std::string outer;

    bool operator==(const SharedVariable&) const = default;
};

struct Use {
    std::string file; // as written: relative to the file that has the use
    std::vector<Setting> settings{};
    std::vector<SharedVariable> shared{};
    bool isObject = false;

    bool operator==(const Use&) const = default;
};

// It is read once, however many states use it.
struct UsedFile {
    std::string path; // from the folder of the outermost machine
    std::string text{};
    std::shared_ptr<const Machine> machine{}; // null if there is an error
    std::string error{};
    std::uint32_t errorLine = 0; // if the error is in the file's own text
};

// By Use::file.
using UsedFiles = std::map<std::string, std::shared_ptr<const UsedFile>, std::less<>>;

} // namespace stateyard::inline model
