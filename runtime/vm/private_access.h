// What the public classes hold, for the rest of the runtime and for the tools.
#pragma once

#include "runtime/vm/tables.h"
#include "stateyard/instance.h"

namespace stateyard::vm {

// Lets a tool decide a weighted choice in place of the draw.
class Chooser {
public:
    virtual ~Chooser() = default;
    // One of the transitions, or none to leave it to chance.
    virtual std::uint32_t choose(std::span<const std::uint32_t> enabled) = 0;
};

struct Access {
    static std::shared_ptr<const Program> programOf(Tables tables) {
        return std::shared_ptr<const Program>(new Program(std::move(tables)));
    }
    static const Tables& tablesOf(const Program& program) { return *program.tables_; }
    static const ProgramVersion*& programVersionOf(Instance& instance) { return instance.programVersion_; }
    static std::span<Word> memoryOf(const Instance& instance) { return instance.words(); }
    static void setChooser(Host& host, Chooser* chooser) { host.chooser_ = chooser; }
    // Without looking at the tables, for what goes through every instance of a crowd.
    static const Word* firstWordOf(const Instance& instance) { return instance.memory_; }
};

inline const Tables& tablesOf(const Program& program) {
    return Access::tablesOf(program);
}

// Two instances of a program with equal words behave alike.
inline std::span<const Word> wordsOf(const Instance& instance) {
    return Access::memoryOf(instance);
}

inline std::span<Word> writableWordsOf(Instance& instance) {
    return Access::memoryOf(instance);
}

} // namespace stateyard::vm
