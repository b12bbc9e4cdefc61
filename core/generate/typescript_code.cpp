#include "core/generate/typescript_code.h"

#include "core/generate/script_passes.h"
#include "core/ir/services.h"

namespace stateyard::generate {

using ir::Op;

std::string_view TypeScriptCode::nameOfKind(ir::Kind kind) const {
    return std::array{
        "void", "boolean", "number", "number", "number", "string", "number", "Message", "string"}[indexOf(kind)];
}

std::string TypeScriptCode::row(std::string_view type, const Strings& cells) const {
    static const std::map<std::string_view, std::vector<std::string_view>> columns{
        {"StateRow", {"parent", "last", "shape", "lane", "lanes", "path", "identity"}},
        {"StartRow", {"state", "start"}},
        {"TimerRow", {"transition", "state", "repeats", "identity", "trigger"}},
        {"CellRow",
         {"name", "identity", "kind", "least", "most", "choices", "owner", "key", "isConstant", "collection",
          "capacity", "keys"}}};
    Strings members;
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const std::string_view column = columns.at(type)[at];
        members.push_back(
            fmt::format("{}: {}", column, cells[column == "identity" && cells[at] == "\"\"" ? at - 1 : at]));
    }
    return "{ " + joined(members) + " }";
}

void TypeScriptCode::addTable(Lines& lines, std::string_view type, const std::string& name, const Strings& rows) const {
    const std::string head = fmt::format("const {}: {}[] = [", name, type.empty() ? "string" : type);
    if (rows.empty())
        return lines.add("{}];", head);
    lines.add("{}", head);
    for (const std::string& one : rows)
        lines.add("    {},", one);
    lines.add("];");
}

void TypeScriptCode::addConstant(Lines& lines, ir::Type type, std::string_view name, const std::string& value) const {
    lines.add("const {}: {} = {};", name, heldType(type), value);
}

std::string TypeScriptCode::supportValue(std::string_view enumeration, std::string_view value) const {
    return fmt::format("{}.{}", enumeration, value);
}

std::string TypeScriptCode::literal(ir::Type type, double number) const {
    const bool isNumber = type == ir::intType || type == ir::longType || type == ir::floatType;
    return isNumber ? fmt::format("{}", number) : Printer::literal(type, number);
}

void TypeScriptCode::addFunction(Lines& lines, const ir::Function& function, const Lines& body) const {
    Strings parameters;
    for (std::uint32_t local = 0; local < function.parameters; ++local) {
        const ir::Type type = function.locals[local].type;
        parameters.push_back(fmt::format("{}{}: {}", readsLocal(function, local) ? "" : "_", locals_[local],
                                         type == ir::longType ? "Time" : heldType(type)));
    }
    if (function.isDesigners())
        lines.note(codeAt(context_.machine, context_.sources.placeOf(function.site)));
    lines.member(fmt::format("{}({}): {}", nameOf(function.name), joined(parameters), heldType(function.result)), body);
    timeLocals_.clear();
    compared_.clear();
}

void TypeScriptCode::addStatement(Lines& lines, const Node& node) const {
    if (node.op == Op::Declare) {
        const bool changes = anyNode(function_->body, [&](const Node& one) {
            return one.op == Op::Store && one.storage == ir::Storage::Local && one.symbol == node.symbol;
        });
        lines.add("{} {}: {} = {};", changes ? "let" : "const", place(node),
                  isTime(node[0]) ? "Time" : heldType(node[0].type), expression(node[0]));
        if (isTime(node[0]))
            timeLocals_.insert(node.symbol);
    } else if (node.op == Op::Switch && node[0].type == ir::intType) {
        Lines whole;
        Printer::addStatement(whole, node);
        whole.replaceFirst(fmt::format("switch ({}) {{", widened(node[0])));
        lines.add(whole);
    } else if (node.op == Op::Block || node.op == Op::Store || node.op >= Op::Report) {
        Printer::addStatement(lines, node);
    } else {
        lines.add("void ({});", expression(node));
    }
}

// One that can be a bigint. The other Longs are the unchecked results of ints.
bool TypeScriptCode::isTime(const Node& node) const {
    if (node.type != ir::longType)
        return false;
    if (node.reads(ir::Storage::Local))
        return node.symbol < function_->parameters || timeLocals_.contains(node.symbol);
    return node.op == Op::Service || (node.op == Op::Subtract && isTime(node[0]));
}

// With `| 0`, since an int is never a negative zero or a fraction.
bool TypeScriptCode::isCutToInt(const Node& node) const {
    if (node.op == Op::Convert)
        return (node.type != ir::floatType && node.type != ir::longType) &&
               (node[0].type == ir::floatType || node[0].type == ir::longType);
    return node.type == ir::intType &&
           (node.op == Op::Multiply || node.op == Op::Divide || node.op == Op::Remainder || node.op == Op::Negate);
}

// TypeScript refuses a comparison whose result it believes that it knows, and it overlooks that calls change things.
bool TypeScriptCode::hasWideType(const Node& node) const {
    if (node.op == Op::Convert && !isCutToInt(node))
        return hasWideType(node[0]);
    if (node.type == ir::boolType || node.op == Op::Select || node.op == Op::Negate)
        return node.op == Op::Call || node.op == Op::HostCall;
    if (node.op == Op::Constant)
        return node.type.kind == ir::Kind::Enum;
    return compared_.insert(expression(node)).second;
}

std::string TypeScriptCode::widened(const Node& node) const {
    return fmt::format("({} as {})", operand(node), isTime(node) ? "Time" : heldType(node.type));
}

std::string TypeScriptCode::equality(const Node& node) const {
    const bool isLeftWide = hasWideType(node[0]);
    const bool isRightWide = hasWideType(node[1]);
    return fmt::format("{} {} {}", isLeftWide || isRightWide ? operand(node[0]) : widened(node[0]),
                       node.op == Op::Equal ? "===" : "!==", operand(node[1]));
}

std::string TypeScriptCode::expression(const Node& node) const {
    if (isCutToInt(node))
        return node.op == Op::Convert ? operand(node[0]) + " | 0" : '(' + Printer::expression(node) + ") | 0";
    switch (node.op) {
    case Op::Convert:
        if (isTime(node[0]) || node[0].type == ir::boolType)
            return "Number(" + expression(node[0]) + ')';
        return node[0].type == ir::longType ? operand(node[0]) + " + 0" : expression(node[0]);
    case Op::Subtract:
        return isTime(node) ? fmt::format("minus({}, {})", expression(node[0]), expression(node[1]))
                            : Printer::expression(node);
    case Op::Remainder: return operand(node[0]) + " % " + operand(node[1]);
    case Op::Abs: return "Math.abs(" + expression(node[0]) + ')';
    case Op::Floor: return "Math.floor(" + expression(node[0]) + ')';
    case Op::Sqrt: return "Math.sqrt(" + expression(node[0]) + ')';
    case Op::Equal:
    case Op::NotEqual: return equality(node);
    default: return isService(node, ir::Service::CurrentEvent) ? "this.current.eventId" : Printer::expression(node);
    }
}

std::string TypeScriptCode::operand(const Node& node) const {
    if (node.op != Op::Convert)
        return Printer::operand(node);
    if (isCutToInt(node) || (node[0].type == ir::longType && !isTime(node[0])))
        return '(' + expression(node) + ')';
    return isTime(node[0]) || node[0].type == ir::boolType ? expression(node) : operand(node[0]);
}

std::string TypeScriptCode::report(std::string_view method, std::string_view kind,
                                   const std::string& placeAndSubject) const {
    return fmt::format("this.{}(\"{}\", {})", method, kind, placeAndSubject);
}

} // namespace stateyard::generate
