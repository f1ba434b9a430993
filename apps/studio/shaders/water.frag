#version 330 core
uniform vec3 u_eye;
uniform vec4 u_color; // from 0 to 255

in vec3 v_position;
flat in int v_is_surface;
out vec4 o_color;

void main()
{
    o_color = u_color / 255.0;
    if (v_is_surface == 0) {
        o_color.rgb *= 0.8;
        return;
    }
    // Ripples tilt the surface, and it mirrors more of the sky the flatter it is seen (Fresnel).
    vec3 to_eye = u_eye - v_position;
    vec2 p = v_position.xz;
    vec2 ripple = sin(1.7 * p + 1.5 * sin(0.9 * p.yx)) + 0.5 * sin(3.1 * p.yx + sin(1.3 * p));
    vec3 normal = normalize(vec3(ripple.x, 14.0 + length(to_eye) / 4.0, ripple.y));
    float mirrored = pow(1.0 - abs(dot(normal, normalize(to_eye))), 4.0);
    o_color = mix(o_color, vec4(0.78, 0.88, 0.95, 1.0), 0.7 * mirrored);
}
