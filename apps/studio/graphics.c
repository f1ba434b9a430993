#include "graphics.h"

#include "terminal.h"

static void attach_shader(GLuint program, GLenum kind, const char *source)
{
    const char *parts[] = {"#version 330 core", strchr(source, '\n')};
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint make_program(const char *vertex_source, const char *fragment_source)
{
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_source);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    GLint is_linked;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[1000];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        exit((int)complain(EXIT_BAD_INPUT, "the graphics driver refuses a shader: %s", log));
    }
    return program;
}

GLuint make_texture(int width, int height, const gw_color *pixels)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    return texture;
}

void bind_texture(GLuint program, const char *sampler, int unit, GLenum target, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(target, texture);
    glUniform1i(glGetUniformLocation(program, sampler), unit);
    glActiveTexture(GL_TEXTURE0);
}

void describe_attribute(GLuint index, int count, GLenum type, bool normalized, size_t stride,
                        size_t offset)
{
    glEnableVertexAttribArray(index);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
    glVertexAttribPointer(index, count, type, normalized, (GLsizei)stride, (const void *)offset);
}
