// Writes statements as executable content.
#include "core/exchange/common/machine_queries.h"
#include "core/exchange/common/statement_writer.h"
#include "core/exchange/scxml/constants.h"
#include "core/exchange/scxml/export_context.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <cmath>

namespace stateyard::exchange::scxml {
namespace {

using language::Expr;

bool isQuoted(const std::vector<Expr>& arguments, std::size_t position) {
    return position < arguments.size() && arguments[position].kind == language::ExprKind::StringLiteral;
}

class ContentWriter {
public:
    ContentWriter(ExportContext& context, const Place& place)
        : context_(context), declarations_(context.machine.declarations), words_(context.wordsAt(place)) {}

    void writeAll(pugi::xml_node parent, std::span<const language::Statement> block) {
        const language::Block whole(block.begin(), block.end());
        std::set<std::size_t> calls;
        bool needsScript = false;
        const auto look = [&](const language::Statement& one) {
            needsScript = needsScript || one.kind == language::StatementKind::Declare || one.isLoop();
            calls.merge(context_.engineCallsIn(one.target));
            calls.merge(context_.engineCallsIn(one.value));
        };
        language::forEachStatement(whole, look);
        if (needsScript || !calls.empty())
            writeAsScript(parent, whole, std::move(calls));
        else
            write(parent, block);
    }

private:
    void write(pugi::xml_node parent, std::span<const language::Statement> block) {
        for (const language::Statement& statement : block) {
            if (statement.kind == language::StatementKind::If) {
                writeIf(parent.append_child("if"), statement);
            } else if (statement.kind == language::StatementKind::Call) {
                writeCall(parent, statement.value);
            } else if (statement.target.kind == language::ExprKind::Name) {
                const pugi::xml_node assign = parent.append_child("assign");
                setAttribute(assign, "location", words_.name(statement.target.text));
                setAttribute(assign, "expr",
                             storedScriptOf(statement.value, words_.variableIn(statement.target), words_));
            } else {
                // Not every engine takes an item as a location.
                const std::string script = blockScriptOf({&statement, 1}, words_, {}, 0);
                parent.append_child("script").text().set(std::string(trimmed(script)).c_str());
            }
        }
    }

    // Nothing in a script can tell that its events were queued only after it.
    void writeAsScript(pugi::xml_node parent, const language::Block& block, std::set<std::size_t> calls) {
        const auto list = [&](const Expr& call) {
            calls.insert(context_.engineCalls.size());
            return listEngineCall(context_, call, words_);
        };
        const auto noteMarkup = [this](const Expr& node) {
            if (node.kind == language::ExprKind::Foreign && node.symbol == indexOf(Dialect::Scxml))
                context_.noteLoss("an SCXML element in code that has locals or loops is left out: " +
                                  excerptOf(node.text));
        };
        language::forEachExpr(block, noteMarkup);
        std::string script = blockScriptOf(block, words_, list, 2);
        if (!calls.empty())
            script.insert(0, fmt::format("  {} = [];\n", callsVariable));
        parent.append_child("script").text().set(("{\n" + script + "}").c_str());
        if (calls.empty())
            return;
        pugi::xml_node loop = parent.append_child("foreach");
        setAttribute(loop, "array", callsVariable);
        setAttribute(loop, "item", callVariable);
        for (const std::size_t number : calls) {
            const pugi::xml_node branch = loop.append_child("if");
            setAttribute(branch, "cond", fmt::format("{}[0] === {}", callVariable, number));
            writeCall(branch, context_.engineCalls[number]);
        }
    }

    void writeIf(pugi::xml_node element, const language::Statement& first) {
        const language::Statement* branch = &first;
        setAttribute(element, "cond", scriptOf(branch->value, words_));
        write(element, branch->then);
        // The W3C schema allows one <elseif>, so any more go into an <if> of their own after the <else>.
        if (branch->otherwise.size() == 1 && branch->otherwise[0].kind == language::StatementKind::If) {
            branch = branch->otherwise.data();
            setAttribute(element.append_child("elseif"), "cond", scriptOf(branch->value, words_));
            write(element, branch->then);
        }
        if (!branch->otherwise.empty())
            element.append_child("else");
        write(element, branch->otherwise);
    }

    void writeCall(pugi::xml_node parent, const Expr& call) {
        if (call.kind == language::ExprKind::Foreign)
            writeForeign(parent, call);
        else if ((call.text == "raise" || call.text == "send" || isEmit(call, declarations_)) &&
                 isQuoted(call.operands, 0))
            writeEvent(parent, call);
        else if (call.text == "cancel" && isQuoted(call.operands, 0))
            context_.cancels[call.operands[0].text].push_back(parent.append_child("cancel"));
        else if (call.text == "log")
            writeLog(parent.append_child("log"), call);
        else
            parent.append_child("script").text().set(scriptOf(call, words_).c_str());
    }

    void writeForeign(pugi::xml_node parent, const Expr& code) {
        const auto dialect = static_cast<Dialect>(code.symbol);
        if (dialect == Dialect::Script)
            parent.append_child("script").text().set(code.text.c_str());
        else if (dialect == Dialect::Scxml)
            writeMarkup(context_, parent, code.text);
    }

    void writeLog(pugi::xml_node log, Expr call) const {
        std::vector<Expr>& arguments = call.operands;
        if (arguments.size() > 1 && isQuoted(arguments, 0) && arguments[0].text.size() > 1 &&
            arguments[0].text.ends_with(':')) {
            setAttribute(log, "label", arguments[0].text.substr(0, arguments[0].text.size() - 1));
            arguments.erase(arguments.begin());
        }
        if (!arguments.empty())
            setAttribute(log, "expr", loggedScriptOf(call, words_));
    }

    void writeEvent(pugi::xml_node parent, const Expr& call) {
        const std::vector<Expr>& arguments = call.operands;
        const bool hasRecord = arguments.size() > 1 && arguments[1].kind == language::ExprKind::Record;
        const auto fields = fieldsOf(arguments[0].text, hasRecord ? arguments[1] : Expr{});
        const bool isRaised = call.text == "raise";
        pugi::xml_node element = parent.append_child(isRaised && fields.empty() ? "raise" : "send");
        setAttribute(element, "event", context_.nameMapping.writtenEvent(arguments[0].text));
        if (isRaised && !fields.empty())
            setAttribute(element, "target", "#_internal");
        if (call.text == "emit") {
            setAttribute(element, "target", "#_parent");
            context_.noteLoss("'emit' becomes a send to #_parent, which other engines deliver only where a session has "
                              "invoked this machine");
        }
        const std::size_t delay = hasRecord ? 2 : 1;
        if (!isRaised && delay < arguments.size() && !isQuoted(arguments, delay)) {
            writeDelay(element, arguments[delay], words_);
            if (isQuoted(arguments, delay + 1))
                context_.sends[arguments[delay + 1].text].push_back(element);
        }
        for (const auto& [name, value] : fields) {
            const pugi::xml_node param = element.append_child("param");
            setAttribute(param, "name", context_.nameMapping.fields.written(name));
            setAttribute(param, "expr", value);
        }
    }

    // A field that is left out has a value here, and would be undefined there.
    std::vector<std::pair<std::string, std::string>> fieldsOf(const std::string& event, const Expr& record) const {
        std::vector<std::pair<std::string, std::string>> fields;
        fields.reserve(record.operands.size());
        for (const Expr& field : record.operands)
            fields.emplace_back(field.text, scriptOf(field.operands[0], words_));
        const auto declared = std::ranges::find(declarations_.events, event, &Event::name);
        if (declared == declarations_.events.end())
            return fields;
        for (const Field& field : declared->fields) {
            if (std::ranges::count(record.operands, field.name, &Expr::text) == 0)
                fields.emplace_back(field.name, scriptOf(defaultOf(field.type, declarations_)));
        }
        return fields;
    }

    ExportContext& context_;
    const Declarations& declarations_;
    ScriptDialect words_;
};

} // namespace

void writeContent(ExportContext& context, pugi::xml_node parent, const Place& place) {
    if (place.element == Element(rootState) && place.part == CodePart::Entry)
        ContentWriter(context, place).writeAll(parent, context.machineEntry);
    else if (const language::Block* block = context.blockAt(place))
        ContentWriter(context, place).writeAll(parent, *block);
}

std::string listEngineCall(ExportContext& context, Expr call, const ScriptDialect& words) {
    std::vector<std::string> values{std::to_string(context.engineCalls.size())};
    const auto defer = [&](Expr& argument) {
        if (argument.kind == language::ExprKind::StringLiteral || isNumberLiteral(argument))
            return;
        values.push_back(loggedScriptOf({.operands = {argument}}, words));
        argument = verbatim(fmt::format("{}[{}]", callVariable, values.size() - 1));
    };
    for (Expr& argument : call.operands) {
        if (argument.kind == language::ExprKind::Record)
            std::ranges::for_each(argument.operands, [&](Expr& field) { defer(field.operands[0]); });
        else
            defer(argument);
    }
    context.engineCalls.push_back(std::move(call));
    return fmt::format("{}.push([{}])", callsVariable, fmt::join(values, ", "));
}

// In whole milliseconds where it can be, since some engines read no fractions.
void writeDelay(pugi::xml_node send, const Expr& seconds, const ScriptDialect& words) {
    if (!isNumberLiteral(seconds)) {
        setAttribute(send, "delayexpr",
                     fmt::format("Math.max(0, Math.round({} * 1000)) + 'ms'", operandScriptOf(seconds, words)));
        return;
    }
    const double time = std::max(0.0, seconds.number);
    const double milliseconds = std::round(time * 1e9) / 1e6;
    if (time == std::floor(time))
        setAttribute(send, "delay", fmt::format("{:.0f}s", time));
    else
        setAttribute(send, "delay",
                     fmt::format("{:.{}f}ms", milliseconds, milliseconds == std::floor(milliseconds) ? 0 : 6));
}

void assignSendIds(ExportContext& context) {
    std::map<std::string, std::vector<std::string>> written;
    for (const auto& [id, elements] : context.sends) {
        for (const pugi::xml_node send : elements) {
            // Foreign code may cancel by the id that it knows.
            written[id].push_back(context.hasForeignCode ? id : context.nameMapping.ids.takeLike(legalId(id)));
            setAttribute(send, "id", written[id].back());
        }
    }
    for (const auto& [id, elements] : context.cancels) {
        if (context.hasForeignCode)
            written[id] = {id};
        for (const pugi::xml_node cancel : elements) {
            for (const std::string& one : written[id])
                setAttribute(cancel.parent().insert_child_before("cancel", cancel), "sendid", one);
            cancel.parent().remove_child(cancel);
        }
    }
}

} // namespace stateyard::exchange::scxml
