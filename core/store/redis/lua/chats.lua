-- ARGV: a scan cursor. Returns the next cursor, and a page of the partition's living chats.
local page = call('ZSCAN', partition .. 'chats', ARGV[1], 'COUNT', 1000)
local now, chats = milliseconds_now(), {}
for i = 1, #page[2], 2 do
  if tonumber(page[2][i + 1]) > now then chats[#chats + 1] = page[2][i] end
end
return { page[1], chats }
