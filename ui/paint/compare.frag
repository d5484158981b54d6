uniform sampler2D picture, original;
uniform int left;
uniform float heat, gain;
out vec4 pixel;

void main()
{
    ivec2 at = ivec2(gl_FragCoord.xy) - ivec2(left, 0);
    pixel = vec4(texelFetch(picture, at, 0).rgb, 1.0);
    if (heat == 0.0)
        return;
    vec3 error = abs(pixel.rgb - texelFetch(original, at, 0).rgb);
    vec4 over = heat_layer(heat, unit(gain * max(error.r, max(error.g, error.b))));
    pixel = over + (1.0 - over.a) * pixel;
}
