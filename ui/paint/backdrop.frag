uniform mat3 view;
uniform vec2 lens, pixels;
out vec4 pixel;

/* Out of focus, so that the eye stays on the material. */
const float BLUR = 0.12;

void main()
{
    vec3 direction = normalize(view * vec3((2.0 * gl_FragCoord.xy / pixels - 1.0) / lens, 1.0));
    float glare = 0.3 * sunlight * exp2(900.0 * (dot(direction, sun) - 1.0));
    pixel = vec4(to_screen(sky_light(direction, BLUR) + glare), 1.0);
}
