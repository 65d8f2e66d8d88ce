"""The shared store: one Redis server or a Redis Cluster, for any number of workers."""

from forca.core.store.redis.opening import open_redis
from forca.core.store.redis.store import RedisStore

__all__ = ["RedisStore", "open_redis"]
