// Gives every widget of the application the light or the dark theme.
#pragma once

namespace stateyard::widgets {

void applyTheme(bool dark);

} // namespace stateyard::widgets
