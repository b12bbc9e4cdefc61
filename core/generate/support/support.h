// What every generated C++ machine needs besides its own logic: queues, timers, random numbers, the log and saving.
// Each header holds a copy, under a name that changes with this text, so machines from two releases can meet.
#ifndef STATEYARD_SUPPORT
#define STATEYARD_SUPPORT

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||                         \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
#error "Fast floating point would give this Stateyard machine other results than the editor. Compile the files that \
include it with -fno-fast-math, or with /fp:precise (in Unreal, set the module's FPSemantics to Precise)."
#elif defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "x87 floating point would give this Stateyard machine other results than the editor. Use -msse2 -mfpmath=sse."
#endif

// A guard may say what is always so, and a machine may have no use for a parameter or a local. Some of clang's options
// for fast floating point set no macro.
#ifdef __clang__
#define STATEYARD_BEGIN                                                                                                \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wtautological-compare\"")                        \
        _Pragma("GCC diagnostic ignored \"-Wunused-parameter\"")                                                       \
            _Pragma("GCC diagnostic ignored \"-Wunused-variable\"")                                                    \
                _Pragma("GCC diagnostic ignored \"-Wunused-but-set-variable\"")                                        \
                    _Pragma("GCC diagnostic ignored \"-Wignored-pragmas\"")                                            \
                        _Pragma("float_control(precise, on, push)")
#define STATEYARD_END _Pragma("float_control(pop)") _Pragma("GCC diagnostic pop")
#elif defined(__GNUC__)
#define STATEYARD_BEGIN                                                                                                \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wtautological-compare\"")                        \
        _Pragma("GCC diagnostic ignored \"-Wunused-parameter\"")                                                       \
            _Pragma("GCC diagnostic ignored \"-Wunused-variable\"")                                                    \
                _Pragma("GCC diagnostic ignored \"-Wunused-but-set-variable\"")
#define STATEYARD_END _Pragma("GCC diagnostic pop")
#else
#define STATEYARD_BEGIN
#define STATEYARD_END
#endif

#ifdef __GNUC__
#define STATEYARD_RARE __attribute__((cold, noinline))
#define STATEYARD_APART __attribute__((noinline))
#define STATEYARD_HOT __attribute__((flatten))
#define STATEYARD_UNROLL _Pragma("GCC unroll 4")
#else
#define STATEYARD_RARE
#define STATEYARD_APART
#define STATEYARD_HOT
#define STATEYARD_UNROLL
#endif

STATEYARD_BEGIN
namespace stateyard_support {

// ---- The machine's tables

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
    bool isConstant = false;
    Kind collection = Kind::Flag;
    int capacity = 0; // zero unless it is a collection
    Names keys{};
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
    bool hasConstants() const {
        return std::any_of(variables.begin(), variables.end(), [](const CellRow& cell) { return cell.isConstant; });
    }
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

// ---- Text and numbers

// A string in place. One that is too long keeps its size, so that the machine can refuse it.
template <int capacity>
struct Text {
    static Text of(std::string_view text) { return Text{} = text; }
    Text& operator=(std::string_view text) {
        size = text.size();
        if (size > 0 && size <= capacity)
            std::memmove(bytes.data(), text.data(), size);
        return *this;
    }
    operator std::string_view() const { return {bytes.data(), size <= capacity ? size : 0}; }

    std::size_t size;
    std::array<char, capacity> bytes;
};

// A set and a table are plain arrays.
template <typename Item, int capacity>
struct List {
    Item& operator[](int position) { return items[position]; }
    const Item& operator[](int position) const { return items[position]; }

    int length;
    std::array<Item, capacity> items;
};

inline std::string_view spell(double number, std::array<char, 48>& digits) {
    const double size = std::fabs(number);
    const auto format =
        size == 0 || (size >= 1e-6 && size < 1e21) ? std::chars_format::fixed : std::chars_format::scientific;
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), size == 0 ? 0.0 : number, format).ptr;
    return {digits.data(), static_cast<std::size_t>(end - digits.data())};
}

inline std::string textOf(double number) {
    std::array<char, 48> digits{};
    return std::string(spell(number, digits));
}

template <typename... Parts>
std::string concat(const Parts&... parts) {
    std::string whole;
    (whole.append(parts), ...);
    return whole;
}

// It holds one byte more than a line may, to tell whether the cut would split a character.
struct LogLine {
    STATEYARD_RARE void add(std::string_view text) { size += text.copy(bytes.data() + size, bytes.size() - size); }
    std::string_view whole() const {
        std::size_t end = size < bytes.size() ? size : size - 1;
        while (end > 0 && end < size && (bytes[end] & 0xC0) == 0x80)
            --end;
        return {bytes.data(), end};
    }

    std::size_t size;
    std::array<char, 1025> bytes;
};

inline std::string_view causeOf(int kind) {
    switch (kind) {
    case 1: return "the result is too large";
    case 2: return "division by zero";
    case 3: return "a negative number has no square root and no fractional power";
    case 4: return "the range of randomInt is empty";
    case 5: return "the value is outside its min and max";
    case 6: return "the string is missing, or longer than the capacity 'string'";
    case 7: return "the time of 'every' must be above zero";
    case 8: return "the event has no such field";
    case 9: return "more events are waiting than the capacity 'raised'";
    case 10: return "more events are waiting than the capacity 'sent'";
    case 11: return "more events are waiting than the capacity 'delayed'";
    case 12: return "an endless loop: 10000 steps with no time passing";
    case 13: return "the list has no item at this index";
    case 14: return "the list has no room for another item";
    case 15: return "the list is empty";
    case 16: return "a weight cannot be below zero";
    case 128: return "the value is not one of its type";
    case 130: return "update needs a time of zero or more";
    case 131: return "the machine has not been started";
    case 133: return "an instance cannot be saved from one of its own callbacks";
    case 135: return "a constant can be set only before the start";
    default: return "an unknown fault";
    }
}

// ---- Saves, in the format of the manual's page on the save format

using Bytes = std::vector<std::byte>;

// A bool or an enum's value is a number here.
struct Value {
    bool operator==(const Value& other) const {
        return number == other.number && std::signbit(number) == std::signbit(other.number) && text == other.text &&
               items == other.items;
    }

    double number = 0;
    std::string text{};
    std::vector<Value> items{}; // of a set, a bool for each key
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

class SaveWriter {
public:
    // `initial` is read only for constants.
    SaveWriter(const Chart& chart, const Contents& contents, const Contents& initial)
        : chart_(chart), contents_(contents), initial_(initial) {}

    Bytes write() {
        bits(saveMagic, 4);
        bits(1, 4);
        text(chart_.identity);
        flag(contents_.progress != Unstarted);
        chains(contents_.active.data(), chart_.states[0].lanes);
        list(chart_.states.count, [&, slot = 0](int state) mutable {
            slot += chart_.slotsOf(state);
            return chart_.isHistory(state) && history(state, slot - chart_.slotsOf(state));
        });
        list(chart_.variables.count, [&](int one) { return variable(one); });
        if (flag(chart_.usesRandom))
            bits(contents_.random, 8);
        list(static_cast<int>(contents_.timerList.size()), [&](int one) { return entry(contents_.timerList[one]); });
        // A few states that are not active follow the spent timers, to tell this machine from another.
        list(chart_.timers.count + chart_.states.count, [&, sampled = 0](int one) mutable {
            const int state = one - chart_.timers.count;
            if (state < 0)
                return isSpent(chart_.timers[one]) && text(chart_.timers[one].identity);
            return state > 0 && !contents_.isActive(chart_, state) && sampled++ < 8 && text(chart_.identityOf(state));
        });
        if (flag(chart_.keepsLastEvent))
            event(contents_.lastEvent);
        list(chart_.states[0].lanes, [&](int lane) {
            const int leaf = contents_.active[lane];
            return chart_.states[leaf].shape == Shape::Final && text(chart_.identityOf(leaf));
        });
        bits(hashOf(bytes_, bytes_.size()), 8);
        return bytes_;
    }

private:
    void bits(std::uint64_t number, int count) {
        for (int position = 0; position < count; ++position)
            bytes_.push_back(static_cast<std::byte>(number >> (8 * position) & 255));
    }

    bool flag(bool isSet) {
        bits(isSet ? 1 : 0, 1);
        return isSet;
    }

    bool text(std::string_view words) {
        bits(words.size(), 4);
        for (const char one : words)
            bytes_.push_back(static_cast<std::byte>(one));
        return true;
    }

    // `write` gives whether it wrote an item for that position.
    template <typename Write>
    void list(int positions, Write write) {
        const std::size_t head = bytes_.size();
        bits(0, 4);
        std::uint32_t count = 0;
        for (int position = 0; position < positions; ++position)
            count += write(position) ? 1 : 0;
        for (std::size_t at = 0; at < 4; ++at)
            bytes_[head + at] = static_cast<std::byte>(count >> (8 * at) & 255);
    }

    void chains(const int* innermost, int count) {
        list(count, [&](int position) {
            std::vector<int> chain;
            for (int state = innermost[position]; state != 0; state = chart_.states[state].parent)
                chain.push_back(state);
            if (!chain.empty())
                list(static_cast<int>(chain.size()), [&](int link) { return text(chart_.identityOf(chain[link])); });
            return !chain.empty();
        });
    }

    bool history(int state, int slot) {
        if (contents_.history[slot] == 0)
            return false;
        text(chart_.identityOf(state));
        chains(&contents_.history[slot], chart_.slotsOf(state));
        return true;
    }

    bool variable(int one) {
        const CellRow& cell = chart_.variables[one];
        const Value& held = contents_.variables[one];
        const bool isUnchanged = cell.isConstant && held == initial_.variables[one];
        text(cell.identity.empty() ? cell.name : cell.identity);
        if (!isUnchanged && cell.capacity == 0)
            return value(cell, held);
        bits(static_cast<std::uint8_t>(isUnchanged ? Kind::Unchanged : cell.collection), 1);
        if (!isUnchanged)
            list(static_cast<int>(held.items.size()),
                 [&](int position) { return item(cell, position, held.items[position]); });
        return true;
    }

    bool item(const CellRow& cell, int position, const Value& held) {
        if (cell.collection != Kind::Set)
            return text(cell.collection == Kind::Table ? cell.keys[position] : "") && value(cell, held);
        if (held.number == 0)
            return false;
        text("");
        bits(static_cast<std::uint8_t>(Kind::Choice), 1);
        return text(cell.keys[position]);
    }

    bool value(const CellRow& cell, const Value& held) {
        bits(static_cast<std::uint8_t>(cell.kind), 1);
        std::uint64_t real = 0;
        std::memcpy(&real, &held.number, sizeof real);
        if (cell.kind == Kind::Real)
            bits(real, 8);
        else if (cell.kind < Kind::Real)
            bits(static_cast<std::uint32_t>(static_cast<int>(held.number)), cell.kind == Kind::Flag ? 1 : 4);
        else
            text(cell.kind == Kind::Text ? held.text : cell.choices[static_cast<int>(held.number)]);
        return true;
    }

    void event(const SavedEvent& saved) {
        text(saved.name.empty() ? chart_.events[saved.id] : saved.name);
        list(chart_.fields.count, [&](int one) {
            const CellRow& field = chart_.fields[one];
            return field.event == saved.id && text(field.name) && value(field, saved.fields[field.key]);
        });
    }

    bool entry(const SavedEntry& saved) {
        bits(static_cast<std::uint64_t>(saved.left), 8);
        if (!flag(saved.timer >= 0)) {
            if (flag(saved.cancelId >= 0))
                text(chart_.cancelIds[saved.cancelId]);
            event(saved.event);
        }
        for (const TimerRow& timer : chart_.timers) {
            if (timer.transition == saved.timer && text(timer.identity) && text(timer.trigger))
                bits(static_cast<std::uint64_t>(saved.period), 8);
        }
        return true;
    }

    bool isSpent(const TimerRow& timer) const {
        const auto isIt = [&](const SavedEntry& one) { return one.timer == timer.transition; };
        return contents_.isActive(chart_, timer.state) &&
               std::none_of(contents_.timerList.begin(), contents_.timerList.end(), isIt);
    }

    const Chart& chart_;
    const Contents& contents_;
    const Contents& initial_;
    Bytes bytes_;
};

// States that can be active together, gathered one by one.
class Configuration {
public:
    Configuration(const Chart& chart, int top) : lanes(chart.states[0].lanes), chart_(chart) {
        lanes[laneOf(top)] = top;
    }

    // The child that holds a gathered state, or 0.
    int childOf(int state) const {
        for (int lane = laneOf(state); lane < laneOf(state) + chart_.states[state].lanes; ++lane) {
            for (int inner = lanes[lane]; chart_.holds(state, inner); inner = chart_.states[inner].parent) {
                if (chart_.states[inner].parent == state)
                    return inner;
            }
        }
        return 0;
    }

    // With its ancestors. False if it excludes a state that is there already.
    bool add(int state) {
        int known = state;
        while (!chart_.isWithin(known, lanes[laneOf(known)]))
            known = chart_.states[known].parent;
        if (known != state && chart_.states[known].shape == Shape::Compound && childOf(known) != 0)
            return false;
        for (; state != known; state = chart_.states[state].parent)
            lanes[laneOf(state)] = (std::max)(lanes[laneOf(state)], state);
        return true;
    }

    // Adds initial states wherever nothing is active inside a state.
    void complete(int state) {
        if (chart_.states[state].last == state)
            return;
        if (childOf(state) == 0)
            addStarts(state);
        if (chart_.states[state].shape == Shape::Compound)
            complete(childOf(state));
        for (const int region : regionsOf(state)) {
            add(region);
            complete(region);
        }
    }

    bool isDone(int state) const {
        const StateRow& deepest = chart_.states[lanes[laneOf(state)]];
        if (chart_.states[state].shape != Shape::Parallel)
            return deepest.shape == Shape::Final && deepest.parent == state;
        const std::vector<int> regions = regionsOf(state);
        return std::all_of(regions.begin(), regions.end(), [this](int region) { return isDone(region); });
    }

    std::vector<int> lanes;

private:
    int laneOf(int state) const { return chart_.states[state].lane; }

    std::vector<int> regionsOf(int state) const {
        std::vector<int> regions;
        const StateRow& row = chart_.states[state];
        for (int child = state + 1; row.shape == Shape::Parallel && child <= row.last;
             child = chart_.states[child].last + 1) {
            if (!chart_.isHistory(child))
                regions.push_back(child);
        }
        return regions;
    }

    void addStarts(int state) {
        for (const StartRow& row : chart_.starts) {
            if (row.state == state && chart_.isHistory(row.start))
                addStarts(row.start);
            else if (row.state == state)
                add(row.start);
        }
    }

    const Chart& chart_;
};

// Reads a save, and fits it to the machine as it is now. After the first thing that is wrong, it reads only zeros.
class SaveReader {
public:
    // The contents are those of an instance that has not started.
    SaveReader(const Chart& chart, const Bytes& bytes, Contents& contents)
        : mostLeft(chart.timers.count, -1), chart_(chart), bytes_(bytes), contents_(contents), end_(bytes.size()) {}

    // Gives why the save is refused, or nothing.
    std::string read() {
        if (bits(4) != saveMagic)
            return "this is no Stateyard save";
        const std::size_t body = at_ = end_ < 12 ? 4 : end_ - 8;
        if (bits(8) != hashOf(bytes_, body))
            return "the save is damaged or cut short: its checksum is wrong";
        at_ = 4;
        end_ = body;
        const std::uint64_t version = bits(4);
        if (version > 1)
            return concat("the save is of version ", textOf(static_cast<double>(version)),
                          ", which needs a later Stateyard");
        const std::string_view machine = text();
        const bool isOwnName = machine == chart_.name || machine == chart_.identity;
        if (!isOwnName)
            note("the save is of ", named("a machine called", machine));
        readParts();
        if (version != 1 || !isSound_ || at_ != end_)
            return "the save is damaged: its parts do not follow the format";
        const std::int64_t unshared = lostParts_ + chart_.variables.count - sharedVariables_;
        if (!isOwnName && unshared > 0 && unshared >= sharedParts_ + sharedVariables_)
            return concat("the save is of another machine, called '", machine, "'");
        return {};
    }

    std::vector<std::string> changes;
    std::vector<std::int64_t> mostLeft; // for each timer that is yet to start; otherwise -1

private:
    struct NamedValue {
        std::string_view name;
        Kind kind;
        Value value;
        std::vector<NamedValue> items{};
    };

    bool expect(bool isSo) { return isSound_ = isSound_ && isSo; }

    std::uint64_t bits(std::size_t count) {
        std::uint64_t number = 0;
        for (std::size_t position = 0; position < count && expect(count - position <= end_ - at_); ++position)
            number |= static_cast<std::uint64_t>(bytes_[at_++]) << (8 * position);
        return number;
    }

    bool flag() {
        const std::uint64_t byte = bits(1);
        return expect(byte <= 1) && byte == 1;
    }

    std::int64_t duration() {
        const std::uint64_t count = bits(8);
        return expect(count >> 63 == 0) ? static_cast<std::int64_t>(count) : 0;
    }

    std::string_view text() {
        const auto count = static_cast<std::size_t>(bits(4));
        if (!expect(count <= end_ - at_))
            return {};
        return {reinterpret_cast<const char*>(bytes_.data()) + std::exchange(at_, at_ + count), count};
    }

    template <typename Read>
    void list(Read read) {
        for (std::uint64_t left = bits(4); left > 0 && isSound_; --left)
            read();
    }

    NamedValue namedValue(bool isItem = false) {
        NamedValue saved{text(), static_cast<Kind>(bits(1)), {}};
        if (saved.kind == Kind::Flag) {
            saved.value.number = flag() ? 1 : 0;
        } else if (saved.kind == Kind::Whole) {
            saved.value.number = static_cast<std::int32_t>(bits(4));
        } else if (saved.kind == Kind::Real) {
            const std::uint64_t real = bits(8);
            std::memcpy(&saved.value.number, &real, sizeof real);
        } else if (saved.kind <= Kind::Choice) {
            saved.value.text = text();
        } else if (expect(!isItem && saved.kind <= Kind::Unchanged) && saved.kind != Kind::Unchanged) {
            list([&] { saved.items.push_back(namedValue(true)); });
        }
        return saved;
    }

    static std::string named(std::string_view kind, std::string_view name) { return concat(kind, " '", name, "'"); }

    template <typename... Parts>
    void note(const Parts&... parts) {
        changes.push_back(concat(parts...));
    }

    static int positionIn(Names names, std::string_view name, int first = 0) {
        const auto* found = std::find(names.begin() + first, names.end(), name);
        return found == names.end() ? -1 : static_cast<int>(found - names.begin());
    }

    int findState(std::string_view identity) const {
        for (int state = 1; state < chart_.states.count; ++state) {
            if (chart_.identityOf(state) == identity)
                return state;
        }
        return 0;
    }

    int findTimer(std::string_view identity) const {
        int timer = chart_.timers.count - 1;
        while (timer >= 0 && chart_.timers[timer].identity != identity)
            --timer;
        return timer;
    }

    bool isStarted() const { return contents_.progress != Unstarted; }
    void count(bool isShared) { ++(isShared ? sharedParts_ : lostParts_); }

    void readParts() {
        const bool wasStarted = flag();
        const std::size_t leaves = at_;
        list([&] { list([&] { count(findState(text()) != 0); }); });
        if (wasStarted) {
            at_ = leaves;
            Configuration active = readChains(0, "");
            active.complete(0);
            contents_.active = active.lanes;
            contents_.progress = active.isDone(0) ? Finished : Running;
        }
        list([&] { readHistory(); });
        list([&] { readVariable(); });
        if (flag())
            contents_.random = bits(8);
        for (int timer = 0; timer < chart_.timers.count; ++timer)
            mostLeft[timer] = contents_.isActive(chart_, chart_.timers[timer].state) ? INT64_MAX : -1;
        list([&] {
            const std::int64_t left = duration();
            flag() ? readTimer(left) : readDelayed(left);
        });
        list([&] { readSpentTimer(); });
        if (flag())
            readLastEvent();
        readFinalLeaves();
    }

    // Each chain gives its innermost state that is still inside `top`.
    Configuration readChains(int top, std::string_view aside) {
        Configuration gathered(chart_, top);
        list([&] {
            std::vector<std::string_view> chain;
            list([&] { chain.push_back(text()); });
            const auto survives = [&](std::string_view link) {
                return chart_.holds(top, findState(link)) && !chart_.isHistory(findState(link));
            };
            const auto link = std::find_if(chain.begin(), chain.end(), survives);
            const int survivor = link == chain.end() ? top : findState(*link);
            const std::string lost = concat(named("state", chain.empty() ? "" : chain[0]), aside);
            if (!gathered.add(survivor))
                note(lost, " can no longer be active together with the others");
            else if (link != chain.begin())
                note(lost, " is gone, so ",
                     survivor == 0 ? "the machine" : named("state", chart_.states[survivor].path), " starts afresh");
        });
        return gathered;
    }

    void readHistory() {
        const std::string_view identity = text();
        const int history = findState(identity);
        if (!isStarted() || !chart_.isHistory(history)) {
            if (isStarted())
                note(named("history state", identity), " is gone");
            list([&] { list([&] { text(); }); });
            return;
        }
        int slot = 0;
        for (int state = 0; state < history; ++state)
            slot += chart_.slotsOf(state);
        const StateRow& row = chart_.states[history];
        Configuration inside =
            readChains(row.parent, concat(", which ", named("history state", row.path), " remembered,"));
        if (inside.childOf(row.parent) == 0 || contents_.history[slot] != 0)
            return;
        inside.complete(row.parent);
        contents_.history[slot] = inside.childOf(row.parent);
        if (row.shape == Shape::DeepHistory)
            std::copy_n(&inside.lanes[row.lane], chart_.slotsOf(history), &contents_.history[slot]);
    }

    static std::string shown(Kind kind, const Value& value) {
        if (kind == Kind::Flag)
            return value.number != 0 ? "true" : "false";
        return kind >= Kind::Text ? concat("'", value.text, "'") : textOf(value.number);
    }

    // Gives whether the cell now holds what was saved.
    bool fit(const CellRow& cell, const NamedValue& saved, Value& held) const {
        const double number = saved.value.number;
        if (cell.kind == Kind::Choice) {
            const int choice = saved.kind >= Kind::Text ? positionIn(cell.choices, saved.value.text) : -1;
            held.number = choice >= 0 ? choice : held.number;
            held.text = cell.choices[static_cast<int>(held.number)];
            return choice >= 0;
        }
        bool isUsable = (saved.kind == Kind::Whole || saved.kind == Kind::Real) && std::isfinite(number);
        if (cell.kind == Kind::Whole)
            isUsable = isUsable && number == std::floor(number) && number >= INT32_MIN && number <= INT32_MAX;
        else if (cell.kind == Kind::Flag)
            isUsable = saved.kind == Kind::Flag;
        else if (cell.kind == Kind::Text)
            isUsable =
                saved.kind >= Kind::Text && saved.value.text.size() <= static_cast<std::size_t>(chart_.stringCapacity);
        if (isUsable)
            held = {std::clamp(number, cell.least, cell.most), saved.value.text};
        return isUsable && held.number == number;
    }

    void placeSingle(const CellRow& cell, const NamedValue& saved, Value& held, std::string_view subject) {
        if (!fit(cell, saved, held))
            note(subject, " cannot be ", shown(saved.kind, saved.value), " any more, and is ", shown(cell.kind, held));
    }

    // A key that is new keeps its initial value in a table, and is no member of a set.
    void placeByKey(const CellRow& cell, const NamedValue& saved, Value& held, std::string_view subject) {
        const bool isSet = cell.collection == Kind::Set;
        if (isSet)
            held.items.assign(held.items.size(), {});
        for (const NamedValue& item : saved.items) {
            const std::string_view key = isSet ? item.value.text : item.name;
            const int position = positionIn(cell.keys, key);
            if (position < 0)
                note(subject, " cannot hold '", key, "' any more");
            else if (isSet)
                held.items[position].number = 1;
            else
                placeSingle(cell, item, held.items[position], concat("'", key, "' in ", subject));
        }
    }

    // A number keeps its index. Any other item that no longer fits is dropped, so that it does not become another.
    void placeInList(const CellRow& cell, const NamedValue& saved, Value& held, std::string_view subject) {
        held.items.clear();
        for (const NamedValue& item : saved.items) {
            if (static_cast<int>(held.items.size()) == cell.capacity)
                return note(subject, " has a capacity of ", textOf(cell.capacity), " now, so it lost its last items");
            Value& added = held.items.emplace_back(Value{std::clamp(0.0, cell.least, cell.most)});
            if (cell.kind == Kind::Whole || cell.kind == Kind::Real) {
                placeSingle(cell, item, added, concat("an item of ", subject));
            } else if (!fit(cell, item, added)) {
                held.items.pop_back();
                note(subject, " cannot hold ", shown(item.kind, item.value), " any more");
            }
        }
    }

    void place(const CellRow& cell, const NamedValue& saved, Value& held, std::string_view subject) {
        if (saved.kind == Kind::Unchanged)
            return;
        if (cell.capacity == 0 && saved.kind <= Kind::Choice)
            placeSingle(cell, saved, held, subject);
        else if (cell.capacity == 0 || saved.kind != cell.collection)
            note(subject, " has another type now, so it has its initial value");
        else if (saved.kind == Kind::List)
            placeInList(cell, saved, held, subject);
        else
            placeByKey(cell, saved, held, subject);
    }

    void readVariable() {
        const NamedValue saved = namedValue();
        for (int variable = 0; variable < chart_.variables.count; ++variable) {
            if (const CellRow& cell = chart_.variables[variable];
                (cell.identity.empty() ? cell.name : cell.identity) == saved.name) {
                place(cell, saved, contents_.variables[variable], named("variable", cell.name));
                ++sharedVariables_;
                return;
            }
        }
        ++lostParts_;
        note(named("variable", saved.name), " is gone");
    }

    void readTimer(std::int64_t left) {
        const std::string_view identity = text();
        const std::string_view trigger = text();
        const std::int64_t period = duration();
        const int timer = findTimer(identity);
        if (timer >= 0 && mostLeft[timer] >= 0) {
            const TimerRow& row = chart_.timers[timer];
            const bool isUnchanged = row.trigger == trigger && row.repeats == (period > 0);
            if (isUnchanged)
                contents_.timerList.push_back({left, period, row.transition});
            mostLeft[timer] = isUnchanged ? -1 : left;
        } else if (isStarted()) {
            note(named("timer", identity), " is gone, or its state is not active");
        }
    }

    void readSpentTimer() {
        const std::string_view identity = text();
        const int timer = findTimer(identity);
        if (timer >= 0)
            mostLeft[timer] = -1;
        count(timer >= 0 || findState(identity) != 0);
    }

    SavedEvent readFields(int id, std::string_view name) {
        SavedEvent event{id, {}, std::vector<Value>(chart_.fields.count)};
        for (const CellRow& field : chart_.fields) {
            if (field.event == id)
                event.fields[field.key].number = std::clamp(0.0, field.least, field.most);
        }
        list([&] {
            const NamedValue saved = namedValue();
            const std::string subject = concat(named("field", saved.name), " of ", named("delayed event", name));
            const auto isIt = [&](const CellRow& one) { return one.event == id && one.name == saved.name; };
            if (const CellRow* field = std::find_if(chart_.fields.begin(), chart_.fields.end(), isIt);
                field != chart_.fields.end())
                place(*field, saved, event.fields[field->key], subject);
            else
                note(subject, " is gone");
        });
        return event;
    }

    void readDelayed(std::int64_t left) {
        const int cancelId = flag() ? positionIn(chart_.cancelIds, text()) : -1;
        const std::string_view name = text();
        const int known = positionIn(chart_.events, name, 1);
        if (isStarted() && known > 0 && delayed_++ < chart_.delayedCapacity) {
            contents_.timerList.push_back({left, 0, -1, cancelId, readFields(known, name)});
            return;
        }
        if (isStarted())
            note(named("delayed event", name), " is dropped: the machine ",
                 known > 0 ? "has no room for it" : "no longer knows it");
        list([&] { namedValue(); });
    }

    void readLastEvent() {
        const std::string_view name = text();
        const std::size_t noted = changes.size();
        SavedEvent& last = contents_.lastEvent = readFields(chart_.nearestEvent(name), name);
        // What the machine has already acted on is no loss.
        changes.resize(noted);
        if (name != chart_.events[last.id] && name.size() <= static_cast<std::size_t>(chart_.stringCapacity))
            last.name = name;
    }

    void readFinalLeaves() {
        std::vector<int> leaves = contents_.active;
        list([&] { std::replace(leaves.begin(), leaves.end(), findState(text()), 0); });
        for (const int leaf : leaves) {
            if (chart_.states[leaf].shape == Shape::Final)
                note(named("state", chart_.states[leaf].path), " is final now, but no done event is raised for it");
        }
    }

    const Chart& chart_;
    const Bytes& bytes_;
    Contents& contents_;
    std::size_t at_ = 0;
    std::size_t end_;
    bool isSound_ = true;
    std::int64_t delayed_ = 0;
    std::int64_t sharedParts_ = 0; // besides variables
    std::int64_t sharedVariables_ = 0;
    std::int64_t lostParts_ = 0;
};

// ---- An instance. `Own` is the struct that holds a machine's own types and tables.

// Each machine has these as types of its own, so that a game can overload on them.
template <typename Own>
struct ResultTypes {
    // Ignored: no transition was taken. Queued: the call came from the host, in the middle of another.
    enum class Outcome : std::uint8_t { Ignored, Taken, Queued, Faulted };

    enum class FaultKind : std::uint8_t {
        Overflow = 1,
        DivisionByZero,
        NoRealPower,
        EmptyRandomRange,
        OutOfRange,
        StringTooLong,
        PeriodNotPositive,
        MissingField,
        RaisedQueueFull,
        SentQueueFull,
        TooManyDelayedEvents,
        EndlessLoop,
        BadIndex,
        ListFull,
        ListEmpty,
        NegativeWeight,
        // The game's mistakes, not the machine's.
        WrongValue = 128,
        NegativeTime = 130,
        NotStarted,
        InCallback = 133,
        ConstantWritten = 135,
    };

    // A run-time error. The subject is the variable, field, function, event or state concerned, if any.
    struct Fault {
        FaultKind kind;
        std::string_view place;
        std::string_view subject;
    };

    // The error is empty if the save was taken. The changes are what no longer fits an edited machine.
    struct Restored {
        explicit operator bool() const { return error.empty(); }

        std::string error;
        std::vector<std::string> changes;
    };
};

template <typename Fault>
std::string lineFor(const Fault& fault) {
    const std::string cause =
        concat(fault.place, fault.place.empty() ? "" : ": ", causeOf(static_cast<int>(fault.kind)));
    return fault.subject.empty() ? cause : concat(cause, " ('", fault.subject, "')");
}

template <typename Fault>
void printFault(const Fault& fault) {
    std::fprintf(stderr, "%s\n", lineFor(fault).c_str());
}

template <typename Item, int capacity>
struct Queue {
    bool push(const Item& item) {
        if (count == capacity)
            return false;
        items[(first + count++) % items.size()] = item;
        return true;
    }

    const Item& pop() {
        --count;
        return items[std::exchange(first, (first + 1) % items.size())];
    }

    std::uint32_t count = 0;
    std::uint32_t first = 0;
    std::array<Item, capacity> items;
};

template <typename Item>
struct Queue<Item, 0> {};

// A base class that takes no room in a machine that has no use for it.
template <typename Part>
struct EmptyBase {};
template <bool isNeeded, typename Part>
using Optional = std::conditional_t<isNeeded, Part, EmptyBase<Part>>;

// PCG32 (XSH RR 64/32, by Melissa O'Neill) on stream 54.
struct Random {
    static constexpr std::uint64_t multiplier = 6364136223846793005;
    static constexpr std::uint64_t increment = 109;

    std::uint32_t drawBits() {
        const std::uint64_t old = std::exchange(random, random * multiplier + increment);
        const auto mixed = static_cast<std::uint32_t>(((old >> 18) ^ old) >> 27);
        const auto turn = static_cast<int>(old >> 59);
        return mixed >> turn | mixed << ((32 - turn) & 31);
    }

    double randomFraction() { return drawBits() / 4294967296.0; }

    int randomBetween(std::int64_t low, std::int64_t high) {
        const std::int64_t choices = high - low + 1;
        // Without these lowest draws, every choice is equally likely.
        const std::int64_t surplus = 4294967296 % choices;
        std::int64_t drawn = drawBits();
        while (drawn < surplus)
            drawn = drawBits();
        return static_cast<int>(low + drawn % choices);
    }

    std::uint64_t random = increment * multiplier + increment;
};

// What only some machines keep for each entry of their TimerList.
template <typename Own>
struct Periods {
    std::array<std::int64_t, Own::timerListCapacity> periods{};
};

template <typename Own>
struct DelayedEvents {
    struct Delayed {
        typename Own::CancelId_ cancelId;
        typename Own::Message message;
    };
    std::array<Delayed, Own::timerListCapacity> delayed{};
};

// Running timers and delayed events, in the order in which they started. An unused entry has a time of -1, which is
// later than any other when it is read without its sign.
template <typename Own>
struct TimerList : Optional<Own::keepsPeriods, Periods<Own>>, Optional<(Own::delayedCapacity > 0), DelayedEvents<Own>> {
    using Timer = typename Own::Transition_;
    using SmallTimer = std::conditional_t<Own::hasFewTransitions, std::int8_t, int>;

    TimerList() { timesLeft.fill(-1); }

    int entryCount() const {
        int count = 0;
        while (count < Own::timerListCapacity && timesLeft[count] >= 0)
            ++count;
        return count;
    }

    // A processor cannot foresee how many timers run, so a short list is gone through to its end.
    int entriesToVisit() const { return Own::timerListCapacity <= 4 ? Own::timerListCapacity : entryCount(); }

    Timer timerAt(int position) const { return static_cast<Timer>(owners[position]); }

    std::int64_t periodAt(int position) const {
        if constexpr (Own::keepsPeriods)
            return this->periods[position];
        else
            return Own::periodOf(timerAt(position));
    }

    std::int64_t timeToNext() const {
        std::uint64_t least = UINT64_MAX;
        const int count = entriesToVisit();
        STATEYARD_UNROLL
        for (int position = 0; position < count; ++position)
            least = (std::min)(least, static_cast<std::uint64_t>(timesLeft[position]));
        return static_cast<std::int64_t>(least);
    }

    void countDown(std::int64_t time) {
        const int count = entriesToVisit();
        STATEYARD_UNROLL
        for (int position = 0; position < count; ++position)
            timesLeft[position] -= time & ~(timesLeft[position] >> 63);
    }

    bool countDownIfNoneDue(std::int64_t time) {
        if (static_cast<std::uint64_t>(timeToNext()) <= static_cast<std::uint64_t>(time))
            return false;
        countDown(time);
        return true;
    }

    void startTimer(Timer timer, std::int64_t left, [[maybe_unused]] std::int64_t period) {
        if (const int position = entryCount(); position < Own::timerListCapacity) {
            timesLeft[position] = left;
            owners[position] = static_cast<SmallTimer>(timer);
            if constexpr (Own::keepsPeriods)
                this->periods[position] = period;
        }
    }

    void removeEntry(int position) {
        for (const int count = entriesToVisit(); position + 1 < count; ++position) {
            timesLeft[position] = timesLeft[position + 1];
            owners[position] = owners[position + 1];
            if constexpr (Own::keepsPeriods)
                this->periods[position] = this->periods[position + 1];
            if constexpr (Own::delayedCapacity > 0)
                this->delayed[position] = this->delayed[position + 1];
        }
        timesLeft[position] = -1;
    }

    void stopTimer(Timer timer) {
        for (int position = 0; position < Own::timerListCapacity && timesLeft[position] >= 0; ++position) {
            if (timerAt(position) == timer)
                return removeEntry(position);
        }
    }

    void cancelEvents(typename Own::CancelId_ id) {
        for (int position = entryCount() - 1; position >= 0; --position) {
            if (timerAt(position) == Timer::Nothing && this->delayed[position].cancelId == id)
                removeEntry(position);
        }
    }

    std::array<std::int64_t, Own::timerListCapacity> timesLeft;
    std::array<SmallTimer, Own::timerListCapacity> owners{}; // Nothing for a delayed event
};

template <typename Own>
struct LastEvent {
    typename Own::Message lastEvent{};
};

// All that an instance keeps from one call to the next.
template <typename Own>
struct Memory : Optional<Own::usesRandom, Random>,
                Optional<Own::keepsLastEvent, LastEvent<Own>>,
                Optional<(Own::timerListCapacity > 0), TimerList<Own>> {
    std::uint8_t status = Unstarted;
    std::array<typename Own::State, Own::laneCount> active{};
    std::array<typename Own::State, Own::historySlots> history{};
    typename Own::Variables_ variables{};
};

// All that is needed only from the beginning of a call until the machine is at rest.
template <typename Own>
struct Call : Own::Call_ {
    // An event that waits its turn or, if the time is not negative, an update.
    struct Sent {
        typename Own::Message message;
        std::int64_t time;
    };

    Call() { current.eventId = {}; } // leaves the buffers alone

    bool hasFaulted = false;
    bool isRefusingSave = false; // the host's onFault may well try to save too
    Queue<Sent, Own::sentCapacity> sent;
    typename Own::Message current;
    typename Own::Message draft;
    Queue<typename Own::Message, Own::raisedCapacity> raised;
    LogLine log;
};

// A copy of a machine is in no call.
template <typename Own>
struct CallPointer {
    CallPointer() = default;
    CallPointer(const CallPointer&) noexcept {}
    CallPointer& operator=(const CallPointer&) noexcept { return *this; } // NOLINT(bugprone-unhandled-self-assignment)
    Call<Own>* operator->() const { return running; }

    Call<Own>* running = nullptr;
};

template <typename Own>
struct LargeCall {
    Call<Own> largeCall;
};

template <typename Own>
constexpr bool isTooLargeForStack = sizeof(Call<Own>) > 65536;

// What the machine's logic builds on. Its functions are the services of the intermediate form, and arithmetic.
template <typename Own>
struct Services : Memory<Own>, Optional<isTooLargeForStack<Own>, LargeCall<Own>> {
    using Message = typename Own::Message;
    using Event = typename Own::Event;
    using FaultKind = typename Own::FaultKind;

    Message& current() {
        if constexpr (Own::keepsLastEvent)
            return this->lastEvent;
        else
            return call->current;
    }

    Event currentEvent() { return current().eventId; }
    std::string_view currentEventName() {
        return current().eventName.size > 0 ? current().eventName : Own::events[static_cast<int>(currentEvent())];
    }

    static Message emptyMessage(Event chosen) {
        Message message{};
        message.eventId = chosen;
        return message;
    }

    void beginEvent(Event chosen) { call->draft = emptyMessage(chosen); }
    bool raiseEvent() { return call->raised.push(call->draft); }
    bool sendEvent() { return call->sent.push({call->draft, -1}); }
    bool hasSent() const { return call->sent.count > 0; }
    std::int64_t popUpdate() { return hasSent() ? call->sent.pop().time : -1; }

    bool popRaised() {
        if (call->raised.count == 0)
            return false;
        current() = call->raised.pop();
        return true;
    }

    bool popSent() {
        if (!hasSent() || call->sent.items[call->sent.first].time >= 0)
            return false;
        current() = call->sent.pop().message;
        return true;
    }

    bool delayEvent(std::int64_t left, typename Own::CancelId_ id) {
        const int count = this->entryCount();
        const auto first = this->owners.begin();
        if (std::count(first, first + count, static_cast<int>(Own::Transition_::Nothing)) == Own::delayedCapacity)
            return false;
        this->delayed[count] = {id, call->draft};
        this->startTimer(Own::Transition_::Nothing, left, 0);
        return true;
    }

    // Its time has been counted down to zero.
    typename Own::Transition_ popDue() {
        int position = 0;
        while (position + 1 < Own::timerListCapacity && this->timesLeft[position] != 0)
            ++position;
        const auto timer = this->timerAt(position);
        if constexpr (Own::delayedCapacity > 0) {
            if (timer == Own::Transition_::Nothing)
                current() = this->delayed[position].message;
        }
        this->timesLeft[position] = this->periodAt(position);
        if (this->timesLeft[position] == 0)
            this->removeEntry(position);
        return timer;
    }

    void beginLog() { call->log.size = 0; }
    void logText(std::string_view text) { call->log.add(text); }
    STATEYARD_RARE void logNumber(double number) {
        std::array<char, 48> digits{};
        logText(spell(number, digits));
    }
    STATEYARD_RARE void endLog() {
        if (host != nullptr)
            host->onLog(call->log.whole());
    }

    // A fault in the middle of a call, which that call's outcome shows.
    STATEYARD_RARE void report(FaultKind kind, std::string_view place, std::string_view subject) {
        call->hasFaulted = true;
        refuse(kind, place,
               kind == FaultKind::EndlessLoop ? Own::states[static_cast<int>(this->active[0])].path : subject);
    }

    STATEYARD_RARE void refuse(FaultKind kind, std::string_view place = {}, std::string_view subject = {}) const {
        const typename Own::Fault fault{kind, place, subject};
        host != nullptr ? host->onFault(fault) : printFault(fault);
    }

    static bool textFits(const Text<Own::stringCapacity>& text) { return text.size <= Own::stringCapacity; }
    static bool textFits(std::string_view text) { return text.size() <= Own::stringCapacity; }
    // The result keeps its size even if it is too long.
    static Text<Own::stringCapacity> joinText(Text<Own::stringCapacity> whole, std::string_view more) {
        if (whole.size + more.size() <= Own::stringCapacity)
            more.copy(whole.bytes.data() + whole.size, more.size());
        whole.size += more.size();
        return whole;
    }

    static Text<Own::stringCapacity> joinNumber(const Text<Own::stringCapacity>& whole, double number) {
        std::array<char, 48> digits{};
        return joinText(whole, spell(number, digits));
    }

    static bool isSameText(std::string_view left, std::string_view right) { return left == right; }
    template <typename Any>
    static void ignore(const Any&) {}
    template <typename Number>
    static Number smaller(Number left, Number right) {
        return right < left ? right : left;
    }
    template <typename Number>
    static Number larger(Number left, Number right) {
        return left < right ? right : left;
    }
    static std::int64_t magnitudeOf(std::int64_t number) { return number < 0 ? -number : number; }
    static double magnitudeOf(double number) { return std::fabs(number); }
    static double remainderOf(double left, double right) { return std::fmod(left, right); }
    static double rootOf(double number) { return std::sqrt(number); }
    static double floorOf(double number) { return std::floor(number); }
    static double roundHalfUp(double number) {
        const double below = std::floor(number);
        return number - below >= 0.5 ? below + 1 : below;
    }

    // Keeps the compiler from fusing a product with the sum that follows, which would round it another way.
    static double unfused(double product) {
#if defined(__GNUC__) && defined(__x86_64__)
        __asm__("" : "+x"(product));
#elif defined(__GNUC__) && defined(__aarch64__)
        __asm__("" : "+w"(product));
#else
        const volatile double stored = product;
        product = stored;
#endif
        return product;
    }

    typename Own::Host* host = nullptr;
    CallPointer<Own> call;
};

// Copies an instance's memory to the contents of a save, or back.
template <typename Own, bool isSaving>
struct Copier {
    template <typename Typed>
    static void copy(Typed& typed, Value& value) {
        if constexpr (std::is_class_v<Typed> && isSaving)
            value.text = std::string_view(typed);
        else if constexpr (std::is_class_v<Typed>)
            typed = value.text;
        else if constexpr (isSaving)
            value.number = static_cast<double>(typed);
        else
            typed =
                static_cast<Typed>(static_cast<std::conditional_t<std::is_enum_v<Typed>, int, Typed>>(value.number));
    }

    template <typename Item, std::size_t size>
    static void copy(std::array<Item, size>& typed, Value& value) {
        value.items.resize(size);
        for (std::size_t position = 0; position < size; ++position)
            copy(typed[position], value.items[position]);
    }

    template <typename Item, int capacity>
    static void copy(List<Item, capacity>& typed, Value& value) {
        if constexpr (isSaving)
            value.items.resize(typed.length);
        typed.length = static_cast<int>(value.items.size());
        for (int position = 0; position < typed.length; ++position)
            copy(typed[position], value.items[position]);
    }

    template <typename Typed, typename Plain>
    static void copyWhole(Typed& typed, Plain& plain) {
        if constexpr (isSaving)
            plain = static_cast<Plain>(typed);
        else
            typed = static_cast<Typed>(plain);
    }

    static auto eachInto(std::vector<Value>& values) {
        return [&values, next = std::size_t{0}](auto& typed) mutable {
            values.resize((std::max)(values.size(), ++next));
            copy(typed, values[next - 1]);
        };
    }

    static void copyEvent(typename Own::Message& message, SavedEvent& saved) {
        copyWhole(message.eventId, saved.id);
        if constexpr (Own::readsEventName) {
            Value name{0, saved.name};
            copy(message.eventName, name);
            saved.name = name.text;
        }
        Own::eachField(message, eachInto(saved.fields));
    }

    template <typename States>
    static void copyStates(States& states, std::vector<int>& saved) {
        saved.resize(states.size());
        for (std::size_t position = 0; position < states.size(); ++position)
            copyWhole(states[position], saved[position]);
    }

    static void copyAll(Memory<Own>& memory, Contents& contents) {
        copyWhole(memory.status, contents.progress);
        copyStates(memory.active, contents.active);
        copyStates(memory.history, contents.history);
        Own::eachVariable(memory.variables, eachInto(contents.variables));
        if constexpr (Own::usesRandom)
            copyWhole(memory.random, contents.random);
        if constexpr (Own::keepsLastEvent)
            copyEvent(memory.lastEvent, contents.lastEvent);
        if constexpr (Own::timerListCapacity > 0)
            copyTimerList(memory, contents.timerList);
    }

    static void copyTimerList(TimerList<Own>& list, std::vector<SavedEntry>& entries) {
        if constexpr (isSaving)
            entries.resize(list.entryCount());
        else
            list.timesLeft.fill(-1);
        for (int position = 0; position < static_cast<int>(entries.size()); ++position) {
            SavedEntry& saved = entries[position];
            if constexpr (isSaving)
                saved = {list.timesLeft[position], list.periodAt(position), static_cast<int>(list.timerAt(position))};
            else
                list.startTimer(static_cast<typename Own::Transition_>(saved.timer), saved.left, saved.period);
            if constexpr (Own::delayedCapacity > 0) {
                copyWhole(list.delayed[position].cancelId, saved.cancelId);
                copyEvent(list.delayed[position].message, saved.event);
            }
        }
    }
};

// What a game can call on any generated machine.
template <typename Own>
class Machine {
public:
    using State = typename Own::State;
    using Event = typename Own::Event;
    using Message = typename Own::Message;
    using Host = typename Own::Host;
    using Outcome = typename Own::Outcome;
    using FaultKind = typename Own::FaultKind;
    using Fault = typename Own::Fault;
    using Restored = typename Own::Restored;

    // A moment to roll back to. A new one holds a machine that has not started.
    class Snapshot {
        friend class Machine;
        Memory<Own> memory_;
    };

    static constexpr int stringCapacity = Own::stringCapacity; // in bytes of UTF-8

    // For a copy that belongs to another object.
    void attach(Host& host) { logic_.host = &host; }

    // For random() and randomInt(); 0 by default.
    void seed([[maybe_unused]] std::uint64_t number) {
        if constexpr (Own::usesRandom)
            logic_.random = (Random::increment + number) * Random::multiplier + Random::increment;
    }

    // Enters the initial states.
    Outcome start() {
        return isStarted() ? Outcome::Ignored : inCall([this] { logic_.start(); });
    }

    // The event's fields are zero, or as near to it as their limits allow.
    Outcome send(Event chosen) { return send(messageFor(chosen)); }
    // An event that the machine never names, such as "hit.ice", counts as the nearest that it does.
    Outcome send(std::string_view name) { return send(messageFor(name)); }
    Outcome send(Message message) {
        if constexpr (Own::hasSmallReceive)
            return receiveInLine(message);
        else
            return receive(message);
    }

    static Message messageFor(Event chosen) { return Own::Logic_::messageFor(chosen); }
    static Message messageFor(std::string_view name) {
        Message message = messageFor(static_cast<Event>(chart.nearestEvent(name)));
        if constexpr (Own::readsEventName)
            message.eventName = name == nameOf(message.eventId) ? "" : name;
        return message;
    }

    // Fires the timers and delayed events that fall due, and then runs the update code.
    Outcome update(double seconds) {
        const double time = logic_.unfused(seconds * 1e9);
        if (!(std::fabs(time) < 0x1p63))
            return refuse(seconds > 0 ? FaultKind::Overflow : FaultKind::NegativeTime);
        if (time < -0.5)
            return updateAside(-1);
        // Halves go up, as in roundHalfUp, but floor is slow without SSE 4.1.
        const auto whole = static_cast<std::int64_t>(time);
        return updateNanoseconds(whole + (time - static_cast<double>(whole) >= 0.5 ? 1 : 0));
    }

    Outcome updateNanoseconds(std::int64_t time) {
        if constexpr (Own::hasSmallUpdate)
            return advanceInLine(time);
        else
            return advance(time);
    }

    // Until a timer or delayed event falls due; -1 if none will.
    std::int64_t nanosecondsToDeadline() const {
        if constexpr (Own::timerListCapacity > 0)
            return isFinished() ? -1 : logic_.timeToNext();
        else
            return -1;
    }

    bool isStarted() const { return logic_.status != Unstarted; }
    bool isFinished() const { return logic_.status == Finished; }
    bool isActive(State state) const {
        const int id = static_cast<int>(state);
        return isStarted() && chart.isWithin(id, static_cast<int>(logic_.active[Own::states[id].lane]));
    }

    int activeLeafCount() const {
        return Own::laneCount - static_cast<int>(std::count(logic_.active.begin(), logic_.active.end(), State{}));
    }

    // In document order; State::Root beyond the last.
    State activeLeaf(int position) const {
        for (const State leaf : logic_.active) {
            if (leaf != State{} && position-- == 0)
                return leaf;
        }
        return {};
    }

    // Its path, as in "Alive/Patrol".
    static std::string_view nameOf(State state) { return Own::states[static_cast<int>(state)].path; }
    static std::string_view nameOf(Event chosen) { return Own::events[static_cast<int>(chosen)]; }
    // One line that names the place and the cause.
    static std::string describe(const Fault& fault) { return lineFor(fault); }

    // These two allocate nothing, and run no code of the machine's. They give false in the middle of a call.
    bool takeSnapshot(Snapshot& kept) const { return copyBetweenCalls(logic_, kept.memory_); }
    bool rollBack(const Snapshot& kept) { return copyBetweenCalls(kept.memory_, logic_); }

    // Portable: it fits later versions of the machine, and Stateyard's runtime. In the middle of a call it is a fault.
    Bytes save() const {
        if (!isInCall())
            return SaveWriter(chart, contentsOf(logic_), chart.hasConstants() ? contentsOf({}) : Contents{}).write();
        if (!std::exchange(logic_.call->isRefusingSave, true)) {
            refuse(FaultKind::InCallback);
            logic_.call->isRefusingSave = false;
        }
        return {};
    }

    // Takes the place of start(), runs no entry code, and is safe with any bytes. After an error nothing has changed.
    Restored restore(const Bytes& bytes) {
        if (isInCall())
            return {"an instance cannot be restored from one of its own callbacks", {}};
        Contents contents = contentsOf({});
        if constexpr (Own::usesRandom)
            contents.random = logic_.random;
        SaveReader reader(chart, bytes, contents);
        if (std::string error = reader.read(); !error.empty())
            return {std::move(error), {}};
        Copier<Own, false>::copyAll(logic_, contents);
        if constexpr (Own::timerListCapacity > 0)
            inCall([&] { startTimers(reader.mostLeft); });
        return {{}, std::move(reader.changes)};
    }

    Restored restore(const void* data, std::size_t size) {
        return restore(Bytes(static_cast<const std::byte*>(data), static_cast<const std::byte*>(data) + size));
    }

protected:
    typename Own::Logic_ logic_;

private:
    static constexpr Chart chart{Own::machineName,   Own::machineIdentity, Own::states,         Own::starts,
                                 Own::timers,        Own::events,          Own::cancelIds,      Own::variableRows,
                                 Own::fieldRows,     Own::delayedCapacity, Own::stringCapacity, Own::usesRandom,
                                 Own::keepsLastEvent};

    bool isInCall() const { return logic_.call.running != nullptr; }

    template <typename Work>
    Outcome inCall(Work work) {
        if constexpr (isTooLargeForStack<Own>) {
            return inCall(work, *new (&logic_.largeCall) Call<Own>);
        } else {
            Call<Own> call;
            return inCall(work, call);
        }
    }

    template <typename Work>
    Outcome inCall(Work work, Call<Own>& call) {
        // The call ends even if the host throws.
        struct CallGuard {
            ~CallGuard() { pointer.running = nullptr; }
            CallPointer<Own>& pointer;
        } const ending{logic_.call};
        logic_.call.running = &call;
        work();
        return call.hasFaulted ? Outcome::Faulted : (call.hasTaken ? Outcome::Taken : Outcome::Ignored);
    }

    STATEYARD_HOT Outcome receiveInLine(Message message) { return receive(message); }

    STATEYARD_HOT Outcome advanceInLine(std::int64_t time) { return advance(time); }

    Outcome advance(std::int64_t time) {
        if (logic_.status != Running || isInCall() || time < 0)
            return updateAside(time);
        return inCall([&] { logic_.update(time); });
    }

    Outcome receive(Message message) {
        if (logic_.status != Running || isInCall())
            return sendAside(message);
        return inCall([&] {
            if (!logic_.accepts(message))
                return logic_.finish();
            logic_.current() = message;
            logic_.receive();
        });
    }

    Outcome refuse(FaultKind kind) const {
        logic_.refuse(kind);
        return Outcome::Faulted;
    }

    Outcome enqueue(const Message& message, std::int64_t time) {
        if (logic_.call->sent.push({message, time}))
            return Outcome::Queued;
        logic_.report(FaultKind::SentQueueFull, "", time < 0 ? nameOf(message.eventId) : "update");
        return Outcome::Faulted;
    }

    STATEYARD_RARE Outcome sendAside(Message message) {
        if (logic_.status != Running)
            return isStarted() ? Outcome::Ignored : refuse(FaultKind::NotStarted);
        return logic_.accepts(message) ? enqueue(message, -1) : Outcome::Faulted;
    }

    STATEYARD_RARE Outcome updateAside(std::int64_t time) {
        if (!isStarted() || time < 0)
            return refuse(isStarted() ? FaultKind::NegativeTime : FaultKind::NotStarted);
        return isFinished() ? Outcome::Ignored : enqueue({}, time);
    }

    bool copyBetweenCalls(const Memory<Own>& from, Memory<Own>& to) const {
        if (!isInCall())
            to = from;
        return !isInCall();
    }

    static Contents contentsOf(Memory<Own> memory) {
        Contents contents;
        Copier<Own, true>::copyAll(memory, contents);
        return contents;
    }

    void startTimers(const std::vector<std::int64_t>& mostLeft) {
        for (int timer = 0; timer < chart.timers.count; ++timer) {
            const int position = logic_.entryCount();
            if (mostLeft[timer] >= 0)
                logic_.restartTimer(static_cast<typename Own::Transition_>(chart.timers[timer].transition));
            if (position < logic_.entryCount())
                logic_.timesLeft[position] = (std::min)(logic_.timesLeft[position], mostLeft[timer]);
        }
        logic_.finish();
    }
};

} // namespace stateyard_support
STATEYARD_END

#endif
