#include "editor/widgets/app_style.h"

#include "editor/style/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>

namespace stateyard::widgets {
namespace {

QPalette paletteOf(const style::Theme& theme) {
    QPalette palette(theme.panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.outline);
    }
    palette.setColor(QPalette::Base, theme.field);
    palette.setColor(QPalette::ToolTipBase, theme.field);
    palette.setColor(QPalette::PlaceholderText, theme.outline);
    palette.setColor(QPalette::Highlight, theme.accentTint);
    palette.setColor(QPalette::Link, theme.accent);
    return palette;
}

QString styleSheetOf(const style::Theme& theme) {
    QFile file(":/widgets/widgets.qss");
    QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@panel", theme.panel},
        {"@field", theme.field},
        {"@rule", theme.rule},
        {"@hover", theme.hover},
        {"@text", theme.text},
        {"@quiet", theme.quietText},
        {"@tint", theme.accentTint},
        {"@accent", theme.accent},
        {"@canvas", theme.canvas},
        {"@error", theme.error},
        {"@warning", theme.warning},
        {"@active", theme.active},
        {"@highlight", theme.activeTint},
        {"@outline", theme.outline},
        {"@alarm", style::blend(theme.panel, theme.error, 0.16F)}};
    for (const auto& [name, colour] : colours)
        sheet.replace(name, colour.name());
    return sheet;
}

} // namespace

void applyTheme(bool dark) {
    QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(style::Theme::of(dark)));
    qApp->setStyleSheet(styleSheetOf(style::Theme::of(dark)));
    // Last, since a new style brings back the system's own fonts for menus and lists.
    QApplication::setFont(style::textFont(13));
}

} // namespace stateyard::widgets
