// Loads, reloads and destroys programs.
#include "app/capi/handles.h"
#include "core/support/utf8.h"
#include "runtime/vm/program_version.h"

using namespace stateyard::capi;

namespace {

std::int32_t handOver(const stateyard::Loaded& loaded, stateyard_program** program) {
    *program = new stateyard_program(loaded);
    return statusOf(*program);
}

std::int32_t keepMessages(const stateyard::Loaded& loaded, stateyard_host& host) {
    host.message = asLines(loaded.messages);
    return loaded ? STATEYARD_OK : STATEYARD_ERROR_REFUSED;
}

stateyard::Resolver resolverOf(stateyard_resolver resolver, void* user) {
    if (resolver == nullptr)
        return {};
    return [=](const std::string& path) -> std::optional<std::string> {
        std::int64_t size = 0;
        const char* const text = resolver(user, path.c_str(), &size);
        if (text == nullptr || !isBuffer(text, size))
            return std::nullopt;
        return std::string(text, static_cast<std::size_t>(size));
    };
}

template <typename Load>
stateyard::Loaded loadPath(std::string_view path, Load load) {
    // On Windows, making a path of anything else would throw.
    if (!stateyard::isUtf8(path))
        return {nullptr, {"error: the path is not UTF-8"}};
    return load(stateyard::pathFromUtf8(path));
}

} // namespace

int32_t stateyard_program_load(const char* json, int64_t size, const char* name, stateyard_program** program) {
    return stateyard_program_load_with(json, size, name, nullptr, nullptr, program);
}

int32_t stateyard_program_load_with(const char* json, int64_t size, const char* name, stateyard_resolver resolver,
                                    void* user, stateyard_program** program) {
    clearResult(program);
    if (program == nullptr || !isBuffer(json, size))
        return STATEYARD_ERROR_ARGUMENT;
    const std::string_view text(json, static_cast<std::size_t>(size));
    return handOver(stateyard::load(text, name != nullptr ? name : "machine", resolverOf(resolver, user)), program);
}

int32_t stateyard_program_load_file(const char* path, stateyard_program** program) {
    clearResult(program);
    if (program == nullptr || path == nullptr)
        return STATEYARD_ERROR_ARGUMENT;
    return handOver(loadPath(path, stateyard::loadFile), program);
}

int32_t stateyard_program_destroy(stateyard_program* program) {
    if (!isHandle(program))
        return program == nullptr ? STATEYARD_OK : STATEYARD_ERROR_HANDLE;
    if (program->hosts > 0)
        return STATEYARD_ERROR_IN_USE;
    delete program;
    return STATEYARD_OK;
}

const char* stateyard_program_used_files(const stateyard_program* program) {
    return isHandle(program) ? program->usedFiles.c_str() : nullptr;
}

const char* stateyard_program_messages(const stateyard_program* program) {
    return isHandle(program) ? program->messages.c_str() : nullptr;
}

int32_t stateyard_host_reload(stateyard_host* host, const char* json, int64_t size, const char* name) {
    return stateyard_host_reload_with(host, json, size, name, nullptr, nullptr);
}

int32_t stateyard_host_reload_with(stateyard_host* host, const char* json, int64_t size, const char* name,
                                   stateyard_resolver resolver, void* user) {
    if (!isHandle(host))
        return STATEYARD_ERROR_HANDLE;
    if (!isBuffer(json, size))
        return STATEYARD_ERROR_ARGUMENT;
    const std::string_view text(json, static_cast<std::size_t>(size));
    return keepMessages(
        stateyard::reload(host->host, text, name != nullptr ? name : "machine", resolverOf(resolver, user)), *host);
}

int32_t stateyard_host_reload_file(stateyard_host* host, const char* path) {
    if (!isHandle(host))
        return STATEYARD_ERROR_HANDLE;
    if (path == nullptr)
        return STATEYARD_ERROR_ARGUMENT;
    return keepMessages(loadPath(path, std::bind_front(stateyard::reloadFile, std::ref(host->host))), *host);
}

const char* stateyard_host_message(const stateyard_host* host) {
    return isHandle(host) ? host->message.c_str() : nullptr;
}

// The handle is made on demand, since the live link reloads without passing through here.
const stateyard_program* stateyard_host_program(stateyard_host* host) {
    if (!isHandle(host))
        return nullptr;
    const auto& latest = stateyard::vm::ProgramVersions::of(host->host).latest().program;
    if (latest == host->program.program)
        return &host->program;
    if (host->reloads.empty() || host->reloads.front().program != latest) {
        stateyard::Loaded loaded{latest, {}};
        for (const auto& [path, text] : stateyard::vm::tablesOf(*latest).source.usedFiles)
            loaded.usedFiles.push_back(path);
        host->reloads.emplace_front(loaded).hosts = 1;
    }
    return &host->reloads.front();
}
