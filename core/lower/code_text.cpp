// Lowers joined text and the log. Both are put together a piece at a time.
#include "core/language/text_length.h"
#include "core/lower/code_lowering.h"

namespace stateyard::lower {

using language::ExprKind;
using namespace ir;

void CodeLowering::log(const Expr& call) {
    const TextSink toLog = [](Node piece) {
        const Service which = piece.type == floatType ? Service::LogNumber : Service::LogText;
        return service(which, std::move(piece));
    };
    bool hasInnerLog = false;
    const auto noteLog = [&](const Expr& part) {
        hasInnerLog =
            hasInnerLog || (part.kind == ExprKind::OwnCall && tables_.ownFunctions->all[part.symbol].summary.logs);
    };
    forEachExpr(call, noteLog);
    Node line = block(service(Service::BeginLog));
    // A function that logs must have run before this line is begun.
    const std::function<void(const Expr&)> addKept = [&](const Expr& piece) {
        if (piece.kind == ExprKind::Join)
            std::ranges::for_each(piece.operands, addKept);
        else
            append(line, toLog(printable(keep(storable(piece)))));
    };
    for (const Expr& argument : call.operands) {
        if (&argument != call.operands.data())
            append(line, toLog(context_.text(" ")));
        hasInnerLog ? addKept(argument) : append(line, spelled(argument, toLog));
    }
    builder_.add(block(std::move(line), service(Service::EndLog)));
}

Node CodeLowering::spelled(const Expr& piece, const TextSink& sink) {
    const std::vector<Expr>& parts = piece.operands;
    if (piece.kind == ExprKind::Join) {
        Node all = spelled(parts[0], sink);
        return block(std::move(all), spelled(parts[1], sink));
    }
    if (piece.kind == ExprKind::Conditional) {
        Node condition = value(parts[0]);
        Node then = spelled(parts[1], sink);
        return when(std::move(condition), std::move(then), spelled(parts[2], sink));
    }
    return piece.is(language::Method::Join) ? spelledItems(piece, sink) : sink(printable(value(piece)));
}

Node CodeLowering::spelledItems(const Expr& call, const TextSink& sink) {
    const std::uint32_t variable = call.operands[0].symbol;
    const vm::Cell& cell = tables_.variables[variable];
    return builder_.apart([&] {
        const Node isFirst = builder_.declare("isFirst", boolean(true));
        forEachPosition(variable, [&](const Node& position) {
            Node entry = block(when(!isFirst, sink(context_.text(call.operands[1].text))), set(isFirst, 0));
            if (cell.collection != Collection::List)
                append(entry, sink(printable(convert(typeOf({TypeKind::Enum, cell.keyEnum}), position))));
            if (cell.collection == Collection::Set)
                return builder_.add(when(itemOf(variable, position), std::move(entry)));
            if (cell.collection == Collection::Table)
                append(entry, sink(context_.text(": ")));
            builder_.add(block(std::move(entry), sink(printable(itemOf(variable, position)))));
        });
    });
}

Node CodeLowering::printable(Node shown) {
    if (shown.type == boolType)
        return select(std::move(shown), context_.text("true"), context_.text("false"));
    if (shown.type.kind == Kind::Enum)
        return make(Op::NameOf, textType, std::move(shown));
    return shown.type == intType ? convert(floatType, std::move(shown)) : shown;
}

Node CodeLowering::joined(const Expr& whole) {
    const bool wasAhead = std::exchange(isWriteAhead_, false);
    const bool fits = language::longestText(whole, tables_) <= tables_.layout.stringBytes;
    const std::uint32_t fault = fits ? none : at(whole.span).fault(FaultKind::StringTooLong);
    Node all = builder_.apart([&] {
        Node buffer = builder_.declareText("text", context_.text(""));
        builder_.add(spelled(whole, [&](Node piece) {
            Node longer = make(Op::Join, textType, buffer, std::move(piece));
            longer.fault = fault;
            return set(buffer, std::move(longer));
        }));
        return buffer;
    });
    isWriteAhead_ = wasAhead;
    return all;
}

// The capacity has grown to fit the machine's own text, but an expression that is compiled later can have longer.
Node CodeLowering::storable(const Expr& expression) {
    const bool mayBeTooLong = expression.type.kind == TypeKind::String &&
                              language::longestText(expression, tables_) > tables_.layout.stringBytes;
    return mayBeTooLong ? joined(expression) : value(expression);
}

} // namespace stateyard::lower
