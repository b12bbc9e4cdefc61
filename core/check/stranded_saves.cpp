#include "core/check/stranded_saves.h"

#include "core/check/finding_writer.h"
#include "core/check/save_loader.h"
#include "core/check/trap_entries.h"

namespace stateyard::check {
namespace {

using namespace explore;

constexpr std::string_view notAllLoaded =
    "The time ran out before every saved game was loaded. To finish the check, raise the time limit.";

// One version, and all that can happen in it.
struct ExploredVersion {
    ExploredVersion(const Machine& source, const InstrumentedMachine& instrumented, const VisitedSet* alsoFrom,
                    const SearchControl& control)
        : machine(instrumented.sources.whole(source)), goals(machine, instrumented),
          exploration(Exploration::of(instrumented, instrumented.tables().initialMemory,
                                      {.requiredStates = goals.states(), .alsoFrom = alsoFrom}, control)),
          traps(goals, *exploration) {}

    void addLimitationsTo(Completeness& completeness, const std::string& prefix) const {
        for (const std::string& limitation : exploration->completeness().limitations)
            completeness.addLimitation(prefix + limitation);
        for (const std::uint32_t risk : exploration->seen().risks) {
            const OverflowRisk& one = exploration->instrumented().risks[risk];
            if (one.decides)
                completeness.addLimitation(prefix + one.limitation);
        }
        if (traps.wasCutShort())
            completeness.addLimitation(notAllTrapsSought);
    }

    const Machine& machine;
    Goals goals;
    std::unique_ptr<Exploration> exploration;
    Traps traps;
};

class SaveChecker {
public:
    SaveChecker(const Machine& old, const Machine& current, const VersionPair& versions, const SearchControl& control)
        : versions_(versions), end_(control.end()), control_(control), source_(current),
          old_(old, versions.old, nullptr, share(0.4)) {}

    Verdict run() {
        completeness().limitations = versions_.limitations;
        const Traps::Set saves = savesWithAWayOn();
        old_.exploration->putOffDeadline(end_);
        loadAll(saves, share(0.6));
        old_.addLimitationsTo(completeness(), "In the old version: ");
        if (verdict_.hasErrors())
            return std::move(verdict_);
        ExploredVersion current(source_, versions_.current, &loaded_, share(0.85));
        bool hasTraps = false;
        for (const Goal& goal : current.goals.all)
            hasTraps |= report(current, &goal, current.traps.cutOffFrom(goal).proved);
        if (current.goals.all.empty())
            hasTraps = report(current, nullptr, current.traps.deadEnds());
        current.addLimitationsTo(completeness(), "With old saved games: ");
        // A coarse clock has no situation for a game that is saved between two deadlines.
        const TimeModel& clock = current.exploration->clock();
        const TimeModel& oldClock = old_.exploration->clock();
        if (hasTimers_ && clock.isFine() && (oldClock.isFine() ? clock.grain() % oldClock.grain() != 0 : hasTraps))
            completeness().addLimitation(momentsOfSaving);
        return std::move(verdict_);
    }

private:
    Completeness& completeness() { return verdict_.completeness; }

    SearchControl share(double ofTheTime) const {
        SearchControl part = control_.part(end_, ofTheTime);
        part.megabytes = (part.megabytes + 1) * 2 / 5;
        return part;
    }

    Traps::Set savesWithAWayOn() {
        Traps::Set saves(old_.exploration->size(), true);
        if (old_.goals.all.empty()) {
            saves = old_.traps.deadEnds();
            saves.flip();
        }
        for (const Goal& goal : old_.goals.all) {
            const Traps::Set leading = old_.traps.leadingTo(goal);
            std::transform(saves.begin(), saves.end(), leading.begin(), saves.begin(), std::logical_and());
        }
        return old_.traps.wasCutShort() ? Traps::Set(saves.size()) : saves;
    }

    void loadAll(const Traps::Set& hasWayOn, const SearchControl& control) {
        const Exploration& old = *old_.exploration;
        const std::function mustStop = control.stopCondition();
        std::vector<Situation> saves;
        for (Situation situation = 1; situation < old.expanded(); ++situation) {
            // A patch can add more to play after an ending.
            if (hasWayOn[situation] || old_.goals.isOver(old.wordsOf(situation).data()))
                saves.push_back(situation);
        }
        const KeyPacker packer(versions_.current);
        const TimeModel clock(versions_.current.tables().layout);
        loadedAs_.assign(old.size(), noSituation);
        const bool isWhole = loadEach(versions_, old, saves, [&](Situation situation, const LoadedSave& loaded) {
            if (!loaded.restored) {
                reportRefusal(situation, loaded.restored.error);
                return false;
            }
            completeness().addLimitation(loaded.limitation);
            if (loaded.words.empty())
                return !mustStop();
            hasTimers_ = hasTimers_ || clock.timerCount(loaded.words.data()) > 0;
            const std::vector<vm::Word> key = packer.pack(loaded.words.data());
            const Situation known = loaded_.find(key);
            loadedAs_[situation] = known != noSituation ? known : loaded_.add(key, VisitedSet::hashOf(key));
            ++completeness().situations;
            return situation == saves.back() || !mustStop();
        });
        if (!isWhole && !verdict_.hasErrors())
            completeness().addLimitation(notAllLoaded);
    }

    std::optional<ReplayedTrace> playTo(Situation situation) {
        auto replayed = traceBuilder_.buildTrace(traceBuilder_.pathTo(situation));
        if (!replayed)
            traceBuilder_.noteMissingTrace(completeness());
        return replayed;
    }

    void reportRefusal(Situation situation, const std::string& why) {
        if (const auto replayed = playTo(situation))
            verdict_.findings.push_back(writer_.refusedSave(why, *replayed));
    }

    static Situation situationOf(const Exploration& exploration, std::vector<vm::Word> words) {
        exploration.clock().normalise(words.data());
        return exploration.find(words.data());
    }

    Situation afterLoading(const Exploration& exploration, Situation saved) const {
        if (loadedAs_[saved] == noSituation)
            return noSituation;
        std::vector<vm::Word> words(exploration.start().size());
        exploration.packer().unpack(loaded_[loadedAs_[saved]], words);
        return situationOf(exploration, std::move(words));
    }

    // One for each way in which a step of the old version leads from a safe save to a stranded one. It gives whether
    // the trap has any situation.
    bool report(const ExploredVersion& current, const Goal* goal, const Traps::Set& trap) {
        const Exploration& exploration = *current.exploration;
        if (std::find(trap.begin(), trap.end(), true) == trap.end())
            return false;
        const auto isStuck = [&](Situation one) {
            return one != noSituation && trap[one] &&
                   (goal != nullptr || !current.goals.isAcceptedEnd(exploration.wordsOf(one).data()));
        };
        std::set<std::pair<std::vector<StateId>, std::vector<VariableId>>> kinds;
        for (Situation saved = 1; saved < loadedAs_.size(); ++saved) {
            const Situation stuck = afterLoading(exploration, saved);
            const Situation before = isStuck(stuck) ? afterLoading(exploration, old_.exploration->parent(saved)) : 0;
            if (!isStuck(stuck) || isStuck(before))
                continue;
            const Situation safe = before == noSituation ? 0 : before;
            const TrapExplanation step =
                differencesOf(versions_.current, exploration.wordsOf(stuck), exploration.wordsOf(safe));
            if (!kinds.emplace(step.leaves, step.variables).second)
                continue;
            if (verdict_.hasMore = kinds.size() > mostTraps; verdict_.hasMore)
                break;
            addFinding(exploration, goal, trap, saved, safe);
        }
        return true;
    }

    void addFinding(const Exploration& exploration, const Goal* goal, const Traps::Set& trap, Situation saved,
                    Situation safe) {
        auto replayed = playTo(saved);
        if (!replayed)
            return;
        const LoadedSave loaded = SaveLoader(versions_).load(replayed->end);
        if (loaded.words.empty())
            return completeness().addLimitation(loaded.limitation);
        replayed->end = loaded.words;
        if (const Situation real = situationOf(exploration, replayed->end); real == noSituation || !trap[real])
            return completeness().addLimitation(notReproduced);
        const TrapEntry entry{rootState, exploration.wordsOf(safe),
                              explainTrap(exploration, trap, replayed->end, safe)};
        Finding finding = writer_.strandedSave(goal, entry, *replayed, loaded.restored.changes);
        if (!verdict_.has(finding))
            verdict_.findings.push_back(std::move(finding));
    }

    const VersionPair& versions_;
    Deadline end_;
    const SearchControl& control_;
    const Machine& source_;
    ExploredVersion old_;
    TraceBuilder traceBuilder_{*old_.exploration};
    FindingWriter writer_{versions_.current.sources.whole(source_), versions_.current};
    VisitedSet loaded_;
    std::vector<Situation> loadedAs_; // by the old version's situation: the position in `loaded_`, if it was loaded
    bool hasTimers_ = false;
    Verdict verdict_;
};

} // namespace

Expected<Verdict, Problem> findStrandedSaves(const Machine& old, const Machine& current, const SearchControl& control) {
    const auto versions = instrumentVersions(old, current);
    if (!versions)
        return versions.error();
    Verdict verdict = SaveChecker(old, current, *versions, control).run();
    for (Finding& finding : verdict.findings)
        finding.problem = versions->current.sources.inSource(finding.problem);
    return verdict;
}

Expected<Verdict, Problem> checkWithSaves(const Machine& old, const Machine& current, const SearchControl& control,
                                          bool wantsCover) {
    const Deadline end = control.end();
    auto verdict = check(current, control.part(end, 0.5), wantsCover);
    if (!verdict)
        return verdict;
    const auto saves = findStrandedSaves(old, current, control.part(end, 1));
    if (!saves)
        return saves.error();
    if (verdict->isProved())
        verdict->ruledOut = {provableErrors.begin(), provableErrors.end()};
    if (saves->isProved())
        verdict->ruledOut.insert(LintRule::StrandedSave);
    verdict->savesLoaded = static_cast<std::size_t>(saves->completeness.situations);
    verdict->findings.insert(verdict->findings.begin(), saves->findings.begin(), saves->findings.end());
    std::ranges::stable_sort(verdict->findings, {}, [](const Finding& one) { return one.problem.severity; });
    verdict->hasMore = verdict->hasMore || saves->hasMore;
    for (const std::string& limitation : saves->completeness.limitations)
        verdict->completeness.addLimitation(limitation);
    return verdict;
}

} // namespace stateyard::check
