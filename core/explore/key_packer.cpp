#include "core/explore/key_packer.h"

#include "core/explore/value_bounds.h"
#include "runtime/vm/collections.h"

#include <bit>

namespace stateyard::explore {

KeyPacker::KeyPacker(const InstrumentedMachine& instrumented)
    : tables_(instrumented.tables()), counters_(instrumented.counters), keepsLastEvent_(instrumented.keepsLastEvent),
      placeInLane_(tables_.states.size()), leaves_(tables_.states[0].lanes, {0}) {
    const auto stateCount = static_cast<std::uint32_t>(tables_.states.size());
    for (std::uint32_t id = 1; id < stateCount; ++id) {
        const vm::State& state = tables_.states[id];
        if (state.shape == vm::Shape::Leaf || state.shape == vm::Shape::Final) {
            placeInLane_[id] = static_cast<vm::Word>(leaves_[state.lane].size());
            leaves_[state.lane].push_back(id);
        }
    }
    for (std::uint32_t lane = 0; lane < leaves_.size(); ++lane)
        lanes_.push_back(place(vm::Layout::firstLane + lane, 0, static_cast<vm::Word>(leaves_[lane].size() - 1)));
    plain_.push_back(place(vm::Layout::status, 0, vm::Finished));
    for (const vm::State& state : tables_.states) {
        const std::uint32_t words = state.shape == vm::Shape::DeepHistory ? tables_.states[state.parent].lanes : 1;
        for (std::uint32_t word = 0; state.isHistory() && word < words; ++word)
            plain_.push_back(place(state.memory + word, 0, stateCount));
    }
    for (const VariableId variable : instrumented.kept)
        addVariable(tables_.variables[indexOf(variable)]);
}

KeyPacker::Field KeyPacker::place(std::uint32_t offset, vm::Word least, vm::Word span) {
    const auto bits = static_cast<std::uint32_t>(std::bit_width(span | 1U));
    if (bitsTaken_ + bits > 32) {
        ++fixedWords_;
        bitsTaken_ = 0;
    }
    bitsTaken_ += bits;
    return {offset, least, fixedWords_ - 1, bitsTaken_ - bits, vm::none >> (32 - bits)};
}

void KeyPacker::addVariable(const vm::Cell& cell) {
    if (!cell.isCollection())
        return addValue(cell);
    vm::Cell item = cell;
    if (cell.collection == Collection::List) {
        plain_.push_back(place(cell.offset, 0, cell.capacity));
        // The words after its last item are zero.
        item.min = std::min(cell.min, 0.0);
        item.max = std::max(cell.max, 0.0);
    }
    for (std::uint32_t position = 0; position < cell.capacity; ++position) {
        item.offset = cell.offset + vm::offsetOfItem(tables_.layout, cell, position);
        addValue(item);
    }
}

void KeyPacker::addValue(const vm::Cell& cell) {
    switch (cell.type.kind) {
    case TypeKind::Bool: plain_.push_back(place(cell.offset, 0, 1)); break;
    case TypeKind::Enum:
        plain_.push_back(place(cell.offset, 0,
                               static_cast<vm::Word>(tables_.enumerations[cell.type.enumeration].values.size() - 1)));
        break;
    case TypeKind::Int:
        plain_.push_back(place(cell.offset, static_cast<vm::Word>(static_cast<std::int32_t>(leastOf(cell))),
                               static_cast<vm::Word>(mostOf(cell) - leastOf(cell))));
        break;
    default:
        for (std::uint32_t word = 0; word < vm::wordsFor(cell.type.kind, tables_.layout); ++word)
            plain_.push_back(place(cell.offset + word, 0, vm::none));
    }
}

Key KeyPacker::pack(const vm::Word* words, vm::Word* room) const {
    vm::Word filling = 0;
    const auto put = [&](const Field& field, vm::Word value) {
        filling = (field.shift == 0 ? 0 : filling) | value << field.shift;
        room[field.word] = filling;
    };
    const vm::Word* placeInLane = placeInLane_.data();
    for (const Field& field : lanes_)
        put(field, placeInLane[words[field.offset]]);
    for (const Field& field : plain_)
        put(field, words[field.offset] - field.least);
    const vm::Layout& layout = tables_.layout;
    const bool isRunning = words[vm::Layout::status] == vm::Running;
    vm::Word* end = room + fixedWords_;
    if (isRunning && keepsLastEvent_)
        end = std::copy_n(words + layout.lastEvent, layout.eventWords, end);
    if (isRunning && layout.timerList != vm::none)
        end = std::copy_n(words + layout.timerList + 1,
                          std::size_t{words[layout.timerList]} * layout.timerListEntryWords, end);
    return {room, end};
}

std::vector<vm::Word> KeyPacker::pack(const vm::Word* words) const {
    std::vector<vm::Word> key(longestKey());
    std::vector<vm::Word> held(words, words + tables_.layout.words);
    saturate(tables_, counters_, held.data());
    key.resize(pack(held.data(), key.data()).size());
    return key;
}

std::vector<KeyPacker::Field> KeyPacker::fields() const {
    std::vector<Field> all = lanes_;
    all.insert(all.end(), plain_.begin(), plain_.end());
    return all;
}

void KeyPacker::unpack(Key key, std::span<vm::Word> words) const {
    std::ranges::copy(tables_.initialMemory, words.begin());
    const auto read = [&](const Field& field) { return key[field.word] >> field.shift & field.mask; };
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane)
        words[lanes_[lane].offset] = leaves_[lane][read(lanes_[lane])];
    for (const Field& field : plain_)
        words[field.offset] = read(field) + field.least;
    const vm::Layout& layout = tables_.layout;
    Key rest = key.subspan(fixedWords_);
    if (keepsLastEvent_ && !rest.empty()) {
        std::ranges::copy(rest.first(layout.eventWords), words.begin() + layout.lastEvent);
        rest = rest.subspan(layout.eventWords);
    }
    if (!rest.empty()) {
        words[layout.timerList] = static_cast<vm::Word>(rest.size() / layout.timerListEntryWords);
        std::ranges::copy(rest, words.begin() + layout.timerList + 1);
    }
}

} // namespace stateyard::explore
