// Ids are positions in the tables until a machine is reloaded. From then on each keeps its meaning, wherever that lies.
#pragma once

#include "runtime/vm/code.h"

#include <string>

namespace stateyard::vm {

struct Numbering {
    struct Part {
        std::uint32_t position = none; // none if it is gone; an event that is gone has that of the nearest
        std::string identity;
        std::string name;
    };

    // None, too, for an id that a later version of the machine gave out.
    template <typename Id>
    std::uint32_t positionOf(Id id) const {
        const auto index = static_cast<std::uint32_t>(id);
        if (index >= count)
            return none;
        return parts.empty() ? index : parts[index].position;
    }

    std::uint32_t idAt(std::uint32_t position) const { return ids.empty() ? position : ids[position]; }

    std::uint32_t count = 0;
    std::vector<Part> parts;        // by id
    std::vector<std::uint32_t> ids; // by position
};

struct Numberings {
    Numbering states;
    Numbering events;
    Numbering variables;
    Numbering functions;
};

} // namespace stateyard::vm
