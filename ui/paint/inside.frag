uniform Look look;
uniform samplerCube cube;
uniform mat3 view;
uniform vec3 lens; /* the pixel that lies straight ahead, from the top left, and the focal length */
uniform float view_height;
out vec4 pixel;

void main()
{
    vec2 at = vec2(gl_FragCoord.x, view_height - gl_FragCoord.y);
    vec3 direction = view * vec3(at.x - lens.x, lens.y - at.y, lens.z);
    pixel = shade(look, textureLod(cube, direction, 0.0), at.x, at.y, at.y / view_height);
}
