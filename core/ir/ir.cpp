#include "core/ir/ir.h"

#include <array>

namespace stateyard::ir {
namespace {

// By TypeKind.
constexpr std::array languageKinds{Kind::Bool, Kind::Int, Kind::Float, Kind::Text, Kind::Enum};

} // namespace

Type typeOf(ValueType type) {
    const Kind kind = languageKinds[indexOf(type.kind)];
    return {kind, kind == Kind::Enum ? FirstOwnEnum + type.enumeration : 0};
}

ValueType valueTypeOf(Type type) {
    return {static_cast<TypeKind>(std::ranges::find(languageKinds, type.kind) - languageKinds.begin()),
            type.kind == Kind::Enum ? type.enumeration - FirstOwnEnum : 0};
}

const Node& codeOf(const Module& module, std::uint32_t function) {
    static const Node nothing;
    return function == none ? nothing : module.functions[function].body;
}

Bounds limitsOf(Type type) {
    switch (type.kind) {
    case Kind::Bool: return {0, 1};
    case Kind::Long: return {-0x1p63, 0x1p63 - 1024};
    case Kind::Float: return {std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()};
    default: return {-0x1p31, 0x1p31 - 1};
    }
}

} // namespace stateyard::ir
