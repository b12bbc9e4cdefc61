// What the command line needs Qt for: measuring text, and painting. It needs no display.
#pragma once

#include "app/cli/export_command.h"
#include "core/compare/comparison.h"

#include <memory>

class QGuiApplication;

namespace stateyard::cli {

// Qt's fonts can be used for as long as one of these exists.
class HeadlessRenderer {
public:
    HeadlessRenderer();
    HeadlessRenderer(const HeadlessRenderer&) = delete;
    HeadlessRenderer& operator=(const HeadlessRenderer&) = delete;
    ~HeadlessRenderer();

    void layOutAll(Machine& machine) const;
    void layOutImport(Machine& machine) const;
    Expected<format::Exported, std::string> paint(Machine machine, exchange::Format format,
                                                  const ExportOptions& options) const;
    Expected<format::Exported, std::string> paintChanges(const compare::Comparison& comparison, exchange::Format format,
                                                         bool dark) const;

private:
    std::string programName_ = "stateyard";
    std::array<char*, 1> arguments_{programName_.data()};
    int argumentCount_ = 1;
    std::unique_ptr<QGuiApplication> application_;
};

} // namespace stateyard::cli
