// See renderer_gl/lighting/light_slabs.h.

// Clears the lowest bit that is set, and returns its number: the exponent of that power of two, as a float.
int take_lowest_bit(inout uint bits)
{
    uint lowest = bits & -bits;
    bits ^= lowest;
    return (floatBitsToInt(float(lowest)) >> 23) - 127;
}
