#version 330 core
// Meshes give a colour, and a volume's chunks a material.
uniform mat4 u_matrix;
uniform mat4 u_sun_matrix;
uniform bool u_has_materials;
uniform sampler2D u_palette;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec3 a_color;
layout(location = 3) in vec2 a_uv;
layout(location = 4) in float a_material;
layout(location = 5) in float a_occlusion; // 0 where no array gives it
out float v_openness;
out vec3 v_normal, v_color, v_from_sun;
out vec2 v_uv;

void main()
{
    vec3 painted = texelFetch(u_palette, ivec2(a_material, 0), 0).rgb;
    v_color = u_has_materials ? pow(painted, vec3(2.2)) : a_color;
    v_normal = a_normal;
    v_openness = 1.0 - a_occlusion;
    v_uv = a_uv;
    v_from_sun = (u_sun_matrix * vec4(a_position + 0.5 * a_normal, 1.0)).xyz * 0.5 + 0.5;
    gl_Position = u_matrix * vec4(a_position, 1.0);
}
