/* The server's messages that a program reads or may take over, and the events that it sends back. */
#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/csqc/program.h"
#include "engine/net/extensions/csqc.h"
#include "engine/net/extensions/more_temp_entities.h"

#include <string.h>

enum { PRINT_HIGH = 2, PRINT_CHAT = 3 };
enum { MAX_BYTES_SENT = 1 << 14 }; /* in one frame */

static const double seek_step_seconds = 0.1;

/* A seek draws no frames, so the program's entities are run as its messages come. */
static CsqcProgram *program_for(Csqc *csqc, CsqcEntry entry)
{
    csqc_history_follow_demo(csqc);
    CsqcProgram *program = csqc_running(csqc);
    if (program && csqc->game->seeking && csqc->game->timeline.latest >= program->last_time + seek_step_seconds) {
        qc_reset_work(program->qc);
        csqc_advance(program);
    }
    return csqc_prepare_call(program, entry) ? program : NULL;
}

/* `in` moves on only if the program read without a fault. `number` is that of an entity that it updates. */
static bool have_read(CsqcProgram *program, CsqcEntry entry, uint32_t number, Reader *in)
{
    Reader message = *in;
    program->message = &message;
    program->reads = 0;
    const bool read = csqc_call(program, entry);
    program->message = NULL;
    if (!read)
        return false;
    const Bytes bytes = {in->bytes.data + in->at, message.at - in->at};
    csqc_history_add(program, entry, number, bytes);
    if (number && !program->history.is_repeating)
        csqc_update_log_add(&program->updates, number, program->reads, bytes);
    *in = message;
    return true;
}

/* Only the program knows how long its messages are, so without it nothing after one can be read. */
static bool skip_packet(const Csqc *csqc, Reader *in, Error *error)
{
    reader_skip(in, reader_remaining(in));
    return csqc->is_missed || (csqc->program && csqc->program->stopped) ||
           error_set(error, ERROR_MISMATCH, "the server's game needs a csprogs.dat that reads it");
}

static bool parse_event(void *user, Reader *in, Error *error)
{
    CsqcProgram *program = program_for(user, CSQC_PARSE_EVENT);
    return (program && have_read(program, CSQC_PARSE_EVENT, 0, in)) || skip_packet(user, in, error);
}

static bool parse_temp_entity(void *user, Reader *in)
{
    const Csqc *csqc = user;
    CsqcProgram *program = program_for(user, CSQC_PARSE_TEMP_ENTITY);
    Reader ahead = *in;
    if (program && have_read(program, CSQC_PARSE_TEMP_ENTITY, 0, &ahead) && qc_result(program->qc)->number != 0) {
        *in = ahead;
        return true;
    }
    ahead = *in;
    const bool is_lost = csqc->is_missed || (csqc->program && csqc->program->stopped);
    if (!is_lost || net_knows_temp_entity(reader_u8(&ahead)))
        return false;
    reader_skip(in, reader_remaining(in));
    return true;
}

static bool update_entity(CsqcProgram *program, uint32_t number, Reader *in)
{
    QcEntity *known = &program->networked.items[number];
    qc_parameter(program->qc, 0)->number = *known == 0;
    if (!*known) {
        *known = qcui_spawn(program->ui);
        program->slots.items[*known].server_number = number;
        CSQC_FLOAT(program, *known, entnum) = (float)number;
    }
    program->names.globals.self->entity = *known;
    return have_read(program, CSQC_ENTITY_UPDATE, number, in);
}

/* The program may keep the entity, as one of its own. */
static bool remove_entity(CsqcProgram *program, uint32_t number)
{
    const QcEntity entity = program->networked.items[number];
    if (!program->history.is_repeating)
        csqc_update_log_remove(&program->updates, number);
    if (!entity)
        return true;
    csqc_history_add(program, CSQC_ENTITY_REMOVE, number, (Bytes){0});
    program->networked.items[number] = 0;
    program->slots.items[entity].server_number = 0;
    program->names.globals.self->entity = entity;
    if (program->names.entries[CSQC_ENTITY_REMOVE])
        return csqc_call(program, CSQC_ENTITY_REMOVE);
    qcui_remove(program->ui, entity);
    return true;
}

static bool parse_entities(void *user, Reader *in, Error *error)
{
    CsqcProgram *program = program_for(user, CSQC_ENTITY_UPDATE);
    if (!program)
        return skip_packet(user, in, error);
    for (DeltaEntry entry; net_read_delta_entry(in, &entry);) {
        if (entry.number == 0 || entry.number >= NET_MAX_ENTITIES)
            return error_set(error, ERROR_LIMIT, "entity %u is not from 1 to %d", (unsigned)entry.number,
                             NET_MAX_ENTITIES - 1);
        if (!array_extend(&program->networked, (size_t)entry.number + 1))
            return error_out_of_memory(error);
        if (!(entry.removed ? remove_entity(program, entry.number) : update_entity(program, entry.number, in)))
            return skip_packet(user, in, error);
    }
    return true;
}

bool csqc_call_with_text(CsqcProgram *program, CsqcEntry entry, const char *text)
{
    csqc_history_add(program, entry, 0, (Bytes){(const uint8_t *)text, strlen(text) + 1});
    if (entry == CSQC_PARSE_PRINT)
        qc_parameter(program->qc, 1)->number = *text == CHARSET_CHAT_MARK ? PRINT_CHAT : PRINT_HIGH;
    qc_parameter(program->qc, 0)->string = qc_string_temporary(program->qc, text);
    return csqc_call(program, entry);
}

/* The program gets whole lines. */
static bool parse_print(void *user, const char *text)
{
    CsqcProgram *program = program_for(user, CSQC_PARSE_PRINT);
    if (!program)
        return false;
    char *line = program->printed;
    for (size_t length = strlen(line); *text; text++) {
        line[length++] = *text;
        line[length] = '\0';
        if (*text != '\n' && *text != '\r' && length < sizeof program->printed - 1)
            continue;
        if (!csqc_call_with_text(program, CSQC_PARSE_PRINT, line))
            return false;
        line[length = 0] = '\0';
    }
    return true;
}

static bool parse_centre_print(void *user, const char *text)
{
    CsqcProgram *program = program_for(user, CSQC_PARSE_CENTRE_PRINT);
    return program && csqc_call_with_text(program, CSQC_PARSE_CENTRE_PRINT, text);
}

static bool parse_stuff_text(void *user, const char *line)
{
    CsqcProgram *program = program_for(user, CSQC_PARSE_STUFF_TEXT);
    char whole[QC_TEMPORARY_SIZE];
    return program && text_format(whole, sizeof whole, "%s\n", line) &&
           csqc_call_with_text(program, CSQC_PARSE_STUFF_TEXT, whole);
}

static bool offer_damage(CsqcProgram *program, const Damage *damage)
{
    csqc_history_add(program, CSQC_PARSE_DAMAGE, 0, (Bytes){(const uint8_t *)damage, sizeof *damage});
    qc_parameter(program->qc, 0)->number = damage->armour;
    qc_parameter(program->qc, 1)->number = damage->blood;
    qc_write_vector(qc_parameter(program->qc, 2), damage->from);
    return csqc_ask(program, CSQC_PARSE_DAMAGE);
}

static bool parse_damage(void *user, const Damage *damage)
{
    CsqcProgram *program = program_for(user, CSQC_PARSE_DAMAGE);
    return program && offer_damage(program, damage);
}

/* `networked` only grows, so it has room for `number`. */
void csqc_repeat_message(CsqcProgram *program, CsqcEntry entry, uint32_t number, Bytes message)
{
    Reader in = reader_over(message);
    if (!csqc_prepare_call(program, entry == CSQC_ENTITY_REMOVE ? CSQC_ENTITY_UPDATE : entry))
        return;
    if (entry == CSQC_ENTITY_REMOVE) {
        remove_entity(program, number);
    } else if (entry == CSQC_ENTITY_UPDATE) {
        update_entity(program, number, &in);
    } else if (entry == CSQC_PARSE_EVENT || entry == CSQC_PARSE_TEMP_ENTITY) {
        have_read(program, entry, 0, &in);
    } else if (entry == CSQC_PARSE_DAMAGE) {
        Damage damage;
        reader_copy(&in, &damage, sizeof damage);
        offer_damage(program, &damage);
    } else {
        csqc_call_with_text(program, entry, reader_text(&in));
    }
}

void csqc_set_message_hooks(ClientHooks *hooks)
{
    hooks->parse_event = parse_event;
    hooks->parse_entities = parse_entities;
    hooks->parse_temp_entity = parse_temp_entity;
    hooks->parse_print = parse_print;
    hooks->parse_centre_print = parse_centre_print;
    hooks->parse_stuff_text = parse_stuff_text;
    hooks->parse_damage = parse_damage;
}

/* A 64-bit value takes two words, the low one first. */
static void return_wide(Qc *qc, uint64_t bits)
{
    qc_result(qc)[0].bits = (uint32_t)bits;
    qc_result(qc)[1].bits = (uint32_t)(bits >> 32);
}

static uint64_t read_fixed_wide(Reader *in)
{
    const uint64_t low = reader_u32(in);
    return low | (uint64_t)reader_u32(in) << 32;
}

/* Big-endian. The first byte starts with a one for each byte that follows it. */
static uint64_t read_varying(Reader *in)
{
    const unsigned first = reader_u8(in);
    int more = 0;
    while (first & 0x80U >> more)
        more++;
    uint64_t value = first & 0x7FU >> more;
    while (more-- > 0)
        value = value << 8 | reader_u8(in);
    return value;
}

/* The sign is in the lowest bit. */
static uint64_t read_signed_varying(Reader *in)
{
    const uint64_t bits = read_varying(in);
    return bits & 1 ? ~(bits >> 1) : bits >> 1;
}

/* Each of these builtins evaluates `statement` with `in` and `protocol`. */
#define READ_BUILTIN(name, statement)                                                                                  \
    static void name(Qc *qc, void *owner)                                                                              \
    {                                                                                                                  \
        CsqcProgram *program = owner;                                                                                  \
        program->reads = qc_hash_calls(qc, program->reads);                                                            \
        Reader *in = program->message;                                                                                 \
        if (in)                                                                                                        \
            (statement);                                                                                               \
        if (!in || in->failed)                                                                                         \
            qc_fault(qc, #name ": %s", in ? "reads past the end of the server's message" : "there is no message");     \
    }

READ_BUILTIN(readbyte, qc_return_float(qc, reader_u8(in)))
READ_BUILTIN(readchar, qc_return_float(qc, (float)reader_i8(in)))
READ_BUILTIN(readshort, qc_return_float(qc, reader_i16(in)))
READ_BUILTIN(readlong, qc_return_float(qc, (float)reader_i32(in)))
READ_BUILTIN(readint, qc_result(qc)->bits = reader_u32(in))
READ_BUILTIN(readdouble, return_wide(qc, read_fixed_wide(in)))
READ_BUILTIN(readint64, return_wide(qc, read_signed_varying(in)))
READ_BUILTIN(readuint64, return_wide(qc, read_varying(in)))
READ_BUILTIN(readfloat, qc_return_float(qc, reader_f32(in)))
READ_BUILTIN(readcoord, qc_return_float(qc, net_read_coord(in, program->game->protocol)))
READ_BUILTIN(readangle, qc_return_float(qc, net_read_angle(in, program->game->protocol)))
READ_BUILTIN(readstring, qc_return_text(qc, reader_text(in)))
READ_BUILTIN(readentitynum, qc_return_float(qc, reader_u16(in)))

/* Has the server call CSEv_NAME_TYPES. It takes the name, a letter for each argument's type, and the arguments. */
static void sendevent(Qc *qc, void *owner)
{
    CsqcProgram *program = owner;
    const char *types = qc_arg_text(qc, 1);
    CsqcRequest request = {.name = qc_arg_text(qc, 0)};
    if (strlen(types) > NET_MAX_REQUEST_ARGUMENTS || types[strspn(types, NET_REQUEST_TYPES)]) {
        qc_fault(qc, "sendevent: \"%s\" is not up to %d letters of \"%s\"", types, NET_MAX_REQUEST_ARGUMENTS,
                 NET_REQUEST_TYPES);
        return;
    }
    for (uint32_t i = 0; types[i]; i++) {
        RequestArgument *argument = &request.arguments[i];
        request.types[i] = types[i];
        memcpy(argument->words, qc_parameter(qc, 2 + i), sizeof argument->words);
        if (types[i] == 's')
            argument->text = qc_arg_text(qc, 2 + i);
        else if (types[i] == 'e')
            argument->words[0] = (uint32_t)float_to_int(CSQC_FLOAT(program, qc_arg_entity(qc, 2 + i), entnum));
    }
    if (!program->history.is_repeating)
        program->bytes_sent += server_link_send_request(program->server, &request);
    if (program->bytes_sent > MAX_BYTES_SENT)
        qc_fault(qc, "sends over %d bytes of events in one frame", MAX_BYTES_SENT);
}

static void cprint(Qc *qc, void *owner)
{
    Game *game = ((CsqcProgram *)owner)->game;
    qc_args_joined(qc, 0, game->state.centre_text, sizeof game->state.centre_text);
    game->state.centre_time = game->seeking ? game->timeline.latest : game->state.time;
}

static const QcBuiltinSpec builtins[] = {
    {338, "cprint", cprint},       {359, "sendevent", sendevent},         {360, "readbyte", readbyte},
    {361, "readchar", readchar},   {362, "readshort", readshort},         {363, "readlong", readlong},
    {364, "readcoord", readcoord}, {365, "readangle", readangle},         {366, "readstring", readstring},
    {367, "readfloat", readfloat}, {368, "readentitynum", readentitynum}, {0, "readint", readint},
    {0, "readuint", readint},      {0, "readdouble", readdouble},         {0, "readint64", readint64},
    {0, "readuint64", readuint64},
};

const QcBuiltinTable csqc_message_builtins = {"Messages", QC_SPECS(builtins)};
