// Has the type checker judge each translation, then writes the machine's code: translated where it passed, else
// foreign.
#include "core/compile/build.h"
#include "core/exchange/common/script_writer.h"
#include "core/exchange/scxml/script_reader.h"

namespace stateyard::scxml {
namespace {

void rejectIllTyped(ImportContext& context) {
    Build build(context.machine);
    std::vector<Step*> judged;
    for (Script& script : context.scripts) {
        forEachStep(script.steps, [&](Step& step) {
            if (!step.translation)
                return;
            build.code.push_back({script.place, *step.translation});
            judged.push_back(&step);
        });
    }
    compileDeclarations(build);
    compileStates(build);
    compileTransitions(build);
    compileEvents(build);
    const auto errors = checkTypes(build);
    for (std::size_t position = 0; position < errors.size(); ++position) {
        if (const auto& error = errors[position]) {
            judged[position]->translation.reset();
            judged[position]->whyForeign = causeIn(*error);
        }
    }
}

// Those that only foreign code turned out to use.
void dropUnusedFields(ImportContext& context) {
    std::set<std::string> used;
    for (Script& script : context.scripts) {
        forEachNode(script, [&used](const Expr& node) {
            if (node.kind == ExprKind::Field || node.kind == ExprKind::RecordField)
                used.insert(node.text);
        });
    }
    std::erase_if(context.machine.declarations.events, [&used](Event& event) {
        const auto dropped =
            std::erase_if(event.fields, [&used](const Field& field) { return !used.contains(field.name); });
        return dropped > 0 && event.fields.empty();
    });
}

Expr foreignNode(const Foreign& source) {
    return {.kind = ExprKind::Foreign, .text = source.text, .symbol = static_cast<std::uint32_t>(source.dialect)};
}

Expr expressionOf(const Step& step) {
    return step.translation ? std::get<Expr>(*step.translation) : foreignNode(step.source);
}

Block blockOf(const std::vector<Step>& steps) {
    Block block;
    for (const Step& step : steps) {
        if (step.isExpression)
            block.push_back({StatementKind::If, {}, expressionOf(step), blockOf(step.then), blockOf(step.otherwise)});
        else if (step.translation)
            std::ranges::copy(std::get<Block>(*step.translation), std::back_inserter(block));
        else
            block.push_back({StatementKind::Call, {}, foreignNode(step.source)});
    }
    return block;
}

void write(Machine& machine, const Script& script) {
    // The machine is the import's own.
    auto& code = const_cast<std::string&>(codeAt(machine, script.place));
    if (script.place.part == CodePart::Guard || script.place.part == CodePart::Delay)
        code = codeOf(expressionOf(script.steps.front()));
    else if (const std::string more = codeOf(blockOf(script.steps)); !more.empty())
        code += code.empty() ? more : "\n" + more;
}

} // namespace

void markChoices(ImportContext& context) {
    Machine& machine = context.machine;
    const auto isEventless = [&](TransitionHandle one) {
        return std::holds_alternative<Eventless>(machine[one].trigger);
    };
    const auto couldBeChoice = [&](const State& state) {
        return state.kind == StateKind::Plain && state.children.empty() && !state.transitions.empty() &&
               machine[state.parent].kind != StateKind::Parallel && std::ranges::all_of(state.transitions, isEventless);
    };
    for (Script& script : context.scripts) {
        State& state = machine.states[scopeOf(machine, script.place.element)];
        forEachNode(script, [&](const Expr& node) {
            if (node.kind == ExprKind::Field && std::holds_alternative<TransitionHandle>(script.place.element) &&
                couldBeChoice(state))
                state.kind = StateKind::Choice;
        });
    }
}

void finalizeCode(ImportContext& context) {
    rejectIllTyped(context);
    dropUnusedFields(context);
    for (const Script& script : context.scripts) {
        write(context.machine, script);
        forEachStep(script.steps, [&](const Step& step) {
            if (!step.translation)
                context.noteForeign(step.line, scopeOf(context.machine, script.place.element), step.source.text,
                                    step.whyForeign);
        });
    }
}

} // namespace stateyard::scxml
