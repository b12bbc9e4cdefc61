// How C# spells the types, literals and tables of a machine.
#pragma once

#include "core/generate/printer.h"

namespace stateyard::generate {

class CSharpCode : public Printer {
public:
    explicit CSharpCode(const Input& input) : Printer(input, {".", ".", "Support_"}) {}

protected:
    std::string_view nameOfKind(ir::Kind kind) const override {
        return std::array{"void", "bool", "int", "long", "double", "string", "", "Message", "string"}[indexOf(kind)];
    }

    std::string cast(ir::Type type, const std::string& value) const override {
        return type.kind == ir::Kind::TextBuffer ? value : fmt::format("({})({})", typeName(type), value);
    }

    std::string textLiteral(std::string_view text) const override {
        return quoted(text, [](char32_t character, std::string_view) {
            return fmt::format("\\u{:04X}", static_cast<std::uint32_t>(character));
        });
    }

    std::string methodName(const std::string& name) const override { return capitalised(name); }

    std::string_view modifiersOf(const ir::Function& function) const override {
        return function.isStatic ? "internal static " : "internal ";
    }

    std::string row(std::string_view type, const Strings& cells) const override {
        return fmt::format("new Support_.{}({})", type, joined(cells));
    }

    void addTable(Lines& lines, std::string_view type, const std::string& name, const Strings& rows) const override {
        Lines body;
        for (const std::string& one : rows)
            body.add("{},", one);
        lines.block(
            fmt::format("internal static readonly {}{}[] {} =", type.empty() ? "string" : "Support_.", type, name),
            body, "};");
    }

    void addConstant(Lines& lines, ir::Type type, std::string_view name, const std::string& value) const override {
        lines.add("internal const {} {} = {};", typeName(type), name, value);
    }

    std::string collectionType(const vm::Cell& collection) const override {
        return fmt::format("Support_.Items<{}>", typeName(collection.type));
    }

    std::string collectionValue(const vm::Cell& collection, const Strings& items) const override {
        return fmt::format("new {}({}, new {}[] {{ {} }})", collectionType(collection), collection.capacity,
                           typeName(collection.type), joined(items));
    }

    bool logs() const {
        return std::ranges::any_of(context_.code, [](const compile::ParsedCode& code) {
            bool found = false;
            compile::forEachExpr(
                code, [&found](const language::Expr& part) { found = found || part.kind == language::ExprKind::Log; });
            return found;
        });
    }
};

// The machine's own half of what Adapter.cs declares, as members of its class.
Lines cSharpAdapterOf(const Input& input);

} // namespace stateyard::generate
