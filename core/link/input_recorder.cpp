#include "core/link/input_recorder.h"

#include "runtime/save/capture.h"
#include "runtime/vm/private_access.h"

namespace stateyard::link {

InputRecorder::~InputRecorder() {
    if (Instance* instance = registry_.find(watched_))
        vm::Access::programVersionOf(*instance) = vm::Access::programVersionOf(*instance)->plain;
}

bool InputRecorder::hasChanges() const {
    const Instance* instance = registry_.find(watched_);
    return hasChanges_ || (instance != nullptr && instance->activeLeaves() != lastLeaves_);
}

std::optional<Trace> InputRecorder::take() {
    hasChanges_ = false;
    Instance* instance = registry_.find(watched_);
    if (instance == nullptr || !instance->isStarted())
        return std::nullopt;
    instance->catchUp();
    const vm::ProgramVersion*& programVersion = vm::Access::programVersionOf(*instance);
    if (!programVersion_ || programVersion_->plain != programVersion->plain) {
        inputs_.clear();
        lastSave_.clear();
        programVersion_.emplace(*programVersion->plain);
        programVersion_->slowPathReasons = std::numeric_limits<std::uint8_t>::max();
        programVersion_->inputObserver = this;
    }
    programVersion = &*programVersion_;
    lastLeaves_ = instance->activeLeaves();
    const std::vector<std::byte> bytes = instance->save();
    const std::string_view save(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (inputs_.empty() && save == lastSave_)
        return std::nullopt;
    return Trace{watched_, std::exchange(inputs_, {}), lastSave_ = save};
}

// What is left out here, for an editor that does not keep up, the trace's save makes good.
void InputRecorder::note(Input input) {
    constexpr std::size_t mostInputs = 10'000;
    if (inputs_.size() < mostInputs)
        inputs_.push_back(std::move(input));
}

void InputRecorder::sent(const vm::Word* record, std::string_view name, bool isNested) {
    save::Event event = save::eventOf(programVersion_->tables, record);
    if (!name.empty())
        event.name = name;
    note({std::move(event), isNested});
    hasChanges_ = true;
}

void InputRecorder::updated(std::int64_t dt, bool isNested) {
    note({Update{dt}, isNested});
}

void InputRecorder::wrote(std::uint32_t variable, const vm::Word* memory, bool isNested) {
    const vm::Cell& cell = programVersion_->tables.variables[variable];
    note({VariableWrite{save::namedValueOf(programVersion_->tables, cell.name, cell, memory)}, isNested});
}

void InputRecorder::answered(std::uint32_t function, const vm::Word* result) {
    const vm::Function& declared = programVersion_->tables.functions[function];
    note({HostResult{save::namedValueOf(programVersion_->tables, declared.name, *declared.result, result)}, true});
}

void InputRecorder::drew(double outcome) {
    note({RandomResult{outcome}, true});
}

} // namespace stateyard::link
