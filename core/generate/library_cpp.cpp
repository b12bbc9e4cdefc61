// The members that the dialect cannot say, in C++.
#include "core/generate/library.h"

namespace stateyard::codegen {

const std::string_view cppPrimitives = R"cpp_primitives(
#if text
// A string in place. One that is too long keeps its size, so that the machine can refuse it.
public struct KeptText {
    KeptText& operator=(std::string_view text) {
        size = text.size();
        if (size > 0 && size <= sizeof bytes)
            std::memmove(bytes, text.data(), size);
        return *this;
    }
    operator std::string_view() const { return {bytes, size <= sizeof bytes ? size : 0}; }
    std::size_t size;
    char bytes[stringCapacity];
}
#end

public explicit Self(Host& host) : host_(&host) {}

// Without a host, faults go to standard error. #if !functions
public Self() = default; #if !functions

// For a copy that belongs to another object.
public void attach(Host& host) { host_ = &host; }

public Restored restore(const void* data, std::size_t size) {
    const auto* first = static_cast<const std::byte*>(data);
    return restore(std::vector<std::byte>(first, first + size));
}

// It holds one byte more than a line may, to tell whether the cut would split a character.
struct LogBuffer {
    LogBuffer() {} // leaves the bytes alone
    void clear() { size = 0; }
    STATEYARD_RARE void addText(std::string_view text) { size += text.copy(bytes + size, sizeof bytes - size); }
    STATEYARD_RARE void addNumber(double number) {
        const double magnitude = std::fabs(number);
        const bool isPlain = magnitude == 0 || (magnitude >= 1e-6 && magnitude < 1e21);
        char digits[48];
        const auto format = isPlain ? std::chars_format::fixed : std::chars_format::scientific;
        const char* end = std::to_chars(digits, digits + sizeof digits, magnitude == 0 ? 0.0 : number, format).ptr;
        addText({digits, static_cast<std::size_t>(end - digits)});
    }
    std::string_view wholeLine() const {
        std::size_t end = size < sizeof bytes ? size : size - 1;
        while (end > 0 && end < size && (bytes[end] & 0xC0) == 0x80)
            --end;
        return {bytes, end};
    }
    std::string copy() const { return std::string(wholeLine()); }
    std::size_t size;
    char bytes[1025];
}

// A copy of a machine is in no call.
class CallPointer {
public:
    CallPointer() = default;
    CallPointer(const CallPointer&) noexcept {}
    CallPointer& operator=(const CallPointer&) noexcept { return *this; }
    CallFrame* operator->() const { return call; }
    operator CallFrame*() const { return call; }
    CallFrame* call = nullptr;
}

// Lasts as long as a call, even if the host throws.
essential class CallVisit {
public:
    CallVisit(CallPointer& pointer, CallFrame& call) : pointer_(pointer) { pointer_.call = &call; }
    CallVisit(const CallVisit&) = delete;
    ~CallVisit() { pointer_.call = nullptr; }
private:
    CallPointer& pointer_;
}

CallPointer call_;

essential CallFrame roomyCall_{}; // too large for the stack #if roomyCall

static KeptText textOf(std::string_view text) { return KeptText{} = text; }

static bool fits(const KeptText& text) { return text.size <= sizeof text.bytes; }

static bool fits(std::string_view text) { return text.size() <= stringCapacity; }

static bool isSame(std::string_view left, std::string_view right) { return left == right; }

static bool isFamilyOf(std::string_view family, std::string_view name) {
    return name.substr(0, family.size()) == family && (name.size() == family.size() || name[family.size()] == '.');
}

static int lengthOf(std::string_view text) { return static_cast<int>(text.size()); }

template <typename AnyRow, int count> static constexpr int lengthOf(const AnyRow (&)[count]) { return count; }

template <int count> static int positionIn(const std::string_view (&names)[count], int first, std::string_view name) {
    for (int position = first; position < count; ++position) {
        if (names[position] == name)
            return position;
    }
    return -1;
}

template <typename AnyItem, int count> static void copyAll(const AnyItem (&from)[count], AnyItem (&to)[count]) {
    std::memcpy(to, from, sizeof to);
}

template <typename... AnyParts> static std::string concat(const AnyParts&... parts) {
    std::string whole;
    (whole.append(parts), ...);
    return whole;
}

template <typename AnyValue> static void ignore(const AnyValue&) {}

static void printError(const std::string& line) { std::fprintf(stderr, "%s\n", line.c_str()); }

// Keeps the compiler from fusing a product with the sum that follows, which would round it another way.
static double un_fused(double product) {
    STATEYARD_HIDE(product);
    return product;
}

static double floorOf(double number) { return std::floor(number); }

static double magnitudeOf(double number) { return std::fabs(number); }

static double rootOf(double number) { return std::sqrt(number); }

static double floatRemainderOf(double left, double right) { return std::fmod(left, right); }

static std::uint64_t bitsOf(double number) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    return bits;
}

static double numberOf(std::uint64_t bits) {
    double number = 0;
    std::memcpy(&number, &bits, sizeof bits);
    return number;
}

static int byteCountOf(std::string_view text) { return static_cast<int>(text.size()); }

static void appendByte(std::vector<std::byte>& bytes, std::uint8_t one) { bytes.push_back(std::byte{one}); }

static void appendText(std::vector<std::byte>& bytes, std::string_view text) {
    for (const char one : text)
        bytes.push_back(static_cast<std::byte>(one));
}

static void appendChange(std::vector<std::string>& changes, const std::string& change) { changes.push_back(change); }

static std::vector<std::byte> bytesOf(const std::vector<std::byte>& bytes) { return bytes; }

static std::int64_t sizeOf(const std::vector<std::byte>& bytes) { return static_cast<std::int64_t>(bytes.size()); }

static std::uint8_t byteAt(const std::vector<std::byte>& bytes, std::int64_t at) {
    return static_cast<std::uint8_t>(bytes[static_cast<std::size_t>(at)]);
}

static std::string_view textAt(const std::vector<std::byte>& bytes, std::int64_t at, std::int64_t count) {
    return {reinterpret_cast<const char*>(bytes.data()) + at, static_cast<std::size_t>(count)};
}
)cpp_primitives";

} // namespace stateyard::codegen
