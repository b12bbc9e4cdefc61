// One instance of a machine written inside a test, with a record of what it does.
#pragma once

#include "stateyard/instance.h"
#include "stateyard/tracer.h"
#include "tests/support/machine_text.h"

namespace stateyard::test {

// `start`, `send` and `update` return what happened, joined by spaces: "-A" for leaving a state, "+B" for entering
// one, each log line, and each fault in [brackets].
class Rig : private Tracer {
public:
    explicit Rig(std::string_view members);
    Rig(std::string_view members, const Parts& parts);

    std::string start();
    // Starts the instance first, if need be, without a record of that.
    std::string send(std::string_view event, std::initializer_list<Value> fields = {});
    std::string update(double seconds);

    void note(std::string_view text);
    std::string takeRecord();

    // The paths of the active leaves, joined by spaces.
    std::string active() const;
    std::string get(std::string_view variable) const;
    bool set(std::string_view variable, Value value);

    Host host;
    Instance instance;

private:
    explicit Rig(const std::shared_ptr<const Program>& program);

    void startQuietly();
    void stateExited(const Instance& source, StateId state) override;
    void stateEntered(const Instance& source, StateId state) override;

    std::string record_;
};

std::string activePaths(const Instance& instance);

} // namespace stateyard::test
