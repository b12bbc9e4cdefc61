#include "tests/core/exchange/scxml_support/engines.h"

#include "core/compile/compiler.h"
#include "core/exchange/common/script_writer.h"
#include "core/exchange/scxml/name_mapping.h"
#include "core/json/json.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"
#include "tests/runtime/reference/random_code.h"

#include <cmath>
#include <stdexcept>

namespace stateyard::test {
namespace {

std::shared_ptr<const Program> runnable(const Machine& machine) {
    compile::Compilation compilation = compile::compile(machine);
    if (compilation.program == nullptr)
        throw std::runtime_error(compile::describe(machine.name(), machine, compilation.problems).front());
    return compilation.program;
}

Literal randomValue(const Program& program, const vm::Cell& cell, reference::Dice& dice) {
    switch (cell.type.kind) {
    case TypeKind::Bool: return dice.percent(50);
    case TypeKind::String: return dice.word({"", "a", "sad"});
    case TypeKind::Enum: return dice.oneOf(vm::tablesOf(program).enumerations[cell.type.enumeration].values);
    case TypeKind::Int: return std::clamp<double>(dice.between(0, 9), cell.min, cell.max);
    default: return std::clamp(dice.between(0, 40) / 4.0, cell.min, cell.max);
    }
}

// Floats agree to this many digits, since engines differ in the last ones of pow().
std::string shown(const Literal& value) {
    const auto* number = std::get_if<double>(&value);
    return number == nullptr ? json::jsonLiteral(value)
                             : json::jsonLiteral(static_cast<double>(static_cast<float>(*number)) + 0.0);
}

std::string situationOf(Engine& engine, const Machine& machine) {
    std::string text = "in";
    for (const std::string& id : engine.activeIds())
        text += " " + id;
    for (const Variable& variable : machine.declarations.variables)
        text += ", " + variable.name + "=" + join(engine.get(variable.name), " ", shown);
    for (const std::string& line : engine.takeRecord())
        text += "; " + line;
    return text;
}

void apply(Engine& engine, const Program& program, const simulate::Command& command) {
    const auto send = [&](const simulate::command::Send& event) {
        Fields fields;
        const auto& declared = vm::tablesOf(program).events[indexOf(program.nearestEvent(event.event))].fields;
        for (std::size_t position = 0; position < event.fields.size(); ++position)
            fields[declared[position].name] = event.fields[position];
        engine.send(event.event, fields);
    };
    const auto wait = [&](simulate::command::Wait time) {
        while (time.total.count() > 0)
            engine.wait(std::chrono::round<std::chrono::milliseconds>(time.takeUpdate().total));
    };
    std::visit(Overloaded{send, wait,
                          [&](const simulate::command::Set& set) {
                              engine.set(program.name(set.variable), std::get<Literal>(set.value));
                          },
                          [&](const simulate::command::Given& set) {
                              engine.set(program.name(set.variable), std::get<Literal>(set.value));
                          },
                          [&](const simulate::command::Returns& given) {
                              engine.answer(program.name(given.function), given.results.back());
                          },
                          [](const auto&) {}},
               command);
}

} // namespace

OwnEngine::OwnEngine(const Machine& machine) : host_(runnable(machine)), instance_(host_) {
    const exchange::scxml::NameMapping nameMapping(machine, false);
    for (const StateHandle state : machine.subtree())
        ids_.push_back(nameMapping.idOf(state));
    for (std::uint32_t function = 0; function < vm::tablesOf(program()).functions.size(); ++function) {
        host_.bind(FunctionId{function}, [this, name = program().name(FunctionId{function})](HostCall& call) {
            record_.push_back(name);
            if (results_.contains(name))
                call.giveResult(valueOf(results_[name]));
        });
    }
    host_.onLog([this](Instance&, std::string_view line) {
        if (line.starts_with("block"))
            record_.emplace_back(line);
    });
    host_.onFault([this](Instance&, const Fault& fault) { firstFault_ = firstFault_.value_or(fault.kind); });
    host_.onRandom([](Instance&, RandomRequest asked) {
        return asked.whole ? asked.low + std::floor(fixedFraction * (1.0 + asked.high - asked.low)) : fixedFraction;
    });
}

void OwnEngine::send(const std::string& event, const Fields& fields) {
    std::vector<Value> values;
    for (const vm::Cell& field : vm::tablesOf(program()).events[indexOf(program().nearestEvent(event))].fields)
        values.push_back(valueOf(fields.at(field.name)));
    instance_.send(event, values);
}

void OwnEngine::set(const std::string& variable, const Literal& value) {
    instance_.set(program().findVariable(variable).value(), valueOf(value));
}

std::set<std::string> OwnEngine::activeIds() const {
    std::set<std::string> ids;
    for (const StateId leaf : instance_.activeLeaves())
        ids.insert(ids_[indexOf(leaf)]);
    return ids;
}

std::vector<Literal> OwnEngine::get(const std::string& variable) const {
    const VariableId id = program().findVariable(variable).value();
    const simulate::VariableValue value = simulate::valueIn(instance_, id);
    if (const auto* single = std::get_if<Literal>(&value))
        return {*single};
    std::vector<Literal> items = std::get<simulate::Items>(value);
    const vm::Tables& tables = vm::tablesOf(program());
    if (const vm::Cell& cell = tables.variables[indexOf(id)]; cell.collection == Collection::Table) {
        std::vector<std::string> keys = tables.enumerations[cell.keyEnum].values;
        std::ranges::sort(keys);
        std::ranges::transform(keys, items.begin(),
                               [&](const std::string& key) { return literalOf(instance_.get(id, key)); });
    }
    return items;
}

std::vector<simulate::Command> randomCommands(const Program& program, std::uint32_t seed, int count) {
    const vm::Tables& tables = vm::tablesOf(program);
    reference::Dice dice(seed);
    std::vector<simulate::Command> commands;
    while (std::ssize(commands) < count) {
        const auto variable = static_cast<std::uint32_t>(dice.below(tables.variables.size() + 1));
        const auto function = static_cast<std::uint32_t>(dice.below(tables.functions.size() + 1));
        const vm::Event& event = dice.oneOf(tables.events);
        if (dice.percent(30)) {
            commands.emplace_back(simulate::command::Wait{std::chrono::milliseconds(dice.between(1, 12) * 110)});
        } else if (dice.percent(20) && variable < tables.variables.size() &&
                   !tables.variables[variable].isCollection() && !tables.variables[variable].isConstant) {
            commands.emplace_back(
                simulate::command::Set{VariableId{variable}, randomValue(program, tables.variables[variable], dice)});
        } else if (dice.percent(20) && function < tables.functions.size() && tables.functions[function].result) {
            commands.emplace_back(simulate::command::Returns{
                FunctionId{function}, {randomValue(program, *tables.functions[function].result, dice)}});
        } else if (!event.name.empty() && !event.name.starts_with("done")) {
            simulate::command::Send send{event.name};
            for (const vm::Cell& field : event.fields)
                send.fields.push_back(randomValue(program, field, dice));
            commands.emplace_back(std::move(send));
        }
    }
    return commands;
}

Comparison compare(const Machine& machine, Engine& other, const std::vector<simulate::Command>& commands) {
    OwnEngine own(machine);
    for (const Function& function : machine.declarations.functions) {
        if (function.returns && !function.body)
            other.answer(function.name, defaultOf(*function.returns, machine.declarations));
    }
    Comparison comparison;
    for (std::size_t step = 0; step <= commands.size(); ++step, ++comparison.steps) {
        const auto play = [&](Engine& engine) {
            step == 0 ? engine.start() : apply(engine, own.program(), commands[step - 1]);
            return situationOf(engine, machine);
        };
        const std::string expected = play(own);
        if (own.firstFault() || own.hasTimerOfZero())
            break;
        if (const std::string found = play(other); found != expected) {
            comparison.difference = "after step " + std::to_string(step) + "\n  Stateyard: ";
            comparison.difference.append(expected).append("\n  exported:  ").append(found);
            break;
        }
    }
    return comparison;
}

std::string withoutCarriedMachine(const std::string& scxml) {
    return scxml.substr(0, scxml.rfind("<stateyard:machine>")) + "</scxml>\n";
}

bool saysItRunsOtherwise(const std::vector<std::string>& losses) {
    return std::ranges::any_of(losses, [](const std::string& loss) {
        return loss.find("no start of its own") != std::string::npos ||
               loss.find("starts in a final") != std::string::npos ||
               loss.find("of the parallel machine itself") != std::string::npos;
    });
}

} // namespace stateyard::test
