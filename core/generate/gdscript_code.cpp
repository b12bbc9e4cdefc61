#include "core/generate/gdscript_code.h"

#include "core/generate/script_passes.h"
#include "core/ir/services.h"
#include "core/support/text.h"

namespace stateyard::generate {
namespace {

using ir::Op;

// Those of Object, of RefCounted and of the support file that a typed method could be called.
constexpr std::string_view godotsMethods =
    "get_class get_incoming_connections get_indexed get_instance_id get_meta get_meta_list get_method_argument_count "
    "get_method_list get_property_list get_reference_count get_script get_signal_connection_list get_signal_list "
    "get_stack get_translation_domain get_variable set_block_signals set_deferred set_indexed set_message_translation "
    "set_meta "
    "set_script set_translation_domain set_variable";

// Godot reads a number exactly only if both its digits and its power of ten fit a float.
bool isReadExactly(const std::string& spelt) {
    const std::size_t mark = std::min(spelt.find('e'), spelt.size());
    const std::size_t point = std::min(spelt.find('.'), mark - 1);
    const int power =
        (mark == spelt.size() ? 0 : std::stoi(spelt.substr(mark + 1))) - static_cast<int>(mark - point - 1);
    return mark <= 16 && std::abs(power) <= 22;
}

} // namespace

GDScriptCode::GDScriptCode(const Input& input, Strings& losses) : ScriptPrinter(input, ""), losses_(losses) {
    Scope methods(wordsOf(godotsMethods));
    for (const Strings* list :
         {&names_.senders, &names_.getters, &names_.setters, &names_.lengthGetters, &names_.clearers}) {
        for (const std::string& method : *list) {
            if (method.empty())
                continue;
            const std::string wanted = snakeCase(method);
            publicNames_[method] = methods.claim(wanted);
            if (publicNames_[method] != wanted)
                losses.push_back(fmt::format("the method '{}' is called {} in code, since its plain name is taken",
                                             wanted, publicNames_[method]));
        }
    }
}

std::string_view GDScriptCode::nameOfKind(ir::Kind kind) const {
    return std::array{"void", "bool", "int", "int", "float", "String", "int", "Message_", "String"}[indexOf(kind)];
}

std::string GDScriptCode::textLiteral(std::string_view text) const {
    const std::string loss = "Godot's strings cannot hold the character U+0000, so it has become U+FFFD";
    if (text.find('\0') != std::string_view::npos && std::ranges::count(losses_, loss) == 0)
        losses_.push_back(loss);
    return ScriptPrinter::textLiteral(replaceAll(std::string(text), std::string(1, '\0'), "\uFFFD"));
}

std::string GDScriptCode::row(std::string_view type, const Strings& cells) const {
    return fmt::format("{}_.new([{}])", type, joined(cells));
}

void GDScriptCode::addTable(Lines& lines, std::string_view type, const std::string& name, const Strings& rows) const {
    const std::string head = type.empty() ? fmt::format("const {}: Array[String] = [", constantName(name))
                                          : fmt::format("static var {}: Array[{}_] = [", member(name), type);
    if (rows.empty())
        return lines.add("{}]", head);
    lines.add("{}", head);
    for (const std::string& one : rows)
        lines.add("    {},", one);
    lines.add("]");
}

void GDScriptCode::addConstant(Lines& lines, ir::Type type, std::string_view name, const std::string& value) const {
    lines.add("const {}: {} = {}", constantName(std::string(name)), heldType(type), value);
}

// What follows an underscore is a designer's name, whose letter case tells it from others.
std::string GDScriptCode::constantName(const std::string& camelCase) const {
    const std::size_t end = std::min(camelCase.find('_'), camelCase.size());
    std::string name = member(camelCase.substr(0, end));
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
    return name + camelCase.substr(end);
}

std::string GDScriptCode::supportValue(std::string_view enumeration, std::string_view value) const {
    return fmt::format("{}_.{}", enumeration, value);
}

std::string GDScriptCode::literal(ir::Type type, double number) const {
    std::string spelt = Printer::literal(type, number);
    if (type != ir::floatType)
        return spelt;
    // Among its constants, Godot takes the two zeros for one.
    if (number == 0 && std::signbit(number))
        return "_negative_zero";
    if (isReadExactly(spelt))
        return spelt;
    int power = 0;
    auto whole = static_cast<std::int64_t>(std::ldexp(std::frexp(number, &power), 53));
    for (power -= 53; whole % 2 == 0; whole /= 2)
        ++power;
    return fmt::format("({} * 2.0 ** {})", whole, power);
}

bool GDScriptCode::isSetDirectly(std::size_t variable) const {
    return !tables_.variables[variable].isCollection() && tables_.variables[variable].type.kind != TypeKind::Enum;
}

std::string GDScriptCode::nameOf(ir::Name name) const {
    if (name.verb == "set" && isSetDirectly(name.part))
        return publicName(names_.setters[name.part]);
    return member(std::string(name.verb)) + Printer::nameOf(name).substr(name.verb.size());
}

// A local must not hide a method or one of Godot's functions.
std::string GDScriptCode::localName(const std::string& camelCase) const {
    const bool isDesigners = camelCase.starts_with("my");
    return isDesigners ? "my_" + camelCase.substr(2) : (camelCase == "start" ? "start_" : snakeCase(camelCase));
}

void GDScriptCode::addSuite(Lines& lines, std::string_view head, const Lines& body) {
    lines.add("{}:", head);
    lines.addIndented(body.empty() ? lineOf("pass") : body);
}

void GDScriptCode::addFunction(Lines& lines, const ir::Function& function, const Lines& body) const {
    Strings parameters;
    for (std::uint32_t local = 0; local < function.parameters; ++local)
        parameters.push_back(fmt::format("{}{}: {}", readsLocal(function, local) ? "" : "_unused_", locals_[local],
                                         heldType(function.locals[local].type)));
    lines.blank();
    if (function.isDesigners())
        lines.note(codeAt(context_.machine, context_.sources.placeOf(function.site)));
    addSuite(lines,
             fmt::format("func {}({}) -> {}", nameOf(function.name), joined(parameters), heldType(function.result)),
             body);
}

void GDScriptCode::addStatement(Lines& lines, const Node& node) const {
    switch (node.op) {
    case Op::Block: Printer::addStatement(lines, node); break;
    case Op::If: addBranch(lines, node, "if"); break;
    case Op::While: addSuite(lines, "while " + expression(node[0]), statements(node[1])); break;
    case Op::Break: lines.add("break"); break;
    case Op::Continue: lines.add("continue"); break;
    case Op::Return: node.operands.empty() ? lines.add("return") : lines.add("return {}", expression(node[0])); break;
    case Op::Store: lines.add("{} = {}", place(node), expression(node[0])); break;
    case Op::Declare: lines.add("var {}: {} = {}", place(node), heldType(node[0].type), expression(node[0])); break;
    case Op::Report: lines.add("{}", reportOf(module_.faults[node.fault])); break;
    case Op::Notify:
        if (node.symbol == variableWritten)
            return addSuite(lines, "if _recorder != null", lineOf("{}", expression(node)));
        lines.add("{}.emit({})", node.symbol == indexOf(ir::Hook::OnEnter) ? "entered" : "exited",
                  textLiteral(context_.machine.path(context_.sources.states[static_cast<std::size_t>(node.number)])));
        break;
    default:
        const bool isCall = node.op >= Op::Call && (node.op != Op::Service || node.type == ir::voidType);
        isCall ? lines.add("{}", expression(node)) : lines.add("_ignore({})", expression(node));
    }
}

void GDScriptCode::addBranch(Lines& lines, const Node& node, std::string_view keyword) const {
    std::string condition;
    Lines then;
    if (isService(node[0], ir::Service::CountDownIfNoneDue)) {
        condition = expression(node[0][0]) + " < _until_due";
        then.add("_until_due -= {}", expression(node[0][0]));
    } else if (node[1].isEmpty()) {
        return addSuite(lines, fmt::format("{} not {}", keyword, operand(node[0])), statements(node[2]));
    } else {
        condition = expression(node[0]);
    }
    then.add(statements(node[1]));
    addSuite(lines, fmt::format("{} {}", keyword, condition), then);
    if (node[2].operands.size() == 1 && node[2][0].op == Op::If)
        addBranch(lines, node[2][0], "elif");
    else if (!node[2].isEmpty())
        addSuite(lines, "else", statements(node[2]));
}

std::string GDScriptCode::serviceCall(const Node& node) const {
    switch (static_cast<ir::Service>(node.symbol)) {
    case ir::Service::CurrentEvent: return "_current.event_id";
    case ir::Service::HasSent: return "not _sent.is_empty()";
    case ir::Service::CountDown: return "_until_due -= " + expression(node[0]);
    default: return Printer::expression(node);
    }
}

std::string GDScriptCode::builtInCall(const Node& node) const {
    const char suffix = node.type == ir::floatType ? 'f' : 'i';
    // Of two equal values, Godot's min and max give the second.
    if (node.op == Op::Min || node.op == Op::Max)
        return fmt::format("{}{}({}, {})", node.op == Op::Min ? "min" : "max", suffix, expression(node[1]),
                           expression(node[0]));
    return node.op == Op::Sqrt
               ? "sqrt(" + expression(node[0]) + ')'
               : fmt::format("{}{}({})", node.op == Op::Abs ? "abs" : "floor", suffix, expression(node[0]));
}

std::string GDScriptCode::expression(const Node& node) const {
    const auto side = [&](const Node& one) {
        return one.op == node.op || one.isComparison() ? expression(one) : operand(one);
    };
    switch (node.op) {
    case Op::Convert:
        return heldType(node.type) == heldType(node[0].type) ? expression(node[0])
                                                             : heldType(node.type) + '(' + expression(node[0]) + ')';
    case Op::Not: return "not " + operand(node[0]);
    case Op::And: return side(node[0]) + " and " + side(node[1]);
    case Op::Or: return side(node[0]) + " or " + side(node[1]);
    case Op::Between:
        return fmt::format("{0} >= {1} and {0} <= {2}", operand(node[0]), operand(node[1]), operand(node[2]));
    case Op::Select: return fmt::format("{} if {} else {}", operand(node[1]), operand(node[0]), operand(node[2]));
    case Op::Equal: return operand(node[0]) + " == " + operand(node[1]);
    case Op::NotEqual: return operand(node[0]) + " != " + operand(node[1]);
    case Op::Less: return operand(node[0]) + " < " + operand(node[1]);
    case Op::Remainder:
        return node.type == ir::floatType ? fmt::format("fmod({}, {})", expression(node[0]), expression(node[1]))
                                          : Printer::expression(node);
    case Op::Abs:
    case Op::Min:
    case Op::Max:
    case Op::Floor:
    case Op::Sqrt: return builtInCall(node);
    case Op::Call: return Printer::call(nameOf(module_.functions[node.symbol].name), node);
    case Op::HostCall: return Printer::call(hostCallerName(node.symbol), node);
    case Op::Service: return serviceCall(node);
    default: return Printer::expression(node);
    }
}

std::string GDScriptCode::operand(const Node& node) const {
    if (node.op == Op::Convert && heldType(node.type) == heldType(node[0].type))
        return operand(node[0]);
    return node.op == Op::Not || isService(node, ir::Service::HasSent) ? '(' + expression(node) + ')'
                                                                       : Printer::operand(node);
}

std::string GDScriptCode::call(std::string_view function, const Node& node) const {
    return Printer::call(member(std::string(function)), node);
}

std::string GDScriptCode::report(std::string_view method, std::string_view kind,
                                 const std::string& placeAndSubject) const {
    return fmt::format("_{}(\"{}\", {})", method, kind, placeAndSubject);
}

} // namespace stateyard::generate
