-- ARGV: chat, "=event" or "", record keys. Returns version, seen, then each record or nil.
local base = chat_prefix(ARGV[1])
local version = tonumber(string.match(call('GET', base .. 'head') or '0', '^%d+'))
local seen = ARGV[2] ~= '' and call('LPOS', base .. 'events', string.sub(ARGV[2], 2))
local reply = { version, seen and 1 or 0 }
for i = 3, #ARGV do
  reply[i] = call('GET', base .. 'record:' .. ARGV[i])
end
return reply
