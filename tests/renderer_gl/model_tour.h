/* Visits the models or maps of SCONCE_TEST_DATA. */
#pragma once

#include "tests/renderer_gl/gl_fixture.h"

typedef void ModelVisit(void *user, GlFixture *gl, const Model *model);

/* Each visit has a fresh fixture from `begin`, with the game's palette, and must upload the model itself. */
void model_tour(void **state, GlFixture *(*begin)(void **state), const char *prefix, const char *ending,
                ModelVisit *visit, void *user);
