#version 330 core
uniform mat4 u_matrix;

layout(location = 0) in vec3 a_position;

void main()
{
    gl_Position = u_matrix * vec4(a_position, 1.0);
}
