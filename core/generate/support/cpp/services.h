// What the machine's own code calls.

// What a game can listen for with either kind of host.
template <typename Instance, typename State, typename Message>
struct AnyHost {
    explicit AnyHost(bool isShared) : isShared_(isShared) {}
    virtual ~AnyHost() = default;

    virtual void onEmit(Instance& /*instance*/, const Message& /*event*/) {}
    // After a restore or a rollback, which run no entry code: called for each active state, parents first.
    virtual void onRestored(Instance& /*instance*/, State /*state*/) {}

    bool isShared_;
};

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
            host->isShared_ ? sharedHost_().onLog(instance_(), call->log.whole()) : ownHost_().onLog(call->log.whole());
    }

    void emitEvent() {
        if (host != nullptr)
            host->onEmit(instance_(), call->draft);
    }

#if STATEYARD_ADAPTER
    // An event or, if the time is not negative, an update.
    void onInput(const Message& message, std::int64_t time, bool isNested) {
        if (Adapter<Own>::isWatching(*this))
            Adapter<Own>::noteInput(message, time, isNested);
    }

    void onWrite(int variable) {
        if (Adapter<Own>::isWatching(*this))
            Adapter<Own>::noteWrite(*this, variable, call.running != nullptr);
    }

    template <typename Result>
    Result onResult(int function, Result result) {
        if (Adapter<Own>::isWatching(*this))
            Adapter<Own>::noteResult(function, result);
        return result;
    }
#endif

    // NOLINTBEGIN(readability-identifier-naming): no name that a machine gives ends in an underscore.
    typename Own::Host& ownHost_() const { return static_cast<typename Own::Host&>(*host); }
    typename Own::SharedHost& sharedHost_() const { return static_cast<typename Own::SharedHost&>(*host); }
    typename Own::Instance_& instance_() const {
        return *std::launder(reinterpret_cast<typename Own::Instance_*>(const_cast<Services*>(this)));
    }
    // NOLINTEND(readability-identifier-naming)

    // A fault in the middle of a call, which that call's outcome shows.
    STATEYARD_RARE void report(FaultKind kind, std::string_view place, std::string_view subject) {
        call->hasFaulted = true;
        refuse(kind, place,
               kind == FaultKind::EndlessLoop ? Own::states[static_cast<int>(this->active[0])].path : subject);
    }

    STATEYARD_RARE void refuse(FaultKind kind, std::string_view place = {}, std::string_view subject = {}) const {
        const typename Own::Fault fault{kind, place, subject};
        if (host == nullptr)
            printFault(fault);
        else
            host->isShared_ ? sharedHost_().onFault(instance_(), fault) : ownHost_().onFault(fault);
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

    typename Own::AnyHost_* host = nullptr;
    CallPointer<Own> call;
};
