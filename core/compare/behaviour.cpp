#include "core/compare/behaviour.h"

#include "core/compare/paired_run.h"
#include "core/edit/equivalence.h"
#include "core/explore/instrumented_machine.h"
#include "core/explore/visited_set.h"
#include "core/simulate/scenario_writer.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::compare {
namespace {

namespace command = simulate::command;
using explore::Situation;
using Result = Behaviour::Result;
using std::chrono::nanoseconds;

constexpr std::size_t mostWaysToSend = 2000;
constexpr std::chrono::milliseconds frame(250);

// Breadth first, through the pairs of situations in which the two cannot yet be told apart.
class PairSearch {
public:
    PairSearch(const std::array<const Machine*, 2>& machines, const std::array<compile::Compilation, 2>& compilations)
        : run_(machines, compilations), older_(compilations[0].program), newer_(compilations[1].program),
          tables_(vm::tablesOf(*newer_)), start_(run_.words()) {
        std::set<std::string> events;
        for (const Machine* machine : machines)
            addEventsOf(*machine, events);
        for (const std::string& event : events)
            addSends(event);
        for (const Machine* machine : machines)
            addInputsOf(compilations[machine == machines[1] ? 1 : 0].sources.whole(*machine));
        for (const compile::Compilation& compilation : compilations) {
            hasFrames_ = hasFrames_ || vm::tablesOf(*compilation.program).hasUpdateCode;
            if (compilation.hasForeignCode)
                doubt_ = "it has foreign code, which was not run";
        }
        compareResults();
        if (hasFrames_)
            doubt_ = "it has update code, and only a few frame lengths were tried";
    }

    Behaviour search(const explore::SearchControl& control) {
        const std::function mustStop = control.stopCondition();
        add(start_, false, explore::noSituation);
        for (Situation next = 0; next < visited_.size(); ++next) {
            std::optional<Behaviour> found;
            forEachStep(next, [&](const PairedRun::Move& move, bool isMidway) {
                if (const auto difference = run_.difference())
                    found = differenceAfter(next, linesOf(move), *difference);
                else
                    add(run_.words(), isMidway, next);
                return !found && !mustStop();
            });
            if (found)
                return *found;
            if (mustStop() || visited_.bytes() + sizeof(Situation) * parents_.capacity() > control.megabytes << 20U)
                return undecided("the search reached its limit of time or memory");
        }
        if (run_.hasSampled || !doubt_.empty())
            return undecided(doubt_.empty() ? "some numbers or texts have too many values to try them all" : doubt_);
        return {Result::Same, "The behaviour is the same."};
    }

private:
    // It gives whether to go on.
    using Visit = std::function<bool(const PairedRun::Move&, bool isMidway)>;

    Behaviour undecided(std::string_view why) const {
        return {
            Result::Undecided,
            fmt::format("No change of behaviour was found in {} {}. It is not proved that there is none, because {}.",
                        withCommas(visited_.size() - 1), visited_.size() == 2 ? "situation" : "situations", why)};
    }

    void addEventsOf(const Machine& machine, std::set<std::string>& events) {
        const auto instrumented = explore::instrument(machine);
        events.insert(instrumented->unclearEvents.begin(), instrumented->unclearEvents.end());
        for (const std::vector<explore::ExternalEvent>& family : instrumented->externalEvents)
            std::ranges::transform(family, std::inserter(events, events.end()), &explore::ExternalEvent::name);
        if (instrumented->readsEventName)
            doubt_ = "code reads eventName, and only the names in the machine were tried";
        for (const vm::Event& event : instrumented->tables().events) {
            if (event.fields.size() > simulate::declaredFields(*newer_, event.name).size())
                doubt_ = "the new version lacks a field of " + quote(event.name);
        }
    }

    // With those that only the older version allows, since the game may still give them.
    std::vector<Literal> valuesOf(const vm::Cell& cell, const std::vector<vm::Cell>& olderCells) {
        TriedValues::Values values = run_.values().of(tables_, cell);
        const auto old = std::ranges::find(olderCells, cell.name, &vm::Cell::name);
        if (old != olderCells.end() && old->type.kind != cell.type.kind) {
            doubt_ = "the type of " + quote(cell.name) + " has changed";
        } else if (old != olderCells.end()) {
            const TriedValues::Values more = run_.values().of(vm::tablesOf(*older_), *old);
            std::ranges::copy_if(more.all, std::back_inserter(values.all),
                                 [&](const Literal& value) { return std::ranges::count(values.all, value) == 0; });
            values.isEveryValue = values.isEveryValue && more.isEveryValue;
        }
        run_.hasSampled = run_.hasSampled || !values.isEveryValue;
        return std::move(values.all);
    }

    void compareResults() {
        for (const vm::Function& old : vm::tablesOf(*older_).functions) {
            const auto fresh = std::ranges::find(tables_.functions, old.name, &vm::Function::name);
            if (fresh != tables_.functions.end() && old.result && fresh->result &&
                run_.values().of(vm::tablesOf(*older_), *old.result).all !=
                    run_.values().of(tables_, *fresh->result).all)
                doubt_ = "the function " + quote(old.name) + " has other results now";
        }
    }

    void addSends(const std::string& event) {
        std::vector<command::Send> sends{{event}};
        for (const vm::Cell& field : simulate::declaredFields(*newer_, event)) {
            const std::vector<command::Send> shorter = std::exchange(sends, {});
            for (const Literal& value : valuesOf(field, simulate::declaredFields(*older_, event))) {
                run_.hasSampled = run_.hasSampled || sends.size() >= mostWaysToSend;
                for (command::Send send : sends.size() < mostWaysToSend ? shorter : std::vector<command::Send>()) {
                    send.fields.push_back(value);
                    sends.push_back(std::move(send));
                }
            }
        }
        moves_.insert(moves_.end(), sends.begin(), sends.end());
    }

    void addInputsOf(const Machine& whole) {
        for (const Variable& variable : whole.declarations.variables) {
            const auto id = variable.input ? newer_->findVariable(variable.name) : std::nullopt;
            if (variable.input &&
                (!id || variable.type.isCollection() || tables_.variables[indexOf(*id)].isCollection() ||
                 tables_.variables[indexOf(*id)].isConstant))
                doubt_ = "the input " + quote(variable.name) + " was not tried";
            else if (id && inputs_.insert(*id).second)
                std::ranges::transform(valuesOf(tables_.variables[indexOf(*id)], vm::tablesOf(*older_).variables),
                                       std::back_inserter(moves_), [&](const Literal& value) {
                                           return command::Set{*id, value};
                                       });
        }
    }

    static std::vector<vm::Word> keyOf(const PairedRun::Words& words, bool isMidway) {
        std::vector<vm::Word> key{isMidway ? 1U : 0U};
        for (const std::vector<vm::Word>& side : words)
            key.insert(key.end(), side.begin(), side.end());
        return key;
    }

    void add(const PairedRun::Words& words, bool isMidway, Situation parent) {
        if (const std::vector<vm::Word> key = keyOf(words, isMidway); visited_.find(key) == explore::noSituation) {
            visited_.add(key, explore::VisitedSet::hashOf(key));
            parents_.push_back(parent);
        }
    }

    // Timers that run alone and together need no other moments than their middle and their end.
    std::optional<nanoseconds> nextDeadline() {
        const auto [old, fresh] = std::pair(run_.instance(0).nextDeadline(), run_.instance(1).nextDeadline());
        const auto countOn = [this](std::size_t side) {
            const std::uint32_t list = vm::tablesOf(run_.instance(side).program()).layout.timerList;
            return list == vm::none ? 0 : vm::wordsOf(run_.instance(side))[list];
        };
        if (old != fresh || countOn(0) > 1 || countOn(1) > 1)
            doubt_ = "timers overlap, and not every moment between them was tried";
        return old && fresh ? std::min(old, fresh) : old ? old : fresh;
    }

    void forEachStep(Situation situation, const Visit& visit) {
        const explore::Key key = visited_[situation];
        const auto middle = key.begin() + 1 + std::ssize(start_[0]);
        const PairedRun::Words words{{{key.begin() + 1, middle}, {middle, key.end()}}};
        const bool wasMidway = key[0] != 0;
        run_.load(words);
        const std::optional<nanoseconds> deadline = situation == 0 ? std::nullopt : nextDeadline();
        const auto tryMove = [&](const PairedRun::Move& move, std::optional<bool> isMidway = std::nullopt) {
            run_.forgetChoices();
            for (bool hasMore = true; hasMore;) {
                run_.load(words);
                hasMore = run_.play(move);
                if (!visit(move, isMidway.value_or(wasMidway && run_.instance(1).nextDeadline() == deadline)))
                    return false;
            }
            return true;
        };
        if (situation == 0)
            return void(tryMove(std::nullopt));
        if (!std::ranges::all_of(moves_, tryMove))
            return;
        for (const auto& [time, isMidway] : waitsBefore(deadline, wasMidway)) {
            if (!tryMove(command::Wait{time}, isMidway))
                return;
        }
    }

    // Each with whether it ends in the middle of a timer.
    std::vector<std::pair<nanoseconds, std::optional<bool>>> waitsBefore(std::optional<nanoseconds> deadline,
                                                                         bool wasMidway) const {
        std::vector<std::pair<nanoseconds, std::optional<bool>>> waits;
        if (deadline)
            waits.emplace_back(*deadline, false);
        waits.emplace_back(0, std::nullopt);
        if (deadline && !wasMidway)
            waits.emplace_back(*deadline / 2, true);
        if (hasFrames_)
            waits.emplace_back(frame, wasMidway);
        return waits;
    }

    std::vector<simulate::Command> linesOf(const PairedRun::Move& move) const {
        std::vector<simulate::Command> lines = run_.answers();
        if (move)
            lines.push_back(*move);
        return lines;
    }

    Behaviour differenceAfter(Situation end, std::vector<simulate::Command> lines, const std::string& difference) {
        for (Situation situation = end; situation != 0; situation = parents_[situation]) {
            forEachStep(parents_[situation], [&](const PairedRun::Move& move, bool isMidway) {
                if (!std::ranges::equal(keyOf(run_.words(), isMidway), visited_[situation]))
                    return true;
                const std::vector<simulate::Command> step = linesOf(move);
                lines.insert(lines.begin(), step.begin(), step.end());
                return false;
            });
        }
        return {Result::Different,
                fmt::format("The behaviour has changed. {}, {}.", end == 0 ? "At the start" : "After these steps",
                            difference),
                mapTo<std::string>(
                    lines, [this](const simulate::Command& line) { return simulate::scenarioLine(*newer_, line); })};
    }

    PairedRun run_;
    std::shared_ptr<const Program> older_;
    std::shared_ptr<const Program> newer_;
    const vm::Tables& tables_;
    PairedRun::Words start_;
    std::vector<simulate::Command> moves_; // but for waits
    std::set<VariableId> inputs_;
    bool hasFrames_ = false;
    std::string doubt_;
    explore::VisitedSet visited_;
    std::vector<Situation> parents_;
};

// The game knows events, host functions and inputs by their names.
bool renamesWhatTheGameKnows(const Comparison& comparison) {
    return std::ranges::any_of(comparison.changes(), [&](const Change& change) {
        if (change.kind != ChangeKind::Renamed || !change.part || !change.inNewer)
            return change.kind == ChangeKind::Renamed;
        return std::visit(
            Overloaded{[](const Function& one) { return !one.body; }, [](const Event& one) { return !one.internal; },
                       [](const Variable& one) { return one.input; }, [](const State& one) { return one.isObject(); },
                       [](const auto&) { return false; }},
            contentOf(comparison.newer(), change.part->kind, *change.inNewer));
    });
}

Behaviour compareUnderNewNames(const Comparison& comparison, const explore::SearchControl& control) {
    const Machine older = comparison.olderRenamed();
    const Machine& newer = comparison.newer();
    if (edit::behaviourOf(older) == edit::behaviourOf(newer))
        return {Result::Same, "The behaviour is the same."};
    const std::array compilations{compile::compile(older), compile::compile(newer)};
    if (!compilations[0].program || !compilations[1].program)
        return {Result::Undecided, fmt::format("The behaviour was not compared, because the {} version has errors.",
                                               compilations[1].program ? "old" : "new")};
    return PairSearch({&older, &newer}, compilations).search(control);
}

} // namespace

Behaviour compareBehaviour(const Comparison& comparison, const explore::SearchControl& control) {
    Behaviour behaviour = compareUnderNewNames(comparison, control);
    if (behaviour.result == Result::Same && renamesWhatTheGameKnows(comparison))
        behaviour.sentence = "The behaviour is the same if the game uses the new names too.";
    return behaviour;
}

} // namespace stateyard::compare
