#include "core/symbolic/rule_learner.h"

#include <numeric>

namespace stateyard::symbolic {

using explore::Branch;
using explore::Move;

RuleLearner::RuleLearner(const explore::InstrumentedMachine& instrumented, const explore::TimeModel& clock,
                         Slots& slots)
    : instrumented_(instrumented), clock_(clock), slots_(slots), footprint_(instrumented, slots),
      generator_(instrumented, clock) {
    const vm::Tables& tables = instrumented.tables();
    generator_.setObserver(footprint_);
    for (const std::vector<explore::ExternalEvent>& family : instrumented.externalEvents) {
        for (const explore::ExternalEvent& event : family)
            moves_.emplace_back(Move{Move::Kind::Send, &event});
    }
    if (tables.hasEventless || tables.hasUpdateCode)
        moves_.emplace_back(Move{Move::Kind::Frame});
    if (tables.layout.timerList != vm::none)
        moves_.insert(moves_.end(), {Move{Move::Kind::Deadline}, std::nullopt});
    for (std::uint32_t invariant = 0; invariant < tables.invariants.size(); ++invariant) {
        if (tables.invariants[invariant].address != vm::none)
            moves_.emplace_back(Move{Move::Kind::Look, nullptr, 0, invariant});
    }
}

Effect RuleLearner::effectOf(const Branch& branch, const Row& before) {
    isInexact = isInexact || branch.limitations.size() > (branch.isEndless ? 1 : 0);
    overlapsTimers = overlapsTimers || branch.overlapsTimers;
    grain = std::gcd(grain, branch.grain);
    risks.insert(branch.risks.begin(), branch.risks.end());
    Effect effect{{}, branch.taken, branch.entered, footprint_.faults(), branch.brokenInvariants, branch.isEndless};
    if (branch.after == nullptr)
        return effect;
    const Row after = slots_.rowOf(branch.after);
    const bool finishes = branch.after[vm::Layout::status] == vm::Finished;
    for (Slot slot = 0; slot < after.size(); ++slot) {
        if (after[slot] != before[slot] || footprint_.overwritten().contains(slot) ||
            (finishes && slot == slots_.timers()))
            effect.writes.emplace_back(slot, after[slot]);
    }
    return effect;
}

std::vector<std::pair<Row, Effect>> RuleLearner::start() {
    std::vector<vm::Word> words = instrumented_.tables().initialMemory;
    const Row before = slots_.rowOf(words.data());
    std::vector<std::pair<Row, Effect>> starts;
    generator_.expand(words, [&](const Branch& branch) {
        isInexact = isInexact || branch.after == nullptr;
        if (branch.after != nullptr)
            starts.emplace_back(slots_.rowOf(branch.after), effectOf(branch, before));
        return !isInexact;
    });
    return starts;
}

// Gives whether the move can be made.
bool RuleLearner::prepare(Move& move, std::vector<vm::Word>& words) {
    if (move.kind == Move::Kind::Look)
        return true;
    if (words[vm::Layout::status] != vm::Running || move.kind == Move::Kind::Send)
        return words[vm::Layout::status] == vm::Running;
    footprint_.read(slots_.timers());
    const std::optional<std::int64_t> deadline = clock_.deadline(words.data());
    if (move.kind == Move::Kind::Frame)
        return deadline != 0;
    move.time = deadline.value_or(0);
    return deadline && !clock_.tick(words.data());
}

Rule RuleLearner::learn(std::size_t move, const Row& row) {
    std::vector<vm::Word> words = slots_.wordsOf(row);
    Rule rule;
    footprint_.beginMove();
    if (std::optional<Move> made = moves_[move]; !made) {
        footprint_.read(slots_.timers());
        if (clock_.goToNextRegion(words.data()))
            rule.effects.emplace_back().writes = {{slots_.timers(), slots_.rowOf(words.data()).back()}};
    } else if (prepare(*made, words)) {
        generator_.expand(words, *made, [&](const Branch& branch) {
            if (Effect effect = effectOf(branch, row); std::ranges::count(rule.effects, effect) == 0)
                rule.effects.push_back(std::move(effect));
            return !isInexact;
        });
    }
    for (const Slot slot : footprint_.reads())
        rule.condition.emplace_back(slot, row[slot]);
    return rule;
}

} // namespace stateyard::symbolic
