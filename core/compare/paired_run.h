// Plays two versions of a machine in step on the real runtime, with the same inputs, answers and dice.
#pragma once

#include "core/compare/tried_values.h"
#include "core/compile/compiler.h"
#include "core/simulate/command.h"

namespace stateyard::compare {

// The older one is first. They have the same names, and the same handles for the same states.
class PairedRun {
public:
    // The start, a `send`, a `wait` or a `set`, for the newer version.
    using Move = std::optional<simulate::Command>;
    using Words = std::array<std::vector<vm::Word>, 2>;

    PairedRun(const std::array<const Machine*, 2>& machines, const std::array<compile::Compilation, 2>& compilations);

    const Instance& instance(std::size_t side) const { return sides_[side]->instance; }
    const TriedValues& values() const { return values_; }
    Words words() const;
    void load(const Words& words);

    // Each call answers the questions of the step in the next way. Gives whether there is another way after it.
    bool play(const Move& move);
    // The next call takes the first way.
    void forgetChoices() { choices_.clear(); }
    // The `returns` and `random` lines that make the last step go as it did.
    std::vector<simulate::Command> answers() const;
    // What someone who watches the two after the last step can tell apart, as a sentence.
    std::optional<std::string> difference() const;

    // Whether some question had more answers than were tried.
    bool hasSampled = false;

private:
    struct Player {
        explicit Player(const std::shared_ptr<const Program>& program) : host(program), instance(host) {}

        Host host;
        Instance instance;
        std::vector<std::string> stateLabels; // by StateId; alike for states that are the same
        std::vector<std::string> deeds;       // in this step
        std::map<std::string, std::size_t> questionsAsked;
    };

    void listenTo(Player& side);
    std::size_t choose(std::size_t count);
    Literal answer(Player& side, const std::string& question, const std::function<std::vector<Literal>()>& options);
    double draw(Player& side, RandomRequest request);
    void apply(Player& side, const Move& move) const;

    TriedValues values_;
    std::array<std::unique_ptr<Player>, 2> sides_;
    std::vector<std::array<VariableId, 2>> variables_;         // those that both have
    std::map<std::string, std::vector<Literal>> answers_;      // of this step, by function; the dice have no name
    std::vector<std::pair<std::size_t, std::size_t>> choices_; // each with the number of its options
    std::size_t choicesMade_ = 0;
};

} // namespace stateyard::compare
