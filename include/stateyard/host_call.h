// One call from a machine to a function of the game, and the adapter that lets that be a plain lambda.
#pragma once

#include "stateyard/fault.h"

#include <functional>
#include <utility>
#include <vector>

namespace stateyard {

class Instance;

namespace vm {
class Step;
struct Function;
struct Tables;
union Slot;
} // namespace vm

class HostCall {
public:
    Instance& instance() const { return instance_; }
    std::size_t argumentCount() const;
    Value argument(std::size_t position) const;
    // Text is copied at once. With no result given, the machine gets false, zero or the first value.
    void giveResult(Value value);

private:
    friend class vm::Step;

    HostCall(Instance& instance, const vm::Tables& tables, const vm::Function& function, const vm::Slot* arguments,
             std::uint32_t* result)
        : instance_(instance), tables_(tables), function_(function), arguments_(arguments), result_(result) {}

    Instance& instance_;
    const vm::Tables& tables_;
    const vm::Function& function_;
    const vm::Slot* arguments_;
    std::uint32_t* result_;
    std::optional<Fault> fault_;
};

namespace vm {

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

} // namespace vm
} // namespace stateyard
