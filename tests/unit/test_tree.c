// Decodes trees: a sound one, and many with random damage, which must be refused or be safe to walk.
#include "compiler/syntax.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

enum { SEED = 1, ROUNDS = 50000 };
enum { EMPTY, UNIT, ADD, NAME, PARENTHESES, LITERAL, INT, INT32, STRUCT, ONE, IF };

static const char text[] = "(1) + a";

static void put_numbers(GByteArray *bytes, const guint32 *numbers, gsize count) {
    for (gsize i = 0; i < count; i++)
        g_byte_array_append(bytes, (const guint8 *)&(guint32){GUINT32_TO_LE(numbers[i])}, sizeof(guint32));
}

#define PUT(bytes, ...) put_numbers(bytes, (guint32[]){__VA_ARGS__}, sizeof((guint32[]){__VA_ARGS__}) / sizeof(guint32))

static GByteArray *begin_tree(void) {
    static const char *const strings[] = {"",
                                          "CompilationUnit",
                                          "AddExpression",
                                          "IdentifierName",
                                          "ParenthesizedExpression",
                                          "NumericLiteralExpression",
                                          "int",
                                          "System_Int32",
                                          "Struct",
                                          "1",
                                          "IfDirectiveTrivia"};
    GByteArray *bytes = g_byte_array_new();
    PUT(bytes, G_N_ELEMENTS(strings));
    for (gsize i = 0; i < G_N_ELEMENTS(strings); i++) {
        PUT(bytes, (guint32)strlen(strings[i]));
        g_byte_array_append(bytes, (const guint8 *)strings[i], (guint)strlen(strings[i]));
    }
    PUT(bytes, 1, INT, STRUCT, INT32, 0, EMPTY);
    return bytes;
}

static GByteArray *sound_tree(void) {
    GByteArray *bytes = begin_tree();
    PUT(bytes, 5);
    PUT(bytes, UNIT, 0, 0, 7, 0, 0, 0, 0, 0, EMPTY, EMPTY);
    PUT(bytes, ADD, 0, 0, 7, 4, 5, NODE_EXPRESSION, 1, 1, EMPTY, EMPTY);
    PUT(bytes, PARENTHESES, 1, 0, 3, 0, 1, NODE_EXPRESSION, 0, 0, EMPTY, EMPTY);
    PUT(bytes, LITERAL, 2, 1, 2, 1, 2, NODE_EXPRESSION | NODE_CONSTANT, 1, 1, EMPTY, ONE);
    PUT(bytes, NAME, 1, 6, 7, 6, 7, NODE_EXPRESSION, 1, 1, EMPTY, EMPTY);
    PUT(bytes, 1, IF, 0);
    return bytes;
}

// From a copy of the exact size, so that a sanitizer sees any read past its end.
static Tree *decode(const GByteArray *bytes, gsize length) {
    g_autofree guint8 *copy = g_memdup2(bytes->data, length);
    return tree_decode((Reader){.at = copy, .left = length}, text, strlen(text));
}

static void assert_safe_to_walk(const Tree *tree) {
    const Node *end = tree->nodes + tree->node_count;
    assert_null(tree->nodes->parent);
    assert_ptr_equal(tree->nodes->after, end);
    for (const Node *node = tree->nodes; node < end; node++) {
        assert_true(node->kind < KIND_COUNT && node < node->after && node->after <= end);
        assert_true(node->start <= node->token_start && node->token_start <= node->token_end);
        assert_true(node->token_end <= node->end && node->end <= tree->text_length);
        assert_true(node->symbol && node->value && node->type->element->name && node->converted->element->roles);
        FOR_CHILDREN(child, node) {
            assert_ptr_equal(child->parent, node);
            assert_true(node->start <= child->start && child->end <= node->end && child->after <= node->after);
            assert_true(child->after == node->after || child->end <= child->after->start);
        }
    }
    for (guint i = 0; i < tree->directive_count; i++)
        assert_true(tree->directives[i].kind < KIND_COUNT && tree->directives[i].start <= tree->text_length);
}

static void decodes_a_sound_tree(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) bytes = sound_tree();
    g_autoptr(Tree) tree = decode(bytes, bytes->len);
    assert_non_null(tree);
    assert_safe_to_walk(tree);
    const Node *sum = tree->nodes + 1;
    assert_int_equal(sum->kind, AddExpression);
    assert_true(node_token_is(tree, sum, "+"));
    assert_true(node_text_is(tree, node_last_child(sum), "a"));
    assert_int_equal(tree->directives[0].kind, IfDirectiveTrivia);

    const Node *parentheses = node_child(sum, 0);
    assert_int_equal(parentheses->type->class, TYPE_INTEGER);
    assert_string_equal(parentheses->value, "1");
}

static void refuses_a_tree_of_another_length(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) bytes = sound_tree();
    for (gsize length = 0; length < bytes->len; length++)
        assert_null(decode(bytes, length));
    PUT(bytes, 0);
    assert_null(decode(bytes, bytes->len));
}

static void survives_random_damage(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    guint accepted = 0;
    for (guint round = 0; round < ROUNDS; round++) {
        g_autoptr(GByteArray) bytes = sound_tree();
        // Small numbers in whole fields get past the first checks, where random bytes seldom do.
        for (gint wounds = g_rand_int_range(random, 1, 4); wounds > 0; wounds--) {
            guint at = (guint)g_rand_int_range(random, 0, (gint32)bytes->len);
            if (g_rand_boolean(random))
                bytes->data[at] = (guint8)g_rand_int(random);
            else if (at >= 4)
                bytes->data[bytes->len - (at - at % 4)] = (guint8)g_rand_int_range(random, 0, 9);
        }
        g_autoptr(Tree) tree = decode(bytes, bytes->len);
        if (tree)
            assert_safe_to_walk(tree);
        accepted += tree != NULL;
    }
    assert_in_range(accepted, ROUNDS / 100, ROUNDS - ROUNDS / 100);
}

static void decodes_deep_nesting(G_GNUC_UNUSED void **state) {
    enum { DEPTH = 200000 };
    g_autoptr(GByteArray) bytes = begin_tree();
    PUT(bytes, DEPTH);
    for (guint i = 0; i < DEPTH; i++)
        PUT(bytes, PARENTHESES, MAX(i, 1) - 1, 0, 7, 0, 1, NODE_EXPRESSION, 0, 0, EMPTY, EMPTY);
    PUT(bytes, 0);
    g_autoptr(Tree) tree = decode(bytes, bytes->len);
    assert_non_null(tree);
    assert_ptr_equal(node_at(tree, 3), tree->nodes + DEPTH - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decodes_a_sound_tree),
        cmocka_unit_test(refuses_a_tree_of_another_length),
        cmocka_unit_test(survives_random_damage),
        cmocka_unit_test(decodes_deep_nesting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
