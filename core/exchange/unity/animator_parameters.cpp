#include "core/exchange/unity/animator_parameters.h"

#include "core/json/json.h"
#include "core/support/text.h"

#include <cmath>
#include <fmt/core.h>

namespace stateyard::exchange::unity {

AnimatorParameters::AnimatorParameters(const AssetObject& controller, MachineBuilder& builder) : builder_(builder) {
    std::set<std::string> events;
    for (const AssetValue& parameter : controller["m_AnimatorParameters"].items()) {
        const std::string name = parameter["m_Name"].text();
        const auto type = static_cast<Type>(std::clamp(parameter["m_Type"].number(), 0.0, 9.0));
        if (type == Type::Trigger) {
            byName_[name] = {type, eventNameFor(name)};
            if (events.insert(eventNameFor(name)).second)
                builder.machine().declarations.events.push_back({eventNameFor(name)});
            builder.remarkOnce(controller.line, "each trigger became an event; Unity keeps a trigger set until a "
                                                "transition uses it, but an event that nothing waits for is lost");
            continue;
        }
        Variable variable{.name = {},
                          .type = {type == Type::Float ? TypeKind::Float
                                   : type == Type::Int ? TypeKind::Int
                                                       : TypeKind::Bool},
                          .input = true};
        const double initial = parameter[type == Type::Float ? "m_DefaultFloat"
                                         : type == Type::Int ? "m_DefaultInt"
                                                             : "m_DefaultBool"]
                                   .number();
        if (initial != 0)
            variable.initial = variable.type.isNumber() ? Literal(initial) : Literal(true);
        byName_[name] = {type, builder.declare(name, std::move(variable), controller.line)};
    }
}

std::string AnimatorParameters::guardOf(const Parameter& parameter, const AssetValue& condition) const {
    // The key has this spelling in Unity.
    const double threshold = condition["m_EventTreshold"].number();
    const std::string number = json::jsonLiteral(parameter.type == Type::Int ? std::trunc(threshold) : threshold);
    switch (static_cast<int>(std::clamp(condition["m_ConditionMode"].number(), 0.0, 9.0))) {
    case 1: return parameter.name;
    case 2: return "!" + parameter.name;
    case 3: return parameter.name + " > " + number;
    case 4: return parameter.name + " < " + number;
    case 6: return parameter.name + " == " + number;
    case 7: return parameter.name + " != " + number;
    default: return fmt::format("{}: mode {}", parameter.name, condition["m_ConditionMode"].text());
    }
}

void AnimatorParameters::addConditions(const AssetObject& from, TransitionHandle transition, StateHandle layer) {
    const bool isOfChoice = builder_[builder_[transition].source].kind == StateKind::Choice;
    for (const AssetValue& condition : from["m_Conditions"].items()) {
        const std::string name = condition["m_ConditionEvent"].text();
        const auto found = byName_.find(name);
        if (found == byName_.end()) {
            builder_.addCode(transition, CodePart::Guard, "missing parameter: " + name, from.line);
        } else if (const Parameter& parameter = found->second; parameter.type != Type::Trigger) {
            builder_.addCode(transition, CodePart::Guard, guardOf(parameter, condition), from.line);
        } else {
            TriggerUse& use = uses_[{layer, parameter.name}];
            use.transitions.push_back(transition);
            if (builder_[transition].isEventless() && !isOfChoice) {
                builder_[transition].trigger = OnEvents{{parameter.name}};
                continue;
            }
            use.flag = builder_.declare(fmt::format("\n{} {}", indexOf(layer), name),
                                        {.name = name + " is set",
                                         .type = {TypeKind::Bool},
                                         .note = "A trigger that no transition has used yet."},
                                        from.line);
            builder_.addCode(transition, CodePart::Guard, use.flag, from.line);
        }
    }
}

// The layer hears the event only if none of its states has taken it.
void AnimatorParameters::addRememberedTriggers() {
    for (const auto& [key, use] : uses_) {
        if (use.flag.empty())
            continue;
        for (const TransitionHandle transition : use.transitions)
            builder_.addCode(transition, CodePart::Action, use.flag + " = false", 0);
        builder_.machine().addTransition(key.first,
                                         {.trigger = OnEvents{{key.second}}, .action = use.flag + " = true"});
    }
}

} // namespace stateyard::exchange::unity
