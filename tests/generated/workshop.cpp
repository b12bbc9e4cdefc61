#include "tests/generated/workshop.h"

#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "core/generate/names.h"
#include "tests/generated/script_description.h"
#include "tests/support/machine_text.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <sstream>

namespace stateyard::test {
namespace {

constexpr std::string_view strictFlags = "-Wall -Wextra -Wpedantic -Werror -fno-exceptions -fno-rtti";

// The part of a player that has to name the machine's variables, fields and functions.
class PlayerWriter {
public:
    PlayerWriter(const vm::Tables& tables, const generate::CodeNames& names, bool isCpp)
        : names_(names), tables_(tables), isCpp_(isCpp),
          machine_((isCpp ? "::machines::" : "global::Machines.") + names.machine) {}

    std::string write(const std::string& player) {
        std::string setting;
        std::string showing;
        std::string filling;
        const std::string_view machine = isCpp_ ? "machine->" : "machine.";
        for (std::size_t key = 0; key < tables_.variables.size(); ++key) {
            const ValueType type = tables_.variables[key].type;
            if (tables_.variables[key].isCollection()) {
                addCollection(key, setting, showing);
                continue;
            }
            setting += fmt::format("if (value.key == {}) return {}{}({});\n", key, machine, method(names_.setters[key]),
                                   valueAs(type, "value"));
            showing += show(type, fmt::format("{}{}()", machine, method(names_.getters[key])));
        }
        for (const vm::Cell* field : generate::fieldsByKey(tables_))
            filling += fmt::format("if (value.key == {}) message.{} = {};\n", field->key, names_.fields[field->key],
                                   valueAs(field->type, "value"));
        if (isCpp_)
            return fmt::format("struct {0} final : Player<{1}> {{\n"
                               "bool assign([[maybe_unused]] const AnyValue& value) override {{\n{2}return false; }}\n"
                               "void fill([[maybe_unused]] {1}::Message& message, [[maybe_unused]] const AnyValue& "
                               "value) override {{\n{3}}}\n"
                               "void showVariables() override {{\n{4}}}\n{5}}};\n",
                               player, machine_, setting, filling, showing, functions());
        const std::string fixed = sourceFile("tests/generated/players/MachinePlayer.cs.in");
        return replaced(replaced(fixed, "PLAYER", player), "MACHINE", machine_) +
               fmt::format("sealed partial class {} {{\nbool assign(AnyValue value) {{\n{}return false; }}\n"
                           "void fill(ref {}.Message message, AnyValue value) {{\n{}}}\n"
                           "void showVariables() {{\n{}}}\n{}}}\n",
                           player, setting, machine_, filling, showing, functions());
    }

private:
    void addCollection(std::size_t key, std::string& setting, std::string& showing) const {
        const vm::Cell& cell = tables_.variables[key];
        const auto call = [this](const std::string& name) {
            return (isCpp_ ? "machine->" : "machine.") + method(name);
        };
        const bool isList = cell.collection == Collection::List;
        const ValueType keys = isList ? ValueType{TypeKind::Int} : ValueType{TypeKind::Enum, cell.keyEnum};
        if (cell.collection != Collection::Table)
            setting += fmt::format("if (value.key == {} && value.text == \"sad\") return {}();\n", key,
                                   call(names_.clearers[key]));
        setting += fmt::format("if (value.key == {}) return {}({}, {});\n", key, call(names_.setters[key]),
                               valueAs(keys, "value"), valueAs(cell.type, "value"));
        showing += fmt::format("for (int at = 0; at < {}; ++at) {}",
                               isList ? call(names_.lengthGetters[key]) + "()" : std::to_string(cell.capacity),
                               show(cell.type, fmt::format("{}(({})at)", call(names_.getters[key]), typeName(keys))));
    }

    std::string method(const std::string& name) const {
        return isCpp_ ? generate::uncapitalised(name) : generate::capitalised(name);
    }
    std::string inMachine(const std::string& name) const { return machine_ + (isCpp_ ? "::" : ".") + name; }

    std::string typeName(ValueType type) const {
        if (type.kind == TypeKind::Enum)
            return inMachine(names_.enums[ir::typeOf(type).enumeration]);
        return std::array{"bool", "int", "double", isCpp_ ? "std::string_view" : "string"}[indexOf(type.kind)];
    }

    std::string valueAs(ValueType type, const std::string& value) const {
        if (type.kind == TypeKind::Enum)
            return fmt::format("({}){}.choice()", typeName(type), value);
        return value + std::array{".flag()", ".whole", ".real", ".text"}[indexOf(type.kind)];
    }

    std::string show(ValueType type, const std::string& value) const {
        return fmt::format("show({});\n",
                           type.kind == TypeKind::Enum ? inMachine(method("nameOf")) + '(' + value + ')' : value);
    }

    std::string functions() const {
        std::string all = isCpp_ ? "void onLog(std::string_view line) override { logged(line); }\n" : "";
        for (std::size_t position = 0; position < tables_.functions.size(); ++position) {
            const vm::Function& function = tables_.functions[position];
            std::string parameters;
            std::string body = fmt::format("called({});\n", position);
            for (const vm::Cell& parameter : function.parameters) {
                const std::string name = fmt::format("argument{}", &parameter - function.parameters.data());
                parameters += fmt::format("{}{} {}", parameters.empty() ? "" : ", ", typeName(parameter.type), name);
                body += show(parameter.type, name);
            }
            body += function.result ? "return " + valueAs(function.result->type, "answer()") : "answer()";
            const std::string name = method(names_.functions[position]);
            all += fmt::format("{} {}({}) {}{{\n{}; }}\n", function.result ? typeName(function.result->type) : "void",
                               isCpp_ ? name : inMachine("IHost." + name), parameters, isCpp_ ? "override " : "", body);
        }
        return all;
    }

    const generate::CodeNames& names_;
    const vm::Tables& tables_;
    bool isCpp_;
    std::string machine_;
};

} // namespace

void Workshop::add(const Machine& machine, const Script& script, bool joinsText) {
    if (joinsText)
        joinsText_.insert(fmt::format("machine {}", machines_));
    const std::string name = fmt::format("machine{}", machines_);
    generate::Options options;
    if (withAdapters_)
        options.adapterFor = {format::writeMachine(machine), name + ".machine.json"};
    for (const exchange::FormatNames& names : exchange::formats) {
        // Declarations beside the TypeScript would be passed over.
        const std::string_view more = names.format == exchange::Format::TypeDeclarations ? "_types" : "";
        if (const auto language = exchange::languageOf(names.format))
            folder_.write(name + std::string(more).append(names.ending),
                          generate::generateCode(machine, *language, options)->bytes);
    }
    includes_ += fmt::format("#include \"{}.hpp\"\n", name);
    commands_ += fmt::format("{}\n{}", std::ranges::count(script.commands, '\n'), script.commands);
    expected += fmt::format("machine {}\n{}allocated 0 stepping, 1 saving\n", machines_, script.trace);

    compile::Context build(machine);
    compile::analyse(build);
    const generate::CodeNames names(build);
    const std::string player = fmt::format("Player{}", machines_++);
    descriptions_ += (descriptions_.empty() ? "" : ",\n") + describeForScripts(build.tables, names);
    cppPlayers_ += PlayerWriter(build.tables, names, true).write(player);
    cSharpPlayers_ += PlayerWriter(build.tables, names, false).write(player);
}

std::string Workshop::run(const std::string& command) const {
    const std::string whole = fmt::format("cd '{}' && ({}) > printed.txt 2>&1", folder_.path(), command);
    const int status =
        std::system(whole.c_str()); // NOLINT(bugprone-command-processor): the commands are the tests' own
    std::string printed = folder_.read("printed.txt");
    if (status != 0)
        throw std::runtime_error(command + " failed:\n" + printed.substr(0, 2500));
    return printed;
}

void Workshop::expectSameInCpp(const std::string& compiler) {
    std::string calls;
    for (int machine = 0; machine < machines_; ++machine)
        calls += fmt::format("std::cout << \"machine {0}\\n\"; Player{0}().playScript();\n", machine);
    folder_.write("player.h", sourceFile("tests/generated/players/player.h"));
    folder_.write("players.cpp", fmt::format("#include \"player.h\"\n{}using namespace playing;\n{}int main() {{\n"
                                             "std::ios::sync_with_stdio(false);\n{}}}\n",
                                             includes_, cppPlayers_, calls));
    EXPECT_EQ(run(fmt::format("{} -std=c++17 {} players.cpp -o players", compiler, strictFlags)), "");
    expectSameTrace("./players");
}

void Workshop::expectSameInCSharp() {
    std::string calls;
    for (int machine = 0; machine < machines_; ++machine)
        calls += fmt::format("Player.output.Write(\"machine {0}\\n\"); new Player{0}().PlayScript();\n", machine);
    folder_.write("Player.cs", sourceFile("tests/generated/players/Player.cs"));
    folder_.write("Players.cs",
                  fmt::format("{}static class Program {{ static void Main() {{\n{}Player.output.Flush(); }} }}\n",
                              cSharpPlayers_, calls));
    // Checked arithmetic, which a game may ask for, must change nothing.
    EXPECT_EQ(run("mcs -codepage:utf8 -warn:4 -warnaserror -checked -out:players.exe *.cs" +
                  std::string(withAdapters_ ? " -langversion:7.2 -define:DEBUG '" STATEYARD_SOURCE_DIR
                                              "'/runtime/unity/Runtime/Core/*.cs"
                                            : "")),
              "");
    expectSameTrace("mono players.exe");
}

void Workshop::expectSameInJavaScript() {
    folder_.write("package.json", R"({"type": "module"})");
    folder_.write("machines.json", '[' + descriptions_ + ']');
    // The compiler takes half a second for each machine, so of a large batch it gets the first ten.
    const std::string files = machines_ > 40 ? "machine?.ts machine?_*.ts" : "machine*.ts";
    EXPECT_EQ(run("node '" STATEYARD_SOURCE_DIR "/tests/web/check_types.mjs' " + files), "");
    expectSameTrace("node '" STATEYARD_SOURCE_DIR "/tests/generated/players/player.mjs'");
}

void Workshop::expectSameInGDScript() {
    folder_.write("project.godot", "");
    folder_.write("machines.json", '[' + descriptions_ + ']');
    folder_.write("player.gd", sourceFile("tests/generated/players/player.gd"));
    const std::string godot = "'" STATEYARD_SOURCE_DIR "/tests/tools/godot.sh' --headless --no-header --script ";
    run(godot + "'" STATEYARD_SOURCE_DIR "/tests/godot/warnings_as_errors.gd'");
    // Godot complains of text that a damaged save has made invalid.
    expectSameTrace(godot + "player.gd 2>&1 | grep -v 'Unicode parsing error'; cat trace.txt; true");
}

void Workshop::expectSameInAllButCpp() {
    expectSameInCSharp();
    expectSameInJavaScript();
    expectSameInGDScript();
}

void Workshop::expectHeadersCompile(const std::string& compiler, const std::string& lines) {
    folder_.write("headers.cpp", lines + includes_);
    EXPECT_EQ(run(fmt::format("{} {} -c headers.cpp", compiler, strictFlags)), "");
}

void Workshop::expectSameTrace(const std::string& program) {
    folder_.write("commands.txt", commands_);
    std::istringstream given(run(program + " < commands.txt"));
    std::istringstream wanted(expected);
    std::string machine;
    std::string before;
    for (std::string line, same; std::getline(wanted, line);) {
        const bool isScript = !program.starts_with("mono") && !program.starts_with("./");
        if (isScript && line.starts_with("allocated "))
            continue;
        std::getline(given, same);
        if (program.starts_with("mono") && line.starts_with("allocated ") && joinsText_.contains(machine))
            continue;
        ASSERT_EQ(same, line) << program << ", " << machine << ", after:\n"
                              << before.substr(before.size() - std::min<std::size_t>(before.size(), 1500));
        if (line.starts_with("machine "))
            machine = line;
        if (!line.starts_with("save "))
            before += line + '\n';
    }
    EXPECT_EQ(given.peek(), EOF);
}

} // namespace stateyard::test
