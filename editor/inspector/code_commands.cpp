#include "editor/inspector/code_commands.h"

#include "core/edit/code_tokens.h"
#include "core/edit/enum_values.h"
#include "core/edit/extract_function.h"
#include "core/edit/locals.h"
#include "core/edit/state_references.h"
#include "core/edit/string_literal_uses.h"
#include "core/edit/symbols.h"
#include "editor/base/qt_conversions.h"
#include "editor/widgets/quick_pick.h"

#include <QPointer>
#include <QWidget>

namespace stateyard::inspector {
namespace {

using Choices = std::vector<widgets::QuickPick::Choice>;

// The code may change while the box is open, by an undo or a change on the disk.
void askForName(document::Document& document, const Place& place, QWidget& field, const QString& prompt,
                const std::string& name,
                const std::function<widgets::QuickPick::Choice(const std::string&)>& choiceFor) {
    const auto isUnchanged = [&document, place, code = codeAt(document.machine(), place)] {
        return edit::exists(document.machine(), place) && codeAt(document.machine(), place) == code;
    };
    const auto source = [choiceFor, isUnchanged, back = QPointer<QWidget>(&field)](const QString& typed) {
        if (!isUnchanged())
            return Choices{{"The code has changed.", {}}};
        widgets::QuickPick::Choice choice = choiceFor(typed.trimmed().toStdString());
        if (choice.choose)
            choice.choose = [choose = choice.choose, isUnchanged, back] {
                if (back != nullptr)
                    back->setFocus();
                if (isUnchanged())
                    choose();
            };
        return Choices{choice};
    };
    new widgets::QuickPick(*field.window(), prompt, toQt(name), source);
}

bool touches(const Place& cursor, const language::Token& token) {
    return cursor.span.offset >= token.span.offset && cursor.span.offset <= token.span.offset + token.span.length;
}

std::optional<edit::Symbol> symbolNear(const Machine& machine, const Place& cursor) {
    const std::vector<language::Token> tokens = language::tokenize(codeAt(machine, cursor));
    for (std::size_t position = 0; position < tokens.size(); ++position) {
        const language::Token& token = tokens[position];
        if (!touches(cursor, token))
            continue;
        auto symbol = edit::symbolAt(tokens, position);
        if (symbol && language::isLoopSource(tokens, position) && !edit::isDeclared(machine, *symbol))
            symbol->section = Section::Enums;
        if (symbol)
            return symbol;
    }
    return std::nullopt;
}

// False if the cursor is on no value of an enum.
bool showRenameValue(document::Document& document, const Place& cursor, QWidget& field) {
    const Machine& machine = document.machine();
    const edit::StringLiteralUses::EnumValues uses = edit::StringLiteralUses(machine).read(cursor);
    for (const language::Token& token : language::tokenize(codeAt(machine, cursor))) {
        if (!touches(cursor, token) || !uses.contains(token.span.offset))
            continue;
        const auto& enums = machine.declarations.enums;
        const auto owner = std::ranges::find(enums, uses.at(token.span.offset), &Enumeration::name);
        if (owner == enums.end() || std::ranges::count(owner->values, token.text) == 0)
            return false;
        const auto choiceFor = [&document, position = static_cast<std::size_t>(owner - enums.begin()), before = *owner,
                                old = token.text](const std::string& name) -> widgets::QuickPick::Choice {
            if (name.empty() || std::ranges::count(document.machine().declarations.enums, before) == 0)
                return {"Type a name for the value.", {}};
            edit::EnumValueList values = before.values;
            std::ranges::replace(values, old, name);
            if (const auto refusal = edit::whyNotSetValues(document.machine(), position, values))
                return {toQt(*refusal), {}};
            return {"Rename " + toQt(old) + " to " + toQt(name), "everywhere", [&document, position, values] {
                        document.edit("Rename",
                                      [&](edit::Draft& draft) { edit::setEnumValues(draft, position, values); });
                    }};
        };
        askForName(document, cursor, field, "The new name", token.text, choiceFor);
        return true;
    }
    return false;
}

} // namespace

void showExtractFunction(document::Document& document, const Place& selection, QWidget& field) {
    askForName(document, selection, field, "The new function's name", "",
               [&document, selection](const std::string& name) -> widgets::QuickPick::Choice {
                   const auto plan = edit::planExtraction(document.machine(), selection, name);
                   if (!plan)
                       return {toQt(plan.error()), {}};
                   return {"Extract " + toQt(plan->call), "returns " + toQt(plan->function.returns->text()),
                           [&document, selection, extraction = *plan] {
                               document.edit("Extract function", [&](edit::Draft& draft) {
                                   edit::extractFunction(draft, selection, extraction);
                               });
                           }};
               });
}

void showRenameInCode(document::Document& document, const Place& cursor, QWidget& field) {
    if (showRenameValue(document, cursor, field))
        return;
    const auto symbol = symbolNear(document.machine(), cursor);
    const bool isLocal =
        symbol && symbol->section == Section::Variables && edit::isLocalAt(document.machine(), cursor, symbol->name);
    if (!symbol || (!isLocal && symbol->section != Section::Events && !edit::isDeclared(document.machine(), *symbol)))
        return document.showMessage(
            "To rename a variable, a local, a function, an event or an enum value, put the cursor on it.");
    askForName(document, cursor, field, "The new name", symbol->name,
               [&document, cursor, old = *symbol, isLocal](const std::string& name) -> widgets::QuickPick::Choice {
                   const Machine& machine = document.machine();
                   if (const auto refusal = isLocal ? edit::whyNotRenameLocal(machine, cursor, old.name, name)
                                                    : edit::whyNotRename(machine, old, name))
                       return {toQt(*refusal), {}};
                   return {"Rename " + toQt(old.name) + " to " + toQt(name), isLocal ? "in this code" : "everywhere",
                           [&document, cursor, old, isLocal, name] {
                               document.edit("Rename", [&](edit::Draft& draft) {
                                   if (isLocal)
                                       edit::renameLocal(draft, cursor, old.name, name);
                                   else
                                       edit::renameEverywhere(draft, old, name);
                               });
                           }};
               });
}

} // namespace stateyard::inspector
