"""A refusal, in the shape and the words that Telegram gives it."""


class Refused(Exception):
    def __init__(self, code, description, **parameters):
        super().__init__(description)
        self.code = code
        self.description = description
        self.parameters = parameters

    def json(self):
        reply = {"ok": False, "error_code": self.code, "description": self.description}
        return reply | {"parameters": self.parameters} if self.parameters else reply


def bad_request(reason, **parameters):
    return Refused(400, f"Bad Request: {reason}", **parameters)


def too_many(seconds):
    return Refused(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)
