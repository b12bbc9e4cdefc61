// Plays two crowds on four threads and on one, and exits with 1 if they end differently. With --race, two threads write
// to the same member, to show that the sanitizer would notice.
#include "stateyard/stateyard.h"

#include <atomic>
#include <cstdio>
#include <thread>

namespace stateyard::test {
namespace {

constexpr std::size_t members = 1500;
constexpr int frames = 120;

template <typename Work>
void onThreads(std::size_t count, Work work) {
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (std::size_t thread = 0; thread < count; ++thread)
        threads.emplace_back(work, thread);
}

// What a member has told the game, and its save.
using Ending = std::pair<std::string, std::vector<std::byte>>;

void bindAll(Host& host, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        host.bind(host.program().findFunction(name).value(), [name](HostCall& call) {
            std::string& told = static_cast<Ending*>(call.instance().owner())->first += name;
            for (std::size_t position = 0; position < call.argumentCount(); ++position)
                told += toText(call.argument(position));
        });
    }
}

// The threads give their inputs to every fourth member, so they wake members of the same block side by side.
template <typename GiveInput>
std::vector<Ending> play(const Host& host, std::size_t threads, GiveInput giveInput) {
    std::vector<Ending> endings(members);
    Crowd crowd(host, threads);
    for (std::size_t index = 0; index < members; ++index) {
        crowd.add(&endings[index]).seed(index);
        crowd[index].start();
    }
    for (int frame = 0; frame < frames; ++frame) {
        onThreads(threads, [&](std::size_t thread) {
            for (std::size_t index = thread; index < members; index += threads)
                giveInput(crowd[index], (index * 7919 + frame * 31) % 101);
        });
        onThreads(threads, [&](std::size_t part) { crowd.updatePart(part, 0.004); });
    }
    for (std::size_t index = 0; index < members; ++index)
        endings[index].second = crowd[index].save();
    return endings;
}

template <typename GiveInput>
bool endsTheSame(const Host& host, GiveInput giveInput) {
    const std::vector<Ending> alone = play(host, 1, giveInput);
    return alone[0] != alone[1] && alone == play(host, 4, giveInput);
}

int run(bool races) {
    Host guards(loadFile(STATEYARD_SOURCE_DIR "/tests/workloads/guard.machine.json").program);
    bindAll(guards, {"play", "shoot", "repath", "bark", "pathLength", "hasCover"});
    const VariableId distance = guards.program().findVariable("distance").value();
    const VariableId visible = guards.program().findVariable("visible").value();
    if (races) {
        Instance shared(guards);
        // Both threads must be alive at once. A relaxed counter orders nothing.
        std::atomic<int> writers = 0;
        onThreads(2, [&](std::size_t thread) {
            while (writers.load(std::memory_order_relaxed) != static_cast<int>(thread))
                std::this_thread::yield();
            shared.set(distance, 1.0);
            writers.fetch_add(1, std::memory_order_relaxed);
            while (writers.load(std::memory_order_relaxed) != 2)
                std::this_thread::yield();
        });
    }
    const auto toGuard = [&](Instance& guard, std::size_t roll) {
        guard.set(distance, static_cast<double>(roll) / 4);
        guard.set(visible, roll % 20 != 0);
        if (roll < 5)
            guard.send("hit", {10, roll == 0});
    };

    // It has no update code, so its members fall asleep.
    Host sleepers(loadFile(STATEYARD_SOURCE_DIR "/tests/workloads/busy.machine.json").program);
    bindAll(sleepers, {"walk", "shoot", "hasClearShot"});
    const auto toSleeper = [](Instance& sleeper, std::size_t roll) {
        if (roll < 2)
            sleeper.send(roll == 0 ? "see" : "lost");
    };
    if (endsTheSame(guards, toGuard) && endsTheSame(sleepers, toSleeper))
        return 0;
    std::puts("The crowd ended differently on four threads than on one.");
    return 1;
}

} // namespace
} // namespace stateyard::test

int main(int count, char** arguments) {
    return stateyard::test::run(count > 1 && std::string_view(arguments[1]) == "--race");
}
