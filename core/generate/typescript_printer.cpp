// A machine as one ES module in TypeScript.
#include "core/generate/strip_types.h"
#include "core/generate/support_text.h"
#include "core/generate/targets.h"
#include "core/generate/typescript_code.h"

namespace stateyard::generate {
namespace {

class TypeScriptPrinter : public TypeScriptCode {
public:
    using TypeScriptCode::TypeScriptCode;

    std::string print() {
        const std::string shared = support({"chart.ts", "values.ts", "random.ts", "contents.ts", "bytes.ts",
                                            "save_writer.ts", "configuration.ts", "value_fitter.ts", "save_reader.ts",
                                            "timer_list.ts", "services.ts", "calls.ts", "machine.ts"}) +
                                   (adapterFor_ ? support({"adapter.ts"}) : "");
        Lines own;
        own.block("class Logic extends Calls", logic());
        own.blank();
        own.add(publicClass());
        return fmt::format("{}/// <reference lib=\"es2022\" />\n\n{}{}{}\n{}{}", heading().text(), types(),
                           support({"rows.ts"}), enumsAndTables().text(), shared, own.text());
    }

    std::string declarations() const {
        return declarationsOf(heading().text() + '\n' + types() + support({"machine.ts"}) + publicClass().text());
    }

private:
    std::string support(std::initializer_list<const char*> files) const {
        std::string text;
        for (const char* file : files)
            text += supportText(file, tables_, adapterFor_.has_value()) + '\n';
        return text;
    }

    // It must not hide a global or one of the module's own names. The game can import it under any name.
    std::string className() const {
        static const Words taken = wordsOf(
            "Adapter Upgrade Array ArrayLike BigInt BigUint64Array Boolean ByteReader ByteWriter Calls CellRow "
            "Configuration Contents "
            "Entry Enums "
            "Events Fault FaultKind Fields Float64Array Held Host Infinity InputRecorder Kind ListenerLists Listeners "
            "Logic "
            "Machine Map Math Members Message NaN NamedValue Number Object Outcome Random RangeError Record Reflect "
            "Restored SaveReader SaveWriter Scalar Services Shape ShortState Snapshot StartRow State StateRow Status "
            "String TextDecoder TextEncoder Time TimerList TimerRow TypeError Uint8Array Unsubscribe ValueFitter "
            "Variables");
        return taken.contains(names_.machine) ? names_.machine + "Machine" : names_.machine;
    }

    Lines enumsAndTables() const {
        Lines lines;
        Strings optional{"timerListCapacity", "noChoices"};
        for (std::uint32_t which = 0; which < names_.enums.size(); ++which) {
            lines.block(fmt::format("const {} =", optional.emplace_back(enumName(which))), valuesOf(which, "{}: {},"),
                        "};");
            if (which >= ir::FirstOwnEnum)
                optional.push_back(choicesOf(which));
        }
        for (const auto& [name, number] : module_.constants)
            optional.push_back(nameOf(name));
        lines.add(constantsAndTables());
        lines.add(memberTables());
        if (adapterFor_)
            lines.add(sourceConstants());
        lines.note("A machine may have no use for some of these, which noUnusedLocals would call an error.");
        lines.add("void {{ {} }};", joined(optional));
        lines.blank();
        lines.add(messageClass());
        return lines;
    }

    std::string gameType(ValueType type) const {
        if (type.kind != TypeKind::Enum)
            return heldType(ir::typeOf(type));
        return "Enums[" + textLiteral(tables_.enumerations[type.enumeration].name) + ']';
    }

    std::string wholeGameType(const vm::Cell& cell) const {
        switch (cell.collection) {
        case Collection::None: return gameType(cell.type);
        case Collection::Set: return gameType(keyTypeOf(cell)) + "[]";
        case Collection::Table: return fmt::format("Record<{}, {}>", gameType(keyTypeOf(cell)), gameType(cell.type));
        case Collection::List: break;
        }
        return gameType(cell.type) + "[]";
    }

    std::string fromGame(ValueType type, const std::string& value) const {
        if (type.kind == TypeKind::Enum)
            return fmt::format("{}.indexOf({})", choicesOf(ir::typeOf(type).enumeration), value);
        return fmt::format("{}({})", std::array{"Boolean", "toWhole", "toReal", "toText"}[indexOf(type.kind)], value);
    }

    std::string typedToGame(ValueType type, const std::string& value) const {
        return toGame(type, value) + (type.kind == TypeKind::Enum ? " as " + gameType(type) : "");
    }

    std::string unionOf(const Strings& names) const {
        Strings literals;
        for (const std::string& name : names)
            literals.push_back(textLiteral(name));
        return names.empty() ? "never" : joined(literals, " | ");
    }

    // A name that a script can use for a parameter.
    static std::string parameterName(const std::string& name) {
        static const Words taken = wordsOf("arguments debugger eval extends function implements import instanceof let "
                                           "message package super toReal toText toWhole undefined var with yield");
        return taken.contains(name) ? name + '_' : name;
    }

    static bool isPlainName(std::string_view name) {
        return name != "new" && wordsOf(name) == Words{std::string(name)} && (name[0] < '0' || name[0] > '9');
    }

    std::string keyOf(const std::string& name) const { return isPlainName(name) ? name : textLiteral(name); }

    std::string parametersOf(std::size_t function, bool isForGame) const {
        Strings parameters;
        for (const vm::Cell& one : tables_.functions[function].parameters)
            parameters.push_back(parameterName(names_.parameters[function][parameters.size()]) + ": " +
                                 (isForGame ? gameType(one.type) : heldType(ir::typeOf(one.type))));
        return joined(parameters);
    }

    void addStateTypes(Lines& lines) const {
        Strings paths;
        Strings shortPaths;
        std::map<std::string, int> endings;
        for (std::uint32_t state = 1; state < tables_.states.size(); ++state) {
            const std::string& path = paths.emplace_back(context_.machine.path(context_.sources.states[state]));
            ++endings[path];
            // Longer ends work too, but a deep machine has too many to list.
            for (std::size_t slash = path.size(), left = 3;
                 left-- > 0 && (slash = path.rfind('/', slash - 1)) != std::string::npos && slash > 0;)
                ++endings[path.substr(slash + 1)];
        }
        const Words whole(paths.begin(), paths.end());
        for (const auto& [ending, count] : endings) {
            if (count == 1 && !whole.contains(ending))
                shortPaths.push_back(ending);
        }
        lines.add("export type State = {};", unionOf(paths));
        lines.add("export type ShortState = {};", unionOf(shortPaths));
    }

    static void addInterface(Lines& lines, std::string_view name, const Lines& members) {
        lines.blank();
        lines.block(fmt::format("export interface {}", name), members);
    }

    std::string types() const {
        Lines lines;
        addStateTypes(lines);
        Lines members;
        for (const vm::Enumeration& one : tables_.enumerations)
            members.add("{}: {};", keyOf(one.name), unionOf(one.values));
        addInterface(lines, "Enums", std::exchange(members, {}));
        for (std::uint32_t event = 0; event < tables_.events.size(); ++event) {
            Strings fields;
            for (const vm::Cell& field : tables_.events[event].fields)
                fields.push_back(keyOf(field.name) + "?: " + gameType(field.type));
            if (!names_.senders[event].empty())
                members.add("{}: {};", keyOf(tables_.events[event].name),
                            fields.empty() ? "Record<string, never>" : "{ " + joined(fields, "; ") + " }");
        }
        addInterface(lines, "Events", std::exchange(members, {}));
        for (const vm::Cell& variable : tables_.variables)
            members.add("{}: {};", keyOf(variable.name), wholeGameType(variable));
        addInterface(lines, "Variables", std::exchange(members, {}));
        for (std::size_t function = 0; function < tables_.functions.size(); ++function) {
            const vm::Function& one = tables_.functions[function];
            members.note(noteOnHostFunction(function));
            members.add("{}({}): {};", keyOf(one.name), parametersOf(function, true),
                        one.result ? gameType(one.result->type) : "void");
        }
        addInterface(lines, "Host", members);
        return lines.text() + '\n' + support({"types.ts"});
    }

    Lines messageClass() const {
        Lines members = lineOf("eventId: number;");
        members.add(R"(eventName = ""; // empty if it is the event's own)");
        members.add("time: Time = -1; // of an update that waits among the sent events");
        for (const vm::Cell* field : fieldsByKey(tables_))
            members.add("{}: {} = {};", fieldMember(*field), heldType(ir::typeOf(field->type)), zeroOf(field->type));
        members.member("constructor(eventId: number)", lineOf("this.eventId = eventId;"));
        Lines lines;
        lines.note("An event with its fields. Those that the event lacks are ignored.");
        lines.block("class Message", members);
        return lines;
    }

    void addHostCaller(Lines& lines, std::size_t function) const {
        const vm::Function& declared = tables_.functions[function];
        Strings arguments;
        for (const vm::Cell& one : declared.parameters)
            arguments.push_back(typedToGame(one.type, parameterName(names_.parameters[function][arguments.size()])));
        const std::string called =
            fmt::format("this.host{}({})",
                        isPlainName(declared.name) ? '.' + declared.name : '[' + textLiteral(declared.name) + ']',
                        joined(arguments));
        Lines body = lineOf("if (this.host !== undefined) {};", called);
        if (declared.result) {
            const ValueType type = declared.result->type;
            const std::string result =
                fmt::format("this.host === undefined ? {} : {}", zeroOf(type), fromGame(type, called));
            body =
                adapterFor_ ? lineOf("return this.onResult({}, {});", function, result) : lineOf("return {};", result);
        }
        lines.member(fmt::format("{}({}): {}", hostCallerName(function), parametersOf(function, false),
                                 declared.result ? heldType(ir::typeOf(declared.result->type)) : "void"),
                     body);
    }

    void addDispatchers(Lines& lines) const {
        const Lines setting =
            settersByNumber([this](ValueType type) { return "value as " + heldType(ir::typeOf(type)); });
        const bool hasKeys = std::ranges::any_of(tables_.variables, &vm::Cell::isCollection);
        lines.block(fmt::format("assign(variable: number, {}key: number, {}value: Scalar): boolean", hasKeys ? "" : "_",
                                tables_.variables.empty() ? "_" : ""),
                    setting);
        lines.block("clear(variable: number): boolean", clearersByNumber());
    }

    Lines logic() {
        Lines lines;
        for (std::size_t variable = 0; variable < tables_.variables.size(); ++variable) {
            const vm::Cell& cell = tables_.variables[variable];
            lines.add("{}: {} = {};", variableName(variable),
                      cell.isCollection() ? collectionType(cell) : heldType(ir::typeOf(cell.type)),
                      initialValueOf(cell));
            if (cell.collection == Collection::List)
                lines.add("{}length_ = {};", variableName(variable), initialItemsOf(cell).size());
        }
        Lines resetting;
        for (const ir::Slot& slot : std::span(module_.callSlots).subspan(module_.usesDt ? ir::Dt : ir::Dt + 1)) {
            const std::string zero = literal(slot.type, 0);
            if (slot.length > 0) {
                lines.add("{} = new Array<{}>({}).fill({});", slot.name, heldType(slot.type), slot.length, zero);
            } else {
                lines.add("{}: {} = {};", slot.name, heldType(slot.type), zero);
                resetting.add("this.{} = {};", slot.name, zero);
            }
        }
        lines.blank();
        lines.member("resetCall(): void", resetting);
        addDispatchers(lines);
        for (std::size_t function = 0; function < tables_.functions.size(); ++function)
            addHostCaller(lines, function);
        lines.add(functions());
        return lines;
    }

    void addSender(Lines& lines, std::uint32_t event) const {
        Strings parameters;
        Lines body = lineOf("const message = new Message({});", literal(ir::eventType, event));
        for (const vm::Cell& field : tables_.events[event].fields) {
            const std::string name = parameterName(names_.fields[field.key]);
            parameters.push_back(name + ": " + gameType(field.type));
            body.add("message.{} = {};", fieldMember(field), fromGame(field.type, name));
        }
        body.add("return this.logic_.sendMessage(message);");
        lines.blank();
        lines.note(noteOnEvent(event));
        lines.block(fmt::format("{}({}): Outcome", uncapitalised(names_.senders[event]), joined(parameters)), body);
    }

    // A key that a collection lacks reads as zero.
    void addAccessors(Lines& lines, std::uint32_t variable) const {
        const vm::Cell& cell = tables_.variables[variable];
        const bool isList = cell.collection == Collection::List;
        const std::string stored = "this.logic_." + variableName(variable);
        const std::string key = isList ? "index" : "key";
        const std::string keyed = cell.isCollection() ? key + ": " + gameType(keyTypeOf(cell)) : "";
        const std::string position = cell.isCollection() ? fromGame(keyTypeOf(cell), key) : "";
        const auto add = [&](const std::string& name, const std::string& signature, const std::string& result) {
            lines.block(uncapitalised(name) + signature, lineOf("return {};", result));
        };
        std::string held = stored;
        if (isList)
            held = fmt::format("index in {0} && index < {0}length_ ? {0}[index] : {1}", stored, zeroOf(cell.type));
        else if (cell.isCollection())
            held = fmt::format("{}[{}] ?? {}", stored, position, zeroOf(cell.type));
        lines.blank();
        lines.note(context_.machine.declarations.variables[variable].note);
        add(names_.getters[variable], fmt::format("({}): {}", keyed, gameType(cell.type)),
            typedToGame(cell.type, held));
        const std::string_view comma = cell.isCollection() ? ", " : "";
        add(names_.setters[variable], fmt::format("({}{}value: {}): boolean", keyed, comma, gameType(cell.type)),
            fmt::format("this.logic_.{}({}{}{})", nameOf({"set", ir::Name::Variable, variable}), position, comma,
                        fromGame(cell.type, "value")));
        if (isList)
            add(names_.lengthGetters[variable], "(): number", stored + "length_");
        if (!names_.clearers[variable].empty())
            add(names_.clearers[variable], "(): boolean",
                "this.logic_." + nameOf({"clear", ir::Name::Variable, variable}) + "()");
    }

    Lines publicClass() const {
        Lines members;
        for (std::uint32_t event = 0; event < tables_.events.size(); ++event) {
            if (!names_.senders[event].empty())
                addSender(members, event);
        }
        for (std::uint32_t variable = 0; variable < tables_.variables.size(); ++variable)
            addAccessors(members, variable);
        Lines lines;
        lines.block(fmt::format("export default class {} extends Machine", className()), members);
        return lines;
    }
};

} // namespace

std::string printTypeScript(const Input& input) {
    return TypeScriptPrinter(input).print();
}

std::string printTypeDeclarations(const Input& input) {
    return TypeScriptPrinter(input).declarations();
}

} // namespace stateyard::generate
