// What an instance points at: its host, and the version of the host's machine that its words are laid out for.
// A reload adds a version and keeps the earlier ones, so an instance that has not caught up runs on unharmed.
#pragma once

#include "runtime/vm/private_access.h"

#include <forward_list>

namespace stateyard::vm {

// Hears all that goes into one instance. A call is nested if it comes from one of the instance's own callbacks.
class InputObserver {
public:
    virtual ~InputObserver() = default;
    // `name` is empty unless the game's name for the event differs from the program's.
    virtual void sent(const Word* record, std::string_view name, bool isNested) = 0;
    virtual void updated(std::int64_t dt, bool isNested) = 0;
    virtual void wrote(std::uint32_t variable, const Word* memory, bool isNested) = 0;
    virtual void answered(std::uint32_t function, const Word* result) = 0;
    virtual void drew(double outcome) = 0;
};

// Hears where a host's instances go, on whichever thread that happens.
class InstanceObserver {
public:
    virtual ~InstanceObserver() = default;
    virtual bool follows(const Instance& instance) = 0;
    virtual void moved(const Instance& from, Instance& to) = 0;
    virtual void ended(const Instance& instance) = 0;
    virtual void ended(const ProgramVersions& versions) = 0;
};

struct ProgramVersion {
    const Tables& tables;
    std::uint8_t slowPathReasons;
    const Host& host;
    ProgramVersions& siblings;
    std::shared_ptr<const Program> program;
    // An instance is watched through a copy of its version, which has an input observer and takes no fast path.
    const ProgramVersion* plain = nullptr;
    InputObserver* inputObserver = nullptr;
};

class ProgramVersions {
public:
    ProgramVersions(Host& host, std::shared_ptr<const Program> program) : host(host) { add(std::move(program)); }
    ProgramVersions(const ProgramVersions&) = delete;
    ProgramVersions& operator=(const ProgramVersions&) = delete;
    ~ProgramVersions();

    static ProgramVersions& of(const Host& host) { return *host.versions_; }

    const ProgramVersion& latest() const { return all_.front(); }
    // The program must be numbered after the latest. It is refused if this gives any reason why the host cannot run it.
    std::vector<std::string> adopt(std::shared_ptr<const Program> program);
    bool hasCallbacks(StateId state) const;
    void setSlowPathReason(SlowPathReason reason, bool isThere);

    Host& host;
    InstanceObserver* observer = nullptr;

private:
    void add(std::shared_ptr<const Program> program);

    std::forward_list<ProgramVersion> all_;
    std::uint8_t slowPathReasons_ = Always;
};

} // namespace stateyard::vm
