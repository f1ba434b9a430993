// OpenGL's programs and textures.
#pragma once

#include "common.h"

#include <epoxy/gl.h>

#ifdef __cplusplus
extern "C" {
#endif

// The sources' first lines are replaced by the version that the window has.
GLuint make_program(const char *vertex_source, const char *fragment_source);

// It repeats, and is smooth at any size.
GLuint make_texture(int width, int height, const gw_color *pixels);

void bind_texture(GLuint program, const char *sampler, int unit, GLenum target, GLuint texture);

// For a member of the vertices in the bound buffer.
void describe_attribute(GLuint index, int count, GLenum type, bool normalized, size_t stride,
                        size_t offset);

#ifdef __cplusplus
}
#endif
