-- ARGV: limiter, now, seconds. Returns their start, as text because Redis truncates Lua numbers.
local key, now, seconds = partition .. 'limiter:' .. ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local free = tonumber(call('GET', key) or now)
local horizon = seconds + 2 * LONGEST_WAIT_SECONDS
-- No backlog reaches this far: the clock has jumped back.
if free > now + horizon then free = now end
local start = math.min(math.max(free, now), now + LONGEST_WAIT_SECONDS)
call('SET', key, string.format('%.17g', start + seconds), 'EX', math.ceil(horizon))
return string.format('%.17g', start)
