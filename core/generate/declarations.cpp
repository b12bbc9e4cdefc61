#include "core/generate/sections.h"
#include "runtime/vm/identity.h"
#include "stateyard/program.h"

namespace stateyard::codegen {
namespace {

class DeclarationWriter {
public:
    explicit DeclarationWriter(Subject& subject) : subject_(subject), tables_(subject.tables), names_(subject.names) {}

    Lines write() {
        addStates();
        addEvents();
        for (std::size_t enumeration = 0; enumeration < names_.enums.size(); ++enumeration)
            addMachinesEnum(enumeration);
        addHost();
        addCapacities();
        addHistories();
        addTransitionsAndTimers();
        addCancelIds();
        return lines_;
    }

private:
    // One that instances keep is small; one that is mostly passed and compared is faster as an int.
    void addEnum(const std::string& head, const std::vector<std::string>& values, bool isInt = false) {
        Lines body;
        for (const std::string& value : values)
            body.add("{},", value);
        const std::string_view size = values.size() <= 256 ? "byte" : (values.size() <= 65'536 ? "ushort" : "int");
        lines_.block(fmt::format("{} : {}", head, isInt ? "int" : size), body);
        lines_.endMember();
    }

    void addTable(std::string_view type, std::string_view name, const std::vector<std::string>& rows) {
        Lines body;
        for (const std::string& row : rows)
            body.add("{},", row);
        lines_.block(fmt::format("table {} {}[] =", type, name), body);
        lines_.endMember();
    }

    void addConstant(std::string_view name, std::size_t number) {
        lines_.add("constant int {} = {};", name, number);
        lines_.endMember();
    }

    void addStates() {
        static constexpr std::array shapes{"Leaf", "Final", "Compound", "Parallel", "History", "DeepHistory"};
        lines_.add("// Root is the machine itself.");
        addEnum("public enum State", names_.states);
        addConstant("laneCount", tables_.states[0].lanes);
        std::vector<std::string> rows;
        for (std::uint32_t state = 0; state < tables_.states.size(); ++state) {
            const vm::State& row = tables_.states[state];
            const std::string path = state == 0 ? "" : subject_.program.path(StateId{state});
            const std::string identity = state == 0 ? "" : vm::identityOfState(tables_, state);
            if (row.lane != tables_.states[row.parent].lane)
                addConstant(subject_.lane(state), row.lane);
            rows.push_back(fmt::format("new StateRow{{{}, {}, StateShape::{}, {}, {}, {}, {}}}",
                                       subject_.state(row.parent), subject_.state(row.end - 1),
                                       shapes[indexOf(row.shape)], subject_.lane(state), row.lanes, stringLiteral(path),
                                       stringLiteral(identity == path ? "" : identity)));
        }
        addTable("StateRow", "stateTable", rows);
        lines_.member("static string machineName()", lineOf("return {};", stringLiteral(tables_.identities.machine)));
        std::string isOwn = "isSame(name, machineName())";
        if (tables_.name != tables_.identities.machine)
            isOwn += " || isSame(name, " + stringLiteral(tables_.name) + ')';
        lines_.member("static bool is_own_name(string name)", lineOf("return {};", isOwn));
    }

    void addEvents() {
        std::vector<std::string> values;
        std::vector<std::string> texts;
        for (const std::uint32_t event : subject_.eventOrder) {
            values.push_back(names_.events[event]);
            texts.push_back(stringLiteral(tables_.events[event].name));
        }
        lines_.add("// Unknown stands for every event that the machine does not name.");
        addEnum("public enum Event", values, true);
        addTable("string", "eventTable", texts);
    }

    void addMachinesEnum(std::size_t enumeration) {
        const std::string& name = names_.enums[enumeration];
        const std::string& table = names_.member("namesOf", name);
        addEnum("public enum " + name, names_.enumValues[enumeration]);
        std::vector<std::string> texts;
        std::ranges::transform(tables_.enumerations[enumeration].values, std::back_inserter(texts), stringLiteral);
        addTable("string", table, texts);
        lines_.member(fmt::format("public static string nameOf({} value)", name),
                      lineOf("return {}[cast<int>(value)];", table));
    }

    void addHost() {
        Lines body;
        for (std::size_t position = 0; position < tables_.functions.size(); ++position) {
            const vm::Function& function = tables_.functions[position];
            std::vector<std::string> parameters;
            parameters.reserve(function.parameters.size());
            for (const vm::Cell& parameter : function.parameters)
                parameters.push_back(subject_.type(parameter.type) + ' ' +
                                     names_.parameters[position][parameters.size()]);
            body.note(subject_.machine.declarations.functions[position].note);
            body.add("{} {}({});", function.result ? subject_.type(function.result->type) : "void",
                     names_.functions[position], joined(parameters));
        }
        if (subject_.has("onLog"))
            body.add("void onLog(LogLine line) {{ ignore(line); }}");
        body.add("void onFault(const Fault& fault) {{ printFault(fault); }}");
        lines_.add("// What the game supplies. Text that is passed to it lasts for the call.");
        lines_.block("public interface Host", body);
        lines_.endMember();
    }

    void addCapacities() {
        const vm::Layout& layout = tables_.layout;
        addConstant("raisedCapacity", layout.raisedCapacity);
        addConstant("sentCapacity", layout.sentCapacity);
        addConstant("delayedCapacity", layout.delayedCapacity);
        addConstant("agendaCapacity", layout.delayedCapacity + mostTimersAtOnce(tables_.states));
        lines_.add("public constant int stringCapacity = {}; // in bytes of UTF-8", layout.stringBytes);
        lines_.endMember();
    }

    // A history state has a slot for the child that it remembers, or one for each lane of its parent.
    void addHistories() {
        std::vector<std::string> histories;
        Switch slots;
        std::size_t count = 0;
        for (std::uint32_t state = 0; state < tables_.states.size(); ++state) {
            const vm::State& row = tables_.states[state];
            if (!row.isHistory())
                continue;
            histories.push_back(subject_.state(state));
            addConstant(subject_.ofState("slotOf", state), count);
            slots.add(subject_.state(state), lineOf("return {};", subject_.ofState("slotOf", state)));
            count += row.shape == vm::Shape::DeepHistory ? tables_.states[row.parent].lanes : 1;
        }
        addConstant("slotCount", count);
        addTable("State", "historyTable", histories);
        lines_.member("static int slotOf(State history)", slots.on("history", lineOf("return 0;")));
    }

    void addTransitionsAndTimers() {
        std::vector<std::string> values{"Nothing"};
        values.insert(values.end(), names_.transitions.begin(), names_.transitions.end());
        addEnum("enum TransitionId", values);
        values.resize(1);
        std::vector<std::string> rows{R"(new TimerRow{State::Root, false, "", ""})"};
        for (const std::uint32_t timer : subject_.timers) {
            const vm::Transition& row = tables_.transitions[timer];
            values.push_back(names_.transitions[timer]);
            rows.push_back(fmt::format("new TimerRow{{{}, {}, {}, {}}}", subject_.state(row.source), row.repeats,
                                       stringLiteral(vm::identityOfTimer(tables_, timer)),
                                       stringLiteral(tables_.identities.timerNames.at(timer).trigger)));
        }
        addEnum("enum TimerId", values);
        addConstant("timerCount", values.size());
        addTable("TimerRow", "timerTable", rows);
    }

    void addCancelIds() {
        std::vector<std::string> values{"Nothing"};
        std::vector<std::string> texts{stringLiteral("")};
        for (const auto& [text, name] : names_.cancelIds) {
            values.push_back(name);
            texts.push_back(stringLiteral(text));
        }
        addEnum("enum CancelId", values);
        addTable("string", "cancelTable", texts);
    }

    Subject& subject_;
    const vm::Tables& tables_;
    Naming& names_;
    Lines lines_;
};

} // namespace

Lines declarationsOf(Subject& subject) {
    return DeclarationWriter(subject).write();
}

} // namespace stateyard::codegen
