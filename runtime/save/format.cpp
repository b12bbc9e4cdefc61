// The bytes of a save. One description of the format both writes and reads them.
#include "runtime/save/saved.h"
#include "runtime/vm/identity.h"

#include <bit>
#include <utility>

namespace stateyard::save {
namespace {

constexpr std::string_view magic = "STYD";
constexpr std::uint32_t version = 1;

class Writer {
public:
    template <typename Whole>
    void number(Whole whole) {
        for (std::size_t position = 0; position < sizeof whole; ++position)
            bytes += static_cast<char>(static_cast<std::uint64_t>(whole) >> (8 * position));
    }

    void text(const std::string& text) {
        number(static_cast<std::uint32_t>(text.size()));
        bytes += text;
    }

    static bool require(bool holds) { return holds; }

    std::string bytes{magic};
};

// After the first thing that is wrong it gives only zeros.
class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    template <typename Whole>
    void number(Whole& whole) {
        std::uint64_t bits = 0;
        unsigned shift = 0;
        for (const char byte : take(sizeof whole))
            bits |= std::uint64_t{static_cast<unsigned char>(byte)} << std::exchange(shift, shift + 8);
        whole = static_cast<Whole>(bits);
    }

    void text(std::string& text) {
        std::uint32_t size = 0;
        number(size);
        text = take(size);
    }

    bool require(bool holds) { return isSound_ = isSound_ && holds; }
    bool tookAll() const { return isSound_ && rest_.empty(); }

private:
    std::string_view take(std::size_t count) {
        if (!require(count <= rest_.size()))
            return {};
        return std::exchange(rest_, rest_.substr(count)).substr(0, count);
    }

    std::string_view rest_;
    bool isSound_ = true;
};

template <typename Stream>
class Format {
public:
    explicit Format(Stream& stream) : stream_(stream) {}

    void pass(Saved& saved) {
        pass(saved.started, saved.leaves, saved.histories, saved.variables, saved.random, saved.agenda,
             saved.spentTimers, saved.lastEvent);
    }

private:
    template <typename First, typename Second, typename... More>
    void pass(First& first, Second& second, More&... more) {
        pass(first);
        pass(second, more...);
    }

    void pass(std::string& text) { stream_.text(text); }
    void pass(std::uint64_t& number) { stream_.number(number); }
    void pass(History& history) { pass(history.identity, history.remembered); }
    void pass(Event& event) { pass(event.name, event.fields); }
    void pass(Timer& timer) { pass(timer.identity, timer.trigger, timer.period); }
    void pass(DelayedEvent& delayed) { pass(delayed.cancelId, delayed.event); }

    void pass(std::int64_t& time) {
        stream_.number(time);
        stream_.require(time >= 0);
    }

    void pass(bool& flag) {
        std::uint8_t byte = flag ? 1 : 0;
        stream_.number(byte);
        flag = stream_.require(byte <= 1) && byte == 1;
    }

    template <typename Item>
    void pass(std::optional<Item>& item) {
        bool isThere = item.has_value();
        pass(isThere);
        if (isThere)
            pass(item ? *item : item.emplace());
    }

    // The count is not trusted with an allocation.
    template <typename Item>
    void pass(std::vector<Item>& list) {
        auto count = static_cast<std::uint32_t>(list.size());
        stream_.number(count);
        for (std::uint32_t position = 0; stream_.require(true) && position < count; ++position)
            pass(position < list.size() ? list[position] : list.emplace_back());
    }

    void pass(Entry& entry) {
        bool isTimer = std::holds_alternative<Timer>(entry.what);
        pass(entry.left, isTimer);
        if (isTimer && !std::holds_alternative<Timer>(entry.what))
            entry.what = Timer{};
        std::visit([this](auto& what) { this->pass(what); }, entry.what);
    }

    void pass(NamedValue& value) {
        pass(value.name);
        stream_.number(value.kind);
        if (value.kind == TypeKind::Bool) {
            bool flag = value.number != 0;
            pass(flag);
            value.number = flag ? 1 : 0;
        } else if (value.kind == TypeKind::Int) {
            auto whole = static_cast<std::int32_t>(value.number);
            stream_.number(whole);
            value.number = whole;
        } else if (value.kind == TypeKind::Float) {
            auto bits = std::bit_cast<std::uint64_t>(value.number);
            stream_.number(bits);
            value.number = std::bit_cast<double>(bits);
        } else if (stream_.require(value.kind <= TypeKind::Enum)) {
            pass(value.text);
        }
    }

    Stream& stream_;
};

} // namespace

std::vector<std::byte> encode(Saved saved) {
    Writer writer;
    writer.number(version);
    Format(writer).pass(saved);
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
    Format(reader).pass(saved);
    return written == version && reader.tookAll() ? "" : "the save is damaged: its parts do not follow the format";
}

} // namespace stateyard::save
