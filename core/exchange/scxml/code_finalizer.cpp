// Has the type checker judge each translation, then writes the machine's code: translated where it passed, else
// foreign.
#include "core/compile/context.h"
#include "core/exchange/common/machine_queries.h"
#include "core/exchange/common/statement_writer.h"
#include "core/exchange/scxml/script_reader.h"
#include "core/support/text.h"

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
        if (const auto& error = errors[position])
            judged[position]->reject(causeIn(*error));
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

void write(Machine& machine, const ImportedCode& script) {
    // The machine is the import's own.
    auto& code = const_cast<std::string&>(codeAt(machine, script.place));
    if (!isExpression(script.place.part)) {
        const std::string more = codeOf(blockOf(script.steps));
        code += code.empty() || more.empty() ? more : "\n" + more;
    } else if (const language::Expr whole = expressionOf(script.steps.front());
               script.place.part == CodePart::Weight && isGuardedWeight(whole)) {
        machine.transitions[std::get<TransitionHandle>(script.place.element)].guard = codeOf(whole.operands[0]);
        code = codeOf(whole.operands[1]);
    } else {
        code = codeOf(whole);
    }
}

bool hasWord(std::string_view text, const std::string& word) {
    const auto isInName = [text](std::size_t at) {
        return at < text.size() && isPlainScriptName(std::string{'_', text[at]});
    };
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        if (!isInName(at - 1) && !isInName(at + word.size()))
            return true;
    }
    return false;
}

// What a <script> or a <foreach> declares is global, so foreign code that names it must still find it after an export.
void rejectSharedLocals(ImportContext& context) {
    std::string foreign;
    for (const StateHandle state : context.machine.subtree())
        std::ranges::for_each(context.machine[state].foreign,
                              [&](const Foreign& part) { foreign += part.text + '\n'; });
    for (const ImportedCode& script : context.scripts)
        forEachStep(script.steps,
                    [&](const CodeFragment& step) { foreign += step.translation ? "" : step.source.text + '\n'; });
    std::map<std::pair<Element, CodePart>, std::set<std::string>> declared;
    for (ImportedCode& script : context.scripts) {
        std::set<std::string>& earlier = declared[{script.place.element, script.place.part}];
        forEachStep(script.steps, [&](CodeFragment& step) {
            const auto* block = step.translation ? std::get_if<language::Block>(&*step.translation) : nullptr;
            if (block == nullptr || script.place.part == CodePart::Function)
                return;
            const std::set<std::string> locals = localsIn(*block);
            const auto shared = std::ranges::find_if(
                locals, [&](const std::string& name) { return earlier.contains(name) || hasWord(foreign, name); });
            for (const language::Statement& one : *block) {
                if (one.kind == language::StatementKind::Declare)
                    earlier.insert(one.target.text);
            }
            if (shared != locals.end())
                step.reject("other code also uses " + quote(*shared));
        });
    }
}

} // namespace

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
    rejectSharedLocals(context);
    dropUnusedFields(context);
    for (const ImportedCode& script : context.scripts) {
        if (const auto* function = std::get_if<DeclarationRef>(&script.place.element);
            function != nullptr && !script.steps.front().translation)
            context.untranslatable.try_emplace(
                context.definitions.at(context.machine.declarations.functions[function->position].name),
                script.steps.front().whyForeign);
        write(context.machine, script);
        forEachStep(script.steps, [&](const CodeFragment& step) {
            if (!step.translation)
                context.noteForeign(step.line, scopeOf(context.machine, script.place.element), step.source.text,
                                    step.whyForeign);
        });
    }
}

} // namespace stateyard::exchange::scxml
