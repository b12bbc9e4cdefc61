// Has the type checker judge each translation, then writes the machine's code: translated where it passed, else
// foreign.
#include "core/compile/context.h"
#include "core/exchange/common/script_writer.h"
#include "core/exchange/scxml/script_reader.h"

namespace stateyard::exchange::scxml {
namespace {

void rejectIllTyped(ImportContext& context) {
    compile::Context compiler(context.machine);
    std::vector<CodeFragment*> judged;
    for (ImportedCode& script : context.scripts) {
        forEachStep(script.steps, [&](CodeFragment& step) {
            if (!step.translation)
                return;
            compiler.code.push_back({script.place, *step.translation});
            judged.push_back(&step);
        });
    }
    compile::compileDeclarations(compiler);
    compile::compileStates(compiler);
    compile::compileTransitions(compiler);
    compile::compileEvents(compiler);
    const auto errors = compile::checkTypes(compiler);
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
    for (ImportedCode& script : context.scripts) {
        forEachNode(script, [&used](const language::Expr& node) {
            if (node.kind == language::ExprKind::Field || node.kind == language::ExprKind::RecordField)
                used.insert(node.text);
        });
    }
    std::erase_if(context.machine.declarations.events, [&used](Event& event) {
        const auto dropped =
            std::erase_if(event.fields, [&used](const Field& field) { return !used.contains(field.name); });
        return dropped > 0 && event.fields.empty();
    });
}

language::Expr foreignNode(const Foreign& source) {
    return {
        .kind = language::ExprKind::Foreign, .text = source.text, .symbol = static_cast<std::uint32_t>(source.dialect)};
}

language::Expr expressionOf(const CodeFragment& step) {
    return step.translation ? std::get<language::Expr>(*step.translation) : foreignNode(step.source);
}

language::Block blockOf(const std::vector<CodeFragment>& steps) {
    language::Block block;
    for (const CodeFragment& step : steps) {
        if (step.isExpression)
            block.push_back(
                {language::StatementKind::If, {}, expressionOf(step), blockOf(step.then), blockOf(step.otherwise)});
        else if (step.translation)
            std::ranges::copy(std::get<language::Block>(*step.translation), std::back_inserter(block));
        else
            block.push_back({language::StatementKind::Call, {}, foreignNode(step.source)});
    }
    return block;
}

void write(Machine& machine, const ImportedCode& script) {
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
    const auto isEventless = [&](TransitionHandle one) { return machine[one].isEventless(); };
    const auto couldBeChoice = [&](const State& state) {
        return state.kind == StateKind::Plain && state.children.empty() && !state.transitions.empty() &&
               machine[state.parent].kind != StateKind::Parallel && std::ranges::all_of(state.transitions, isEventless);
    };
    for (ImportedCode& script : context.scripts) {
        State& state = machine.states[scopeOf(machine, script.place.element)];
        forEachNode(script, [&](const language::Expr& node) {
            if (node.kind == language::ExprKind::Field &&
                std::holds_alternative<TransitionHandle>(script.place.element) && couldBeChoice(state))
                state.kind = StateKind::Choice;
        });
    }
}

void finalizeCode(ImportContext& context) {
    rejectIllTyped(context);
    dropUnusedFields(context);
    for (const ImportedCode& script : context.scripts) {
        write(context.machine, script);
        forEachStep(script.steps, [&](const CodeFragment& step) {
            if (!step.translation)
                context.noteForeign(step.line, scopeOf(context.machine, script.place.element), step.source.text,
                                    step.whyForeign);
        });
    }
}

} // namespace stateyard::exchange::scxml
