// Prints functions.
#include "core/generate/printer.h"

#include "core/ir/builder.h"

#include <map>
#include <ranges>

namespace stateyard::generate {
namespace {

using ir::Op;
using ir::Storage;

using Spellings = std::map<Op, std::string_view>;

const Spellings signs{{Op::Add, "+"},          {Op::Subtract, "-"},  {Op::Multiply, "*"},
                      {Op::Divide, "/"},       {Op::Remainder, "%"}, {Op::Less, "<"},
                      {Op::LessOrEqual, "<="}, {Op::Greater, ">"},   {Op::GreaterOrEqual, ">="},
                      {Op::Equal, "=="},       {Op::NotEqual, "!="}, {Op::And, "&&"},
                      {Op::Or, "||"}};

// Each support file has these.
const Spellings helpers{{Op::Abs, "magnitudeOf"}, {Op::Min, "smaller"},       {Op::Max, "larger"},
                        {Op::Floor, "floorOf"},   {Op::Round, "roundHalfUp"}, {Op::Sqrt, "rootOf"}};

bool leavesItsCase(const ir::Node& statement) {
    return statement.op == Op::Return ||
           (statement.op == Op::Block && !statement.isEmpty() && leavesItsCase(statement.operands.back()));
}

} // namespace

std::string Printer::typeName(ir::Type type) const {
    return type.kind == ir::Kind::Enum ? enumName(type.enumeration) : std::string(nameOfKind(type.kind));
}

std::string Printer::supportValue(std::string_view enumeration, std::string_view value) const {
    return fmt::format("{0}{1}{2}{1}{3}", marks_.support, marks_.scope, enumeration, value);
}

std::string Printer::storedTypeName(ValueType type) const {
    return typeName(ir::typeOf(type) == ir::textType ? ir::Type{ir::Kind::TextBuffer} : ir::typeOf(type));
}

std::string Printer::literal(ir::Type type, double number) const {
    switch (type.kind) {
    case ir::Kind::Bool: return number != 0 ? "true" : "false";
    case ir::Kind::Int:
    case ir::Kind::Long:
        return number == -0x1p31 ? "(-2147483647 - 1)" : fmt::format("{}", static_cast<std::int64_t>(number));
    case ir::Kind::Enum:
        return fmt::format("{}{}{}", enumName(type.enumeration), marks_.scope,
                           number < 0 ? "Nothing" : names_.values[type.enumeration][static_cast<std::size_t>(number)]);
    case ir::Kind::Float: {
        const std::string digits = fmt::format("{}", number);
        return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
    }
    default: return textLiteral("");
    }
}

// With an underscore, which no name in a support file has.
std::string Printer::nameOf(ir::Name name) const {
    if (name.of == ir::Name::Nothing)
        return std::string(name.verb);
    if (name.of == ir::Name::Formula)
        return fmt::format("{}_{}", name.verb, name.part);
    const std::array lists{&names_.values[ir::States], &names_.values[ir::Transitions], &names_.variables,
                           &names_.fields};
    const std::string& part = (*lists[name.of - 1])[name.part];
    return fmt::format("{}{}{}", name.verb, part.starts_with('_') ? "" : "_", part);
}

Lines Printer::functions() {
    Lines lines;
    // Callers come first, as a reader would want them.
    for (const ir::Function& function : module_.functions | std::views::reverse) {
        if (!function.isUsed)
            continue;
        lines.blank();
        const Lines body = bodyOf(function);
        addFunction(lines, function, body);
    }
    return lines;
}

Lines Printer::bodyOf(const ir::Function& function) {
    function_ = &function;
    locals_.clear();
    std::map<std::string_view, int> uses;
    Scope designersNames;
    for (const ir::Slot& local : function.locals) {
        // No keyword, and no name in a support file, begins with "my".
        const int before = local.isNamedByDesigner ? 0 : uses[local.name]++;
        locals_.push_back(localName(
            local.isNamedByDesigner ? designersNames.claim("my" + pascalCase(local.name))
                                    : fmt::format("{}{}", local.name, before == 0 ? "" : std::to_string(before + 1))));
    }
    return statements(function.body);
}

void Printer::addFunction(Lines& lines, const ir::Function& function, const Lines& body) const {
    Strings parameters;
    for (std::uint32_t local = 0; local < function.parameters; ++local)
        parameters.push_back(typeName(function.locals[local].type) + ' ' + locals_[local]);
    if (function.isDesigners())
        lines.note(codeAt(context_.machine, context_.sources.placeOf(function.site)));
    lines.member(fmt::format("{}{} {}({})", modifiersOf(function), typeName(function.result), nameOf(function.name),
                             joined(parameters)),
                 body);
}

Lines Printer::statements(const Node& node) const {
    Lines lines;
    addStatement(lines, node);
    return lines;
}

void Printer::addStatement(Lines& lines, const Node& node) const {
    switch (node.op) {
    case Op::Block:
        for (const Node& one : node.operands)
            addStatement(lines, one);
        break;
    case Op::If: addBranch(lines, node); break;
    case Op::Switch: addSwitch(lines, node); break;
    case Op::While: lines.block(fmt::format("while ({})", expression(node[0])), statements(node[1])); break;
    case Op::Break: lines.add("break;"); break;
    case Op::Continue: lines.add("continue;"); break;
    case Op::Return: node.operands.empty() ? lines.add("return;") : lines.add("return {};", expression(node[0])); break;
    case Op::Store: lines.add("{} = {};", place(node), expression(node[0])); break;
    case Op::Declare: lines.add("{} {} = {};", typeName(node[0].type), place(node), expression(node[0])); break;
    case Op::Report: lines.add("{};", reportOf(module_.faults[node.fault])); break;
    default: node.op >= Op::Call ? lines.add("{};", expression(node)) : lines.add("ignore({});", expression(node));
    }
}

void Printer::addBranch(Lines& lines, const Node& node) const {
    const std::string head = fmt::format("if ({})", expression(node[0]));
    const Lines then = statements(node[1]);
    if (then.empty()) {
        lines.block(fmt::format("if (!{})", operand(node[0])), statements(node[2]));
    } else if (!node[2].isEmpty()) {
        lines.block(head, then, "} else {");
        lines.addIndented(statements(node[2]));
        lines.add("}}");
    } else if (then.size() == 1 && !anyNode(node[1], [](const Node& one) { return one.op == Op::Declare; })) {
        lines.add("{}", head);
        lines.addIndented(then);
    } else {
        lines.block(head, then);
    }
}

void Printer::addSwitch(Lines& lines, const Node& node) const {
    lines.add("switch ({}) {{", expression(node[0]));
    for (const Node& one : std::span(node.operands).subspan(1)) {
        for (std::uint32_t value = one.symbol; value <= one.number; ++value)
            lines.add("case {}:", literal(node[0].type, value));
        Lines body = statements(one[0]);
        if (!leavesItsCase(one[0]))
            body.add("break;");
        if (anyNode(one, [](const Node& part) { return part.op == Op::Declare; })) {
            lines.add("{{");
            lines.addIndented(body);
            lines.add("}}");
        } else {
            lines.addIndented(body);
        }
    }
    lines.add("default: break;");
    lines.add("}}");
}

std::string Printer::report(std::string_view method, std::string_view kind, const std::string& placeAndSubject) const {
    return fmt::format("{}(FaultKind{}{}, {})", method, marks_.scope, kind, placeAndSubject);
}

std::string Printer::reportOf(const ir::FaultSite& fault) const {
    static constexpr std::array ofMachine{"Overflow",
                                          "DivisionByZero",
                                          "NoRealPower",
                                          "EmptyRandomRange",
                                          "OutOfRange",
                                          "StringTooLong",
                                          "PeriodNotPositive",
                                          "MissingField",
                                          "RaisedQueueFull",
                                          "SentQueueFull",
                                          "TooManyDelayedEvents",
                                          "EndlessLoop",
                                          "BadIndex",
                                          "ListFull",
                                          "ListEmpty",
                                          "NegativeWeight"};
    const char* const ofGame = fault.kind == FaultKind::WrongValue ? "WrongValue" : "ConstantWritten";
    const std::string where = fault.site.part == CodePart::None
                                  ? ""
                                  : describe(context_.machine, context_.names, context_.sources.placeOf(fault.site));
    return report(function_->isOutsideCall ? "refuse" : "report",
                  fault.kind >= FaultKind::WrongValue ? ofGame : ofMachine[indexOf(fault.kind) - 1],
                  textLiteral(where) + ", " + textLiteral(fault.subject));
}

std::string Printer::place(const Node& node) const {
    const auto element = [&](const std::string& array) { return array + '[' + expression(node.operands.back()) + ']'; };
    const std::string call = fmt::format("call{}", marks_.arrow);
    switch (node.storage) {
    case Storage::Local: return locals_[node.symbol];
    case Storage::Variable: {
        const std::string whole = "variables." + variableName(node.symbol);
        return tables_.variables[node.symbol].isCollection() ? element(whole) : whole;
    }
    case Storage::Length: return "variables." + variableName(node.symbol) + ".length";
    case Storage::Status: return "status";
    case Storage::Active: return element("active");
    case Storage::History: return element("history");
    case Storage::Field: return "current." + names_.fields[node.symbol];
    case Storage::NewField: return call + "draft." + names_.fields[node.symbol];
    case Storage::GivenField:
        if (node.symbol >= ir::eventNameKey)
            return node.symbol == ir::eventKey ? "message.eventId" : "message.eventName";
        return "message." + names_.fields[node.symbol];
    case Storage::Call: break;
    }
    const ir::Slot& slot = module_.callSlots[node.symbol];
    return slot.length == 0 ? call + std::string(slot.name) : element(call + std::string(slot.name));
}

std::string Printer::operand(const Node& node) const {
    const bool hasOperator =
        signs.contains(node.op) || node.op == Op::Between || node.op == Op::Select || node.op == Op::Negate;
    const std::string text = expression(node);
    return hasOperator || text.starts_with('-') ? '(' + text + ')' : text;
}

// Arithmetic is done in the node's type, which may be wider.
std::string Printer::firstOperand(const Node& node) const {
    if (node.op < Op::Less && node[0].type != node.type)
        return cast(node.type, expression(node[0]));
    const bool isLogical = node.op == Op::And || node.op == Op::Or;
    return isLogical && (node[0].op == node.op || node[0].isComparison()) ? expression(node[0]) : operand(node[0]);
}

// Without brackets, C# could read `a < b, c > (d)` as a generic call.
std::string Printer::call(std::string_view function, const Node& node) const {
    Strings arguments;
    for (const Node& one : node.operands)
        arguments.push_back(one.type == ir::boolType || one.op == Op::Select ? operand(one) : expression(one));
    return fmt::format("{}{}({})", marks_.self, function, joined(arguments));
}

std::string Printer::expression(const Node& node) const {
    switch (node.op) {
    case Op::Constant:
        if (node.symbol == ir::none)
            return literal(node.type, node.number);
        return node.type == ir::textType ? textLiteral(module_.texts[node.symbol])
                                         : constantName(Printer::nameOf(module_.constants[node.symbol].first));
    case Op::Load: return place(node);
    case Op::Convert: return cast(node.type, expression(node[0]));
    case Op::NameOf:
        return fmt::format("{}[{}]", choicesOf(node[0].type.enumeration), cast(ir::intType, expression(node[0])));
    case Op::Not: return '!' + operand(node[0]);
    case Op::Negate: return '-' + firstOperand(node);
    case Op::Abs: return fmt::format("{}({})", helpers.at(node.op), firstOperand(node));
    case Op::Between:
        return fmt::format("{0} >= {1} && {0} <= {2}", operand(node[0]), operand(node[1]), operand(node[2]));
    case Op::Select: return fmt::format("{} ? {} : {}", operand(node[0]), operand(node[1]), operand(node[2]));
    case Op::Call: return call(nameOf(module_.functions[node.symbol].name), node);
    case Op::HostCall: return call(hostCallerName(node.symbol), node);
    case Op::Service: return call(ir::serviceSignatures[node.symbol].name, node);
    case Op::Notify:
        if (node.symbol == variableWritten)
            return call("onWrite", ir::make(Op::Call, ir::voidType, ir::constant(ir::intType, node.number)));
        return call(node.symbol == indexOf(ir::Hook::OnEnter) ? "onEnter" : "onExit",
                    ir::make(Op::Call, ir::voidType, ir::constant(ir::stateType, node.number)));
    default: break;
    }
    if (helpers.contains(node.op))
        return call(helpers.at(node.op), node);
    if (node.op == Op::Remainder && node.type == ir::floatType)
        return call("remainderOf", node);
    if (node[0].type == ir::textType)
        return call(node.op == Op::Equal ? "isSameText" : "!isSameText", node);
    const bool isPlain = (node.op == Op::And || node.op == Op::Or) && node[1].isComparison();
    const std::string second = isPlain ? expression(node[1]) : operand(node[1]);
    // Mono's compiler can take `a < (f(b, c))` for a generic type with a tuple in it.
    const bool looksGeneric = node.op == Op::Less && second.starts_with('(') && second.find(',') != std::string::npos;
    return fmt::format("{} {} {}{}", firstOperand(node), signs.at(node.op), looksGeneric ? "+" : "", second);
}

} // namespace stateyard::generate
