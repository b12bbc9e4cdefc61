#include "core/explore/trace_builder.h"

#include "core/simulate/literals.h"
#include "core/support/text.h"

namespace stateyard::explore {

namespace {

bool needsNoLines(const Branch& branch) {
    return branch.faults.empty() &&
           std::ranges::count(branch.answers, Answer::Source::Field, &Answer::source) == std::ssize(branch.answers);
}

} // namespace

void TraceBuilder::forEachBranch(Situation situation, const SuccessorGenerator::Visit& visit) {
    constexpr unsigned betweenLooksAtTheClock = 64;
    std::vector<vm::Word> words = exploration_.wordsOf(situation);
    unsigned count = 0;
    generator_.expand(words, [&](const Branch& branch) {
        return (count++ % betweenLooksAtTheClock != 0 || !exploration_.isPastDeadline()) && visit(branch);
    });
}

void TraceBuilder::noteMissingTrace(Completeness& completeness) const {
    completeness.addLimitation(
        exploration_.isPastDeadline()
            ? "Some findings are not reported, because the time ran out while their scenarios were "
              "being written. To see them, raise the time limit."
            : notReproduced);
}

StoredBranch TraceBuilder::storeBranch(const Branch& branch) const {
    return {branch, branch.after != nullptr ? exploration_.packer().pack(branch.after) : std::vector<vm::Word>()};
}

TraceStep TraceBuilder::stepLike(Situation from, const Branch& branch, TraceStep::BranchPredicate wanted) const {
    TraceStep traceStep{from, std::move(wanted)};
    if (needsNoLines(branch))
        *traceStep.settled = storeBranch(branch);
    return traceStep;
}

TraceStep TraceBuilder::traceStep(Situation from, Situation to) {
    constexpr std::size_t mostKept = 10'000;
    if (const auto known = traceSteps_.find({from, to}); known != traceSteps_.end())
        return known->second;
    TraceStep traceStep{from};
    // A path that was found in another way can have a situation twice.
    const Situation first = exploration_.find(exploration_.wordsOf(to).data());
    if (exploration_.afterTick(from) != first)
        traceStep.wanted = [&graph = exploration_, first](const Branch& branch) {
            return graph.find(branch.after) == first;
        };
    if (traceSteps_.size() < mostKept)
        traceSteps_.emplace(std::pair(from, to), traceStep);
    else
        traceStep.settled = nullptr;
    return traceStep;
}

std::vector<TraceStep> TraceBuilder::pathTo(Situation situation, const std::optional<TraceStep>& last) {
    std::vector<TraceStep> traceSteps;
    if (last)
        traceSteps.push_back(*last);
    for (; situation != 0; situation = exploration_.parent(situation))
        traceSteps.push_back(traceStep(exploration_.parent(situation), situation));
    std::ranges::reverse(traceSteps);
    return traceSteps;
}

std::optional<ReplayedTrace> TraceBuilder::buildTrace(const std::vector<TraceStep>& traceSteps) {
    const TimeModel& clock = exploration_.clock();
    TraceReplayer replayer(exploration_.instrumented(), exploration_.start());
    // Ticks are only counted, on a copy, and then pass in one update.
    std::vector<vm::Word> ticking;
    std::int64_t waited = 0;
    for (const TraceStep& traceStep : traceSteps) {
        if (traceStep.wanted) {
            if (!play(traceStep, std::exchange(waited, 0), replayer))
                return std::nullopt;
            continue;
        }
        if (waited == 0)
            ticking.assign(replayer.words().begin(), replayer.words().end());
        const std::int64_t tick = clock.tick(ticking.data()).value_or(0);
        if (tick == 0)
            return std::nullopt;
        clock.pass(ticking.data(), tick);
        waited += tick;
    }
    if (waited > 0 && !waitIdly(exploration_.afterTick(traceSteps.back().from), waited, replayer))
        return std::nullopt;
    return replayer.trace();
}

// Of the branches that will do, the one that takes the fewest lines.
std::optional<StoredBranch> TraceBuilder::cheapest(const TraceStep& traceStep, const TraceReplayer& replayer) {
    if (traceStep.settled && *traceStep.settled)
        return *traceStep.settled;
    std::optional<StoredBranch> best;
    std::size_t leastCost = 0;
    forEachBranch(traceStep.from, [&](const Branch& branch) {
        if (!traceStep.wanted(branch))
            return true;
        const std::size_t cost = replayer.costOf(branch.answers) + branch.faults.size();
        if (!best || cost < leastCost) {
            best = storeBranch(branch);
            leastCost = cost;
        }
        return leastCost > 0;
    });
    if (traceStep.settled && best && needsNoLines(best->branch))
        *traceStep.settled = best;
    return best;
}

bool TraceBuilder::play(const TraceStep& traceStep, std::int64_t waited, TraceReplayer& replayer) {
    const KeyPacker& packer = exploration_.packer();
    const std::optional<StoredBranch> act = cheapest(traceStep, replayer);
    if (!act)
        return false;
    const Branch& best = act->branch;
    const std::vector<vm::Word>& expected = act->key;
    const Move::Kind kind = best.move.kind;
    if (waited > 0 && (kind == Move::Kind::Send || kind == Move::Kind::Look) &&
        !waitIdly(traceStep.from, waited, replayer))
        return false;
    std::vector<vm::Word> words(replayer.words().begin(), replayer.words().end());
    replayer.play(best, kind == Move::Kind::Deadline ? exploration_.clock().deadline(words.data()).value_or(0)
                                                     : waited + best.move.time);
    const std::vector<vm::Word> reached = packer.pack(replayer.words().data());
    return expected.empty() ||
           (reached.size() == expected.size() && !packer.differInStatesOrVariables(reached, expected));
}

// An update tries the guards again, so they need answers with which nothing happens.
bool TraceBuilder::waitIdly(Situation situation, std::int64_t time, TraceReplayer& replayer) {
    if (!exploration_.instrumented().tables().hasEventless) {
        Branch frame;
        frame.move = {Move::Kind::Frame};
        replayer.play(frame, time);
        return true;
    }
    const auto doesNothing = [](const Branch& branch) {
        return branch.move.kind == Move::Kind::Frame && branch.taken.empty();
    };
    return play({situation, doesNothing}, time, replayer);
}

std::vector<StateId> leavesIn(const InstrumentedMachine& instrumented, std::span<const vm::Word> words) {
    std::vector<StateId> leaves;
    for (const vm::Word leaf : words.subspan(vm::Layout::firstLane, instrumented.tables().states[0].lanes)) {
        if (leaf != 0)
            leaves.emplace_back(leaf);
    }
    return leaves;
}

std::string activePaths(const InstrumentedMachine& instrumented, std::span<const vm::Word> words) {
    return join(leavesIn(instrumented, words), ", ", [&](StateId leaf) { return instrumented.program->path(leaf); });
}

std::vector<std::string> valuesIn(const InstrumentedMachine& instrumented, std::span<const vm::Word> words,
                                  std::span<const VariableId> variables) {
    std::vector<std::string> values;
    for (const VariableId variable : variables) {
        const vm::Cell& cell = instrumented.tables().variables[indexOf(variable)];
        values.push_back(cell.name + " is " +
                         simulate::asCode(instrumented.tables(), cell,
                                          simulate::valueIn(instrumented.tables(), cell, words.data())));
    }
    return values;
}

} // namespace stateyard::explore
