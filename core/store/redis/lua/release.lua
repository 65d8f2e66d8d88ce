-- ARGV: queue, chat, end of the caller's lease.
local queue, chat = ARGV[1], ARGV[2]
local leases = partition .. 'leases:' .. queue
local lease_end = call('ZSCORE', leases, chat)
if not lease_end or tonumber(lease_end) ~= tonumber(ARGV[3]) then return 0 end
local at = call('HGET', chat_prefix(chat) .. 'alarms', queue)
if at then call('ZADD', partition .. 'due:' .. queue, at, chat) end
return call('ZREM', leases, chat)
