// Threads that share a program and a host must each get what they would get alone.
#include "stateyard/stateyard.h"
#include "tests/embed/c_game.h"

#include <future>

namespace stateyard::test {
namespace {

constexpr int roundsOnAThread = 2000;

template <typename Play>
void expectTheSameOnThreads(Play play) {
    std::vector<std::future<std::string>> together;
    together.reserve(4);
    for (std::uint64_t seed = 0; seed < 4; ++seed)
        together.push_back(std::async(std::launch::async, play, seed));
    for (std::uint64_t seed = 0; seed < 4; ++seed)
        EXPECT_EQ(together[seed].get(), play(seed));
    EXPECT_NE(play(0), play(1));
}

} // namespace

TEST(Threads, StepInstancesOfOneHost) {
    const Loaded loaded = load(machineText(keeperMachine));
    const auto traceOf = [](const Instance& keeper) { return static_cast<std::string*>(keeper.owner()); };
    Host host(loaded.program);
    host.bind("ask", [] { return "Ada"; });
    host.bind("hear", [&](Instance& keeper, bool, int number, double, std::string_view, int) {
        *traceOf(keeper) += std::to_string(number);
    });
    host.onExit("Busy", [&](Instance& keeper) { *traceOf(keeper) += "rest"; });
    host.onLog([&](Instance& keeper, std::string_view line) { *traceOf(keeper) += line; });
    host.onFault([&](Instance& keeper, const Fault& fault) { *traceOf(keeper) += describe(*loaded.program, fault); });
    expectTheSameOnThreads([&](std::uint64_t seed) {
        std::string trace;
        Instance keeper(host, &trace);
        keeper.seed(seed);
        keeper.start();
        for (int round = 0; round < roundsOnAThread; ++round) {
            for (const char* event : {"go", "dice", "name", "smash"})
                keeper.send(event);
            keeper.send("tell", {true, keeper.get(*loaded.program->findVariable("roll"))});
            keeper.update(0.7);
            keeper.restore(keeper.save());
        }
        return trace;
    });
}

using CThreads = CGame;

TEST_F(CThreads, MakeStepAndDestroyInstancesOfOneHost) {
    expectTheSameOnThreads([&](std::uint64_t seed) {
        std::string rolls;
        for (int round = 0; round < roundsOnAThread; ++round) {
            stateyard_instance* keeper = nullptr;
            stateyard_instance_create(host, nullptr, &keeper);
            stateyard_instance_seed(keeper, (seed * roundsOnAThread) + round);
            stateyard_instance_start(keeper);
            for (const char* event : {"go", "dice", "name", "tell"})
                stateyard_instance_send_named(keeper, event, nullptr, 0);
            stateyard_value roll{};
            stateyard_instance_get(keeper, find(STATEYARD_KIND_VARIABLE, "roll"), &roll);
            rolls += std::to_string(roll.integer);
            stateyard_instance_destroy(keeper);
        }
        return rolls;
    });
}

} // namespace stateyard::test
