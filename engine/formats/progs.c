#include "engine/formats/progs.h"

#include "engine/base/reader.h"
#include "engine/base/text.h"

#include <zlib.h>

enum { STATEMENT_SIZE = 8, DEFINITION_SIZE = 8, FUNCTION_SIZE = 36, SAVED_FLAG = 0x8000, EXTENDED_VERSION = 7 };

typedef struct {
    const char *name;
    int operands[3];
} OpcodeInfo;

#define OPCODE_INFO(name, a, b, c) {#name, {a, b, c}},
static const OpcodeInfo opcodes[] = {PROGS_OPCODES(OPCODE_INFO)};

typedef struct {
    Reader in;
    size_t count;
} Table;

const char *progs_opcode_name(ProgsOpcode opcode)
{
    return opcodes[opcode].name;
}

int progs_operand_words(ProgsOpcode opcode, int operand)
{
    return opcodes[opcode].operands[operand];
}

static bool find_table(Reader *header, const char *what, size_t item_size, Table *table, Error *error)
{
    const uint32_t offset = reader_u32(header), count = reader_u32(header);
    Bytes slice;
    if (header->failed)
        return error_set(error, ERROR_FORMAT, "the header is cut short");
    if (!bytes_slice(header->bytes, offset, count, item_size, &slice))
        return error_set(error, ERROR_FORMAT, "its %s run past the end of the file", what);
    *table = (Table){reader_over(slice), count};
    return true;
}

static bool read_strings(Table table, Arena *arena, Progs *progs, Error *error)
{
    char *strings = ARENA_NEW(arena, char, table.count + 1);
    if (!strings)
        return error_out_of_memory(error);
    if (table.count > 0)
        memcpy(strings, table.in.bytes.data, table.count);
    for (size_t at = 0, length; at < table.count; at += length + 1) {
        length = strlen(strings + at);
        if (length > PROGS_MAX_STRING_LENGTH)
            return error_set(error, ERROR_LIMIT, "a string is longer than the limit of %d bytes",
                             PROGS_MAX_STRING_LENGTH);
    }
    progs->strings = strings;
    progs->string_size = table.count;
    return true;
}

static bool read_globals(Table table, Arena *arena, Progs *progs, Error *error)
{
    if (table.count < PROGS_RESERVED_GLOBALS)
        return error_set(error, ERROR_FORMAT, "has %zu globals, too few to hold parameters", table.count);
    uint32_t *globals = ARENA_NEW(arena, uint32_t, table.count);
    if (!globals)
        return error_out_of_memory(error);
    for (size_t i = 0; i < table.count; i++)
        globals[i] = reader_u32(&table.in);
    progs->globals = globals;
    progs->global_count = table.count;
    return true;
}

void progs_describe_fault(const ProgsStatement *statement, char *text, size_t size)
{
    static const char *const causes[] = {[PROGS_BAD_JUMP] = "jumps out of the program",
                                         [PROGS_BAD_GLOBAL] = "uses a global that is not there",
                                         [PROGS_BAD_FUNCTION] = "has its code or its locals outside the program"};
    if (statement->a == PROGS_BAD_OPCODE)
        text_format(text, size, "has opcode %u, which standard QuakeC lacks", statement->b);
    else
        text_copy(text, size, causes[statement->a]);
}

static ProgsStatement make_safe(const Progs *progs, ProgsStatement statement, size_t index, size_t count)
{
    if (statement.opcode >= PROGS_OP_FAULT)
        return (ProgsStatement){PROGS_OP_FAULT, PROGS_BAD_OPCODE, statement.opcode};
    const uint16_t operands[] = {statement.a, statement.b, statement.c};
    for (int i = 0; i < 3; i++) {
        const int words = progs_operand_words(statement.opcode, i);
        const int64_t target = (int64_t)index + (int16_t)operands[i];
        if (words == PROGS_JUMP && (target < 0 || target > (int64_t)count))
            return (ProgsStatement){PROGS_OP_FAULT, PROGS_BAD_JUMP, statement.opcode};
        if (words > 0 && operands[i] >= progs->global_count)
            return (ProgsStatement){PROGS_OP_FAULT, PROGS_BAD_GLOBAL, statement.opcode};
    }
    return statement;
}

static bool read_statements(Table table, Arena *arena, Progs *progs, Error *error)
{
    ProgsStatement *statements = ARENA_NEW(arena, ProgsStatement, table.count + PROGS_ADDED_STATEMENTS);
    if (!statements)
        return error_out_of_memory(error);
    progs->statements = statements;
    progs->statement_count = table.count + PROGS_ADDED_STATEMENTS;
    statements[table.count + 1] = (ProgsStatement){PROGS_OP_FAULT, PROGS_BAD_FUNCTION};
    for (size_t i = 0; i < table.count; i++) {
        ProgsStatement read;
        read.opcode = reader_u16(&table.in);
        read.a = reader_u16(&table.in);
        read.b = reader_u16(&table.in);
        read.c = reader_u16(&table.in);
        statements[i] = make_safe(progs, read, i, table.count);
    }
    return true;
}

static const char *read_name(Reader *in, const Progs *progs)
{
    const uint32_t offset = reader_u32(in);
    return offset <= progs->string_size ? progs->strings + offset : "";
}

static bool read_definitions(Table table, size_t words, const Progs *progs, Arena *arena, const ProgsDefinition **out,
                             Error *error)
{
    ProgsDefinition *definitions = ARENA_NEW(arena, ProgsDefinition, table.count + 1);
    if (!definitions)
        return error_out_of_memory(error);
    for (size_t i = 0; i < table.count; i++) {
        ProgsDefinition *definition = &definitions[i];
        const int type = reader_u16(&table.in);
        definition->type = (ProgsType)int_min(type & ~SAVED_FLAG, PROGS_INTEGER);
        definition->saved = type & SAVED_FLAG;
        definition->offset = reader_u16(&table.in);
        definition->name = read_name(&table.in, progs);
        /* A definition that is out of range becomes void, so that nothing is read or written through it. */
        if (definition->offset + progs_type_words(definition->type) > words)
            *definition = (ProgsDefinition){definition->name, .type = PROGS_VOID};
    }
    *out = definitions;
    return true;
}

static void read_function(Reader *in, const Progs *progs, ProgsFunction *function)
{
    const int32_t start = reader_i32(in);
    const uint32_t first_local = reader_u32(in), local_count = reader_u32(in);
    reader_skip(in, 4); /* room for a profile count */
    function->name = read_name(in, progs);
    function->file = read_name(in, progs);
    const int32_t parameter_count = reader_i32(in);
    uint8_t sizes[PROGS_MAX_PARAMETERS];
    for (int i = 0; i < PROGS_MAX_PARAMETERS; i++)
        sizes[i] = reader_u8(in);

    if (start < 0 || (start == 0 && local_count == 0)) {
        function->is_builtin = true;
        function->builtin = 0U - (uint32_t)start;
        return;
    }
    function->first_statement = (uint32_t)start;
    function->first_local = first_local;
    function->local_count = local_count;
    function->parameter_count = (uint32_t)int_clamp(parameter_count, 0, PROGS_MAX_PARAMETERS);
    size_t parameter_words = 0;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        function->parameter_words[i] = (uint8_t)int_min(sizes[i], 3);
        parameter_words += function->parameter_words[i];
    }
    if ((size_t)start > progs->statement_count - PROGS_ADDED_STATEMENTS ||
        (uint64_t)first_local + size_max(local_count, parameter_words) > progs->global_count)
        *function =
            (ProgsFunction){function->name, function->file, .first_statement = (uint32_t)progs->statement_count - 2};
}

static bool read_functions(Table table, Arena *arena, Progs *progs, Error *error)
{
    progs->function_count = size_max(table.count, 1);
    ProgsFunction *functions = ARENA_NEW(arena, ProgsFunction, progs->function_count);
    if (!functions)
        return error_out_of_memory(error);
    progs->functions = functions;
    functions[0] = (ProgsFunction){.name = "", .file = "", .is_builtin = true};
    reader_skip(&table.in, FUNCTION_SIZE);
    for (size_t i = 1; i < table.count; i++)
        read_function(&table.in, progs, &functions[i]);
    return true;
}

bool progs_parse(Bytes file, Arena *arena, Progs *progs, Error *error)
{
    Reader header = reader_over(file);
    const uint32_t version = reader_u32(&header);
    if (version == EXTENDED_VERSION)
        return error_set(error, ERROR_UNSUPPORTED, "was compiled for FTEQW's extended format: compile it as version 6");
    if (version != PROGS_VERSION)
        return error_set(error, ERROR_FORMAT, "not compiled QuakeC of version %d", PROGS_VERSION);

    *progs = (Progs){.header_crc = reader_u32(&header), .checksum = (uint32_t)crc32_z(0, file.data, file.size)};
    Table statements, global_definitions, field_definitions, functions, strings, globals;
    if (!find_table(&header, "statements", STATEMENT_SIZE, &statements, error) ||
        !find_table(&header, "global definitions", DEFINITION_SIZE, &global_definitions, error) ||
        !find_table(&header, "field definitions", DEFINITION_SIZE, &field_definitions, error) ||
        !find_table(&header, "functions", FUNCTION_SIZE, &functions, error) ||
        !find_table(&header, "strings", 1, &strings, error) || !find_table(&header, "globals", 4, &globals, error))
        return false;
    progs->field_words = reader_u32(&header);
    if (header.failed)
        return error_set(error, ERROR_FORMAT, "the header is cut short");
    if (progs->field_words > PROGS_MAX_FIELD_WORDS)
        return error_set(error, ERROR_LIMIT, "an entity has %zu words of fields; the limit is %d", progs->field_words,
                         PROGS_MAX_FIELD_WORDS);

    progs->global_definition_count = global_definitions.count;
    progs->field_definition_count = field_definitions.count;
    return read_strings(strings, arena, progs, error) && read_globals(globals, arena, progs, error) &&
           read_statements(statements, arena, progs, error) && read_functions(functions, arena, progs, error) &&
           read_definitions(global_definitions, progs->global_count, progs, arena, &progs->global_definitions, error) &&
           read_definitions(field_definitions, progs->field_words, progs, arena, &progs->field_definitions, error);
}
