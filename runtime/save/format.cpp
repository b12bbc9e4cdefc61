// The frame round a save: what it is, its version and its checksum.
#include "runtime/save/bytes.h"
#include "runtime/vm/identity.h"

namespace stateyard::save {
namespace {

constexpr std::string_view magic = "STYD";
constexpr std::uint32_t version = 1;

} // namespace

std::vector<std::byte> encode(Saved saved) {
    Writer writer{std::string(magic)};
    writer.number(version);
    pass(writer, saved);
    writer.number(vm::hashOf(writer.bytes));
    const auto bytes = std::as_bytes(std::span(writer.bytes));
    return {bytes.begin(), bytes.end()};
}

std::string decode(std::span<const std::byte> bytes, Saved& saved) {
    const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (!all.starts_with(magic))
        return "this is no Stateyard save";
    std::uint64_t checksum = 0;
    const std::string_view body = all.substr(0, all.size() - std::min(all.size() - magic.size(), sizeof checksum));
    Reader(all.substr(body.size())).number(checksum);
    Reader reader(body.substr(magic.size()));
    std::uint32_t written = 0;
    reader.number(written);
    if (checksum != vm::hashOf(body))
        return "the save is damaged or cut short: its checksum is wrong";
    if (written > version)
        return "the save is of version " + std::to_string(written) + ", which needs a later Stateyard";
    pass(reader, saved);
    return written == version && reader.tookAll() ? "" : "the save is damaged: its parts do not follow the format";
}

} // namespace stateyard::save
