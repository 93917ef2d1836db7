// A corner of a piece of wall or floor that a model's shadow may fall on. See renderer_gl/lighting/model_shadows.h.
#include "frame.glsl"

layout(location = 0) in vec4 from_eye_darkness;
layout(location = 1) in vec4 in_atlas_past;
layout(location = 2) in vec4 from_feet_occlusion;

#if !INTO_ATLAS
out vec4 in_atlas;
out vec3 from_feet;
flat out vec2 darkness; // of the shadow, and at the feet
#endif

void main()
{
#if INTO_ATLAS
    vec3 clip = in_atlas_past.xyz;
    gl_Position = vec4(clip.x + clip.z, clip.y, clip.z + frame.clip_rows[2].w, clip.z);
#else
    gl_Position = project_offset(from_eye_darkness.xyz);
    in_atlas = in_atlas_past;
    from_feet = from_feet_occlusion.xyz;
    darkness = vec2(from_eye_darkness.w, from_feet_occlusion.w);
#endif
}
