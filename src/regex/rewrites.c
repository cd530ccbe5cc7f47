// The operators on patterns, as rows that one walker applies to each token.
#include "regex/rewrites.h"

#include "regex/regex_mutants.h"

typedef struct Rule Rule;

typedef struct {
    const RegexSyntax *syntax;
    const RegexToken *token;
    const char *text; // from the token's start to the end of the pattern
    const Rule *rule;
    GArray *edits;
} Site;

struct Rule {
    const char *operator_id;
    RegexKind kind;
    gboolean in_frameshift_set;
    const char *name;              // Stryker's, which puts the rule in the S set
    const char *from, *to;         // the token must start with `from`, which becomes `to`; NULL is the whole token
    void (*rewrite)(const Site *); // for what `to` cannot say
};

G_GNUC_PRINTF(4, 5) static void propose(const Site *site, int start, int end, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const Rule *rule = site->rule;
    RegexEdit edit = {rule->operator_id, rule->name, rule->in_frameshift_set, start, end, NULL};
    edit.text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_array_append_val(site->edits, edit);
}

static void drop(const Site *site, int start, int end) {
    propose(site, start, end, "%s", "");
}

// Quantifiers

// {n}, as opposed to {n,n}
static gboolean is_exact(const Site *site) {
    return *site->text == '{' && !memchr(site->text, ',', site->token->middle - site->token->start);
}

static gboolean is_lazy(const Site *site) {
    return site->token->end > site->token->middle;
}

// {2,5} => {1,5} {3,5} {2,4} {2,6}, and + => {0,} {2,}
static void shift_bounds(const Site *site) {
    const RegexToken *token = site->token;
    long long low = token->low, high = token->high;
    if (is_exact(site))
        return;
    for (int step = low > 0 ? -1 : 1; step <= 1; step += 2) {
        if (high == REGEX_NONE)
            propose(site, token->start, token->middle, "{%lld,}", low + step);
        else
            propose(site, token->start, token->middle, "{%lld,%lld}", low + step, high);
    }
    for (int step = high > 0 ? -1 : 1; step <= 1 && high != REGEX_NONE; step += 2)
        propose(site, token->start, token->middle, "{%lld,%lld}", low, high + step);
}

// {2} => {1} {3}
static void shift_count(const Site *site) {
    for (int step = site->token->low > 0 ? -1 : 1; step <= 1 && is_exact(site); step += 2)
        propose(site, site->token->start, site->token->middle, "{%lld}", (long long)site->token->low + step);
}

// + => +?
static void make_lazy(const Site *site) {
    if (!is_lazy(site))
        propose(site, site->token->end, site->token->end, "?");
}

// + => +?, and +? => +
static void toggle_laziness(const Site *site) {
    if (is_exact(site))
        return;
    if (is_lazy(site))
        drop(site, site->token->end - 1, site->token->end);
    make_lazy(site);
}

static void drop_token(const Site *site) {
    drop(site, site->token->start, site->token->end);
}

// Groups and branches

// ( => (?:
static void stop_capturing(const Site *site) {
    if (site->token->end == site->token->start + 1)
        propose(site, site->token->start, site->token->end, "(?:");
}

// a|b => b, b|a, a
static void rearrange_branches(const Site *site) {
    int start = site->token->start, bar = site->token->middle, end = site->token->end;
    drop(site, start, bar + 1);
    propose(site, start, end, "%.*s|%.*s", end - bar - 1, site->syntax->text + bar + 1, bar - start, site->text);
    drop(site, bar, end);
}

// \2 => \1 \3. Without such a group, the digits could still parse, as an octal escape.
static void shift_reference(const Site *site) {
    for (int step = -1; step <= 1; step += 2) {
        gint64 number = (gint64)site->token->low + step;
        if (number >= 1 && number <= G_MAXINT32 && regex_syntax_has_group(site->syntax, (int)number))
            propose(site, site->token->start, site->token->end, "\\%d", (int)number);
    }
}

// Classes

static gboolean is_in_class(const Site *site) {
    return site->token->parent != REGEX_NONE;
}

// [a] => [^a], and back
static void negate_class(const Site *site) {
    gboolean negated = site->text[1] == '^';
    propose(site, site->token->start, site->token->start + 1 + negated, "%s", negated ? "[" : "[^");
}

// [ab] => [b] [a]. The last member stays, or the closing bracket would become one.
static void drop_member(const Site *site) {
    if (is_in_class(site) && regex_syntax_token(site->syntax, site->token->parent)->members > 1)
        drop_token(site);
}

// Moves one end of a range to `unit`. An end that was written as an escape stays one.
static void move_end(const Site *site, gboolean upper, int unit) {
    const RegexToken *token = site->token;
    int start = upper ? token->middle + 1 : token->start, end = upper ? token->end : token->middle;
    const char *old = site->syntax->text + start;
    char plain[8] = {0};
    if (unit < 0 || unit > 0xFFFF)
        return;
    g_unichar_to_utf8(unit, plain);
    if (*old != '\\' && g_unichar_isprint(unit)) // a bare `-[` would start a subtraction
        propose(site, start, end, "%s%s", unit == '[' ? "\\" : "", plain);
    else if (unit > 0xFF || (*old == '\\' && old[1] == 'u'))
        propose(site, start, end, "\\u%04X", (guint)unit);
    else
        propose(site, start, end, "\\x%02X", (guint)unit);
}

// b-y => a-y b-z
static void widen_range(const Site *site) {
    for (gboolean upper = FALSE; upper <= TRUE; upper++) {
        int unit = upper ? site->token->high + 1 : site->token->low - 1;
        if (unit != ']' && unit != '\\' && unit != '^' && unit != '-')
            move_end(site, upper, unit);
    }
}

// b-y => a-y c-y b-x b-z
static void shift_range(const Site *site) {
    const RegexToken *token = site->token;
    for (gboolean upper = FALSE; upper <= TRUE; upper++) {
        gboolean escaped = site->syntax->text[upper ? token->middle + 1 : token->start] == '\\';
        for (int step = -1; step <= 1; step += 2) {
            int unit = (upper ? token->high : token->low) + step;
            if (escaped || g_unichar_isalpha(unit) || g_unichar_isdigit(unit))
                move_end(site, upper, unit);
        }
    }
}

static char other_case(char letter) {
    return (char)(letter ^ ('a' - 'A'));
}

// \d => \D, \P{L} => \p{L}
static void negate_escape(const Site *site) {
    propose(site, site->token->start, site->token->start + 2, "\\%c", other_case(site->text[1]));
}

// \d => \D \w \W \s \S
static void swap_shorthand(const Site *site) {
    for (const char *letter = "dDwWsS"; *letter; letter++)
        propose(site, site->token->start, site->token->end, "\\%c", *letter);
}

// \d => [\d\D]. In a class the brackets would be members, and the class as a whole has the same mutant.
static void add_negation(const Site *site) {
    if (!is_in_class(site))
        propose(site, site->token->start, site->token->end, "[\\%c\\%c]", site->text[1], other_case(site->text[1]));
}

// [\s\S] => . and \. => .
static void make_dot(const Site *site) {
    if (!is_in_class(site))
        propose(site, site->token->start, site->token->end, ".");
}

// [a-z-[aeiou]] => [a-z]
static void drop_subtraction(const Site *site) {
    if (site->token->middle != REGEX_NONE)
        drop(site, site->token->middle, site->token->end - 1);
}

// [a-z-[aeiou]] => [aeiou]
static void keep_subtraction(const Site *site) {
    const RegexToken *token = site->token;
    if (token->middle != REGEX_NONE && token->members == 1)
        propose(site, token->start, token->end, "%.*s", token->end - token->middle - 2,
                site->syntax->text + token->middle + 1);
}

// clang-format off
const RegexOperator regex_operators[] = {
    {"regex-anchor", "Removes an anchor, or swaps `\\b` and `\\B`."},
    {"regex-quantifier", "Moves a bound of a quantifier by one, swaps `*` and `+`, drops `?`, or changes laziness."},
    {"regex-quantifier-removal", "Removes a quantifier together with its lazy mark."},
    {"regex-group", "Makes a capturing group non-capturing, or the reverse."},
    {"regex-alternation", "Drops a branch or swaps two neighbours, except in a conditional."},
    {"regex-class", "Negates a class, drops a member, moves an end of a range, changes a shorthand such as `\\d`, "
                    "or swaps `.` and `[\\s\\S]`."},
    {"regex-class-any", "Makes a class or a shorthand match any character."},
    {"regex-class-literal", "Turns a shorthand into its letter, as in `\\d` to `d`."},
    {"regex-subtraction", "Drops the subtraction from a class, or replaces a one-member class by what it subtracts."},
    {"regex-unicode", "Swaps `\\p{X}` and `\\P{X}`."},
    {"regex-escape", "Turns `\\.` into `.` outside a class."},
    {"regex-lookaround", "Negates a lookahead or a lookbehind."},
    {"regex-backreference", "Points a numbered backreference at the next or the previous group."},
    {NULL, NULL},
};

// The sets that make a rule.
#define F TRUE, NULL
#define S(name) FALSE, "Regex " name
#define FS(name) TRUE, "Regex " name

#define ANCHOR "anchor removal mutation"
#define QUANTITY "greedy quantifier quantity mutation"
#define CHILD "character class child removal"

// How a rule rewrites a token that starts with `from`.
#define TEXT(from, to) from, to, NULL
#define WHOLE(to) NULL, to, NULL
#define CALL(from, function) from, NULL, function

static const Rule rules[] = {
    {"regex-anchor", REGEX_ANCHOR, FS(ANCHOR), TEXT("^", "")},
    {"regex-anchor", REGEX_ANCHOR, FS(ANCHOR), TEXT("$", "")},
    {"regex-anchor", REGEX_ANCHOR, FS(ANCHOR), TEXT("\\A", "")},
    {"regex-anchor", REGEX_ANCHOR, FS(ANCHOR), TEXT("\\z", "")},
    {"regex-anchor", REGEX_ANCHOR, FS(ANCHOR), TEXT("\\Z", "")},
    {"regex-anchor", REGEX_ANCHOR, S(ANCHOR), TEXT("\\b", "")},
    {"regex-anchor", REGEX_ANCHOR, S(ANCHOR), TEXT("\\B", "")},
    {"regex-anchor", REGEX_ANCHOR, S(ANCHOR), TEXT("\\G", "")},
    {"regex-anchor", REGEX_ANCHOR, F, TEXT("\\b", "\\B")},
    {"regex-anchor", REGEX_ANCHOR, F, TEXT("\\B", "\\b")},

    {"regex-quantifier", REGEX_QUANTIFIER, F, TEXT("*", "+")},
    {"regex-quantifier", REGEX_QUANTIFIER, F, TEXT("+", "*")},
    {"regex-quantifier", REGEX_QUANTIFIER, F, CALL("?", drop_token)},
    {"regex-quantifier", REGEX_QUANTIFIER, F, CALL("{", shift_count)},
    {"regex-quantifier", REGEX_QUANTIFIER, F, CALL("{", shift_bounds)},
    {"regex-quantifier", REGEX_QUANTIFIER, S(QUANTITY), CALL(NULL, shift_bounds)},
    {"regex-quantifier", REGEX_QUANTIFIER, F, CALL(NULL, toggle_laziness)},
    {"regex-quantifier", REGEX_QUANTIFIER, S("greedy quantifier to reluctant quantifier modification"),
     CALL(NULL, make_lazy)},
    {"regex-quantifier-removal", REGEX_QUANTIFIER, S("quantifier removal mutation"), WHOLE("")},

    {"regex-group", REGEX_GROUP, FS("capturing group to non-capturing group modification"), CALL(NULL, stop_capturing)},
    {"regex-group", REGEX_GROUP, F, WHOLE("(")},
    {"regex-group", REGEX_NAMED_GROUP, F, WHOLE("(?:")},

    {"regex-alternation", REGEX_BRANCHES, F, CALL(NULL, rearrange_branches)},

    {"regex-class", REGEX_CLASS, FS("character class negation mutation"), CALL(NULL, negate_class)},
    {"regex-class", REGEX_CHARACTER, FS(CHILD), CALL(NULL, drop_member)},
    {"regex-class", REGEX_RANGE, S(CHILD), CALL(NULL, drop_member)},
    {"regex-class", REGEX_SHORTHAND, S(CHILD), CALL(NULL, drop_member)},
    {"regex-class", REGEX_PROPERTY, S(CHILD), CALL(NULL, drop_member)},
    {"regex-class", REGEX_RANGE, S("character class range modification"), CALL(NULL, shift_range)},
    {"regex-class", REGEX_RANGE, F, CALL(NULL, widen_range)},
    {"regex-class", REGEX_SHORTHAND, FS("character class shorthand negation mutation"), CALL(NULL, negate_escape)},
    {"regex-class", REGEX_SHORTHAND, F, CALL(NULL, swap_shorthand)},
    {"regex-class", REGEX_DOT, F, WHOLE("[\\s\\S]")},
    {"regex-class", REGEX_CLASS, F, CALL("[\\s\\S]", make_dot)},

    {"regex-class-any", REGEX_CLASS, S("character class to \"[\\w\\W]\" change"), WHOLE("[\\w\\W]")},
    {"regex-class-any", REGEX_SHORTHAND, S("predefined character class to character class with its negation change"),
     CALL(NULL, add_negation)},
    {"regex-class-literal", REGEX_SHORTHAND, S("predefined character class nullification"), TEXT("\\", "")},

    {"regex-subtraction", REGEX_CLASS, S("character class subtraction removal"), CALL(NULL, drop_subtraction)},
    {"regex-subtraction", REGEX_CLASS, S("character class subtraction replacement"), CALL(NULL, keep_subtraction)},

    {"regex-unicode", REGEX_PROPERTY, S("Unicode character class negation mutation"), CALL(NULL, negate_escape)},

    {"regex-escape", REGEX_CHARACTER, F, CALL("\\.", make_dot)},

    // Stryker does report these under the name of a quantifier mutation.
    {"regex-lookaround", REGEX_LOOKAROUND, FS(QUANTITY), TEXT("(?=", "(?!")},
    {"regex-lookaround", REGEX_LOOKAROUND, FS(QUANTITY), TEXT("(?!", "(?=")},
    {"regex-lookaround", REGEX_LOOKAROUND, FS(QUANTITY), TEXT("(?<=", "(?<!")},
    {"regex-lookaround", REGEX_LOOKAROUND, FS(QUANTITY), TEXT("(?<!", "(?<=")},

    {"regex-backreference", REGEX_BACKREFERENCE, F, CALL(NULL, shift_reference)},
};
// clang-format on

static void apply(const Site *site) {
    const Rule *rule = site->rule;
    int start = site->token->start, length = rule->from ? (int)strlen(rule->from) : site->token->end - start;
    if (rule->kind != site->token->kind || (rule->from && strncmp(site->text, rule->from, length) != 0))
        return;
    if (rule->rewrite)
        rule->rewrite(site);
    else
        propose(site, start, start + length, "%s", rule->to);
}

static void clear_edit(gpointer edit) {
    g_free(((RegexEdit *)edit)->text);
}

static int compare_edits(gconstpointer a, gconstpointer b) {
    return ((const RegexEdit *)a)->start - ((const RegexEdit *)b)->start;
}

GArray *regex_rewrites_propose(const RegexSyntax *syntax) {
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(RegexEdit));
    g_array_set_clear_func(edits, clear_edit);
    for (int i = 0; i < (int)syntax->tokens->len; i++) {
        const RegexToken *token = regex_syntax_token(syntax, i);
        for (const Rule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++)
            apply(&(Site){syntax, token, syntax->text + token->start, rule, edits});
    }
    g_array_sort(edits, compare_edits); // stable
    return edits;
}
