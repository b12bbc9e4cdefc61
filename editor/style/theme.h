// The editor's colours and fonts. The application's palette says which theme is on.
#pragma once

#include "core/model/machine.h"

#include <QColor>
#include <QFont>

#include <array>

namespace stateyard {

struct Theme {
    static const Theme& of(bool dark);
    static const Theme& current();
    static bool isDark();

    QColor panel;
    QColor field;
    QColor rule;
    QColor hover;
    QColor text;
    QColor quietText;
    QColor accent;
    QColor accentTint;

    QColor canvas;
    QColor gridDot;
    QColor leaf;
    QColor parent;
    QColor innerParent;
    QColor choice;
    QColor history;
    QColor outline;
    QColor arrow;

    QColor active;
    QColor activeTint;
    QColor covered;
    QColor error;
    QColor warning;
    QColor guard;
    QColor action;
};

struct NamedColour {
    const char* name;
    Colour colour;
};

// What the editor offers for states. A file may have any other.
constexpr std::array<NamedColour, 7> stateColours{{{"Red", Colour{0xE5484D}},
                                                   {"Orange", Colour{0xF28C28}},
                                                   {"Yellow", Colour{0xE6C21A}},
                                                   {"Teal", Colour{0x14A8A8}},
                                                   {"Blue", Colour{0x3E7BFA}},
                                                   {"Purple", Colour{0x9B5DE5}},
                                                   {"Pink", Colour{0xE85AAD}}}};

QColor blend(const QColor& base, const QColor& tint, float share);
QColor withOpacity(QColor colour, float opacity);
QFont textFont(int pixels, QFont::Weight weight = QFont::Normal);
QFont codeFont(int pixels);

} // namespace stateyard
