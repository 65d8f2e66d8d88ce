"""Every strategy, by the name that the command line knows it by."""

from collections.abc import Callable

from forca.core.sigma.ancestors import BotSigma, HangedMan
from forca.core.sigma.baselines import Entropy, Greedy
from forca.core.sigma.effort import Effort
from forca.core.sigma.move import Strategy
from forca.core.sigma.player import Sigma
from forca.core.sigma.prior import Prior

STRATEGIES: dict[str, Callable[[Prior, Effort], Strategy]] = {
    "sigma": Sigma,
    "greedy": lambda prior, _: Greedy(prior),
    "entropy": lambda prior, _: Entropy(prior),
    "botsigma": lambda prior, _: BotSigma(prior),
    "hangedman": lambda prior, _: HangedMan(prior),
}
