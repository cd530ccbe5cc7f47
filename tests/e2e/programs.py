"""Writes small random C# programs, dense with the constructs that are hard to put a switch into.

In a template, I, B and S stand for an int, bool and string expression, K for a digit, V for a variable, X for a
statement, and # for a number that makes a name unique.
"""

import itertools
import random
import re

LEAVES = {
    "I": ["a", "b", "a", "b", "K", "s.Length"],
    "B": ["p", "p", "true", "a < b", "b == K"],
    "S": ["s", "s", '"x"', '""'],
    "X": ["V += I;", "V++;", "t.Note(I);", "p = B;", "s = S;"],
    "K": list("012379"),
    "V": ["a", "b"],
}
BRANCHES = {
    "I": [
        "(I + I)",
        "(I - I * I)",
        "((I + I) * I)",
        "(I % (b | 1))",
        "(I & I ^ I)",
        "(I << K)",
        "(-(I))",
        "~(I)",
        "(B ? I : I)",
        "(n ?? I)",
        "(V++)",
        "(V -= I)",
        "checked(a + I)",
        "t.Note(I)",
        "t.Overload(200 + 5K)",
        't.Overload($"{a + K}!")',
        "t.Quote(a + I)",
        "t.Tree(x# => x# * K + 1)",
        "Math.Min(I, I)",
        "(s?.Trim().IndexOf(S, StringComparison.Ordinal) ?? I)",
        "new[] { I, I }.Skip(K).Sum()",
        "new byte[] { K, 2K }[a & 1]",
        "new List<int> { I }.Count",
        "((I) switch { > 2 and < 7 => I, 0 or 1 => I, _ => I })",
        "(int.TryParse(S, out var v#) ? v# + I : I)",
        "((Func<int, int>)(x# => x# - a))(I)",
        "(int)t.Note(B ? 1L : a)",
    ],
    "B": [
        "(I >= I)",
        "(I != I)",
        "(B && B)",
        "(B || B && B)",
        "(B ^ B)",
        "!(B)",
        "(a is > K or -1)",
        "(n is int v# && v# > I)",
        "(int.TryParse(S, out var v#) && v# <= I)",
        "string.IsNullOrEmpty(S)",
        "(S).StartsWith(S)",
        "t.Note(B)",
    ],
    "S": ["(S + S)", '$"{(I)}:{(B)}"', "(S).ToUpper()", "(S).Trim()", "(B ? S : S)", "((B ? null : s) ?? S)"],
    "X": [
        "if (B) { X } else { X }",
        "if (B) X",
        "if (B) return I;",
        "if (B) throw new InvalidOperationException(S);",
        "for (var i# = 0; i# < K; i#++) { STEP if (B) continue; V += i#; X }",
        "while (B) { STEP X if (B) break; }",
        "do { STEP X } while (B);",
        "{ again#: STEP X if (B) goto again#; }",
        "foreach (var v# in (int[])[I, I]) { V ^= v#; }",
        "switch (a % 3) { case 0: X break; case 1 when B: X goto case 0; default: X break; }",
        "try { X } catch (ArithmeticException) when (B) { X } finally { V--; }",
        "{ int v#; if (B) { v# = I; } else { v# = I; } t.Note(v#); }",
        "{ if (!(n is int v#)) return I; t.Note(v# + I); }",
        "{ var v# = n ?? K; t.Note(v#); }",
        "{ const int c# = 2 + K; byte v# = c# * 2; t.Note(v#); }",
        "{ Span<int> v# = stackalloc int[] { I, I }; v#[0] += v#[1]; t.Note(v#[0]); }",
        "{ ref var v# = ref (B ? ref a : ref b); v# *= I; }",
        "{ int f#(int x) { return x + I; } t.Note(f#(I)); }",
        "{ IEnumerable<int> f#() { yield return I; yield return I; } t.Note(f#().First()); }",
        "{ async Task<int> f#() { await Task.CompletedTask; return I; } t.Note(f#().Result); }",
        "{ var f# = () => { return n ?? I; }; t.Note(f#()); }",
        "{ (a, b) = (I, I); t.Swap(ref a, ref b); }",
        "{ int? v# = K; n = B ? v# : null; n ??= I; }",
        'checked { V *= I; t.Note("ab"u8.Length + K); }',
    ],
}
# No mutant may remove what ends an endless loop.
STEP = "/* allele disable once all */ t.Step();"
SYMBOL = re.compile(r"(?<![A-Za-z])[IBSXKV](?![A-Za-z])")


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.serials = itertools.count()
        self.decks: dict[str, list[str]] = {symbol: [] for symbol in BRANCHES}

    def draw(self, symbol: str) -> str:
        """Each template once before any comes again, so that few programs cover them all."""
        deck = self.decks[symbol]
        if not deck:
            deck += self.random.sample(BRANCHES[symbol], len(BRANCHES[symbol]))
        return deck.pop()

    def expand(self, symbol: str, depth: int) -> str:
        is_leaf = symbol not in BRANCHES or self.random.random() >= depth / 2
        template = self.random.choice(LEAVES[symbol]) if is_leaf else self.draw(symbol)
        template = template.replace("#", str(next(self.serials)))
        return SYMBOL.sub(lambda match: self.expand(match[0], depth - 1), template)

    def program(self) -> str:
        """The one method of a class."""
        statements = [
            self.expand("X", 2),
            self.expand("X", 2),
            f"t.Note((a, b, p, s, n)); return {self.expand('I', 2)};",
        ]
        body = "\n".join(statements).replace("STEP", STEP)
        return f"public static int Run(Recorder t, int a, int b, bool p, string s, int? n) {{\n{body}\n}}"
