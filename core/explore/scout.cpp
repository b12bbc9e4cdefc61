#include "core/explore/scout.h"

#include <numeric>

namespace stateyard::explore {
namespace {

constexpr std::size_t mostKeyWords = std::size_t{1} << 21U;
constexpr std::size_t workBetweenLooksAtTheClock = 4096;

void keepFirst(Situation& first, Situation other) {
    if (other < first)
        first = other;
}

void keepFirst(std::vector<Situation>& firsts, const std::vector<Situation>& others) {
    for (std::size_t position = 0; position < firsts.size(); ++position)
        keepFirst(firsts[position], others[position]);
}

} // namespace

void Sightings::add(const Sightings& other) {
    keepFirst(entered, other.entered);
    keepFirst(taken, other.taken);
    keepFirst(broken, other.broken);
    for (const auto& [mishap, situation] : other.mishaps)
        keepFirst(mishaps.try_emplace(mishap, nowhere).first->second, situation);
    for (const auto& [state, situations] : other.landmarks)
        landmarks[state].insert(landmarks[state].end(), situations.begin(), situations.end());
    doubts.insert(other.doubts.begin(), other.doubts.end());
    risks.insert(other.risks.begin(), other.risks.end());
    grain = std::gcd(grain, other.grain);
    overlapsTimers = overlapsTimers || other.overlapsTimers;
    dependsOnFrames = dependsOnFrames || other.dependsOnFrames;
}

bool Sightings::hasOverflow() const {
    return std::ranges::any_of(mishaps, [](const auto& entry) {
        return entry.first.kind == FaultKind::Overflow || entry.first.kind == FaultKind::StringTooLong;
    });
}

Scout::Scout(const Subject& subject, const Clock& clock, const Packing& packing, const Situations& situations,
             const Aim& aim)
    : subject_(subject), clock_(clock), packing_(packing), situations_(situations), aim_(aim), stepper_(subject, clock),
      seen_(subject.tables()), words_(subject.tables().layout.words) {}

void Scout::expand(Situation first, Situation end, const std::function<bool()>& mustStop) {
    keysEnd_ = 0;
    leads_.clear();
    expansions_.clear();
    std::size_t work = 0;
    const Stepper::Visit visit = [&](const Branch& branch) {
        note(branch);
        work += 1 + branch.taken.size();
        return work < workBetweenLooksAtTheClock || (work = 0, !mustStop());
    };
    for (current_ = first; current_ < end && keysEnd_ < mostKeyWords; ++current_) {
        key_ = situations_[current_];
        packing_.unpack(key_, words_);
        traits_ = {};
        const std::size_t firstLead = leads_.size();
        if (!stepper_.expand(words_, visit))
            return;
        noteRest();
        for (Lead& lead : std::span(leads_).subspan(firstLead))
            lead.known = situations_.find(keyOf(lead), lead.hash);
        expansions_.push_back({leads_.size(), traits_});
    }
}

void Scout::noteRest() {
    traits_.isFinished = words_[vm::Layout::status] == vm::Finished;
    traits_.isTarget = traits_.isTarget || (aim_.restingIn && wasActive(*aim_.restingIn));
    for (const StateId landmark : aim_.landmarks) {
        if (wasActive(landmark))
            noteLandmark(landmark);
    }
    for (const StateId state : subject_.foreignStates)
        traits_.isInexact = traits_.isInexact || wasActive(state);
    if (clock_.goToNextRegion(words_.data()))
        addLead(words_.data());
}

bool Scout::wasActive(StateId state) const {
    const vm::State& row = subject_.tables().states[indexOf(state)];
    const vm::Word deepest = words_[vm::Layout::firstLane + row.lane];
    return indexOf(state) <= deepest && deepest < row.end && words_[vm::Layout::status] != vm::Unstarted;
}

void Scout::noteLandmark(StateId state) {
    if (std::vector<Situation>& near = seen_.landmarks[state]; near.empty() || near.back() != current_)
        near.push_back(current_);
}

void Scout::note(const Branch& branch) {
    for (const TransitionId transition : branch.taken)
        keepFirst(seen_.taken[indexOf(transition)], current_);
    for (const StateId state : branch.entered) {
        keepFirst(seen_.entered[indexOf(state)], current_);
        traits_.changes = traits_.changes || !wasActive(state);
        if (std::ranges::binary_search(aim_.landmarks, state))
            noteLandmark(state);
    }
    if (branch.startsTimers)
        seen_.grain = std::gcd(seen_.grain, branch.grain);
    if (!branch.isPlain())
        noteTrouble(branch);
    if (branch.after != nullptr)
        addLead(branch.after);
}

void Scout::noteTrouble(const Branch& branch) {
    for (const Mishap& mishap : branch.mishaps)
        keepFirst(seen_.mishaps.try_emplace(mishap, nowhere).first->second, current_);
    for (const std::size_t invariant : branch.brokenInvariants) {
        keepFirst(seen_.broken[invariant], current_);
        traits_.isTarget = traits_.isTarget || (aim_.endsAtBrokenInvariant && branch.mishaps.empty());
    }
    for (const std::string_view doubt : branch.doubts) {
        seen_.doubts.insert(doubt);
        traits_.isInexact = traits_.isInexact || branch.move.kind != Move::Kind::Look;
    }
    for (const std::uint32_t risk : branch.risks) {
        seen_.risks.insert(risk);
        traits_.isInexact = traits_.isInexact || subject_.risks[risk].decides;
    }
    traits_.isInexact = traits_.isInexact || branch.metForeignCode;
    if (branch.overlapsTimers && !clock_.isFine())
        seen_.overlapsTimers = traits_.isInexact = true;
    seen_.dependsOnFrames = seen_.dependsOnFrames || branch.dependsOnFrames;
    traits_.loopsForEver = traits_.loopsForEver || branch.isEndless;
}

void Scout::addLead(const vm::Word* words) {
    if (keysEnd_ + packing_.longestKey() > keys_.size())
        keys_.resize(2 * (keysEnd_ + packing_.longestKey()));
    const Key key = packing_.pack(words, &keys_[keysEnd_]);
    if (isSame(key, key_))
        return;
    traits_.changes = traits_.changes || packing_.differInStatesOrVariables(key, key_);
    const std::uint32_t hash = Situations::hashOf(key);
    situations_.expect(hash);
    Lead& lead = leads_.emplace_back();
    lead.hash = hash;
    lead.start = keysEnd_;
    lead.length = static_cast<std::uint32_t>(key.size());
    keysEnd_ += lead.length;
}

} // namespace stateyard::explore
