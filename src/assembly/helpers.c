// The names are those of Roslyn's GeneratedNames. One that is not known here counts as the user's own, which is safe.
#include "assembly/helpers.h"

#include <string.h>

#define DETAILS "<PrivateImplementationDetails>"

enum { ELEMENT_GENERIC_INSTANCE = 0x15 };

gboolean helper_is_type(const Metadata *metadata, Token type) {
    for (; token_table(type) == TABLE_TYPE; type = metadata_parent(metadata, type)) {
        const char *name = metadata_string(metadata, type, TYPE_NAME);
        if (*name == '<' && (name[1] == '>' || g_str_has_prefix(strrchr(name, '>') ? strrchr(name, '>') : "", ">d") ||
                             g_str_equal(name, DETAILS)))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_function_name(const char *name) {
    return *name == '<' && (strstr(name, ">b__") || strstr(name, ">g__") || g_str_has_prefix(name, "<>n__"));
}

gboolean helper_is_named_method(const Metadata *metadata, Token method) {
    const char *name = metadata_string(metadata, method, METHOD_NAME);
    return is_function_name(name) ||
           (*name != '.' &&
            g_str_equal(metadata_string(metadata, metadata_parent(metadata, method), TYPE_NAME), DETAILS));
}

Token helper_resolve(const Metadata *metadata, Token reference) {
    const char *name = metadata_string(metadata, reference, MEMBER_REF_NAME);
    Token owner = metadata_cell(metadata, reference, MEMBER_REF_OWNER);
    if (!is_function_name(name) || token_table(owner) != TABLE_TYPE_SPEC)
        return 0;
    Extent signature = metadata_blob(metadata, owner, 0);
    if (metadata_take_byte(metadata, &signature) != ELEMENT_GENERIC_INSTANCE)
        return 0;
    metadata_take_byte(metadata, &signature);
    Token type = metadata_take_type(metadata, &signature), method = 0, end = 0;
    if (token_table(type) == TABLE_TYPE && metadata_has(metadata, type))
        metadata_list(metadata, type, TYPE_METHODS, &method, &end);
    for (; method < end; method++)
        if (g_str_equal(metadata_string(metadata, method, METHOD_NAME), name))
            return method;
    return 0;
}

// Such as the 3 in `<M>b__3_0`, `<M>d__3`, `<3>__Parse` and `<>f__AnonymousType3`.
static gboolean is_serial(const char *name, const char *digits, const char *end) {
    static const char *const prefixes[] = {">d__", ">c__", ">o__", ">n__", "AnonymousType", "AnonymousDelegate"};
    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if ((gsize)(digits - name) >= strlen(prefixes[i]) &&
            g_str_has_prefix(digits - strlen(prefixes[i]), prefixes[i]))
            return TRUE;
    return digits == name + 1 || (end[0] == '_' && g_ascii_isdigit(end[1]));
}

Digest helper_digest_name(Digest digest, const char *name) {
    const char *kept = name;
    for (const char *at = name; *name == '<' && *(at += strcspn(at, "0123456789"));) {
        const char *end = at + strspn(at, "0123456789");
        if (is_serial(name, at, end)) {
            digest = digest_bytes(digest, kept, (gsize)(at - kept));
            kept = end;
        }
        at = end;
    }
    return digest_text(digest, kept);
}
