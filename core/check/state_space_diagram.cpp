#include "core/check/state_space_diagram.h"

#include "core/edit/structure.h"
#include "core/simulate/literals.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"

#include <fmt/format.h>

namespace stateyard::check {
namespace {

using namespace explore;

constexpr Colour stuckColour{0xE5484D};
constexpr std::size_t mostValuesInAGuard = 3;

class StateSpaceDiagram {
public:
    StateSpaceDiagram(const Machine& machine, TraceBuilder& traceBuilder)
        : traceBuilder_(traceBuilder), exploration_(traceBuilder.exploration()),
          instrumented_(exploration_.instrumented()), flat_(machine.name() + ", unfolded") {
        flat_.states[rootState].note = "A state for each situation.";
        flat_.declarations.enums = machine.declarations.enums;
        flat_.declarations.events = machine.declarations.events;
        flat_.states[rootState].silenced = {LintRule::Unused};
        for (Event& event : flat_.declarations.events)
            event.silenced = {LintRule::Unused};
    }

    Machine draw(std::span<const Situation> situations, const std::vector<bool>& stuck) {
        const bool isUnstarted = exploration_.start()[vm::Layout::status] == vm::Unstarted;
        const auto isShown = [&](Situation one) { return std::ranges::binary_search(situations, one); };
        std::set<Situation> firsts;
        std::ranges::copy_if(exploration_.graph().successors(0), std::inserter(firsts, firsts.end()), isShown);
        if (isUnstarted && firsts.size() == 1)
            situations = situations.subspan(1);
        firstLeaves_ = leavesIn(instrumented_, exploration_.wordsOf(situations.front()));
        for (const Situation situation : situations)
            addState(situation, stuck[situation]);
        for (const Situation situation : situations)
            addTransitions(situation);
        if (std::ranges::count(stuck, true) > 0)
            flat_.states[rootState].note += " In the red ones, the player is stuck.";
        return std::move(flat_);
    }

private:
    // Of parallel regions, only those that have moved. A leaf with namesakes goes by its parent too.
    std::string nameOf(const std::vector<StateId>& leaves) const {
        const Program& program = *instrumented_.program;
        std::vector<std::string> names;
        for (const StateId leaf : leaves) {
            const StateId parent{vm::tablesOf(program).states[indexOf(leaf)].parent};
            if (leaves.size() == 1 || std::ranges::count(firstLeaves_, leaf) == 0)
                names.push_back(
                    (program.findState(program.name(leaf)) || parent == StateId{} ? "" : program.name(parent) + " ") +
                    program.name(leaf));
        }
        return names.empty() ? "Start" : join(names, ", ");
    }

    void addState(Situation situation, bool isStuck) {
        const std::vector<vm::Word> words = exploration_.wordsOf(situation);
        const std::string name = edit::freeStateName(flat_, rootState, nameOf(leavesIn(instrumented_, words)));
        states_[situation] = flat_.addState(
            rootState, {.name = name,
                        .kind = exploration_.traits(situation).isFinished ? StateKind::Final : StateKind::Plain,
                        .note = join(valuesIn(instrumented_, words, instrumented_.kept), ", "),
                        .colour = isStuck ? std::optional(stuckColour) : std::nullopt,
                        .silenced = {LintRule::NoWayOut, LintRule::DeadEnd}});
    }

    static Trigger triggerOf(const Move& move) {
        if (move.kind == Move::Kind::Deadline)
            return Timer{simulate::scenarioText(std::chrono::nanoseconds(move.time))};
        if (move.kind == Move::Kind::Send)
            return OnEvents{{move.externalEvent->name}};
        return OnEvents{{move.kind == Move::Kind::Start ? "start" : "update"}};
    }

    std::string conditionOf(const Branch& branch) const {
        std::vector<std::string> parts;
        std::size_t field = 0;
        for (const Answer& answer : branch.answers) {
            if (answer.source == Answer::Source::Field && branch.move.externalEvent->fields[field++].values.size() > 1)
                parts.push_back(
                    "event." +
                    instrumented_.tables().events[indexOf(branch.move.externalEvent->event)].fields[field - 1].name +
                    " == " + simulate::asCode(answer.value));
        }
        return join(parts, " && ");
    }

    void addTransitions(Situation from) {
        std::vector<std::pair<Transition, std::set<std::string>>> arrows; // each with the fields' values that take it
        const auto add = [&](const Trigger& trigger, Situation to, const std::string& condition) {
            if (to == from || !states_.contains(to))
                return;
            const Transition arrow{.trigger = trigger, .targets = {states_.at(to)}, .silenced = {LintRule::Shadowed}};
            auto known = std::ranges::find(arrows, arrow, [](const auto& one) { return one.first; });
            auto& conditions =
                (known != arrows.end() ? *known : arrows.emplace_back(arrow, std::set<std::string>())).second;
            if (conditions.size() <= mostValuesInAGuard)
                conditions.insert(condition);
        };
        traceBuilder_.forEachBranch(from, [&](const Branch& branch) {
            add(triggerOf(branch.move), exploration_.find(branch.after), conditionOf(branch));
            return true;
        });
        add(OnEvents{{"time passes"}}, exploration_.afterTick(from), "");
        for (auto& [arrow, conditions] : arrows) {
            if (conditions.size() <= mostValuesInAGuard)
                arrow.guard = join(conditions, " || ");
        }
        std::ranges::stable_partition(arrows, [](const auto& one) { return !one.first.guard.empty(); });
        for (auto& [arrow, conditions] : arrows)
            flat_.addTransition(states_.at(from), std::move(arrow));
    }

    TraceBuilder& traceBuilder_;
    const Exploration& exploration_;
    const InstrumentedMachine& instrumented_;
    Machine flat_;
    std::vector<StateId> firstLeaves_;
    std::map<Situation, StateHandle> states_;
};

} // namespace

std::optional<Machine> situationDiagramOf(const Machine& machine, TraceBuilder& traceBuilder,
                                          const std::vector<Situation>& situations, const std::vector<bool>& stuck) {
    constexpr std::size_t mostArrows = 600;
    std::size_t arrows = 0;
    for (const Situation situation : situations)
        arrows += traceBuilder.exploration().graph().successors(situation).size();
    if (arrows > mostArrows)
        return std::nullopt;
    Machine flat = StateSpaceDiagram(machine, traceBuilder).draw(situations, stuck);
    return traceBuilder.exploration().isPastDeadline() ? std::nullopt : std::optional(std::move(flat));
}

} // namespace stateyard::check
