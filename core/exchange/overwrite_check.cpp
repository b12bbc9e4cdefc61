#include "core/exchange/overwrite_check.h"

#include "core/exchange/common/generated_mark.h"
#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "core/support/text.h"

#include <boost/crc.hpp>
#include <fmt/core.h>

#include <fstream>
#include <set>

namespace stateyard::exchange {
namespace {

constexpr std::string_view importChecksumKey = "x-import-checksum";

// The size is zero where writing can lose nothing: no file, an empty one, a pipe or a device.
std::uintmax_t bytesAtRisk(const std::filesystem::path& path) {
    std::error_code isNoRegularFile;
    const std::uintmax_t size = std::filesystem::file_size(path, isNoRegularFile);
    return isNoRegularFile ? 0 : size;
}

// Of a file beyond the size of any machine, only the start.
std::string contentOfOldFile(const std::filesystem::path& path) {
    std::string bytes(std::min<std::uintmax_t>(bytesAtRisk(path), format::maxFileBytes), '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

// With their ids, which keep the names that renamed states had.
std::set<std::string_view> stateNamesIn(const Machine& machine) {
    std::set<std::string_view> names;
    for (const StateHandle state : machine.subtree()) {
        const std::string_view id = machine[state].id;
        if (state != rootState)
            names.insert({machine[state].name, id.empty() ? machine[state].name : id.substr(id.rfind('/') + 1)});
    }
    return names;
}

// The name alone is too little, since every new machine is "Untitled". The id is too little, since a copy shares it.
bool isVersionOf(const Machine& old, const Machine& machine) {
    const auto before = stateNamesIn(old);
    const auto now = stateNamesIn(machine);
    const std::size_t shared = std::ranges::count_if(before, [&now](auto name) { return now.contains(name); });
    return old.name() == machine.name() && 2 * shared >= std::min(before.size(), now.size()) &&
           (shared > 0 || before.empty());
}

// Without what an import notes for its own use, which differs between releases.
std::string withoutImportKeys(Machine machine) {
    for (const StateHandle state : machine.subtree())
        std::erase_if(machine.states[state].extra,
                      [](const ExtraKey& one) { return one.key == importChecksumKey || one.key == "x-xstate"; });
    return format::writeMachine(machine);
}

std::optional<std::string> workInMachineFile(const Machine& old, std::string_view bytes, const ExportSource& source) {
    const bool isSameMachine = isVersionOf(old, source.read.machine);
    if (source.isImport) {
        Machine marked = old;
        markAsUneditedImport(marked);
        const auto fresh = format::readMachine(bytes);
        const std::string text = format::writeMachine(old);
        if (text == format::writeMachine(marked) || text == source.read.carried ||
            (fresh && withoutImportKeys(*fresh) == withoutImportKeys(old)))
            return std::nullopt;
    }
    if (!isSameMachine)
        return "another machine, " + quote(old.name());
    return source.isImport ? std::optional("a machine with edits that the imported file lacks") : std::nullopt;
}

} // namespace

void markAsUneditedImport(Machine& machine) {
    ExtraKeys& keys = machine.states[rootState].extra;
    std::erase_if(keys, [](const ExtraKey& one) { return one.key == importChecksumKey; });
    const std::string bytes = format::writeMachine(machine);
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    keys.push_back({std::string(importChecksumKey), fmt::format("\"{:08x}\"", crc.checksum())});
}

std::optional<std::string> describeDataLoss(const std::filesystem::path& path, std::string_view bytes,
                                            const ExportSource& source) {
    if (std::error_code missing; bytesAtRisk(path) == 0 || std::filesystem::equivalent(path, source.file, missing))
        return std::nullopt;
    const std::string old = contentOfOldFile(path);
    if (old == bytes || isGeneratedFile(old))
        return std::nullopt;
    // By the content alone, since --format can put any format under any ending.
    const InputFormat format = formatToRead({}, old);
    const auto read = importMachine({}, old);
    if (!read || (format != InputFormat::Machine && !read->hasEmbeddedMachine))
        return "something that Stateyard did not export";
    if (format == InputFormat::Machine)
        return workInMachineFile(read->machine, bytes, source);
    if (format::writeMachine(read->machine) == read->carried)
        return std::nullopt;
    return "an export that has been edited since";
}

bool isSidecarPathTaken(const std::filesystem::path& path, const format::SidecarFile& sidecar) {
    return bytesAtRisk(path) > 0 && !contentOfOldFile(path).starts_with(sidecar.firstLine);
}

} // namespace stateyard::exchange
