# Paths are from the folder above.
find_package(benchmark REQUIRED)
find_package(Boost 1.74 REQUIRED)
add_library(stateyard_msm OBJECT bench/events/msm/msm.cpp bench/frames/boost/npc_msm.cpp bench/frames/boost/npc_statechart.cpp)
set_target_properties(stateyard_msm PROPERTIES CXX_STANDARD 17)
target_include_directories(stateyard_msm PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(stateyard_msm PRIVATE NDEBUG STATEYARD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(stateyard_msm PRIVATE $<TARGET_PROPERTY:stateyard-bench,COMPILE_OPTIONS>)
target_link_libraries(stateyard_msm PRIVATE Boost::headers)

add_executable(stateyard-bench)
stateyard_sources(stateyard-bench bench bench/events bench/frames)
target_sources(stateyard-bench PRIVATE runtime/allocations.cpp)
# g++ finds fault with operator delete wherever it can put this one in line.
set_source_files_properties(runtime/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(stateyard-bench PRIVATE generated_headers stateyard_msm stateyard_test_support
                      benchmark::benchmark benchmark::benchmark_main)

if(STATEYARD_EDITOR)
    stateyard_sources(stateyard-bench bench/editor)
    target_link_libraries(stateyard-bench PRIVATE stateyard_editor Qt6::Test)
    if(Qt6Scxml_FOUND)
        stateyard_sources(stateyard-bench bench/events/qt_scxml)
        target_link_libraries(stateyard-bench PRIVATE stateyard_scxml_support Qt6::Scxml)
    endif()
endif()
