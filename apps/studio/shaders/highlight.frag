#version 330 core
// Stripes, which no material has, and between which the material's own colour shows.
out vec4 o_color;

void main()
{
    bool is_stripe = mod(gl_FragCoord.x + gl_FragCoord.y, 8.0) < 3.0;
    o_color = vec4(1.0, 0.45, 0.0, is_stripe ? 1.0 : 0.2);
}
