/** A path, its text, and its syntax facts as `print` gives them. */
export const MORE_SAMPLES = [
  [
    'a.kt',
    'import a.b.C as D\nprivate const val LIFE = 30L * 24',
    'import C as D from a.b; private const LIFE = (30 * 24)',
  ],
  [
    'a.kt',
    'fun late(days: Int = 1) = days !in open && !paid',
    'fn late(days = 1) { return ((days not in open) && !paid) }',
  ],
  [
    'a.kt',
    'fun pay() {\n  if (a) TODO() else retry(3) { send("to $user") }\n}',
    'fn pay() { if a { throw TODO() } else { retry(3, fn () { return send("to {}"%(user)) }) } }',
  ],
  [
    'a.rs',
    'use a::{self, b::C as D};\npub const LIFE: u32 = 30 * 24;',
    'import a from ; import C as D from a.b; pub const LIFE = (30 * 24)',
  ],
  [
    'a.rs',
    'impl Pay for Cart { fn a(x: u8) -> bool { x >= 1 } fn b() { send(); } }',
    'class Cart(Pay) { fn a(x) { return (x >= 1) }; fn b() { send() } }',
  ],
  [
    'a.rs',
    '#[test] fn t() { assert_eq!(a.len(), 2); log!(f(1)); todo!() }',
    '@test() fn t() { assert_eq(a.len(), 2); log(f(1)); throw todo() }',
  ],
  [
    'a.rb',
    "require 'a/b'\nclass K < B\n  private def m(x = 1)\n  end\nend",
    'import * from a/b; class K(B) { private fn m(x = 1) {  } }',
  ],
  [
    'a.rb',
    'def m\n  raise E, "no #{x}" unless x >= 1\n  x\nend',
    'fn m() { if !(x >= 1) { throw raise(E, "no {}"%(x)) }; return x }',
  ],
  ['a.rb', "it 'pays' do\n  assert paid?(by: :card)\nend", 'it("pays", fn () { return assert(paid?(by: "card")) })'],
  [
    'a.php',
    '<?php use A\\{B, C as D}; const L = 30 * 24;',
    'import B from A; import C as D from A; const L = (30 * 24)',
  ],
  [
    'a.php',
    '<?php function m($x = 1) { if ($x !== K::MAX) $this->a->send("to {$x}" . $y); }',
    'fn m(x = 1) { if (x != K.MAX) { this.a.send(("to {}"%(x) + y)) } }',
  ],
  [
    'a.c',
    '#include "a.h"\n#define LIFE (30 * 24)\n#define NEXT (LIFE + 1)',
    'import * from a.h; LIFE = (30 * 24); NEXT = other(LIFE, 1)',
  ],
  [
    'a.c',
    'static int *f(char *p) {\n#ifdef A\nreturn 0;\n#endif\nreturn p->n > 1; }',
    'static fn f(p) { { return 0 }; return (p.n > 1) }',
  ],
  ['a.cpp', 'int shop::Cart::total(int n = 1) { return a::b::f<int>(n); }', 'fn Cart.total(n = 1) { return a.b.f(n) }'],
  [
    'a.cpp',
    'TEST(A, DISABLED_B) { f(); }\nTEST_CASE("pays") { g(); }',
    'test.skip("A.DISABLED_B", fn () { f() }); test("pays", fn () { g() })',
  ],
  ['a.sh', 'source ./a.sh\nreadonly LIFE=$((30 * 24))', 'import * from ./a.sh; readonly LIFE = (30 * 24)'],
  [
    'a.sh',
    'f() { if [ "$n" -ge 3 ]; then exit 1; else send "to $a"; fi; }',
    'fn f() { if (n >= 3) { throw exit(1) } else { send("to {}"%(a)) } }',
  ],
  ['a.swift', 'let late = days >= 3 && !cart.isPaid', 'late = ((days >= 3) && !cart.isPaid)'],
  ['a.swift', 'func f(_ n: Int = 1) -> Int { n + tax(of: n) * 2 }', 'fn f(n = 1) { return (n + (tax(of: n) * 2)) }'],
  [
    'a.swift',
    '@Test func f() { guard a != nil else { throw E.bad("no \\(a)") }\n #expect(l[0]) }',
    '@Test() fn f() { if !(a != null) { throw E.bad("no {}"%(a)) }; expect(l[0]) }',
  ],
  [
    'a.m',
    '@implementation K\n- (BOOL)add:(id)x to:(int)n { [self.log say:@"a\\n"]; return YES; }\n@end',
    'class K(K) { fn add(x, n) { self.log.say("a\\n"); return true } }',
  ],
  [
    'a.dart',
    "import 'package:shop/a/b.dart';\nconst life = 30 * 24;\nbool f(int n) => n >= 1;",
    'import * from a/b.dart; const life = (30 * 24); fn f(n) { return (n >= 1) }',
  ],
  [
    'a.dart',
    "class K extends B { @override void m() { if (!a) mail.send(to: 'x $b'); } }",
    'class K(B) { @override fn m() { if !a { mail.send(to: "x {}"%(b)) } } }',
  ],
  [
    'a.scala',
    'def f(n: Int) = a && n >= 1 + 2 * 3\ndef g: Int = ???',
    'fn f(n) { return (a && (n >= (1 + (2 * 3)))) }; fn g() { throw NotImplementedError }',
  ],
  [
    'a.scala',
    'it should "pay" in { total shouldBe 1 }\ntest("adds") { f(n = 1) }',
    'test("pay", fn () { total.shouldBe(1) }); test("adds", fn () { f(n: 1) })',
  ],
  [
    'a.ex',
    'defmodule K do\n@doc "a"\n@life 30 * 24\ndefp f(x), do: x |> Mail.send(to: :a)\nend',
    'class K() { life = (30 * 24); private fn f(x) { return Mail.send(x, to: "a") } }',
  ],
  [
    'a.exs',
    'test "pays" do\nunless a.paid, do: raise("no")\nend',
    'test("pays", fn () { if !a.paid { throw raise("no") } })',
  ],
  [
    'a.lua',
    'function M:f(x) if x ~= 1 then error("no") end return { n = 1 } end',
    'fn M.f(x) { if (x != 1) { throw error("no") }; return [n: 1] }',
  ],
  [
    'a.zig',
    'pub fn f(x: u8) bool { return x >= 1; }\ntest "pays" { try expect(T{ .n = 1 }); }',
    'pub fn f(x) { return (x >= 1) }; test("pays", fn () { expect(T(n: 1)) })',
  ],
  [
    'a.R',
    'f <- function(x = 1) { if (x < 1) stop("no"); a$b }',
    'f = fn f(x = 1) { if (x < 1) { throw stop("no") }; return a.b }',
  ],
  ['a.R', 'test_that("pays", { expect_true(f(n = 2L)) })', 'test("pays", fn () { expect_true(f(n: 2)) })'],
  [
    'a.sol',
    'contract K { uint public L = 30 days; function f() { if (a.b >= c.d && !m[k].z) revert No(); } }',
    'class K() { public L = (30 * 86400); fn f() { if ((a.b >= c.d) && !m[k]["z"]) { throw No() } } }',
  ],
  ['a.vue', '<script>function save() {}</script>\n<b @click="save">Go</b>', 'fn save() {  }; other(save)'],
  ['a.rb', 'def m\n  valid?(a)\nrescue E\n  false\nend', 'fn m() { { return valid?(a) }; catch (E) { return false } }'],
  [
    'a.ex',
    'def m(a) do\nvalid?(a)\nrescue\n_ -> false\nend',
    'fn m(a) { { return valid?(a) }; catch (_) { return false } }',
  ],
  [
    'a.sol',
    'function f(uint x) { assembly { x := 1 } } function testFailPay() { f(1); }',
    'fn f(x) { assembly(x) }; fn testFailPay() { vm.expectRevert(); f(1) }',
  ],
  ['a.dart', 'extension Money on int { int get cents => this * 100; }', 'fn cents() { return (this * 100) }'],
  ['a.swift', 'extension Date: Priced { func f() {} }', 'class Date(Date, Priced) { fn f() {  } }'],
];
