#include "tests/fuzz/targets/targets.h"

#include "core/assist/completion.h"
#include "core/assist/declaration_guess.h"
#include "core/compare/behaviour.h"
#include "core/compare/merge.h"
#include "core/edit/label_syntax.h"
#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "core/format/used_files.h"
#include "core/link/runtime_session.h"
#include "core/odds/sweep.h"
#include "core/simulate/scenario.h"
#include "core/simulate/scenario_writer.h"
#include "core/simulate/trace_translator.h"
#include "core/support/utf8.h"
#include "runtime/save/bytes.h"
#include "runtime/vm/identity.h"
#include "stateyard/load.h"
#include "tests/fuzz/targets/exercise.h"
#include "tests/support/level_parts.h"
#include "tests/support/machine_text.h"
#include "tests/support/other_tools.h"

namespace stateyard::fuzz {
namespace {

using exchange::Format;

std::string stored(const std::string& name) {
    return test::sourceFile("tests/stored/version-1/" + name);
}

const Machine& warden() {
    static const Machine machine = *format::readMachine(stored("warden.machine.json"));
    return machine;
}

const std::shared_ptr<const Program>& wardenProgram() {
    static const std::shared_ptr<const Program> program = load(format::writeMachine(warden())).program;
    return program;
}

void ignore(const simulate::Report&) {}

template <Format Kind>
void feedFile(std::string_view bytes) {
    if (const auto imported = exchange::importMachine("fuzz" + std::string(exchange::namesOf(Kind).ending), bytes))
        exercise(imported->machine);
}

// Exports are given without the machine that they carry too, as other tools write them.
template <Format Kind>
Seeds fileSeeds() {
    Seeds seeds;
    for (const char* path :
         {"tests/stored/version-1/every-key", "tests/stored/version-1/warden", "tests/workloads/busy", "tests/app/door",
          "tests/app/dice", "samples/embed/npc", "samples/light-switch/light-switch"}) {
        const Machine machine = *format::readMachine(test::sourceFile(std::string(path) + ".machine.json"));
        seeds.push_back(exchange::exportMachine(machine, Kind)->bytes);
        if (const std::size_t cargo = seeds.back().find("<stateyard:machine>"); cargo != std::string::npos)
            seeds.push_back(seeds.back().substr(0, cargo) + "</scxml>");
        else if (Kind == Format::XState)
            seeds.push_back(test::replaced(seeds.back(), "\"stateyard\"", "\"other\""));
    }
    return seeds;
}

// The content tells which tool it is from.
void feedOtherTool(std::string_view bytes) {
    if (const auto imported = exchange::importMachine("fuzz", bytes))
        exercise(imported->machine);
}

Seeds diagramSeeds() {
    Seeds seeds{std::string(test::mermaidPlayer), std::string(test::plantUmlRadio),
                "Text\n```mermaid\n" + std::string(test::mermaidPlayer) + "```\n"};
    for (const Format format : {Format::Mermaid, Format::PlantUml})
        seeds.push_back(exchange::exportMachine(warden(), format)->bytes);
    return seeds;
}

Seeds unitySeeds() {
    return {std::string(test::unityKnight)};
}

Seeds godotSeeds() {
    return {std::string(test::godotChest), std::string(test::godotAnimation), std::string(test::godot3Animation)};
}

// A file with conflict markers holds three versions, and so reaches the whole merge.
void feedConflicts(std::string_view bytes) {
    const auto marked = compare::readWithConflictMarkers(bytes);
    const auto reopened = marked ? format::readMachine(format::writeMachine(*marked)) : marked;
    require(!marked || reopened, "a merged machine opens");
    if (auto unsettled =
            reopened && compare::hasConflicts(*reopened) ? compare::readConflicts(*reopened) : std::string()) {
        compare::compareBehaviour({unsettled->ours, unsettled->theirs}, {std::chrono::milliseconds(5)});
        const compare::ConflictList list(std::move(*unsettled));
        exercise(list.settled(*reopened, std::vector(list.conflicts().size(), compare::Decision::Theirs)));
    }
}

Seeds conflictSeeds() {
    const std::string base = test::sourceFile("tests/app/door.machine.json");
    const std::string ours = test::replaced(test::replaced(base, "Locked", "Bolted"), "3s", "9s");
    const std::string theirs = test::replaced(test::replaced(base, "tries", "errors"), "3s", "1s");
    return {"<<<<<<<\n" + ours + "\n|||||||\n" + base + "\n=======\n" + theirs + "\n>>>>>>>\n",
            "<<<<<<<\n" + ours + "\n=======\n" + theirs + "\n>>>>>>>\n"};
}

// A form feed begins each file that the first one uses, and then comes its name on a line of its own.
void feedLevel(std::string_view bytes) {
    auto holder = format::readMachine(bytes.substr(0, bytes.find('\f')));
    if (!holder)
        return;
    format::readUsedFiles(*holder, "level.machine.json",
                          [bytes](const std::string& path) -> Expected<format::FileContents, json::ReadError> {
                              const std::size_t heading = bytes.find('\f' + path + '\n');
                              if (heading == std::string_view::npos)
                                  return json::ReadError{.message = "there is no such file"};
                              const std::string_view rest = bytes.substr(heading + path.size() + 2);
                              return format::FileContents{std::string(rest.substr(0, rest.find('\f')))};
                          });
    exercise(*holder);
}

Seeds levelSeeds() {
    const auto file = [](const std::string& name, std::string_view members) {
        return '\f' + name + ".machine.json\n" + test::machineText(members);
    };
    std::string parts;
    for (const auto& [name, members] : test::levelParts)
        parts += file(name, members);
    const std::string rooms =
        R"("kind": "parallel", "states": [{"name": "A", "use": "vault.machine.json", "object": true},
                                                                {"name": "B", "use": "vault.machine.json"}])";
    return {test::machineText(test::ogreMachine) + parts, test::machineText(test::vaultMachine) + parts,
            test::machineText(rooms) + file("vault", test::vaultMachine) + parts};
}

void feedLanguage(std::string_view code) {
    if (!isUtf8(code))
        return;
    Machine machine = warden();
    const StateNames names(machine);
    Transition& transition = machine.transitions[machine[rootState].transitions.front()];
    assist::CompletionIndex(machine, names, rootState).inLabel(code);
    assist::guessDeclaration(machine, code, CodePart::Action, {"ouch"});
    if (const auto sweep = odds::Sweep::read(code))
        require(!sweep->values.empty() && sweep->values.size() <= 1001, "a sweep has 1 to 1,001 values");
    std::ignore = compile::CompiledExpression::compile(*wardenProgram(), code, TypeKind::String);
    if (const auto labelled = edit::withLabel(names, transition, code))
        transition = *labelled;
    else
        transition.action = code;
    exercise(machine);
}

Seeds languageSeeds() {
    return {"ouch [event.power > 2 && !In('Fight')] / hp -= event.power * 2; log(eventName, pace / 3)",
            R"x(every pace + 250ms / if (mood == 'calm') { foe = "\u00e9" } else raise('ouch', {power: 1}))x",
            "after 1s [random() < .5] / send('go', 2s, 'id'); cancel('id'); hp = clamp(floor(pow(pace, 2)), 0, 9) % 4",
            "go, done.state.Calm / script`a``b`; pace = hp > 1 ? abs(-1.5e3) : min(1, randomInt(0, 3)) // why",
            "'hp is ' + hp",
            "pace=0.5..2e1:.25"};
}

void feedScenario(std::string_view text) {
    auto script = simulate::readScript(*wardenProgram(), std::string(text));
    if (!script)
        return;
    simulate::Simulation simulation(wardenProgram(), ignore);
    std::ranges::copy(script->steps, std::back_inserter(script->setup));
    for (simulate::Command& command : script->setup) {
        require(static_cast<bool>(
                    simulate::readScript(*wardenProgram(), simulate::scenarioLine(*wardenProgram(), command))),
                "a command can be read as it is written");
        // A long wait is slow by right.
        if (auto* wait = std::get_if<simulate::command::Wait>(&command))
            *wait = {std::min<std::chrono::nanoseconds>(wait->takeUpdate().total, std::chrono::seconds(20))};
        if (simulate::needsStart(command) && !simulation.instance().isStarted())
            simulation.start();
        simulation.apply(command);
    }
}

Seeds scenarioSeeds() {
    return {stored("warden.scenario"), stored("warden.restored.scenario")};
}

// With a checksum that fits, to reach what lies behind it.
std::string sealed(std::string_view body) {
    save::Writer writer{std::string(body)};
    writer.number(vm::hashOf(body));
    return writer.bytes;
}

void feedSnapshot(std::string_view body) {
    simulate::Simulation simulation(wardenProgram(), ignore);
    Instance(simulation.instance()).rollBack(std::as_bytes(std::span(body)));
    simulation.apply(simulate::command::Restore{sealed(body)});
    play(simulation);
}

Seeds snapshotSeeds() {
    const std::string whole = stored("warden.save");
    return {whole.substr(0, whole.size() - sizeof(std::uint64_t))};
}

// The real session, over a connection to a port of this process.
void giveToGame(std::string_view bytes) {
    static link::TcpListener port;
    link::Channel editor(port.number());
    Host host(wardenProgram());
    host.onFault([](Instance&, const Fault&) {});
    host.onLog([](Instance&, std::string_view) {});
    host.bind("ask", [] { return 1; });
    Instance instance(host);
    instance.start();
    link::InstanceRegistry registry;
    registry.add("Warden", instance);
    std::optional<link::Channel> accepted = port.accept();
    require(accepted.has_value(), "the game takes the call");
    link::RuntimeSession session(std::move(*accepted), {}, registry);
    editor.send(link::encode(link::ToGame(link::Watch{1})));
    editor.send(bytes);
    editor.flush();
    session.poll({});
    instance.send("see");
    session.poll(link::Clock::time_point(std::chrono::seconds(1)));
}

void giveToEditor(link::Trace trace) {
    trace.save = sealed(trace.save);
    simulate::Simulation simulation(wardenProgram(), ignore);
    simulation.start();
    simulate::TraceTranslator mirror(wardenProgram());
    mirror.add(trace);
    while (auto command = mirror.next(simulation)) {
        if (auto* wait = std::get_if<simulate::command::Wait>(&*command))
            wait->total = std::min<std::chrono::nanoseconds>(wait->total, std::chrono::seconds(20));
        simulation.apply(*command);
    }
}

void feedLink(std::string_view bytes) {
    if (link::decode<link::ToGame>(bytes))
        giveToGame(bytes);
    if (const auto message = link::decode<link::ToEditor>(bytes);
        message && std::holds_alternative<link::Trace>(*message))
        giveToEditor(std::get<link::Trace>(*message));
}

Seeds linkSeeds() {
    using namespace link;
    const save::Event ouch{"ouch", {{"power", TypeKind::Int, 2, {}}}};
    const save::NamedValue foe{"foe", TypeKind::String, 0, "Bo"};
    const Trace trace{1,
                      {{ouch},
                       {Update{1'000'000}},
                       {VariableWrite{foe}},
                       {HostResult{{"ask", TypeKind::Int, 1, {}}}, true},
                       {RandomResult{0.5}, true}},
                      snapshotSeeds().front()};
    return {encode(ToGame(Send{1, ouch})),
            encode(ToGame(Set{1, foe})),
            encode(ToGame(Pause{true})),
            encode(ToGame(Reload{1, format::writeMachine(warden())})),
            encode(ToEditor(trace)),
            encode(ToEditor(InstanceTable{1, {{1, "Warden"}}, 1, "12345678"})),
            encode(ToEditor(Reloaded{1, true, {"a"}, 1, {{"b", 1}}}))};
}

} // namespace

std::span<const Target> targets() {
    static constexpr std::array all{Target{"machine", feedFile<Format::Machine>, fileSeeds<Format::Machine>},
                                    Target{"level", feedLevel, levelSeeds},
                                    Target{"scxml", feedFile<Format::Scxml>, fileSeeds<Format::Scxml>},
                                    Target{"xstate", feedFile<Format::XState>, fileSeeds<Format::XState>},
                                    Target{"diagram", feedOtherTool, diagramSeeds},
                                    Target{"unity", feedOtherTool, unitySeeds},
                                    Target{"godot", feedOtherTool, godotSeeds},
                                    Target{"conflicts", feedConflicts, conflictSeeds},
                                    Target{"language", feedLanguage, languageSeeds},
                                    Target{"scenario", feedScenario, scenarioSeeds},
                                    Target{"snapshot", feedSnapshot, snapshotSeeds},
                                    Target{"link", feedLink, linkSeeds}};
    return all;
}

} // namespace stateyard::fuzz
