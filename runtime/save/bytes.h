// Plain values as bytes, for saves and the live link. One description, a struct's `parts`, both writes and reads it.
#pragma once

#include "runtime/save/saved.h"

#include <bit>
#include <utility>

namespace stateyard::save {

struct Writer {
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

    std::string bytes;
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

void pass(auto& stream, std::string& text) {
    stream.text(text);
}

// The only signed numbers are times.
template <std::integral Whole>
void pass(auto& stream, Whole& whole) {
    stream.number(whole);
    stream.require(std::cmp_greater_equal(whole, 0));
}

void pass(auto& stream, bool& flag) {
    std::uint8_t byte = flag ? 1 : 0;
    stream.number(byte);
    flag = stream.require(byte <= 1) && byte == 1;
}

void pass(auto& stream, double& number) {
    auto bits = std::bit_cast<std::uint64_t>(number);
    stream.number(bits);
    number = std::bit_cast<double>(bits);
}

template <typename Item>
void pass(auto& stream, std::optional<Item>& item) {
    bool isThere = item.has_value();
    pass(stream, isThere);
    if (isThere)
        pass(stream, item ? *item : item.emplace());
}

// The count is not trusted with an allocation.
template <typename Item>
void pass(auto& stream, std::vector<Item>& list) {
    auto count = static_cast<std::uint32_t>(list.size());
    stream.number(count);
    for (std::uint32_t position = 0; stream.require(true) && position < count; ++position)
        pass(stream, position < list.size() ? list[position] : list.emplace_back());
}

template <typename... Choices>
void pass(auto& stream, std::variant<Choices...>& choice) {
    auto index = static_cast<std::uint8_t>(choice.index());
    stream.number(index);
    std::size_t position = 0;
    if (stream.require(index < sizeof...(Choices)) && index != choice.index())
        ((position++ == index ? void(choice = Choices{}) : void()), ...);
    std::visit([&](auto& chosen) { pass(stream, chosen); }, choice);
}

template <typename Whole>
    requires requires(Whole whole) { whole.parts(); }
void pass(auto& stream, Whole& whole) {
    std::apply([&](auto&... part) { (pass(stream, part), ...); }, whole.parts());
}

// After the name comes one byte. These follow the values of TypeKind.
constexpr std::uint8_t beforeCollections = 4;
constexpr std::uint8_t unchangedConstant = 8;

void passSingle(auto& stream, NamedValue& value) {
    if (value.kind == TypeKind::Bool) {
        bool flag = value.number != 0;
        pass(stream, flag);
        value.number = flag ? 1 : 0;
    } else if (value.kind == TypeKind::Int) {
        auto whole = static_cast<std::int32_t>(value.number);
        stream.number(whole);
        value.number = whole;
    } else if (value.kind == TypeKind::Float) {
        pass(stream, value.number);
    } else if (stream.require(value.kind <= TypeKind::Enum)) {
        pass(stream, value.text);
    }
}

void pass(auto& stream, NamedValue& value) {
    pass(stream, value.name);
    auto form = static_cast<std::uint8_t>(value.kind);
    if (value.isUnchanged || value.collection != Collection::None)
        form = value.isUnchanged ? unchangedConstant : beforeCollections + static_cast<std::uint8_t>(value.collection);
    stream.number(form);
    value.isUnchanged = form == unchangedConstant;
    if (form <= beforeCollections) {
        value.kind = static_cast<TypeKind>(form);
        passSingle(stream, value);
    } else if (!value.isUnchanged && stream.require(form < unchangedConstant)) {
        value.collection = static_cast<Collection>(form - beforeCollections);
        auto count = static_cast<std::uint32_t>(value.items.size());
        stream.number(count);
        for (std::uint32_t position = 0; stream.require(true) && position < count; ++position) {
            NamedValue& item = position < value.items.size() ? value.items[position] : value.items.emplace_back();
            pass(stream, item.name);
            stream.number(item.kind);
            passSingle(stream, item);
        }
    }
}

} // namespace stateyard::save
