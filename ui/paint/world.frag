/* The light around a material, and how light becomes pixels. */
uniform samplerCube sky;
uniform mat3 sky_turn;
uniform vec3 sun;
uniform float sunlight, exposure, last_level;

vec3 sky_light(vec3 direction, float roughness)
{
    /* A sun may be past what half floats hold. */
    return min(textureLod(sky, direction * sky_turn, roughness * last_level).rgb, 65504.0);
}

/* Linear up to the knee, and then ever nearer to white, so that a highlight keeps its shape. */
vec3 to_screen(vec3 light)
{
    const float KNEE = 0.6;
    light = max(light * exposure, 0.0);
    vec3 over = max(light - KNEE, 0.0);
    light = min(light, KNEE) + over * (1.0 - KNEE) / (over + 1.0 - KNEE);
    return vec3(to_srgb(light.r), to_srgb(light.g), to_srgb(light.b));
}
