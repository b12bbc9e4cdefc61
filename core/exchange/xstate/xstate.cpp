// Lets an exported config carry its machine, and finds that machine again on import.
#include "core/exchange/xstate/xstate.h"

#include "core/exchange/common/round_trip.h"
#include "core/exchange/xstate/always_flags.h"
#include "core/exchange/xstate/config_reader.h"
#include "core/exchange/xstate/config_writer.h"
#include "core/exchange/xstate/json_tree.h"
#include "core/exchange/xstate/naming.h"
#include "core/format/machine_file.h"

#include <fmt/core.h>

namespace stateyard::exchange::xstate {
namespace {

constexpr std::string_view machineHolder = "meta";
// Code in a name can be read back only with its types, so they travel apart from the machine too.
constexpr std::string_view typesHolder = "schemas";

bool embedMachine(Json& config, std::string_view holderKey, const Machine& machine) {
    const Json* existing = config.find(holderKey);
    auto file = json::parseJson(format::writeMachine(machine));
    if (!file || (existing != nullptr && !isObject(*existing)))
        return false;
    Json holder = existing != nullptr ? *existing : objectOf();
    take(holder, ownKey);
    put(holder, ownKey, std::move(*file));
    take(config, holderKey);
    put(config, holderKey, std::move(holder));
    return true;
}

std::optional<Machine> takeEmbeddedMachine(Json& config, std::string_view holderKey,
                                           std::vector<format::ImportNote>& remarks) {
    const auto holder = std::ranges::find(config.items, holderKey, &Json::key);
    const auto file = holder == config.items.end() ? std::nullopt : take(*holder, ownKey);
    if (!file)
        return std::nullopt;
    if (holder->items.empty())
        config.items.erase(holder);
    auto machine = format::readMachine(json::toJson(*file));
    if (machine)
        return std::move(*machine);
    remarks.push_back(
        {file->line, fmt::format("{}.{} is damaged, and is left out: {}", holderKey, ownKey, machine.error().message)});
    return std::nullopt;
}

Expected<Config, std::string> configWithTypes(const Machine& flagged) {
    const std::optional<Machine> plain = withoutAlwaysFlags(flagged);
    const Machine& machine = plain ? *plain : flagged;
    auto config = writeConfig(machine);
    if (config && config->sidecar) {
        Machine types(machine.name());
        types.declarations = machine.declarations;
        embedMachine(config->json, typesHolder, types);
    }
    return config;
}

Expected<format::Imported, json::ReadError> readWithTypes(Json config, const std::string& name,
                                                          const std::optional<Machine>& carried,
                                                          std::vector<format::ImportNote> remarks) {
    const auto types = takeEmbeddedMachine(config, typesHolder, remarks);
    const std::optional<Machine>& declared = types ? types : carried;
    auto read = readConfig(config, name, declared ? &*declared : nullptr);
    if (read)
        read->remarks.insert(read->remarks.begin(), remarks.begin(), remarks.end());
    return read;
}

} // namespace
} // namespace stateyard::exchange::xstate

namespace stateyard::exchange::xstate {

Expected<format::Imported, json::ReadError> importXState(std::string_view bytes, const std::string& name) {
    auto config = json::parseJson(bytes);
    if (!config)
        return config.error();
    if (!isObject(*config))
        return json::ReadError{config->line, "an XState config is an object, in { }"};
    std::vector<format::ImportNote> remarks;
    const auto carried = takeEmbeddedMachine(*config, machineHolder, remarks);
    auto read = readWithTypes(std::move(*config), name, carried, std::move(remarks));
    if (!read || !carried)
        return read;
    return reconcile(*carried, std::move(*read), [&](const Machine& machine) -> std::optional<format::Imported> {
        auto written = configWithTypes(machine);
        if (!written)
            return std::nullopt;
        auto again = readWithTypes(std::move(written->json), name, carried, {});
        return again ? std::optional(std::move(*again)) : std::nullopt;
    });
}

Expected<format::Exported, std::string> exportXState(const Machine& machine) {
    auto config = configWithTypes(machine);
    if (!config)
        return config.error();
    if (!embedMachine(config->json, machineHolder, machine))
        config->losses.emplace_back(
            "the layout and the stage: the machine's 'meta' is not an object, so it cannot hold them");
    return format::Exported{prettyJson(config->json), std::move(config->losses), std::move(config->sidecar)};
}

} // namespace stateyard::exchange::xstate
