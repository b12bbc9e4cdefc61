#include "core/generate/expressions.h"
#include "core/generate/sections.h"
#include "runtime/vm/identity.h"
#include "runtime/vm/storage.h"

namespace stateyard::codegen {
namespace {

// A field of the machine that a snapshot holds too.
struct KeptField {
    std::string type;
    std::string name;
    std::string initial;
    std::string count{}; // of an array

    std::string declaration() const {
        return count.empty() ? fmt::format("{} {} = {};", type, name, initial)
                             : fmt::format("{} {}[{}] = {{}};", type, name, count);
    }

    Lines copy(std::string_view from, std::string_view to) const {
        return count.empty() ? lineOf("{1}{2} = {0}{2};", from, to, name)
                             : lineOf("copyAll({0}{2}, {1}{2});", from, to, name);
    }
};

std::string initialValueOf(const Subject& subject, const vm::Cell& variable) {
    const vm::Slot slot = vm::loadSlot(variable.type.kind, &subject.tables.initialMemory[variable.offset]);
    if (variable.type.kind == TypeKind::String)
        return "textOf(" + stringLiteral(vm::loadString(slot.string)) + ')';
    return subject.literal(variable.type, variable.type.kind == TypeKind::Float ? slot.real : slot.integer);
}

std::vector<KeptField> keptFieldsOf(const Subject& subject) {
    std::vector<KeptField> fields{{"RunStatus", "status_", "RunStatus::Unstarted"},
                                  {"State", "active_", "", "laneCount"}};
    if (subject.has("history"))
        fields.push_back({"State", "remembered_", "", "slotCount"});
    for (std::size_t variable = 0; variable < subject.tables.variables.size(); ++variable) {
        const vm::Cell& cell = subject.tables.variables[variable];
        fields.push_back(
            {subject.storedType(cell.type), subject.names.variableFields[variable], initialValueOf(subject, cell)});
    }
    if (subject.has("agenda"))
        fields.insert(fields.end(), {{"int", "agendaCount_", "0"}, {"AgendaEntry", "agenda_", "", "agendaCapacity"}});
    if (subject.has("random"))
        fields.push_back({"ulong", "random_", "wrapping(randomIncrement * randomMultiplier + randomIncrement)"});
    if (subject.has("lastEvent"))
        fields.push_back({"Message", "lastEvent_", "messageFor(Event::Unknown)"});
    return fields;
}

void addSnapshots(Lines& lines, const Subject& subject) {
    Lines declarations;
    Lines taking;
    taking.when("call_ != nullptr", lineOf("return false;"));
    Lines puttingBack = taking;
    for (const KeptField& field : keptFieldsOf(subject)) {
        lines.add("{}", field.declaration());
        lines.endMember();
        declarations.add("{}", field.declaration());
        taking.add(field.copy("", "kept."));
        puttingBack.add(field.copy("kept.", ""));
    }
    taking.add("return true;");
    puttingBack.add("return true;");
    lines.add("// A moment to roll back to. A new one holds a machine that has not started.");
    lines.block("public class Snapshot", declarations);
    lines.endMember();
    lines.add(
        "// These two allocate nothing, and run no code of the machine's. They give false in the middle of a call.");
    lines.member("public bool takeSnapshot(Snapshot& kept) const", taking);
    lines.member("public bool rollBack(const Snapshot& kept)", puttingBack);
}

void addAccessors(Lines& lines, Subject& subject, std::size_t variable) {
    const vm::Cell& cell = subject.tables.variables[variable];
    const std::string& name = subject.names.variables[variable];
    const std::string& field = subject.names.variableFields[variable];
    lines.note(subject.machine.declarations.variables[variable].note);
    lines.member(fmt::format("public {} {}() const", subject.type(cell.type), subject.names.member("get", name)),
                 lineOf("return {};", field));
    Lines body;
    const auto refuseIf = [&](const std::string& condition, std::string_view kind) {
        if (!condition.empty())
            body.when(condition, lineOf("return refuseValue(FaultKind::{}, {});", kind, stringLiteral(cell.name)));
    };
    refuseIf(outsideType(subject, cell.type, "value"), misfitOf(cell.type));
    if (!cell.clamp)
        refuseIf(outsideLimits(subject, cell, "value"), "OutOfRange");
    body.add("{} = {};", field, cell.clamp ? clamped(subject, cell, "value") : "value");
    body.add("return true;");
    lines.member(fmt::format("public bool {}({} value)", subject.names.member("set", name), subject.type(cell.type)),
                 body);
}

} // namespace

Lines writingOf(const vm::Cell& cell, const std::string& name, const std::string& value) {
    static constexpr std::array kinds{"Flag", "Int", "Float", "Text", "Choice"};
    return lineOf("writeNamed{}(bytes, {}, {});", kinds[indexOf(cell.type.kind)], stringLiteral(name),
                  cell.type.kind == TypeKind::Enum ? "nameOf(" + value + ')' : value);
}

Lines fittingOf(Subject& subject, const vm::Cell& cell, const std::string& target) {
    const auto limit = [](double number) {
        if (std::abs(number) < std::numeric_limits<double>::max())
            return floatLiteral(number);
        return std::string(number < 0 ? "-floatMax" : "floatMax");
    };
    const std::string limits = limit(cell.min) + ", " + limit(cell.max);
    switch (cell.type.kind) {
    case TypeKind::Bool: return lineOf("{0} = fitFlag(reading, saved, {0});", target);
    case TypeKind::Int: return lineOf("{0} = cast<int>(fitNumber(reading, saved, true, {0}, {1}));", target, limits);
    case TypeKind::Float: return lineOf("{0} = fitNumber(reading, saved, false, {0}, {1});", target, limits);
    case TypeKind::String: return lineOf("{0} = fitText(reading, saved, fits(saved.text), {0});", target);
    case TypeKind::Enum: break;
    }
    const std::string type = subject.type(cell.type);
    return lineOf("{0} = cast<{1}>(positionIn({2}, 0, fitText(reading, saved, positionIn({2}, 0, saved.text) >= 0, "
                  "nameOf({0}))));",
                  target, type, subject.names.member("namesOf", type));
}

Lines memoryOf(Subject& subject) {
    Lines lines;
    Lines writing = lineOf("writeInt(bytes, {});", subject.tables.variables.size());
    Lines placing;
    for (std::uint32_t variable = 0; variable < subject.tables.variables.size(); ++variable) {
        const vm::Cell& cell = subject.tables.variables[variable];
        const std::string& field = subject.names.variableFields[variable];
        const std::string identity = vm::identityOfVariable(subject.tables, variable);
        addAccessors(lines, subject, variable);
        writing.add(writingOf(cell, identity, field));
        Lines fitting = lineOf(R"(reading.subject = named("variable", {});)", stringLiteral(cell.name));
        fitting.add(fittingOf(subject, cell, field));
        fitting.add("++reading.sharedVariables;");
        fitting.add("return;");
        placing.when("isSame(saved.name, " + stringLiteral(identity) + ')', fitting);
    }
    placing.add("++reading.lostParts;");
    placing.add(R"(noteChange(reading, concat(named("variable", saved.name), " is gone"));)");
    addSnapshots(lines, subject);
    lines.member("void writeVariables(SaveBuffer& bytes) const", writing);
    lines.add("constant int variable_count = {};", subject.tables.variables.size());
    lines.endMember();
    lines.member("void placeVariable(SaveReading& reading, const SavedValue& saved)", placing);
    return lines;
}

} // namespace stateyard::codegen
