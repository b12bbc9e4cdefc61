#include "stateyard/load.h"
#include "core/support/utf8.h"

#include "core/compile/context.h"
#include "core/format/machine_file.h"
#include "core/format/used_files.h"
#include "core/load/reload_warnings.h"
#include "core/support/text.h"
#include "runtime/vm/program_version.h"

namespace stateyard {
namespace {

format::FileReader readerFor(const Resolver& resolver, std::string_view name) {
    return [&resolver, name](const std::string& path) -> Expected<format::FileContents, json::ReadError> {
        if (!resolver)
            return json::ReadError{
                0, "the machine was loaded from text, so the game must give a resolver for the files that it uses"};
        const std::string whole = format::pathOfUsed(replaceAll(std::string(name), "\\", "/"), path);
        auto text = resolver(whole);
        if (!text)
            return json::ReadError{0, "the resolver has no file " + quote(whole)};
        return format::FileContents{std::move(*text)};
    };
}

Loaded compileText(vm::Source source, std::string_view name, const format::FileReader& reader,
                   const vm::Tables* before) {
    auto machine = format::readMachine(source.text);
    if (!machine)
        return {nullptr, {format::describe(name, machine.error())}};
    format::readUsedFiles(*machine, name.substr(name.find_last_of("/\\") + 1), reader);
    std::vector<std::string> paths;
    for (const UsedFile* file : machine->allUsedFiles()) {
        if (!file->path.empty())
            source.usedFiles.emplace_back(paths.emplace_back(file->path), file->text);
    }
    compile::Context context(*machine);
    context.tables.source = source;
    compile::analyse(context);
    const compile::Compilation compilation = compile::assemble(
        context, compile::lowerToIr(context, lower::Target::Runtime), compile::CompileMode::ForGames, before);
    const FileLines lines = compilation.problems.empty() ? FileLines() : format::linesOf(*machine, source.text);
    return {compilation.program, compile::describe(name, *machine, compilation.problems, lines), std::move(paths)};
}

Loaded loadText(vm::Source source, std::string_view name, const format::FileReader& reader, Host* host) {
    if (host == nullptr)
        return compileText(std::move(source), name, reader, nullptr);
    const Program& before = host->program();
    vm::ProgramVersions& versions = vm::ProgramVersions::of(*host);
    if (source.path.empty())
        source.path = vm::tablesOf(before).source.path;
    Loaded loaded = compileText(std::move(source), name, reader, &vm::tablesOf(before));
    if (!loaded)
        return loaded;
    Loaded refused{nullptr, {}, loaded.usedFiles};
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
    return loadText({std::move(*text), utf8Of(std::filesystem::absolute(path, ignored))}, utf8Of(path),
                    format::readerOfFolder(path.parent_path()), host);
}

} // namespace

Loaded load(std::string_view json, std::string_view name, const Resolver& resolver) {
    return loadText({std::string(json), {}}, name, readerFor(resolver, name), nullptr);
}

Loaded loadFile(const std::filesystem::path& path) {
    return loadPath(path, nullptr);
}

Loaded reload(Host& host, std::string_view json, std::string_view name, const Resolver& resolver) {
    return loadText({std::string(json), {}}, name, readerFor(resolver, name), &host);
}

Loaded reloadFile(Host& host, const std::filesystem::path& path) {
    return loadPath(path, &host);
}

} // namespace stateyard
