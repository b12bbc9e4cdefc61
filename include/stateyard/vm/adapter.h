// Lets a bound function be a plain lambda. It is here for Host's templates, and is no interface.
#pragma once

#include "stateyard/host_call.h"

#include <functional>
#include <utility>
#include <vector>

namespace stateyard::vm {

// The C++ types that a bound function may take and return, as the machine's types.
template <typename T>
constexpr TypeKind kindOf() {
    if constexpr (std::is_same_v<T, bool>) {
        return TypeKind::Bool;
    } else if constexpr (std::is_enum_v<T>) {
        return TypeKind::Enum;
    } else if constexpr (std::is_same_v<T, std::int32_t>) {
        return TypeKind::Int;
    } else if constexpr (std::is_floating_point_v<T>) {
        return TypeKind::Float;
    } else {
        static_assert(std::is_convertible_v<T, std::string_view>, "use bool, int, float, double, a string or an enum");
        return TypeKind::String;
    }
}

template <typename T>
T fromValue(Value value) {
    if constexpr (kindOf<T>() == TypeKind::String)
        return T(value.asText());
    else if constexpr (kindOf<T>() == TypeKind::Float)
        return static_cast<T>(value.asFloat());
    else
        return static_cast<T>(value.asInt());
}

struct Signature {
    std::vector<TypeKind> parameters;
    std::optional<TypeKind> result;
};

template <bool TakesInstance, typename Result, typename... Parameters>
struct AdapterOf {
    static Signature signature() {
        Signature signature{{kindOf<std::decay_t<Parameters>>()...}, std::nullopt};
        if constexpr (!std::is_void_v<Result>)
            signature.result = kindOf<std::decay_t<Result>>();
        return signature;
    }

    template <typename Callable>
    static void call(Callable& callable, HostCall& call) {
        if constexpr (std::is_void_v<Result>)
            invoke(callable, call, std::index_sequence_for<Parameters...>());
        else
            call.giveResult(invoke(callable, call, std::index_sequence_for<Parameters...>()));
    }

    template <typename Callable, std::size_t... Position>
    static Result invoke(Callable& callable, [[maybe_unused]] HostCall& call, std::index_sequence<Position...>) {
        if constexpr (TakesInstance)
            return callable(call.instance(), fromValue<std::decay_t<Parameters>>(call.argument(Position))...);
        else
            return callable(fromValue<std::decay_t<Parameters>>(call.argument(Position))...);
    }
};

template <typename Function>
struct Adapter;

template <typename Result, typename... Parameters>
struct Adapter<std::function<Result(Parameters...)>> : AdapterOf<false, Result, Parameters...> {};

template <typename Result, typename... Parameters>
struct Adapter<std::function<Result(Instance&, Parameters...)>> : AdapterOf<true, Result, Parameters...> {};

} // namespace stateyard::vm
