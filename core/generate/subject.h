// The machine that code is generated for: its tables, its checked code, and what its parts are called there.
#pragma once

#include "core/compile/build.h"
#include "core/generate/identifiers.h"

#include <map>

namespace stateyard::codegen {

// Variables, states, events and transitions are in PascalCase, to follow a verb: getHp, enterIdle, sendHit.
struct Naming {
    // The member that does something to a part, which is the same whenever it is asked for.
    const std::string& member(std::string_view verb, const std::string& part);
    // For a name that the game sees. `kind` and `own` are as in "the event 'hit'".
    std::string claim(Scope& scope, const std::string& wanted, std::string_view kind, std::string_view own);

    std::string machine;
    std::vector<std::string> states;
    std::vector<std::string> events;
    std::vector<std::string> transitions;
    std::vector<std::string> variables;
    std::vector<std::string> variableFields;
    std::vector<std::string> eventFields; // by key
    std::vector<std::string> functions;
    std::vector<std::vector<std::string>> parameters;
    std::vector<std::string> enums;
    std::vector<std::vector<std::string>> enumValues;
    std::map<std::string, std::string> cancelIds; // by their text
    Scope inClass;                                // capitalised, as C# has its methods
    std::map<std::pair<std::string, std::string>, std::string> members;
    // Which of two names gets the number can change with an edit, and the game would still compile. So it is told.
    std::vector<std::string> numbered;
};

class Subject {
public:
    // `build` has been through `assemble`, which moved its tables into the program.
    Subject(const Build& build, const Program& compiled);

    const State& stateAt(std::uint32_t state) const { return build_.stateAt(state); }
    const Transition& transitionAt(std::uint32_t transition) const { return build_.transitionAt(transition); }
    // Null where there is none. The owner is a state or a transition, as the part implies.
    const ParsedCode* code(CodePart part, std::uint32_t owner) const;
    std::span<const vm::Range> eventsHeardBy(std::uint32_t transition) const {
        return build_.eventsMatched[transition];
    }
    // Whether only events with this field can make the code run.
    bool isSureOfField(const ParsedCode& code, std::uint32_t key) const;
    // "on hit" or "after 3s"; empty without a trigger.
    std::string triggerOf(std::uint32_t transition) const;
    std::span<const std::uint32_t> list(vm::Range range) const { return range.of(tables.lists); }
    // Without history states.
    std::vector<std::uint32_t> childrenOf(std::uint32_t state) const;
    bool hasChildren(std::uint32_t state) const { return tables.states[state].end > state + 1; }
    bool has(std::string_view feature) const { return features.contains(feature); }
    bool carries(std::uint32_t event, std::uint32_t key) const;

    // As code says them.
    std::string state(std::uint32_t id) const { return "State::" + names.states[id]; }
    std::string event(std::uint32_t id) const { return "Event::" + names.events[id]; }
    std::string transition(std::uint32_t id) const { return "TransitionId::" + names.transitions[id]; }
    std::string timer(std::uint32_t transition) const { return "TimerId::" + names.transitions[transition]; }
    const std::string& ofState(std::string_view verb, std::uint32_t id) { return names.member(verb, names.states[id]); }
    const std::string& ofTransition(std::string_view verb, std::uint32_t id) {
        return names.member(verb, names.transitions[id]);
    }
    std::string lane(std::uint32_t state);
    std::string currentEvent() const { return has("lastEvent") ? "lastEvent_" : "call_->current"; }
    std::string type(ValueType type) const;
    // The same, but a string is kept as KeptText.
    std::string storedType(ValueType type) const;
    std::string literal(ValueType type, double number) const;
    // A string literal that says where something is, for a fault.
    std::string place(Place place, Span span = {}) const;
    std::string placeOfEntry(std::uint32_t state) const {
        return place({build_.sources.states[state], CodePart::Entry});
    }

    const Machine& machine;
    const Program& program;
    const vm::Tables& tables;
    Naming names;
    Words features;                    // what the library's `#if` lines ask about
    std::vector<std::uint32_t> timers; // transitions
    // The program's order, but `done.state` events follow their states, which keeps it from shifting with each edit.
    std::vector<std::uint32_t> eventOrder;
    std::vector<const vm::Cell*> fields; // by key

private:
    void readCode();
    void orderEvents();
    void findFeatures();

    const Build& build_;
    std::map<std::pair<CodePart, std::uint32_t>, const ParsedCode*> code_;
    std::set<ExprKind> kindsUsed_;
};

// Fills in subject.names, whose cancelIds have their keys already.
void giveNames(Subject& subject);

} // namespace stateyard::codegen
