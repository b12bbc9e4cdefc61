#include "tests/support/rig.h"

#include <stdexcept>

namespace stateyard::test {
namespace {

std::shared_ptr<const Program> programOrThrow(const Loaded& loaded) {
    if (!loaded)
        throw std::runtime_error(loaded.messages.front());
    return loaded.program;
}

} // namespace

Rig::Rig(std::string_view members) : Rig(programOf(members)) {}

Rig::Rig(std::string_view members, const Parts& parts) : Rig(programOrThrow(loadWhole(machineOf(members, parts)))) {}

Rig::Rig(const std::shared_ptr<const Program>& program) : host(program), instance(host) {
    host.setTracer(this);
    host.onLog([this](Instance&, std::string_view line) { note(line); });
    host.onFault([this](Instance&, const Fault& fault) { note("[" + describe(host.program(), fault) + "]"); });
}

std::string Rig::start() {
    instance.start();
    return takeRecord();
}

std::string Rig::send(std::string_view event, std::initializer_list<Value> fields) {
    startQuietly();
    instance.send(event, fields);
    return takeRecord();
}

std::string Rig::update(double seconds) {
    startQuietly();
    instance.update(seconds);
    return takeRecord();
}

void Rig::note(std::string_view text) {
    record_.append(record_.empty() ? "" : " ").append(text);
}

std::string Rig::takeRecord() {
    return std::exchange(record_, {});
}

std::string Rig::active() const {
    return activePaths(instance);
}

std::string Rig::get(std::string_view variable) const {
    return toText(instance.get(host.program().findVariable(variable).value()));
}

bool Rig::set(std::string_view variable, Value value) {
    return instance.set(host.program().findVariable(variable).value(), value);
}

void Rig::startQuietly() {
    if (!instance.isStarted())
        start();
}

void Rig::stateExited(const Instance& source, StateId state) {
    note("-" + source.program().name(state));
}

void Rig::stateEntered(const Instance& source, StateId state) {
    if (state != StateId{})
        note("+" + source.program().name(state));
}

std::string activePaths(const Instance& instance) {
    std::string paths;
    for (const StateId leaf : instance.activeLeaves())
        paths += (paths.empty() ? "" : " ") + instance.program().path(leaf);
    return paths;
}

} // namespace stateyard::test
