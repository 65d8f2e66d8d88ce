-- ARGV: chat, table, how many, and perhaps a member. Returns size, top, own score, own place.
-- Scores are points negated, so that ascending order is best first, with ties by name.
local key, count = chat_prefix(ARGV[1]) .. 'table:' .. ARGV[2], tonumber(ARGV[3])
local top = count > 0 and call('ZRANGE', key, 0, count - 1, 'WITHSCORES') or {}
local score = ARGV[4] and call('ZSCORE', key, ARGV[4]) or false
local place = score and call('ZCOUNT', key, '-inf', '(' .. score) + 1
return { call('ZCARD', key), top, score, place }
