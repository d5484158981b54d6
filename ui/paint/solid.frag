/* glTF's metallic-roughness material. The sun follows its specification's formulas. The sky is a split sum,
 * with the light that bounces more than once put back, so that a white surface loses none. */
uniform sampler2D occlusion_map, roughness_map, metal_map, opacity_map, colour_map, emission_map, normal_map;
uniform sampler2D albedo;
uniform vec4 mask_constants;
uniform mat4 mask_picks[5];
uniform vec4 colour_kept, emission_kept; /* 1 for each channel that is there, and then a grey to add */
uniform vec4 normal_kept;                /* likewise, and then the sign of green */
uniform float cutoff;
uniform bool premultiplied;
in vec3 from_eye, normal, tangent;
in vec2 uv, spread;
out vec4 pixel;

const float PI = 3.14159265, DIELECTRIC = 0.04;

vec3 mapped_normal()
{
    vec3 bump = 2.0 * texture(normal_map, uv).rgb * normal_kept.rgb - 1.0;
    if (normal_kept.b == 0.0)
        bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 0.0));
    if (normal_kept.r == 0.0)
        bump = vec3(0.0, 0.0, 1.0);
    vec3 out_of = normalize(normal), across = normalize(tangent);
    vec3 bent = bump.x * across + normal_kept.w * bump.y * cross(across, out_of) + bump.z * out_of;
    return normalize(gl_FrontFacing ? bent : -bent);
}

vec3 from_sun(vec3 n, vec3 v, vec3 colour, float roughness, float metal)
{
    vec3 h = normalize(sun + v);
    float nl = max(dot(n, sun), 0.0), nv = max(dot(n, v), 0.001), nh = dot(n, h);
    /* A perfect mirror would show no highlight at all. */
    float alpha2 = pow(max(roughness, 0.05), 4.0);
    float peak = nh * nh * (alpha2 - 1.0) + 1.0;
    float facets = alpha2 / (PI * peak * peak);
    float seen = 0.5 / (nl * sqrt(nv * nv * (1.0 - alpha2) + alpha2) + nv * sqrt(nl * nl * (1.0 - alpha2) + alpha2));
    float grazing = pow(max(1.0 - dot(v, h), 0.0001), 5.0), gloss = facets * seen;
    vec3 plastic = mix(colour / PI, vec3(gloss), mix(DIELECTRIC, 1.0, grazing));
    return sunlight * nl * mix(plastic, gloss * mix(colour, vec3(1.0), grazing), metal);
}

/* Over all bounces, of which each further one keeps the mean of Fresnel's term. */
vec3 reflectance(vec3 f0, vec2 split)
{
    vec3 mean = mix(f0, vec3(1.0), 1.0 / 21.0);
    return (f0 * split.x + split.y) / (1.0 - mean * (1.0 - split.x - split.y));
}

vec3 from_sky(vec3 n, vec3 v, vec3 colour, float roughness, float metal)
{
    float side = float(textureSize(albedo, 0).x);
    vec2 split = textureLod(albedo, (vec2(unit(dot(n, v)), roughness) * (side - 1.0) + 0.5) / side, 0.0).rg;
    vec3 mirrored = sky_light(mix(reflect(-v, n), n, roughness * roughness * roughness), roughness);
    /* At a roughness of 1, GGX weighs the sky by the cosine alone, as a matte surface does. */
    vec3 plastic = mix(colour * sky_light(n, 1.0), mirrored, reflectance(vec3(DIELECTRIC), split));
    return mix(plastic, mirrored * reflectance(colour, split), metal);
}

void main()
{
    vec4 texel = texture(colour_map, uv);
    vec4 masks = mask_constants + mask_picks[0] * texture(occlusion_map, uv) +
                 mask_picks[1] * texture(roughness_map, uv) + mask_picks[2] * texture(metal_map, uv) +
                 mask_picks[3] * texture(opacity_map, uv) + mask_picks[4] * texel;
    masks = clamp(masks, 0.0, 1.0);
    vec3 colour = texel.rgb * colour_kept.rgb + colour_kept.w;
    colour = min(premultiplied ? colour / max(texel.a, 0.004) : colour, 1.0);
    vec3 n = mapped_normal(), v = normalize(-from_eye);
    vec3 light = from_sun(n, v, colour, masks.y, masks.z) + masks.x * from_sky(n, v, colour, masks.y, masks.z) +
                 texture(emission_map, uv).rgb * emission_kept.rgb + emission_kept.w;
    float cover = cutoff > 0.0 ? step(cutoff, masks.w) : masks.w;
    cover *= 1.0 - smoothstep(0.4, 1.0, length(spread));
    pixel = cover * vec4(to_screen(light), 1.0);
}
