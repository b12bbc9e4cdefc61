#include "core/explore/move_cache.h"

namespace stateyard::explore {
namespace {

constexpr std::size_t mostNodes = 16'384;
constexpr std::size_t mostQuestions = 48;
constexpr std::int64_t mostStatementsOfAMove = 5'000;

} // namespace

MoveCache::MoveCache(const InstrumentedMachine& instrumented, const TimeModel& clock, const KeyPacker& packer)
    : instrumented_(instrumented), packer_(packer), generator_(instrumented, clock),
      evaluator_(*instrumented.code, instrumented.tables()) {
    // The evaluator knows nothing of the event's record, or of values that an abstraction does not follow.
    const bool canKnow = instrumented.tables().layout.lastEvent == vm::none && !instrumented.abstraction;
    nodes_.assign(1 + instrumented.tables().events.size(), {canKnow ? Node::Kind::Untried : Node::Kind::MustRun});
}

const MoveCache::Effect* MoveCache::grow(const ExternalEvent* event, std::span<vm::Word> situation) {
    evaluator_.known.clear();
    for (std::uint32_t at = rootOf(event);; at = nodes_[at].child(situation)) {
        if (nodes_[at].kind == Node::Kind::Untried) {
            const Node made = workOut(event, situation); // which moves the nodes
            nodes_[at] = made;
        }
        const Node& node = nodes_[at];
        if (node.kind != Node::Kind::Question)
            return node.kind == Node::Kind::Known ? &effects_[node.next] : nullptr;
        bytecode::Interval range = evaluator_.rangeOf(node.test.word);
        if (node.isAbove(situation))
            range.low = std::int64_t{node.test.threshold} + 1;
        else
            range.high = node.test.threshold;
        evaluator_.known.emplace_back(node.test.word, range);
    }
}

MoveCache::Node MoveCache::workOut(const ExternalEvent* event, std::span<vm::Word> situation) {
    if (nodes_.size() >= mostNodes || evaluator_.known.size() > mostQuestions)
        return {Node::Kind::MustRun};
    const vm::Entries& entries = instrumented_.code->entries;
    evaluator_.budget = mostStatementsOfAMove;
    evaluator_.begin(event != nullptr ? indexOf(event->event) : vm::unknownEvent);
    evaluator_.call(event != nullptr ? entries.receive : entries.frame);
    evaluator_.ruleOutOverflow(0);
    budget_ -= mostStatementsOfAMove - evaluator_.budget;
    if (evaluator_.question) {
        nodes_.resize(nodes_.size() + 2);
        return {Node::Kind::Question, *evaluator_.question, static_cast<std::uint32_t>(nodes_.size() - 2)};
    }
    std::optional<Effect> effect = evaluator_.isStuck() ? std::nullopt : runOnce(event, situation);
    if (!effect)
        return {Node::Kind::MustRun};
    effects_.push_back(std::move(*effect));
    return {Node::Kind::Known, {}, static_cast<std::uint32_t>(effects_.size() - 1)};
}

std::optional<MoveCache::Effect> MoveCache::runOnce(const ExternalEvent* event, std::span<vm::Word> situation) {
    // A search holds a counter at its last value, which no patch can do.
    for (const Counter& counter : instrumented_.counters) {
        for (const auto& [word, term] : evaluator_.written) {
            if (term.word == instrumented_.tables().variables[counter.variable].offset)
                return std::nullopt;
        }
    }
    std::optional<Effect> effect;
    generator_.expand(situation, {event != nullptr ? Move::Kind::Send : Move::Kind::Frame, event},
                      [&](const Branch& branch) {
                          if (branch.isPlain() && branch.answers.empty())
                              effect = {patchesBetween(packer_.pack(situation.data()), packer_.pack(branch.after)),
                                        branch.taken, branch.entered};
                          return false;
                      });
    return effect;
}

std::vector<MoveCache::Patch> MoveCache::patchesBetween(Key before, Key after) const {
    std::vector<vm::Word> keep(packer_.fixedWords(), vm::none);
    for (const auto& [word, term] : evaluator_.written) {
        const auto field = std::ranges::find(fields_, word, &KeyPacker::Field::offset);
        if (field != fields_.end() && term.word == vm::none)
            keep[field->word] &= ~(field->mask << field->shift);
    }
    std::vector<Patch> patches;
    for (std::uint32_t word = 0; word < keep.size(); ++word) {
        if (keep[word] != vm::none || after[word] != before[word])
            patches.push_back({word, keep[word], after[word] - (before[word] & keep[word])});
    }
    return patches;
}

} // namespace stateyard::explore
