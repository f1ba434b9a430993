#version 330 core
uniform bool u_is_lit; // the light is in the colours already
uniform vec3 u_sun;
uniform sampler2D u_texture;
uniform sampler2DShadow u_shadows;

in vec3 v_normal, v_color, v_from_sun;
in vec2 v_uv;
in float v_openness;
out vec4 o_color;

void main()
{
    vec3 light = vec3(1.0);
    if (!u_is_lit) {
        vec3 normal = normalize(v_normal);
        float sun = max(dot(normal, u_sun), 0.0) * texture(u_shadows, v_from_sun - vec3(0, 0, 0.001));
        vec3 sky = mix(vec3(0.14, 0.13, 0.15), vec3(0.33, 0.38, 0.48), normal.y * 0.5 + 0.5);
        light = (sky * v_openness + sun * vec3(0.85, 0.76, 0.6)) * v_openness;
    }
    o_color = vec4(pow(v_color * light, vec3(1.0 / 2.2)) * texture(u_texture, v_uv).rgb, 1.0);
}
