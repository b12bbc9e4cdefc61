#include "editor/document/marked_states.h"

#include "core/edit/state_geometry.h"

namespace stateyard::document {

void fitMarkedStates(Document& document, const compare::ChangeMarks& marks) {
    edit::Edit touched;
    for (const auto& [element, kind] : marks) {
        const StateHandle state = scopeOf(document.machine(), element);
        touched.states[state] = {std::nullopt, document.machine()[state]};
    }
    document.edit({}, [&](edit::Draft& draft) { edit::growToFit(draft, document.textLayout(), touched); });
}

} // namespace stateyard::document
