// Plays a machine beside what an SCXML export made of it, and says where the two first differ.
#pragma once

#include "core/model/machine.h"
#include "core/simulate/command.h"
#include "stateyard/instance.h"

#include <map>

namespace stateyard::test {

using Fields = std::map<std::string, Literal>;

// Every random() gives this.
constexpr double fixedFraction = 0.37;

class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    virtual void start() = 0;
    virtual void send(const std::string& event, const Fields& fields) = 0;
    virtual void wait(std::chrono::milliseconds time) = 0;
    virtual void set(const std::string& variable, const Literal& value) = 0;
    // From now on.
    virtual void answer(const std::string& function, const Literal& result) = 0;

    virtual std::set<std::string> activeIds() const = 0;
    // Its one value, or its items. A table's are in the order of the alphabet.
    virtual std::vector<Literal> get(const std::string& variable) const = 0;
    // The names of the host functions called, and the log lines that start with "block", since this was last asked.
    virtual std::vector<std::string> takeRecord() = 0;
};

class OwnEngine final : public Engine {
public:
    explicit OwnEngine(const Machine& machine);

    void start() override { instance_.start(); }
    void send(const std::string& event, const Fields& fields) override;
    void wait(std::chrono::milliseconds time) override { instance_.update(time); }
    void set(const std::string& variable, const Literal& value) override;
    void answer(const std::string& function, const Literal& result) override { results_[function] = result; }
    std::set<std::string> activeIds() const override;
    std::vector<Literal> get(const std::string& variable) const override;
    std::vector<std::string> takeRecord() override { return std::exchange(record_, {}); }

    const Program& program() const { return host_.program(); }
    bool hasTimerOfZero() const { return instance_.nextDeadline() == std::chrono::nanoseconds(0); }
    std::optional<FaultKind> firstFault() const { return firstFault_; }

private:
    Host host_;
    Instance instance_;
    std::vector<std::string> ids_;
    std::map<std::string, Literal> results_;
    std::vector<std::string> record_;
    std::optional<FaultKind> firstFault_;
};

// Sends, waits, inputs and host results that the program accepts.
std::vector<simulate::Command> randomCommands(const Program& program, std::uint32_t seed, int count);

struct Comparison {
    int steps = 0; // that agreed. A run-time error or a timer of zero ends it, since other engines have neither
    std::string difference{};
};

Comparison compare(const Machine& machine, Engine& other, const std::vector<simulate::Command>& commands);

// What is left for an engine that knows nothing of Stateyard's namespace.
std::string withoutCarriedMachine(const std::string& scxml);

// Whether the losses say that another engine would take other transitions or run other code.
bool saysItRunsOtherwise(const std::vector<std::string>& losses);

} // namespace stateyard::test
