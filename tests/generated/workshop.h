// Generates code for some machines in a scratch folder, builds programs round it, and holds them to the runtime.
#pragma once

#include "tests/generated/script.h"
#include "tests/support/scratch_folder.h"

#include <set>

namespace stateyard::test {

class Workshop {
public:
    // With adapters, the code is that for the live link and the engine packages.
    explicit Workshop(bool withAdapters = false) : withAdapters_(withAdapters) {}

    // The machines' names must differ. In C#, one that joins text outside the log may allocate.
    void add(const Machine& machine, const Script& script, bool joinsText = false);

    // Each fails the test at a warning, or at the first line of a trace that is not the runtime's.
    void expectSameInCpp(const std::string& compiler);
    void expectSameInCSharp();
    // It checks the TypeScript too, and that the JavaScript is what its compiler would give.
    void expectSameInJavaScript();
    void expectSameInGDScript();
    void expectSameInAllButCpp();
    // The lines come before the headers.
    void expectHeadersCompile(const std::string& compiler, const std::string& lines = {});

    // What a shell command prints. It throws if that fails.
    std::string run(const std::string& command) const;

    std::string expected;

private:
    void expectSameTrace(const std::string& program);

    bool withAdapters_;
    ScratchFolder folder_;
    int machines_ = 0;
    std::set<std::string> joinsText_;
    std::string commands_;
    std::string includes_;
    std::string cppPlayers_;
    std::string cSharpPlayers_;
    std::string descriptions_;
};

} // namespace stateyard::test
