# Generated code, which has several of the formats of the export.
stateyard_sources(stateyard_exchange .)

# Each file in support/, and of the web page, is embedded as its bytes, since MSVC limits the length of a string.
file(GLOB support_files CONFIGURE_DEPENDS support/*/* ../page/player/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${support_files})
foreach(file IN LISTS support_files)
    get_filename_component(name ${file} NAME)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND embedded "    if (static const unsigned char bytes[]{${bytes}}; name == \"${name}\")\n"
           "        return {reinterpret_cast<const char*>(bytes), sizeof bytes};\n")
endforeach()
file(CONFIGURE OUTPUT support_files.cpp CONTENT [[
#include <string_view>
namespace stateyard::generate {
std::string_view supportFile(std::string_view name) {
@embedded@    return {};
}
}
]] @ONLY)
target_sources(stateyard_exchange PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/support_files.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/support_files.cpp TARGET_DIRECTORY stateyard_exchange
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
