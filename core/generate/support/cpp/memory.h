// What an instance keeps. `Own` is the struct that holds a machine's own types and tables.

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
