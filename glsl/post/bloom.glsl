// What the two stages that add the haze share.

uniform sampler2D haze;
uniform float strength;

// This much is taken off the haze everywhere, so that no edge shows where a tile is left out.
const float FAINTEST = 3.0 / 255.0;

vec3 haze_at(vec2 at)
{
    return textureLod(haze, at, 0.0).rgb * strength;
}
