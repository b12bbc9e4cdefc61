#include "core/simulate/scenario_writer.h"

#include "core/language/lexer.h"
#include "core/simulate/literals.h"
#include "core/simulate/scenario.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"

#include <boost/algorithm/hex.hpp>

#include <sstream>

namespace stateyard::simulate {
namespace {

std::string assigned(const std::string& name, const Literal& value) {
    return name + "=" + scenarioText(valueOf(value));
}

template <typename Write>
std::string assignedVariable(const Program& program, const Write& write) {
    const vm::Tables& tables = vm::tablesOf(program);
    const vm::Cell& cell = tables.variables[indexOf(write.variable)];
    const bool isPlain = cell.name.find_first_of(".[") == std::string::npos;
    return (isPlain ? scenarioText(cell.name) : language::stringLiteral(cell.name, '"')) +
           (write.key ? '[' + scenarioItemText(valueOf(*write.key)) + "]=" : "=") +
           scenarioText(tables, cell, write.value);
}

std::string referenceTo(const Program& program, StateId state) {
    const std::string& name = program.name(state);
    return scenarioText(program.findState(name) == state ? name : program.path(state));
}

std::string chooseLine(const Program& program, const command::Choose& choose) {
    if (const auto* target = std::get_if<StateId>(&choose.wanted))
        return "choose " + referenceTo(program, *target);
    return "choose transition " + std::to_string(indexOf(std::get<command::Choose::Number>(choose.wanted)));
}

template <typename Values>
std::string listed(const Values& values) {
    std::string text;
    for (const auto& value : values)
        text.append(" ").append(scenarioText(valueOf(value)));
    return text;
}

std::string sendLine(const Program& program, const command::Send& send) {
    const std::vector<vm::Cell>& fields = declaredFields(program, send.event);
    std::string line = (isUnknownEvent(program, send.event) ? "send unknown " : "send ") + scenarioText(send.event);
    for (std::size_t position = 0; position < send.fields.size(); ++position)
        line.append(" ").append(assigned(fields[position].name, send.fields[position]));
    return line;
}

bool behaveAlike(const Simulation::Snapshot& a, const Simulation::Snapshot& b) {
    return std::ranges::equal(vm::wordsOf(a.instance), vm::wordsOf(b.instance)) && a.outcomes == b.outcomes &&
           a.choices == b.choices && a.results == b.results;
}

// Then only the expectations tell a reader where it begins.
bool isRestored(const RunInputs& script) {
    return !script.setup.empty() && std::holds_alternative<command::Restore>(script.setup.back());
}

// Code writes Level/Gate/tries as Gate.tries. Nothing if it has no way to, as when the gate's name has a space.
std::optional<std::string> nameInCode(const Program& program, VariableId variable) {
    const std::string& path = program.name(variable);
    if (path.find('/') == std::string::npos)
        return path;
    for (std::size_t slash = path.rfind('/'); slash != std::string::npos && slash > 0;) {
        slash = path.rfind('/', slash - 1);
        std::string code = replaceAll(path.substr(slash + 1), "/", ".");
        const auto test = compile::CompiledExpression::compile(program, std::string(code).append(" == ").append(code));
        if (test && test->variables() == std::vector{variable})
            return code;
    }
    return std::nullopt;
}

class ScenarioWriter {
public:
    explicit ScenarioWriter(const std::shared_ptr<const Program>& program)
        : program_(*program),
          simulation_(program, [this](const Report& report) { failures_ += report.isFailure() ? 1 : 0; }) {
        for (std::uint32_t position = 0; position < vm::tablesOf(program_).variables.size(); ++position) {
            // To tune a constant should not fail a test by itself.
            if (vm::tablesOf(program_).variables[position].isConstant)
                continue;
            if (auto name = nameInCode(program_, VariableId{position}))
                expected_.emplace_back(VariableId{position}, std::move(*name));
        }
    }

    std::string write(const RunInputs& script) {
        for (const Command& command : script.setup)
            perform(command);
        simulation_.start();
        // Else a `returns` that came after the start would be read as coming before it.
        if (std::ranges::any_of(script.steps, std::not_fn(needsStart)) || isRestored(script))
            expectStates(nullptr);
        for (const Command& command : script.steps) {
            const Instance before = simulation_.instance();
            const auto* wait = std::get_if<command::Wait>(&command);
            if (std::holds_alternative<command::Expect>(command) ||
                std::holds_alternative<command::ExpectState>(command))
                continue;
            if (wait != nullptr ? !performWait(*wait) : !perform(command))
                continue;
            lastExpectations_ = text_.size();
            // That a variable holds what was just written to it is no test, and a game writes many.
            const auto* set = std::get_if<command::Set>(&command);
            if (set == nullptr || !isRestored(script))
                expectChanges(&before);
            // That an event leaves the machine where it is, is worth a test too.
            if (text_.size() == lastExpectations_ && std::holds_alternative<command::Send>(command))
                expectStates(nullptr);
        }
        text_.resize(std::min(lastExpectations_, text_.size()));
        expectChanges(nullptr);
        return text_;
    }

private:
    bool perform(const Command& command) {
        simulation_.apply(command);
        text_ += scenarioLine(program_, command) + "\n";
        return true;
    }

    // In its plainest form that has the same effect. False if that is no wait at all.
    bool performWait(const command::Wait& wait) {
        const Simulation::Snapshot before = simulation_.snapshot();
        const int failuresBefore = failures_;
        const Outcome outcome = simulation_.apply(wait);
        const Simulation::Snapshot after = simulation_.snapshot();
        bool isPlain = failures_ == failuresBefore && !vm::tablesOf(program_).hasUpdateCode;
        if (isPlain && outcome == Outcome::Ignored && behaveAlike(before, after))
            return false;
        if (isPlain) {
            simulation_.restore(before);
            isPlain =
                simulation_.apply(command::Wait{wait.total}) == outcome && behaveAlike(simulation_.snapshot(), after);
            simulation_.restore(after);
        }
        text_ += scenarioLine(program_, isPlain ? command::Wait{wait.total} : wait) + "\n";
        return true;
    }

    void expectStates(const Instance* before) {
        for (const StateId leaf : simulation_.instance().activeLeaves()) {
            if (before == nullptr || !before->isActive(leaf))
                text_ += scenarioLine(program_, command::ExpectState{leaf}) + "\n";
        }
    }

    void expectChanges(const Instance* before) {
        expectStates(before);
        const Instance& now = simulation_.instance();
        for (const auto& [variable, name] : expected_) {
            if (before == nullptr || valueIn(*before, variable) != valueIn(now, variable))
                text_ += "expect " + name + " == " + codeForValueOf(now, variable) + "\n";
        }
    }

    const Program& program_;
    Simulation simulation_;
    std::vector<std::pair<VariableId, std::string>> expected_; // each with its name in code
    int failures_ = 0;
    std::string text_;
    std::size_t lastExpectations_ = std::string::npos;
};

} // namespace

std::string scenarioLine(const Program& program, const Command& command) {
    const auto expectState = [&](const command::ExpectState& expected) {
        return (expected.active ? "expect in " : "expect not in ") + referenceTo(program, expected.state);
    };
    return std::visit(
        Overloaded{
            [](const command::Seed& seed) { return "seed " + std::to_string(seed.seed); },
            [&](const command::Given& given) { return "given " + assignedVariable(program, given); },
            [](const command::Random& random) { return "random" + listed(random.outcomes); },
            [&](const command::Returns& returns) {
                return "returns " + program.name(returns.function) + listed(returns.results);
            },
            [&](const command::Choose& choose) { return chooseLine(program, choose); },
            [&](const command::Send& send) { return sendLine(program, send); },
            [](const command::Wait& wait) {
                return "wait " + scenarioText(wait.total) + (wait.step ? " by " + scenarioText(*wait.step) : "");
            },
            [&](const command::Set& set) { return "set " + assignedVariable(program, set); },
            [](const command::Restore& restore) { return "restore " + boost::algorithm::hex_lower(restore.save); },
            [](const command::Unresolved& shelved) { return "# left out: " + shelved.line; }, expectState,
            [](const command::Expect& expected) { return "expect " + expected.code; }},
        command);
}

std::string writeScenario(const std::shared_ptr<const Program>& program, const RunInputs& script) {
    return ScenarioWriter(program).write(script);
}

Expected<RunInputs, ScenarioError> readScript(const Program& program, const std::string& scenario) {
    RunInputs script;
    ScenarioReader reader(program);
    std::istringstream lines(scenario);
    std::size_t number = 1;
    for (std::string text; nextScenarioLine(lines, text); ++number) {
        const auto line = reader.read(text);
        if (!line)
            return ScenarioError{number, line.error()};
        if (line->command)
            (script.steps.empty() && !needsStart(*line->command) ? script.setup : script.steps)
                .push_back(*line->command);
    }
    return script;
}

} // namespace stateyard::simulate
