/* An IQM file's vertex arrays, in any of its number formats. Private to the IQM parser. */
#pragma once

#include "engine/formats/models/skeletal_load.h"

enum { IQM_VERTEX_ARRAY_SIZE = 20 };

/* `arrays` is the file's table of them. With `has_joints` false, every vertex is bound to joint 0. */
bool iqm_read_vertices(Bytes file, Bytes arrays, bool has_joints, SkeletalDraft *draft, Arena *arena, Error *error);
