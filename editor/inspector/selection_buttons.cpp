// The inspector's buttons that act on all the selected states.
#include "editor/document/arrange_commands.h"
#include "editor/inspector/form.h"
#include "editor/style/icons.h"
#include "editor/widgets/widgets.h"

namespace stateyard {

void addColourButtons(Form& form) {
    Document& document = form.document();
    form.addRow([&] {
        QLabel* caption = makeLabel("Colour", "caption");
        caption->setMinimumHeight(24);
        form.addWidget(caption, 1);
        QHBoxLayout* row = makeRow({}, 0);
        for (const NamedColour& named : stateColours) {
            QToolButton* button =
                makeIconButton("remove", named.name, [&document, named] { colourSelection(document, named.colour); });
            button->setIcon(icon(named.colour));
            // The Arrange menu has them too, and Tab should get on to the code.
            button->setFocusPolicy(Qt::ClickFocus);
            button->setFixedWidth(25);
            row->addWidget(button);
        }
        row->addWidget(makeIconButton("remove", "No colour", [&document] { colourSelection(document, std::nullopt); }));
        form.addWidget(makeWidget(row));
    });
}

void addArrangeButtons(Form& form) {
    Document& document = form.document();
    form.addCaption("Align and distribute");
    form.addRow([&] {
        constexpr std::array names{"left", "centre", "right", "top", "middle", "bottom"};
        for (int position = 0; position < std::ssize(names); ++position) {
            form.addWidget(makeIconButton(
                QString("align-") + names[position], QString("Align ") + names[position],
                [&document, position] { alignSelection(document, position / 3, static_cast<Anchor>(position % 3)); }));
        }
        form.addWidget(makeIconButton("distribute-across", "Distribute across",
                                      [&document] { distributeSelection(document, 0); }));
        form.addWidget(
            makeIconButton("distribute-down", "Distribute down", [&document] { distributeSelection(document, 1); }));
    });
}

} // namespace stateyard
