// The part of the evaluator that runs statements, loops and the machine's own functions.
#include "core/language/parser.h"
#include "tests/runtime/reference/evaluator.h"

#include <algorithm>

namespace stateyard::reference {

using language::StatementKind;

Evaluator::Jump Evaluator::run(const language::Block& block) {
    for (const language::Statement& statement : block) {
        if (const Jump jump = run(statement); jump != Jump::None)
            return jump;
    }
    return Jump::None;
}

Evaluator::Jump Evaluator::run(const language::Statement& statement) {
    switch (statement.kind) {
    case StatementKind::If:
        return run(std::get<bool>(evaluate(statement.value)) ? statement.then : statement.otherwise);
    case StatementKind::For:
    case StatementKind::ForOf: return runLoop(statement);
    case StatementKind::Break: surroundings_.saw("break"); return Jump::Break;
    case StatementKind::Continue: surroundings_.saw("continue"); return Jump::Continue;
    case StatementKind::Return: result_ = statement.hasValue ? evaluate(statement.value) : Datum(); return Jump::Return;
    case StatementKind::Assign: store(statement); break;
    case StatementKind::Call: evaluate(statement.value); break;
    case StatementKind::Declare: locals_[statement.target.text] = evaluate(statement.value); break;
    }
    return Jump::None;
}

// Gives the loop's local its value for this turn. Break ends the loop, and Continue passes over the turn.
Evaluator::Jump Evaluator::beginTurn(const language::Statement& loop, std::size_t turn) {
    if (loop.kind == StatementKind::For) {
        run(loop.otherwise[turn == 0 ? 0 : 1]);
        return std::get<bool>(evaluate(loop.value)) ? Jump::None : Jump::Break;
    }
    const Variable* collection = collectionIn(loop.value);
    if (collection != nullptr && collection->type.collection == Collection::List) {
        if (turn >= collections[collection->name].size())
            return Jump::Break;
        locals_[loop.target.text] = collections[collection->name][turn];
        return Jump::None;
    }
    const std::vector<std::string>& values =
        valuesOf(collection != nullptr ? collection->type.keyEnum : loop.value.text);
    if (turn == values.size())
        return Jump::Break;
    locals_[loop.target.text] = values[turn];
    return collection == nullptr || std::get<bool>(collections[collection->name][turn]) ? Jump::None : Jump::Continue;
}

Evaluator::Jump Evaluator::runLoop(const language::Statement& loop) {
    surroundings_.saw(loop.kind == StatementKind::For ? "counted loop" : "for of");
    for (std::size_t turn = 0;; ++turn) {
        Jump jump = beginTurn(loop, turn);
        if (jump == Jump::None)
            jump = run(loop.then);
        if (jump == Jump::Return)
            surroundings_.saw("return from a loop");
        if (jump == Jump::Break || jump == Jump::Return)
            return jump == Jump::Break ? Jump::None : jump;
    }
}

void Evaluator::store(const language::Statement& assignment) {
    const language::Expr& target = assignment.target;
    const language::Expr& value = assignment.value;
    if (!target.operands.empty()) {
        const Variable& collection = *collectionIn(target.operands[0]);
        const Datum key = keyIn(target);
        const Datum old = assignment.isCompound ? itemAt(collection, key) : Datum();
        const Datum given =
            assignment.isCompound ? combine(value.kind, old, evaluate(value.operands[1])) : evaluate(value);
        const Datum stored = fitted(collection, given, collection.clamp);
        itemAt(collection, key) = stored;
    } else if (const Variable* collection = collectionIn(target)) {
        collections[collection->name] = itemsIn(value, *collection, true);
    } else if (variables.contains(target.text)) {
        assign(target.text, evaluate(value));
    } else {
        const bool isFloat = std::holds_alternative<double>(locals_.at(target.text));
        const Datum given = evaluate(value);
        locals_[target.text] = isFloat ? fitted({TypeKind::Float}, {}, {}, given, false) : given;
    }
}

Datum Evaluator::callOwn(const Function& function, const std::vector<Datum>& arguments) {
    if (!blocks_.contains(*function.body))
        blocks_.emplace(*function.body, *language::parseBlock(*function.body, CodePart::Function));
    std::map<std::string, Datum> outer = std::exchange(locals_, {});
    for (std::size_t position = 0; position < arguments.size(); ++position)
        locals_[function.parameters[position].name] = fitted(function.parameters[position], arguments[position], false);
    const bool wasInFunction = std::exchange(isInFunction_, true);
    try {
        run(blocks_.at(*function.body));
    } catch (const Failure& failure) {
        isInFunction_ = false;
        throw Failure{failure.kind, true};
    }
    locals_ = std::move(outer);
    isInFunction_ = wasInFunction;
    return function.returns ? fitted(*function.returns, {}, {}, result_, false) : Datum();
}

} // namespace stateyard::reference
