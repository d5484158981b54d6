/* Copies what the GPU samples from compressed blocks, arranged as the reference decoder gives it. */
uniform sampler2D blocks;
uniform bool is_signed, is_grey, rebuilds_z;
out vec4 pixel;

void main()
{
    pixel = texelFetch(blocks, ivec2(gl_FragCoord.xy), 0);
    if (is_signed)
        pixel.rg = pixel.rg * 0.5 + 0.5;
    if (is_grey)
        pixel.gb = pixel.rr;
    vec2 slope = pixel.rg * 2.0 - 1.0;
    if (rebuilds_z)
        pixel.b = sqrt(max(1.0 - dot(slope, slope), 0.0)) * 0.5 + 0.5;
}
