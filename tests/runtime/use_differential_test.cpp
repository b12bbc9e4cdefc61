// On random machines, a use behaves exactly like its contents. The reference interpreter knows nothing of uses.
#include "core/compile/compiler.h"
#include "core/edit/extract_machine.h"
#include "core/edit/paste_use.h"
#include "core/format/used_files.h"
#include "core/support/text.h"
#include "tests/runtime/reference/duel.h"
#include "tests/runtime/reference/random_machine.h"
#include "tests/support/machine_text.h"

#include <gtest/gtest.h>

namespace stateyard::reference {
namespace {

void giveUsedFile(Machine& holder, const Machine& part) {
    format::readUsedFiles(holder, "test.machine.json",
                          [&](const std::string&) { return format::FileContents{format::writeMachine(part)}; });
}

Machine randomOfEitherKind(std::uint32_t seed, bool isFull) {
    return isFull ? randomFullMachine(seed) : randomMachine(seed);
}

// Every second variable that can be is shared, and the others have the same names as the holder's.
Use useSharingSome(const Machine& holder, const Machine& part, std::uint32_t seed) {
    Use use{"part.machine.json"};
    for (const Variable& inner : part.declarations.variables) {
        const auto outer = std::ranges::find(holder.declarations.variables, inner.name, &Variable::name);
        if (outer != holder.declarations.variables.end() && outer->type == inner.type && !inner.isConstant &&
            !inner.type.isCollection() && seed++ % 2 == 0)
            use.shared.push_back({inner.name, inner.name});
    }
    return use;
}

// Gives the difference, with the files, or nothing.
std::string compareWithPasted(const Machine& holder, std::uint32_t seed, Coverage& coverage) {
    const auto files = [&] { return "\n" + format::writeMachine(holder) + holder.allUsedFiles().front()->text; };
    const Loaded loaded = test::loadWhole(holder);

    const Machine pasted = *format::readMachine(format::writeMachine(edit::withUsesPasted(*compose::expand(holder))));
    // The holder's deep history can lead to a state of the part without the field that it reads.
    if (!loaded)
        return compile::compile(pasted).program ? loaded.messages.front() + files() : "";
    // Pasting gives the regions of a parallel machine a state of their own, if a transition leads across them.
    const bool hasSameStates = pasted.subtree().size() == compose::expand(holder)->whole.subtree().size();
    ++coverage[hasSameStates ? "compared" : "not compared"];
    const std::string difference = hasSameStates ? findDifference(pasted, loaded.program, seed, 40, coverage) : "";
    return difference.empty() ? difference : difference + files();
}

TEST(UseDifferential, AUseBehavesLikeItsPastedContents) {
    Coverage coverage;
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        Machine holder = randomOfEitherKind(seed, seed % 3 == 0);
        const Machine part = randomOfEitherKind(seed + 5000, seed % 3 == 0);
        int uses = 0;
        for (const StateHandle state : holder.subtree()) {
            if (holder[state].kind == StateKind::Plain && holder[state].children.empty() && uses < 2)
                holder.states[state].use = useSharingSome(holder, part, seed + uses++);
        }
        if (uses == 0)
            continue;
        giveUsedFile(holder, part);
        ASSERT_EQ(compareWithPasted(holder, seed, coverage), "") << "seed " << seed;
    }
    EXPECT_GE(coverage["compared"], 200);
    for (const char* feature : {"after", "every", "delayed event", "cancelled event", "raise()", "send()", "In()",
                                "history remembered", "done event", "weighted choice", "saved and restored"})
        EXPECT_GE(coverage[feature], 10) << feature;
    RecordProperty("compared", std::to_string(coverage["compared"]));
}

// With many objects, an event is dispatched to its own object alone, and eventless guards are looked at only if need
// be.
TEST(UseDifferential, ObjectsBehaveLikeTheirPastedContents) {
    Coverage coverage;
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        const Machine part = randomOfEitherKind(seed, seed % 3 == 0);
        Machine holder;
        holder.states[rootState].kind = StateKind::Parallel;
        holder.declarations = part.declarations;
        holder.declarations.invariants.clear();
        std::erase_if(holder.declarations.functions, [](const Function& one) { return one.body.has_value(); });
        const std::uint32_t count = seed % 10 == 0 ? 18 : 5;
        const StateHandle sender = holder.addState(rootState, {.name = "Sender"});
        for (std::uint32_t number = 0; number < count; ++number) {
            Use use = useSharingSome(holder, part, seed + number);
            use.isObject = true;
            holder.addState(rootState, {.name = "O" + std::to_string(number), .use = use});
        }
        for (const std::string event : {"a", "b", "c"})
            holder.addTransition(
                sender, {.trigger = OnEvents{{event}},
                         .action = replaceAll("const which = randomInt(0, 2)\nif (which == 0) send('O0.@')\nelse if "
                                              "(which == 1) raise('O2.@')\nelse send('O4.@')",
                                              "@", event)});
        giveUsedFile(holder, part);
        ASSERT_EQ(compareWithPasted(holder, seed, coverage), "") << "seed " << seed;
    }
    EXPECT_GE(coverage["compared"], 40);
    EXPECT_GE(coverage["eventless"], 100);
    RecordProperty("compared", std::to_string(coverage["compared"]));
}

// What a game sees of each step, whatever the states are called. It ends before a run-time error: uses have queues of
// their own.
std::vector<std::string> playedBy(const Machine& machine, std::size_t variables, std::uint32_t seed,
                                  std::size_t length = 30) {
    const Loaded loaded = test::loadWhole(machine);
    if (!loaded)
        return loaded.messages;
    std::vector<std::string> steps;
    std::string record;
    Host host(loaded.program);
    for (const Function& function : machine.declarations.functions) {
        if (!function.body)
            host.bind(*loaded.program->findFunction(function.name),
                      [&](HostCall&) { record += function.name + "() "; });
    }
    host.onLog([&](Instance&, std::string_view line) { record.append(line).append("\n"); });
    bool hasFailed = false;
    host.onFault([&](Instance&, const Fault&) { hasFailed = true; });
    Instance instance(host);
    instance.start();
    Dice dice(seed);
    while (steps.size() < length && !hasFailed) {
        dice.percent(30) ? instance.update(std::chrono::milliseconds(dice.between(0, 2000)))
                         : instance.send(dice.word({"a", "b", "c"}));
        for (std::uint32_t variable = 0; variable < variables; ++variable) {
            for (const Value value : valuesOf(instance, VariableId{variable}))
                record += toText(value) + ' ';
        }
        if (!hasFailed)
            steps.push_back(std::exchange(record, {}) + (instance.isFinished() ? "finished" : ""));
    }
    return steps;
}

TEST(UseDifferential, MakingAMachineOfAStateAndPastingItBackChangeNothing) {
    int extracted = 0;
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        const Machine original = randomOfEitherKind(seed, seed % 3 == 0);
        const std::size_t variables = original.declarations.variables.size();
        for (const StateHandle state : original.subtree()) {
            const edit::MachineExtraction plan{{state}, "Part", "part.machine.json"};
            if (state == rootState || (original[state].children.empty() && seed % 8 != 0) ||
                edit::whyNotExtract(original, plan))
                continue;
            Machine holder = original;
            edit::ExtractedMachine made;
            edit::makeEdit(holder, [&](edit::Draft& draft) { made = edit::extractMachine(draft, plan); });
            giveUsedFile(holder, made.machine);
            const std::vector<std::string> expected = playedBy(original, variables, seed);
            const auto files = [&] {
                return format::writeMachine(original) + format::writeMachine(holder) +
                       format::writeMachine(made.machine);
            };
            ASSERT_EQ(playedBy(holder, variables, seed, expected.size()), expected)
                << "seed " << seed << ", " << original.path(state) << "\n"
                << files();
            edit::makeEdit(holder, [&](edit::Draft& draft) { edit::pasteUse(draft, made.use); });
            ASSERT_EQ(playedBy(holder, variables, seed, expected.size()), expected)
                << "pasted back, seed " << seed << "\n"
                << files();
            extracted += expected.empty() ? 0 : 1;
        }
    }
    EXPECT_GE(extracted, 40);
    RecordProperty("extracted", std::to_string(extracted));
}

} // namespace
} // namespace stateyard::reference
