// Parses, lowers and emits every guard, action and block of a machine.
#include "core/bytecode/emit.h"
#include "core/compile/context.h"
#include "core/language/built_ins.h"
#include "core/language/methods.h"
#include "core/language/parser.h"
#include "core/language/text_length.h"
#include "core/support/containers.h"
#include "runtime/vm/arithmetic.h"
#include "runtime/vm/collections.h"
#include "runtime/vm/unicode.h"

namespace stateyard::compile {
namespace {

using language::ExprKind;

std::uint32_t ownerOf(const Context& context, const Place& place) {
    if (const auto* state = std::get_if<StateHandle>(&place.element))
        return context.idOf(*state);
    if (const auto* transition = std::get_if<TransitionHandle>(&place.element))
        return context.idOf(*transition);
    return static_cast<std::uint32_t>(std::get<DeclarationRef>(place.element).position);
}

void notePeriod(Context& context, const ParsedCode& code) {
    vm::Transition& timer = context.tables.transitions[ownerOf(context, code.place)];
    if (!timer.repeats)
        return;
    const auto seconds = language::constantOf(std::get<language::Expr>(code.tree));
    context.usage.variablePeriod = context.usage.variablePeriod || !seconds;
    timer.fixedPeriod = vm::toNanoseconds(seconds.value_or(0)).value_or(0);
}

// A crowd needs to know which states can sleep, which cannot be updated in a group, and which words to put back when
// an update has to begin again.
void noteUpdateCode(vm::Tables& tables, const ir::Module& module) {
    const auto readsDt = [](const ir::Node& node) { return node.reads(ir::Storage::Call) && node.symbol == ir::Dt; };
    const auto hasGuardOnDt = [&](std::uint32_t transition) {
        const vm::Transition& row = tables.transitions[transition];
        return anyNode(ir::codeOf(module, row.guard), readsDt) || anyNode(ir::codeOf(module, row.weight), readsDt);
    };
    for (vm::State& state : tables.states) {
        const vm::State& parent = tables.states[state.parent];
        state.needsEveryUpdate = parent.needsEveryUpdate || state.update != vm::none ||
                                 std::ranges::any_of(state.eventless.of(tables.lists), hasGuardOnDt);
        state.updateNeedsServices = parent.updateNeedsServices;
        forEachNode(ir::codeOf(module, state.update), [&](const ir::Node& node) {
            if (node.op == ir::Op::HostCall || node.op == ir::Op::Service)
                state.updateNeedsServices = tables.updateNeedsServices = true;
            if (node.writesVariable() && node[0].type != ir::textType) {
                const vm::Cell& cell = tables.variables[node.symbol];
                tables.updatedWords.widen({cell.offset, vm::wordsFor(cell, tables.layout)});
            }
        });
    }
}

void noteFeature(Usage& usage, const Place& place, const language::Expr& expression) {
    if (expression.kind == ExprKind::Raise || expression.kind == ExprKind::Send)
        usage.ownEvents.emplace_back(narrowed(place, expression.span), expression.symbol);
    switch (expression.kind) {
    case ExprKind::BuiltIn:
        usage.random = usage.random || language::builtIns()[expression.symbol].effect == language::BuiltIn::Draws;
        break;
    case ExprKind::Raise: usage.raise = true; break;
    case ExprKind::Emit:
    case ExprKind::Send: usage.delayedSend = usage.delayedSend || expression.operands.size() > 1; break;
    case ExprKind::EventName: usage.eventName = true; break;
    case ExprKind::Field: usage.fields = true; break;
    default: break;
    }
}

void noteUsage(Context& context, const ParsedCode& code) {
    Usage& usage = context.usage;
    if (code.place.part == CodePart::Delay)
        notePeriod(context, code);
    const auto noteStored = [&](const language::Expr& value) {
        if (value.type.kind == TypeKind::String)
            usage.longestStoredString =
                std::max(usage.longestStoredString, language::longestFixedText(value, context.tables));
    };
    const auto warnIfInput = [&](const language::Expr& variable) {
        if (variable.kind == ExprKind::Variable && context.machine.declarations.variables[variable.symbol].input)
            context.warn(narrowed(code.place, variable.span),
                         quote(variable.text) + " is an input, which the game writes");
    };
    forEachExpr(code, [&](const language::Expr& expression) {
        noteFeature(usage, code.place, expression);
        switch (expression.kind) {
        case ExprKind::RecordField:
        case ExprKind::List:
        case ExprKind::OwnCall: std::ranges::for_each(expression.operands, noteStored); break;
        case ExprKind::Join:
            if (expression.symbol == 0)
                noteStored(expression);
            break;
        case ExprKind::Method:
            if (language::methods[expression.symbol].takes == language::MethodInfo::Item)
                noteStored(expression.operands[1]);
            if (language::methods[expression.symbol].writes)
                warnIfInput(expression.operands[0]);
            break;
        default: break;
        }
    });
    const auto noteAssignment = [&](const language::Statement& statement) {
        if (statement.kind != language::StatementKind::Call)
            noteStored(statement.value);
        if (const language::Expr& target = statement.target; statement.kind == language::StatementKind::Assign)
            warnIfInput(target.kind == ExprKind::Index ? target.operands[0] : target);
    };
    if (const auto* block = std::get_if<language::Block>(&code.tree))
        language::forEachStatement(*block, noteAssignment);
}

// Each as it was first written, since an accent can be encoded in two ways.
std::vector<std::string> cancelIdsOf(const Context& context) {
    std::set<std::string, vm::NameOrder> ids;
    for (const ParsedCode& code : context.code) {
        forEachExpr(code, [&](const language::Expr& call) {
            if (call.kind == ExprKind::Cancel ||
                ((call.kind == ExprKind::Send || call.kind == ExprKind::Emit) && call.operands.size() > 2))
                ids.insert(call.operands.back().text);
        });
    }
    return {ids.begin(), ids.end()};
}

using Tree = std::variant<language::Expr, language::Block>;

Expected<Tree, language::CodeMessage> parse(const language::Lexer& tokens, CodePart part) {
    const auto asTree = [](auto parsed) -> Expected<Tree, language::CodeMessage> {
        if (!parsed)
            return parsed.error();
        return Tree(std::move(*parsed));
    };
    return isExpression(part) ? asTree(language::parseExpression(tokens)) : asTree(language::parseBlock(tokens, part));
}

// Statements follow each other. A guard counts only if the condition before it holds, and so does an invariant.
void combine(Tree& first, Tree second, CodePart part) {
    if (auto* block = std::get_if<language::Block>(&first)) {
        std::ranges::move(std::get<language::Block>(second), std::back_inserter(*block));
        return;
    }
    language::Expr condition = std::get<language::Expr>(first);
    const bool isGuard = part == CodePart::Guard;
    if (!isGuard)
        condition = {.kind = ExprKind::Not, .text = "!", .operands = {condition}};
    first = language::Expr{.kind = isGuard ? ExprKind::And : ExprKind::Or,
                           .text = isGuard ? "if" : "invariants",
                           .operands = {std::move(condition), std::get<language::Expr>(std::move(second))}};
}

void addCode(Context& context, const Place& place, std::span<const language::Lexer> segments) {
    std::optional<Tree> whole;
    for (const language::Lexer& segment : segments) {
        auto parsed = parse(segment, place.part);
        if (!parsed)
            return context.error(narrowed(place, parsed.error().span), parsed.error().text);
        if (whole)
            combine(*whole, std::move(*parsed), place.part);
        else
            whole = std::move(*parsed);
    }
    context.code.push_back({place, std::move(*whole)});
}

} // namespace

void parseCode(Context& context) {
    if (context.expansion) {
        for (const auto& [place, segments] : context.expansion->code)
            addCode(context, place, mapTo<language::Lexer>(segments, [](const compose::CodeSegment& one) {
                        return language::Lexer(one.tokens);
                    }));
        return;
    }
    for (const Place& place : allCode(context.machine)) {
        // A game has no use for the stage, so its expressions are no part of the program.
        if (place.part != CodePart::Stage)
            addCode(context, place, std::array{language::Lexer(codeAt(context.machine, place))});
    }
}

void checkCode(Context& context) {
    const auto errors = checkTypes(context);
    for (std::size_t position = 0; position < errors.size(); ++position) {
        if (const auto& error = errors[position])
            context.error(narrowed(context.code[position].place, error->span), error->text);
        else
            noteUsage(context, context.code[position]);
    }
    context.tables.cancelIds = cancelIdsOf(context);
}

ir::Module lowerCode(Context& context, lower::Target target, const lower::SourceOptions& options) {
    vm::Tables& tables = context.tables;
    for (const std::string& text : context.machine.declarations.invariants)
        tables.invariants.push_back({text});
    std::vector<lower::DesignersCode> pieces;
    pieces.reserve(context.code.size());
    for (const ParsedCode& code : context.code) {
        const CodeSite site{.part = code.place.part, .owner = ownerOf(context, code.place)};
        if (site.part != CodePart::Function && (site.part != CodePart::Delay || !sharesTimer(tables, site.owner)))
            pieces.push_back({site, &code.tree});
        tables.hasUpdateCode = tables.hasUpdateCode || code.place.part == CodePart::Update;
    }
    return lower::lowerMachine(tables, pieces, target, options);
}

void emitCode(Context& context, const ir::Module& module) {
    vm::Tables& tables = context.tables;
    bytecode::Emitted emitted = bytecode::emit(module, tables);
    for (const CodeSite site : emitted.tooLarge)
        context.error(narrowed(context.sources.placeOf(site), {}), std::string(bytecode::tooManyPendingValues));
    tables.code = std::move(emitted.code);
    noteUpdateCode(tables, module);
    for (vm::Invariant& invariant : tables.invariants)
        invariant.address = invariant.function == vm::none ? vm::none : emitted.addresses[invariant.function];
    for (vm::Event& event : tables.events)
        event.nameString = bytecode::addString(tables.code, event.name);
    for (vm::Enumeration& enumeration : tables.enumerations) {
        for (const std::string& value : enumeration.values)
            enumeration.valueStrings.push_back(bytecode::addString(tables.code, value));
    }
}

} // namespace stateyard::compile
