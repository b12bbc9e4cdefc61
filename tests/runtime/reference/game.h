// The game behind a random machine. It answers host calls, and writes down all that it is told, in order.
#pragma once

#include "tests/runtime/reference/evaluator.h"

namespace stateyard::reference {

class Game {
public:
    // This host function sends this event to the instance that calls it.
    static constexpr const char* sendingFunction = "poke";
    static constexpr const char* sentEvent = "b";

    explicit Game(bool watchesStates) : watchesStates_(watchesStates) {}
    virtual ~Game() = default;

    virtual bool sendsFrom(const std::string& function) const { return function == sendingFunction; }
    virtual Datum called(const std::string& function, const std::vector<Datum>& arguments);
    virtual void logged(std::string_view line);
    virtual void faulted(FaultKind kind, CodePart part, const std::string& statePath);
    void entered(const std::string& statePath);
    void left(const std::string& statePath);

    // A line for each thing that has happened since the last call.
    std::string takeRecord();
    long faults() const { return faults_; }

private:
    bool watchesStates_;
    std::string record_;
    std::int32_t calls_ = 0;
    long faults_ = 0;
};

std::string faultFeature(FaultKind kind);

} // namespace stateyard::reference
