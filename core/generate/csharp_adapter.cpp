// What the adapter of a machine in C# must know of its variables, fields and functions.
#include "core/generate/csharp_code.h"

namespace stateyard::generate {
namespace {

class CSharpAdapterPrinter : public CSharpCode {
public:
    using CSharpCode::CSharpCode;

    Lines print() const {
        Lines logic;
        addVariableAccess(logic);
        addFieldAccess(logic);
        Lines adapter = source();
        addHost(adapter);
        Lines lines;
        lines.block("partial class Logic_", logic);
        lines.block("partial class Adapter_", adapter);
        return lines;
    }

private:
    static constexpr std::string_view value = "global::Stateyard.Value";

    std::string valueOf(ValueType type, const std::string& held) const {
        if (type.kind != TypeKind::Enum)
            return held;
        return fmt::format("choiceOf({}, (int){})", choicesOf(ir::typeOf(type).enumeration), held);
    }

    std::string valueAs(ValueType type) const {
        if (type.kind == TypeKind::Bool || type.kind == TypeKind::String)
            return type.kind == TypeKind::Bool ? "value.Number != 0" : "value.Text";
        return cast(ir::typeOf(type), "value.Number");
    }

    static void addSwitch(Lines& lines, const std::string& head, std::string_view on, const Lines& cases,
                          std::string_view otherwise) {
        Lines body = lineOf("switch ({}) {{", on);
        body.add(cases);
        body.add("default: {}", otherwise);
        body.add("}}");
        lines.block("internal " + head, body);
    }

    void addVariableAccess(Lines& lines) const {
        Lines values;
        Lines lengths;
        for (std::size_t variable = 0; variable < tables_.variables.size(); ++variable) {
            const vm::Cell& cell = tables_.variables[variable];
            const std::string held = "variables." + variableName(variable);
            values.add("case {}: return {};", variable,
                       valueOf(cell.type, cell.isCollection() ? held + "[key]" : held));
            if (cell.isCollection())
                lengths.add("case {}: return {}.length;", variable, held);
        }
        addSwitch(lines, fmt::format("{} valueOf(int variable, int key)", value), "variable", values, "return 0;");
        addSwitch(lines, "int lengthOf(int variable)", "variable", lengths, "return 1;");
        lines.block(fmt::format("internal bool assignVariable(int variable, int key, {} value)", value),
                    settersByNumber([this](ValueType type) { return valueAs(type); }));
        lines.block("internal bool clearVariable(int variable)", clearersByNumber());
    }

    void addFieldAccess(Lines& lines) const {
        Lines reading;
        Lines writing;
        for (const vm::Cell* field : fieldsByKey(tables_)) {
            const std::string held = "message." + names_.fields[field->key];
            reading.add("case {}: return {};", field->key, valueOf(field->type, held));
            writing.add("case {}: {} = {}; break;", field->key, held, valueAs(field->type));
        }
        addSwitch(lines, fmt::format("static {} fieldOf(Message message, int key)", value), "key", reading,
                  "return 0;");
        addSwitch(lines, fmt::format("static void putField(ref Message message, int key, {} value)", value), "key",
                  writing, "break;");
    }

    // A game that is shipped has no link, and so no need of the file.
    Lines source() const {
        Lines lines = lineOf("#if DEBUG");
        Lines constants;
        constants.block("static class Source_", sourceConstants());
        lines.add(constants);
        lines.add("static global::Stateyard.MachineSource source() => new "
                  "global::Stateyard.MachineSource(Source_.sourcePath, "
                  "Source_.sourceText, Source_.usedPaths, Source_.usedTexts);");
        lines.add("#else");
        lines.add("static global::Stateyard.MachineSource source() => null;");
        lines.add("#endif");
        return lines;
    }

    // With `float` for each `double` if `isNarrow`, as Unity's programmers write.
    std::pair<std::string, std::string> delegateAndCall(std::size_t function, const std::string& name,
                                                        bool isNarrow) const {
        const vm::Function& declared = tables_.functions[function];
        const auto isNarrowed = [isNarrow](const vm::Cell& cell) {
            return isNarrow && cell.type.kind == TypeKind::Float;
        };
        const auto typeOf = [&](const vm::Cell& cell) { return isNarrowed(cell) ? "float" : typeName(cell.type); };
        Strings parameters;
        Strings arguments;
        for (const vm::Cell& one : declared.parameters) {
            const std::string& parameter = names_.parameters[function][parameters.size()];
            parameters.push_back(typeOf(one) + ' ' + parameter);
            arguments.push_back((isNarrowed(one) ? "(float)" : "") + parameter);
        }
        return {fmt::format("delegate {} Type_{}({});", declared.result ? typeOf(*declared.result) : "void", name,
                            joined(parameters)),
                fmt::format("{}{}({});", declared.result ? "return " : "", name, joined(arguments))};
    }

    void addHost(Lines& lines) const {
        Lines binding;
        for (std::size_t function = 0; function < tables_.functions.size(); ++function) {
            const std::string method = methodName(names_.functions[function]);
            Lines body;
            for (const bool isNarrow : {false, true}) {
                const std::string name = fmt::format("{}{}_", isNarrow ? "narrow" : "exact", function);
                const auto [type, calling] = delegateAndCall(function, name, isNarrow);
                lines.add("{}", type);
                lines.add("Type_{0} {0};", name);
                binding.add("{0} = binder.Find<Type_{0}>({1});", name, textLiteral(method));
                body.add("{}if ({} != null) {}", isNarrow ? "else " : "", name, calling);
            }
            binding.add("if (exact{0}_ == null && narrow{0}_ == null) binder.Missing.Add({1});", function,
                        textLiteral(signatureForGame(function)));
            if (const auto& result = tables_.functions[function].result)
                body.add("return {};", literal(ir::typeOf(result->type), 0));
            std::string head = signatureOfHostFunction(function);
            lines.block(head.insert(head.find(' ') + 1, "IHost."), body);
        }
        lines.member("public void Bind(global::Stateyard.HostBinder binder)", binding);
        if (logs())
            lines.add("void IHost.OnLog(global::System.Text.StringBuilder line) => Listener?.OnLog(line);");
    }

    // As the game would write the method.
    std::string signatureForGame(std::size_t function) const {
        const vm::Function& declared = tables_.functions[function];
        const auto typeOf = [this](const vm::Cell& cell) {
            if (cell.type.kind == TypeKind::Enum)
                return fmt::format("Machines.{}.{}", names_.machine, typeName(cell.type));
            return cell.type.kind == TypeKind::Float ? "float" : typeName(cell.type);
        };
        Strings parameters;
        for (const vm::Cell& one : declared.parameters)
            parameters.push_back(typeOf(one) + ' ' + names_.parameters[function][parameters.size()]);
        return fmt::format("public {} {}({})", declared.result ? typeOf(*declared.result) : "void",
                           methodName(names_.functions[function]), joined(parameters));
    }
};

} // namespace

Lines cSharpAdapterOf(const Input& input) {
    return CSharpAdapterPrinter(input).print();
}

} // namespace stateyard::generate
