#include "core/bytecode/fast_paths.h"

#include "core/bytecode/partial_evaluator.h"

#include <unordered_set>

namespace stateyard::bytecode {
namespace {

constexpr int mostQuestions = 6;

// Both the hash and the equality.
struct ByContents {
    bool operator()(const vm::FastPath* one, const vm::FastPath* other) const { return *one == *other; }
    std::size_t operator()(const vm::FastPath* one) const {
        std::size_t hash = std::hash<const void*>()(one->next[0]) * 31 + std::hash<const void*>()(one->next[1]);
        for (const vm::Word word : one->add)
            hash = hash * 1'000'003 + word;
        return hash;
    }
};

class FastPathFinder {
public:
    FastPathFinder(const ir::Module& module, const vm::Tables& tables)
        : module_(module), tables_(tables), fastPaths_(noFastPaths(tables)), run_(module, tables) {
        // Time and memory must stay in line with the machine's size, so a large one's last events may get no fast
        // paths.
        run_.budget = 1'000'000 + 16 * (std::ssize(tables.states) + std::ssize(tables.transitions));
    }

    vm::FastPaths find() {
        fastPaths_.all = std::make_unique<std::deque<vm::FastPath>>();
        addRowForRest();
        vm::Range eventlessLanes;
        for (const vm::State& state : tables_.states) {
            if (state.eventless.count > 0)
                eventlessLanes.widen({state.lane, state.lanes});
        }
        // The event's record would be left behind, or too much would depend on the other lanes.
        const bool isWorthTrying = tables_.layout.lastEvent == vm::none && eventlessLanes.count <= 1;
        for (std::uint32_t event = 0; isWorthTrying && event < tables_.events.size() && run_.budget > 0; ++event) {
            if (const vm::Range lanes = tables_.events[event].lanes; lanes.count <= 1)
                fastPaths_.rows[event] = {addRow(event), vm::Layout::firstLane + lanes.first};
        }
        return std::move(fastPaths_);
    }

private:
    // There is none if some lane can never be at rest.
    void addRowForRest() {
        std::vector<bool> canRest(tables_.states[0].lanes);
        for (const vm::State& state : tables_.states) {
            const bool isPassive = state.isLeaf() && !state.needsEveryUpdate;
            canRest[state.lane] = canRest[state.lane] || isPassive;
        }
        if (std::ranges::count(canRest, false) > 0)
            return;
        fastPaths_.firstRestCell = static_cast<std::uint32_t>(fastPaths_.cells.size());
        for (std::uint32_t state = 0; state < tables_.states.size(); ++state) {
            const vm::State& row = tables_.states[state];
            // A lane that is not in use holds the machine itself.
            const bool isTried = state == 0 || (row.isLeaf() && !row.needsEveryUpdate && --run_.budget > 0);
            restingLeaf_ = state;
            fastPaths_.cells.push_back(isTried ? workOutIf(vm::Layout::firstLane + row.lane, {state, state}, vm::none)
                                               : &vm::noFastPath);
        }
    }

    void stayAtRest() {
        if (restingLeaf_ == 0 || module_.eventlessByState.empty())
            return;
        const std::uint32_t search = module_.eventlessByState[restingLeaf_];
        if (search != vm::none && run_.call(search).number >= 0 && module_.functions[search].result != ir::voidType)
            run_.giveUp();
    }

    std::uint32_t addRow(std::uint32_t event) {
        const auto first = static_cast<std::uint32_t>(fastPaths_.cells.size());
        for (std::uint32_t state = 0; state < tables_.states.size(); ++state) {
            const vm::State& row = tables_.states[state];
            const auto hears = [event](const vm::EventTrigger& one) { return one.matches(event); };
            isHeard_[state] =
                (state > 0 && isHeard_[row.parent]) || std::ranges::any_of(row.listeners.of(tables_.listeners), hears);
            const bool isTried =
                --run_.budget > 0 && row.shape == vm::Shape::Leaf && row.lane == tables_.events[event].lanes.first;
            // All events that nothing in or around a leaf listens for do the same there.
            const vm::FastPath* cell = isTried ? (isHeard_[state] ? nullptr : ifUnheard_[state]) : &vm::noFastPath;
            if (cell == nullptr)
                cell = workOutIf(vm::Layout::firstLane + row.lane, {state, state}, event);
            if (isTried && !isHeard_[state])
                ifUnheard_[state] = cell;
            fastPaths_.cells.push_back(cell);
        }
        return first;
    }

    const vm::FastPath* workOutIf(std::uint32_t word, Interval range, std::uint32_t event) {
        run_.known.emplace_back(word, range);
        const vm::FastPath* found = workOut(event);
        run_.known.pop_back();
        return found;
    }

    // Without an event, for the row of being at rest.
    const vm::FastPath* workOut(std::uint32_t event) {
        run_.begin(event);
        if (event == vm::none)
            stayAtRest();
        else
            run_.call(module_.entries.receive);
        run_.ruleOutOverflow(vm::windowWords);
        if (!run_.isStuck())
            return addPatches();
        if (!run_.question || run_.known.size() > mostQuestions)
            return &vm::noFastPath;
        vm::FastPath question{.word = run_.question->word, .threshold = run_.question->threshold};
        const Interval range = run_.rangeOf(question.word);
        question.next[0] = workOutIf(question.word, {range.low, question.threshold}, event);
        question.next[1] = workOutIf(question.word, {question.threshold + 1, range.high}, event);
        return question.next[0] == question.next[1] ? question.next[0] : add(question);
    }

    const vm::FastPath* addPatches() {
        vm::FastPath blank{.takesTransition = run_.hasTaken()};
        blank.keep.fill(vm::none);
        patches_.assign(1, blank);
        std::ranges::sort(run_.written, {}, &WordMap<Term>::value_type::first);
        for (const auto& [word, term] : run_.written) {
            if (word >= patches_.back().window + vm::windowWords)
                patches_.emplace_back(blank).window = std::min(word, tables_.layout.words - vm::windowWords);
            vm::FastPath& patch = patches_.back();
            patch.keep[word - patch.window] = term.word == vm::none ? 0 : vm::none;
            patch.add[word - patch.window] = static_cast<vm::Word>(term.number);
        }
        patches_.front().slowPathReasons = run_.slowPathReasons | vm::Traced;
        const vm::FastPath* next = nullptr;
        for (; !patches_.empty(); patches_.pop_back()) {
            patches_.back().next[0] = next;
            next = add(patches_.back());
        }
        return next;
    }

    const vm::FastPath* add(const vm::FastPath& fastPath) {
        if (const auto found = known_.find(&fastPath); found != known_.end())
            return *found;
        run_.budget -= sizeof fastPath / sizeof(void*);
        return *known_.insert(&fastPaths_.all->emplace_back(fastPath)).first;
    }

    const ir::Module& module_;
    const vm::Tables& tables_;
    vm::FastPaths fastPaths_;
    PartialEvaluator run_;
    std::unordered_set<const vm::FastPath*, ByContents, ByContents> known_;
    std::vector<vm::FastPath> patches_;
    std::uint32_t restingLeaf_ = 0;
    std::vector<bool> isHeard_ = std::vector<bool>(tables_.states.size());
    std::vector<const vm::FastPath*> ifUnheard_{tables_.states.size()};
};

} // namespace

vm::FastPaths noFastPaths(const vm::Tables& tables) {
    vm::FastPaths fastPaths;
    fastPaths.cells.assign(tables.states.size(), &vm::noFastPath);
    fastPaths.rows.assign(tables.events.size(), {0, vm::Layout::firstLane});
    return fastPaths;
}

vm::FastPaths findFastPaths(const ir::Module& module, const vm::Tables& tables) {
    return FastPathFinder(module, tables).find();
}

} // namespace stateyard::bytecode
