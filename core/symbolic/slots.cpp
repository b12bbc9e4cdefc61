#include "core/symbolic/slots.h"

#include <bit>

namespace stateyard::symbolic {

Slots::Slots(const explore::InstrumentedMachine& instrumented)
    : tables_(instrumented.tables()), packer_(instrumented), fields_(packer_.fields()),
      byOffset_(tables_.layout.words, vm::none) {
    for (Slot slot = 0; slot < fields_.size(); ++slot)
        byOffset_[fields_[slot].offset] = slot;
}

int Slots::bitsOf(Slot slot) const {
    return slot == timers() ? static_cast<int>(timerBits) : std::popcount(fields_[slot].mask);
}

Row Slots::rowOf(const vm::Word* words) {
    const std::vector<vm::Word> key = packer_.pack(words);
    Row row;
    row.reserve(size());
    for (const explore::KeyPacker::Field& field : fields_)
        row.push_back(key[field.word] >> field.shift & field.mask);
    const auto [entry, isNew] =
        restNumbers_.try_emplace({key.begin() + packer_.fixedWords(), key.end()}, static_cast<vm::Word>(rests_.size()));
    if (isNew)
        rests_.push_back(entry->first);
    row.push_back(entry->second);
    return row;
}

std::vector<vm::Word> Slots::keyOf(const Row& row) const {
    std::vector<vm::Word> key(packer_.fixedWords());
    for (Slot slot = 0; slot < fields_.size(); ++slot)
        key[fields_[slot].word] |= row[slot] << fields_[slot].shift;
    key.insert(key.end(), rests_[row.back()].begin(), rests_[row.back()].end());
    return key;
}

std::vector<vm::Word> Slots::wordsOf(const Row& row) const {
    std::vector<vm::Word> words(tables_.layout.words);
    packer_.unpack(keyOf(row), words);
    return words;
}

} // namespace stateyard::symbolic
