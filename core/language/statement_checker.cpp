// Checks statements, and the locals that they declare.
#include "core/language/built_ins.h"
#include "core/language/type_checker.h"

#include <fmt/core.h>

namespace stateyard::language {
namespace {

// Each needs a register, so more could not be compiled anyway.
constexpr std::size_t mostLocalsInScope = 250;

bool alwaysReturns(const Block& block) {
    return std::ranges::any_of(block, [](const Statement& one) {
        return one.kind == StatementKind::Return ||
               (one.kind == StatementKind::If && alwaysReturns(one.then) && alwaysReturns(one.otherwise));
    });
}

std::set<std::string, vm::NameOrder> namesAssignedIn(const Block& block) {
    std::set<std::string, vm::NameOrder> names;
    const auto note = [&names](const Statement& one) {
        if (one.kind == StatementKind::Assign)
            names.insert(one.target.text);
    };
    forEachStatement(block, note);
    return names;
}

} // namespace

bool TypeChecker::checkBlock(Block& block) {
    wholeCode_ = &block;
    return checkNested(block, 0);
}

bool TypeChecker::checkBody(Block& body, const vm::Function& signature) {
    function_ = &signature;
    for (const vm::Cell& parameter : signature.parameters) {
        Expr name{.kind = ExprKind::Name, .text = parameter.name};
        if (!declare(name, parameter.type, Local::Mutable,
                     KnownBounds::fixed(ir::limitsOf(ir::typeOf(parameter.type)))))
            return false;
    }
    if (!checkBlock(body))
        return false;
    return !signature.result || alwaysReturns(body) ||
           fail({}, fmt::format("{} must return {} in every case; add a 'return' at its end", quote(signature.name),
                                symbols_.describe(signature.result->type)));
}

bool TypeChecker::checkNested(Block& block, std::uint32_t levels) {
    const auto outerLocals = std::ssize(locals_);
    summary_.nesting = std::max(summary_.nesting, nesting_ += levels);
    summary_.depth = std::max(summary_.depth, ++depth_);
    const bool fine = std::ranges::all_of(block, [this](Statement& statement) { return checkStatement(statement); });
    --depth_;
    nesting_ -= levels;
    locals_.erase(locals_.begin() + outerLocals, locals_.end());
    return fine;
}

bool TypeChecker::checkStatement(Statement& statement) {
    ++summary_.ownParts;
    summary_.work += repeats_;
    Expr& value = statement.value;
    switch (statement.kind) {
    case StatementKind::Call:
        if (value.kind == ExprKind::Foreign)
            return check(value);
        return value.kind == ExprKind::Method ? checkMethod(value, false) : checkCall(value, false);
    case StatementKind::If:
        return checkAs(value, {TypeKind::Bool}, "the condition") && checkNested(statement.then, 1) &&
               checkNested(statement.otherwise, elseIfOf(statement) != nullptr ? 0 : 1);
    case StatementKind::Assign: return checkAssignment(statement);
    case StatementKind::Declare: return checkDeclaration(statement);
    case StatementKind::ForOf: return checkForOf(statement);
    case StatementKind::For: return checkFor(statement);
    case StatementKind::Return: return checkReturn(statement);
    case StatementKind::Break:
    case StatementKind::Continue: break;
    }
    return loops_ > 0 ||
           fail(statement.target.span, quote(statement.kind == StatementKind::Break ? "break" : "continue") +
                                           " can be used only inside a loop");
}

bool TypeChecker::checkAssignment(Statement& assignment) {
    Expr& target = assignment.target;
    if (const vm::Cell* collection = asCollection(target))
        return noteWriteTo(target) && checkItems(assignment.value, *collection);
    if (!check(target))
        return false;
    const Expr& variable = target.kind == ExprKind::Index ? target.operands[0] : target;
    if (target.kind == ExprKind::Size)
        return fail(target.span, fmt::format("{} cannot be assigned to; to empty {}, write {} = []", quote(target.text),
                                             quote(target.operands[0].text), target.operands[0].text));
    if (target.kind == ExprKind::Local) {
        const Local::Kind kind = findLocal(target.text)->kind;
        if (kind == Local::Counter)
            return fail(target.span,
                        quote(target.text) +
                            " belongs to the loop, and only the loop can change it; to stop early, use 'break'");
        if (kind == Local::Constant)
            return fail(target.span,
                        quote(target.text) + " is a constant, so it cannot be assigned to; declare it with 'let'");
    } else if (variable.kind != ExprKind::Variable) {
        return fail(target.span, quote(target.text) + " cannot be assigned to");
    } else if (!noteWriteTo(variable)) {
        return false;
    }
    if (!check(assignment.value))
        return false;
    if (target.kind == ExprKind::Local && target.type.kind == TypeKind::Int &&
        assignment.value.type.kind == TypeKind::Float)
        return fail(target.span, quote(target.text) + " is an int, as its first value is, and cannot take a float; "
                                                      "give it a first value such as 0.0, or use floor() or round()");
    return convert(assignment.value, target.type, "the value for " + quote(variable.text));
}

bool TypeChecker::checkDeclaration(Statement& declaration) {
    if (!check(declaration.value))
        return false;
    if (!assignedNames_)
        assignedNames_ = namesAssignedIn(*wholeCode_);
    const ValueType type = declaration.value.type;
    const bool keepsValue = declaration.isConstant || !assignedNames_->contains(declaration.target.text);
    return declare(declaration.target, type, declaration.isConstant ? Local::Constant : Local::Mutable,
                   keepsValue ? knownBoundsOf(declaration.value) : KnownBounds::fixed(ir::limitsOf(ir::typeOf(type))));
}

bool TypeChecker::checkReturn(Statement& statement) {
    const Span span = statement.target.span;
    if (function_ == nullptr)
        return fail(span, "'return' can be used only in a function; here, put the rest of the code in an 'if'");
    if (!function_->result)
        return !statement.hasValue ||
               (check(statement.value) &&
                fail(span, fmt::format(
                               "this returns {}, but {} is declared to return nothing; choose the type that it returns",
                               symbols_.describe(statement.value.type), quote(function_->name))));
    if (!statement.hasValue)
        return fail(span,
                    "'return' needs " + symbols_.describe(function_->result->type) + " after it, on the same line");
    if (!checkAs(statement.value, function_->result->type, "the result"))
        return false;
    KnownBounds bounds = knownBoundsOf(statement.value);
    if (summary_.results) {
        std::ranges::transform(bounds.byLimiting, summary_.results->byLimiting, bounds.byLimiting.begin(),
                               [](ir::Bounds a, ir::Bounds b) { return a | b; });
        bounds.constants.merge(summary_.results->constants);
    }
    summary_.results = std::move(bounds);
    return true;
}

// No name hides another, so a name means one thing wherever it can be used.
bool TypeChecker::declare(Expr& name, ValueType type, Local::Kind kind, KnownBounds bounds) {
    if (isReservedFor(Section::Variables, name.text))
        return fail(name.span, quote(name.text) + " is a word of the language; choose another name");
    if (symbols_.variable(name.text))
        return fail(name.span, quote(name.text) + " is already a variable of the machine; choose another name");
    if (findLocal(name.text) != nullptr)
        return fail(name.span, quote(name.text) + " is already declared; choose another name");
    if (locals_.size() == mostLocalsInScope)
        return fail(name.span, fmt::format("too many locals: code can have {} at once", mostLocalsInScope));
    name.kind = ExprKind::Local;
    name.symbol = localCount_++;
    name.type = type;
    locals_.push_back({name.text, type, kind, name.symbol, std::move(bounds)});
    return true;
}

const TypeChecker::Local* TypeChecker::findLocal(std::string_view name) const {
    const auto found = vm::findByName(locals_, name, &Local::name);
    return found == locals_.end() ? nullptr : &*found;
}

bool TypeChecker::noteWrite(Span span, const std::string& what) {
    summary_.writes = true;
    if (!isExpression(surroundings_.part))
        return true;
    if (onlyObserves())
        return fail(span, what + ", but checking a condition must change nothing");
    return fail(span, fmt::format("{}, but a {} must change nothing; move this to the transition's action", what,
                                  nameOf(surroundings_.part)));
}

bool TypeChecker::noteWriteTo(const Expr& variable) {
    if (tables_.variables[variable.symbol].isConstant)
        return fail(variable.span,
                    quote(variable.text) +
                        " is a constant, so code cannot change it; to change it, make it a plain variable");
    return noteWrite(variable.span, "this changes " + quote(variable.text));
}

} // namespace stateyard::language
