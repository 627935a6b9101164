import { QUEUE_PREFIX } from '../../backend/redis.ts';

export const RECORD_VERSION = 1;

/**
 * Under the queue's prefix:
 * - `job:KEY`, a hash: the ledger's fields, a version, and the inbox as `note:N` for N in (dropped, last];
 * - `waiting` and `group:NAME`, keys by due time; `groups`, names by turn; `running`, keys by the end of their lease.
 *
 * Times come from Redis, so the workers' clocks need not agree.
 */
const COMMON = `
local prefix = '${QUEUE_PREFIX}:'
local waiting, running, groups = prefix .. 'waiting', prefix .. 'running', prefix .. 'groups'
local time = redis.call('TIME')
local now = time[1] * 1000 + time[2] / 1000

local function load(key)
  local id = prefix .. 'job:' .. key
  local f = redis.call('HMGET', id, 'version', 'group', 'due', 'not_before', 'attempts', 'lease', 'handed', 'dropped', 'last')
  return {
    id = id, newer = (tonumber(f[1]) or 0) > ${RECORD_VERSION}, group = f[2], due = tonumber(f[3]),
    not_before = tonumber(f[4]) or 0, attempts = tonumber(f[5]) or 0, lease = f[6],
    handed = tonumber(f[7]) or 0, dropped = tonumber(f[8]) or 0, last = tonumber(f[9]) or 0,
  }
end

local function enter_line(key, group, due)
  redis.call('ZADD', waiting, due, key)
  redis.call('ZADD', prefix .. 'group:' .. group, due, key)
  local turn = tonumber(redis.call('ZSCORE', groups, group)) or math.huge -- ZADD LT would need Redis 6.2
  redis.call('ZADD', groups, math.min(turn, math.max(due, now)), group)
  return math.ceil(math.max(0, due - now))
end
`;

/** Takes key, group, note and delay for each entry. */
const ADD = `
local function add(key, group, note, delay)
  local job = load(key)
  if job.newer then return 'newer' end
  if note ~= '' then redis.call('HSET', job.id, 'last', job.last + 1, 'note:' .. (job.last + 1), note) end
  local due = math.min(math.max(now + delay, job.not_before), job.due or math.huge)
  if due == job.due and group == job.group then return false end
  if not job.lease and due ~= job.due then job.attempts = math.max(0, job.attempts - 1) end
  redis.call('HSET', job.id, 'version', ${RECORD_VERSION}, 'group', group, 'due', due, 'attempts', job.attempts)
  if job.lease then return false end
  if job.group then
    redis.call('PERSIST', job.id)
    redis.call('ZREM', prefix .. 'group:' .. job.group, key)
  end
  return enter_line(key, group, due)
end

local results = {}
for i = 1, #ARGV, 4 do
  results[#results + 1] = add(ARGV[i], ARGV[i + 1], ARGV[i + 2], tonumber(ARGV[i + 3])) or -1
end
return results
`;

/** Takes a token, the lease and the batch window. Returns key, group, attempt and notes; or the key alone, if newer. */
const CLAIM = `
local function first_of(group)
  local first = redis.call('ZRANGE', prefix .. 'group:' .. group, 0, 0, 'WITHSCORES')
  return first[1], tonumber(first[2])
end

local function send_to_back(group)
  local _, due = first_of(group)
  if due then redis.call('ZADD', groups, math.max(due, now), group) else redis.call('ZREM', groups, group) end
end

local function lease(key, group)
  local job = load(key)
  if job.newer then
    enter_line(key, group, now + 60000)
    return { key }
  end
  redis.call('ZREM', waiting, key)
  redis.call('ZREM', prefix .. 'group:' .. group, key)
  if not job.group then return nil end -- evicted, or deleted by hand
  redis.call('ZADD', running, now + ARGV[2], key)
  redis.call('HDEL', job.id, 'due')
  redis.call('HSET', job.id, 'lease', ARGV[1], 'not_before', now + ARGV[3], 'attempts', job.attempts + 1, 'handed', job.last)
  local notes = {}
  for n = job.dropped + 1, job.last do notes[#notes + 1] = redis.call('HGET', job.id, 'note:' .. n) end
  return { key, group, job.attempts + 1, notes }
end

while true do
  local group = redis.call('ZRANGEBYSCORE', groups, '-inf', now, 'LIMIT', 0, 1)[1]
  if not group then return {} end
  local key, due = first_of(group)
  local claim = key and due <= now and lease(key, group)
  send_to_back(group)
  if claim then return claim end
end
`;

/** Takes key, token and the lease. */
const RENEW = `
if load(ARGV[1]).lease ~= ARGV[2] then return 0 end
redis.call('ZADD', running, now + ARGV[3], ARGV[1])
return 1
`;

/** Takes key, token, retry (empty for none), hold, free, and whether the lease must have lapsed. */
const FINISH = `
local key, retry = ARGV[1], tonumber(ARGV[3])
local job = load(key)
if job.newer or job.lease ~= ARGV[2] then return -1 end
if ARGV[6] == '1' and (tonumber(redis.call('ZSCORE', running, key)) or 0) > now then return -1 end

local not_before = math.max(job.not_before, now + ARGV[4])
local due = job.due and math.max(job.due, not_before)
if retry then
  due = math.min(now + retry, due or math.huge)
  redis.call('HSET', job.id, 'not_before', not_before, 'attempts', job.attempts - ARGV[5])
else
  for n = job.dropped + 1, job.handed do redis.call('HDEL', job.id, 'note:' .. n) end
  redis.call('HSET', job.id, 'not_before', not_before, 'attempts', 0, 'dropped', job.handed)
end
redis.call('HDEL', job.id, 'lease')
redis.call('ZREM', running, key)
if not due then
  redis.call('PEXPIRE', job.id, math.ceil(not_before - now)) -- stays only to remember its batch window
  return -1
end
redis.call('HSET', job.id, 'due', due)
return enter_line(key, job.group, due)
`;

const OVERDUE = `
local lapsed = {}
for _, key in ipairs(redis.call('ZRANGEBYSCORE', running, '-inf', now, 'LIMIT', 0, 100)) do
  local job = load(key)
  if not job.newer then
    if job.lease then lapsed[#lapsed + 1] = { key, job.lease, job.attempts } else redis.call('ZREM', running, key) end
  end
end
return { redis.call('ZCOUNT', waiting, '-inf', now), lapsed }
`;

const DEPTH = `return { redis.call('ZCARD', waiting), redis.call('ZCARD', running) }`;

/** Where a script returns the wait for a turn, -1 stands for none. */
export const LEDGER_SCRIPTS = {
  ledgerAdd: COMMON + ADD,
  ledgerClaim: COMMON + CLAIM,
  ledgerRenew: COMMON + RENEW,
  ledgerFinish: COMMON + FINISH,
  ledgerOverdue: COMMON + OVERDUE,
  ledgerDepth: COMMON + DEPTH,
};
