// The live link for C. Link Stateyard::c_link in place of Stateyard::c: it has all of that, and these functions too.
// Leave them out of the game that you ship.
#ifndef STATEYARD_C_LINK_H
#define STATEYARD_C_LINK_H

#include "stateyard_c.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct stateyard_link stateyard_link; // NOLINT(modernize-use-using)

// Listens for an editor of the same user on this computer, which lists the game under this name.
STATEYARD_API int32_t stateyard_link_create(const char* game, stateyard_link** link);
// At any time but during stateyard_link_poll.
STATEYARD_API int32_t stateyard_link_destroy(stateyard_link* link);
// Why no editor can attach, or an empty text. The other calls work either way.
STATEYARD_API const char* stateyard_link_problem(const stateyard_link* link);

// The name goes when the instance is destroyed. STATEYARD_ERROR_IN_USE if another link has its host.
STATEYARD_API int32_t stateyard_link_add(stateyard_link* link, const char* name, stateyard_instance* instance);
STATEYARD_API int32_t stateyard_link_remove(stateyard_link* link, stateyard_instance* instance);

// Call it between frames, while no thread is using an instance. All that the link does happens here, and it never
// waits. It gives 1, or 0 while the editor has paused the game: leave out this frame's updates.
STATEYARD_API int32_t stateyard_link_poll(stateyard_link* link);

#ifdef __cplusplus
}
#endif

#endif
