#include "core/json/json.h"

#include "core/json/syntax_errors.h"
#include "core/model/machine.h"
#include "core/support/text.h"

#include <fast_float/fast_float.h>
#include <nlohmann/json.hpp>

namespace stateyard::json {
namespace {

// A level of states is an object and a list. The rest is room for transitions and users' own keys.
constexpr std::size_t maxJsonDepth = 2 * maxStateDepth + 50;
// Bounds the memory that 64 MB of tiny values would take.
constexpr std::size_t maxJsonValues = 8'000'000;

// Tells how far the parser has read, which nlohmann/json reports only with an error.
struct TrackingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    const char** furthest;

    reference operator*() const { return *at; }
    TrackingIterator& operator++() {
        *furthest = at++;
        return *this;
    }
    bool operator==(const TrackingIterator& other) const { return at == other.at; }
};

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit TreeBuilder(std::string_view text) : text_(text), counted_(text.data()), furthest_(text.data()) {}

    Expected<Json, ReadError> build() {
        const TrackingIterator first{text_.data(), &furthest_};
        const TrackingIterator last{text_.data() + text_.size(), &furthest_};
        if (!nlohmann::json::sax_parse(first, last, this))
            return error_;
        // The parser takes a zero byte for the end, and what follows it would be lost on saving.
        if (*furthest_ == '\0')
            return ReadError{line(), "the file holds a zero byte; it may be damaged"};
        return std::move(root_);
    }

    bool null() override { return add(Json::Kind::Null, "null"); }
    bool boolean(bool value) override { return add(Json::Kind::Bool, value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return add(Json::Kind::Number, std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(Json::Kind::Number, std::to_string(value)); }
    bool number_float(number_float_t, const string_t& written) override {
        // The parser hands it over with the decimal mark of the C locale.
        std::string digits = written;
        std::ranges::replace(digits, ',', '.');
        return add(Json::Kind::Number, std::move(digits));
    }
    bool string(string_t& value) override { return add(Json::Kind::String, std::move(value)); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return open(Json::Kind::Object); }
    bool start_array(std::size_t) override { return open(Json::Kind::Array); }

    bool key(string_t& name) override {
        key_ = std::move(name);
        return true;
    }

    bool end_array() override {
        open_.pop_back();
        return true;
    }

    bool end_object() override {
        std::vector<const Json*> members;
        for (const Json& member : open_.back()->items)
            members.push_back(&member);
        std::ranges::stable_sort(members, {}, &Json::key);
        if (const auto twin = std::ranges::adjacent_find(members, {}, &Json::key); twin != members.end()) {
            error_ = {twin[1]->line,
                      "the key " + quote(twin[1]->key) + " is already on line " + std::to_string(twin[0]->line)};
            return false;
        }
        return end_array();
    }

    bool parse_error(std::size_t position, const std::string&, const nlohmann::json::exception& error) override {
        return fail(explainJsonError(text_, position - 1, error.what()));
    }

private:
    std::uint32_t line() {
        for (; counted_ < furthest_; ++counted_)
            line_ += *counted_ == '\n' || (*counted_ == '\r' && counted_[1] != '\n') ? 1 : 0;
        return line_;
    }

    bool fail(std::string message) {
        error_ = {line(), std::move(message)};
        return false;
    }

    bool add(Json::Kind kind, std::string text) {
        if (++values_ > maxJsonValues)
            return fail("the file holds more than 8,000,000 values");
        Json& value = open_.empty() ? root_ : open_.back()->items.emplace_back();
        value = {.kind = kind, .line = line(), .key = std::exchange(key_, {}), .text = std::move(text)};
        return true;
    }

    bool open(Json::Kind kind) {
        if (open_.size() == maxJsonDepth)
            return fail("nested too deeply: a machine can have 100 levels of states");
        if (!add(kind, {}))
            return false;
        open_.push_back(open_.empty() ? &root_ : &open_.back()->items.back());
        return true;
    }

    std::string_view text_;
    const char* counted_;
    const char* furthest_;
    std::uint32_t line_ = 1;
    std::size_t values_ = 0;
    Json root_;
    std::vector<Json*> open_;
    std::string key_;
    ReadError error_;
};

} // namespace

const Json* Json::find(std::string_view member) const {
    const auto found = std::ranges::find(items, member, &Json::key);
    return found == items.end() ? nullptr : &*found;
}

double Json::number() const {
    double value = 0;
    fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

Expected<Json, ReadError> parseJson(std::string_view text) {
    if (trimmed(text).empty())
        return ReadError{0, "the file is empty"};
    return TreeBuilder(text).build();
}

std::string toJson(const Json& value) {
    if (value.kind == Json::Kind::String)
        return jsonString(value.text);
    if (value.kind != Json::Kind::Array && value.kind != Json::Kind::Object)
        return value.text;
    const bool object = value.kind == Json::Kind::Object;
    std::string text = object ? "{" : "[";
    for (const Json& item : value.items) {
        text += &item == value.items.data() ? "" : ", ";
        text += object ? jsonString(item.key) + ": " + toJson(item) : toJson(item);
    }
    return text + (object ? "}" : "]");
}

std::string jsonString(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string jsonLiteral(const Literal& literal) {
    const auto* text = std::get_if<std::string>(&literal);
    return text != nullptr ? jsonString(*text) : toText(valueOf(literal));
}

} // namespace stateyard::json
