"""Solves small games exactly.

Every verb of the talus command is a function here, such as ``talus.pigs.solve("tally.csv")``.
``talus.Game`` is the value of a combinatorial game, and ``talus.Ruleset`` a game of your own.
"""

from talus import _library, _verbs
from talus._errors import Caution, Error
from talus._game import Game
from talus._result import Result
from talus._ruleset import Ruleset
from talus._table import Table
from talus._work import settings

__version__ = _library.version()
_groups = _verbs.make_groups()
globals().update(_groups)
__all__ = ["Caution", "Error", "Game", "Result", "Ruleset", "Table", "settings"]
__all__ += list(_groups)
