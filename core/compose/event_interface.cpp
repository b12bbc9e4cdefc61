#include "core/compose/event_interface.h"

#include "core/language/token_roles.h"
#include "core/model/event_names.h"
#include "core/model/state_names.h"

namespace stateyard::compose {
namespace {

class InterfaceFinder {
public:
    InterfaceFinder(const Machine& machine, EventInterfaces& others) : machine_(machine), others_(others) {}

    EventInterface find() {
        for (const Event& event : machine_.declarations.events) {
            note(found_.declared, event.name);
            if (event.internal)
                found_.hidden.insert(event.name);
        }
        const NameSet declaredHere = found_.declared;
        readTransitions();
        readCode();
        for (const StateHandle state : machine_.subtree()) {
            if (const Machine* used = machine_.usedBy(state))
                addUse(machine_[state], others_.of(*used));
        }
        std::erase_if(found_.automatic, [&](const std::string& name) { return declaredHere.contains(name); });
        std::erase_if(sent_, [this](const std::string& name) { return found_.declared.contains(name); });
        found_.hidden.insert(sent_.begin(), sent_.end());

        listPorts();
        return std::move(found_);
    }

private:
    void note(NameSet& set, const std::string& name) {
        if (set.insert(name).second && mentioned_.insert(name).second)
            inOrder_.push_back(name);
    }

    void readTransitions() {
        for (const TransitionHandle handle : machine_.allTransitions()) {
            for (const EventPattern& pattern : machine_[handle].patterns()) {
                const auto* name = std::get_if<std::string>(&pattern);
                found_.hearsAll = found_.hearsAll || (name != nullptr && *name == "*");
                if (name != nullptr && isEventName(familyOf(*name)))
                    note(found_.heard, std::string(familyOf(*name)));
            }
            if (machine_[handle].isWire())
                found_.automatic.insert(*machine_[handle].wireTo);
        }
    }

    void readCode() {
        const bool canEmit = hasBuiltInEmit(machine_);
        for (const Place& place : allCode(machine_)) {
            const std::vector<language::Token> tokens = language::tokenize(codeAt(machine_, place));
            for (std::size_t position = 0; position < tokens.size(); ++position) {
                if (tokens[position].kind != language::TokenKind::String)
                    continue;
                const std::string_view call = callBefore(tokens, position);
                if (call == "raise" || call == "send")
                    sent_.insert(tokens[position].text);
                else if (call == "emit" && canEmit)
                    note(found_.emitted, tokens[position].text);
            }
        }
    }

    void addUse(const State& state, const EventInterface& inner) {
        const std::string prefix = state.isObject() ? state.name + "." : "";
        // The holder waits for an event that the object does not listen for, so only an emit can bring it.
        for (const std::string& name : state.isObject() && !inner.hearsAll ? inner.declared : NameSet()) {
            const auto coversIt = [&](const std::string& family) { return isInFamily(name, family); };
            if (found_.heard.contains(prefix + name) && std::ranges::none_of(inner.heard, coversIt))
                found_.automatic.insert(prefix + name);
        }
        for (const std::string& name : inner.inputs)
            note(inner.heard.contains(name) ? found_.heard : found_.declared, prefix + name);
        for (const std::string& name : inner.declared) {
            if (!inner.hidden.contains(name))
                found_.declared.insert(prefix + name);
        }
        for (const std::string& name : inner.automatic) {
            if (!inner.hidden.contains(name))
                found_.automatic.insert(prefix + name);
        }
        found_.hearsAll = found_.hearsAll || (inner.hearsAll && !state.isObject());
        for (const std::string& name : inner.outputs)
            note(state.isObject() ? found_.automatic : found_.emitted, prefix + name);
    }

    void listPorts() {
        for (const std::string& name : inOrder_) {
            const bool isEmitted = found_.emitted.contains(name);
            if (isEmitted)
                found_.outputs.push_back(name);
            if (!found_.hidden.contains(name) && !found_.automatic.contains(name) &&
                !isInFamily(name, familyOf(doneEventPrefix)) && (!isEmitted || found_.heard.contains(name)))
                found_.inputs.push_back(name);
        }
    }

    const Machine& machine_;
    EventInterfaces& others_;
    EventInterface found_;
    NameSet sent_;
    NameSet mentioned_;
    std::vector<std::string> inOrder_;
};

} // namespace

const EventInterface& EventInterfaces::of(const Machine& machine) {
    const auto known = known_.find(&machine);
    return known != known_.end() ? known->second : known_[&machine] = InterfaceFinder(machine, *this).find();
}

bool hasBuiltInEmit(const Machine& machine) {
    return std::ranges::count(machine.declarations.functions, "emit", &Function::name) == 0;
}

} // namespace stateyard::compose
