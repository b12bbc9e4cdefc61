// What the command line needs Qt for: measuring text, and painting. It needs no display.
#pragma once

#include "app/cli/export_command.h"

#include <memory>

class QGuiApplication;

namespace stateyard {

// Qt's fonts can be used for as long as one of these exists.
class Drawing {
public:
    Drawing();
    Drawing(const Drawing&) = delete;
    Drawing& operator=(const Drawing&) = delete;
    ~Drawing();

    void layOutAll(Machine& machine) const;
    void layOutImport(Machine& machine) const;
    Expected<Exported, std::string> paint(Machine machine, Format format, const ExportOptions& options) const;

private:
    std::string programName_ = "stateyard";
    std::array<char*, 1> arguments_{programName_.data()};
    int argumentCount_ = 1;
    std::unique_ptr<QGuiApplication> application_;
};

} // namespace stateyard
