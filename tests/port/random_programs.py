"""Random C programs about integers and pointers, to compare their ports with gcc.

python tests/port/random_programs.py FIRST_SEED END_SEED    # prints the seeds whose ports differ
"""

import contextlib
import io
import itertools
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from glutpace.port.translate import translate

TYPES = "int", "long long", "unsigned", "short", "unsigned short", "signed char", "unsigned char"

# Each $name is filled afresh: $e with an expression, $v with a small one, $t with a test, $k with
# an index of 0 to 3, $l with something to assign to, and $s with a statement. @ is a new number.
NUMBERS = ["0", "1", "2", "3", "7", "100", "255", "(-1)", "(-8)", "(-200)", "5u", "4294967290u"]
VARIABLES = [*"xyubcd"]
PLACES = 2 * VARIABLES + ["a[$k]", "m[$k][$k]", "s.v[$k]", "r.n", "s.n", "s.c"]
EXPRESSIONS = [
    *(f"($e {sign} $e)" for sign in "+-+-*&|^"),
    *(f"($e {sign} {right})" for sign in "/%" for right in ("5", "16", "($e | 1)")),
    *(f"({kind})$e" for kind in TYPES),
    "(-$e)", "(~$e)", "($e >> 3)", "((unsigned)$e << ($e & 31))", "(int)($e * 0.375)",
    "($t ? $e : $e)", "$t",
]  # fmt: skip
TESTS = ["(!$e)", *(f"($e {sign} $e)" for sign in ("<", "<=", ">", "==", "!=", "&&", "||"))]
PLAIN = [
    "$l = $e;", "$l = $v;", "$l = $v;", "$l += $e;", "$l -= $v;", "$l *= 3;", "$l /= $v | 1;",
    "$l %= 7;", "$l ^= $v;", "$l >>= 1;", "$l++;", "--$l;", "x = y = $v;",
    'printf("%lld\\n", (long long)$e);', "x = $t ? y++ : --y;", "if ($t && (x = $v)) y = x;",
    "x = (y = $v, y + 1);", "y = $t || x--;", "x = count() % 9;",
]  # fmt: skip
BRANCHES = [
    "if ($t) { $s } else { $s }",
    "for (int i@ = $k; i@ < 4; i@++) { if ($t) continue; a[i@] = $v; $s }",
    "{ int i@; for (i@ = 5; i@ > $k; i@ -= 2) { $s if ($t) break; } x = i@; }",
    "for (int i@ = 0; i@ <= 6; i@++) { $s i@ += $k; }",
    "for (unsigned char i@ = 253; i@ != 1; i@++) { y = i@; $s }",
    "{ int n@ = $k; while (n@--) { $s } y = n@; }",
    "{ int n@ = 0; do { if ($t) continue; $s } while (++n@ < $k); x = n@; }",
    "switch ($v % 4) { case 0: $s case -1: case 1: $s break; default: $s case 2: $s }",
    "for (int i@ = 0; i@ < 3; i@++) switch ($k) { case 1: if ($t) break; $s continue; case 2: $s }",
    "if ($t) goto end@; $s end@: ;",
    "{ int n@ = 0; top@: $s if (++n@ < $k) goto top@; }",
    "{ int old@ = x; { int x = old@ / 2; $s y = x; } }",
]
POINTERS = [
    "{ int *p@ = $t ? &x : &y; $s *p@ = $v; }",
    "{ int *p@ = a + $k; *p@++ = $v; p@[-1] /= 2; x = p@ - a; }",
    "for (int *p@ = a; p@ < a + 4; p@++) *p@ = $v;",
    "{ int *p@ = a + 4, *q@ = &a[$k]; while (p@ != q@) y = (y + *--p@) % 99; }",
    "{ int *p@ = &x, **q@ = &p@; if ($t) *q@ = &a[$k]; **q@ = $v; }",
    "{ int *p@ = NULL; if ($t) p@ = &y; $s if (p@) *p@ = $v; }",
    "{ int *p@ = m[$k]; p@[$k] = $v; x = *(p@ + $k); }",
    "{ int *p@ = &m[0][0]; p@[$k * 4 + $k] = $v; }",
    "{ int (*p@)[4] = m + 1; (*p@)[$k] = $v; p@++; y = p@[1][$k]; }",
    "{ int *p@ = calloc(4, sizeof *p@); p@[$k] = $v; memcpy(a, p@, sizeof a); free(p@); }",
    "{ unsigned char *p@ = (unsigned char *)&u; y = p@[$k]; }",
    "swap(&x, &y);", "swap(&x, &x);", "swap(&a[$k], &s.n);", "swap(a + $k, m[$k]);",
    "x = sum(a, $k);", "y = sum(&m[$k][1], 3);", "split($v, &x, &y);", "split($v, &x, &a[$k]);",
    "memset(a, 0, $k * sizeof(int));", "memmove(a + 1, a, 3 * sizeof *a);",
    "{ int (*f@)(int *, int) = $t ? sum : last; x = f@(a, $k); }",
    "s = r;", "r = changed(s, $v);", "{ S c@ = s; $s r = c@; }",
    "{ S *p@ = $t ? &s : &r; p@->v[$k] = $v; $s *p@ = changed(r, 1); }",
    "{ int *p@ = &s.n, *q@ = s.v; s = r; *p@ = $v; q@[$k] = $v; }",
    "{ S c@[2] = {s, r}; c@[$k / 2].n = $v; c@[0] = c@[1]; c@[1].v[0] = $v; s = c@[0]; }",
]  # fmt: skip
START = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef struct { int n, v[4]; unsigned char c; } S;
int count(void) { static int calls; return calls++; }
void swap(int *p, int *q) { int kept = *p; *p = *q; *q = kept; }
void split(int n, int *high, int *low) { *high = n / 7; if (n % 3) *low = n % 7; }
int sum(int *p, int n) { int total = 0; while (n-- > 0) total += *p++; return total % 999; }
int last(int *p, int n) { return p[n]; }
S changed(S copy, int n) { copy.v[1] = n; copy.c += n; return copy; }
"""
DATA = "int a[4] = {3, -1, 4}, m[4][4] = {{1}, {2, 7}}; S s = {1, {2, 3}, 250}, r = {-5};"


class Generator:
    """Each program uses only a few templates, since one hard one turns the plain paths off."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.types = {"x": "int", "y": "int", "u": "unsigned"}
        self.types |= {name: self.random.choice(TYPES) for name in "bcd"}
        self.statements = PLAIN + 5 * self.random.sample(POINTERS, seed % 4)
        self.statements += 5 * self.random.sample(BRANCHES, 3)
        self.numbers = itertools.count()

    def filled(self, hole, depth):
        operands = NUMBERS + 2 * PLACES
        choices = {
            "s": self.statements if depth > 0 else PLAIN,
            "e": EXPRESSIONS + VARIABLES if depth > 0 else operands,
            "v": ["(int)($e % 997)", "x", "y", "(x - y)", "(y / 2)", "(x % 3)", "7", "(-3)"],
            "t": TESTS,
            "k": [*"0123", "(x & 3)", "(u % 4)"],
            "l": PLACES,
        }
        template = self.random.choice(choices[hole]).replace("@", str(next(self.numbers)))
        return re.sub(
            r"\$(\w)",
            lambda inner: self.filled(inner[1], 2 if hole == "s" != inner[1] else depth - 1),
            template,
        )

    def program(self):
        variables = [f"{kind} {n} = {self.random.randrange(99)};" for n, kind in self.types.items()]
        outside = self.random.randrange(len(variables := [*variables, DATA]) + 1)
        self.random.shuffle(variables)
        shown = [*self.types, "s.n", "s.c", "r.n", "r.c"]
        cells = "a[i], m[i][0], m[i][1], m[i][2], m[i][3], s.v[i], r.v[i]"
        return "\n".join([
            START, *variables[:outside], "int main(void) {", *variables[outside:],
            *(self.filled("s", 2) for _ in range(8)),
            f'printf("{"%lld " * len(shown)}\\n", {", ".join(f"(long long){n}" for n in shown)});',
            f'for (int i = 0; i < 4; i++) printf("{"%d " * 7}\\n", {cells});',
            "return 0;", "}", "",
        ])  # fmt: skip


def outputs(seed, folder):
    """What gcc's build prints, and what the port does. None if a signed number overflows."""
    source, binary = folder / f"seed{seed}.c", folder / "program"
    source.write_text(Generator(seed).program())
    checks = "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"
    subprocess.run(["gcc", "-w", *checks, source, "-o", binary], check=True)
    original = subprocess.run([binary], capture_output=True, text=True)
    if original.returncode:
        return None
    port = translate([source])
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            exec(port.text, {"__name__": "__main__"})
        except Exception as error:
            print(repr(error))
    return original.stdout, printed.getvalue()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        for seed in range(*map(int, sys.argv[1:])):
            if (both := outputs(seed, Path(name))) and both[0] != both[1]:
                print(seed, both[1].splitlines()[-1], flush=True)
