#version 330 core
uniform mat4 u_matrix;

layout(location = 0) in vec2 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_color;
out vec2 v_uv;
// At the centroid, a pixel on an edge takes nothing from beyond its triangle.
centroid out vec2 v_inner_uv;
centroid out vec4 v_color;

void main()
{
    v_uv = v_inner_uv = a_uv;
    v_color = a_color;
    gl_Position = u_matrix * vec4(a_position, 0.0, 1.0);
}
