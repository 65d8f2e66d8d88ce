-- Opens every script. KEYS[1] is a partition's prefix, from which the real keys are built.
local call, partition = redis.call, KEYS[1]

-- The expiry, in Unix milliseconds, of what never expires.
local FOREVER = '9000000000000000'

-- The length keeps a chat named "a:record:b" out of the keys of the chat "a".
local function chat_prefix(chat)
  return partition .. 'chat:' .. #chat .. ':' .. chat .. ':'
end

local function milliseconds_now()
  local time = call('TIME')
  return tonumber(time[1]) * 1000 + math.floor(tonumber(time[2]) / 1000)
end

