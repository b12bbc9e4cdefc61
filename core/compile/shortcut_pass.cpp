// Tries each event in each leaf ahead of time, and keeps the outcome as a shortcut where it can.
#include "core/compile/build.h"
#include "core/compile/dry_run.h"

namespace stateyard {
namespace {

constexpr int mostQuestions = 6;

class ShortcutPass {
public:
    // Time and memory must stay in line with the machine's size, so a large one's last events may get no shortcuts.
    explicit ShortcutPass(vm::Tables& tables)
        : tables_(tables), shortcuts_(tables.shortcuts),
          budget_(1'000'000 + 16 * static_cast<std::int64_t>(tables.states.size() + tables.transitions.size())) {}

    void run() {
        shortcuts_.all = std::make_unique<std::set<vm::Shortcut>>();
        shortcuts_.firstRestCell = addRow(vm::none);
        // Another lane's guards, or the event's record, could be left behind.
        if (tables_.layout.lastEvent != vm::none || (tables_.hasEventless && tables_.states[0].lanes > 1))
            return;
        for (std::uint32_t event = 0; event < tables_.events.size() && budget_ > 0; ++event) {
            if (const vm::Range lanes = tables_.events[event].lanes; lanes.count <= 1)
                shortcuts_.rows[event] = {addRow(event), vm::Layout::firstLane + lanes.first};
        }
    }

private:
    // Without an event, the row for being at rest.
    std::uint32_t addRow(std::uint32_t event) {
        const auto first = static_cast<std::uint32_t>(shortcuts_.cells.size());
        for (std::uint32_t state = 0; state < tables_.states.size(); ++state) {
            const vm::State& row = tables_.states[state];
            const bool isLeaf = row.shape == vm::Shape::Leaf;
            const bool isTried =
                --budget_ > 0 && (event == vm::none ? isLeaf || row.shape == vm::Shape::Final
                                                    : isLeaf && row.lane == tables_.events[event].lanes.first);
            shortcuts_.cells.push_back(
                isTried ? workOut(state, event, {{vm::Layout::firstLane + row.lane, {state, state}}}, 0)
                        : &vm::noShortcut);
        }
        return first;
    }

    const vm::Shortcut* workOut(std::uint32_t leaf, std::uint32_t event, const UnknownWords::Known& known,
                                int questions) {
        UnknownWords words(tables_, known, budget_);
        DryRun run(tables_, words, leaf);
        if (event == vm::none)
            run.stayAtRest();
        else
            run.send(event);
        words.ruleOutOverflow(vm::windowWords);
        if (words.goesOn())
            return addPatches(words.written(), run);
        if (!words.question() || questions == mostQuestions)
            return &vm::noShortcut;
        vm::Shortcut question{.word = words.question()->word, .threshold = words.question()->threshold};
        const Interval range = words.rangeOf(question.word);
        UnknownWords::Known narrowed = known;
        narrowed[question.word] = {range.low, question.threshold};
        question.next[0] = workOut(leaf, event, narrowed, questions + 1);
        narrowed[question.word] = {question.threshold + 1, range.high};
        question.next[1] = workOut(leaf, event, narrowed, questions + 1);
        return question.next[0] == question.next[1] ? question.next[0] : add(question);
    }

    const vm::Shortcut* addPatches(const std::map<std::uint32_t, Term>& written, const DryRun& run) {
        vm::Shortcut blank{.takesTransition = run.tookTransition};
        blank.keep.fill(vm::none);
        std::vector patches{blank};
        for (const auto& [word, term] : written) {
            if (word >= patches.back().window + vm::windowWords)
                patches.emplace_back(blank).window = std::min(word, tables_.layout.words - vm::windowWords);
            vm::Shortcut& patch = patches.back();
            patch.keep[word - patch.window] = term.word == vm::none ? 0 : vm::none;
            patch.add[word - patch.window] = static_cast<vm::Word>(term.number);
        }
        patches.front().obstacles = run.obstacles;
        const vm::Shortcut* next = nullptr;
        for (; !patches.empty(); patches.pop_back()) {
            patches.back().next[0] = next;
            next = add(patches.back());
        }
        return next;
    }

    const vm::Shortcut* add(const vm::Shortcut& shortcut) {
        const auto [kept, isNew] = shortcuts_.all->insert(shortcut);
        if (isNew)
            budget_ -= sizeof shortcut / sizeof(void*);
        return &*kept;
    }

    const vm::Tables& tables_;
    vm::Shortcuts& shortcuts_;
    std::int64_t budget_;
};

} // namespace

void findShortcuts(vm::Tables& tables, Tuning tuning) {
    tables.shortcuts.cells.assign(tables.states.size(), &vm::noShortcut);
    tables.shortcuts.rows.assign(tables.events.size(), {0, vm::Layout::firstLane});
    if (tuning == Tuning::ForGames)
        ShortcutPass(tables).run();
}

} // namespace stateyard
