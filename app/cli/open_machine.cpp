#include "app/cli/open_machine.h"

#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "core/support/utf8.h"

#include <ostream>

namespace stateyard::cli {

OpenedMachine openToRun(const std::filesystem::path& path, std::ostream& errors) {
    const std::string file = utf8Of(path);
    const auto bytes = format::readTextFile(path);
    auto imported = bytes ? exchange::importWithUsedFiles(path, *bytes) : bytes.error();
    if (!imported) {
        OpenedMachine unread{Machine(), {}, format::describe(file, imported.error())};
        errors << unread.firstError << '\n';
        return unread;
    }
    for (const format::ImportNote& remark : imported->remarks) {
        if (!remark.isAboutForeignCode)
            errors << exchange::describe(file, remark) << '\n';
    }
    compile::Compilation compilation = compile::compile(imported->machine);
    FileLines lines = exchange::formatToRead(path, *bytes) == exchange::InputFormat::Machine
                          ? format::linesOf(imported->machine, *bytes)
                          : FileLines();
    const std::vector<std::string> problems = compile::describe(file, imported->machine, compilation.problems, lines);
    for (const std::string& problem : problems)
        errors << problem << '\n';
    std::string firstError = compilation.program ? std::string() : problems.front();
    return {std::move(imported->machine), std::move(compilation), std::move(firstError), std::move(lines)};
}

} // namespace stateyard::cli
