// The parameters of an Animator controller, and the conditions on them.
#pragma once

#include "core/exchange/common/machine_builder.h"
#include "core/exchange/unity/asset_file.h"

namespace stateyard::exchange::unity {

// A trigger becomes an event, and any other parameter an input.
class AnimatorParameters {
public:
    AnimatorParameters(const AssetObject& controller, MachineBuilder& builder);

    // The transition has its source, and perhaps a timer. One trigger becomes its event, if it can have one.
    void addConditions(const AssetObject& from, TransitionHandle transition, StateHandle layer);
    // After all conditions. Where a trigger could not be the event, a variable remembers that it was set.
    void addRememberedTriggers();

private:
    enum class Type : std::uint8_t { Float = 1, Int = 3, Bool = 4, Trigger = 9 };
    struct Parameter {
        Type type = Type::Bool;
        std::string name; // of its variable or its event
    };
    struct TriggerUse {
        std::string flag;
        std::vector<TransitionHandle> transitions;
    };

    std::string guardOf(const Parameter& parameter, const AssetValue& condition) const;

    MachineBuilder& builder_;
    std::map<std::string, Parameter> byName_;
    std::map<std::pair<StateHandle, std::string>, TriggerUse> uses_; // by layer and event
};

} // namespace stateyard::exchange::unity
