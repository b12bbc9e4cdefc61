#include "core/symbolic/symbolic_search.h"

#include "core/symbolic/row_finder.h"
#include "core/symbolic/slot_order.h"

#include <numeric>
#include <ranges>

namespace stateyard::symbolic {
namespace {

// A machine that needs more has moves that depend on much of it, and a plain search is quicker there.
constexpr std::size_t mostRules = 30'000;
constexpr Slot mostSlots = 4000;
// The sets of all that lies within some number of steps soon grow large.
constexpr std::size_t longestShortestPath = 6;

} // namespace

std::unique_ptr<SymbolicSearch> SymbolicSearch::of(const explore::InstrumentedMachine& instrumented,
                                                   const explore::SearchControl& control) {
    // If it cannot even find all situations, the time is better spent on another method.
    constexpr double shareOfFinding = 0.65;
    const explore::Deadline end = control.end();
    const explore::Deadline found = control.part(end, shareOfFinding).end();
    std::int64_t grain = 0;
    do {
        auto attempt = std::make_unique<SymbolicSearch>(instrumented, control, found, grain);
        if (attempt->search()) {
            attempt->end_ = end;
            return attempt;
        }
        if (attempt->hasFailed())
            break;
        // Delays that are all zero suit any grain.
        grain = std::gcd(grain, attempt->learner_.grain);
        grain = grain > 0 ? grain : explore::TimeModel::untimedDelay;
    } while (explore::TimeModel(instrumented.tables().layout, grain).isUsable());
    return nullptr;
}

SymbolicSearch::SymbolicSearch(const explore::InstrumentedMachine& instrumented, const explore::SearchControl& control,
                               explore::Deadline end, std::int64_t grain)
    : instrumented_(instrumented), control_(control), end_(end), clock_(instrumented.tables().layout, grain),
      slots_(instrumented), learner_(instrumented, clock_, slots_), relationsByMove_(learner_.moveCount()) {}

bool SymbolicSearch::hasFailed() const {
    return learner_.isInexact || slots_.size() > mostSlots || slots_.hasTooManyTimerLists() || rules_ > mostRules ||
           (diagrams_ && Diagrams::isOutOfMemory()) || control_.cancelled.stop_requested() ||
           std::chrono::steady_clock::now() > end_;
}

bool SymbolicSearch::suitsItsClock() const {
    return clock_.isFine() ? learner_.grain % clock_.grain() == 0 : !learner_.overlapsTimers;
}

bool SymbolicSearch::search() {
    const std::function mustStop = [this] { return hasFailed() || !suitsItsClock(); };
    auto starts = learner_.start();
    if (mustStop())
        return false;
    const std::vector<Slot> order = orderSlots(learner_, slots_, starts.front().first, mustStop);
    if (mustStop())
        return false;
    diagrams_.emplace(slots_, order, control_.megabytes);
    learnt_.resize(learner_.moveCount(), bddfalse);
    for (auto& [row, effect] : starts) {
        starts_ |= diagrams_->only(row);
        steps_.push_back({bddfalse, std::move(effect)});
    }
    growth_ = closureOf(*diagrams_, starts_,
                        {learner_.moveCount(), std::bind_front(&SymbolicSearch::apply, this), mustStop, true});
    reached_ = growth_.back().back().set;
    return !mustStop();
}

void SymbolicSearch::learn(std::size_t move, const Set& set) {
    RowFinder unknown(*diagrams_, set - learnt_[move]);
    for (std::optional<Row> row; !hasFailed() && (row = unknown.next()); ++rules_) {
        Rule rule = learner_.learn(move, *row);
        const Set from = diagrams_->where(rule.condition);
        learnt_[move] |= from;
        unknown.setAside(from);
        for (Effect& effect : rule.effects)
            addStep(move, from, std::move(effect));
    }
}

void SymbolicSearch::addStep(std::size_t move, const Set& from, Effect effect) {
    std::optional<std::size_t> relation;
    if (!effect.writes.empty()) {
        const auto written = std::views::keys(effect.writes);
        const auto [entry, isNew] = relationsBySlots_.try_emplace({written.begin(), written.end()}, relations_.size());
        if (isNew)
            relations_.push_back(diagrams_->relationWriting(effect.writes));
        diagrams_->addStep(relations_[entry->second], from, effect.writes);
        relationsByMove_[move].insert(entry->second);
        relation = entry->second;
    }
    if (effect != Effect())
        steps_.push_back({from, std::move(effect), relation});
}

void SymbolicSearch::apply(std::size_t move, GrowthRun& run) {
    learn(move, run.back().set);
    for (const std::size_t relation : relationsByMove_[move]) {
        const Set& set = run.back().set;
        if (const Set larger = set | diagrams_->after(set, relations_[relation]); larger.id() != set.id())
            run.push_back({larger, relation});
    }
    // Once in each pass, since counting takes time.
    if (move + 1 == learner_.moveCount() && control_.progress) {
        mostFound_ = std::max(mostFound_, static_cast<std::size_t>(std::min(diagrams_->count(run.back().set), 1e16)));
        control_.progress(mostFound_, mostFound_);
    }
}

Set SymbolicSearch::finished() const {
    return diagrams_->where({{slots_.ofWord(vm::Layout::status), vm::Finished}});
}

Set SymbolicSearch::inAny(std::span<const StateId> states) const {
    const vm::Tables& tables = instrumented_.tables();
    Set set = bddfalse;
    for (const StateId state : states) {
        const vm::State& row = tables.states[indexOf(state)];
        for (std::uint32_t leaf = indexOf(state); leaf < row.end; ++leaf) {
            if (tables.states[leaf].isLeaf() && tables.states[leaf].lane == row.lane)
                set |= diagrams_->where({{row.lane, slots_.packer().placeInLane(leaf)}});
        }
    }
    return set;
}

Set SymbolicSearch::leadingInto(const Step& step, const Set& set) const {
    return step.from & bdd_restrict(set, diagrams_->where(step.effect.writes));
}

std::vector<const SymbolicSearch::Step*> SymbolicSearch::stepsThatMayEnter(const Set& set) const {
    const Set outside = reached_ - set;
    std::vector<bool> enters;
    enters.reserve(relations_.size());
    for (const Relation& relation : relations_)
        enters.push_back(!hasFailed() && !isEmpty(Diagrams::before(set, relation) & outside));
    std::vector<const Step*> steps;
    for (const Step& step : steps_) {
        if (step.relation && enters[*step.relation])
            steps.push_back(&step);
    }
    return steps;
}

Set SymbolicSearch::withWayTo(const Set& set) const {
    const auto addWhatLeadsThere = [this](std::size_t relation, GrowthRun& run) {
        const Set& there = run.back().set;
        if (there.id() == reached_.id())
            return;
        if (const Set larger = there | (Diagrams::before(there, relations_[relation]) & reached_);
            larger.id() != there.id())
            run.push_back({larger, relation});
    };
    return closureOf(*diagrams_, set & reached_, {relations_.size(), addWhatLeadsThere, [this] { return hasFailed(); }})
        .back()
        .back()
        .set;
}

Row SymbolicSearch::rowBefore(const Row& row, const Set& among, std::span<const Relation> relations) const {
    const Set only = diagrams_->only(row);
    for (const Relation& relation : relations) {
        if (const Set found = Diagrams::before(only, relation) & among; !isEmpty(found))
            return diagrams_->anyOf(found);
    }
    return row;
}

// Back through the order in which the situations were found.
SymbolicSearch::Path SymbolicSearch::anyPathTo(const Set& set) const {
    Path path{{}, false};
    for (Set wanted = set; !hasFailed();) {
        const auto lacksIt = [&](const Growth& one) { return isEmpty(one.set & wanted); };
        const auto run = std::ranges::find_if_not(growth_, [&](const GrowthRun& one) { return lacksIt(one.back()); });
        if (run == growth_.end())
            break;
        const auto growth = std::ranges::partition_point(*run, lacksIt);
        if (path.rows.empty())
            path.rows.push_back(diagrams_->anyOf(growth->set & set));
        if (growth == run->begin())
            break;
        path.rows.push_back(rowBefore(path.rows.back(), std::prev(growth)->set, {&relations_[growth->relation], 1}));
        wanted = diagrams_->only(path.rows.back());
    }
    std::ranges::reverse(path.rows);
    return path;
}

SymbolicSearch::Path SymbolicSearch::pathTo(const Set& set) {
    std::size_t length = 0;
    for (; length <= longestShortestPath && !hasFailed(); ++length) {
        if (length == withinSteps_.size()) {
            Set within = length == 0 ? starts() : withinSteps_.back();
            for (std::size_t relation = 0; length > 0 && relation < relations_.size() && !hasFailed(); ++relation)
                within |= diagrams_->after(withinSteps_.back(), relations_[relation]);
            withinSteps_.push_back(within);
        }
        if (isEmpty(withinSteps_[length] & set))
            continue;
        Path path{{diagrams_->anyOf(withinSteps_[length] & set)}};
        while (length-- > 0)
            path.rows.insert(path.rows.begin(), rowBefore(path.rows.front(), withinSteps_[length], relations_));
        return path;
    }
    return anyPathTo(set);
}

} // namespace stateyard::symbolic
