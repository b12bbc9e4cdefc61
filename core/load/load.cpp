#include "stateyard/load.h"
#include "core/support/utf8.h"

#include "core/compile/context.h"
#include "core/format/machine_file.h"
#include "core/load/reload_warnings.h"
#include "runtime/vm/program_version.h"

namespace stateyard {
namespace {

Loaded compileText(const vm::Source& source, std::string_view name, const vm::Tables* before) {
    const auto machine = format::readMachine(source.text);
    if (!machine)
        return {nullptr, {format::describe(name, machine.error())}};
    compile::Context context(*machine);
    context.tables.source = source;
    compile::analyse(context);
    const compile::Compilation compilation = compile::assemble(
        context, compile::lowerToIr(context, lower::Target::Runtime), compile::CompileMode::ForGames, before);
    const FileLines lines = compilation.problems.empty() ? FileLines() : format::linesOf(*machine, source.text);
    return {compilation.program, compile::describe(name, *machine, compilation.problems, lines)};
}

Loaded loadText(vm::Source source, std::string_view name, Host* host) {
    if (host == nullptr)
        return compileText(source, name, nullptr);
    const Program& before = host->program();
    vm::ProgramVersions& versions = vm::ProgramVersions::of(*host);
    if (source.path.empty())
        source.path = vm::tablesOf(before).source.path;
    Loaded loaded = compileText(source, name, &vm::tablesOf(before));
    if (!loaded)
        return loaded;
    Loaded refused;
    for (const std::string& problem : versions.adopt(loaded.program))
        refused.messages.push_back(std::string(name) + ": error: " + problem);
    for (const std::string& warning : reloadWarnings(versions, before, vm::tablesOf(*loaded.program)))
        loaded.messages.push_back(std::string(name) + ": warning: " + warning);
    return refused.messages.empty() ? loaded : refused;
}

Loaded loadPath(const std::filesystem::path& path, Host* host) {
    auto text = format::readTextFile(path);
    if (!text)
        return {nullptr, {format::describe(utf8Of(path), text.error())}};
    std::error_code ignored;
    return loadText({std::move(*text), utf8Of(std::filesystem::absolute(path, ignored))}, utf8Of(path), host);
}

} // namespace

Loaded load(std::string_view json, std::string_view name) {
    return loadText({std::string(json), {}}, name, nullptr);
}

Loaded loadFile(const std::filesystem::path& path) {
    return loadPath(path, nullptr);
}

Loaded reload(Host& host, std::string_view json, std::string_view name) {
    return loadText({std::string(json), {}}, name, &host);
}

Loaded reloadFile(Host& host, const std::filesystem::path& path) {
    return loadPath(path, &host);
}

} // namespace stateyard
