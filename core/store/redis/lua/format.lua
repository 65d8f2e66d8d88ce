-- ARGV: this program's format version. Marks a new store with it, and returns the stored one.
local stored = call('GET', KEYS[1])
if stored then return stored end
call('SET', KEYS[1], ARGV[1])
return ARGV[1]
