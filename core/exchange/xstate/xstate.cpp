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

namespace stateyard::xstate {
namespace {

constexpr std::string_view machineHolder = "meta";
// Code in a name can be read back only with its types, so they travel apart from the machine too.
constexpr std::string_view typesHolder = "schemas";

bool embedMachine(Json& config, std::string_view holderKey, const Machine& machine) {
    const Json* existing = config.find(holderKey);
    auto file = parseJson(writeMachine(machine));
    if (!file || (existing != nullptr && !isObject(*existing)))
        return false;
    Json holder = existing != nullptr ? *existing : objectOf();
    take(holder, ownKey);
    put(holder, ownKey, std::move(*file));
    take(config, holderKey);
    put(config, holderKey, std::move(holder));
    return true;
}

std::optional<Machine> takeEmbeddedMachine(Json& config, std::string_view holderKey, std::vector<ImportNote>& remarks) {
    const auto holder = std::ranges::find(config.items, holderKey, &Json::key);
    const auto file = holder == config.items.end() ? std::nullopt : take(*holder, ownKey);
    if (!file)
        return std::nullopt;
    if (holder->items.empty())
        config.items.erase(holder);
    auto machine = readMachine(toJson(*file));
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

Expected<Imported, ReadError> readWithTypes(Json config, const std::string& name, const std::optional<Machine>& carried,
                                            std::vector<ImportNote> remarks) {
    const auto types = takeEmbeddedMachine(config, typesHolder, remarks);
    const std::optional<Machine>& declared = types ? types : carried;
    auto read = readConfig(config, name, declared ? &*declared : nullptr);
    if (read)
        read->remarks.insert(read->remarks.begin(), remarks.begin(), remarks.end());
    return read;
}

} // namespace
} // namespace stateyard::xstate

namespace stateyard {

Expected<Imported, ReadError> importXState(std::string_view bytes, const std::string& name) {
    auto config = parseJson(bytes);
    if (!config)
        return config.error();
    if (!xstate::isObject(*config))
        return ReadError{config->line, "an XState config is an object, in { }"};
    std::vector<ImportNote> remarks;
    const auto carried = xstate::takeEmbeddedMachine(*config, xstate::machineHolder, remarks);
    auto read = xstate::readWithTypes(std::move(*config), name, carried, std::move(remarks));
    if (!read || !carried)
        return read;
    return reconcile(*carried, std::move(*read), [&](const Machine& machine) -> std::optional<Imported> {
        auto written = xstate::configWithTypes(machine);
        if (!written)
            return std::nullopt;
        auto again = xstate::readWithTypes(std::move(written->json), name, carried, {});
        return again ? std::optional(std::move(*again)) : std::nullopt;
    });
}

Expected<Exported, std::string> exportXState(const Machine& machine) {
    auto config = xstate::configWithTypes(machine);
    if (!config)
        return config.error();
    if (!xstate::embedMachine(config->json, xstate::machineHolder, machine))
        config->losses.emplace_back(
            "the layout and the stage: the machine's 'meta' is no object, and cannot hold them");
    return Exported{xstate::prettyJson(config->json), std::move(config->losses), std::move(config->sidecar)};
}

} // namespace stateyard
