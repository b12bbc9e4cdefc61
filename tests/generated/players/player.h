// Carries out the commands of ../runtime_player.h on a generated class. The tests write the rest of the program.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <new>
#include <optional>
#include <string>
#include <vector>

inline long allocations = 0;

[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    return std::malloc(size);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}

namespace playing {

struct AnyValue {
    bool flag() const { return whole % 2 != 0; }
    int choice() const { return whole & 127; }

    int key = 0;
    int whole = 0;
    double real = 0;
    std::string text;
};

enum Verb { Renew, Seed, Start, Send, SendById, Update, Set, Answer, Restore, Keep, RollBack, Show };

struct Command {
    int verb = 0;
    bool isFromCallback = false;
    AnyValue value;
    std::vector<AnyValue> fields;
};

inline std::istream& operator>>(std::istream& in, AnyValue& value) {
    std::int64_t bits = 0;
    std::string hex;
    in >> value.key >> value.whole >> bits >> hex;
    std::memcpy(&value.real, &bits, sizeof bits);
    for (std::size_t at = 1; at < hex.size(); at += 2)
        value.text += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
    return in;
}

inline std::vector<Command> readCommands() {
    std::size_t count = 0;
    std::cin >> count;
    std::vector<Command> commands(count);
    for (Command& command : commands) {
        std::cin >> command.verb >> command.isFromCallback >> command.value >> count;
        command.fields.resize(count);
        for (AnyValue& field : command.fields)
            std::cin >> field;
    }
    return commands;
}

inline void show(std::string_view text) {
    std::cout << ' ' << text;
}

inline void show(bool flag) {
    std::cout << (flag ? " true" : " false");
}

inline void show(int number) {
    std::cout << ' ' << number;
}

inline void show(double number) {
    std::int64_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    std::cout << ' ' << bits;
}

// Printing allocates nothing, so every allocation outside saving and restoring is the machine's.
template <typename Machine>
class Player : public Machine::Host {
public:
    void playScript() {
        const std::vector<Command> commands = readCommands();
        waiting_.reserve(commands.size());
        machine.emplace(*this);
        const long before = allocations;
        for (const Command& command : commands) {
            if (command.isFromCallback)
                waiting_.push_back(&command);
            else
                perform(command);
        }
        std::cout << "allocated " << (allocations - before > excused_) << " stepping, " << (excused_ > 0)
                  << " saving\n";
    }

    void onFault(const typename Machine::Fault& fault) override {
        std::cout << "fault " << static_cast<int>(fault.kind) << " at " << fault.place << " of "
                  << (fault.kind == Machine::FaultKind::EndlessLoop ? "" : fault.subject) << '\n';
        meddle();
    }

    void logged(std::string_view line) {
        std::cout << "log " << line << '\n';
        meddle();
    }

protected:
    virtual bool assign(const AnyValue& value) = 0;
    virtual void fill(typename Machine::Message& message, const AnyValue& value) = 0;
    virtual void showVariables() = 0;

    void called(int function) {
        std::cout << "call " << function;
        meddle();
    }

    const AnyValue& answer() {
        std::cout << '\n';
        answer_.whole = answerWhole_ ^ (++calls_ % 2);
        return answer_;
    }

    std::optional<Machine> machine;

private:
    void meddle() {
        if (meddled_ < waiting_.size())
            perform(*waiting_[meddled_++]);
    }

    template <typename Result>
    static void gave(Result result) {
        std::cout << "gave " << static_cast<int>(result) << '\n';
    }

    void perform(const Command& command) {
        const AnyValue& value = command.value;
        switch (command.verb) {
        case Renew: *machine = Machine(*this); break;
        case Start: gave(machine->start()); break;
        case SendById: gave(machine->send(Machine::messageFor(value.text).eventId)); break;
        case Update: gave(machine->update(value.real)); break;
        case Set: gave(assign(value)); break;
        case Keep: gave(machine->takeSnapshot(kept_)); break;
        case RollBack: gave(machine->rollBack(kept_)); break;
        case Seed: {
            std::uint64_t bits = 0;
            std::memcpy(&bits, &value.real, sizeof bits);
            machine->seed(bits);
            break;
        }
        case Send: {
            typename Machine::Message message = Machine::messageFor(value.text);
            for (const AnyValue& field : command.fields)
                fill(message, field);
            gave(command.fields.empty() ? machine->send(value.text) : machine->send(message));
            break;
        }
        default: performExcused(command);
        }
    }

    void performExcused(const Command& command) {
        const long before = allocations - excused_;
        if (command.verb == Answer) {
            answer_ = command.value;
            answerWhole_ = answer_.whole;
        } else if (command.verb == Restore) {
            const auto restored = machine->restore(command.value.text.data(), command.value.text.size());
            std::cout << "restored " << restored.error << '\n';
            for (const std::string& change : restored.changes)
                std::cout << "change " << change << '\n';
        } else {
            showAll();
        }
        excused_ = allocations - before;
    }

    void showAll() {
        std::cout << "finished " << machine->isFinished() << " deadline " << machine->nanosecondsToDeadline() << " in";
        for (int leaf = 0; leaf < machine->activeLeafCount(); ++leaf)
            show(Machine::nameOf(machine->activeLeaf(leaf)));
        std::cout << "\nvariables";
        showVariables();
        std::string hex = "\nsave x";
        for (const std::byte byte : machine->save())
            hex.append(1, "0123456789abcdef"[static_cast<int>(byte) / 16])
                .append(1, "0123456789abcdef"[static_cast<int>(byte) % 16]);
        std::cout << hex << '\n';
    }

    typename Machine::Snapshot kept_;
    std::vector<const Command*> waiting_;
    std::size_t meddled_ = 0;
    AnyValue answer_;
    int answerWhole_ = 0;
    int calls_ = 0;
    long excused_ = 0;
};

} // namespace playing
