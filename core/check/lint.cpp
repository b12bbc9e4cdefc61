#include "core/check/lint.h"

#include "core/check/goals.h"
#include "core/check/reentry_loops.h"
#include "core/check/state_graph.h"
#include "core/edit/symbols.h"
#include "core/model/event_names.h"
#include "core/model/state_names.h"
#include "core/model/transition_groups.h"
#include "core/simulate/pending_triggers.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"
#include "stateyard/program.h"

#include <fmt/core.h>

namespace stateyard::check {
namespace {

bool covers(const EventPattern& earlier, const EventPattern& later) {
    const auto* wide = std::get_if<std::string>(&earlier);
    const auto* narrow = std::get_if<std::string>(&later);
    if (wide == nullptr || narrow == nullptr)
        return earlier == later || earlier == EventPattern("*");
    return matchesAllOf(*wide, *narrow);
}

bool takesAllOf(const Trigger& earlier, const Trigger& later) {
    if (const auto* done = std::get_if<Done>(&earlier))
        return std::holds_alternative<Done>(later) && (done->outcome.empty() || earlier == later);
    const auto* wide = std::get_if<OnEvents>(&earlier);
    const auto* narrow = std::get_if<OnEvents>(&later);
    if (wide == nullptr || narrow == nullptr)
        return std::holds_alternative<Eventless>(earlier) && std::holds_alternative<Eventless>(later);
    return std::ranges::all_of(narrow->patterns, [&](const EventPattern& one) {
        return std::ranges::any_of(wide->patterns, [&](const EventPattern& other) { return covers(other, one); });
    });
}

class Linter {
public:
    Linter(const Machine& machine, const compile::Compilation& compilation)
        : source_(machine), machine_(compilation.sources.whole(machine)), compilation_(compilation),
          sources_(compilation.sources), tables_(vm::tablesOf(*compilation.program)) {}

    std::vector<Problem> run() {
        lintGraph();
        for (const StateHandle state : sources_.states)
            lintTransitions(state);
        lintEvents();
        lintDeclarations();
        return std::move(warnings_);
    }

private:
    void warn(LintRule rule, const Place& place, std::string message) {
        if (!sources_.isPasted(place.element) && place.span.offset < compose::pastedOffset)
            warnings_.push_back({Severity::Warning, sources_.inSource(place), std::move(message), rule});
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

    void lintGraph() {
        const StateGraph graph(tables_);
        for (const StateId state : graph.withNoWayIn())
            warn(LintRule::NoWayIn, {sources_[state]}, "this state cannot be reached from the start");
        for (const std::vector<StateId>& group : graph.withNoWayOut()) {
            if (std::ranges::none_of(group, [this](StateId leaf) { return isInEnding(machine_, sources_[leaf]); }))
                warn(LintRule::NoWayOut, {sources_[group.front()]},
                     group.size() == 1 ? "no transition leaves this state, and it does not finish the machine"
                                       : "no transition leaves the group " + listed(group));
        }
        std::set<TransitionHandle> reentering;
        for (const TransitionHandle transition : sources_.transitions) {
            if (!reentersForEver(machine_, transition))
                continue;
            reentering.insert(transition);
            const std::string target = quote(machine_[resolvedStates(machine_[transition].targets).front()].name);
            warn(LintRule::EventlessCycle, {transition},
                 fmt::format("this transition also applies in {0}, so {1}it enters {0} again and again, for ever",
                             target, trimmed(machine_[transition].guard).empty() ? "" : "once its guard is true "));
        }
        for (const EventlessCycle& cycle : eventlessCycles(machine_, tables_, sources_)) {
            const std::string guard(trimmed(machine_[sources_[cycle.transition]].guard));
            if (!reentering.contains(sources_[cycle.transition]))
                warn(LintRule::EventlessCycle, {sources_[cycle.transition]},
                     "this transition has no trigger, so it can loop through " + listed(cycle.states) + " for ever" +
                         (guard.empty() ? "" : " once its guard is true"));
        }
    }

    void lintTransitions(StateHandle handle) {
        const State& state = machine_[handle];
        const auto isFallback = [this](TransitionHandle one) { return machine_[one].isUnconditional(); };
        if (state.kind == StateKind::Choice && std::ranges::none_of(state.transitions, isFallback))
            warn(LintRule::NoFallback, {handle},
                 "this choice has no branch without a guard, so the machine waits here when every guard is false");
        for (const auto& [transition, shadow] : shadowedTransitions(machine_, handle)) {
            if (machine_[shadow].isWeighted() && !machine_[transition].isWeighted())
                warn(LintRule::Shadowed, {transition},
                     "this is never taken: it has no weight, and the draw is among the transitions that have one; give "
                     "it a weight too");
            else if (sources_.isPasted(shadow))
                warn(LintRule::Shadowed, {transition},
                     "this is never taken: the used machine has a transition for this in any state, and that is tried "
                     "first");
            else
                warn(LintRule::Shadowed, {transition},
                     fmt::format("this is never taken: transition {} is tried first and has {} guard",
                                 std::ranges::find(state.transitions, shadow) - state.transitions.begin() + 1,
                                 trimmed(machine_[shadow].guard).empty() ? "no" : "the same"));
        }
    }

    void lintEvents() {
        for (const auto& [place, name, meant] : unhandledEvents(compilation_))
            warn(LintRule::UnhandledEvent, place,
                 "no transition listens for " + quote(name) + (meant ? "; did you mean " + quote(*meant) + "?" : ""));
        for (const EventId event : simulate::sendableEvents(*compilation_.program))
            used_.insert({Section::Events, tables_.events[indexOf(event)].name});
    }

    void noteTypes(const std::vector<Field>& fields) {
        for (const Field& field : fields)
            used_.insert({Section::Enums, field.type.enumeration});
    }

    void lintDeclarations() {
        // Foreign code may use anything.
        if (compilation_.hasForeignCode)
            return;
        const Declarations& declarations = source_.declarations;
        used_.merge(edit::symbolsUsed(source_));
        for (const UsedFile* file : source_.allUsedFiles()) {
            for (const Section section : {Section::Enums, Section::Functions}) {
                for (std::string& name : edit::declaredNames(file->machine->declarations, section))
                    used_.insert({section, std::move(name)});
            }
        }
        for (const Variable& variable : declarations.variables)
            used_.insert({{Section::Enums, variable.type.enumeration}, {Section::Enums, variable.type.keyEnum}});
        for (const Event& event : declarations.events)
            noteTypes(event.fields);
        for (const Function& function : declarations.functions) {
            noteTypes(function.parameters);
            used_.insert({Section::Enums, function.returns.value_or(TypeName()).enumeration});
        }
        for (const Section section : {Section::Enums, Section::Variables, Section::Events, Section::Functions}) {
            const std::vector<std::string> names = edit::declaredNames(declarations, section);
            for (std::size_t position = 0; position < names.size(); ++position) {
                if (!used_.contains({section, names[position]}))
                    warn(LintRule::Unused, {DeclarationRef{section, position}},
                         "nothing uses " + quote(names[position]));
            }
        }
    }

    const Machine& source_;
    const Machine& machine_; // with its uses pasted in
    const compile::Compilation& compilation_;
    const compile::SourceMap& sources_;
    const vm::Tables& tables_;
    std::set<edit::Symbol> used_;
    std::vector<Problem> warnings_;
};

} // namespace

std::vector<Problem> withoutDuplicates(std::vector<Problem> warnings, const std::vector<Problem>& findings) {
    static const std::map<LintRule, LintRule> supersedes{{LintRule::UnreachableState, LintRule::NoWayIn},
                                                         {LintRule::DeadEnd, LintRule::NoWayOut},
                                                         {LintRule::EndlessLoop, LintRule::EventlessCycle}};
    std::set<std::pair<Element, std::optional<LintRule>>> said;
    for (const Problem& finding : findings) {
        if (supersedes.contains(*finding.rule))
            said.emplace(finding.place.element, supersedes.at(*finding.rule));
    }
    std::erase_if(warnings, [&](const Problem& warning) {
        return said.contains({warning.place.element, warning.rule});
    });
    return warnings;
}

std::vector<UnhandledEvent> unhandledEvents(const compile::Compilation& compilation) {
    const Program& program = *compilation.program;
    const std::vector<EventId> handled = simulate::sendableEvents(program);
    Names names;
    for (const EventId event : handled)
        names.emplace_back(program.name(event));
    std::vector<UnhandledEvent> unhandled;
    for (const auto& [place, event] : compilation.ownEvents) {
        if (!std::ranges::binary_search(handled, event) && !compilation.sources.isPasted(place.element))
            unhandled.push_back({place, program.name(event), closestTo(program.name(event), names)});
    }
    return unhandled;
}

std::map<TransitionHandle, TransitionHandle> shadowedTransitions(const Machine& machine, StateHandle state) {
    const std::vector<TransitionHandle>& all = machine[state].transitions;
    const TransitionGroups groups(machine, state);
    std::map<TransitionHandle, TransitionHandle> shadowed;
    // The positions of those that are sure to be taken when their guard holds, by trigger and guard.
    std::map<std::pair<TriggerKey, std::string_view>, std::vector<std::size_t>> earlier;
    for (std::size_t position = 0; position < all.size() && !machine[all[position]].isWire(); ++position) {
        const Transition& later = machine[all[position]];
        const std::vector<TransitionHandle>& alternatives = groups.alternativesOf(all[position]);
        const std::vector<TriggerKey> keys = keysOf(later.trigger);
        const auto hides = [&](std::size_t other) {
            return (alternatives.empty() || &groups.alternativesOf(all[other]) != &alternatives) &&
                   takesAllOf(machine[all[other]].trigger, later.trigger);
        };
        std::size_t first = position;
        for (const TriggerKey& key : keys.empty() ? keys : keysCovering(keys.front())) {
            for (const std::string_view guard : {std::string_view(), trimmed(later.guard)}) {
                const std::vector<std::size_t>& candidates = earlier[{key, guard}];
                if (const auto found = std::ranges::find_if(candidates, hides); found != candidates.end())
                    first = std::min(first, *found);
            }
        }
        if (first < position)
            shadowed[all[position]] = all[first];
        else if ((!later.isWeighted() || later.fixedWeight().value_or(0) > 0) && isPureGuard(trimmed(later.guard)))
            std::ranges::for_each(keys, [&](const TriggerKey& key) {
                earlier[{key, trimmed(later.guard)}].push_back(position);
            });
    }
    return shadowed;
}

std::vector<Problem> lint(const Machine& machine, const compile::Compilation& compilation) {
    return compilation.program ? Linter(machine, compilation).run() : std::vector<Problem>();
}

} // namespace stateyard::check
