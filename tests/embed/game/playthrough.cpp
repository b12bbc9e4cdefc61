// Plays machines at random through the C library, and prints all that happens, for platforms to be compared.
// Its input has two lines for each machine: the path, and a save in hexadecimal or nothing.
#include <stateyard/stateyard_c.h>

#include <array>
#include <bit>
#include <cmath>
#include <iostream>
#include <random>
#include <span>
#include <string>
#include <vector>

namespace {

constexpr int steps = 500;

void print(const stateyard_value* values, int count) {
    for (const stateyard_value& value : std::span(values, count)) {
        if (value.type == STATEYARD_TYPE_FLOAT)
            std::cout << " bits:" << std::bit_cast<std::uint64_t>(value.real);
        else if (value.type == STATEYARD_TYPE_STRING)
            std::cout << ' ' << value.text;
        else
            std::cout << ' ' << value.integer;
    }
    std::cout << '\n';
}

class Playthrough {
public:
    explicit Playthrough(stateyard_program* program) : program_(program), functions_(count(STATEYARD_KIND_FUNCTION)) {
        stateyard_host_create(program, &host_);
        for (int id = 0; Function & function : functions_) {
            function = {this, id++};
            stateyard_host_bind(host_, stateyard_program_name(program, STATEYARD_KIND_FUNCTION, function.id), answer,
                                &function);
        }
        stateyard_host_on_log(
            host_, [](void*, stateyard_instance*, const char* line) { std::cout << "log " << line << '\n'; }, nullptr);
        stateyard_host_on_fault(
            host_, [](void*, stateyard_instance*, int, const char* text) { std::cout << "fault " << text << '\n'; },
            nullptr);
        stateyard_host_on_emit(
            host_,
            [](void*, stateyard_instance*, const char* name, int, const stateyard_value* fields, int count) {
                std::cout << "emit " << name;
                print(fields, count);
            },
            nullptr);
        stateyard_instance_create(host_, nullptr, &instance_);
    }

    Playthrough(const Playthrough&) = delete;
    Playthrough& operator=(const Playthrough&) = delete;

    ~Playthrough() {
        stateyard_instance_destroy(instance_);
        stateyard_host_destroy(host_);
    }

    // False if the save does not load whole.
    bool playFrom(const std::string& hex) {
        std::vector<unsigned char> bytes;
        for (std::size_t position = 0; position < hex.size(); position += 2)
            bytes.push_back(static_cast<unsigned char>(std::stoi(hex.substr(position, 2), nullptr, 16)));
        if (bytes.empty())
            stateyard_instance_start(instance_);
        else if (stateyard_instance_restore(instance_, bytes.data(), std::ssize(bytes)) != 0)
            return false;
        for (int step = 0; step < steps; ++step) {
            const int outcome = move();
            std::cout << "outcome " << outcome << " checksum " << checksumOf(save()) << '\n';
        }
        std::cout << "save " << save() << '\n';
        return true;
    }

private:
    struct Function {
        Playthrough* owner = nullptr;
        int id = 0;
    };

    static void answer(void* user, stateyard_instance* instance, const stateyard_value* arguments, int count) {
        const auto [self, id] = *static_cast<Function*>(user);
        std::cout << "call " << id;
        print(arguments, count);
        int enumeration = -1;
        if (const int type = stateyard_program_type(self->program_, STATEYARD_KIND_FUNCTION, id, &enumeration)) {
            const stateyard_value result = self->valueOf(type, enumeration);
            stateyard_instance_give_result(instance, &result);
        }
    }

    static std::uint64_t checksumOf(const std::string& text) {
        std::uint64_t sum = 0;
        for (const char digit : text)
            sum = sum * 131 + static_cast<unsigned char>(digit);
        return sum;
    }

    int count(int kind) const { return stateyard_program_count(program_, kind); }

    // The standard fixes the generator's numbers, but not those of its distributions.
    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

    stateyard_value valueOf(int type, int enumeration) {
        constexpr std::array texts{"", "brass", "Größe", "✓ 模型"};
        stateyard_value value{.type = type, .integer = 0, .real = 0, .text = nullptr};
        if (type == STATEYARD_TYPE_FLOAT) {
            const int digits = below(1 << 30) - (1 << 28);
            value.real = std::ldexp(digits, -22 - below(12));
        } else if (type == STATEYARD_TYPE_STRING) {
            value.text = texts.at(below(texts.size()));
        } else if (type == STATEYARD_TYPE_ENUM) {
            value.integer = below(stateyard_program_member_count(program_, STATEYARD_KIND_ENUM, enumeration));
        } else {
            value.integer = below(type == STATEYARD_TYPE_BOOL ? 2 : 10);
        }
        return value;
    }

    int move() {
        int enumeration = -1;
        const int kind = below(8);
        if (kind < 2)
            return stateyard_instance_update(instance_, std::ldexp(below(1 << 20), kind == 0 ? -25 : -19));
        if (kind == 2 && count(STATEYARD_KIND_VARIABLE) > 0) {
            const int variable = below(count(STATEYARD_KIND_VARIABLE));
            const int type = stateyard_program_type(program_, STATEYARD_KIND_VARIABLE, variable, &enumeration);
            const stateyard_value value = valueOf(type, enumeration);
            return stateyard_instance_set(instance_, variable, &value);
        }
        const int event = below(count(STATEYARD_KIND_EVENT));
        std::vector<stateyard_value> fields(stateyard_program_member_count(program_, STATEYARD_KIND_EVENT, event));
        for (int position = 0; stateyard_value & field : fields) {
            const int type =
                stateyard_program_member_type(program_, STATEYARD_KIND_EVENT, event, position++, &enumeration);
            field = valueOf(type, enumeration);
        }
        return stateyard_instance_send(instance_, event, fields.data(), static_cast<int>(fields.size()));
    }

    std::string save() const {
        std::vector<unsigned char> bytes(stateyard_instance_save(instance_, nullptr, 0));
        stateyard_instance_save(instance_, bytes.data(), std::ssize(bytes));
        std::string hex;
        for (const unsigned byte : bytes)
            hex += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
        return hex;
    }

    stateyard_program* program_;
    std::vector<Function> functions_;
    stateyard_host* host_ = nullptr;
    stateyard_instance* instance_ = nullptr;
    std::mt19937 random_;
};

} // namespace

int main() {
    for (std::string path, save; std::getline(std::cin, path) && std::getline(std::cin, save);) {
        stateyard_program* program = nullptr;
        const bool isLoaded = stateyard_program_load_file(path.c_str(), &program) == STATEYARD_OK;
        std::cout << "machine " << path << '\n' << stateyard_program_messages(program);
        const bool isPlayed = isLoaded && Playthrough(program).playFrom(save);
        stateyard_program_destroy(program);
        if (!isPlayed)
            return 1;
    }
}
