/* Makes a sphere, a cube or a floor out of quads, from nothing but the vertex's number. */
uniform int solid;
uniform mat3 view;
uniform vec2 lens;
uniform float range, repeats;
out vec3 from_eye, normal, tangent;
out vec2 uv;
out vec2 spread; /* from the floor's middle, 1 at its rim */

const int RINGS = 48;
const float PI = 3.14159265, CUBE_REACH = 0.62, FLOOR_REACH = 60.0, NEAREST = 0.01;
const ivec2 corners[6] = ivec2[](ivec2(0, 0), ivec2(0, 1), ivec2(1, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1));

void face_toward(float around, float down)
{
    normal = vec3(sin(around) * sin(down), cos(down), -cos(around) * sin(down));
    tangent = vec3(cos(around), 0.0, sin(around));
}

/* On a flat face. */
vec3 offset_of(vec2 corner)
{
    return (2.0 * corner.x - 1.0) * tangent + (1.0 - 2.0 * corner.y) * cross(tangent, normal);
}

void main()
{
    int quad = gl_VertexID / 6;
    vec2 corner = vec2(corners[gl_VertexID % 6]);
    vec3 place;
    spread = vec2(0.0);
    if (solid == 0) {
        /* Twice around, which keeps texels square at the equator. */
        vec2 at = (vec2(quad / RINGS, quad % RINGS) + corner) / float(RINGS);
        face_toward(PI * mod(at.x, 2.0), PI * at.y);
        place = normal;
        uv = at + vec2(0.5, 0.0);
    } else if (solid == 1) {
        face_toward(quad < 4 ? PI / 2.0 * float(quad) : 0.0, quad < 4 ? PI / 2.0 : PI * float(quad - 4));
        normal = round(normal);
        tangent = round(tangent);
        place = CUBE_REACH * (normal + offset_of(corner));
        uv = corner;
    } else {
        face_toward(0.0, 0.0);
        place = FLOOR_REACH * offset_of(corner);
        spread = 2.0 * corner - 1.0;
        uv = FLOOR_REACH * spread + 0.5;
    }
    uv *= repeats;
    from_eye = place + range * view[2];
    vec3 seen = from_eye * view;
    gl_Position = vec4(seen.xy * lens, seen.z - 2.0 * NEAREST, seen.z);
}
