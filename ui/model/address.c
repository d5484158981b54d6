#include "ui/model/address.h"

#define AFTER_SCHEME "://"

char *ms_address_of(const MsOrigin *origin)
{
    g_auto(GStrv) words = ms_origin_words(origin);
    g_autofree char *joined = g_strjoinv("\n", words), *escaped = g_uri_escape_string(joined, "/", FALSE);
    return g_strconcat(origin->gathering ? ms_gathering_name(origin->gathering) : "file", AFTER_SCHEME,
                       escaped, NULL);
}

MsOrigin *ms_gathered_at(const char *address)
{
    for (MsGathering gathering = MS_GATHER_PACK; gathering <= MS_GATHER_ARRAY; gathering++) {
        g_autofree char *start = g_strconcat(ms_gathering_name(gathering), AFTER_SCHEME, NULL);
        g_autofree char *joined =
            g_str_has_prefix(address, start) ? g_uri_unescape_string(address + strlen(start), NULL) : NULL;
        g_auto(GStrv) words = joined ? g_strsplit(joined, "\n", -1) : NULL;
        if (words)
            return ms_origin_parse(gathering, words, NULL);
    }
    return NULL;
}
