#include "stateyard/load.h"

#include "core/compile/compiler.h"
#include "core/format/machine_file.h"

namespace stateyard {

Loaded load(std::string_view json, std::string_view name) {
    const auto machine = readMachine(json);
    if (!machine)
        return {nullptr, {describe(name, machine.error())}};
    const Compilation compilation = compile(*machine, Tuning::ForGames);
    return {compilation.program, describe(name, *machine, compilation.problems)};
}

Loaded loadFile(const std::filesystem::path& path) {
    const std::u8string utf8 = path.u8string();
    const std::string name(utf8.begin(), utf8.end());
    const auto text = readTextFile(path);
    if (!text)
        return {nullptr, {describe(name, text.error())}};
    return load(*text, name);
}

} // namespace stateyard
