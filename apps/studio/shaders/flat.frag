#version 330 core
uniform sampler2D u_texture;

centroid in vec2 v_inner_uv;
centroid in vec4 v_color;
out vec4 o_color;

void main()
{
    o_color = v_color * texture(u_texture, v_inner_uv);
}
