// Messages over the loopback interface, each after its length. Nothing here waits for the other side.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace stateyard::link {

class Channel {
public:
    // It is closed if nobody listens there.
    explicit Channel(std::uint16_t port);
    Channel(Channel&& other) noexcept;
    Channel& operator=(Channel&& other) noexcept;
    ~Channel();

    bool isOpen() const;
    void close();

    // It goes out with the next `flush`.
    void send(std::string_view message);
    // As they are, with no length before them.
    void sendBytes(std::string_view bytes) { outgoing_ += bytes; }
    void flush();
    // Whether the other side has yet to make room for something that was sent.
    bool isBehind() const { return !outgoing_.empty(); }

    // The next whole message. One that claims more than `mostBytes` closes the channel.
    std::optional<std::string> receive(std::size_t mostBytes);

private:
    friend class TcpListener;
    struct Socket;

    explicit Channel(std::unique_ptr<Socket> socket);

    std::unique_ptr<Socket> socket_;
    std::string incoming_;
    std::string outgoing_;
    std::size_t written_ = 0;
};

// Listens on a port of the system's choosing.
class TcpListener {
public:
    TcpListener();
    ~TcpListener();

    static bool hasListener(std::uint16_t port);

    // Why it does not listen, or nothing.
    const std::string& problem() const { return problem_; }
    std::uint16_t number() const { return number_; }
    std::optional<Channel> accept();

private:
    struct Acceptor;

    std::unique_ptr<Acceptor> acceptor_;
    std::uint16_t number_ = 0;
    std::string problem_;
};

} // namespace stateyard::link
