// A machine as one script for Godot 4.
#include "core/generate/gdscript_code.h"
#include "core/generate/support_text.h"
#include "core/generate/targets.h"
#include "core/support/text.h"

namespace stateyard::generate {
namespace {

// With Godot's tabs and comments.
std::string inGodotsStyle(const Lines& lines) {
    const std::string whole = lines.text();
    std::string text;
    for (std::string_view rest = whole; !rest.empty();) {
        std::string_view line = rest.substr(0, rest.find('\n') + 1);
        rest.remove_prefix(line.size());
        for (; line.starts_with("    "); line.remove_prefix(4))
            text += '\t';
        text += line.starts_with("//") ? '#' + std::string(line.substr(2)) : std::string(line);
    }
    return text;
}

// A call is slow in GDScript, so a support file has a comment `# <name>` where it wants these lines.
void fillIn(std::string& text, std::string_view name, const Lines& lines) {
    Lines indented;
    indented.addIndented(lines);
    text = replaceAll(text, fmt::format("\t# <{}>\n", name), inGodotsStyle(indented));
}

class GDScriptPrinter : public GDScriptCode {
public:
    using GDScriptCode::GDScriptCode;

    std::string print() {
        std::string first = support({"machine.gd"});
        std::string last =
            support({"calls.gd", "services.gd", "timer_list.gd", "tables.gd", "number_text.gd", "bytes.gd",
                     "save_writer.gd", "configuration.gd", "value_fitter.gd", "save_reader.gd"}) +
            (adapterFor_ ? support({"adapter.gd"}) : "");
        for (std::string* text : {&first, &last}) {
            fillIn(*text, "begin call", beginningOfCall());
            fillIn(*text, "end call", endOfCall());
            fillIn(*text, "update", bodyOf(module_.functions[module_.entries.update]));
        }
        Lines own = typedMethods();
        own.add(functions());
        addDispatchers(own);
        for (std::size_t function = 0; function < tables_.functions.size(); ++function)
            addHostCaller(own, function);
        const std::string code = inGodotsStyle(own);
        const std::string data = inGodotsStyle(storageAndTables());
        // Godot warns of a name that has letters of two scripts, as in get_門.
        const bool isAscii = std::ranges::all_of(code + data, [](unsigned char c) { return c < 0x80; });
        const bool needsZero = (code + data).find("_negative_zero") != std::string::npos;
        return fmt::format("{}@static_unload\nextends RefCounted\n{}{}{}\n\n{}{}{}", inGodotsStyle(heading()),
                           isAscii ? "" : "@warning_ignore_start(\"confusable_identifier\")\n", first.substr(1), code,
                           needsZero ? "static var _negative_zero: float = PackedInt64Array([-0x7FFFFFFFFFFFFFFF - "
                                       "1]).to_byte_array().decode_double(0)\n"
                                     : "",
                           data, last);
    }

private:
    std::string support(std::initializer_list<const char*> files) const {
        std::string text;
        for (const char* file : files)
            text += "\n\n" + supportText(file, tables_, adapterFor_.has_value());
        return text;
    }

    bool isUsed(std::uint32_t slot) const { return slot != ir::Dt || module_.usesDt; }

    Lines beginningOfCall() const {
        Lines lines = lineOf("_is_in_call = true");
        lines.add("_is_ready = false");
        lines.add("_has_faulted = false");
        for (std::uint32_t position = 0; position < module_.callSlots.size(); ++position) {
            if (const ir::Slot& slot = module_.callSlots[position]; slot.length == 0 && isUsed(position))
                lines.add("{} = {}", member(std::string(slot.name)), literal(slot.type, 0));
        }
        if (tables_.layout.lastEvent == vm::none)
            lines.add("_current = _no_message");
        Lines clearing = lineOf("_sent.clear()");
        clearing.add("_raised.clear()");
        addSuite(lines, tables_.layout.raisedCapacity > 0 ? "if _sent or _raised" : "if _sent", clearing);
        return lines;
    }

    static Lines endOfCall() {
        Lines lines = lineOf("_is_in_call = false");
        lines.add("_is_ready = _status == Status_.Running");
        lines.add("return Outcome.FAULTED if _has_faulted else Outcome.TAKEN if _has_taken else Outcome.IGNORED");
        return lines;
    }

    std::string gameType(ValueType type) const {
        return type.kind == TypeKind::Enum ? "String" : heldType(ir::typeOf(type));
    }

    // From a value that has the type `gameType`.
    std::string fromGame(ValueType type, const std::string& value) const {
        return type.kind == TypeKind::Enum ? fmt::format("{}.find({})", choicesOf(ir::typeOf(type).enumeration), value)
                                           : value;
    }

    std::string fromHost(ValueType type, const std::string& value) const {
        if (type.kind == TypeKind::Bool)
            return "true if " + value + " else false";
        const char* const conversion = std::array{"", "to_whole", "to_real", "to_text", "to_text"}[indexOf(type.kind)];
        return fromGame(type, fmt::format("CellRow_.{}({})", conversion, value));
    }

    static void addMethod(Lines& lines, std::string_view head, const Lines& body, std::string_view note = {}) {
        lines.blank();
        lines.blank();
        lines.note(note);
        addSuite(lines, fmt::format("func {}", head), body);
    }

    void addSender(Lines& lines, std::uint32_t event) const {
        Strings parameters;
        Lines body = lineOf("var message: Message_ = Message_.new()");
        body.add("message.event_id = {}", literal(ir::eventType, event));
        for (const vm::Cell& field : tables_.events[event].fields) {
            const std::string name = "p_" + names_.fields[field.key];
            parameters.push_back(name + ": " + gameType(field.type));
            body.add("message.{} = {}", fieldMember(field), fromGame(field.type, name));
        }
        body.add("return _send_message(message)");
        addMethod(lines, fmt::format("{}({}) -> Outcome", publicName(names_.senders[event]), joined(parameters)), body,
                  noteOnEvent(event));
    }

    // A key that a collection lacks reads as zero.
    void addAccessors(Lines& lines, std::uint32_t variable) const {
        const vm::Cell& cell = tables_.variables[variable];
        const bool isList = cell.collection == Collection::List;
        const std::string key = cell.isCollection() ? "key: " + gameType(keyTypeOf(cell)) : "";
        const std::string position = cell.isCollection() ? fromGame(keyTypeOf(cell), "key") : "";
        Lines reading;
        std::string held = variableMember(variable);
        if (cell.isCollection()) {
            reading.add("var at: int = {}", position);
            held = fmt::format("{}[at] if at >= 0 and at < {} else {}", held,
                               isList ? lengthPlace(variable) : std::to_string(cell.capacity), zeroOf(cell.type));
        }
        reading.add("return {}", toGame(cell.type, held));
        addMethod(lines, fmt::format("{}({}) -> {}", publicName(names_.getters[variable]), key, gameType(cell.type)),
                  reading, context_.machine.declarations.variables[variable].note);
        const std::string_view comma = cell.isCollection() ? ", " : "";
        if (!isSetDirectly(variable))
            addMethod(lines,
                      fmt::format("{}({}{}value: {}) -> bool", publicName(names_.setters[variable]), key, comma,
                                  gameType(cell.type)),
                      lineOf("return {}({}{}{})", nameOf({"set", ir::Name::Variable, variable}), position, comma,
                             fromGame(cell.type, "value")));
        if (isList)
            addMethod(lines, publicName(names_.lengthGetters[variable]) + "() -> int",
                      lineOf("return {}", lengthPlace(variable)));
        if (!names_.clearers[variable].empty())
            addMethod(lines, publicName(names_.clearers[variable]) + "() -> bool",
                      lineOf("return {}()", nameOf({"clear", ir::Name::Variable, variable})));
    }

    Lines typedMethods() const {
        Lines lines;
        for (std::uint32_t event = 0; event < tables_.events.size(); ++event) {
            if (!names_.senders[event].empty())
                addSender(lines, event);
        }
        for (std::uint32_t variable = 0; variable < tables_.variables.size(); ++variable)
            addAccessors(lines, variable);
        return lines;
    }

    void addDispatchers(Lines& lines) const {
        Lines setting;
        Lines clearing;
        for (std::uint32_t variable = 0; variable < tables_.variables.size(); ++variable) {
            const std::string test = fmt::format("if variable == {}", variable);
            addSuite(setting, test,
                     lineOf("return {}({}value)", nameOf({"set", ir::Name::Variable, variable}),
                            tables_.variables[variable].isCollection() ? "key, " : ""));
            if (!names_.clearers[variable].empty())
                addSuite(clearing, test, lineOf("return {}()", nameOf({"clear", ir::Name::Variable, variable})));
        }
        const bool hasKeys = std::ranges::any_of(tables_.variables, &vm::Cell::isCollection);
        const std::string setter = fmt::format("_assign({0}variable: int, {1}key: int, {0}value: Variant) -> bool",
                                               setting.empty() ? "_" : "", hasKeys ? "" : "_");
        const std::string clearer = fmt::format("_clear({}variable: int) -> bool", clearing.empty() ? "_" : "");
        setting.add("return false");
        clearing.add("return false");
        addMethod(lines, setter, setting);
        addMethod(lines, clearer, clearing);
    }

    void addHostCaller(Lines& lines, std::size_t function) const {
        const vm::Function& declared = tables_.functions[function];
        Strings parameters;
        Strings arguments;
        for (const vm::Cell& one : declared.parameters) {
            const std::string name = "p_" + names_.parameters[function][parameters.size()];
            parameters.push_back(name + ": " + heldType(ir::typeOf(one.type)));
            arguments.push_back(toGame(one.type, name));
        }
        const std::string called = fmt::format("_functions[{}].call({})", function, joined(arguments));
        Lines body;
        if (declared.result) {
            const ValueType type = declared.result->type;
            const std::string result = fmt::format("({}) if _has_host else {}", fromHost(type, called), zeroOf(type));
            body = adapterFor_ ? lineOf("return _on_result({}, {})", function, result) : lineOf("return {}", result);
        } else {
            addSuite(body, "if _has_host", lineOf("{}", called));
        }
        addMethod(lines,
                  fmt::format("{}({}) -> {}", hostCallerName(function), joined(parameters),
                              declared.result ? heldType(ir::typeOf(declared.result->type)) : "void"),
                  body, noteOnHostFunction(function));
    }

    void addHostTables(Lines& lines) const {
        Strings methods;
        Strings signatures;
        for (const vm::Function& function : tables_.functions) {
            Strings parameters;
            for (const vm::Cell& one : function.parameters)
                parameters.push_back(snakeCase(one.name) + ": " + gameType(one.type));
            methods.push_back(snakeCase(function.name));
            signatures.push_back(fmt::format("func {}({}) -> {}", methods.back(), joined(parameters),
                                             function.result ? gameType(function.result->type) : "void"));
        }
        addNames(lines, "hostMethods", namesOf(methods));
        addNames(lines, "hostSignatures", namesOf(signatures));
    }

    void addStorage(Lines& lines) const {
        for (std::size_t variable = 0; variable < tables_.variables.size(); ++variable) {
            const vm::Cell& cell = tables_.variables[variable];
            lines.add("var {}: {} = {}", variableMember(variable),
                      cell.isCollection() ? collectionType(cell) : heldType(ir::typeOf(cell.type)),
                      initialValueOf(cell));
            if (cell.collection == Collection::List)
                lines.add("var {}: int = {}", lengthPlace(variable), initialItemsOf(cell).size());
        }
        for (std::uint32_t position = 0; position < module_.callSlots.size(); ++position) {
            const ir::Slot& slot = module_.callSlots[position];
            const std::string name = member(std::string(slot.name));
            if (slot.length > 0) {
                lines.add("@warning_ignore(\"unused_private_class_variable\")");
                lines.add("var {}: Array[{}] = [{}]", name, heldType(slot.type),
                          joined(Strings(slot.length, literal(slot.type, 0))));
            } else if (isUsed(position)) {
                lines.add("var {}: {} = {}", name, heldType(slot.type), literal(slot.type, 0));
            }
        }
    }

    Lines storageAndTables() const {
        Lines lines;
        for (std::uint32_t which = 0; which < names_.enums.size(); ++which)
            lines.block("enum " + enumName(which), valuesOf(which, "{} = {},"));
        lines.blank();
        lines.add(constantsAndTables());
        lines.add(memberTables());
        addHostTables(lines);
        if (adapterFor_)
            lines.add(sourceConstants(false)); // the script is shipped, and the path may name a home folder
        lines.blank();
        addStorage(lines);
        Lines members = lineOf("var event_id: int = 0");
        members.add(R"(var event_name: String = "" # empty if it is the event's own)");
        members.add("var time: int = -1 # of an update that waits among the sent events");
        for (const vm::Cell* field : fieldsByKey(tables_))
            members.add("var {}: {} = {}", fieldMember(*field), heldType(ir::typeOf(field->type)), zeroOf(field->type));
        lines.blank();
        lines.blank();
        lines.note("An event with its fields. Those that the event lacks are ignored.");
        addSuite(lines, "class Message_", members);
        return lines;
    }
};

} // namespace

std::string printGDScript(const Input& input, std::vector<std::string>& losses) {
    return GDScriptPrinter(input, losses).print();
}

} // namespace stateyard::generate
