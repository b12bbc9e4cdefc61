#include "core/explore/scribe.h"

#include "core/simulate/literals.h"
#include "core/simulate/scenario_writer.h"
#include "runtime/vm/storage.h"

namespace stateyard::explore {

namespace {

bool needsNoLines(const Branch& branch) {
    return branch.mishaps.empty() &&
           std::ranges::count(branch.answers, Answer::Source::Field, &Answer::source) == std::ssize(branch.answers);
}

} // namespace

void Scribe::forEachBranch(Situation situation, const Stepper::Visit& visit) {
    constexpr unsigned betweenLooksAtTheClock = 64;
    std::vector<vm::Word> words = exploration_.wordsOf(situation);
    unsigned count = 0;
    stepper_.expand(words, [&](const Branch& branch) {
        return (count++ % betweenLooksAtTheClock != 0 || !exploration_.isOvertime()) && visit(branch);
    });
}

void Scribe::admitUntold(Thoroughness& thoroughness) const {
    const std::string why = exploration_.isOvertime() ? "Not all that it found is reported: the time ran out while it "
                                                        "was being written down. A higher limit would let it go on."
                                                      : "Something was found that a real run did not repeat, and is "
                                                        "not reported.";
    if (std::ranges::count(thoroughness.doubts, why) == 0)
        thoroughness.doubts.push_back(why);
}

Act Scribe::actOf(const Branch& branch) const {
    return {branch, branch.after != nullptr ? exploration_.packing().pack(branch.after) : std::vector<vm::Word>()};
}

Hop Scribe::hopLike(Situation from, const Branch& branch, Hop::Wanted wanted) const {
    Hop hop{from, std::move(wanted)};
    if (needsNoLines(branch))
        *hop.settled = actOf(branch);
    return hop;
}

Hop Scribe::hop(Situation from, Situation to) {
    constexpr std::size_t mostKept = 10'000;
    if (const auto known = hops_.find({from, to}); known != hops_.end())
        return known->second;
    Hop hop{from};
    if (exploration_.afterTick(from) != to)
        hop.wanted = [&graph = exploration_, to](const Branch& branch) { return graph.find(branch.after) == to; };
    if (hops_.size() < mostKept)
        hops_.emplace(std::pair(from, to), hop);
    else
        hop.settled = nullptr;
    return hop;
}

std::vector<Hop> Scribe::hopsTo(Situation situation, const std::optional<Hop>& last) {
    std::vector<Hop> hops;
    if (last)
        hops.push_back(*last);
    for (; situation != 0; situation = exploration_.parent(situation))
        hops.push_back(hop(exploration_.parent(situation), situation));
    std::ranges::reverse(hops);
    return hops;
}

std::optional<Telling> Scribe::tell(const std::vector<Hop>& hops) {
    const Clock& clock = exploration_.clock();
    Understudy understudy(exploration_.subject(), exploration_.start());
    Telling telling;
    // Ticks are only counted, on a copy, and then pass in one update.
    std::vector<vm::Word> ticking;
    std::int64_t waited = 0;
    for (const Hop& hop : hops) {
        if (hop.wanted) {
            if (!play(hop, std::exchange(waited, 0), understudy, telling))
                return std::nullopt;
            continue;
        }
        if (waited == 0)
            ticking.assign(understudy.words().begin(), understudy.words().end());
        const std::int64_t tick = clock.tick(ticking.data()).value_or(0);
        if (tick == 0)
            return std::nullopt;
        clock.pass(ticking.data(), tick);
        waited += tick;
    }
    if (waited > 0 && !waitIdly(exploration_.afterTick(hops.back().from), waited, understudy, telling))
        return std::nullopt;
    telling.script = understudy.script();
    for (const std::vector<Command>* commands : {&telling.script.setup, &telling.script.steps}) {
        for (const Command& command : *commands)
            telling.lines.push_back(scenarioLine(*exploration_.subject().program, command));
    }
    telling.mishaps = understudy.mishaps();
    telling.end.assign(understudy.words().begin(), understudy.words().end());
    return telling;
}

// Of the branches that will do, the one that takes the fewest lines.
std::optional<Act> Scribe::cheapest(const Hop& hop, const Understudy& understudy) {
    if (hop.settled && *hop.settled)
        return *hop.settled;
    std::optional<Act> best;
    std::size_t leastCost = 0;
    forEachBranch(hop.from, [&](const Branch& branch) {
        if (!hop.wanted(branch))
            return true;
        const std::size_t cost = understudy.costOf(branch.answers) + branch.mishaps.size();
        if (!best || cost < leastCost) {
            best = actOf(branch);
            leastCost = cost;
        }
        return leastCost > 0;
    });
    if (hop.settled && best && needsNoLines(best->branch))
        *hop.settled = best;
    return best;
}

bool Scribe::play(const Hop& hop, std::int64_t waited, Understudy& understudy, Telling& telling) {
    const Packing& packing = exploration_.packing();
    const std::optional<Act> act = cheapest(hop, understudy);
    if (!act)
        return false;
    const Branch& best = act->branch;
    const std::vector<vm::Word>& expected = act->key;
    const Move::Kind kind = best.move.kind;
    if (waited > 0 && (kind == Move::Kind::Send || kind == Move::Kind::Look) &&
        !waitIdly(hop.from, waited, understudy, telling))
        return false;
    std::vector<vm::Word> words(understudy.words().begin(), understudy.words().end());
    understudy.play(best.move, best.answers,
                    kind == Move::Kind::Deadline ? exploration_.clock().deadline(words.data()).value_or(0)
                                                 : waited + best.move.time);
    telling.taken.insert(best.taken.begin(), best.taken.end());
    telling.metForeignCode =
        telling.metForeignCode || best.metForeignCode ||
        std::ranges::find_first_of(best.entered, exploration_.subject().foreignStates) != best.entered.end();
    const std::vector<vm::Word> reached = packing.pack(understudy.words().data());
    return expected.empty() ||
           (reached.size() == expected.size() && !packing.differInStatesOrVariables(reached, expected));
}

// An update tries the guards again, so they need answers with which nothing happens.
bool Scribe::waitIdly(Situation situation, std::int64_t time, Understudy& understudy, Telling& telling) {
    if (!exploration_.subject().tables().hasEventless) {
        understudy.play({Move::Kind::Frame}, {}, time);
        return true;
    }
    const auto doesNothing = [](const Branch& branch) {
        return branch.move.kind == Move::Kind::Frame && branch.taken.empty();
    };
    return play({situation, doesNothing}, time, understudy, telling);
}

std::vector<StateId> leavesIn(const Subject& subject, std::span<const vm::Word> words) {
    std::vector<StateId> leaves;
    for (const vm::Word leaf : words.subspan(vm::Layout::firstLane, subject.tables().states[0].lanes)) {
        if (leaf != 0)
            leaves.emplace_back(leaf);
    }
    return leaves;
}

std::string activePaths(const Subject& subject, std::span<const vm::Word> words) {
    std::string paths;
    for (const StateId leaf : leavesIn(subject, words))
        paths += (paths.empty() ? "" : ", ") + subject.program->path(leaf);
    return paths;
}

std::vector<std::string> valuesIn(const Subject& subject, std::span<const vm::Word> words,
                                  std::span<const VariableId> variables) {
    std::vector<std::string> values;
    for (const VariableId variable : variables) {
        const vm::Cell& cell = subject.tables().variables[indexOf(variable)];
        values.push_back(
            cell.name + " is " +
            asCode(vm::toValue(subject.tables(), cell.type, vm::loadSlot(cell.type.kind, &words[cell.offset]))));
    }
    return values;
}

} // namespace stateyard::explore
