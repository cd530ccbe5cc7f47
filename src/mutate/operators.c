#include "mutate/operators.h"

#include "mutate/guards.h"
#include "mutate/hazards.h"
#include "mutate/literals.h"
#include "mutate/regex_sites.h"
#include "mutate/rewrites.h"

// clang-format off
#define RULES(...) (const Rule[]){__VA_ARGS__, {0}}
#define BINARY(in, ...) {.sets = (in), .from = __VA_ARGS__}
#define WORDS(in, node, ...) {.sets = (in), .kind = (node), .from = __VA_ARGS__}
#define CALL(in, ...) WORDS(in, InvocationExpression, __VA_ARGS__)
#define MEMBER(in, ...) WORDS(in, SimpleMemberAccessExpression, __VA_ARGS__)
#define TEMPLATE(in, node, rank, ...) \
    {.sets = (in), .kind = (node), .form = FORM_TEMPLATE, .precedence = PRECEDENCE_##rank, .to = __VA_ARGS__}
#define REPLACE(in, node, ...) TEMPLATE(in, node, PRIMARY, __VA_ARGS__)
#define FUNCTION(in, node, function, ...) \
    {.sets = (in), .kind = (node), .form = FORM_FUNCTION, .rewrite = (function), .to = __VA_ARGS__}

// A LINQ rule of both sets: Stryker.NET goes by name, FrameShift by symbol.
#define LINQ(...) CALL(S2, __VA_ARGS__, .guard = is_member_call), CALL(F, __VA_ARGS__, .guard = calls_enumerable)
#define LINQ_S(...) CALL(S2, __VA_ARGS__, .guard = is_member_call)
#define REMOVE(in, node, ...) REPLACE(in, node, ";", .guard = __VA_ARGS__)
#define NEGATE(in, node, ...) \
    FUNCTION(in, node, rewrite_negated_condition, "its condition, negated", .hazard = binds_for_later, __VA_ARGS__)
#define FORCE(in, value, ...) \
    TEMPLATE(in, ConditionalExpression, CONDITIONAL, value " ? $2 : $3", .hazard = condition_declares_for_later, __VA_ARGS__)
#define PATTERN(in, node) FUNCTION(in, node, rewrite_regex, "the same, with a mutant of its pattern")
#define NULLABLE(node) FUNCTION(F, node, rewrite_nullable_literal, "`null`, or the type's default")

#define KIND_TO_KIND "{K} to {L} mutation"
#define KIND_UNDONE "{K} to un-{K} mutation"
#define STRING_METHOD "String Method Mutation (Replace {A}() with {B}())"
#define COMPARISONS "CurrentCulture CurrentCultureIgnoreCase InvariantCulture InvariantCultureIgnoreCase Ordinal OrdinalIgnoreCase"
#define SWAPS (TRAIT_SURE | TRAIT_PRESUMES)

const Operator operators[] = {
    {"arithmetic", "Arithmetic", "Arithmetic mutation", SWAPS, is_arithmetic,
     "No string, object, delegate or pointer operand.", RULES(
        BINARY(S1, "+ -"), BINARY(S1, "* /"), BINARY(S1, "%", .to = "*"),
        BINARY(F, "+ - * / %"))},
    {"arithmetic-assign", "Assignment", KIND_TO_KIND, SWAPS, is_arithmetic,
     "No string, object, delegate or pointer operand.", RULES(
        BINARY(S2, "+= -="), BINARY(S2, "*= /="), BINARY(S2, "%=", .to = "*="),
        BINARY(F, "+= -= *= /= %="))},
    {"relational", "Equality", "Equality mutation", SWAPS, NULL, "", RULES(
        BINARY(S1, "<", .to = "> <="), BINARY(S1, ">", .to = "< >="), BINARY(S1, "<= >=", .to = "< >"),
        BINARY(F, "< <= > >="))},
    {"equality", "Equality", "Equality mutation", TRAIT_SURE, NULL, "", RULES(
        BINARY(S1 | F, "== !="))},
    {"relational-pattern", "Equality", "Equality mutation", 0, NULL, "", RULES(
        WORDS(S1, RelationalPattern, "<", .to = "> <="), WORDS(S1, RelationalPattern, ">", .to = "< >="),
        WORDS(S1, RelationalPattern, "<= >=", .to = "< >"))},
    {"is-pattern", "Equality", "Equality mutation", 0, NULL, "", RULES(
        FUNCTION(S1, IsPatternExpression, rewrite_is_pattern, "`is not P` for `is P`, and the reverse", .hazard = binds_for_later))},
    {"logical", "Logical", "Logical mutation", TRAIT_SURE, NULL,
     "`^`, `&` and `|` need `bool` or `bool?` operands.", RULES(
        BINARY(S1 | F, "&& ||", .hazard = operand_binds_for_later), BINARY(S1 | F, "^", .to = "==", .guard = has_bool_operands),
        BINARY(F, "& |", .guard = has_bool_operands))},
    {"logical-pattern", "Logical", "Logical mutation", 0, NULL, "", RULES(
        BINARY(S1, "and or", .hazard = joins_alternatives))},
    {"bitwise", "Bitwise", "Bitwise mutation", SWAPS, NULL,
     "The Complete rules need integral, `char` or enum operands.", RULES(
        BINARY(S1, "& |"), BINARY(S1, "<< >> >>>"),
        TEMPLATE(S1, ExclusiveOrExpression, UNARY, "~($0)", .guard = has_no_bool_operands),
        BINARY(F, "& | ^", .guard = has_integral_operands), BINARY(F, "<< >>", .guard = has_integral_operands))},
    {"bitwise-assign", "Assignment", KIND_TO_KIND, SWAPS, NULL, "", RULES(
        BINARY(S2, "&= |= ^="), BINARY(S2, "<<= >>= >>>="),
        BINARY(F, "&= |= ^=", .guard = has_integral_operands), BINARY(F, "<<= >>=", .guard = has_integral_operands))},
    {"increment", "Update", KIND_TO_KIND, SWAPS, NULL, "", RULES(
        WORDS(S2 | F, PreIncrementExpression, "++", .to = "--"), WORDS(S2 | F, PreDecrementExpression, "--", .to = "++"),
        WORDS(S2 | F, PostIncrementExpression, "++", .to = "--"), WORDS(S2 | F, PostDecrementExpression, "--", .to = "++"))},
    {"unary", "Unary", KIND_TO_KIND, TRAIT_PRESUMES, NULL,
     "A sign is not dropped from a literal that keeps its value.", RULES(
        WORDS(S2, UnaryMinusExpression, "-", .to = "+"), WORDS(S2, UnaryPlusExpression, "+", .to = "-"),
        WORDS(F, UnaryMinusExpression, "-", .to = "+", .guard = sign_matters), WORDS(F, UnaryPlusExpression, "+", .to = "-"),
        REPLACE(F, UnaryMinusExpression, "$1", .guard = sign_matters), REPLACE(F, UnaryPlusExpression, "$1", .guard = sign_matters))},
    {"complement", "Unary", KIND_UNDONE, 0, NULL, "", RULES(
        REPLACE(S2, BitwiseNotExpression, "$1"))},
    {"negation", "Boolean", KIND_UNDONE, TRAIT_SURE, NULL,
     "A condition that is `!x` is not negated again; below Complete, nor is `==`, `!=` or an `is` pattern.", RULES(
        REPLACE(S2 | F, LogicalNotExpression, "$1", .hazard = binds_for_later),
        NEGATE(S2, IfStatement, .guard = has_plain_condition, .name = "Negate expression"),
        NEGATE(S2, WhileStatement, .guard = has_plain_condition, .name = "Negate expression"),
        NEGATE(F, IfStatement, .guard = NULL),
        NEGATE(F, WhileStatement, .guard = NULL),
        NEGATE(F, DoStatement, .guard = NULL),
        NEGATE(F, ConditionalExpression, .guard = NULL))},
    {"conditional", "Conditional", NULL, TRAIT_SURE, NULL,
     "Below Complete, no pattern variable in the condition. The Complete rules need branches that differ.", RULES(
        FORCE(S2, "true", .guard = tests_no_pattern_variable, .name = "Conditional (true) mutation"),
        FORCE(S2, "false", .guard = tests_no_pattern_variable, .name = "Conditional (false) mutation"),
        FORCE(F, "true", .guard = can_be_forced),
        FORCE(F, "false", .guard = can_be_forced),
        TEMPLATE(F, ConditionalExpression, CONDITIONAL, "!($1) ? $2 : $3", .guard = has_different_branches),
        TEMPLATE(F, ConditionalExpression, CONDITIONAL, "$1 ? $3 : $2", .guard = has_different_branches))},
    {"coalesce", "NullCoalescing", NULL, 0, NULL,
     "A `throw` is never moved or left alone. Below Complete, the swap and the left side alone need a right side that may be null.", RULES(
        TEMPLATE(S1, CoalesceExpression, COALESCE, "@2 ?? $1", .guard = falls_back_to_maybe_null, .name = "Null coalescing mutation (left to right)"),
        REPLACE(S1 | F, CoalesceExpression, "$2", .guard = falls_back_to_value, .name = "Null coalescing mutation (remove left)"),
        REPLACE(S1, CoalesceExpression, "$1", .guard = can_lose_fallback, .name = "Null coalescing mutation (remove right)"),
        REPLACE(F, CoalesceExpression, "$1"),
        BINARY(S2 | F, "?\?=", .to = "=", .name = KIND_TO_KIND, .group = "Assignment"))},
    {"checked", "Checked", "Remove checked expression", 0, NULL, "", RULES(
        REPLACE(S2, CheckedExpression, "$1"),
        WORDS(F, CheckedExpression, "checked", .to = "unchecked"), WORDS(F, UncheckedExpression, "unchecked", .to = "checked"),
        WORDS(F, CheckedStatement, "checked", .to = "unchecked"), WORDS(F, UncheckedStatement, "unchecked", .to = "checked"))},
    {"parentheses", NULL, NULL, TRAIT_SKIPS_CONSTANTS, NULL, "Built-in numeric operators only.", RULES(
        FUNCTION(F, ParenthesizedExpression, rewrite_without_parentheses, "`a + b * c` for `(a + b) * c`", .guard = is_sum_in_product))},
    {"boolean-literal", "Boolean", "Boolean mutation", TRAIT_SURE | TRAIT_SKIPS_CONSTANTS, NULL, "", RULES(
        REPLACE(S2 | F, TrueLiteralExpression, "false"), REPLACE(S2 | F, FalseLiteralExpression, "true"))},
    {"numeric-literal", NULL, NULL, SWAPS | TRAIT_SKIPS_CONSTANTS, NULL,
     "The suffix stays, and the value must fit its target, which is no enum.", RULES(
        FUNCTION(F, NumericLiteralExpression, rewrite_number, "1 for 0, 0 for 1, or else the integers on both sides; a real's negative, or 1 for 0"))},
    {"const-integer", NULL, "const-integer", 0, NULL, "The value is not `int.MaxValue`.", RULES(
        FUNCTION(S2, LocalDeclarationStatement, rewrite_constants, "a `const int` that is greater by 1"),
        FUNCTION(OWN, FieldDeclaration, rewrite_constants, "the same, in every project that uses it"))},
    {"nullable-literal", NULL, NULL, TRAIT_PRESUMES | TRAIT_SKIPS_CONSTANTS, has_nullable_target,
     "The target is a nullable `bool`, number, `char` or `Guid`.", RULES(
        NULLABLE(NumericLiteralExpression), NULLABLE(UnaryMinusExpression), NULLABLE(CharacterLiteralExpression),
        NULLABLE(TrueLiteralExpression), NULLABLE(FalseLiteralExpression),
        FUNCTION(F, NullLiteralExpression, rewrite_null, "the type's default; for `bool?` also `true`"))},
    {"string-literal", "String", "String mutation", TRAIT_SURE | TRAIT_SKIPS_CONSTANTS, NULL,
     "Not in `nameof`; below Complete, not an argument of `new Regex` or `new Guid`.", RULES(
        FUNCTION(S2, StringLiteralExpression, rewrite_string, "`\"\"`, or `\"allele\"` if it was empty", .guard = is_free_text),
        FUNCTION(S2, Utf8StringLiteralExpression, rewrite_string, "the same"),
        FUNCTION(F, StringLiteralExpression, rewrite_string, "the same, in any argument"))},
    {"interpolated-string", "String", "String mutation", TRAIT_SURE, NULL, "", RULES(
        REPLACE(S2, InterpolatedStringExpression, "$\"\"", .guard = has_children))},
    {"string-empty", "String", "String mutation", 0, uses_string, "", RULES(
        REPLACE(S2, SimpleMemberAccessExpression, "\"allele\"", .from = "Empty"),
        REPLACE(S2, InvocationExpression, "(@a != null)", .from = "IsNullOrEmpty IsNullOrWhiteSpace"),
        REPLACE(S2, InvocationExpression, "(@a != \"\")", .from = "IsNullOrEmpty IsNullOrWhiteSpace"),
        REPLACE(S2, InvocationExpression, "(@a.Trim() != \"\")", .from = "IsNullOrWhiteSpace"))},
    {"string-method", "StringMethod", STRING_METHOD, TRAIT_PRESUMES, uses_string, "Methods of `System.String`.", RULES(
        CALL(S3 | F, "StartsWith EndsWith"), CALL(S3, "TrimStart TrimEnd"), CALL(S3, "PadLeft PadRight"), CALL(S3, "IndexOf LastIndexOf"),
        CALL(F, "TrimStart TrimEnd Trim"), CALL(F, "IsNullOrEmpty IsNullOrWhiteSpace"))},
    {"case-conversion", "StringMethod", STRING_METHOD, TRAIT_PRESUMES, uses_string, "Methods of `System.String`.", RULES(
        CALL(S3 | F, "ToUpper ToLower"), CALL(S3 | F, "ToUpperInvariant ToLowerInvariant"),
        CALL(F, "ToUpperInvariant", .to = "ToUpper"), CALL(F, "ToLowerInvariant", .to = "ToLower"),
        FUNCTION(F, InvocationExpression, rewrite_invariant_case, "its `Invariant` twin, without the culture", .from = "ToUpper ToLower"))},
    {"string-constant", "StringMethod", NULL, 0, has_string_receiver, "The receiver is a string.", RULES(
        FUNCTION(S3, InvocationExpression, rewrite_call_to_constant, "\"\"", .from = "Trim Substring",
                 .name = "String Method Mutation (Replace {A}() with Empty String)"),
        FUNCTION(S3, InvocationExpression, rewrite_call_to_constant, "'\\0'", .from = "ElementAt ElementAtOrDefault",
                 .name = "String Method Mutation (Replace {A}() with '\\0' char)"))},
    {"linq", "Linq", "Linq method mutation ({A}() to {B}())", TRAIT_PRESUMES, NULL,
     "By name on any receiver, and `Last`, `Min` and `Max` as properties too; the Complete rules only on `Enumerable`.", RULES(
        LINQ("All Any"), LINQ("First FirstOrDefault"), LINQ("Single SingleOrDefault"), LINQ("Min Max"), LINQ("MinBy MaxBy"),
        LINQ("Skip Take"), LINQ("SkipWhile TakeWhile"), LINQ("OrderBy OrderByDescending"), LINQ("ThenBy ThenByDescending"),
        LINQ_S("Last", .to = "First"), LINQ_S("Sum", .to = "Max"), LINQ_S("Count", .to = "Sum"), LINQ_S("Average", .to = "Min"),
        LINQ_S("Reverse AsEnumerable"), LINQ_S("Union Intersect"), LINQ_S("UnionBy IntersectBy"), LINQ_S("Concat Except"),
        LINQ_S("SkipLast TakeLast"), LINQ_S("Order OrderDescending"), LINQ_S("Append Prepend"),
        MEMBER(S2, "Last", .to = "First", .guard = is_not_called), MEMBER(S2, "Min Max", .guard = is_not_called),
        CALL(F, "Last LastOrDefault", .guard = calls_enumerable), CALL(F, "Skip SkipLast", .guard = calls_enumerable))},
    {"math", "Math", "Math method mutation ({A}() to {B}())", TRAIT_PRESUMES, calls_math, "Methods of `System.Math`.", RULES(
        CALL(S3 | F, "Floor Ceiling"),
        CALL(S3, "Sin Cos Tan"), CALL(S3, "Sinh Cosh Tanh"), CALL(S3, "Asin Acos Atan"), CALL(S3, "Asinh Acosh Atanh"),
        CALL(S3, "Sin Sinh"), CALL(S3, "Cos Cosh"), CALL(S3, "Tan Tanh"), CALL(S3, "Asin Asinh"), CALL(S3, "Acos Acosh"), CALL(S3, "Atan Atanh"),
        CALL(S3, "Exp Log"), CALL(S3, "Pow Log"), CALL(S3, "BitIncrement BitDecrement"), CALL(S3, "MinMagnitude MaxMagnitude"),
        CALL(S3, "ReciprocalEstimate ReciprocalSqrtEstimate", .to = "ReciprocalEstimate ReciprocalSqrtEstimate Sqrt"),
        CALL(F, "Sin Cos"), CALL(F, "Asin Acos"), CALL(F, "Tan Atan"), CALL(F, "Sinh Cosh"), CALL(F, "Min Max"),
        REPLACE(F, InvocationExpression, "$a", .from = "Abs"))},
    {"collection", "Initializer", "Array initializer mutation", TRAIT_SKIPS_CONSTANTS, NULL,
     "Not `new[] { .. }`, which would lose its type.", RULES(
        REPLACE(S2 | F, ArrayInitializerExpression, "{}", .guard = initializes_variable),
        FUNCTION(S2 | F, ArrayCreationExpression, rewrite_empty_initializer, "the same, with an empty initializer"),
        FUNCTION(S2 | F, StackAllocArrayCreationExpression, rewrite_empty_initializer, "the same, with an empty initializer"),
        FUNCTION(S2 | F, ObjectCreationExpression, rewrite_empty_initializer, "the same, with an empty collection initializer",
                 .guard = has_collection_initializer, .name = "Collection initializer mutation"),
        FUNCTION(S2 | F, ImplicitObjectCreationExpression, rewrite_empty_initializer, "the same, with an empty collection initializer",
                 .guard = has_collection_initializer, .name = "Collection initializer mutation"),
        REPLACE(S3 | F, CollectionExpression, "[]", .guard = has_children, .name = "Collection expression mutation", .group = "CollectionExpression"),
        REPLACE(S3, CollectionExpression, "[default]", .guard = has_no_children, .name = "Collection expression mutation", .group = "CollectionExpression"),
        REPLACE(F, CollectionExpression, "[default]", .guard = is_empty_with_default, .group = "CollectionExpression"))},
    {"object-initializer", "Initializer", "Object initializer mutation", 0, has_object_initializer, "", RULES(
        FUNCTION(S2, ObjectCreationExpression, rewrite_empty_initializer, "the same, with an empty object initializer"),
        FUNCTION(S2, ImplicitObjectCreationExpression, rewrite_empty_initializer, "the same, with an empty object initializer"))},
    {"statement", "Statement", "Statement mutation", TRAIT_SURE, NULL,
     "No `out` argument and no `return` with a value. Below Complete: no assignment, no jump in a `switch` section, and no `return` under an `if` with a pattern variable. "
     "The Complete rules add calls of `void` methods without `ref`, and jumps that neither end a `switch` section nor a body.", RULES(
        REMOVE(S2, ExpressionStatement, assigns_nothing), REMOVE(S2, ReturnStatement, is_free_return),
        REMOVE(S2, BreakStatement, is_outside_switch), REMOVE(S2, ContinueStatement, is_outside_switch),
        REMOVE(S2, GotoStatement, is_outside_switch), REMOVE(S2, ThrowStatement, is_outside_switch, .hazard = is_needed_exit),
        REMOVE(S2, YieldReturnStatement, NULL), REMOVE(S2, YieldBreakStatement, NULL),
        REMOVE(F, ExpressionStatement, is_void_call), REMOVE(F, ReturnStatement, is_early_return),
        REMOVE(F, BreakStatement, leaves_loop), REMOVE(F, ContinueStatement, NULL), REMOVE(F, ThrowStatement, is_spare_throw))},
    {"block", "Block", "Block removal mutation", TRAIT_LAST_RESORT, can_be_emptied,
     "Not the body of `while (true)`, a block in a `switch` section, or one that assigns in a struct's constructor. Ignored if it holds another mutant.", RULES(
        FUNCTION(S1, Block, rewrite_empty_block, "`{}`; `out` parameters and the result become `default`"))},
    {"string-comparison", NULL, NULL, 0, reads_string_comparison, "", RULES(MEMBER(F, COMPARISONS))},
    {"string-comparer", NULL, NULL, 0, reads_string_comparer, "", RULES(MEMBER(F, COMPARISONS))},
    {"culture-info", NULL, NULL, TRAIT_SKIPS_CONSTANTS, reads_culture, "Not where it is assigned.", RULES(
        MEMBER(F, "InvariantCulture CurrentCulture CurrentUICulture"))},
    {"format-provider", NULL, NULL, TRAIT_PRESUMES, NULL, "Not a `params` argument.", RULES(
        FUNCTION(F, InvocationExpression, rewrite_without_format_provider, "the call without its first `IFormatProvider` argument"))},
    {"comparer-argument", NULL, NULL, TRAIT_PRESUMES, NULL, "Not a named or `params` argument.", RULES(
        FUNCTION(F, ObjectCreationExpression, rewrite_without_comparer, "the call without its last argument, if that is a comparer"),
        FUNCTION(F, ImplicitObjectCreationExpression, rewrite_without_comparer, "the call without its last argument, if that is a comparer"))},
    {"regex-options", NULL, NULL, TRAIT_SKIPS_CONSTANTS, is_regex_options, "The whole expression is named flags joined by `|`.", RULES(
        FUNCTION(F, SimpleMemberAccessExpression, rewrite_regex_options, "the options with one of seven flags toggled"),
        FUNCTION(F, BitwiseOrExpression, rewrite_regex_options, "the options with one of seven flags toggled"))},
    {"regex", "Regex", "", TRAIT_PATTERNS, NULL,
     "The pattern and the options are constant, and the result parses. Below Complete, only a literal in `new Regex`. "
     "A constant that the same file declares is mutated at its declaration.", RULES(
        PATTERN(S3 | F, ObjectCreationExpression), PATTERN(S3 | F, ImplicitObjectCreationExpression),
        PATTERN(F, InvocationExpression), PATTERN(F, Attribute))},
    {0},
};
// clang-format on
