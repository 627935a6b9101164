const script = `// Counts items.
function count() { const local = 1; }
const mark = '🛒'; function größe() {}`;

const component = (language, before, after) => ({
  path: `Cart.${language}`,
  language,
  text: `${before}\n${script}\n${after}\n<p title="function inMarkup() {}">It's 1 < 2</p>\n`,
  tree: ['function count', 'constant mark', 'function größe'],
  docs: { count: 'Counts items.' },
  probe: ['größe', 'function größe()', 'function größe() {}'],
  error: '<script>) ] = =</script>',
});

export const PROGRAMS = [
  component('vue', '<script setup lang="ts" generic="T extends List<U>">', '</script>'),
  component('svelte', '<!-- <script>let old</script> -->\n<script>', '</script>'),
  component('astro', '---', '---'),
  {
    path: 'Cart.swift',
    language: 'swift',
    text: `/// Holds items.
struct Cart {
  let mark = "🛒"; func größe(unit: String) -> Int { let local = 1; return local }
  #if os(iOS)
  init() { if #available(iOS 14, *) { start() } }
  #endif
}
extension Cart {
  @Test("starts empty") func empty() {}
}
func spec() {
  it("adds an item") {}
}
`,
    tree: [
      'struct Cart',
      '  property mark',
      '  method größe',
      '  constructor init',
      'object Cart',
      '  function starts empty',
      'function spec',
      '  function adds an item',
    ],
    docs: { Cart: 'Holds items.' },
    probe: [
      'größe',
      'func größe(unit: String) -> Int',
      'func größe(unit: String) -> Int { let local = 1; return local }',
    ],
  },
  {
    path: 'Cart.m',
    language: 'objective-c',
    text: `NS_ASSUME_NONNULL_BEGIN
typedef NS_ENUM(NSInteger, State) { Open };
/// Holds items.
@interface Cart : NSObject
@property (copy) NSString *mark;
@end
@implementation Cart
- (void)add:(id)item count:(int)count { int local = 1; }
/* 🛒 */ - (int)größe { return 1; }
- (void)spec { it(@"starts empty", ^{ }); }
@end
`,
    tree: [
      'enum State',
      '  enummember Open',
      'class Cart',
      '  property mark',
      'class Cart',
      '  method add:count:',
      '  method größe',
      '  method spec',
      '    function starts empty',
    ],
    docs: { Cart: 'Holds items.' },
    probe: ['größe', '- (int)größe', '- (int)größe { return 1; }'],
  },
  {
    path: 'cart.dart',
    language: 'dart',
    text: `/// Holds items.
@immutable
class Cart {
  final mark = '🛒'; int size(String unit) { var local = 1; return local; }
  Cart.empty();
  int get count => 0;
}
void main() {
  group('a cart', () { test('starts empty', () {}); });
}
`,
    tree: [
      'class Cart',
      '  field mark',
      '  method size',
      '  constructor empty',
      '  property count',
      'function main',
      '  function a cart',
      '    function starts empty',
    ],
    docs: { Cart: 'Holds items.' },
    probe: ['size', 'int size(String unit)', 'int size(String unit) { var local = 1; return local; }'],
  },
  {
    path: 'Cart.scala',
    language: 'scala',
    text: `/** Holds items. */
case class Cart(items: Int) {
  val mark = "🛒"; def größe(unit: String): Int = { val local = 1; local }
}
object CartSpec extends AnyFlatSpec {
  test("starts empty") { val local = 1 }
  it should "add an item" in { }
}
`,
    tree: [
      'class Cart',
      '  field mark',
      '  method größe',
      'object CartSpec',
      '  function starts empty',
      '  function add an item',
    ],
    docs: { Cart: 'Holds items.' },
    probe: ['größe', 'def größe(unit: String): Int', 'def größe(unit: String): Int = { val local = 1; local }'],
  },
  {
    path: 'cart.ex',
    language: 'elixir',
    text: `defmodule Shop.Cart do
  @moduledoc "Holds items."
  @mark "🛒"; defp größe(unit) when unit > 0 do 1 end
  @doc """
  Counts items.
  """
  @spec count(t) :: integer
  def count(cart), do: 0
  test "starts empty" do
  end
end
`,
    tree: ['module Shop.Cart', '  constant mark', '  function größe', '  function count', '  function starts empty'],
    docs: { 'Shop.Cart': 'Holds items.', count: 'Counts items.' },
    probe: ['größe', 'defp größe(unit) when unit > 0', 'defp größe(unit) when unit > 0 do 1 end'],
  },
  {
    path: 'cart.lua',
    language: 'lua',
    text: `local tax = require("tax")
local MARK = "🛒"; local function size(unit) local one = 1 end
--- Adds an item.
function Cart:add(item) end
Cart.total = function() end
it("starts empty", function() end)
`,
    tree: ['constant MARK', 'function size', 'method Cart.add', 'function Cart.total', 'function starts empty'],
    docs: { 'Cart.add': 'Adds an item.' },
    probe: ['size', 'local function size(unit)', 'local function size(unit) local one = 1 end'],
  },
  {
    path: 'cart.zig',
    language: 'zig',
    text: `const std = @import("std");
/// Holds items.
pub const Cart = struct {
    mark: []const u8 = "🛒", pub fn size(unit: u8) u8 { const local = unit; return local; }
};
test "starts empty" {}
`,
    tree: ['struct Cart', '  field mark', '  method size', 'function starts empty'],
    docs: { Cart: 'Holds items.' },
    probe: ['size', 'pub fn size(unit: u8) u8', 'pub fn size(unit: u8) u8 { const local = unit; return local; }'],
  },
  {
    path: 'cart.R',
    language: 'r',
    text: `#' Counts items.
count <- function(cart) { local <- 1 }
MARK <- "🛒"; größe <- function(unit) { 1 }
test_that("starts empty", { })
`,
    tree: ['function count', 'constant MARK', 'function größe', 'function starts empty'],
    docs: { count: 'Counts items.' },
    probe: ['größe', 'größe <- function(unit)', 'größe <- function(unit) { 1 }'],
  },
  {
    path: 'Cart.sol',
    language: 'solidity',
    text: `/// Holds items.
contract Cart {
  event Added(uint id);
  string mark = unicode"🛒"; function size(uint unit) public returns (uint) { uint local = 1; }
  constructor() {}
}
`,
    tree: ['class Cart', '  event Added', '  field mark', '  method size', '  constructor constructor'],
    docs: { Cart: 'Holds items.' },
    probe: [
      'size',
      'function size(uint unit) public returns (uint)',
      'function size(uint unit) public returns (uint) { uint local = 1; }',
    ],
  },
];
