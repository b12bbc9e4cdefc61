// A ring of event records in borrowed memory.
#pragma once

#include "runtime/vm/code.h"

#include <algorithm>

namespace stateyard::vm {

class EventQueue {
public:
    EventQueue(Word* records, std::uint32_t capacity, std::uint32_t recordWords)
        : records_(records), capacity_(capacity), recordWords_(recordWords) {}

    bool empty() const { return size_ == 0; }
    const Word* front() const { return at(head_); }

    bool push(const Word* record) {
        if (size_ == capacity_)
            return false;
        std::copy_n(record, recordWords_, at((head_ + size_++) % capacity_));
        return true;
    }

    // The record stays valid until the next push.
    const Word* pop() {
        const Word* record = front();
        head_ = (head_ + 1) % capacity_;
        --size_;
        return record;
    }

private:
    Word* at(std::uint32_t position) const { return records_ + std::size_t{position} * recordWords_; }

    Word* records_;
    std::uint32_t capacity_;
    std::uint32_t recordWords_;
    std::uint32_t head_ = 0;
    std::uint32_t size_ = 0;
};

} // namespace stateyard::vm
