// Generates the successors of a situation, by running the real runtime on everything that can happen next.
#pragma once

#include "core/explore/choice_enumerator.h"
#include "core/explore/instrumented_machine.h"
#include "core/explore/time_model.h"
#include "core/explore/unknown_values.h"
#include "stateyard/instance.h"
#include "stateyard/tracer.h"

namespace stateyard::explore {

constexpr std::string_view afterEndlessLoop =
    "The search did not explore what happens after an endless loop. Fix the loop first.";

struct Move {
    enum class Kind : std::uint8_t {
        Look, // at the invariants, which changes nothing
        Start,
        Send,
        Frame,    // an update in which nothing falls due
        Deadline, // an update that ends as something does
    };

    Kind kind = Kind::Look;
    const ExternalEvent* externalEvent = nullptr;
    std::int64_t time = 0; // in nanoseconds
    // Of a look, the only invariant. In an abstraction, the position of the timer that fires.
    std::uint32_t subject = vm::none;
    bool skipsUpdateCode = false; // in an abstraction, for another timer that fires in the same update
};

struct Answer {
    enum class Source : std::uint8_t { Field, Input, Result, Random, Choice };

    // Of an input list, in place of the position of an item.
    static constexpr std::size_t lengthOfList = vm::none;

    Source source = Source::Field;
    std::uint32_t subject = 0; // the variable, the function or the chosen transition
    Value value{};
    std::size_t arguments = 0; // their hash, or the position in an input collection

    bool isDraw() const { return source == Source::Random || source == Source::Choice; }
};

// Gives an input, or the part of one that the answer is about, its value.
void writeInput(const vm::Tables& tables, const Answer& answer, vm::Word* words);
Value inputIn(const vm::Tables& tables, std::uint32_t variable, std::size_t position, const vm::Word* words);
// What a probe of an input reads.
std::size_t positionAskedBy(Probe probe, const HostCall& call);

struct FaultLocation {
    FaultKind kind = FaultKind::Overflow;
    CodeSite site;

    // A loop's site is the first of its transitions in the document.
    static FaultLocation of(const Fault& fault);
    auto key() const { return std::tuple(kind, site.part, site.owner, site.line, site.column); }
    bool operator==(const FaultLocation& other) const { return key() == other.key(); }
    bool operator<(const FaultLocation& other) const { return key() < other.key(); }
};

// One way in which a move can go.
struct Branch {
    Move move;
    const vm::Word* after = nullptr; // none after a look or an endless loop
    std::vector<Answer> answers;
    std::vector<TransitionId> taken;
    std::vector<StateId> entered;
    std::vector<FaultLocation> faults;
    std::vector<std::size_t> brokenInvariants;
    // Why there may be branches besides those tried. The texts last as long as the instrumented machine.
    std::vector<std::string_view> limitations;
    std::vector<std::uint32_t> risks; // indexes into InstrumentedMachine::risks
    std::int64_t grain = 0;           // the greatest common divisor of the delays that it started
    bool overlapsTimers = false;      // so it matters when the move came
    bool dependsOnFrames = false;
    bool startsTimers = false;
    bool metForeignCode = false;
    bool isEndless = false;
    std::span<const Choice> choices;   // until the next run
    bool isCutShort = false;           // its choices went too deep to be listed
    std::vector<std::uint32_t> doubts; // indexes into Abstraction::doubts

    bool isPlain() const {
        return faults.empty() && brokenInvariants.empty() && limitations.empty() && risks.empty() && !overlapsTimers &&
               !metForeignCode;
    }
    // Keeps the move, and the lists' memory.
    void restart();
};

// Gives one run its answers, in place of trying them all.
class AnswerPicker {
public:
    virtual ~AnswerPicker() = default;
    virtual Value pick(const Answer& question, const Domain& domain) = 0;
    virtual double draw(RandomRequest request) = 0;
    // A position among them.
    virtual std::size_t choose(std::span<const double> weights) = 0;
};

// Hears all of each run, besides what a branch tells.
class RunObserver : public Tracer {
public:
    virtual void runBegins(const Move& move, const vm::Word* words) = 0;
    virtual void probed(Probe probe, const HostCall& call) = 0;
    virtual void faulted(const FaultLocation& fault) = 0;
};

class SuccessorGenerator final : private Tracer, private vm::Chooser {
public:
    // Returns whether to go on.
    using Visit = std::function<bool(const Branch&)>;
    // Is offered each event, and with none the frame that takes no time. Returns whether it needs no run.
    using Shortcut = std::function<bool(const ExternalEvent*)>;

    SuccessorGenerator(const InstrumentedMachine& instrumented, const TimeModel& clock);

    // Runs that meet within a call are then followed to their ends, so that their choices make a tree.
    void listWholeTrees() { choices_.listsWholeTree = true; }
    // From now on it is chosen before a step, and not only when it is read. False if it is already.
    bool chooseAhead(VariableId input);
    void setShortcut(Shortcut shortcut) { shortcut_ = std::move(shortcut); }
    void setObserver(RunObserver& observer) { observer_ = &observer; }

    // These give false if the visitor stopped them.
    bool expand(std::span<vm::Word> situation, const Visit& visit);
    bool expand(std::span<vm::Word> situation, Move move, const Visit& visit);
    // The branch lasts until the next run.
    const Branch& runOnce(std::span<vm::Word> situation, Move move, AnswerPicker& picker);
    // Those that can make a difference in a running machine. The list lasts until the next call.
    std::span<const ExternalEvent* const> eventsToSend(const vm::Word* words);

private:
    void addEventsToSend(vm::Range events);
    bool fireEachTimer();
    bool letTimePass();
    // In line, so that the move is written where it is needed. To copy it just after it was written stalls the
    // processor.
    bool tryEveryWay(Move move) { return branch_.move = move, runEveryWay(); }
    bool runEveryWay();
    void beginAbstractRun(const Move& move);
    void run();
    void chooseFields(const ExternalEvent& externalEvent);
    void send(const ExternalEvent& externalEvent);
    bool hasOlderTimer() const;

    void noteLimitation(std::string_view why);
    Value answer(Answer question, const Domain& domain);
    Value readInput(std::uint32_t variable, std::size_t position);
    void readWholeInput(std::uint32_t variable);
    std::uint32_t choose(std::span<const std::uint32_t> enabled) override;
    double draw(RandomRequest request);
    void serve(Probe probe, HostCall& call);

    void serveAbstraction(Probe probe, HostCall& call);

    void eventTaken(const Instance& instance, EventId event) override;
    void stateExited(const Instance& instance, StateId state) override;
    void transitionTaken(const Instance& instance, TransitionId transition) override;
    void stateEntered(const Instance& instance, StateId state) override;
    void microstepEnded(const Instance& instance) override;

    const InstrumentedMachine& instrumented_;
    const vm::Tables& tables_;
    const TimeModel& clock_;
    Host host_;
    Instance instance_;
    std::span<vm::Word> memory_;
    ChoiceEnumerator choices_;
    std::optional<UnknownValues> unknowns_;
    AnswerPicker* picker_ = nullptr;
    RunObserver* observer_ = nullptr;
    Shortcut shortcut_ = [](const ExternalEvent*) { return false; };

    std::span<vm::Word> before_;
    const Visit* visit_ = nullptr;
    vm::Step* step_ = nullptr;
    Branch branch_;
    std::vector<Value> fields_;
    std::vector<VariableId> inputsAhead_ = instrumented_.writtenInputs;
    std::vector<std::pair<std::uint32_t, std::size_t>> inputsRead_; // each variable and position
    std::vector<std::uint64_t> lastSentIn_;                         // by event, the number of the expansion
    std::vector<const ExternalEvent*> toSend_;
    std::vector<double> weights_; // by transition, as last worked out
    std::uint64_t expansions_ = 0;
    bool frameReadDt_ = false;
    bool frameRanCode_ = false;
    bool ranUpdateCode_ = false;
};

} // namespace stateyard::explore
