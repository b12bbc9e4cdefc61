// Gives every widget of the application the light or the dark theme.
#pragma once

namespace stateyard {

void applyTheme(bool dark);

} // namespace stateyard
