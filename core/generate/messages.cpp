#include "core/generate/expressions.h"
#include "core/generate/sections.h"

namespace stateyard::codegen {
namespace {

class MessageWriter {
public:
    explicit MessageWriter(Subject& subject) : subject_(subject), tables_(subject.tables), names_(subject.names) {}

    Lines write() {
        addStruct();
        for (const Event& declared : subject_.machine.declarations.events)
            notes_[declared.name] = declared.note;
        const bool hasDone = std::ranges::any_of(tables_.states, [](auto& row) { return row.doneEvent != vm::none; });
        for (const std::uint32_t event : subject_.eventOrder) {
            if (event != vm::unknownEvent && !(hasDone && tables_.events[event].name.starts_with(doneEventPrefix)))
                addSender(event);
        }
        addMaker();
        addCheck();
        addSaving();
        for (std::uint32_t key = 0; key < subject_.fields.size(); ++key)
            addCarriers(key);
        return lines_;
    }

private:
    std::string inMessage(const vm::Cell& field) const { return "message." + names_.eventFields[field.key]; }

    // A case for each event that has something to do for any of its fields.
    template <typename ForField>
    Switch byEvent(ForField linesFor, Lines (*opening)(std::size_t fields) = nullptr) const {
        Switch cases;
        for (const std::uint32_t event : subject_.eventOrder) {
            const std::vector<vm::Cell>& fields = tables_.events[event].fields;
            Lines body = opening != nullptr && !fields.empty() ? opening(fields.size()) : Lines();
            for (const vm::Cell& field : fields)
                body.add(linesFor(field));
            cases.addStatements(subject_.event(event), body);
        }
        return cases;
    }

    void addStruct() {
        Lines body = lineOf("Event eventId;");
        if (subject_.has("eventName"))
            body.add("KeptText eventName; // empty if it is the event's own");
        for (const vm::Cell* field : subject_.fields)
            body.add("{} {};", subject_.storedType(field->type), names_.eventFields[field->key]);
        lines_.add("// An event with its fields; begin with messageFor. Those that the event lacks are ignored.");
        lines_.block("public struct Message", body);
        lines_.endMember();
    }

    void addSender(std::uint32_t event) {
        std::vector<std::string> parameters;
        Lines body = lineOf("Message message = messageFor({});", subject_.event(event));
        for (const vm::Cell& field : tables_.events[event].fields) {
            parameters.push_back(subject_.type(field.type) + ' ' + names_.eventFields[field.key]);
            body.add("{} = {};", inMessage(field), names_.eventFields[field.key]);
        }
        body.add("return send(message);");
        lines_.note(notes_[tables_.events[event].name]);
        lines_.member(
            fmt::format("public Outcome {}({})", names_.member("send", names_.events[event]), joined(parameters)),
            parameters.empty() ? lineOf("return send({});", subject_.event(event)) : body);
    }

    void addMaker() {
        Lines body = lineOf("Message message = new Message{{}};");
        body.add("message.eventId = chosen;");
        if (subject_.has("eventName"))
            body.add(R"(message.eventName = "";)");
        for (const vm::Cell* field : subject_.fields) {
            if (field->type.kind == TypeKind::String)
                body.add(R"({} = "";)", inMessage(*field));
        }
        const auto nearestToZero = [this](const vm::Cell& field) {
            const double nearest = std::clamp(0.0, field.min, field.max);
            return nearest == 0 ? Lines() : lineOf("{} = {};", inMessage(field), subject_.literal(field.type, nearest));
        };
        body.add(byEvent(nearestToZero).on("chosen"));
        body.add("return message;");
        lines_.member("public static Message messageFor(Event chosen)", body);
    }

    static void refuseIf(Lines& lines, const std::string& condition, std::string_view kind, std::string_view subject) {
        if (!condition.empty())
            lines.when(condition, lineOf(R"(return fail(FaultKind::{}, "", {});)", kind, stringLiteral(subject)));
    }

    void addCheck() {
        Lines body;
        refuseIf(body, "!isBelow(cast<int>(message.eventId), lengthOf(eventTable))", "WrongValue", "event");
        if (subject_.has("eventName"))
            refuseIf(body, "!fits(message.eventName)", "StringTooLong", "eventName");
        const auto checksOf = [this](const vm::Cell& field) {
            Lines checks;
            refuseIf(checks, outsideType(subject_, field.type, inMessage(field)), misfitOf(field.type), field.name);
            refuseIf(checks, outsideLimits(subject_, field, inMessage(field)), "OutOfRange", field.name);
            return checks;
        };
        body.add(byEvent(checksOf).on("message.eventId"));
        body.add("return true;");
        lines_.member("bool accepts(const Message& message)", body);
    }

    void addSaving() {
        const auto writing = [this](const vm::Cell& field) { return writingOf(field, field.name, inMessage(field)); };
        const auto counting = [](std::size_t fields) { return lineOf("writeInt(bytes, {});", fields); };
        const Switch cases = byEvent(writing, counting);
        Lines none = counting(0);
        if (!cases.empty())
            none.add("break;");
        lines_.member("static void writeFields(SaveBuffer& bytes, const Message& message)",
                      cases.on("message.eventId", none));

        const auto fitting = [this](const vm::Cell& field) {
            Lines placing = fittingOf(subject_, field, inMessage(field));
            placing.add("return message;");
            Lines lines;
            lines.when("isSame(saved.name, " + stringLiteral(field.name) + ')', placing);
            return lines;
        };
        Lines body = byEvent(fitting).on("message.eventId");
        body.add(R"(noteChange(reading, concat(reading.subject, " is gone"));)");
        body.add("return message;");
        lines_.member("static Message placeField(SaveReading& reading, const SavedValue& saved, Message message)",
                      body);
    }

    void addCarriers(std::uint32_t key) {
        Switch carriers;
        for (const std::uint32_t event : subject_.eventOrder) {
            if (subject_.carries(event, key))
                carriers.add(subject_.event(event), lineOf("return true;"));
        }
        lines_.member(
            fmt::format("static bool {}(Event heard)", names_.member("carries", capitalised(names_.eventFields[key]))),
            carriers.on("heard", lineOf("return false;")));
    }

    Subject& subject_;
    const vm::Tables& tables_;
    Naming& names_;
    std::map<std::string_view, std::string_view> notes_;
    Lines lines_;
};

} // namespace

Lines messagesOf(Subject& subject) {
    return MessageWriter(subject).write();
}

} // namespace stateyard::codegen
