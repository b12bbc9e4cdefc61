#include "runtime/save/migrate.h"

#include "runtime/save/configuration.h"
#include "runtime/save/migrate_value.h"
#include "runtime/vm/identity.h"
#include "runtime/vm/private_access.h"

#include <cmath>
#include <map>

namespace stateyard::save {
namespace {

std::string named(const char* kind, std::string_view name) {
    return std::string(kind) + " '" + std::string(name) + "'";
}

bool namesMachine(const Saved& saved, const vm::Tables& tables) {
    return saved.machine == tables.identities.machine || saved.machine == tables.name;
}

class Migrator {
public:
    Migrator(const Program& program, const Program* origin)
        : program_(program), origin_(origin), tables_(vm::tablesOf(program)), layout_(tables_.layout),
          active_(tables_, 0) {
        result.words = tables_.initialMemory;
    }

    void placeVariable(const NamedValue& saved) {
        const std::uint32_t variable = vm::findIdentity(tables_.identities.variables, saved.name);
        if (variable == vm::none)
            result.changes.push_back(named("variable", nameOfVariable(saved.name)) + " is gone");
        else
            placeValue(tables_, saved, tables_.variables[variable], result.words.data(),
                       named("variable", tables_.variables[variable].name), result.changes);
    }

    void placeStates(const std::vector<StatePath>& leaves) {
        gather(active_, 0, leaves, "");
        active_.complete();
        active_.writeLanes(&result.words[vm::Layout::firstLane]);
        result.words[vm::Layout::status] =
            tables_.isDone(0, &result.words[vm::Layout::firstLane]) ? vm::Finished : vm::Running;
    }

    void placeHistory(const History& saved) {
        const std::uint32_t history = vm::findIdentity(tables_.identities.states, saved.identity);
        if (history == vm::none || !tables_.states[history].isHistory()) {
            result.changes.push_back(named("history state", nameOfState(saved.identity)) + " is gone");
            return;
        }
        const vm::State& row = tables_.states[history];
        Configuration remembered(tables_, row.parent);
        gather(remembered, row.parent, saved.remembered,
               ", which " + named("history state", program_.path(tables_.stateId(history))) + " remembered,");
        if (remembered.childOf(row.parent) == vm::none || result.words[row.memory] != 0)
            return;
        remembered.complete();
        if (row.shape == vm::Shape::DeepHistory)
            remembered.writeLanes(&result.words[row.memory]);
        else
            result.words[row.memory] = remembered.childOf(row.parent);
    }

    void placeTime(const Saved& saved) {
        for (const std::uint32_t state : active_.states()) {
            for (const std::uint32_t timer : tables_.states[state].timers.of(tables_.lists))
                unplaced_.emplace(timer, std::numeric_limits<std::int64_t>::max());
        }
        for (const Entry& entry : saved.timerList)
            std::visit([&](const auto& what) { this->placeEntry(what, entry.left); }, entry.what);
        for (const std::string& spent : saved.idleParts)
            unplaced_.erase(vm::findIdentity(tables_.identities.timers, spent));
        for (const auto& [timer, mostLeft] : unplaced_)
            result.timers.push_back({timer, mostLeft});
    }

    void placeLastEvent(const Event& saved) {
        vm::Word* record = &result.words[layout_.lastEvent];
        const EventId event = program_.nearestEvent(saved.name);
        // What the machine has already acted on is no loss.
        const std::size_t changes = result.changes.size();
        placeEvent(saved, event, record);
        result.changes.resize(changes);
        if (layout_.eventName != vm::none && saved.name != program_.name(event))
            vm::storeString(record + layout_.eventName, saved.name, layout_.stringBytes);
    }

    void noteNewFinals(const std::vector<std::string>& known) {
        for (const vm::Word leaf : std::span(result.words).subspan(vm::Layout::firstLane, tables_.states[0].lanes)) {
            if (tables_.states[leaf].shape == vm::Shape::Final &&
                std::ranges::count(known, vm::identityOfState(tables_, leaf)) == 0)
                result.changes.push_back(named("state", program_.path(tables_.stateId(leaf))) +
                                         " is final now, but no done event is raised for it");
        }
    }

    Migrated result;

private:
    // An identity may be a name from long ago, which the designer no longer sees.
    std::string nameOfState(const std::string& identity) const {
        if (origin_ == nullptr)
            return identity;
        const vm::Tables& old = vm::tablesOf(*origin_);
        return origin_->path(old.stateId(vm::findIdentity(old.identities.states, identity)));
    }

    std::string nameOfVariable(const std::string& identity) const {
        if (origin_ == nullptr)
            return identity;
        const vm::Tables& old = vm::tablesOf(*origin_);
        return old.variables[vm::findIdentity(old.identities.variables, identity)].name;
    }

    std::string nameOfTimer(const Timer& timer) const {
        if (origin_ == nullptr)
            return timer.identity;
        const vm::Tables& old = vm::tablesOf(*origin_);
        const std::uint32_t source = old.transitions[vm::findIdentity(old.identities.timers, timer.identity)].source;
        return source == 0 ? timer.trigger : origin_->path(old.stateId(source)) + "/" + timer.trigger;
    }

    void gather(Configuration& states, std::uint32_t top, const std::vector<StatePath>& chains,
                const std::string& aside) {
        for (const StatePath& chain : chains) {
            const auto survives = [&](const std::string& identity) {
                const std::uint32_t state = vm::findIdentity(tables_.identities.states, identity);
                return tables_.contains(top, state) && !tables_.states[state].isHistory();
            };
            const auto nearest = std::ranges::find_if(chain, survives);
            const std::uint32_t state =
                nearest == chain.end() ? top : vm::findIdentity(tables_.identities.states, *nearest);
            const bool fits = states.add(state);
            if (fits && nearest == chain.begin())
                continue;
            const std::string subject = named("state", nameOfState(chain.front())) + aside;
            if (!fits)
                result.changes.push_back(subject + " can no longer be active together with the others");
            else
                result.changes.push_back(
                    subject + " is gone, so " +
                    (state == 0 ? "the machine" : named("state", program_.path(tables_.stateId(state)))) +
                    " starts afresh");
        }
    }

    void placeEntry(const Timer& saved, std::int64_t left) {
        const auto timer = unplaced_.find(vm::findIdentity(tables_.identities.timers, saved.identity));
        if (timer == unplaced_.end()) {
            result.changes.push_back(named("timer", nameOfTimer(saved)) + " is gone, or its state is not active");
        } else if (tables_.identities.timerNames.at(timer->first).trigger != saved.trigger ||
                   tables_.transitions[timer->first].repeats != (saved.period > 0)) {
            timer->second = left;
        } else {
            timerList().addTimer(timer->first, left, saved.period);
            unplaced_.erase(timer);
        }
    }

    void placeEntry(const DelayedEvent& saved, std::int64_t left) {
        const std::optional<EventId> event = program_.findEvent(saved.event.name);
        if (!event || delayed_ == layout_.delayedCapacity) {
            result.changes.push_back(named("delayed event", saved.event.name) + " is dropped: the machine " +
                                     (event ? "has no room for it" : "no longer knows it"));
            return;
        }
        ++delayed_;
        vm::Word* entry = timerList().add(vm::none, left);
        entry[vm::TimerList::CancelId] = saved.cancelId ? findCancelId(*saved.cancelId) : vm::none;
        std::vector<vm::Word> record(layout_.eventWords);
        placeEvent(saved.event, *event, record.data());
        std::copy_n(record.begin(), layout_.delayedEventWords, entry + vm::TimerList::Record);
    }

    void placeEvent(const Event& saved, EventId event, vm::Word* record) {
        const std::uint32_t position = tables_.numberings.events.positionOf(event);
        vm::beginEvent(tables_, position, record);
        const std::vector<vm::Cell>& fields = tables_.events[position].fields;
        for (const NamedValue& value : saved.fields) {
            const std::string subject = named("field", value.name) + " of " + named("delayed event", saved.name);
            if (const auto field = std::ranges::find(fields, value.name, &vm::Cell::name); field != fields.end())
                placeValue(tables_, value, *field, record, subject, result.changes);
            else
                result.changes.push_back(subject + " is gone");
        }
    }

    std::uint32_t findCancelId(std::string_view text) const {
        const auto found = std::ranges::find(tables_.cancelIds, text);
        return found == tables_.cancelIds.end() ? vm::none
                                                : static_cast<std::uint32_t>(found - tables_.cancelIds.begin());
    }

    vm::TimerList timerList() { return {&result.words[layout_.timerList], layout_}; }

    const Program& program_;
    const Program* origin_;
    const vm::Tables& tables_;
    const vm::Layout& layout_;
    Configuration active_;
    std::map<std::uint32_t, std::int64_t>
        unplaced_; // timers of active states, and the most time that each may have left
    std::uint32_t delayed_ = 0;
};

} // namespace

bool isOfMachine(const Saved& saved, const vm::Tables& tables) {
    std::int64_t shared = 0;
    auto unshared = static_cast<std::int64_t>(tables.variables.size());
    for (const StatePath& chain : saved.leaves) {
        for (const std::string& state : chain)
            ++(vm::findIdentity(tables.identities.states, state) != vm::none ? shared : unshared);
    }
    for (const std::string& part : saved.idleParts) {
        const bool isKnown = vm::findIdentity(tables.identities.states, part) != vm::none ||
                             vm::findIdentity(tables.identities.timers, part) != vm::none;
        ++(isKnown ? shared : unshared);
    }
    for (const NamedValue& variable : saved.variables) {
        const bool isKnown = vm::findIdentity(tables.identities.variables, variable.name) != vm::none;
        shared += isKnown ? 1 : 0;
        unshared += isKnown ? -1 : 1;
    }
    return namesMachine(saved, tables) || unshared == 0 || shared > unshared;
}

Migrated migrate(const Saved& saved, const Instance& instance, const Program* origin) {
    const vm::Layout& layout = vm::tablesOf(instance.program()).layout;
    Migrator migrator(instance.program(), origin);
    if (!namesMachine(saved, vm::tablesOf(instance.program())))
        migrator.result.changes.push_back("the save is of " + named("a machine called", saved.machine));
    if (saved.started) {
        migrator.placeStates(saved.leaves);
        for (const History& history : saved.histories)
            migrator.placeHistory(history);
    }
    for (const NamedValue& variable : saved.variables)
        migrator.placeVariable(variable);
    if (saved.started)
        migrator.placeTime(saved);
    if (saved.lastEvent && layout.lastEvent != vm::none)
        migrator.placeLastEvent(*saved.lastEvent);
    migrator.noteNewFinals(saved.finalLeaves);
    if (layout.random != vm::none)
        vm::storeWide(&migrator.result.words[layout.random],
                      saved.random.value_or(vm::loadWide<std::uint64_t>(&vm::wordsOf(instance)[layout.random])));
    return std::move(migrator.result);
}

} // namespace stateyard::save
