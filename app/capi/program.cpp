// Loads and destroys programs.
#include "app/capi/handles.h"
#include "core/format/json.h"

using namespace stateyard::capi;

namespace {

std::int32_t handOver(const stateyard::Loaded& loaded, stateyard_program** program) {
    *program = new stateyard_program(loaded);
    return statusOf(*program);
}

} // namespace

int32_t stateyard_program_load(const char* json, int64_t size, const char* name, stateyard_program** program) {
    clearResult(program);
    if (program == nullptr || !isBuffer(json, size))
        return STATEYARD_ERROR_ARGUMENT;
    const std::string_view text(json, static_cast<std::size_t>(size));
    return handOver(name != nullptr ? stateyard::load(text, name) : stateyard::load(text), program);
}

int32_t stateyard_program_load_file(const char* path, stateyard_program** program) {
    clearResult(program);
    if (program == nullptr || path == nullptr)
        return STATEYARD_ERROR_ARGUMENT;
    const std::string_view bytes = path;
    // On Windows, making a path of anything else would throw.
    if (!stateyard::isUtf8(bytes))
        return handOver({nullptr, {"error: the path is not UTF-8"}}, program);
    return handOver(stateyard::loadFile(std::u8string(bytes.begin(), bytes.end())), program);
}

int32_t stateyard_program_destroy(stateyard_program* program) {
    if (!isHandle(program))
        return program == nullptr ? STATEYARD_OK : STATEYARD_ERROR_HANDLE;
    if (program->hosts > 0)
        return STATEYARD_ERROR_IN_USE;
    delete program;
    return STATEYARD_OK;
}

const char* stateyard_program_messages(const stateyard_program* program) {
    return isHandle(program) ? program->messages.c_str() : nullptr;
}
