// The link of a game whose machines are generated C++.
#include "core/link/session_host.h"
#include "runtime/save/bytes.h"
#include "stateyard/debug_link.h"

namespace stateyard::link {

struct GeneratedMachine {
    const std::vector<std::string_view>* sourceParts;
    std::string_view name;
    std::uint32_t lanes = 0;
    std::map<InstanceNumber, std::string> names{};
};

struct GeneratedRegistry {
    std::vector<GeneratedMachine> machines; // by their number, less one
    std::map<InstanceNumber, std::weak_ptr<GeneratedInstance>> instances;
    InstanceNumber lastInstance = 0;

    LinkedInstance find(InstanceNumber number) const {
        const auto found = instances.find(number);
        return found == instances.end() ? nullptr : found->second.lock();
    }

    void forgetDestroyed() {
        std::erase_if(instances, [](const auto& entry) { return entry.second.expired(); });
        for (GeneratedMachine& machine : machines)
            std::erase_if(machine.names, [this](const auto& entry) { return !instances.contains(entry.first); });
    }
};

static GeneratedInstance::Bytes partAsBytes(auto part) {
    save::Writer writer;
    save::pass(writer, part);
    const auto bytes = std::as_bytes(std::span(writer.bytes));
    return {bytes.begin(), bytes.end()};
}

static std::string_view asCharacters(const GeneratedInstance::Bytes& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

class GeneratedSession final : public Session {
public:
    GeneratedSession(Channel channel, Clock::time_point now, GeneratedRegistry& registry)
        : Session(std::move(channel), now), registry_(registry) {}
    ~GeneratedSession() override { stopWatching(); }

private:
    void stopWatching() {
        if (const LinkedInstance instance = registry_.find(std::exchange(watched_, 0)))
            instance->takeInputs(false);
        lastSave_.clear();
    }

    void handle(const Watch& watch) override {
        stopWatching();
        watched_ = watch.instance;
        sendTrace();
    }

    void handle(const Send& send) override {
        if (const LinkedInstance instance = registry_.find(send.instance))
            instance->send(partAsBytes(send.event));
    }

    void handle(const Set& set) override {
        if (const LinkedInstance instance = registry_.find(set.instance))
            instance->set(partAsBytes(set.variable));
    }

    void reload(const Reload& reload, const UsedFileTexts&) override {
        sendMessage(Reloaded{
            reload.machine, false, {"generated C++ cannot change while it runs; build the game again"}, 0, {}});
    }

    void describeMachines() override {
        while (described_ < registry_.machines.size()) {
            const GeneratedMachine& machine = registry_.machines[described_++];
            UsedFileTexts used;
            for (auto part = machine.sourceParts->begin(); part != machine.sourceParts->end(); part += 2) {
                if (!part->empty())
                    used.files.push_back({std::string(*part), {}});
                used.files.back().text += part[1];
            }
            const UsedFileTexts::File own = std::move(used.files.front());
            used.files.erase(used.files.begin());
            sendDescription({described_, std::string(machine.name), own.path, own.text}, std::move(used));
        }
    }

    void sendInstanceTables() override {
        registry_.forgetDestroyed();
        for (MachineNumber number = 1; number <= described_; ++number) {
            const GeneratedMachine& machine = registry_.machines[number - 1];
            std::vector<std::uint32_t> rows;
            for (const auto& [instance, name] : machine.names) {
                rows.push_back(instance);
                registry_.find(instance)->addLanesTo(rows);
            }
            sendInstanceTable(number, machine.lanes, rows, machine.names);
        }
    }

    bool hasChanges() const override {
        const LinkedInstance instance = registry_.find(watched_);
        std::vector<std::uint32_t> lanes;
        if (instance)
            instance->addLanesTo(lanes);
        return instance && (instance->hasEvent() || lanes != lastLanes_);
    }

    void sendTrace() override {
        const LinkedInstance instance = registry_.find(watched_);
        Trace trace{watched_, {}, instance ? std::string(asCharacters(instance->save())) : ""};
        if (trace.save.empty())
            return;
        const GeneratedInstance::Bytes inputs = instance->takeInputs(true);
        save::Reader reader(asCharacters(inputs));
        save::pass(reader, trace.inputs);
        lastLanes_.clear();
        instance->addLanesTo(lastLanes_);
        if (std::exchange(lastSave_, trace.save) != trace.save || !trace.inputs.empty())
            sendMessage(std::move(trace));
    }

    GeneratedRegistry& registry_;
    MachineNumber described_ = 0;
    InstanceNumber watched_ = 0;
    std::string lastSave_;
    std::vector<std::uint32_t> lastLanes_;
};

struct GeneratedLink::Inside {
    explicit Inside(std::string_view game) : host(game) {}

    GeneratedRegistry registry;
    SessionHost<GeneratedSession> host;
    std::size_t sizeAtNextCleanup = 1;
};

GeneratedLink::GeneratedLink(std::string_view game) : inside_(std::make_unique<Inside>(game)) {}

GeneratedLink::~GeneratedLink() = default;

const std::string& GeneratedLink::problem() const {
    return inside_->host.problem();
}

void GeneratedLink::add(std::string_view name, const LinkedInstance& instance) {
    GeneratedRegistry& registry = inside_->registry;
    // Without an editor, nothing else would.
    if (registry.instances.size() >= inside_->sizeAtNextCleanup) {
        registry.forgetDestroyed();
        inside_->sizeAtNextCleanup = 2 * registry.instances.size() + 1;
    }
    auto machine = std::ranges::find(registry.machines, &instance->sourceParts(), &GeneratedMachine::sourceParts);
    if (machine == registry.machines.end()) {
        std::vector<std::uint32_t> lanes;
        instance->addLanesTo(lanes);
        machine = registry.machines.insert(
            machine, {&instance->sourceParts(), instance->machineName(), static_cast<std::uint32_t>(lanes.size())});
    }
    registry.instances[++registry.lastInstance] = instance;
    machine->names.emplace(registry.lastInstance, name);
}

bool GeneratedLink::poll() {
    return inside_->host.poll(inside_->registry);
}

} // namespace stateyard::link
