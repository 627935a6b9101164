import { judge, useChanges } from '../../analysis/support.js';

const changeOf = useChanges();
const ticket = { title: 'Coupon expiry', criteria: ['A coupon is expired when its age is more than 30 days'] };

// LIFE stands for the value of a constant, and OP for the comparison.
const SOURCES = {
  'Coupon.kt':
    'const val COUPON_LIFE_SECONDS = LIFE\n\nfun couponExpired(age: Int): Boolean {\n  return age OP COUPON_LIFE_SECONDS\n}\n',
  'coupon.rs':
    'const COUPON_LIFE_SECONDS: u64 = LIFE;\n\npub fn coupon_expired(age: u64) -> bool {\n  age OP COUPON_LIFE_SECONDS\n}\n',
  'coupon.rb': 'COUPON_LIFE_SECONDS = LIFE\n\ndef coupon_expired?(age)\n  age OP COUPON_LIFE_SECONDS\nend\n',
  'coupon.php':
    '<?php\nconst COUPON_LIFE_SECONDS = LIFE;\n\nfunction couponExpired($age) {\n  return $age OP COUPON_LIFE_SECONDS;\n}\n',
  'coupon.c':
    '#define COUPON_LIFE_SECONDS (LIFE)\n\nint coupon_expired(int age) {\n  return age OP COUPON_LIFE_SECONDS;\n}\n',
  'coupon.cpp':
    'constexpr int kCouponLifeSeconds = LIFE;\n\nbool couponExpired(int age) {\n  return age OP kCouponLifeSeconds;\n}\n',
  'coupon.sh': 'COUPON_LIFE_SECONDS=$((LIFE))\n\ncoupon_expired() {\n  (( age OP COUPON_LIFE_SECONDS ))\n}\n',
  'Coupon.swift':
    'let couponLifeSeconds = LIFE\n\npublic func couponExpired(age: Int) -> Bool {\n  age OP couponLifeSeconds\n}\n',
  'Coupon.m':
    'static const int kCouponLifeSeconds = LIFE;\n@implementation Coupon\n- (BOOL)couponExpired:(int)age {\n  return age OP kCouponLifeSeconds;\n}\n@end\n',
  'coupon.dart':
    'const couponLifeSeconds = LIFE;\n\nbool couponExpired(int age) {\n  return age OP couponLifeSeconds;\n}\n',
  'Coupon.scala':
    'object Coupon {\n  val couponLifeSeconds = LIFE\n\n  def couponExpired(age: Int): Boolean =\n    age OP couponLifeSeconds\n}\n',
  'coupon.ex':
    'defmodule Coupon do\n  @coupon_life_seconds LIFE\n\n  def coupon_expired?(age) do\n    age OP @coupon_life_seconds\n  end\nend\n',
  'coupon.lua':
    'local COUPON_LIFE_SECONDS = LIFE\n\nfunction M.coupon_expired(age)\n  return age OP COUPON_LIFE_SECONDS\nend\n',
  'coupon.zig':
    'const coupon_life_seconds = LIFE;\n\npub fn couponExpired(age: u64) bool {\n  return age OP coupon_life_seconds;\n}\n',
  'coupon.R': 'COUPON_LIFE_SECONDS <- LIFE\n\ncoupon_expired <- function(age) {\n  age OP COUPON_LIFE_SECONDS\n}\n',
  'Coupon.sol':
    'contract Coupon {\n  uint constant COUPON_LIFE_SECONDS = LIFE;\n\n  function couponExpired(uint age) public returns (bool) {\n    return age OP COUPON_LIFE_SECONDS;\n  }\n}\n',
  'Coupon.vue':
    '<script setup>\nconst COUPON_LIFE_SECONDS = LIFE;\n\nfunction couponExpired(age) {\n  return age OP COUPON_LIFE_SECONDS;\n}\n</script>\n<p v-if="couponExpired(age)" />\n',
};

test.each(Object.entries(SOURCES))(
  'in %s, a wrong duration or comparison is a flaw, and the right code is none',
  async (name, text) => {
    const flawWith = async (life, op) => {
      const source = text.replace(/\bLIFE\b/, life).replace(/\bOP\b/, op);
      const change = await changeOf({ 'README.md': 'Shop\n' }, { [`src/${name}`]: source });
      return judge(ticket, change).rows[0].flaw?.kind ?? null;
    };
    const flaws = [
      await flawWith('30 * 24 * 3600', '>'),
      await flawWith('30 * 3600', '>'),
      await flawWith('30 * 24 * 3600', '<'),
    ];
    expect(flaws).toEqual([null, 'value', 'inverted']);
  },
);
