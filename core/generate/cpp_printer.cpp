// A machine as one C++17 header.
#include "core/generate/support_text.h"
#include "core/generate/targets.h"
#include "core/generate/x11_macros.h"
#include "core/ir/services.h"
#include "runtime/vm/identity.h"

#include <boost/algorithm/string/replace.hpp>

namespace stateyard::generate {
namespace {

// In nodes, with every call put in line. Compile time grows faster than size.
constexpr std::size_t mostInlined = 15'000;
constexpr std::size_t nodesOfAService = 40;
constexpr std::size_t mostInlinedInUpdate = 3'000;

// Without /utf-8, MSVC reads any other byte in the system's code page.
bool isBeyondAscii(char32_t character) {
    return character >= 0x80;
}

std::string inOctal(char32_t, std::string_view bytes) {
    std::string octal;
    for (const char byte : bytes)
        octal += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    return octal;
}

std::string universalName(char32_t character, std::string_view) {
    const auto code = static_cast<std::uint32_t>(character);
    return code <= 0xFFFF ? fmt::format("\\u{:04X}", code) : fmt::format("\\U{:08X}", code);
}

std::vector<std::size_t> sizesWhenInlined(const ir::Module& module) {
    std::vector<std::size_t> sizes;
    for (const ir::Function& function : module.functions) {
        std::size_t size = 0;
        forEachNode(function.body, [&](const ir::Node& node) {
            const bool isLongService = node.op == ir::Op::Service && !isService(node, ir::Service::CurrentEvent);
            size += node.op == ir::Op::Call ? sizes[node.symbol] : (isLongService ? nodesOfAService : 1);
        });
        sizes.push_back(function.isRare || function.isApart ? 1 : std::min(size, mostInlined + 1));
    }
    return sizes;
}

// In this order they need no padding between them.
std::vector<std::size_t> widestFirst(const std::vector<vm::Cell>& variables) {
    std::vector<std::size_t> order;
    for (const TypeKind kind : {TypeKind::String, TypeKind::Float, TypeKind::Int, TypeKind::Enum, TypeKind::Bool}) {
        for (std::size_t variable = 0; variable < variables.size(); ++variable) {
            if (variables[variable].type.kind == kind)
                order.push_back(variable);
        }
    }
    return order;
}

std::string supportVersion(const vm::Tables& tables, bool hasAdapter) {
    return fmt::format("_{:06x}", vm::hashOf(supportText("support.h", tables, hasAdapter)) >> 40U);
}

class CppPrinter : public Printer {
public:
    explicit CppPrinter(const Input& input)
        : Printer(input, {"::", "->",
                          "stateyard_support" + supportVersion(input.context.tables, input.adapterFor.has_value())}),
          own_(names_.machine + "_Internals") {}

    std::string print() {
        std::string code = supportText("support.h", tables_, adapterFor_.has_value());
        boost::replace_all(code, "stateyard_support", marks_.support);
        boost::replace_all(code, "STATEYARD_SUPPORT",
                           "STATEYARD_SUPPORT" + supportVersion(tables_, adapterFor_.has_value()));
        Lines lines;
        lines.add("class {};", names_.machine);
        lines.blank();
        lines.note("The machine's own types and tables. A game uses the class at the end of this file.");
        lines.block(fmt::format("struct {0} : {1}::ResultTypes<{0}>", own_, marks_.support), ownTypes(), "};");
        lines.blank();
        lines.block(fmt::format("struct {0}::Logic_ : {1}::Services<{0}>", own_, marks_.support), logic(), "};");
        lines.blank();
        lines.add("class {} : public {}::Machine<{}> {{", names_.machine, marks_.support, own_);
        lines.add("public:");
        lines.addIndented(publicMembers());
        lines.add("}};");
        lines.add(
            "static_assert(sizeof({}) == sizeof({}::Logic_)); // so the logic finds its instance at its own address",
            names_.machine, own_);
        code += fmt::format("\nSTATEYARD_BEGIN\nnamespace machines {{\n\n{}\n}} // namespace machines\nSTATEYARD_END\n",
                            lines.text());
        return escaped(heading().text() + "#pragma once\n\n" + withoutX11Macros(code), isBeyondAscii, universalName);
    }

private:
    std::string_view nameOfKind(ir::Kind kind) const override {
        return std::array{
            "void", "bool", "int", "std::int64_t", "double", "std::string_view", "", "Message", "Text_"}[indexOf(kind)];
    }

    std::string cast(ir::Type type, const std::string& value) const override {
        return fmt::format("{}{}({})", typeName(type), type.kind == ir::Kind::TextBuffer ? "::of" : "", value);
    }

    std::string textLiteral(std::string_view text) const override {
        const std::string literal = escaped(quoted(text, inOctal), isBeyondAscii, inOctal);
        return text.find('\0') == std::string::npos ? literal
                                                    : fmt::format("std::string_view({}, {})", literal, text.size());
    }

    std::string methodName(const std::string& name) const override { return uncapitalised(name); }

    std::string_view modifiersOf(const ir::Function& function) const override {
        if (function.isApart)
            return "STATEYARD_APART ";
        return std::array{"", "static ", "STATEYARD_RARE ",
                          "STATEYARD_RARE static "}[(function.isRare ? 2 : 0) + (function.isStatic ? 1 : 0)];
    }

    std::string row(std::string_view, const Strings& cells) const override { return '{' + joined(cells) + '}'; }

    void addTable(Lines& lines, std::string_view type, const std::string& name, const Strings& rows) const override {
        const std::string rowType = type.empty() ? "std::string_view" : fmt::format("{}::{}", marks_.support, type);
        Lines body;
        for (const std::string& one : rows)
            body.add("{},", one);
        if (rows.empty())
            lines.add("static constexpr {}::Rows<{}> {}{{}};", marks_.support, rowType, name);
        else
            lines.block(fmt::format("static constexpr {} {}[] =", rowType, name), body, "};");
    }

    void addConstant(Lines& lines, ir::Type type, std::string_view name, const std::string& value) const override {
        lines.add("static constexpr {} {} = {};", typeName(type), name, value);
    }

    std::string collectionType(const vm::Cell& collection) const override {
        return fmt::format("{}<{}, {}>",
                           collection.collection == Collection::List ? marks_.support + "::List" : "std::array",
                           storedTypeName(collection.type), collection.capacity);
    }

    std::string collectionValue(const vm::Cell& collection, const Strings& items) const override {
        const std::string all = "{{" + joined(items) + "}}";
        return collection.collection == Collection::List ? fmt::format("{{{}, {}}}", items.size(), all) : all;
    }

    std::string expression(const Node& node) const override {
        if (node.op == ir::Op::Constant && node.type.kind == ir::Kind::TextBuffer)
            return "{}";
        if (node.reads(ir::Storage::Field))
            return "current()." + names_.fields[node.symbol];
        // Two texts can be of two types.
        if (node.op == ir::Op::Select && node.type == ir::textType)
            return fmt::format("{} ? {} : {}", operand(node[0]), cast(node.type, expression(node[1])),
                               cast(node.type, expression(node[2])));
        const bool isProduct = node.type == ir::floatType && (node.op == ir::Op::Multiply || node.op == ir::Op::Divide);
        return isProduct ? "unfused(" + Printer::expression(node) + ')' : Printer::expression(node);
    }

    Lines ownTypes() const {
        Lines lines;
        for (std::uint32_t which = 0; which < names_.enums.size(); ++which) {
            const auto [head, values] = enumeration(which, {"std::uint8_t", "std::uint16_t", "int"});
            lines.block("enum class " + head, values, "};");
        }
        lines.add(constantsAndTables());
        const std::vector<std::size_t> sizes = sizesWhenInlined(module_);
        addFlag(lines, "hasSmallReceive", sizes[module_.entries.receive] <= mostInlined);
        addFlag(lines, "hasSmallUpdate", sizes[module_.entries.update] <= mostInlinedInUpdate);
        lines.add("using Text_ = {}::Text<stringCapacity>;", marks_.support);
        addPeriods(lines);
        if (adapterFor_)
            addSourceParts(lines);

        Lines fields = lineOf("Event eventId;");
        if (tables_.layout.eventName != vm::none)
            fields.add("Text_ eventName; // empty if it is the event's own");
        Lines visits;
        for (const vm::Cell* field : fieldsByKey(tables_)) {
            fields.add("{} {};", storedTypeName(field->type), names_.fields[field->key]);
            visits.add("visit(message.{});", names_.fields[field->key]);
        }
        lines.note("An event with its fields; begin with messageFor. Those that the event lacks are ignored.");
        lines.block("struct Message", fields, "};");
        addHosts(lines);
        lines.member("template <typename Visit_> static void eachField(Message& message, Visit_ visit)",
                     std::exchange(visits, {}));
        Lines variables;
        for (const std::size_t variable : widestFirst(tables_.variables)) {
            const vm::Cell& cell = tables_.variables[variable];
            variables.add("{} {} = {};", storedTypeName(cell), variableName(variable), initialValueOf(cell));
        }
        for (std::size_t variable = 0; variable < tables_.variables.size(); ++variable)
            visits.add("visit(variables.{});", variableName(variable));
        lines.block("struct Variables_", variables, "};");
        lines.member("template <typename Visit_> static void eachVariable(Variables_& variables, Visit_ visit)",
                     visits);
        Lines slots;
        for (const ir::Slot& slot : module_.callSlots) {
            // Each is set at every call.
            if (&slot != &module_.callSlots[ir::Dt] || module_.usesDt)
                slots.add("{} {}{};", typeName(slot.type), slot.name, slot.length == 0 ? "{}" : "[laneCount]");
        }
        lines.block("struct Call_", slots, "};");
        lines.add("struct Logic_;");
        return lines;
    }

    void addFlag(Lines& lines, std::string_view name, bool isSet) const {
        addConstant(lines, ir::boolType, name, literal(ir::boolType, isSet ? 1 : 0));
    }

    // By the line, since MSVC limits the length of a string.
    void addSourceParts(Lines& lines) const {
        Names parts;
        const auto add = [&parts](std::string_view path, std::string_view text) {
            constexpr std::size_t longestPart = 2000;
            for (; !text.empty(); text.remove_prefix(parts.back().size())) {
                std::size_t size = std::min({text.find('\n'), longestPart, text.size() - 1}) + 1;
                while (size < text.size() && (text[size] & 0xC0) == 0x80)
                    ++size;
                parts.insert(parts.end(), {std::exchange(path, {}), text.substr(0, size)});
            }
        };
        add(adapterFor_->path, adapterFor_->text);
        for (const auto& [path, text] : adapterFor_->usedFiles)
            add(path, text);
        addNames(lines, "sourceParts", parts);
    }

    // An instance keeps no period that its machine knows.
    void addPeriods(Lines& lines) const {
        addFlag(lines, "hasFewTransitions", tables_.transitions.size() <= 128);
        addFlag(lines, "keepsPeriods", context_.usage.variablePeriod);
        Lines body = lineOf("switch (timer) {{");
        for (std::uint32_t timer = 0; timer < tables_.transitions.size(); ++timer) {
            if (const std::int64_t period = tables_.transitions[timer].fixedPeriod; period > 0)
                body.add("case {}: return {};", literal(ir::transitionType, timer), period);
        }
        body.add("default: return 0;");
        body.add("}}");
        lines.member("static std::int64_t periodOf(Transition_ timer)", body);
    }

    void addHosts(Lines& lines) const {
        lines.add("using Instance_ = ::machines::{};", names_.machine);
        lines.add("using AnyHost_ = {}::AnyHost<Instance_, State, Message>;", marks_.support);
        for (const bool isShared : {false, true}) {
            const std::string_view name = isShared ? "SharedHost" : "Host";
            const std::string_view first = isShared ? "Instance_& /*instance*/, " : "";
            Lines body = lineOf("{}() : AnyHost_({}) {{}}", name, isShared);
            // A host function of the same name must not hide them.
            body.add("using AnyHost_::onEmit, AnyHost_::onRestored;");
            for (std::size_t function = 0; function < tables_.functions.size(); ++function) {
                body.note(isShared ? "" : noteOnHostFunction(function));
                body.add("virtual {} = 0;", signatureOfHostFunction(function, isShared ? "Instance_& instance_" : ""));
            }
            body.add("virtual void onLog({}std::string_view /*line*/) {{}}", first);
            body.add("virtual void onFault({}const Fault& fault) {{ {}::printFault(fault); }}", first, marks_.support);
            lines.note(isShared ? "The same for a host that serves many instances, and is told which one calls."
                                : "What the game supplies. Text that is passed to it lasts for the call.");
            lines.block(fmt::format("struct {} : AnyHost_", name), body, "};");
        }
    }

    Lines aliasesOfOwnEnums() const {
        Lines lines;
        for (const std::string& name : std::span(names_.enums).subspan(ir::FirstOwnEnum))
            lines.add("using {0} = {1}::{0};", name, own_);
        return lines;
    }

    Lines logic() {
        Lines lines = aliasesOfOwnEnums();
        lines.add(hostCallers("this->host->isShared_", "sharedHost_().", "ownHost_().", "instance_()"));
        if (adapterFor_) {
            const auto valueAs = [this](ValueType own) {
                const ir::Type type = ir::typeOf(own);
                return type == ir::textType ? "value.text"
                                            : cast(type, type == ir::floatType ? "value.number" : "int(value.number)");
            };
            lines.block(
                fmt::format("bool assignVariable(int variable, int key, const {}::Value& value)", marks_.support),
                settersByNumber(valueAs));
            lines.block("bool clearVariable(int variable)", clearersByNumber());
        }
        lines.add(functions());
        return lines;
    }

    Lines publicMembers() const {
        Lines lines = aliasesOfOwnEnums();
        lines.add("explicit {}(Host& host) {{ attach(host); }}", names_.machine);
        lines.add("explicit {}(SharedHost& host) {{ attach(host); }}", names_.machine);
        if (tables_.functions.empty())
            lines.add("{}() = default; // without a host, faults go to standard error", names_.machine);
        lines.add(sendersAndAccessors("", " const"));
        lines.add("using {}::Machine<{}>::nameOf;", marks_.support, own_);
        for (std::uint32_t which = ir::FirstOwnEnum; which < names_.enums.size(); ++which)
            lines.add("static std::string_view nameOf({} value) {{ return {}::{}[int(value)]; }}", names_.enums[which],
                      own_, choicesOf(which));
        return lines;
    }

    std::string own_;
};

} // namespace

std::string printCpp(const Input& input) {
    return CppPrinter(input).print();
}

} // namespace stateyard::generate
