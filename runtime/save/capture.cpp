#include "runtime/save/capture.h"

#include "runtime/vm/collections.h"
#include "runtime/vm/identity.h"
#include "runtime/vm/private_access.h"
#include "runtime/vm/timer_list.h"
#include "stateyard/instance.h"

#include <set>

namespace stateyard::save {
namespace {

constexpr std::size_t statesInSample = 8;

std::vector<StatePath> chainsOf(const vm::Tables& tables, std::span<const vm::Word> states) {
    std::vector<StatePath> chains;
    for (vm::Word state : states) {
        if (state != 0)
            chains.emplace_back();
        for (; state != 0; state = tables.states[state].parent)
            chains.back().push_back(vm::identityOfState(tables, state));
    }
    return chains;
}

Entry entryOf(const vm::Tables& tables, const vm::Word* entry) {
    const auto left = vm::loadWide<std::int64_t>(entry + vm::TimerList::Left);
    if (const vm::Word timer = entry[vm::TimerList::Owner]; timer != vm::none)
        return {left, Timer{vm::identityOfTimer(tables, timer), tables.identities.timerNames.at(timer).trigger,
                            vm::periodOf(tables, entry)}};
    std::vector<vm::Word> record(tables.layout.eventWords);
    std::copy_n(entry + vm::TimerList::Record, tables.layout.delayedEventWords, record.begin());
    DelayedEvent delayed{std::nullopt, eventOf(tables, record.data())};
    if (const vm::Word id = entry[vm::TimerList::CancelId]; id != vm::none)
        delayed.cancelId = tables.cancelIds[id];
    return {left, std::move(delayed)};
}

void captureTime(const Instance& instance, Saved& saved) {
    const vm::Tables& tables = vm::tablesOf(instance.program());
    const vm::Word* timerList = vm::wordsOf(instance).data() + tables.layout.timerList;
    std::set<vm::Word> running;
    for (std::size_t position = 0; position < timerList[0]; ++position) {
        const vm::Word* entry = timerList + 1 + position * tables.layout.timerListEntryWords;
        saved.timerList.push_back(entryOf(tables, entry));
        running.insert(entry[vm::TimerList::Owner]);
    }
    std::set<vm::Word> active;
    for (const StateId leaf : instance.activeLeaves()) {
        for (vm::Word state = tables.numberings.states.positionOf(leaf); active.insert(state).second;)
            state = tables.states[state].parent;
    }
    for (const vm::Word state : active) {
        for (const vm::Word timer : tables.states[state].timers.of(tables.lists)) {
            if (!running.contains(timer))
                saved.idleParts.push_back(vm::identityOfTimer(tables, timer));
        }
    }
}

bool isUnchangedConstant(const vm::Tables& tables, const vm::Cell& cell, std::span<const vm::Word> words) {
    return cell.isConstant &&
           std::ranges::equal(words.subspan(cell.offset, vm::wordsFor(cell, tables.layout)),
                              std::span(tables.initialMemory).subspan(cell.offset, vm::wordsFor(cell, tables.layout)));
}

} // namespace

NamedValue namedValueOf(std::string name, Value value) {
    return {std::move(name), value.kind(), value.asFloat(), std::string(value.asText())};
}

NamedValue namedValueOf(const vm::Tables& tables, std::string name, const vm::Cell& cell, const vm::Word* base) {
    const vm::Word* const own = base + cell.offset;
    if (!cell.isCollection())
        return namedValueOf(std::move(name), vm::toValue(tables, cell.type, vm::loadSlot(cell.type.kind, own)));
    NamedValue whole{.name = std::move(name), .text = {}, .collection = cell.collection};
    for (std::uint32_t item = 0, count = vm::countItems(cell, own); item < count; ++item)
        whole.items.push_back(
            namedValueOf(cell.collection == Collection::Table ? tables.enumerations[cell.keyEnum].values[item] : "",
                         vm::itemAt(tables, cell, own, item)));
    return whole;
}

Event eventOf(const vm::Tables& tables, const vm::Word* record) {
    const vm::Event& declared = tables.events[record[0]];
    const std::uint32_t name = tables.layout.eventName;
    Event event{name != vm::none && record[name] > 0 ? std::string(vm::loadString(record + name)) : declared.name, {}};
    for (const vm::Cell& field : declared.fields)
        event.fields.push_back(namedValueOf(tables, field.name, field, record));
    return event;
}

Saved capture(const Instance& instance) {
    const vm::Tables& tables = vm::tablesOf(instance.program());
    const vm::Layout& layout = tables.layout;
    const std::span<const vm::Word> words = vm::wordsOf(instance);
    Saved saved;
    saved.machine = tables.identities.machine;
    saved.started = instance.isStarted();
    saved.leaves = chainsOf(tables, words.subspan(vm::Layout::firstLane, tables.states[0].lanes));
    for (std::uint32_t state = 1; tables.hasHistory && state < tables.states.size(); ++state) {
        const vm::State& row = tables.states[state];
        if (row.isHistory() && words[row.memory] != 0) {
            const std::size_t size = row.shape == vm::Shape::DeepHistory ? tables.states[row.parent].lanes : 1;
            saved.histories.push_back(
                {vm::identityOfState(tables, state), chainsOf(tables, words.subspan(row.memory, size))});
        }
    }
    saved.variables.reserve(tables.variables.size());
    for (std::uint32_t variable = 0; variable < tables.variables.size(); ++variable) {
        const vm::Cell& cell = tables.variables[variable];
        saved.variables.push_back(namedValueOf(tables, vm::identityOfVariable(tables, variable), cell, words.data()));
        saved.variables.back().isUnchanged = isUnchangedConstant(tables, cell, words);
    }
    if (layout.random != vm::none)
        saved.random = vm::loadWide<std::uint64_t>(&words[layout.random]);
    if (layout.timerList != vm::none)
        captureTime(instance, saved);
    const std::size_t withSample = saved.idleParts.size() + statesInSample;
    for (std::uint32_t state = 1; state < tables.states.size() && saved.idleParts.size() < withSample; ++state) {
        if (!instance.isActive(tables.stateId(state)))
            saved.idleParts.push_back(vm::identityOfState(tables, state));
    }
    if (layout.lastEvent != vm::none)
        saved.lastEvent = eventOf(tables, &words[layout.lastEvent]);
    for (const vm::Word leaf : words.subspan(vm::Layout::firstLane, tables.states[0].lanes)) {
        if (tables.states[leaf].shape == vm::Shape::Final)
            saved.finalLeaves.push_back(vm::identityOfState(tables, leaf));
    }
    return saved;
}

} // namespace stateyard::save
