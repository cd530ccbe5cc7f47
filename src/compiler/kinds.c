#include "compiler/kinds.h"

#define OPERATOR_INFO(name, token, precedence) {#name, token, PRECEDENCE_##precedence},
#define PLAIN_INFO(name) {#name, "", PRECEDENCE_PRIMARY},

const KindInfo kind_infos[KIND_COUNT] = {PLAIN_INFO(OtherKind) OPERATOR_KINDS(OPERATOR_INFO) PLAIN_KINDS(PLAIN_INFO)};

Kind kind_from_name(const char *name) {
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        if (g_str_equal(kind_infos[kind].name, name))
            return kind;
    return OtherKind;
}
