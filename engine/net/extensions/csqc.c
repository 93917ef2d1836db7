#include "engine/net/extensions/csqc.h"

#include <string.h>

/* On the wire a type has the number that progs.dat gives it. These are in the order of NET_REQUEST_TYPES. */
static const char type_numbers[] = {1, 2, 3, 4, 8, 0};

static int words_of(char type)
{
    return type == 'v' ? 3 : 1;
}

void net_write_request(Writer *out, const CsqcRequest *request)
{
    static const char letters[] = NET_REQUEST_TYPES;
    writer_u8(out, CLC_CSQC_REQUEST);
    for (size_t i = 0; request->types[i]; i++) {
        const char type = request->types[i];
        const RequestArgument *argument = &request->arguments[i];
        writer_u8(out, (uint32_t)type_numbers[strcspn(letters, (char[]){type, '\0'})]);
        if (type == 's')
            writer_text(out, argument->text);
        else if (type == 'e')
            writer_u16(out, argument->words[0] < NET_MAX_ENTITIES ? argument->words[0] : 0);
        else
            for (int word = 0; word < words_of(type); word++)
                writer_u32(out, argument->words[word]);
    }
    writer_u8(out, 0);
    writer_text(out, request->name);
}

static RequestArgument read_argument(Reader *in, char type)
{
    RequestArgument argument = {0};
    if (type == 's')
        argument.text = reader_text(in);
    else if (type == 'e')
        argument.words[0] = reader_u16(in);
    else if (type == 'i')
        argument.words[0] = reader_u32(in);
    else
        for (int word = 0; word < words_of(type); word++)
            argument.words[word] = float_bits(net_read_float(in));
    return argument;
}

CsqcRequest net_read_request(Reader *in)
{
    CsqcRequest request = {.name = ""};
    size_t count = 0;
    for (uint8_t number; (number = reader_u8(in)) != 0; count++) {
        const char *known = strchr(type_numbers, number);
        if (!known || count == NET_MAX_REQUEST_ARGUMENTS) {
            in->failed = true;
            return request;
        }
        request.types[count] = NET_REQUEST_TYPES[known - type_numbers];
        request.arguments[count] = read_argument(in, request.types[count]);
    }
    request.name = reader_text(in);
    return request;
}
