// Remembers what a move does, so that a large search need not run the machine for it again and again.
//
// Each move has a decision tree, which grows as situations need it. The partial evaluator gives its questions. All
// situations that reach one leaf take the same way through the code, so one real run there tells what all of them do.
// That covers moves that only compare, set and add to whole numbers. The others are run each time.
#pragma once

#include "core/bytecode/partial_evaluator.h"
#include "core/explore/key_packer.h"
#include "core/explore/successor_generator.h"

namespace stateyard::explore {

class MoveCache {
public:
    // It makes one word of a key `(word & keep) + add`.
    struct Patch {
        std::uint32_t word = 0;
        vm::Word keep = 0;
        vm::Word add = 0;
    };
    struct Effect {
        std::vector<Patch> patches;
        std::vector<TransitionId> taken;
        std::vector<StateId> entered;

        void applyTo(std::span<vm::Word> key) const {
            for (const auto& [word, keep, add] : patches)
                key[word] = (key[word] & keep) + add;
        }
    };

    MoveCache(const InstrumentedMachine& instrumented, const TimeModel& clock, const KeyPacker& packer);

    // Of an event, or without one of a frame that takes no time. None if the move must be run.
    // The result lasts until the next call.
    const Effect* find(const ExternalEvent* event, std::span<vm::Word> situation) {
        std::uint32_t at = rootOf(event);
        while (nodes_[at].kind == Node::Kind::Question)
            at = nodes_[at].child(situation);
        if (nodes_[at].kind == Node::Kind::Known)
            return &effects_[nodes_[at].next];
        return nodes_[at].kind == Node::Kind::Untried && ++budget_ > 0 ? grow(event, situation) : nullptr;
    }

private:
    struct Node {
        enum class Kind : std::uint8_t { Untried, Question, Known, MustRun };

        Kind kind = Kind::Untried;
        bytecode::ThresholdTest test{};
        std::uint32_t next = 0; // the effect, or the first of two children

        bool isAbove(std::span<const vm::Word> words) const {
            return static_cast<std::int32_t>(words[test.word]) > test.threshold;
        }
        std::uint32_t child(std::span<const vm::Word> words) const { return next + (isAbove(words) ? 1 : 0); }
    };

    static std::uint32_t rootOf(const ExternalEvent* event) { return event != nullptr ? 1 + indexOf(event->event) : 0; }
    const Effect* grow(const ExternalEvent* event, std::span<vm::Word> situation);
    Node workOut(const ExternalEvent* event, std::span<vm::Word> situation);
    std::optional<Effect> runOnce(const ExternalEvent* event, std::span<vm::Word> situation);
    std::vector<Patch> patchesBetween(Key before, Key after) const;

    const InstrumentedMachine& instrumented_;
    const KeyPacker& packer_;
    const std::vector<KeyPacker::Field> fields_ = packer_.fields();
    SuccessorGenerator generator_;
    bytecode::PartialEvaluator evaluator_;
    std::vector<Node> nodes_;
    std::vector<Effect> effects_;
    // In statements to evaluate. Each miss earns one, so a tree that is seldom hit costs little.
    std::int64_t budget_ = 300'000;
};

} // namespace stateyard::explore
