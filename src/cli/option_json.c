#include "cli/option_json.h"

#include <string.h>

#include "base/json_value.h"
#include "cli/option_table.h"

static char *text_of(json_object *root) {
    int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    return g_strconcat(json_object_to_json_string_ext(root, style), "\n", NULL);
}

static json_object *put(json_object *parent, const char *name, json_object *value) {
    json_object_object_add(parent, name, value);
    return value;
}

// The section that the key lies in, made on first use. NULL for a key at the top.
static json_object *section_for(json_object *root, const char *key, json_object *(*make)(void)) {
    const char *dot = strchr(key, '.');
    if (!dot)
        return NULL;
    g_autofree char *name = g_strndup(key, (gsize)(dot - key));
    json_object *section = json_typed(root, name, json_type_object);
    return section ? section : put(root, name, make());
}

static const char *last_part(const char *key) {
    const char *dot = strchr(key, '.');
    return dot ? dot + 1 : key;
}

// Without the digits that a double adds to a number such as 1.1.
static json_object *decimal_of(const char *text) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    gdouble number = g_ascii_strtod(text, NULL);
    return json_object_new_double_s(number, g_ascii_formatd(digits, sizeof digits, "%.15g", number));
}

static json_object *scalar_of(const Option *option, const char *text) {
    if (option->kind == TAKES_NOTHING)
        return json_object_new_boolean(g_str_equal(text, "true"));
    if (option->kind == TAKES_NUMBER)
        return json_object_new_int64(g_ascii_strtoll(text, NULL, 10));
    if (option->kind == TAKES_DECIMAL)
        return decimal_of(text);
    if (!option_has_choices(option) || option_find_choice(option, text) < 0)
        return json_object_new_string(text);
    g_auto(GStrv) choices = g_strsplit(option->value, "|", -1);
    return json_object_new_string(choices[option_find_choice(option, text)]);
}

static json_object *value_of(const Option *option, const GPtrArray *texts) {
    if (option->kind != TAKES_LIST)
        return scalar_of(option, texts->pdata[texts->len - 1]);
    json_object *list = json_object_new_array();
    for (guint i = 0; i < texts->len; i++)
        json_object_array_add(list, scalar_of(option, texts->pdata[i]));
    return list;
}

char *option_json_settings(const Options *options) {
    g_autoptr(json_object) root = json_object_new_object();
    FOR_OPTIONS(option) {
        const GPtrArray *texts = g_hash_table_lookup(options->given, option);
        if (!texts || !option->key || option->support != OPTION_WORKS)
            continue;
        json_object *section = section_for(root, option->key, json_object_new_object);
        put(section ? section : root, last_part(option->key), value_of(option, texts));
    }
    return text_of(root);
}

static json_object *typed(const char *type) {
    json_object *schema = json_object_new_object();
    json_set_text(schema, "type", type);
    return schema;
}

static json_object *closed_object(void) {
    json_object *schema = typed("object");
    put(schema, "additionalProperties", json_object_new_boolean(FALSE));
    json_add_object(schema, "properties");
    return schema;
}

static json_object *scalar_schema(const Option *option) {
    if (option->kind == TAKES_NOTHING)
        return typed("boolean");
    if (option->kind == TAKES_NUMBER || option->kind == TAKES_DECIMAL) {
        json_object *range = typed(option->kind == TAKES_NUMBER ? "integer" : "number");
        json_set_number(range, option->kind == TAKES_NUMBER ? "minimum" : "exclusiveMinimum", option->least);
        json_set_number(range, "maximum", option->most);
        return range;
    }
    json_object *schema = typed("string");
    if (option_has_choices(option)) {
        json_object *list = json_add_array(schema, "enum");
        g_auto(GStrv) choices = g_strsplit(option->value, "|", -1);
        for (char **choice = choices; *choice; choice++)
            json_object_array_add(list, json_object_new_string(*choice));
    }
    return schema;
}

static json_object *schema_of(const Option *option) {
    json_object *schema = option->kind == TAKES_LIST ? typed("array") : scalar_schema(option);
    if (option->kind == TAKES_LIST)
        put(schema, "items", scalar_schema(option));
    if (option->initial)
        put(schema, "default", scalar_of(option, option->initial));
    json_set_text(schema, "description", option->help);
    return schema;
}

char *option_json_schema(void) {
    g_autoptr(json_object) root = closed_object();
    json_set_text(root, "$schema", "http://json-schema.org/draft-07/schema#");
    json_set_text(root, "title", "allele.json");
    json_object *properties = json_typed(root, "properties", json_type_object);
    put(properties, "$schema", typed("string"));
    FOR_OPTIONS(option) {
        if (!option->key || option->support == OPTION_REFUSED)
            continue;
        json_object *section = section_for(properties, option->key, closed_object);
        put(section ? json_typed(section, "properties", json_type_object) : properties, last_part(option->key),
            schema_of(option));
    }
    return text_of(root);
}
