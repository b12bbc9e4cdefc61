add_library(stateyard_runtime STATIC)
stateyard_sources(stateyard_runtime . save vm)
stateyard_game_library(runtime)
