// The game's side of a program: its functions and callbacks. Set one up once, and share it among instances.
#pragma once

#include "stateyard/program.h"
#include "stateyard/vm/adapter.h"

#include <functional>
#include <memory>
#include <span>

namespace stateyard {

class Tracer;

namespace vm {
class Chooser;
class ProgramVersions;
struct ProgramVersion;
struct Numbering;
} // namespace vm

// What a machine asks of chance: a whole number from low to high, or a fraction from 0 up to 1.
struct RandomRequest {
    bool whole = false;
    std::int32_t low = 0;
    std::int32_t high = 1;
};

// What a machine tells the game with `emit`. It lasts for the call.
struct EmittedEvent {
    EventId id;
    std::string_view name;
    std::span<const Value> fields; // in the order declared
};

// Callbacks must not throw, nor copy, move or destroy the instance that calls them.
class Host {
public:
    using StateCallback = std::function<void(Instance&)>;
    using UpdateCallback = std::function<void(Instance&, double dt)>;

    // Without a program it has a problem, so no instance starts.
    explicit Host(std::shared_ptr<const Program> program);
    // Instances point at their host.
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    // The latest, if the machine has been reloaded.
    const Program& program() const;

    // `callable` takes the declared parameters, after an `Instance&` if it wants one.
    template <typename Callable>
    void bind(std::string_view name, Callable callable) {
        using Adapter = vm::Adapter<decltype(std::function{callable})>;
        if (const auto function = accept(name, Adapter::signature()))
            bind(*function, [callable](HostCall& call) mutable { Adapter::call(callable, call); });
    }

    // As `bind`, for a function that the machine need not declare. A reloaded one that does can call it.
    template <typename Callable>
    void offer(std::string_view name, Callable callable) {
        if (program().findFunction(name))
            return bind(name, callable);
        using Adapter = vm::Adapter<decltype(std::function{callable})>;
        offers_.push_back({std::string(name), Adapter::signature(),
                           [callable](HostCall& call) mutable { Adapter::call(callable, call); }});
    }

    // For a body that takes its arguments as values of any type, such as a call into a script.
    void bind(FunctionId function, std::function<void(HostCall&)> body);

    // Each runs after the state's own code. A later callback for the same state replaces the earlier one.
    void onEnter(std::string_view state, StateCallback callback);
    void onUpdate(std::string_view state, UpdateCallback callback);
    void onExit(std::string_view state, StateCallback callback);

    void onEmit(std::function<void(Instance&, const EmittedEvent&)> callback) { emit_ = std::move(callback); }
    // After a restore or a rollback, which run no entry code: called for each active state, parents first.
    void onRestored(std::function<void(Instance&, StateId)> callback) { restored_ = std::move(callback); }

    void onLog(std::function<void(Instance&, std::string_view)> callback) { log_ = std::move(callback); }
    // Until this is set, faults are written to standard error.
    void onFault(std::function<void(Instance&, const Fault&)> callback) { fault_ = std::move(callback); }
    // Decides an outcome in place of the instance's generator, or returns nothing to leave it to that.
    void onRandom(std::function<std::optional<double>(Instance&, RandomRequest)> callback) {
        random_ = std::move(callback);
    }
    void setTracer(Tracer* tracer);

    // Every function left unbound, every signature that does not fit and every unknown name.
    // Instances start only when there is none.
    std::vector<std::string> problems() const;

private:
    friend class Instance;
    friend class vm::ProgramVersions;
    friend class vm::Step;
    friend struct vm::Access;

    struct StateCallbacks {
        StateCallback enter;
        UpdateCallback update;
        StateCallback exit;
    };

    struct Binding {
        std::function<void(HostCall&)> body;
        std::string mismatch;
        const vm::Function* declared = nullptr; // as it was when it was bound
    };

    struct Offer {
        std::string name;
        vm::Signature signature;
        std::function<void(HostCall&)> body;
    };

    std::optional<FunctionId> accept(std::string_view name, const vm::Signature& signature);
    StateCallbacks* callbacksFor(std::string_view state, bool forUpdates);
    std::vector<std::string> problemsWith(const vm::Tables& tables, const std::vector<Binding>& functions) const;
    std::vector<std::string> prepareFor(const vm::Tables& tables);
    std::string problemsInOneLine() const;
    void report(Instance& instance, const Fault& fault) const;

    std::unique_ptr<vm::ProgramVersions> versions_;
    std::vector<Binding> functions_;
    std::vector<StateCallbacks> callbacks_; // by StateId; empty until there is one
    std::vector<Offer> offers_;
    std::vector<std::string> mistakes_; // in setting it up
    std::function<void(Instance&, const EmittedEvent&)> emit_;
    std::function<void(Instance&, StateId)> restored_;
    std::function<void(Instance&, std::string_view)> log_;
    std::function<void(Instance&, const Fault&)> fault_;
    std::function<std::optional<double>(Instance&, RandomRequest)> random_;
    Tracer* tracer_ = nullptr;
    vm::Chooser* chooser_ = nullptr;
};

} // namespace stateyard
