#include "core/explore/abstract_graph.h"

#include "runtime/vm/timer_list.h"

namespace stateyard::explore {

AbstractGraph::AbstractGraph(const InstrumentedMachine& abstracted, const SearchControl& control)
    : isEntered(abstracted.tables().states.size()), isTaken(abstracted.tables().transitions.size()),
      instrumented_(abstracted), packer_(abstracted), room_(packer_.longestKey()) {
    constexpr std::size_t runsBetweenLooksAtTheClock = 64;
    const Deadline end = control.end();
    const TimeModel clock(abstracted.tables().layout);
    SuccessorGenerator generator(abstracted, clock);
    key_ = packer_.pack(abstracted.tables().initialMemory.data());
    situations_.add(key_, VisitedSet::hashOf(key_));
    std::size_t runs = 0;
    const auto mayGoOn = [&] {
        if (control.progress)
            control.progress(moves_.size(), size());
        return !control.cancelled.stop_requested() && std::chrono::steady_clock::now() < end &&
               bytes_ + situations_.bytes() < control.megabytes << 20U;
    };
    while (!isComplete()) {
        const auto next = static_cast<Situation>(moves_.size());
        words_ = wordsOf(next);
        key_ = packer_.pack(words_.data());
        Moves moves;
        if (!generator.expand(words_, [&](const Branch& branch) {
                return note(branch, moves) && (runs++ % runsBetweenLooksAtTheClock != 0 || mayGoOn());
            }))
            return;
        bytes_ += 2 * sizeof(Moves) + moves.acts.capacity() * sizeof(Tree) + moves.firings.capacity() * sizeof(Firing);
        moves_.push_back(std::move(moves));
    }
}

bool AbstractGraph::note(const Branch& branch, Moves& moves) {
    mayLoop = branch.isEndless || branch.isCutShort;
    if (!mayLoop && !branch.doubts.empty())
        doubt = instrumented_.abstraction->doubts[branch.doubts.front()];
    else if (!mayLoop && !branch.faults.empty())
        doubt = {branch.faults.front().site};
    if (mayLoop || doubt || !branch.limitations.empty())
        return false;
    mayBreakInvariant = mayBreakInvariant || !branch.brokenInvariants.empty();
    if (branch.after == nullptr)
        return true;
    const auto tree = folder_.add(branch.choices, treeOf(branch), [this](Decider decider, const auto& outcomes) {
        Fork fork{.isFree = decider != Decider::Unknown};
        for (const auto& outcome : outcomes)
            fork.parts.push_back(outcome.value);
        std::ranges::sort(fork.parts);
        fork.parts.erase(std::unique(fork.parts.begin(), fork.parts.end()), fork.parts.end());
        return fork.parts.size() == 1 ? fork.parts.front() : add(std::move(fork));
    });
    if (!tree)
        return true;
    const vm::Layout& layout = instrumented_.tables().layout;
    if (branch.move.kind != Move::Kind::Deadline)
        moves.acts.push_back(*tree);
    else if (branch.move.skipsUpdateCode)
        moves.firings.back().early = *tree;
    else
        moves.firings.push_back(
            {vm::TimerList(&words_[layout.timerList], layout).at(branch.move.subject)[vm::TimerList::Owner], *tree,
             *tree});
    return true;
}

AbstractGraph::Tree AbstractGraph::treeOf(const Branch& branch) {
    const Key key = packer_.pack(branch.after, room_.data());
    const std::uint32_t hash = VisitedSet::hashOf(key);
    Outcome outcome{situations_.find(key, hash), nullptr, packer_.differInStatesOrVariables(key, key_)};
    if (outcome.to == noSituation)
        outcome.to = situations_.add(key, hash);
    for (const TransitionId transition : branch.taken)
        isTaken[indexOf(transition)] = true;
    std::vector<StateId> entered = branch.entered;
    for (const StateId state : entered) {
        isEntered[indexOf(state)] = true;
        outcome.changes |= !instrumented_.tables().isActive(indexOf(state), &words_[vm::Layout::firstLane]);
    }
    std::ranges::sort(entered);
    entered.erase(std::unique(entered.begin(), entered.end()), entered.end());
    outcome.entered = &*enteredSets_.insert(std::move(entered)).first;
    return add({outcome});
}

AbstractGraph::Tree AbstractGraph::add(Fork fork) {
    const auto [entry, isNew] = trees_.try_emplace(std::move(fork), static_cast<Tree>(forks_.size()));
    if (isNew) {
        forks_.push_back(entry->first);
        bytes_ += 5 * sizeof(Fork) + 2 * sizeof(Tree) * entry->first.parts.size();
    }
    return entry->second;
}

std::vector<vm::Word> AbstractGraph::wordsOf(Situation situation) const {
    std::vector<vm::Word> words(instrumented_.tables().layout.words);
    packer_.unpack(situations_[situation], words);
    return words;
}

Situation AbstractGraph::find(std::span<const vm::Word> words) const {
    std::vector<vm::Word> untimed(words.begin(), words.end());
    TimeModel::forgetTimes(instrumented_.tables().layout, untimed.data());
    return situations_.find(packer_.pack(untimed.data()));
}

} // namespace stateyard::explore
