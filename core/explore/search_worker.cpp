#include "core/explore/search_worker.h"

#include <numeric>

namespace stateyard::explore {
namespace {

constexpr std::size_t mostKeyWords = std::size_t{1} << 17U;
constexpr std::size_t workBetweenLooksAtTheClock = 64;

void keepFirst(Situation& first, Situation other) {
    if (other < first)
        first = other;
}

void keepFirst(std::vector<Situation>& firsts, const std::vector<Situation>& others) {
    for (std::size_t position = 0; position < firsts.size(); ++position)
        keepFirst(firsts[position], others[position]);
}

} // namespace

void Observations::add(const Observations& other) {
    keepFirst(entered, other.entered);
    keepFirst(taken, other.taken);
    keepFirst(broken, other.broken);
    for (const auto& [faultLocation, situation] : other.faults)
        keepFirst(faults.try_emplace(faultLocation, noSituation).first->second, situation);
    for (const auto& [state, situations] : other.requiredStates)
        requiredStates[state].insert(requiredStates[state].end(), situations.begin(), situations.end());
    limitations.insert(other.limitations.begin(), other.limitations.end());
    risks.insert(other.risks.begin(), other.risks.end());
    grain = std::gcd(grain, other.grain);
    overlapsTimers = overlapsTimers || other.overlapsTimers;
    dependsOnFrames = dependsOnFrames || other.dependsOnFrames;
}

bool Observations::hasOverflow() const {
    return std::ranges::any_of(faults, [](const auto& entry) {
        return entry.first.kind == FaultKind::Overflow || entry.first.kind == FaultKind::StringTooLong;
    });
}

SearchWorker::SearchWorker(const InstrumentedMachine& instrumented, const TimeModel& clock, const KeyPacker& packer,
                           const VisitedSet& situations, const SearchGoal& goal)
    : instrumented_(instrumented), clock_(clock), packer_(packer), situations_(situations), goal_(goal),
      generator_(instrumented, clock), knownMoves_(instrumented, clock, packer), seen_(instrumented.tables()),
      words_(instrumented.tables().layout.words) {
    generator_.setShortcut([this](const ExternalEvent* event) { return noteIfKnown(event); });
}

void SearchWorker::expand(std::span<const Situation> situations, const std::function<bool()>& mustStop) {
    keysEnd_ = 0;
    successors_.clear();
    expansions_.clear();
    std::size_t work = 0;
    const SuccessorGenerator::Visit visit = [&](const Branch& branch) {
        note(branch);
        work += 1 + branch.taken.size();
        return work < workBetweenLooksAtTheClock || (work = 0, !mustStop() && !givesUp());
    };
    for (const Situation situation : situations) {
        if (keysEnd_ >= mostKeyWords)
            return;
        current_ = situation;
        key_ = situations_[current_];
        packer_.unpack(key_, words_);
        traits_ = {};
        const std::size_t firstLead = successors_.size();
        if (!generator_.expand(words_, visit))
            return;
        noteRest();
        for (Successor& successor : std::span(successors_).subspan(firstLead))
            successor.known = situations_.find(keyOf(successor), successor.hash);
        expansions_.push_back({successors_.size(), traits_});
    }
}

void SearchWorker::noteRest() {
    traits_.isFinished = words_[vm::Layout::status] == vm::Finished;
    traits_.isTarget = traits_.isTarget || (goal_.restingIn && wasActive(*goal_.restingIn));
    for (const StateId requiredState : goal_.requiredStates) {
        if (wasActive(requiredState))
            noteRequiredState(requiredState);
    }
    for (const StateId state : instrumented_.foreignStates)
        traits_.isInexact = traits_.isInexact || wasActive(state);
    if (clock_.goToNextRegion(words_.data()))
        addSuccessor(packer_.pack(words_.data(), roomForKey()));
}

bool SearchWorker::wasActive(StateId state) const {
    const vm::State& row = instrumented_.tables().states[indexOf(state)];
    const vm::Word deepest = words_[vm::Layout::firstLane + row.lane];
    return indexOf(state) <= deepest && deepest < row.end && words_[vm::Layout::status] != vm::Unstarted;
}

void SearchWorker::noteRequiredState(StateId state) {
    if (std::vector<Situation>& near = seen_.requiredStates[state]; near.empty() || near.back() != current_)
        near.push_back(current_);
}

void SearchWorker::noteSteps(std::span<const TransitionId> taken, std::span<const StateId> entered) {
    for (const TransitionId transition : taken)
        keepFirst(seen_.taken[indexOf(transition)], current_);
    for (const StateId state : entered) {
        keepFirst(seen_.entered[indexOf(state)], current_);
        traits_.changes = traits_.changes || !wasActive(state);
        if (std::ranges::binary_search(goal_.requiredStates, state))
            noteRequiredState(state);
    }
}

bool SearchWorker::noteIfKnown(const ExternalEvent* event) {
    const MoveCache::Effect* effect = knownMoves_.find(event, words_);
    if (effect == nullptr)
        return false;
    noteSteps(effect->taken, effect->entered);
    if (effect->patches.empty())
        return true;
    const std::span key(roomForKey(), key_.size());
    std::ranges::copy(key_, key.begin());
    effect->applyTo(key);
    addSuccessor(key);
    return true;
}

void SearchWorker::note(const Branch& branch) {
    noteSteps(branch.taken, branch.entered);
    if (branch.startsTimers)
        seen_.grain = std::gcd(seen_.grain, branch.grain);
    if (!branch.isPlain())
        noteProblems(branch);
    // Many moves change nothing, and this is quicker than packing.
    if (branch.after != nullptr && !std::equal(words_.begin(), words_.end(), branch.after))
        addSuccessor(packer_.pack(branch.after, roomForKey()));
}

void SearchWorker::noteProblems(const Branch& branch) {
    for (const FaultLocation& faultLocation : branch.faults)
        keepFirst(seen_.faults.try_emplace(faultLocation, noSituation).first->second, current_);
    for (const std::size_t invariant : branch.brokenInvariants) {
        keepFirst(seen_.broken[invariant], current_);
        traits_.isTarget = traits_.isTarget || (goal_.endsAtBrokenInvariant && branch.faults.empty());
    }
    for (const std::string_view limitation : branch.limitations) {
        seen_.limitations.insert(limitation);
        traits_.isInexact = traits_.isInexact || branch.move.kind != Move::Kind::Look;
    }
    for (const std::uint32_t risk : branch.risks) {
        seen_.risks.insert(risk);
        traits_.isInexact = traits_.isInexact || instrumented_.risks[risk].decides;
    }
    traits_.isInexact = traits_.isInexact || branch.metForeignCode;
    if (branch.overlapsTimers && !clock_.isFine())
        seen_.overlapsTimers = traits_.isInexact = true;
    seen_.dependsOnFrames = seen_.dependsOnFrames || branch.dependsOnFrames;
    traits_.loopsForEver = traits_.loopsForEver || branch.isEndless;
}

vm::Word* SearchWorker::roomForKey() {
    if (keysEnd_ + packer_.longestKey() > keys_.size())
        keys_.resize(2 * (keysEnd_ + packer_.longestKey()));
    return &keys_[keysEnd_];
}

void SearchWorker::addSuccessor(Key key) {
    if (isSame(key, key_))
        return;
    traits_.changes = traits_.changes || packer_.differInStatesOrVariables(key, key_);
    const std::uint32_t hash = VisitedSet::hashOf(key);
    situations_.prefetch(hash);
    Successor& successor = successors_.emplace_back();
    successor.hash = hash;
    successor.start = keysEnd_;
    successor.length = static_cast<std::uint32_t>(key.size());
    keysEnd_ += successor.length;
}

} // namespace stateyard::explore
