// Strings, numbers as text, and the words for each fault.

// A string in place. One that is too long keeps its size, so that the machine can refuse it.
template <int capacity>
struct Text {
    static Text of(std::string_view text) { return Text{} = text; }
    Text& operator=(std::string_view text) {
        size = text.size();
        if (size > 0 && size <= capacity)
            std::memmove(bytes.data(), text.data(), size);
        return *this;
    }
    operator std::string_view() const { return {bytes.data(), size <= capacity ? size : 0}; }

    std::size_t size;
    std::array<char, capacity> bytes;
};

#if STATEYARD_COLLECTIONS
// A set and a table are plain arrays.
template <typename Item, int capacity>
struct List {
    Item& operator[](int position) { return items[position]; }
    const Item& operator[](int position) const { return items[position]; }

    int length;
    std::array<Item, capacity> items;
};
#endif

inline std::string_view spell(double number, std::array<char, 48>& digits) {
    const double size = std::fabs(number);
    const auto format =
        size == 0 || (size >= 1e-6 && size < 1e21) ? std::chars_format::fixed : std::chars_format::scientific;
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), size == 0 ? 0.0 : number, format).ptr;
    return {digits.data(), static_cast<std::size_t>(end - digits.data())};
}

inline std::string textOf(double number) {
    std::array<char, 48> digits{};
    return std::string(spell(number, digits));
}

template <typename... Parts>
std::string concat(const Parts&... parts) {
    std::string whole;
    (whole.append(parts), ...);
    return whole;
}

// It holds one byte more than a line may, to tell whether the cut would split a character.
struct LogLine {
    STATEYARD_RARE void add(std::string_view text) { size += text.copy(bytes.data() + size, bytes.size() - size); }
    std::string_view whole() const {
        std::size_t end = size < bytes.size() ? size : size - 1;
        while (end > 0 && end < size && (bytes[end] & 0xC0) == 0x80)
            --end;
        return {bytes.data(), end};
    }

    std::size_t size;
    std::array<char, 1025> bytes;
};

inline std::string_view causeOf(int kind) {
    switch (kind) {
    case 1: return "the result is too large";
    case 2: return "division by zero";
    case 3: return "a negative number has no square root and no fractional power";
    case 4: return "the range of randomInt is empty";
    case 5: return "the value is outside its min and max";
    case 6: return "the string is missing, or longer than the capacity 'string'";
    case 7: return "the time of 'every' must be above zero";
    case 8: return "the event has no such field";
    case 9: return "more events are waiting than the capacity 'raised'";
    case 10: return "more events are waiting than the capacity 'sent'";
    case 11: return "more events are waiting than the capacity 'delayed'";
    case 12: return "an endless loop: 10000 steps with no time passing";
    case 13: return "the list has no item at this index";
    case 14: return "the list has no room for another item";
    case 15: return "the list is empty";
    case 16: return "a weight cannot be below zero";
    case 128: return "the value is not one of its type";
    case 130: return "update needs a time of zero or more";
    case 131: return "the machine has not been started";
    case 133: return "an instance cannot be saved from one of its own callbacks";
    case 135: return "a constant can be set only before the start";
    default: return "an unknown fault";
    }
}
