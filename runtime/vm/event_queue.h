// A ring of event records in borrowed memory. Every call makes two, so it holds only what changes.
#pragma once

#include "runtime/vm/code.h"

#include <algorithm>

namespace stateyard::vm {

struct EventRecords {
    Word* first;
    std::uint32_t capacity;
    std::uint32_t words; // of each

    Word* at(std::uint32_t position) const { return first + std::size_t{position} * words; }
};

class EventQueue {
public:
    bool empty() const { return size_ == 0; }
    const Word* front(EventRecords records) const { return records.at(head_); }

    bool push(EventRecords records, const Word* record) {
        if (size_ == records.capacity)
            return false;
        std::copy_n(record, records.words, records.at((head_ + size_++) % records.capacity));
        return true;
    }

    // The record stays valid until the next push.
    const Word* pop(EventRecords records) {
        const Word* record = front(records);
        head_ = (head_ + 1) % records.capacity;
        --size_;
        return record;
    }

private:
    std::uint32_t head_ = 0;
    std::uint32_t size_ = 0;
};

} // namespace stateyard::vm
