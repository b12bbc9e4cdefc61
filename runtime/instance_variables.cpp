// How the game writes variables, and reads and writes collections.
#include "runtime/vm/collections.h"
#include "runtime/vm/step.h"
#include "stateyard/instance.h"

#include <cmath>

namespace stateyard {
namespace {

bool isSameValue(Value one, Value other) {
    return one == other && std::signbit(one.asFloat()) == std::signbit(other.asFloat());
}

} // namespace

const vm::Cell* Instance::cellToWrite(VariableId variable, bool isCollection) const {
    const vm::Cell* const cell = cellToRead(variable, isCollection);
    if (cell == nullptr || !cell->isConstant || !isStarted())
        return cell;
    refuse({.kind = FaultKind::ConstantWritten, .subject = cell->name});
    return nullptr;
}

bool Instance::finishWrite(const vm::Cell& cell, const std::optional<Fault>& fault) {
    const bool isInCall = runningStep() != nullptr;
    const auto position = static_cast<std::uint32_t>(&cell - programVersion_->tables.variables.data());
    if (const std::uint32_t settled = programVersion_->tables.layout.settled; settled != vm::none)
        memory_[settled] = 0;
    if (fault)
        refuse(*fault);
    else if (programVersion_->inputObserver != nullptr)
        programVersion_->inputObserver->wrote(position, memory_, isInCall);
    return !fault;
}

bool Instance::setPlainly(VariableId variable, TypeKind kind, double number) {
    const vm::Tables& tables = programVersion_->tables;
    const std::uint32_t position = tables.numberings.variables.positionOf(variable);
    return position != vm::none && activity_ == nullptr && programVersion_->inputObserver == nullptr &&

           vm::storeIfPlain(tables.variables[position], memory_, kind, number);
}

// A game may well write the same input in every frame, so these three let a sleeping instance sleep on.
bool Instance::setInFull(VariableId variable, Value value) {
    const vm::Cell* const cell = cellToWrite(variable, false);
    if (cell == nullptr)
        return false;
    if (activity_ != nullptr && activity_->isSleeping && isSameValue(get(variable), value))
        return true;
    return finishWrite(*cell, vm::storeValue(programVersion_->tables, *cell, memory_, value));
}

bool Instance::set(VariableId collection, Value key, Value value) {
    const vm::Cell* const cell = cellToWrite(collection, true);
    if (cell == nullptr)
        return false;
    const vm::Tables& tables = programVersion_->tables;
    vm::Word* const own = memory_ + cell->offset;
    if (activity_ != nullptr && activity_->isSleeping) {
        std::optional<Fault> isMissing;
        const std::uint32_t position = vm::positionOfKey(tables, *cell, key, vm::positionsInUse(*cell, own), isMissing);
        if (!isMissing && isSameValue(vm::valueAtPosition(tables, *cell, own, position), value))
            return true;
    }
    return finishWrite(*cell, vm::storeAtKey(tables, *cell, own, key, value));
}

bool Instance::setItems(VariableId collection, std::span<const Value> items) {
    const vm::Cell* const cell = cellToWrite(collection, true);
    if (cell == nullptr)
        return false;
    // Apart, since an item may be refused, or may borrow its text from this very collection.
    const std::size_t words = vm::wordsFor(*cell, programVersion_->tables.layout);
    std::array<vm::Word, 512> small;
    std::vector<vm::Word> large(words > small.size() ? words : 0);
    const std::span<vm::Word> fresh(large.empty() ? small.data() : large.data(), words);
    const auto fault = vm::storeItems(programVersion_->tables, *cell, fresh.data(), items);
    if (!fault && activity_ != nullptr && activity_->isSleeping &&
        std::equal(fresh.begin(), fresh.end(), memory_ + cell->offset))
        return true;
    if (!fault)
        std::ranges::copy(fresh, memory_ + cell->offset);
    return finishWrite(*cell, fault);
}

Value Instance::get(VariableId collection, Value key) const {
    const vm::Cell* const cell = cellToRead(collection, true);
    if (cell == nullptr)
        return {};
    const vm::Tables& tables = programVersion_->tables;
    const vm::Word* const own = memory_ + cell->offset;
    std::optional<Fault> fault;
    const std::uint32_t position = vm::positionOfKey(tables, *cell, key, vm::positionsInUse(*cell, own), fault);
    if (!fault)
        return vm::valueAtPosition(tables, *cell, own, position);
    refuse(*fault);
    return {};
}

std::size_t Instance::itemCount(VariableId collection) const {
    const vm::Cell* const cell = cellToRead(collection, true);
    return cell == nullptr ? 0 : vm::countItems(*cell, memory_ + cell->offset);
}

Value Instance::item(VariableId collection, std::size_t position) const {
    const vm::Cell* const cell = cellToRead(collection, true);
    if (cell == nullptr)
        return {};
    if (position < vm::countItems(*cell, memory_ + cell->offset))
        return vm::itemAt(programVersion_->tables, *cell, memory_ + cell->offset, static_cast<std::uint32_t>(position));
    refuse({.kind = FaultKind::BadIndex, .subject = cell->name});
    return {};
}

} // namespace stateyard
