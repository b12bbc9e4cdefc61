// The public methods.

// What a game can call on any generated machine.
template <typename Own>
class Machine {
public:
    using State = typename Own::State;
    using Event = typename Own::Event;
    using Message = typename Own::Message;
    using Host = typename Own::Host;
    using SharedHost = typename Own::SharedHost;
    using Outcome = typename Own::Outcome;
    using FaultKind = typename Own::FaultKind;
    using Fault = typename Own::Fault;
    using Restored = typename Own::Restored;

#if STATEYARD_ADAPTER
    using Adapter_ = Adapter<Own>; // NOLINT(readability-identifier-naming): a machine's names never end so
#endif

    // A moment to roll back to. A new one holds a machine that has not started.
    class Snapshot {
        friend class Machine;
        Memory<Own> memory_;
    };

    static constexpr int stringCapacity = Own::stringCapacity; // in bytes of UTF-8

    // For a copy that belongs to another object.
    void attach(Host& host) { logic_.host = &host; }
    void attach(SharedHost& host) { logic_.host = &host; }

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
    bool rollBack(const Snapshot& kept) { return copyBetweenCalls(kept.memory_, logic_) && announceActiveStates(); }

    // Portable: it fits later versions of the machine, and Stateyard's runtime. In the middle of a call it is a fault.
    Bytes save() const {
        if (!isInCall()) {
            Contents contents = contentsOf(logic_);
#if STATEYARD_COLLECTIONS
            if (chart.hasConstants())
                contents.initial = contentsOf({}).variables;
#endif
            return SaveWriter(chart, contents).write();
        }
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
        announceActiveStates();
        return {{}, std::move(reader.changes)};
    }

    Restored restore(const void* data, std::size_t size) {
        return restore(Bytes(static_cast<const std::byte*>(data), static_cast<const std::byte*>(data) + size));
    }

protected:
    typename Own::Logic_ logic_;

private:
#if STATEYARD_ADAPTER
    friend struct Adapter<Own>;
#endif
    static constexpr const Chart& chart = chartOf<Own>;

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
#if STATEYARD_ADAPTER
        logic_.onInput({}, time, false);
#endif
        return inCall([&] { logic_.update(time); });
    }

    Outcome receive(Message message) {
        if (logic_.status != Running || isInCall())
            return sendAside(message);
        return inCall([&] {
            if (!logic_.accepts(message))
                return logic_.finish();
#if STATEYARD_ADAPTER
            logic_.onInput(message, -1, false);
#endif
            logic_.current() = message;
            logic_.receive();
        });
    }

    Outcome refuse(FaultKind kind) const {
        logic_.refuse(kind);
        return Outcome::Faulted;
    }

    Outcome enqueue(const Message& message, std::int64_t time) {
        if (logic_.call->sent.push({message, time})) {
#if STATEYARD_ADAPTER
            logic_.onInput(message, time, true);
#endif
            return Outcome::Queued;
        }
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

    // As one call, so that what the host sends waits until it has heard of every state.
    bool announceActiveStates() {
        if (logic_.host == nullptr || !isStarted())
            return true;
        inCall([this] {
            for (int state = 1; state < chart.states.count; ++state) {
                if (isActive(static_cast<State>(state)))
                    logic_.host->onRestored(logic_.instance_(), static_cast<State>(state));
                else
                    state = chart.states[state].last;
            }
            logic_.finish();
        });
        return true;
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
