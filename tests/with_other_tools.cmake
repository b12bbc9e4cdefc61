# The tests that need the compilers, engines and browsers that `./dev test` installs on Debian.
add_test(NAME schema COMMAND ${STATEYARD_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/schema/test_schema.py)
add_test(NAME FolderOrder COMMAND ${STATEYARD_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/architecture/test_folders.py)

# Each installs its package in a new project, and uses it as its guide says.
add_test(NAME GodotAddOn COMMAND ${STATEYARD_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/godot/test_add_on.py)
add_test(NAME UnityPackage COMMAND ${STATEYARD_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/unity/test_package.py)
add_test(NAME VitePlugIn COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/web/vite_test.mjs)
set_tests_properties(GodotAddOn UnityPackage VitePlugIn PROPERTIES
                     ENVIRONMENT "STATEYARD_CLI=$<TARGET_FILE:stateyard>;STATEYARD_VERSION=${PROJECT_VERSION}")

add_subdirectory(generated)
add_subdirectory(threads)

if(STATEYARD_EDITOR)
    add_test(NAME WebPage COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/web/page_test.mjs)
    set_tests_properties(WebPage PROPERTIES ENVIRONMENT "STATEYARD_CLI=$<TARGET_FILE:stateyard>")

    if(STATEYARD_INSTALL)
        add_test(NAME Package COMMAND ${STATEYARD_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/package/test_package.py)
        set_tests_properties(Package PROPERTIES
                             ENVIRONMENT "STATEYARD_BUILD=${PROJECT_BINARY_DIR};STATEYARD_VERSION=${PROJECT_VERSION}")
    endif()
endif()
