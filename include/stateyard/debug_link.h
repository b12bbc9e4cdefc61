// The live link for C++ that was generated with --adapter. Link Stateyard::link. Where NDEBUG is defined, as in a
// release build, all of this does nothing, opens no port and needs no library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace stateyard {
namespace link {

// An instance of any generated class.
class GeneratedInstance {
public:
    using Bytes = std::vector<std::byte>;

    virtual ~GeneratedInstance() = default;

    virtual std::string_view machineName() const = 0;
    // Its address is the same for all instances of one class.
    virtual const std::vector<std::string_view>& sourceParts() const = 0;
    virtual void addLanesTo(std::vector<std::uint32_t>& words) const = 0;
    // Empty if it has not started.
    virtual Bytes save() const = 0;
    virtual bool hasEvent() const = 0;
    virtual Bytes takeInputs(bool goesOn) = 0;
    virtual void send(const Bytes& event) = 0;
    virtual void set(const Bytes& variable) = 0;
};

template <typename Machine>
class InstanceOf final : public GeneratedInstance {
public:
    explicit InstanceOf(Machine& instance) : instance_(instance) {}
    ~InstanceOf() override { Adapter::takeInputs(instance_, false); }

    std::string_view machineName() const override { return Adapter::name; }
    const std::vector<std::string_view>& sourceParts() const override {
        static const std::vector<std::string_view> parts(Adapter::sourceParts.begin(), Adapter::sourceParts.end());
        return parts;
    }
    void addLanesTo(std::vector<std::uint32_t>& words) const override {
        for (const auto state : Adapter::lanesOf(instance_))
            words.push_back(static_cast<std::uint32_t>(state));
    }
    Bytes save() const override { return instance_.isStarted() ? instance_.save() : Bytes(); }
    bool hasEvent() const override { return Adapter::hasEvent(); }
    Bytes takeInputs(bool goesOn) override { return Adapter::takeInputs(instance_, goesOn); }
    void send(const Bytes& event) override { Adapter::send(instance_, event); }
    void set(const Bytes& variable) override { Adapter::set(instance_, variable); }

private:
    using Adapter = typename Machine::Adapter_; // NOLINT(readability-redundant-typename): C++17 needs it

    Machine& instance_;
};

class GeneratedLink {
public:
    explicit GeneratedLink(std::string_view game);
    ~GeneratedLink();

    const std::string& problem() const;
    void add(std::string_view name, const std::shared_ptr<GeneratedInstance>& instance);
    bool poll();

private:
    struct Inside;

    std::unique_ptr<Inside> inside_;
};

} // namespace link

// The editor lists an instance for as long as this is kept. Until then the instance must stay at its address.
using LinkedInstance = std::shared_ptr<link::GeneratedInstance>;

#ifndef NDEBUG
inline namespace debug {

class DebugLink {
public:
    // Listens for an editor of the same user on this computer, which lists the game under this name.
    explicit DebugLink(std::string_view game) : link_(game) {}

    // Why no editor can attach, or nothing.
    std::string problem() const { return link_.problem(); }

    template <typename Machine>
    [[nodiscard]] LinkedInstance add(std::string_view name, Machine& instance) {
        LinkedInstance linked = std::make_shared<link::InstanceOf<Machine>>(instance);
        link_.add(name, linked);
        return linked;
    }

    // Call it between frames, while no thread is using an instance. All that the link does happens here, and it never
    // waits. False while the editor has paused the game: leave out this frame's updates.
    bool poll() { return link_.poll(); }

private:
    link::GeneratedLink link_;
};

} // namespace debug
#else
inline namespace release {

class DebugLink {
public:
    explicit DebugLink(std::string_view) {}

    static std::string problem() { return "the live link is off in a release build"; }

    template <typename Machine>
    [[nodiscard]] LinkedInstance add(std::string_view, Machine&) {
        return {};
    }

    static bool poll() { return true; }
};

} // namespace release
#endif

} // namespace stateyard
