#include "app/cli/open_machine.h"

#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"

#include <ostream>

namespace stateyard {

OpenedMachine openToRun(const std::filesystem::path& path, std::ostream& errors) {
    const std::string file = path.string();
    const auto bytes = readTextFile(path);
    auto imported = bytes ? importMachine(path, *bytes) : bytes.error();
    if (!imported) {
        OpenedMachine unread{Machine(), {}, describe(file, imported.error())};
        errors << unread.firstError << '\n';
        return unread;
    }
    for (const ImportNote& remark : imported->remarks) {
        if (!remark.isAboutForeignCode)
            errors << describe(file, remark) << '\n';
    }
    Compilation compilation = compile(imported->machine);
    FileLines lines = formatToRead(path, *bytes) == Format::Machine ? linesOf(imported->machine, *bytes) : FileLines();
    const std::vector<std::string> problems = describe(file, imported->machine, compilation.problems, lines);
    for (const std::string& problem : problems)
        errors << problem << '\n';
    std::string firstError = compilation.program ? std::string() : problems.front();
    return {std::move(imported->machine), std::move(compilation), std::move(firstError), std::move(lines)};
}

} // namespace stateyard
