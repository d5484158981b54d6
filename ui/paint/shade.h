/* Written in what C and GLSL share, so that both painters draw alike. The includer supplies vec4,
 * min, max, mix and heat_color(). */

SHADE_FN float unit(float value)
{
    return min(max(value, 0.0f), 1.0f);
}

SHADE_FN vec4 grey(float value)
{
    return vec4(value, value, value, 1.0f);
}

SHADE_FN float to_srgb(float light)
{
    return light <= 0.0031308f ? 12.92f * light : 1.055f * powf(light, 1.0f / 2.4f) - 0.055f;
}

/* A glossy grey surface, since highlights show a normal's error best. */
SHADE_FN vec4 lit_normal(Look look, vec4 texel)
{
    float x = 2.0f * texel.r - 1.0f, y = 2.0f * texel.g - 1.0f, z = 2.0f * texel.b - 1.0f;
    float size = max(sqrtf(x * x + y * y + z * z), 0.001f);
    float facing = (x * look.light_x + y * look.light_y + z * look.light_z) / size;
    float gloss = (facing + z / size) / sqrtf(2.0f + 2.0f * look.light_z);
    return grey(to_srgb(unit(0.01f + 0.36f * max(facing, 0.0f) + 0.3f * powf(max(gloss, 0.001f), 60.0f))));
}

/* `height` runs from 0 at the top of the view to 1 at its foot. */
SHADE_FN vec4 backdrop_color(Look look, float x, float y, float height)
{
    if (look.backdrop == 3.0f)
        return vec4(mix(0.29f, 0.78f, height), mix(0.56f, 0.89f, height), mix(0.89f, 0.98f, height), 1.0f);
    if (look.backdrop == 2.0f)
        return grey(0.06f);
    float square = (floorf(x / look.checker) + floorf(y / look.checker)) / 2.0f;
    return grey(square == floorf(square) ? 0.6f : 0.4f);
}

/* This and shade() give premultiplied colour. */
SHADE_FN vec4 heat_layer(float kind, float level)
{
    float cover = kind == 2.0f ? unit(0.4f + 1.6f * level) : 1.0f;
    vec4 heat = heat_color(level);
    return vec4(heat.r * cover, heat.g * cover, heat.b * cover, cover);
}

SHADE_FN vec4 shade(Look look, vec4 texel, float x, float y, float height)
{
    if (look.heat > 0.0f)
        return heat_layer(look.heat, texel.r);
    vec4 color = texel;
    if (look.exposure > 0.0f)
        color = vec4(to_srgb(unit(texel.r * look.exposure)), to_srgb(unit(texel.g * look.exposure)),
                     to_srgb(unit(texel.b * look.exposure)), 1.0f);
    if (look.solo > 0.0f)
        return grey(look.solo == 1.0f   ? color.r
                    : look.solo == 2.0f ? color.g
                    : look.solo == 3.0f ? color.b
                                        : unit(texel.a));
    if (look.lit > 0.0f)
        color = lit_normal(look, texel);
    if (look.backdrop == 0.0f)
        return vec4(color.r, color.g, color.b, 1.0f);
    float alpha = look.cutoff == 0.0f ? unit(texel.a) : texel.a >= look.cutoff ? 1.0f : 0.0f;
    vec4 behind = backdrop_color(look, x, y, height);
    return vec4(mix(behind.r, color.r, alpha), mix(behind.g, color.g, alpha), mix(behind.b, color.b, alpha),
                1.0f);
}
