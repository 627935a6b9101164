export const FORMATS = [
  {
    path: 'cart.sql',
    language: 'sql',
    text: `-- Holds items.
CREATE TABLE IF NOT EXISTS shop."cart" (
  mark text DEFAULT '🛒', size int NOT NULL
);
CREATE INDEX by_size ON cart (size);
ALTER TABLE item ADD COLUMN price int;
`,
    tree: ['struct cart', '  field mark', '  field size', 'key by_size', 'struct item', '  field price'],
    docs: { cart: 'Holds items.' },
    probe: ['size', 'size int NOT NULL', 'size int NOT NULL'],
  },
  {
    path: 'cart.proto',
    language: 'protobuf',
    text: `syntax = "proto3";
// Holds items.
message Cart {
  /* 🛒 */ int32 size = 1;
  enum State { OPEN = 0; }
}
service Shop { rpc Pay(Cart) returns (Cart); }
`,
    tree: ['struct Cart', '  field size', '  enum State', '    enummember OPEN', 'interface Shop', '  method Pay'],
    docs: { Cart: 'Holds items.' },
    probe: ['size', 'int32 size = 1', 'int32 size = 1;'],
  },
  {
    path: 'cart.graphql',
    language: 'graphql',
    text: `"""
Holds items.
"""
type Cart {
  "🛒" mark: String size(unit: Unit): Int
}
enum Unit { GRAM }
query Sizes { cart { size } }
`,
    tree: ['class Cart', '  field mark', '  field size', 'enum Unit', '  enummember GRAM', 'function Sizes'],
    docs: { Cart: 'Holds items.' },
    probe: ['size', 'size(unit: Unit): Int', 'size(unit: Unit): Int'],
  },
  {
    path: 'schema.prisma',
    language: 'prisma',
    text: `/// Holds items.
model Cart {
  mark String @default("🛒")
  size Int
}
enum State {
  OPEN
}
`,
    tree: ['struct Cart', '  field mark', '  field size', 'enum State', '  enummember OPEN'],
    docs: { Cart: 'Holds items.' },
    probe: ['size', 'size Int', 'size Int'],
  },
  {
    path: 'cart.tf',
    language: 'terraform',
    text: `# Holds items.
resource "aws_s3_bucket" "carts" {
  bucket = "🛒"
  versioning {
    enabled = true
  }
}
variable "region" {}
locals {
  größe = 1
}
`,
    tree: [
      'struct aws_s3_bucket.carts',
      '  struct versioning',
      'struct variable.region',
      'struct locals',
      '  variable größe',
    ],
    docs: { 'aws_s3_bucket.carts': 'Holds items.' },
    probe: ['größe', 'größe = 1', 'größe = 1'],
  },
  {
    path: 'cart.css',
    language: 'css',
    text: `/* Holds items. */
.cart > li {
  content: "🛒"; --size: 1rem;
}
@media print { #total { color: black } }
`,
    tree: ['class .cart > li', '  variable --size', 'namespace @media print', '  class #total'],
    docs: { '.cart > li': 'Holds items.' },
    probe: ['--size', '--size: 1rem', '--size: 1rem;'],
  },
  {
    path: 'Makefile',
    language: 'make',
    text: `SIZE := 1
.PHONY: cart
# Builds the cart.
cart: items
\techo 🛒
`,
    tree: ['variable SIZE', 'function cart'],
    docs: { cart: 'Builds the cart.' },
    probe: ['cart', 'cart: items', 'cart: items\n\techo 🛒'],
  },
  {
    path: 'Dockerfile',
    language: 'dockerfile',
    text: `FROM node:20 AS build
ENV MARK=🛒 SIZE=1
# Serves the cart.
FROM nginx
COPY --from=build /app /srv
`,
    tree: ['module build', '  variable MARK', '  variable SIZE', 'module nginx'],
    docs: { nginx: 'Serves the cart.' },
    probe: ['SIZE', 'SIZE=1', 'SIZE=1'],
  },
  {
    path: 'cart.yml',
    language: 'yaml',
    text: `# Holds items.
cart:
  {{- if .Values.items }}
  "items":
    - name: {{ .Values.name }}
  {{- end }}
  look: { mark: 🛒, größe: 1 }
`,
    tree: ['key cart', '  key items', '    key name', '  key look', '    key mark', '    key größe'],
    docs: { cart: 'Holds items.' },
    probe: ['größe', 'größe: 1', 'größe: 1'],
    error: 'more: [',
  },
  {
    path: 'cart.json',
    language: 'json',
    text: `{
  // Holds items.
  "cart": {
    "mark": "🛒,}", "größe": 1, /* the last */
  },
}
`,
    tree: ['key cart', '  key mark', '  key größe'],
    docs: { cart: 'Holds items.' },
    probe: ['größe', '"größe": 1', '"größe": 1', '"größe"'],
  },
  {
    path: 'cart.toml',
    language: 'toml',
    text: `name = "shop"
# Holds items.
[shop.cart]
look = { mark = "🛒", size = 1 }
[[items]]
`,
    tree: ['key name', 'key shop.cart', '  key look', '    key mark', '    key size', 'key items'],
    docs: { 'shop.cart': 'Holds items.' },
    probe: ['size', 'size = 1', 'size = 1'],
  },
];
