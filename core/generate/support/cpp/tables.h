// The rows in which a machine describes its states, timers and variables.

template <typename Row>
struct Rows {
    constexpr Rows() = default;
    template <int size>
    constexpr Rows(const Row (&rows)[size]) : first(rows), count(size) {} // NOLINT(modernize-avoid-c-arrays)

    constexpr const Row& operator[](int position) const { return first[position]; }
    const Row* begin() const { return first; }
    const Row* end() const { return first + count; }

    const Row* first = nullptr;
    int count = 0;
};

using Names = Rows<std::string_view>;

enum class Shape : std::uint8_t { Leaf, Final, Compound, Parallel, History, DeepHistory };
// As a save numbers them. The last is for a constant that is as its machine declares it.
enum class Kind : std::uint8_t { Flag, Whole, Real, Text, Choice, Set, Table, List, Unchanged };
enum Progress : std::uint8_t { Unstarted, Running, Finished };

// States are in document order, so those inside one follow it, up to its last. State 0 is the machine itself.
// There is a lane for each leaf that can be active at once, which holds the deepest active state in it.
struct StateRow {
    int parent;
    int last;
    Shape shape;
    int lane;
    int lanes;
    std::string_view path;
    std::string_view identity; // empty if it is the path
};

// An initial state of another, or a default of a history state.
struct StartRow {
    int state;
    int start;
};

struct TimerRow {
    int transition;
    int state;
    bool repeats;
    std::string_view identity;
    std::string_view trigger;
};

// A variable, or a field of an event. A collection has its kind and limits for each item.
struct CellRow {
    std::string_view name;
    std::string_view identity;
    Kind kind;
    double least;
    double most;
    Names choices;
    int event;
    int key;
#if STATEYARD_COLLECTIONS
    bool isConstant = false;
    Kind collection = Kind::Flag;
    int capacity = 0; // zero unless it is a collection
    Names keys{};
#endif
};

struct Chart {
    std::string_view name;
    std::string_view identity;
    Rows<StateRow> states;
    Rows<StartRow> starts;
    Rows<TimerRow> timers;
    Names events;
    Names cancelIds;
    Rows<CellRow> variables;
    Rows<CellRow> fields;
    int delayedCapacity;
    int stringCapacity;
    bool usesRandom;
    bool keepsLastEvent;

    bool isWithin(int outer, int inner) const { return outer <= inner && inner <= states[outer].last; }
    bool holds(int outer, int inner) const { return outer != inner && isWithin(outer, inner); }
    bool isHistory(int state) const { return states[state].shape >= Shape::History; }
#if STATEYARD_COLLECTIONS
    bool hasConstants() const {
        return std::any_of(variables.begin(), variables.end(), [](const CellRow& cell) { return cell.isConstant; });
    }
#endif
    std::string_view identityOf(int state) const {
        return states[state].identity.empty() ? states[state].path : states[state].identity;
    }

    // A history state's record has a slot for a child, or one for each lane of its parent.
    int slotsOf(int state) const {
        return states[state].shape == Shape::DeepHistory ? states[states[state].parent].lanes : int{isHistory(state)};
    }

    // An event that the machine never names, such as "hit.ice", counts as the nearest that it does.
    int nearestEvent(std::string_view wanted) const {
        int nearest = 0;
        for (int event = 1; event < events.count; ++event) {
            const std::size_t size = events[event].size();
            if (size > events[nearest].size() && wanted.substr(0, size) == events[event] &&
                (wanted.size() == size || wanted[size] == '.'))
                nearest = event;
        }
        return nearest;
    }
};

template <typename Own>
inline constexpr Chart chartOf{Own::machineName,   Own::machineIdentity, Own::states,         Own::starts,
                               Own::timers,        Own::events,          Own::cancelIds,      Own::variableRows,
                               Own::fieldRows,     Own::delayedCapacity, Own::stringCapacity, Own::usesRandom,
                               Own::keepsLastEvent};
