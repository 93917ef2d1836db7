/* A small MD5 model: an arm along +X with its elbow at 10, and a triangle at its hand, at 20. Its material is "arm".
 * In frame 0 it is as bound; in frame 1 the root has risen by 5 and the elbow has turned 90° towards +Y. */
#pragma once

#define MD5_SAMPLE_MESH                                                                                                \
    "MD5Version 10\r\ncommandline \"mesh {arm}\"\r\n\r\nnumJoints 2\nnumMeshes 1\n"                                    \
    "joints {\n"                                                                                                       \
    "\t\"root\"\t-1 ( 0 0 0 ) ( 0 0 0 )\t// \n"                                                                        \
    "\t\"elbow\"\t0 ( 10 0 0 ) ( -0.70710678 0 0 )\t// root\n"                                                         \
    "}\nmesh {\n\t// meshes: arm\n\tshader \"arm\"\n"                                                                  \
    "\tnumverts 3\n\tvert 0 ( 0 0 ) 0 1\n\tvert 2 ( 0.5 1 ) 2 2\n\tvert 1 ( 1 0 ) 1 1\n"                               \
    "\tnumtris 1\n\ttri 0 0 1 2\n"                                                                                     \
    "\tnumweights 4\n"                                                                                                 \
    "\tweight 0 1 1.0 ( 10 0 0 )\n\tweight 1 1 1 ( 10 4 0 )\n"                                                         \
    "\tweight 2 0 0.25 ( 16 0 0 )\n\tweight 3 1 7.5e-1 ( 6 0 0 )\n}\n"

#define MD5_SAMPLE_ANIMATION                                                                                           \
    "MD5Version 10\ncommandline \"\"\nnumFrames 2\nnumJoints 2\nframeRate 24\nnumAnimatedComponents 4\n"               \
    "hierarchy {\n\t\"root\" -1 4 0\n\t\"elbow\" 0 56 1\n}\n"                                                          \
    "bounds {\n\t( 0 0 0 ) ( 1 1 1 )\n\t( 0 0 0 ) ( 1 1 1 )\n}\n"                                                      \
    "baseframe {\n\t( 0 0 0 ) ( 0 0 0 )\n\t( 10 0 0 ) ( 0 0 0 )\n}\n"                                                  \
    "frame 0 {\n\t0\n\t-0.70710678 0 0\n}\nframe 1 {\n\t5\n\t-0.5 -0.5 -0.5\n}\n"
