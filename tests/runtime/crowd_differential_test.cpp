// Each member of a crowd must do just what a traced instance does that gets the same inputs by itself.
#include "core/format/machine_file.h"
#include "runtime/vm/private_access.h"
#include "stateyard/stateyard.h"
#include "tests/runtime/reference/dice.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/machine_text.h"

#include <gtest/gtest.h>

namespace stateyard::test {
namespace {

using reference::Dice;

// The code of a random machine mostly calls the game, which a group cannot. This is code that a group can run.
class SummingCode {
public:
    explicit SummingCode(Dice& dice) : dice_(dice) {}

    std::string condition() {
        switch (dice_.below(8)) {
        case 0: return dice_.word({"flag", "!flag", "mood == 'sad'", "dt > 0.1"});
        case 1: return "(" + condition() + dice_.word({" && ", " || "}) + condition() + ")";
        case 2: return whole() + comparison() + whole();
        case 3: return real() + comparison() + real();
        default: return dice_.word({"heat", "speed"}) + comparison() + dice_.word({"0", "1.5", "4", "-1.5"});
        }
    }

    std::string statements() {
        switch (dice_.below(10)) {
        case 0: return dice_.word({"count++", "level += 1", "hp -= 1", "flag = !flag", "level = 2"});
        case 1: return "if (" + condition() + ") { " + statements() + " } else { " + statements() + " }";
        case 2: return statements() + "; " + statements();
        case 3: return dice_.word({"count = ", "hp = ", "level = "}) + whole();
        case 4: return dice_.word({"speed = ", "heat = ", "speed *= "}) + real();
        default:
            return dice_.word({"heat", "speed"}) + dice_.word({" += ", " -= "}) + dice_.word({"", "2 * ", "heat * "}) +
                   "dt";
        }
    }

private:
    std::string comparison() { return dice_.word({" < ", " <= ", " == ", " != ", " >= ", " > "}); }

    std::string whole() {
        return dice_.word({"count", "level", "2", "(hp + level)", "(count % level)", "count * count", "-(hp)",
                           "abs(count - 3)", "min(count, hp)", "max(level, 1)", "floor(speed)", "round(heat)"});
    }

    std::string real() {
        return dice_.word({"heat", "(speed + heat)", "(heat - level)", "speed * heat", "(1 / heat)", "(speed % 2)",
                           "-(heat)", "abs(heat)", "min(heat, speed)", "max(speed, 0.5)", "pow(heat, 2)",
                           "(flag ? heat : 0.25)", "speed * 1e308"});
    }

    Dice& dice_;
};

Machine machineForCrowds(std::uint32_t seed) {
    Machine machine = reference::randomMachine(seed);
    Dice dice(seed);
    SummingCode code(dice);
    if (seed % 4 == 0)
        return machine;
    for (const StateHandle handle : machine.subtree()) {
        if (State& state = machine.states[handle]; state.kind == StateKind::Plain || !state.update.empty())
            state.update = dice.percent(seed % 4 == 1 ? 10 : 60) ? code.statements() : "";
    }
    for (const TransitionHandle handle : machine.allTransitions()) {
        Transition& transition = machine.transitions[handle];
        if (std::holds_alternative<Eventless>(transition.trigger) && transition.guard.starts_with("fuel > 0"))
            transition.guard = "fuel > 0 && " + code.condition();
    }
    return machine;
}

// Each instance's owner is the text of all that it has told the game.
struct RecordingHost {
    RecordingHost(const Loaded& loaded, const Machine& machine) : host(loaded.program) {
        for (const Function& function : machine.declarations.functions) {
            host.bind(*loaded.program->findFunction(function.name), [&function](HostCall& call) {
                std::string& record = recordOf(call.instance()) += function.name;
                for (std::size_t position = 0; position < call.argumentCount(); ++position)
                    record += ' ' + toText(call.argument(position));
                if (function.name == "sense")
                    call.giveResult(record.size() % 3 == 0);
                if (function.name == "poke")
                    call.instance().send("b");
            });
        }
        host.onLog([](Instance& instance, std::string_view line) { recordOf(instance) += line; });
        host.onFault([this](Instance& instance, const Fault& fault) {
            recordOf(instance) += describe(instance.program(), fault);
            hasLooped = hasLooped || fault.kind == FaultKind::EndlessLoop;
        });
    }

    static std::string& recordOf(const Instance& instance) { return *static_cast<std::string*>(instance.owner()); }

    Host host;
    bool hasLooped = false;
};

class CrowdAndLoners {
public:
    CrowdAndLoners(const Loaded& loaded, const Machine& machine, std::uint32_t seed, std::size_t size)
        : dice_(seed), crowdsHost_(loaded, machine), lonersHost_(loaded, machine), crowd_(crowdsHost_.host, 2),
          records_(2 * size) {
        lonersHost_.host.setTracer(&tracer_);
        for (std::size_t index = 0; index < size; ++index) {
            loners_.emplace_back(lonersHost_.host, &records_[2 * index]).seed(index);
            crowd_.add(&records_[2 * index + 1]).seed(index);
            if (dice_.percent(90))
                toBoth(index, &Instance::start);
        }
    }

    void playFrame() {
        for (std::size_t index = 0; index < loners_.size(); ++index) {
            if (dice_.percent(8))
                toBoth(index, randomInput());
        }
        const std::chrono::milliseconds dt(dice_.oneOf<int>({0, 16, 16, 16, 50, 50, 250}));
        Outcome due = Outcome::Ignored;
        for (Instance& loner : loners_) {
            due = std::max(due, loner.isStarted() ? loner.update(dt) : due);
            runningUpdates += loner.isStarted() && !loner.isFinished() ? 1 : 0;
        }
        if (dice_.percent(50)) {
            ASSERT_EQ(crowd_.update(dt), due);
        } else {
            ASSERT_EQ(std::max(crowd_.updatePart(1, dt), crowd_.updatePart(0, dt)), due);
        }
        awakeUpdates += crowd_.awakeCount();
    }

    // Reading a member's words wakes it, so most frames compare only what the game was told.
    void compare(bool withWords) {
        for (std::size_t index = 0; index < loners_.size(); ++index) {
            ASSERT_EQ(std::exchange(records_[2 * index + 1], {}), std::exchange(records_[2 * index], {})) << index;
            ASSERT_TRUE(!withWords || std::ranges::equal(vm::wordsOf(crowd_[index]), vm::wordsOf(loners_[index])))
                << index;
        }
    }

    bool hasLooped() const { return lonersHost_.hasLooped; }

    std::size_t runningUpdates = 0;
    std::size_t awakeUpdates = 0;

private:
    void toBoth(std::size_t index, const std::function<Outcome(Instance&)>& input) {
        ASSERT_EQ(input(crowd_[index]), input(loners_[index])) << index;
    }

    std::function<Outcome(Instance&)> randomInput() {
        switch (dice_.below(8)) {
        case 0: return &Instance::start;
        case 1: return [](Instance& one) { return one.update(0.1); };
        case 2: return [](Instance& one) { return one.restore(one.save()) ? Outcome::Taken : Outcome::Faulted; };
        case 3:
        case 4: {
            const std::string name = dice_.word({"fuel", "fuel", "count", "heat", "speed"});
            return [name, value = dice_.between(0, 4)](Instance& one) {
                return one.set(*one.program().findVariable(name), value) ? Outcome::Taken : Outcome::Faulted;
            };
        }
        default: return [name = dice_.word({"a", "b", "c", "hit", "pick"})](Instance& one) { return one.send(name); };
        }
    }

    Dice dice_;
    Tracer tracer_;
    RecordingHost crowdsHost_;
    RecordingHost lonersHost_;
    Crowd crowd_;
    std::vector<std::string> records_;
    std::vector<Instance> loners_;
};

TEST(Crowd, EachMemberDoesWhatAnInstanceAloneDoes) {
    std::size_t running = 0;
    std::size_t awake = 0;
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        const Machine machine = machineForCrowds(seed);
        const std::string file = format::writeMachine(machine);
        const Loaded loaded = load(file);
        ASSERT_TRUE(loaded) << loaded.messages.front() << file;
        // An endless loop takes long, so a large crowd plays only where a small one met none.
        for (const std::size_t size : {12, seed % 10 == 3 ? 300 : 0}) {
            CrowdAndLoners both(loaded, machine, seed, size);
            for (int frame = 1; frame <= 60 && !both.hasLooped(); ++frame) {
                both.playFrame();
                both.compare(frame % 20 == 0);
                ASSERT_FALSE(HasFailure()) << "seed " << seed << ", frame " << frame << file;
            }
            running += both.runningUpdates;
            awake += both.awakeUpdates;
            if (both.hasLooped())
                break;
        }
    }
    EXPECT_GT(awake, running / 4);
    EXPECT_LT(awake, running * 9 / 10);
}

} // namespace
} // namespace stateyard::test
