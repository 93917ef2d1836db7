// GpuParticleKind, in renderer_gl/particles/gpu_particle_effects.h.

const int SMOKE = 0, FLAME = 1, SPARK = 2, BLOOD = 3, EMBER = 4, BUBBLE = 5;

// Drag each second, the share of gravity felt, the push of turbulence, and the share of its speed kept in a bounce.
const vec4 PHYSICS[6] = vec4[6](vec4(2.2, -0.05, 45.0, 0.0), vec4(6.0, -0.1, 0.0, 0.0), vec4(0.9, 0.75, 0.0, 0.45),
                                vec4(0.8, 0.6, 0.0, 0.0), vec4(2.4, 0.05, 190.0, 0.3), vec4(4.0, -0.2, 110.0, 0.0));
