// Checks the types of all code. A function is checked before whatever calls it.
#include "core/compile/context.h"
#include "core/compile/field_flow.h"
#include "core/language/type_checker.h"

namespace stateyard::compile {
namespace {

using language::CodeMessage;
using language::Expr;

class TypePass {
public:
    explicit TypePass(Context& context)
        : context_(context), symbols_(context.tables), fields_(context), errors_(context.code.size()) {}

    std::vector<std::optional<CodeMessage>> run() {
        if (context_.ownFunctions)
            checkFunctions();
        for (std::size_t piece = 0; piece < errors_.size(); ++piece) {
            if (context_.code[piece].place.part != CodePart::Function)
                check(piece, nullptr);
        }
        return std::move(errors_);
    }

private:
    struct Caller {
        std::optional<std::size_t> piece; // none if its body is blank, or could not be read
        std::map<std::uint32_t, Span> waitsFor;
        std::vector<std::uint32_t> calledBy;
    };

    std::vector<Caller> findCalls() const {
        const std::vector<language::OwnFunction>& functions = context_.ownFunctions->all;
        std::vector<Caller> callers(functions.size());
        for (std::size_t piece = 0; piece < errors_.size(); ++piece) {
            const ParsedCode& code = context_.code[piece];
            if (code.place.part != CodePart::Function)
                continue;
            const auto own = static_cast<std::uint32_t>(
                std::ranges::lower_bound(functions, std::get<DeclarationRef>(code.place.element).position, {},
                                         &language::OwnFunction::position) -
                functions.begin());
            callers[own].piece = piece;
            forEachExpr(code, [&](const Expr& call) {
                const bool isCall = call.kind == language::ExprKind::Call && call.symbol == 0;
                const auto called = isCall ? symbols_.ownFunction(call.text) : std::nullopt;
                if (called && callers[own].waitsFor.emplace(*called, call.span).second)
                    callers[*called].calledBy.push_back(own);
            });
        }
        return callers;
    }

    void checkFunctions() {
        std::vector<Caller> callers = findCalls();
        std::vector<std::uint32_t> ready;
        for (std::uint32_t function = 0; function < callers.size(); ++function) {
            if (callers[function].waitsFor.empty())
                ready.push_back(function);
        }
        for (std::size_t next = 0; next < ready.size(); ++next) {
            const std::uint32_t function = ready[next];
            if (const auto piece = callers[function].piece)
                check(*piece, &context_.ownFunctions->all[function]);
            for (const std::uint32_t caller : callers[function].calledBy) {
                callers[caller].waitsFor.erase(function);
                if (callers[caller].waitsFor.empty())
                    ready.push_back(caller);
            }
        }
        if (ready.size() < callers.size())
            reportRecursion(callers);
    }

    // Each function that still waits leads to a circle of calls. They all get its error, since none could be checked.
    void reportRecursion(const std::vector<Caller>& callers) {
        const auto nameOf = [this](std::uint32_t function) {
            return quote(context_.ownFunctions->all[function].signature.name);
        };
        const auto calledBy = [&](std::uint32_t function) { return callers[function].waitsFor.begin()->first; };
        std::vector<std::uint32_t> reachedFrom(callers.size(), vm::none);
        std::vector<bool> isInCircle(callers.size());
        for (std::uint32_t first = 0; first < callers.size(); ++first) {
            if (callers[first].waitsFor.empty())
                continue;
            std::uint32_t function = first;
            for (; reachedFrom[function] == vm::none; function = calledBy(function))
                reachedFrom[function] = first;
            for (; reachedFrom[function] == first && !isInCircle[function]; function = calledBy(function))
                isInCircle[function] = true;
            const std::uint32_t called = calledBy(first);
            std::string message = "this calls " + nameOf(called) + ", which has recursion in it; fix that first";
            if (isInCircle[first])
                message = nameOf(first) + " calls itself" + (called == first ? "" : " through " + nameOf(called)) +
                          ", but recursion is not allowed, since a step must always end; use a 'for' loop instead";
            errors_[*callers[first].piece] = {callers[first].waitsFor.begin()->second, message};
        }
    }

    ir::Bounds boundsAtStart(std::uint32_t variable) {
        const auto [known, isNew] = boundsAtStart_.try_emplace(variable);
        if (!isNew)
            return known->second;
        const Declarations& declarations = context_.machine.declarations;
        const Variable& declared = declarations.variables[variable];
        std::vector<Literal> values = startItemsOf(declared, declarations);
        if (values.empty())
            values.push_back(startOf(declared, declarations));
        const auto [least, most] = std::ranges::minmax(values);
        const vm::Cell& cell = context_.tables.variables[variable];
        const double high = declared.max ? cell.max : std::max(valueOf(most).asFloat(), cell.min);
        return known->second = {declared.min ? cell.min : std::min(valueOf(least).asFloat(), high), high};
    }

    void limitConstant(std::uint32_t variable, bool alsoMin) {
        const ir::Bounds bounds = boundsAtStart(variable);
        vm::Cell& cell = context_.tables.variables[variable];
        cell.max = bounds.high;
        cell.min = alsoMin ? bounds.low : cell.min;
    }

    static bool checkTree(language::TypeChecker& checker, ParsedCode& code, const language::OwnFunction* function) {
        if (auto* block = std::get_if<language::Block>(&code.tree))
            return function != nullptr ? checker.checkBody(*block, function->signature) : checker.checkBlock(*block);
        const CodePart part = code.place.part;
        const bool isNumber = part == CodePart::Delay || part == CodePart::Weight;
        return checker.checkAs(std::get<Expr>(code.tree), {isNumber ? TypeKind::Float : TypeKind::Bool},
                               "the " + std::string(nameOf(part)));
    }

    void check(std::size_t piece, language::OwnFunction* function) {
        ParsedCode& code = context_.code[piece];
        const auto findState = [&](std::string_view reference) -> Expected<std::uint32_t, std::string> {
            if (const auto state = context_.names.find(reference, scopeOf(context_.machine, code.place.element)))
                return context_.idOf(*state);
            return context_.names.whyNotFound(reference);
        };
        const auto findField = [&](std::string_view name) { return fields_.find(code.place, name); };
        language::TypeChecker checker(
            symbols_,
            {code.place.part, findState, findField, [this](std::uint32_t variable) { return boundsAtStart(variable); },
             [this](std::uint32_t variable, bool alsoMin) { limitConstant(variable, alsoMin); }});
        if (!checkTree(checker, code, function)) {
            errors_[piece] = checker.error();
        } else if (function != nullptr) {
            function->body = std::get<language::Block>(code.tree);
            function->summary = checker.summary();
        } else if (const double before = std::exchange(calledParts_, calledParts_ + checker.summary().calledParts);
                   before <= language::mostCalledPartsInMachine && calledParts_ > language::mostCalledPartsInMachine) {
            errors_[piece] = {
                {},
                "the functions that this machine calls come to more than " +
                    withCommas(language::mostCalledPartsInMachine) +
                    " operations, as each call is a copy of its function; call the large ones from fewer places"};
        }
        for (const CodeMessage& warning : checker.warnings())
            context_.warn(narrowed(code.place, warning.span), warning.text);
    }

    Context& context_;
    const language::Symbols symbols_;
    FieldFlow fields_;
    std::vector<std::optional<CodeMessage>> errors_;
    std::map<std::uint32_t, ir::Bounds> boundsAtStart_; // by constant
    double calledParts_ = 0;
};

} // namespace

std::vector<std::optional<CodeMessage>> checkTypes(Context& context) {
    return TypePass(context).run();
}

} // namespace stateyard::compile
