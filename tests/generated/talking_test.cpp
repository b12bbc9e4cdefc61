// Generated code tells the game which instance has called, emitted or been restored.
#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "tests/generated/workshop.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

class GeneratedBell : public testing::Test {
protected:
    std::string generate(const char* name, exchange::Format language) {
        const Machine machine = *format::readMachine(R"~({"stateyard": 1, "name": "Bell",
            "events": [{"name": "strike"}, {"name": "rang", "fields": [{"name": "loudness", "type": "int"}]}], "functions": [{"name": "shake"}],
            "states": [{"name": "Still", "transitions": [{"on": "strike", "do": "shake(); emit('rang', {loudness: 7})", "to": "Ringing"}]},
                       {"name": "Ringing", "entry": "log('dong')"}]})~");
        folder.write(name, exchange::exportMachine(machine, language)->bytes);
        return "cd '" + folder.path() + "' && ";
    }

    ScratchFolder folder;
    const std::string expected = "shake second\nrang 7 second\ndong\nrestored first ringing\n";
};

TEST_F(GeneratedBell, InCpp) {
    folder.write("main.cpp", R"~(#include "bell.hpp"
        #include <cstdio>
        using machines::Bell;
        struct Game : Bell::SharedHost {
            Bell* first = nullptr;
            const char* nameOf(Bell& bell) { return &bell == first ? "first" : "second"; }
            void shake(Bell& bell) override { std::printf("shake %s\n", nameOf(bell)); }
            void onLog(Bell&, std::string_view line) override { std::printf("%.*s\n", int(line.size()), line.data()); }
            void onEmit(Bell& bell, const Bell::Message& event) override {
                if (event.eventId == Bell::Event::Rang) std::printf("rang %d %s\n", event.loudness, nameOf(bell));
            }
            void onRestored(Bell& bell, Bell::State state) override {
                std::printf("restored %s %s\n", nameOf(bell), state == Bell::State::Ringing ? "ringing" : "still");
            }
        };
        int main() {
            Game game;
            Bell first(game), second(game);
            game.first = &first;
            second.start();
            second.send(Bell::Event::Strike);
            first.restore(second.save());
        })~");
    EXPECT_EQ(Workshop().run(generate("bell.hpp", exchange::Format::Cpp) +
                             "g++ -std=c++17 -Wall -Wextra -Werror main.cpp && ./a.out"),
              expected);
}

TEST_F(GeneratedBell, InCSharp) {
    folder.write("Game.cs", R"~(using Machines;
        class Game : Bell.ISharedHost {
            static Bell first;
            static string NameOf(Bell bell) => bell == first ? "first" : "second";
            public void Shake(Bell bell) => System.Console.WriteLine("shake " + NameOf(bell));
            public void OnLog(Bell bell, System.Text.StringBuilder line) => System.Console.WriteLine(line);
            public void OnFault(Bell bell, Bell.Fault fault) {}
            static void Main() {
                var game = new Game();
                first = new Bell(game);
                var second = new Bell(game);
                second.Emitted += (bell, told) => System.Console.WriteLine(told.eventId.ToString().ToLower() + " " + told.loudness + " " + NameOf(bell));
                first.StateRestored += (bell, state) => System.Console.WriteLine("restored " + NameOf(bell) + " " + state.ToString().ToLower());
                second.Start();
                second.Send(Bell.Event.Strike);
                first.Restore(second.Save());
            }
        })~");
    EXPECT_EQ(Workshop().run(generate("Bell.cs", exchange::Format::CSharp) +
                             "mcs -warnaserror -out:game.exe *.cs && mono game.exe"),
              expected);
}

} // namespace
} // namespace stateyard::test
