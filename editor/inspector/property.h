// How a field of the inspector reads one value of the machine and writes it back.
#pragma once

#include "core/edit/edit.h"

#include <string>

namespace stateyard::inspector {

template <typename T>
struct Property {
    std::function<T(const Machine&)> get;
    std::function<void(edit::Draft&, const T&)> set;
    // The reason to refuse a value, if there is one.
    std::function<std::optional<std::string>(const T&)> check{};

    template <typename Member>
    Property<Member> member(Member T::*pointer) const {
        return as<Member>([pointer](const T& whole) { return whole.*pointer; },
                          [pointer](T& whole, const Member& part) { whole.*pointer = part; });
    }

    // The same value seen as another type.
    template <typename View, typename Read, typename Write>
    Property<View> as(const Read& read, const Write& write) const {
        const auto setWhole = [whole = *this, write](edit::Draft& draft, const View& view) {
            T changed = whole.get(draft.machine());
            write(changed, view);
            whole.set(draft, changed);
        };
        return {[whole = get, read](const Machine& machine) -> View { return read(whole(machine)); }, setWhole};
    }
};

// A plain value has no members to point to.
template <typename T>
    requires(!std::is_class_v<T>)
struct Property<T> {
    std::function<T(const Machine&)> get;
    std::function<void(edit::Draft&, const T&)> set;
};

inline Property<State> propertyOf(StateHandle state) {
    return {[state](const Machine& machine) { return machine[state]; },
            [state](edit::Draft& draft, const State& value) { draft.state(state) = value; }};
}

inline Property<Transition> propertyOf(TransitionHandle transition) {
    return {[transition](const Machine& machine) { return machine[transition]; },
            [transition](edit::Draft& draft, const Transition& value) { draft.transition(transition) = value; }};
}

inline Property<Declarations> declarationsProperty() {
    return {[](const Machine& machine) { return machine.declarations; },
            [](edit::Draft& draft, const Declarations& value) { draft.declarations() = value; }};
}

template <typename T>
Property<T> itemOf(const Property<std::vector<T>>& list, std::size_t position) {
    return list.template as<T>([position](const std::vector<T>& all) { return all[position]; },
                               [position](std::vector<T>& all, const T& item) { all[position] = item; });
}

} // namespace stateyard::inspector
