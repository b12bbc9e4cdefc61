#include "core/link/channel.h"

#include "runtime/save/bytes.h"

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>

#include <cstdio>

// Only making a context can come here, when the process has run out of memory or of files.
template <typename Exception>
void asio::detail::throw_exception(const Exception& exception) { // NOLINT(readability-identifier-naming)
    std::fprintf(stderr, "Stateyard's live link: %s\n", exception.what());
    std::abort();
}

namespace stateyard::link {
namespace {

using asio::ip::tcp;
using Context = std::shared_ptr<asio::io_context>;

constexpr std::size_t lengthBytes = sizeof(std::uint32_t);

tcp::endpoint loopback(std::uint16_t port) {
    return {asio::ip::address_v4::loopback(), port};
}

// A program that the game starts would otherwise hold the link open after the game has gone.
void keepFromChildren(tcp::socket::native_handle_type socket) {
#ifdef _WIN32
    SetHandleInformation(reinterpret_cast<HANDLE>(static_cast<SOCKET>(socket)), HANDLE_FLAG_INHERIT, 0);
#else
    fcntl(socket, F_SETFD, FD_CLOEXEC);
#endif
}

std::error_code bindTo(tcp::acceptor& acceptor, std::uint16_t port) {
    std::error_code error;
    if (acceptor.open(tcp::v4(), error))
        return error;
    keepFromChildren(acceptor.native_handle());
#ifndef _WIN32
    // Else the closed connections of a game that has ended would hold its port. On Windows this would share the port.
    if (acceptor.set_option(tcp::acceptor::reuse_address(true), error))
        return error;
#endif
    return acceptor.bind(loopback(port), error);
}

} // namespace

struct Channel::Socket {
    Context context;
    tcp::socket socket{*context};
};

struct TcpListener::Acceptor {
    Context context = std::make_shared<asio::io_context>();
    tcp::acceptor acceptor{*context};
};

Channel::Channel(std::unique_ptr<Socket> socket) : socket_(std::move(socket)) {
    keepFromChildren(socket_->socket.native_handle());
    std::error_code error;
    if (socket_->socket.non_blocking(true, error) || socket_->socket.set_option(tcp::no_delay(true), error))
        close();
}

Channel::Channel(std::uint16_t port)
    : Channel([port] {
          auto made = std::make_unique<Socket>(Socket{std::make_shared<asio::io_context>()});
          if (std::error_code error; made->socket.connect(loopback(port), error))
              error = made->socket.close(error);
          return made;
      }()) {}

Channel::Channel(Channel&& other) noexcept = default;
Channel& Channel::operator=(Channel&& other) noexcept = default;
Channel::~Channel() = default;

bool Channel::isOpen() const {
    return socket_ != nullptr;
}

void Channel::close() {
    socket_.reset();
}

void Channel::send(std::string_view message) {
    save::Writer length;
    length.number(static_cast<std::uint32_t>(message.size()));
    sendBytes(length.bytes);
    sendBytes(message);
}

void Channel::flush() {
    if (!isOpen() || outgoing_.empty())
        return;
    std::error_code error;
    written_ += socket_->socket.write_some(asio::buffer(outgoing_) + written_, error);
    if (error && error != asio::error::would_block)
        close();
    if (written_ == outgoing_.size()) {
        outgoing_.clear();
        written_ = 0;
    }
}

// It reads no further than the message's end, so a flood stays with the sender.
std::optional<std::string> Channel::receive(std::size_t mostBytes) {
    while (isOpen()) {
        std::uint32_t length = 0;
        save::Reader(incoming_).number(length);
        if (length > mostBytes)
            break;
        if (incoming_.size() == lengthBytes + length)
            return std::exchange(incoming_, {}).substr(lengthBytes);
        std::array<char, 16'384> bytes;
        std::error_code error;
        const std::size_t count =
            socket_->socket.read_some(asio::buffer(bytes, lengthBytes + length - incoming_.size()), error);
        if (error == asio::error::would_block)
            return std::nullopt;
        if (error)
            break;
        incoming_.append(bytes.data(), count);
    }
    close();
    return std::nullopt;
}

TcpListener::TcpListener() : acceptor_(std::make_unique<Acceptor>()) {
    tcp::acceptor& acceptor = acceptor_->acceptor;
    std::error_code error = bindTo(acceptor, 0);
    if (!error && !acceptor.listen(tcp::acceptor::max_listen_connections, error) && !acceptor.non_blocking(true, error))
        number_ = acceptor.local_endpoint(error).port();
    if (error)
        problem_ = "no port can be opened: " + error.message();
}

TcpListener::~TcpListener() = default;

// Binding does not disturb the game, and cannot hang on one that a debugger has stopped.
bool TcpListener::hasListener(std::uint16_t port) {
    Acceptor trial;
    return static_cast<bool>(bindTo(trial.acceptor, port));
}

std::optional<Channel> TcpListener::accept() {
    auto socket = std::make_unique<Channel::Socket>(Channel::Socket{acceptor_->context});
    if (std::error_code error; !problem_.empty() || acceptor_->acceptor.accept(socket->socket, error))
        return std::nullopt;
    return Channel(std::move(socket));
}

} // namespace stateyard::link
