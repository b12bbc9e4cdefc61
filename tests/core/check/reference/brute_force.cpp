#include "tests/core/check/reference/brute_force.h"

#include "core/compile/compiled_expression.h"
#include "runtime/vm/collections.h"
#include "runtime/vm/step.h"
#include "stateyard/tracer.h"

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <utility>

namespace stateyard::reference {
namespace {

// The delays are whole seconds, so up to four timers can each have a phase of their own.
constexpr std::chrono::nanoseconds tick = std::chrono::milliseconds(200);
// After so many in one call, the game repeats itself and the dice go round.
constexpr std::size_t mostChoices = 8;

using Memory = std::u32string;

class BruteForce final : Tracer {
public:
    BruteForce(const std::shared_ptr<const Program>& program, const std::vector<std::string>& noChange,
               const std::vector<std::string>& events)
        : host_(program), instance_(host_), before_(host_), tables_(vm::tablesOf(*program)),
          input_(*program->findVariable("lever")), events_(events) {
        for (const std::string& name : noChange)
            noChange_.push_back(&tables_.variables[indexOf(*program->findVariable(name))]);
        truth_.entered.resize(tables_.states.size());
        truth_.taken.resize(tables_.transitions.size());
        host_.setTracer(this);
        host_.bind("ask", [this] { return lastAnswer_ = next_ == mostChoices ? lastAnswer_ : choose(2) == 1; });
        // A weighted choice has two alternatives at most, so the two ends reach both.
        host_.onRandom([this](Instance&, RandomRequest request) {
            return request.whole ? request.low + choose(request.high - request.low + 1) : 0.999 * choose(2);
        });
        host_.onFault([this](Instance&, const Fault& fault) {
            (fault.kind == FaultKind::EndlessLoop ? looped_ : faulted_) = true;
        });
    }

    Truth from(std::span<const std::uint32_t> start) {
        reach(Memory(start.begin(), start.end()), start[vm::Layout::status] != vm::Unstarted ? 0 : -1, true);
        while (!waiting_.empty()) {
            const std::size_t node = waiting_.front();
            waiting_.pop_front();
            if (!std::exchange(nodes_[node].isExpanded, true))
                expand(node);
        }
        const std::vector<bool> canFinish = leadingTo(&Node::mayFinish);
        const std::vector<bool> canChange = leadingTo(&Node::changes);
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (!canFinish[node] && nodes_[node].distance >= 0)
                note(truth_.softLock, nodes_[node].distance);
            if (!canChange[node])
                note(truth_.deadEnd, nodes_[node].distance);
        }
        truth_.startCanFinish = canFinish[0];
        truth_.startCanChange = canChange[0];
        return truth_;
    }

private:
    struct Node {
        Memory memory;
        int distance = 0;
        bool isExpanded = false;
        bool mayFinish = false;
        bool changes = false;
        std::vector<std::size_t> predecessors{};
    };

    static void note(std::optional<int>& least, int distance) { least = std::min(least.value_or(distance), distance); }

    int choose(int count) {
        if (next_ == mostChoices)
            return ++rolls_ % count;
        if (next_ == choices_.size())
            choices_.emplace_back(0, count);
        return choices_[next_++].first;
    }

    std::size_t reach(const Memory& memory, int distance, bool isFree) {
        const auto [entry, isNew] = numbers_.try_emplace(memory, nodes_.size());
        if (isNew)
            nodes_.push_back({memory, distance + 1});
        if (distance < nodes_[entry->second].distance) {
            nodes_[entry->second].distance = distance;
            waiting_.insert(isFree ? waiting_.begin() : waiting_.end(), entry->second);
        }
        return entry->second;
    }

    void expand(std::size_t node) {
        std::ranges::copy(nodes_[node].memory, vm::writableWordsOf(before_).begin());
        const int distance = nodes_[node].distance;
        for (std::uint32_t state = 1; state < tables_.states.size(); ++state) {
            if (before_.isActive(StateId{state}))
                truth_.resting.try_emplace(StateId{state}, distance);
        }
        nodes_[node].mayFinish = nodes_[node].changes = before_.isFinished();
        for (const bool lever : {false, true}) {
            before_.set(input_, lever);
            if (!before_.isStarted()) {
                tryMove(node, [this] { instance_.start(); });
                continue;
            }
            if (!compile::brokenInvariants(before_).empty())
                note(truth_.brokenInvariant, distance);
            if (before_.isFinished())
                continue;
            for (const std::string& event : events_)
                tryMove(node, [&] { instance_.send(event); });
            for (const int value : {0, 1, 2})
                tryMove(node, [&] { instance_.send("pick", {value}); });
            for (const auto time : {tick * 0, std::min(tick, before_.nextDeadline().value_or(tick))})
                tryMove(node, [&] { instance_.update(time); });
        }
    }

    void tryMove(std::size_t node, const std::function<void()>& move) {
        do {
            instance_ = before_;
            next_ = rolls_ = 0;
            faulted_ = looped_ = eventful_ = enteredAnother_ = false;
            move();
            arrive(node);
            // The draws deep in an endless loop are not worth its 10,000 steps each.
            if (looped_)
                choices_.resize(std::min(choices_.size(), mostChoices / 2));
            while (!choices_.empty() && ++choices_.back().first == choices_.back().second)
                choices_.pop_back();
        } while (!choices_.empty());
    }

    void arrive(std::size_t from) {
        const int distance = nodes_[from].distance + (eventful_ ? 1 : 0);
        if (faulted_)
            note(truth_.fault, distance);
        if (looped_) {
            note(truth_.endlessLoop, distance);
            nodes_[from].mayFinish = nodes_[from].changes = true;
            return;
        }
        instance_.set(input_, false);
        const Memory memory(vm::wordsOf(instance_).begin(), vm::wordsOf(instance_).end());
        const std::size_t lasting = std::min(tables_.layout.timerList, tables_.layout.words);
        Memory old = nodes_[from].memory;
        old[tables_.variables[indexOf(input_)].offset] = 0;
        for (const vm::Cell* cell : noChange_)
            std::copy_n(&memory[cell->offset], vm::wordsFor(*cell, tables_.layout), &old[cell->offset]);
        nodes_[from].changes =
            nodes_[from].changes || enteredAnother_ || memory.compare(0, lasting, old, 0, lasting) != 0;
        if (const std::size_t to = reach(memory, distance, !eventful_); to != from)
            nodes_[to].predecessors.push_back(from);
    }

    std::vector<bool> leadingTo(bool Node::*property) const {
        std::vector<bool> found(nodes_.size());
        std::vector<std::size_t> waiting;
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (nodes_[node].*property)
                waiting.push_back(node);
        }
        while (!waiting.empty()) {
            const std::size_t node = waiting.back();
            waiting.pop_back();
            if (!found[node])
                waiting.insert(waiting.end(), nodes_[node].predecessors.begin(), nodes_[node].predecessors.end());
            found[node] = true;
        }
        return found;
    }

    void eventTaken(const Instance&, EventId) override { eventful_ = true; }
    void timerFired(const Instance&, TransitionId) override { eventful_ = true; }
    void microstepBegan(const Instance&) override { eventful_ = true; }
    void transitionTaken(const Instance&, TransitionId transition) override {
        truth_.taken[indexOf(transition)] = true;
    }
    void stateEntered(const Instance&, StateId state) override {
        truth_.entered[indexOf(state)] = true;
        enteredAnother_ = enteredAnother_ || !before_.isActive(state);
    }

    Host host_;
    Instance instance_;
    Instance before_;
    const vm::Tables& tables_;
    VariableId input_;
    const std::vector<std::string>& events_;
    std::vector<const vm::Cell*> noChange_;
    Truth truth_;
    std::deque<Node> nodes_;
    std::unordered_map<Memory, std::size_t> numbers_;
    std::deque<std::size_t> waiting_;
    std::vector<std::pair<int, int>> choices_; // the one taken, and of how many
    std::size_t next_ = 0;
    int rolls_ = 0;
    bool lastAnswer_ = false;
    bool faulted_ = false;
    bool looped_ = false;
    bool eventful_ = false;
    bool enteredAnother_ = false;
};

} // namespace

Truth bruteForce(const std::shared_ptr<const Program>& program, std::span<const std::uint32_t> start,
                 const std::vector<std::string>& noChange, const std::vector<std::string>& events) {
    return BruteForce(program, noChange, events).from(start);
}

} // namespace stateyard::reference
