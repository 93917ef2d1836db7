/* A menu numbers its builtins in a way of its own. Where it uses the server's and the client's number, there is no row.
 */
#include "engine/ui/menuqc/menuqc.h"

/* A number in one of these ranges means nothing unless it has a row, so the function's name decides. */
static const QcNumberRange own_ranges[] = {{1, 199}, {400, 470}};

/* clang-format off */
static const QcNumber numbers[] = {
    {1, "checkextension"}, {2, "error"}, {3, "error"}, {4, "print"}, {8, "normalize"}, {9, "vlen"}, {10, "vectoyaw"},
    {11, "vectoangles"}, {12, "random"}, {13, "localcmd"}, {14, "cvar"}, {15, "cvar_set"}, {16, "dprint"}, {17, "ftos"},
    {18, "fabs"}, {19, "vtos"}, {20, "etos"}, {21, "stof"}, {22, "spawn"}, {23, "remove"}, {24, "find"},
    {25, "findfloat"}, {26, "findchain"}, {27, "findchainfloat"}, {28, "precache_file"}, {29, "precache_sound"},
    {30, "coredump"}, {31, "traceon"}, {32, "traceoff"}, {33, "eprint"}, {34, "rint"}, {35, "floor"}, {36, "ceil"},
    {37, "nextent"}, {38, "sin"}, {39, "cos"}, {40, "sqrt"}, {41, "randomvec"}, {42, "registercvar"}, {43, "min"},
    {44, "max"}, {45, "bound"}, {46, "pow"}, {47, "copyentity"}, {48, "fopen"}, {49, "fclose"}, {50, "fgets"},
    {51, "fputs"}, {52, "strlen"}, {53, "strcat"}, {54, "substring"}, {55, "stov"}, {56, "strzone"}, {57, "strunzone"},
    {58, "tokenize"}, {59, "argv"}, {60, "isserver"}, {62, "clientstate"}, {65, "localsound"}, {66, "getmousepos"},
    {67, "gettime"}, {70, "mod"}, {71, "cvar_string"}, {74, "search_begin"}, {75, "search_end"}, {76, "search_getsize"},
    {77, "search_getfilename"}, {78, "chr2str"}, {79, "etof"}, {80, "ftoe"}, {81, "validstring"}, {87, "findflags"},
    {88, "findchainflags"}, {89, "cvar_defstring"}, {90, "setmodel"}, {91, "precache_model"}, {300, "clearscene"},
    {302, "addentity"}, {303, "setproperty"}, {304, "renderscene"}, {309, "getproperty"}, {343, "setcursormode"},
    {349, "isdemo"}, {352, "registercommand"}, {369, "drawsubpic"}, {440, "buf_create"}, {441, "buf_del"},
    {442, "buf_getsize"}, {443, "buf_copy"}, {444, "buf_sort"}, {445, "buf_implode"}, {446, "bufstr_get"},
    {447, "bufstr_set"}, {448, "bufstr_add"}, {449, "bufstr_free"}, {451, "iscachedpic"}, {452, "precache_pic"},
    {454, "drawcharacter"}, {455, "drawrawstring"}, {456, "drawpic"}, {457, "drawfill"}, {458, "drawsetcliparea"},
    {459, "drawresetcliparea"}, {460, "drawgetimagesize"}, {466, "drawline"}, {467, "drawstring"}, {468, "stringwidth"},
    {469, "drawsubpic"}, {534, "soundlength"}, {601, "setkeydest"}, {602, "getkeydest"}, {603, "setmousetarget"},
    {604, "getmousetarget"}, {608, "getresolution"}, {609, "keynumtostring"}, {610, "findkeysforcommand"},
    {611, "gethostcachevalue"}, {612, "gethostcachestring"}, {614, "stringtokeynum"}, {615, "resethostcachemasks"},
    {616, "sethostcachemaskstring"}, {617, "sethostcachemasknumber"}, {618, "resorthostcache"},
    {619, "sethostcachesort"}, {620, "refreshhostcache"}, {621, "gethostcachenumber"}, {622, "gethostcacheindexforkey"},
    {623, "addwantedhostcachekey"}, {626, "getgamedirinfo"},
};
/* clang-format on */

const QcNumbering menuqc_numbering = {numbers, COUNT_OF(numbers), own_ranges, COUNT_OF(own_ranges)};
