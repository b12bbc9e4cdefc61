// An instance as plain values, on its way to a save or from one.

using Bytes = std::vector<std::byte>;

// A bool or an enum's value is a number here.
struct Value {
#if STATEYARD_COLLECTIONS
    bool operator==(const Value& other) const {
        return number == other.number && std::signbit(number) == std::signbit(other.number) && text == other.text &&
               items == other.items;
    }
#endif

    double number = 0;
    std::string text{};
#if STATEYARD_COLLECTIONS
    std::vector<Value> items{}; // of a set, a bool for each key
#endif
};

struct SavedEvent {
    int id = 0;
    std::string name{};          // empty if it is the event's own
    std::vector<Value> fields{}; // by key
};

// A running timer, or else a delayed event.
struct SavedEntry {
    std::int64_t left = 0;
    std::int64_t period = 0;
    int timer = -1;
    int cancelId = -1;
    SavedEvent event{};
};

// All that an instance keeps, whatever its machine.
struct Contents {
    Progress progress = Unstarted;
    std::vector<int> active;
    std::vector<int> history;
    std::vector<Value> variables;
#if STATEYARD_COLLECTIONS
    std::vector<Value> initial; // what the variables start as, if any is a constant
#endif
    std::uint64_t random = 0;
    std::vector<SavedEntry> timerList;
    SavedEvent lastEvent;

    bool isActive(const Chart& chart, int state) const {
        return progress != Unstarted && chart.isWithin(state, active[chart.states[state].lane]);
    }
};

constexpr std::uint32_t saveMagic = 0x44595453; // "STYD"

// FNV-1a.
inline std::uint64_t hashOf(const Bytes& bytes, std::size_t count) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (std::size_t at = 0; at < count; ++at)
        hash = (hash ^ static_cast<std::uint8_t>(bytes[at])) * 0x100000001B3;
    return hash;
}
