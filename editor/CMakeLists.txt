find_package(pugixml 1.11 REQUIRED)

add_library(stateyard_editor STATIC)
stateyard_sources(stateyard_editor actions canvas check document files inspector panels run stage style tools typing window world
                  exchange live)
target_link_libraries(stateyard_editor PUBLIC stateyard_check stateyard_exchange Qt6::Widgets PRIVATE Qt6::Svg pugixml::pugixml)
if(NOT DEFINED CMAKE_AUTOMOC)
    set_target_properties(stateyard_editor PROPERTIES AUTOMOC ON)
endif()
target_precompile_headers(stateyard_editor PRIVATE <QAction> <QBoxLayout> <QComboBox> <QGraphicsView> <QKeyEvent> <QLabel>
                          <QLineEdit> <QListWidget> <QPainter> <QPushButton> <QTimer> <QUndoStack> <deque> <set>)

file(GLOB style_files CONFIGURE_DEPENDS style/*.qss style/*.svg style/icons/*.svg)
qt_add_resources(stateyard_editor style BASE ${CMAKE_CURRENT_SOURCE_DIR} PREFIX / FILES ${style_files})
file(GLOB sample_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/samples/*/*.json
     ${PROJECT_SOURCE_DIR}/samples/*/*.scenario ${PROJECT_SOURCE_DIR}/samples/*/art/*)
# That one is about a game's code, and has nothing to play in the editor.
list(FILTER sample_files EXCLUDE REGEX "/samples/embed/[^/]+$")
qt_add_resources(stateyard_editor samples BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES ${sample_files})
