// Generated code gives the runtime's results under whatever a game compiles it with, or does not compile.
#include "core/format/machine_file.h"
#include "tests/generated/workshop.h"
#include "tests/support/machine_text.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace stateyard::test {

using testing::HasSubstr;

class GeneratedWithAnyFlags : public testing::Test {
protected:
    void add(const std::string& members) {
        const Machine machine = machineOf(members);
        workshop.add(machine, scriptFor(machine, machine, 1, 300));
    }

    void addArithmetic() {
        add(R"~("variables": [{"name": "n", "type": "float", "initial": 3}, {"name": "y", "type": "float", "initial": 0.3}],
            "states": [{"name": "A", "update": "log(dt * 0.1 - y)", "transitions": [{"every": "y * 1.1 + 0.1"}, {"on": "go", "do":
            "log(n * 0.1 - y, n / 3 + y + 1e16 - 1e16, pow(27, 1 / 3), pow(n + 1, y * 40), pow(y, -n), pow(10, randomInt(-320, 300))); n = random() * 9; y = random()"}]}])~");
    }

    Workshop workshop;
};

TEST_F(GeneratedWithAnyFlags, FusedMultiplyAddChangesNothing) {
    if (!__builtin_cpu_supports("fma"))
        GTEST_SKIP() << "this processor has no fused multiply-add";
    addArithmetic();
    workshop.expectSameInCpp("g++ -O2 -mfma");
    workshop.expectSameInCpp("clang++-19 -O2 -mfma -ffp-contract=fast");
    workshop.expectSameInCSharp();
}

TEST_F(GeneratedWithAnyFlags, FastFloatingPointStopsTheBuildOrChangesNothing) {
    addArithmetic();
    for (const char* compiler : {"g++ -ffast-math", "g++ -Ofast", "g++ -funsafe-math-optimizations", "g++ -mfpmath=387",
                                 "g++ -ffinite-math-only", "clang++-19 -ffast-math", "g++ -D_M_FP_FAST"})
        EXPECT_THAT(workshop.run(fmt::format("! {} -std=c++17 -xc++ -E machine0.hpp > /dev/null", compiler)),
                    HasSubstr("other results than the editor"));
    workshop.expectSameInCpp("clang++-19 -O2 -fassociative-math -freciprocal-math -fno-signed-zeros");
}

TEST_F(GeneratedWithAnyFlags, TheHeaderNeedsNoUtf8AndMayFollowX11) {
    add(R"~("note": "門 🎲", "enums": {"Status": ["none", "true", "Größe"]}, "variables": [{"name": "größe", "type": "Status"}],
        "states": [{"name": "Success", "entry": "log('Tür 🎲', größe)", "transitions": [{"on": "keyPress", "to": "Дверь"}]}, {"name": "Дверь"}])~");
    EXPECT_EQ(workshop.run(R"(LC_ALL=C tr -d '\000-\177' < machine0.hpp)"), "");
    workshop.expectSameInCpp("g++ -fexec-charset=latin1");
    workshop.expectHeadersCompile("g++ -std=c++17", "#include <X11/Xutil.h>\n");
    EXPECT_EQ(workshop.run("echo 'static_assert(None == 0 && Success == 0);' >> headers.cpp && g++ -c headers.cpp"),
              "");
}

TEST_F(GeneratedWithAnyFlags, LongRowsOfCasesDoNotNest) {
    std::string alternatives = "n == -1";
    std::string elseIfs = "if (n == -1) n = 0";
    std::string conditionals;
    for (int value = 0; value < 300; ++value) {
        alternatives += fmt::format(" || n * 2 == {}", value * 3);
        elseIfs += fmt::format("; else if (n + 1 == {0}) log({0})", value);
        conditionals += fmt::format("n - 1 == {} ? {} : ", value, value * 7);
    }
    add(fmt::format(
        R"~("variables": [{{"name": "n", "type": "int"}}], "states": [{{"name": "A", "transitions": [{{"on": "go",
        "do": "n = randomInt(0, 320); log({0}); {1}; else log('none'); log({2} 0); n = {2} 0"}}]}}])~",
        alternatives, elseIfs, conditionals));
    workshop.expectSameInCpp("clang++-19");
    workshop.expectSameInCSharp();
}

TEST_F(GeneratedWithAnyFlags, AValueThatNothingUsesDrawsNoWarning) {
    add(R"~("variables": [{"name": "x", "type": "int"}], "states": [{"name": "A", "transitions": [{"on": "go",
        "do": "if (x > 0 ? x + 1 > 5 : false) {}; if (x > 0 && x + 1 > 5) cancel('none'); min(x > 0 ? x + 1 : 0, 2)"}]}])~");
    workshop.expectSameInCpp("g++");
    workshop.expectSameInCSharp();
}

TEST_F(GeneratedWithAnyFlags, EachFaultIsDescribedByItsOwnCause) {
    add(R"~("variables": [{"name": "n", "type": "int"}], "functions": [{"name": "poke"}],
        "states": [{"name": "A", "transitions": [{"on": "go", "do": "poke(); n = 1 % n"}]}])~");
    const std::string causes = "the machine has not been started\n"
                               "update needs a time of zero or more\n"
                               "update needs a time of zero or more\n"
                               "an instance cannot be saved from one of its own callbacks\n"
                               "state 'A', transition 1 (on go), action, column 15: division by zero\n"
                               "the result is too large\n";
    EXPECT_EQ(workshop.run(R"(cat > game.cpp <<'END'
#include "machine0.hpp"
using machines::Test;
struct Game : Test::Host {
    Test machine{*this};
    void poke() override { machine.save(); }
};
int main() { Game game; Test& m = game.machine; m.sendGo(); m.start(); m.update(-1); m.update(NAN); m.sendGo(); m.update(1e99); }
END
g++ -std=c++17 -fsanitize=bounds game.cpp -o game && ./game)"),
              causes);
    EXPECT_EQ(workshop.run(R"(cat > Game.cs <<'END'
using Machines;
class Game : Test.IHost {
    static Test m = new Test(new Game());
    public void Poke() { m.Save(); }
    public void OnFault(Test.Fault fault) {
        System.Console.WriteLine(Test.Describe(fault));
        if (fault.kind == Test.FaultKind.InCallback) m.Save();
    }
    static void Main() { m.SendGo(); m.Start(); m.Update(-1); m.Update(double.NaN); m.SendGo(); m.Update(1e99); }
}
END
mcs Game.cs machine0.cs && mono Game.exe)"),
              causes);
}

} // namespace stateyard::test
