// `stateyard export` and `stateyard layout`: both read a machine in one format and write it in another.
#pragma once

#include "app/console.h"
#include "core/exchange/exchange.h"

namespace stateyard::cli {

struct ExportOptions {
    std::string input;
    std::string output; // "-" for standard output
    std::optional<exchange::Format> format;
    std::optional<std::string> depfile;
    bool laysOutAll = false;
    bool force = false;                  // replace the output, whatever it holds
    std::optional<std::string> texts;    // a file with the machine files that are read in place of those on disk
    std::optional<std::string> usesList; // gets the path of each machine that it uses
    bool withAdapter = false;            // for generated code
    // For pictures.
    bool dark = false;
    std::optional<double> scale;
    std::vector<std::string> only;
};

// "machine, scxml, ..." or ".machine.json, .scxml, ..."
std::string listOfFormats(std::string_view exchange::FormatNames::*name);

ExitStatus exportCommand(const ExportOptions& options, const Console& console);

} // namespace stateyard::cli
