#version 330 core
// A box, with no buffer. Corner c lies at its (c & 1, c >> 1 & 1, c >> 2).
uniform mat4 u_matrix;
uniform vec3 u_min, u_max;

out vec3 v_position;
flat out int v_is_surface;

const int faces[24] = int[](2, 6, 7, 3, 0, 1, 5, 4, 0, 4, 6, 2, 1, 3, 7, 5, 0, 2, 3, 1, 4, 5, 7, 6);
const int quad[6] = int[](0, 1, 2, 0, 2, 3);

void main()
{
    int corner = faces[gl_VertexID / 6 * 4 + quad[gl_VertexID % 6]];
    v_position = mix(u_min, u_max, vec3(corner & 1, corner >> 1 & 1, corner >> 2));
    v_is_surface = int(gl_VertexID < 6);
    gl_Position = u_matrix * vec4(v_position, 1.0);
}
