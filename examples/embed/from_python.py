"""How much is going first worth in Pig, as the goal grows?"""

import json
import subprocess
from typing import Any


def talus(*words: object) -> dict[str, Any]:
    """Runs a command and returns its report. A refusal raises, with talus's reason."""
    done = subprocess.run(["talus", *map(str, words), "--json"], capture_output=True, text=True)
    if not done.stdout:
        raise ValueError(done.stderr.strip())
    return json.loads(done.stdout)


for goal in (10, 25, 50, 100, 200):
    report = talus("pigs", "solve", "--rules", "pig", "--goal", goal)
    print(f"goal {goal:3}: the first player wins {report['first_player_wins']:.4f}")
