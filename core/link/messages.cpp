#include "core/link/messages.h"

#include "runtime/save/bytes.h"

namespace stateyard::link {
namespace {

std::string bytesOf(auto& message) {
    save::Writer writer;
    save::pass(writer, message);
    return std::move(writer.bytes);
}

} // namespace

std::optional<std::string> UsedFileTexts::textOf(const std::string& path) const {
    const auto found = std::ranges::find(files, path, &File::path);
    return found == files.end() ? std::nullopt : std::optional(found->text);
}

std::string encode(ToGame message) {
    return bytesOf(message);
}

std::string encode(ToEditor message) {
    return bytesOf(message);
}

template <typename Message>
std::optional<Message> decode(std::string_view bytes) {
    save::Reader reader(bytes);
    Message message;
    save::pass(reader, message);
    return reader.tookAll() ? std::optional(std::move(message)) : std::nullopt;
}

template std::optional<ToGame> decode(std::string_view);
template std::optional<ToEditor> decode(std::string_view);

} // namespace stateyard::link
