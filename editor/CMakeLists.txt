# The folders are listed in their order: each includes only those before it.
find_package(pugixml 1.11 REQUIRED)

# Measures and paints machines. The command line links it too, so it must not need Qt Widgets.
add_library(stateyard_render STATIC)
stateyard_sources(stateyard_render base style document render)
target_link_libraries(stateyard_render PUBLIC stateyard_check stateyard_exchange Qt6::Gui PRIVATE Qt6::Svg pugixml::pugixml)
file(GLOB icons CONFIGURE_DEPENDS style/icons/*.svg)
qt_add_resources(stateyard_render icons BASE ${CMAKE_CURRENT_SOURCE_DIR} PREFIX / FILES ${icons})
# Layout is measured in these fonts, so a diagram fits its boxes only where they are.
set(STATEYARD_FONTS "" CACHE STRING "Files of Inter and DejaVu Sans Mono to compile in, where the system lacks them")
if(STATEYARD_FONTS)
    foreach(font IN LISTS STATEYARD_FONTS)
        get_filename_component(name ${font} NAME)
        set_source_files_properties(${font} PROPERTIES QT_RESOURCE_ALIAS ${name})
    endforeach()
    qt_add_resources(stateyard_render fonts PREFIX /fonts FILES ${STATEYARD_FONTS})
endif()
if(WIN32)
    qt_add_resources(stateyard_render settings BASE style PREFIX /qt/etc FILES style/qt.conf)
endif()

add_library(stateyard_editor STATIC)
stateyard_sources(stateyard_editor widgets fields storage canvas run tools stage_panel check_panel inspector panels
                  run_panels review workspace project tuning world live actions window)
target_link_libraries(stateyard_editor PUBLIC stateyard_render Qt6::Widgets PRIVATE Qt6::Svg)
target_precompile_headers(stateyard_editor PRIVATE <QAction> <QBoxLayout> <QComboBox> <QGraphicsView> <QKeyEvent> <QLabel>
                          <QLineEdit> <QListWidget> <QPainter> <QPushButton> <QTimer> <QUndoStack> <deque> <ranges> <set>)
if(NOT DEFINED CMAKE_AUTOMOC)
    set_target_properties(stateyard_render stateyard_editor PROPERTIES AUTOMOC ON)
endif()

file(GLOB style_files CONFIGURE_DEPENDS widgets/*.qss style/*.svg)
qt_add_resources(stateyard_editor style BASE ${CMAKE_CURRENT_SOURCE_DIR} PREFIX / FILES ${style_files})
file(GLOB sample_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/samples/*/*.json
     ${PROJECT_SOURCE_DIR}/samples/*/*.scenario ${PROJECT_SOURCE_DIR}/samples/*/art/*)
# That one is about a game's code, and has nothing to play in the editor.
list(FILTER sample_files EXCLUDE REGEX "/samples/embed/[^/]+$")
qt_add_resources(stateyard_editor samples BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES ${sample_files})
