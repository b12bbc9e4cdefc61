#include "editor/actions/tab_actions.h"

#include "core/compare/conflicts.h"
#include "core/edit/structure.h"
#include "core/edit/symbols.h"
#include "core/model/transition_groups.h"
#include "editor/actions/quick_pick_commands.h"
#include "editor/check_panel/quick_fixes.h"
#include "editor/document/arrange_commands.h"
#include "editor/document/clipboard.h"
#include "editor/document/edit_commands.h"
#include "editor/document/use_commands.h"
#include "editor/stage_panel/stage_commands.h"
#include "editor/style/icons.h"
#include "editor/tools/insert_commands.h"
#include "editor/tools/keyboard_selection.h"
#include "editor/widgets/details_bar.h"
#include "editor/workspace/compare_commands.h"
#include "editor/workspace/document_tab.h"
#include "editor/workspace/export_commands.h"
#include "editor/workspace/old_save_commands.h"
#include "editor/workspace/scenario_commands.h"
#include "editor/workspace/use_dialogs.h"

#include <ranges>

namespace stateyard::actions {
namespace {

using enum ActionId;

constexpr double zoomStep = 1.25;

// An open machine and its selection, worked out once for all the actions.
struct Context {
    workspace::DocumentTab& tab;
    document::Document& document = tab.document;
    run::Playback& playback = tab.shownRun.playback();
    const Machine& machine = document.machine();
    const document::Selection& selection = document.selection();
    std::vector<StateHandle> states = edit::outermost(machine, document.selectedStates());
    std::optional<TransitionHandle> transition = document.onlySelected<TransitionHandle>();
    const State* state = selection.size() == 1 && states.size() == 1 ? &machine[states.front()] : nullptr;

    bool always = true;
    bool anyState = !states.empty();
    bool anyStageItem = !document.selectedStageItems().empty();
    bool severalToAlign = states.size() > 1 || document.selectedStageItems().size() > 1;
    bool oneOnCanvas = selection.size() == 1 && isOnDiagram(selection.front());
    bool anyOnCanvas = anyState || (!selection.empty() && std::holds_alternative<TransitionHandle>(selection.front()));
    bool anyColourable = anyState || !document.allSelected<AnnotationRef>().empty();
    bool anyCopyable = anyOnCanvas || anyColourable;
    bool oneParent = state != nullptr && !state->children.empty();
    bool oneUse = state != nullptr && state->use;
    bool isInsideUse = !tab.shownRun.uses().empty();
    bool oneDestination = state != nullptr && !state->isHistory();
    bool hasCompetitors = transition && competingTransitions(machine, *transition).size() > 1;
    bool isRunning = playback.mode() != run::Playback::Mode::Stopped;
};

struct ActionHandler {
    ActionId id;
    std::function<bool(const Context&)> isEnabled;
    std::function<void(const Context&)> run;
    // Most must see what the user has typed so far, and must not meet a drag half done.
    bool commitsInput = true;
};

using ActionHandlers = std::vector<ActionHandler>;

// With the context menu open on empty space, that is where things go. Otherwise a selected parent takes them in, and
// any other state gets them beside it: else adding three states would nest each in the last.
StateHandle destinationOf(const Context& now) {
    if (const auto point = now.tab.input.menuPoint())
        return canvas::stateAt(now.document, *point);
    const std::vector<StateHandle> selected = now.document.selectedStates();
    if (selected.empty())
        return now.document.top();
    const State& state = now.machine[selected.front()];
    const bool takesThem = selected.size() == 1 && (!state.children.empty() || state.kind == StateKind::Parallel);
    return (takesThem && !state.collapsed) || selected.front() == now.document.top() ? selected.front() : state.parent;
}

void insertState(const Context& now, StateKind kind) {
    const StateHandle parent = destinationOf(now);
    if (const auto point = now.tab.input.menuPoint())
        tools::insertStateAt(now.tab.input.context(), parent, *point, kind);
    else if (kind != StateKind::Plain && parent != rootState && now.document.isSelected(parent))
        tools::insertStateNear(now.tab.input.context(), parent, std::nullopt, kind);
    else
        tools::insertStateBeside(now.tab.input.context(), kind);
}

ActionHandlers editHandlers() {
    const auto paste = [](const Context& now) {
        document::pasteClipboard(now.document, destinationOf(now), now.tab.input.menuPoint(),
                                 now.tab.view.visibleArea().centre());
    };
    const auto duplicate = [](const Context& now) {
        if (now.anyStageItem)
            stage_panel::duplicateStageItems(now.document);
        else
            document::duplicateSelection(now.document);
    };
    const auto selectAll = [](const Context& now) {
        if (now.tab.stage.isBeingEdited())
            return stage_panel::selectAllStageItems(now.document);
        const std::vector<StateHandle> states = now.machine.subtree(now.document.top());
        document::Selection all(states.begin() + 1, states.end());
        for (AnnotationRef one{now.document.top()}; now.document.boxOf(one); ++one.position)
            all.emplace_back(one);
        now.document.select(std::move(all));
    };
    const auto canDelete = [](const Context& now) {
        return !now.selection.empty() && now.selection != document::Selection{rootState} &&
               now.selection != document::Selection{StageRef{}};
    };
    return {
        {Undo, [](auto& now) { return now.document.history().canUndo(); },
         [](auto& now) { now.document.history().undo(); }, false},
        {Redo, [](auto& now) { return now.document.history().canRedo(); },
         [](auto& now) { now.document.history().redo(); }, false},
        {Cut, &Context::anyCopyable, [](auto& now) { document::cutSelection(now.document); }},
        {Copy, &Context::anyCopyable, [](auto& now) { document::copySelection(now.document); }},
        {CopyPicture, &Context::always, [](auto& now) { workspace::copyAsPicture(now.tab); }},
        {Paste, &Context::always, paste},
        {Duplicate, [](auto& now) { return now.anyCopyable || now.anyStageItem; }, duplicate},
        {Delete, canDelete, [](auto& now) { document::deleteSelection(now.document); }},
        {SelectAll, &Context::always, selectAll},
        {SelectParent, &Context::anyCopyable, [](auto& now) { tools::selectParent(now.document); }},
        {Find, &Context::always, [](auto& now) { showFind(now.document, now.tab.view); }},
        {Rename, [](auto& now) { return now.selection.size() == 1 && now.anyCopyable; },
         [](auto& now) { now.tab.input.typeOnSelection(); }},
        {RenameEvent,
         [](auto& now) {
             return now.transition && !now.machine[*now.transition].isWire() &&
                    !edit::eventsOf(now.machine[*now.transition]).empty();
         },
         [](auto& now) { showRenameEvent(now.document, now.tab.view); }},
        {EditCaption,
         [](auto& now) { return now.state != nullptr || (now.transition && !now.machine[*now.transition].isWire()); },
         [](auto& now) { now.tab.inspect("Caption"); }},
        {EditNote, [](auto& now) { return now.selection.empty() || now.oneOnCanvas; },
         [](auto& now) { now.tab.inspect("Note"); }},
        {MakeInitial,
         [](auto& now) { return now.state != nullptr && now.machine[now.state->parent].kind != StateKind::Parallel; },
         [](auto& now) { document::makeInitial(now.document, now.states.front()); }},
        {RaisePriority, &Context::hasCompetitors,
         [](auto& now) { document::shiftPriority(now.document, *now.transition, -1); }},
        {LowerPriority, &Context::hasCompetitors,
         [](auto& now) { document::shiftPriority(now.document, *now.transition, 1); }},
        {Export, &Context::always, [](auto& now) { workspace::exportWithDialog(now.tab); }},
        {CompareWithSaved, [](auto& now) { return !now.tab.file.path().isEmpty(); },
         [](auto& now) { workspace::compareWithSaved(now.tab); }},
        {CompareWithCommit, [](auto& now) { return !now.tab.file.path().isEmpty(); },
         [](auto& now) { workspace::compareWithCommit(now.tab); }},
        {CompareWithFile, &Context::always, [](auto& now) { workspace::compareWithFile(now.tab); }},
        {SettleConflicts, [](auto& now) { return compare::hasConflicts(now.tab.document.machine()); },
         [](auto& now) { workspace::settleConflicts(now.tab); }},
        {ImportReport, [](auto& now) { return now.tab.importReport->hasReport(); },
         [](auto& now) { now.tab.importReport->expand(); }},
    };
}

ActionHandlers addHandlers() {
    const auto state = [](ActionId id, StateKind kind) {
        return ActionHandler{id, &Context::always, [kind](auto& now) { insertState(now, kind); }};
    };
    const auto declaration = [](ActionId id, Section section) {
        return ActionHandler{id, &Context::always,
                             [section](auto& now) { document::addDeclaration(now.document, section); }};
    };
    const auto item = [](ActionId id, ItemKind kind) {
        return ActionHandler{id, &Context::always,
                             [kind](auto& now) { stage_panel::addStageItem(now.document, kind, now.tab.page); }};
    };
    const auto annotation = [](ActionId id, AnnotationKind kind) {
        return ActionHandler{id, &Context::always, [kind](auto& now) {
                                 tools::insertAnnotation(now.tab.input.context(), kind, now.tab.input.menuPoint());
                             }};
    };
    const auto addChild = [](const Context& now) {
        tools::insertStateNear(now.tab.input.context(), now.states.front(), std::nullopt, StateKind::Plain);
    };
    return {
        state(AddState, StateKind::Plain),
        state(AddParallel, StateKind::Parallel),
        state(AddFinal, StateKind::Final),
        state(AddChoice, StateKind::Choice),
        state(AddHistory, StateKind::History),
        state(AddDeepHistory, StateKind::DeepHistory),
        annotation(AddNote, AnnotationKind::Note),
        annotation(AddFrame, AnnotationKind::Frame),
        declaration(AddVariable, Section::Variables),
        declaration(AddEnum, Section::Enums),
        declaration(AddEvent, Section::Events),
        declaration(AddFunction, Section::Functions),
        declaration(AddInvariant, Section::Invariants),
        item(AddPicture, ItemKind::Picture),
        item(AddRectangle, ItemKind::Rectangle),
        item(AddEllipse, ItemKind::Ellipse),
        item(AddText, ItemKind::Text),
        item(AddButton, ItemKind::Button),
        item(AddUsedStage, ItemKind::Machine),
        {AddWire, [](auto& now) { return now.oneUse && now.state->isObject(); },
         [](auto& now) { workspace::chooseWire(now.tab, now.states.front()); }},
        {AddChild, [](auto& now) { return now.state != nullptr && now.state->canHoldStates(); }, addChild},
        {AddTransition, &Context::oneOnCanvas, [](auto& now) { tools::insertTransition(now.tab.input.context()); }},
        {AddTargetless, &Context::oneOnCanvas,
         [](auto& now) { tools::insertTargetlessTransition(now.tab.input.context()); }},
    };
}

ActionHandlers arrangeHandlers() {
    const auto groupAndName = [](const Context& now) {
        const document::EditSeries series = now.document.newSeries();
        if (const auto made = document::groupSelection(now.document, series))
            now.tab.input.context().inPlaceEditor.edit({*made}, series);
    };
    const auto anyPinned = [](const Context& now) {
        return std::ranges::any_of(now.selection, [&](const Element& element) {
            const auto* transition = std::get_if<TransitionHandle>(&element);
            return transition != nullptr && now.machine[*transition].isPinned();
        });
    };
    ActionHandlers all{
        {LayOutAll, [](auto& now) { return !now.machine[now.document.top()].children.empty(); },
         [](auto& now) { now.tab.layout.start({now.document.top()}); }},
        {LayOutSelection, &Context::anyState, [](auto& now) { now.tab.layout.start(now.document.selectedStates()); }},
        {Straighten, anyPinned, [](auto& now) { document::straightenSelection(now.document); }},
        {Group, &Context::anyState, groupAndName},
        {Ungroup, &Context::oneParent, [](auto& now) { document::ungroupSelection(now.document); }},
        {MakeMachine, &Context::anyState, [](auto& now) { workspace::makeMachineOfSelection(now.tab); }},
        {PasteContents, &Context::oneUse, [](auto& now) { document::pasteContents(now.document, now.states.front()); }},
        {DistributeAcross, &Context::severalToAlign, [](auto& now) { document::distributeSelection(now.document, 0); }},
        {DistributeDown, &Context::severalToAlign, [](auto& now) { document::distributeSelection(now.document, 1); }},
        {NoColour, &Context::anyColourable, [](auto& now) { document::colourSelection(now.document, std::nullopt); }},
    };
    for (int position = 0;
         const ActionId id : {AlignLeft, AlignCentre, AlignRight, AlignTop, AlignMiddle, AlignBottom}) {
        const auto align = [at = position++](auto& now) {
            document::alignSelection(now.document, at / 3, static_cast<layout::Anchor>(at % 3));
        };
        all.push_back({id, &Context::severalToAlign, align});
    }
    return all;
}

ActionHandlers viewHandlers() {
    const auto anyParent = [](const Context& now) {
        return std::ranges::any_of(now.states, [&](StateHandle state) {
            return state != now.document.top() && (!now.machine[state].children.empty() || now.machine[state].use);
        });
    };
    const auto drillIn = [](const Context& now) {
        if (now.oneUse)
            return now.document.revealInUse({now.states});
        now.document.drillInto(now.states.front());
        now.document.select({});
    };
    const auto drillOut = [](const Context& now) {
        const StateHandle left = now.document.top();
        if (std::vector<StateHandle> uses = now.tab.shownRun.uses(); left == rootState) {
            const StateHandle use = uses.back();
            uses.pop_back();
            return now.tab.runTab().document.revealInUse({uses, {use}});
        }
        now.document.drillInto(now.machine[left].parent);
        now.document.select({left});
    };
    return {
        {ZoomIn, &Context::always, [](auto& now) { now.tab.view.zoomBy(zoomStep); }, false},
        {ZoomOut, &Context::always, [](auto& now) { now.tab.view.zoomBy(1 / zoomStep); }, false},
        {ActualSize, &Context::always, [](auto& now) { now.tab.view.zoomBy(1 / now.tab.view.zoom()); }, false},
        {Fit, &Context::always, [](auto& now) { now.tab.view.fit(); }, false},
        {Collapse, anyParent,
         [](auto& now) { document::toggleCollapsed(now.document, now.document.selectedStates()); }},
        {DrillIn, [](auto& now) { return now.oneParent || now.oneUse; }, drillIn},
        {DrillOut, [](auto& now) { return now.document.top() != rootState || now.isInsideUse; }, drillOut},
        {EditProperties, &Context::always, [](auto& now) { now.tab.inspect({}); }},
        {BackToCanvas, &Context::always, [](auto& now) { now.tab.view.setFocus(); }},
    };
}

ActionHandlers runHandlers() {
    const auto runOrPause = [](const Context& now) {
        if (now.playback.isPlaying())
            now.playback.pause();
        else if (now.playback.run() && !now.isRunning)
            emit now.tab.runPanelRequested();
    };
    const auto toggleBreakpoints = [](const Context& now) {
        document::Selection elements = now.selection;
        std::erase_if(elements, [](const Element& element) { return !isOnDiagram(element); });
        now.playback.debugSettings().toggle(elements, now.tab.shownRun.uses());
    };
    return {
        {Run, &Context::always, runOrPause},
        {RunAlone, [](auto& now) { return now.playback.hasWorld() || now.isInsideUse; },
         [](auto& now) { now.tab.playback.runAlone(); }},
        {Step, &Context::always, [](auto& now) { now.playback.step(run::StepSize::Event); }},
        {Microstep, &Context::always, [](auto& now) { now.playback.step(run::StepSize::Microstep); }},
        {StepBack, &Context::isRunning, [](auto& now) { now.playback.stepBack(run::StepSize::Event); }},
        {MicrostepBack, &Context::isRunning, [](auto& now) { now.playback.stepBack(run::StepSize::Microstep); }},
        {ToStart, &Context::isRunning, [](auto& now) { now.playback.goTo({}); }},
        {ToEnd, &Context::isRunning, [](auto& now) { now.playback.goTo(now.playback.recording()->end()); }},
        {Replay, &Context::isRunning, [](auto& now) { now.playback.replay(); }},
        {NextTimer, &Context::isRunning, [](auto& now) { now.playback.skipToTimer(); }},
        {Breakpoint, &Context::anyOnCanvas, toggleBreakpoints},
        {ClearBreakpoints, &Context::always, [](auto& now) { now.playback.debugSettings().clearBreakpoints(); }},
        {SaveScenario, &Context::isRunning, [](auto& now) { workspace::saveRunAsScenario(now.tab.runTab()); }},
        {PasteScenario, &Context::always, [](auto& now) { workspace::replayCopiedScenario(now.tab); }},
        {RunScenarios, &Context::always, [](auto& now) { workspace::runScenarios(now.tab); }},
        {Reset, &Context::isRunning, [](auto& now) { now.playback.reset(); }},
        {Stop, &Context::isRunning, [](auto& now) { now.playback.stop(); }, false},
    };
}

ActionHandlers checkHandlers() {
    const auto solve = [](check_panel::CheckRunner::SolveMode mode) {
        return [mode](const Context& now) { now.tab.checkRunner.solve(now.states.front(), mode); };
    };
    const auto anyProblem = [](const Context& now) {
        return std::ranges::any_of(now.document.problems(), [&](const Problem& problem) {
            return (problem.rule ? canBeSilenced(*problem.rule) : problem.place.part != CodePart::None) &&
                   (now.selection.empty() || now.document.isSelected(problem.place.element));
        });
    };
    const auto askForOdds = [](const Context& now) {
        check_panel::OddsQuestion question = now.tab.checkRunner.question().value_or(check_panel::OddsQuestion());
        question.state = now.states.front();
        now.tab.checkRunner.ask(std::move(question));
    };
    const auto canHint = [](const Context& now) {
        return now.oneDestination && !now.isInsideUse && now.isRunning && !now.playback.isInWorld() &&
               !now.playback.isLive();
    };
    return {
        {Check, &Context::always, [](auto& now) { now.tab.checkWhole(); }},
        {ShowQuickFixes, anyProblem, [](auto& now) { check_panel::showQuickFixes(now.document, now.tab.view); }},
        {PathHere, &Context::oneDestination, solve(check_panel::CheckRunner::SolveMode::One)},
        {AllPathsHere, &Context::oneDestination, solve(check_panel::CheckRunner::SolveMode::All)},
        {Hint, canHint, solve(check_panel::CheckRunner::SolveMode::FromNow)},
        {HowLikely, &Context::oneDestination, askForOdds},
        {SavesFromCommit, [](auto& now) { return !now.tab.file.path().isEmpty(); },
         [](auto& now) { workspace::checkSavesFromLastCommit(now.tab); }},
        {SavesFromFile, &Context::always, [](auto& now) { workspace::checkSavesFromFile(now.tab); }},
        {WriteCover, &Context::always, [](auto& now) { now.tab.checkRunner.check(true); }},
    };
}

auto allHandlers() {
    static const std::array groups{editHandlers(), addHandlers(), arrangeHandlers(),
                                   viewHandlers(), runHandlers(), checkHandlers()};
    return std::views::join(groups);
}

} // namespace

void connectActions(const Actions& actions, const std::function<workspace::DocumentTab*()>& current) {
    const auto bind = [&current](QAction& action, const ActionHandler& handler) {
        QObject::connect(&action, &QAction::triggered, [current, handler] {
            workspace::DocumentTab& open = *current();
            // Committing the input can make an edit, after which the action may no longer apply.
            if (handler.commitsInput && !open.commitInput())
                return;
            if (const Context now{open}; handler.isEnabled(now))
                handler.run(now);
        });
    };
    for (const ActionHandler& handler : allHandlers())
        bind(actions[handler.id], handler);
    for (std::size_t position = 0; position < style::stateColours.size(); ++position) {
        const auto paint = [position](auto& now) {
            document::colourSelection(now.document, style::stateColours[position].colour);
        };
        bind(*actions.colours()[position], {NoColour, &Context::anyColourable, paint});
    }
}

void useMachine(workspace::DocumentTab& tab, const QStringList& paths) {
    if (!tab.commitInput())
        return;
    const Context now{tab};
    const StateHandle parent = destinationOf(now);
    const auto beside = now.states.empty() ? std::nullopt : now.document.boxOf(now.states.front());
    workspace::chooseMachineToUse(tab, paths, parent,
                                  tab.input.menuPoint().value_or(beside.value_or(tab.view.visibleArea()).centre()));
}

void enableActions(const Actions& actions, workspace::DocumentTab* tab) {
    const auto now = tab != nullptr ? std::optional(Context{*tab}) : std::nullopt;
    for (const ActionHandler& handler : allHandlers())
        actions[handler.id].setEnabled(now && handler.isEnabled(*now));
    for (QAction* colour : actions.colours())
        colour->setEnabled(actions[NoColour].isEnabled());

    QAction& run = actions[Run];
    const bool isPlaying = tab != nullptr && tab->shownRun.playback().isPlaying();
    if (const QString word = isPlaying ? "Pause" : "Run"; run.iconText() != word) {
        run.setText("&" + word);
        run.setIconText(word);
        run.setIcon(style::icon(word.toLower()));
        run.setToolTip(word + "  (" + run.shortcut().toString(QKeySequence::NativeText) + ")");
    }
    actions[Undo].setText(("&Undo " + (now ? now->document.history().undoText().toLower() : QString())).trimmed());
    actions[Redo].setText(("&Redo " + (now ? now->document.history().redoText().toLower() : QString())).trimmed());
}

} // namespace stateyard::actions
