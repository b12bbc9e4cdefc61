#include "core/check/review.h"

#include "core/check/state_graph.h"
#include "core/edit/symbols.h"
#include "core/model/event_names.h"
#include "core/model/state_names.h"
#include "core/simulate/outlook.h"
#include "core/support/text.h"
#include "runtime/vm/insides.h"
#include "stateyard/program.h"

#include <fmt/core.h>

namespace stateyard {
namespace {

bool covers(const EventPattern& earlier, const EventPattern& later) {
    const auto* wide = std::get_if<std::string>(&earlier);
    const auto* narrow = std::get_if<std::string>(&later);
    if (wide == nullptr || narrow == nullptr)
        return earlier == later || earlier == EventPattern("*");
    return hearsAllOf(*wide, *narrow);
}

bool takesAllOf(const Trigger& earlier, const Trigger& later) {
    const auto* wide = std::get_if<OnEvents>(&earlier);
    const auto* narrow = std::get_if<OnEvents>(&later);
    if (wide == nullptr || narrow == nullptr)
        return std::holds_alternative<Eventless>(earlier) && std::holds_alternative<Eventless>(later);
    return std::ranges::all_of(narrow->patterns, [&](const EventPattern& one) {
        return std::ranges::any_of(wide->patterns, [&](const EventPattern& other) { return covers(other, one); });
    });
}

class Review {
public:
    Review(const Machine& machine, const Compilation& compilation)
        : machine_(machine), compilation_(compilation), sources_(compilation.sources),
          tables_(vm::tablesOf(*compilation.program)) {}

    std::vector<Problem> run() {
        reviewGraph();
        for (const StateHandle state : sources_.states)
            reviewTransitions(state);
        reviewEvents();
        reviewDeclarations();
        return std::move(warnings_);
    }

private:
    void warn(Concern concern, const Place& place, std::string message) {
        warnings_.push_back({Severity::Warning, place, std::move(message), concern});
    }

    std::string listed(const std::vector<StateId>& states) const {
        constexpr std::size_t mostNamed = 4;
        std::string text;
        for (std::size_t position = 0; position < std::min(states.size(), mostNamed); ++position)
            text += (position == 0                   ? ""
                     : position + 1 == states.size() ? " and "
                                                     : ", ") +
                    quote(machine_[sources_[states[position]]].name);
        return states.size() > mostNamed ? fmt::format("{} and {} more", text, states.size() - mostNamed) : text;
    }

    void reviewGraph() {
        const StateGraph graph(tables_);
        for (const StateId state : graph.withNoWayIn())
            warn(Concern::NoWayIn, {sources_[state]}, "no way leads here from the start");
        for (const std::vector<StateId>& group : graph.withNoWayOut())
            warn(Concern::NoWayOut, {sources_[group.front()]},
                 group.size() == 1 ? "no way leads out of this state, and it does not finish the machine"
                                   : "no way leads out of " + listed(group));
        for (const EventlessCycle& cycle : eventlessCycles(machine_, tables_, sources_)) {
            const std::string guard(trimmed(machine_[sources_[cycle.transition]].guard));
            warn(Concern::EventlessCycle, {sources_[cycle.transition]},
                 "with no trigger to wait for, this can go round " + listed(cycle.states) + " for ever" +
                     (guard.empty() ? "" : " once its guard holds"));
        }
    }

    void reviewTransitions(StateHandle handle) {
        const State& state = machine_[handle];
        const auto isFallback = [this](TransitionHandle one) { return machine_[one].isUnconditional(); };
        if (state.kind == StateKind::Choice && std::ranges::none_of(state.transitions, isFallback))
            warn(Concern::NoFallback, {handle},
                 "this choice has no branch without a guard, so the machine waits here when none holds");
        for (const TransitionHandle transition : state.transitions) {
            if (const auto shadow = shadowOf(machine_, transition))
                warn(Concern::Shadowed, {transition},
                     fmt::format("this is never taken: transition {} is tried first and has {} guard",
                                 std::ranges::find(state.transitions, *shadow) - state.transitions.begin() + 1,
                                 trimmed(machine_[*shadow].guard).empty() ? "no" : "the same"));
        }
    }

    void reviewEvents() {
        for (const auto& [place, name, meant] : unheardEvents(compilation_))
            warn(Concern::UnheardEvent, place,
                 "no transition listens for " + quote(name) + (meant ? "; did you mean " + quote(*meant) + "?" : ""));
        for (const EventId event : sendableEvents(*compilation_.program))
            used_.insert({Section::Events, tables_.events[indexOf(event)].name});
    }

    void noteTypes(const std::vector<Field>& fields) {
        for (const Field& field : fields)
            used_.insert({Section::Enums, field.type.enumeration});
    }

    void reviewDeclarations() {
        // There is no telling what foreign code uses.
        if (compilation_.hasForeignCode)
            return;
        const Declarations& declarations = machine_.declarations;
        used_.merge(symbolsUsed(machine_));
        for (const Variable& variable : declarations.variables)
            used_.insert({Section::Enums, variable.type.enumeration});
        for (const Event& event : declarations.events)
            noteTypes(event.fields);
        for (const Function& function : declarations.functions) {
            noteTypes(function.parameters);
            used_.insert({Section::Enums, function.returns.value_or(TypeName()).enumeration});
        }
        for (const Section section : {Section::Enums, Section::Variables, Section::Events, Section::Functions}) {
            const std::vector<std::string> names = declaredNames(declarations, section);
            for (std::size_t position = 0; position < names.size(); ++position) {
                if (!used_.contains({section, names[position]}))
                    warn(Concern::Unused, {DeclarationRef{section, position}},
                         "nothing uses " + quote(names[position]));
            }
        }
    }

    const Machine& machine_;
    const Compilation& compilation_;
    const SourceMap& sources_;
    const vm::Tables& tables_;
    std::set<Symbol> used_;
    std::vector<Problem> warnings_;
};

} // namespace

std::vector<Problem> lessRepeats(std::vector<Problem> warnings, const std::vector<Problem>& findings) {
    static const std::map<Concern, Concern> saysBetter{{Concern::UnreachableState, Concern::NoWayIn},
                                                       {Concern::DeadEnd, Concern::NoWayOut},
                                                       {Concern::EndlessLoop, Concern::EventlessCycle}};
    std::set<std::pair<Element, std::optional<Concern>>> said;
    for (const Problem& finding : findings) {
        if (saysBetter.contains(*finding.concern))
            said.emplace(finding.place.element, saysBetter.at(*finding.concern));
    }
    std::erase_if(warnings, [&](const Problem& warning) {
        return said.contains({warning.place.element, warning.concern});
    });
    return warnings;
}

std::vector<UnheardEvent> unheardEvents(const Compilation& compilation) {
    const Program& program = *compilation.program;
    const std::vector<EventId> heard = sendableEvents(program);
    Names names;
    for (const EventId event : heard)
        names.emplace_back(program.name(event));
    std::vector<UnheardEvent> unheard;
    for (const auto& [place, event] : compilation.ownEvents) {
        if (!std::ranges::binary_search(heard, event))
            unheard.push_back({place, program.name(event), closestTo(program.name(event), names)});
    }
    return unheard;
}

std::optional<TransitionHandle> shadowOf(const Machine& machine, TransitionHandle transition) {
    const Transition& later = machine[transition];
    for (const TransitionHandle handle : machine[later.source].transitions) {
        if (handle == transition)
            break;
        const std::string_view guard = trimmed(machine[handle].guard);
        if ((guard.empty() || guard == trimmed(later.guard)) && takesAllOf(machine[handle].trigger, later.trigger) &&
            isSteady(guard))
            return handle;
    }
    return std::nullopt;
}

std::vector<Problem> review(const Machine& machine, const Compilation& compilation) {
    return compilation.program ? Review(machine, compilation).run() : std::vector<Problem>();
}

} // namespace stateyard
