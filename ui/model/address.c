#include "ui/model/address.h"

#define AFTER_SCHEME "://"

/* A pack's name follows its words, since a layout may have given it one that they would not. */
char *ms_address_of(const MsOrigin *origin)
{
    if (!origin)
        return NULL;
    g_auto(GStrv) words = ms_origin_words(origin);
    g_autofree char *joined = g_strjoinv("\n", words);
    GString *address = g_string_new(origin->gathering ? ms_gathering_name(origin->gathering) : "file");
    g_string_append_uri_escaped(g_string_append(address, AFTER_SCHEME), joined, "/", FALSE);
    if (origin->gathering == MS_GATHER_PACK)
        g_string_append_uri_escaped(g_string_append_c(address, '#'), origin->name, "/", FALSE);
    return g_string_free(address, FALSE);
}

static MsOrigin *parse(MsGathering gathering, const char *escaped)
{
    const char *mark = strchr(escaped, '#');
    g_autofree char *joined = g_uri_unescape_segment(escaped, mark, NULL),
                    *name = mark ? g_uri_unescape_string(mark + 1, NULL) : NULL;
    g_auto(GStrv) words = joined ? g_strsplit(joined, "\n", -1) : NULL;
    MsOrigin *origin = words ? ms_origin_parse(gathering, words, NULL) : NULL;
    if (origin && name) {
        g_free(origin->name);
        origin->name = g_steal_pointer(&name);
    }
    return origin;
}

MsOrigin *ms_gathered_at(const char *address)
{
    for (MsGathering gathering = MS_GATHER_PACK; gathering <= MS_GATHER_ARRAY; gathering++) {
        g_autofree char *start = g_strconcat(ms_gathering_name(gathering), AFTER_SCHEME, NULL);
        if (g_str_has_prefix(address, start))
            return parse(gathering, address + strlen(start));
    }
    return NULL;
}
