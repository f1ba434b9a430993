#version 300 es
// Draws a terrain from its material map. Take it into your game as it is; for desktop OpenGL, make
// the first line "#version 330 core". Draw one quad over the map, with blending.
precision highp float;
precision highp sampler2DArray;

// gw_material_map's bytes as one channel (GL_R8), with GL_NEAREST and GL_CLAMP_TO_EDGE.
uniform sampler2D u_map;
// A layer for each material, with GL_REPEAT. Where it is transparent, u_art shows instead.
uniform sampler2DArray u_textures;
// The level's own picture, which covers the map once.
uniform sampler2D u_art;
// How many of the map's pixels one repeat of a material's texture covers.
uniform float u_texture_size;

in vec2 v_uv; // from 0 to 1 across the map, with y down
out vec4 o_color;

float material_at(vec2 uv)
{
    return floor(texture(u_map, uv).r * 255.0 + 0.5) - 1.0;
}

float air_at(vec2 uv)
{
    return material_at(uv) < 0.0 ? 1.0 : 0.0;
}

void main()
{
    vec2 size = vec2(textureSize(u_map, 0));
    vec2 pixel = 1.0 / size;
    float material = material_at(v_uv);
    vec4 pattern = texture(u_textures, vec3(v_uv * size / u_texture_size, material));

    // Floors catch the light, and ceilings and walls have a dark rim.
    vec2 down = vec2(0.0, pixel.y);
    vec2 across = vec2(pixel.x, 0.0);
    float floor_rim = (air_at(v_uv - 3.0 * down) + air_at(v_uv - 6.0 * down)) / 2.0;
    float dark_rim = max(air_at(v_uv + 3.0 * down),
                         max(air_at(v_uv - 2.0 * across), air_at(v_uv + 2.0 * across)));
    vec3 trimmed = mix(pattern.rgb * (1.0 - 0.3 * dark_rim), pattern.rgb * 1.25 + 0.1, floor_rim);

    o_color = vec4(mix(texture(u_art, v_uv).rgb, trimmed, pattern.a), material < 0.0 ? 0.0 : 1.0);
}
