import { FORMATS } from './samples/formats.js';
import { PROGRAMS } from './samples/programs.js';

/**
 * A file for each language. `tree` is its whole outline. `probe` is one symbol in full: its name is not ASCII, and where
 * the language allows it, a character of two UTF-16 units stands before it on its line. `error` is a syntax error to
 * put after the text, where the usual one is none.
 */
export const SAMPLES = [
  {
    path: 'cart.ts',
    language: 'typescript',
    text: `export namespace Shop {
  export interface Priced { price: number }
  export class Cart<T> {
    /**
     * Counts items.
     * Never fails.
     */
    count(): number { const local = 1; return local; }
    mark = '🛒'; größe(unit: string): number { return 1; }
  }
}
export const total = (cart) => 0;
describe('Cart', () => { it('starts empty', () => {}); });
`,
    tree: [
      'namespace Shop',
      '  interface Priced',
      '    property price',
      '  class Cart',
      '    method count',
      '    property mark',
      '    method größe',
      'function total',
      'function Cart',
      '  function starts empty',
    ],
    docs: { count: 'Counts items.\nNever fails.' },
    probe: ['größe', 'größe(unit: string): number', 'größe(unit: string): number { return 1; }'],
  },
  {
    path: 'Cart.tsx',
    language: 'typescript',
    text: `/** Shows the cart. */
export function Cart({ items }: Props) {
  const mark = <b>🛒</b>; function größe(): number { return 1; }
  return <ul>{items.map((item) => <li>{item}</li>)}</ul>;
}
`,
    tree: ['function Cart', '  function größe'],
    docs: { Cart: 'Shows the cart.' },
    probe: ['größe', 'function größe(): number', 'function größe(): number { return 1; }'],
  },
  {
    path: 'cart.js',
    language: 'javascript',
    text: `class Cart {
  // Counts items.
  count() { return '🛒'; } größe(unit) { return 1; }
}
exports.total = function (cart) {};
test.each([1, 2])('holds %s items', () => {});
`,
    tree: ['class Cart', '  method count', '  method größe', 'function total', 'function holds %s items'],
    docs: { count: 'Counts items.' },
    probe: ['größe', 'größe(unit)', 'größe(unit) { return 1; }'],
  },
  {
    path: 'Cart.jsx',
    language: 'javascript',
    text: `/** Shows the cart. */
export const Cart = () => {
  const mark = <b>🛒</b>; const größe = (unit) => 1;
  return <>{mark}</>;
};
`,
    tree: ['function Cart', '  function größe'],
    docs: { Cart: 'Shows the cart.' },
    probe: ['größe', 'const größe = (unit) => 1', 'const größe = (unit) => 1;'],
  },
  {
    path: 'cart.py',
    language: 'python',
    text: `MARK = "🛒"; größe = 1

class Cart(Base):
    """Holds items.

    Never fails.
    """

    @property
    def count(self):
        local = 1
        def inner(): pass

    @count.setter
    def count(self, value): pass
`,
    tree: ['constant MARK', 'variable größe', 'class Cart', '  method count', '    function inner', '  method count'],
    docs: { Cart: 'Holds items.\n\nNever fails.' },
    probe: ['größe', 'größe = 1', 'größe = 1'],
  },
  {
    path: 'Cart.java',
    language: 'java',
    text: `/** Holds items. */
@Entity
public class Cart {
  String mark = "🛒"; int größe(String unit) { int local = 1; return local; }
  Cart() {}
  enum State { OPEN }
}
`,
    tree: ['class Cart', '  field mark', '  method größe', '  constructor Cart', '  enum State', '    enummember OPEN'],
    docs: { Cart: 'Holds items.' },
    probe: ['größe', 'int größe(String unit)', 'int größe(String unit) { int local = 1; return local; }'],
  },
  {
    path: 'Cart.kt',
    language: 'kotlin',
    text: `/** Holds items. */
class Cart {
  val mark = "🛒"; fun größe(unit: String): Int { return 1 }
  companion object {
    @Test
    fun \`starts empty\`() { val local = 1 }
  }
}
`,
    tree: ['class Cart', '  property mark', '  method größe', '  object Companion', '    method starts empty'],
    docs: { Cart: 'Holds items.' },
    probe: ['größe', 'fun größe(unit: String): Int', 'fun größe(unit: String): Int { return 1 }'],
  },
  {
    path: 'Cart.cs',
    language: 'csharp',
    text: `namespace Shop {
  /// Holds items.
  [Serializable]
  public class Cart {
    string mark = "🛒"; int Größe(string unit) { return 1; }
    public int Count { get; set; }
  }
}
`,
    tree: ['namespace Shop', '  class Cart', '    field mark', '    method Größe', '    property Count'],
    docs: { Cart: 'Holds items.' },
    probe: ['Größe', 'int Größe(string unit)', 'int Größe(string unit) { return 1; }'],
  },
  {
    path: 'cart.go',
    language: 'go',
    text: `package shop

// Cart holds items.
type Cart struct {
	count int
}

const Mark = "🛒"; func Größe(unit string) int { return 1 }

func (c *Cart) Add() { local := 1; _ = local }

func TestCart(t *testing.T) {
	t.Run("starts empty", func(t *testing.T) {})
}
`,
    tree: [
      'struct Cart',
      '  field count',
      'constant Mark',
      'function Größe',
      'method Cart.Add',
      'function TestCart',
      '  function starts empty',
    ],
    docs: { Cart: 'Cart holds items.' },
    probe: ['Größe', 'func Größe(unit string) int', 'func Größe(unit string) int { return 1 }'],
  },
  {
    path: 'cart.rs',
    language: 'rust',
    text: `mod shop {
    /// Holds items.
    #[derive(Debug)]
    pub struct Cart { count: u32 }
    impl Cart {
        const MARK: char = '🛒'; fn größe(&self) -> u32 { let local = 1; local }
    }
}
`,
    tree: ['module shop', '  struct Cart', '    field count', '  object Cart', '    constant MARK', '    method größe'],
    docs: { Cart: 'Holds items.' },
    probe: ['größe', 'fn größe(&self) -> u32', 'fn größe(&self) -> u32 { let local = 1; local }'],
  },
  {
    path: 'cart.rb',
    language: 'ruby',
    text: `module Shop
  # Holds items.
  class Cart
    MARK = '🛒'; def größe(unit); 1; end
  end
end
RSpec.describe 'a cart' do
  it('starts empty') { local = 1 }
end
`,
    tree: [
      'module Shop',
      '  class Cart',
      '    constant MARK',
      '    method größe',
      'function a cart',
      '  function starts empty',
    ],
    docs: { Cart: 'Holds items.' },
    probe: ['größe', 'def größe(unit)', 'def größe(unit); 1; end'],
  },
  {
    path: 'Cart.php',
    language: 'php',
    text: `<?php
/** Holds items. */
class Cart {
  const MARK = '🛒'; function größe($unit): int { $local = 1; return $local; }
}
it('starts empty', function () {});
`,
    tree: ['class Cart', '  constant MARK', '  method größe', 'function starts empty'],
    docs: { Cart: 'Holds items.' },
    probe: ['größe', 'function größe($unit): int', 'function größe($unit): int { $local = 1; return $local; }'],
  },
  {
    path: 'cart.c',
    language: 'c',
    text: `/* Holds items. */
struct cart { int count; };
char *mark = "🛒"; int größe(int unit) { int local = 1; return local; }
#ifdef WINDOWS
void save(void) {}
#else
void save(void) {}
#endif
`,
    tree: ['struct cart', '  field count', 'variable mark', 'function größe', 'function save', 'function save'],
    docs: { cart: 'Holds items.' },
    probe: ['größe', 'int größe(int unit)', 'int größe(int unit) { int local = 1; return local; }'],
  },
  {
    path: 'cart.cpp',
    language: 'cpp',
    text: `namespace shop {
/// Holds items.
template <class T>
class SHOP_EXPORT Cart {
  const char *mark = "🛒"; int größe(int unit) const { return 1; }
  Cart();
};
}
TEST(Cart, StartsEmpty) {}
`,
    tree: [
      'namespace shop',
      '  class Cart',
      '    field mark',
      '    method größe',
      '    constructor Cart',
      'function Cart.StartsEmpty',
    ],
    docs: { Cart: 'Holds items.' },
    probe: ['größe', 'int größe(int unit) const', 'int größe(int unit) const { return 1; }'],
  },
  {
    path: 'cart.sh',
    language: 'bash',
    text: `#!/bin/bash
# Counts items.
count() {
  local mark='🛒'; function größe { echo 1; }
}
`,
    tree: ['function count', '  function größe'],
    docs: { count: 'Counts items.' },
    probe: ['größe', 'function größe', 'function größe { echo 1; }'],
  },
  {
    path: 'cart.md',
    language: 'markdown',
    text: `---
title: no heading
---
# Cart

Holds items.

\`\`\`sh
# no heading
\`\`\`

## 🛒 Größe

One unit 🛒

Limits
------
`,
    tree: ['string Cart', '  string 🛒 Größe', '  string Limits'],
    docs: { Cart: 'Holds items.' },
    probe: ['🛒 Größe', '## 🛒 Größe', '## 🛒 Größe\n\nOne unit 🛒'],
  },
  ...PROGRAMS,
  ...FORMATS,
];

export const sampleOf = (path) => SAMPLES.find((sample) => sample.path === path);
