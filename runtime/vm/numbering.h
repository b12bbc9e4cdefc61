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

    template <typename AnyId>
    bool isOfAnother(AnyId id) const {
        return id.numbering() != checksum && id.numbering() != 0;
    }

    // None, too, for an id of another program, or one that a later version of the machine gave out.
    template <typename AnyId>
    std::uint32_t positionOf(AnyId id) const {
        const auto index = static_cast<std::uint32_t>(id);
        if constexpr (!std::is_integral_v<AnyId>) {
            if (isOfAnother(id))
                return none;
        }
        if (index >= count)
            return none;
        return parts.empty() ? index : parts[index].position;
    }

    template <typename AnyId>
    AnyId id(std::uint32_t position) const {
        return AnyId{idAt(position), checksum};
    }

    std::uint32_t idAt(std::uint32_t position) const { return ids.empty() ? position : ids[position]; }

    std::uint32_t count = 0;
    std::vector<Part> parts;        // by id
    std::vector<std::uint32_t> ids; // by position
    std::uint32_t checksum = 0;     // of the names as first loaded; zero in the tools, which edit them
};

struct Numberings {
    Numbering states;
    Numbering events;
    Numbering variables;
    Numbering functions;
};

} // namespace stateyard::vm
