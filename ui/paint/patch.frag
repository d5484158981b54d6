uniform Look look;
uniform sampler2D tile;
uniform vec4 placement; /* the tile's corner and size, in pixels from the top left */
uniform float view_height;
out vec4 pixel;

void main()
{
    vec2 at = vec2(gl_FragCoord.x, view_height - gl_FragCoord.y);
    pixel = shade(look, textureLod(tile, (at - placement.xy) / placement.zw, 0.0), at.x, at.y, at.y / view_height);
}
