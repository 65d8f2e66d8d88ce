-- ARGV: queue, now, limit, end of the lease, and the prefixes of the partitions to serve.
-- Returns when they next have something, and the {due, chat} of each chat leased.
local queue, now, limit, lease_end = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]

local function next_due()
  local soonest = false
  for i = 5, #ARGV do
    local due = call('ZRANGE', ARGV[i] .. 'due:' .. queue, 0, 0, 'WITHSCORES')[2]
    if due and (not soonest or tonumber(due) < tonumber(soonest)) then soonest = due end
  end
  return soonest
end

local soonest = next_due()
if not soonest or tonumber(soonest) > tonumber(now) or limit <= 0 then return { soonest, {} } end

local waiting = {}
for i = 5, #ARGV do
  local key = ARGV[i] .. 'due:' .. queue
  local found = call('ZRANGEBYSCORE', key, '-inf', now, 'WITHSCORES', 'LIMIT', 0, limit)
  for j = 1, #found, 2 do
    local due = found[j + 1]
    waiting[#waiting + 1] = { prefix = ARGV[i], chat = found[j], due = due, at = tonumber(due) }
  end
end
table.sort(waiting, function(a, b) return a.at < b.at or (a.at == b.at and a.chat < b.chat) end)

local leased = {}
for i = 1, math.min(limit, #waiting) do
  local entry = waiting[i]
  local leases = entry.prefix .. 'leases:' .. queue
  call('ZADD', entry.prefix .. 'due:' .. queue, lease_end, entry.chat)
  call('ZREMRANGEBYSCORE', leases, '-inf', tonumber(now) - STALE_LEASE_SECONDS)
  call('ZADD', leases, lease_end, entry.chat)
  leased[i] = { entry.due, entry.chat }
end
return { next_due(), leased }
