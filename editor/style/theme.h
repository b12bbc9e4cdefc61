// The editor's colours and fonts. The application's palette says which theme is on.
#pragma once

#include "core/model/machine.h"

#include <QColor>
#include <QFont>

#include <array>

namespace stateyard::style {

struct Theme {
    static const Theme& of(bool dark);
    static const Theme& current();
    static bool isDark();

    QColor pick(QRgb light, QRgb dark) const { return isDarkTheme ? dark : light; }

    bool isDarkTheme;
    QColor panel = pick(0xFBFBFC, 0x20242D);
    QColor field = pick(0xFFFFFF, 0x181B22);
    QColor rule = pick(0xD9DDE4, 0x373D4A);
    QColor hover = pick(0xECEFF4, 0x2D333F);
    QColor text = pick(0x1D2433, 0xE6E9F0);
    QColor quietText = pick(0x626C7F, 0x9BA4B5);
    QColor accent = pick(0x2F62E9, 0x7AA2FF);
    QColor accentTint = pick(0xE2EAFE, 0x2A3859);

    QColor canvas = pick(0xF2F4F7, 0x15171D);
    QColor gridDot = pick(0xCDD2DB, 0x2F3440);
    QColor leaf = pick(0xFFFFFF, 0x2C323F);
    QColor parent = pick(0xE6EDF9, 0x1C2333);
    QColor innerParent = pick(0xF3F7FD, 0x222B3F);
    QColor choice = pick(0xFFF4D6, 0x3D3420);
    QColor history = pick(0xF0E9FD, 0x342B4D);
    QColor use = pick(0xF5FBFA, 0x22363B);
    QColor wire = pick(0x8A4FD3, 0xB996F5);
    QColor outline = pick(0x8793A8, 0x66728A);
    QColor arrow = pick(0x566176, 0x9AA6BD);

    QColor active = pick(0x0C8A4B, 0x4ADE8B);
    QColor activeTint = pick(0xD5F5E2, 0x1B4532);
    QColor covered = pick(0x1789A8, 0x4FC3E0);
    QColor heat = pick(0xC2410C, 0xFF9F5A);
    QColor heatTint = pick(0xFFB070, 0x9A4512);
    QColor error = pick(0xCE2C31, 0xFF7B7F);
    QColor warning = pick(0xA86500, 0xF2B84B);
    QColor guard = pick(0x9A5400, 0xF2BE6B);
    QColor action = pick(0x0B6E8A, 0x6FD0E8);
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
// Call it once for each application, before any text is measured.
void loadBundledFonts();
QFont textFont(int pixels, QFont::Weight weight = QFont::Normal);
QFont codeFont(int pixels);

} // namespace stateyard::style
