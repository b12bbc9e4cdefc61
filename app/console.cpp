#include "app/console.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

#include <iostream>

namespace stateyard {
namespace {

#ifdef _WIN32
// The console outlives the program, so it gets its code pages back.
class Utf8Console {
public:
    Utf8Console() {
        // An export to standard output may be a picture.
        _setmode(_fileno(stdout), _O_BINARY);
        SetConsoleCP(CP_UTF8);
        SetConsoleOutputCP(CP_UTF8);
    }
    ~Utf8Console() {
        SetConsoleCP(input_);
        SetConsoleOutputCP(output_);
    }

private:
    UINT input_ = GetConsoleCP();
    UINT output_ = GetConsoleOutputCP();
};
#endif

} // namespace

Console Console::ofThisProcess() {
#ifdef _WIN32
    static const Utf8Console utf8;
#endif
    return {std::cin, std::cout, std::cerr};
}

} // namespace stateyard
