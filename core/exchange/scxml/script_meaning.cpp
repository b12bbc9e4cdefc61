// Some code is both JavaScript and Stateyard's, and means different things in the two.
#include "core/exchange/common/script_writer.h"
#include "core/exchange/scxml/script_reader.h"
#include "core/language/built_ins.h"
#include "core/language/methods.h"
#include "core/support/text.h"

namespace stateyard::exchange::scxml {
namespace {

using language::Expr;
using language::ExprKind;

bool changesItself(const language::Block& block, const std::string& array, Change change) {
    bool found = false;
    const auto inStatement = [&](const language::Statement& one) {
        const bool isItem = change == Change::Any && !one.target.operands.empty();
        found = found || (one.kind == language::StatementKind::Assign &&
                          (isItem ? one.target.operands[0] : one.target).text == array);
    };
    const auto inExpression = [&](const Expr& node) {
        const auto* const method = std::ranges::find(language::methods, node.text, &language::MethodInfo::name);
        found = found || (change == Change::Any && node.kind == ExprKind::Method && node.operands[0].text == array &&
                          method != language::methods.end() && method->writes);
    };
    language::forEachStatement(block, inStatement);
    language::forEachExpr(block, inExpression);
    return found;
}

// Gives why the code is foreign, if it is.
std::optional<std::string> keepStatements(const ImportContext& context, language::Block& block) {
    for (language::Statement& one : block) {
        // JavaScript goes on through the array that the loop began with.
        if (one.kind == language::StatementKind::ForOf &&
            mayChange(context, one.then, one.value.text, Change::NewArray))
            return "it replaces an array while it goes through it";
        const Expr& target = one.target;
        if (one.kind == language::StatementKind::Assign && target.kind == ExprKind::Index && !one.isCompound &&
            codeOf(target.operands[1]) == target.operands[0].text + ".length")
            one = {.value = operation(ExprKind::Method, "push", {target.operands[0], one.value})};
        for (language::Block* inner : {&one.then, &one.otherwise}) {
            if (auto why = keepStatements(context, *inner))
                return why;
        }
    }
    return std::nullopt;
}

class MeaningKeeper {
public:
    explicit MeaningKeeper(const Declarations& declarations) : declarations_(declarations) {}

    std::optional<std::string> whyForeign;

    void visit(Expr& node) {
        if (node.kind == ExprKind::Call)
            visitCall(node);
        if (node.kind == ExprKind::Method && node.text == "join" && node.operands.size() == 1)
            node.operands.push_back(textLiteral(","));
        for (Expr& operand : node.operands) {
            const Collection collection = collectionOf(operand);
            if (collection != Collection::None && (node.kind == ExprKind::Equal || node.kind == ExprKind::NotEqual))
                whyForeign = "JavaScript does not compare arrays and objects by their items";
            else if (collection == Collection::Table && (node.kind == ExprKind::Add || node.kind == ExprKind::Method))
                whyForeign = "it uses an object as text";
            else if (collection == Collection::List && node.kind == ExprKind::Add)
                operand = operation(ExprKind::Method, "join", {operand, textLiteral(",")});
        }
    }

private:
    Collection collectionOf(const Expr& node) const {
        const auto variable = std::ranges::find(declarations_.variables, node.text, &Variable::name);
        return node.kind == ExprKind::Name && variable != declarations_.variables.end() ? variable->type.collection
                                                                                        : Collection::None;
    }

    // Without `Math.`, `sin` is whatever function the file's own scripts call that.
    void visitCall(Expr& call) {
        const language::BuiltIn* builtIn = language::findBuiltIn(call.text);
        if (builtIn == nullptr || builtIn->isReserved ||
            std::ranges::count(declarations_.functions, call.text, &Function::name) > 0)
            return;
        if (std::exchange(call.symbol, 0) == 0)
            whyForeign = "unknown function " + quote(call.text);
    }

    const Declarations& declarations_;
};

} // namespace

bool mayChange(const ImportContext& context, const language::Block& block, const std::string& array, Change change) {
    bool callsFunction = false;
    const auto look = [&](const Expr& node) {
        callsFunction = callsFunction ||
                        (node.kind == ExprKind::Call &&
                         std::ranges::count(context.machine.declarations.functions, node.text, &Function::name) > 0);
    };
    language::forEachExpr(block, look);
    return changesItself(block, array, change) ||
           (callsFunction && std::ranges::any_of(context.scripts, [&](const ImportedCode& script) {
                const auto& body =
                    script.place.part == CodePart::Function ? script.steps.front().translation : std::nullopt;
                return body && changesItself(std::get<language::Block>(*body), array, change);
            }));
}

void keepStatementMeaning(ImportContext& context) {
    for (ImportedCode& script : context.scripts) {
        forEachStep(script.steps, [&](CodeFragment& step) {
            auto* block = step.translation ? std::get_if<language::Block>(&*step.translation) : nullptr;
            if (const auto why = block != nullptr ? keepStatements(context, *block) : std::nullopt)
                step.reject(*why);
        });
    }
}

void keepExpressionMeaning(ImportContext& context) {
    for (ImportedCode& script : context.scripts) {
        forEachStep(script.steps, [&](CodeFragment& step) {
            MeaningKeeper keeper(context.machine.declarations);
            if (step.translation)
                std::visit([&](auto& tree) { forEachNode(tree, [&](Expr& node) { keeper.visit(node); }); },
                           *step.translation);
            if (keeper.whyForeign)
                step.reject(*keeper.whyForeign);
        });
    }
}

} // namespace stateyard::exchange::scxml
