#include "core/generate/statements.h"

#include "core/generate/expressions.h"

namespace stateyard::codegen {
namespace {

class StatementWriter {
public:
    StatementWriter(Subject& subject, const ParsedCode& code)
        : subject_(subject), code_(code), expressions_(subject, code), lines_(expressions_.lines) {}

    std::string value() { return expressions_.value(std::get<Expr>(code_.tree)).text; }

    void write(const Block& block) {
        for (const Statement& statement : block) {
            switch (statement.kind) {
            case StatementKind::Assign: assign(statement); break;
            case StatementKind::Call: call(statement.value); break;
            case StatementKind::If: branch(statement); break;
            }
        }
    }

    Lines finish(const std::string& result) const {
        Lines body;
        body.note(codeAt(subject_.machine, code_.place));
        body.add(expressions_.texts);
        body.add(lines_);
        body.add("return {};", result);
        return body;
    }

private:
    void assign(const Statement& statement) {
        const std::uint32_t variable = statement.target.symbol;
        if (statement.value.kind != ExprKind::Variable || statement.value.symbol != variable)
            store(subject_.names.variableFields[variable], subject_.tables.variables[variable], statement.value,
                  statement.target.span);
    }

    // No string needs a check: the capacity has grown to fit the longest that code can store.
    void store(const std::string& target, const vm::Cell& cell, const Expr& value, Span span) {
        const Expr& written = value.kind == ExprKind::ToFloat ? value.operands[0] : value;
        const bool isLiteral = written.kind == ExprKind::IntLiteral || written.kind == ExprKind::FloatLiteral;
        const bool isSure = outsideLimits(subject_, cell, target).empty() ||
                            (isLiteral && cell.min <= written.number && written.number <= cell.max);
        std::string text = (isSure || cell.clamp ? expressions_.value(value) : expressions_.named(value)).text;
        if (!isSure && cell.clamp)
            text = clamped(subject_, cell, text);
        else if (!isSure)
            expressions_.failIf(outsideLimits(subject_, cell, text), "OutOfRange", span, cell.name);
        lines_.add("{} = {};", target, text);
    }

    void branch(const Statement& statement) {
        std::vector<ExpressionWriter::Case> cases;
        const Block* rest = nullptr;
        for (const Statement* link = &statement; link != nullptr; link = elseIfOf(*link)) {
            cases.push_back({&link->value, [this, link] { write(link->then); }});
            rest = &link->otherwise;
        }
        if (cases.size() > ExpressionWriter::mostNestedCases) {
            expressions_.chain(cases, [&] { write(*rest); });
            return;
        }
        const std::string condition = expressions_.value(statement.value).text;
        const Lines then = expressions_.apart([&] { write(statement.then); });
        lines_.branch(condition, then, expressions_.apart([&] { write(statement.otherwise); }));
    }

    void call(const Expr& call) {
        switch (call.kind) {
        case ExprKind::Foreign: break;
        case ExprKind::Raise:
        case ExprKind::Send: post(call); break;
        case ExprKind::Log: log(call); break;
        case ExprKind::Cancel:
            if (subject_.has("delayed"))
                lines_.add("cancelDelayed({});", cancelId(call.operands[0]));
            break;
        default:
            if (call.kind == ExprKind::HostCall && !subject_.tables.functions[call.symbol].result)
                lines_.add("{};", expressions_.hostCall(call));
            else
                lines_.add("ignore({});", expressions_.value(call).text);
        }
    }

    std::string cancelId(const Expr& id) const { return "CancelId::" + subject_.names.cancelIds.at(id.text); }

    void post(const Expr& call) {
        const std::vector<Expr>& parts = call.operands;
        std::string message = "messageFor(" + subject_.event(call.symbol) + ')';
        if (!parts[0].operands.empty()) {
            const std::string name = expressions_.newName("message");
            lines_.add("Message {} = {};", name, std::exchange(message, name));
        }
        for (const Expr& given : parts[0].operands) {
            const vm::Cell& field = subject_.tables.events[call.symbol].fields[given.symbol];
            store(message + '.' + subject_.names.eventFields[field.key], field, given.operands[0], given.span);
        }
        std::string push = (call.kind == ExprKind::Raise ? "pushRaised(" : "pushSent(") + message;
        if (parts.size() > 1)
            push = fmt::format("pushDelayed({}, {}, {}", message, expressions_.value(parts[1]).text,
                               parts.size() > 2 ? cancelId(parts[2]) : "CancelId::Nothing");
        lines_.when(fmt::format("!{}, {})", push, subject_.place(code_.place, call.span)), lineOf("return false;"));
    }

    void log(const Expr& call) {
        lines_.add("call_->log.clear();");
        for (const Expr& argument : call.operands) {
            if (&argument != call.operands.data())
                lines_.add(R"(call_->log.addText(" ");)");
            logPiece(argument);
        }
        lines_.add("endLog();");
    }

    void logPiece(const Expr& piece) {
        const std::vector<Expr>& parts = piece.operands;
        if (piece.kind == ExprKind::Join) {
            logPiece(parts[0]);
            logPiece(parts[1]);
            return;
        }
        if (expressions_.chainIfLong(piece, [this](const Expr& part) { logPiece(part); }))
            return;
        if (piece.kind == ExprKind::Conditional) {
            const std::string condition = expressions_.value(parts[0]).text;
            const Lines then = expressions_.apart([&] { logPiece(parts[1]); });
            lines_.branch(condition, then, expressions_.apart([&] { logPiece(parts[2]); }));
            return;
        }
        const std::string text = expressions_.value(piece).text;
        switch (piece.type.kind) {
        case TypeKind::Bool: lines_.add("logFlag({});", text); break;
        case TypeKind::String: lines_.add("call_->log.addText({});", text); break;
        case TypeKind::Enum: lines_.add("call_->log.addText(nameOf({}));", text); break;
        default: lines_.add("call_->log.addNumber({});", text);
        }
    }

    Subject& subject_;
    const ParsedCode& code_;
    ExpressionWriter expressions_;
    Lines& lines_;
};

} // namespace

Lines bodyOf(Subject& subject, const ParsedCode& code) {
    StatementWriter writer(subject, code);
    const auto* block = std::get_if<Block>(&code.tree);
    if (block != nullptr)
        writer.write(*block);
    return writer.finish(block != nullptr ? "true" : writer.value());
}

Lines bodyOfTimer(Subject& subject, std::uint32_t transition) {
    const ParsedCode& code = *subject.code(CodePart::Delay, transition);
    StatementWriter writer(subject, code);
    return writer.finish(fmt::format("startTimer({}, {}, mostLeft, {})", subject.timer(transition), writer.value(),
                                     subject.place(code.place)));
}

} // namespace stateyard::codegen
