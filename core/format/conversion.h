// The results of an import or an export, with notes on whatever changed or was lost.
#pragma once

#include "core/model/machine.h"

namespace stateyard::format {

// Something that an import changed, guessed or could not translate.
struct ImportNote {
    std::uint32_t line = 0; // in the imported file; 0 if it concerns no one line
    std::string text;
    // The compiler warns of foreign code too, so whoever prints its problems can leave these out.
    bool isAboutForeignCode = false;
    std::size_t count = 1; // of the places that it stands for

    bool operator==(const ImportNote&) const = default;
};

// States may lack a view: placing them takes fonts, which the caller has.
struct Imported {
    Machine machine;
    std::vector<ImportNote> remarks{};
    // The file carried the machine that it was exported from, so its places, or the lack of them, are as meant.
    bool hasEmbeddedMachine = false;
    std::string carried{}; // that machine, as a machine file, before any edits made elsewhere
};

// A second file that belongs beside the exported one.
struct SidecarFile {
    std::string ending;    // takes the place of the format's
    std::string firstLine; // a file that starts otherwise is someone's own, and must not be overwritten
    std::string bytes;     // with that line
};

struct Exported {
    std::string bytes;
    std::vector<std::string> losses{}; // what the format, or another engine that runs it, leaves out
    std::optional<SidecarFile> sidecar{};
};

} // namespace stateyard::format
