// Which variables, fields and locals an abstraction does not follow: those with too many values, and all that are
// worked out from them. A bool or an enum is always known.
#pragma once

#include "core/explore/abstraction.h"

namespace stateyard::explore {

class UnknownPlaces {
public:
    UnknownPlaces(const compile::Context& context, const ir::Module& module, const AbstractionInput& input,
                  std::span<const Counter> counters);

    bool hasVariable(std::uint32_t variable) const { return variables_[variable]; }
    // These take a node of that function.
    bool isUnknown(std::size_t function, const ir::Node& value) const;
    bool isUnknownPlace(std::size_t function, const ir::Node& loadOrStore) const;

private:
    bool isWide(TypeKind kind, ir::Bounds bounds) const;
    bool spread(std::size_t function, const ir::Node& body);

    const AbstractionInput& input_;
    std::vector<bool> variables_;
    std::vector<bool> fields_;              // by key
    std::vector<std::vector<bool>> locals_; // by function
};

} // namespace stateyard::explore
