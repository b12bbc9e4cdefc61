// What the parts of the lowering share: the module so far, and the storage that an instance has.
#pragma once

#include "core/ir/builder.h"
#include "core/lower/lower.h"

#include <map>
#include <unordered_map>

namespace stateyard::lower {

using ir::Builder;
using ir::Hook;
using ir::Name;
using ir::Node;
using ir::none;
using ir::Service;

inline Node stateValue(std::uint32_t state) {
    return ir::constant(ir::stateType, state);
}

inline Node eventValue(std::uint32_t event) {
    return ir::constant(ir::eventType, event);
}

inline Node transitionValue(std::uint32_t transition) {
    return ir::constant(ir::transitionType, transition == none ? -1.0 : transition);
}

inline Node intValue(std::uint32_t number) {
    return ir::constant(ir::intType, number);
}

class Context {
public:
    Context(const vm::Tables& chart, Target target, SourceOptions sourceOptions = {})
        : tables(chart), isForSource(target == Target::Source), isForTools(target == Target::Tools),
          options(sourceOptions) {}

    // The function of that name. `write` gets its Builder, the first time only.
    template <typename Write>
    std::uint32_t function(Name name, ir::Type result, Write write) {
        std::vector<std::uint32_t>& byPart = functions_[name.verb];
        if (byPart.size() <= name.part)
            byPart.resize(name.part + 1, none);
        if (byPart[name.part] == none) {
            Builder builder(module, name, result);
            write(builder);
            byPart[name.part] = builder.finish();
        }
        return byPart[name.part];
    }

    template <typename Write, typename... Arguments>
    Node call(Name name, ir::Type result, Write write, Arguments&&... arguments) {
        const std::uint32_t called = function(name, result, write);
        return ir::call(module, called, std::forward<Arguments>(arguments)...);
    }

    // Nothing, if there is no such code.
    Node run(std::uint32_t code) const { return code == none ? Node() : ir::call(module, code); }

    // Nothing for a target without hooks.
    Node notify(Hook hook, std::uint32_t subject = 0) const;
    Node notify(Hook hook, const Node& subject) const;

    Node text(const std::string& value);
    Node callSlot(std::string_view name, ir::Type type, std::uint32_t length = 0) {
        return ir::callSlot(module, name, type, length);
    }
    Node isOver() { return callSlot("isOver", ir::boolType); } // the machine has finished, or met an endless loop
    static Node status() { return ir::load(ir::Storage::Status, ir::intType); }
    // See Layout::settled.
    Node settled() const {
        return at(ir::load(ir::Storage::History, ir::stateType),
                  intValue(tables.layout.settled - tables.firstHistoryWord()));
    }
    Node unsettle() const { return isForTools || tables.layout.settled == none ? Node() : set(settled(), 0); }
    Node lengthOf(std::uint32_t list) const {
        Node length = ir::load(ir::Storage::Length, ir::intType, list);
        length.number = tables.variables[list].capacity;
        return length;
    }
    static Node activeIn(Node lane) { return at(ir::load(ir::Storage::Active, ir::stateType), std::move(lane)); }

    // The first lane of a state, and the one after its last.
    Node laneOf(std::uint32_t state) { return isForSource ? namedLaneOf(state) : intValue(tables.states[state].lane); }
    Node laneAfter(std::uint32_t state) { return laneOf(state) + tables.states[state].lanes; }
    Node laneNumbered(std::uint32_t lane);
    // Where a history state's record begins.
    Node slotOf(std::uint32_t history);
    Node deepestIn(std::uint32_t state) { return activeIn(laneOf(state)); }

    // A Switch for each lane, which runs what `forLeaf` gives for the leaf that is active in it.
    template <typename ForLeaf>
    std::vector<Node> byLeafOfEachLane(ForLeaf forLeaf) {
        std::vector<Node> all;
        all.reserve(tables.states[0].lanes);
        for (std::uint32_t state = 1; state < tables.states.size(); ++state) {
            const vm::State& row = tables.states[state];
            if (!row.isLeaf())
                continue;
            if (row.lane == all.size())
                all.push_back(switchOn(deepestIn(state)));
            addCase(all[row.lane], state, state, forLeaf(state));
        }
        return all;
    }

    std::span<const std::uint32_t> list(vm::Range range) const { return range.of(tables.lists); }

    const vm::Tables& tables;
    const bool isForSource;
    const bool isForTools;
    const SourceOptions options;
    ir::Module module;

private:
    Node namedLaneOf(std::uint32_t state);
    Node named(Name name, std::uint32_t number);

    std::unordered_map<std::string_view, std::vector<std::uint32_t>> functions_;
    std::map<std::pair<std::string_view, std::uint32_t>, std::uint32_t> constants_;
    std::unordered_map<std::string, std::uint32_t> texts_;
};

} // namespace stateyard::lower
