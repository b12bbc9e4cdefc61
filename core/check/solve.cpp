#include "core/check/solve.h"

#include "core/check/unfold.h"
#include "core/explore/event_senders.h"

#include <fmt/core.h>

#include <ranges>

namespace stateyard {
namespace {

using namespace explore;

// What tells one step of a way from another.
struct Deed {
    explicit Deed(const Branch& branch) : kind(branch.move.kind), stimulus(branch.move.stimulus), taken(branch.taken) {
        for (const Answer& answer : branch.answers) {
            if (answer.source == Answer::Source::Field)
                fields.push_back(answer.value);
        }
    }

    bool operator==(const Deed&) const = default;

    Move::Kind kind;
    const Stimulus* stimulus;
    std::vector<TransitionId> taken;
    std::vector<Value> fields;
};

// Walks all the shortest ways together for as long as their deeds agree, so that each is met once, however many
// timings and answers it allows.
class WayFinder {
public:
    WayFinder(Scribe& scribe, std::size_t mostWanted)
        : scribe_(scribe), mostWanted_(mostWanted), exploration_(scribe.exploration()),
          length_(exploration_.distance(exploration_.target())), isOnAWay_(exploration_.size()) {
        // Steps lead to higher numbers, so one sweep settles those. A tick can lead to a lower one.
        for (bool grew = true; grew;)
            grew = markThoseThatLeadOn() && exploration_.clock().isFine();
    }

    std::vector<Situation> situations() const {
        std::vector<Situation> all;
        for (Situation situation = 0; situation < exploration_.expanded(); ++situation) {
            if (isOnAWay_[situation])
                all.push_back(situation);
        }
        return all;
    }

    // Nothing once there are no more.
    std::optional<std::vector<Hop>> next() {
        while (!waiting_.empty()) {
            Party party = std::move(waiting_.back());
            waiting_.pop_back();
            if (exploration_.distance(visits_[party.front()].at) < length_) {
                split(std::move(party));
                continue;
            }
            std::vector<Hop> hops;
            for (std::size_t visit = party.front(); visit != 0; visit = visits_[visit].previous)
                hops.push_back(visits_[visit].hop);
            std::ranges::reverse(hops);
            return hops;
        }
        return std::nullopt;
    }

private:
    struct Visit {
        Situation at = 0;
        std::size_t previous = 0;
        Hop hop{};
    };
    using Party = std::vector<std::size_t>; // visits that the same deeds lead to

    bool follows(Situation from, Situation to, std::size_t steps) const {
        return to != nowhere && isOnAWay_[to] && exploration_.distance(to) == exploration_.distance(from) + steps;
    }

    bool leadsOn(Situation from) const {
        if (exploration_.distance(from) == length_)
            return exploration_.traits(from).isTarget;
        return std::ranges::any_of(exploration_.successors(from), [&](Situation to) { return follows(from, to, 1); });
    }

    bool markThoseThatLeadOn() {
        bool grew = false;
        for (Situation situation = exploration_.expanded(); situation-- > 0;) {
            if (!isOnAWay_[situation] &&
                (leadsOn(situation) || follows(situation, exploration_.afterTick(situation), 0)))
                isOnAWay_[situation] = grew = true;
        }
        return grew;
    }

    void join(Party& party, Visit visit) {
        if (std::ranges::none_of(party, [&](std::size_t one) { return visits_[one].at == visit.at; })) {
            party.push_back(visits_.size());
            visits_.push_back(std::move(visit));
        }
    }

    void split(Party party) {
        std::vector<std::pair<Deed, Party>> parties;
        for (std::size_t member = 0; member != party.size() && parties.size() < mostWanted_;) {
            const std::size_t visit = party[member++];
            const Situation from = visits_[visit].at;
            if (const Situation later = exploration_.afterTick(from); follows(from, later, 0))
                join(party, {later, visit, {from}});
            scribe_.forEachBranch(from, [&](const Branch& branch) {
                const Situation to = exploration_.find(branch.after);
                if (!follows(from, to, 1))
                    return true;
                const Deed deed(branch);
                const auto known = std::ranges::find(parties, deed, &std::pair<Deed, Party>::first);
                const auto isThisOne = [this, to, deed](const Branch& one) {
                    return Deed(one) == deed && exploration_.find(one.after) == to;
                };
                join((known != parties.end() ? *known : parties.emplace_back(deed, Party())).second,
                     {to, visit, scribe_.hopLike(from, branch, isThisOne)});
                // Each party has a way of its own at the least.
                return parties.size() < mostWanted_;
            });
        }
        for (auto& [deed, members] : parties | std::views::reverse)
            waiting_.push_back(std::move(members));
    }

    Scribe& scribe_;
    std::size_t mostWanted_;
    const Exploration& exploration_;
    std::size_t length_;
    std::vector<bool> isOnAWay_;
    std::vector<Visit> visits_{{}};
    std::vector<Party> waiting_{{0}};
};

void addWay(Solutions& solutions, Scribe& scribe, std::vector<Hop> hops, const Aim& aim) {
    const Exploration& exploration = scribe.exploration();
    // The condition may need inputs of its own.
    if (aim.endsAtBrokenInvariant) {
        Situation end = 0;
        if (!hops.empty() && hops.back().settled && *hops.back().settled) {
            end = exploration.find((*hops.back().settled)->key);
        } else if (!hops.empty()) {
            scribe.forEachBranch(hops.back().from, [&](const Branch& branch) {
                end = exploration.find(branch.after);
                return !hops.back().wanted(branch);
            });
        }
        hops.push_back({exploration.isOvertime() ? 0 : end, [](const Branch& branch) {
                            return !branch.brokenInvariants.empty() && branch.mishaps.empty();
                        }});
    }
    if (const auto telling = scribe.tell(hops))
        solutions.ways.push_back(telling->lines);
    else
        scribe.admitUntold(solutions.thoroughness);
}

Solutions solutionsOf(const Machine& machine, const Exploration& exploration, const Aim& aim, const Quest& quest) {
    Solutions solutions{exploration.thoroughness(), {}, false, {}, {}};
    Scribe scribe(exploration);
    if (exploration.target() == nowhere) {
        const Situation near = aim.restingIn ? exploration.seen().entered[indexOf(*aim.restingIn)] : nowhere;
        const Hop last{near,
                       [&](const Branch& branch) { return std::ranges::count(branch.entered, aim.restingIn) > 0; }};
        if (const auto telling = near != nowhere ? scribe.tell(scribe.hopsTo(near, last)) : std::nullopt)
            solutions.passingThrough = telling->lines;
    } else if (!quest.wantsAll) {
        addWay(solutions, scribe, scribe.hopsTo(exploration.target()), aim);
    } else {
        WayFinder finder(scribe, quest.mostWays + 1);
        for (auto hops = finder.next(); hops && !solutions.hasMore; hops = finder.next()) {
            solutions.hasMore = solutions.ways.size() == quest.mostWays || exploration.isOvertime();
            if (!solutions.hasMore)
                addWay(solutions, scribe, *hops, aim);
        }
        if (exploration.isOvertime())
            scribe.admitUntold(solutions.thoroughness);
        if (const std::vector<Situation> shown = finder.situations(); shown.size() <= mostToUnfold)
            solutions.unfolded = unfold(machine, scribe, shown, std::vector<bool>(exploration.size()));
    }
    return solutions;
}

struct Answers {
    Solutions solutions;
    std::optional<std::size_t> length; // of the shortest way
};

// An overflow skips the rest of its code, and that may open a way. So if there is none, overflows are tried too.
Answers solveReading(const Machine& puzzle, const Subject& subject, const Reading& reading, const Aim& aim,
                     const Quest& quest, const SearchControl& control) {
    const Deadline end = control.end();
    const auto exploration =
        Exploration::of(subject, quest.from.empty() ? subject.tables().initialMemory : quest.from, aim, control);
    Answers answers{solutionsOf(puzzle, *exploration, aim, quest), std::nullopt};
    if (exploration->target() != nowhere)
        answers.length = exploration->distance(exploration->target());
    std::vector<std::string>& doubts = answers.solutions.thoroughness.doubts;
    const std::size_t doubtsBefore = doubts.size();
    for (const std::uint32_t risk : exploration->seen().risks) {
        if (subject.risks[risk].decides)
            doubts.push_back(subject.risks[risk].doubt);
    }
    if (doubts.size() == doubtsBefore || answers.length || reading.triesExtremes)
        return answers;
    const Reading extreme{reading.alsoSentByGame, true};
    Answers second = solveReading(puzzle, *prepare(puzzle, extreme), extreme, aim, quest, control.part(end, 1));
    return second.length || second.solutions.thoroughness.isComplete() ? second : answers;
}

} // namespace

Expected<Solutions, std::string> solve(const Machine& machine, const Quest& quest, const SearchControl& control) {
    const Compilation compilation = compile(machine);
    if (!compilation.program)
        return compilation.problems.front().message;
    // A guard is sought as an invariant to be broken, and no other invariant matters.
    Machine puzzle = machine;
    puzzle.declarations.invariants.clear();
    Aim aim{.wantsAllWays = quest.wantsAll};
    if (const auto* guard = std::get_if<std::string>(&quest.target)) {
        if (const auto formula = Formula::compile(*compilation.program, *guard); !formula)
            return fmt::format("the condition, column {}: {}", formula.error().span.column, formula.error().text);
        puzzle.declarations.invariants.push_back("!(" + *guard + "\n)");
        aim.endsAtBrokenInvariant = true;
    } else {
        const std::vector<StateHandle>& states = compilation.sources.states;
        aim.restingIn =
            static_cast<StateId>(std::ranges::find(states, std::get<StateHandle>(quest.target)) - states.begin());
    }
    const auto subject = prepare(puzzle);
    if (!subject)
        return subject.error().message;
    const Deadline end = control.end();
    const std::vector<std::string>& unclear = subject->unclearEvents;
    if (unclear.empty())
        return solveReading(puzzle, *subject, {}, aim, quest, control).solutions;
    Answers own = solveReading(puzzle, *subject, {}, aim, quest, control.part(end, 0.5));
    Answers shared = solveReading(puzzle, *prepare(puzzle, {unclear}), {unclear}, aim, quest, control.part(end, 1));
    // A way that needs none of the unclear events works whoever sends them.
    Solutions& solutions =
        own.solutions.ways.empty() && !shared.solutions.ways.empty() ? shared.solutions : own.solutions;
    if (own.length != shared.length ||
        (own.solutions.thoroughness.isComplete() && !shared.solutions.thoroughness.isComplete())) {
        solutions.thoroughness.doubts.push_back(adviceOnUnclearEvents(unclear));
        solutions.thoroughness.unclearEvents = unclear;
    }
    return std::move(solutions);
}

} // namespace stateyard
