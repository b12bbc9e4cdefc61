// A compiled machine: flat, read-only arrays that the compiler fills and every instance shares.
#pragma once

#include "runtime/vm/fast_paths.h"
#include "runtime/vm/numbering.h"
#include "runtime/vm/value_type.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace stateyard::ir {
struct Module;
}

namespace stateyard::language {
struct OwnFunctions;
}

namespace stateyard::vm {

constexpr std::uint32_t maxMicrosteps = 10'000;
// How many of the last steps before that limit are noted, to name an endless loop.
constexpr std::uint32_t watchedSteps = 32;
constexpr std::uint32_t logBytes = 1024;
constexpr std::uint32_t mostAlternatives = 256; // in one weighted choice

// Up to this many words a scratch memory is on the stack. A larger one is allocated with the instance.
constexpr std::size_t stackScratchWords = 2048;

// Stands for every event that the machine does not name; only `*` hears it.
constexpr std::uint32_t unknownEvent = 0;

struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    template <typename T>
    std::span<const T> of(const std::vector<T>& all) const {
        return {all.data() + first, count};
    }

    void widen(Range more) {
        const std::uint32_t end = std::max(first + count, more.first + more.count);
        first = count == 0 ? more.first : std::min(first, more.first);
        count = end - first;
    }
};

enum class Shape : std::uint8_t { Leaf, Final, Compound, Parallel, History, DeepHistory };

// States are in document order, so the descendants of s are the ids in (s, end).
//
// An instance has a lane for each leaf that can be active at once, which holds the deepest active state in it.
// The children of a compound state share lanes; those of a parallel state lie side by side.
//
// A piece of code is the number of its function in the intermediate form.
struct State {
    std::uint32_t parent = 0;
    std::uint32_t end = 0;
    std::uint32_t lane = 0;
    std::uint32_t lanes = 1;
    Shape shape = Shape::Leaf;
    // These two hold for its own code, or for that of a state around it.
    bool needsEveryUpdate = false;    // it has update code, or an eventless guard that reads dt
    bool updateNeedsServices = false; // its update code can call the game, draw a number, log or send
    std::uint32_t entry = none;
    std::uint32_t initialAction = none;
    std::uint32_t update = none;
    std::uint32_t exit = none;
    std::uint32_t doneEvent = none;
    Range listeners;
    Range eventless;                        // transitions, in Tables::lists
    Range timers;                           // transitions, in Tables::lists
    Range histories;                        // states, in Tables::lists
    Range initial;                          // states, in Tables::lists; a history state's default
    std::uint32_t memory = none;            // a history state's record in the instance
    std::uint32_t defaultTransition = none; // a history state's

    bool isHistory() const { return shape == Shape::History || shape == Shape::DeepHistory; }
    bool isLeaf() const { return shape == Shape::Leaf || shape == Shape::Final; }
};

// Events are sorted so that `hit` and all that it matches are neighbours.
struct EventTrigger {
    Range events;
    std::uint32_t transition = 0;

    bool matches(std::uint32_t event) const { return event - events.first < events.count; }
};

struct Transition {
    std::uint32_t source = 0;
    std::uint32_t domain = none; // the innermost state that is not left; none without targets
    std::uint32_t outermost = 0; // it never leaves this state, which uses its machine
    std::uint32_t guard = none;
    std::uint32_t action = none;
    std::uint32_t delay = none; // of a weighted choice, only the first alternative has a timer
    std::uint32_t weight = none;
    Range targets;      // states, in Tables::lists
    Range alternatives; // in Tables::lists: the transitions that a draw is among, if it has a weight
    bool internal = false;
    bool repeats = false;
    bool isWire = false;
    bool domainFollowsHistory = false; // it aims at a history state from within, so `domain` is only a bound
    std::int64_t fixedPeriod = 0;      // of an `every` whose time is a plain number, in nanoseconds
    std::string label;
};

// The place of a variable in an instance, or of a field in an event record. A collection has its type and limits
// for each item.
struct Cell {
    std::string name;
    ValueType type;
    std::uint32_t offset = 0;
    std::uint32_t key = 0; // fields of one name and type share a key
    double min = std::numeric_limits<double>::lowest();
    double max = std::numeric_limits<double>::max();
    bool clamp = false;
    bool isConstant = false;
    // The number that the game can store here by the quick way. String stands for none, as for a constant.
    TypeKind plainKind = TypeKind::String;
    Collection collection = Collection::None;
    std::uint32_t keyEnum = 0;  // of a set or a table
    std::uint32_t capacity = 0; // how many items it has room for

    bool isCollection() const { return collection != Collection::None; }
};

struct Event {
    std::string name;
    std::vector<Cell> fields;
    std::uint32_t nameString = 0; // in Code::strings
    Range lanes{};                // no state outside them listens for it
    bool isInternal = false;
    // An emit with a delay waits as another event, which no transition hears. These two lead from one to the other.
    std::uint32_t delayedEmit = none;
    std::uint32_t emits = none;
};

struct Function {
    std::string name;
    std::vector<Cell> parameters;
    std::optional<Cell> result;
};

struct Invariant {
    std::string text;
    std::uint32_t function = none;
    std::uint32_t address = none;
};

struct Enumeration {
    std::string name;
    std::vector<std::string> values;
    std::vector<std::uint32_t> valueStrings; // in Code::strings
};

// Where things are in an instance. What a machine does not use is `none` and takes no room.
struct Layout {
    static constexpr std::uint32_t status = 0;
    static constexpr std::uint32_t firstLane = 1;

    std::uint32_t random = none;
    std::uint32_t timerList = none;
    // After the histories. It is 1 if no eventless transition was enabled when last tried, and the game has set nothing
    // since.
    std::uint32_t settled = none;
    std::uint32_t lastEvent = none; // kept only if code can read it in a later call
    std::uint32_t words = 0;

    std::uint32_t stringBytes = 0;
    std::uint32_t eventWords = 0;        // an event record: its id, its fields, and perhaps its name
    std::uint32_t eventName = none;      // where in a record the name of an undeclared event goes
    std::uint32_t delayedEventWords = 0; // a record without its name
    std::uint32_t timerListEntryWords = 0;
    std::uint32_t timerListCapacity = 0;
    std::uint32_t raisedCapacity = 0;
    std::uint32_t sentCapacity = 0;
    std::uint32_t delayedCapacity = 0;
};

enum Status : Word { Unstarted, Running, Finished };

struct TimerName {
    std::string id;
    std::string trigger;  // "after 3s"
    std::string numbered; // "after 3s#2", for the second such in its state
};

// By the hash of an identity.
using IdentityIndex = std::unordered_map<std::uint64_t, std::uint32_t>;

// See identity.h.
struct Identities {
    std::string machine;
    std::vector<std::string> stateIds; // mostly empty
    std::unordered_map<std::uint32_t, TimerName> timerNames;
    std::vector<std::string> variableIds;
    IdentityIndex states;
    IdentityIndex timers;
    IdentityIndex variables;
};

// Where things are in the memory that a call needs only while it runs. The code's arrays come first.
struct ScratchLayout {
    std::size_t words = 0;
    std::size_t currentEvent = 0;
    std::size_t draftEvent = 0; // the one that the machine's code is putting together
    std::size_t hostEvent = 0;  // the one that the game is sending, perhaps in the middle of that
    std::size_t raised = 0;
    std::size_t sent = 0;
    std::size_t strings = 0;
};

// The machine's file, for the live link to show. Only the loader keeps it.
struct Source {
    std::string text;
    std::string path; // absolute, or empty if the game gave the text
    std::vector<std::pair<std::string, std::string>>
        usedFiles{}; // the path of each, from that file's folder, and its text
};

struct Tables {
    std::string name;
    std::vector<State> states;
    std::vector<std::string> stateNames;
    std::vector<Transition> transitions;
    std::vector<EventTrigger> listeners;
    std::vector<std::uint32_t> lists;
    std::vector<Event> events;
    std::vector<std::string> fieldNames; // by key
    std::vector<Cell> variables;
    std::vector<Function> functions;                // the game's
    std::vector<std::string> declaredFunctionNames; // with the machine's own, as CodeSite counts them
    std::vector<Enumeration> enumerations;
    std::vector<Invariant> invariants;
    std::vector<std::string> cancelIds; // in NameOrder
    Code code;
    std::shared_ptr<const ir::Module> designersCode;            // for the tools; a game's program has none
    std::shared_ptr<const language::OwnFunctions> ownFunctions; // for expressions that are compiled later
    Layout layout;
    ScratchLayout scratch;
    Range updatedWords; // update code writes no word outside these
    Identities identities;
    Numberings numberings;
    FastPaths fastPaths;
    Source source;
    std::vector<Word> initialMemory;
    std::uint64_t fingerprint = 0; // of all that gives an instance's words their meaning
    bool hasEventless = false;
    bool hasHistory = false;
    bool hasUpdateCode = false;
    bool updateNeedsServices = false; // in any state

    StateId stateId(std::uint32_t state) const { return numberings.states.id<StateId>(state); }
    EventId eventId(std::uint32_t event) const { return numberings.events.id<EventId>(event); }

    std::size_t wordsToAllocate() const {
        return layout.words + (scratch.words > stackScratchWords ? scratch.words : 0);
    }
    std::uint32_t firstHistoryWord() const { return Layout::firstLane + states[0].lanes; }

    bool isActive(std::uint32_t state, const Word* lanes) const {
        const Word deepest = lanes[states[state].lane];
        return state <= deepest && deepest < states[state].end;
    }

    bool contains(std::uint32_t outer, std::uint32_t inner) const { return outer < inner && inner < states[outer].end; }

    bool isDone(std::uint32_t state, const Word* lanes) const {
        const State& row = states[state];
        if (row.shape != Shape::Parallel) {
            const State& deepest = states[lanes[row.lane]];
            return deepest.shape == Shape::Final && deepest.parent == state;
        }
        for (std::uint32_t region = state + 1; region < row.end; region = states[region].end) {
            if (!states[region].isHistory() && !isDone(region, lanes))
                return false;
        }
        return true;
    }

    // The parallel state that may be done now that this one is, or none. The machine itself finishes instead.
    std::uint32_t parallelAround(std::uint32_t state) const {
        const std::uint32_t parent = states[state].parent;
        return parent != 0 && states[parent].shape == Shape::Parallel ? parent : none;
    }

    // The innermost state that a transition does not leave, given its first and last target in document order.
    std::uint32_t domainOf(const Transition& transition, std::uint32_t first, std::uint32_t last) const {
        std::uint32_t domain = transition.internal ? transition.source : states[transition.source].parent;
        while (domain > transition.outermost &&
               (states[domain].shape != Shape::Compound || !contains(domain, first) || !contains(domain, last)))
            domain = states[domain].parent;
        return domain;
    }
};

} // namespace stateyard::vm
