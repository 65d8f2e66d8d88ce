-- ARGV: chat. Returns its records and tables as {name, milliseconds left or -1, content}, its
-- alarms, and its events, newest first.
local base = chat_prefix(ARGV[1])

local function collect(kind, read)
  local found = {}
  for _, name in ipairs(call('ZRANGE', base .. kind .. 's', 0, -1)) do
    local key = base .. kind .. ':' .. name
    local ttl = call('PTTL', key)
    if ttl ~= -2 then found[#found + 1] = { name, ttl, read(key) } end
  end
  return found
end

return {
  collect('record', function(key) return call('GET', key) end),
  collect('table', function(key) return call('ZRANGE', key, 0, -1, 'WITHSCORES') end),
  call('HGETALL', base .. 'alarms'),
  call('LRANGE', base .. 'events', 0, -1),
}
