// Hundreds of random edits through the same functions that the window's commands call.
#include "core/edit/state_geometry.h"
#include "core/edit/structure.h"
#include "core/edit/symbols.h"
#include "core/format/machine_file.h"
#include "core/language/lexer.h"
#include "core/layout/layout.h"
#include "editor/document/arrange_commands.h"
#include "editor/document/clipboard.h"
#include "editor/document/edit_commands.h"
#include "editor/storage/document_file.h"
#include "tests/runtime/reference/dice.h"
#include "tests/runtime/reference/random_machine.h"

#include <QTemporaryDir>

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using document::Document;
using document::EditSeries;

class RandomEditor {
public:
    RandomEditor(Document& document, std::uint32_t seed)
        : document_(document), machine_(document.machine()), dice_(seed) {}

    void editOnce() {
        if (machine_.subtree().size() < 4 || machine_.allTransitions().empty()) {
            const auto made = document::addState(document_, rootState, somePoint(), StateKind::Plain, EditSeries::None);
            document::addTransition(document_, *made, someState(), EditSeries::None);
            return;
        }
        document_.select({someState()});
        if (const StateHandle other = someState(); dice_.percent(40) && !document_.isSelected(other))
            document_.select({document_.selection().front(), other});
        const int kind = dice_.between(0, 2);
        if (kind == 0)
            editStructure();
        else if (kind == 1)
            editTransition();
        else
            editLooks();
    }

private:
    StateHandle someState() {
        const std::vector<StateHandle> all = machine_.subtree();
        return all[1 + dice_.below(all.size() - 1)];
    }

    Point somePoint() { return {dice_.between(-500, 1500), dice_.between(-500, 1000)}; }

    std::string someName() {
        return dice_.oneOf(
            std::vector<std::string>{"A", "B B", "<b>x</b>", "it's", "a,b", "Ünï", "\"q\"", "State", "else"});
    }

    void editStructure() {
        const StateHandle state = document_.selectedStates().front();
        const StateHandle other = someState();
        const bool isCrowded = machine_.subtree().size() > 40;
        const bool fits = std::ranges::all_of(document_.selectedStates(),
                                              [&](StateHandle one) { return edit::canReparent(machine_, one, other); });
        switch (dice_.between(0, 8)) {
        case 0:
            document::addStateNear(document_, state, std::nullopt, static_cast<StateKind>(dice_.between(0, 5)),
                                   EditSeries::None);
            break;
        case 1: document::renameState(document_, state, someName(), EditSeries::None); break;
        case 2: document::deleteSelection(document_); break;
        case 3: document::groupSelection(document_, EditSeries::None); break;
        case 4:
            document_.select({machine_[state].parent});
            if (machine_[state].parent != rootState)
                document::ungroupSelection(document_);
            break;
        case 5:
            if (fits)
                document::moveSelectionInTree(document_, other, std::nullopt);
            break;
        case 6: isCrowded ? document::deleteSelection(document_) : document::duplicateSelection(document_); break;
        case 7:
            dice_.percent(50) ? document::copySelection(document_) : document::cutSelection(document_);
            if (!isCrowded && machine_.states.has(other) && machine_[other].canHoldStates())
                document::pasteClipboard(document_, other, std::nullopt, {});
            break;
        default: document::makeInitial(document_, state);
        }
    }

    void editTransition() {
        const TransitionHandle transition = dice_.oneOf(machine_.allTransitions());
        const std::string reference =
            language::stringLiteral(document_.names().spell(someState(), machine_[transition].source));
        const std::vector<std::string> labels{"go [In(" + reference + ")]", "after 2s / log(In(" + reference + "))",
                                              "go, stop", "", "[hp >"};
        switch (dice_.between(0, 6)) {
        case 0: document::addTransition(document_, someState(), someState(), EditSeries::None); break;
        case 1: document::relabel(document_, transition, dice_.oneOf(labels), EditSeries::None); break;
        case 2: document::shiftPriority(document_, transition, dice_.percent(50) ? 1 : -1); break;
        case 3:
            document_.edit("Reconnect",
                           [&](edit::Draft& draft) { edit::changeSource(draft, transition, someState()); });
            break;
        case 4:
            document_.edit("Bend", [&](edit::Draft& draft) { draft.transition(transition).bends = {somePoint()}; });
            break;
        case 5: document::addDeclaration(document_, static_cast<Section>(dice_.between(0, 4))); break;
        default:
            if (const auto used = edit::symbolsUsed(machine_); !used.empty()) {
                const edit::Symbol symbol = dice_.oneOf(std::vector(used.begin(), used.end()));
                const std::string name = "name" + std::to_string(++namesMade_);
                document_.edit("Rename", [&](edit::Draft& draft) { edit::renameEverywhere(draft, symbol, name); });
            }
        }
    }

    void editLooks() {
        const std::vector<StateHandle> states = edit::outermost(machine_, document_.selectedStates());
        const auto move = [&](edit::Draft& draft) {
            edit::moveStates(draft, states, {dice_.between(-200, 200), dice_.between(-200, 200)});
        };
        switch (dice_.between(0, 6)) {
        case 0: document::toggleCollapsed(document_, states); break;
        case 1:
            document::colourSelection(document_, Colour{static_cast<std::uint32_t>(dice_.between(0, 0xFFFFFF))});
            break;
        case 2:
            document::alignSelection(document_, dice_.between(0, 1), static_cast<layout::Anchor>(dice_.between(0, 2)));
            break;
        case 3: document_.drillInto(dice_.percent(60) ? rootState : machine_[states.front()].parent); break;
        case 4: {
            Machine copy = machine_;
            document_.applyEdit("Lay out", layout::layOut(copy, document::TextLayout(copy), states), std::nullopt);
            break;
        }
        default: document_.preview(move); document_.edit("Move", move);
        }
    }

    Document& document_;
    const Machine& machine_;
    reference::Dice dice_;
    int namesMade_ = 0;
};

// The two have the same states and transitions in the same order, under other handles.
void expectSamePicture(const Document& document, const Machine& reread) {
    Document reopened(reread);
    const std::vector<StateHandle> states = document.machine().subtree();
    const std::vector<StateHandle> twins = reopened.machine().subtree();
    reopened.drillInto(twins[std::ranges::find(states, document.top()) - states.begin()]);
    const auto looksOf = [](const route::StateFrame* frame) {
        return frame != nullptr
                   ? std::optional(std::tuple(frame->box, frame->heading, frame->isInitial, frame->isCollapsed))
                   : std::nullopt;
    };
    for (std::size_t at = 0; at < states.size(); ++at) {
        ASSERT_TRUE(looksOf(document.diagram().frames().find(states[at])) ==
                    looksOf(reopened.diagram().frames().find(twins[at])))
            << document.machine().path(states[at]);
    }
    const auto arrowsOf = [](const Document& shown) {
        std::vector<std::pair<std::vector<Polyline>, Box>> arrows;
        for (const TransitionHandle handle : shown.machine().allTransitions()) {
            if (const route::Route* route = shown.diagram().route(handle))
                arrows.emplace_back(route->paths, route->label);
        }
        return arrows;
    };
    ASSERT_TRUE(arrowsOf(document) == arrowsOf(reopened));
}

// By path, the state that each target leads to.
std::vector<std::string> whereReferencesLead(const Machine& machine) {
    std::vector<std::string> paths;
    for (const TransitionHandle handle : machine.allTransitions()) {
        for (const StateHandle target : resolvedStates(machine[handle].targets))
            paths.push_back(machine.path(target));
    }
    return paths;
}

} // namespace

class RandomEdits : public testing::TestWithParam<std::uint32_t> {};

TEST_P(RandomEdits, EachSavesAndReopensAndAllUndoAndRedoByteForByte) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("random.machine.json");
    Document document(reference::randomMachine(GetParam()));
    storage::DocumentFile file(document, {Machine()});
    ASSERT_EQ(file.save(path), std::nullopt);
    const std::string first = *format::readTextFile(path.toStdString());

    RandomEditor editor(document, GetParam());
    while (document.history().count() < 300) {
        editor.editOnce();
        if (document.history().count() % 7 == 0) {
            document.history().undo();
            document.history().redo();
        }
        SCOPED_TRACE(document.history().undoText().toStdString() + ", step " +
                     std::to_string(document.history().count()));
        ASSERT_EQ(file.save(path), std::nullopt);
        const auto reopened = storage::openMachineFile(path);
        ASSERT_TRUE(reopened) << reopened.error().toStdString();
        ASSERT_EQ(format::writeMachine(reopened->machine), reopened->bytes);
        ASSERT_EQ(whereReferencesLead(reopened->machine), whereReferencesLead(document.machine()));
        ASSERT_NO_FATAL_FAILURE(expectSamePicture(document, reopened->machine));
    }
    const std::string last = *format::readTextFile(path.toStdString());

    for (const auto& [index, expected] : {std::pair(0, first), std::pair(document.history().count(), last)}) {
        document.history().setIndex(index);
        ASSERT_EQ(file.save(path), std::nullopt);
        ASSERT_NO_FATAL_FAILURE(expectSamePicture(document, storage::openMachineFile(path)->machine));
        EXPECT_EQ(*format::readTextFile(path.toStdString()), expected);
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, testing::Range(1U, 5U));

} // namespace stateyard::test
