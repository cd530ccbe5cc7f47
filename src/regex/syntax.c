// The second pass over a pattern: groups, branches and quantifiers. Open groups are on an explicit stack.
#include "regex/scanner.h"

typedef enum {
    FRAME_GROUP,
    FRAME_IF_GROUP,   // (?(1)yes|no)
    FRAME_IF_PATTERN, // (?(pattern)yes|no)
} FrameKind;

typedef struct {
    FrameKind kind;
    guint outer_options;
    int branch_start;
    int branches; // the index of the REGEX_BRANCHES whose right side is being read, or REGEX_NONE
    int bars;     // of a conditional
    gboolean awaits_condition;
} Frame;

typedef struct {
    RegexScanner scanner;
    Frame frame;   // the innermost
    GArray *outer; // of Frame
} Parser;

static void push_frame(Parser *self, FrameKind kind, guint outer_options) {
    g_array_append_val(self->outer, self->frame);
    self->frame = (Frame){kind, outer_options, self->scanner.at, REGEX_NONE, 0, kind == FRAME_IF_PATTERN};
}

// (?<name> (?<name-other> (?<-other>, after the opening delimiter
static void parse_name(RegexScanner *scanner, int start, const char *close) {
    gboolean known = FALSE;
    const char *name = scanner->text + scanner->at;
    gboolean is_zero = *name == '0' && !g_ascii_isdigit(name[strspn(name, "0")]);
    gboolean is_named = regex_scan_reference(scanner, &known);
    regex_require(scanner, !is_named || (known && !is_zero));
    gboolean balances = regex_take(scanner, "-");
    if (balances) {
        regex_require_backtracking(scanner);
        regex_require(scanner, regex_scan_reference(scanner, &known) && known);
    }
    regex_require(scanner, (is_named || balances) && regex_take(scanner, close));
    if (!balances)
        regex_emit(scanner, REGEX_NAMED_GROUP, start);
}

// (?(1) (?(name) (?(pattern), at the second parenthesis, where the cursor stays if it opens a pattern
static FrameKind parse_condition(RegexScanner *scanner) {
    int start = scanner->at++;
    gboolean known = FALSE, is_number = g_ascii_isdigit(scanner->text[scanner->at]);
    gboolean is_group = regex_scan_reference(scanner, &known) && known && regex_take(scanner, ")");
    regex_require(scanner, is_group || !is_number);
    if (!is_group) {
        regex_rewind(scanner, start);
        gboolean looks_behind = regex_sees(scanner, "(?<=") || regex_sees(scanner, "(?<!");
        regex_require(scanner, !regex_sees(scanner, "(?#") && !regex_sees(scanner, "(?'") &&
                                   (looks_behind || !regex_sees(scanner, "(?<")));
    }
    regex_require_backtracking(scanner);
    return is_group ? FRAME_IF_GROUP : FRAME_IF_PATTERN;
}

static void open_group(Parser *self) {
    RegexScanner *scanner = &self->scanner;
    int start = scanner->at++;
    guint options = scanner->options;
    FrameKind kind = FRAME_GROUP;
    if (regex_take(scanner, "?:") || !regex_take(scanner, "?")) {
        if (!self->frame.awaits_condition && !(options & REGEX_EXPLICIT_CAPTURE))
            regex_emit(scanner, REGEX_GROUP, start);
    } else if (regex_take_one_of(scanner, "=!") || regex_take(scanner, "<=") || regex_take(scanner, "<!")) {
        regex_require_backtracking(scanner);
        regex_emit(scanner, REGEX_LOOKAROUND, start);
    } else if (regex_take(scanner, ">")) {
        regex_require_backtracking(scanner);
    } else if (regex_take_one_of(scanner, "<'")) {
        parse_name(scanner, start, scanner->text[start + 2] == '<' ? ">" : "'");
    } else if (regex_sees(scanner, "(")) {
        kind = parse_condition(scanner);
    } else {
        // .NET reads no options in the place of a condition.
        regex_require(scanner, !self->frame.awaits_condition && !regex_sees(scanner, ")"));
        regex_scan_options(scanner);
        if (regex_take(scanner, ")"))
            return;
        regex_require(scanner, regex_take(scanner, ":"));
    }
    push_frame(self, kind, options);
}

static void end_branch(Parser *self, int end) {
    if (self->frame.branches != REGEX_NONE)
        regex_syntax_token(self->scanner.syntax, self->frame.branches)->end = end;
}

static void parse_bar(Parser *self) {
    RegexScanner *scanner = &self->scanner;
    int bar = scanner->at++;
    if (self->frame.kind != FRAME_GROUP) {
        regex_require(scanner, ++self->frame.bars == 1);
        return;
    }
    end_branch(self, bar);
    self->frame.branches = (int)scanner->syntax->tokens->len;
    regex_emit(scanner, REGEX_BRANCHES, self->frame.branch_start)->middle = bar;
    self->frame.branch_start = scanner->at;
}

// Returns whether a quantifier may follow, which it may not after the condition of a conditional.
static gboolean close_group(Parser *self) {
    end_branch(self, self->scanner.at++);
    regex_require(&self->scanner, self->outer->len > 0);
    if (self->scanner.failed)
        return FALSE;
    self->scanner.options = self->frame.outer_options;
    self->frame = g_array_index(self->outer, Frame, self->outer->len - 1);
    g_array_set_size(self->outer, self->outer->len - 1);
    gboolean was_condition = self->frame.awaits_condition;
    self->frame.awaits_condition = FALSE;
    return !was_condition;
}

// A brace that does not start {n}, {n,} or {n,m} is an ordinary character.
static gboolean sees_quantifier(const RegexScanner *scanner) {
    const char *next = scanner->text + scanner->at;
    if (*next != '{' || !g_ascii_isdigit(next[1]))
        return regex_is_one_of(*next, "*+?");
    next += 1 + strspn(next + 1, "0123456789");
    if (*next == ',')
        next += 1 + strspn(next + 1, "0123456789");
    return *next == '}';
}

static void parse_quantifier(RegexScanner *scanner) {
    int start = scanner->at;
    char symbol = scanner->text[scanner->at++];
    int low = symbol == '+', high = symbol == '?' ? 1 : REGEX_NONE;
    if (symbol == '{') {
        low = regex_scan_number(scanner);
        high = regex_take(scanner, ",") ? regex_scan_number(scanner) : low;
        regex_require(scanner, regex_take(scanner, "}") && (high == REGEX_NONE || low <= high));
    }
    int middle = scanner->at;
    regex_skip_blanks(scanner);
    if (!regex_take(scanner, "?"))
        regex_rewind(scanner, middle);
    *regex_emit(scanner, REGEX_QUANTIFIER, start) =
        (RegexToken){REGEX_QUANTIFIER, start, middle, scanner->at, low, high, REGEX_NONE, 0};
}

// Reads anything but a quantifier. Returns whether one may follow.
static gboolean parse_element(Parser *self) {
    RegexScanner *scanner = &self->scanner;
    int start = scanner->at;
    switch (scanner->text[start]) {
    case '(':
        open_group(self);
        return FALSE;
    case '|':
        parse_bar(self);
        return FALSE;
    case ')':
        return close_group(self);
    case '[':
        regex_scan_class(scanner);
        return TRUE;
    case '\\':
        scanner->at++;
        regex_scan_escape(scanner);
        return TRUE;
    case '^':
    case '$':
    case '.':
        scanner->at++;
        regex_emit(scanner, scanner->text[start] == '.' ? REGEX_DOT : REGEX_ANCHOR, start);
        return TRUE;
    default:
        regex_scan_unit(scanner);
        return TRUE;
    }
}

static gboolean parse(RegexScanner scanner) {
    g_autoptr(GArray) outer = g_array_new(FALSE, FALSE, sizeof(Frame));
    Parser self = {scanner, {.kind = FRAME_GROUP, .branches = REGEX_NONE}, outer};
    gboolean quantifiable = FALSE;
    for (;;) {
        int end = regex_skip_blanks(&self.scanner);
        if (self.scanner.at == self.scanner.length) {
            // The last branch stops short of a comment that would swallow whatever is moved behind it.
            end_branch(&self, end);
            return !self.scanner.failed && outer->len == 0;
        }
        if (sees_quantifier(&self.scanner)) {
            parse_quantifier(&self.scanner);
            regex_require(&self.scanner, quantifiable);
            quantifiable = FALSE;
        } else {
            quantifiable = parse_element(&self);
        }
    }
}

static gboolean are_compatible(guint options) {
    guint with_ecmascript =
        REGEX_ECMASCRIPT | REGEX_IGNORE_CASE | REGEX_MULTILINE | REGEX_COMPILED | REGEX_CULTURE_INVARIANT;
    return options < 2 * REGEX_ANY_NEW_LINE && !(options & REGEX_ECMASCRIPT && options & ~with_ecmascript) &&
           !(options & REGEX_NON_BACKTRACKING && options & (REGEX_RIGHT_TO_LEFT | REGEX_ANY_NEW_LINE));
}

RegexSyntax *regex_syntax_new(const char *text, guint options) {
    size_t length = strlen(text);
    if (length > G_MAXINT / 2 || !are_compatible(options) || !g_utf8_validate(text, (gssize)length, NULL))
        return NULL;
    g_autoptr(RegexSyntax) self = g_new(RegexSyntax, 1);
    *self = (RegexSyntax){text, g_array_new(FALSE, FALSE, sizeof(RegexToken)), g_hash_table_new(NULL, NULL),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    RegexScanner start = {.syntax = self, .text = text, .length = (int)length, .options = options}, counter = start;
    counter.counting = TRUE;
    regex_count_captures(&counter);
    g_array_set_size(self->tokens, 0);
    return !counter.failed && parse(start) ? g_steal_pointer(&self) : NULL;
}

void regex_syntax_free(RegexSyntax *self) {
    g_array_unref(self->tokens);
    g_hash_table_unref(self->numbers);
    g_hash_table_unref(self->names);
    g_free(self);
}
