// The machine that code is generated for: its tables, its checked code, and what its parts are called there.
#pragma once

#include "core/compile/build.h"
#include "core/generate/dialect.h"

#include <map>

namespace stateyard::codegen {

// Variables, states, events and transitions are in PascalCase, to follow a verb: getHp, enterIdle, sendHit.
struct Naming {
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
    std::map<std::string, std::string> cancelTags; // by id
};

class Subject {
public:
    // `build` has been through `generate`, which moved its tables into the program.
    Subject(const Build& build, const vm::Tables& compiled);

    const State& stateAt(std::uint32_t state) const { return build_.stateAt(state); }
    const Transition& transitionAt(std::uint32_t transition) const { return build_.transitionAt(transition); }
    // Null where there is none. The owner is a state or a transition, as the part implies.
    const ParsedCode* code(CodePart part, std::uint32_t owner) const;
    std::span<const vm::Range> eventsHeardBy(std::uint32_t transition) const { return build_.eventsHeard[transition]; }
    // "on hit" or "after 3s"; empty without a trigger.
    std::string triggerOf(std::uint32_t transition) const;
    std::span<const std::uint32_t> list(vm::Range range) const { return range.of(tables.lists); }
    // Without history states.
    std::vector<std::uint32_t> childrenOf(std::uint32_t state) const;
    bool hasChildren(std::uint32_t state) const;
    bool hasRegions() const { return tables.states[0].lanes > 1; }
    bool uses(ExprKind kind) const { return kindsUsed_.contains(kind); }
    bool carries(std::uint32_t event, std::uint32_t key) const;

    // As code says them.
    std::string state(std::uint32_t id) const { return "State::" + names.states[id]; }
    std::string event(std::uint32_t id) const { return "Event::" + names.events[id]; }
    std::string transition(std::uint32_t id) const { return "TransitionId::" + names.transitions[id]; }
    std::string timer(std::uint32_t transition) const { return "TimerId::" + names.transitions[transition]; }
    std::string lane(std::uint32_t state) const;
    std::string slot(std::uint32_t history) const { return "slotOf" + names.states[history]; }
    std::string currentEvent() const { return tables.layout.lastEvent == vm::none ? "call_->current" : "lastEvent_"; }
    std::string type(ValueType type) const;
    // The same, but a string is kept as Text.
    std::string storedType(ValueType type) const;
    std::string literal(ValueType type, double number) const;

    const Machine& machine;
    const vm::Tables& tables;
    Naming names;
    std::vector<std::uint32_t> timers; // transitions
    // The program's order, but `done.state` events follow their states, which keeps it from shifting with each edit.
    std::vector<std::uint32_t> eventOrder;
    std::vector<const vm::Cell*> fields; // by key

private:
    void readCode();
    void orderEvents();

    const Build& build_;
    std::map<std::pair<CodePart, std::uint32_t>, const ParsedCode*> code_;
    std::set<ExprKind> kindsUsed_;
};

// Fills in subject.names, whose cancelTags have their keys already.
void giveNames(Subject& subject);

} // namespace stateyard::codegen
