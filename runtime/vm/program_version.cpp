#include "runtime/vm/program_version.h"

namespace stateyard::vm {

ProgramVersions::~ProgramVersions() {
    if (observer != nullptr)
        observer->ended(*this);
}

std::vector<std::string> ProgramVersions::adopt(std::shared_ptr<const Program> program) {
    std::vector<std::string> problems = host.prepareFor(tablesOf(*program));
    if (problems.empty())
        add(std::move(program));
    return problems;
}

void ProgramVersions::add(std::shared_ptr<const Program> program) {
    const Tables& tables = tablesOf(*program);
    ProgramVersion& added =
        all_.emplace_front(ProgramVersion{tables, slowPathReasons_, host, *this, std::move(program)});
    added.plain = &added;
}

bool ProgramVersions::hasCallbacks(StateId state) const {
    if (indexOf(state) >= host.callbacks_.size())
        return false;
    const auto& [enter, update, exit] = host.callbacks_[indexOf(state)];
    return enter || update || exit;
}

void ProgramVersions::setSlowPathReason(SlowPathReason reason, bool isThere) {
    slowPathReasons_ = isThere ? slowPathReasons_ | reason : slowPathReasons_ & ~reason;
    for (ProgramVersion& programVersion : all_)
        programVersion.slowPathReasons = slowPathReasons_;
}

} // namespace stateyard::vm
