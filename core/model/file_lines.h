// The lines of the file on which a machine's parts stood when it was read. Editing does not keep them up to date.
#pragma once

#include "core/model/problem.h"

#include <map>

namespace stateyard::inline model {

class FileLines {
public:
    void note(const Place& place, std::uint32_t line) { lines_[keyOf(place)] = line; }

    // Of that code or else of its owner. Zero if neither came from a file.
    std::uint32_t lineOf(const Place& place) const {
        auto found = lines_.find(keyOf(place));
        if (found == lines_.end())
            found = lines_.find(keyOf({place.element}));
        return found == lines_.end() ? 0 : found->second;
    }

    // "door.machine.json:12"
    std::string locate(std::string_view fileName, const Place& place) const {
        const std::uint32_t line = lineOf(place);
        return std::string(fileName) + (line == 0 ? "" : ":" + std::to_string(line));
    }

private:
    using Key = std::pair<Element, CodePart>;

    static Key keyOf(const Place& place) { return {place.element, place.part}; }

    std::map<Key, std::uint32_t> lines_;
};

} // namespace stateyard::inline model
