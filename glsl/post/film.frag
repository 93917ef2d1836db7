// Packs a picture into the three planes of I420, with BT.709's colours and the video range. Read from its first row
// on, the target holds a byte of luma for each pixel, and then one of each chroma for every square of four.

uniform sampler2D picture;

layout(location = 0) out vec4 out_colour;

const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);

// `place` counts pixels from the top left.
vec3 colour_at(vec2 place)
{
    vec2 size = vec2(textureSize(picture, 0));
    return textureLod(picture, vec2(place.x, size.y - place.y) / size, 0.0).rgb;
}

void main()
{
    ivec2 size = textureSize(picture, 0), at = ivec2(gl_FragCoord.xy);
    if (at.y < size.y) {
        out_colour = vec4((16.0 + 219.0 * dot(colour_at(gl_FragCoord.xy), LUMA)) / 255.0);
        return;
    }
    // Each row of the target holds two rows of chroma.
    ivec2 plane = size / 2;
    int row = 2 * (at.y - size.y) + at.x / plane.x;
    vec3 mean = colour_at(2.0 * vec2(at.x % plane.x, row % plane.y) + 1.0);
    float luma = dot(mean, LUMA);
    float chroma = row < plane.y ? (mean.b - luma) / (1.0 - LUMA.b) : (mean.r - luma) / (1.0 - LUMA.r);
    out_colour = vec4((128.0 + 112.0 * chroma) / 255.0);
}
