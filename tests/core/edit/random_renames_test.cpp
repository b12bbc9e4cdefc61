// Random machines must do the same after any renames that are not refused.
#include "core/compile/compiler.h"
#include "core/edit/enum_values.h"
#include "core/edit/field_renames.h"
#include "core/edit/structure.h"
#include "core/edit/symbols.h"
#include "core/model/event_names.h"
#include "stateyard/instance.h"
#include "tests/runtime/reference/dice.h"
#include "tests/runtime/reference/duel.h"
#include "tests/runtime/reference/random_machine.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

enum class RenameKind : std::uint8_t { State, Variable, Function, Enum, Event, Field, Value };
constexpr int renameKinds = 7;

// A machine, with the names that a game would have to change along with it.
class RenamedMachine {
public:
    explicit RenamedMachine(std::uint32_t seed)
        : machine_(reference::randomMachine(seed, seed % 3 == 0 ? reference::Vocabulary::Collections
                                                                : reference::Vocabulary::Basic)),
          dice_(seed), seed_(seed) {
        // The generator writes no shorthand.
        machine_.declarations.events.push_back({"tally", {{"count"}, {"mood", {TypeKind::Enum, "Mood"}}}});
        machine_.addTransition(rootState, {.trigger = OnEvents{{"ask"}}, .action = "raise('tally', {count, mood})"});
        machine_.addTransition(
            rootState, {.trigger = OnEvents{{"tally"}}, .action = "count = event.count + 1; mood = event.mood"});
    }

    // False if it is refused.
    bool rename(RenameKind kind) {
        // Half are names that the machine may have already.
        const std::string name = dice_.percent(50) ? "name" + std::to_string(++namesMade_)
                                                   : dice_.word({"a", "b", "a.y", "hit", "hit.ice", "done", "sad",
                                                                 "calm", "count", "power", "mood", "roll", "A0", "B1"});
        switch (kind) {
        case RenameKind::State: return renameState(name);
        case RenameKind::Variable: return renameSymbol(someDeclared(Section::Variables), name);
        case RenameKind::Function: return renameSymbol(someDeclared(Section::Functions), name);
        case RenameKind::Enum: return renameSymbol(someDeclared(Section::Enums), name);
        case RenameKind::Event: return renameSymbol({Section::Events, dice_.oneOf(events_)}, name);
        case RenameKind::Field: return renameSomeField(name);
        case RenameKind::Value: break;
        }
        return renameValue(name);
    }

    // What happens over a fixed series of inputs, told without names.
    std::string run() const {
        const compile::Compilation compilation = compile::compile(machine_);
        if (!compilation.program)
            return compile::describe("", machine_, compilation.problems).front();
        std::string record;
        Host host(compilation.program);
        for (const Function& function : machine_.declarations.functions) {
            if (function.body)
                continue;
            host.bind(*compilation.program->findFunction(function.name), [&](HostCall& call) {
                record += " call " + std::to_string(&function - machine_.declarations.functions.data());
                for (std::size_t position = 0; position < call.argumentCount(); ++position)
                    record += show(function.parameters[position].type, call.argument(position));
                if (function.returns)
                    call.giveResult(sample(*function.returns, static_cast<int>(record.size())));
            });
        }
        host.onLog([&](Instance&, std::string_view) { record += " log"; });
        bool loops = false;
        host.onFault([&](Instance&, const Fault& fault) {
            loops = loops || fault.kind == FaultKind::EndlessLoop;
            record += loops ? " endless" : " fault " + std::to_string(indexOf(fault.kind));
        });
        Instance instance(host);
        instance.start();
        reference::Dice inputs(seed_);
        for (int step = 0; step < 40 && !loops; ++step) {
            send(instance, inputs.oneOf(events_), step);
            instance.update(0.2);
            for (const StateId leaf : instance.activeLeaves())
                record += " in " + std::to_string(indexOf(leaf));
            for (const Variable& variable : machine_.declarations.variables) {
                for (const Value value :
                     reference::valuesOf(instance, *compilation.program->findVariable(variable.name)))
                    record += show(variable.type, value);
            }
            record += '\n';
        }
        return record;
    }

private:
    edit::Symbol someDeclared(Section section) {
        return {section, dice_.oneOf(edit::declaredNames(machine_.declarations, section))};
    }

    bool renameState(const std::string& name) {
        const StateHandle state = dice_.oneOf(machine_.subtree());
        if (edit::whyNotRename(machine_, state, name))
            return false;
        edit::makeEdit(machine_, [&](edit::Draft& draft) { draft.state(state).name = name; });
        return true;
    }

    bool renameSymbol(const edit::Symbol& symbol, const std::string& name) {
        const bool isEvent = symbol.section == Section::Events;
        // The machine cannot answer for events that only the game knows.
        const std::set<edit::Symbol> used = edit::symbolsUsed(machine_);
        const auto isUnknown = [&](const std::string& event) {
            return !used.contains({Section::Events, event}) &&
                   (isInFamily(event, symbol.name) || isInFamily(event, name) || isInFamily(name, event));
        };
        if (edit::whyNotRename(machine_, symbol, name) || (isEvent && std::ranges::any_of(events_, isUnknown)))
            return false;
        edit::makeEdit(machine_, [&](edit::Draft& draft) { edit::renameEverywhere(draft, symbol, name); });
        for (std::string& event : events_) {
            if (isEvent && isInFamily(event, symbol.name))
                event.replace(0, symbol.name.size(), name);
        }
        return true;
    }

    bool renameSomeField(const std::string& name) {
        const auto event = static_cast<std::size_t>(dice_.below(machine_.declarations.events.size()));
        const auto field = static_cast<std::size_t>(dice_.below(machine_.declarations.events[event].fields.size()));
        if (edit::whyNotRenameField(machine_, {Section::Events, event}, field, name))
            return false;
        edit::makeEdit(machine_, [&](edit::Draft& draft) { edit::renameField(draft, event, field, name); });
        return true;
    }

    bool renameValue(const std::string& name) {
        edit::EnumValueList values = machine_.declarations.enums[0].values;
        const std::string old = std::exchange(values[dice_.below(values.size())], name);
        if (edit::whyNotSetValues(machine_, 0, values))
            return false;
        edit::makeEdit(machine_, [&](edit::Draft& draft) { edit::setEnumValues(draft, 0, values); });
        // A loop goes through an enum in its order.
        if (dice_.percent(50) && seed_ % 3 != 0)
            std::ranges::rotate(values, values.begin() + 1);
        edit::makeEdit(machine_, [&](edit::Draft& draft) { edit::setEnumValues(draft, 0, values); });
        std::ranges::replace(moods_, old, name);
        return true;
    }

    Value sample(const TypeName& type, int number) const {
        switch (type.kind) {
        case TypeKind::Bool: return number % 2 == 0;
        case TypeKind::String: return std::string_view("from the game");
        case TypeKind::Enum: return std::string_view(moods_[number % moods_.size()]);
        default: return number % 5;
        }
    }

    std::string show(const TypeName& type, Value value) const {
        if (type.kind == TypeKind::Enum)
            return " mood " + std::to_string(std::ranges::find(moods_, toText(value)) - moods_.begin());
        return type.kind == TypeKind::String ? " text" : toText(value).append(",");
    }

    void send(Instance& instance, const std::string& name, int number) const {
        std::vector<Value> fields;
        const std::vector<Event>& declared = machine_.declarations.events;
        if (const auto event = std::ranges::find(declared, name, &Event::name); event != declared.end()) {
            for (const auto& field : event->fields)
                fields.push_back(sample(field.type, number));
        }
        instance.send(name, fields);
    }

    Machine machine_;
    reference::Dice dice_;
    std::uint32_t seed_;
    int namesMade_ = 0;
    std::vector<std::string> events_{"a", "b", "c", "a.x", "hit", "hit.fire", "pick", "ask", "tally"};
    edit::EnumValueList moods_{"calm", "angry", "sad"};
};

} // namespace

TEST(RandomRenames, OfEveryKindLeaveAMachineThatCompilesAndRunsTheSame) {
    std::array<int, renameKinds> made{};
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        RenamedMachine machine(seed);
        const std::string before = machine.run();
        ASSERT_THAT(before, testing::Not(testing::HasSubstr("error")));
        // Such machines take long to run.
        if (before.find("endless") != std::string::npos || before.size() > 50'000)
            continue;
        for (int round = 0; round < 3 * renameKinds; ++round) {
            const int kind = round % renameKinds;
            if (!machine.rename(static_cast<RenameKind>(kind)))
                continue;
            ++made[kind];
            ASSERT_EQ(machine.run(), before) << "seed " << seed << ", round " << round;
        }
    }
    EXPECT_THAT(made, testing::Each(testing::Gt(20)));
}

} // namespace stateyard::test
