#include "core/language/parser.h"

#include "core/language/lexer.h"
#include "core/support/text.h"

#include <array>
#include <numbers>
#include <utility>

namespace stateyard::language {
namespace {

struct BinaryOperator {
    std::string_view symbol;
    ExprKind kind;
    int precedence;
};

constexpr auto binaryOperators = std::to_array<BinaryOperator>({
    {"||", ExprKind::Or, 1},
    {"&&", ExprKind::And, 2},
    {"==", ExprKind::Equal, 3},
    {"===", ExprKind::Equal, 3},
    {"!=", ExprKind::NotEqual, 3},
    {"!==", ExprKind::NotEqual, 3},
    {"<", ExprKind::Less, 4},
    {"<=", ExprKind::LessOrEqual, 4},
    {">", ExprKind::Greater, 4},
    {">=", ExprKind::GreaterOrEqual, 4},
    {"+", ExprKind::Add, 5},
    {"-", ExprKind::Subtract, 5},
    {"*", ExprKind::Multiply, 6},
    {"/", ExprKind::Divide, 6},
    {"%", ExprKind::Remainder, 6},
});

const BinaryOperator* findOperator(std::string_view symbol) {
    const auto* const found = std::ranges::find(binaryOperators, symbol, &BinaryOperator::symbol);
    return found == binaryOperators.end() ? nullptr : found;
}

// After the first error every token reads as End, so that all rules return at once.
class Parser {
public:
    explicit Parser(const Lexer& tokens, bool isFunction = false) : lexer_(tokens), isFunction_(isFunction) { take(); }

    template <typename Tree>
    Expected<Tree, CodeMessage> finish(Tree tree) {
        if (token_.kind != TokenKind::End)
            unexpected("an operator");
        if (error_)
            return *error_;
        return tree;
    }

    Expr expression() {
        std::vector<Expr> open; // conditionals that still lack their last part
        Expr last = binary(1);
        while (token_.is("?")) {
            Expr& conditional = open.emplace_back(node(ExprKind::Conditional, take(), std::move(last)));
            if (open.size() > maxChainLength)
                failTooLong(conditional.span);
            adopt(conditional, nested(&Parser::expression));
            expect(":");
            last = binary(1);
        }
        for (; !open.empty(); open.pop_back()) {
            adopt(open.back(), std::move(last));
            last = std::move(open.back());
        }
        return last;
    }

    Block statements() {
        Block block;
        while (token_.kind != TokenKind::End && !token_.is("}")) {
            const std::uint32_t offset = token_.span.offset;
            if (!accept(";"))
                block.emplace_back(statement()).offset = offset;
        }
        return block;
    }

private:
    Token take() {
        Token taken = std::exchange(token_, error_ ? Token{} : lexer_.next());
        followsWholeNumber_ = taken.kind == TokenKind::Int;
        if (token_.kind == TokenKind::Invalid)
            fail(token_.span, token_.text);
        return taken;
    }

    void fail(Span span, std::string message) {
        if (!error_)
            error_ = {span, std::move(message)};
        token_ = {};
    }

    void unexpected(std::string_view wanted) {
        std::string message = "expected " + std::string(wanted);
        if (token_.kind == TokenKind::End)
            message += ", but the code ends here";
        else if (token_.is("=") && Lexer(lexer_).next().is(">"))
            message = "there are no arrow functions; write a loop like for (const item of bag)";
        else if (token_.is("="))
            message = "'=' assigns; to compare, write '=='";
        else if (token_.isWord("in"))
            message = "to test for a member, write it like bag.has('key')";
        else if (token_.is("*") && wanted == "a value")
            message += ", not '*'; for a power, write pow(base, exponent)";
        else if (token_.isWord("and") || token_.isWord("or"))
            message = "write " + quote(token_.isWord("and") ? "&&" : "||") + " for " + quote(token_.text);
        else if (token_.isWord("s") || token_.isWord("ms"))
            message = "a time has no space before its unit, as in 3s or 250ms";
        else if (token_.is(",") && followsWholeNumber_)
            message += ", not ','; a number with decimals is written like 1.5";
        else
            message += ", not " + quote(token_.text);
        fail(token_.span, message);
    }

    bool accept(std::string_view symbol) {
        const bool found = token_.is(symbol);
        if (found)
            take();
        return found;
    }

    void expect(std::string_view symbol) {
        if (!accept(symbol))
            unexpected(quote(symbol));
    }

    Token name(std::string_view wanted) {
        if (token_.kind != TokenKind::Name)
            unexpected(wanted);
        return take();
    }

    void failTooLong(Span span) {
        fail(span, "this is too long: code can have 1,000 operators or 'else if' in a row; split it");
    }

    template <typename Tree>
    Tree nested(Tree (Parser::*rule)()) {
        if (depth_ == maxExpressionDepth) {
            fail(token_.span, "nested too deeply: code can have 200 levels");
            return {};
        }
        ++depth_;
        Tree tree = (this->*rule)();
        --depth_;
        return tree;
    }

    // A long chain such as a + b + c + ... deepens the tree without nesting the parser.
    void adopt(Expr& parent, Expr operand) {
        parent.depth = std::max(parent.depth, operand.depth + 1);
        if (parent.depth + elseIfs_ > maxExpressionDepth + maxChainLength)
            failTooLong(parent.span);
        parent.operands.push_back(std::move(operand));
    }

    template <typename... Operands>
    Expr node(ExprKind kind, const Token& token, Operands... operands) {
        Expr made{.kind = kind, .span = token.span, .text = token.text, .number = token.number};
        (adopt(made, std::move(operands)), ...);
        return made;
    }

    Expr binary(int weakest) {
        Expr left = unary();
        while (token_.kind == TokenKind::Symbol) {
            const BinaryOperator* found = findOperator(token_.text);
            if (found == nullptr || found->precedence < weakest)
                break;
            const Token mark = take();
            Expr right = binary(found->precedence + 1);
            left = node(found->kind, mark, std::move(left), std::move(right));
        }
        return left;
    }

    Expr unary() {
        if (!token_.is("!") && !token_.is("-"))
            return postfix(primary());
        const Token mark = take();
        Expr operand = nested(&Parser::unary);
        if (mark.is("!"))
            return node(ExprKind::Not, mark, std::move(operand));
        if (operand.kind != ExprKind::IntLiteral)
            return node(ExprKind::Negate, mark, std::move(operand));
        // Folded here, since the lowest int has no positive twin.
        operand.number = 0 - operand.number;
        return operand;
    }

    Expr postfix(Expr object) {
        while (token_.is(".") || (token_.is("[") && !token_.startsLine)) {
            if (const Token mark = take(); mark.is("[")) {
                object = node(ExprKind::Index, mark, std::move(object), nested(&Parser::expression));
                expect("]");
                continue;
            }
            object = node(ExprKind::Member, name("a name after '.'"), std::move(object));
            if (!token_.startsLine && accept("(")) {
                object.kind = ExprKind::Method;
                adoptAllUpTo(")", object);
            }
        }
        return object;
    }

    void adoptAllUpTo(std::string_view closer, Expr& parent) {
        while (!token_.is(closer)) {
            adopt(parent, nested(&Parser::expression));
            if (!accept(","))
                break;
        }
        expect(closer);
    }

    Expr primary() {
        switch (token_.kind) {
        case TokenKind::Int: return node(ExprKind::IntLiteral, take());
        case TokenKind::Float: return node(ExprKind::FloatLiteral, take());
        case TokenKind::String: return node(ExprKind::StringLiteral, take());
        case TokenKind::Name: return named(take());
        case TokenKind::Foreign: return foreign(take());
        default: break;
        }
        if (token_.is("{"))
            return record();
        if (token_.is("["))
            return list();
        if (!accept("(")) {
            unexpected("a value");
            return {};
        }
        Expr inner = nested(&Parser::expression);
        expect(")");
        return inner;
    }

    static Expr foreign(const Token& code) {
        return {.kind = ExprKind::Foreign,
                .span = code.span,
                .text = code.text,
                .symbol = static_cast<std::uint32_t>(code.dialect)};
    }

    Expr named(const Token& word) {
        if (word.text == "true" || word.text == "false")
            return {.kind = ExprKind::BoolLiteral, .span = word.span, .number = word.text == "true" ? 1.0 : 0.0};
        if (word.text == "event" && accept("."))
            return node(ExprKind::Field, name("the name of a field"));
        if (word.text == "Math" && accept("."))
            return ofMath(name("the name of a function"));
        if (word.text == "not" && token_.kind == TokenKind::Name && !token_.startsLine)
            fail(word.span, "write '!' for 'not'");
        if (token_.startsLine || !accept("("))
            return node(ExprKind::Name, word);
        Expr call = node(ExprKind::Call, word);
        adoptAllUpTo(")", call);
        return call;
    }

    Expr ofMath(const Token& word) {
        if (word.text == "PI")
            return {.kind = ExprKind::FloatLiteral, .span = word.span, .text = "Math.PI", .number = std::numbers::pi};
        Expr call = node(ExprKind::Call, word);
        call.symbol = 1;
        expect("(");
        adoptAllUpTo(")", call);
        return call;
    }

    Expr list() {
        Expr items = node(ExprKind::List, take());
        adoptAllUpTo("]", items);
        return items;
    }

    Expr record() {
        Expr fields = node(ExprKind::Record, take());
        while (!token_.is("}")) {
            const Token key = token_.kind == TokenKind::String ? take() : name("the name of a field");
            adopt(fields, node(ExprKind::RecordField, key,
                               accept(":") ? nested(&Parser::expression) : node(ExprKind::Name, key)));
            if (!accept(","))
                break;
        }
        expect("}");
        return fields;
    }

    Statement statement() {
        if (token_.isWord("if"))
            return ifStatement();
        if (token_.isWord("for"))
            return forStatement();
        if (token_.isWord("while"))
            fail(token_.span, "a loop must have a known bound, so there is no 'while'; write for (let i = 0; i < 100; "
                              "i++), and leave it with 'break'");
        if (token_.isWord("else"))
            fail(token_.span, "this 'else' has no 'if'");
        Statement simple = simpleStatement();
        if (!accept(";") && !isAtEndOfStatement())
            unexpected("';' or a new line");
        return simple;
    }

    bool isAtEndOfStatement() const {
        return token_.startsLine || token_.kind == TokenKind::End || token_.is(";") || token_.is("}") ||
               token_.isWord("else");
    }

    bool isAtAssignment() const {
        constexpr std::array marks{"=", "+=", "-=", "*=", "/=", "%=", "++", "--"};
        return std::ranges::any_of(marks, [this](const char* mark) { return token_.is(mark); });
    }

    bool isAtDeclaration() const { return token_.isWord("let") || token_.isWord("const") || token_.isWord("var"); }

    Statement simpleStatement() {
        if (token_.kind == TokenKind::Foreign)
            return {.kind = StatementKind::Call, .value = foreign(take())};
        if (isAtDeclaration())
            return withValue(declaration());
        if (token_.is("++") || token_.is("--")) {
            const Token mark = take();
            return assignment(postfix(node(ExprKind::Name, name("a variable"))), mark);
        }
        const Token word = name("a variable or a call");
        if (auto leaving = jump(word))
            return std::move(*leaving);
        Expr first = postfix(named(word));
        if (first.kind == ExprKind::Call || first.kind == ExprKind::Method)
            return {.kind = StatementKind::Call, .value = std::move(first)};
        if (token_.is("==") || token_.is("==="))
            fail(token_.span, quote(token_.text) + " compares; to assign, write '='");
        if (first.kind == ExprKind::Name && token_.kind == TokenKind::Name && !token_.startsLine &&
            Lexer(lexer_).next().is("="))
            fail(first.span, "a local gets its type from its value; write 'let' for " + quote(first.text));
        if (!isAtAssignment() && first.kind != ExprKind::Field) {
            unexpected("'=' or '(' after " + quote(first.kind == ExprKind::Index ? "]" : first.text));
            return {};
        }
        return assignment(first, take());
    }

    // A variable or a host function can have one of these words as its name.
    std::optional<Statement> jump(const Token& word) {
        const bool isReturn = word.text == "return";
        if ((!isReturn && word.text != "break" && word.text != "continue") || (isAtAssignment() && !token_.startsLine))
            return std::nullopt;
        Statement leaving{.kind = word.text == "break" ? StatementKind::Break : StatementKind::Continue,
                          .target = {.span = word.span}};
        if (!isReturn)
            return isAtEndOfStatement() ? std::optional(leaving) : std::nullopt;
        if (!isFunction_ && token_.is("("))
            return std::nullopt;
        leaving.kind = StatementKind::Return;
        leaving.hasValue = !isAtEndOfStatement();
        if (leaving.hasValue)
            leaving.value = expression();
        return leaving;
    }

    Statement declaration() {
        if (token_.isWord("var"))
            fail(token_.span, "write 'let' for 'var'");
        const bool isConstant = take().isWord("const");
        return {
            .kind = StatementKind::Declare, .target = node(ExprKind::Name, name("a name")), .isConstant = isConstant};
    }

    Statement withValue(Statement declared) {
        if (!accept("="))
            fail(declared.target.span, quote(declared.target.text) +
                                           " needs a value, which also gives it its type; write it like let " +
                                           declared.target.text + " = 0");
        declared.value = expression();
        if (token_.is(",") && !followsWholeNumber_)
            fail(token_.span, "declare each name with a 'let' or a 'const' of its own");
        return declared;
    }

    Statement assignment(const Expr& target, const Token& mark) {
        if (target.kind != ExprKind::Name && target.kind != ExprKind::Index && target.kind != ExprKind::Member)
            fail(target.span, "only a variable can be assigned to");
        const bool stepsByOne = mark.is("++") || mark.is("--");
        Expr value = stepsByOne ? Expr{.kind = ExprKind::IntLiteral, .span = mark.span, .number = 1} : expression();
        const BinaryOperator* const combined = findOperator(mark.text.substr(0, 1));
        if (combined != nullptr)
            value = node(combined->kind, mark, target, std::move(value));
        return {.kind = StatementKind::Assign,
                .target = target,
                .value = std::move(value),
                .isCompound = combined != nullptr};
    }

    Statement forStatement() {
        const Span keyword = take().span;
        expect("(");
        if (!isAtDeclaration())
            fail(keyword, "write a loop like for (const item of bag), or like for (let i = 0; i < 3; i++)");
        Statement loop = declaration();
        if (token_.isWord("in"))
            fail(token_.span, "write 'of' for 'in'");
        if (token_.isWord("of")) {
            take();
            loop.kind = StatementKind::ForOf;
            loop.value = expression();
        } else {
            Block counter{withValue(std::move(loop))};
            expect(";");
            loop = {.kind = StatementKind::For, .target = {.span = keyword}, .value = expression()};
            expect(";");
            counter.push_back(simpleStatement());
            loop.otherwise = std::move(counter);
        }
        expect(")");
        loop.then = nested(&Parser::branch);
        return loop;
    }

    Statement ifStatement() {
        const std::uint32_t elseIfsBefore = elseIfs_;
        Statement first;
        for (Statement* link = &first;; link = &link->otherwise.emplace_back()) {
            take();
            expect("(");
            *link = {.kind = StatementKind::If, .value = expression()};
            expect(")");
            link->then = nested(&Parser::branch);
            if (!token_.isWord("else"))
                break;
            take();
            if (token_.isWord("if") && ++elseIfs_ > maxChainLength)
                failTooLong(token_.span);
            if (!token_.isWord("if")) {
                link->otherwise = nested(&Parser::branch);
                break;
            }
        }
        elseIfs_ = elseIfsBefore;
        return first;
    }

    Block branch() {
        Block block;
        if (accept("{")) {
            block = statements();
            expect("}");
        } else {
            block.push_back(statement());
        }
        return block;
    }

    Lexer lexer_;
    bool isFunction_;
    Token token_;
    bool followsWholeNumber_ = false;
    std::uint32_t depth_ = 0;
    std::uint32_t elseIfs_ = 0; // on the way to here
    std::optional<CodeMessage> error_;
};

} // namespace

Expected<Expr, CodeMessage> parseExpression(std::string_view code) {
    return parseExpression(Lexer(code));
}

Expected<Block, CodeMessage> parseBlock(std::string_view code, CodePart part) {
    return parseBlock(Lexer(code), part);
}

Expected<Expr, CodeMessage> parseExpression(const Lexer& tokens) {
    Parser parser(tokens);
    return parser.finish(parser.expression());
}

Expected<Block, CodeMessage> parseBlock(const Lexer& tokens, CodePart part) {
    Parser parser(tokens, part == CodePart::Function);
    return parser.finish(parser.statements());
}

} // namespace stateyard::language
