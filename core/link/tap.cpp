#include "core/link/tap.h"

#include "runtime/save/capture.h"
#include "runtime/vm/insides.h"

namespace stateyard::link {

Tap::~Tap() {
    if (Instance* instance = roster_.find(watched_))
        vm::Insides::editionOf(*instance) = vm::Insides::editionOf(*instance)->plain;
}

bool Tap::hasNews() const {
    const Instance* instance = roster_.find(watched_);
    return hasNews_ || (instance != nullptr && instance->activeLeaves() != lastLeaves_);
}

std::optional<Trace> Tap::take() {
    hasNews_ = false;
    Instance* instance = roster_.find(watched_);
    if (instance == nullptr || !instance->isStarted())
        return std::nullopt;
    instance->catchUp();
    const vm::Edition*& edition = vm::Insides::editionOf(*instance);
    if (!edition_ || edition_->plain != edition->plain) {
        inputs_.clear();
        lastSave_.clear();
        edition_.emplace(*edition->plain);
        edition_->obstacles = std::numeric_limits<std::uint8_t>::max();
        edition_->journal = this;
    }
    edition = &*edition_;
    lastLeaves_ = instance->activeLeaves();
    const std::vector<std::byte> bytes = instance->save();
    const std::string_view save(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (inputs_.empty() && save == lastSave_)
        return std::nullopt;
    return Trace{watched_, std::exchange(inputs_, {}), lastSave_ = save};
}

// What is left out here, for an editor that does not keep up, the trace's save makes good.
void Tap::note(Input input) {
    constexpr std::size_t mostInputs = 10'000;
    if (inputs_.size() < mostInputs)
        inputs_.push_back(std::move(input));
}

void Tap::sent(const vm::Word* record, std::string_view name, bool isNested) {
    save::Event event = save::eventOf(edition_->tables, record);
    if (!name.empty())
        event.name = name;
    note({std::move(event), isNested});
    hasNews_ = true;
}

void Tap::updated(std::int64_t dt, bool isNested) {
    note({Update{dt}, isNested});
}

void Tap::wrote(std::uint32_t variable, const vm::Word* memory, bool isNested) {
    const vm::Cell& cell = edition_->tables.variables[variable];
    note({Write{save::namedValueOf(edition_->tables, cell.name, cell, memory)}, isNested});
}

void Tap::answered(std::uint32_t function, const vm::Word* result) {
    const vm::Function& declared = edition_->tables.functions[function];
    note({Answer{save::namedValueOf(edition_->tables, declared.name, *declared.result, result)}, true});
}

void Tap::drew(double outcome) {
    note({Draw{outcome}, true});
}

} // namespace stateyard::link
