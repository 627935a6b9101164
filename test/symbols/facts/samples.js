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
];
