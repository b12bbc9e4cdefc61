// The language's expressions in the dialect. What can fail or has an effect becomes a statement ahead of its use, which
// keeps the order from left to right and lets the method give up at the first fault.
#pragma once

#include "core/generate/lines.h"
#include "core/generate/subject.h"

#include <utility>

namespace stateyard::codegen {

// An expression that has no effect and cannot fail.
struct Phrase {
    // From the tightest.
    enum Form : std::uint8_t { Constant, Name, Call, Negation, Comparison, Conjunction, Disjunction, Other };

    // In brackets, if it is looser than that.
    std::string within(Form loosest = Call) const { return form <= loosest ? text : '(' + text + ')'; }

    std::string text;
    Form form = Other;
};

// The condition on which a value lies outside a cell's limits. It is empty if there are none.
std::string outsideLimits(const Subject& subject, const vm::Cell& cell, const std::string& value);
// The same for a value from the game that is none of its type.
std::string outsideType(const Subject& subject, ValueType type, const std::string& value);
std::string clamped(const Subject& subject, const vm::Cell& cell, std::string value);
// The fault for a value outside its type.
std::string_view misfitOf(ValueType type);

class ExpressionWriter {
public:
    ExpressionWriter(Subject& subject, const ParsedCode& code) : subject_(subject), code_(code) {}

    Phrase value(const Expr& expression);
    // One that is cheap to repeat.
    Phrase named(const Expr& expression) { return named(value(expression), expression.type); }
    std::string hostCall(const Expr& call);
    void failIf(const std::string& condition, std::string_view kind, Span span, std::string_view subject = {});
    std::string newName(std::string_view stem) { return fmt::format("{}{}", stem, ++namesMade_); }

    // Compilers limit how deep blocks can nest, so a long row of cases is written flat.
    static constexpr std::size_t mostNestedCases = 3;
    struct Case {
        const Expr* condition;
        std::function<void()> write;
    };
    void chain(const std::vector<Case>& cases, const std::function<void()>& otherwise);
    // For `a ? b : c ? d : e`. It writes nothing, and is false, if that is short.
    bool chainIfLong(const Expr& conditional, const std::function<void(const Expr&)>& write);

    // The statements that `write` adds, kept apart from the others.
    template <typename Write>
    Lines apart(const Write& write) {
        Lines outer = std::exchange(lines, {});
        write();
        return std::exchange(lines, std::move(outer));
    }

    Lines lines;
    Lines texts; // declared first, since a view of one may outlive the block that fills it

private:
    Phrase named(const Phrase& phrase, ValueType type);
    Phrase keep(std::string_view type, const std::string& text);
    Phrase keepText(const std::string& text);
    std::vector<Phrase> operands(const Expr& expression);
    Phrase field(const Expr& expression);
    Phrase hostResult(const Expr& call);
    Phrase logical(const Expr& expression);
    Phrase conditional(const Expr& expression);
    Phrase comparison(const Expr& expression);
    Phrase extreme(const Expr& expression);
    Phrase arithmetic(const Expr& expression);
    Phrase division(const Expr& expression, const Phrase& left, Phrase right);
    Phrase power(const Expr& expression);
    Phrase randomInt(const Expr& expression);
    Phrase signChange(const Expr& expression);
    Phrase checkedInt(std::string_view type, const std::string& wide, Span span);
    Phrase checkedFloat(const std::string& text, Span span);

    Subject& subject_;
    const ParsedCode& code_;
    int namesMade_ = 0;
    bool isHostCallAhead_ = false;
};

} // namespace stateyard::codegen
