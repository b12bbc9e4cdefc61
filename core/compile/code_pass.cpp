// Parses, checks, lowers and emits every guard, action and block of a machine.
#include "core/bytecode/emit.h"
#include "core/compile/field_flow.h"
#include "core/language/built_ins.h"
#include "core/language/parser.h"
#include "core/language/type_checker.h"
#include "runtime/vm/arithmetic.h"
#include "runtime/vm/storage.h"

namespace stateyard::compile {
namespace {

using language::ExprKind;

bool isExpression(CodePart part) {
    return part == CodePart::Guard || part == CodePart::Delay || part == CodePart::Invariant;
}

Place narrowed(Place place, Span span) {
    place.span = span;
    return place;
}

std::size_t longestValue(const vm::Tables& tables, const language::Expr& text) {
    std::size_t longest = 0;
    const auto consider = [&longest](std::string_view value) { longest = std::max(longest, value.size()); };
    if (text.kind == ExprKind::StringLiteral)
        consider(text.text);
    else if (text.kind == ExprKind::EnumToString)
        std::ranges::for_each(tables.enumerations[text.operands[0].type.enumeration].values, consider);
    else if (text.kind == ExprKind::EventName)
        std::ranges::for_each(tables.events, consider, &vm::Event::name);
    else if (text.kind == ExprKind::Conditional)
        longest = std::max(longestValue(tables, text.operands[1]), longestValue(tables, text.operands[2]));
    return longest;
}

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
        return anyNode(ir::codeOf(module, tables.transitions[transition].guard), readsDt);
    };
    for (vm::State& state : tables.states) {
        const vm::State& parent = tables.states[state.parent];
        state.needsEveryUpdate = parent.needsEveryUpdate || state.update != vm::none ||
                                 std::ranges::any_of(state.eventless.of(tables.lists), hasGuardOnDt);
        state.updateNeedsServices = parent.updateNeedsServices;
        forEachNode(ir::codeOf(module, state.update), [&](const ir::Node& node) {
            if (node.op == ir::Op::HostCall || node.op == ir::Op::Service)
                state.updateNeedsServices = tables.updateNeedsServices = true;
            if (node.writes(ir::Storage::Variable) && node[0].type != ir::textType) {
                const vm::Cell& cell = tables.variables[node.symbol];
                tables.updatedWords.widen({cell.offset, vm::wordsFor(cell.type.kind, tables.layout)});
            }
        });
    }
}

void noteUsage(Context& context, const ParsedCode& code) {
    Usage& usage = context.usage;
    if (code.place.part == CodePart::Delay)
        notePeriod(context, code);
    const auto noteStored = [&](const language::Expr& value) {
        usage.longestStoredString = std::max(usage.longestStoredString, longestValue(context.tables, value));
    };
    forEachExpr(code, [&](const language::Expr& expression) {
        if (expression.kind == ExprKind::Raise || expression.kind == ExprKind::Send)
            usage.ownEvents.emplace_back(narrowed(code.place, expression.span), expression.symbol);
        switch (expression.kind) {
        case ExprKind::BuiltIn:
            usage.random = usage.random || language::builtIns()[expression.symbol].effect == language::BuiltIn::Draws;
            break;
        case ExprKind::Raise: usage.raise = true; break;
        case ExprKind::Send: usage.delayedSend = usage.delayedSend || expression.operands.size() > 1; break;
        case ExprKind::EventName: usage.eventName = true; break;
        case ExprKind::Field: usage.fields = true; break;
        case ExprKind::RecordField: noteStored(expression.operands[0]); break;
        default: break;
        }
    });
    const auto noteAssignment = [&](const language::Statement& statement) {
        if (statement.kind != language::StatementKind::Assign)
            return;
        noteStored(statement.value);
        if (context.machine.declarations.variables[statement.target.symbol].input)
            context.warn(narrowed(code.place, statement.target.span),
                         quote(statement.target.text) + " is an input, which the game writes");
    };
    if (const auto* block = std::get_if<language::Block>(&code.tree))
        language::forEachStatement(*block, noteAssignment);
}

// Each as it was first written, since an accent can be encoded in two ways.
std::vector<std::string> cancelIdsOf(const Context& context) {
    std::set<std::string, vm::NameOrder> ids;
    for (const ParsedCode& code : context.code) {
        forEachExpr(code, [&](const language::Expr& call) {
            if (call.kind == ExprKind::Cancel || (call.kind == ExprKind::Send && call.operands.size() > 2))
                ids.insert(call.operands.back().text);
        });
    }
    return {ids.begin(), ids.end()};
}

bool checkTree(language::TypeChecker& checker, ParsedCode& code) {
    if (auto* block = std::get_if<language::Block>(&code.tree))
        return checker.checkBlock(*block);
    const CodePart part = code.place.part;
    return checker.checkAs(std::get<language::Expr>(code.tree),
                           {part == CodePart::Delay ? TypeKind::Float : TypeKind::Bool},
                           "the " + std::string(nameOf(part)));
}

} // namespace

void parseCode(Context& context) {
    for (const Place& place : allCode(context.machine)) {
        // A game has no use for the stage, so its expressions are no part of the program.
        if (place.part == CodePart::Stage)
            continue;
        const auto keep = [&](auto parsed) {
            if (parsed)
                context.code.push_back({place, std::move(*parsed)});
            else
                context.error(narrowed(place, parsed.error().span), parsed.error().text);
        };
        if (isExpression(place.part))
            keep(language::parseExpression(codeAt(context.machine, place)));
        else
            keep(language::parseBlock(codeAt(context.machine, place)));
    }
}

std::vector<std::optional<language::CodeMessage>> checkTypes(Context& context) {
    std::vector<std::optional<language::CodeMessage>> errors;
    const language::Symbols symbols(context.tables);
    FieldFlow fields(context);
    for (ParsedCode& code : context.code) {
        const auto findState = [&](std::string_view reference) -> Expected<std::uint32_t, std::string> {
            if (const auto state = context.names.find(reference, scopeOf(context.machine, code.place.element)))
                return context.idOf(*state);
            return context.names.whyNotFound(reference);
        };
        const auto findField = [&](std::string_view name) { return fields.find(code.place, name); };
        language::TypeChecker checker(symbols, {code.place.part, findState, findField});
        errors.push_back(checkTree(checker, code) ? std::nullopt : std::optional(checker.error()));
        for (const language::CodeMessage& warning : checker.warnings())
            context.warn(narrowed(code.place, warning.span), warning.text);
    }
    return errors;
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

ir::Module lowerCode(Context& context, lower::Target target) {
    vm::Tables& tables = context.tables;
    for (const std::string& text : context.machine.declarations.invariants)
        tables.invariants.push_back({text});
    std::vector<lower::DesignersCode> pieces;
    pieces.reserve(context.code.size());
    for (const ParsedCode& code : context.code) {
        pieces.push_back({{.part = code.place.part, .owner = ownerOf(context, code.place)}, &code.tree});
        tables.hasUpdateCode = tables.hasUpdateCode || code.place.part == CodePart::Update;
    }
    return lower::lowerMachine(tables, pieces, target);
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
